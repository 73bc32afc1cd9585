#pragma once

#include <adwaita.h>

#include "editors/replace/cw-replace-context.h"

/* "Replacement table": the selected field's manual rules or external table, under a search. */
#define CW_TYPE_TABLE_AREA (cw_table_area_get_type ())
G_DECLARE_FINAL_TYPE (CwTableArea, cw_table_area, CW, TABLE_AREA, GtkBox)

void cw_table_area_set_context (CwTableArea *self, CwReplaceContext *context);

/* @row counts from 0. @usage is the column of a manual rule, or CW_USAGE_NONE. */
void cw_table_area_reveal_rule (CwTableArea *self, CwRuleHome tab, guint row, CwUsage usage);
void cw_table_area_reveal_usages (CwTableArea *self, CwRuleHome tab);
void cw_table_area_start_search (CwTableArea *self);
