#pragma once

#include "run/values/cw-value-list.h"

/* Where conditions test numbers, dates or times, hardly two records are the same. This makes one
 * entry of those that differ only there and have the same outcome, with no other outcome between
 * them. Its cells are then ranges, written as tests are: "2.5..700". */
void cw_value_list_join_spans (CwValueList *list);
