/* Setting new files up, and pointing a node at another file. */

#include "model-fixture.h"
#include "plan/cw-fixes.h"
#include "project/cw-history.h"
#include "setup/cw-file-swap.h"
#include "setup/cw-import.h"

static CwProject *
open_nodes (const char *nodes)
{
  g_autofree char *path = scratch_file ("project.crosswalk", NULL);
  g_autofree char *json = g_strdup_printf ("{'format': 1, 'nodes': [%s]}", nodes);

  g_assert_true (g_file_set_contents (path, g_strdelimit (json, "'", '"'), -1, NULL));
  return cw_project_load (path, NULL);
}

static gpointer
get_node (CwProject *project, const char *id)
{
  return cw_project_find_node (project, id);
}

static void
answer (const GError *question, const char *label, CwImport *import)
{
  const CwPlace *place = cw_error_get_place (question);
  guint i = 0;

  while (i < place->n_fixes && g_strcmp0 (place->fixes[i].label, label) != 0)
    i++;
  cw_problem_apply_fix (question, i, import->project);
}

/* @project is (nullable) for a new one. */
static CwImport *
import_file (CwProject *project, const char *path, CwImportRole role, CwNode *target,
             GError **error)
{
  g_autoptr (CwProject) into = project != NULL ? g_object_ref (project) : cw_project_new ();
  g_autoptr (CwImport) import = cw_import_new (into, path, target);
  g_autoptr (CwProject) copy = cw_project_copy (into);

  cw_import_add (import, NULL, role);
  return cw_import_try (import, copy, NULL, error) && cw_import_apply (import, error)
             ? g_steal_pointer (&import)
             : NULL;
}

static CwImport *
open_data (const char *name, const char *contents)
{
  g_autofree char *path = scratch_file (name, contents);

  return import_file (NULL, path, CW_IMPORT_FLOW, NULL, NULL);
}

static CwReadNode *
get_read (CwImport *import)
{
  return CW_READ_NODE (cw_project_find_origin (import->project, import->start));
}

static void
assert_one_type (CwReadNode *read, const char *column, CwValueType expected)
{
  CwValueType type;

  g_assert_cmpuint (cw_read_node_get_n_types (read), ==, 1);
  g_assert_cmpstr (cw_read_node_get_type_at (read, 0, &type), ==, column);
  g_assert_cmpint (type, ==, expected);
}

static void
test_open_data (void)
{
  g_autoptr (CwImport) good = open_data ("good.csv", "code,amount\n007,1.5\n7,2\n");
  g_autoptr (CwImport) bad = open_data ("bad.csv", "name\ncaf\xe9\n");
  g_autoptr (GPtrArray) notes = g_steal_pointer (&good->notes);
  g_autoptr (GError) error = NULL;

  g_assert_true (CW_IS_REPLACE_NODE (good->start));
  assert_one_type (get_read (good), "amount", CW_VALUE_REAL);
  g_assert_cmpuint (notes->len, ==, 0);
  g_assert_true (CW_IS_READ_NODE (bad->start));

  g_assert_null (import_file (NULL, "/dev/null", CW_IMPORT_FLOW, NULL, &error));
  g_assert_nonnull (strstr (error->message, "not an ordinary file"));
}

static void
test_doubt (void)
{
  g_autoptr (CwImport) import = open_data ("days.csv", "day,what\n03/04/2024,a\n05/06/2024,b\n");
  g_autoptr (GPtrArray) notes = g_steal_pointer (&import->notes);
  const GError *question = notes->pdata[0];
  g_autoptr (GPtrArray) after = cw_problems_new ();

  g_assert_cmpuint (cw_read_node_get_n_types (get_read (import)), ==, 0);
  g_assert_nonnull (strstr (question->message, "“03/04/2024” in “day”"));
  answer (question, "Month First", import);
  cw_preview_unref (
      cw_set_up_types (import->project, CW_NODE (get_read (import)), TRUE, after, NULL, NULL));
  g_assert_cmpint (cw_read_node_get_options (get_read (import))->date_order, ==, CW_DATE_ORDER_MDY);
  assert_one_type (get_read (import), "day", CW_VALUE_DATE);
  g_assert_cmpstr (((GError *) after->pdata[0])->message, ==, "“day” is read as a date.");
}

static void
test_long_file_opens_first (void)
{
  g_autoptr (GString) text = g_string_new ("what,amount\n");
  g_autoptr (CwImport) import = NULL;
  g_autoptr (GPtrArray) notes = cw_problems_new ();
  const GError *question;

  for (guint i = 0; i < 200000; i++)
    g_string_append (text, "coffee,3\n");
  import = open_data ("long.dat", g_string_append (text, "Total,600000\n")->str);
  g_assert_cmpuint (import->slow->len, ==, 1);
  cw_ask_about_records (CW_NODE (get_read (import)), notes, NULL);
  g_assert_cmpuint (notes->len, ==, 1);
  g_assert_cmpint (cw_read_node_get_options (get_read (import))->footer, ==, -1);
  question = notes->pdata[0];
  answer (question, "Set Aside", import);
  g_assert_cmpint (cw_read_node_get_options (get_read (import))->footer, ==, 1);
  g_assert_cmpstr (cw_read_node_get_options (get_read (import))->footer_starts, ==, "Total");
  answer (question, "Keep as Data", import);
  g_assert_cmpint (cw_read_node_get_options (get_read (import))->footer, ==, 0);
}

