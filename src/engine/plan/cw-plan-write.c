/* What a project writes, and that this is nothing that it reads. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "io/cw-formats.h"
#include "plan/cw-plan.h"
#include "project/cw-paths.h"

CwInputs *
cw_plan_get_inputs (CwPlan *plan)
{
  if (plan->inputs == NULL)
    {
      plan->inputs = cw_inputs_new (plan->project);
      cw_inputs_add_file (plan->inputs, cw_project_get_path (plan->project));
    }
  return plan->inputs;
}

static gboolean
claim (CwPlan *plan, const char *path, const CwWriteOptions *options, GError **error)
{
  if (!cw_inputs_check_output (cw_plan_get_inputs (plan), path, options, error))
    return FALSE;
  g_autofree char *identity = cw_formats_identify_written (path, options);
  if (cw_file_set_clashes (plan->outputs, path, identity))
    {
      const char *setting = NULL;
      g_autofree char *name = cw_output_describe (path, options, &setting);
      return cw_fail (error, CW_ERROR_PROJECT, setting,
                      _ ("Two outputs go to %s. Give each its own name."), name);
    }
  cw_file_set_add (plan->outputs, path, identity);
  return TRUE;
}

gboolean
cw_plan_claim_output (CwPlan *plan, const char *path, GError **error)
{
  return claim (plan, path, NULL, error);
}

static gboolean
list_paths (CwPlan *plan, CwTarget *target, GError **error)
{
  const CwWriteOptions *options = target->options;
  if (options->path == NULL)
    return cw_fail (error, CW_ERROR_UNFINISHED, "path",
                    _ ("No file is chosen. Choose one to write."));
  char *path = cw_project_resolve_path (plan->project, options->path);
  if (!cw_write_options_fill_folder (options, path))
    {
      g_ptr_array_add (target->paths, path);
      return TRUE;
    }

  target->folder = path;
  if (strchr (options->name, '/') != NULL)
    return cw_fail (
        error, CW_ERROR_PROJECT, "name",
        _ ("A file’s name cannot hold “/”. Take it out of “%s”, and put the folder in “%s”."),
        cw_key_label ("name"), cw_key_label ("path"));
  const CwStream *origin = target->stream != NULL ? target->stream->origin : NULL;
  for (guint i = 0; origin != NULL && i < cw_source_count_parts (origin->source); i++)
    {
      GPtrArray *parts = origin->source->part_paths;
      g_autofree char *name = cw_output_name_expand (
          options->name, parts != NULL ? parts->pdata[i] : cw_node_get_read_path (origin->node));
      g_ptr_array_add (target->paths, g_build_filename (path, name, NULL));
    }
  return TRUE;
}

static gboolean
complete_target (CwPlan *plan, CwTarget *target, GError **error)
{
  if (!list_paths (plan, target, error))
    return FALSE;
  for (guint i = 0; i < target->paths->len; i++)
    if (!claim (plan, target->paths->pdata[i], target->options, error))
      return FALSE;

  g_auto (CwSourcePart) part = { 0 };
  if (target->stream != NULL &&
      cw_source_open_part (target->stream->origin->source, 0, &part, plan->cancellable, error))
    target->first = cw_target_make_destination (target, 0, &part, error);
  return target->first != NULL;
}

CwTarget *
cw_plan_make_target (CwPlan *plan, CwWriteNode *node)
{
  g_autoptr (CwTarget) target = g_new0 (CwTarget, 1);
  target->node = cw_node_get_id (CW_NODE (node));
  target->options = cw_write_node_get_options (node);
  target->stream = cw_plan_get_input (plan, CW_NODE (node));
  target->paths = g_ptr_array_new_with_free_func (g_free);

  GError *error = NULL;
  if (complete_target (plan, target, &error))
    return g_steal_pointer (&target);
  if (error != NULL)
    cw_plan_add_problem (plan, error, CW_NODE (node), NULL);
  return NULL;
}
