#include "plan/cw-project-files.h"

#include "io/bytes/cw-file-identity.h"
#include "io/bytes/cw-file-stamp.h"
#include "io/cw-formats.h"
#include "plan/cw-target.h"
#include "project/cw-graph.h"
#include "project/cw-paths.h"

GPtrArray *
cw_project_list_read_files (CwProject *project, CwReadNode *node)
{
  const CwReadOptions *options = cw_read_node_get_options (node);
  g_autofree char *path = cw_project_resolve_path (project, options->path);
  return cw_path_is_local (path) ? cw_formats_list_files (path, options) : g_ptr_array_new ();
}

char *
cw_project_stamp_read_files (CwProject *project, CwReadNode *node)
{
  g_autoptr (GPtrArray) paths = cw_project_list_read_files (project, node);
  return cw_stamp_files (paths);
}

static void
written_file_free (gpointer data)
{
  CwWrittenFile *file = data;
  g_free (file->node);
  g_free (file->path);
  g_free (file->input);
  g_free (file->real_path);
  g_free (file);
}

static void
add_written (GPtrArray *files, CwProject *project, CwNode *node, const char *path,
             const char *input)
{
  const char *own = cw_project_get_path (project);
  g_autofree char *folder = cw_path_get_real_folder (own != NULL ? own : ".");
  g_autofree char *prefix = g_build_filename (folder, "/", NULL);
  CwWrittenFile *file = g_new (CwWrittenFile, 1);
  *file = (CwWrittenFile){ g_strdup (cw_node_get_id (node)), g_strdup (path), g_strdup (input),
                           cw_file_find_real_path (path) };
  file->outside = !g_str_has_prefix (file->real_path, prefix);
  g_ptr_array_add (files, file);
}

static void
list_written_by (GPtrArray *files, CwProject *project, CwNode *node)
{
  const CwWriteOptions *options = cw_write_node_get_options (CW_WRITE_NODE (node));
  g_autofree char *path = cw_project_resolve_path (project, options->path);
  CwNode *origin = cw_project_find_origin (project, node);
  g_autofree char *input = origin != NULL ? cw_node_dup_file (origin) : NULL;
  if (!cw_write_options_fill_folder (options, path))
    {
      add_written (files, project, node, path, input);
      return;
    }

  g_autoptr (GPtrArray) inputs = input != NULL
                                     ? cw_project_list_read_files (project, CW_READ_NODE (origin))
                                     : g_ptr_array_new ();
  if (origin != NULL && input == NULL && cw_node_get_path (origin) != NULL)
    g_ptr_array_add (inputs, NULL);
  for (guint i = 0; i < inputs->len; i++)
    {
      g_autofree char *name = cw_output_name_expand (options->name, inputs->pdata[i]);
      g_autofree char *file = g_build_filename (path, name, NULL);
      add_written (files, project, node, file, inputs->pdata[i]);
    }
}

GPtrArray *
cw_project_list_written_files (CwProject *project)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (written_file_free);
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    if (cw_path_is_local (cw_node_get_written_path (cw_project_get_node (project, i))))
      list_written_by (files, project, cw_project_get_node (project, i));
  return files;
}
