/* Which problem the Replace editor tells of, and the way from a problem to where it is mended. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-wording.h"
#include "editors/replace/cw-lost-column.h"
#include "editors/replace/cw-method-menu.h"
#include "editors/replace/cw-replace-editor-private.h"
#include "project/cw-enums.h"
#include "project/cw-graph.h"

static gboolean
names_setting (const CwPlace *place, const char *key)
{
  return place != NULL && g_strcmp0 (place->setting, key) == 0;
}

static gboolean
is_elsewhere (CwReplaceEditor *self, const CwPlace *place)
{
  CwNode *node = CW_NODE (self->context->node);
  return place->node != NULL && !g_str_equal (place->node, cw_node_get_id (node));
}

static gboolean
is_lost_column (CwReplaceEditor *self, const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  return names_setting (place, "name") && place->field != NULL && !is_elsewhere (self, place) &&
         cw_error_stops_run (problem) && self->context->schema != NULL &&
         cw_schema_find (self->context->schema, place->field) < 0;
}

/* Whether it stops the run in a node that the data passes before this one. */
static gboolean
stops_data (CwReplaceEditor *self, const GError *problem)
{
  CwProject *project = self->context->project;
  CwNode *at_fault = cw_error_stops_run (problem) ? cw_problem_find_node (problem, project) : NULL;
  CwNode *node = CW_NODE (self->context->node);
  do
    node = cw_project_get_source (project, node, CW_DATA_PORT);
  while (node != NULL && node != at_fault);
  return node != NULL;
}

/* Warnings about single rules are marked on their rows, and other fields have their own signs. */
static gboolean
belongs_in_bar (CwReplaceEditor *self, const GError *problem)
{
  CwField *field = self->context->field;
  const CwPlace *place = cw_error_get_place (problem);
  gboolean stops = cw_error_stops_run (problem);
  if (names_setting (place, "columns") && !is_elsewhere (self, place))
    return TRUE;
  if (place == NULL || place->field == NULL || is_elsewhere (self, place))
    return stops && (field == NULL || self->context->recoder == NULL) &&
           (self->context->schema == NULL || cw_method_choice_of (field) != CW_CHOICE_NONE);
  return field != NULL && problem->code != CW_ERROR_NOTE &&
         (stops || place->rule == 0 || cw_problem_has_fixes (problem)) &&
         cw_replace_context_is_problem_of (self->context, problem,
                                           cw_field_get_options (field)->name);
}

/* An error comes first, even where its row shows it, as that may be out of view. Next is one that
 * is out of sight: another field's lost column, or a fault of the data. Then comes a warning that
 * one click mends. */
static const GError *
choose_problem (CwReplaceEditor *self)
{
  const CwPreview *preview = self->context->preview;
  const GError *chosen = NULL, *hidden = NULL;
  for (guint i = 0; preview != NULL && i < preview->problems->len; i++)
    {
      const GError *problem = preview->problems->pdata[i];
      if (hidden == NULL && (is_lost_column (self, problem) ||
                             (self->context->recoder != NULL && stops_data (self, problem))))
        hidden = problem;
      if (!belongs_in_bar (self, problem))
        continue;
      if (cw_error_stops_run (problem))
        return problem;
      if (cw_problem_has_fixes (problem) ||
          (chosen == NULL && !cw_parameters_shows_problem (self->parameters, problem)))
        chosen = problem;
    }
  return hidden != NULL ? hidden : chosen;
}

/* Returns: (nullable): the other node in whose editor @problem is mended */
static CwNode *
find_other_node (CwReplaceEditor *self, const GError *problem)
{
  CwProject *project = self->context->project;
  CwNode *node = cw_problem_find_other_node (problem, project);
  if (node == NULL && is_elsewhere (self, cw_error_get_place (problem)))
    node = cw_problem_find_node (problem, project);
  return node;
}

