#include "editors/replace/rules/cw-import-dialog.h"
#include "editors/replace/rules/cw-rule-tools.h"
#include "editors/replace/tables/cw-table-area.h"
#include "replace-test.h"
#include "values/cw-values-page.h"

/* @settings are those of the manual field “city”, in JSON. */
static void
set_up (Fixture *f, gconstpointer settings)
{
  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'in', 'type': 'read', 'path': 'in.csv'},"
      "{'id': 'r', 'type': 'replace', 'input': 'in',"
      " 'fields': [{'name': 'city', 'method': 'manual', %s}, {'name': 'id', 'method': 'manual'}]}",
      (const char *) settings);

  g_free (write_test_file ("in.csv", "id,city\n1,Oslo\n2,<b>Rome</b>\n3,Oslo\n4,Bern\n"));
  open_editor (f, nodes);
  select_field (f, "city");
  wait_until ((f->sheet = find_widget (f->window, CW_TYPE_RULE_SHEET, NULL, NULL)) != NULL);
}

/* @expected is "value>new value" for each rule, with bars between. */
static gboolean
has_rules (Fixture *f, const char *expected)
{
  const CwTable *rules = cw_field_get_rules (f->field);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint row = 0; row < rules->n_rows; row++)
    {
      CwText value = cw_manual_rules_get_cell (rules, row, CW_USAGE_VALUE);
      CwText replace = cw_manual_rules_get_cell (rules, row, CW_USAGE_REPLACE);

      g_string_append_printf (text, "%s%.*s>%.*s", row > 0 ? "|" : "", (int) value.len, value.data,
                              (int) replace.len, replace.data);
    }
  return g_str_equal (text->str, expected);
}

static void
act (Fixture *f, const char *action)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (f->sheet), action, NULL));
}

static void
select_rule (Fixture *f, guint row)
{
  cw_rule_sheet_select (f->sheet, &row, 1, CW_USAGE_VALUE);
}

#define TWO_RULES "'rules': [{'value': 'Oslo', 'replace': 'N'}, {'value': 'Bern', 'replace': 'S'}]"

static void
test_typing (Fixture *f, gconstpointer data)
{
  select_rule (f, 2);
  cw_rule_sheet_set_text (f->sheet, "<b>rome</b>");
  cw_rule_sheet_press_key (f->sheet, GDK_KEY_Tab, 0);
  cw_rule_sheet_set_text (f->sheet, "I");
  cw_rule_sheet_press_key (f->sheet, GDK_KEY_Return, 0);
  g_assert_true (has_rules (f, "Oslo>N|Bern>S|<b>rome</b>>I"));
  g_assert_cmpint (cw_rule_sheet_get_cursor_column (f->sheet), ==, CW_USAGE_VALUE);
  wait_until (shows_text (f->window, "4 changes"));
}

static void
test_move_and_delete (Fixture *f, gconstpointer data)
{
  select_rule (f, 1);
  click (f->window, "Move Up");
  g_assert_true (has_rules (f, "Bern>S|Oslo>N"));
  click (f->window, "Delete Rules");
  g_assert_true (has_rules (f, "Oslo>N"));
}

static void
test_sort (Fixture *f, gconstpointer data)
{
  act (f, "manual.sort-ascending");
  wait_until (has_rules (f, "Bern>S|Oslo>N"));
  wait_for_frame (f->window);
  cw_history_undo (cw_document_get_history (f->document));
  g_assert_true (has_rules (f, "Oslo>N|Bern>S"));
}

static void
test_sort_asks_when_order_decides (Fixture *f, gconstpointer data)
{
  gpointer question;

  act (f, "manual.sort-ascending");
  wait_until ((question = find_window (ADW_TYPE_MESSAGE_DIALOG, "Sort Rules That Overlap?")) !=
              NULL);
  g_assert_true (has_rules (f, "b c>1|a b>2"));
  click (question, "_Sort");
  wait_until (has_rules (f, "a b>2|b c>1"));
}

static void
test_paste (Fixture *f, gconstpointer data)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (f->sheet)),
                          "Riga\tL\r\n\"A\tB\"\t007\r\n");
  select_rule (f, 2);
  act (f, "manual.paste");
  wait_until (has_rules (f, "Oslo>N|Bern>S|Riga>L|A\tB>007"));
}

static void
test_add_all_values (Fixture *f, gconstpointer data)
{
  click (f->window, "Get Values");
  wait_until (shows_text (f->window, "3 values"));
  click (f->window, "_Add All");
  wait_until (has_rules (f, "Oslo>N|Bern>S|<b>Rome</b>><b>Rome</b>"));
}

