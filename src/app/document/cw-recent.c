#include "document/cw-recent.h"

#include "document/cw-file-names.h"
#include "widgets/cw-menu.h"

#define MAX_RECENT 10

static void
rewrite (GSettings *settings, const char *path, gboolean keep)
{
  g_auto (GStrv) before = g_settings_get_strv (settings, CW_RECENT_KEY);
  const char *after[MAX_RECENT + 1] = { NULL };
  guint n = 0;

  /* Settings hold only UTF-8. */
  if (!g_utf8_validate (path, -1, NULL))
    return;
  if (keep)
    after[n++] = path;
  for (guint i = 0; before[i] != NULL && n < MAX_RECENT; i++)
    if (!g_str_equal (before[i], path))
      after[n++] = before[i];
  g_settings_set_strv (settings, CW_RECENT_KEY, after);
}

void
cw_recent_add (GSettings *settings, const char *path)
{
  rewrite (settings, path, TRUE);
}

void
cw_recent_remove (GSettings *settings, const char *path)
{
  rewrite (settings, path, FALSE);
}

void
cw_recent_fill_menu (GSettings *settings, GMenu *menu)
{
  g_auto (GStrv) paths = g_settings_get_strv (settings, CW_RECENT_KEY);

  g_menu_remove_all (menu);
  for (guint i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *name = cw_path_dup_stem (paths[i]);
      g_autofree char *label = cw_menu_label_for_name (name);

      cw_menu_add (menu, label, "win.open-file", g_variant_new_bytestring (paths[i]));
    }
}
