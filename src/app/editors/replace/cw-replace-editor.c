#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "editors/cw-editor.h"
#include "editors/replace/cw-method-menu.h"
#include "editors/replace/cw-replace-editor-private.h"
#include "editors/replace/rules/cw-rule-sharing.h"
#include "editors/replace/tables/cw-standard-dialog.h"
#include "preview/cw-record-rule.h"
#include "table/cw-value.h"
#include "widgets/cw-pane-width.h"
#include "widgets/cw-widget-util.h"

enum
{
  PROP_RULE_PANEL_OPEN = 1,
  PROP_COLUMNS_OPEN,
  PROP_PAGE,
  PROP_METHOD,
};

static void editor_init (CwEditorInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CwReplaceEditor, cw_replace_editor, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (CW_TYPE_EDITOR, editor_init))

gboolean
cw_replace_editor_shows_values (CwReplaceEditor *self)
{
  return gtk_stack_get_visible_child (self->pages) == GTK_WIDGET (self->values_page);
}

gboolean
cw_replace_editor_shows_rule_panel (CwReplaceEditor *self)
{
  return self->rule_panel_open && !self->columns_open && self->context->shows_manual;
}

const char *
cw_replace_editor_get_field_name (GtkWidget *editor)
{
  const CwReplaceContext *context = CW_REPLACE_EDITOR (editor)->context;
  return context->field != NULL ? context->names[0] : NULL;
}

static void
show_side (CwReplaceEditor *self)
{
  CwField *field = self->context->field;
  gboolean rule = cw_replace_editor_shows_rule_panel (self);
  guint n = self->context->n_sharing + self->context->n_differing;
  int row = self->context->rule;
  g_autofree char *title = NULL;
  if (self->columns_open)
    title = g_strdup (_ ("Output Columns"));
  else if (rule)
    title = (guint) row < cw_field_get_rules (field)->n_rows
                ? g_strdup_printf (_ ("Rule %u"), row + 1)
                : g_strdup (_ ("New Rule"));
  else if (n > 1)
    title =
        cw_counts_printf (ngettext ("Parameters of %'u Field", "Parameters of %'u Fields", n), n);
  gtk_label_set_text (self->side_title, title != NULL ? title : _ ("Parameters"));
  gtk_widget_set_visible (self->close_button, rule || self->columns_open);
  gtk_widget_set_visible (self->side_scroller, !self->columns_open);
  gtk_widget_set_visible (GTK_WIDGET (self->output_columns), self->columns_open);
  gtk_stack_set_visible_child (self->side_stack, rule ? GTK_WIDGET (self->rule_panel)
                                                      : GTK_WIDGET (self->parameters));
  gtk_widget_set_visible (
      self->side, !cw_replace_editor_shows_values (self) &&
                      (self->columns_open || cw_method_choice_of (field) != CW_CHOICE_NONE));
}

static void
rule_moved_cb (CwReplaceEditor *self)
{
  show_side (self);
  cw_replace_editor_show_problem (self);
}

static void
add_table_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  static guint n_asked;
  CwReplaceEditor *self = CW_REPLACE_EDITOR (widget);
  self->asked_for_corrections = g_str_equal (action, "replace.add-corrections");
  self->ask = ++n_asked;
  gtk_widget_activate_action (widget, "win.add-table", "s",
                              cw_node_get_id (CW_NODE (self->context->node)));
}

static void
standard_table_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  cw_standard_dialog_present (widget, CW_REPLACE_EDITOR (widget)->context);
}

guint
cw_replace_editor_get_ask (GtkWidget *editor)
{
  return CW_REPLACE_EDITOR (editor)->ask;
}

void
cw_replace_editor_use_table (GtkWidget *editor, guint table)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (editor);
  if (self->asked_for_corrections)
    g_object_set (self->context->field, "corrections", table, NULL);
  else
    cw_replace_context_set_method (self->context, (int) table);
}

static void
switched_cb (CwReplaceEditor *self)
{
  self->ask = 0;
}

