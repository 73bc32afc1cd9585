/* What the cache keeps across an edit, and what it must not. The keys come from the key table, so a
 * new one is covered as soon as it is declared. */

#include "project/cw-part-private.h"
#include "run/cw-preview.h"
#include "sandbox.h"

/* The node "clean" recodes the table of the node "recode". */
static CwProject *
make_project (Sandbox *box, const char *settings)
{
  sandbox_write (box, "data.csv", "v\nx\n", -1);
  sandbox_write (
      box, "table.csv",
      "from,to,day,k\nx,Red wine,2024-01-01,1\ny,RED,2025-01-01,2\nz,réd!,,1\nw,5,,1\nu,,,1\nt,red;red,,2\n",
      -1);
  sandbox_write (box, "colours.csv", "k,old,new\n1,red,R\n*,red,S\n*,red,T\n1,5,F\n", -1);
  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'data', 'type': 'read', 'path': 'data.csv'}, {'id': 'table', 'type': 'read', 'path': 'table.csv'}, {'id': 'colours', 'type': 'read', 'path': 'colours.csv'}, "
      "{'id': 'clean', 'type': 'replace', 'input': 'table', 'tables': [{'input': 'colours', 'usage': {'k': 'key', 'old': 'value', 'new': 'replace'}}, {'input': 'colours', 'usage': {'old': 'value', 'k': 'replace'}}], "
      "'fields': [{'name': 'to', 'method': 'table', 'table': 1, 'rules': [{'value': 'red', 'replace': 'M'}]%s}]}, "
      "{'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'clean', 'usage': {'from': 'value', 'to': 'replace'}}], 'fields': [{'name': 'v', 'method': 'table', 'table': 1}]}",
      settings);
  return sandbox_project (box, nodes);
}

static CwReplaceNode *
get_node (CwProject *project)
{
  return CW_REPLACE_NODE (cw_project_find_node (project, "clean"));
}

static CwPreview *
preview (CwProject *project, CwCache *cache, const char *node)
{
  return cw_preview_new (project, cache, node, 10, NULL, NULL);
}

/* Gives @key another value, which the project can run with where that is possible. */
static void
vary (CwPart *part, const CwKey *key)
{
  g_auto (GValue) value = G_VALUE_INIT;
  cw_part_get_key (part, key, &value);
  if (key->kind == CW_KEY_TEXT)
    g_value_set_string (&value, g_str_equal (key->name, "separator") ? ";" : "7");
  else if (G_VALUE_HOLDS_BOOLEAN (&value))
    g_value_set_boolean (&value, !g_value_get_boolean (&value));
  else if (G_VALUE_HOLDS_ENUM (&value))
    g_value_set_enum (&value, g_value_get_enum (&value) == 1 ? 0 : 1);
  else if (key->kind == CW_KEY_INT)
    g_value_set_int (&value, 7);
  else if (key->kind == CW_KEY_PORT)
    g_value_set_uint (&value, 2);
  else if (key->kind == CW_KEY_NAMES)
    g_value_set_variant (&value, g_variant_new_parsed ("{'k': 'day2'}"));
  else if (key->kind == CW_KEY_LIST)
    g_value_set_variant (&value, g_variant_new_parsed ("['day']"));
  else
    {
      g_assert_cmpint (key->kind, ==, CW_KEY_RULES);
      g_value_take_boxed (&value,
                          cw_table_with_cell (g_value_get_boxed (&value), 0,
                                              CW_MANUAL_COLUMN (CW_USAGE_REPLACE), cw_text ("N")));
    }
  cw_part_set_key (part, key, &value);
}

static void
assert_same_table (const CwTable *kept, const CwTable *fresh)
{
  g_assert_cmpint (kept != NULL, ==, fresh != NULL);
  g_assert_true (kept == NULL || cw_table_equal (kept, fresh));
  for (guint i = 0; kept != NULL && i < kept->schema->n_columns; i++)
    {
      g_assert_cmpstr (kept->schema->columns[i].name, ==, fresh->schema->columns[i].name);
      g_assert_cmpint (kept->schema->columns[i].type, ==, fresh->schema->columns[i].type);
    }
}

