/* The Replace editor with tables: its offers, and the settings that name tables and columns. */

#include "chooser-test.h"
#include "one-table-test.h"
#include "project/cw-column-map.h"
#include "project/cw-enums.h"

#define COUNTRIES "country\nViet Nam\nVietnam\nPeru\nPeru\n"
#define CODES "name,code\nViet Nam,VN\nPeru,PE\n"
#define CODE_USAGES "'name': 'value', 'code': 'replace'"

/* @expected is "column=usage" for each entry of the first port, with spaces between. */
static gboolean
has_usages (Fixture *f, const char *expected)
{
  CwPort *port = cw_replace_node_get_port (f->node, 0);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < cw_port_get_n_usages (port); i++)
    {
      CwUsage usage;
      const char *name = cw_port_get_usage_at (port, i, &usage);

      g_string_append_printf (text, "%s%s=%s", i > 0 ? " " : "", name,
                              cw_enum_to_nick (CW_TYPE_USAGE, usage));
    }
  return g_str_equal (text->str, expected);
}

static void
test_codebook_for_all (Fixture *f, gconstpointer data)
{
  open_with_table (f, "id,q1,q2,r1\n1,1,1,1\n2,2,2,2\n3,1,2,1\n4,2,1,2\n",
                   "name,code,label\nQ*,1,Yes\n,2,No\nr1,1,North\n*,9,Refused\n",
                   "'name': 'field', 'code': 'value', 'label': 'replace'", "'fields': []");
  wait_until (shows_text (f->window, "table.csv names 3 fields"));
  click (f->window, "Use for All");
  g_assert_cmpuint (cw_replace_node_get_n_fields (f->node), ==, 3);
  for (guint i = 0; i < 3; i++)
    {
      const CwFieldOptions *options = cw_field_get_options (cw_replace_node_get_field (f->node, i));

      g_assert_cmpstr (options->name, !=, "id");
      g_assert_true (options->method == CW_METHOD_TABLE && options->table == 1);
    }
  wait_until (!shows_text (f->window, "table.csv names"));
  wait_for_frame (f->window);
  cw_history_undo (cw_document_get_history (f->document));
  g_assert_cmpuint (cw_replace_node_get_n_fields (f->node), ==, 0);
  wait_until (shows_text (f->window, "table.csv names"));
  click (f->window, "Dismiss");
  g_assert_false (shows_text (f->window, "table.csv names"));
}

#define COUNTIES "state,county,code\nNorth,Lake,11\nSouth,Lake,27\nNorth,Hill,12\nSouth,Hill,28\n"
#define COUNTY_USAGES "'county': 'value', 'code': 'replace'"

static void
test_key_offered (Fixture *f, gconstpointer data)
{
  open_with_table (f, "state,county\nNorth,Lake\nSouth,Lake\nWest,Lake\nWest,Lake\n", COUNTIES,
                   COUNTY_USAGES, BY_TABLE ("county", ""));
  wait_until (shows_text (f->window, "4 changes"));
  click (f->window, "Use as Key");
  g_assert_true (has_usages (f, "state=key county=value code=replace"));
  wait_until (shows_text (f->window, "2 changes") && !shows_text (f->window, "Use as Key"));
}

static void
test_key_of_another_name (Fixture *f, gconstpointer data)
{
  open_with_table (f, "region,county\nNorth,Lake\nSouth,Lake\nWest,Lake\nWest,Lake\n", COUNTIES,
                   COUNTY_USAGES, BY_TABLE ("county", ""));
  click (f->window, "Use as Key");
  wait_until (shows_text (f->window, "2 changes"));
  g_assert_cmpuint (adw_combo_row_get_selected (get_row (f, "state")), ==, 1);

  click (f->window, "Propose Usage Types");
  g_assert_cmpuint (cw_column_map_size (cw_field_get_options (f->field)->keys), ==, 0);
}

static void
test_sample_has_keys (Fixture *f, gconstpointer data)
{
  open_with_table (f, "state,county\nSouth,Hill\nNorth,Hill\nWest,Hill\nWest,Hill\n", COUNTIES,
                   "'state': 'key', " COUNTY_USAGES,
                   BY_TABLE ("county", ", 'rules_first': true,"
                                       " 'rules': [{'value': 'Lk', 'same_as': 'Lake'}]"));
  cw_editor_reveal (CW_EDITOR (f->editor), &(CwPlace){ .field = "county", .setting = "rules" });
  gtk_widget_activate_action (f->editor, "editor.rule-panel", NULL);
  gtk_editable_set_text (get_row (f, "Sample to try"), "lk");
  g_assert_cmpstr (adw_preferences_row_get_title (get_row (f, "27")), ==, "27");
}

