#pragma once

#include <gtk/gtk.h>

#include "editors/replace/cw-replace-context.h"

G_BEGIN_DECLS

/* Work on one field's manual rules that is too long for the main thread, or waits for an answer.
 * It holds what it started from, so the user may go on to another field meanwhile. */
typedef struct _CwRuleJob CwRuleJob;

struct _CwRuleJob
{
  GtkWidget *widget;
  CwReplaceContext *context;
  CwField *field;
  CwField *snapshot; /* of the field, for the worker */
  CwValueType type;
  CwNotation notation;

  char *path;
  CwTable *table; /* what goes in, what comes out, or both */
  gboolean flag;
  GError *error;
};

typedef void (*CwRuleJobFunc) (CwRuleJob *job);

CwRuleJob *cw_rule_job_new (GtkWidget *widget, CwReplaceContext *context);
CwRuleJob *cw_rule_job_ref (CwRuleJob *job);
void cw_rule_job_unref (CwRuleJob *job);

/* Calls @work in a worker and then, if the widget is still in its window, @done. */
void cw_rule_job_run (CwRuleJob *job, CwRuleJobFunc work, CwRuleJobFunc done);

/* Calls @then when @source emits @signal, which may have a detail. */
void cw_rule_job_await (CwRuleJob *job, gpointer source, const char *signal, CwRuleJobFunc then);

/* Shows the job's error, if it has one, under @heading. */
gboolean cw_rule_job_report (CwRuleJob *job, const char *heading);

/* Makes @rules the field's, unless they are more than a field may have. */
gboolean cw_rule_job_store (CwRuleJob *job, CwTable *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRuleJob, cw_rule_job_unref)

G_END_DECLS
