/* From a labelled SPSS file to a workbook with its labels, in the real window. */

#include "config.h"

#include "../../engine/stat-writer.h"
#include "application-test.h"
#include "io/cw-table-file.h"
#include "project/cw-graph.h"

static void
test_spss_to_workbook (void)
{
  static const StatColumn columns[] = {
    { "age", READSTAT_TYPE_DOUBLE, NULL, "31|47.5|" },
    { "q1", READSTAT_TYPE_DOUBLE, NULL, "1|9|3", "1=Yes|2=No|9=Refused", 9 },
    { "ward", READSTAT_TYPE_STRING, NULL, "a|A|a", "a=Annex|A=Acute" },
    { NULL },
  };
  static const char *const expected[][3] = { { "31", "Yes", "Annex" },
                                             { "47.5", "Refused", "Acute" },
                                             { "", "3", "Annex" } };
  g_autofree char *path = write_test_file ("survey.sav", "");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *result = g_build_filename (folder, "survey-recoded.xlsx", NULL);
  write_stat_file (path, columns, (StatOptions){ 0 });

  CwWindow *window = open_window (path);
  CwProject *project = cw_document_get_project (cw_window_get_document (window));
  wait_until (shows_text (window, "survey.sav has labels for its codes."));
  wait_until (shows_text (window, "Matches: 0 → 5"));
  click (window, "Apply Labels");
  wait_until (cw_project_get_n_nodes (project) == 4);
  wait_until (!shows_text (window, "has labels"));
  double x, y;
  g_assert_true (cw_node_get_position (cw_project_get_node (project, 3), &x, &y));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.run", NULL);
  wait_until (g_file_test (result, G_FILE_TEST_EXISTS));
  wait_until (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "run"));

  g_autoptr (CwTable) table = cw_table_read_file (result, &CW_READ_OPTIONS_DEFAULT, NULL, NULL);
  g_assert_cmpuint (table->n_rows, ==, G_N_ELEMENTS (expected));
  for (guint row = 0; row < table->n_rows; row++)
    for (guint column = 0; column < 3; column++)
      {
        g_autofree char *cell = cw_text_dup (cw_table_get (table, row, column));
        g_assert_cmpstr (cell, ==, expected[row][column]);
      }
  close_window (window);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  g_test_add_func ("/labels/spss-to-workbook", test_spss_to_workbook);
  return run_application_tests ();
}
