#include "document/cw-document.h"
#include "document/cw-write-queue.h"
#include "io/bytes/cw-file-stamp.h"
#include "widgets/cw-task.h"

/* The most work that a crash can cost. */
#define DRAFT_DELAY_MS 1000

struct _CwDocument
{
  GObject parent_instance;
  CwProject *project;
  CwHistory *history;
  CwCache *cache;
  CwRunMemory *memory;
  CwBaseline *baseline;
  CwTask *recalling;
  CwProject *as_opened;
  CwFileWatch *watch;

  guint n_edits; /* unlike the revision, counts moving or renaming a node too */
  guint revision;
  guint64 project_revision; /* the project's own, when last seen */
  guint changed_source;
  gboolean rebasing;
  char *failure; /* the message of the run's error that is on show */

  char *stamp; /* of the project's file as last loaded or saved; under the lock */

  /* Of the last save that failed for a table. */
  CwTableEdits *refused;
  CwSettlement settlement;
  gboolean settled;

  CwDraft *draft;
  guint draft_source;
  GCancellable *cancellable;
  gboolean draft_failed;
};

G_DEFINE_FINAL_TYPE (CwDocument, cw_document, G_TYPE_OBJECT)

static guint changed_signal;
static guint draft_failed_signal;

/* The saving thread sets the stamp, so that the next save in the queue sees no outside change. */
G_LOCK_DEFINE_STATIC (stamp);

static char *
dup_stamp (CwDocument *self)
{
  char *stamp;

  G_LOCK (stamp);
  stamp = g_strdup (self->stamp);
  G_UNLOCK (stamp);
  return stamp;
}

static void
take_stamp (CwDocument *self, char *stamp)
{
  G_LOCK (stamp);
  g_free (self->stamp);
  self->stamp = stamp;
  G_UNLOCK (stamp);
}

/* Drafts */

static void
draft_written_cb (GObject *draft, GAsyncResult *result, gpointer user_data)
{
  CwDocument *self = user_data;
  g_autoptr (GError) error = NULL;

  if (cw_draft_write_finish (CW_DRAFT (draft), result, &error) ||
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) || self->draft_failed)
    return;
  self->draft_failed = TRUE;
  g_signal_emit (self, draft_failed_signal, 0, error);
}

static gboolean
draft_due_cb (gpointer user_data)
{
  CwDocument *self = user_data;
  g_autofree char *stamp = dup_stamp (self);

  self->draft_source = 0;
  if (cw_history_is_modified (self->history))
    cw_draft_write_async (self->draft, self->project, stamp, self->cancellable, draft_written_cb,
                          self);
  else
    cw_draft_remove (self->draft);
  return G_SOURCE_REMOVE;
}

static void
schedule_draft (CwDocument *self)
{
  if (self->draft != NULL && self->draft_source == 0)
    self->draft_source = g_timeout_add (DRAFT_DELAY_MS, draft_due_cb, self);
}

static void
remove_draft (CwDocument *self)
{
  g_clear_handle_id (&self->draft_source, g_source_remove);
  if (self->draft != NULL)
    cw_draft_remove (self->draft);
}

void
cw_document_keep_draft (CwDocument *self)
{
  if (self->draft == NULL)
    self->draft = cw_draft_new ();
}

void
cw_document_close (CwDocument *self)
{
  remove_draft (self);
  g_clear_object (&self->draft);
}

/* Earlier runs */

static void
read_baseline (CwTask *task)
{
  task->result = cw_run_memory_recall (task->data, task->project);
}

static void
recalled_cb (gpointer owner, CwTask *task)
{
  CwDocument *self = owner;
  g_autoptr (CwBaseline) before = self->baseline;

  self->baseline = g_steal_pointer (&task->result);
  if (self->baseline != before)
    g_signal_emit_by_name (self, "baseline-changed");
}

static void
recall (CwDocument *self)
{
  static const CwTaskType type = { read_baseline, recalled_cb, g_object_unref,
                                   .free_result = (GDestroyNotify) cw_baseline_unref };

  cw_task_start (&self->recalling, &type, self, self->project, g_object_ref (self->memory));
}

/* Changes */

