#include "config.h"

#include "project/cw-inputs.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "io/bytes/cw-file-identity.h"
#include "io/bytes/cw-file-set.h"
#include "io/cw-formats.h"
#include "project/cw-graph.h"
#include "project/cw-paths.h"

typedef struct
{
  CwFileSet *itself;
  const CwReadOptions *options;
  const CwFormatClass *format;
} Folder;

struct CwInputs
{
  CwFileSet *files;
  GArray *folders; /* (element-type Folder) */
};

static void
add_path (CwFileSet *set, const char *path)
{
  g_autofree char *identity = cw_file_identify (path, FALSE);
  cw_file_set_add (set, path, identity);
}

static void
add_node (CwInputs *inputs, const char *path, const CwReadOptions *options)
{
  /* With "table" or "query", even a folder's path is taken for a database. */
  gboolean is_folder = cw_path_is_local (path) && g_file_test (path, G_FILE_TEST_IS_DIR);
  const CwFormatClass *format = is_folder ? cw_formats_find_reader (path, options) : NULL;
  if (format == NULL || format->would_list == NULL)
    {
      g_autofree char *identity = cw_formats_identify_read (path, options);
      cw_file_set_add (inputs->files, path, identity);
      return;
    }
  Folder folder = { cw_file_set_new (), options, format };
  add_path (folder.itself, path);
  g_array_append_val (inputs->folders, folder);
  g_autoptr (GPtrArray) files = cw_formats_list_files (path, options);
  for (guint i = 0; i < files->len; i++)
    add_path (inputs->files, files->pdata[i]);
}

CwInputs *
cw_inputs_new (CwProject *project)
{
  CwInputs *inputs = g_new (CwInputs, 1);
  *inputs = (CwInputs){ cw_file_set_new (), g_array_new (FALSE, FALSE, sizeof (Folder)) };
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      g_autofree char *path = cw_project_resolve_path (project, cw_node_get_read_path (node));
      if (path != NULL)
        add_node (inputs, path, cw_read_node_get_options (CW_READ_NODE (node)));
    }
  return inputs;
}

void
cw_inputs_free (CwInputs *inputs)
{
  cw_file_set_free (inputs->files);
  for (guint i = 0; i < inputs->folders->len; i++)
    cw_file_set_free (g_array_index (inputs->folders, Folder, i).itself);
  g_array_unref (inputs->folders);
  g_free (inputs);
}

void
cw_inputs_add_file (CwInputs *inputs, const char *path)
{
  if (path != NULL)
    add_path (inputs->files, path);
}

gboolean
cw_inputs_contain (const CwInputs *inputs, const char *path, const CwWriteOptions *options)
{
  g_autofree char *identity = cw_formats_identify_written (path, options);
  return cw_file_set_clashes (inputs->files, path, identity);
}

/* The folder that would read a file at @path, which need not be there yet. */
static const Folder *
find_folder (const CwInputs *inputs, const char *path)
{
  if (inputs->folders->len == 0 || !cw_path_is_local (path))
    return NULL;
  g_autofree char *target = cw_file_find_real_path (path);
  g_autofree char *parent = g_path_get_dirname (target);
  g_autofree char *name = g_path_get_basename (target);
  g_autofree char *identity = cw_file_identify (parent, FALSE);
  for (guint i = 0; i < inputs->folders->len; i++)
    {
      const Folder *folder = &g_array_index (inputs->folders, Folder, i);
      if (folder->format->would_list (folder->options, name) &&
          cw_file_set_clashes (folder->itself, parent, identity))
        return folder;
    }
  return NULL;
}

char *
cw_output_describe (const char *path, const CwWriteOptions *options, const char **setting)
{
  const char *table = options != NULL ? options->table : NULL;
  *setting = table != NULL ? "table" : options != NULL && options->name != NULL ? "name" : "path";
  return table != NULL             ? g_strdup (table)
         : g_str_equal (path, "-") ? g_strdup (_ ("standard output"))
                                   : g_filename_display_basename (path);
}

gboolean
cw_inputs_check_output (const CwInputs *inputs, const char *path, const CwWriteOptions *options,
                        GError **error)
{
  const Folder *folder = find_folder (inputs, path);
  gboolean is_input = cw_inputs_contain (inputs, path, options);
  g_autofree char *file = g_filename_display_basename (path);
  const char *setting = NULL;
  g_autofree char *name = cw_output_describe (path, options, &setting);
  if (folder != NULL)
    return cw_fail (
        error, CW_ERROR_PROJECT, "path",
        is_input
            ? _ ("The project reads %s, since it is in a folder of inputs and fits “%s”, so it cannot write over it. Write to another folder, or change “%s” to leave that file out.")
            : _ ("The next run would read %s, since it is in a folder of inputs and fits “%s”. Write to another folder, or change “%s” to leave that file out."),
        file, folder->options->pattern != NULL ? folder->options->pattern : CW_DEFAULT_PATTERN,
        cw_key_label ("pattern"));
  return !is_input ||
         cw_fail (
             error, CW_ERROR_PROJECT, setting,
             _ ("The project reads %s, so it cannot write over it. Choose another name for the output."),
             name);
}

gboolean
cw_project_check_export (CwProject *project, const char *path, GError **error)
{
  g_autoptr (CwInputs) inputs = cw_inputs_new (project);
  cw_inputs_add_file (inputs, cw_project_get_path (project));
  return cw_inputs_check_output (inputs, path, NULL, error);
}

static void
narrow_to_node (CwAudience *audience, CwProject *project, CwNode *node, GHashTable *seen)
{
  if (node == NULL || !g_hash_table_add (seen, node))
    return;
  for (int port = CW_DATA_PORT; port < cw_node_count_tables (node); port++)
    narrow_to_node (audience, project, cw_project_get_source (project, node, port), seen);

  g_autofree char *path = cw_project_resolve_path (project, cw_node_get_read_path (node));
  if (path == NULL)
    return;
  cw_audience_narrow (audience, path);
  g_autoptr (GPtrArray) files =
      cw_formats_list_files (path, cw_read_node_get_options (CW_READ_NODE (node)));
  for (guint i = 0; i < files->len; i++)
    cw_audience_narrow (audience, files->pdata[i]);
}

CwAudience
cw_project_find_audience (CwProject *project, CwNode *node)
{
  CwAudience audience = CW_AUDIENCE_ANYONE;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  narrow_to_node (&audience, project, node, seen);
  for (guint i = 0; node == NULL && i < cw_project_get_n_nodes (project); i++)
    narrow_to_node (&audience, project, cw_project_get_node (project, i), seen);
  return audience;
}

CwAudience
cw_project_find_rules_audience (CwProject *project)
{
  CwAudience audience = cw_project_find_audience (project, NULL);
  if (cw_project_get_path (project) != NULL)
    cw_audience_narrow (&audience, cw_project_get_path (project));
  return audience;
}
