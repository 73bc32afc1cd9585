#include "widgets/cw-menu.h"

#define MAX_LABEL_CHARS 48

void
cw_menu_add (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

GMenu *
cw_menu_add_section (GMenu *menu, const char *title)
{
  g_autoptr (GMenu) section = g_menu_new ();

  g_menu_append_section (menu, title, G_MENU_MODEL (section));
  return section;
}

char *
cw_menu_label_for_name (const char *name)
{
  GString *label = g_string_new (name);

  if (g_utf8_strlen (name, -1) > MAX_LABEL_CHARS)
    {
      g_string_truncate (label, g_utf8_offset_to_pointer (name, MAX_LABEL_CHARS - 1) - name);
      g_string_append (label, "…");
    }
  g_string_replace (label, "_", "__", 0);
  return g_string_free (label, FALSE);
}
