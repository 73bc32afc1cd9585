#include <locale.h>
#include <unistd.h>

#include "cw-limits.h"
#include "model-fixture.h"

/* Every key, none at its default, exactly as it is saved. */
static const char every_key[] = "{\n"
                                "  'format': 1,\n"
                                "  'nodes': [\n"
                                "    {\n"
                                "      'id': 'orders',\n"
                                "      'type': 'read',\n"
                                "      'title': 'Bestellungen\\t\\'März\\' \\\\ \\u0001',\n"
                                "      'position': [-20, 40.5],\n"
                                "      'path': 'in/orders.csv',\n"
                                "      'format': 'ccr',\n"
                                "      'encoding': 'windows-1251',\n"
                                "      'delimiter': '',\n"
                                "      'quotes': false,\n"
                                "      'header': false,\n"
                                "      'skip': 0,\n"
                                "      'decimal': ',',\n"
                                "      'thousands': '.',\n"
                                "      'date_order': 'dmy',\n"
                                "      'types': {\n"
                                "        'z': 'real',\n"
                                "        '': 'text'\n"
                                "      }\n"
                                "    },\n"
                                "    {\n"
                                "      'id': 'clean',\n"
                                "      'type': 'replace',\n"
                                "      'input': 'orders',\n"
                                "      'tables': [\n"
                                "        {},\n"
                                "        {\n"
                                "          'input': 'orders',\n"
                                "          'usage': {\n"
                                "            'to': 'valid_until'\n"
                                "          }\n"
                                "        }\n"
                                "      ],\n"
                                "      'fields': [\n"
                                "        {\n"
                                "          'name': '',\n"
                                "          'method': 'table',\n"
                                "          'table': 2,\n"
                                "          'rules_first': true,\n"
                                "          'match': 'words',\n"
                                "          'case_sensitive': true,\n"
                                "          'trim': false,\n"
                                "          'precision': 'half typed',\n"
                                "          'in_place': true,\n"
                                "          'scope': 'end',\n"
                                "          'delimiters': '',\n"
                                "          'whole_words': false,\n"
                                "          'replace_with': '',\n"
                                "          'exclude_high': true,\n"
                                "          'date_field': 'day',\n"
                                "          'as_of': '2024-03',\n"
                                "          'other': 'regex',\n"
                                "          'other_value': '$0?',\n"
                                "          'keep_empty': true,\n"
                                "          'unreadable': 'other',\n"
                                "          'new_type': 'text',\n"
                                "          'output': 'add',\n"
                                "          'output_name': 'clean',\n"
                                "          'flag': true,\n"
                                "          'rules': [\n"
                                "            {'value': 'a', 'regex': '(', 'replace': 'b'},\n"
                                "            {'low': '1', 'high': '2', 'wildcard': '*'},\n"
                                "            {'valid_from': 'x', 'valid_until': 'y'},\n"
                                "            {}\n"
                                "          ],\n"
                                "          'tested': ['b', 'a', 'b'],\n"
                                "          'not_same': [\n"
                                "            {'value': 'Niger', 'same_as': 'Nigeria'}\n"
                                "          ]\n"
                                "        }\n"
                                "      ]\n"
                                "    },\n"
                                "    {\n"
                                "      'id': 'result',\n"
                                "      'type': 'write',\n"
                                "      'input': 'clean',\n"
                                "      'path': '/nowhere/result.csv',\n"
                                "      'format': 'csv',\n"
                                "      'encoding': 'UTF-8',\n"
                                "      'bom': false,\n"
                                "      'delimiter': '\\t',\n"
                                "      'protect_formulas': true\n"
                                "    }\n"
                                "  ]\n"
                                "}\n";

