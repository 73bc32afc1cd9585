#include "config.h"

#include "plan/cw-check.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "io/bytes/cw-output-file.h"
#include "plan/cw-plan.h"
#include "plan/cw-project-files.h"

/* A folder that is still to be made is as good as a file that could be written in its place. */
static gboolean
check_new_folder (const char *path, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (path);
  return g_file_test (parent, G_FILE_TEST_EXISTS) ? cw_output_file_check (path, error)
                                                  : check_new_folder (parent, error);
}

static gboolean
check_writable (CwPlan *plan, const CwTarget *target, GError **error)
{
  if (target->folder != NULL && !g_file_test (target->folder, G_FILE_TEST_EXISTS))
    return check_new_folder (target->folder, error);
  for (guint i = 1; i < target->paths->len; i++)
    if (!cw_output_file_check (target->paths->pdata[i], error))
      return FALSE;
  const CwSink *sink = target->first->sink;

  /* The window checks at every edit, which is too often to ask a database. */
  return sink->class->check == NULL ||
         (sink->class->is_transaction && (plan->flags & CW_PLAN_NO_STDIN)) ||
         sink->class->check (sink, plan->cancellable, error);
}

static void
check_target (CwPlan *plan, CwWriteNode *node)
{
  g_autoptr (CwTarget) target = cw_plan_make_target (plan, node);
  GError *error = NULL;
  if (target != NULL && !check_writable (plan, target, &error))
    cw_plan_add_problem (plan, error, CW_NODE (node), NULL);
}

/* A project from someone else could write over any file. The window asks before it runs. */
static void
point_out_far_outputs (CwPlan *plan)
{
  g_autoptr (GPtrArray) files = cw_project_list_written_files (plan->project);
  for (guint i = 0; i < files->len; i++)
    {
      const CwWrittenFile *file = files->pdata[i];
      g_autofree char *path = g_filename_display_name (file->real_path);
      if (file->outside)
        cw_error_locate (
            cw_problems_add (plan->problems, CW_ERROR_NOTE, "path",
                             _ ("It writes %s, which is outside the project’s folder."), path),
            file->node, NULL);
    }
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
      if (CW_IS_WRITE_NODE (node))
        check_target (plan, CW_WRITE_NODE (node));
      CwStream *stream = cw_plan_get_stream (plan, node);
      for (int port = 0; port < cw_node_count_tables (node); port++)
        cw_plan_get_port_table (plan, cw_replace_node_get_port (CW_REPLACE_NODE (node), port));
      if (stream != NULL && stream->input == NULL)
        {
          cw_plan_check_parts (plan, stream);
          cw_plan_keep_head (plan, stream);
        }
    }
  if (!(flags & CW_PLAN_NO_STDIN))
    point_out_far_outputs (plan);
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

GPtrArray *
cw_project_check_while_editing (CwProject *project, CwCache *cache, GCancellable *cancellable,
                                GError **error)
{
  return check (project, cache, CW_PLAN_NO_STDIN, cancellable, error);
}
