#include "cw-limits.h"
#include "model-fixture.h"
#include "project/cw-column-map.h"

#define NODE(id) cw_project_find_node (project, id)

static const char chain[] =
    "{'id': 'data', 'type': 'read'}, {'id': 'table', 'type': 'read'},"
    "{'id': 'first', 'type': 'replace', 'input': 'data', 'tables': [{}, {'input': 'table'}, {}],"
    " 'fields': [{'name': 'A', 'table': 1}, {'name': 'b', 'table': 2, 'method': 'table'},"
    "            {'name': 'c', 'table': 3, 'output_name': 'd'}]},"
    "{'id': 'second', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'first'}]},"
    "{'id': 'out', 'type': 'write', 'input': 'second', 'path': 'out.csv'}";

static void
count (guint *counter)
{
  (*counter)++;
}

static void
test_wires (void)
{
  g_autoptr (CwProject) project = project_of (chain);
  g_autofree char *before = json_of (project);
  g_assert_false (cw_project_can_connect (project, NODE ("second"), NODE ("first")));
  g_assert_false (cw_project_connect (project, NODE ("second"), NODE ("first"), 0));
  g_assert_false (cw_project_connect (project, NODE ("first"), NODE ("first"), CW_DATA_PORT));
  g_assert_false (cw_project_can_connect (project, NODE ("out"), NODE ("first")));
  g_assert_false (cw_project_can_connect (project, NODE ("data"), NODE ("table")));
  assert_json (project, before);

  g_assert_true (cw_project_connect (project, NULL, NODE ("second"), 0));
  g_assert_true (cw_project_connect (project, NODE ("second"), NODE ("first"), 0));
  g_assert_true (cw_project_get_source (project, NODE ("first"), 0) == NODE ("second"));

  cw_project_remove_node (project, NODE ("second"));
  g_assert_null (NODE ("second"));
  g_assert_null (cw_node_get_input (NODE ("out")));
  g_assert_null (
      cw_port_get_input (cw_replace_node_get_port (CW_REPLACE_NODE (NODE ("first")), 0)));
}

static void
test_fields_follow_their_port (void)
{
  g_autoptr (CwProject) project = project_of (chain);
  CwReplaceNode *node = CW_REPLACE_NODE (NODE ("first"));
  cw_replace_node_remove_port (node, 1);
  g_assert_cmpuint (cw_replace_node_get_n_ports (node), ==, 2);
  const guint tables[] = { 1, 0, 2 };
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    g_assert_cmpuint (cw_field_get_options (cw_replace_node_get_field (node, i))->table, ==,
                      tables[i]);
}

static void
test_fields (void)
{
  g_autoptr (CwProject) project = project_of (chain);
  g_autoptr (CwTable) data = table_of ("a,b,c,e\n");
  CwReplaceNode *node = CW_REPLACE_NODE (NODE ("first"));
  guint n_changes = 0, n_notified = 0;
  g_signal_connect_swapped (project, "changed", G_CALLBACK (count), &n_changes);

  g_assert_true (cw_replace_node_ensure_field (node, data->schema, 0) ==
                 cw_replace_node_get_field (node, 0));
  g_assert_null (cw_replace_node_find_field (node, data->schema, 3));
  CwField *field = cw_replace_node_ensure_field (node, data->schema, 3);
  g_signal_connect_swapped (field, "notify", G_CALLBACK (count), &n_notified);
  g_object_set (field, "precision", "0", "trim", TRUE, "other-value", "", "rules", NULL, NULL);
  g_assert_cmpuint (n_changes + n_notified, ==, 0);
  g_assert_cmpuint (cw_replace_node_get_n_fields (node), ==, 3);

  cw_field_copy_settings (field, cw_replace_node_get_field (node, 2));
  g_assert_cmpuint (n_changes, ==, 1);
  g_assert_cmpuint (n_notified, ==, 1);
  g_assert_cmpuint (cw_field_get_options (field)->table, ==, 3);
  g_assert_null (cw_field_get_options (field)->output_name);
  g_assert_cmpuint (cw_replace_node_get_n_fields (node), ==, 4);

  cw_replace_node_remove_field (node, field);
  g_assert_cmpuint (cw_replace_node_get_n_fields (node), ==, 3);
  g_assert_true (cw_replace_node_ensure_field (node, data->schema, 3) == field);
}

