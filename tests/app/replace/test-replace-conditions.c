/* The Replace editor with conditions: their sheet, a new column, and the offer for a table. */

#include "editors/replace/rules/cw-rule-sheet-private.h"
#include "project/cw-column-map.h"
#include "project/rules/cw-rule-spread.h"
#include "replace-test.h"
#include "suggest/cw-test-advice.h"

#define COSTS                                                                                      \
  "account,service,cost\nAtlas,Compute,10\nAtlas,Storage,2.5\nBirch,Compute*,700\n,Support,40\n"
#define READ_COSTS "{'id': 'in', 'type': 'read', 'path': 'in.csv', 'types': {'cost': 'real'}},"
#define CENTRE(rules)                                                                              \
  "{'name': 'centre', 'method': 'manual', 'match': 'conditions', 'output': 'add',"                 \
  " 'rules': [" rules "]}"

static void
open_fields (Fixture *f, const char *fields)
{
  g_autofree char *nodes = g_strdup_printf (
      READ_COSTS "{'id': 'r', 'type': 'replace', 'input': 'in', 'fields': [%s]}", fields);

  g_free (write_test_file ("in.csv", COSTS));
  open_editor (f, nodes);
  f->sheet = find_widget (f->window, CW_TYPE_RULE_SHEET, NULL, NULL);
}

static void
open_with_table (Fixture *f, const char *table, const char *usage, const char *fields)
{
  g_autofree char *nodes =
      g_strdup_printf (READ_COSTS "{'id': 'table', 'type': 'read', 'path': 'table.csv'},"
                                  "{'id': 'r', 'type': 'replace', 'input': 'in', 'fields': [%s],"
                                  " 'tables': [{'input': 'table', 'usage': {%s}}]}",
                       fields, usage);

  g_free (write_test_file ("in.csv", COSTS));
  g_free (write_test_file ("table.csv", table));
  open_editor (f, nodes);
}

static void
set_cell (Fixture *f, guint row, CwUsage column, const char *text)
{
  cw_rule_sheet_select (f->sheet, &row, 1, column);
  g_assert_cmpint (cw_rule_sheet_get_cursor_column (f->sheet), ==, column);
  cw_rule_sheet_set_text (f->sheet, text);
}

static void
act (Fixture *f, const char *action)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (f->sheet), action, NULL));
}

static void
pick (Fixture *f, const char *hint, const char *text)
{
  GtkEditable *search;

  wait_until ((search = find_widget (gtk_widget_get_parent (GTK_WIDGET (f->sheet)),
                                     GTK_TYPE_SEARCH_ENTRY, "placeholder-text", hint)) != NULL);
  wait_until (shows_line (gtk_widget_get_ancestor (GTK_WIDGET (search), GTK_TYPE_POPOVER), text));
  gtk_editable_set_text (search, text);
  g_signal_emit_by_name (search, "activate");
}

