#pragma once

#include "match/cw-matcher.h"
#include "match/lookup/cw-clashes.h"
#include "match/shares/cw-shares.h"
#include "table/cw-arena.h"

/* All that one field does to a cell: its own rules, corrections, its table, then "other". Cheap to
 * make from matchers, immutable and shared between threads.
 *
 * Rules are numbered from 0: the rows of the manual table, then those of the external one, then the
 * corrections. */
typedef struct _CwRecoder CwRecoder;

/* One thread's working memory for one recoder. */
typedef struct _CwRecoderState CwRecoderState;

/* In place of a rule's number. */
enum
{
  CW_RULE_OTHER = -1,      /* no rule matched */
  CW_RULE_KEPT_EMPTY = -2, /* nor here, but keep_empty spares the cell from "other" */
  CW_RULE_UNREADABLE = -3, /* not of the field's type, and treated as other */
};

/* An item of a list that no rule matched. */
typedef struct
{
  guint cell;
  CwText item;
} CwMiss;

/* A chunk of a column on its way through a recoder. All text has CW_TEXT_SLACK. */
typedef struct
{
  guint n;
  const CwText *cells;
  const CwText *days; /* the cells of date_field, where cw_recoder_needs_days() */

  CwText *values;    /* out: each cell's new text, or the cell itself */
  gint32 *rules;     /* out: the rule that matched (the leftmost, the first), or CW_RULE_* */
  GArray *more_hits; /* out, appended to (element-type guint32): every further match in a cell */
  CwArena *arena;    /* holds new text that neither the cell nor the recoder does */
  guint failed_at;   /* out: after an error, the cell at fault; those before it are done */

  /* Each of the rest is (nullable). */
  const CwText *const *keys; /* the cells of each of the recoder's keys; without them, empty ones */
  CwText *const *infos;      /* out: the cells for each info column of the table */
  CwClashes *clashes;        /* added to */
  CwCellNotes *notes;        /* added to */

  /* For cells that are lists. In @rules, a list gets the CW_RULE_* of its first unmatched item or,
   * if all have matched, the rule of its first item. */
  gint32 *causes; /* out: the rule of each cell's first item that changed */
  GArray *misses; /* out, appended to (element-type CwMiss) */

  CwSplit *splits; /* out, for the cells whose rule has a set of shares; the rest are left alone */
  GArray *respelled_hits; /* out, appended to: those of @more_hits that a same_as rule led to */
} CwRecoding;

/* @manual or @external is (nullable), not both. @type and @notation are those given to the
 * matchers. With @corrections, which are (nullable), there must be an @external table. */
CwRecoder *cw_recoder_new (CwMatcher *manual, CwMatcher *corrections, CwMatcher *external,
                           const CwFieldOptions *options, CwValueType type,
                           const CwNotation *notation, GError **error);

/* For a text field whose type nobody has declared, before the recoder is shared: it then stops at
 * a cell that would fall in another range as a number or a date. @key, a static string, is the one
 * that would declare the type. */
void cw_recoder_doubt_text (CwRecoder *recoder, const char *key);

CwRecoder *cw_recoder_ref (CwRecoder *recoder);
void cw_recoder_unref (CwRecoder *recoder);

/* Returns: (transfer none) (nullable) */
CwMatcher *cw_recoder_get_manual (const CwRecoder *recoder);
CwMatcher *cw_recoder_get_corrections (const CwRecoder *recoder);
CwMatcher *cw_recoder_get_external (const CwRecoder *recoder);

guint cw_recoder_get_n_rules (const CwRecoder *recoder);

/* Returns: (transfer none): the table that has @rule, in its @row */
const CwRuleTable *cw_recoder_locate_rule (const CwRecoder *recoder, gint32 rule, guint *row);

/* The number of the first row of @matcher, which is one of the recoder's. */
guint cw_recoder_get_first_rule (const CwRecoder *recoder, const CwMatcher *matcher);

/* Returns: (transfer full): as cw_rule_table_name_row() */
char *cw_recoder_name_rule (const CwRecoder *recoder, gint32 rule);

/* Whether @rule leaves the result to the table. The table's row has a hit too. */
gboolean cw_recoder_is_same_as (const CwRecoder *recoder, gint32 rule);

