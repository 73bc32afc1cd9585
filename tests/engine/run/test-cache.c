/* What the cache keeps, and when it must not. */

#include <pthread.h>
#include <semaphore.h>

#include "plan/cw-plan.h"
#include "sandbox.h"

#define READ "{'id': 'data', 'type': 'read', 'path': 'data.csv'}"

static CwCached *
read_head (CwProject *project, CwCache *cache)
{
  g_autoptr (CwPlan) plan = cw_plan_new (project, cache, 0, NULL);
  CwStream *stream = cw_plan_get_stream (plan, cw_project_get_node (project, 0));
  return stream != NULL ? cw_plan_read_head (plan, stream, 10) : NULL;
}

/* Another value, with which the file can still be read where any can. */
static void
vary (GObject *node, GParamSpec *key, const CwSchema *schema)
{
  static const char *const texts[][2] = {
    { "path", "other.csv" },
    { "encoding", "ISO-8859-1" },
    { "decimal", "," },
    { "language", "fr" },
  };
  g_auto (GValue) value = G_VALUE_INIT;
  g_object_get_property (node, key->name, &value);
  if (G_VALUE_HOLDS_BOOLEAN (&value))
    g_value_set_boolean (&value, !g_value_get_boolean (&value));
  else if (G_VALUE_HOLDS_INT (&value))
    g_value_set_int (&value, g_str_equal (key->name, "first-year") ? 1950 : 1);
  else if (G_VALUE_HOLDS_ENUM (&value))
    g_value_set_enum (&value, g_value_get_enum (&value) + 1);
  else if (G_VALUE_HOLDS_STRING (&value))
    g_value_set_static_string (&value, ";");
  else
    {
      g_assert_cmpstr (key->name, ==, "types");
      cw_read_node_set_column_type (CW_READ_NODE (node), schema, 0, CW_VALUE_INTEGER);
      return;
    }
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (g_str_equal (key->name, texts[i][0]))
      g_value_set_static_string (&value, texts[i][1]);
  g_object_set_property (node, key->name, &value);
}

static void
test_every_read_key_counts (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", "k,v\n1,a\n2,b\n", -1);
  sandbox_write (box, "other.csv", "k,v\n1,a\n2,b\n", -1);
  guint n_keys = 0, n_read = 0;
  g_autoptr (GTypeClass) class = g_type_class_ref (CW_TYPE_READ_NODE);
  g_autofree GParamSpec **keys = g_object_class_list_properties (G_OBJECT_CLASS (class), &n_keys);
  for (guint i = 0; i < n_keys; i++)
    {
      if (keys[i]->owner_type != CW_TYPE_READ_NODE)
        continue;
      g_autoptr (CwProject) project = sandbox_project (box, READ);
      g_autoptr (CwCache) cache = cw_cache_new ();
      g_autoptr (CwCached) before = read_head (project, cache);
      g_autoptr (CwCached) again = read_head (project, cache);
      g_assert_true (again == before);
      vary (G_OBJECT (cw_project_get_node (project, 0)), keys[i],
            ((CwTable *) before->value)->schema);

      /* With a table or a query a text file is refused, which is no stale result either. */
      g_autoptr (CwCached) after = read_head (project, cache);
      if (after == before)
        g_error ("“%s” is not in the key", keys[i]->name);
      n_read += after != NULL;
    }
  g_assert_cmpuint (n_read, >=, 22);
}

static void
test_wide_table_is_small (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GString) text = g_string_new ("from,to");
  for (int i = 0; i < 300; i++)
    g_string_append_printf (text, ",c%d", i);
  g_string_append (text, "\na,A,unused\nb,B\n");
  sandbox_write (box, "data.csv", text->str, -1);
  g_autoptr (CwProject) project = sandbox_project (
      box,
      READ ", {'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'data',"
           "'usage': {'from': 'value', 'to': 'replace'}}]}");
  CwPort *port = cw_replace_node_get_port (CW_REPLACE_NODE (cw_project_get_node (project, 1)), 0);
  g_autoptr (CwCache) cache = cw_cache_new ();
  g_autoptr (CwPlan) run = cw_plan_new (project, cache, CW_PLAN_WHOLE_FILES, NULL);
  const CwTable *used = cw_plan_get_port_table (run, port);
  g_assert_true (cw_text_equal (cw_table_get (used, 1, 1), cw_text ("B")));
  g_assert_true (used->columns[2] == used->columns[301]);

  g_autoptr (CwPlan) window = cw_plan_new (project, cache, CW_PLAN_NO_STDIN, NULL);
  const CwTable *shown = cw_plan_get_port_table (window, port);
  g_assert_true (cw_text_equal (cw_table_get (shown, 0, 2), cw_text ("unused")));
  g_assert_true (shown->columns[3] == shown->columns[301]);
}

typedef struct
{
  CwCache *cache;
  GCancellable *cancellable;
  sem_t building, go_on;
  guint n_builds;
} Race;

static void
build_when_told (CwCached *entry, gpointer data)
{
  Race *race = data;
  race->n_builds++;
  sem_post (&race->building);
  sem_wait (&race->go_on);
}

static void *
obtain (void *data)
{
  return cw_cache_obtain (((Race *) data)->cache, "owner", "key", build_when_told, data, NULL);
}

static void *
obtain_until_cancelled (void *data)
{
  Race *race = data;
  return cw_cache_obtain (race->cache, "other", "key", build_when_told, race, race->cancellable);
}

static void
test_waiters (void)
{
  g_autoptr (CwCache) cache = cw_cache_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Race race = { cache, cancellable };
  sem_init (&race.building, 0, 0);
  sem_init (&race.go_on, 0, 0);
  pthread_t builder, waiter, quitter;
  pthread_create (&builder, NULL, obtain, &race);
  sem_wait (&race.building);
  pthread_create (&quitter, NULL, obtain_until_cancelled, &race);
  pthread_create (&waiter, NULL, obtain, &race);

  g_autoptr (CwCached) built = NULL;
  g_autoptr (CwCached) awaited = NULL;
  g_cancellable_cancel (cancellable);
  pthread_join (quitter, (void **) &awaited);
  g_assert_null (awaited);
  sem_post (&race.go_on);
  pthread_join (builder, (void **) &built);
  pthread_join (waiter, (void **) &awaited);
  g_assert_true (built != NULL && awaited == built);
  g_assert_cmpuint (race.n_builds, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cache/every-read-key-counts", test_every_read_key_counts);
  g_test_add_func ("/cache/wide-table-is-small", test_wide_table_is_small);
  g_test_add_func ("/cache/waiters", test_waiters);
  return g_test_run ();
}
