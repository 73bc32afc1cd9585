#include "document/cw-file-watch.h"

#include <stdlib.h>

#include "document/cw-node-files.h"
#include "document/cw-portal.h"
#include "io/bytes/cw-file-stamp.h"
#include "plan/cw-project-files.h"
#include "widgets/cw-task.h"

/* Programs save in several steps: wait for the last. */
#define SETTLE_MS 200

/* File monitors report nothing for files behind the document portal, so those are polled. */
#define POLL_MS 1000

/* An event on a file means a change. A folder also holds what does not count, such as the project's
 * own results, so there, and behind the portal, a worker compares stamps. */
struct _CwFileWatch
{
  GObject parent_instance;
  GHashTable *monitors; /* path → GPtrArray of GFileMonitor */
  guint settle_source;
  GHashTable *written; /* a database's real path → its stamp after the last run; NULL during it */

  CwProject *project;
  GHashTable *stamps;  /* (nullable): a node's id → its stamp */
  GHashTable *folders; /* the paths that the last comparison found to be folders */
  CwTask *comparing;
  guint compare_source;
  gboolean polls;
};

G_DEFINE_FINAL_TYPE (CwFileWatch, cw_file_watch, G_TYPE_OBJECT)

static guint changed_signal;

static gboolean
is_runs_own_change (CwFileWatch *self, const char *path)
{
  g_autofree char *real = path != NULL ? realpath (path, NULL) : NULL;
  g_autofree char *stamp = NULL;
  gpointer left;

  if (real == NULL || !g_hash_table_lookup_extended (self->written, real, NULL, &left))
    return FALSE;
  stamp = cw_file_dup_stamp (real);
  return left == NULL || g_strcmp0 (stamp, left) == 0;
}

static gboolean
settled_cb (gpointer user_data)
{
  CwFileWatch *self = user_data;

  self->settle_source = 0;
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

static void compare (gpointer user_data);

static void
schedule_comparing (CwFileWatch *self, guint delay)
{
  g_clear_handle_id (&self->compare_source, g_source_remove);
  self->compare_source = g_timeout_add_once (delay, compare, self);
}

static void
stamp_files (CwTask *task)
{
  CwProject *project = task->project;
  GHashTable *stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      g_autofree char *path = cw_node_has_input (node) ? NULL : cw_node_dup_file (node);

      if (path != NULL && g_file_test (path, G_FILE_TEST_IS_DIR))
        g_hash_table_add (task->data, g_strdup (path));
      if (path != NULL &&
          (cw_path_is_from_portal (path) || g_hash_table_contains (task->data, path)))
        g_hash_table_insert (stamps, g_strdup (cw_node_get_id (node)),
                             cw_project_stamp_read_files (project, CW_READ_NODE (node)));
    }
  task->result = stamps;
}

static gboolean
is_absent (gpointer path, gpointer value, gpointer paths)
{
  return !g_hash_table_contains (paths, path);
}

static void
stamped_cb (gpointer owner, CwTask *task)
{
  CwFileWatch *self = owner;
  g_autoptr (GHashTable) before = self->stamps;
  g_autoptr (GHashTable) old_folders = self->folders;
  GHashTableIter iter;
  gpointer id;
  gpointer stamp;

  self->stamps = g_steal_pointer (&task->result);
  self->folders = g_steal_pointer (&task->data);
  if (g_hash_table_find (old_folders, is_absent, self->folders) != NULL ||
      g_hash_table_find (self->folders, is_absent, old_folders) != NULL)
    g_signal_emit_by_name (self, "folders-changed");
  if (self->polls && self->compare_source == 0)
    schedule_comparing (self, POLL_MS);
  if (before == NULL)
    return;

  /* Over the old stamps, since a folder that has gone has no new one. */
  g_hash_table_iter_init (&iter, before);
  while (g_hash_table_iter_next (&iter, &id, &stamp))
    if (g_strcmp0 (stamp, g_hash_table_lookup (self->stamps, id)) != 0)
      {
        CwNode *node = cw_project_find_node (self->project, id);
        g_autofree char *path = node != NULL ? cw_node_dup_file (node) : NULL;

        if (is_runs_own_change (self, path))
          continue;
        g_signal_emit (self, changed_signal, 0);
        return;
      }
}

static void
compare (gpointer user_data)
{
  static const CwTaskType type = { stamp_files, stamped_cb, (GDestroyNotify) g_hash_table_unref,
                                   .free_result = (GDestroyNotify) g_hash_table_unref };
  CwFileWatch *self = user_data;

  g_clear_handle_id (&self->compare_source, g_source_remove);
  cw_task_start (&self->comparing, &type, self, self->project,
                 g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL));
}

/* Events can be older than the monitor that gets them. */
static gboolean
is_as_first_seen (GObject *monitor)
{
  const CwFileStamp *first = g_object_get_data (monitor, "stamp");
  CwFileStamp now = cw_file_stamp_get_for_path (g_object_get_data (monitor, "path"));

  return now.inode != 0 && memcmp (&now, first, sizeof now) == 0;
}

