#include "document/cw-portal.h"

#include <string.h>
#include <sys/stat.h>

#include "document/cw-node-files.h"
#include "io/bytes/cw-file-identity.h"

gboolean
cw_path_is_from_portal (const char *path)
{
  return cw_path_skip_portal (path) != NULL;
}

gboolean
cw_path_is_granted_alone (const char *path)
{
  const char *grant = cw_path_skip_portal (path);

  return grant != NULL && strchr (grant, '/') == strrchr (grant, '/');
}

static gboolean
holds_another (const char *folder, const char *name)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *entry;

  /* Hidden files are temporary ones, left by writes. */
  while (dir != NULL && (entry = g_dir_read_name (dir)) != NULL)
    if (entry[0] != '.' && !g_str_equal (entry, name))
      return TRUE;
  return FALSE;
}

/* A file that has been granted for saving is not there until it is written. */
static gboolean
names_another (CwProject *project, const char *folder, const char *path)
{
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      g_autofree char *other = cw_node_dup_file (cw_project_get_node (project, i));
      g_autofree char *parent = other != NULL ? g_path_get_dirname (other) : NULL;

      if (g_strcmp0 (parent, folder) == 0 && !g_str_equal (other, path))
        return TRUE;
    }
  return FALSE;
}

gboolean
cw_portal_would_lose (CwNode *node)
{
  g_autofree char *file = cw_node_has_output (node) ? NULL : cw_node_dup_file (node);
  g_autofree char *path = file != NULL ? g_canonicalize_filename (file, NULL) : NULL;
  const char *grant = path != NULL ? cw_path_skip_portal (path) : NULL;
  const char *slash = grant != NULL ? strchr (grant, '/') : NULL;
  g_autofree char *folder = NULL;

  if (slash == NULL)
    return grant != NULL;
  if (strchr (slash + 1, '/') != NULL || g_file_test (path, G_FILE_TEST_IS_DIR))
    return FALSE;
  folder = g_path_get_dirname (path);
  return holds_another (folder, slash + 1) ||
         names_another (CW_PROJECT (cw_part_get_owner (CW_PART (node))), folder, path);
}

gboolean
cw_portal_is_alias (const char *one, const char *other)
{
  struct stat a;
  struct stat b;

  return (cw_path_is_from_portal (one) || cw_path_is_from_portal (other)) && stat (one, &a) == 0 &&
         stat (other, &b) == 0 && S_ISREG (a.st_mode) && a.st_size == b.st_size &&
         memcmp (&a.st_mtim, &b.st_mtim, sizeof a.st_mtim) == 0 &&
         memcmp (&a.st_ctim, &b.st_ctim, sizeof a.st_ctim) == 0;
}
