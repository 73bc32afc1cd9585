#include "config.h"

#include "document/cw-memo.h"
#include "document/opening/cw-open.h"
#include "setup/cw-setup.h"
#include "widgets/cw-task.h"

static void
load (CwTask *task)
{
  const char *path = task->data;
  g_autofree char *home = cw_memo_get (CW_MEMO_HOME, path);

  if (cw_require_file (path, &task->error))
    task->result = cw_project_load (
        home != NULL && g_file_test (home, G_FILE_TEST_EXISTS) ? home : path, &task->error);
}

void
cw_open_project_async (const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                       gpointer user_data)
{
  static const CwTaskType type = { load, .clear_data = g_free, .free_result = g_object_unref };

  cw_task_run_async (&type, NULL, NULL, g_strdup (path), cancellable, callback, user_data);
}

CwProject *
cw_open_project_finish (GAsyncResult *result, GError **error)
{
  return cw_task_steal_result (result, error);
}

const char *
cw_open_project_get_path (GAsyncResult *result)
{
  return ((CwTask *) g_task_get_task_data (G_TASK (result)))->data;
}
