/* What a project writes, and that this is nothing that it reads. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "io/bytes/cw-file-identity.h"
#include "io/cw-formats.h"
#include "plan/cw-plan.h"

/* A set of identities also has "whole\n" for each whole that it has a part of. Takes over
 * (nullable) @identity. */
static void
add_identity (GHashTable *set, char *identity)
{
  const char *part = identity != NULL ? strchr (identity, '\n') : NULL;
  if (part != NULL)
    g_hash_table_add (set, g_strndup (identity, part + 1 - identity));
  if (identity != NULL)
    g_hash_table_add (set, identity);
}

static gboolean
clashes (GHashTable *set, const char *identity)
{
  const char *part = strchr (identity, '\n');
  g_autofree char *other =
      part != NULL ? g_strndup (identity, part - identity) : g_strconcat (identity, "\n", NULL);
  return g_hash_table_contains (set, identity) || g_hash_table_contains (set, other);
}

static void
gather_reads (CwPlan *plan)
{
  CwProject *project = plan->project;
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      if (cw_node_get_read_path (node) == NULL)
        continue;
      g_autofree char *path = cw_project_resolve_path (project, cw_node_get_read_path (node));
      add_identity (plan->reads, cw_formats_identify_read (
                                     path, cw_read_node_get_options (CW_READ_NODE (node))));
    }
  if (cw_project_get_path (project) != NULL)
    add_identity (plan->reads, cw_file_identify (cw_project_get_path (project), FALSE));
  for (guint i = 0; i < plan->streams->len; i++)
    {
      const CwSource *source = ((CwStream *) plan->streams->pdata[i])->source;
      for (guint k = 0; source != NULL && source->part_paths != NULL && k < source->part_paths->len;
           k++)
        add_identity (plan->reads, cw_file_identify (source->part_paths->pdata[k], FALSE));
    }
}

static gboolean
claim (CwPlan *plan, const char *path, const CwWriteOptions *options, GError **error)
{
  g_autofree char *identity = cw_formats_identify_written (path, options);
  if (identity == NULL)
    return TRUE;
  g_autofree char *name = options->table != NULL    ? g_strdup (options->table)
                          : g_str_equal (path, "-") ? g_strdup (_ ("standard output"))
                                                    : g_filename_display_basename (path);
  const char *setting = options->table != NULL ? "table" : options->name != NULL ? "name" : "path";
  if (clashes (plan->outputs, identity))
    return cw_fail (error, CW_ERROR_PROJECT, setting,
                    _ ("Two outputs go to %s. Give each its own name."), name);
  if (clashes (plan->reads, identity))
    return cw_fail (
        error, CW_ERROR_PROJECT, setting,
        _ ("The project reads %s, so it cannot write over it. Choose another name for the output."),
        name);
  add_identity (plan->outputs, g_steal_pointer (&identity));
  return TRUE;
}

gboolean
cw_plan_claim_output (CwPlan *plan, const char *path, GError **error)
{
  gather_reads (plan);
  return claim (plan, path, &(CwWriteOptions){ 0 }, error);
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
  gather_reads (plan);
  for (guint i = 0; i < target->paths->len; i++)
    if (!claim (plan, target->paths->pdata[i], target->options, error))
      return FALSE;

  g_auto (CwSourcePart) part = { 0 };
  if (target->stream != NULL &&
      cw_source_open_part (target->stream->origin->source, 0, &part, plan->cancellable, error))
    target->first = cw_target_make_outlet (target, 0, &part, error);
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
