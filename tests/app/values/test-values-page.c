#include "values-test.h"

#include "cw-limits.h"
#include "project/cw-column-map.h"
#include "project/cw-graph.h"
#include "values/cw-listing.h"
#include "widgets/grid/cw-grid.h"

static const char orders[] = "id,city\n1,Paris\n2,Lodnon\n3,=1+1\n4,london\n5,=1+1\n6,Rome\n";

static void
test_states (Fixture *f, gconstpointer data)
{
  open_page (f, orders, with_table);
  expect_rows (f->page,
               "=1+1; 2; Unmatched|Paris; 1; Matched; PAR|Lodnon; 1; Suggested; London; Sure|"
               "london; 1; Matched; LON|Rome; 1; Matched; Kept as it is");
  g_assert_true (shows_text (f->page, "50% matched in the whole file · 2 of 5 values unmatched"));

  cw_values_page_show (f->page, "unmatched");
  gtk_widget_activate_action (GTK_WIDGET (get_list (f)), "values.sort", "u", 2);
  expect_rows (f->page, "Lodnon; 1; Suggested; London; Sure|=1+1; 2; Unmatched");

  cw_values_page_show (f->page, "all");
  gtk_editable_set_text (find_widget (f->page, GTK_TYPE_SEARCH_ENTRY, NULL, NULL), "PAR");
  expect_rows (f->page, "Paris; 1; Matched; PAR");
}

static void
test_each_decision_is_one_step (Fixture *f, gconstpointer data)
{
  open_page (f, orders, with_table);
  cw_values_page_show (f->page, "unmatched");
  expect_rows (f->page, "=1+1; 2; Unmatched|Lodnon; 1; Suggested; London; Sure");
  click (f->page, "Keep as It Is");
  press_enter (f);
  wait_until (shows_text (f->page, "Every Value Is Matched"));
  g_assert_true (cw_text_equal (
      cw_table_get (cw_field_get_rules (f->field), 1, CW_MANUAL_COLUMN (CW_USAGE_SAME_AS)),
      cw_text ("London")));

  undo (f);
  expect_rows (f->page, "Lodnon; 1; Suggested; London; Sure");
  undo (f);
  g_assert_cmpuint (cw_field_get_rules (f->field)->n_rows, ==, 0);
  g_assert_false (cw_field_get_options (f->field)->rules_first);

  /* The cursor is on what came back. */
  expect_rows (f->page, "=1+1; 2; Unmatched|Lodnon; 1; Suggested; London; Sure");
  click (f->page, "Keep as It Is");
  expect_rows (f->page, "Lodnon; 1; Suggested; London; Sure");
}

static void
test_search_the_table (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,Zzyzx\n", with_table);
  expect_rows (f->page, "Zzyzx; 1; Unmatched");
  expect_rows (find_widget (f->page, CW_TYPE_CHOICE_PANEL, NULL, NULL),
               "Paris; PAR|London; LON|Rome; Rome");
  type_choice (f, "par");
  press_enter (f);
  expect_rows (f->page, "Zzyzx; 1; Matched; PAR");
}

static void
test_keys (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n2,Zzyzx\n", with_table);
  g_autofree char *path =
      write_test_file ("keyed.csv", "id,name,code\n1,Lake,11\n2,Lake,27\n1,Pine,12\n");
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  cw_schema_add (schema, "id", NULL, CW_VALUE_TEXT);
  cw_port_set_column_usage (cw_replace_node_get_port (get_node (f->document, "r"), 0), schema, 0,
                            CW_USAGE_KEY);
  g_object_set (get_node (f->document, "cities"), "path", path, NULL);

  expect_rows (f->page, "Zzyzx; 2; 1; Unmatched");
  expect_rows (find_widget (f->page, CW_TYPE_CHOICE_PANEL, NULL, NULL), "Lake; 27, 2");
}

