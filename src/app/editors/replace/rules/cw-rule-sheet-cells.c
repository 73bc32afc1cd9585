/* What the sheet's cells show. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "editors/replace/rules/cw-rule-cell.h"
#include "editors/replace/rules/cw-rule-sheet-private.h"
#include "match/cw-match-kind.h"
#include "suggest/cw-test-advice.h"
#include "widgets/cw-widget-util.h"

GtkWidget *
cw_rule_sheet_create_cell (gpointer sheet, int column)
{
  return cw_rule_cell_new (column, column == CW_SHEET_NUMBER || column == CW_SHEET_HITS);
}

static CwText
find_unused (CwRuleSheet *self, guint row)
{
  return self->table_columns != NULL
             ? cw_text (NULL)
             : cw_manual_rules_find_unused (cw_rule_sheet_get_rules (self), row, self->columns);
}

char *
cw_rule_sheet_describe_row (CwRuleSheet *self, guint row)
{
  if (find_unused (self, row).len > 0)
    return g_strdup (_ ("This rule was written for another match, and is not used."));
  return cw_rule_marks_describe (&self->context->marks, row);
}

char *
cw_rule_sheet_describe_test (CwRuleSheet *self, guint row, int column)
{
  if (column < CW_FIRST_TEST || self->table_columns != NULL ||
      cw_rule_sheet_find_column (self, column) < 0)
    return NULL;
  CwText test = cw_manual_rules_get_cell (self->cells, row, column);
  int tested = cw_rule_sheet_get_data_column (self, column);
  if (test.len == 0)
    return NULL;
  return cw_test_describe (test, tested >= 0 ? self->context->schema->columns[tested].type
                                             : CW_VALUE_TEXT);
}

static const char *
explain_empty (CwRuleSheet *self, guint row, CwUsage usage)
{
  const CwTable *rules = self->cells;
  CwMatch match = cw_field_get_options (self->context->field)->match;
  if (self->table_columns != NULL)
    return row == rules->n_rows && usage == CW_FIRST_TEST ? _ ("Add a rule…") : NULL;
  if (usage < CW_FIRST_TEST)
    return cw_manual_rules_explain_empty (rules, row, usage, match, self->columns);
  if (cw_manual_rules_get_cell (rules, row, CW_USAGE_WHEN).len > 0)
    return C_ ("test", "anything");
  return usage == CW_FIRST_TEST
             ? cw_manual_rules_explain_empty (rules, row, CW_USAGE_WHEN, match, self->columns)
             : NULL;
}

static void
fill_hits (CwRuleSheet *self, CwRuleCell *cell, guint row)
{
  const CwRuleMarks *marks = &self->context->marks;
  gboolean exists = row < cw_rule_sheet_get_rules (self)->n_rows;
  CwRuleHealth health = exists ? cw_rule_marks_get_health (marks, row) : CW_RULE_SOUND;
  g_autofree char *text = NULL;
  if (health != CW_RULE_BROKEN && find_unused (self, row).len > 0)
    {
      health = CW_RULE_DEAD;
      text = g_strdup (C_ ("hits", "Never"));
    }
  else
    text = exists ? cw_rule_marks_format_hits (marks, row) : g_strdup ("");

  if (health == CW_RULE_SOUND)
    {
      g_autofree char *amount = exists ? cw_rule_marks_format_amount (marks, row) : NULL;
      g_autofree char *both = g_strjoin (" · Σ ", text, amount, NULL);
      cw_rule_cell_set_text (cell, cw_text (both), g_str_equal (text, "0") ? "faint" : NULL);
      cw_rule_cell_set_icon (cell, NULL);
      return;
    }
  gboolean broken = health == CW_RULE_BROKEN;
  cw_rule_cell_set_text (cell, cw_text (text), broken ? "error" : "warning");
  cw_rule_cell_set_icon (cell, broken ? "dialog-error-symbolic" : "dialog-warning-symbolic");
}

static void
fill_text (CwRuleSheet *self, CwRuleCell *cell, guint row, CwUsage usage)
{
  CwText text = cw_manual_rules_get_cell (self->cells, row, usage);
  g_autofree char *caption = cw_rule_sheet_describe_test (self, row, (int) usage);
  if (text.len > 0)
    cw_rule_cell_set_text (cell, text, usage == CW_USAGE_REGEX ? "monospace" : NULL);
  else if (cw_rule_sheet_find_column (self, usage) == 0 && find_unused (self, row).len > 0)
    {
      g_autofree char *excerpt = cw_text_excerpt (find_unused (self, row));
      /* Translators: what a rule for another match looked for, such as a pattern */
      g_autofree char *meaning = g_strdup_printf (_ ("Unused: %s"), excerpt);
      cw_rule_cell_set_text (cell, cw_text (meaning), "meaning");
    }
  else
    cw_rule_cell_set_text (cell, cw_text (explain_empty (self, row, usage)), "meaning");
  if (usage >= CW_FIRST_TEST && self->table_columns == NULL)
    cw_rule_cell_set_caption (cell, caption);
  /* Translators: a cell's name for screen readers: its column, and its row's number */
  cw_widget_set_label (cell, _ ("%s, rule %u"), cw_rule_sheet_get_title (self, usage),
                       cw_rule_sheet_get_line (self, row));
}

