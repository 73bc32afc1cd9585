#include "config.h"

#include <glib/gi18n-lib.h>

#include "editors/cw-editor.h"
#include "editors/replace/cw-field-list.h"
#include "editors/replace/cw-lost-column.h"
#include "editors/replace/cw-method-menu.h"
#include "editors/replace/cw-parameters.h"
#include "editors/replace/cw-problem-bar.h"
#include "editors/replace/rules/cw-rule-panel.h"
#include "editors/replace/tables/cw-table-area.h"
#include "preview/cw-preview-pane.h"
#include "project/cw-enums.h"
#include "table/cw-value.h"
#include "widgets/cw-widget-util.h"

#define CW_TYPE_REPLACE_EDITOR (cw_replace_editor_get_type ())
G_DECLARE_FINAL_TYPE (CwReplaceEditor, cw_replace_editor, CW, REPLACE_EDITOR, AdwBin)

struct _CwReplaceEditor
{
  AdwBin parent_instance;

  GtkPaned *rows;
  GtkPaned *columns;
  CwFieldList *field_list;
  CwTableArea *table_area;
  CwProblemBar *problem_bar;
  GtkWidget *side;
  GtkLabel *side_title;
  GtkWidget *close_button;
  GtkWidget *side_scroller;
  GtkStack *side_stack;
  CwParameters *parameters;
  CwRulePanel *rule_panel;
  CwPreviewPane *preview_pane;

  CwReplaceContext *context;
  gboolean rule_panel_open;
  int previewed_column;
  GError *destination; /* holds the place to reveal once there is a preview */
};

enum
{
  PROP_RULE_PANEL_OPEN = 1,
};

static void editor_init (CwEditorInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CwReplaceEditor, cw_replace_editor, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (CW_TYPE_EDITOR, editor_init))

static gboolean
shows_rule_panel (CwReplaceEditor *self)
{
  return self->rule_panel_open && cw_replace_context_shows_manual (self->context);
}

static void
show_side (CwReplaceEditor *self)
{
  CwField *field = cw_replace_context_get_field (self->context);
  gboolean rule = shows_rule_panel (self);
  guint n = cw_replace_context_get_selection (self->context)->len;
  int row = cw_replace_context_get_rule (self->context);
  g_autofree char *title = NULL;
  if (rule)
    title = (guint) row < cw_field_get_rules (field)->n_rows
                ? g_strdup_printf (_ ("Rule %u"), row + 1)
                : g_strdup (_ ("New Rule"));
  else if (n > 1)
    title = g_strdup_printf (ngettext ("Parameters of %u Field", "Parameters of %u Fields", n), n);
  gtk_label_set_text (self->side_title, title != NULL ? title : _ ("Additional Parameters"));
  gtk_widget_set_visible (self->close_button, rule);
  gtk_stack_set_visible_child (self->side_stack, rule ? GTK_WIDGET (self->rule_panel)
                                                      : GTK_WIDGET (self->parameters));
  gtk_widget_set_visible (self->side, cw_method_choice_of (field) != CW_CHOICE_NONE);
}

/* Warnings about single rules are marked on their rows, and other fields have their own signs. */
static gboolean
needs_a_place (CwReplaceEditor *self, const GError *problem)
{
  CwField *field = cw_replace_context_get_field (self->context);
  const CwPlace *place = cw_error_get_place (problem);
  gboolean stops = cw_error_stops_run (problem);
  const char *node = cw_node_get_id (CW_NODE (cw_replace_context_get_node (self->context)));
  if (place == NULL || place->field == NULL || g_strcmp0 (place->node, node) != 0)
    return stops && (field == NULL || cw_replace_context_get_recoder (self->context) == NULL) &&
           (cw_replace_context_get_schema (self->context) == NULL ||
            cw_method_choice_of (field) != CW_CHOICE_NONE);
  return field != NULL && problem->code != CW_ERROR_NOTE && (stops || place->rule == 0) &&
         cw_replace_context_is_problem_of (self->context, problem,
                                           cw_field_get_options (field)->name);
}

static const GError *
choose_problem (CwReplaceEditor *self)
{
  const CwPreview *preview = cw_replace_context_get_preview (self->context);
  const GError *chosen = NULL;
  for (guint i = 0; preview != NULL && i < preview->problems->len; i++)
    {
      const GError *problem = preview->problems->pdata[i];
      /* An error is told here too, as its row may be scrolled out of view. */
      if (!needs_a_place (self, problem))
        continue;
      if (cw_error_stops_run (problem))
        return problem;
      if (chosen == NULL && !cw_parameters_shows_problem (self->parameters, problem))
        chosen = problem;
    }
  return chosen;
}

