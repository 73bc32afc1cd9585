#include "config.h"

#include "editors/replace/cw-method-menu.h"

#include <glib/gi18n-lib.h>

#include "widgets/cw-menu.h"

typedef struct
{
  GtkWidget *editor;
  CwReplaceContext *context;
  GSimpleAction *method;
  guint awaited_table; /* the port that the selected fields take as soon as it is fed, or 0 */
  gboolean awaits_corrections; /* they take it as that, not as their table */
} MethodActions;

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
  guint number = cw_replace_node_get_n_ports (cw_replace_context_get_node (context));
  while (number > 0 && cw_replace_context_get_port_source (context, number) == NULL)
    number--;
  return number > 0;
}

GMenu *
cw_method_menu_new (CwReplaceContext *context, int first)
{
  g_autoptr (GMenu) methods = g_menu_new ();
  int n_ports = cw_replace_node_get_n_ports (cw_replace_context_get_node (context));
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

  g_autoptr (GMenu) more = g_menu_new ();
  g_menu_append (more, _ ("_Add Replacement Table…"), "replace.add-table");
  GMenu *menu = g_menu_new ();
  g_menu_append_section (menu, NULL, G_MENU_MODEL (methods));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (more));
  return menu;
}

static void
method_cb (GSimpleAction *action, GVariant *target, gpointer data)
{
  MethodActions *self = data;
  int choice = g_variant_get_int32 (target);
  CwMethod method = choice == CW_CHOICE_NONE     ? CW_METHOD_NONE
                    : choice == CW_CHOICE_MANUAL ? CW_METHOD_MANUAL
                                                 : CW_METHOD_TABLE;
  cw_replace_context_set_method (self->context, method, MAX (choice, 0));
}

static void
add_table_cb (GSimpleAction *action, GVariant *unused, gpointer data)
{
  MethodActions *self = data;
  self->awaits_corrections = g_str_equal (g_action_get_name (G_ACTION (action)), "add-corrections");
  self->awaited_table = 1;
  while (cw_replace_context_get_port_source (self->context, self->awaited_table) != NULL)
    self->awaited_table++;
  gtk_widget_activate_action (
      self->editor, "win.add-table", "s",
      cw_node_get_id (CW_NODE (cw_replace_context_get_node (self->context))));
}

static void
changed_cb (GObject *group)
{
  MethodActions *self = g_object_get_data (group, "method-actions");
  int choice = cw_method_choice_of (cw_replace_context_get_field (self->context));
  g_simple_action_set_state (self->method, g_variant_new_int32 (choice));

  guint table = self->awaited_table;
  if (cw_replace_context_get_port_source (self->context, table) == NULL)
    return;
  self->awaited_table = 0;
  if (self->awaits_corrections)
    g_object_set (cw_replace_context_get_field (self->context), "corrections", table, NULL);
  else
    cw_replace_context_set_method (self->context, CW_METHOD_TABLE, table);
}

static void
switched_cb (GObject *group)
{
  MethodActions *self = g_object_get_data (group, "method-actions");
  self->awaited_table = 0;
}

void
cw_method_actions_insert (GtkWidget *editor, CwReplaceContext *context)
{
  static const GActionEntry entries[] = {
    { "method", method_cb, "i", "-1" },
    { "add-table", add_table_cb },
    { "add-corrections", add_table_cb },
  };
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  MethodActions *self = g_new0 (MethodActions, 1);
  g_object_set_data_full (G_OBJECT (group), "method-actions", self, g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (group), entries, G_N_ELEMENTS (entries), self);
  self->editor = editor;
  self->context = context;
  self->method = G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (group), "method"));
  g_signal_connect_object (context, "changed", G_CALLBACK (changed_cb), group, G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "switched", G_CALLBACK (switched_cb), group, G_CONNECT_SWAPPED);
  gtk_widget_insert_action_group (editor, "replace", G_ACTION_GROUP (group));
}