static void
open_other_node (CwReplaceEditor *self, const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  const char *id = cw_node_get_id (find_other_node (self, problem));
  if (place->setting != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-setting", "(ss)", id, place->setting);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "win.edit-node", "s", id);
}

static void
show_setting (CwReplaceEditor *self, const CwPlace *place)
{
  if (names_setting (place, "columns"))
    {
      if (!self->columns_open)
        g_object_set (self, "columns-open", TRUE, NULL);
      return;
    }
  cw_replace_editor_close_panel (self);
  if (names_setting (place, "usage"))
    cw_table_area_reveal_usages (self->table_area, cw_place_get_tab (place));
  else if (names_setting (place, "rules"))
    cw_table_area_reveal_rule (self->table_area, CW_HOME_MANUAL, 0, CW_USAGE_NONE);
  else if (!gtk_widget_get_visible (self->side) ||
           !cw_parameters_reveal (self->parameters, place->setting))
    gtk_widget_grab_focus (GTK_WIDGET (self->field_list));
}

static void
go_to (CwReplaceEditor *self, const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  const CwTable *input = self->context->preview->input;
  int usage = CW_USAGE_NONE;
  if (place->field != NULL && !cw_field_list_select (self->field_list, place->field))
    return;
  if (names_setting (place, "unmatched") || names_setting (place, "new"))
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "editor.show-values", "s", place->setting);
      return;
    }
  if (names_setting (place, "not_same"))
    {
      g_object_set (self, "page", "values", NULL);
      return;
    }
  /* An undo of a decision on the Values page is seen there. */
  if (cw_replace_editor_shows_values (self) && place->row == 0 &&
      (names_setting (place, "rules") || names_setting (place, "rules_first") ||
       names_setting (place, "method")))
    return;

  g_object_set (self, "page", "rules", NULL);
  if (place->row > 0)
    cw_preview_pane_reveal_row (self->preview_pane, place->row - 1);
  if (place->rule > 0)
    {
      if (place->setting != NULL)
        cw_enum_from_nick (CW_TYPE_USAGE, place->setting, &usage);
      cw_table_area_reveal_rule (self->table_area, cw_place_get_tab (place), place->rule - 1,
                                 usage);
    }
  else if (find_other_node (self, problem) == NULL)
    {
      if (place->setting != NULL)
        show_setting (self, place);
    }
  /* With the row on show, the problem's bar leads on. Past the preview there is nothing to show. */
  else if (input != NULL && place->row > 0 &&
           cw_row_map_find (cw_table_get_row_map (input), place->row - 1) == input->n_rows)
    open_other_node (self, problem);
}

static gboolean
has_lost_column (CwReplaceEditor *self)
{
  return self->context->field != NULL && self->context->schema != NULL &&
         self->context->column < 0 && !self->context->adds_column;
}

/* Whether go_to() would show anything new. */
static gboolean
is_out_of_view (CwReplaceEditor *self, const CwPlace *place)
{
  if (place->rule > 0)
    return (int) place->rule != self->context->rule + 1;
  if (names_setting (place, "columns"))
    return !self->columns_open;
  return (place->setting != NULL && place->field != NULL) || place->row > 0;
}

/* Returns: (transfer full) (nullable): the label of a link to a dialog or to another editor */
static char *
name_outward_link (CwReplaceEditor *self, const GError *problem)
{
  if (has_lost_column (self) || is_lost_column (self, problem))
    return g_strdup (_ ("Choose Column…"));
  CwNode *node = cw_error_get_place (problem) != NULL ? find_other_node (self, problem) : NULL;
  if (node == NULL)
    return NULL;
  g_autofree char *name = cw_node_dup_display_name (node);
  /* Translators: leads to the settings of a node, such as "orders.csv" */
  return g_utf8_strlen (name, -1) <= 20 ? g_strdup_printf (_ ("Edit “%s”"), name)
                                        : g_strdup (C_ ("go to a problem", "Show"));
}

