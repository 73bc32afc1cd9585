#include "widget-test.h"

#include "widgets/cw-lazy-list.h"
#include "widgets/cw-visible-text.h"
#include "widgets/grid/cw-grid-private.h"

typedef struct
{
  GtkWindow *window;
  CwGrid *grid;
  CwTable *table;
  guint n_dressed;
} Fixture;

static GtkWindow *
show_scrolled (gpointer widget)
{
  return show_widget (g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", widget, NULL));
}

/* Every column holds the row's number. */
static CwTable *
make_table (guint n_rows, guint n_columns)
{
  g_autoptr (CwSchema) schema = cw_schema_new ("test", CW_NOTATION_PLAIN);
  g_autoptr (CwColumn) cells = cw_column_new ();
  g_autofree CwColumn **columns = g_new (CwColumn *, n_columns);
  char text[16];

  for (guint row = 0; row < n_rows; row++)
    cw_column_append (cells, (CwText){ text, g_snprintf (text, sizeof text, "%u", row) }, FALSE);
  for (guint i = 0; i < n_columns; i++)
    {
      g_snprintf (text, sizeof text, "c%u", i);
      cw_schema_add (schema, text, NULL, CW_VALUE_TEXT);
      columns[i] = cw_column_ref (cells);
    }
  return cw_table_new (schema, columns, NULL);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->grid = CW_GRID (cw_grid_new ());
  f->table = make_table (1000000, 500);
  cw_grid_set_table (f->grid, f->table, NULL);
  f->window = show_scrolled (f->grid);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  gtk_window_destroy (f->window);
  cw_table_unref (f->table);
}

static void
move (Fixture *f, int rows, int columns, gboolean extend)
{
  gtk_widget_activate_action (GTK_WIDGET (f->grid), "grid.move", "(iib)", rows, columns, extend);
}

static void
assert_cursor (Fixture *f, guint expected_row, guint expected_column)
{
  guint row, column;

  g_assert_true (cw_grid_get_cursor (f->grid, &row, &column));
  g_assert_cmpuint (row, ==, expected_row);
  g_assert_cmpuint (column, ==, expected_column);
}

static void
assert_selection (Fixture *f, gboolean with_titles, const char *expected)
{
  g_autofree char *text = cw_grid_dup_selection (f->grid, with_titles);
  g_assert_cmpstr (text, ==, expected);
}

static void
count_cells (guint row, guint column, CwGridCell *cell, gpointer data)
{
  ((Fixture *) data)->n_dressed += row > 900000;
}

static void
test_draws_only_the_view (Fixture *f, gconstpointer data)
{
  cw_grid_set_cell_func (f->grid, count_cells, f);
  cw_grid_set_cursor (f->grid, 999999, 499);
  wait_for_frame (f->grid);
  g_assert_cmpuint (f->n_dressed, >, 100);
  g_assert_cmpuint (f->n_dressed, <, 4000);
}

static void
test_keyboard (Fixture *f, gconstpointer data)
{
  g_assert_false (cw_grid_get_cursor (f->grid, NULL, NULL));
  move (f, 1, 0, FALSE);
  assert_cursor (f, 0, 0);
  move (f, -1, 0, FALSE);
  assert_cursor (f, 0, 0);
  move (f, 1, 0, FALSE);
  assert_selection (f, FALSE, "1");
  move (f, 1, 1, TRUE);
  assert_cursor (f, 2, 1);
  assert_selection (f, FALSE, "1\t1\n2\t2\n");
  assert_selection (f, TRUE, "c0\tc1\n1\t1\n2\t2\n");
  move (f, 2000000, 2000000, FALSE);
  assert_cursor (f, 999999, 499);
}

static void
test_cursor_follows_its_row (Fixture *f, gconstpointer data)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_append_vals (rows, (guint[]){ 3, 70, 5000 }, 3);
  cw_grid_set_cursor (f->grid, 70, 2);
  cw_grid_set_table (f->grid, f->table, rows);
  assert_cursor (f, 70, 2);
  move (f, 1, 0, FALSE);
  assert_cursor (f, 5000, 2);

  g_autoptr (CwTable) small = make_table (10, 1);
  cw_grid_set_table (f->grid, small, NULL);
  wait_for_frame (f->grid);
  g_assert_false (cw_grid_get_cursor (f->grid, NULL, NULL));

  cw_grid_set_table (f->grid, NULL, NULL);
  move (f, 1, 0, FALSE);
  wait_for_frame (f->grid);
  g_assert_false (cw_grid_get_cursor (f->grid, NULL, NULL));
}

static void
fill_extra (guint row, guint column, CwGridCell *cell, gpointer data)
{
  if (column == 500)
    cell->text = cw_text (row == 0 ? "a\tb" : "\"c\" d");
}

static void
test_extra_columns (Fixture *f, gconstpointer data)
{
  cw_grid_set_extra_columns (f->grid, (const char *[]){ "Hits", NULL });
  cw_grid_set_cell_func (f->grid, fill_extra, NULL);
  cw_grid_set_cursor (f->grid, 0, 500);
  assert_selection (f, FALSE, "a\tb");
  move (f, 1, 1, TRUE);
  assert_cursor (f, 1, 0);
  assert_selection (f, TRUE, "Hits\tc0\n\"a\tb\"\t0\n\"\"\"c\"\" d\"\t1\n");
}

