#include "cw-limits.h"
#include "model-fixture.h"
#include "project/cw-column-map.h"
#include "project/files/cw-rule-file.h"
#include "project/files/cw-shared-table.h"
#include "project/files/cw-table-kind.h"
#include "project/rules/cw-rule-edits.h"
#include "project/rules/cw-rule-import.h"
#include "project/rules/cw-rule-move.h"
#include "table/cw-value.h"

#define AB "{'value': 'a', 'replace': '1'}, {'value': 'b', 'replace': '2'}"
#define PAIR (CW_COLUMN_BIT (CW_USAGE_VALUE) | CW_COLUMN_BIT (CW_USAGE_REPLACE))

static CwField *
field_with (const char *json)
{
  CwField *field = cw_field_new ("v");
  g_autoptr (CwTable) rules = rules_of (json);
  cw_field_set_rules (field, rules);
  return field;
}

static void
test_cells (void)
{
  g_autoptr (CwTable) rules = rules_of (AB);
  assert_rules (cw_manual_rules_with_cell (rules, 2, CW_USAGE_VALUE, "c"), AB ", {'value': 'c'}");
  assert_rules (cw_manual_rules_with_cell (rules, 1, CW_USAGE_SAME_AS, "a"),
                "{'value': 'a', 'replace': '1'}, {'value': 'b', 'same_as': 'a'}");
  assert_rules (cw_manual_rules_with_kind (rules, 0, TRUE),
                "{'regex': 'a', 'replace': '1'}, {'value': 'b', 'replace': '2'}");
}

static void
test_rows (void)
{
  g_autoptr (CwTable) rules = rules_of (AB ", {'value': 'c'}");
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint));
  g_array_append_vals (rows, (guint[]){ 1, 2 }, 2);
  assert_rules (cw_manual_rules_without (rules, rows), "{'value': 'a', 'replace': '1'}");
  assert_rules (cw_manual_rules_fill (rules, rows, CW_USAGE_REPLACE, cw_text ("2")),
                AB ", {'value': 'c', 'replace': '2'}");
  assert_rules (cw_manual_rules_move (rules, rows, -1),
                "{'value': 'b', 'replace': '2'}, {'value': 'c'}, {'value': 'a', 'replace': '1'}");
  g_assert_cmpuint (g_array_index (rows, guint, 0), ==, 0);
}

static void
assert_paste (const char *before, guint row, const char *text, guint first, const char *after)
{
  g_autoptr (CwTable) rules = rules_of (before);
  guint n;
  assert_rules (cw_manual_rules_paste (rules, text, PAIR, CW_USAGE_REPLACE, &row, &n, NULL), after);
  g_assert_cmpuint (row, ==, first);
}

static void
test_paste (void)
{
  assert_paste (AB, 1, "x\ny\n", 1,
                "{'value': 'a', 'replace': '1'}, {'value': 'b', 'replace': 'x'}, {'replace': 'y'}");
  assert_paste (AB, 1, "c\t3\n", 2, AB ", {'value': 'c', 'replace': '3'}");
  assert_paste ("{}", 0, "a\t1\nb\t2\n", 0, AB);

  g_autoptr (CwTable) rules = rules_of (AB);
  g_autoptr (GError) error = NULL;
  guint row = 0, n;
  g_assert_null (
      cw_manual_rules_paste (rules, "a\tb\tc\n", PAIR, CW_USAGE_VALUE, &row, &n, &error));
  g_assert_nonnull (error);
}

