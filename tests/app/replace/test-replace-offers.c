/* What the Replace editor offers and explains, and that it tries each fix first. */

#include "editors/replace/cw-replace-editor-private.h"
#include "one-table-test.h"

#define MANUAL(name, more, rules)                                                                  \
  "'fields': [{'name': '" name "', 'method': 'manual'" more ", 'rules': [" rules "]}]"
#define CODES "name,code\nPeru,PE\n"
#define CODE_USAGES "'name': 'value', 'code': 'replace'"
#define COUNTY_USAGES "'county': 'value', 'code': 'replace'"
#define PLACES "state,county\nAL,Lake\nOH,Lake\nOH,Hill\nAL,Hill\n"

static CwReplaceContext *
get_context (Fixture *f)
{
  return CW_REPLACE_EDITOR (f->editor)->context;
}

/* @expected has the field's results, with spaces between. */
static gboolean
gives (Fixture *f, const char *expected)
{
  const CwPreview *preview = get_context (f)->preview;
  g_autoptr (GString) results = g_string_new (NULL);

  for (guint row = 0; preview->fields->len > 0 && row < preview->output->n_rows; row++)
    {
      CwText cell = cw_table_get (preview->output, row,
                                  ((CwFieldPreview *) preview->fields->pdata[0])->output_column);

      g_string_append_len (g_string_append (results, row > 0 ? " " : ""), cell.data, cell.len);
    }
  return g_str_equal (results->str, expected);
}

static void
await_text (Fixture *f, const char *text)
{
  wait_until (shows_text (f->window, text));
}

static void
test_key_that_fits (Fixture *f, gconstpointer data)
{
  open_with_table (
      f, PLACES,
      "state,state_abbr,county,code\n1,AL,Lake,a\n39,OH,Lake,b\n1,AL,Hill,c\n39,OH,Hill,d\n",
      COUNTY_USAGES, BY_TABLE ("county", ""));
  await_text (f, "“state_abbr” tells them apart");
  await_text (f, "2 cells change");
  g_assert_false (shows_text (f->window, "several new values"));
  click (f->window, "Use as Key");
  wait_until (gives (f, "a b d c"));
}

/* The same fix is withheld, and then offered once the data has changed to suit it. */
static void
test_worse_fix (Fixture *f, gconstpointer data)
{
  g_autoptr (GError) problem = g_error_new_literal (CW_ERROR, CW_ERROR_WARNING, "Choose.");
  CwProblemBar *bar = g_object_new (CW_TYPE_PROBLEM_BAR, NULL);

  open_with_table (f, PLACES, "state,county,code\n1,Lake,a\n39,Lake,b\n1,Hill,c\n39,Hill,d\n",
                   COUNTY_USAGES, BY_TABLE ("county", ""));
  cw_error_locate (problem, "r", "county");
  cw_error_add_fix (problem, "Loses All", "usage", "state", "key");
  cw_error_add_fix (problem, "Breaks", "usage", "state", "replace");
  cw_error_add_fix (problem, "Harmless", "trim", NULL, "false");
  cw_problem_bar_show (bar, problem, cw_document_get_project (f->document), NULL);
  GtkWindow *window = show_widget (GTK_WIDGET (bar));
  wait_until (shows_text (window, "Harmless"));
  g_assert_true (shows_text (window, "Same as now"));
  g_assert_false (shows_text (window, "Loses All"));
  g_assert_false (shows_text (window, "Breaks"));
  await_text (f, "no column of the data seems to hold such keys");
  g_assert_false (shows_text (f->window, "Use as Key"));
  g_assert_false (cw_history_is_modified (cw_document_get_history (f->document)));

  g_autofree char *path =
      write_test_file ("numbers.csv", "state,county\n1,Lake\n39,Lake\n39,Hill\n7,Hill\n");
  g_object_set (get_node (f->document, "in"), "path", path, NULL);
  wait_until (shows_text (window, "Loses All"));
  g_assert_true (shows_text (window, "Matches: 4 → 3"));
  gtk_window_destroy (window);
}