static void
test_every_key (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *json = g_strdelimit (g_strdup (every_key), "'", '"');
  g_autofree char *path = scratch_file ("all.crosswalk", json);
  g_autoptr (CwProject) project = cw_project_load (path, &error);
  g_assert_no_error (error);

  const CwReadOptions *read =
      cw_read_node_get_options (CW_READ_NODE (cw_project_find_node (project, "orders")));
  g_assert_cmpstr (read->delimiter, ==, "");
  g_assert_cmpint (read->skip, ==, 0);
  g_assert_cmpint (read->date_order, ==, CW_DATE_ORDER_DMY);
  CwNode *write = cw_project_find_node (project, "result");
  g_assert_cmpint (cw_write_node_get_options (CW_WRITE_NODE (write))->bom, ==, CW_BOM_NO);

  g_assert_no_errno (g_unlink (path));
  g_assert_true (cw_project_save (project, path, NULL));
  assert_contents (path, json);
  g_autoptr (CwProject) copy = cw_project_copy (project);
  assert_json (copy, json);
}

static void
test_defaults_are_left_out (void)
{
  g_autoptr (CwProject) spelt_out = project_of (
      "{'type': 'read', 'id': 'a', 'encoding': 'UTF-8', 'quotes': true, 'decimal': '.', 'types': {},"
      " 'date_order': 'none', 'title': ''},"
      "{'id': 'b', 'type': 'replace', 'tables': [{'usage': {'x': 'none'}}], 'fields': [{'name': 'v',"
      " 'method': 'none', 'trim': true, 'precision': '0', 'delimiters': ',;:()/\\'', 'rules': []}]}");
  g_autoptr (CwProject) bare =
      project_of ("{'id': 'a', 'type': 'read'}, {'id': 'b', 'type': 'replace', 'tables': [{}]}");
  g_autofree char *json = json_of (bare);
  assert_json (spelt_out, json);
  g_assert_null (strstr (json, "fields"));
}

#define NODES(nodes) "{'format': 1, 'nodes': [" nodes "]}"
#define READ(keys) NODES ("{'id': 'a', 'type': 'read', " keys "}")
#define REPLACE(keys) NODES ("{'id': 'clean', 'type': 'replace', " keys "}")
#define FIELD(keys) REPLACE ("'fields': [{'name': 'status', " keys "}]")

