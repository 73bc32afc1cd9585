#pragma once

#include "run/cw-commit.h"
#include "run/cw-pass.h"

/* All that a run's write nodes write. Each output goes to the commit once it is finished. */
typedef struct CwRunOutputs CwRunOutputs;

/* @plan and @commit outlast it. */
CwRunOutputs *cw_run_outputs_new (CwPlan *plan, CwCommit *commit);
void cw_run_outputs_free (CwRunOutputs *self);

/* Takes over @target. */
void cw_run_outputs_add (CwRunOutputs *self, CwTarget *target);

/* Opens the first output of each, so that a run fails before it reads where it cannot write. */
gboolean cw_run_outputs_open (CwRunOutputs *self, GError **error);

/* Gives @pass the outputs for its file, which is number @index of its source. */
gboolean cw_run_outputs_begin_part (CwRunOutputs *self, CwPass *pass, guint index, GError **error);

/* Finishes those that are complete with that file. Their warnings go to the plan. */
gboolean cw_run_outputs_end_part (CwRunOutputs *self, CwPass *pass, guint index, GError **error);

void cw_run_outputs_report (CwRunOutputs *self, CwReport *report);
