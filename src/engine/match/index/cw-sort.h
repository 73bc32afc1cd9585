#pragma once

#include <glib.h>

/* Packed, as there may be twenty million. */
typedef struct __attribute__ ((packed, aligned (4)))
{
  guint64 key;
  guint32 id;
} CwSortItem;

/* Sorts by key, in place. Items of equal key come in no particular order. */
void cw_sort_items (CwSortItem *items, gsize n);
