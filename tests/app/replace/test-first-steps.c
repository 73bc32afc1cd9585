/* What a newcomer has to find without looking for it. */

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
  wait_until (shows_text (f->window, "its columns: “Charge Class”, …"));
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

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/first-steps/lost-column-of-other-field", Fixture, NULL, NULL,
              test_lost_column_of_other_field, tear_down);
  g_test_add ("/first-steps/tidy", Fixture, NULL, NULL, test_tidy, tear_down);
  return g_test_run ();
}