static void
test_many_with_completion (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,NYC\n2,Gotham\n3,Big Apple\n",
             "'method': 'manual', 'rules': [{'value': 'NYC', 'replace': 'New York'}]");
  cw_values_page_show (f->page, "unmatched");
  expect_rows (f->page, "Gotham; 1; Unmatched|Big Apple; 1; Unmatched");
  cw_pick_list_set_rows (get_list (f), 2, 0, gtk_bitset_new_range (0, 2));
  g_signal_emit_by_name (get_list (f), "moved");

  gpointer panel = find_widget (f->page, CW_TYPE_CHOICE_PANEL, NULL, NULL);
  type_choice (f, "new");
  expect_rows (panel, "new; As typed|New York");
  press_enter (f);
  cw_values_page_show (f->page, "all");
  expect_rows (f->page, "NYC; 1; Matched; New York|Gotham; 1; Matched; New York|"
                        "Big Apple; 1; Matched; New York");
}

static void
test_groups (Fixture *f, gconstpointer data)
{
  static const char acme[] = "Acme Ltd; Sure; 4|Acme Ltd; 2|ACME, LTD.; 1|Acme-Ltd; 1";

  open_page (f, "id,city\n1,Acme Ltd\n2,Acme Ltd\n3,\"ACME, LTD.\"\n4,Acme-Ltd\n5,Zeta\n",
             "'flag': true");
  wait_until (shows_text (f->page, "4 of 4 values unmatched"));
  click (f->page, "Group Similar Values");
  expect_rows (f->page, acme);
  gtk_widget_activate_action (GTK_WIDGET (get_list (f)), "row.tick", "u", 3);
  type_choice (f, "Acme");
  press_enter (f);
  wait_until (shows_text (f->page, "2 of 4 values unmatched"));
  g_assert_true (shows_text (f->page, "No Groups to Review"));
  g_assert_cmpint (cw_field_get_options (f->field)->method, ==, CW_METHOD_MANUAL);

  undo (f);
  expect_rows (f->page, "Acme; Sure; 3|Acme Ltd; 2|ACME, LTD.; 1|Acme-Ltd; 1");
  g_assert_cmpint (cw_field_get_options (f->field)->method, ==, CW_METHOD_NONE);
}

/* The table's row depends on the key, and a manual rule for the table's spelling plays no part. */
static void
test_sure_results (Fixture *f, gconstpointer data)
{
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  g_autofree char *path = write_test_file (
      "keyed.csv", "id,name,code\n1,London,ONT\n2,Paris,PAR\n2,London,LON\n2,Rome,ROM\n");

  open_page (
      f, "id,city\n2,Lodnon\n",
      "'method': 'table', 'table': 1, 'rules_first': true, 'rules': [{'value': 'London', 'replace': 'mine'}]");
  cw_schema_add (schema, "id", NULL, CW_VALUE_TEXT);
  cw_port_set_column_usage (cw_replace_node_get_port (get_node (f->document, "r"), 0), schema, 0,
                            CW_USAGE_KEY);
  g_object_set (get_node (f->document, "cities"), "path", path, NULL);
  expect_rows (f->page, "Lodnon; 2; 1; Suggested; London; Sure");

  g_autoptr (GtkWindow) dialog = open_dialog (f, "Accept Suggestions");
  expect_rows (dialog, "Lodnon; 2; 1; London; → LON; Sure; typo");
  click (dialog, "Accept 1 Value");
  expect_rows (f->page, "Lodnon; 2; 1; Matched; LON");
}

static void
test_threshold (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,Paris Nord\n2,Paris Nord\n3,Lodnon\n4,Rome.\n5,Zzyzx\n", with_table);
  expect_rows (
      f->page,
      "Paris Nord; 2; Suggested; Paris; *|Lodnon; *; Sure|Rome.; *; Sure|Zzyzx; 1; Unmatched");

  g_autoptr (GtkWindow) dialog = open_dialog (f, "Accept Suggestions");
  GtkDropDown *threshold = find_widget (dialog, GTK_TYPE_DROP_DOWN, NULL, NULL);
  expect_rows (dialog, "*; Sure; *|*; Sure; *|Paris Nord; 2; Paris; → PAR; *%*");
  wait_until (shows_text (dialog, "Accept 2 Values"));
  tick (dialog, 0);
  tick (dialog, 1);
  g_assert_false (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (dialog), "accept"));

  /* A lower threshold does not tick them again. */
  gtk_drop_down_set_selected (threshold,
                              g_list_model_get_n_items (gtk_drop_down_get_model (threshold)) - 1);
  click (dialog, "Accept 1 Value");
  expect_rows (f->page,
               "Paris Nord; 2; Matched; PAR|Lodnon; *; Sure|Rome.; *; Sure|Zzyzx; 1; Unmatched");
}