static void
test_field_name_offered (Fixture *f, gconstpointer data)
{
  open_with_table (f, "q1,q2\n1,1\n2,2\n1,2\n2,1\n",
                   "name,code,label\nq1,1,Yes\n,2,No\nq2,1,Often\n,2,Seldom\n",
                   "'code': 'value', 'label': 'replace'", BY_TABLE ("q2", ""));
  click (f->window, "Use as Field Name");
  g_assert_true (has_usages (f, "name=field code=value label=replace"));
  wait_until (shows_text (f->window, "table.csv names 1 field"));
}

static void
test_type_for_range (Fixture *f, gconstpointer data)
{
  CwValueType type;

  open_with_table (f, "n\n9\n10\n12.1\n12.10\n", CODES, "",
                   "'fields': [{'name': 'n', 'method': 'manual',"
                   " 'rules': [{'value': '12.1', 'replace': 'x'}]}]");
  g_assert_false (shows_text (f->window, "Read as Numbers"));
  adw_combo_row_set_selected (get_row (f, "Match"), CW_MATCH_RANGE);
  click (f->window, "Read as Numbers");
  g_assert_cmpstr (cw_read_node_get_type_at (get_node (f->document, "in"), 0, &type), ==, "n");
  g_assert_cmpint (type, ==, CW_VALUE_REAL);
  wait_until (shows_text (f->window, "2 changes"));
  g_assert_false (shows_text (f->window, "Read as Numbers"));
}

static void
test_dictionary (Fixture *f, gconstpointer data)
{
  open_with_table (f, "a\n1 Main St\n2 Elm Street\n3 Oak Str\nx\n",
                   "id,short,full,other\n1,St,Street,Str\n", "'short': 'replace', 'full': 'value'",
                   BY_TABLE ("a", ", 'match': 'words'"));
  adw_combo_row_set_selected (get_row (f, "Valid column"), 3);
  g_assert_true (has_usages (f, "short=value full=replace other=value"));
  wait_until (shows_text (f->window, "2 changes"));

  gtk_switch_set_active (find_widget (get_row (f, "Remove the terms"), GTK_TYPE_SWITCH, NULL, NULL),
                         TRUE);
  g_assert_cmpstr (cw_field_get_options (f->field)->replace_with, ==, "");

  click (f->window, "Header Row…");
  g_assert_cmpstr (f->opened, ==, "table header");
}

static void
test_lost_usages (Fixture *f, gconstpointer data)
{
  open_with_table (f, COUNTRIES, CODES, "'was': 'value', 'gone': 'replace'",
                   BY_TABLE ("country", ""));
  wait_until (shows_text (f->window, "Propose Usage Types"));
  click (f->window, "Propose Usage Types");
  g_assert_true (has_usages (f, "name=value code=replace"));
  g_assert_true (shows_text (find_widget (f->window, CW_TYPE_FIELD_LIST, NULL, NULL), "table.csv"));
}

static void
test_lost_column (Fixture *f, gconstpointer data)
{
  gpointer dialog;

  open_with_table (f, COUNTRIES, CODES, CODE_USAGES,
                   BY_TABLE ("land", ", 'not_same': [{'value': 'Perm', 'same_as': 'Peru'}]"));
  select_field (f, "land");
  click (f->window, "Choose Column");
  wait_until ((dialog = find_window (ADW_TYPE_MESSAGE_DIALOG, "Column Not Found")) != NULL);
  click (dialog, "Move");

  g_assert_cmpuint (cw_replace_node_get_n_fields (f->node), ==, 1);
  CwField *heir = cw_replace_node_get_field (f->node, 0);
  g_assert_cmpstr (cw_field_get_options (heir)->name, ==, "country");
  g_assert_cmpint (cw_field_get_options (heir)->method, ==, CW_METHOD_TABLE);
  g_assert_cmpuint (cw_field_get_not_same (heir)->n_rows, ==, 1);
  g_autofree char *columns = g_variant_print (cw_replace_node_get_columns (f->node), FALSE);
  g_assert_nonnull (strstr (columns, "'country': 'land'"));
}

static void
test_leads_to_other_editor (Fixture *f, gconstpointer data)
{
  open_with_table (f, COUNTRIES, CODES, CODE_USAGES, BY_TABLE ("country", ""));
  g_object_set (get_node (f->document, "table"), "path", "gone.csv", NULL);
  click (f->window, "Edit “gone.csv”");
  g_assert_cmpstr (f->opened, ==, "table path");
}

