#include "document/cw-file-names.h"

#include <string.h>

static gboolean
has_suffix (const char *name, const char *suffix)
{
  gsize length = strlen (name);

  return length > strlen (suffix) &&
         g_ascii_strcasecmp (name + length - strlen (suffix), suffix) == 0;
}

gboolean
cw_path_is_project (const char *path)
{
  return has_suffix (path, CW_PROJECT_SUFFIX);
}

char *
cw_path_dup_stem (const char *path)
{
  char *name = g_filename_display_basename (path);
  char *dot;

  if (has_suffix (name, ".gz"))
    *strrchr (name, '.') = '\0';
  dot = strrchr (name, '.');
  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

char *
cw_path_dup_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  gsize length = strlen (g_get_home_dir ());
  gboolean at_home = g_str_has_prefix (path, g_get_home_dir ()) && path[length] == '/';
  g_autofree char *shown = at_home ? g_strconcat ("~", folder + length, NULL) : g_strdup (folder);

  return g_filename_display_name (shown);
}
