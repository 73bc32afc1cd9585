#pragma once

#include <gtk/gtk.h>

#include "editors/replace/cw-replace-context.h"
#include "project/files/cw-shared-table.h"

/* Work on one field's manual rules that is too long for the main thread, or waits for an answer.
 * It holds what it started from, so the user may go on to another field meanwhile. The widget and
 * the context are borrowed, and gone once the cancellable is cancelled. */
typedef struct _CwRuleJob CwRuleJob;

struct _CwRuleJob
{
  GtkWidget *widget;
  CwReplaceContext *context;
  GCancellable *cancellable;
  CwField *field;
  CwField *snapshot;  /* of the field, for the worker */
  CwProject *project; /* a snapshot too, borrowed while a worker runs */
  char *node;         /* its id */
  CwPreview *preview; /* (nullable) */
  CwValueType type;
  CwNotation notation;

  char *path;
  CwAudience audience; /* of a new file there */
  CwTable *table;      /* what goes in, what comes out, or both */
  CwTable *headless;   /* an imported file that needs usages, its first line as a row */
  CwRuleTable *shared; /* the file that the rules have moved to */
  char *note;          /* that goes with them */
  CwSharing sharing;
  guint port;            /* whose table is being copied */
  gboolean descending;   /* of a sort */
  gboolean order_counts; /* the sort may change results */
  GtkWidget *input;      /* in the dialog whose answer is awaited */
  GError *error;
};

typedef void (*CwRuleJobFunc) (CwRuleJob *job);

CwRuleJob *cw_rule_job_new (GtkWidget *widget, CwReplaceContext *context);
CwRuleJob *cw_rule_job_ref (CwRuleJob *job);
void cw_rule_job_unref (CwRuleJob *job);

/* Calls @work in a worker and then, unless the editor has gone, @done. */
void cw_rule_job_run (CwRuleJob *job, CwRuleJobFunc work, CwRuleJobFunc done);

/* Calls @then when @source emits @signal, which may have a detail, while the widget lives. */
void cw_rule_job_await (CwRuleJob *job, gpointer source, const char *signal, CwRuleJobFunc then);

/* Asks for a file beside the data, and calls @then with it as the job's path. With a (nullable)
 * @new_name it is a file to write. */
void cw_rule_job_choose_file (CwRuleJob *job, const char *title, const char *new_name,
                              CwRuleJobFunc then);

/* For a worker: whether the job may write a file at its path. If not, sets its error. */
gboolean cw_rule_job_claim_path (CwRuleJob *job);

/* Shows the job's error, if it has one, under @heading. */
gboolean cw_rule_job_report (CwRuleJob *job, const char *heading);

/* Makes @rules the field's, unless they are more than a field may have. */
gboolean cw_rule_job_store (CwRuleJob *job, CwTable *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRuleJob, cw_rule_job_unref)
