#include "config.h"

#include "editors/replace/rules/cw-manual-page.h"

#include <glib/gi18n-lib.h>

#include "editors/cw-labels.h"
#include "editors/replace/rules/cw-rule-clipboard.h"
#include "editors/replace/rules/cw-rule-tools.h"
#include "editors/replace/rules/cw-value-picker.h"
#include "suggest/cw-value-rule.h"
#include "widgets/cw-menu.h"
#include "widgets/cw-widget-util.h"

struct _CwManualPage
{
  GtkBox parent_instance;

  GtkWidget *toolbar;
  GtkWidget *values_button;
  CwRuleSheet *sheet;
  GMenu *type_menu;
  GMenuModel *context_menu;
  GtkWidget *menu_popover;
  GtkWidget *picker;

  CwReplaceContext *context;
  GActionMap *actions;
  gboolean picks_for_cell;
};

G_DEFINE_FINAL_TYPE (CwManualPage, cw_manual_page, GTK_TYPE_BOX)

static CwField *
get_field (CwManualPage *self)
{
  return cw_replace_context_get_field (self->context);
}

static CwRuleJob *
job_new (CwManualPage *self)
{
  return cw_rule_job_new (GTK_WIDGET (self), self->context);
}

static void
lift_filter (CwManualPage *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "table.show-all", NULL);
}

static void
enable (CwManualPage *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name)),
                               enabled);
}

static void
update_actions_cb (CwManualPage *self)
{
  if (self->context == NULL || !cw_replace_context_shows_manual (self->context))
    return;
  const CwFieldOptions *options = cw_field_get_options (get_field (self));
  guint n = cw_field_get_rules (get_field (self))->n_rows;
  g_autoptr (GArray) rows = cw_rule_sheet_list_selected (self->sheet);
  gboolean movable = rows->len > 0 &&
                     cw_row_filter_get_rows (cw_replace_context_get_filter (self->context)) == NULL;
  gboolean has_data = cw_replace_context_get_column (self->context) >= 0;

  enable (self, "delete", rows->len > 0);
  enable (self, "copy", rows->len > 0);
  enable (self, "cut", rows->len > 0);
  enable (self, "fill-down", n > 0);
  enable (self, "move-up", movable && g_array_index (rows, guint, 0) > 0);
  enable (self, "move-down", movable && g_array_index (rows, guint, rows->len - 1) < n - 1);
  enable (self, "sort-ascending", n > 1);
  enable (self, "sort-descending", n > 1);
  enable (self, "export", n > 0);
  enable (self, "get-values", has_data);
  enable (self, "pick-value", has_data);
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, "new-type")),
      g_variant_new_int32 (options->new_type));
}

/* Puts @rule at @row, and opens its cell in the column @usage. */
static void
insert_rule (CwManualPage *self, guint row, const CwTable *rule, CwUsage usage)
{
  g_autoptr (CwRuleJob) job = job_new (self);
  g_autoptr (CwTable) rules = cw_table_splice (cw_field_get_rules (job->field), row, 0, rule);
  lift_filter (self);
  if (!cw_rule_job_store (job, rules))
    return;
  cw_rule_sheet_select (self->sheet, &row, 1, usage);
  cw_rule_sheet_edit (self->sheet);
}

/* After the rule under the cursor, unless that is the last: the sheet has a row for that. */
static void
add_action (GSimpleAction *action, GVariant *unused, gpointer data)
{
  CwManualPage *self = data;
  guint row = cw_replace_context_get_rule (self->context) + 1;
  guint n = cw_field_get_rules (get_field (self))->n_rows;
  CwUsage first = g_bit_nth_lsf (cw_rule_sheet_get_columns (self->sheet), -1);
  if (row > 0 && row < n)
    {
      const char *cells[CW_MANUAL_N_COLUMNS] = { NULL };
      g_autoptr (CwTable) blank = cw_table_new_from_strings (cw_manual_schema (), cells, 1);
      insert_rule (self, row, blank, first);
      return;
    }
  lift_filter (self);
  cw_rule_sheet_select (self->sheet, &n, 1, first);
  cw_rule_sheet_edit (self->sheet);
}

static void
delete_action (GSimpleAction *action, GVariant *unused, gpointer data)
{
  CwManualPage *self = data;
  cw_rule_sheet_delete_selected (self->sheet);
}

