#include "config.h"

#include "editors/replace/tables/cw-external-page.h"

#include <glib/gi18n-lib.h>

#include "document/cw-node-files.h"
#include "editors/cw-labels.h"
#include "editors/replace/tables/cw-usage-list.h"
#include "project/rules/cw-condition-advice.h"
#include "suggest/cw-usage-advice.h"
#include "widgets/cw-pane-width.h"
#include "widgets/cw-widget-util.h"
#include "widgets/grid/cw-grid.h"

/* At the least. */
#define ROWS_IN_VIEW 8

struct _CwExternalPage
{
  AdwBin parent_instance;

  CwUsageList *usage_list;
  CwGrid *grid;
  GtkWidget *header_button;

  CwReplaceContext *context;
  gboolean seeks_own_rows;  /* another field is on show, whose rows are not known yet */
  const char *amount_title; /* (nullable), interned: of the column after the hits */
  char hits[64];            /* the text of the cell being drawn */
};

G_DEFINE_FINAL_TYPE (CwExternalPage, cw_external_page, ADW_TYPE_BIN)

static CwTable *
get_table (CwExternalPage *self)
{
  return self->context->shows_manual ? NULL : self->context->table;
}

static CwNode *
get_origin (CwExternalPage *self)
{
  CwNode *source = cw_replace_context_get_port_source (self->context, self->context->port);
  return source != NULL ? cw_node_find_origin (source) : NULL;
}

static void
mark_cell (guint row, guint column, CwGridCell *cell, gpointer data)
{
  CwExternalPage *self = data;
  const CwTable *table = get_table (self);
  const CwRuleMarks *marks = &self->context->marks;
  if (table != cw_grid_get_table (self->grid))
    return;
  if (column < table->schema->n_columns)
    {
      if (cw_usage_list_get_usages (self->usage_list)[column] == CW_USAGE_NONE ||
          cw_rule_marks_is_foreign (marks, row))
        cell->mark = CW_CELL_DIMMED;
      return;
    }

  if (column > table->schema->n_columns)
    {
      g_autofree char *amount = cw_rule_marks_format_amount (marks, row);
      g_strlcpy (self->hits, amount != NULL ? amount : "", sizeof self->hits);
      cell->text = cw_text (self->hits);
      return;
    }

  g_autofree char *hits = cw_rule_marks_format_hits (marks, row);
  g_strlcpy (self->hits, hits, sizeof self->hits);
  cell->text = cw_text (self->hits);
  cell->tooltip = cw_rule_marks_describe (marks, row);
  if (cell->tooltip != NULL)
    cell->mark = CW_CELL_WARNING;
  else if (g_str_equal (self->hits, "0"))
    cell->mark = CW_CELL_DIMMED;
}

static void
cursor_moved_cb (CwExternalPage *self)
{
  guint row;
  if (get_table (self) != NULL && gtk_widget_get_visible (GTK_WIDGET (self)))
    cw_replace_context_set_rule (self->context,
                                 cw_grid_get_cursor (self->grid, &row, NULL) ? (int) row : -1);
}

static void
cell_activated_cb (CwExternalPage *self, guint row, guint column)
{
  g_signal_emit_by_name (self, "cell-activated", row, column);
}

/* In a long codebook the field's own rows may be far down. */
static void
scroll_to_own_rows (CwExternalPage *self, const CwTable *table)
{
  const CwRuleMarks *marks = &self->context->marks;
  if (!self->seeks_own_rows || marks->matcher == NULL)
    return;
  self->seeks_own_rows = FALSE;
  guint first = 0;
  while (first < table->n_rows && cw_rule_marks_is_foreign (marks, first))
    first++;
  guint end = first;
  while (end < MIN (table->n_rows, first + ROWS_IN_VIEW) && !cw_rule_marks_is_foreign (marks, end))
    end++;
  if (end > first && cw_matcher_get_rules (marks->matcher)->own_rows != NULL)
    cw_grid_go_to_row (self->grid, end - 1);
}

static void
switched_cb (CwExternalPage *self)
{
  self->seeks_own_rows = TRUE;
}

