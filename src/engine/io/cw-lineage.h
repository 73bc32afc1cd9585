#pragma once

#include "table/cw-table.h"

/* Where the new values of a column come from, for a sink that must know what they mean. A table's
 * values are written as they stand, so they keep its notation. Free it with g_free(). */
typedef struct
{
  gboolean is_result;   /* of a field, and no info column or flag */
  const char *table;    /* (nullable): the id of the node that gives the field its table */
  const CwTable *rules; /* with @table: that table */
  int column;           /* with @table: its column of these values, or -1 */
  gboolean is_read;     /* with @table: it is as its file has it, with no Replace node between */
  guint n_notations;
  CwNotation notations[]; /* each value is in one of these; there is at least one */
} CwLineage;
