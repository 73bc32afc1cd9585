#pragma once

#include "document/cw-document.h"
#include "run/cw-run.h"

G_BEGIN_DECLS

typedef enum
{
  CW_RUNNER_IDLE,
  CW_RUNNER_RUNNING,
  CW_RUNNER_EXPORTING,
  CW_RUNNER_DONE,
  CW_RUNNER_FAILED,
} CwRunnerState;

/* Runs a document's project in the background, and keeps the outcome until the next change.
 *
 * Signals:
 *  "changed": the state is another
 *  "exported" (const char *path, const GError *error): the log of changes is written, or is not
 */
#define CW_TYPE_RUNNER (cw_runner_get_type ())
G_DECLARE_FINAL_TYPE (CwRunner, cw_runner, CW, RUNNER, GObject)

CwRunner *cw_runner_new (CwDocument *document);
CwDocument *cw_runner_get_document (CwRunner *self);
CwRunnerState cw_runner_get_state (CwRunner *self);
gboolean cw_runner_is_busy (CwRunner *self);

/* Lists the files that a run would overwrite, other than those that stand as a run left them.
 * Returns: (transfer full) (nullable): NULL when cancelled */
void cw_runner_find_foreign_async (CwRunner *self, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer user_data);
GStrv cw_runner_find_foreign_finish (GAsyncResult *result);

void cw_runner_start (CwRunner *self);

/* Once done: goes over the data again, as the project was then, to log each changed cell. */
void cw_runner_export_changes (CwRunner *self, const char *path);

/* Stops what is under way, or else forgets the outcome. */
void cw_runner_cancel (CwRunner *self);

/* While busy. */
CwProgress cw_runner_get_progress (CwRunner *self, double *seconds);

/* Returns: (transfer none) (nullable): once done, and once failed */
CwReport *cw_runner_get_report (CwRunner *self);
const GError *cw_runner_get_error (CwRunner *self);

/* Whether the project and its files are as they were when the last run started. */
gboolean cw_runner_is_current (CwRunner *self);

G_END_DECLS
