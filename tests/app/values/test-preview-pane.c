#include "widget-test.h"

#include "preview/cw-preview-pane.h"
#include "run/cw-run.h"
#include "widgets/grid/cw-grid-private.h"

typedef struct
{
  GtkWindow *window;
  CwDocument *document;
  CwPreviewPane *pane;
  CwField *field;
  char *activated;
} Fixture;

static const char orders[] = "id,city\n1,Paris\n2,Lodnon\n3,=1+1\n4,london\n5,=1+1\n6,Rome\n";

static void
rule_activated_cb (Fixture *f, guint input_column, CwRuleHome home, guint row)
{
  g_free (f->activated);
  f->activated =
      g_strdup_printf ("%u %s %u", input_column, home == CW_HOME_MANUAL ? "manual" : "table", row);
}

static void
open_pane (Fixture *f, const char *data)
{
  g_free (write_test_file ("orders.csv", data));
  g_free (write_test_file ("cities.csv", "name,code\nParis,PAR\nLondon,LON\nRome,Rome\n"));
  f->document =
      open_nodes ("{'id': 'orders', 'type': 'read', 'path': 'orders.csv'},"
                  "{'id': 'cities', 'type': 'read', 'path': 'cities.csv'},"
                  "{'id': 'r', 'type': 'replace', 'input': 'orders',"
                  " 'tables': [{'input': 'cities', 'usage': {'name': 'value', 'code': 'replace'}}],"
                  " 'fields': [{'name': 'city', 'method': 'table', 'table': 1}]}");
  f->field = cw_replace_node_get_field (get_node (f->document, "r"), 0);
  f->pane = g_object_new (CW_TYPE_PREVIEW_PANE, NULL);
  g_signal_connect_swapped (f->pane, "rule-activated", G_CALLBACK (rule_activated_cb), f);
  f->window = show_widget (GTK_WIDGET (f->pane));
  g_assert_true (shows_text (f->pane, "No Node Selected"));

  g_autoptr (CwPreviewer) previewer = cw_previewer_new (f->document, get_node (f->document, "r"));
  cw_preview_pane_set_previewer (f->pane, previewer);
  wait_until (shows_text (f->pane, "in “city”"));
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  gtk_window_destroy (f->window);
  g_object_unref (f->document);
  g_free (f->activated);
}

static CwGrid *
get_grid (Fixture *f)
{
  return find_widget (f->pane, CW_TYPE_GRID, NULL, NULL);
}

static void
assert_rows (Fixture *f, const char *expected)
{
  gtk_widget_activate_action (GTK_WIDGET (get_grid (f)), "grid.select-all", NULL);

  g_autofree char *text = cw_grid_dup_selection (get_grid (f), TRUE);
  g_assert_cmpstr (g_strdelimit (text, "\t", '|'), ==, expected);
}

static void
test_filters (Fixture *f, gconstpointer data)
{
  open_pane (f, orders);
  g_assert_true (shows_text (f->pane, "6 rows · 2 changes in “city”"));
  click (f->pane, "Only Changed");
  assert_rows (f, "id|city (before)|city (after)\n1|Paris|PAR\n4|london|LON\n");
  click (f->pane, "Only Unmatched");
  assert_rows (f, "id|city (before)|city (after)\n2|Lodnon|Lodnon\n3|=1+1|=1+1\n5|=1+1|=1+1\n");
}

static void
test_blank_is_not_unmatched (Fixture *f, gconstpointer data)
{
  open_pane (f, "id,city\n1,\n2,Oslo\n");
  click (f->pane, "Only Unmatched");
  assert_rows (f, "id|city (before)|city (after)\n2|Oslo|Oslo\n");
}

static void
test_added_columns (Fixture *f, gconstpointer data)
{
  open_pane (f, "city,id\nParis,1\n");
  g_object_set (f->field, "output", CW_OUTPUT_ADD, "flag", TRUE, "other", CW_OTHER_EMPTY, NULL);
  g_free (write_test_file ("orders.csv", "city,id\nParis,1\nOslo,2\n"));
  wait_until (shows_text (f->pane, "2 rows"));
  assert_rows (f, "city|city_Replace|city_Replaced|id\nParis|PAR|true|1\nOslo||false|2\n");
}

static void
assert_header (Fixture *f, int column, const char *heading, const char *subtitle)
{
  g_assert_cmpstr (cw_grid_column_heading (cw_grid_column (get_grid (f), column)).data, ==,
                   heading);
  g_assert_cmpstr (cw_grid_column (get_grid (f), column)->subtitle, ==, subtitle);
}