static void
refuse (Fixture *f)
{
  gtk_widget_activate_action (GTK_WIDGET (f->page), "values.refuse", NULL);
}

static void
test_not_the_same (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,Lodnon\n", with_table);
  expect_rows (get_panel (f), "London; LON; Sure; typo|*");
  g_assert_null (find_widget (f->page, GTK_TYPE_BUTTON, "tooltip-text", "Show Pairs"));
  wait_for_choice (f);
  click (get_panel (f), "Not the Same");
  expect_rows (f->page, "Lodnon; 1; Unmatched");
  undo (f);
  expect_rows (f->page, "Lodnon; 1; Suggested; London; Sure");
  cw_history_redo (cw_document_get_history (f->document));
  expect_rows (f->page, "Lodnon; 1; Unmatched");

  g_autoptr (GtkWindow) dialog = open_dialog (f, "Show Pairs");
  expect_rows (dialog, "Lodnon; London");
  tick (dialog, 0);
  click (dialog, "Forget");
  expect_rows (f->page, "Lodnon; 1; Suggested; London; Sure");
}

static void
test_enter_after_a_refusal (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,Lodnon\n2,Rome.\n", with_table);
  expect_rows (f->page, "Lodnon; *; Sure|Rome.; *; Sure");
  wait_for_choice (f);
  refuse (f);
  press_enter (f);
  expect_rows (f->page, "Lodnon; 1; Unmatched|Rome.; *; Sure");

  /* Decisions are applied in order, so a rule for the first value would be there by now. */
  cw_pick_list_move_to (get_list (f), 1);
  press_enter (f);
  expect_rows (f->page, "Lodnon; 1; Unmatched|Rome.; 1; Matched; Rome");
}

static void
test_not_the_same_in_a_group (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,Acme Ltd\n2,Acme Ltd\n3,\"ACME, LTD.\"\n4,Acme Ltd.\n",
             "'method': 'manual'");
  click (f->page, "Group Similar Values");
  expect_rows (f->page, "Acme Ltd; Sure; 4|Acme Ltd; 2|ACME, LTD.; 1|Acme Ltd.; 1");
  gtk_widget_activate_action (GTK_WIDGET (get_list (f)), "row.refuse", "u", 2);
  expect_rows (f->page, "Acme Ltd; Sure; 3|Acme Ltd; 2|Acme Ltd.; 1");
  gtk_widget_activate_action (GTK_WIDGET (get_list (f)), "row.refuse", "u", 2);
  wait_until (shows_text (f->page, "No Groups to Review"));

  undo (f);
  expect_rows (f->page, "Acme Ltd; Sure; 3|Acme Ltd; 2|Acme Ltd.; 1");
  gtk_widget_activate_action (GTK_WIDGET (get_list (f)), "row.refuse", "u", 2);
  undo (f);
  wait_for_choice (f);
  press_enter (f);
  wait_until (shows_text (f->page, "1 of 3 values unmatched"));
}

/* The pair is the field's only setting, and was refused before the groups were found. */
static void
test_forget_in_groups (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,Acme Ltd\n2,Acme Ltd\n3,Acme-Ltd\n4,Acme Ltd.\n",
             "'not_same': [{'value': 'Acme-Ltd', 'same_as': 'Acme Ltd'}]");
  click (f->page, "Group Similar Values");
  expect_rows (f->page, "Acme Ltd; Sure; 3|Acme Ltd; 2|Acme Ltd.; 1");

  g_autoptr (GtkWindow) dialog = open_dialog (f, "Show Pairs");
  tick (dialog, 0);
  click (dialog, "Forget");
  expect_rows (f->page, "Acme Ltd; Sure; 4|Acme Ltd; 2|Acme-Ltd; 1|Acme Ltd.; 1");
  gtk_widget_activate_action (GTK_WIDGET (get_list (f)), "row.refuse", "u", 3);
  expect_rows (f->page, "Acme Ltd; Sure; 3|Acme Ltd; 2|Acme-Ltd; 1");
}

