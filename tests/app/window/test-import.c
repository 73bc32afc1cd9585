#include <glib/gstdio.h>

#include "document-test.h"
#include "document/cw-node-files.h"
#include "document/opening/cw-file-swap.h"
#include "document/opening/cw-import.h"
#include "project/cw-graph.h"

/* @project is (nullable) for a new one. */
static CwImport *
import_file (CwProject *project, const char *path, CwImportRole role, CwNode *target,
             GError **error)
{
  g_autoptr (CwProject) into = project != NULL ? g_object_ref (project) : cw_project_new ();
  g_autoptr (CwImport) import = cw_import_new (into, path, target);
  g_autoptr (GAsyncResult) result = NULL;

  cw_import_add (import, NULL, role);
  cw_import_run_async (import, NULL, keep_result_cb, NULL);
  result = await ();
  return cw_import_run_finish (import, result, error) ? g_steal_pointer (&import) : NULL;
}

static CwImport *
open_data (const char *name, const char *contents)
{
  g_autofree char *path = write_test_file (name, contents);

  return import_file (NULL, path, CW_IMPORT_FLOW, NULL, NULL);
}

static CwReadNode *
get_read (CwImport *import)
{
  return CW_READ_NODE (cw_node_find_origin (cw_import_get_start (import)));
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
  g_autoptr (GPtrArray) remarks = cw_import_steal_remarks (good);
  g_autoptr (GError) error = NULL;

  g_assert_true (CW_IS_REPLACE_NODE (cw_import_get_start (good)));
  assert_one_type (get_read (good), "amount", CW_VALUE_REAL);
  g_assert_cmpuint (remarks->len, ==, 0);
  g_assert_true (CW_IS_READ_NODE (cw_import_get_start (bad)));

  g_assert_null (import_file (NULL, "/dev/null", CW_IMPORT_FLOW, NULL, &error));
  g_assert_nonnull (strstr (error->message, "not an ordinary file"));
}

static void
test_doubt (void)
{
  g_autoptr (CwImport) import = open_data ("days.csv", "day,what\n03/04/2024,a\n05/06/2024,b\n");
  g_autoptr (GPtrArray) remarks = cw_import_steal_remarks (import);
  const CwRemark *question = remarks->pdata[0];
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GPtrArray) after = NULL;

  g_assert_cmpuint (cw_read_node_get_n_types (get_read (import)), ==, 0);
  g_assert_nonnull (strstr (question->text, "“03/04/2024” in “day”"));
  cw_answer_apply (&question->answers[1], CW_NODE (get_read (import)));
  cw_retype_async (CW_NODE (get_read (import)), NULL, keep_result_cb, NULL);
  result = await ();
  after = cw_retype_finish (result);
  g_assert_cmpint (cw_read_node_get_options (get_read (import))->date_order, ==, CW_DATE_ORDER_MDY);
  assert_one_type (get_read (import), "day", CW_VALUE_DATE);
  g_assert_cmpstr (((CwRemark *) after->pdata[0])->text, ==, "“day” is read as a date.");
}

static void
test_long_file_opens_first (void)
{
  g_autoptr (GString) text = g_string_new ("what,amount\n");
  g_autoptr (CwImport) import = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GPtrArray) remarks = NULL;
  const CwRemark *question;

  for (guint i = 0; i < 200000; i++)
    g_string_append (text, "coffee,3\n");
  import = open_data ("long.dat", g_string_append (text, "Total,600000\n")->str);
  g_assert_cmpuint (cw_import_get_slow_nodes (import)->len, ==, 1);
  cw_question_records_async (CW_NODE (get_read (import)), NULL, keep_result_cb, NULL);
  result = await ();
  remarks = cw_question_records_finish (result);
  g_assert_cmpuint (remarks->len, ==, 1);
  g_assert_cmpint (cw_read_node_get_options (get_read (import))->footer, ==, -1);
  question = remarks->pdata[0];
  cw_answer_apply (&question->answers[0], CW_NODE (get_read (import)));
  g_assert_cmpint (cw_read_node_get_options (get_read (import))->footer, ==, 1);
  g_assert_cmpstr (cw_read_node_get_options (get_read (import))->footer_starts, ==, "Total");
  cw_answer_apply (&question->answers[1], CW_NODE (get_read (import)));
  g_assert_cmpint (cw_read_node_get_options (get_read (import))->footer, ==, 0);
}

