#pragma once

#include "plan/cw-plan.h"
#include "suggest/cw-monitor.h"

/* How often each distinct value of a field occurs in the whole of its node's input. Where cells are
 * lists, the values are their items. Counts outlast edits of the rules, so that a file is read only
 * once. They are immutable once read, and shared. */
typedef struct
{
  char *node;
  char *field;   /* the column's name in the node's input */
  CwTable *rows; /* laid out as the input, with the other columns empty; most frequent first */
  guint64 *occurrences; /* for each row */
  gboolean partial;     /* the input has more such rows than there was room for */
  guint *columns;       /* the field's, then any keys, then any date */
  guint n_columns;
  guint n_keys;
  guint
      *pooled; /* the columns whose cells count as the field's: its own, and the like of its set */
  guint n_pooled;
  gboolean is_new; /* the input lacks the field, so the rows have one more column, which is empty */

  const CwColumnInfo *measure; /* (nullable): the node's first, among the columns of @rows */
  CwAmount *amounts;           /* (nullable): of that measure, for each row */
  gboolean lacks_amounts;      /* some of its cells are no numbers */
  gboolean mixes_currencies;
  char *separator; /* (nullable): of lists, whose items each have their record's whole amount */

  /*< private >*/
  gboolean trim;
  char *fingerprint; /* equal where the counts would be */
} CwFieldCounts;

typedef enum
{
  CW_COUNT_VALUES,    /* the values alone, with room for two million */
  CW_COUNT_WITH_KEYS, /* each with the keys and date that its rules read, and its amount:
                         CW_MAX_DISTINCT_VALUES */
} CwCountMode;

/* Leaves @field the only one that @node replaces, so that no other's fault or cost is in the way.
 * In a set, it becomes the first column. @project is a copy. Do this before counting with keys, or
 * listing values. */
void cw_project_isolate_field (CwProject *project, const char *node, const char *field);

/* Counts @field, or returns the (nullable) @earlier counts again where they still hold. */
CwFieldCounts *cw_field_counts_update (CwProject *project, CwCache *cache, const char *node,
                                       const char *field, CwCountMode mode, CwFieldCounts *earlier,
                                       CwMonitor *monitor, GError **error);

/* The same in stages and on one plan, for input that can be opened only once. @node may also be a
 * read node, and is not compiled yet if it is a Replace node. */
CwFieldCounts *cw_field_counts_new (CwPlan *plan, const char *node, const char *field,
                                    GError **error);
void cw_field_counts_add_keys (CwFieldCounts *counts, const CwStep *step);
gboolean cw_field_counts_read (CwFieldCounts *counts, CwPlan *plan, gboolean large,
                               CwMonitor *monitor, GError **error);

CwFieldCounts *cw_field_counts_ref (CwFieldCounts *counts);
void cw_field_counts_unref (CwFieldCounts *counts);

/* Compiles the counted node, and of a set only the counted column.
 * Returns: (transfer none) (nullable) */
CwStream *cw_field_counts_compile (const CwFieldCounts *counts, CwPlan *plan);

/* The same, for its step.
 * Returns: (transfer none) (nullable): NULL where the field is not replaced, or is at fault */
const CwStep *cw_field_counts_find_step (const CwFieldCounts *counts, CwPlan *plan);

/* Returns: (transfer none) (nullable): the field that has the counted column */
CwField *cw_field_counts_find_field (const CwFieldCounts *counts, CwProject *project);

/* The input's first @max_rows rows that have the value and keys of one of the counted rows @wanted,
 * (element-type guint). The search ends once it has met them @n_expected times.
 * Returns: (transfer full) (nullable) */
CwTable *cw_field_counts_find_rows (const CwFieldCounts *counts, CwProject *project, CwCache *cache,
                                    const GArray *wanted, guint64 n_expected, guint max_rows,
                                    CwMonitor *monitor, GError **error);

static inline const CwColumnInfo *
cw_field_counts_get_column (const CwFieldCounts *counts)
{
  return &counts->rows->schema->columns[counts->columns[0]];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwFieldCounts, cw_field_counts_unref)