static void
context_changed_cb (CwExternalPage *self)
{
  CwTable *table = get_table (self);
  guint n = table != NULL ? table->schema->n_columns : 0;
  g_autofree CwUsage *usages =
      table != NULL ? cw_replace_context_dup_usages (self->context, self->context->port) : NULL;
  gtk_widget_set_visible (self->header_button, get_origin (self) != NULL);
  cw_usage_list_set_table (self->usage_list, table, usages);
  if (table != NULL)
    cw_usage_list_limit_to_match (
        self->usage_list, cw_field_get_options (self->context->field)->match,
        self->context->value_type, self->context->tab == CW_HOME_CORRECTIONS);

  CwRowFilter *filter = self->context->filter;
  cw_grid_set_column_order (self->grid, cw_usage_list_get_order (self->usage_list));
  cw_grid_set_table (self->grid, table, table != NULL ? cw_row_filter_get_rows (filter) : NULL);
  g_autofree char *title = cw_rule_marks_dup_amount_title (&self->context->marks);
  if (g_strcmp0 (title, self->amount_title) != 0)
    cw_grid_set_extra_columns (self->grid, (const char *[]){ _ ("Hits"), title, NULL });
  self->amount_title = g_intern_string (title);
  for (guint i = 0; i < n; i++)
    cw_grid_set_column_subtitle (self->grid, i, cw_usage_label (usages[i]));
  if (table != NULL)
    scroll_to_own_rows (self, table);
}

/* This also drops the usage of any column that has gone from the table. */
static void
usage_chosen_cb (CwExternalPage *self)
{
  cw_replace_context_set_usages (self->context, self->context->port,
                                 cw_usage_list_get_usages (self->usage_list));
}

static void
propose_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwExternalPage *self = CW_EXTERNAL_PAGE (widget);
  CwTable *table = get_table (self);
  g_autofree CwUsage *usages = g_new0 (CwUsage, table->schema->n_columns);
  cw_suggest_usages (table, self->context->preview->input, usages);
  const CwFieldOptions *options = cw_field_get_options (self->context->field);
  if (options->match == CW_MATCH_CONDITIONS && self->context->schema != NULL)
    cw_suggest_condition_usages (table, self->context->schema, options, usages);
  cw_replace_context_set_usages (self->context, self->context->port, usages);
}

static void
header_clicked_cb (CwExternalPage *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-setting", "(ss)",
                              cw_node_get_id (get_origin (self)), "header");
}

static void
cw_external_page_class_init (CwExternalPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_type_ensure (CW_TYPE_GRID);
  g_type_ensure (CW_TYPE_USAGE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-external-page.ui");
  gtk_widget_class_bind_template_child (widget_class, CwExternalPage, usage_list);
  gtk_widget_class_bind_template_child (widget_class, CwExternalPage, grid);
  gtk_widget_class_bind_template_child (widget_class, CwExternalPage, header_button);
  gtk_widget_class_bind_template_callback (widget_class, header_clicked_cb);
  gtk_widget_class_bind_template_callback (widget_class, usage_chosen_cb);
  gtk_widget_class_bind_template_callback (widget_class, cursor_moved_cb);
  gtk_widget_class_bind_template_callback (widget_class, cell_activated_cb);
  g_signal_new ("cell-activated", CW_TYPE_EXTERNAL_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
  gtk_widget_class_install_action (widget_class, "external.propose", NULL, propose_action);
}

static void
cw_external_page_init (CwExternalPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_pane_follow_window (adw_bin_get_child (ADW_BIN (self)), 14, 160, 270);
  cw_widget_name_buttons (GTK_WIDGET (self));
  cw_widget_set_label (self->header_button, "%s",
                       gtk_button_get_label (GTK_BUTTON (self->header_button)));
}

void
cw_external_page_set_context (CwExternalPage *self, CwReplaceContext *context)
{
  cw_replace_context_watch (context, &self->context, self, G_CALLBACK (context_changed_cb));
  g_signal_connect_object (context, "switched", G_CALLBACK (switched_cb), self, G_CONNECT_SWAPPED);
  cw_grid_set_extra_columns (self->grid, (const char *[]){ _ ("Hits"), NULL });
  cw_grid_set_cell_func (self->grid, mark_cell, self);
}

void
cw_external_page_reveal_row (CwExternalPage *self, guint row)
{
  const CwTable *table = get_table (self);
  if (table == NULL || row >= table->n_rows)
    return;
  self->seeks_own_rows = FALSE;
  cw_grid_go_to_row (self->grid, row);
  gtk_widget_grab_focus (GTK_WIDGET (self->grid));
  cursor_moved_cb (self);
}

void
cw_external_page_reveal_usages (CwExternalPage *self)
{
  cw_widget_reveal (GTK_WIDGET (self->usage_list));
}