static void
test_sure_lines_are_set_aside (void)
{
  g_autoptr (CwImport) import =
      open_data ("bill.csv", "day,what,cost\n2024-01-13,disk,150\n2024-01-14,mail,20\n"
                             "2024-01-15,mail,20\n2024-01-16,backup,30\nTotal,,220\n");
  g_autoptr (GPtrArray) notes = g_steal_pointer (&import->notes);

  g_assert_cmpint (cw_read_node_get_options (get_read (import))->footer, ==, 1);
  g_assert_cmpstr (cw_read_node_get_options (get_read (import))->footer_starts, ==, "Total");
  assert_problem (notes->pdata[0], CW_ERROR_NOTE, "is set aside as a footer");
  g_assert_cmpuint (cw_error_get_place (notes->pdata[0])->n_fixes, ==, 0);
}

static void
test_decimal_question (void)
{
  g_autoptr (CwImport) import = open_data ("sums.csv", "what;sum\na;1,250\nb;2,500\n");
  g_autoptr (GPtrArray) notes = g_steal_pointer (&import->notes);

  answer (notes->pdata[0], "Decimal Comma", import);
  g_assert_cmpstr (cw_read_node_get_options (get_read (import))->decimal, ==, ",");
  g_assert_cmpstr (cw_read_node_get_options (get_read (import))->thousands, ==, ".");
}

static void
test_add_table (void)
{
  g_autofree char *data = scratch_file ("in.csv", "id,land\n1,DE\n2,FR\n");
  g_autofree char *table = scratch_file ("lands.csv", "code,name\nDE,Germany\nFR,France\n");
  g_autoptr (CwProject) project = open_nodes (
      "{'id': 'in', 'type': 'read', 'path': 'in.csv'}, {'id': 'r', 'type': 'replace', 'input': 'in'}");
  g_autoptr (CwHistory) history = cw_history_new (project);
  CwReplaceNode *node = get_node (project, "r");
  g_autoptr (CwImport) import = import_file (project, table, CW_IMPORT_TABLE, CW_NODE (node), NULL);

  g_assert_cmpuint (cw_port_get_n_usages (cw_replace_node_get_port (node, 0)), ==, 2);
  g_assert_cmpstr (import->offer, ==, "land");
  g_assert_cmpuint (cw_replace_node_get_n_fields (node), ==, 0);
  cw_history_end_step (history);

  cw_import_accept_offer (import);
  g_assert_cmpuint (cw_field_get_options (cw_replace_node_get_field (node, 0))->table, ==, 1);
  cw_history_undo (history);
  cw_history_undo (history);
  g_assert_cmpuint (cw_project_get_n_nodes (project), ==, 2);
  g_assert_false (cw_history_is_modified (history));
}

static void
check_swap (gboolean old_file_stays)
{
  g_autofree char *old = scratch_file ("jan.csv", "id,Land,note\n1,49,a\n2,33,b\n3,81,c\n");
  g_autofree char *new = scratch_file ("feb.csv", "remark,id,Land code\nx,4,49\ny,5,33\nz,6,81\n");
  g_autoptr (CwProject) project = open_nodes (
      "{'id': 'in', 'type': 'read', 'path': 'jan.csv', 'types': {'Land': 'integer'}}, {'id': 'r', 'type': 'replace', 'input': 'in',"
      " 'fields': [{'name': 'Land', 'method': 'manual', 'rules': [{'value': '49', 'replace': 'D'}]}]}");
  g_autoptr (CwHistory) history = cw_history_new (project);
  CwReplaceNode *node = get_node (project, "r");
  g_autoptr (CwProject) copy = cw_project_copy (project);
  g_autoptr (CwFileSwap) swap = NULL;
  const CwLostColumn *lost;

  if (!old_file_stays)
    g_assert_no_errno (g_unlink (old));
  swap = cw_file_swap_new (get_node (project, "in"), new);
  g_assert_true (cw_file_swap_compare (swap, copy, NULL, NULL));
  g_assert_false (cw_history_is_modified (history));

  /* The column that the project does not use is not asked about. */
  g_assert_cmpuint (swap->lost->len, ==, 1);
  lost = &g_array_index (swap->lost, CwLostColumn, 0);
  g_assert_cmpint (lost->choice, >=, 0);
  g_assert_cmpstr ((const char *) swap->new_columns->pdata[lost->choice], ==, "Land code");
  g_assert_true (swap->readable);
  cw_file_swap_apply (swap, TRUE);
  g_assert_cmpstr (cw_node_get_path (get_node (project, "in")), ==, "feb.csv");
  g_assert_cmpstr (cw_field_get_options (cw_replace_node_get_field (node, 0))->name, ==,
                   "Land code");
  assert_one_type (get_node (project, "in"), "Land code", CW_VALUE_INTEGER);

  cw_history_undo (history);
  g_assert_false (cw_history_is_modified (history));
}

static void
test_swap (void)
{
  check_swap (TRUE);
  check_swap (FALSE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/open-data", test_open_data);
  g_test_add_func ("/import/doubt", test_doubt);
  g_test_add_func ("/import/long-file-opens-first", test_long_file_opens_first);
  g_test_add_func ("/import/sure-lines", test_sure_lines_are_set_aside);
  g_test_add_func ("/import/decimal-question", test_decimal_question);
  g_test_add_func ("/import/add-table", test_add_table);
  g_test_add_func ("/import/swap", test_swap);
  return g_test_run ();
}
