#pragma once

#include "cw-error.h"
#include "project/cw-project.h"

/* Returns: (transfer none) (nullable): the read node whose @key bears on @problem: the one behind
 * the rule or the cell at fault */
CwNode *cw_problem_find_reader (const GError *problem, CwProject *project, const char *key);

/* Where the (nullable) @table on @port, from 0, has no usages or has lost their columns, gives the
 * problems that follow from that a fix: the usages that it and the (nullable) @data suggest. */
void cw_problems_propose_usages (GPtrArray *problems, CwReplaceNode *node, guint port,
                                 const CwTable *table, const CwTable *data);

/* Makes the problem's fix number @index, and those that are part of it. Whatever has gone from
 * @project since is left out. */
void cw_problem_apply_fix (const GError *problem, guint index, CwProject *project);
