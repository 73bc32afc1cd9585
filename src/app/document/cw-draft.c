#include "document/cw-draft.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "document/cw-app-folders.h"
#include "document/cw-write-queue.h"
#include "project/edits/cw-table-edits.h"
#include "widgets/cw-task.h"

/* A draft is ID.draft, which holds the project's path, its JSON, its file's stamp and the edits of
 * its tables, parted by NULs, and ID.lock. The lock is a file of its own because each write
 * replaces the draft. */
#define DRAFT_SUFFIX ".draft"

struct _CwDraft
{
  GObject parent_instance;
  char *path;
  char *lock_path;
  int lock;
  CwProject *project;
  char *stamp;
};

G_DEFINE_FINAL_TYPE (CwDraft, cw_draft, G_TYPE_OBJECT)

static void
unlock (CwDraft *self)
{
  if (self->lock >= 0)
    g_close (self->lock, NULL);
  self->lock = -1;
}

static gboolean
lock (CwDraft *self)
{
  if (self->lock < 0)
    self->lock = g_open (self->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  return flock (self->lock, LOCK_EX | LOCK_NB) == 0;
}

static void
cw_draft_finalize (GObject *object)
{
  CwDraft *self = CW_DRAFT (object);

  unlock (self);
  g_free (self->path);
  g_free (self->lock_path);
  g_free (self->stamp);
  g_clear_object (&self->project);
  G_OBJECT_CLASS (cw_draft_parent_class)->finalize (object);
}

static void
cw_draft_class_init (CwDraftClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_draft_finalize;
}

static void
cw_draft_init (CwDraft *self)
{
  self->lock = -1;
}

static CwDraft *
draft_with_id (const char *id)
{
  CwDraft *self = g_object_new (CW_TYPE_DRAFT, NULL);
  g_autofree char *folder = cw_state_path ("drafts");

  self->path = g_strconcat (folder, "/", id, DRAFT_SUFFIX, NULL);
  self->lock_path = g_strconcat (folder, "/", id, ".lock", NULL);
  return self;
}

CwDraft *
cw_draft_new (void)
{
  g_autofree char *id = g_uuid_string_random ();

  return draft_with_id (id);
}

static gboolean
write_draft (CwDraft *self, CwProject *project, const char *stamp, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *json = cw_project_to_json (project, error);
  g_autofree char *edits = cw_project_dup_table_edits (project);
  g_autoptr (GString) text = g_string_new (cw_project_get_path (project));

  if (json == NULL)
    return FALSE;
  g_string_append_c (text, '\0');
  g_string_append (text, json);
  g_string_append_c (text, '\0');
  g_string_append (text, stamp != NULL ? stamp : "");
  g_string_append_c (text, '\0');
  g_string_append (text, edits);
  g_mkdir_with_parents (folder, 0700);
  lock (self);
  return g_file_set_contents_full (self->path, text->str, (gssize) text->len,
                                   G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}

static void
write_in_thread (GTask *task, gpointer source, gpointer project, GCancellable *cancellable)
{
  GError *error = NULL;

  if (write_draft (source, project, g_object_get_data (G_OBJECT (task), "stamp"), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
cw_draft_write_async (CwDraft *self, CwProject *project, const char *stamp,
                      GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);

  g_object_set_data_full (G_OBJECT (task), "stamp", g_strdup (stamp), g_free);
  g_task_set_task_data (task, cw_project_copy (project), g_object_unref);
  cw_write_queue_push (task, write_in_thread);
}

gboolean
cw_draft_write_finish (CwDraft *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
remove_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  CwDraft *self = source;

  g_unlink (self->path);
  g_unlink (self->lock_path);
  unlock (self);
  g_task_return_boolean (task, TRUE);
}

void
cw_draft_remove (CwDraft *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, NULL, NULL);

  cw_write_queue_push (task, remove_in_thread);
}

/* A draft that cannot be read stays where it is: a newer version may have written it. */
static gboolean
read_draft (CwDraft *self)
{
  g_autofree char *text = NULL;
  gsize length;
  gsize start;

  if (!g_file_get_contents (self->path, &text, &length, NULL))
    return FALSE;
  start = strlen (text) + 1;
  if (start >= length)
    return FALSE;
  self->project = cw_project_from_json (text + start, -1, *text ? text : NULL, NULL);
  start += strlen (text + start) + 1;
  self->stamp = start < length && text[start] != '\0' ? g_strdup (text + start) : NULL;
  if (self->project != NULL && start < length && start + strlen (text + start) < length)
    cw_project_restore_table_edits (self->project, text + start + strlen (text + start) + 1);
  return self->project != NULL;
}

static void
find_abandoned (CwTask *task)
{
  GPtrArray *drafts = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *folder = cw_state_path ("drafts");
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, DRAFT_SUFFIX))
      {
        g_autofree char *id = g_strndup (name, strlen (name) - strlen (DRAFT_SUFFIX));
        g_autoptr (CwDraft) draft = draft_with_id (id);

        if (lock (draft) && read_draft (draft))
          g_ptr_array_add (drafts, g_steal_pointer (&draft));
      }
  task->result = drafts;
}

void
cw_draft_find_abandoned_async (GAsyncReadyCallback callback, gpointer user_data)
{
  static const CwTaskType type = { find_abandoned,
                                   .free_result = (GDestroyNotify) g_ptr_array_unref };

  cw_task_run_async (&type, NULL, NULL, NULL, NULL, callback, user_data);
}

GPtrArray *
cw_draft_find_abandoned_finish (GAsyncResult *result)
{
  return cw_task_steal_result (result, NULL);
}

CwProject *
cw_draft_get_project (CwDraft *self)
{
  return self->project;
}

const char *
cw_draft_get_stamp (CwDraft *self)
{
  return self->stamp;
}