static const char jobs[] = "id,city\n1,Sr. Software Eng\n2,Sales Manager\n3,Jr Software Eng\n";

static void
test_learning (Fixture *f, gconstpointer data)
{
  open_page (f, jobs, "'flag': true");
  expect_rows (f->page, "*; Unmatched|*; Unmatched|*; Unmatched");
  g_assert_false (shows_text (f->page, "Accept Suggestions"));
  type_choice (f, "Engineering");
  press_enter (f);
  expect_rows (f->page, "*; Matched; Engineering|*|Jr Software Eng; 1; Suggested; Engineering; *");
  g_assert_true (shows_text (f->page, "Accept Suggestions"));

  cw_pick_list_move_to (get_list (f), 2);
  expect_rows (get_panel (f), "Engineering; *Sr. Software Eng*");
  press_enter (f);
  expect_rows (f->page, "*|*|Jr Software Eng; 1; Matched; Engineering");
}

/* Enter comes before the last decision has been taken in, which leaves the next value's suggestion
 * as it was, but changes that of the one after. */
static void
test_fast_enter (Fixture *f, gconstpointer data)
{
  open_page (
      f,
      "id,city\n1,Zzyzx\n2,Jr Software Eng\n3,Senior Software Sales Rep\n4,Senior Software Sales Reps\n5,Qq\n",
      "'method': 'manual', 'rules': [{'value': 'Senior Software Eng', 'replace': 'Engineering'}]");
  expect_rows (f->page, "*|*; Suggested; Engineering; *|*|*; Suggested; Engineering; *|*");
  click (f->page, "Keep as It Is");
  press_enter (f);
  expect_rows (f->page,
               "*; Kept as it is|*; Matched; Engineering|*|*; Suggested; Engineering; *|*");

  type_choice (f, "Sales");
  expect_rows (get_panel (f), "Sales");
  press_enter (f);
  press_enter (f);
  expect_rows (f->page, "*|*|*; Matched; Sales|*; Suggested; Sales; *|*");
  cw_pick_list_move_to (get_list (f), 4);
  click (f->page, "Keep as It Is");
  expect_rows (f->page, "*|*|*; Matched; Sales|*; Suggested; Sales; *|*; Kept as it is");
}

static void
test_rows_stay_put (Fixture *f, gconstpointer data)
{
  open_page (f, jobs,
             "'method': 'manual', 'rules': [{'value': 'Sales Director', 'replace': 'Sales'}]");
  expect_rows (f->page, "*|Sales Manager; 1; Suggested; *|*");
  gtk_widget_activate_action (GTK_WIDGET (get_list (f)), "values.sort", "u", 2);
  expect_rows (f->page, "Sales Manager; *|Sr. *|Jr *");
  cw_pick_list_move_to (get_list (f), 1);
  type_choice (f, "Engineering");
  press_enter (f);
  expect_rows (f->page, "Sales Manager; *|Sr. *; Matched; *|Jr *; Suggested; Engineering; *");
}

static void
test_search_order (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,Zzyzx\n", with_table);
  g_autofree char *path = write_test_file (
      "more.csv", "name,code,local\nNew Bern,NB,\nBernau,BU,\nBerne,BE,Bérn\nOslo,OS,\n");
  g_object_set (get_node (f->document, "cities"), "path", path, NULL);
  expect_rows (get_panel (f), "New Bern; *");
  type_choice (f, "bern");
  expect_rows (get_panel (f), "Berne; BE; local: Bérn|Bernau; BU|New Bern; NB|bern; As typed");
}

