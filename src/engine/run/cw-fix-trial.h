#pragma once

#include "plan/cw-cache.h"
#include "project/cw-project.h"

/* What a fix did to the preview's rows, in a copy of the project. */
typedef struct
{
  gboolean is_worse; /* or settles nothing, and so should not be offered */
  char *effect;      /* (nullable): in a few words */
  char *scope;       /* (nullable): a sentence that says which rows were tried */
} CwFixTrial;

/* Whether the (nullable) @problem has any fix that can be tried. */
gboolean cw_problem_needs_trial (const GError *problem);

/* Leaves @project as it is. @cache is (nullable).
 * Returns: (transfer full) (element-type CwFixTrial): one for each of the problem's fixes; all zero
 * for one that was not tried */
GArray *cw_problem_try_fixes (const GError *problem, CwProject *project, CwCache *cache,
                              GCancellable *cancellable);
