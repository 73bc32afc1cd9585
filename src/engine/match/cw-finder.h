#pragma once

#include "match/cw-probe.h"

/* What a finder makes of the cells of a probe. */
typedef struct
{
  guint n;             /* a failure cuts it short at the cell at fault */
  const gint32 *taken; /* a cell with anything but CW_NONE here need not be searched */
  gint32 *rows;        /* out: the row of each cell that was searched, or CW_NONE */
  CwText *texts;       /* out, with makes_text: data is NULL for the row's new value as it stands */

  gint32 first_rule; /* what to add to a row to get its rule's number */
  GArray *more_hits; /* (element-type guint32): takes the rule of every further match in a cell */
  CwArena *arena;    /* for new text */
  GCancellable *cancellable;
  GError *error;
  guint32
      *strengths; /* (nullable) out, zeroed: the stronger of two rows wins, whatever their order */
} CwFinding;

/* A row that fits a cell, with its new value as in CwFinding. */
typedef struct
{
  gint32 row;
  CwText text;
} CwFit;

/* Some rows that take part in rewriting a cell. */
typedef struct
{
  gconstpointer index;
  guint stage; /* the terms of a lower one all go first: manual rules, corrections, table */
  guint stars; /* of equal terms in one stage, that with the fewest counts */
  gint32 first_rule;
  const CwColumn *new_values; /* (nullable) */
} CwDictionary;

/* One step of a match: a way to index rows, and to find a cell among them.
 *
 * A finder knows nothing of keys, codebooks, corrections or lists. It indexes the rows in
 * rules->tried, and may be asked for thousands of indexes on a few rows each of one long table, so
 * an index costs in proportion to those rows. An index is immutable and shared between threads. */
typedef struct
{
  gboolean reads_keys; /* of the probe, in a text field */
  gboolean makes_text; /* a new value may depend on the cell */
  gboolean is_loose;   /* it yields to the kind's first finder in any table, and never picks between
                          conflicting rows */

  /* Leaves its notes in @rules, which outlives the index.
   * Returns: (nullable): NULL without an error where there is nothing for it to find */
  gpointer (*build) (CwRules *rules, GCancellable *cancellable, GError **error);
  void (*free) (gpointer index);

  /* Optional: one thread's working memory, which serves all indexes of a table and outlives none.
   */
  gpointer (*new_state) (void);
  void (*free_state) (gpointer state);

  void (*find) (gconstpointer index, gpointer state, const CwProbe *probe, CwFinding *finding);

  /* Optional: whether several indexes can be searched one by one, and the best of their winners
   * taken, with the same result as one index of all their rows. That saves building such an
   * index. */
  gboolean (*wins_alone) (const CwRules *rules);

  /* Optional: gives the cells whose row is CW_NONE their default row. */
  void (*find_default) (gconstpointer index, const CwProbe *probe, gint32 *rows);

  /* Optional, for "several": appends to @fits (element-type CwFit) all rows in force that fit the
   * one cell of @probe, in the order in which they would win. Repeats and older revisions do no
   * harm. Of @finding only arena, cancellable and error count. */
  void (*list_fits) (gconstpointer index, gpointer state, const CwProbe *probe, CwFinding *finding,
                     GArray *fits);

  /* In place of find, for a match that replaces parts of a cell with the rules of all tables at
   * once. For a cell with a match it writes the rule's number, not the row, and the new text.
   * @replace_with's data is NULL where it is unset. */
  void (*rewrite) (const CwDictionary *dictionaries, guint n_dictionaries, gpointer state,
                   CwText replace_with, const CwProbe *probe, CwFinding *finding);

  /* Returns: (transfer full): how @row matched the one cell of @probe, as in "exact match" */
  char *(*explain) (const CwRules *rules, guint row, const CwProbe *probe);

  /* Optional. A finder that has this keeps all groups of rows with equal keys in one index, and
   * heeds probe->groups. It compares two rows of different groups: below 0 if @row fits cell @i
   * more closely than @other, and 0 if the earlier row should win. Such a finder marks in
   * rules->shares_value each row that shares a value with another. */
  int (*compare) (gconstpointer index, const CwProbe *probe, guint i, gint32 row, gint32 other);
} CwFinder;

/* For a new value that has grown past the limit on a cell. Returns FALSE. */
gboolean cw_fail_too_long (GError **error);
