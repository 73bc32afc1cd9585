/* The filter for rules with warnings shows those that have one now. */

#include "replace-test.h"

/* The second and the fourth rule repeat the one before, but for case. */
static void
set_up (Fixture *f, gconstpointer data)
{
  g_free (write_test_file ("in.csv", "city\na\nb\nc\nd\n"));
  open_editor (f, "{'id': 'in', 'type': 'read', 'path': 'in.csv'},"
                  "{'id': 'r', 'type': 'replace', 'input': 'in', 'fields': [{'name': 'city',"
                  " 'method': 'manual', 'rules': [{'value': 'a', 'replace': '1'},"
                  " {'value': 'A', 'replace': '2'}, {'value': 'b', 'replace': '3'},"
                  " {'value': 'B', 'replace': '4'}]}]}");
  f->sheet = find_widget (f->window, CW_TYPE_RULE_SHEET, NULL, NULL);
  click (f->window, "Show Only Rules With Warnings");
  wait_until (shows_text (f->window, "2 of 4 rules"));
}

static void
test_setting_ends_the_warnings (Fixture *f, gconstpointer data)
{
  g_object_set (f->field, "case-sensitive", TRUE, NULL);
  wait_until (!shows_text (f->window, "of 4 rules"));
  g_assert_null (find_widget (f->window, GTK_TYPE_BUTTON, "tooltip-text", "With Warnings"));
}

static void
test_mended_rule_leaves (Fixture *f, gconstpointer data)
{
  cw_rule_sheet_press_key (f->sheet, GDK_KEY_Home, GDK_CONTROL_MASK);
  wait_until (gtk_widget_grab_focus (GTK_WIDGET (f->sheet)));
  cw_rule_sheet_edit (f->sheet);
  cw_rule_sheet_insert_text (f->sheet, "c");
  wait_until (shows_text (f->window, "3 changes"));
  wait_for_frame (f->window);
  g_assert_true (shows_text (f->window, "2 of 4 rules"));

  cw_rule_sheet_press_key (f->sheet, GDK_KEY_Return, 0);
  wait_until (shows_text (f->window, "1 of 4 rules"));
  cw_history_undo (cw_document_get_history (f->document));
  wait_until (shows_text (f->window, "2 of 4 rules"));

  /* The cursor has stayed on the last rule. */
  g_autoptr (GArray) selected = cw_rule_sheet_list_selected (f->sheet);
  g_assert_cmpuint (selected->len, ==, 1);
  g_assert_cmpuint (g_array_index (selected, guint, 0), ==, 3);
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/warnings/setting-ends-them", Fixture, NULL, set_up, test_setting_ends_the_warnings,
              tear_down);
  g_test_add ("/warnings/mended-rule-leaves", Fixture, NULL, set_up, test_mended_rule_leaves,
              tear_down);
  return g_test_run ();
}