static void
test_errors_name_the_place (void)
{
  static const char *const cases[][2] = {
    { "", "not a Crosswalk project" },
    { "id,name\n1,a", "not a Crosswalk project" },
    { "{}", "no “format”" },
    { "{'format': 2, 'future': 1}", "format 2" },
    { "{'format': '1'}", "“format” must be a whole number" },
    { "{'format': 1, 'node': []}", "no key “node”" },
    { "{'format': 1, 'nodes': {}}", "“nodes” must be a list" },
    { "{'format': 1,\n'nodes': [", "line 2: The project ends" },
    { "{'format': 1}\n{}", "line 2: Text follows" },
    { "{\n\n'format': 1 'nodes': []}", "line 3: This is not valid JSON" },
    { "{'format': 1, 'nodes': [],}", "not valid JSON" },
    { "{'format': 1, 'nodes': [nothing]}", "not valid JSON" },
    { "{'format': 1 /* one */}", "no comments" },
    { "{'format': 1,\n'format': 1}", "line 2: The key “format” is given twice" },
    { "{'format\n': 1}", "not closed" },
    { "{'format': 1,\n'\xff': 1}", "line 2: This is not UTF-8" },
    { READ ("'title': 'a\\u0000b'"), "does not name a character" },
    { READ ("'title': '\\ud800\\u0041'"), "does not name a character" },
    { READ ("'title': '\\udc00'"), "does not name a character" },
    { READ ("'title': '\\u12'"), "does not name a character" },
    { FIELD ("'rules': [{'regex': '\\d+'}]"), "written twice" },
    { NODES ("3"), "node 1: This must be an object" },
    { NODES ("{'type': 'read'}"), "node 1: The key “id” is missing" },
    { NODES ("{'id': '', 'type': 'read'}"), "node 1: “id” cannot be empty" },
    { NODES ("{'id': 'a'}"), "node \"a\": The key “type” is missing" },
    { NODES ("{'id': 'a', 'type': 'sort'}"), "“type” cannot be “sort”" },
    { NODES ("{'id': 'a', 'type': 'read'}, {'id': 'a', 'type': 'write'}"), "Two nodes" },
    { READ ("'input': 'a'"), "node \"a\": There is no key “input”" },
    { READ ("'date-order': 'dmy'"), "“date_order”" },
    { READ ("'path': null"), "“path” must be text" },
    { READ ("'header': 'no'"), "“header” must be true or false" },
    { READ ("'skip': -1"), "“skip” must be a whole number, 0 or more" },
    { READ ("'skip': 1.5"), "“skip” must be a whole number" },
    { READ ("'skip': 4294967296"), "“skip” must be a whole number" },
    { READ ("'decimal': ';'"), "“decimal” cannot be “;”" },
    { READ ("'format': 'unset'"), "one of these: “csv”, “ccr”, “xlsx”, “xls”, " },
    { READ ("'types': {'n': 'int'}"), "“types.n” cannot be “int”" },
    { READ ("'types': ['n']"), "“types” must be an object" },
    { READ ("'position': [1]"), "“position” must be two numbers" },
    { READ ("'position': [1, 1e999]"), "“position” must be two numbers" },
    { NODES ("{'id': 'w', 'type': 'write', 'bom': 'true'}"), "“bom” must be true or false" },
    { REPLACE ("'input': 'gone'"), "node \"clean\": “input” is “gone”" },
    { REPLACE ("'input': 'clean'"), "cycle" },
    { NODES ("{'id': 'a', 'type': 'replace', 'input': 'b'},"
             "{'id': 'b', 'type': 'replace', 'tables': [{}, {'input': 'a'}]}"),
      "node \"b\", table 2: The input “a” depends on this node" },
    { NODES ("{'id': 'a', 'type': 'write'}, {'id': 'b', 'type': 'write', 'input': 'a'}"),
      "a write node" },
    { REPLACE ("'tables': [{'usage': {'c': 'kay'}}]"), "table 1: “usage.c” cannot be “kay”" },
    { REPLACE ("'fields': [{'name': 'v'}, {}]"), "field 2: The key “name” is missing" },
    { REPLACE ("'fields': [{'name': 'v'}, {'name': 'v'}]"), "field \"v\": The field is listed" },
    { FIELD ("'table': 1"), "no table 1" },
    { FIELD ("'corrections': 1"), "no table 1" },
    { FIELD ("'keys': {'a': 1}"), "“keys.a” must be text" },
    { READ ("'skip': 09"), "not valid JSON" },
    { FIELD ("'table': 0"), "1 or more" },
    { FIELD ("'precision': 0.5"), "“precision” must be text" },
    { FIELD ("'rules': [{}, {'valeu': 'a'}]"),
      "node \"clean\", field \"status\", rule 2: There is no key “valeu”" },
    { FIELD ("'rules': [{'low': 5}]"), "rule 1: “low” must be text" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_test_message ("case %u", i);
      g_assert_null (try_project (cases[i][0], &error));
      assert_problem (error, CW_ERROR_PROJECT, cases[i][1]);
      g_assert_null (try_project (cases[i][0], NULL));
    }

  g_autoptr (GError) error = NULL;
  g_assert_null (try_project (FIELD ("'rules': [{}, 1]"), &error));
  const CwPlace *place = cw_error_get_place (error);
  g_assert_cmpstr (place->node, ==, "clean");
  g_assert_cmpstr (place->field, ==, "status");
  g_assert_cmpstr (place->setting, ==, "rules");
  g_assert_cmpuint (place->rule, ==, 2);
}

static void
test_as_editors_save_it (void)
{
  g_autoptr (CwProject) project =
      try_project ("\xef\xbb\xbf\r\n{'nodes': [{'id': '\\ud83d\\ude00\\/', 'type': 'read'}],\r\n"
                   "\t'format': 1}\r\n",
                   NULL);
  g_assert_nonnull (cw_project_find_node (project, "😀/"));
}

static void
test_damaged_files (void)
{
  g_autofree char *whole = g_strdelimit (g_strdup (every_key), "'", '"');
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  for (gsize at = 0; at < strlen (whole) - 1; at++)
    {
      g_autofree char *cut = g_memdup2 (whole, at + 1);
      g_assert_null (cw_project_from_json (cut, (gssize) at, NULL, NULL));

      static const char marks[] = "\"\\{}[],:0-e.u \n";
      g_autofree char *changed = g_strdup (whole);
      g_autoptr (GError) error = NULL;
      changed[at] = marks[g_rand_int_range (rand, 0, sizeof marks - 1)];
      g_autoptr (CwProject) project = cw_project_from_json (changed, -1, NULL, &error);
      g_assert_true ((project == NULL) == (error != NULL));
    }
}

static char *
repeat (const char *format, guint n)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < n; i++)
    g_string_append_printf (text, format, i > 0 ? "," : "", i);
  return g_string_free (text, FALSE);
}

