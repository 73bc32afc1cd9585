#pragma once

#include "project/cw-project.h"

/* Returns: (transfer full): @n with the locale's grouping of digits */
char *cw_count_dup_text (guint64 n);

/* Returns: (transfer full): the message after its field, for a place that names the node itself */
char *cw_problem_dup_text (const GError *problem);

/* @problem is (nullable). */
gboolean cw_problem_has_fixes (const GError *problem);

/* Returns: (transfer none) (nullable): the node that @problem is placed on */
CwNode *cw_problem_find_node (const GError *problem, CwProject *project);

/* For a problem whose message names a setting that its own node lacks.
 * Returns: (transfer none) (nullable): the read node that has it */
CwNode *cw_problem_find_other_node (const GError *problem, CwProject *project);