static void
test_import (void)
{
  g_autoptr (CwField) field = field_with (AB);
  g_autoptr (CwTable) ranges = rules_of ("{'low': '1', 'replace': 'x'}");
  g_assert_true (cw_field_import_rules (field, ranges, TRUE, NULL));
  assert_rules (cw_table_ref (cw_field_get_rules (field)), AB ", {'low': '1', 'replace': 'x'}");
  g_assert_cmpint (cw_field_get_options (field)->match, ==, CW_MATCH_VALUE);

  g_assert_true (cw_field_import_rules (field, ranges, FALSE, NULL));
  g_assert_true (cw_field_get_rules (field) == ranges);
  g_assert_cmpint (cw_field_get_options (field)->match, ==, CW_MATCH_RANGE);

  g_autofree const char **cells =
      g_new0 (const char *, (gsize) CW_MAX_MANUAL_RULES *CW_MANUAL_N_COLUMNS);
  g_autoptr (CwTable) most =
      cw_table_new_from_strings (cw_manual_schema (), cells, CW_MAX_MANUAL_RULES);
  g_autoptr (GError) error = NULL;
  g_assert_false (cw_field_import_rules (field, most, TRUE, &error));
  assert_problem (error, CW_ERROR_LIMIT, "replacement table");
  g_assert_true (cw_field_get_rules (field) == ranges);
}

static void
test_import_any_table (void)
{
  g_autoptr (CwTable) table = table_of ("value,replace,note\na,1,x\nb,2,y\n");
  CwUsage usages[3] = { 0 };
  cw_manual_rules_suggest_usages (table, NULL, usages);
  g_assert_cmpint (usages[2], ==, CW_USAGE_NONE);
  assert_rules (cw_manual_rules_from_table (table, usages, NULL), AB);
}

static void
test_rules_for_values (void)
{
  g_autoptr (CwField) field = field_with (AB);
  g_autoptr (CwTable) values = table_of ("v\na\nc\nc\n");
  assert_rules (cw_field_make_rules_for_values (field, values, CW_VALUE_TEXT, &CW_NOTATION_PLAIN),
                "{'value': 'c', 'replace': 'c'}");
}

static CwRuleMove
start_move (CwProject *project)
{
  CwReplaceNode *node = CW_REPLACE_NODE (cw_project_find_node (project, "r"));
  CwField *field = cw_replace_node_get_field (node, 0);
  return (CwRuleMove){ project, node, field, cw_field_get_rules (field) };
}

static void
move_to (const CwRuleMove *move, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwRuleTable) shared = cw_rule_move_write (move, path, &(CwSharing){ 0 }, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (cw_rule_move_finish (move, path, shared, NULL));
}

static void
test_move_to_new_table (void)
{
  g_autoptr (CwProject) project = project_of (
      "{'id': 'r', 'type': 'replace', 'fields': [{'name': 'v', 'method': 'manual', 'rules': [" AB
      "]}]}");
  g_autofree char *path = scratch_file ("shared.csv", NULL);
  g_autofree char *found = NULL;
  CwRuleMove move = start_move (project);
  g_autoptr (CwTable) rules = cw_table_ref (cw_field_get_rules (move.field));
  g_assert_true (cw_rule_move_find_file (&move, &found, NULL));
  g_assert_null (found);

  move_to (&move, path);
  const CwFieldOptions *options = cw_field_get_options (move.field);
  g_assert_cmpint (options->method, ==, CW_METHOD_TABLE);
  g_assert_cmpuint (options->table, ==, 1);
  g_assert_cmpuint (cw_field_get_rules (move.field)->n_rows, ==, 0);

  /* The next rules go to the same file. */
  g_autoptr (CwTable) table = cw_table_read_file (path, &CW_READ_OPTIONS_DEFAULT, NULL, NULL);
  move.tables = &table;
  move.n_tables = 1;
  g_assert_true (cw_rule_move_find_file (&move, &found, NULL));
  g_assert_cmpstr (found, ==, path);
}