static void
assert_limit (const char *outer, const char *item, guint limit, const char *words)
{
  for (guint n = limit; n <= limit + 1; n++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *items = repeat (item, n);
      g_autofree char *json = g_strdup_printf (outer, items);
      g_autoptr (CwProject) project = try_project (json, &error);
      if (n == limit)
        g_assert_nonnull (project);
      else
        assert_problem (error, CW_ERROR_LIMIT, words);
    }
}

static void
test_limits (void)
{
  assert_limit (NODES ("%s"), "%s{'id': '%u', 'type': 'read'}", CW_MAX_NODES, "1000 nodes");
  assert_limit (FIELD ("'rules': [%s]"), "%s{'low': '%u'}", CW_MAX_MANUAL_RULES, "100000 manual");
  assert_limit (REPLACE ("'fields': [%s]"), "%s{'name': '%u'}", CW_MAX_COLUMNS, "16384");

  g_autoptr (GError) error = NULL;
  g_autofree char *brackets = g_strnfill (1000000, '[');
  g_autofree char *deep = g_strconcat ("{'nodes': ", brackets, NULL);
  g_assert_null (try_project (deep, &error));
  assert_problem (error, CW_ERROR_LIMIT, "limit of 32");
  g_clear_error (&error);

  g_autofree char *path = scratch_file ("huge.crosswalk", "{");
  g_assert_no_errno (truncate (path, 16 * CW_MAX_PROJECT_BYTES));
  g_assert_null (cw_project_load (path, &error));
  assert_problem (error, CW_ERROR_LIMIT, "huge.crosswalk: The project is larger");
}

