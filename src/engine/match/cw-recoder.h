#pragma once

#include "match/cw-matcher.h"
#include "table/cw-arena.h"

G_BEGIN_DECLS

/* All that one field does to a cell: its own rules, then its table, then "other". Cheap to make
 * from matchers, immutable and shared between threads.
 *
 * Rules are numbered from 0: the rows of the manual table, then those of the external one. */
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

/* A stretch of a column on its way through a recoder. All text has CW_TEXT_SLACK. */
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
} CwRecoding;

/* Either matcher is (nullable), not both. @type and @notation are those given to the matchers. */
CwRecoder *cw_recoder_new (CwMatcher *manual, CwMatcher *external, const CwFieldOptions *options,
                           CwValueType type, const CwNotation *notation, GError **error);
CwRecoder *cw_recoder_ref (CwRecoder *recoder);
void cw_recoder_unref (CwRecoder *recoder);

/* Returns: (transfer none) (nullable) */
CwMatcher *cw_recoder_get_manual (const CwRecoder *recoder);
CwMatcher *cw_recoder_get_external (const CwRecoder *recoder);

guint cw_recoder_get_n_rules (const CwRecoder *recoder);

/* Returns: (transfer none): the table that has @rule, in its @row */
const CwRuleTable *cw_recoder_locate_rule (const CwRecoder *recoder, gint32 rule, guint *row);

/* The number of the external table's first row. */
guint cw_recoder_get_n_manual_rules (const CwRecoder *recoder);
gboolean cw_recoder_needs_days (const CwRecoder *recoder);

/* The type of the result: new_type, or what the new values allow. */
CwValueType cw_recoder_get_new_type (const CwRecoder *recoder);

/* The cell of the external table's @column (an info column) for @rule; empty for any other rule
 * and for CW_RULE_*. */
CwText cw_recoder_get_info (const CwRecoder *recoder, gint32 rule, guint column);

CwRecoderState *cw_recoder_state_new (CwRecoder *recoder);
void cw_recoder_state_free (CwRecoderState *state);

/* Fails on an unreadable cell or date, a pattern that gives up, or a cancel. The message speaks of
 * the cell and the way out; the caller puts the file, line and field before it. other: stop acts
 * as keep here: the caller ends the run once it has seen every cell. */
gboolean cw_recoder_run (CwRecoderState *state, CwRecoding *recoding, GCancellable *cancellable,
                         GError **error);

/* Why @cell came out as it did, in a sentence or two: "Row 12 of customers.csv: exact match,
 * ignoring case". Neither text needs slack. May be as slow as the field's patterns.
 * Returns: (transfer full) */
char *cw_recoder_explain (CwRecoder *recoder, CwText cell, CwText day, GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRecoder, cw_recoder_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRecoderState, cw_recoder_state_free)

G_END_DECLS
