/* What a newcomer has to find without looking for it. */

#include "editors/replace/cw-replace-editor-private.h"
#include "replace-test.h"

static void
open_wide (Fixture *f, const char *fields)
{
  g_autofree char *nodes =
      g_strdup_printf ("{'id': 'd', 'type': 'read', 'path': 'data.csv'},"
                       "{'id': 'r', 'type': 'replace', 'input': 'd', 'fields': [%s]}",
                       fields);
  g_free (write_test_file ("data.csv", "a,b,c,d,e,f,g,h,i,j,Charge Class\n"
                                       "w,,,,,,,,,,\nx,,,,,,,,,,\ny,,,,,,,,,,\nz,,,,,,,,,,\n"));
  open_editor (f, nodes);
  select_field (f, "a");
}

static void
test_lost_column_of_other_field (Fixture *f, gconstpointer unused)
{
  gpointer dialog;
  open_wide (f,
             "{'name': 'a', 'tidy_spaces': true}, {'name': 'charge_class', 'tidy_spaces': true}");
  wait_until (shows_text (f->window, "its columns: “Charge Class” and 10 more."));
  click (f->window, "Choose Column…");
  wait_until ((dialog = find_window (ADW_TYPE_MESSAGE_DIALOG, "no column “charge_class”")) != NULL);
  click (dialog, "Move");
  g_assert_cmpstr (cw_field_get_options (cw_replace_node_get_field (f->node, 0))->name, ==, "a");
  g_assert_cmpstr (cw_field_get_options (cw_replace_node_get_field (f->node, 1))->name, ==,
                   "Charge Class");
}

static void
test_tidy (Fixture *f, gconstpointer unused)
{
  open_wide (f, "");
  click (f->window, "Tid_y…");
  wait_until (find_widget (f->window, ADW_TYPE_PREFERENCES_ROW, "title", "Tidy spaces") != NULL);
}

static void
test_tidied_is_not_unmatched (Fixture *f, gconstpointer unused)
{
  open_wide (f, "{'name': 'a', 'method': 'manual'}");
  wait_until (shows_text (f->window, "Review 4 Unmatched Values"));
  g_object_set (f->field, "letter-case", CW_CASE_UPPER, NULL);

  CwReplaceContext *context = g_object_get_data (G_OBJECT (f->editor), "context");
  const CwValueList *list;
  wait_until ((list = cw_value_counter_get_list (context->counter)) != NULL &&
              list->stats != NULL && list->stats->changed == 4);
  g_assert_false (shows_text (f->window, "Unmatched Value"));
}

static void
test_fault_of_a_later_file (Fixture *f, gconstpointer unused)
{
  g_free (write_test_file ("part1.csv", "a,b\nw,1\nx,1\ny,1\nz,1\n"));
  g_free (write_test_file ("part2.csv", "a,b\n"));
  open_editor (
      f,
      "{'id': 'd', 'type': 'read', 'path': '.', 'pattern': 'part*'},"
      "{'id': 'r', 'type': 'replace', 'input': 'd', 'fields': [{'name': 'a', 'tidy_spaces': true}]}");
  select_field (f, "a");
  g_free (write_test_file ("part2.csv", "a,b,extra\nx,1,2\n"));
  cw_document_outdate (f->document);
  wait_until (
      shows_text (CW_REPLACE_EDITOR (f->editor)->problem_bar, "part2.csv has the column “extra”"));
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/first-steps/lost-column-of-other-field", Fixture, NULL, NULL,
              test_lost_column_of_other_field, tear_down);
  g_test_add ("/first-steps/tidy", Fixture, NULL, NULL, test_tidy, tear_down);
  g_test_add ("/first-steps/tidied-is-not-unmatched", Fixture, NULL, NULL,
              test_tidied_is_not_unmatched, tear_down);
  g_test_add ("/first-steps/fault-of-a-later-file", Fixture, NULL, NULL, test_fault_of_a_later_file,
              tear_down);
  return g_test_run ();
}