static void
test_headers (Fixture *f, gconstpointer data)
{
  open_pane (f, orders);
  assert_header (f, 0, "id", NULL);
  assert_header (f, 1, "city", "Before");
  assert_header (f, 2, "city", "After");

  g_object_set (get_node (f->document, "r"), "columns",
                g_variant_new_parsed ("{'id': '', 'city': 'code'}"), NULL);
  wait_until (cw_grid_column (get_grid (f), 0)->subtitle != NULL);
  assert_header (f, 0, "id", "Left out");
  assert_header (f, 1, "city", "Before");
  assert_header (f, 2, "code", "After");
}

static void
test_long_cells_get_spare_room (Fixture *f, gconstpointer data)
{
  open_pane (f, "id,city\n1,A name that is a good deal wider than a column is by itself\n");
  wait_for_frame (f->pane);

  const CwGridColumn *column = cw_grid_column (get_grid (f), 1);
  g_assert_cmpint (column->natural, >, 300);
  g_assert_cmpint (column->width, ==, column->natural);
}

static void
test_list (Fixture *f, gconstpointer data)
{
  open_pane (f, "id,city\n1,Paris; Oslo\n2,Paris; London\n");
  g_object_set (f->field, "separator", ";", NULL);
  wait_until (shows_text (f->pane, "2 changes"));
  click (f->pane, "Only Unmatched");
  assert_rows (f, "id|city (before)|city (after)\n1|Paris; Oslo|PAR; Oslo\n");
  cw_grid_set_cursor (get_grid (f), 0, 2);
  wait_until (shows_text (f->pane, "Row 2 of cities.csv") && shows_text (f->pane, "Oslo"));
}

static void
test_why (Fixture *f, gconstpointer data)
{
  open_pane (f, orders);
  cw_grid_set_cursor (get_grid (f), 3, 2);
  wait_until (shows_text (f->pane, "Row 3 of cities.csv"));
  click (f->pane, "Show Rule");
  g_assert_cmpstr (f->activated, ==, "1 table 1");

  cw_grid_set_cursor (get_grid (f), 3, 0);
  g_assert_true (shows_text (f->pane, "“id” is not replaced"));
  g_assert_false (shows_text (f->pane, "Show Rule"));
}

static CwCellMark
get_mark (Fixture *f, int row, int column)
{
  g_auto (CwGridCell) cell = cw_grid_get_cell (get_grid (f), (CwSpot){ row, column });
  return cell.mark;
}

static void
test_default_is_no_success (Fixture *f, gconstpointer data)
{
  open_pane (f, orders);
  g_object_set (f->field, "other", CW_OTHER_VALUE, "other-value", "UNALLOCATED", NULL);
  wait_until (shows_text (f->pane, "5 changes"));
  g_assert_cmpint (get_mark (f, 0, 2), ==, CW_CELL_CHANGED);
  g_assert_cmpint (get_mark (f, 1, 2), ==, CW_CELL_UNMATCHED);
}

static void
test_tidied_is_not_unmatched (Fixture *f, gconstpointer data)
{
  open_pane (f, "id,city\n1,Oslo\n2,BERN\n");
  g_assert_cmpint (get_mark (f, 1, 1), ==, CW_CELL_UNMATCHED);
  g_object_set (f->field, "method", CW_METHOD_MANUAL, "letter-case", CW_CASE_UPPER, NULL);
  wait_until (shows_text (f->pane, "1 change"));
  g_assert_cmpint (get_mark (f, 0, 1), !=, CW_CELL_UNMATCHED);
  g_assert_cmpint (get_mark (f, 1, 1), !=, CW_CELL_UNMATCHED);
  g_assert_cmpint (get_mark (f, 0, 2), ==, CW_CELL_CHANGED);
}

static void
show_node (Fixture *f, const char *id)
{
  g_autoptr (CwPreviewer) previewer = cw_previewer_new (f->document, get_node (f->document, id));

  cw_preview_pane_set_previewer (f->pane, previewer);
  wait_until (!cw_previewer_get_busy (previewer) && cw_previewer_get_preview (previewer) != NULL);
}