static void
test_meanings (void)
{
  static const struct
  {
    const char *test;
    CwValueType type;
    const char *meaning;
  } cases[] = {
    { "*", CW_VALUE_TEXT, "anything" },
    { "A~*", CW_VALUE_TEXT, "is “A*”" },
    { "~<5", CW_VALUE_TEXT, "is “<5”" },
    { "Am*", CW_VALUE_TEXT, "starts with “Am”" },
    { "*é", CW_VALUE_TEXT, "ends with “é”" },
    { "a*b", CW_VALUE_TEXT, "fits “a*b”" },
    { "<>*uber*", CW_VALUE_TEXT, "not: contains “uber”" },
    { "a|=", CW_VALUE_TEXT, "is “a” or is empty" },
    { "<>", CW_VALUE_TEXT, "is not empty" },
    { "<>x", CW_VALUE_TEXT, "is not “x”" },
    { "w-1..w-40", CW_VALUE_TEXT, "from w-1 to w-40" },
    { "10-49", CW_VALUE_TEXT, "is “10-49”" },
    { "10-49", CW_VALUE_INTEGER, "from 10 to 49" },
    { "60+", CW_VALUE_REAL, "at least 60" },
    { "<100|>=500", CW_VALUE_REAL, "below 100 or at least 500" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *meaning = cw_test_describe (cw_text (cases[i].test), cases[i].type);
      g_assert_cmpstr (meaning, ==, cases[i].meaning);
    }
}

static void
test_new_column (Fixture *f, gconstpointer data)
{
  AdwMessageDialog *dialog;

  open_fields (f, "");
  click (f->window, "New Column");
  wait_until ((dialog = find_window (ADW_TYPE_MESSAGE_DIALOG, "New Column")) != NULL);
  GtkEditable *name = find_widget (dialog, GTK_TYPE_ENTRY, NULL, NULL);
  gtk_editable_set_text (name, "Cost");
  g_assert_false (adw_message_dialog_get_response_enabled (dialog, "add"));
  gtk_editable_set_text (name, " centre ");
  click (dialog, "Add");
  f->field = cw_replace_node_get_field (f->node, 0);
  g_assert_cmpstr (cw_field_get_options (f->field)->name, ==, "centre");
  wait_until ((f->sheet = find_widget (f->window, CW_TYPE_RULE_SHEET, NULL, NULL)) != NULL);
  wait_until (adw_combo_row_get_selected (get_row (f, "Replace other")) == CW_OTHER_EMPTY);

  CwReplaceContext *context = g_object_get_data (G_OBJECT (f->editor), "context");
  const CwValueList *list;
  wait_until ((list = cw_value_counter_get_list (context->counter)) != NULL && list->stats != NULL);
  g_assert_false (shows_text (f->window, "Unmatched Value"));

  click (f->window, "Test a Column");
  pick (f, "Search fields", "service");
  click (f->window, "Test a Column");
  pick (f, "Search fields", "cost");
  set_cell (f, 0, CW_FIRST_TEST + 1, ">5");
  set_cell (f, 0, CW_FIRST_TEST, "Comp*");
  set_cell (f, 0, CW_USAGE_REPLACE, "Big");
  g_assert_true (has_cell (f, 0, CW_USAGE_WHEN, "service: Comp*; cost: >5"));
  wait_until (shows_line (f->sheet, "starts with “Comp”") && shows_line (f->sheet, "above 5"));
  wait_until (shows_line (f->sheet, "2") && shows_text (f->window, "2 changes in"));
  g_assert_false (shows_text (f->window, "Missing"));
}

static void
test_columns_change (Fixture *f, gconstpointer data)
{
  open_fields (f, CENTRE ("{'when': {'service': 'a', 'cost': '>1'}}, {'when': {'cost': '>2'}}"));

  /* A column keeps its place when its last test goes, and a second one of a name keeps its own. */
  set_cell (f, 0, CW_FIRST_TEST, "");
  cw_rule_sheet_test_column (f->sheet, "cost", FALSE);
  set_cell (f, 1, CW_FIRST_TEST + 2, "<9");
  set_cell (f, 1, CW_FIRST_TEST + 1, "");
  set_cell (f, 1, CW_FIRST_TEST, "b");
  g_assert_true (has_cell (f, 1, CW_USAGE_WHEN, "service: b; cost: ; cost: <9"));

  act (f, "manual.change-test");
  pick (f, "Search fields", "account");
  g_assert_true (has_cell (f, 1, CW_USAGE_WHEN, "account: b; cost: ; cost: <9"));
  cw_rule_sheet_select (f->sheet, &(guint){ 0 }, 1, CW_FIRST_TEST + 1);
  act (f, "manual.remove-test");
  g_assert_true (has_cell (f, 0, CW_USAGE_WHEN, ""));
  g_assert_true (has_cell (f, 1, CW_USAGE_WHEN, "account: b; cost: <9"));
}

static void
test_completes (Fixture *f, gconstpointer data)
{
  GtkWidget *list;

  open_fields (f, CENTRE ("{'when': {'service': 'x'}, 'replace': 'y'}"));
  cw_rule_sheet_select (f->sheet, &(guint){ 0 }, 1, CW_FIRST_TEST);
  cw_rule_sheet_edit (f->sheet);
  cw_rule_sheet_insert_text (f->sheet, "<>a|te*");
  wait_until ((list = find_widget (f->sheet, CW_TYPE_TEST_COMPLETION, NULL, NULL)) != NULL);
  g_assert_true (has_cell (f, 0, CW_USAGE_WHEN, "service: <>a|te*"));
  cw_rule_sheet_press_key (f->sheet, GDK_KEY_Down, 0);
  cw_rule_sheet_press_key (f->sheet, GDK_KEY_Tab, 0);
  g_assert_true (has_cell (f, 0, CW_USAGE_WHEN, "service: <>a|Compute~*"));
  g_assert_cmpint (cw_rule_sheet_get_cursor_column (f->sheet), ==, CW_USAGE_REPLACE);
  g_assert_false (gtk_widget_get_visible (list));

  set_cell (f, 0, CW_FIRST_TEST, "a|");
  act (f, "manual.pick-value");
  pick (f, "Search values", "Storage");
  g_assert_true (has_cell (f, 0, CW_USAGE_WHEN, "service: a|Storage"));
}

static void
test_copy_and_paste (Fixture *f, gconstpointer data)
{
  open_fields (f, CENTRE ("{'when': {'account': '=', 'cost': '>1'}, 'replace': 'a'},"
                          "{'when': {'cost': '-5..2'}, 'replace': 'b'}"));
  cw_rule_sheet_select (f->sheet, (guint[]){ 0, 1 }, 2, CW_FIRST_TEST);
  cw_rule_sheet_copy (f->sheet, FALSE);
  cw_rule_sheet_select (f->sheet, &(guint){ 2 }, 1, CW_FIRST_TEST);
  cw_rule_sheet_paste (f->sheet);
  wait_until (has_cell (f, 2, CW_USAGE_WHEN, "account: =; cost: >1"));
  g_assert_true (has_cell (f, 3, CW_USAGE_WHEN, "cost: -5..2"));
  g_assert_true (has_cell (f, 3, CW_USAGE_REPLACE, "b"));
  cw_rule_sheet_fill (f->sheet, TRUE);
  g_assert_true (has_cell (f, 3, CW_USAGE_WHEN, "account: =; cost: -5..2"));
}

static void
test_match_chosen (Fixture *f, gconstpointer data)
{
  open_fields (f, "{'name': 'service', 'method': 'manual',"
                  " 'rules': [{'value': 'Compute*', 'replace': 'a'}, {'value': 'Storage'}]}");
  adw_combo_row_set_selected (get_row (f, "Match"), CW_MATCH_CONDITIONS);
  g_assert_true (has_cell (f, 0, CW_USAGE_WHEN, "service: Compute~*"));
  g_assert_true (has_cell (f, 0, CW_USAGE_VALUE, ""));
  wait_until (shows_line (f->sheet, "is “Storage”"));
  adw_combo_row_set_selected (get_row (f, "Match"), CW_MATCH_VALUE);
  g_assert_true (has_cell (f, 1, CW_USAGE_VALUE, "Storage"));
}

static void
test_rule_from_records (Fixture *f, gconstpointer data)
{
  open_fields (
      f, CENTRE ("{'when': {'account': 'Atlas', 'service': '*', 'cost': '>0'}, 'replace': 'a'}"));
  gtk_widget_activate_action (f->editor, "editor.show-values", "s", "unmatched");
  wait_until (shows_text (f->window, "Make a Rule"));
  click (f->window, "Make a Rule");
  g_assert_true (has_cell (f, 1, CW_USAGE_WHEN, "account: Birch; service: Compute~*; cost: 700") ||
                 has_cell (f, 1, CW_USAGE_WHEN, "account: =; service: Support; cost: 40"));
  g_assert_cmpint (cw_rule_sheet_get_cursor_column (f->sheet), ==, CW_USAGE_REPLACE);
  wait_until (shows_line (f->sheet, "1"));
}

static void
test_rule_from_a_span (Fixture *f, gconstpointer data)
{
  open_fields (f, CENTRE ("{'when': {'cost': '>100'}, 'replace': 'a'}"));
  gtk_widget_activate_action (f->editor, "editor.show-values", "s", "unmatched");
  wait_until (shows_text (f->window, "Make a Rule"));
  click (f->window, "Make a Rule");
  g_assert_true (has_cell (f, 1, CW_USAGE_WHEN, "cost: 2.5..40"));
}

static void
test_rule_goes_ahead (Fixture *f, gconstpointer data)
{
  open_fields (f, CENTRE ("{'when': {'account': '<>x'}, 'replace': 'a'}"));
  gtk_widget_activate_action (f->editor, "editor.page", "s", "values");
  wait_until (shows_text (f->window, "Make a Rule"));
  click (f->window, "Make a Rule");
  g_assert_true (has_cell (f, 0, CW_USAGE_WHEN, "account: Atlas"));
  g_assert_true (has_cell (f, 1, CW_USAGE_REPLACE, "a"));
}

static void
test_rule_for_several (void)
{
  g_autoptr (CwSchema) schema = cw_schema_new ("", (CwNotation){ ',', '.' });
  cw_schema_add (schema, "name", NULL, CW_VALUE_TEXT);
  cw_schema_add (schema, "cost", NULL, CW_VALUE_REAL);
  const char *cells[] = { "<a|b", "1.000,5", "", "-2", "<a|b", "7" };
  const char *rest[CW_MANUAL_N_COLUMNS] = { [CW_MANUAL_COLUMN (CW_USAGE_REPLACE)] = "Rest" };
  g_autoptr (CwTable) data = cw_table_new_from_strings (schema, cells, 3);
  g_autoptr (CwTable) rules = cw_table_new_from_strings (cw_manual_schema (), rest, 1);
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint place = G_MAXUINT;

  g_ptr_array_add (names, "name");
  g_ptr_array_add (names, "paid");
  g_array_append_vals (columns, (guint[]){ 0, 1 }, 2);
  g_autoptr (CwTable) added = cw_manual_rules_add_for_records (rules, data, (guint[]){ 0, 1, 2 }, 3,
                                                               columns, names, &place);
  g_autofree char *when = cw_text_dup (cw_manual_rules_get_cell (added, 0, CW_USAGE_WHEN));
  g_assert_cmpuint (place, ==, 0);
  g_assert_cmpstr (when, ==, "name: ~<a~|b|=; paid: -2..1000.5");
}

static CwUsage
get_usage (Fixture *f, guint index)
{
  CwUsage usage;

  cw_port_get_usage_at (cw_replace_node_get_port (f->node, 0), index, &usage);
  return usage;
}

static void
test_offer_for_new_column (Fixture *f, gconstpointer data)
{
  open_with_table (f, "account,cost,centre\nAtlas,>5,Big\n,,Rest\n",
                   "'account': 'value', 'cost': 'replace'", data);
  wait_until (shows_text (f->window, "table.csv has cells that look like tests, such as “>5”."));
  click (f->window, "Use as Conditions");
  g_assert_cmpuint (cw_replace_node_get_n_fields (f->node), ==, 1);
  g_assert_cmpstr (cw_field_get_options (cw_replace_node_get_field (f->node, 0))->name, ==,
                   "centre");
  g_assert_true (get_usage (f, 0) == CW_USAGE_WHEN && get_usage (f, 1) == CW_USAGE_WHEN);
  g_assert_cmpint (get_usage (f, 2), ==, CW_USAGE_REPLACE);
  wait_until (shows_text (f->window, "4 changes in"));
  g_assert_false (shows_text (f->window, "look like tests"));
}

static void
test_offer_for_keys (Fixture *f, gconstpointer data)
{
  open_with_table (f, "product,account,centre\nComp*,Atlas|Birch,Big\n",
                   "'product': 'value', 'account': 'key', 'centre': 'replace'",
                   "{'name': 'service', 'method': 'table', 'table': 1}");
  click (f->window, "Use as Conditions");
  wait_until (shows_text (f->window, "2 changes in"));

  /* The tested columns can be pointed elsewhere, like keys. */
  adw_combo_row_set_selected (get_row (f, "account"), 2);
  g_assert_cmpuint (cw_column_map_size (cw_field_get_options (f->field)->keys), ==, 2);
}

static void
test_no_offer_for_labels (Fixture *f, gconstpointer data)
{
  open_with_table (f, "service,centre\nCompute*,Big\n", "'service': 'value', 'centre': 'replace'",
                   "{'name': 'service', 'method': 'table', 'table': 1}");
  wait_until (shows_text (f->window, "1 change in"));
  g_assert_false (shows_text (f->window, "look like tests"));
}

static void
test_rows_that_apply (Fixture *f, gconstpointer data)
{
  open_fields (f, CENTRE ("{'when': {'cost': '>5'}, 'replace': 'Big'}"));
  g_object_set (f->field, "other", CW_OTHER_STOP, NULL);
  adw_expander_row_set_expanded (get_row (f, "More Options"), TRUE);
  wait_until (shows_text (f->window, "Wrong type"));
  g_assert_false (shows_text (f->window, "Leave empty cells alone"));
}

static void
test_repeated_header (Fixture *f, gconstpointer data)
{
  open_with_table (f, "cost,cost,centre\n>=5,<50,Small\n", "'cost': 'when', 'centre': 'replace'",
                   "{'name': 'centre', 'method': 'table', 'table': 1, 'match': 'conditions',"
                   " 'output': 'add'}");
  wait_until (shows_text (f->window, "2 changes in"));

  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  cw_schema_add (schema, "cost", NULL, CW_VALUE_TEXT);
  cw_schema_add (schema, "cost", NULL, CW_VALUE_TEXT);
  cw_schema_add (schema, "centre", NULL, CW_VALUE_TEXT);
  cw_port_set_usages (cw_replace_node_get_port (f->node, 0), schema,
                      (CwUsage[]){ CW_USAGE_WHEN, CW_USAGE_NONE, CW_USAGE_REPLACE });
  wait_until (shows_text (f->window, "3 changes in"));
}

static void
test_keys_choose_the_column (Fixture *f, gconstpointer data)
{
  open_fields (
      f,
      "{'name': 'centre', 'method': 'manual', 'match': 'conditions', 'output': 'add',"
      " 'keys': {'account': 'cost'}, 'rules': [{'when': {'account': '10-49'}, 'replace': 'a'}]}");
  wait_until (shows_line (f->sheet, "from 10 to 49") && shows_text (f->sheet, "cost"));

  cw_rule_sheet_test_column (f->sheet, "account", FALSE);
  set_cell (f, 0, CW_FIRST_TEST + 1, "Atlas");
  wait_until (shows_text (f->sheet, "account") && shows_text (f->window, "1 change in"));
}

static void
test_columns_are_saved (Fixture *f, gconstpointer data)
{
  open_fields (f, CENTRE ("{'when': {'service': 'a'}}, {'when': {'cost': '>2'}}"));
  act (f, "manual.move-down");
  cw_rule_sheet_test_column (f->sheet, "account", FALSE);

  g_autoptr (CwProject) copy = cw_project_copy (cw_document_get_project (f->document));
  g_autoptr (CwTable) spread = cw_spread_new (
      cw_replace_node_get_field (CW_REPLACE_NODE (cw_project_find_node (copy, "r")), 0), NULL);
  g_assert_true (has_cell (f, 0, CW_USAGE_WHEN, "cost: >2"));
  g_assert_cmpint (cw_spread_get_end (spread), ==, CW_FIRST_TEST + 3);
  g_assert_cmpstr (cw_spread_get_tested (spread, CW_FIRST_TEST), ==, "service");
  g_assert_cmpstr (cw_spread_get_tested (spread, CW_FIRST_TEST + 2), ==, "account");
}

static gboolean
has_whole_title (Fixture *f, const char *title)
{
  GtkWidget *label = find_widget (f->sheet, GTK_TYPE_LABEL, "label", title);
  graphene_rect_t bounds;

  return label != NULL && gtk_widget_compute_bounds (label, GTK_WIDGET (f->sheet), &bounds) &&
         bounds.size.width > 0 &&
         bounds.origin.x + bounds.size.width <=
             (float) gtk_widget_get_width (GTK_WIDGET (f->sheet));
}

static void
test_results_stay_in_view (Fixture *f, gconstpointer data)
{
  open_fields (
      f,
      "{'name': 'centre', 'method': 'manual', 'match': 'conditions', 'output': 'add',"
      " 'several': 'largest', 'tested': ['account', 'cost', 'cost', 'cost', 'service'],"
      " 'rules': [{'when': {'account': 'Atlas', 'cost': ['>1', '<50'], 'service': 'Comp*'}, 'replace': 'a'}]}");
  wait_until (has_whole_title (f, "Hits") && has_whole_title (f, "Share") &&
              has_whole_title (f, "account"));
  g_assert_false (shows_text (f->sheet, "service"));

  /* The cursor brings a test into view, and the scrollbar takes the cursor along. */
  cw_rule_sheet_select (f->sheet, &(guint){ 0 }, 1, CW_FIRST_TEST);
  gtk_widget_grab_focus (GTK_WIDGET (f->sheet));
  for (guint i = 0; i < 4; i++)
    cw_rule_sheet_press_key (f->sheet, GDK_KEY_Right, 0);
  wait_until (has_whole_title (f, "service") && has_whole_title (f, "Hits"));
  wait_until (gtk_window_get_focus (f->window) == cw_rule_sheet_get_cursor_cell (f->sheet));
  gtk_adjustment_set_value (f->sheet->tests_in_view, 0);
  wait_until (has_whole_title (f, "account"));
  g_assert_cmpint (cw_rule_sheet_get_cursor_column (f->sheet), <, CW_FIRST_TEST + 4);
  wait_until (gtk_window_get_focus (f->window) == cw_rule_sheet_get_cursor_cell (f->sheet));
}

static void
test_panel_has_each_test (Fixture *f, gconstpointer data)
{
  open_fields (
      f,
      CENTRE ("{'when': {'service': 'a', 'cost': '>1'}, 'replace': 'x'}, {'when': {'a<b&': 'c'}}"));
  act (f, "editor.rule-panel");
  g_assert_cmpstr (gtk_editable_get_text (get_row (f, "cost")), ==, ">1");
  g_assert_cmpstr (gtk_editable_get_text (get_row (f, "a<b&")), ==, "");
  gtk_editable_set_text (get_row (f, "service"), "b;c");
  gtk_editable_set_text (get_row (f, "New value"), "y");
  g_assert_true (has_cell (f, 0, CW_USAGE_WHEN, "service: b\\;c; cost: >1"));
  g_assert_true (has_cell (f, 0, CW_USAGE_REPLACE, "y"));
}

static void
test_moved_to_a_table (Fixture *f, gconstpointer data)
{
  open_with_table (
      f, "service,replace,date\n*,Old,\n", "'service': 'when', 'replace': 'replace'",
      "{'name': 'service', 'method': 'table', 'table': 1, 'match': 'conditions', 'rules_first': true,"
      " 'rules': [{'when': {'account': 'Atlas', 'cost': '2.5..9'}, 'replace': 'Storage'}]}");
  wait_until (shows_text (f->window, "3 changes in"));
  gtk_widget_activate_action (f->editor, "editor.share-rules", NULL);
  GtkWindow *dialog;
  wait_until ((dialog = find_window (ADW_TYPE_MESSAGE_DIALOG, "They go to its top")) != NULL);
  adw_message_dialog_response (ADW_MESSAGE_DIALOG (dialog), "move");
  gtk_window_destroy (dialog);
  wait_until (cw_field_get_rules (f->field)->n_rows == 0);
  wait_until (shows_text (f->window, "table.csv · 2 rules") &&
              shows_text (f->window, "3 changes in"));
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add_func ("/tests/meanings", test_meanings);
  g_test_add_func ("/tests/rule-for-several", test_rule_for_several);
  g_test_add ("/sheet/columns-change", Fixture, NULL, NULL, test_columns_change, tear_down);
  g_test_add ("/sheet/completes", Fixture, NULL, NULL, test_completes, tear_down);
  g_test_add ("/sheet/copy-and-paste", Fixture, NULL, NULL, test_copy_and_paste, tear_down);
  g_test_add ("/sheet/match-chosen", Fixture, NULL, NULL, test_match_chosen, tear_down);
  g_test_add ("/sheet/new-column", Fixture, NULL, NULL, test_new_column, tear_down);
  g_test_add ("/settings/rows-that-apply", Fixture, NULL, NULL, test_rows_that_apply, tear_down);
  g_test_add ("/settings/repeated-header", Fixture, NULL, NULL, test_repeated_header, tear_down);
  g_test_add ("/offers/new-column", Fixture, "", NULL, test_offer_for_new_column, tear_down);
  g_test_add ("/offers/spares-the-field", Fixture,
              "{'name': 'account', 'method': 'table', 'table': 1}", NULL, test_offer_for_new_column,
              tear_down);
  g_test_add ("/offers/keys", Fixture, NULL, NULL, test_offer_for_keys, tear_down);
  g_test_add ("/offers/not-for-labels", Fixture, NULL, NULL, test_no_offer_for_labels, tear_down);
  g_test_add ("/offers/rule-from-records", Fixture, NULL, NULL, test_rule_from_records, tear_down);
  g_test_add ("/offers/rule-goes-ahead", Fixture, NULL, NULL, test_rule_goes_ahead, tear_down);
  g_test_add ("/sheet/keys", Fixture, NULL, NULL, test_keys_choose_the_column, tear_down);
  g_test_add ("/sheet/columns-are-saved", Fixture, NULL, NULL, test_columns_are_saved, tear_down);
  g_test_add ("/sheet/results-stay-in-view", Fixture, NULL, NULL, test_results_stay_in_view,
              tear_down);
  g_test_add ("/panel/each-test", Fixture, NULL, NULL, test_panel_has_each_test, tear_down);
  g_test_add ("/sharing/conditions", Fixture, NULL, NULL, test_moved_to_a_table, tear_down);
  g_test_add ("/offers/rule-from-a-span", Fixture, NULL, NULL, test_rule_from_a_span, tear_down);
  return g_test_run ();
}