static void
test_add_table (void)
{
  g_autofree char *data = write_test_file ("in.csv", "id,land\n1,DE\n2,FR\n");
  g_autofree char *table = write_test_file ("lands.csv", "code,name\nDE,Germany\nFR,France\n");
  g_autoptr (CwDocument) document = open_nodes (
      "{'id': 'in', 'type': 'read', 'path': 'in.csv'}, {'id': 'r', 'type': 'replace', 'input': 'in'}");
  CwReplaceNode *node = get_node (document, "r");
  g_autoptr (CwImport) import = import_file (cw_document_get_project (document), table,
                                             CW_IMPORT_TABLE, CW_NODE (node), NULL);

  g_assert_cmpuint (cw_port_get_n_usages (cw_replace_node_get_port (node, 0)), ==, 2);
  g_assert_cmpstr (cw_import_get_offer (import), ==, "land");
  g_assert_cmpuint (cw_replace_node_get_n_fields (node), ==, 0);
  settle ();

  cw_import_accept_offer (import);
  g_assert_cmpuint (cw_field_get_options (cw_replace_node_get_field (node, 0))->table, ==, 1);
  cw_history_undo (cw_document_get_history (document));
  cw_history_undo (cw_document_get_history (document));
  g_assert_cmpuint (cw_project_get_n_nodes (cw_document_get_project (document)), ==, 2);
  g_assert_false (is_modified (document));
}

static void
check_swap (gboolean old_file_stays)
{
  g_autofree char *old = write_test_file ("jan.csv", "id,Land,note\n1,49,a\n2,33,b\n3,81,c\n");
  g_autofree char *new =
      write_test_file ("feb.csv", "remark,id,Land code\nx,4,49\ny,5,33\nz,6,81\n");
  g_autoptr (CwDocument) document = open_nodes (
      "{'id': 'in', 'type': 'read', 'path': 'jan.csv', 'types': {'Land': 'integer'}}, {'id': 'r', 'type': 'replace', 'input': 'in',"
      " 'fields': [{'name': 'Land', 'method': 'manual', 'rules': [{'value': '49', 'replace': 'D'}]}]}");
  CwReplaceNode *node = get_node (document, "r");
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (CwFileSwap) swap = NULL;
  const CwLostColumn *lost;

  if (!old_file_stays)
    g_assert_no_errno (g_unlink (old));
  cw_file_swap_prepare_async (get_node (document, "in"), new, NULL, keep_result_cb, NULL);
  result = await ();
  swap = cw_file_swap_prepare_finish (result, NULL);
  g_assert_false (is_modified (document));

  /* The column that the project does not use is not asked about. */
  g_assert_cmpuint (cw_file_swap_get_lost (swap)->len, ==, 1);
  lost = &g_array_index (cw_file_swap_get_lost (swap), CwLostColumn, 0);
  g_assert_cmpint (lost->choice, >=, 0);
  g_assert_cmpstr (cw_file_swap_get_new_columns (swap)[lost->choice], ==, "Land code");
  g_assert_true (cw_file_swap_is_readable (swap));
  cw_file_swap_apply (swap, cw_document_get_run_memory (document));
  g_assert_cmpstr (cw_node_get_path (get_node (document, "in")), ==, "feb.csv");
  g_assert_cmpstr (cw_field_get_options (cw_replace_node_get_field (node, 0))->name, ==,
                   "Land code");
  assert_one_type (get_node (document, "in"), "Land code", CW_VALUE_INTEGER);

  cw_history_undo (cw_document_get_history (document));
  g_assert_false (is_modified (document));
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
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/import/open-data", test_open_data);
  g_test_add_func ("/import/doubt", test_doubt);
  g_test_add_func ("/import/long-file-opens-first", test_long_file_opens_first);
  g_test_add_func ("/import/add-table", test_add_table);
  g_test_add_func ("/import/swap", test_swap);
  return g_test_run ();
}