static void
context_changed_cb (CwReplaceEditor *self)
{
  g_object_notify (G_OBJECT (self), "method");
  rule_moved_cb (self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.share-rules",
                                 cw_replace_context_has_tab (self->context, CW_HOME_MANUAL) &&
                                     cw_field_get_rules (self->context->field)->n_rows > 0);
  int column = self->context->previewed;
  if (column != self->previewed_column)
    cw_preview_pane_set_field (self->preview_pane, self->previewed_column = column);

  cw_replace_editor_seek_destination (self);
}

static gboolean
field_selected_cb (CwReplaceEditor *self, guint column)
{
  const CwSchema *schema = self->context->schema;
  if (schema == NULL)
    return FALSE;
  const CwFieldPreview *added = cw_preview_find_field (self->context->preview, column);
  g_autofree char *name = g_strdup (column < schema->n_columns ? schema->columns[column].name
                                    : added != NULL            ? added->stats->field
                                                               : NULL);
  return name != NULL && cw_field_list_select (self->field_list, name);
}

static void
rule_activated_cb (CwReplaceEditor *self, guint column, CwRuleHome home, guint row)
{
  /* The Values page previews its field alone, and numbers an added column by that. */
  gboolean is_shown_field = cw_replace_editor_shows_values (self) && self->context->adds_column &&
                            column >= self->context->schema->n_columns;
  g_object_set (self, "page", "rules", NULL);
  if (is_shown_field || field_selected_cb (self, column))
    cw_table_area_reveal_rule (self->table_area, home, row, CW_USAGE_REPLACE);
}

static const char *
cw_replace_editor_get_help_page (CwEditor *editor)
{
  static const char *const match_pages[] = { [CW_MATCH_WORDS] = "words",
                                             [CW_MATCH_RANGE] = "ranges",
                                             [CW_MATCH_CONTAINS] = "keywords",
                                             [CW_MATCH_CONDITIONS] = "conditions" };
  CwReplaceEditor *self = CW_REPLACE_EDITOR (editor);
  CwField *field = self->context->field;
  if (cw_replace_editor_shows_values (self))
    return "values";
  if (self->columns_open)
    return "output-columns";
  if (cw_method_choice_of (field) == CW_CHOICE_NONE)
    return "manual-rules";
  const CwFieldOptions *options = cw_field_get_options (field);
  if (match_pages[options->match] != NULL)
    return match_pages[options->match];
  if (options->method == CW_METHOD_TABLE)
    {
      if (self->context->tab != CW_HOME_TABLE)
        return "corrections";
      CwColumnSet usages = cw_replace_context_get_usages (self->context, CW_HOME_TABLE);
      if (usages & CW_COLUMN_BIT (CW_USAGE_FIELD))
        return "codebooks";
      return usages & CW_COLUMN_BIT (CW_USAGE_KEY) ? "keys" : "external-tables";
    }
  if (cw_value_type_is_number (self->context->value_type))
    return "numbers";
  return self->rule_panel_open || options->in_place ? "patterns" : "manual-rules";
}

static void
editor_init (CwEditorInterface *iface)
{
  iface->reveal = cw_replace_editor_reveal;
  iface->get_help_page = cw_replace_editor_get_help_page;
}

static void
tidy_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (widget);
  cw_replace_context_set_method (self->context, CW_CHOICE_MANUAL);
  cw_replace_editor_reveal (CW_EDITOR (self), &(CwPlace){ .setting = "tidy_spaces" });
}

static gboolean
start_search_cb (GtkWidget *widget, GVariant *unused, gpointer data)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (widget);
  gboolean in_fields = gtk_widget_get_focus_child (GTK_WIDGET (self->field_list)) != NULL;
  if (!in_fields && cw_replace_editor_shows_values (self))
    cw_values_page_start_search (self->values_page);
  else if (!in_fields && self->context->table != NULL)
    cw_table_area_start_search (self->table_area);
  else
    cw_field_list_start_search (self->field_list);
  return TRUE;
}

