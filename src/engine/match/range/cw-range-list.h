#pragma once

#include "match/cw-finder.h"
#include "match/index/cw-spans.h"

/* Spans from which all that hold a slot can be listed, for "several". */
typedef struct _CwRangeList CwRangeList;

/* With @bands a span yields to any that starts later. */
CwRangeList *cw_range_list_new (const CwRules *rules, GArray *spans, gboolean bands);
void cw_range_list_free (CwRangeList *list);

/* Appends the rows in force to @fits (element-type CwFit), in no order. */
void cw_range_list_find (const CwRangeList *list, guint32 slot, guint32 day, GArray *fits);