static void
move_action (GSimpleAction *action, GVariant *unused, gpointer data)
{
  CwManualPage *self = data;
  int step = g_str_equal (g_action_get_name (G_ACTION (action)), "move-up") ? -1 : 1;
  g_autoptr (GArray) rows = cw_rule_sheet_list_selected (self->sheet);
  g_autoptr (CwTable) rules =
      cw_manual_rules_move (cw_field_get_rules (get_field (self)), rows, step);
  cw_field_set_rules (get_field (self), rules);
  cw_rule_sheet_select (self->sheet, &g_array_index (rows, guint, 0), rows->len, CW_USAGE_NONE);
}

static void
sort_action (GSimpleAction *action, GVariant *unused, gpointer data)
{
  g_autoptr (CwRuleJob) job = job_new (data);
  cw_rule_tools_sort (job, g_str_equal (g_action_get_name (G_ACTION (action)), "sort-descending"));
}

static void
new_type_action (GSimpleAction *action, GVariant *type, gpointer data)
{
  g_object_set (get_field (data), "new-type", g_variant_get_int32 (type), NULL);
}

static void
copy_action (GSimpleAction *action, GVariant *unused, gpointer data)
{
  CwManualPage *self = data;
  cw_rule_clipboard_copy (self->sheet, self->context,
                          g_str_equal (g_action_get_name (G_ACTION (action)), "cut"));
}

static void
paste_action (GSimpleAction *action, GVariant *unused, gpointer data)
{
  CwManualPage *self = data;
  cw_rule_clipboard_paste (self->sheet, self->context);
}

static void
fill_down_action (GSimpleAction *action, GVariant *unused, gpointer data)
{
  CwManualPage *self = data;
  cw_rule_sheet_fill (self->sheet, TRUE);
}

static void
menu_action (GSimpleAction *action, GVariant *unused, gpointer data)
{
  CwManualPage *self = data;
  GtkWidget *cell = cw_rule_sheet_get_cursor_cell (self->sheet);
  if (cell != NULL)
    cw_popover_open_at (GTK_POPOVER (self->menu_popover), cell);
}

static void
values_action (GSimpleAction *action, GVariant *unused, gpointer data)
{
  CwManualPage *self = data;
  GtkWidget *cell = cw_rule_sheet_get_cursor_cell (self->sheet);
  self->picks_for_cell =
      cell != NULL && g_str_equal (g_action_get_name (G_ACTION (action)), "pick-value");
  cw_value_picker_open (CW_VALUE_PICKER (self->picker),
                        self->picks_for_cell ? cell : self->values_button, !self->picks_for_cell);
}

static void
value_picked_cb (CwManualPage *self, const char *value)
{
  g_autoptr (CwRuleJob) job = job_new (self);
  guint n = cw_field_get_rules (job->field)->n_rows;
  if (self->picks_for_cell && (guint) cw_replace_context_get_rule (self->context) < n)
    {
      g_autofree char *spelled = cw_spell_for_rule (cw_text (value), job->type, &job->notation);
      cw_rule_sheet_set_text (self->sheet, spelled);
      gtk_widget_grab_focus (GTK_WIDGET (self->sheet));
      return;
    }
  g_autoptr (CwTable) rule = cw_rule_for_value (cw_text (value), NULL, job->type, &job->notation);
  insert_rule (self, n, rule, CW_USAGE_REPLACE);
}

static void
add_all_cb (CwManualPage *self, CwTable *values)
{
  g_autoptr (CwRuleJob) job = job_new (self);
  lift_filter (self);
  cw_rule_tools_add_values (job, values);
}

static void
import_action (GSimpleAction *action, GVariant *unused, gpointer data)
{
  g_autoptr (CwRuleJob) job = job_new (data);
  cw_rule_job_choose_file (job, _ ("Import Rules"), NULL, cw_rule_tools_import);
}

static void
export_action (GSimpleAction *action, GVariant *extension, gpointer data)
{
  g_autoptr (CwRuleJob) job = job_new (data);
  /* Translators: a file's name: the name of a field, and an extension such as csv */
  g_autofree char *name =
      g_strdup_printf (_ ("%s-rules.%s"), cw_field_get_options (job->field)->name,
                       g_variant_get_string (extension, NULL));
  cw_rule_job_choose_file (job, _ ("Export Rules"), name, cw_rule_tools_export);
}