static void
test_search_by_code_or_typo (Fixture *f, gconstpointer data)
{
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  g_autofree char *path = write_test_file (
      "coded.csv", "name,code,iso\nEast Germany,1,DD\nGermany,2,DE\nUnited States,3,US\nChad,4,TD\n"
                   "Peru,5,PE\nMali,6,ML\nCuba,7,CU\nFiji,8,FJ\nIran,9,IR\nTogo,10,TG\n");

  open_page (f, "id,city\n1,Zzyzx\n", with_table);
  cw_schema_add (schema, "iso", NULL, CW_VALUE_TEXT);
  cw_port_set_column_usage (cw_replace_node_get_port (get_node (f->document, "r"), 0), schema, 0,
                            CW_USAGE_VALUE);
  g_object_set (get_node (f->document, "cities"), "path", path, NULL);
  expect_rows (get_panel (f), "East Germany; *");
  type_choice (f, "germny");
  expect_rows (get_panel (f),
               "Germany; 2; similar spelling|East Germany; 1; similar spelling|germny; As typed");
  type_choice (f, "Atlantis");
  expect_rows (get_panel (f), "Atlantis; As typed; *");
  type_choice (f, "US");
  expect_rows (get_panel (f), "United States; 3; iso: US|US; As typed");
  press_enter (f);
  expect_rows (f->page, "Zzyzx; 1; Matched; 3");
}

static void
test_nothing_sure (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,Paris Nord\n", with_table);
  expect_rows (f->page, "Paris Nord; 1; Suggested; Paris; *");

  g_autoptr (GtkWindow) dialog = open_dialog (f, "Accept Suggestions");
  g_assert_true (shows_text (dialog, "None is sure."));
  click (dialog, "Cancel");
}

static void
test_next_values_in_view (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) csv = g_string_new ("id,city\n");

  for (guint i = 0; i < 100; i++)
    g_string_append_printf (csv, "1,%u\n", i);
  open_page (f, csv->str, "'method': 'manual'");
  expect_rows (f->page, "0; 1; Unmatched|*");
  wait_for_frame (f->page);
  cw_pick_list_move_to (get_list (f), 60);

  GtkAdjustment *view =
      gtk_scrollable_get_vadjustment (find_widget (f->page, CW_TYPE_LAZY_LIST, NULL, NULL));
  double bottom = gtk_adjustment_get_value (view) + gtk_adjustment_get_page_size (view);
  g_assert_cmpfloat (100 * bottom / gtk_adjustment_get_upper (view), >, 63);
}

static void
test_sure_part_of_a_group (Fixture *f, gconstpointer data)
{
  open_page (f,
             "id,city\n1,Blue Harbor Shipping\n2,Blue Harbor Shipping\n3,Blue-Harbor Shipping\n"
             "4,Blue Harbour Shipping\n",
             "'method': 'manual'");
  wait_until (shows_text (f->page, "3 of 3 values unmatched"));
  click (f->page, "Group Similar Values");
  wait_until (shows_text (f->page, "3 spellings"));

  g_autoptr (GtkWindow) dialog = open_dialog (f, "Accept All Sure");
  wait_until (shows_text (dialog, "Accept 2 Values?"));
  click (dialog, "Accept All");
  expect_rows (f->page, "Blue Harbor Shipping; In use; 1|Blue Harbour Shipping; 1");
}

static void
test_group_name_is_trimmed (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,\" Acme Ltd \"\n2,\" Acme Ltd \"\n3,Acme Ltd.\n", "'method': 'manual'");
  wait_until (shows_text (f->page, "2 of 2 values unmatched"));
  click (f->page, "Group Similar Values");
  wait_until (shows_text (f->page, "2 spellings"));
  press_enter (f);
  wait_until (shows_text (f->page, "0 of 2 values unmatched"));

  const CwTable *rules = cw_field_get_rules (f->field);
  CwColumn *new_values = rules->columns[CW_MANUAL_COLUMN (CW_USAGE_REPLACE)];
  g_assert_cmpuint (rules->n_rows, ==, 2);
  for (guint row = 0; row < rules->n_rows; row++)
    g_assert_true (cw_text_equal (cw_column_get (new_values, row), cw_text ("Acme Ltd")));
}

static void
test_groups_of_a_shared_table (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,Acme-Ltd\n", with_table);
  wait_until (shows_text (f->page, "1 of 1 value"));
  g_assert_false (shows_text (f->page, "Group Similar Values"));

  g_autofree char *path = write_test_file ("shared.csv", "value,replace,date\nAcme Ltd,Acme,\n");
  CwPort *port = cw_project_add_table (cw_document_get_project (f->document),
                                       get_node (f->document, "r"), path, NULL);
  cw_port_set_column_usage (port, cw_manual_schema (), CW_MANUAL_COLUMN (CW_USAGE_VALUE),
                            CW_USAGE_VALUE);
  cw_port_set_column_usage (port, cw_manual_schema (), CW_MANUAL_COLUMN (CW_USAGE_REPLACE),
                            CW_USAGE_REPLACE);
  g_object_set (f->field, "table", 2, NULL);
  click (f->page, "Group Similar Values");
  expect_rows (f->page, "Acme; In use; Sure; 1|Acme-Ltd; 1");
}

