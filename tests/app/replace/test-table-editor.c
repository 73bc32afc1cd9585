/* Editing a connected table in its sheet, and moving rules into one. */

#include <glib/gstdio.h>
#include <unistd.h>

#include "chooser-test.h"
#include "project/cw-graph.h"
#include "replace-test.h"
#include "widgets/grid/cw-grid.h"

#define TABLE "value,replace,date\nOslo,N,\n\"Bern\",CH,\nRome,I,\n"

static int is_someone_else;

/* Only root could give a file away, so the application is told instead that its user is another. */
uid_t
getuid (void)
{
  return geteuid () + g_atomic_int_get (&is_someone_else);
}

static void
open_table (Fixture *f, const char *table, const char *read, const char *field)
{
  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'in', 'type': 'read', 'path': 'in.csv'}, {'id': 't', 'type': 'read', 'path': 't.csv'%s},"
      "{'id': 'r', 'type': 'replace', 'input': 'in', 'fields': [{'name': 'city', 'method': 'table', 'table': 1%s}],"
      " 'tables': [{'input': 't', 'usage': {'value': 'value', 'replace': 'replace'}}]}",
      read, field);

  g_free (write_test_file ("in.csv", "city\nOslo\nBern\nRome\nLima\n"));
  g_free (write_test_file ("t.csv", table));
  open_editor (f, nodes);
  select_field (f, "city");
}

static void
wait_for_sheet (Fixture *f)
{
  wait_until ((f->sheet = find_widget (f->window, CW_TYPE_RULE_SHEET, NULL, NULL)) != NULL);
  wait_for_frame (f->window);
}

static void
start_editing (Fixture *f, const char *table)
{
  open_table (f, table, "", "");
  click (f->window, "Edit Table");
  wait_for_sheet (f);
}

static void
go_to (Fixture *f, guint row, guint column)
{
  cw_rule_sheet_select (f->sheet, &row, 1, cw_rule_sheet_find_table_column (f->sheet, column));
}

static void
type (Fixture *f, const char *text)
{
  cw_rule_sheet_edit (f->sheet);
  for (const char *c = text; *c != '\0'; c++)
    cw_rule_sheet_insert_text (f->sheet, (char[]){ *c, '\0' });
}

static void
act (Fixture *f, const char *action)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (f->sheet), action, NULL));
}

static gboolean
file_is (Fixture *f, const char *name, const char *expected)
{
  g_autofree char *path = cw_project_resolve_path (cw_document_get_project (f->document), name);
  g_autofree char *contents = NULL;

  return g_file_get_contents (path, &contents, NULL, NULL) &&
         g_pattern_match_simple (expected, contents);
}

static void
assert_saves (Fixture *f, const char *expected)
{
  g_autoptr (GPtrArray) tables =
      cw_project_list_unsaved_tables (cw_document_get_project (f->document), NULL);

  g_assert_cmpuint (tables->len, ==, 1);
  g_assert_true (cw_table_edits_save (tables->pdata[0], &(CwSettlement){ 0 }, NULL));
  g_assert_true (file_is (f, "t.csv", expected));
}

static void
test_change_add_delete (Fixture *f, gconstpointer data)
{
  CwHistory *history;

  start_editing (f, TABLE);
  history = cw_document_get_history (f->document);
  g_assert_true (shows_text (f->window, "Your file, in") &&
                 shows_text (f->window, "only when you save"));
  act (f, "manual.add");
  type (f, "Lima");
  cw_rule_sheet_press_key (f->sheet, GDK_KEY_Tab, 0);
  type (f, "PE");
  wait_until (shows_text (f->window, "4 changes") && shows_text (f->window, "Not saved yet"));
  act (f, "manual.move-up");
  go_to (f, 0, 1);
  type (f, "oops");
  cw_rule_sheet_press_key (f->sheet, GDK_KEY_Escape, 0);
  g_assert_true (shows_line (f->sheet, "N") && !shows_line (f->sheet, "oops"));
  act (f, "manual.delete");
  wait_until (shows_text (f->window, "t.csv · 3 rules") && shows_text (f->window, "3 changes"));
  g_assert_true (file_is (f, "t.csv", TABLE));

  click (f->window, "_Discard");
  wait_until (shows_line (f->sheet, "Oslo") && !shows_line (f->sheet, "Lima"));
  cw_history_undo (history);
  assert_saves (f, "value,replace,date\n\"Bern\",CH,\nLima,PE,\nRome,I,\n");
  for (int i = 0; i < 3; i++)
    cw_history_undo (history);
  assert_saves (f, TABLE "Lima,,\n");
}

static void
test_file_of_someone_else (Fixture *f, gconstpointer data)
{
  open_table (f, TABLE, "", "");
  g_atomic_int_set (&is_someone_else, TRUE);
  click (f->window, "Edit Table");
  wait_for_sheet (f);
  g_atomic_int_set (&is_someone_else, FALSE);
  g_assert_true (shows_text (f->window, "File of ") && !shows_text (f->window, "Your file"));
}

