#include "model-fixture.h"
#include "project/cw-history.h"
#include "project/rules/cw-rule-edits.h"

typedef struct
{
  CwProject *project;
  CwHistory *history;
  CwNode *read;
  CwNode *replace;
  CwField *field;
  char *start;
} Fixture;

static void
set_up (Fixture *f, gconstpointer data)
{
  f->project = project_of ("{'id': 'in', 'type': 'read', 'path': 'in.csv'},"
                           "{'id': 'r', 'type': 'replace', 'input': 'in', 'tables': [{}],"
                           " 'fields': [{'name': 'v', 'table': 1, 'rules': [{}, {}]}]}");
  f->history = cw_history_new (f->project);
  f->read = cw_project_get_node (f->project, 0);
  f->replace = cw_project_get_node (f->project, 1);
  f->field = cw_replace_node_get_field (CW_REPLACE_NODE (f->replace), 0);
  f->start = json_of (f->project);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_object_unref (f->history);
  g_assert_finalize_object (f->project);
  g_free (f->start);
}

static void
iterate (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

static void
assert_steps (Fixture *f, guint n)
{
  for (guint i = 0; i < n; i++)
    {
      g_assert_true (cw_history_can_undo (f->history));
      cw_history_undo (f->history);
    }
  g_assert_false (cw_history_can_undo (f->history));
  assert_json (f->project, f->start);
}

static void
test_one_step_an_iteration (Fixture *f, gconstpointer data)
{
  g_object_set (f->field, "flag", TRUE, "trim", FALSE, NULL);
  cw_project_remove_node (f->project, f->read);
  iterate ();
  cw_replace_node_remove_port (CW_REPLACE_NODE (f->replace), 0);
  iterate ();
  assert_steps (f, 2);
  g_assert_true (cw_project_get_node (f->project, 0) == f->read);
  g_assert_true (cw_history_redo (f->history) == f->replace);
  g_assert_true (cw_history_undo (f->history) == f->read);
}

static void
test_group (Fixture *f, gconstpointer data)
{
  cw_history_begin_group (f->history);
  for (int x = 0; x < 5; x++)
    {
      cw_node_set_position (f->read, x, 0);
      cw_node_set_position (f->replace, x, 100);
      iterate ();
    }
  cw_history_end_group (f->history);
  g_object_set (f->field, "flag", TRUE, NULL);
  assert_steps (f, 2);
}

static void
type_text (gpointer part, const char *key, const char *text)
{
  g_object_set (part, key, text, NULL);
  iterate ();
}

static void
type_cell (CwField *field, guint row, CwUsage usage, const char *text)
{
  g_autoptr (CwTable) rules =
      cw_manual_rules_with_cell (cw_field_get_rules (field), row, usage, text);
  cw_field_set_rules (field, rules);
  iterate ();
}

static void
test_typing (Fixture *f, gconstpointer data)
{
  type_text (f->field, "other-value", "a");
  type_text (f->field, "other-value", "ab");
  type_text (f->field, "output-name", "x");
  type_text (f->field, "output-name", "");
  type_cell (f->field, 0, CW_USAGE_VALUE, "a");
  type_cell (f->field, 0, CW_USAGE_VALUE, "ab");
  type_cell (f->field, 0, CW_USAGE_REPLACE, "c");
  type_cell (f->field, 1, CW_USAGE_REPLACE, "d");
  type_text (f->read, "path", "one.csv");
  type_text (f->read, "path", "two.csv");
  assert_steps (f, 6);
}

static void
test_typing_a_new_rule (Fixture *f, gconstpointer data)
{
  type_cell (f->field, 2, CW_USAGE_VALUE, "s");
  type_cell (f->field, 2, CW_USAGE_VALUE, "slow");
  type_cell (f->field, 2, CW_USAGE_REPLACE, "S");
  g_autofree char *typed = json_of (f->project);
  assert_steps (f, 2);
  cw_history_redo (f->history);
  cw_history_redo (f->history);
  assert_json (f->project, typed);
}

static void
test_rule_above_typing (Fixture *f, gconstpointer data)
{
  type_cell (f->field, 0, CW_USAGE_VALUE, "a");
  const CwTable *rules = cw_field_get_rules (f->field);
  g_autoptr (CwTable) blank = cw_table_select_rows (rules, (guint[]){ 1 }, 1);
  g_autoptr (CwTable) added = cw_manual_rules_with_cell (blank, 0, CW_USAGE_VALUE, "b");
  g_autoptr (CwTable) all = cw_table_splice (rules, 0, 0, added);
  cw_field_set_rules (f->field, all);
  iterate ();
  assert_steps (f, 2);
}

static void
test_saved_mark (Fixture *f, gconstpointer data)
{
  g_autoptr (GSimpleAction) save = g_simple_action_new ("save", NULL);
  g_object_bind_property (f->history, "modified", save, "enabled", G_BINDING_SYNC_CREATE);
  g_assert_false (g_action_get_enabled (G_ACTION (save)));
  type_text (f->read, "title", "a");
  g_assert_true (g_action_get_enabled (G_ACTION (save)));
  cw_history_mark_saved (f->history);
  g_assert_false (g_action_get_enabled (G_ACTION (save)));

  type_text (f->read, "title", "ab");
  g_assert_true (cw_history_is_modified (f->history));
  cw_history_undo (f->history);
  g_assert_false (g_action_get_enabled (G_ACTION (save)));
  cw_history_undo (f->history);
  g_assert_true (cw_history_is_modified (f->history));

  /* As many steps as when it was saved, but not the same ones. */
  type_text (f->read, "title", "b");
  g_assert_true (cw_history_is_modified (f->history));
  g_assert_false (cw_history_can_redo (f->history));

  cw_history_undo (f->history);
  cw_history_mark_saved (f->history);
  cw_history_mark_unsaved (f->history);
  g_assert_true (g_action_get_enabled (G_ACTION (save)));
}

static void
meddle (CwField *field)
{
  g_object_set (field, "keep-empty", !cw_field_get_options (field)->keep_empty, NULL);
}

static void
test_bindings_stay (Fixture *f, gconstpointer data)
{
  g_autoptr (GSimpleAction) widget = g_simple_action_new ("flag", NULL);
  g_object_bind_property (f->field, "flag", widget, "enabled",
                          G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
  g_signal_connect (f->field, "notify::flag", G_CALLBACK (meddle), NULL);
  g_simple_action_set_enabled (widget, TRUE);
  iterate ();
  cw_project_remove_node (f->project, f->replace);
  assert_steps (f, 2);
  g_assert_false (g_action_get_enabled (G_ACTION (widget)));
  g_assert_true (cw_history_can_redo (f->history));
}

static void
test_undo_after_save_as (Fixture *f, gconstpointer data)
{
  cw_project_set_path (f->project, "/projects/a/p.crosswalk");
  type_text (f->read, "path", "other.csv");
  cw_project_remove_node (f->project, f->read);
  iterate ();
  cw_project_rebase (f->project, "/projects/b/p.crosswalk");

  const CwReadOptions *options = cw_read_node_get_options (CW_READ_NODE (f->read));
  cw_history_undo (f->history);
  g_assert_cmpstr (options->path, ==, "../a/other.csv");
  cw_history_undo (f->history);
  g_assert_cmpstr (options->path, ==, "../a/in.csv");
  cw_project_rebase (f->project, "/projects/a/p.crosswalk");
  assert_steps (f, 0);
  cw_history_redo (f->history);
  g_assert_cmpstr (options->path, ==, "other.csv");
}

#define BELOW(n) ((guint) g_rand_int_range (rand, 0, (gint32) (n)))

static void
set_random_key (gpointer part, GRand *rand)
{
  guint n;
  g_autofree GParamSpec **pspecs = g_object_class_list_properties (G_OBJECT_GET_CLASS (part), &n);
  GParamSpec *pspec = pspecs[BELOW (n)];
  g_autofree char *text = awkward_text (rand);
  if (!(pspec->flags & G_PARAM_WRITABLE) || pspec->flags & G_PARAM_CONSTRUCT_ONLY ||
      g_str_equal (pspec->name, "input"))
    return;
  if (g_str_equal (pspec->name, "decimal"))
    g_object_set (part, pspec->name, BELOW (2) ? "." : ",", NULL);
  else if (g_str_equal (pspec->name, "format"))
    g_object_set (part, pspec->name, BELOW (2) ? "csv" : NULL, NULL);
  else if (G_IS_PARAM_SPEC_STRING (pspec))
    g_object_set (part, pspec->name, text, NULL);
  else if (G_IS_PARAM_SPEC_BOOLEAN (pspec) || G_IS_PARAM_SPEC_INT (pspec))
    g_object_set (part, pspec->name, BELOW (2), NULL);
  else if (G_IS_PARAM_SPEC_ENUM (pspec))
    {
      const GEnumClass *values = G_PARAM_SPEC_ENUM (pspec)->enum_class;
      g_object_set (part, pspec->name, values->values[BELOW (values->n_values)].value, NULL);
    }
}

static void
edit_rules (CwField *field, GRand *rand)
{
  CwTable *rules = cw_field_get_rules (field);
  g_autofree char *text = awkward_text (rand);
  g_autoptr (CwTable) added = awkward_rules (rand, BELOW (4), BELOW (1 << CW_MANUAL_N_COLUMNS));
  guint at = BELOW (rules->n_rows + 1);
  g_autoptr (CwTable) edited =
      at < rules->n_rows && BELOW (2)
          ? cw_table_with_cell (rules, at, BELOW (2), cw_text (text))
          : cw_table_splice (rules, at, BELOW (rules->n_rows - at + 1), added);
  cw_field_set_rules (field, edited);
}

static void
edit_replace_node (CwReplaceNode *node, const CwSchema *schema, GRand *rand)
{
  guint n_ports = cw_replace_node_get_n_ports (node), action = BELOW (14);
  CwField *field = cw_replace_node_ensure_field (node, schema, BELOW (schema->n_columns));
  if (action == 0)
    cw_replace_node_add_port (node);
  else if (action == 1 && n_ports > 0)
    cw_replace_node_remove_port (node, BELOW (n_ports));
  else if (action == 2 && n_ports > 0)
    cw_port_set_column_usage (cw_replace_node_get_port (node, BELOW (n_ports)), schema, BELOW (2),
                              BELOW (CW_N_USAGES));
  else if (action == 3)
    g_object_set (field, "table", BELOW (n_ports + 1), NULL);
  else if (action == 4)
    cw_replace_node_remove_field (node, field);
  else if (action == 5)
    cw_field_copy_settings (field, cw_replace_node_ensure_field (node, schema, 0));
  else if (action < 10)
    edit_rules (field, rand);
  else
    set_random_key (field, rand);
}

static void
edit_at_random (CwProject *project, const CwSchema *schema, GRand *rand)
{
  guint n = cw_project_get_n_nodes (project), action = BELOW (30);
  CwNode *node = cw_project_get_node (project, BELOW (n));
  CwNode *other = cw_project_get_node (project, BELOW (n));
  guint n_ports = CW_IS_REPLACE_NODE (node) ? cw_replace_node_get_n_ports ((gpointer) node) : 0;
  if (action == 0 && n < 6)
    cw_project_add_flow (project, "/nowhere/data.csv", NULL);
  else if (action == 1 && n < 8)
    cw_project_duplicate_node (project, node, NULL);
  else if (action == 2 && n > 2)
    cw_project_remove_node (project, node);
  else if (action == 3)
    cw_node_set_position (node, BELOW (500), BELOW (500));
  else if (action == 4)
    cw_project_lay_out (project, 300, 100, 20);
  else if (action < 8)
    cw_project_connect (project, action == 5 ? NULL : other, node, (int) BELOW (n_ports + 1) - 1);
  else if (action < 11 || CW_IS_WRITE_NODE (node))
    set_random_key (node, rand);
  else if (CW_IS_READ_NODE (node))
    cw_read_node_set_column_type (CW_READ_NODE (node), schema, BELOW (3), BELOW (5));
  else
    edit_replace_node (CW_REPLACE_NODE (node), schema, rand);
}

/* Every state along the way must also survive being saved and opened. */
static void
test_random_edits (Fixture *f, gconstpointer data)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (20240331);
  g_autoptr (CwTable) table = table_of ("v,w,\"x \"\"y\"\"\"\n");
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (states, json_of (f->project));
  guint at = 0;
  for (int round = 0; round < 6000; round++)
    {
      if (BELOW (10) == 0)
        {
          for (guint n = BELOW (5); n > 0 && at > 0; n--, at--)
            cw_history_undo (f->history);
          for (guint n = BELOW (3); n > 0 && at + 1 < states->len; n--, at++)
            cw_history_redo (f->history);
          assert_json (f->project, states->pdata[at]);
        }

      cw_history_mark_saved (f->history);
      for (guint n = 1 + BELOW (3); n > 0; n--)
        edit_at_random (f->project, table->schema, rand);
      cw_history_end_step (f->history);
      if (cw_history_is_modified (f->history))
        {
          g_ptr_array_set_size (states, (int) ++at);
          g_ptr_array_add (states, json_of (f->project));
        }
      else
        assert_json (f->project, states->pdata[at]);

      g_autoptr (GError) error = NULL;
      g_autoptr (CwProject) reopened = cw_project_from_json (states->pdata[at], -1, NULL, &error);
      g_assert_no_error (error);
      assert_json (reopened, states->pdata[at]);
    }

  g_assert_cmpuint (at, >, 3000);
  for (; at > 0; at--)
    {
      cw_history_undo (f->history);
      assert_json (f->project, states->pdata[at - 1]);
    }
  assert_steps (f, 0);
  g_assert_true (cw_project_get_node (f->project, 1) == f->replace);
  while (cw_history_can_redo (f->history))
    cw_history_redo (f->history);
  assert_json (f->project, states->pdata[states->len - 1]);
}

#define ADD(name, test) g_test_add ("/history/" name, Fixture, NULL, set_up, test, tear_down)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD ("one-step-an-iteration", test_one_step_an_iteration);
  ADD ("group", test_group);
  ADD ("typing", test_typing);
  ADD ("typing-a-new-rule", test_typing_a_new_rule);
  ADD ("rule-above-typing", test_rule_above_typing);
  ADD ("saved-mark", test_saved_mark);
  ADD ("bindings-stay", test_bindings_stay);
  ADD ("undo-after-save-as", test_undo_after_save_as);
  ADD ("random-edits", test_random_edits);
  return g_test_run ();
}
