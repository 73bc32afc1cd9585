#include "document/running/cw-run-memory.h"

#include <glib/gstdio.h>

#include "document/cw-app-folders.h"
#include "document/cw-node-files.h"
#include "document/running/cw-data-mark.h"
#include "plan/cw-project-files.h"
#include "project/cw-paths.h"

enum
{
  LAST,
  BEFORE,
  N_RUNS,
};

static const char *const run_files[N_RUNS] = { "last.json", "before.json" };

#define DATA_FILE "data"

struct _CwRunMemory
{
  GObject parent_instance;
  char *root;
  GMutex lock;
  char *folder; /* NULL while the project has no file */
  gboolean loaded;
  CwBaseline *runs[N_RUNS];
  GAsyncQueue *renames; /* (element-type GStrv): from and to, still to be applied */
  char *data;           /* the mark of the last run's data */
};

G_DEFINE_FINAL_TYPE (CwRunMemory, cw_run_memory, G_TYPE_OBJECT)

static char *
dup_folder (CwRunMemory *self, const char *path)
{
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, path, -1);

  return g_build_filename (self->root, name, NULL);
}

static char *
dup_data_mark (CwProject *project)
{
  g_autoptr (GPtrArray) nodes = cw_project_list_data (project);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autoptr (GString) stamps = g_string_new (NULL), how = g_string_new (NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  gboolean digests = TRUE;

  for (guint i = 0; i < nodes->len; i++)
    {
      const CwReadOptions *options = cw_read_node_get_options (nodes->pdata[i]);

      /* Nothing tells when a server's rows change: take them for other data each day. */
      g_autofree char *stamp = cw_path_is_address (options->path)
                                   ? g_date_time_format (now, "%F")
                                   : cw_project_stamp_read_files (project, nodes->pdata[i]);
      const char *parts[] = { stamp, options->sheet, options->table, options->query };

      for (guint k = 0; k < G_N_ELEMENTS (parts); k++)
        g_string_append_printf (stamps, "%s\n", parts[k] != NULL ? parts[k] : "");
      digests &= cw_data_may_be_digested (nodes->pdata[i]) && !cw_path_is_address (options->path);
      g_ptr_array_extend_and_steal (paths, cw_project_list_read_files (project, nodes->pdata[i]));
      g_string_append_printf (how, "%s\n", options->sheet != NULL ? options->sheet : "");
    }

  g_autofree char *stamp = g_compute_checksum_for_string (G_CHECKSUM_SHA256, stamps->str, -1);
  return cw_data_mark_new (stamp, digests ? paths : NULL, how->str);
}

static void
load (CwRunMemory *self)
{
  g_autofree char *data = NULL;

  if (self->loaded || self->folder == NULL)
    return;
  self->loaded = TRUE;
  data = g_build_filename (self->folder, DATA_FILE, NULL);
  if (!g_file_get_contents (data, &self->data, NULL, NULL))
    return;
  for (guint i = 0; i < N_RUNS; i++)
    {
      g_autofree char *path = g_build_filename (self->folder, run_files[i], NULL);

      self->runs[i] = cw_baseline_load (path, NULL);
    }
}

/* The data's file comes last, and the others do not count without it. */
static void
store (CwRunMemory *self)
{
  g_autofree char *data = NULL;

  if (self->folder == NULL)
    return;
  data = g_build_filename (self->folder, DATA_FILE, NULL);
  g_unlink (data);
  if (self->data == NULL)
    return;
  g_mkdir_with_parents (self->folder, 0700);
  for (guint i = 0; i < N_RUNS; i++)
    {
      g_autofree char *path = g_build_filename (self->folder, run_files[i], NULL);

      if (self->runs[i] == NULL || !cw_baseline_save (self->runs[i], path, NULL))
        g_unlink (path);
    }
  g_file_set_contents (data, self->data, -1, NULL);
}

static void
catch_up (CwRunMemory *self)
{
  gboolean renamed = FALSE;
  GStrv names;

  load (self);
  while ((names = g_async_queue_try_pop (self->renames)) != NULL)
    {
      for (guint i = 0; i < N_RUNS; i++)
        {
          g_autoptr (CwBaseline) run = self->runs[i];

          self->runs[i] = run != NULL ? cw_baseline_with_alias (run, names[0], names[1]) : NULL;
        }
      g_strfreev (names);
      renamed = TRUE;
    }
  if (renamed)
    store (self);
}

void
cw_run_memory_rename (CwRunMemory *self, const char *from, const char *to)
{
  g_async_queue_push (self->renames, g_strdupv ((char *[]){ (char *) from, (char *) to, NULL }));
}

CwBaseline *
cw_run_memory_recall (CwRunMemory *self, CwProject *project)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *data = NULL;
  CwBaseline *run;

  catch_up (self);
  if (self->data == NULL)
    return NULL;
  data = dup_data_mark (project);
  run = self->runs[cw_data_marks_agree (data, self->data) ? BEFORE : LAST];
  return run != NULL ? cw_baseline_ref (run) : NULL;
}

void
cw_run_memory_record (CwRunMemory *self, CwProject *project, const CwReport *report)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  char *data = dup_data_mark (project);

  catch_up (self);
  if (!cw_data_marks_agree (data, self->data))
    {
      g_clear_pointer (&self->runs[BEFORE], cw_baseline_unref);
      self->runs[BEFORE] = g_steal_pointer (&self->runs[LAST]);
    }
  g_clear_pointer (&self->runs[LAST], cw_baseline_unref);
  self->runs[LAST] = cw_baseline_new (report);
  g_free (self->data);
  self->data = data;
  store (self);
}

void
cw_run_memory_move (CwRunMemory *self, const char *path)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *folder = dup_folder (self, path);

  if (g_strcmp0 (folder, self->folder) == 0)
    return;
  catch_up (self);
  self->loaded = TRUE;
  g_free (self->folder);
  self->folder = g_steal_pointer (&folder);
  store (self);
}

static void
cw_run_memory_finalize (GObject *object)
{
  CwRunMemory *self = CW_RUN_MEMORY (object);

  for (guint i = 0; i < N_RUNS; i++)
    g_clear_pointer (&self->runs[i], cw_baseline_unref);
  g_free (self->data);
  g_free (self->folder);
  g_free (self->root);
  g_async_queue_unref (self->renames);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (cw_run_memory_parent_class)->finalize (object);
}

static void
cw_run_memory_class_init (CwRunMemoryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_run_memory_finalize;
}

static void
cw_run_memory_init (CwRunMemory *self)
{
  self->renames = g_async_queue_new_full ((GDestroyNotify) g_strfreev);
  g_mutex_init (&self->lock);
  self->root = cw_state_path ("runs");
}

CwRunMemory *
cw_run_memory_new (const char *path)
{
  CwRunMemory *self = g_object_new (CW_TYPE_RUN_MEMORY, NULL);

  self->folder = path != NULL ? dup_folder (self, path) : NULL;
  return self;
}