static void
test_columns_stay_in_view (Fixture *f, gconstpointer data)
{
  int width = gtk_widget_get_width (GTK_WIDGET (f->grid));

  cw_grid_scroll_to_columns (f->grid, 200, 2);
  wait_until (cw_grid_get_view (f->grid).last.column >= 201);
  gtk_window_set_default_size (f->window, width / 2, 400);
  wait_until (gtk_widget_get_width (GTK_WIDGET (f->grid)) < width);
  g_assert_cmpint (cw_grid_get_view (f->grid).first.column, <=, 200);
  g_assert_cmpint (cw_grid_get_view (f->grid).last.column, >=, 201);
}

static void
test_focus_names_the_cell (Fixture *f, gconstpointer data)
{
  gtk_widget_grab_focus (GTK_WIDGET (f->grid));
  cw_grid_set_cursor (f->grid, 4, 1);

  GtkWidget *first = gtk_window_get_focus (f->window);
  gtk_test_accessible_assert_role (first, GTK_ACCESSIBLE_ROLE_GRID_CELL);
  gtk_test_accessible_assert_property (first, GTK_ACCESSIBLE_PROPERTY_LABEL, "4, c1, row 5");

  move (f, 1, 0, FALSE);
  GtkWidget *second = gtk_window_get_focus (f->window);
  g_assert_true (second != first);
  gtk_test_accessible_assert_property (second, GTK_ACCESSIBLE_PROPERTY_LABEL, "5, c1, row 6");
}

static void
test_headings_are_whole (void)
{
  static const char *const headings[] = { "Organization Name", "Общежитие и жилище", "組織の名前" };
  g_autoptr (CwTable) table = make_table (2, G_N_ELEMENTS (headings));
  CwGrid *grid = CW_GRID (cw_grid_new ());
  GHashTableIter iter;
  gpointer layout;

  cw_grid_set_table (grid, table, NULL);
  GtkWindow *window = show_scrolled (grid);
  for (guint i = 0; i < G_N_ELEMENTS (headings); i++)
    cw_grid_set_column_heading (grid, i, headings[i], NULL);
  wait_for_frame (grid);

  g_assert_cmpuint (g_hash_table_size (grid->layouts), >, G_N_ELEMENTS (headings));
  g_hash_table_iter_init (&iter, grid->layouts);
  while (g_hash_table_iter_next (&iter, NULL, &layout))
    g_assert_false (pango_layout_is_ellipsized (layout));
  gtk_window_destroy (window);
}

static void
test_visible_text (void)
{
  static const char *const cases[][2] = {
    { "a b", "a b" },
    { " a  b ", "·a··b·" },
    { "a\tb\r\nc\n", "a→b¶c¶" },
    { "a\u00a0b", "a°b" },
    { "a\u200bb\u00ad", "aU+200BbU+00AD" },
    { "\u0645\u200c\u0645", "\u0645\u200c\u0645" },
    { "<b>é</b>", "<b>é</b>" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *shown = cw_visible_text (cw_text (cases[i][0]), NULL);
      g_assert_cmpstr (shown, ==, cases[i][1]);
    }
}

static GtkWidget *
make_button (gpointer n_made)
{
  ++*(guint *) n_made;
  return gtk_button_new ();
}

static void
bind_button (GtkWidget *row, guint position, gpointer data)
{
  g_autofree char *label = g_strdup_printf ("<%u>", position);
  gtk_button_set_label (GTK_BUTTON (row), label);
}

static void
test_lazy_list (void)
{
  CwLazyList *list = g_object_new (CW_TYPE_LAZY_LIST, NULL);
  guint n_made = 0;

  cw_lazy_list_set_funcs (list, make_button, bind_button, &n_made);
  cw_lazy_list_set_n_rows (list, 100000);
  GtkWindow *window = show_scrolled (list);
  g_assert_true (shows_text (list, "<10>"));

  gtk_widget_grab_focus (cw_lazy_list_reveal (list, 5000));
  for (int i = 0; i < 40; i++)
    {
      wait_for_frame (list);
      gtk_widget_child_focus (GTK_WIDGET (window), GTK_DIR_TAB_FORWARD);
    }
  g_assert_cmpstr (gtk_button_get_label (GTK_BUTTON (gtk_window_get_focus (window))), ==, "<5040>");
  g_assert_cmpuint (n_made, <, 40);

  cw_lazy_list_set_n_rows (list, 2);
  wait_for_frame (list);
  g_assert_true (shows_text (list, "<1>"));
  g_assert_false (shows_text (list, "<2>"));
  gtk_window_destroy (window);
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/grid/draws-only-the-view", Fixture, NULL, set_up, test_draws_only_the_view,
              tear_down);
  g_test_add ("/grid/keyboard", Fixture, NULL, set_up, test_keyboard, tear_down);
  g_test_add ("/grid/cursor-follows-its-row", Fixture, NULL, set_up, test_cursor_follows_its_row,
              tear_down);
  g_test_add ("/grid/columns-stay-in-view", Fixture, NULL, set_up, test_columns_stay_in_view,
              tear_down);
  g_test_add ("/grid/extra-columns", Fixture, NULL, set_up, test_extra_columns, tear_down);
  g_test_add ("/grid/focus-names-the-cell", Fixture, NULL, set_up, test_focus_names_the_cell,
              tear_down);
  g_test_add_func ("/grid/headings-are-whole", test_headings_are_whole);
  g_test_add_func ("/grid/visible-text", test_visible_text);
  g_test_add_func ("/grid/lazy-list", test_lazy_list);
  return g_test_run ();
}
