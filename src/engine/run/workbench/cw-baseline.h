#pragma once

#include "run/cw-report.h"

/* What an earlier run read and left unmatched, to tell what has changed. Immutable and shared. */
typedef struct _CwBaseline CwBaseline;

typedef enum
{
  CW_NOVELTY_UNKNOWN, /* the earlier run lacked the field, or listed only some of its values */
  CW_NOVELTY_KNOWN,
  CW_NOVELTY_NEW,
} CwNovelty;

CwBaseline *cw_baseline_new (const CwReport *report);

/* For a column that has been renamed.
 * Returns: (transfer full): a copy in which each field called @from is also known as @to */
CwBaseline *cw_baseline_with_alias (const CwBaseline *baseline, const char *from, const char *to);

/* Reads what --report or cw_baseline_save() wrote. */
CwBaseline *cw_baseline_load (const char *path, GError **error);
gboolean cw_baseline_save (const CwBaseline *baseline, const char *path, GError **error);
CwBaseline *cw_baseline_ref (CwBaseline *baseline);
void cw_baseline_unref (CwBaseline *baseline);

/* Of a value that is unmatched now. @baseline is (nullable). */
CwNovelty cw_baseline_judge (const CwBaseline *baseline, const char *node, const char *field,
                             const CwValueCount *value, guint n_keys);

/* The same for a run's field. An empty value is never new. */
CwNovelty cw_baseline_judge_unmatched (const CwBaseline *baseline, const CwFieldStats *stats,
                                       const CwValueCount *value);

/* How many of the field's unmatched values are new. */
guint cw_baseline_count_new (const CwBaseline *baseline, const CwFieldStats *stats);

/* The values that rules match now, and that the earlier run's data lacked.
 * Returns: (transfer full) (nullable) (element-type CwValueCount): NULL unless both runs counted
 *   all the field's values */
GArray *cw_baseline_list_new_matched (const CwBaseline *baseline, const CwFieldStats *stats);

/* Lets a later run recognise the field's values, without spelling them out.
 * Returns: (transfer full) (nullable): NULL where they were not all counted */
char *cw_field_stats_dup_digests (const CwFieldStats *stats);

/* Returns: -1 where it is unknown */
gint64 cw_baseline_get_rows_read (const CwBaseline *baseline);

/* A column of the data that is new, gone or renamed. One of the names may be NULL. */
typedef struct
{
  const char *before, *after;
} CwColumnChange;

/* Returns: (transfer full) (element-type CwColumnChange): it borrows the names from both */
GArray *cw_baseline_compare_columns (const CwBaseline *baseline, const CwReport *report);

/* Returns: (transfer full) (nullable): the (nullable) @baseline with an alias for each field whose
 *   column has another name in @report */
CwBaseline *cw_baseline_follow_columns (CwBaseline *baseline, const CwReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwBaseline, cw_baseline_unref)
