#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-names.h"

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

gboolean
cw_path_is_from_portal (const char *path)
{
  g_autofree char *mount = g_strconcat (g_get_user_runtime_dir (), "/doc/", NULL);

  return g_str_has_prefix (path, mount) || g_str_has_prefix (path, "/run/flatpak/doc/");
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

char *
cw_state_path (const char *name)
{
  return g_build_filename (g_get_user_state_dir (), GETTEXT_PACKAGE, name, NULL);
}

char *
cw_data_path (const char *name)
{
  const char *folder = g_getenv ("CROSSWALK_DATADIR");

  return g_build_filename (folder != NULL ? folder : PKGDATADIR, name, NULL);
}

char *
cw_node_dup_file (CwNode *node)
{
  CwPart *project = cw_part_get_owner (CW_PART (node));
  g_autofree char *path = NULL;

  if (project == NULL || CW_IS_REPLACE_NODE (node))
    return NULL;
  g_object_get (node, "path", &path, NULL);
  if (path == NULL || g_str_equal (path, "-"))
    return NULL;
  return cw_project_resolve_path (CW_PROJECT (project), path);
}

char *
cw_project_dup_nearest_file (CwProject *project)
{
  char *path = g_strdup (cw_project_get_path (project));

  for (guint i = 0; path == NULL && i < cw_project_get_n_nodes (project); i++)
    path = cw_node_dup_file (cw_project_get_node (project, i));
  return path;
}

char *
cw_project_dup_name (CwProject *project)
{
  g_autofree char *path = cw_project_dup_nearest_file (project);

  return path != NULL ? cw_path_dup_stem (path) : g_strdup (_ ("Untitled Project"));
}
