#include "document/cw-file-stamp.h"

#include <gio/gio.h>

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