static void
test_filter (Fixture *f, gconstpointer data)
{
  gpointer area = find_widget (f->window, CW_TYPE_TABLE_AREA, NULL, NULL);

  gtk_editable_set_text (find_widget (area, GTK_TYPE_SEARCH_ENTRY, NULL, NULL), "ber");
  wait_until (shows_text (area, "1 of 2"));
  cw_rule_sheet_press_key (f->sheet, GDK_KEY_Home, GDK_CONTROL_MASK);
  act (f, "manual.delete");
  g_assert_true (has_rules (f, "Oslo>N"));
}

static void
test_dead_rule (Fixture *f, gconstpointer data)
{
  select_rule (f, 1);
  cw_rule_sheet_set_text (f->sheet, "OSLO");
  wait_until (shows_text (f->window, "several new values"));
}

static void
test_bad_pattern (Fixture *f, gconstpointer data)
{
  gpointer pane;

  wait_until (shows_text (f->window, "Rule 1: "));
  pane = find_widget (f->window, g_type_from_name ("CwPreviewPane"), NULL, NULL);
  g_assert_false (shows_text (pane, "Rule 1: "));

  cw_rule_sheet_select (f->sheet, &(guint){ 0 }, 1, CW_USAGE_REGEX);
  cw_rule_sheet_set_text (f->sheet, "(os)");
  wait_until (shows_text (f->window, "2 changes"));
  g_assert_false (shows_text (f->window, "Rule 1: "));
}

static void
test_long_cell (Fixture *f, gconstpointer data)
{
  g_autofree char *text = g_strnfill (70000, 'x');
  g_autofree char *longer = g_strconcat (text, "é", NULL);
  g_autofree char *longest = g_strconcat ("é", longer, NULL);

  select_rule (f, 0);
  cw_rule_sheet_set_text (f->sheet, text);
  cw_rule_sheet_press_key (f->sheet, GDK_KEY_F2, 0);
  cw_rule_sheet_insert_text (f->sheet, "é");
  g_assert_true (has_cell (f, 0, CW_USAGE_VALUE, longer));

  act (f, "editor.rule-panel");
  gtk_editable_insert_text (get_row (f, "Value"), "é", -1, &(int){ 0 });
  g_assert_true (has_cell (f, 0, CW_USAGE_VALUE, longest));
  gtk_editable_delete_text (get_row (f, "Value"), 0, 1);
  g_assert_true (has_cell (f, 0, CW_USAGE_VALUE, longer));
}

static gpointer
start_import (Fixture *f, const char *contents)
{
  g_autoptr (CwPreviewer) previewer = cw_previewer_new (f->document, CW_NODE (f->node));
  CwReplaceContext *context = cw_replace_context_new (previewer);
  gpointer dialog;

  g_object_set_data_full (G_OBJECT (f->window), "context", context, g_object_unref);
  wait_until (context->schema != NULL);
  cw_replace_context_select (context,
                             (const char *const[]){ cw_field_get_options (f->field)->name, NULL });

  g_autoptr (CwRuleJob) job = cw_rule_job_new (f->editor, context);
  job->path = write_test_file ("rules.csv", contents);
  cw_rule_tools_import (job);
  wait_until ((dialog = find_window (CW_TYPE_IMPORT_DIALOG, "Import Rules")) != NULL);
  return dialog;
}

static void
test_import_without_header (Fixture *f, gconstpointer data)
{
  click (start_import (f, "Riga,L\nBern,S\n"), "_Import");
  wait_until (has_rules (f, "Riga>L|Bern>S"));
}

static void
test_import_with_header (Fixture *f, gconstpointer data)
{
  click (start_import (f, "city,code\nBern,S\n"), "_Import");
  wait_until (has_rules (f, "Bern>S"));
}

static void
test_import_with_header_chosen (Fixture *f, gconstpointer data)
{
  gpointer dialog = start_import (f, "Ort,Kennung\nBern,S\n");

  gtk_check_button_set_active (find_widget (dialog, GTK_TYPE_CHECK_BUTTON, NULL, NULL), TRUE);
  click (dialog, "_Import");
  wait_until (has_rules (f, "Bern>S"));
}

static void
test_other_pattern (Fixture *f, gconstpointer data)
{
  adw_combo_row_set_selected (get_row (f, "Replace other"), CW_OTHER_REGEX);
  g_assert_cmpstr (cw_field_get_options (f->field)->other_value, ==, "$0");
  adw_combo_row_set_selected (get_row (f, "Replace other"), CW_OTHER_VALUE);
  g_assert_null (cw_field_get_options (f->field)->other_value);
}