static void
test_columns_by_loose_name (void)
{
  g_autoptr (CwProject) project =
      project_of ("{'id': 'a', 'type': 'read', 'types': {'amount ': 'real', 'gone': 'date'}}");
  g_autoptr (CwTable) data = table_of ("Amount,day\n");
  CwReadNode *node = CW_READ_NODE (NODE ("a"));
  CwValueType type;
  cw_read_node_set_column_type (node, data->schema, 0, CW_VALUE_INTEGER);
  g_assert_cmpuint (cw_read_node_get_n_types (node), ==, 2);
  g_assert_cmpstr (cw_read_node_get_type_at (node, 0, &type), ==, "amount ");
  g_assert_cmpint (type, ==, CW_VALUE_INTEGER);
  cw_read_node_set_column_type (node, data->schema, 0, CW_VALUE_TEXT);
  g_assert_cmpstr (cw_read_node_get_type_at (node, 0, &type), ==, "amount ");
  g_assert_cmpint (type, ==, CW_VALUE_TEXT);
  cw_read_node_set_column_type (node, data->schema, 0, CW_VALUE_UNSET);
  g_assert_cmpstr (cw_read_node_get_type_at (node, 0, &type), ==, "gone");
  cw_column_map_set (node, "types", NULL, "gone", NULL);
  g_assert_cmpuint (cw_read_node_get_n_types (node), ==, 0);

  g_autoptr (CwPort) port = g_object_new (CW_TYPE_PORT, NULL);
  cw_port_set_usages (port, data->schema, (CwUsage[]){ CW_USAGE_NONE, CW_USAGE_LOW });
  g_assert_cmpuint (cw_port_get_n_usages (port), ==, 1);
  cw_port_set_column_usage (port, data->schema, 0, CW_USAGE_INFO);
  g_assert_cmpint (cw_port_get_column_usage (port, data->schema, 0), ==, CW_USAGE_INFO);
  g_assert_cmpint (cw_port_get_column_usage (port, data->schema, 1), ==, CW_USAGE_LOW);
}

static void
test_duplicate (void)
{
  g_autoptr (CwProject) project = project_of (chain);
  CwNode *copy = cw_project_duplicate_node (project, NODE ("first"), NULL);
  g_assert_cmpstr (cw_node_get_id (copy), ==, "first-2");
  g_assert_true (cw_project_get_source (project, copy, 1) == NODE ("table"));
  g_object_set (cw_replace_node_get_field (CW_REPLACE_NODE (copy), 0), "flag", TRUE, NULL);
  g_assert_false (
      cw_field_get_options (cw_replace_node_get_field (CW_REPLACE_NODE (NODE ("first")), 0))->flag);

  g_autofree char *title = cw_node_dup_display_name (copy);
  g_assert_cmpstr (title, ==, "Replace 2");
  g_autofree char *next =
      cw_node_dup_display_name (cw_project_duplicate_node (project, copy, NULL));
  g_assert_cmpstr (next, ==, "Replace 3");

  copy = cw_project_duplicate_node (project, NODE ("out"), NULL);
  g_assert_null (cw_write_node_get_options (CW_WRITE_NODE (copy))->path);

  g_autoptr (GError) error = NULL;
  while (cw_project_add_node (project, CW_TYPE_REPLACE_NODE, NULL, &error) != NULL)
    continue;
  assert_problem (error, CW_ERROR_LIMIT, "1000");
  g_assert_cmpuint (cw_project_get_n_nodes (project), ==, CW_MAX_NODES);
}

static void
test_revision (void)
{
  g_autoptr (CwProject) project = project_of (chain);
  guint64 revision = cw_project_get_revision (project);
  cw_node_set_position (NODE ("data"), 1, 2);
  g_object_set (NODE ("data"), "title", "Data", NULL);
  g_assert_cmpuint (cw_project_get_revision (project), ==, revision);
  g_object_set (NODE ("data"), "header", FALSE, NULL);
  g_assert_cmpuint (cw_project_get_revision (project), >, revision);
}