static void
check_key (const char *settings, gboolean of_node, const CwKey *key)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwCache) cache = cw_cache_new ();
  g_autoptr (CwProject) project = make_project (box, settings);
  g_autoptr (CwPreview) before = preview (project, cache, "recode");
  g_assert_nonnull (before->ports[0]);

  g_test_message ("%s, with%s", key->name, settings);
  vary (of_node ? CW_PART (get_node (project))
                : CW_PART (cw_replace_node_get_field (get_node (project), 0)),
        key);
  g_autoptr (CwPreview) kept = preview (project, cache, "recode");
  g_autoptr (CwPreview) fresh = preview (project, NULL, "recode");
  assert_same_table (kept->ports[0], fresh->ports[0]);
  assert_same_table (kept->output, fresh->output);
  g_assert_cmpuint (kept->problems->len, ==, fresh->problems->len);

  /* Even where these rows do not show the change, others might. */
  if (key->kind != CW_KEY_RULES)
    g_assert_true (kept->ports[0] != before->ports[0]);
}

static void
test_every_key (void)
{
  static const char *const settings[] = {
    "",
    ", 'rules_first': true, 'other': 'value', 'other_value': 'o'",
    ", 'match': 'words', 'replace_with': 'old text'",
    ", 'match': 'contains', 'several': 'join'",
  };
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = make_project (box, "");
  GPtrArray *keys = cw_part_get_keys (CW_PART (cw_replace_node_get_field (get_node (project), 0)));

  for (guint s = 0; s < G_N_ELEMENTS (settings); s++)
    for (guint i = 0; i < keys->len; i++)
      if (!(((CwKey *) keys->pdata[i])->flags & (CW_KEY_IDENTITY | CW_KEY_COSMETIC)))
        check_key (settings[s], FALSE, keys->pdata[i]);
  check_key ("", TRUE, cw_part_find_key (CW_PART (get_node (project)), "columns"));
}

static CwMatcher *
get_matcher (const CwPreview *preview, guint column)
{
  return cw_recoder_get_external (cw_preview_find_field (preview, column)->stats->recoder);
}

static gboolean
keeps_index (const char *settings, const char *name)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwCache) cache = cw_cache_new ();
  g_autoptr (CwProject) project = make_project (box, settings);
  g_autoptr (CwPreview) before = preview (project, cache, "clean");
  CwPart *field = CW_PART (cw_replace_node_get_field (get_node (project), 0));
  vary (field, cw_part_find_key (field, name));
  g_autoptr (CwPreview) after = preview (project, cache, "clean");
  return get_matcher (before, 1) == get_matcher (after, 1);
}

static void
test_index_outlasts_edits (void)
{
  g_auto (GStrv) kept = g_strsplit (
      "rules rules_first corrections separator join_with other other_value keep_empty unreadable output output_name flag",
      " ", -1);
  g_auto (GStrv) rebuilt = g_strsplit (
      "match trim case_sensitive ignore_accents ignore_punctuation several precision in_place date_field as_of exclude_high scope whole_words delimiters replace_with",
      " ", -1);
  for (char **key = kept; *key != NULL; key++)
    g_assert_true (keeps_index ("", *key));
  for (char **key = rebuilt; *key != NULL; key++)
    g_assert_false (keeps_index ("", *key));
  g_assert_true (keeps_index (", 'match': 'words', 'replace_with': 'old text'", "replace_with"));
  g_assert_true (keeps_index (", 'date_field': 'day'", "date_field"));
}

static void
test_fields_share_an_index (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", "q1,q2,q3,q4\n1,1,1,1\n", -1);
  sandbox_write (box, "table.csv", "field,code,label\nq*,1,yes\nq3,1,own\n", -1);
  g_autoptr (CwProject) project = sandbox_project (
      box,
      "{'id': 'data', 'type': 'read', 'path': 'data.csv', 'types': {'q4': 'integer'}}, {'id': 'table', 'type': 'read', 'path': 'table.csv'}, "
      "{'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'table', 'usage': {'field': 'field', 'code': 'value', 'label': 'replace'}}], 'fields': ["
      "{'name': 'q1', 'method': 'table', 'table': 1}, {'name': 'q2', 'method': 'table', 'table': 1, 'other': 'empty'}, {'name': 'q3', 'method': 'table', 'table': 1}, {'name': 'q4', 'method': 'table', 'table': 1}]}");
  g_autoptr (CwPreview) shown = preview (project, NULL, "recode");
  g_assert_true (get_matcher (shown, 0) == get_matcher (shown, 1));
  g_assert_true (get_matcher (shown, 0) != get_matcher (shown, 2));
  g_assert_true (get_matcher (shown, 0) != get_matcher (shown, 3));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cache-keys/every-key", test_every_key);
  g_test_add_func ("/cache-keys/index-outlasts-edits", test_index_outlasts_edits);
  g_test_add_func ("/cache-keys/fields-share-an-index", test_fields_share_an_index);
  return g_test_run ();
}
