#include "editors/cw-editor.h"
#include "editors/replace/rules/cw-rule-sheet.h"
#include "editors/replace/tables/cw-table-area.h"
#include "widget-test.h"

typedef struct
{
  GtkWindow *window;
  CwDocument *document;
  CwField *field;
  CwRuleSheet *sheet;
} Fixture;

/* @settings are those of the manual field “city”, in JSON. */
static void
set_up (Fixture *f, gconstpointer settings)
{
  g_autofree char *nodes =
      g_strdup_printf ("{'id': 'in', 'type': 'read', 'path': 'in.csv'},"
                       "{'id': 'r', 'type': 'replace', 'input': 'in',"
                       " 'fields': [{'name': 'city', 'method': 'manual', %s}]}",
                       (const char *) settings);

  g_free (write_test_file ("in.csv", "id,city\n1,Oslo\n2,<b>Rome</b>\n3,Oslo\n4,Bern\n"));
  f->document = open_nodes (nodes);
  f->field = cw_replace_node_get_field (get_node (f->document, "r"), 0);
  f->window = show_widget (cw_replace_editor_new (f->document, get_node (f->document, "r")));
  wait_until (shows_text (f->window, "4 rows"));
  wait_until ((f->sheet = find_widget (f->window, CW_TYPE_RULE_SHEET, NULL, NULL)) != NULL);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  gtk_window_destroy (f->window);
  g_object_unref (f->document);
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

static gpointer
find_question (const char *heading)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    if (ADW_IS_MESSAGE_DIALOG (link->data) && shows_text (link->data, heading))
      return link->data;
  return NULL;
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
  wait_until ((question = find_question ("Sort Rules That Overlap?")) != NULL);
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
  wait_until (shows_text (f->window, "Rule 2 can never win"));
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
  return g_test_run ();
}
