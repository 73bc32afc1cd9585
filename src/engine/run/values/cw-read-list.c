#include "run/values/cw-read-list.h"

CwValueList *
cw_value_list_read (CwProject *project, const char *node, const char *field, CwRecodesFunc recodes,
                    GPtrArray *warnings, CwMonitor *monitor, GError **error)
{
  g_autoptr (CwPlan) plan = cw_plan_new (project, NULL, CW_PLAN_WHOLE_FILES, monitor->cancellable);
  g_autoptr (CwFieldCounts) counts = cw_field_counts_new (plan, node, field, error);
  if (counts == NULL)
    return NULL;
  g_ptr_array_extend (warnings, plan->problems, (GCopyFunc) (GCallback) g_error_copy, NULL);

  const CwStep *step = cw_field_counts_find_step (counts, plan);
  gboolean runs = step == NULL || recodes == NULL || recodes (counts, step);
  if (runs && step != NULL)
    cw_field_counts_add_keys (counts, step);

  guint n_planned = plan->problems->len;
  if (!cw_field_counts_read (counts, plan, TRUE, monitor, error))
    return NULL;
  while (plan->problems->len > n_planned)
    g_ptr_array_add (warnings, g_ptr_array_steal_index (plan->problems, n_planned));
  return cw_value_list_new_on_plan (plan, counts, runs, error);
}