static void
test_match_changes (Fixture *f, gconstpointer data)
{
  adw_combo_row_set_selected (get_row (f, "Match"), CW_MATCH_RANGE);
  g_assert_true (has_cell (f, 0, CW_USAGE_VALUE, "Oslo"));
  wait_until (shows_text (f->window, "2 changes"));
  g_assert_true (shows_line (f->sheet, "Unused: ^B"));
  g_assert_false (shows_line (f->sheet, "All the rest"));

  adw_combo_row_set_selected (get_row (f, "Match"), CW_MATCH_VALUE);
  g_assert_true (has_rules (f, "Oslo>N|>S"));
  wait_until (shows_text (f->window, "3 changes"));
}

static void
test_dates_stay_with_their_field (Fixture *f, gconstpointer data)
{
  act (f, "manual.show-dates");
  g_assert_true (cw_rule_sheet_get_columns (f->sheet) & CW_DATE_COLUMNS);
  click (f->sheet, "Use as a Pattern");
  select_field (f, "id");
  g_assert_cmpuint (cw_rule_sheet_get_columns (f->sheet), ==,
                    CW_COLUMN_BIT (CW_USAGE_VALUE) | CW_COLUMN_BIT (CW_USAGE_REPLACE));
}

static void
test_pattern_button (Fixture *f, gconstpointer data)
{
  select_rule (f, 1);
  click (f->sheet, "Use as a Pattern");
  g_assert_true (has_cell (f, 1, CW_USAGE_REGEX, "Bern") && has_rules (f, "Oslo>N|>S"));
  click (f->sheet, "Use as a Pattern");
  g_assert_true (has_cell (f, 1, CW_USAGE_REGEX, "") && has_rules (f, "Oslo>N|Bern>S"));

  select_rule (f, 2);
  click (f->sheet, "Use as a Pattern");
  cw_rule_sheet_set_text (f->sheet, "rome");
  g_assert_true (has_cell (f, 2, CW_USAGE_REGEX, "rome"));
}

static void
test_filling (Fixture *f, gconstpointer data)
{
  static const guint ends[] = { 0, 2 };

  cw_rule_sheet_select (f->sheet, &(guint){ 1 }, 1, CW_USAGE_REPLACE);
  cw_rule_sheet_press_key (f->sheet, GDK_KEY_d, GDK_CONTROL_MASK);
  g_assert_true (has_rules (f, "a>1|b>1|c>3"));

  cw_rule_sheet_select (f->sheet, ends, 2, CW_USAGE_REPLACE);
  cw_rule_sheet_press_key (f->sheet, GDK_KEY_d, GDK_CONTROL_MASK);
  g_assert_true (has_rules (f, "a>1|b>1|c>1"));

  cw_rule_sheet_edit (f->sheet);
  cw_rule_sheet_insert_text (f->sheet, "x");
  cw_rule_sheet_press_key (f->sheet, GDK_KEY_Return, GDK_CONTROL_MASK);
  g_assert_true (has_rules (f, "a>x|b>1|c>x"));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (f->sheet)), "y\r\n");
  act (f, "manual.paste");
  wait_until (has_rules (f, "a>y|b>1|c>y"));
}

