#pragma once

#include "plan/cw-plan.h"
#include "run/cw-run.h"

/* What a CwRun was asked to do. */
typedef struct
{
  CwProject *project;
  CwCache *cache;
  CwPlan *plan;    /* a scan has its caller's, in place of those two */
  char *node;      /* to survey or scan; NULL to run the write nodes */
  GArray *scanned; /* (element-type guint): the columns to hand to scan */
  CwScanFunc scan; /* (nullable) */
  gpointer scan_data;
  char *changes_path;
  char *report_path;
  char *totals_path;
  char *summary_path;
  char *since_path;
  gboolean dry;
  gboolean counts_values;
  guint n_threads;
  gsize block_size;

  CwProgress progress; /* out, atomically */
} CwRunRequest;

/* Plans, makes a pass over each file, and lets the outputs appear together. */
CwReport *cw_run_request_carry_out (CwRunRequest *request, GCancellable *cancellable,
                                    GError **error);
