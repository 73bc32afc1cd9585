#pragma once

#include "table/cw-types.h"

G_BEGIN_DECLS

/* Where the new values of a column come from, for a sink that must know what they mean. A table's
 * values are written as they stand, so they keep its notation. Free it with g_free(). */
typedef struct
{
  const char *node, *field; /* (nullable): the field whose result it is */
  guint n_notations;
  CwNotation notations[]; /* each value is in one of these; there is at least one */
} CwLineage;

G_END_DECLS
