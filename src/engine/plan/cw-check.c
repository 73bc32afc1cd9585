#include "plan/cw-check.h"

#include "plan/cw-plan.h"

static void
check_ports (CwPlan *plan, CwReplaceNode *node)
{
  for (guint i = 0; i < cw_replace_node_get_n_ports (node); i++)
    cw_plan_get_port_table (plan, cw_replace_node_get_port (node, i));
}

static GPtrArray *
check (CwProject *project, CwCache *cache, CwPlanFlags flags, GCancellable *cancellable,
       GError **error)
{
  g_autoptr (CwPlan) plan = cw_plan_new (project, cache, flags, cancellable);
  guint64 mark = cw_cache_mark (plan->cache);
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      g_autoptr (CwTarget) target =
          CW_IS_WRITE_NODE (node) ? cw_plan_make_target (plan, CW_WRITE_NODE (node)) : NULL;
      CwStream *stream = cw_plan_get_stream (plan, node);
      if (CW_IS_REPLACE_NODE (node))
        check_ports (plan, CW_REPLACE_NODE (node));
      else if (stream != NULL)
        cw_plan_keep_head (plan, stream);
    }
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  /* Only a check sees the whole project, and so what the cache no longer needs. */
  cw_cache_sweep (plan->cache, mark);
  return g_ptr_array_ref (plan->problems);
}

GPtrArray *
cw_project_check (CwProject *project, CwCache *cache, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CW_IS_PROJECT (project), NULL);
  return check (project, cache, 0, cancellable, error);
}

static void
check_in_thread (GTask *task, gpointer snapshot, gpointer cache, GCancellable *cancellable)
{
  GError *error = NULL;
  GPtrArray *problems = check (snapshot, cache, CW_PLAN_NO_STDIN, cancellable, &error);
  if (problems != NULL)
    g_task_return_pointer (task, problems, (GDestroyNotify) g_ptr_array_unref);
  else
    g_task_return_error (task, error);
}

void
cw_project_check_async (CwProject *project, CwCache *cache, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (CW_IS_PROJECT (project));
  g_autoptr (CwProject) snapshot = cw_project_copy (project);
  g_autoptr (GTask) task = g_task_new (snapshot, cancellable, callback, user_data);
  if (cache != NULL)
    g_task_set_task_data (task, g_object_ref (cache), g_object_unref);
  g_task_run_in_thread (task, check_in_thread);
}

GPtrArray *
cw_project_check_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
