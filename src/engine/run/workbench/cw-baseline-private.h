#pragma once

#include "run/workbench/cw-baseline.h"

/* A value with its keys is one string: each key after this mark, which is not UTF-8. */
#define CW_KEY_MARK_TEXT "\xff"

typedef struct
{
  char *node;
  char *name;
  gboolean partial;
  guint n_keys;
  GHashTable *values; /* the unmatched ones */
  char *digests;      /* (nullable): a GRefString from cw_field_stats_dup_digests() */
} CwBaselineField;

struct _CwBaseline
{
  gint64 rows_read;    /* -1 where unknown */
  GPtrArray *inputs;   /* (element-type CwInputStats) */
  GPtrArray *fields;   /* (element-type CwBaselineField) */
  GHashTable *renames; /* from a column's name in that run to the one that the user has given */
};

CwBaseline *cw_baseline_new_empty (void);

/* Shares the values and the digests of @like, where it has any. */
CwBaselineField *cw_baseline_add_field (CwBaseline *baseline, const char *name,
                                        CwBaselineField like);
