#include "config.h"

#include <glib/gi18n-lib.h>

#include "crosswalk-private.h"
#include "run/cw-run.h"

#define PROGRESS_INTERVAL_MS 100

/**
 * CrosswalkProject:
 *
 * A saved project, loaded to be run. One thread at a time may use it.
 */
struct _CrosswalkProject
{
  GObject parent_instance;
  CwProject *project;
};

G_DEFINE_FINAL_TYPE (CrosswalkProject, crosswalk_project, G_TYPE_OBJECT)

static void
crosswalk_project_finalize (GObject *object)
{
  g_clear_object (&CROSSWALK_PROJECT (object)->project);

  G_OBJECT_CLASS (crosswalk_project_parent_class)->finalize (object);
}

static void
crosswalk_project_class_init (CrosswalkProjectClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = crosswalk_project_finalize;

  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

/* Bindings can make a project without loading one: it is then empty. */
static void
crosswalk_project_init (CrosswalkProject *self)
{
  self->project = cw_project_new ();
}

/**
 * crosswalk_project_load: (constructor)
 * @path: (type filename): a `.crosswalk` file
 * @error: return location for a #CrosswalkError
 *
 * Reads a project. Its data files are not opened until it runs.
 *
 * Returns: (transfer full): the project, or %NULL on error
 */
CrosswalkProject *
crosswalk_project_load (const char *path, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (CrosswalkProject) self = g_object_new (CROSSWALK_TYPE_PROJECT, NULL);
  g_autoptr (GError) problem = NULL;
  g_autoptr (CwProject) project = cw_project_load (path, &problem);

  if (project == NULL)
    {
      crosswalk_set_error_from (error, problem);
      return NULL;
    }

  g_set_object (&self->project, project);
  return g_steal_pointer (&self);
}

/**
 * crosswalk_project_set_node_path:
 * @self: a project
 * @node: the id of a read or write node
 * @path: (type filename): relative to the working directory; `-` is standard input or output
 * @error: return location for a #CrosswalkError
 *
 * Points a node at another file. The project's own file is left as it is.
 *
 * Returns: %FALSE if the project has no such read or write node
 */
gboolean
crosswalk_project_set_node_path (CrosswalkProject *self, const char *node, const char *path,
                                 GError **error)
{
  g_return_val_if_fail (CROSSWALK_IS_PROJECT (self), FALSE);
  g_return_val_if_fail (node != NULL && path != NULL, FALSE);

  g_autoptr (GError) problem = NULL;

  if (cw_project_set_node_path (self->project, node, path, &problem))
    return TRUE;

  crosswalk_set_error_from (error, problem);
  return FALSE;
}

typedef struct
{
  CwRun *run;
  CrosswalkProgressFunc progress;
  gpointer user_data;
  GAsyncResult *result;
} Waiter;

static gboolean
tell_progress (gpointer data)
{
  Waiter *waiter = data;
  CwProgress now = cw_run_get_progress (waiter->run);

  waiter->progress (now.rows, now.bytes, now.total_bytes, waiter->user_data);
  return G_SOURCE_CONTINUE;
}

static void
keep_result (GObject *run, GAsyncResult *result, gpointer data)
{
  Waiter *waiter = data;

  waiter->result = g_object_ref (result);
}

/* The run works in other threads while this one waits in a context of its own, so the callback
 * comes in the caller's thread and none of the caller's sources are dispatched. */
static CwReport *
execute_with_progress (Waiter *waiter, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GSource) timer = g_timeout_source_new (PROGRESS_INTERVAL_MS);

  tell_progress (waiter);

  g_main_context_push_thread_default (context);
  cw_run_execute_async (waiter->run, cancellable, keep_result, waiter);
  g_main_context_pop_thread_default (context);

  g_source_set_callback (timer, tell_progress, waiter, NULL);
  g_source_attach (timer, context);
  while (waiter->result == NULL)
    g_main_context_iteration (context, TRUE);
  g_source_destroy (timer);

  g_autoptr (GAsyncResult) result = waiter->result;
  CwReport *report = cw_run_execute_finish (waiter->run, result, error);

  if (report != NULL)
    tell_progress (waiter);
  return report;
}

/**
 * crosswalk_project_run:
 * @self: a project
 * @cancellable: (nullable): stops the run, from any thread or from @progress
 * @progress: (nullable) (scope call): called in this thread at the start, several times a second,
 *   and at the end of a run that succeeded
 * @user_data: passed to @progress
 * @error: return location for a #CrosswalkError or %G_IO_ERROR_CANCELLED
 *
 * Runs every write node, and waits for the end. After an error or a cancel the previous output
 * files are intact.
 *
 * Returns: (transfer full): the report, or %NULL on error
 */
CrosswalkReport *
crosswalk_project_run (CrosswalkProject *self, GCancellable *cancellable,
                       CrosswalkProgressFunc progress, gpointer user_data, GError **error)
{
  g_return_val_if_fail (CROSSWALK_IS_PROJECT (self), NULL);
  g_return_val_if_fail (cancellable == NULL || G_IS_CANCELLABLE (cancellable), NULL);

  g_autoptr (CwRun) run = cw_run_new (self->project, NULL);
  g_autoptr (GError) problem = NULL;
  Waiter waiter = { .run = run, .progress = progress, .user_data = user_data };
  CwReport *report = progress != NULL ? execute_with_progress (&waiter, cancellable, &problem)
                                      : cw_run_execute (run, cancellable, &problem);

  if (report == NULL)
    crosswalk_set_error_from (error, problem);
  return (CrosswalkReport *) report;
}