static void
assert_titles (Fixture *f, const char *expected)
{
  gtk_widget_activate_action (GTK_WIDGET (get_grid (f)), "grid.select-all", NULL);

  g_autofree char *text = cw_grid_dup_selection (get_grid (f), TRUE);
  *strchr (text, '\n') = '\0';
  g_assert_cmpstr (g_strdelimit (text, "\t", '|'), ==, expected);
}

/* A copy of a workbook gets added columns last, and any other output gets them in place. */
static void
test_column_added_to_a_workbook (Fixture *f, gconstpointer data)
{
  g_free (write_test_file ("orders.csv", "city,id\nParis,1\n"));
  g_autoptr (CwDocument) converter =
      open_nodes ("{'id': 'in', 'type': 'read', 'path': 'orders.csv'},"
                  "{'id': 'out', 'type': 'write', 'input': 'in', 'path': 'orders.xlsx'}");
  g_autoptr (GError) error = NULL;
  g_autoptr (CwRun) run = cw_run_new (cw_document_get_project (converter), NULL);
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, &error);
  g_assert_no_error (error);

  f->document = open_nodes ("{'id': 'in', 'type': 'read', 'path': 'orders.xlsx'},"
                            "{'id': 'r', 'type': 'replace', 'input': 'in', 'fields': ["
                            " {'name': 'city', 'method': 'manual', 'output': 'add'}]},"
                            "{'id': 'out', 'type': 'write', 'input': 'r', 'path': 'out.xlsx'}");
  f->pane = g_object_new (CW_TYPE_PREVIEW_PANE, NULL);
  f->window = show_widget (GTK_WIDGET (f->pane));
  show_node (f, "out");
  assert_titles (f, "city|id|city_Replace");
  show_node (f, "r");
  assert_header (f, 1, "city_Replace", "Last in the workbook");

  g_object_set (get_node (f->document, "out"), "path", "out.csv", NULL);
  show_node (f, "out");
  assert_titles (f, "city|city_Replace|id");
  show_node (f, "r");
  assert_header (f, 1, "city_Replace", NULL);
}

static void
test_search (Fixture *f, gconstpointer data)
{
  open_pane (f, orders);
  click (f->pane, "Search These Rows");
  GtkEditable *search = find_widget (f->pane, GTK_TYPE_SEARCH_ENTRY, NULL, NULL);
  gtk_editable_set_text (search, "nowhere");
  wait_until (shows_text (f->pane, "No Results Found"));
  gtk_editable_set_text (search, "LO");
  wait_until (cw_grid_n_rows (get_grid (f)) == 2);
  assert_rows (f, "id|city (before)|city (after)\n2|Lodnon|Lodnon\n4|london|LON\n");
  click (f->pane, "Only Changed");
  assert_rows (f, "id|city (before)|city (after)\n4|london|LON\n");
}

static void
test_field_at_fault (Fixture *f, gconstpointer data)
{
  open_pane (f, orders);
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  cw_schema_add (schema, "id", NULL, CW_VALUE_TEXT);
  g_object_set (cw_replace_node_ensure_field (get_node (f->document, "r"), schema, 0), "method",
                CW_METHOD_MANUAL, NULL);
  cw_preview_pane_set_field (f->pane, 1);
  g_object_set (f->field, "other", CW_OTHER_REGEX, "other-value", "$7", NULL);

  wait_until (shows_text (f->pane, "Field “city”: "));
  g_assert_false (shows_text (f->pane, "in “id”"));
}

static void
test_slow_pattern_corrected (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new ("id,city\n1,");
  const char *cells[CW_MANUAL_N_COLUMNS] = { [CW_MANUAL_COLUMN (CW_USAGE_REGEX)] = "(\\w+\\s?)+$",
                                             [CW_MANUAL_COLUMN (CW_USAGE_REPLACE)] = "x" };
  g_autoptr (CwTable) slow = cw_table_new_from_strings (cw_manual_schema (), cells, 1);
  g_autoptr (CwTable) quick =
      cw_table_with_cell (slow, 0, CW_MANUAL_COLUMN (CW_USAGE_REGEX), cw_text ("^ab"));

  for (int i = 0; i < 13000; i++)
    g_string_append (text, "ab ");
  open_pane (f, g_string_append (text, "!\n")->str);
  g_object_set (f->field, "rules-first", TRUE, NULL);
  cw_field_set_rules (f->field, slow);
  wait_for_frame (f->pane);
  cw_field_set_rules (f->field, quick);
  wait_until (shows_text (f->pane, "1 change in"));
}

