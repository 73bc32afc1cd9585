#include "io/cw-formats.h"
#include "model-fixture.h"
#include "project/cw-node-format.h"

#define CSV (CW_KEYS_FILE | CW_KEYS_TEXT | CW_KEYS_CSV | CW_KEYS_LINES)
#define WORKBOOK (CW_KEYS_FILE | CW_KEYS_LINES | CW_KEYS_SHEETS)

static CwSource *
open_example (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
              GCancellable *cancellable, GError **error)
{
  cw_fail (error, CW_ERROR_FILE, "path", "read as an example");
  return NULL;
}

static const CwFormatClass example_format = {
  .name = "example",
  .suffixes = (const char *const[]){ ".exa", NULL },
  .magic = (const char *const[]){ "EXA", NULL },
  .keys = CW_KEYS_FILE,
  .open = open_example,
};

static void
assert_run_fails (Sandbox *box, const char *read, const char *write, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'in', 'type': 'read', %s}, {'id': 'out', 'type': 'write', 'input': 'in', %s}", read,
      write);
  g_assert_null (sandbox_run (box, nodes, &error));
  assert_mentions (error->message, words);
}

/* A format is known everywhere once it is in the registry. */
static void
test_new_format (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "real.exa", "EXA", -1);
  sandbox_write (box, "text.exa", "a\n1\n", -1);
  assert_run_fails (box, "'path': 'real.exa'", "'path': 'o.csv'", "as an example");
  assert_run_fails (box, "'path': 'text.exa', 'format': 'example'", "'path': 'o.csv'",
                    "as an example");
  assert_run_fails (box, "'path': 'text.exa'", "'path': 'o.exa'", "does not write .exa");
  assert_run_fails (box, "'path': 'text.exa'", "'path': 'o', 'format': 'example'",
                    "does not write them");

  g_auto (GStrv) suffixes = cw_formats_list_suffixes (CW_KEYS_FILE);
  g_assert_true (g_strv_contains ((const char **) suffixes, ".exa"));
  g_assert_cmpstr (cw_formats_get_result_suffix ("EXA"), ==, "csv");
}

static void
test_key_groups (void)
{
  static const struct
  {
    const char *keys;
    CwKeyGroups guessed, found;
  } cases[] = {
    { "'type': 'read'", CSV, CSV },
    { "'type': 'read', 'path': 'missing.xlsx'", WORKBOOK, WORKBOOK },
    { "'type': 'read', 'path': 'text.xlsx'", WORKBOOK, CSV },
    { "'type': 'read', 'path': 'text.xlsx', 'format': 'ods'", WORKBOOK, WORKBOOK },
    { "'type': 'read', 'path': 'base.dat'", CSV, CW_KEYS_DATABASE },
    { "'type': 'read', 'path': '.', 'pattern': '*.ods'", CSV, WORKBOOK | CW_KEYS_FOLDER },
    { "'type': 'write', 'path': 'text.xlsx'", WORKBOOK, WORKBOOK },
    { "'type': 'write', 'path': 'new', 'table': 't'", CW_KEYS_DATABASE, CW_KEYS_DATABASE },
    { "'type': 'write', 'path': 'new', 'name': '{name}.csv'", CSV | CW_KEYS_FOLDER,
      CSV | CW_KEYS_FOLDER },
  };
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "text.xlsx", "a\n1\n", -1);
  sandbox_write (box, "base.dat", "SQLite format 3", sizeof "SQLite format 3");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *json = g_strdup_printf ("{'id': 'n', %s}", cases[i].keys);
      g_autoptr (CwProject) project = sandbox_project (box, json);
      CwNode *node = cw_project_get_node (project, 0);
      g_assert_cmphex (cw_node_guess_key_groups (project, node), ==, cases[i].guessed);
      g_assert_cmphex (cw_node_find_key_groups (project, node), ==, cases[i].found);
    }
}

static void
test_point_at (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = sandbox_project (box, "{'id': 'n', 'type': 'write'}");
  CwNode *node = cw_project_get_node (project, 0);
  const CwWriteOptions *options = cw_write_node_get_options (CW_WRITE_NODE (node));

  const char *database = sandbox_path (box, "new.db");
  cw_node_point_at (project, node, database, cw_path_find_key_groups (database, TRUE));
  g_assert_cmpstr (options->path, ==, "new.db");
  g_assert_cmpstr (options->table, ==, "result");

  cw_node_point_at (project, node, box->folder, cw_path_find_key_groups (box->folder, TRUE));
  g_assert_null (options->table);
  g_assert_cmpstr (options->name, ==, "{name}-recoded.csv");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  cw_formats_add (&example_format);
  g_test_add_func ("/node-format/new-format", test_new_format);
  g_test_add_func ("/node-format/key-groups", test_key_groups);
  g_test_add_func ("/node-format/point-at", test_point_at);
  return g_test_run ();
}