/* The tools have words where there is room, and else icons. A screen reader sees only one set. */
static void
tools_squeezed_cb (GtkWidget *squeezer)
{
  for (GtkWidget *tools = gtk_widget_get_first_child (squeezer); tools != NULL;
       tools = gtk_widget_get_next_sibling (tools))
    gtk_accessible_update_state (GTK_ACCESSIBLE (tools), GTK_ACCESSIBLE_STATE_HIDDEN,
                                 !gtk_widget_get_child_visible (tools), -1);
}

static gboolean
cw_manual_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CW_MANUAL_PAGE (widget)->sheet));
}

static void
cw_manual_page_dispose (GObject *object)
{
  CwManualPage *self = CW_MANUAL_PAGE (object);
  g_clear_object (&self->context);
  g_clear_pointer (&self->picker, gtk_widget_unparent);
  g_clear_pointer (&self->menu_popover, gtk_widget_unparent);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "manual", NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), CW_TYPE_MANUAL_PAGE);
  g_clear_object (&self->actions);
  G_OBJECT_CLASS (cw_manual_page_parent_class)->dispose (object);
}

static void
cw_manual_page_class_init (CwManualPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = cw_manual_page_dispose;
  widget_class->grab_focus = cw_manual_page_grab_focus;
  g_type_ensure (CW_TYPE_RULE_SHEET);
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-manual-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, toolbar);
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, values_button);
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, sheet);
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, type_menu);
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, context_menu);
  gtk_widget_class_bind_template_callback (widget_class, update_actions_cb);
  gtk_widget_class_bind_template_callback (widget_class, tools_squeezed_cb);
}

static void
add_actions (CwManualPage *self)
{
  static const GActionEntry entries[] = {
    { "add", add_action },
    { "delete", delete_action },
    { "move-up", move_action },
    { "move-down", move_action },
    { "sort-ascending", sort_action },
    { "sort-descending", sort_action },
    { "new-type", new_type_action, "i", "-1" },
    { "copy", copy_action },
    { "cut", copy_action },
    { "paste", paste_action },
    { "fill-down", fill_down_action },
    { "menu", menu_action },
    { "get-values", values_action },
    { "pick-value", values_action },
    { "import", import_action },
    { "export", export_action, "s" },
  };
  g_autoptr (GPropertyAction) dates =
      g_property_action_new ("show-dates", self->sheet, "show-dates");

  self->actions = G_ACTION_MAP (g_simple_action_group_new ());
  g_action_map_add_action_entries (self->actions, entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action (self->actions, G_ACTION (dates));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "manual", G_ACTION_GROUP (self->actions));
}

static void
cw_manual_page_init (CwManualPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_name_buttons (self->toolbar);
  add_actions (self);

  g_autoptr (GMenu) types = g_menu_new ();
  for (CwValueType type = CW_VALUE_UNSET; type <= CW_VALUE_BOOLEAN; type++)
    cw_menu_add (types, cw_value_type_label (type), "manual.new-type", g_variant_new_int32 (type));
  g_menu_append_section (self->type_menu, _ ("Type of the New Values"), G_MENU_MODEL (types));

  self->menu_popover = gtk_popover_menu_new_from_model (self->context_menu);
  gtk_widget_set_parent (self->menu_popover, GTK_WIDGET (self));
}

void
cw_manual_page_set_context (CwManualPage *self, CwReplaceContext *context)
{
  cw_rule_sheet_set_context (self->sheet, context);
  cw_replace_context_watch (context, &self->context, self, G_CALLBACK (update_actions_cb));
  self->picker = cw_value_picker_new (context);
  gtk_widget_set_parent (self->picker, GTK_WIDGET (self));
  g_signal_connect_object (self->picker, "picked", G_CALLBACK (value_picked_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->picker, "add-all", G_CALLBACK (add_all_cb), self,
                           G_CONNECT_SWAPPED);
}

void
cw_manual_page_reveal_rule (CwManualPage *self, guint row, CwUsage usage)
{
  cw_rule_sheet_select (self->sheet, &row, 1, usage);
  gtk_widget_grab_focus (GTK_WIDGET (self->sheet));
}
