#pragma once

#include "match/cw-recoder.h"
#include "table/cw-value-counts.h"

/* Looks for unmatched @values, with their keys, that have a rule but for what a spreadsheet does to
 * digits on either side.
 * Returns: (transfer full): for each cause that it finds, sentences that show one such value */
GStrv cw_recoder_describe_near_misses (CwRecoder *recoder, const CwValueCount *values, guint n);
