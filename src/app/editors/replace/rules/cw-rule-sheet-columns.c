/* Which columns the sheet shows. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "editors/replace/rules/cw-rule-sheet-private.h"
#include "widgets/cw-widget-util.h"

static GtkColumnViewColumn *
view_column_new (CwRuleSheet *self, int column, const char *title, int width)
{
  GtkColumnViewColumn *view_column =
      gtk_column_view_column_new (title, cw_position_list_create_factory (self->rows, column));
  g_object_set (view_column, "fixed-width", width, "visible", width > 0, "resizable", width == 0,
                NULL);
  return view_column;
}

void
cw_rule_sheet_add_columns (CwRuleSheet *self)
{
  GtkColumnView *view = GTK_COLUMN_VIEW (self->view);
  self->order = g_array_new (FALSE, FALSE, sizeof (CwUsage));
  self->view_columns = g_ptr_array_new_with_free_func (g_object_unref);
  for (int column = CW_SHEET_NUMBER; column < CW_FIRST_TEST; column++)
    g_ptr_array_add (self->view_columns,
                     view_column_new (self, column, "", column == CW_SHEET_NUMBER ? 42 : 0));

  CwUsage usages[CW_MANUAL_N_COLUMNS];
  g_autoptr (GtkColumnViewColumn) hits = view_column_new (self, CW_SHEET_HITS, _ ("Hits"), 92);
  gtk_column_view_append_column (view, self->view_columns->pdata[CW_SHEET_NUMBER]);
  for (guint i = 0, n = cw_column_set_list (~CW_COLUMN_BIT (CW_USAGE_WHEN), usages); i < n; i++)
    gtk_column_view_append_column (view, self->view_columns->pdata[usages[i]]);
  gtk_column_view_append_column (view, hits);
}

int
cw_rule_sheet_find_column (CwRuleSheet *self, CwUsage usage)
{
  int place = (int) self->order->len - 1;
  while (place >= 0 && g_array_index (self->order, CwUsage, place) != usage)
    place--;
  return place;
}

CwUsage
cw_rule_sheet_get_column_at (CwRuleSheet *self, int place)
{
  return (guint) place < self->order->len ? g_array_index (self->order, CwUsage, place)
                                          : CW_USAGE_NONE;
}

const char *
cw_rule_sheet_get_title (CwRuleSheet *self, CwUsage usage)
{
  int tested = usage >= CW_FIRST_TEST ? cw_rule_sheet_get_data_column (self, usage) : -1;
  if (tested >= 0 && self->context->schema != NULL)
    return self->context->schema->columns[tested].name;
  return usage >= CW_FIRST_TEST ? cw_spread_get_tested (self->cells, usage)
                                : cw_manual_rules_column_title (
                                      usage, cw_field_get_options (self->context->field)->match);
}

int
cw_rule_sheet_get_data_column (CwRuleSheet *self, CwUsage usage)
{
  const CwSchema *data = self->context->schema;
  if (self->table_columns != NULL)
    return -1;
  if (usage < CW_FIRST_TEST || data == NULL)
    return self->context->column;
  return cw_spread_find_data_column (self->cells, usage,
                                     cw_field_get_options (self->context->field)->keys, data);
}

/* Conditions start with a test of the field's own column, where the data has that. */
static void
update_cells (CwRuleSheet *self, CwTable *rules, gboolean has_tests)
{
  const CwReplaceContext *context = self->context;
  g_autoptr (CwTable) earlier = self->cells;
  g_autoptr (CwTable) earlier_source = self->cells_source;
  g_autoptr (GVariant) earlier_tested = self->tested;
  g_object_get (context->field, "tested", &self->tested, NULL);
  self->cells_source = has_tests ? cw_table_ref (rules) : NULL;
  if (!has_tests)
    self->cells = cw_table_ref (rules);
  else if (earlier != NULL && earlier_source == rules && earlier_tested == self->tested &&
           cw_spread_get_end (earlier) > CW_FIRST_TEST)
    self->cells = cw_table_ref (earlier);
  else
    self->cells = cw_spread_new (
        context->field,
        context->column >= 0 ? context->schema->columns[context->column].name : NULL);
}

/* GTK 4.8 puts the cells of an inserted column last in their rows, which is the order in which a
 * screen reader meets them. So the later columns are appended anew. */
static void
insert_view_column (CwRuleSheet *self, guint position, GtkColumnViewColumn *column)
{
  GtkColumnView *view = GTK_COLUMN_VIEW (self->view);
  GListModel *columns = gtk_column_view_get_columns (view);
  guint n_later = g_list_model_get_n_items (columns) - position;
  gtk_column_view_append_column (view, column);
  for (guint i = 0; i < n_later; i++)
    {
      g_autoptr (GtkColumnViewColumn) later = g_list_model_get_item (columns, position);
      gtk_column_view_remove_column (view, later);
      gtk_column_view_append_column (view, later);
    }
}

