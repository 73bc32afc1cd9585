#include "config.h"

#include "document/cw-app-folders.h"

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
