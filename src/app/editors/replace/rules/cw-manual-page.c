#include "config.h"

#include "editors/replace/rules/cw-manual-page.h"

#include <glib/gi18n-lib.h>

#include "editors/cw-labels.h"
#include "editors/replace/rules/cw-rule-sheet-private.h"
#include "editors/replace/rules/cw-rule-tools.h"
#include "editors/replace/rules/cw-value-picker.h"
#include "suggest/cw-test-advice.h"
#include "suggest/cw-value-rule.h"
#include "widgets/cw-menu.h"
#include "widgets/cw-widget-util.h"

/* What the picker is open for. */
typedef enum
{
  PICK_RULE,
  PICK_CELL,
  PICK_NEW_TEST,
  PICK_OTHER_TEST,
} Pick;

struct _CwManualPage
{
  GtkBox parent_instance;

  GtkWidget *toolbar;
  GtkWidget *values_button;
  GtkWidget *test_button;
  CwRuleSheet *sheet;
  GMenuModel *sort_menu;
  GMenu *type_menu;
  GMenuModel *export_menu;
  GMenu *squeezed_tools;
  GMenuModel *context_menu;
  GtkWidget *menu_popover;
  GtkWidget *picker;

  CwReplaceContext *context;
  Pick pick;
};

G_DEFINE_FINAL_TYPE (CwManualPage, cw_manual_page, GTK_TYPE_BOX)

enum
{
  PROP_SHOW_DATES = 1,
  PROP_NEW_TYPE,
};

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
update_actions_cb (CwManualPage *self)
{
  if (self->context == NULL || !self->context->shows_manual)
    return;
  GtkWidget *widget = GTK_WIDGET (self);
  guint n = cw_field_get_rules (self->context->field)->n_rows;
  g_autoptr (GArray) rows = cw_rule_sheet_list_selected (self->sheet);
  gboolean movable = rows->len > 0 && cw_row_filter_get_rows (self->context->filter) == NULL;
  gboolean has_data = cw_rule_sheet_get_data_column (self->sheet, self->sheet->usage) >= 0;
  gboolean has_conditions =
      cw_field_get_options (self->context->field)->match == CW_MATCH_CONDITIONS;
  gboolean on_test = self->sheet->usage >= CW_FIRST_TEST;

  gtk_widget_set_visible (self->values_button, !has_conditions);
  gtk_widget_set_visible (self->test_button, has_conditions);
  gboolean untested = cw_rule_sheet_find_column (self->sheet, CW_FIRST_TEST) < 0;
  cw_widget_set_class (self->test_button, "suggested-action", untested);
  cw_widget_set_class (self->test_button, "flat", !untested);
  gtk_widget_action_set_enabled (widget, "manual.add-test",
                                 has_conditions && self->context->schema != NULL);
  gtk_widget_action_set_enabled (widget, "manual.change-test",
                                 on_test && self->context->schema != NULL);
  gtk_widget_action_set_enabled (widget, "manual.remove-test", on_test);

  gtk_widget_action_set_enabled (widget, "manual.delete", rows->len > 0);
  gtk_widget_action_set_enabled (widget, "manual.copy", rows->len > 0);
  gtk_widget_action_set_enabled (widget, "manual.cut", rows->len > 0);
  gtk_widget_action_set_enabled (widget, "manual.fill-down", n > 0);
  gtk_widget_action_set_enabled (widget, "manual.move-up",
                                 movable && g_array_index (rows, guint, 0) > 0);
  gtk_widget_action_set_enabled (widget, "manual.move-down",
                                 movable && g_array_index (rows, guint, rows->len - 1) < n - 1);
  gtk_widget_action_set_enabled (widget, "manual.sort-ascending", n > 1 && !has_conditions);
  gtk_widget_action_set_enabled (widget, "manual.sort-descending", n > 1 && !has_conditions);
  gtk_widget_action_set_enabled (widget, "manual.export", n > 0);
  gtk_widget_action_set_enabled (widget, "manual.get-values", has_data && !has_conditions);
  gtk_widget_action_set_enabled (widget, "manual.pick-value", has_data);
  g_object_notify (G_OBJECT (self), "new-type");
  g_object_notify (G_OBJECT (self), "show-dates");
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
add_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwManualPage *self = CW_MANUAL_PAGE (widget);
  guint row = self->context->rule + 1;
  guint n = cw_field_get_rules (self->context->field)->n_rows;
  CwUsage first = cw_rule_sheet_get_column_at (self->sheet, 0);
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
delete_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  cw_rule_sheet_delete_selected (CW_MANUAL_PAGE (widget)->sheet);
}

