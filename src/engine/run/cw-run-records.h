#pragma once

#include "io/cw-table-writer.h"
#include "plan/cw-plan.h"
#include "run/cw-commit.h"
#include "run/cw-run-request.h"
#include "run/workbench/cw-baseline.h"

/* What a run writes about itself, where it is asked to: the log of changes, the report, the
 * totals and the summary. Zeroed memory is none of them. */
typedef struct
{
  CwTableWriter *changes; /* (nullable) */

  /*< private >*/
  const CwRunRequest *request;
  CwPlan *plan;
  CwOutputFile *report;
  CwTableWriter *totals;
  CwOutputFile *summary;
  CwBaseline *since;
} CwRunRecords;

/* Call these in their order, the first before the write nodes are planned, and the second after. */
void cw_run_records_spare_inputs (const CwRunRequest *request, CwPlan *plan);
gboolean cw_run_records_claim (const CwRunRequest *request, CwPlan *plan, GError **error);
gboolean cw_run_records_open (CwRunRecords *self, const CwRunRequest *request, CwPlan *plan,
                              GError **error);

/* Adds them to @commit, which has all the outputs. */
gboolean cw_run_records_finish (CwRunRecords *self, const CwReport *report, CwCommit *commit,
                                GError **error);
void cw_run_records_clear (CwRunRecords *self);
