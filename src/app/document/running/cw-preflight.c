#include "document/running/cw-preflight.h"

#include "document/cw-memo.h"
#include "document/cw-node-files.h"
#include "document/cw-portal.h"
#include "io/bytes/cw-file-stamp.h"
#include "io/cw-servers.h"
#include "plan/cw-project-files.h"
#include "project/cw-inputs.h"
#include "project/cw-paths.h"

static void
hazard_free (gpointer data)
{
  CwHazard *hazard = data;

  g_free (hazard->node);
  g_free (hazard->path);
  g_free (hazard->outside);
  g_free (hazard->input);
  g_free (hazard);
}

/* Tells this project's output from any other, whatever the data is called this month. */
static char *
dup_output_key (CwProject *project, CwNode *node)
{
  g_autofree char *path = cw_node_dup_file (node);

  return g_strjoin ("\n", path,
                    cw_project_get_path (project) != NULL ? cw_project_get_path (project) : "",
                    cw_write_node_get_options (CW_WRITE_NODE (node))->name, NULL);
}

static gboolean
has_run_before (CwProject *project, CwNode *node)
{
  g_autofree char *key = dup_output_key (project, node);
  g_autofree char *memo = cw_memo_get (CW_MEMO_HAS_RUN, key);

  return memo != NULL;
}

/* Whether the user has not chosen the node's file since the project was opened. */
static gboolean
came_with_project (CwNode *node, CwProject *as_opened)
{
  CwNode *original = cw_project_find_node (as_opened, cw_node_get_id (node));
  g_autofree char *then = original != NULL ? cw_node_dup_file (original) : NULL;
  g_autofree char *now = cw_node_dup_file (node);

  return cw_project_get_path (as_opened) != NULL && g_strcmp0 (then, now) == 0;
}

/* The same file may come through another grant, or after its folder has moved. */
static gboolean
is_other_input (const char *then, const char *now)
{
  g_autofree char *then_name = g_path_get_basename (then);
  g_autofree char *now_name = g_path_get_basename (now);

  if (!g_str_equal (then_name, now_name))
    return TRUE;
  return !g_str_equal (then, now) && g_file_test (then, G_FILE_TEST_EXISTS) &&
         !cw_portal_is_alias (then, now);
}

static gboolean
find_hazard (CwProject *project, CwProject *as_opened, const CwInputs *inputs, CwNode *node,
             const char *now, CwHazard *hazard)
{
  g_autofree char *stamp = cw_file_dup_stamp (hazard->path);
  g_autofree char *written = cw_memo_get (CW_MEMO_WRITTEN, hazard->path);
  g_autofree char *then = stamp != NULL ? cw_memo_get (CW_MEMO_MADE_FROM, hazard->path) : NULL;
  const CwWriteOptions *options = cw_write_node_get_options (CW_WRITE_NODE (node));

  /* What becomes of a database's table is up to the node's mode. */
  gboolean whole = options->table == NULL;

  if (cw_portal_would_lose (node))
    hazard->kind = CW_HAZARD_LOST;
  else if (whole && cw_inputs_contain (inputs, hazard->path, NULL))
    hazard->kind = CW_HAZARD_INPUT;
  else if (whole && stamp != NULL && g_strcmp0 (stamp, written) != 0)
    hazard->kind = CW_HAZARD_FOREIGN;
  else if (hazard->outside != NULL && written == NULL && came_with_project (node, as_opened) &&
           !has_run_before (project, node))
    hazard->kind = CW_HAZARD_OUTSIDE;
  else if (whole && then != NULL && now != NULL && is_other_input (then, now))
    {
      hazard->kind = CW_HAZARD_OTHER_INPUT;
      hazard->input = g_filename_display_basename (then);
    }
  else
    return FALSE;
  return TRUE;
}

/* Nothing tells whether a table is as a run left it, so each run asks. */
static void
add_table_hazard (CwNode *node, GPtrArray *hazards)
{
  const CwWriteOptions *options = cw_write_node_get_options (CW_WRITE_NODE (node));
  CwHazard hazard = { CW_HAZARD_TABLE };

  if (options->path == NULL || options->table == NULL || options->mode == CW_WRITE_MODE_CREATE)
    return;
  hazard.node = g_strdup (cw_node_get_id (node));
  hazard.path = cw_path_is_address (options->path) ? cw_server_describe (options->path)
                                                   : cw_node_dup_file (node);
  if (hazard.path == NULL)
    hazard.path = cw_path_without_password (options->path);
  g_ptr_array_add (hazards, g_memdup2 (&hazard, sizeof hazard));
}

static int
compare_hazards (gconstpointer a, gconstpointer b)
{
  return (int) (*(CwHazard *const *) a)->kind - (int) (*(CwHazard *const *) b)->kind;
}

static void
preflight_in_thread (GTask *task, gpointer as_opened, gpointer project, GCancellable *cancellable)
{
  GPtrArray *hazards = g_ptr_array_new_with_free_func (hazard_free);
  g_autoptr (GPtrArray) files = cw_project_list_written_files (project);
  g_autoptr (CwInputs) inputs = cw_inputs_new (project);

  for (guint i = 0; i < files->len; i++)
    {
      const CwWrittenFile *file = files->pdata[i];
      CwHazard *hazard = g_new0 (CwHazard, 1);

      hazard->node = g_strdup (file->node);
      hazard->path = g_strdup (file->path);
      if (file->outside && cw_project_get_path (project) != NULL)
        hazard->outside = g_strdup (file->real_path);
      if (find_hazard (project, as_opened, inputs, cw_project_find_node (project, file->node),
                       file->input, hazard))
        g_ptr_array_add (hazards, hazard);
      else
        hazard_free (hazard);
    }
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    if (!cw_node_has_output (cw_project_get_node (project, i)))
      add_table_hazard (cw_project_get_node (project, i), hazards);
  g_ptr_array_sort (hazards, compare_hazards);
  g_task_return_pointer (task, hazards, (GDestroyNotify) g_ptr_array_unref);
}

void
cw_preflight_async (CwDocument *document, GCancellable *cancellable, GAsyncReadyCallback callback,
                    gpointer user_data)
{
  g_autoptr (GTask) task =
      g_task_new (cw_document_get_project_as_opened (document), cancellable, callback, user_data);

  g_task_set_task_data (task, cw_project_copy (cw_document_get_project (document)), g_object_unref);
  g_task_run_in_thread (task, preflight_in_thread);
}

GPtrArray *
cw_preflight_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

void
cw_preflight_remember (CwProject *project, const CwReport *report)
{
  g_autoptr (GPtrArray) files = cw_project_list_written_files (project);
  g_autoptr (GHashTable) written = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < report->outputs->len; i++)
    g_hash_table_add (written, ((CwOutputStats *) report->outputs->pdata[i])->path);
  for (guint i = 0; i < files->len; i++)
    {
      const CwWrittenFile *file = files->pdata[i];
      g_autofree char *stamp = cw_file_dup_stamp (file->path);
      g_autofree char *key = dup_output_key (project, cw_project_find_node (project, file->node));

      if (stamp == NULL || !g_hash_table_contains (written, file->path))
        continue;
      cw_memo_set (CW_MEMO_WRITTEN, file->path, stamp);
      if (file->input != NULL)
        cw_memo_set (CW_MEMO_MADE_FROM, file->path, file->input);
      if (file->outside)
        cw_memo_set (CW_MEMO_HAS_RUN, key, "");
    }
}