static void
test_move_to_own_table (void)
{
  static const struct
  {
    const char *before, *keys, *usage, *after;
  } cases[] = {
    { "value,replace,who\nb,2,me\n", "", "'value': 'value', 'replace': 'replace'",
      "value,replace,who,date\nb,2,me,\nB.,2,me,2" },
    { "Codes\r\nto;from;info\r\n2;b;\xe4\r\n", ", 'encoding': 'latin1', 'skip': 1",
      "'from': 'value', 'to': 'replace', 'info': 'info'",
      "Codes\r\nto;from;info\r\n2;b;\xe4\r\n2;B.;\xe4\r\n3;c;\r\n" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = scratch_file (i == 0 ? "own.csv" : "own.txt", cases[i].before);
      g_autofree char *nodes = g_strdup_printf (
          "{'id': 'r', 'type': 'replace', 'tables': [{'input': 't', 'usage': {%s}}], 'fields': [{'name': 'v',"
          " 'method': 'table', 'table': 1, 'rules_first': true,"
          " 'rules': [{'value': 'B.', 'same_as': 'b'}, {'value': 'c', 'replace': '3'}]}]},"
          "{'id': 't', 'type': 'read', 'path': '%s'%s}",
          cases[i].usage, path, cases[i].keys);
      g_autoptr (CwProject) project = project_of (nodes);
      CwRuleMove move = start_move (project);
      g_autoptr (CwTable) rules = cw_table_ref (cw_field_get_rules (move.field));
      g_autoptr (CwTable) table = cw_table_read_file (
          path, cw_read_node_get_options (CW_READ_NODE (cw_project_find_node (project, "t"))), NULL,
          NULL);
      move.tables = &table;
      move.n_tables = 1;
      move_to (&move, path);

      g_autofree char *after = NULL;
      g_assert_true (g_file_get_contents (path, &after, NULL, NULL));
      g_assert_true (g_str_has_prefix (after, cases[i].after));
      g_assert_cmpuint (cw_replace_node_get_n_ports (move.node), ==, 1);
      g_assert_cmpuint (cw_field_get_options (move.field)->corrections, ==, 0);
    }
}

static void
test_move_to_keyed_table (void)
{
  static const struct
  {
    const char *usage, *before, *after; /* NULL where the move fails */
    const char *says, *keys;            /* of the error, and more of the field's */
    const char *data;
  } cases[] = {
    { "key", "k,from,to\nN,a,1\nN,c,3\n*,b,9\n", "k,from,to\nN,a,1\nN,c,3\n*,b,2\n*,a,1\n" },
    { "key", "k,from,to\nN,a,7\n", NULL, "row 2 of keyed1.csv would win over rule 1" },
    { "field", "k,from,to\nV,c,3\n,b,9\nv*,a,8\nw,b,7\n",
      "k,from,to\nV,c,3\n,b,2\nv*,a,8\nw,b,7\nv,a,1\n" },
    { "field", "k,from,to\nv,b,8\nw,a,7\nv,b,9\n,a,1\n", "k,from,to\nv,b,2\nw,a,7\nv,,\n,a,1\n" },
    { "field", "k,from,to\nW,a,1\n,b,9\nx,a,7\nv,b,8\n",
      "k,from,to\nW,a,1\n,b,2\nx,a,7\nv,b,2\nv,a,1\nu,a,1\nu,b,2\n", NULL, "'also': ['w', 'u']," },
    { "field", "k,from,to\nV,c,3\n,a,9\nv,b,9\n", "k,from,to\nV,c,3\n,a,1\nv,b,2\nv,a,1\nV,b,2\n",
      NULL, "'also': ['V']," },
    /* The rows of another column of the data stay, though its name differs only in case. */
    { "field", "k,from,to\nV,a,1\n,b,9\n", "k,from,to\nV,a,1\n,b,9\nv,a,1\nv,b,2\n",
      .data = "v,V\n" },
    { "field", "k,from,to\nV,a,1\n,b,9\n", "k,from,to\nV,a,1\n,b,2\n", .data = "V,w\n" },
    { "key", "k,from,to\nN,c,3\n", "k,from,to\nN,c,3\n*,a,1\n*,b,2\n", NULL, "'also': ['w']," },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = g_strdup_printf ("keyed%u.csv", i);
      g_autofree char *path = scratch_file (name, cases[i].before);
      g_autofree char *nodes = g_strdup_printf (
          "{'id': 'r', 'type': 'replace', 'fields': [{'name': 'v', 'method': 'table', 'table': 1, %s 'rules': [" AB
          "]}], 'tables': [{'input': 't', 'usage': {'k': '%s', 'from': 'value', 'to': 'replace'}}]},"
          "{'id': 't', 'type': 'read', 'path': '%s'}",
          cases[i].keys != NULL ? cases[i].keys : "", cases[i].usage, path);
      g_autoptr (CwProject) project = project_of (nodes);
      g_autoptr (CwTable) table = table_of (cases[i].before);
      g_autoptr (GError) error = NULL;
      CwRuleMove move = start_move (project);
      move.tables = &table;
      move.n_tables = 1;
      g_autoptr (CwTable) data = cases[i].data != NULL ? table_of (cases[i].data) : NULL;
      CwSharing sharing = { .data = data != NULL ? data->schema : NULL, .replaces = TRUE };
      g_autoptr (CwRuleTable) shared = cw_rule_move_write (&move, path, &sharing, NULL, &error);
      if (cases[i].after == NULL)
        assert_problem (error, CW_ERROR_RULE, cases[i].says);

      g_autofree char *after = NULL;
      g_assert_true (g_file_get_contents (path, &after, NULL, NULL));
      g_assert_cmpstr (after, ==, cases[i].after != NULL ? cases[i].after : cases[i].before);
    }
}

static void
test_move_spares_reference_table (void)
{
  g_autoptr (CwProject) project =
      project_of ("{'id': 't', 'type': 'read', 'path': 'codes.csv'},"
                  "{'id': 'r', 'type': 'replace', 'tables': [{'input': 't'}],"
                  " 'fields': [{'name': 'v', 'method': 'table', 'table': 1, 'rules': [" AB "]}]}");
  g_autoptr (CwTable) codes = table_of ("code,name\na,A\n");
  g_autofree char *path = scratch_file ("shared.csv", NULL);
  g_autofree char *found = NULL;
  CwRuleMove move = start_move (project);
  g_autoptr (CwTable) rules = cw_table_ref (cw_field_get_rules (move.field));
  move.tables = &codes;
  move.n_tables = 1;
  g_assert_true (cw_rule_move_find_file (&move, &found, NULL));
  g_assert_null (found);

  /* Rules that are edited during the move stay. */
  g_autoptr (CwTable) edited = rules_of ("{'value': 'z'}");
  cw_field_set_rules (move.field, edited);
  move_to (&move, path);
  g_assert_cmpuint (cw_field_get_options (move.field)->table, ==, 1);
  g_assert_cmpuint (cw_field_get_options (move.field)->corrections, ==, 2);
  g_assert_true (cw_field_get_rules (move.field) == edited);

  g_autoptr (GError) error = NULL;
  g_object_set (cw_project_find_node (project, "t"), "path", "codes.csv.gz", NULL);
  g_object_set (move.field, "corrections", 1, NULL);
  g_assert_false (cw_rule_move_find_file (&move, &found, &error));
  assert_problem (error, CW_ERROR_PROJECT, "not a CSV file");
}

static void
assert_file (const char *path, const char *expected)
{
  g_autofree char *bytes = NULL;
  g_autoptr (GRegex) date = g_regex_new ("2\\d{3}-\\d\\d-\\d\\d", 0, 0, NULL);
  g_assert_true (g_file_get_contents (path, &bytes, NULL, NULL));
  g_autofree char *undated = g_regex_replace_literal (date, bytes + 3, -1, 0, "DAY", 0, NULL);
  g_assert_cmpstr (undated, ==, expected);
}

static void
test_move_conditions (void)
{
  g_autoptr (CwProject) project = project_of (
      "{'id': 'r', 'type': 'replace', 'fields': [{'name': 'v', 'method': 'manual', 'match': 'conditions',"
      " 'rules': [{'when': {'date': '=', 'cost': ['>1.5', '<9']}, 'replace': 'a'}, {}, {'replace': 'rest'}]}]}");
  g_autofree char *path = scratch_file ("conditions.csv", NULL);
  CwRuleMove move = start_move (project);
  g_autoptr (CwTable) rules = cw_table_ref (cw_field_get_rules (move.field));
  const CwFieldOptions *options = cw_field_get_options (move.field);
  move_to (&move, path);
  assert_file (path, "date (when),cost,cost,replace,date,note\n=,>1.5,<9,a,DAY,\n,,,rest,DAY,\n");

  g_autoptr (CwTable) table = cw_table_read_file (path, &CW_READ_OPTIONS_DEFAULT, NULL, NULL);
  CwPort *port = cw_replace_node_get_port (move.node, 0);
  for (guint i = 0; i < 6; i++)
    g_assert_cmpint (cw_port_get_column_usage (port, table->schema, i), ==,
                     i < 3    ? CW_USAGE_WHEN
                     : i == 3 ? CW_USAGE_REPLACE
                              : CW_USAGE_NONE);
  g_assert_cmpstr (cw_name_map_lookup (options->keys, table->schema, 0), ==, "date");

  /* Later rules go to the top of the same file, unless one would hide the rest. */
  g_autoptr (GError) error = NULL;
  g_assert_null (cw_shared_table_append (path, rules, options, &(CwSharing){ 0 }, NULL, &error));
  assert_problem (error, CW_ERROR_RULE, "Rule 3 has no tests");
  g_autoptr (CwTable) more = rules_of ("{'when': {'host': 'w*', 'cost': '5'}, 'replace': 'b'}");
  move = (CwRuleMove){ project, move.node, move.field, more, &table, 1 };
  move_to (&move, path);
  assert_file (
      path,
      "date (when),cost,cost,replace,date,note,host\n,5,,b,DAY,,w*\n=,>1.5,<9,a,DAY,,\n,,,rest,DAY,,\n");
  g_assert_cmpuint (cw_replace_node_get_n_ports (move.node), ==, 1);
  g_assert_cmpuint (cw_port_get_n_usages (port), >=, 4);
}

static void
test_table_kinds (void)
{
  static const struct
  {
    const char *header;
    CwMatch match;
    CwTableKind kind;
  } cases[] = {
    { "code,replace,date\n", CW_MATCH_VALUE, CW_TABLE_REFERENCE },
    { "code,replace,date\n", CW_MATCH_CONDITIONS, CW_TABLE_SHARED },
    { "value,replace\n", CW_MATCH_VALUE, CW_TABLE_OF_RULES },
    { "value,name,date\n", CW_MATCH_VALUE, CW_TABLE_REFERENCE },
    { "who,Value,same_as,date\n", CW_MATCH_VALUE, CW_TABLE_SHARED },
    { "value,replace,date\n", CW_MATCH_CONDITIONS, CW_TABLE_REFERENCE },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CwTable) table = table_of (cases[i].header);
      g_assert_cmpint (cw_table_get_kind (table->schema, cases[i].match), ==, cases[i].kind);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rule-edits/cells", test_cells);
  g_test_add_func ("/rule-edits/rows", test_rows);
  g_test_add_func ("/rule-edits/paste", test_paste);
  g_test_add_func ("/rule-edits/import", test_import);
  g_test_add_func ("/rule-edits/import-any-table", test_import_any_table);
  g_test_add_func ("/rule-edits/rules-for-values", test_rules_for_values);
  g_test_add_func ("/rule-edits/move-to-new-table", test_move_to_new_table);
  g_test_add_func ("/rule-edits/move-spares-reference-table", test_move_spares_reference_table);
  g_test_add_func ("/rule-edits/move-conditions", test_move_conditions);
  g_test_add_func ("/rule-edits/table-kinds", test_table_kinds);
  g_test_add_func ("/rule-edits/move-to-own-table", test_move_to_own_table);
  g_test_add_func ("/rule-edits/move-to-keyed-table", test_move_to_keyed_table);
  return g_test_run ();
}
