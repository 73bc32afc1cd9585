#pragma once

#include "project/cw-project.h"

/* What the rest of a project asks of a read node. */
typedef struct
{
  GPtrArray *columns; /* (element-type utf8): the names that it must hold, NULL-terminated */
  gboolean as_table;  /* its rows reach a table port */
} CwDemand;

void cw_demand_init (CwDemand *demand, CwProject *project, CwReadNode *node);
void cw_demand_clear (CwDemand *demand);

/* The names of the columns that a field adds.
 * Returns: (transfer full) */
char *cw_added_column_name (const CwFieldOptions *field);
char *cw_info_column_name (const CwFieldOptions *field, const char *column);
char *cw_share_column_name (const CwFieldOptions *field);
char *cw_flag_column_name (const CwFieldOptions *field);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwDemand, cw_demand_clear)

/* Returns: (transfer none) (nullable): the port whose table the field uses */
CwPort *cw_field_find_port (const CwFieldOptions *field, CwReplaceNode *node);