void
cw_replace_editor_link_cb (CwReplaceEditor *self)
{
  g_autoptr (GError) problem = g_error_copy (choose_problem (self));
  if (!has_lost_column (self) && is_lost_column (self, problem))
    cw_field_list_select (self->field_list, cw_error_get_place (problem)->field);
  if (has_lost_column (self))
    cw_lost_column_ask (self->field_list, self->context);
  else if (find_other_node (self, problem) != NULL)
    open_other_node (self, problem);
  else
    go_to (self, problem);
}

/* New usages can end a key. */
void
cw_replace_editor_fixed_cb (CwReplaceEditor *self, const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  guint number = cw_replace_context_get_port_number (self->context, cw_place_get_tab (place));
  if (g_strcmp0 (place->fixes[0].key, "usage") != 0 ||
      cw_replace_context_get_port_table (self->context, number) == NULL)
    return;

  g_autofree CwUsage *usages = cw_replace_context_dup_usages (self->context, number);
  cw_replace_context_set_usages (self->context, number, usages);
}

/* A warning about the rule under the cursor comes before other warnings, unless one click mends
 * those. What the rule panel, the offer or the run bar says is not said twice. */
void
cw_replace_editor_show_problem (CwReplaceEditor *self)
{
  const GError *problem = choose_problem (self);
  const CwPlace *place = cw_error_get_place (problem);
  const CwRuleMarks *marks = &self->context->marks;
  int rule = self->context->rule;
  gboolean stops = problem != NULL && cw_error_stops_run (problem);
  gboolean has_fixes = cw_problem_has_fixes (problem);
  gboolean broken = rule >= 0 && cw_rule_marks_get_health (marks, rule) == CW_RULE_BROKEN;
  g_autofree char *about_rule =
      rule >= 0 && !stops && !has_fixes && !cw_rule_marks_is_choice (marks, rule)
          ? cw_rule_marks_describe (marks, rule)
          : NULL;
  gboolean has_link = problem != NULL && about_rule == NULL && !has_fixes;
  g_autofree char *link = has_link ? name_outward_link (self, problem) : NULL;
  g_autoptr (GError) substitute = NULL;

  cw_preview_pane_omit_error (self->preview_pane, stops ? problem->message : NULL);
  if ((about_rule != NULL || (broken && !has_fixes)) && cw_replace_editor_shows_rule_panel (self))
    problem = NULL;
  else if (about_rule != NULL)
    problem = substitute = g_error_new_literal (CW_ERROR, CW_ERROR_WARNING, about_rule);
  else if (cw_document_is_failure (self->context->document, problem))
    problem = substitute =
        link != NULL ? g_error_new_literal (CW_ERROR, CW_ERROR_DATA, _ ("The run stopped here."))
                     : NULL;
  else if (has_link && link == NULL && place != NULL && is_out_of_view (self, place))
    link = g_strdup (C_ ("go to a problem", "Show"));
  cw_problem_bar_show (self->problem_bar, problem, self->context->project, link);
}

void
cw_replace_editor_seek_destination (CwReplaceEditor *self)
{
  if (self->destination == NULL || !self->has_room || self->context->preview == NULL)
    return;
  g_autoptr (GError) destination = g_steal_pointer (&self->destination);
  go_to (self, destination);
}

void
cw_replace_editor_reveal (CwEditor *editor, const CwPlace *place)
{
  CwReplaceEditor *self = CW_REPLACE_EDITOR (editor);
  g_clear_error (&self->destination);
  self->destination = g_error_new_literal (CW_ERROR, CW_ERROR_NOTE, "");
  CwPlace *copy = cw_error_get_place (self->destination);
  *copy = *place;
  copy->node = g_strdup (cw_node_get_id (CW_NODE (self->context->node)));
  copy->fixes = NULL;
  copy->n_fixes = 0;
  copy->field = g_strdup (place->field);
  cw_replace_editor_seek_destination (self);
}