static void
list_columns (CwRuleSheet *self, CwUsage end)
{
  CwUsage usages[CW_MANUAL_N_COLUMNS];
  g_array_set_size (self->order, 0);
  for (CwUsage test = CW_FIRST_TEST; test < end; test++)
    {
      g_array_append_val (self->order, test);
      if (test < self->view_columns->len)
        continue;
      g_ptr_array_add (self->view_columns, view_column_new (self, (int) test, "", 0));
      insert_view_column (self, self->order->len, self->view_columns->pdata[test]);
    }
  g_array_append_vals (self->order, usages,
                       cw_column_set_list (self->columns & ~CW_COLUMN_BIT (CW_USAGE_WHEN), usages));
}

static int
get_first_in_view (CwRuleSheet *self)
{
  return CW_FIRST_TEST + (int) (gtk_adjustment_get_value (self->tests_in_view) + 0.5);
}

static int
get_last_in_view (CwRuleSheet *self)
{
  return get_first_in_view (self) + (int) gtk_adjustment_get_page_size (self->tests_in_view) - 1;
}

static gboolean
is_in_view (CwRuleSheet *self, int column)
{
  return column < CW_FIRST_TEST ||
         (column >= get_first_in_view (self) && column <= get_last_in_view (self));
}

/* GTK 4.8 sets room aside for hidden columns too. */
static void
show_column (CwRuleSheet *self, CwUsage usage)
{
  GtkColumnViewColumn *column = self->view_columns->pdata[usage];
  gboolean listed = cw_rule_sheet_find_column (self, usage) >= 0;
  gboolean shown = listed && is_in_view (self, (int) usage);
  if (shown != gtk_column_view_column_get_visible (column))
    g_object_set (column, "visible", shown, "expand", shown && usage != CW_USAGE_SHARE,
                  "fixed-width", 0, NULL);
  if (listed)
    gtk_column_view_column_set_title (column, cw_rule_sheet_get_title (self, usage));
}

/* The characters of the largest count and the largest amount. */
static int
count_widest_hits (const CwRuleMarks *marks)
{
  guint64 hits = 0;
  CwValue sum = 0;
  for (guint row = 0; row < cw_matcher_get_rules (marks->matcher)->table->n_rows; row++)
    {
      hits = MAX (hits, marks->hits[row]);
      sum = MAX (sum, ABS (marks->amounts[row].sum));
    }
  g_autofree char *amount = cw_amount_dup_rounded (-sum, marks->stats->measures->type);
  g_autofree char *text = cw_counts_printf ("%'" G_GUINT64_FORMAT " · Σ %s", hits, amount);
  return (int) g_utf8_strlen (text, -1);
}

static void
show_hits_column (CwRuleSheet *self)
{
  GListModel *columns = gtk_column_view_get_columns (GTK_COLUMN_VIEW (self->view));
  g_autoptr (GtkColumnViewColumn) column =
      g_list_model_get_item (columns, g_list_model_get_n_items (columns) - 1);
  const CwRuleMarks *marks = &self->context->marks;
  g_autofree char *amounts = cw_rule_marks_dup_amount_title (marks);
  g_autofree char *title = g_strjoin (" · ", _ ("Hits"), amounts, NULL);
  gtk_column_view_column_set_title (column, title);

  /* Only a wide sheet can spare the room for a long title. */
  int least = gtk_widget_get_width (self->view) > 740
                  ? CLAMP (20 + 9 * (int) g_utf8_strlen (title, -1), 136, 260)
                  : 136;

  /* The marks come and go as rules are typed, and the columns should not move with them. */
  if (marks->hits != NULL)
    gtk_column_view_column_set_fixed_width (
        column, amounts != NULL ? MAX (least, 20 + 8 * count_widest_hits (marks)) : 92);
}

/* GTK cuts a long title off in the middle of a letter, and has no setting for its label. */
static void
shorten_titles (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    g_object_set (widget, "ellipsize", PANGO_ELLIPSIZE_END, "tooltip-text",
                  gtk_label_get_text (GTK_LABEL (widget)), NULL);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    shorten_titles (child);
}

void
cw_rule_sheet_reveal_cursor_column (CwRuleSheet *self)
{
  if (!is_in_view (self, (int) self->usage))
    gtk_adjustment_clamp_page (self->tests_in_view, self->usage - CW_FIRST_TEST,
                               self->usage - CW_FIRST_TEST + 1);
}

static void
show_tests (CwRuleSheet *self)
{
  for (CwUsage test = CW_FIRST_TEST; test < self->view_columns->len; test++)
    show_column (self, test);
  cw_rule_sheet_share_width (self);
}