static void
move_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwManualPage *self = CW_MANUAL_PAGE (widget);
  int step = g_str_equal (action, "manual.move-up") ? -1 : 1;
  g_autoptr (GArray) rows = cw_rule_sheet_list_selected (self->sheet);
  g_autoptr (CwTable) rules = cw_manual_rules_move (self->sheet->cells, rows, step);
  cw_rule_sheet_store (self->sheet, rules, NULL);
  cw_rule_sheet_select (self->sheet, &g_array_index (rows, guint, 0), rows->len, CW_USAGE_NONE);
}

static void
sort_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  g_autoptr (CwRuleJob) job = job_new (CW_MANUAL_PAGE (widget));
  cw_rule_tools_sort (job, g_str_equal (action, "manual.sort-descending"));
}

static void
copy_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  cw_rule_sheet_copy (CW_MANUAL_PAGE (widget)->sheet, g_str_equal (action, "manual.cut"));
}

static void
paste_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  cw_rule_sheet_paste (CW_MANUAL_PAGE (widget)->sheet);
}

static void
fill_down_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  cw_rule_sheet_fill (CW_MANUAL_PAGE (widget)->sheet, TRUE);
}

static void
menu_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwManualPage *self = CW_MANUAL_PAGE (widget);
  GtkWidget *cell = cw_rule_sheet_get_cursor_cell (self->sheet);
  if (cell != NULL)
    cw_popover_open_at (GTK_POPOVER (self->menu_popover), cell);
}

static void
values_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwManualPage *self = CW_MANUAL_PAGE (widget);
  GtkWidget *cell = cw_rule_sheet_get_cursor_cell (self->sheet);
  self->pick = g_str_equal (action, "manual.pick-value") ? PICK_CELL : PICK_RULE;
  cw_value_picker_open (CW_VALUE_PICKER (self->picker),
                        self->pick == PICK_CELL && cell != NULL ? cell : self->values_button,
                        cw_rule_sheet_get_data_column (self->sheet, self->sheet->usage),
                        self->pick == PICK_RULE);
}

static void
choose_test_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwManualPage *self = CW_MANUAL_PAGE (widget);
  self->pick = g_str_equal (action, "manual.add-test") ? PICK_NEW_TEST : PICK_OTHER_TEST;
  cw_value_picker_open_columns (CW_VALUE_PICKER (self->picker), self->test_button);
}

static void
remove_test_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  cw_rule_sheet_test_column (CW_MANUAL_PAGE (widget)->sheet, NULL, TRUE);
}

/* After a closing "|" or "<>" the value is added; otherwise it is the whole test. */
static void
put_in_test (CwManualPage *self, const char *value)
{
  const CwSchema *schema = self->context->schema;
  int column = cw_rule_sheet_get_data_column (self->sheet, self->sheet->usage);
  g_autofree char *typed = cw_text_dup (
      cw_manual_rules_get_cell (self->sheet->cells, self->context->rule, self->sheet->usage));
  g_autoptr (GString) test =
      g_string_new (typed[cw_test_find_last_alternative (typed)] == '\0' ? typed : "");
  if (column >= 0)
    cw_test_append_value (test, cw_text (value), schema->columns[column].type, &schema->notation);
  cw_rule_sheet_set_text (self->sheet, test->str);
  gtk_widget_grab_focus (GTK_WIDGET (self->sheet));
}

static void
value_picked_cb (CwManualPage *self, const char *value)
{
  if (self->pick >= PICK_NEW_TEST || self->sheet->usage >= CW_FIRST_TEST)
    {
      if (self->pick == PICK_CELL)
        put_in_test (self, value);
      else
        cw_rule_sheet_test_column (self->sheet, value, self->pick == PICK_OTHER_TEST);
      return;
    }

  g_autoptr (CwRuleJob) job = job_new (self);
  guint n = cw_field_get_rules (job->field)->n_rows;
  if (self->pick == PICK_CELL && (guint) self->context->rule < n)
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
import_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  g_autoptr (CwRuleJob) job = job_new (CW_MANUAL_PAGE (widget));
  cw_rule_job_choose_file (job, _ ("Import Rules"), NULL, cw_rule_tools_import);
}

static void
export_action (GtkWidget *widget, const char *action, GVariant *extension)
{
  g_autoptr (CwRuleJob) job = job_new (CW_MANUAL_PAGE (widget));
  /* Translators: a file's name: the name of a field, and an extension such as csv */
  g_autofree char *name =
      g_strdup_printf (_ ("%s-rules.%s"), cw_field_get_options (job->field)->name,
                       g_variant_get_string (extension, NULL));
  cw_rule_job_choose_file (job, _ ("Export Rules"), name, cw_rule_tools_export);
}