/* A click on a field leaves the focus there, while the Values page asks for a new value. */
static gboolean
key_in_fields_cb (CwReplaceEditor *self, guint key, guint code, GdkModifierType held,
                  GtkEventControllerKey *controller)
{
  return cw_replace_editor_shows_values (self) &&
         cw_values_page_take_typing (self->values_page, key, held, controller);
}

/* The preview starts in proportion to the window; after that the handle is the user's. */
static gboolean
share_out_room_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (widget);
  int height = gtk_widget_get_height (widget);
  if (height == 0)
    return G_SOURCE_CONTINUE;
  gtk_paned_set_position (self->rows, height * 60 / 100);
  self->has_room = TRUE;
  cw_replace_editor_seek_destination (self);
  return G_SOURCE_REMOVE;
}

static void
cw_replace_editor_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (object);
  if (id == PROP_METHOD)
    g_value_set_int (value,
                     cw_method_choice_of (self->context != NULL ? self->context->field : NULL));
  else if (id == PROP_PAGE)
    g_value_set_string (
        value, self->pages != NULL && cw_replace_editor_shows_values (self) ? "values" : "rules");
  else
    g_value_set_boolean (value,
                         id == PROP_COLUMNS_OPEN ? self->columns_open : self->rule_panel_open);
}

/* The Values page is as high as the window, and has a preview of its own. GTK 4.8 reads a stack's
 * covered pages out to a screen reader, unless they are hidden. */
static void
turn_to (CwReplaceEditor *self, const char *name)
{
  GtkWidget *before = gtk_stack_get_visible_child (self->pages);
  GtkWidget *page = gtk_stack_get_child_by_name (self->pages, name);
  if (page == before)
    return;
  gtk_widget_set_visible (page, TRUE);
  gtk_stack_set_visible_child (self->pages, page);
  gtk_widget_set_visible (before, FALSE);

  gboolean values = cw_replace_editor_shows_values (self);
  gtk_widget_set_visible (GTK_WIDGET (self->preview_pane), !values);
  if (values)
    g_object_set (self, "columns-open", FALSE, NULL);
  show_side (self);
  gtk_widget_grab_focus (values ? page : GTK_WIDGET (self->table_area));
}

static void
open_panel (CwReplaceEditor *self, gboolean columns, gboolean open)
{
  if (open)
    g_object_set (self, "page", "rules", columns ? "rule-panel-open" : "columns-open", FALSE, NULL);
  *(columns ? &self->columns_open : &self->rule_panel_open) = open;
  gboolean had_focus = (gtk_widget_get_state_flags (self->side) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
  rule_moved_cb (self);
  if (open && columns)
    gtk_widget_child_focus (GTK_WIDGET (self->output_columns), GTK_DIR_TAB_FORWARD);
  else if (open)
    gtk_widget_grab_focus (GTK_WIDGET (self->rule_panel));
  else if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self->table_area));
}

/* Whoever chooses manual input is about to type a new rule. */
static void
choose_method (CwReplaceEditor *self, int choice)
{
  cw_replace_context_set_method (self->context, choice);
  if (choice == CW_CHOICE_MANUAL && self->context->shows_manual &&
      !cw_replace_editor_shows_values (self))
    cw_table_area_reveal_rule (self->table_area, CW_HOME_MANUAL, self->context->table->n_rows,
                               CW_USAGE_VALUE);
}

static void
cw_replace_editor_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_METHOD)
    choose_method (CW_REPLACE_EDITOR (object), g_value_get_int (value));
  else if (id == PROP_PAGE)
    turn_to (CW_REPLACE_EDITOR (object), g_value_get_string (value));
  else
    open_panel (CW_REPLACE_EDITOR (object), id == PROP_COLUMNS_OPEN, g_value_get_boolean (value));
}

static void
show_values_action (GtkWidget *widget, const char *action, GVariant *filter)
{
  g_object_set (widget, "page", "values", NULL);
  cw_values_page_show (CW_REPLACE_EDITOR (widget)->values_page,
                       g_variant_get_string (filter, NULL));
}

gboolean
cw_replace_editor_close_panel (CwReplaceEditor *self)
{
  if (!self->columns_open && !cw_replace_editor_shows_rule_panel (self))
    return FALSE;
  g_object_set (self, self->columns_open ? "columns-open" : "rule-panel-open", FALSE, NULL);
  return TRUE;
}