static void
test_strict_json (void)
{
  static const char *const cases[][2] = {
    { "'skip': 010", "number is not valid JSON" },
    { "'skip': 0x1F", "number is not valid JSON" },
    { "'skip': 0b11", "number is not valid JSON" },
    { "'position': [1., 5]", "number is not valid JSON" },
    { "'position': [1, .5]", "number is not valid JSON" },
    { "'position': [- 1, 5]", "number is not valid JSON" },
    { "'position': [1e+, 5]", "number is not valid JSON" },
    { "'title': 'a\tb'", "control character" },
    { "'skip': 1, 'sk\\u0069p': 2", "The key “skip” is given twice" },
    { "'types': {'a\\/': 'text', 'a/': 'date'}", "The key “a/” is given twice" },
    { "'types': {'\\ud83d\\ude00': 'text', '😀': 'date'}", "The key “😀” is given twice" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *json =
          g_strdup_printf (NODES ("{'id': 'a', 'type': 'read', %s}"), cases[i][0]);
      g_assert_null (try_project (json, &error));
      assert_problem (error, CW_ERROR_PROJECT, cases[i][1]);
    }

  g_autoptr (CwProject) found =
      project_of ("{'id': 'a', 'type': 'read', 'sk\\u0069p': -0, 'position': [-15E-1, 1e+2]}");
  g_autoptr (CwProject) wanted =
      project_of ("{'id': 'a', 'type': 'read', 'skip': 0, 'position': [-1.5, 100]}");
  g_autofree char *json = json_of (wanted);
  assert_json (found, json);
}

static void
test_too_many_values (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *commas = g_strnfill (CW_MAX_PROJECT_VALUES, ',');
  g_autofree char *json = g_strdup_printf (FIELD ("'rules': [%s]"), commas);
  g_assert_null (try_project (json, &error));
  assert_problem (error, CW_ERROR_LIMIT, "at most 5000000");
}

static void
test_name_maps (void)
{
  g_autoptr (CwProject) project = project_of (
      "{'id': 'r', 'type': 'replace', 'columns': {'a': 'b', 'c': ''}, 'tables': [{}, {}],"
      " 'fields': [{'name': 'v', 'table': 1, 'corrections': 2, 'keys': {'x': 'y'}}]}");
  g_autofree char *json = json_of (project);
  assert_mentions (json, "\"a\": \"b\"|\"c\": \"\"|\"x\": \"y\"");

  CwReplaceNode *node = CW_REPLACE_NODE (cw_project_get_node (project, 0));
  cw_replace_node_remove_port (node, 0);
  g_assert_cmpuint (cw_field_get_options (cw_replace_node_get_field (node, 0))->table, ==, 0);
  g_assert_cmpuint (cw_field_get_options (cw_replace_node_get_field (node, 0))->corrections, ==, 1);
}

static void
test_unreadable (void)
{
  g_autoptr (GError) missing = NULL, folder = NULL;
  g_autofree char *path = scratch_file ("absent.crosswalk", NULL);
  g_assert_null (cw_project_load (path, &missing));
  assert_problem (missing, CW_ERROR_MISSING_FILE, "absent.crosswalk");
  g_assert_null (cw_project_load (scratch_folder (), &folder));
  assert_problem (folder, CW_ERROR_FILE, "directory");
}

static const char *
path_of (CwNode *node)
{
  return cw_read_node_get_options (CW_READ_NODE (node))->path;
}

static void
save_as (CwProject *project, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = scratch_file (name, NULL);
  cw_project_save (project, path, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (cw_project_get_path (project), ==, path);
}

static void
test_save_as (void)
{
  g_autofree char *data = scratch_file ("work/data/orders.csv", "v\n");
  g_autoptr (CwProject) project = cw_project_new ();
  CwNode *node = cw_project_add_node (project, CW_TYPE_READ_NODE, data, NULL);
  g_assert_cmpstr (path_of (node), ==, data);

  save_as (project, "work/p.crosswalk");
  g_assert_cmpstr (path_of (node), ==, "data/orders.csv");
  save_as (project, "work/database/p.crosswalk");
  g_assert_cmpstr (path_of (node), ==, "../data/orders.csv");
  save_as (project, "far/a/b/p.crosswalk");
  g_assert_true (g_path_is_absolute (path_of (node)));

  g_autofree char *link = scratch_file ("far/link", NULL);
  g_assert_no_errno (symlink ("../work/database", link));
  save_as (project, "far/link/p.crosswalk");
  g_assert_cmpstr (path_of (node), ==, "../data/orders.csv");

  g_autoptr (CwProject) reopened = cw_project_load (cw_project_get_path (project), NULL);
  g_autofree char *resolved =
      cw_project_resolve_path (reopened, path_of (cw_project_get_node (reopened, 0)));
  assert_contents (resolved, "v\n");

  cw_project_set_path (project, "/elsewhere/p.crosswalk");
  g_assert_cmpstr (path_of (node), ==, "../data/orders.csv");
}

static void
test_failed_save_loses_nothing (void)
{
  g_autofree char *data = scratch_file ("orders.csv", "v\n");
  g_autoptr (CwProject) project = cw_project_new ();
  CwReplaceNode *replace = cw_project_add_flow (project, data, NULL);
  save_as (project, "p.crosswalk");
  g_autofree char *path = g_strdup (cw_project_get_path (project));
  g_autofree char *saved = json_of (project);

  g_autoptr (GError) no_folder = NULL, over_data = NULL, too_many = NULL, bad_name = NULL;
  g_autofree char *nowhere = g_build_filename (scratch_folder (), "no", "p.crosswalk", NULL);
  g_assert_false (cw_project_save (project, nowhere, &no_folder));
  assert_problem (no_folder, CW_ERROR_OUTPUT, "p.crosswalk");
  g_assert_false (cw_project_save (project, data, &over_data));
  assert_problem (over_data, CW_ERROR_OUTPUT, "The project reads orders.csv");
  assert_contents (data, "v\n");
  g_assert_cmpstr (cw_project_get_path (project), ==, path);
  assert_json (project, saved);

  g_autoptr (CwTable) table = table_of ("v\n");
  g_autoptr (CwTable) rules = awkward_rules (NULL, CW_MAX_MANUAL_RULES + 1, 0);
  cw_field_set_rules (cw_replace_node_ensure_field (replace, table->schema, 0), rules);
  g_assert_false (cw_project_save (project, path, &too_many));
  assert_problem (too_many, CW_ERROR_LIMIT, "manual rules");

  g_object_set (cw_project_get_node (project, 0), "path", "caf\xe9.csv", NULL);
  g_assert_false (cw_project_save (project, path, &bad_name));
  assert_problem (bad_name, CW_ERROR_PROJECT, "not UTF-8");
  assert_contents (path, saved);
}

static void
test_set_node_path (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwProject) project =
      project_of ("{'id': 'in', 'type': 'read'}, {'id': 'r', 'type': 'replace'}");
  CwNode *node = cw_project_get_node (project, 0);
  cw_project_set_path (project, "/elsewhere/p.crosswalk");

  g_assert_true (cw_project_set_node_path (project, "in", "./x.csv", NULL));
  g_assert_true (g_path_is_absolute (path_of (node)));
  g_assert_false (g_str_has_prefix (path_of (node), "/elsewhere"));
  g_assert_true (g_str_has_suffix (path_of (node), "/x.csv"));
  g_assert_true (cw_project_set_node_path (project, "in", "-", NULL));
  g_assert_cmpstr (path_of (node), ==, "-");
  g_assert_false (cw_project_set_node_path (project, "r", "x.csv", &error));
  assert_problem (error, CW_ERROR_PROJECT, "one of these: “in”.");

  g_autoptr (CwProject) each = project_of ("{'id': 'out', 'type': 'write', 'name': '{name}.csv'}");
  const CwWriteOptions *options =
      cw_write_node_get_options (CW_WRITE_NODE (cw_project_get_node (each, 0)));
  g_assert_true (cw_project_set_node_path (each, "out", "new-folder/", NULL));
  g_assert_nonnull (options->name);
  g_assert_true (cw_project_set_node_path (each, "out", "one.csv", NULL));
  g_assert_null (options->name);

  g_autofree char *dash = cw_project_relative_path (project, "/elsewhere/-");
  g_assert_cmpstr (dash, ==, "./-");
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/project-file/every-key", test_every_key);
  g_test_add_func ("/project-file/defaults-are-left-out", test_defaults_are_left_out);
  g_test_add_func ("/project-file/errors-name-the-place", test_errors_name_the_place);
  g_test_add_func ("/project-file/as-editors-save-it", test_as_editors_save_it);
  g_test_add_func ("/project-file/damaged-files", test_damaged_files);
  g_test_add_func ("/project-file/limits", test_limits);
  g_test_add_func ("/project-file/strict-json", test_strict_json);
  g_test_add_func ("/project-file/too-many-values", test_too_many_values);
  g_test_add_func ("/project-file/name-maps", test_name_maps);
  g_test_add_func ("/project-file/unreadable", test_unreadable);
  g_test_add_func ("/project-file/save-as", test_save_as);
  g_test_add_func ("/project-file/failed-save-loses-nothing", test_failed_save_loses_nothing);
  g_test_add_func ("/project-file/set-node-path", test_set_node_path);
  return g_test_run ();
}