static void
go_to (CwReplaceEditor *self, const CwPlace *place)
{
  int usage = CW_USAGE_NONE;
  if (place->field != NULL && !cw_field_list_select (self->field_list, place->field))
    return;
  if (place->row > 0)
    cw_preview_pane_reveal_row (self->preview_pane, place->row - 1);
  if (place->rule > 0)
    {
      if (place->setting != NULL)
        cw_enum_from_nick (CW_TYPE_USAGE, place->setting, &usage);
      cw_table_area_reveal_rule (self->table_area, place->manual, place->rule - 1, usage);
    }
  else if (place->setting != NULL)
    {
      g_object_set (self, "rule-panel-open", FALSE, NULL);
      cw_parameters_reveal (self->parameters, place->setting);
    }
}

static gboolean
is_elsewhere (CwReplaceEditor *self, const CwPlace *place)
{
  CwNode *node = CW_NODE (cw_replace_context_get_node (self->context));
  return place->node != NULL && !g_str_equal (place->node, cw_node_get_id (node));
}

static gboolean
has_lost_column (CwReplaceEditor *self)
{
  return cw_replace_context_get_field (self->context) != NULL &&
         cw_replace_context_get_schema (self->context) != NULL &&
         cw_replace_context_get_column (self->context) < 0;
}

/* Returns: (nullable): the label of the button that leads to where @problem is mended */
static const char *
find_way_out (CwReplaceEditor *self, const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  if (has_lost_column (self))
    return _ ("Choose Column…");
  gboolean leads_on =
      place != NULL &&
      (is_elsewhere (self, place) || cw_parameters_shows_problem (self->parameters, problem) ||
       (place->rule > 0 && (int) place->rule != cw_replace_context_get_rule (self->context) + 1));
  return leads_on ? C_ ("go to a problem", "Show") : NULL;
}

/* An error comes first, then a warning about the rule under the cursor, then any other. What the
 * rule panel says of its rule is not said twice. */
static void
show_problem (CwReplaceEditor *self)
{
  const GError *problem = choose_problem (self);
  const CwRuleMarks *marks = cw_replace_context_get_marks (self->context);
  int rule = cw_replace_context_get_rule (self->context);
  gboolean stops = problem != NULL && cw_error_stops_run (problem);
  cw_preview_pane_omit_error (self->preview_pane, stops ? problem->message : NULL);
  g_autofree char *note = rule >= 0 ? cw_rule_marks_describe (marks, rule) : NULL;
  if (note != NULL && (!stops || cw_rule_marks_get_health (marks, rule) == CW_RULE_BROKEN))
    cw_problem_bar_show (self->problem_bar, shows_rule_panel (self) ? NULL : note, stops, NULL);
  else if (problem != NULL)
    cw_problem_bar_show (self->problem_bar, problem->message, stops, find_way_out (self, problem));
  else
    cw_problem_bar_show (self->problem_bar, NULL, FALSE, NULL);
}

static void
way_out_cb (CwReplaceEditor *self)
{
  g_autoptr (GError) problem = g_error_copy (choose_problem (self));
  const CwPlace *place = cw_error_get_place (problem);
  if (has_lost_column (self))
    cw_lost_column_ask (self->field_list, self->context);
  else if (is_elsewhere (self, place))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.edit-node", "s", place->node);
  else
    go_to (self, place);
}

static void
rule_moved_cb (CwReplaceEditor *self)
{
  show_side (self);
  show_problem (self);
}

static void
context_changed_cb (CwReplaceEditor *self)
{
  rule_moved_cb (self);
  int column = cw_replace_context_get_column (self->context);
  if (column != self->previewed_column)
    cw_preview_pane_set_field (self->preview_pane, self->previewed_column = column);

  if (self->destination != NULL && cw_replace_context_get_preview (self->context) != NULL)
    {
      g_autoptr (GError) destination = g_steal_pointer (&self->destination);
      go_to (self, cw_error_get_place (destination));
    }
}

static gboolean
field_selected_cb (CwReplaceEditor *self, guint column)
{
  const CwSchema *schema = cw_replace_context_get_schema (self->context);
  if (schema == NULL || column >= schema->n_columns)
    return FALSE;
  g_autofree char *name = g_strdup (schema->columns[column].name);
  return cw_field_list_select (self->field_list, name);
}

static void
rule_activated_cb (CwReplaceEditor *self, guint column, gboolean manual, guint row)
{
  if (field_selected_cb (self, column))
    cw_table_area_reveal_rule (self->table_area, manual, row, CW_USAGE_REPLACE);
}

static void
cw_replace_editor_reveal (CwEditor *editor, const CwPlace *place)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (editor);
  g_clear_error (&self->destination);
  self->destination = g_error_new_literal (CW_ERROR, CW_ERROR_NOTE, "");
  CwPlace *copy = cw_error_get_place (self->destination);
  *copy = *place;
  copy->node = NULL;
  copy->field = g_strdup (place->field);
  context_changed_cb (self);
}