static void
test_fix_counts_once (Fixture *f, gconstpointer data)
{
  GtkWidget *button;
  int under_header;

  g_free (write_test_file ("in.csv", "n\n1\n3\n5\n7\n"));
  g_free (write_test_file ("table.csv", "from,band\nkg,\n0,light\n5,heavy\n"));
  open_editor (
      f, "{'id': 'in', 'type': 'read', 'path': 'in.csv', 'types': {'n': 'real'}},"
         "{'id': 'table', 'type': 'read', 'path': 'table.csv'},"
         "{'id': 'r', 'type': 'replace', 'input': 'in',"
         " 'tables': [{'input': 'table', 'usage': {'from': 'low', 'band': 'replace'}}], " BY_TABLE (
             "n", ", 'match': 'range'") "}");
  wait_until ((button = find_widget (f->window, GTK_TYPE_BUTTON, "label", "Set Row Aside")) !=
              NULL);
  g_signal_emit_by_name (button, "clicked");
  /* This has the editor show its problem again, from the old preview. */
  g_signal_emit_by_name (f->document, "failure-changed");
  g_signal_emit_by_name (button, "clicked");
  g_object_get (get_node (f->document, "table"), "under-header", &under_header, NULL);
  g_assert_cmpint (under_header, ==, 1);
  wait_until (shows_text (f->window, "4 changes"));
}

static void
test_one_result (Fixture *f, gconstpointer data)
{
  open_with_table (f, COUNTRIES, CODES, CODE_USAGES,
                   BY_TABLE ("country", ", 'rules_first': true,"
                                        " 'rules': [{'value': 'Vietnam', 'replace': 'x'}]"));
  cw_editor_reveal (
      CW_EDITOR (f->editor),
      &(CwPlace){ .field = "country", .setting = "same_as", .rule = 1, .manual = TRUE });
  wait_until ((f->sheet = find_widget (f->window, CW_TYPE_RULE_SHEET, NULL, NULL)) != NULL);
  cw_rule_sheet_set_text (f->sheet, "Viet Nam");
  g_assert_true (has_cell (f, 0, CW_USAGE_SAME_AS, "Viet Nam"));
  g_assert_true (has_cell (f, 0, CW_USAGE_REPLACE, ""));
  wait_until (shows_line (f->sheet, "From the table"));
}

static gboolean
has_columns (Fixture *f, const char *expected)
{
  GVariant *columns = cw_replace_node_get_columns (f->node);
  g_autofree char *text = columns != NULL ? g_variant_print (columns, FALSE) : g_strdup ("{}");

  return g_str_equal (text, expected);
}

static void
test_output_columns (Fixture *f, gconstpointer data)
{
  GtkWidget *entry;

  open_with_table (f, COUNTRIES, CODES, "'name': 'value', 'code': 'info'",
                   BY_TABLE ("country", ""));
  cw_editor_reveal (CW_EDITOR (f->editor), &(CwPlace){ .setting = "columns" });
  wait_until (shows_line (f->window, "country_code"));
  entry = find_widget (f->window, GTK_TYPE_ENTRY, "name", "columns");
  gtk_editable_set_text (GTK_EDITABLE (entry), "land");
  g_assert_true (has_columns (f, "{'country': 'land'}"));
  gtk_check_button_set_active (GTK_CHECK_BUTTON (gtk_widget_get_prev_sibling (entry)), FALSE);
  g_assert_true (has_columns (f, "{'country': ''}"));
  gtk_check_button_set_active (GTK_CHECK_BUTTON (gtk_widget_get_prev_sibling (entry)), TRUE);
  g_assert_true (has_columns (f, "{}"));
}

static gboolean
file_holds (const char *path, const char *text)
{
  g_autofree char *contents = NULL;

  return g_file_get_contents (path, &contents, NULL, NULL) && strstr (contents, text) != NULL;
}

