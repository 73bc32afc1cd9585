#pragma once

#include "match/cw-recoder.h"
#include "table/cw-value-counts.h"

/* What the workbench asks of a recoder, for as long as recoders have no keys. */

static inline guint
keyless_get_n_keys (const CwRecoder *recoder)
{
  return 0;
}

static inline const char *
keyless_get_key_name (const CwRecoder *recoder, guint key)
{
  return "";
}

static inline CwMatch
keyless_get_match (const CwRecoder *recoder)
{
  return CW_MATCH_VALUE;
}

static inline const CwText *
keyless_keys (const CwValueCount *value)
{
  return &value->value;
}

static inline GArray *
keyless_list_rows (const CwRecoder *recoder, const CwMatcher *matcher, const CwText *keys)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint32 row = 0; row < cw_matcher_get_rules (matcher)->table->n_rows; row++)
    g_array_append_val (rows, row);
  return rows;
}