static gboolean
changed_due_cb (gpointer user_data)
{
  g_autoptr (CwDocument) self = g_object_ref (user_data);

  self->changed_source = 0;
  cw_file_watch_follow (self->watch, self->project);
  recall (self);
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

static void
announce_change (CwDocument *self)
{
  if (self->changed_source == 0)
    self->changed_source = g_idle_add_full (G_PRIORITY_HIGH, changed_due_cb, self, NULL);
}

void
cw_document_outdate (CwDocument *self)
{
  self->revision++;
  announce_change (self);
}

void
cw_document_set_failure (CwDocument *self, const GError *failure)
{
  if (failure == NULL && self->failure == NULL)
    return;
  g_free (self->failure);
  self->failure = failure != NULL ? g_strdup (failure->message) : NULL;
  g_signal_emit_by_name (self, "failure-changed");
}

gboolean
cw_document_is_failure (CwDocument *self, const GError *problem)
{
  /* A run, which has seen the end of the file, may add advice to what a preview says. */
  return problem != NULL && self->failure != NULL &&
         g_str_has_prefix (self->failure, problem->message);
}

static void
project_changed_cb (CwDocument *self)
{
  guint64 before = self->project_revision;

  self->project_revision = cw_project_get_revision (self->project);

  /* Saving in another folder rewrites the nodes' paths, but they name the same files. */
  if (self->rebasing)
    return;
  self->n_edits++;
  schedule_draft (self);
  if (self->project_revision != before)
    cw_document_outdate (self);
}

/* Saving */

typedef struct
{
  CwProject *snapshot;
  char *path;
  guint n_edits;
  gboolean overwrite;

  CwSettlement settlement;
  gboolean has_tables;
  guint refused;   /* the table's place in the project's list */
  GError *refusal; /* (nullable) */
} Saving;

static void
saving_free (gpointer data)
{
  Saving *saving = data;

  g_object_unref (saving->snapshot);
  g_free (saving->path);
  g_strfreev (saving->settlement.clashes);
  g_clear_error (&saving->refusal);
  g_free (saving);
}

static gboolean
has_changed_on_disk (CwDocument *self, const Saving *saving)
{
  g_autofree char *known = dup_stamp (self);
  g_autofree char *found = cw_file_dup_stamp (saving->path);

  return g_strcmp0 (saving->path, cw_project_get_path (saving->snapshot)) == 0 && found != NULL &&
         g_strcmp0 (known, found) != 0;
}

static void
save_tables (Saving *saving)
{
  g_autoptr (GPtrArray) tables = cw_project_list_unsaved_tables (saving->snapshot, NULL);

  saving->has_tables = tables->len > 0;
  for (guint i = 0; i < tables->len && saving->refusal == NULL; i++)
    if (!cw_table_edits_save (tables->pdata[i], &saving->settlement, &saving->refusal))
      g_ptr_array_find (cw_project_get_table_edits (saving->snapshot), tables->pdata[i],
                        &saving->refused);
}

static void
save_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Saving *saving = data;
  GError *error = NULL;

  if (saving->path == NULL)
    {
      save_tables (saving);
      g_task_return_boolean (task, TRUE);
    }
  else if (!saving->overwrite && has_changed_on_disk (source, saving))
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG, "The file has changed");
  else if (cw_project_save (saving->snapshot, saving->path, &error))
    {
      take_stamp (source, cw_file_dup_stamp (saving->path));
      cw_run_memory_move (CW_DOCUMENT (source)->memory, saving->path);
      save_tables (saving);
      g_task_return_boolean (task, TRUE);
    }
  else
    g_task_return_error (task, error);
}

void
cw_document_save_async (CwDocument *self, const char *path, gboolean overwrite,
                        GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);
  Saving saving = { cw_project_copy (self->project), g_strdup (path), self->n_edits, overwrite };

  if (self->settled)
    saving.settlement =
        (CwSettlement){ g_steal_pointer (&self->settlement.clashes), self->settlement.keep };
  self->settled = FALSE;
  g_task_set_task_data (task, g_memdup2 (&saving, sizeof saving), saving_free);
  cw_write_queue_push (task, save_in_thread);
}

gboolean
cw_document_save_finish (CwDocument *self, GAsyncResult *result, GError **error)
{
  Saving *saving = g_task_get_task_data (G_TASK (result));

  self->refused = NULL;
  if (!g_task_propagate_boolean (G_TASK (result), error))
    return FALSE;
  self->rebasing = TRUE;
  if (saving->path != NULL)
    cw_project_rebase (self->project, saving->path);
  self->rebasing = FALSE;
  if (saving->has_tables)
    cw_document_outdate (self);
  if (saving->path != NULL && saving->n_edits == self->n_edits && saving->refusal == NULL)
    {
      cw_history_mark_saved (self->history);
      remove_draft (self);
    }
  else
    {
      cw_history_mark_unsaved (self->history);
      schedule_draft (self);
    }
  if (saving->refusal == NULL)
    return TRUE;
  self->refused = cw_project_get_table_edits (self->project)->pdata[saving->refused];
  g_strfreev (self->settlement.clashes);
  self->settlement.clashes = g_steal_pointer (&saving->settlement.clashes);
  g_propagate_error (error, g_steal_pointer (&saving->refusal));
  return FALSE;
}

