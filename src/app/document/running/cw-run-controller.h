#pragma once

#include "document/cw-document.h"
#include "run/cw-run.h"

typedef enum
{
  CW_RUN_CONTROLLER_IDLE,
  CW_RUN_CONTROLLER_RUNNING,
  CW_RUN_CONTROLLER_EXPORTING,
  CW_RUN_CONTROLLER_DONE,
  CW_RUN_CONTROLLER_FAILED,
} CwRunControllerState;

/* What a run that ended well leaves. Immutable. */
typedef struct
{
  CwReport *report;
  GDateTime *ended;
  CwBaseline *since; /* (nullable): the last run on other data */
  guint *n_new;      /* for each of the report's fields, how many unmatched values are new */
} CwRunOutcome;

/* Runs a document's project in the background, and keeps the outcome until the next change.
 *
 * Signals:
 *  "changed": the state is another
 *  "exported" (const char *path, const GError *error): the export is written, or is not
 *  "rehearsed": a rehearsal has met no error, and was not stopped
 */
#define CW_TYPE_RUN_CONTROLLER (cw_run_controller_get_type ())
G_DECLARE_FINAL_TYPE (CwRunController, cw_run_controller, CW, RUN_CONTROLLER, GObject)

CwRunController *cw_run_controller_new (CwDocument *document);
CwDocument *cw_run_controller_get_document (CwRunController *self);
CwRunControllerState cw_run_controller_get_state (CwRunController *self);
gboolean cw_run_controller_is_busy (CwRunController *self);

void cw_run_controller_start (CwRunController *self);

/* The same, but the results at the (nullable) @paths get their dates in their names, and stay. */
void cw_run_controller_start_keeping (CwRunController *self, const char *const *paths);

/* Goes over the data and writes nothing. It fails as a run does, or else ends IDLE. */
void cw_run_controller_rehearse (CwRunController *self);

typedef enum
{
  CW_EXPORT_CHANGES,
  CW_EXPORT_TOTALS,
  CW_EXPORT_SUMMARY,
} CwExport;

/* Writes the run's summary in HTML, or else goes over the data again, as the project was then, for
 * the totals or the changed cells. Returns FALSE, and does nothing, unless the state is DONE. */
gboolean cw_run_controller_export (CwRunController *self, const char *path, CwExport export);

/* Stops what is under way, or else forgets the outcome. */
void cw_run_controller_cancel (CwRunController *self);

/* While busy. */
CwProgress cw_run_controller_get_progress (CwRunController *self, double *seconds);

/* Returns: (transfer none) (nullable): once done, and once failed */
CwReport *cw_run_controller_get_report (CwRunController *self);
const CwRunOutcome *cw_run_controller_get_outcome (CwRunController *self);
const GError *cw_run_controller_get_error (CwRunController *self);

/* Whether the project and its files are as they were when the last run started. */
gboolean cw_run_controller_is_current (CwRunController *self);
