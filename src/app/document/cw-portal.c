#include "document/cw-portal.h"

gboolean
cw_path_is_from_portal (const char *path)
{
  g_autofree char *mount = g_strconcat (g_get_user_runtime_dir (), "/doc/", NULL);

  return g_str_has_prefix (path, mount) || g_str_has_prefix (path, "/run/flatpak/doc/");
}