/* The row is asked for before any has been read, and lies beyond those that are shown first. */
static void
test_wide_file (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new ("city");
  guint row;

  open_pane (f, orders);
  for (int i = 0; i < 500; i++)
    g_string_append_printf (text, ",c%d", i);
  for (int i = 0; i < 500 * 3000; i++)
    g_string_append (text, i % 500 == 0 ? "\nParis,1" : ",1");
  g_free (write_test_file ("wide.csv", text->str));
  g_object_set (get_node (f->document, "orders"), "path", "wide.csv", NULL);

  g_autoptr (CwPreviewer) previewer = cw_previewer_new (f->document, get_node (f->document, "r"));
  cw_preview_pane_set_previewer (f->pane, previewer);
  cw_preview_pane_reveal_row (f->pane, 2500);
  wait_until (shows_text (f->pane, "3,000 rows · 3,000 changes"));
  g_assert_true (cw_grid_get_cursor (get_grid (f), &row, NULL));
  g_assert_cmpuint (row, ==, 2500);
}

static void
test_why_leaves_cell_in_view (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new ("id,city\n");

  for (int i = 0; i < 100; i++)
    g_string_append (text, "1,Paris\n");
  open_pane (f, text->str);
  cw_grid_set_cursor (get_grid (f), 99, 1);
  wait_until (shows_text (f->pane, "Row 2 of cities.csv"));
  wait_for_frame (f->pane);

  GtkAdjustment *down = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (get_grid (f)));
  g_assert_cmpfloat (gtk_adjustment_get_value (down) + gtk_adjustment_get_page_size (down), ==,
                     gtk_adjustment_get_upper (down));
}

static void
test_error (Fixture *f, gconstpointer data)
{
  open_pane (f, orders);
  g_object_set (get_node (f->document, "orders"), "path", "gone.csv", NULL);
  wait_until (shows_text (f->pane, "gone.csv"));
  g_assert_null (get_grid (f));
  g_assert_true (shows_text (f->pane, "Go to Node"));

  g_autofree char *message =
      g_strdup (gtk_label_get_text (find_widget (f->pane, GTK_TYPE_LABEL, "label", "gone.csv")));
  cw_preview_pane_omit_error (CW_PREVIEW_PANE (f->pane), message);
  g_assert_false (shows_text (f->pane, "gone.csv"));
  g_object_set (get_node (f->document, "orders"), "path", "orders.csv", NULL);
  wait_until (shows_text (f->pane, "2 changes"));
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/pane/filters", Fixture, NULL, NULL, test_filters, tear_down);
  g_test_add ("/pane/blank-is-not-unmatched", Fixture, NULL, NULL, test_blank_is_not_unmatched,
              tear_down);
  g_test_add ("/pane/added-columns", Fixture, NULL, NULL, test_added_columns, tear_down);
  g_test_add ("/pane/headers", Fixture, NULL, NULL, test_headers, tear_down);
  g_test_add ("/pane/long-cells-get-spare-room", Fixture, NULL, NULL,
              test_long_cells_get_spare_room, tear_down);
  g_test_add ("/pane/list", Fixture, NULL, NULL, test_list, tear_down);
  g_test_add ("/pane/why", Fixture, NULL, NULL, test_why, tear_down);
  g_test_add ("/pane/default-is-no-success", Fixture, NULL, NULL, test_default_is_no_success,
              tear_down);
  g_test_add ("/pane/column-added-to-a-workbook", Fixture, NULL, NULL,
              test_column_added_to_a_workbook, tear_down);
  g_test_add ("/pane/tidied-is-not-unmatched", Fixture, NULL, NULL, test_tidied_is_not_unmatched,
              tear_down);
  g_test_add ("/pane/search", Fixture, NULL, NULL, test_search, tear_down);
  g_test_add ("/pane/field-at-fault", Fixture, NULL, NULL, test_field_at_fault, tear_down);
  g_test_add ("/pane/slow-pattern-corrected", Fixture, NULL, NULL, test_slow_pattern_corrected,
              tear_down);
  g_test_add ("/pane/wide-file", Fixture, NULL, NULL, test_wide_file, tear_down);
  g_test_add ("/pane/why-leaves-cell-in-view", Fixture, NULL, NULL, test_why_leaves_cell_in_view,
              tear_down);
  g_test_add ("/pane/error", Fixture, NULL, NULL, test_error, tear_down);
  return g_test_run ();
}