static void
assert_at (CwNode *node, double x, double y)
{
  double found_x, found_y;
  g_assert_true (cw_node_get_position (node, &found_x, &found_y));
  g_assert_cmpfloat (found_x, ==, x);
  g_assert_cmpfloat (found_y, ==, y);
}

static void
test_flow (void)
{
  g_autofree char *data = scratch_file ("My orders (2024).csv.gz", "");
  g_free (scratch_file ("My orders (2024)-recoded.csv", ""));
  g_autoptr (CwProject) project = cw_project_new ();
  CwReplaceNode *replace = cw_project_add_flow (project, data, NULL);
  cw_project_lay_out (project, 300, 100, 20);
  assert_at (NODE ("my-orders-2024"), 0, 0);
  assert_at (NODE ("replace"), 300, 0);
  assert_at (NODE ("result"), 600, 0);
  g_autofree char *name = cw_node_dup_display_name (NODE ("result"));
  g_assert_cmpstr (name, ==, "My orders (2024)-recoded-2.csv");

  g_assert_cmpstr (cw_write_node_get_options (CW_WRITE_NODE (NODE ("result")))->name, ==,
                   "{name}-recoded-2.csv");
  g_autofree char *home = g_build_filename (scratch_folder (), "p.crosswalk", NULL);
  cw_project_rebase (project, home);
  g_assert_cmpstr (cw_node_get_path (NODE ("result")), ==, ".");

  CwPort *unwired = cw_replace_node_add_port (replace);
  g_assert_true (cw_project_add_table (project, replace, "/x/codes.csv", NULL) == unwired);
  g_assert_cmpstr (
      cw_port_get_input (cw_project_add_table (project, replace, "/y/codes.csv", NULL)), ==,
      "codes-2");
  cw_project_add_flow (project, data, NULL);
  cw_project_lay_out (project, 300, 100, 20);
  assert_at (NODE ("codes"), 0, 100);
  assert_at (NODE ("codes-2"), 0, 200);
  assert_at (NODE ("replace-2"), 300, 300);
  g_autofree char *second = cw_node_dup_display_name (NODE ("result-2"));
  g_assert_cmpstr (second, ==, "My orders (2024)-recoded-3.csv");
}

/* Random graphs: every wire runs to the right, and no two cards overlap. */
static void
test_layout (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  for (int round = 0; round < 300; round++)
    {
      g_autoptr (CwProject) project = cw_project_new ();
      CwNode *nodes[9];
      double x[9], y[9];
      for (guint i = 0; i < 9; i++)
        {
          nodes[i] = cw_project_add_node (project, CW_TYPE_REPLACE_NODE, NULL, NULL);
          cw_replace_node_add_port (CW_REPLACE_NODE (nodes[i]));
        }
      for (int i = 0; i < 14; i++)
        cw_project_connect (project, nodes[g_rand_int (rand) % 9], nodes[g_rand_int (rand) % 9],
                            i % 2 - 1);
      cw_project_lay_out (project, 300, 100, 20);
      for (guint i = 0; i < 9; i++)
        g_assert_true (cw_node_get_position (nodes[i], &x[i], &y[i]));
      for (guint i = 0; i < 9 * 9; i++)
        {
          guint a = i / 9, b = i % 9;
          g_assert_true (a == b || ABS (x[a] - x[b]) >= 300 || ABS (y[a] - y[b]) >= 120);
          if (cw_project_get_source (project, nodes[b], CW_DATA_PORT) == nodes[a] ||
              cw_project_get_source (project, nodes[b], 0) == nodes[a])
            g_assert_cmpfloat (x[a], <, x[b]);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/graph/wires", test_wires);
  g_test_add_func ("/graph/fields-follow-their-port", test_fields_follow_their_port);
  g_test_add_func ("/graph/fields", test_fields);
  g_test_add_func ("/graph/columns-by-loose-name", test_columns_by_loose_name);
  g_test_add_func ("/graph/duplicate", test_duplicate);
  g_test_add_func ("/graph/revision", test_revision);
  g_test_add_func ("/graph/flow", test_flow);
  g_test_add_func ("/graph/layout", test_layout);
  return g_test_run ();
}
