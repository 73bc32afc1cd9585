#pragma once

#include "plan/cw-cache.h"
#include "project/cw-project.h"
#include "suggest/cw-effort.h"

G_BEGIN_DECLS

/* What one field reads in the whole of its node's input: each distinct cell, or item of a list,
 * with its keys and date, and how often it occurs. It outlasts edits of the rules, so a file is
 * read once. Immutable and shared. */
typedef struct
{
  char *node;
  char *field;      /* the column's name in the node's input */
  CwTable *rows;    /* laid out as the input, with the other columns empty; most frequent first */
  guint64 *counts;  /* for each row */
  gboolean partial; /* the input has more than CW_MAX_DISTINCT_VALUES such rows */
  guint *columns;   /* the field's, then its keys', then its date's */
  guint n_columns;
  guint n_keys;

  /*< private >*/
  char *separator;
  char *key;
} CwCensus;

/* Leaves @field the only one that @node replaces, so that no other's fault or cost is in the way.
 * @project is a copy. */
void cw_project_isolate_field (CwProject *project, const char *node, const char *field);

/* Returns the (nullable) @earlier one again where it still holds. */
CwCensus *cw_census_take (CwProject *project, CwCache *cache, const char *node, const char *field,
                          CwCensus *earlier, CwEffort *effort, GError **error);
CwCensus *cw_census_ref (CwCensus *census);
void cw_census_unref (CwCensus *census);

/* The input's first @max_rows rows with the value and keys of one of the census's rows @wanted,
 * (element-type guint). The search ends once it has met them @n_expected times.
 * Returns: (transfer full) (nullable) */
CwTable *cw_census_find_rows (const CwCensus *census, CwProject *project, CwCache *cache,
                              const GArray *wanted, guint64 n_expected, guint max_rows,
                              CwEffort *effort, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwCensus, cw_census_unref)

G_END_DECLS
