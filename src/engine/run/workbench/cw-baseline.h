#pragma once

#include "run/cw-report.h"

/* The values that an earlier run left unmatched, to tell which are new. Immutable and shared. */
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

/* How many of the field's unmatched values are new. */
guint cw_baseline_count_new (const CwBaseline *baseline, const CwFieldStats *stats);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwBaseline, cw_baseline_unref)
