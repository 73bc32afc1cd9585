#include "document/cw-memo.h"

#include "document/cw-app-folders.h"

static char *
memo_path (const char *kind, const char *path)
{
  g_autofree char *folder = cw_state_path (kind);
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, path, -1);

  return g_build_filename (folder, name, NULL);
}

char *
cw_memo_get (const char *kind, const char *path)
{
  g_autofree char *memo = memo_path (kind, path);
  char *value = NULL;

  g_file_get_contents (memo, &value, NULL, NULL);
  return value;
}

void
cw_memo_set (const char *kind, const char *path, const char *value)
{
  g_autofree char *folder = cw_state_path (kind);
  g_autofree char *memo = memo_path (kind, path);

  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents_full (memo, value, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}
