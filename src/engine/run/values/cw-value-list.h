#pragma once

#include "run/cw-preview.h"
#include "run/values/cw-field-counts.h"

typedef struct
{
  CwText result;
  gint32 rule; /* as in CwRecoding */
  guint row;   /* among the counted rows: it stays the same from one edit to the next */

  /* The value is also matched under other keys or dates, where a manual rule would change it too.
   */
  gboolean shared;
  gboolean is_empty; /* the value is, and no rule matches it, and it stops no run */
  gboolean is_split; /* the result lists those of its parts */
} CwOutcome;

/* A field's distinct values in the whole input, and what its rules make of each. A value is listed
 * once for each of its keys, and for each result that dates give it. Immutable and shared. */
typedef struct
{
  CwFieldCounts *counts;
  guint n;
  CwValueCount *values; /* the most frequent first */
  CwOutcome *outcomes;
  guint n_unmatched;
  guint64 total; /* the sum of the counts */
  guint64 total_unmatched;
  guint64 total_empty;
  CwAmount amount_matched, amount_unmatched; /* of the counts' measure */
  GArray *new_values;   /* (element-type CwValueCount): the matched values' results, by count */
  CwFieldStats *stats;  /* (nullable): hits and totals, but no unmatched values */
  gboolean only_tidies; /* see cw_field_stats_only_tidies() */
  GError *problem;      /* (nullable): what keeps the rules from running */

  /*< private >*/
  CwTable *rules; /* (nullable): the manual ones, where they are in force and match whole values */
  CwTable *field_rules; /* (nullable), as is the next: the field's, when the list was made */
  CwTable *not_same;
  GHashTable *refused; /* (nullable): a set of its pairs, and of their halves */
  CwMatch match;
  gboolean trim, stops_at_others;
  CwText *keys;
  CwAmount *amounts;
  guint *span_rows;   /* (nullable): the counted rows of each entry, where it may have several */
  guint *span_starts; /* by entry, and one more: where those start */
  CwArena arena;
  CwTable *recoded;
  GPtrArray *fields;
} CwValueList;

/* Recodes @counts under the rules of @project, in which its field is isolated. Fails only when
 * cancelled. */
CwValueList *cw_value_list_new (CwProject *project, CwCache *cache, CwFieldCounts *counts,
                                GCancellable *cancellable, GError **error);

/* The same on the caller's plan. Unless it @recodes, every value is listed as unmatched. */
CwValueList *cw_value_list_new_on_plan (CwPlan *plan, CwFieldCounts *counts, gboolean recodes,
                                        GError **error);
CwValueList *cw_value_list_ref (CwValueList *list);
void cw_value_list_unref (CwValueList *list);

static inline gboolean
cw_value_list_is_unmatched (const CwValueList *list, guint value)
{
  return list->outcomes[value].rule < 0 && !list->outcomes[value].is_empty;
}

/* Whether it is shown as unmatched. A value that is only tidied is not, though it can still be
 * grouped or given a rule. */
static inline gboolean
cw_value_list_awaits_rule (const CwValueList *list, guint value)
{
  return cw_value_list_is_unmatched (list, value) &&
         (!list->only_tidies || list->outcomes[value].rule == CW_RULE_UNREADABLE);
}

/* Whether it lists records by the cells that conditions test. */
static inline gboolean
cw_value_list_has_records (const CwValueList *list)
{
  return list->match == CW_MATCH_CONDITIONS;
}

/* Whether the user has said that the two are not the same, in either order and apart from case and
 * outer spaces. For any thread. */
gboolean cw_value_list_is_refused (const CwValueList *list, CwText value, CwText text);

/* Whether @text is in any such pair. */
gboolean cw_value_list_has_refusals (const CwValueList *list, CwText text);

/* Whether the list has taken in all the rules and refusals that its @field has now. */
gboolean cw_value_list_is_current (const CwValueList *list, CwField *field);

/* Returns: (transfer full) (element-type guint): the counted rows of those @values, (element-type
 * guint). An entry for records may stand for many: see cw-record-spans.h. */
GArray *cw_value_list_dup_rows (const CwValueList *list, const GArray *values);

/* Returns: (transfer full): by counted row, whether its value is matched */
guint8 *cw_value_list_dup_matched_rows (const CwValueList *list);

/* The unmatched values, and in (optional) @places, (element-type guint), where each is in @list.
 * Returns: (transfer full) (element-type CwValueCount) */
GArray *cw_value_list_dup_unmatched (const CwValueList *list, GArray **places);

/* Returns: (transfer full): the unmatched values under the titles value, the keys' names, count
 * and any measure's name */
CwTable *cw_value_list_tabulate_unmatched (const CwValueList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwValueList, cw_value_list_unref)