/* Whether the cursor's rule is a value or a pattern; none where it has no such choice. */
static CwUsage
find_kind (CwRuleSheet *self, guint row)
{
  if (self->table_columns != NULL)
    return CW_USAGE_NONE;
  const CwTable *rules = cw_rule_sheet_get_rules (self);
  gboolean has_value = cw_manual_rules_get_cell (rules, row, CW_USAGE_VALUE).len > 0;
  gboolean has_pattern = cw_manual_rules_get_cell (rules, row, CW_USAGE_REGEX).len > 0;
  if ((has_value && has_pattern) ||
      !cw_match_has_usage (cw_field_get_options (self->context->field)->match,
                           self->context->value_type, CW_USAGE_REGEX))
    return CW_USAGE_NONE;
  return has_pattern || (!has_value && self->usage == CW_USAGE_REGEX) ? CW_USAGE_REGEX
                                                                      : CW_USAGE_VALUE;
}

void
cw_rule_sheet_fill_cell (gpointer sheet, GtkWidget *widget, guint position)
{
  CwRuleSheet *self = sheet;
  CwRuleCell *cell = CW_RULE_CELL (widget);
  int column = cw_rule_cell_get_column (cell);
  const CwTable *rules = cw_rule_sheet_get_rules (self);
  if (rules == NULL || self->cells == NULL)
    return;

  guint row = cw_rule_sheet_get_row (self, position);
  if (column == CW_SHEET_HITS)
    fill_hits (self, cell, row);
  else if (column == CW_SHEET_NUMBER)
    {
      g_autofree char *number = g_strdup_printf ("%u", cw_rule_sheet_get_line (self, row));
      cw_rule_cell_set_text (cell, cw_text (row < rules->n_rows ? number : "+"), "faint");
    }
  else
    {
      gboolean cursor = position == self->position && column == (int) self->usage;
      gboolean chooses = position == self->position && column == (int) find_kind (self, row);
      if (cw_rule_sheet_find_column (self, column) >= 0)
        fill_text (self, cell, row, column);
      cw_widget_set_class (cell, "cursor", cursor);
      cw_rule_cell_host (cell, self->entry, cursor && self->before_edit != NULL);
      cw_rule_cell_host (cell, self->drop_down,
                         cursor && self->table_columns == NULL &&
                             (column == CW_USAGE_VALUE || column >= CW_FIRST_TEST));
      cw_rule_cell_host (cell, self->pattern_button, chooses);
      if (chooses)
        gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->pattern_button),
                                      column == CW_USAGE_REGEX);
    }
}

static void
pattern_clicked_cb (CwRuleSheet *self)
{
  cw_rule_sheet_set_pattern (self, find_kind (self, cw_rule_sheet_get_row (self, self->position)) ==
                                       CW_USAGE_VALUE);
}

static GtkWidget *
cell_button_new (GType type, const char *tooltip)
{
  GtkWidget *button = g_object_new (type, "has-frame", FALSE, "focusable", FALSE, "valign",
                                    GTK_ALIGN_CENTER, "tooltip-text", tooltip, NULL);
  return g_object_ref_sink (button);
}

void
cw_rule_sheet_add_buttons (CwRuleSheet *self)
{
  self->drop_down = cell_button_new (GTK_TYPE_BUTTON, _ ("Choose a Value"));
  g_object_set (self->drop_down, "icon-name", "pan-down-symbolic", "action-name",
                "manual.pick-value", NULL);
  cw_widget_name_buttons (self->drop_down);

  self->pattern_button = cell_button_new (GTK_TYPE_TOGGLE_BUTTON, _ ("Use as a Pattern"));
  gtk_button_set_label (GTK_BUTTON (self->pattern_button), ".*");
  gtk_widget_add_css_class (self->pattern_button, "pattern");
  cw_widget_name_buttons (self->pattern_button);
  g_signal_connect_object (self->pattern_button, "clicked", G_CALLBACK (pattern_clicked_cb), self,
                           G_CONNECT_SWAPPED);
}
