#include "config.h"

#include "editors/replace/cw-method-menu.h"

#include <glib/gi18n-lib.h>

#include "widgets/cw-menu.h"

int
cw_method_choice_of (CwField *field)
{
  const CwFieldOptions *options = field != NULL ? cw_field_get_options (field) : NULL;
  if (options == NULL || options->method == CW_METHOD_NONE)
    return CW_CHOICE_NONE;
  if (options->method == CW_METHOD_MANUAL)
    return CW_CHOICE_MANUAL;
  return options->table > 0 ? (int) options->table : CW_CHOICE_NO_TABLE;
}

static char *
name_choice (int choice)
{
  switch (choice)
    {
    case CW_CHOICE_NO_TABLE:
      return g_strdup (_ ("No table chosen"));
    case CW_CHOICE_NONE:
      return g_strdup (_ ("Do not replace"));
    case CW_CHOICE_MANUAL:
      return g_strdup (_ ("Manual input"));
    default:
      return g_strdup_printf (_ ("Replacement table %d"), choice);
    }
}

char *
cw_method_choice_label (CwReplaceContext *context, int choice)
{
  CwNode *source = cw_replace_context_get_port_source (context, MAX (choice, 0));
  return source != NULL ? cw_node_dup_display_name (source) : name_choice (choice);
}

gboolean
cw_method_has_tables (CwReplaceContext *context)
{
  guint number = cw_replace_node_get_n_ports (context->node);
  while (number > 0 && cw_replace_context_get_port_source (context, number) == NULL)
    number--;
  return number > 0;
}

GMenu *
cw_method_menu_new (CwReplaceContext *context, int first)
{
  GMenu *menu = g_menu_new ();
  GMenu *methods = cw_menu_add_section (menu, NULL);
  int n_ports = cw_replace_node_get_n_ports (context->node);
  for (int choice = first; choice <= n_ports; choice++)
    {
      g_autofree char *label = name_choice (choice);
      CwNode *source = choice > 0 ? cw_replace_context_get_port_source (context, choice) : NULL;
      if (source != NULL)
        {
          g_autofree char *name = cw_node_dup_display_name (source);
          g_autofree char *excerpt = cw_menu_label_for_name (name);
          /* Translators: "Replacement table 1", and the file that feeds it */
          g_autofree char *full = g_strdup_printf (C_ ("method", "%s (%s)"), label, excerpt);
          cw_menu_add (methods, full, "replace.method", g_variant_new_int32 (choice));
        }
      else if (choice <= 0)
        cw_menu_add (methods, label, "replace.method", g_variant_new_int32 (choice));
    }

  GMenu *tables = cw_menu_add_section (menu, NULL);
  g_menu_append (tables, _ ("_Add Replacement Table…"), "replace.add-table");
  g_menu_append (tables, _ ("Use a _Standard Table…"), "replace.standard-table");
  return menu;
}
