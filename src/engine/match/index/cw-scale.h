#pragma once

#include "table/cw-table.h"
#include "table/cw-value.h"

/* Distinct points in order, which cut all values, or all keys, into slots. The slot of a value is
 * the number of points at or below it, so each point starts one. */
typedef struct _CwScale CwScale;

/* Both write the slot of each of @points, which may repeat, to @slots. */
CwScale *cw_scale_new_for_values (const CwValue *points, guint n, guint32 *slots);
CwScale *cw_scale_new_for_keys (CwColumn *points, guint32 *slots);
void cw_scale_free (CwScale *scale);

guint cw_scale_get_n_slots (const CwScale *scale);

/* The value that starts each slot. Before the first and after the last stands one that is far
 * from any value.
 * Returns: (transfer none) */
const CwValue *cw_scale_get_values (const CwScale *scale);

void cw_scale_locate_values (const CwScale *scale, const CwValue *values, guint n, guint32 *slots);

/* The keys need CW_TEXT_SLACK. */
void cw_scale_locate_keys (const CwScale *scale, const CwText *keys, guint n, guint32 *slots);

/* Byte order, which in UTF-8 is the order of code points. */
static inline int
cw_key_compare (CwText a, CwText b)
{
  int order = memcmp (a.data, b.data, MIN (a.len, b.len));
  return order != 0 ? order : (a.len > b.len) - (a.len < b.len);
}