/* The cursor stays in view. */
static void
tests_scrolled_cb (CwRuleSheet *self)
{
  if (cw_rule_sheet_get_rules (self) == NULL || self->cells == NULL)
    return;
  if (!is_in_view (self, (int) self->usage))
    {
      CwUsage nearest =
          CLAMP ((int) self->usage, get_first_in_view (self), get_last_in_view (self));
      show_column (self, nearest);
      cw_rule_sheet_move_cursor (self, self->position, nearest, CW_SELECT_KEEP);
    }
  show_tests (self);
}

/* The tests get the room that the other columns leave. */
static void
fit_tests (CwRuleSheet *self)
{
  int n = self->table_columns != NULL ? (int) self->order->len
                                      : (int) cw_spread_get_end (self->cells) - CW_FIRST_TEST;
  int n_fitting = cw_rule_sheet_count_fitting_tests (self, n);

  g_signal_handlers_block_by_func (self->tests_in_view, tests_scrolled_cb, self);
  gtk_adjustment_configure (self->tests_in_view, gtk_adjustment_get_value (self->tests_in_view), 0,
                            n, 1, n_fitting, n_fitting);
  cw_rule_sheet_reveal_cursor_column (self);
  g_signal_handlers_unblock_by_func (self->tests_in_view, tests_scrolled_cb, self);
  gtk_widget_set_visible (self->tests_bar, n_fitting < n);
  show_tests (self);
}

static void
refit_cb (gpointer sheet)
{
  CwRuleSheet *self = sheet;
  self->fitting = 0;
  if (cw_rule_sheet_get_rules (self) == NULL || self->cells == NULL)
    return;
  show_hits_column (self);
  fit_tests (self);
}

/* Columns cannot be hidden while they are being laid out. */
static void
resized_cb (CwRuleSheet *self)
{
  if (self->fitting == 0 && self->context != NULL)
    self->fitting = g_idle_add_once (refit_cb, self);
}

GtkWidget *
cw_rule_sheet_create_tests_bar (CwRuleSheet *self)
{
  self->tests_in_view = gtk_adjustment_new (0, 0, 0, 1, 1, 0);
  self->tests_bar =
      g_object_new (GTK_TYPE_SCROLLBAR, "adjustment", self->tests_in_view, "visible", FALSE, NULL);
  cw_widget_set_label (self->tests_bar, "%s", _ ("Tested columns"));
  g_signal_connect_object (self->tests_in_view, "value-changed", G_CALLBACK (tests_scrolled_cb),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)), "changed",
                           G_CALLBACK (resized_cb), self, G_CONNECT_SWAPPED);
  return self->tests_bar;
}

static void
list_manual_columns (CwRuleSheet *self, CwTable *rules, gboolean keeps_cursor)
{
  /* A column stays while the cursor is in it, even if it is now empty. */
  CwColumnSet requested =
      (self->show_dates ? CW_DATE_COLUMNS : 0) |
      (keeps_cursor && self->usage < CW_FIRST_TEST ? CW_COLUMN_BIT (self->usage) : 0);
  self->columns = cw_manual_rules_get_columns (rules, cw_field_get_options (self->context->field),
                                               self->context->value_type, requested);
  gboolean has_tests = (self->columns & CW_COLUMN_BIT (CW_USAGE_WHEN)) != 0;
  update_cells (self, rules, has_tests);
  list_columns (self, cw_spread_get_end (self->cells));
  cw_widget_set_class (self, "tests", has_tests);
}

void
cw_rule_sheet_show_columns (CwRuleSheet *self, gboolean keeps_cursor)
{
  CwTable *rules = cw_rule_sheet_get_rules (self);
  if (self->table_columns != NULL)
    list_columns (self, CW_FIRST_TEST + cw_rule_sheet_spread_table (self, rules));
  else
    list_manual_columns (self, rules, keeps_cursor);
  guint last = cw_rule_sheet_get_line (self, rules->n_rows) - 1;
  for (CwUsage usage = CW_USAGE_VALUE; usage < CW_FIRST_TEST; usage++)
    show_column (self, usage);
  gtk_column_view_column_set_fixed_width (self->view_columns->pdata[CW_SHEET_NUMBER],
                                          last < 1000     ? 42
                                          : last < 100000 ? 68
                                                          : 92);
  show_hits_column (self);
  if (cw_rule_sheet_find_column (self, self->usage) < 0)
    {
      g_clear_pointer (&self->before_edit, cw_table_unref);
      self->usage = self->entry_usage = cw_rule_sheet_get_column_at (self, 0);
    }
  fit_tests (self);
  shorten_titles (gtk_widget_get_first_child (self->view));
}