static gboolean
close_panel_cb (GtkWidget *widget, GVariant *unused, gpointer data)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (widget);
  return !cw_replace_editor_shows_values (self) && cw_replace_editor_close_panel (self);
}

static void
share_rules_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  g_autoptr (CwRuleJob) job = cw_rule_job_new (widget, CW_REPLACE_EDITOR (widget)->context);
  cw_rule_sharing_ask (job);
}

static void
select_field_action (GtkWidget *widget, const char *action, GVariant *name)
{
  cw_field_list_select (CW_REPLACE_EDITOR (widget)->field_list, g_variant_get_string (name, NULL));
}

/* The first manual rule that takes any of the counted @rows: a later one would never get them. */
static guint
find_first_winner (const CwValueList *list, const guint *rows, gsize n)
{
  g_autoptr (GtkBitset) chosen = gtk_bitset_new_empty ();
  guint first = G_MAXUINT, row;
  for (gsize i = 0; i < n; i++)
    gtk_bitset_add (chosen, rows[i]);
  for (guint i = 0; list->stats != NULL && i < list->n; i++)
    if (list->outcomes[i].rule >= 0 && gtk_bitset_contains (chosen, list->outcomes[i].row) &&
        cw_recoder_locate_rule (list->stats->recoder, list->outcomes[i].rule, &row)->manual)
      first = MIN (first, row);
  return first;
}

/* The parameter lists rows of the counts that the Values page shows. */
static void
rule_from_records_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (widget);
  const CwValueList *list = cw_values_page_get_shown_list (self->values_page);
  gsize n;
  const guint *rows = g_variant_get_fixed_array (parameter, &n, sizeof (guint));
  guint place = list != NULL ? find_first_winner (list, rows, n) : 0;
  if (list == NULL || n == 0 ||
      !cw_records_add_rule (widget, self->context->field, self->context->recoder,
                            list->counts->rows, rows, n, &place))
    return;
  g_object_set (self, "page", "rules", NULL);
  cw_table_area_reveal_rule (self->table_area, CW_HOME_MANUAL, place, CW_USAGE_REPLACE);
}

static gboolean
cw_replace_editor_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CW_REPLACE_EDITOR (widget)->field_list));
}

static void
cw_replace_editor_dispose (GObject *object)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (object);
  /* This cancels the work in progress, and the areas are told nothing more. */
  if (self->context != NULL)
    g_object_run_dispose (G_OBJECT (self->context));
  /* Or the template would unparent the child behind the bin's back. */
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), CW_TYPE_REPLACE_EDITOR);
  G_OBJECT_CLASS (cw_replace_editor_parent_class)->dispose (object);
  g_clear_error (&self->destination);
}

