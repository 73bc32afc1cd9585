/* The sheet of a connected table. Its columns stand where a spread has tests. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "editors/replace/rules/cw-rule-sheet-private.h"
#include "widgets/cw-widget-util.h"

/* GTK makes widgets for the cells of every column, in view or not. */
#define MOST_COLUMNS 16

CwRuleSheet *
cw_rule_sheet_new_for_table (CwReplaceContext *context, guint column)
{
  CwRuleSheet *self = g_object_new (CW_TYPE_RULE_SHEET, NULL);
  self->table_columns = g_array_new (FALSE, FALSE, sizeof (guint));
  self->asked_column = column;
  cw_widget_set_label (self->view, "%s", _ ("Replacement table"));
  cw_widget_set_label (self->tests_bar, "%s", _ ("Columns"));
  cw_rule_sheet_set_context (self, context);
  return self;
}

CwUsage
cw_rule_sheet_find_table_column (CwRuleSheet *self, guint column)
{
  for (guint i = 0; i < self->table_columns->len; i++)
    if (g_array_index (self->table_columns, guint, i) == column)
      return CW_FIRST_TEST + i;
  return CW_USAGE_NONE;
}

guint
cw_rule_sheet_spread_table (CwRuleSheet *self, CwTable *table)
{
  guint n = table->schema->n_columns;
  g_autofree CwUsage *usages = cw_replace_context_dup_usages (self->context, self->context->port);
  g_array_set_size (self->table_columns, 0);
  for (int first = TRUE; first >= FALSE; first--)
    for (guint i = 0; i < n; i++)
      if (first == (usages[i] != CW_USAGE_NONE || (n > MOST_COLUMNS && i == self->asked_column)))
        g_array_append_val (self->table_columns, i);

  guint n_shown = MIN (n, MOST_COLUMNS);
  while (n_shown < n &&
         (usages[g_array_index (self->table_columns, guint, n_shown)] != CW_USAGE_NONE ||
          g_array_index (self->table_columns, guint, n_shown) == self->asked_column))
    n_shown++;

  g_autoptr (CwTable) earlier = self->cells;
  g_autoptr (CwTable) earlier_source = self->cells_source;
  self->cells_source = cw_table_ref (table);
  self->cells = cw_spread_new_for_table (table, &g_array_index (self->table_columns, guint, 0));
  self->edit_step = self->context->edit_step;
  if (table->lines != NULL && table->n_rows > 0)
    self->line_offset = cw_table_get_line (table, 0) - 1;
  return n_shown;
}

guint
cw_rule_sheet_get_line (CwRuleSheet *self, guint row)
{
  const CwTable *table = cw_rule_sheet_get_rules (self);
  return table->lines != NULL && row < table->n_rows ? cw_table_get_line (table, row)
                                                     : row + 1 + self->line_offset;
}

void
cw_rule_sheet_store_table (CwRuleSheet *self, const CwTable *cells)
{
  CwHistory *history = cw_document_get_history (self->context->document);
  g_autoptr (CwTable) table = cw_spread_gather_table (
      cells, self->cells_source->schema, &g_array_index (self->table_columns, guint, 0));
  gboolean is_typed = self->before_edit != NULL;
  if (!is_typed)
    cw_history_end_step (history);
  cw_replace_context_edit_table (self->context, table);
  if (!is_typed)
    cw_history_end_step (history);
}

gboolean
cw_rule_sheet_withholds (CwRuleSheet *self, const char *text)
{
  if (self->table_columns == NULL || self->before_edit == NULL ||
      !cw_text_is_blank (cw_text (text)))
    return FALSE;
  guint row = cw_rule_sheet_get_row (self, self->position);
  for (CwUsage usage = CW_FIRST_TEST; usage < cw_spread_get_end (self->cells); usage++)
    if (usage != self->usage &&
        !cw_text_is_blank (cw_manual_rules_get_cell (self->cells, row, usage)))
      return FALSE;
  return *text != '\0' || row + 1 < self->cells->n_rows;
}

void
cw_rule_sheet_follow_row (CwRuleSheet *self)
{
  const CwTable *table = self->context->table;
  if (self->cells_source == NULL || self->edit_step != self->context->edit_step ||
      self->context->rule < 0 || cw_table_equal (self->cells_source, table))
    return;

  /* The filter still lists the rows by their old numbers. Lifting it comes back here. */
  if (cw_row_filter_get_rows (self->context->filter) != NULL)
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "table.show-all", NULL);
      return;
    }
  guint row = (guint) self->context->rule;
  guint found = row < self->cells_source->n_rows
                    ? cw_table_find_row (table, self->cells_source, row)
                    : table->n_rows;
  if (found == CW_NO_ROW)
    cw_rule_sheet_stop_editing (self);
  self->position = self->anchor = found != CW_NO_ROW ? found : row;
  gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->rows), self->position, TRUE);
  cw_replace_context_set_rule (self->context, (int) self->position);
}

/* As a row that goes and comes again, so that the row that it passes stays untouched. */
void
cw_rule_sheet_move_table_row (CwRuleSheet *self, int step)
{
  CwHistory *history = cw_document_get_history (self->context->document);
  guint from = (guint) self->context->rule, to = from + step;
  g_autoptr (CwTable) row = cw_table_select_rows (self->cells, &from, 1);
  g_autoptr (CwTable) without = cw_table_splice (self->cells, from, 1, NULL);
  g_autoptr (CwTable) moved = cw_table_splice (without, to, 0, row);
  cw_rule_sheet_stop_editing (self);
  cw_history_end_step (history);
  cw_history_begin_group (history);
  cw_rule_sheet_store_table (self, without);
  cw_rule_sheet_store_table (self, moved);
  cw_history_end_group (history);
  cw_rule_sheet_select (self, &to, 1, CW_USAGE_NONE);
}
