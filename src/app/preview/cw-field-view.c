#include "config.h"

#include "preview/cw-field-view.h"

#include "cw-limits.h"
#include "suggest/cw-value-rule.h"

#include <glib/gi18n-lib.h>

void
cw_field_view_clear (CwFieldView *view)
{
  g_clear_object (&view->previewer);
  g_clear_pointer (&view->preview, cw_preview_unref);
  view->field = NULL;
}

void
cw_field_view_set (CwFieldView *view, CwPreviewer *previewer, const CwFieldPreview *field)
{
  cw_field_view_clear (view);
  if (field != NULL)
    *view = (CwFieldView){ g_object_ref (previewer),
                           cw_preview_ref (cw_previewer_get_preview (previewer)), field };
}

static const CwColumnInfo *
get_column (const CwFieldView *view)
{
  return &view->preview->input->schema->columns[view->field->input_column];
}

/* Returns: (nullable): NULL where the field has gone since */
static CwField *
get_field (const CwFieldView *view)
{
  return cw_replace_node_find_field (CW_REPLACE_NODE (cw_previewer_get_node (view->previewer)),
                                     view->preview->input->schema, view->field->input_column);
}

gboolean
cw_field_view_can_add_rule (const CwFieldView *view, CwText value)
{
  CwField *field = get_field (view);

  /* A rule is for one item of a list, and the Values page lists those. */
  return field != NULL && cw_field_get_options (field)->separator == NULL &&
         cw_field_get_rules (field)->n_rows < CW_MAX_MANUAL_RULES &&
         cw_value_can_have_rule (value, cw_field_get_options (field));
}

static void
lead_to_rule (const CwFieldView *view, GtkWidget *widget, CwRuleHome home, guint row)
{
  gtk_widget_activate_action (widget, "preview.show-rule", "(uuu)", view->field->input_column, home,
                              row);
}

/* The preview lags behind an edit, so a second click may ask for the rule that the first made. */
static gboolean
ends_with (const CwTable *rules, const CwTable *rule)
{
  guint last = rules->n_rows - 1;
  g_autoptr (CwTable) end = cw_table_select_rows (rules, &last, MIN (rules->n_rows, 1));

  return cw_table_equal (end, rule);
}

void
cw_field_view_add_rule (const CwFieldView *view, GtkWidget *widget, CwText value)
{
  if (!cw_field_view_can_add_rule (view, value))
    return;

  CwField *field = get_field (view);
  const CwFieldOptions *options = cw_field_get_options (field);
  const CwTable *rules = cw_field_get_rules (field);
  g_autoptr (CwTable) rule = cw_rule_for_value (value, NULL, get_column (view)->type,
                                                &view->preview->input->schema->notation);

  if (options->method == CW_METHOD_TABLE && !options->rules_first)
    {
      if (rules->n_rows > 0)
        gtk_widget_activate_action (widget, "win.toast", "s",
                                    _ ("The field’s earlier manual rules now apply too"));
      g_object_set (field, "rules-first", TRUE, NULL);
    }
  if (!ends_with (rules, rule))
    {
      g_autoptr (CwTable) longer = cw_table_splice (rules, rules->n_rows, 0, rule);
      cw_field_set_rules (field, longer);
    }
  lead_to_rule (view, widget, CW_HOME_MANUAL, cw_field_get_rules (field)->n_rows - 1);
}

void
cw_field_view_show_rule (const CwFieldView *view, GtkWidget *widget, guint rule)
{
  guint row;
  const CwRuleTable *table = cw_recoder_locate_rule (view->field->stats->recoder, rule, &row);

  lead_to_rule (view, widget,
                table->manual        ? CW_HOME_MANUAL
                : table->corrections ? CW_HOME_CORRECTIONS
                                     : CW_HOME_TABLE,
                cw_rule_table_get_whole_row (table, row));
}
