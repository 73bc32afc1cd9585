#include "document/cw-file-stamp.h"

#include "document/cw-project-files.h"

char *
cw_file_dup_stamp (const char *path)
{
  g_autoptr (GFile) file = NULL;
  g_autoptr (GFileInfo) info = NULL;

  if (path == NULL)
    return NULL;
  file = g_file_new_for_path (path);
  info = g_file_query_info (file, "standard::type,standard::size,etag::value",
                            G_FILE_QUERY_INFO_NONE, NULL, NULL);
  if (info == NULL || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return NULL;
  return g_strdup_printf ("%s %" G_GOFFSET_FORMAT, g_file_info_get_etag (info),
                          g_file_info_get_size (info));
}

char *
cw_node_dup_stamp (CwNode *node)
{
  g_autoptr (GPtrArray) paths = cw_node_list_inputs (node);
  GString *stamps = g_string_new (NULL);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *name = g_path_get_basename (paths->pdata[i]);
      g_autofree char *stamp = cw_file_dup_stamp (paths->pdata[i]);

      if (stamp != NULL)
        g_string_append_printf (stamps, "%s/%s\n", name, stamp);
    }
  return g_string_free (stamps, FALSE);
}