static void
test_anchor (Fixture *f, gconstpointer data)
{
  open_with_table (f, "zip\n2603\n26035\n1001\nx\n", CODES, "",
                   MANUAL ("zip", "", "{'regex': '(\\\\d{4})', 'replace': '0$1'}"));
  await_text (f, "Rule 1 turns “26035” into “02603”");
  await_text (f, "Matches: 3 → 2");
  click (f->window, "Anchor the Pattern");
  g_assert_true (has_cell (f, 0, CW_USAGE_REGEX, "^(\\d{4})$"));
  wait_until (gives (f, "02603 26035 01001 x") && !shows_text (f->window, "turns"));
}

static void
test_pattern_of_table (Fixture *f, gconstpointer data)
{
  open_with_table (f, "zip\n26035\n26036\nx\ny\n", "find,new\n(\\d{4})|z,0$1\n",
                   "'find': 'regex', 'new': 'replace'", BY_TABLE ("zip", ""));
  await_text (f, "write it as ^(?:(\\d{4})|z)$");
  await_text (f, "Matches: 2 → 0");
  click (f->window, "Anchor the Pattern");
  wait_until (gives (f, "26035 26036 x y") && !shows_text (f->window, "write it as"));
  await_text (f, "Not saved yet. Other");

  cw_history_undo (cw_document_get_history (f->document));
  await_text (f, "write it as");
  click (f->window, "Dismiss");
  g_assert_false (shows_text (f->window, "write it as"));
}

#define HOSTS "host\nweb-1\nweb-100\nweb-9\nweb-2\n"

static void
test_text_range (Fixture *f, gconstpointer data)
{
  open_with_table (
      f, HOSTS, CODES, "",
      MANUAL ("host", ", 'match': 'range'",
              "{'replace': 'rest'}, {'low': 'web-1', 'high': 'web-40', 'replace': 'shop'},"
              "{'value': 'web-2', 'replace': 'own'}"));
  await_text (f, "holds “web-100”");
  g_assert_true (gives (f, "shop shop rest own"));
  click (f->window, "Use as Conditions");
  wait_until (gives (f, "shop rest shop own"));
}

static void
test_text_range_of_table (Fixture *f, gconstpointer data)
{
  open_with_table (f, HOSTS, "from,to,team\nweb-1,web-40,shop\n",
                   "'from': 'low', 'to': 'high', 'team': 'replace'", BY_TABLE ("host", ""));
  await_text (f, "Set “Match” to “Range”");
  await_text (f, "Matches: 0 → 3");
  click (f->window, "Match by Range");
  click (f->window, "Copy as Conditions");
  wait_until (gives (f, "shop web-100 shop shop"));
}

static void
test_case (Fixture *f, gconstpointer data)
{
  open_with_table (f, "unit\nmW\nMW\nMW\nW\n",
                   "unit,name,size\nmW,milli,small\nMW,mega,large\nW,watt,small\nV,volt,small\n",
                   "'unit': 'value', 'name': 'replace'", BY_TABLE ("unit", ""));
  await_text (f, "“mW” and “MW” have different results");
  await_text (f, "2 cells change");
  g_assert_false (shows_text (f->window, "tells them apart"));
  click (f->window, "Make Case-Sensitive");
  wait_until (gives (f, "milli mega mega watt"));
}

static void
test_touching_bands (Fixture *f, gconstpointer data)
{
  open_with_table (f, "n\n5\n10\n15\n10\n", CODES, "",
                   MANUAL ("n", ", 'match': 'range'",
                           "{'low': '0', 'high': '10', 'replace': 'small'},"
                           "{'low': '10', 'high': '20', 'replace': 'large'}"));
  click (f->window, "Read as Numbers");
  await_text (f, "10 ends one band and starts another. Rule 1 (“small”) comes first");
  await_text (f, "2 cells change");
  click (f->window, "Exclude High Bounds");
  wait_until (gives (f, "small large large large") && !shows_text (f->window, "ends one band"));
  g_assert_true (shows_text (f->window, "the higher one gets the boundary"));
  g_assert_true (shows_text (f->window, "Number"));
}