static void
test_phrases (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,SHELL 12\n2,SHELL 34\n3,SHELL 56\n",
             "'method': 'manual', 'match': 'contains'");
  wait_until (shows_text (f->page, "3 rows · 3 values"));
  type_choice (f, "Fuel");
  press_enter (f);
  wait_until (shows_text (f->page, "Every Value Is Matched"));
  g_assert_cmpuint (cw_field_get_rules (f->field)->n_rows, ==, 1);
}

static void
test_blank_is_not_unmatched (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,\n2,\n3,Oslo\n4,Paris\n", with_table);
  wait_until (shows_text (
      f->page, "50% matched in the whole file · 1 of 3 values unmatched · 2 empty cells"));
  cw_values_page_show (f->page, "unmatched");
  expect_rows (f->page, "Oslo; 1; Unmatched");
}

static void
test_tidied_is_not_unmatched (Fixture *f, gconstpointer data)
{
  open_page (f, "id,city\n1,Oslo\n2,Oslo\n3,BERN\n", with_table);
  g_object_set (f->field, "method", CW_METHOD_MANUAL, "letter-case", CW_CASE_UPPER, NULL);
  expect_rows (f->page, "Oslo; 2; OSLO|BERN; 1; Kept as it is");
  wait_until (shows_text (f->page, "2 cells changed · 2 values"));
  cw_values_page_show (f->page, "unmatched");
  wait_until (shows_text (f->page, "No Such Values"));
}

static void
test_amounts (Fixture *f, gconstpointer data)
{
  open_page (f, "cost,city\n1,Oslo\n2.5,Oslo\n-20,Bern\n6.5,Paris\n", with_table);
  cw_values_page_show (f->page, "unmatched");
  expect_rows (f->page, "Oslo; 2; *|Bern; 1; *");

  cw_column_map_set (get_node (f->document, "orders"), "types", NULL, "cost",
                     g_variant_new_int32 (CW_VALUE_REAL));
  g_object_set (get_node (f->document, "r"), "measures", g_variant_new_parsed ("['cost']"), NULL);
  expect_rows (f->page, "Bern; 1; -20.00; *|Oslo; 2; 3.50; *");
  wait_until (shows_text (f->page, "25% of the rows and 21% of “cost” matched"));
  gtk_widget_activate_action (GTK_WIDGET (get_list (f)), "values.sort", "u", CW_SORT_COUNT);
  expect_rows (f->page, "Oslo; 2; 3.50; *|Bern; 1; -20.00; *");
}

static void
test_whole_file (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new ("id,city\n");

  for (int i = 0; i < 2 * CW_PREVIEW_ROWS; i++)
    g_string_append (text, "1,Paris\n");
  open_page (f, g_string_append (text, "last,Oslo\n")->str,
             "'method': 'table', 'table': 1, 'other': 'stop'");
  cw_values_page_show (f->page, "unmatched");
  wait_until (shows_text (f->page, "99% matched in the whole file"));
  g_assert_cmpuint (cw_value_counter_get_stats (f->counter)->hits[0], ==, 2 * CW_PREVIEW_ROWS);

  expect_rows (f->page, "Oslo; 1; Unmatched");
  CwGrid *grid;
  wait_until ((grid = find_widget (f->page, CW_TYPE_GRID, NULL, NULL)) != NULL);
  gtk_widget_activate_action (GTK_WIDGET (grid), "grid.select-all", NULL);
  g_autofree char *rows = cw_grid_dup_selection (grid, FALSE);
  g_assert_cmpstr (rows, ==, "last\tOslo\tOslo\n");

  g_free (write_test_file ("orders.csv", "id,city\n1,Bern\n"));
  expect_rows (f->page, "Bern; 1; Unmatched");
}