/* Returns: (transfer full) (element-type gint32): the rules whose same_as the table lacks */
GArray *cw_recoder_list_lacking (const CwRecoder *recoder, GCancellable *cancellable);

/* The columns of the data that the keys of its tables must equal. */
guint cw_recoder_get_n_keys (const CwRecoder *recoder);
const char *cw_recoder_get_key_name (const CwRecoder *recoder, guint key);

/* The rows of @matcher that are rules of this field, may be in force and fit a record with @keys,
 * which is (nullable) for any record. The texts need no slack.
 * Returns: (transfer full) (element-type guint32): in their order */
GArray *cw_recoder_list_rows (const CwRecoder *recoder, const CwMatcher *matcher,
                              const CwText *keys);

CwMatch cw_recoder_get_match (const CwRecoder *recoder);
gboolean cw_recoder_cuts_lists (const CwRecoder *recoder);

/* Whether "other" gives unmatched cells a new value. */
gboolean cw_recoder_has_default (const CwRecoder *recoder);

/* Whether it may change a cell that no rule matches and "other" keeps. */
gboolean cw_recoder_tidies (const CwRecoder *recoder);

/* Whether a result or an info cell may be several texts joined. */
gboolean cw_recoder_joins (const CwRecoder *recoder);

/* About the most bytes of new text that it makes for each byte of a row of @n_columns. */
gsize cw_recoder_get_growth (const CwRecoder *recoder, guint n_columns);

/* The number of the external table's first row. */
guint cw_recoder_get_n_manual_rules (const CwRecoder *recoder);
gboolean cw_recoder_needs_days (const CwRecoder *recoder);

/* The type of the result: new_type, or what the new values allow. */
CwValueType cw_recoder_get_new_type (const CwRecoder *recoder);

/* The cell of the external table's @column (an info column) for @rule; empty for any other rule
 * and for CW_RULE_*. */
CwText cw_recoder_get_info (const CwRecoder *recoder, gint32 rule, guint column);

/* For a recoder with an external table. @output is 0 for the result, then each info column from 1.
 * Returns: the column of that table that gives it, or -1 */
int cw_recoder_find_output_column (const CwRecoder *recoder, guint output);

/* Writes the new value and the info cells of @split's part @k to @row of the first @columns. */
void cw_recoder_fill_part (const CwRecoder *recoder, const CwSplit *split, guint k,
                           CwText *const *columns, guint row, CwArena *arena);

/* The most rows that one record can become. */
guint cw_recoder_get_most_parts (const CwRecoder *recoder);

/* Returns: (transfer full) (nullable): for the rule of one part of a split record, a sentence */
char *cw_recoder_explain_part (const CwRecoder *recoder, gint32 rule);

CwRecoderState *cw_recoder_state_new (CwRecoder *recoder);
void cw_recoder_state_free (CwRecoderState *state);

/* Fails on an unreadable cell or date, a pattern that gives up, or a cancel. The message speaks of
 * the cell and the way out; the caller puts the file, line and field before it. other: stop acts
 * as keep here: the caller ends the run once it has seen every cell. */
gboolean cw_recoder_run (CwRecoderState *state, CwRecoding *recoding, GCancellable *cancellable,
                         GError **error);

/* Returns: (transfer full): a sentence that names the cell and the two rules */
char *cw_recoder_describe_clash (const CwRecoder *recoder, const CwClash *clash);

/* Why @cell came out as it did, in a sentence or two: "Row 12 of customers.csv: exact match,
 * ignoring case". No text needs slack. May be as slow as the field's patterns.
 * @keys: (nullable): the record's, or else empty ones
 * Returns: (transfer full) */
char *cw_recoder_explain (CwRecoder *recoder, CwText cell, CwText day, const CwText *keys,
                          GCancellable *cancellable);

/* The same for a @row of the field's @input. @cell_column may be past its columns, and @day_column
 * -1. */
char *cw_recoder_explain_row (CwRecoder *recoder, const CwTable *input, guint row,
                              guint cell_column, int day_column, GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRecoder, cw_recoder_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRecoderState, cw_recoder_state_free)