/* Each of these would otherwise send the next key into another row. */
static void
test_typing_stays_in_its_row (Fixture *f, gconstpointer data)
{
  start_editing (f, "value,replace\nOslo,N\nx,\nBern,CH\n");
  go_to (f, 1, 0);
  cw_rule_sheet_edit (f->sheet);
  cw_rule_sheet_insert_text (f->sheet, "");
  type (f, "Li");
  g_free (write_test_file ("t.csv", "value,replace\nRome,I\nOslo,N\nx,\nBern,CH\n"));
  wait_until (shows_line (f->sheet, "Rome"));
  type (f, "ma");

  gtk_editable_set_text (
      find_widget (f->window, GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Filter rules"), "n");
  wait_until (shows_text (f->window, "2 of 4 rules"));
  go_to (f, 0, 1);
  type (f, "X");
  wait_until (shows_line (f->sheet, "1") &&
              find_widget (f->window, CW_TYPE_GRID, NULL, NULL) != NULL);
  type (f, "Y");
  assert_saves (f, "value,replace\nRome,I\nOslo,XY\nLima,\nBern,CH\n");
}

static void
test_wide_and_long (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) table = g_string_new (NULL);
  guint last = 1999;

  for (guint i = 0; i < 40; i++)
    g_string_append_printf (table, "c%u,", i);
  g_string_append (table, "value,replace\n");
  for (guint i = 0; i <= last; i++)
    g_string_append_printf (table, "first%sv%u,x\n", ",,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,", i);
  open_table (f, table->str, "", "");
  g_signal_emit_by_name (find_widget (f->window, g_type_from_name ("CwExternalPage"), NULL, NULL),
                         "cell-activated", last, 30);
  wait_for_sheet (f);
  wait_until (shows_line (f->sheet, "v1999"));
  type (f, "here");
  assert_saves (f, "*v1998,x\nfirst,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,here,,,,,,,,,,v1999,x\n");
}

static void
test_decision_replaces_row (Fixture *f, gconstpointer data)
{
  gpointer dialog;

  open_table (
      f, TABLE, "",
      ", 'rules_first': true, 'rules': [{'value': 'Lima', 'same_as': 'Rome'}, {'value': 'Oslo', 'replace': 'NO'}]");
  gtk_widget_activate_action (f->editor, "editor.share-rules", NULL);
  wait_until ((dialog = find_window (ADW_TYPE_MESSAGE_DIALOG, "to “t.csv”")) != NULL);
  click (dialog, "_Move");
  wait_until ((dialog = find_window (ADW_TYPE_MESSAGE_DIALOG, "Row 2 of t.csv")) != NULL);
  g_assert_true (file_is (f, "t.csv", TABLE));
  click (dialog, "_Replace");
  wait_until (cw_field_get_rules (f->field)->n_rows == 0);
  g_assert_true (
      file_is (f, "t.csv", "value,replace,date\nOslo,NO,2*\n\"Bern\",CH,\nRome,I,\nLima,I,2*"));
}

static void
test_copy_of_other_kinds (Fixture *f, gconstpointer data)
{
  g_autofree char *path = NULL;
  gpointer dialog;

  open_table (f, "value\treplace\nOslo\t\"N\n", ", 'quotes': false", "");
  path = cw_project_resolve_path (cw_document_get_project (f->document), "copy.csv");

  /* The chooser would ask about the copy of an earlier run. */
  g_unlink (path);
  click (f->window, "Edit Table");
  wait_until ((dialog = find_window (ADW_TYPE_MESSAGE_DIALOG, "plain CSV file")) != NULL);
  expect_chooser ();
  click (dialog, "Copy as C_SV…");
  answer_chooser (path);
  wait_for_sheet (f);
  wait_until (shows_text (f->window, "copy.csv · 1 rule"));
  g_assert_true (file_is (f, "copy.csv", "*value,replace\nOslo,\"\"\"N\"\n"));
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/table-editor/change-add-delete", Fixture, NULL, NULL, test_change_add_delete,
              tear_down);
  g_test_add ("/table-editor/typing-stays-in-its-row", Fixture, NULL, NULL,
              test_typing_stays_in_its_row, tear_down);
  g_test_add ("/table-editor/file-of-someone-else", Fixture, NULL, NULL, test_file_of_someone_else,
              tear_down);
  g_test_add ("/table-editor/wide-and-long", Fixture, NULL, NULL, test_wide_and_long, tear_down);
  g_test_add ("/table-editor/decision-replaces-row", Fixture, NULL, NULL,
              test_decision_replaces_row, tear_down);
  /* Last, because a file chooser ends the search for leaks. */
  g_test_add ("/table-editor/copy-of-other-kinds", Fixture, NULL, NULL, test_copy_of_other_kinds,
              tear_down);
  return g_test_run ();
}
