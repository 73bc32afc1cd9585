#pragma once

#include "match/cw-finder.h"

/* The bounds of a text field, read as the numbers, dates or times that they look like. */
typedef struct _CwTextBounds CwTextBounds;

/* @rules outlive it.
 * Returns: (nullable): NULL where they are plainly text */
CwTextBounds *cw_text_bounds_new (CwRules *rules, GCancellable *cancellable);
void cw_text_bounds_free (CwTextBounds *bounds);

/* Fails at the first cell that would have another row than @finding gives it, were it read so. */
void cw_text_bounds_check (const CwTextBounds *bounds, const CwProbe *probe, CwFinding *finding);

/* Whether a text looks like a range: 61-63, 5-10 and A00–B99 do; 2024-03 and en-us do not. */
gboolean cw_prefix_looks_like_range (CwText prefix);
