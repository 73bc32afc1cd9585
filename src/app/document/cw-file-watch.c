#include "document/cw-file-watch.h"

#include <stdlib.h>

#include "document/cw-project-files.h"

/* Programs save in several steps: wait for the last. */
#define SETTLE_MS 200

struct _CwFileWatch
{
  GObject parent_instance;
  GHashTable *monitors; /* path → GPtrArray of GFileMonitor */
  guint settle_source;
};

G_DEFINE_FINAL_TYPE (CwFileWatch, cw_file_watch, G_TYPE_OBJECT)

static guint changed_signal;

static gboolean
settled_cb (gpointer user_data)
{
  CwFileWatch *self = user_data;

  self->settle_source = 0;
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

static void
event_cb (CwFileWatch *self)
{
  g_clear_handle_id (&self->settle_source, g_source_remove);
  self->settle_source = g_timeout_add (SETTLE_MS, settled_cb, self);
}

static void
add_monitor (CwFileWatch *self, GPtrArray *monitors, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return;
  g_signal_connect_object (monitor, "changed", G_CALLBACK (event_cb), self, G_CONNECT_SWAPPED);
  g_ptr_array_add (monitors, monitor);
}

/* A monitor on a link is blind to its target. */
static GPtrArray *
watch (CwFileWatch *self, const char *path)
{
  GPtrArray *monitors = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *target = realpath (path, NULL);

  add_monitor (self, monitors, path);
  if (target != NULL && !g_str_equal (target, path))
    add_monitor (self, monitors, target);
  return monitors;
}

static GHashTable *
new_monitor_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                (GDestroyNotify) g_ptr_array_unref);
}

void
cw_file_watch_follow (CwFileWatch *self, CwProject *project)
{
  g_autoptr (GHashTable) before = self->monitors;

  self->monitors = new_monitor_table ();
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      g_autofree char *path = !cw_node_has_input (node) ? cw_node_dup_file (node) : NULL;
      GPtrArray *monitors;

      if (path == NULL || g_hash_table_contains (self->monitors, path))
        continue;
      monitors = g_hash_table_lookup (before, path);
      monitors = monitors != NULL ? g_ptr_array_ref (monitors) : watch (self, path);
      g_hash_table_insert (self->monitors, g_steal_pointer (&path), monitors);
    }
}

static void
cw_file_watch_finalize (GObject *object)
{
  CwFileWatch *self = CW_FILE_WATCH (object);

  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_hash_table_unref (self->monitors);
  G_OBJECT_CLASS (cw_file_watch_parent_class)->finalize (object);
}

static void
cw_file_watch_class_init (CwFileWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_file_watch_finalize;
  changed_signal = g_signal_new ("changed", CW_TYPE_FILE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
cw_file_watch_init (CwFileWatch *self)
{
  self->monitors = new_monitor_table ();
}

CwFileWatch *
cw_file_watch_new (void)
{
  return g_object_new (CW_TYPE_FILE_WATCH, NULL);
}