/* The tools have words where there is room, and else icons. A screen reader sees only one set. */
static void
tools_squeezed_cb (CwManualPage *self, GParamSpec *pspec, GtkWidget *squeezer)
{
  for (GtkWidget *tools = gtk_widget_get_first_child (squeezer); tools != NULL;
       tools = gtk_widget_get_next_sibling (tools))
    gtk_accessible_update_state (GTK_ACCESSIBLE (tools), GTK_ACCESSIBLE_STATE_HIDDEN,
                                 !gtk_widget_get_child_visible (tools), -1);

  if (gtk_widget_get_root (squeezer) == NULL)
    return;

  /* Tools that have no room even as icons go to the menu. */
  g_menu_remove_all (self->squeezed_tools);
  if (adw_squeezer_get_visible_child (ADW_SQUEEZER (squeezer)) != NULL)
    return;
  g_menu_append_submenu (self->squeezed_tools, _ ("Sort"), self->sort_menu);
  g_menu_append_submenu (self->squeezed_tools, _ ("Replacement Type"),
                         G_MENU_MODEL (self->type_menu));
  g_menu_append (self->squeezed_tools, _ ("Import"), "manual.import");
  g_menu_append_submenu (self->squeezed_tools, _ ("Export"), self->export_menu);
}

static gboolean
cw_manual_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CW_MANUAL_PAGE (widget)->sheet));
}

static void
cw_manual_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CwManualPage *self = CW_MANUAL_PAGE (object);
  if (self->context == NULL || self->context->field == NULL)
    return;
  if (id == PROP_SHOW_DATES)
    g_value_set_boolean (value, self->sheet->show_dates);
  else
    g_value_set_int (value, cw_field_get_options (self->context->field)->new_type);
}

static void
cw_manual_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CwManualPage *self = CW_MANUAL_PAGE (object);
  if (id == PROP_SHOW_DATES)
    cw_rule_sheet_show_dates (self->sheet, g_value_get_boolean (value));
  else
    g_object_set (self->context->field, "new-type", g_value_get_int (value), NULL);
}

static void
cw_manual_page_class_init (CwManualPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  object_class->get_property = cw_manual_page_get_property;
  object_class->set_property = cw_manual_page_set_property;
  widget_class->grab_focus = cw_manual_page_grab_focus;
  g_object_class_install_property (object_class, PROP_SHOW_DATES,
                                   g_param_spec_boolean ("show-dates", NULL, NULL, FALSE, flags));
  g_object_class_install_property (
      object_class, PROP_NEW_TYPE,
      g_param_spec_int ("new-type", NULL, NULL, CW_VALUE_UNSET, CW_VALUE_TIME, 0, flags));

  g_type_ensure (CW_TYPE_RULE_SHEET);
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-manual-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, toolbar);
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, values_button);
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, test_button);
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, sheet);
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, sort_menu);
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, type_menu);
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, export_menu);
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, squeezed_tools);
  gtk_widget_class_bind_template_child (widget_class, CwManualPage, context_menu);
  gtk_widget_class_bind_template_callback (widget_class, update_actions_cb);
  gtk_widget_class_bind_template_callback (widget_class, tools_squeezed_cb);

  gtk_widget_class_install_action (widget_class, "manual.add", NULL, add_action);
  gtk_widget_class_install_action (widget_class, "manual.delete", NULL, delete_action);
  gtk_widget_class_install_action (widget_class, "manual.move-up", NULL, move_action);
  gtk_widget_class_install_action (widget_class, "manual.move-down", NULL, move_action);
  gtk_widget_class_install_action (widget_class, "manual.sort-ascending", NULL, sort_action);
  gtk_widget_class_install_action (widget_class, "manual.sort-descending", NULL, sort_action);
  gtk_widget_class_install_action (widget_class, "manual.copy", NULL, copy_action);
  gtk_widget_class_install_action (widget_class, "manual.cut", NULL, copy_action);
  gtk_widget_class_install_action (widget_class, "manual.paste", NULL, paste_action);
  gtk_widget_class_install_action (widget_class, "manual.fill-down", NULL, fill_down_action);
  gtk_widget_class_install_action (widget_class, "manual.menu", NULL, menu_action);
  gtk_widget_class_install_action (widget_class, "manual.get-values", NULL, values_action);
  gtk_widget_class_install_action (widget_class, "manual.pick-value", NULL, values_action);
  gtk_widget_class_install_action (widget_class, "manual.add-test", NULL, choose_test_action);
  gtk_widget_class_install_action (widget_class, "manual.change-test", NULL, choose_test_action);
  gtk_widget_class_install_action (widget_class, "manual.remove-test", NULL, remove_test_action);
  gtk_widget_class_install_action (widget_class, "manual.import", NULL, import_action);
  gtk_widget_class_install_action (widget_class, "manual.export", "s", export_action);
  gtk_widget_class_install_property_action (widget_class, "manual.show-dates", "show-dates");
  gtk_widget_class_install_property_action (widget_class, "manual.new-type", "new-type");
}

static void
cw_manual_page_init (CwManualPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_name_buttons (self->toolbar);

  g_autoptr (GMenu) types = g_menu_new ();
  for (CwValueType type = CW_VALUE_UNSET; type <= CW_VALUE_TIME; type++)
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