/* The second time the field has its file, and none is asked for. */
static void
test_sharing (Fixture *f, gconstpointer data)
{
  g_autofree char *path = write_test_file ("shared.csv", "value,same_as,date,note\nPerú,Peru,,\n");
  const char *second[CW_MANUAL_N_COLUMNS] = { "Pero",
                                              [CW_MANUAL_COLUMN (CW_USAGE_SAME_AS)] = "Peru" };
  gpointer dialog;

  open_with_table (f, COUNTRIES, CODES, CODE_USAGES,
                   BY_TABLE ("country", ", 'rules_first': true,"
                                        " 'rules': [{'value': 'Vietnam', 'same_as': 'Viet Nam'}]"));
  gtk_widget_activate_action (f->editor, "editor.share-rules", NULL);
  wait_until ((dialog = find_window (ADW_TYPE_MESSAGE_DIALOG, "1 rule will be added")) != NULL);
  gtk_editable_set_text (find_widget (dialog, GTK_TYPE_ENTRY, NULL, NULL), "from March");
  expect_chooser ();
  click (dialog, "_Existing File…");
  answer_chooser (path);
  wait_until (cw_field_get_options (f->field)->corrections == 2);
  g_assert_cmpuint (cw_field_get_rules (f->field)->n_rows, ==, 0);
  g_assert_true (file_holds (path, "Perú,Peru") && file_holds (path, "Vietnam,Viet Nam"));
  g_assert_true (file_holds (path, "from March"));

  /* Without a place of its own, the new card would lie on that of the data. */
  double x, y, data_x, data_y;
  g_assert_true (cw_node_get_position (get_node (f->document, "in"), &data_x, &data_y));
  g_assert_true (cw_node_get_position (get_node (f->document, "shared"), &x, &y));
  g_assert_cmpfloat (y - data_y, >, 100);
  wait_until (shows_text (f->window, "shared.csv · 2 rules") &&
              shows_text (f->window, "4 changes"));

  g_autoptr (CwTable) rules = cw_table_new_from_strings (cw_manual_schema (), second, 1);
  g_object_set (f->field, "rules", rules, "rules-first", TRUE, NULL);
  gtk_widget_activate_action (f->editor, "editor.share-rules", NULL);
  wait_until ((dialog = find_window (ADW_TYPE_MESSAGE_DIALOG, "to “shared.csv”")) != NULL);
  click (dialog, "_Move");
  wait_until (shows_text (f->window, "shared.csv · 3 rules"));
  g_assert_cmpuint (cw_replace_node_get_n_ports (f->node), ==, 2);
}

static void
test_sharing_spares_the_data (Fixture *f, gconstpointer data)
{
  g_autofree char *path = write_test_file ("in.csv", COUNTRIES);
  gpointer dialog;

  open_with_table (f, COUNTRIES, CODES, CODE_USAGES,
                   BY_TABLE ("country", ", 'rules_first': true, 'rules': [{'value': 'Vietnam'}]"));
  gtk_widget_activate_action (f->editor, "editor.share-rules", NULL);
  wait_until ((dialog = find_window (ADW_TYPE_MESSAGE_DIALOG, "1 rule will be added")) != NULL);
  expect_chooser ();
  click (dialog, "_Existing File…");
  answer_chooser (path);
  wait_until ((dialog = find_window (ADW_TYPE_MESSAGE_DIALOG, "The project reads")) != NULL);
  click (dialog, "_Close");
  g_assert_false (file_holds (path, "date"));
  g_assert_cmpuint (cw_field_get_rules (f->field)->n_rows, ==, 1);
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/offers/codebook-for-all", Fixture, NULL, NULL, test_codebook_for_all, tear_down);
  g_test_add ("/offers/key", Fixture, NULL, NULL, test_key_offered, tear_down);
  g_test_add ("/offers/key-of-another-name", Fixture, NULL, NULL, test_key_of_another_name,
              tear_down);
  g_test_add ("/offers/field-name", Fixture, NULL, NULL, test_field_name_offered, tear_down);
  g_test_add ("/offers/type-for-range", Fixture, NULL, NULL, test_type_for_range, tear_down);
  g_test_add ("/offers/lost-usages", Fixture, NULL, NULL, test_lost_usages, tear_down);
  g_test_add ("/offers/lost-column", Fixture, NULL, NULL, test_lost_column, tear_down);
  g_test_add ("/offers/other-editor", Fixture, NULL, NULL, test_leads_to_other_editor, tear_down);
  g_test_add ("/offers/fix-counts-once", Fixture, NULL, NULL, test_fix_counts_once, tear_down);
  g_test_add ("/tables/dictionary", Fixture, NULL, NULL, test_dictionary, tear_down);
  g_test_add ("/tables/sample-has-keys", Fixture, NULL, NULL, test_sample_has_keys, tear_down);
  g_test_add ("/tables/one-result", Fixture, NULL, NULL, test_one_result, tear_down);
  g_test_add ("/tables/output-columns", Fixture, NULL, NULL, test_output_columns, tear_down);
  /* Last, because a file chooser ends the search for leaks. */
  g_test_add ("/sharing/twice", Fixture, NULL, NULL, test_sharing, tear_down);
  g_test_add ("/sharing/spares-the-data", Fixture, NULL, NULL, test_sharing_spares_the_data,
              tear_down);
  return g_test_run ();
}