static void
event_cb (GObject *monitor, GFile *file, GFile *other, GFileMonitorEvent event, CwFileWatch *self)
{
  if (self->stamps != NULL &&
      g_hash_table_contains (self->folders, g_object_get_data (monitor, "path")))
    schedule_comparing (self, SETTLE_MS);
  else if (!is_as_first_seen (monitor) && !is_runs_own_change (self, g_file_peek_path (file)))
    {
      g_clear_handle_id (&self->settle_source, g_source_remove);
      self->settle_source = g_timeout_add (SETTLE_MS, settled_cb, self);
    }
}

/* @target is @path, or where that links to. */
static void
add_monitor (CwFileWatch *self, GPtrArray *monitors, const char *path, const char *target)
{
  g_autoptr (GFile) file = g_file_new_for_path (target);
  GFileMonitor *monitor = g_file_monitor (file, G_FILE_MONITOR_NONE, NULL, NULL);
  CwFileStamp stamp = cw_file_stamp_get_for_path (path);

  if (monitor == NULL)
    return;
  g_object_set_data_full (G_OBJECT (monitor), "stamp", g_memdup2 (&stamp, sizeof stamp), g_free);
  g_object_set_data_full (G_OBJECT (monitor), "path", g_strdup (path), g_free);
  g_signal_connect_object (monitor, "changed", G_CALLBACK (event_cb), self, 0);
  g_ptr_array_add (monitors, monitor);
}

/* A monitor on a symbolic link misses changes to its target. */
static GPtrArray *
watch (CwFileWatch *self, const char *path)
{
  GPtrArray *monitors = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *target = NULL;

  if (cw_path_is_from_portal (path))
    return monitors;
  target = realpath (path, NULL);
  add_monitor (self, monitors, path, path);
  if (target != NULL && !g_str_equal (target, path))
    add_monitor (self, monitors, path, target);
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
  self->polls = FALSE;
  g_set_object (&self->project, project);
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      g_autofree char *path = !cw_node_has_input (node) ? cw_node_dup_file (node) : NULL;
      GPtrArray *monitors;

      if (path == NULL || g_hash_table_contains (self->monitors, path))
        continue;
      self->polls |= cw_path_is_from_portal (path);
      monitors = g_hash_table_lookup (before, path);
      monitors = monitors != NULL ? g_ptr_array_ref (monitors) : watch (self, path);
      g_hash_table_insert (self->monitors, g_steal_pointer (&path), monitors);
    }

  /* The caller reads the files again anyway, so earlier changes need no signal. */
  g_clear_pointer (&self->stamps, g_hash_table_unref);
  compare (self);
}

gboolean
cw_file_watch_reads_folder (CwFileWatch *self, CwNode *node)
{
  g_autofree char *path = cw_node_has_input (node) ? NULL : cw_node_dup_file (node);

  return path != NULL && g_hash_table_contains (self->folders, path);
}

void
cw_file_watch_begin_run (CwFileWatch *self)
{
  for (guint i = 0; i < cw_project_get_n_nodes (self->project); i++)
    {
      CwNode *node = cw_project_get_node (self->project, i);
      gboolean writes_table = !cw_node_has_output (node) &&
                              cw_write_node_get_options (CW_WRITE_NODE (node))->table != NULL;
      g_autofree char *path = writes_table ? cw_node_dup_file (node) : NULL;
      char *real = path != NULL ? realpath (path, NULL) : NULL;

      if (real != NULL)
        g_hash_table_insert (self->written, real, NULL);
    }
}

void
cw_file_watch_end_run (CwFileWatch *self)
{
  GHashTableIter iter;
  gpointer path;
  gpointer left;
  gboolean any = FALSE;

  g_hash_table_iter_init (&iter, self->written);
  while (g_hash_table_iter_next (&iter, &path, &left))
    if (left == NULL)
      {
        char *stamp = cw_file_dup_stamp (path);

        if (stamp != NULL)
          g_hash_table_iter_replace (&iter, stamp);
        else
          g_hash_table_iter_remove (&iter);
        any = TRUE;
      }
  if (any)
    g_signal_emit_by_name (self, "written");
}

static void
cw_file_watch_finalize (GObject *object)
{
  CwFileWatch *self = CW_FILE_WATCH (object);

  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_clear_handle_id (&self->compare_source, g_source_remove);
  g_clear_object (&self->project);
  g_clear_pointer (&self->stamps, g_hash_table_unref);
  g_hash_table_unref (self->folders);
  g_hash_table_unref (self->monitors);
  g_hash_table_unref (self->written);
  G_OBJECT_CLASS (cw_file_watch_parent_class)->finalize (object);
}

static void
cw_file_watch_class_init (CwFileWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_file_watch_finalize;
  changed_signal = g_signal_new ("changed", CW_TYPE_FILE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  g_signal_new ("folders-changed", CW_TYPE_FILE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("written", CW_TYPE_FILE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
cw_file_watch_init (CwFileWatch *self)
{
  self->monitors = new_monitor_table ();
  self->folders = g_hash_table_new (g_str_hash, g_str_equal);
  self->written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}