static void
test_added_column (Fixture *f, gconstpointer data)
{
  open_with_table (f, "country\nPeru\nMars\nPeru\nPeru\n", CODES, CODE_USAGES,
                   BY_TABLE ("country", ""));
  adw_combo_row_set_selected (get_row (f, "Result"), CW_OUTPUT_ADD);
  g_assert_cmpuint (adw_combo_row_get_selected (get_row (f, "Replace other")), ==, CW_OTHER_EMPTY);
  wait_until (gives (f, "PE  PE PE"));
  adw_combo_row_set_selected (get_row (f, "Result"), CW_OUTPUT_REPLACE);
  wait_until (gives (f, "PE Mars PE PE"));
}

static void
test_height_of_parameters (Fixture *f, gconstpointer data)
{
  CwReplaceEditor *editor;

  open_with_table (f, PLACES, CODES, CODE_USAGES, BY_TABLE ("county", ""));
  editor = CW_REPLACE_EDITOR (f->editor);
  wait_until (gtk_widget_get_height (editor->side) == gtk_widget_get_height (f->editor));
  g_assert_true (shows_text (get_row (f, "Replace other"), "Unmatched cells"));
  g_assert_true (shows_text (f->window, "What each column is for"));
  g_object_set (editor, "page", "values", NULL);
  g_assert_false (gtk_widget_get_visible (editor->side));
}

static GtkWidget *
open_usage_menu (Fixture *f)
{
  GtkWidget *menu;

  g_signal_emit_by_name (find_widget (f->window, GTK_TYPE_BUTTON, "name", "usage"), "clicked");
  wait_until ((menu = find_widget (f->window, GTK_TYPE_POPOVER, NULL, NULL)) != NULL);
  return menu;
}

static void
test_usage_menu (Fixture *f, gconstpointer data)
{
  open_with_table (f, PLACES, CODES, CODE_USAGES, BY_TABLE ("county", ""));
  GtkWidget *menu = open_usage_menu (f);
  g_assert_true (shows_text (menu, "What to find in the field") &&
                 shows_text (menu, "regular expression"));
  g_assert_false (shows_text (menu, "Where a range starts") ||
                  shows_text (menu, "Another spelling"));
  gtk_popover_popdown (GTK_POPOVER (menu));

  g_object_set (f->field, "match", CW_MATCH_RANGE, NULL);
  menu = open_usage_menu (f);
  g_assert_false (shows_text (menu, "regular expression"));
  g_signal_emit_by_name (
      gtk_widget_get_ancestor (find_widget (menu, GTK_TYPE_LABEL, "label", "Where a range starts"),
                               GTK_TYPE_LIST_BOX_ROW),
      "activate");
  g_assert_true (cw_replace_context_get_usages (get_context (f), CW_HOME_TABLE) &
                 CW_COLUMN_BIT (CW_USAGE_LOW));
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/trials/key-that-fits", Fixture, NULL, NULL, test_key_that_fits, tear_down);
  g_test_add ("/trials/worse-fix", Fixture, NULL, NULL, test_worse_fix, tear_down);
  g_test_add ("/surprises/anchor", Fixture, NULL, NULL, test_anchor, tear_down);
  g_test_add ("/surprises/pattern-of-table", Fixture, NULL, NULL, test_pattern_of_table, tear_down);
  g_test_add ("/surprises/text-range", Fixture, NULL, NULL, test_text_range, tear_down);
  g_test_add ("/surprises/text-range-of-table", Fixture, NULL, NULL, test_text_range_of_table,
              tear_down);
  g_test_add ("/surprises/case", Fixture, NULL, NULL, test_case, tear_down);
  g_test_add ("/surprises/touching-bands", Fixture, NULL, NULL, test_touching_bands, tear_down);
  g_test_add ("/parameters/added-column", Fixture, NULL, NULL, test_added_column, tear_down);
  g_test_add ("/parameters/height-of-parameters", Fixture, NULL, NULL, test_height_of_parameters,
              tear_down);
  g_test_add ("/parameters/usage-menu", Fixture, NULL, NULL, test_usage_menu, tear_down);
  return g_test_run ();
}
