#pragma once

#include "project/cw-project.h"

/* A column's type is declared by "types" in the node that reads it, or by "new_type" in the field
 * that makes it. These take a @column of the output of @node. */

/* Returns: (nullable): the key that would declare the column's type, or NULL where it says text */
const char *cw_type_setting_find_key (CwProject *project, CwNode *node, const char *column);

void cw_type_setting_set (CwProject *project, CwNode *node, const char *column, CwValueType type);
