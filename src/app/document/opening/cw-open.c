#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "document/cw-memo.h"
#include "document/opening/cw-open.h"
#include "io/cw-formats.h"

/* A pipe or a device could be read only once, and the window reads its data many times. */
gboolean
cw_require_file (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return cw_fail (error, CW_ERROR_MISSING_FILE, NULL, _ ("There is no file “%s”."), name);
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
    return cw_fail (error, CW_ERROR_FILE, NULL, _ ("“%s” is not an ordinary file."), name);
  return TRUE;
}

static void
start (const char *path, GTaskThreadFunc func, GCancellable *cancellable,
       GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, g_strdup (path), g_free);
  g_task_run_in_thread (task, func);
}

static void
load_in_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  g_autofree char *home = cw_memo_get (CW_MEMO_HOME, path);
  CwProject *project = NULL;
  GError *error = NULL;

  if (cw_require_file (path, &error))
    project = cw_project_load (home != NULL && g_file_test (home, G_FILE_TEST_EXISTS) ? home : path,
                               &error);
  if (project != NULL)
    g_task_return_pointer (task, project, g_object_unref);
  else
    g_task_return_error (task, error);
}

void
cw_open_project_async (const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                       gpointer user_data)
{
  start (path, load_in_thread, cancellable, callback, user_data);
}

CwProject *
cw_open_project_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

const char *
cw_open_project_get_path (GAsyncResult *result)
{
  return g_task_get_task_data (G_TASK (result));
}

GStrv
cw_list_sheets (const char *path, GCancellable *cancellable)
{
  GStrv names = NULL;

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    names = cw_formats_list_tables (path, &CW_READ_OPTIONS_DEFAULT, cancellable, NULL);
  return names != NULL ? names : g_new0 (char *, 1);
}

static void
list_in_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  g_task_return_pointer (task, cw_list_sheets (path, cancellable), (GDestroyNotify) g_strfreev);
}

void
cw_list_sheets_async (const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                      gpointer user_data)
{
  start (path, list_in_thread, cancellable, callback, user_data);
}

GStrv
cw_list_sheets_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