static const char *
cw_replace_editor_get_help_page (CwEditor *editor)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (editor);
  CwField *field = cw_replace_context_get_field (self->context);
  if (cw_method_choice_of (field) == CW_CHOICE_NONE)
    return "manual-rules";
  const CwFieldOptions *options = cw_field_get_options (field);
  if (options->match != CW_MATCH_VALUE)
    return options->match == CW_MATCH_WORDS ? "words" : "ranges";
  if (!cw_replace_context_shows_manual (self->context))
    return "external-tables";
  if (cw_value_type_is_number (cw_replace_context_get_value_type (self->context)))
    return "numbers";
  return self->rule_panel_open || options->in_place ? "patterns" : "manual-rules";
}

static void
editor_init (CwEditorInterface *iface)
{
  iface->reveal = cw_replace_editor_reveal;
  iface->get_help_page = cw_replace_editor_get_help_page;
}

static gboolean
start_search (GtkWidget *widget, GVariant *unused, gpointer data)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (widget);
  if (cw_replace_context_get_table (self->context) == NULL ||
      gtk_widget_get_focus_child (GTK_WIDGET (self->columns)) == GTK_WIDGET (self->field_list))
    cw_field_list_start_search (self->field_list);
  else
    cw_table_area_start_search (self->table_area);
  return TRUE;
}

/* The areas start in proportion to the window; after that the handles are the user's. */
static gboolean
share_out_room (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (widget);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  if (width == 0)
    return G_SOURCE_CONTINUE;
  gtk_paned_set_position (self->rows, height * 60 / 100);
  gtk_paned_set_position (self->columns, CLAMP (width / 6, 210, 300));
  gtk_widget_set_size_request (self->side_scroller, CLAMP (width / 5, 290, 380), -1);
  return G_SOURCE_REMOVE;
}

static void
cw_replace_editor_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, CW_REPLACE_EDITOR (object)->rule_panel_open);
}

static void
cw_replace_editor_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (object);
  self->rule_panel_open = g_value_get_boolean (value);
  gboolean had_focus = (gtk_widget_get_state_flags (self->side) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
  rule_moved_cb (self);
  if (self->rule_panel_open)
    gtk_widget_grab_focus (GTK_WIDGET (self->rule_panel));
  else if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self->table_area));
}

static gboolean
close_rule_panel (GtkWidget *widget, GVariant *unused, gpointer data)
{
  if (!shows_rule_panel (CW_REPLACE_EDITOR (widget)))
    return FALSE;
  g_object_set (widget, "rule-panel-open", FALSE, NULL);
  return TRUE;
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
  /* Work in progress may keep the context alive: it must tell the areas nothing more. */
  if (self->context != NULL)
    g_object_run_dispose (G_OBJECT (self->context));
  /* Or the template would unparent the child behind the bin's back. */
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), CW_TYPE_REPLACE_EDITOR);
  G_OBJECT_CLASS (cw_replace_editor_parent_class)->dispose (object);
  g_clear_object (&self->context);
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
  g_object_class_install_property (
      object_class, PROP_RULE_PANEL_OPEN,
      g_param_spec_boolean ("rule-panel-open", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_install_property_action (widget_class, "editor.rule-panel", "rule-panel-open");
  gtk_widget_class_add_binding (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, start_search, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, close_rule_panel, NULL);

  g_type_ensure (CW_TYPE_FIELD_LIST);
  g_type_ensure (CW_TYPE_TABLE_AREA);
  g_type_ensure (CW_TYPE_PROBLEM_BAR);
  g_type_ensure (CW_TYPE_PARAMETERS);
  g_type_ensure (CW_TYPE_RULE_PANEL);
  g_type_ensure (CW_TYPE_PREVIEW_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-replace-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, rows);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, columns);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, field_list);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, table_area);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, problem_bar);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, side);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, side_title);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, close_button);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, side_scroller);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, side_stack);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, parameters);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, rule_panel);
  gtk_widget_class_bind_template_child (widget_class, CwReplaceEditor, preview_pane);
  gtk_widget_class_bind_template_callback (widget_class, rule_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, field_selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, way_out_cb);
}

static void
cw_replace_editor_init (CwReplaceEditor *self)
{
  self->previewed_column = -1;
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_name_buttons (self->close_button);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), share_out_room, NULL, NULL);
}

GtkWidget *
cw_replace_editor_new (CwDocument *document, CwReplaceNode *node)
{
  CwReplaceEditor *self = g_object_new (CW_TYPE_REPLACE_EDITOR, NULL);
  g_autoptr (CwPreviewer) previewer = cw_previewer_new (document, CW_NODE (node));
  cw_preview_pane_set_previewer (self->preview_pane, previewer);

  g_autoptr (CwReplaceContext) context = cw_replace_context_new (previewer);
  cw_method_actions_insert (GTK_WIDGET (self), context);
  cw_field_list_set_context (self->field_list, context);
  cw_table_area_set_context (self->table_area, context);
  cw_parameters_set_context (self->parameters, context);
  cw_rule_panel_set_context (self->rule_panel, context);
  cw_replace_context_watch (context, &self->context, self, G_CALLBACK (context_changed_cb));
  g_signal_connect_object (context, "rule-moved", G_CALLBACK (rule_moved_cb), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