static void
test_hits_past_the_limit (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new ("id,city\n");

  for (int i = 0; i < CW_MAX_DISTINCT_VALUES; i++)
    g_string_append_printf (text, "1,c%d\n", i);
  open_page (f, g_string_append (text, "2,Paris\n")->str,
             "'method': 'manual', 'rules': [{'value': 'Paris', 'replace': 'PAR'}]");
  wait_until (cw_value_counter_get_stats (f->counter) != NULL);
  g_assert_cmpuint (cw_value_counter_get_stats (f->counter)->hits[0], ==, 1);
  g_assert_true (shows_text (f->page, "the file has more"));
}

static void
test_stop_and_resume (Fixture *f, gconstpointer data)
{
  open_page (f, orders, "'method': 'manual'");
  cw_value_counter_set_stopped (f->counter, TRUE);
  g_assert_null (cw_value_counter_get_list (f->counter));
  click (f->page, "Resume");
  wait_until (shows_text (f->page, "5 of 5 values unmatched"));
}

static void
test_unreadable_file (Fixture *f, gconstpointer data)
{
  open_page (f, orders, with_table);
  g_object_set (get_node (f->document, "orders"), "path", "gone.csv", NULL);
  wait_until (shows_text (f->page, "gone.csv"));
  g_object_set (get_node (f->document, "orders"), "path", "orders.csv", NULL);
  g_object_set (get_node (f->document, "cities"), "path", "lost.csv", NULL);
  wait_until (shows_text (f->page, "lost.csv") && shows_text (f->page, "5 of 5 values"));
}

#define LONG_VALUE "A city whose name is longer than half of a wide list can hold"

static void
test_long_values (Fixture *f, gconstpointer data)
{
  GtkWidget *value = NULL, *result = NULL;

  open_page (f, "city\n" LONG_VALUE "\nParis\n", with_table);
  gtk_widget_set_size_request (GTK_WIDGET (f->page), 1600, -1);
  wait_until ((value = find_widget (f->page, GTK_TYPE_INSCRIPTION, "text", LONG_VALUE)) != NULL &&
              (result = find_widget (get_list (f), GTK_TYPE_INSCRIPTION, "text", "PAR")) != NULL &&
              gtk_widget_get_width (result) > 0 &&
              gtk_widget_get_width (value) > 2 * gtk_widget_get_width (result));
}

#define ADD(name, test) g_test_add ("/values/" name, Fixture, NULL, NULL, test, tear_down)

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  ADD ("states", test_states);
  ADD ("each-decision-is-one-step", test_each_decision_is_one_step);
  ADD ("search-the-table", test_search_the_table);
  ADD ("keys", test_keys);
  ADD ("many-with-completion", test_many_with_completion);
  ADD ("groups", test_groups);
  ADD ("sure-results", test_sure_results);
  ADD ("threshold", test_threshold);
  ADD ("not-the-same", test_not_the_same);
  ADD ("not-the-same-in-a-group", test_not_the_same_in_a_group);
  ADD ("forget-in-groups", test_forget_in_groups);
  ADD ("learning", test_learning);
  ADD ("enter-after-a-refusal", test_enter_after_a_refusal);
  ADD ("fast-enter", test_fast_enter);
  ADD ("rows-stay-put", test_rows_stay_put);
  ADD ("search-order", test_search_order);
  ADD ("search-by-code-or-typo", test_search_by_code_or_typo);
  ADD ("nothing-sure", test_nothing_sure);
  ADD ("next-values-in-view", test_next_values_in_view);
  ADD ("sure-part-of-a-group", test_sure_part_of_a_group);
  ADD ("group-name-is-trimmed", test_group_name_is_trimmed);
  ADD ("groups-of-a-shared-table", test_groups_of_a_shared_table);
  ADD ("phrases", test_phrases);
  ADD ("whole-file", test_whole_file);
  ADD ("blank-is-not-unmatched", test_blank_is_not_unmatched);
  ADD ("tidied-is-not-unmatched", test_tidied_is_not_unmatched);
  ADD ("long-values", test_long_values);
  ADD ("amounts", test_amounts);
  ADD ("hits-past-the-limit", test_hits_past_the_limit);
  ADD ("stop-and-resume", test_stop_and_resume);
  ADD ("unreadable-file", test_unreadable_file);
  return g_test_run ();
}
