#pragma once

#include <adwaita.h>

#include "match/cw-field-options.h"
#include "match/cw-rule-table.h"

/* A table's columns, each with a drop-down for its usage type. The signal "chosen" follows the
 * user's choice. Choosing the new value's column takes that usage from any other. */
#define CW_TYPE_USAGE_LIST (cw_usage_list_get_type ())
G_DECLARE_FINAL_TYPE (CwUsageList, cw_usage_list, CW, USAGE_LIST, AdwBin)

/* @usages has one entry for each column of the (nullable) @table. */
void cw_usage_list_set_table (CwUsageList *self, CwTable *table, const CwUsage *usages);
const CwUsage *cw_usage_list_get_usages (CwUsageList *self);

/* Returns: (transfer none) (element-type guint): the columns, with a wide table's used ones first
 */
GArray *cw_usage_list_get_order (CwUsageList *self);

/* Call one of these. They offer the usages that manual rules have, or those that @match can use in
 * a field of @type. */
void cw_usage_list_limit_to_rules (CwUsageList *self);
void cw_usage_list_limit_to_match (CwUsageList *self, CwMatch match, CwValueType type,
                                   gboolean is_corrections);