CwTableEdits *
cw_document_get_refused_table (CwDocument *self, const char *const **clashes)
{
  *clashes = (const char *const *) self->settlement.clashes;
  return self->refused;
}

void
cw_document_settle_clashes (CwDocument *self, CwKeep keep)
{
  self->settlement.keep = keep;
  self->settled = TRUE;
}

/* The object */

CwProject *
cw_document_get_project (CwDocument *self)
{
  return self->project;
}

CwHistory *
cw_document_get_history (CwDocument *self)
{
  return self->history;
}

CwCache *
cw_document_get_cache (CwDocument *self)
{
  return self->cache;
}

guint
cw_document_get_revision (CwDocument *self)
{
  return self->revision;
}

CwDocument *
cw_project_get_document (CwProject *project)
{
  return g_object_get_data (G_OBJECT (project), "document");
}

CwFileWatch *
cw_document_get_file_watch (CwDocument *self)
{
  return self->watch;
}

CwRunMemory *
cw_document_get_run_memory (CwDocument *self)
{
  return self->memory;
}

CwProject *
cw_document_get_project_as_opened (CwDocument *self)
{
  return self->as_opened;
}

CwBaseline *
cw_document_get_baseline (CwDocument *self)
{
  return self->baseline;
}

static void
cw_document_finalize (GObject *object)
{
  CwDocument *self = CW_DOCUMENT (object);

  g_clear_handle_id (&self->changed_source, g_source_remove);
  g_clear_handle_id (&self->draft_source, g_source_remove);
  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  g_object_replace_data (G_OBJECT (self->project), "document", self, NULL, NULL, NULL);
  g_object_unref (self->memory);
  g_object_unref (self->as_opened);
  g_clear_pointer (&self->baseline, cw_baseline_unref);
  g_free (self->stamp);
  g_free (self->failure);
  g_strfreev (self->settlement.clashes);
  g_clear_object (&self->draft);
  g_object_unref (self->watch);
  g_object_unref (self->cache);
  g_object_unref (self->history);
  g_object_unref (self->project);
  G_OBJECT_CLASS (cw_document_parent_class)->finalize (object);
}

static void
cw_document_class_init (CwDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = cw_document_finalize;
  changed_signal = g_signal_new ("changed", CW_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  g_signal_new ("baseline-changed", CW_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("failure-changed", CW_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  draft_failed_signal = g_signal_new ("draft-failed", CW_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
cw_document_init (CwDocument *self)
{
  self->cache = cw_cache_new ();
  self->cancellable = g_cancellable_new ();
  self->watch = g_object_new (CW_TYPE_FILE_WATCH, NULL);
  g_signal_connect_object (self->watch, "changed", G_CALLBACK (cw_document_outdate), self,
                           G_CONNECT_SWAPPED);

  /* After a run writes to a database, lists of its tables are out of date, but the run is not. */
  g_signal_connect_object (self->watch, "written", G_CALLBACK (announce_change), self,
                           G_CONNECT_SWAPPED);
}

CwDocument *
cw_document_new (CwProject *project)
{
  CwDocument *self = g_object_new (CW_TYPE_DOCUMENT, NULL);

  self->project = g_object_ref (project);
  g_object_set_data (G_OBJECT (project), "document", self);
  self->project_revision = cw_project_get_revision (project);
  self->stamp = cw_file_dup_stamp (cw_project_get_path (project));
  self->history = cw_history_new (project);
  self->as_opened = cw_project_copy (project);
  self->memory = cw_run_memory_new (cw_project_get_path (project));
  recall (self);
  cw_file_watch_follow (self->watch, project);
  g_signal_connect_object (project, "changed", G_CALLBACK (project_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

CwDocument *
cw_document_new_recovered (CwDraft *draft)
{
  CwDocument *self = cw_document_new (cw_draft_get_project (draft));

  self->draft = g_object_ref (draft);
  if (cw_draft_get_stamp (draft) != NULL)
    take_stamp (self, g_strdup (cw_draft_get_stamp (draft)));
  cw_history_mark_unsaved (self->history);
  return self;
}