static void
cw_replace_editor_class_init (CwReplaceEditorClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  object_class->get_property = cw_replace_editor_get_property;
  object_class->set_property = cw_replace_editor_set_property;
  object_class->dispose = cw_replace_editor_dispose;
  widget_class->grab_focus = cw_replace_editor_grab_focus;

  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  g_object_class_install_property (
      object_class, PROP_RULE_PANEL_OPEN,
      g_param_spec_boolean ("rule-panel-open", NULL, NULL, FALSE, flags));
  g_object_class_install_property (object_class, PROP_COLUMNS_OPEN,
                                   g_param_spec_boolean ("columns-open", NULL, NULL, FALSE, flags));
  g_object_class_install_property (object_class, PROP_PAGE,
                                   g_param_spec_string ("page", NULL, NULL, "rules", flags));
  g_object_class_install_property (
      object_class, PROP_METHOD,
      g_param_spec_int ("method", NULL, NULL, CW_CHOICE_NO_TABLE, G_MAXINT, CW_CHOICE_NONE, flags));
  gtk_widget_class_install_property_action (widget_class, "replace.method", "method");
  gtk_widget_class_install_action (widget_class, "replace.add-table", NULL, add_table_action);
  gtk_widget_class_install_action (widget_class, "replace.add-corrections", NULL, add_table_action);
  gtk_widget_class_install_action (widget_class, "replace.standard-table", NULL,
                                   standard_table_action);
  gtk_widget_class_install_action (widget_class, "replace.tidy", NULL, tidy_action);
  gtk_widget_class_install_property_action (widget_class, "editor.page", "page");
  gtk_widget_class_install_action (widget_class, "editor.show-values", "s", show_values_action);
  gtk_widget_class_install_action (widget_class, "editor.select-field", "s", select_field_action);
  gtk_widget_class_install_action (widget_class, "editor.rule-from-records", "au",
                                   rule_from_records_action);
  gtk_widget_class_install_action (widget_class, "editor.share-rules", NULL, share_rules_action);
  gtk_widget_class_install_action (widget_class, "editor.recode-result", NULL,
                                   cw_replace_editor_recode_result);
  gtk_widget_class_install_property_action (widget_class, "editor.columns", "columns-open");
  gtk_widget_class_install_property_action (widget_class, "editor.rule-panel", "rule-panel-open");
  gtk_widget_class_add_binding (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, start_search_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, close_panel_cb, NULL);

  g_type_ensure (CW_TYPE_FIELD_LIST);
  g_type_ensure (CW_TYPE_TABLE_AREA);
  g_type_ensure (CW_TYPE_PROBLEM_BAR);
  g_type_ensure (CW_TYPE_OFFER_BAR);
  g_type_ensure (CW_TYPE_OUTPUT_COLUMNS);
  g_type_ensure (CW_TYPE_PARAMETERS);
  g_type_ensure (CW_TYPE_RULE_PANEL);
  g_type_ensure (CW_TYPE_PREVIEW_PANE);
  g_type_ensure (CW_TYPE_VALUES_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-replace-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, rows);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, columns);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, field_list);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, pages);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, values_page);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, table_area);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, problem_bar);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, offer_bar);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, output_columns);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, side);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, side_title);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, close_button);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, side_scroller);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, side_stack);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, parameters);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, rule_panel);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, preview_pane);
  gtk_widget_class_bind_template_callback (widget_class, key_in_fields_cb);
  gtk_widget_class_bind_template_callback (widget_class, rule_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, field_selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, close_panel_cb);
  gtk_widget_class_bind_template_callback (widget_class, cw_replace_editor_fixed_cb);
  gtk_widget_class_bind_template_callback (widget_class, cw_replace_editor_link_cb);
}

static void
cw_replace_editor_init (CwReplaceEditor *self)
{
  self->previewed_column = -1;
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_name_buttons (self->close_button);
  cw_pane_follow_window (self->columns, 17, 210, 320);
  cw_pane_follow_window (self->side, 20, 290, 340);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), share_out_room_cb, NULL, NULL);
}

GtkWidget *
cw_replace_editor_new (CwDocument *document, CwReplaceNode *node)
{
  CwReplaceEditor *self = g_object_new (CW_TYPE_REPLACE_EDITOR, NULL);
  g_autoptr (CwPreviewer) previewer = cw_previewer_new (document, CW_NODE (node));
  cw_preview_pane_set_previewer (self->preview_pane, previewer);

  g_autoptr (CwReplaceContext) context = cw_replace_context_new (previewer);
  cw_preview_pane_set_counter (self->preview_pane, context->counter);
  cw_values_page_set_counter (self->values_page, context->counter);
  cw_field_list_set_context (self->field_list, context);
  cw_table_area_set_context (self->table_area, context);
  cw_parameters_set_context (self->parameters, context);
  cw_offer_bar_set_context (self->offer_bar, context);
  cw_output_columns_set_context (self->output_columns, context);
  cw_rule_panel_set_context (self->rule_panel, context);
  cw_replace_context_watch (context, &self->context, self, G_CALLBACK (context_changed_cb));
  g_signal_connect_object (context, "switched", G_CALLBACK (switched_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "rule-moved", G_CALLBACK (rule_moved_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context->document, "failure-changed",
                           G_CALLBACK (cw_replace_editor_show_problem), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