static guint
count_settings (GtkWidget *widget)
{
  if (!gtk_widget_get_mapped (widget) || ADW_IS_EXPANDER_ROW (widget))
    return 0;
  guint n = ADW_IS_PREFERENCES_ROW (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    n += count_settings (child);
  return n;
}

static void
test_few_settings (Fixture *f, gconstpointer data)
{
  g_assert_cmpuint (count_settings (f->editor), ==, 4);
  g_assert_false (shows_text (f->window, "Changed: "));
  g_object_set (f->field, "ignore-accents", TRUE, NULL);
  wait_until (shows_text (f->window, "Changed: Ignore accents"));
}

static gboolean
is_in_view (GtkWidget *row)
{
  GtkWidget *view = gtk_widget_get_ancestor (row, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;

  return gtk_widget_compute_bounds (row, view, &bounds) && bounds.size.height > 0 &&
         bounds.origin.y >= 0 &&
         bounds.origin.y + bounds.size.height <= gtk_widget_get_height (view);
}

/* As Show Problem and Undo do. */
static void
test_reveal (Fixture *f, gconstpointer data)
{
  select_field (f, "id");
  cw_editor_reveal (CW_EDITOR (f->editor), &(CwPlace){ .field = "city", .setting = "flag" });

  GtkWidget *row = get_row (f, "Add a flag column");
  wait_until (is_in_view (row));
  g_assert_true (gtk_widget_has_css_class (row, "revealed"));
  g_assert_true (shows_line (f->sheet, "Oslo"));

  select_field (f, "id");
  cw_editor_reveal (CW_EDITOR (f->editor),
                    &(CwPlace){ .field = "city", .setting = "rules", .rule = 2, .manual = TRUE });
  g_assert_true (shows_line (cw_rule_sheet_get_cursor_cell (f->sheet), "Bern"));
  g_assert_false (gtk_widget_has_css_class (row, "revealed"));

  cw_editor_reveal (CW_EDITOR (f->editor), &(CwPlace){ .field = "city", .row = 4 });
  wait_until (shows_text (f->window, "Rule 2: "));
}

static void
test_error_names_field (Fixture *f, gconstpointer data)
{
  wait_until (shows_text (f->window, "Field “city”: Rule 1: "));
}

/* As the end of a run does. */
static void
test_values_page (Fixture *f, gconstpointer data)
{
  cw_editor_reveal (CW_EDITOR (f->editor), &(CwPlace){ .field = "city", .setting = "unmatched" });
  wait_until (find_widget (f->window, CW_TYPE_VALUES_PAGE, NULL, NULL) != NULL);
  g_assert_false (gtk_widget_get_mapped (GTK_WIDGET (f->sheet)));
  g_assert_cmpstr (cw_editor_get_help_page (CW_EDITOR (f->editor)), ==, "values");

  cw_editor_reveal (CW_EDITOR (f->editor), &(CwPlace){ .field = "city", .setting = "match" });
  g_assert_true (gtk_widget_has_css_class (get_row (f, "Match"), "revealed"));
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (f->sheet)));
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/rules/typing", Fixture, TWO_RULES, set_up, test_typing, tear_down);
  g_test_add ("/rules/move-and-delete", Fixture, TWO_RULES, set_up, test_move_and_delete,
              tear_down);
  g_test_add ("/rules/sort", Fixture, TWO_RULES, set_up, test_sort, tear_down);
  g_test_add ("/rules/sort-asks-when-order-decides", Fixture,
              "'match': 'words', 'rules': [{'value': 'b c', 'replace': '1'},"
              " {'value': 'a b', 'replace': '2'}]",
              set_up, test_sort_asks_when_order_decides, tear_down);
  g_test_add ("/rules/paste", Fixture, TWO_RULES, set_up, test_paste, tear_down);
  g_test_add ("/rules/add-all-values", Fixture, TWO_RULES, set_up, test_add_all_values, tear_down);
  g_test_add ("/rules/filter", Fixture, TWO_RULES, set_up, test_filter, tear_down);
  g_test_add ("/rules/dead-rule", Fixture, TWO_RULES, set_up, test_dead_rule, tear_down);
  g_test_add ("/rules/bad-pattern", Fixture, "'rules': [{'regex': '(os', 'replace': 'N'}]", set_up,
              test_bad_pattern, tear_down);
  g_test_add ("/rules/long-cell", Fixture, TWO_RULES, set_up, test_long_cell, tear_down);
  g_test_add ("/rules/dates-stay-with-their-field", Fixture, TWO_RULES, set_up,
              test_dates_stay_with_their_field, tear_down);
  g_test_add ("/rules/pattern-button", Fixture, TWO_RULES, set_up, test_pattern_button, tear_down);
  g_test_add ("/rules/filling", Fixture,
              "'rules': [{'value': 'a', 'replace': '1'}, {'value': 'b', 'replace': '2'},"
              " {'value': 'c', 'replace': '3'}]",
              set_up, test_filling, tear_down);
  g_test_add ("/import/without-header", Fixture, "'rules': []", set_up, test_import_without_header,
              tear_down);
  g_test_add ("/import/with-header", Fixture, "'rules': []", set_up, test_import_with_header,
              tear_down);
  g_test_add ("/import/with-header-chosen", Fixture, "'rules': []", set_up,
              test_import_with_header_chosen, tear_down);
  g_test_add ("/settings/other-pattern", Fixture, TWO_RULES, set_up, test_other_pattern, tear_down);
  g_test_add ("/settings/match-changes", Fixture,
              "'rules': [{'value': 'Oslo', 'replace': 'N'}, {'regex': '^B', 'replace': 'S'}]",
              set_up, test_match_changes, tear_down);
  g_test_add ("/settings/few", Fixture, TWO_RULES, set_up, test_few_settings, tear_down);
  g_test_add ("/problems/reveal", Fixture, TWO_RULES, set_up, test_reveal, tear_down);
  g_test_add ("/problems/error-names-field", Fixture, "'rules': [{'regex': '(os', 'replace': 'N'}]",
              set_up, test_error_names_field, tear_down);
  g_test_add ("/values/page", Fixture, TWO_RULES, set_up, test_values_page, tear_down);
  return g_test_run ();
}
