#pragma once

#include "plan/cw-plan.h"
#include "run/cw-changes.h"
#include "run/cw-run.h"

/* An output that takes a pass's rows. */
typedef struct
{
  CwDestination *destination;
  const CwOutputLayout *layout; /* of these rows */
  const CwStep *mapper;         /* (nullable): the step whose rows it takes */
} CwPassOutput;

/* One reading of one file of a source, through its steps, to its outputs. */
typedef struct
{
  CwStream *origin;
  const CwSourcePart *part;
  GPtrArray *steps;       /* (element-type CwStep): each after those that it reads from */
  GPtrArray *stats;       /* (element-type CwFieldStats): one for each step */
  GArray *outputs;        /* (element-type CwPassOutput) */
  CwTableWriter *changes; /* (nullable) */

  CwScanFunc scan;              /* (nullable): is handed the columns in scanned_slots */
  const CwStep *scanned_mapper; /* (nullable): the step whose rows it is handed */
  gpointer scan_data;
  GArray *scanned_slots; /* (element-type guint) */

  gboolean only_counts; /* it gives no result, so totals and short rows stop nothing */
  guint n_threads;
  gsize block_size;
  CwProgress *progress; /* rows and bytes are added to it atomically */

  /* Carried from file to file. */
  guint64 n_rows;
  gboolean refused;   /* other: stop has met a cell, so that nothing more is written */
  gboolean scan_over; /* the scan wants no more */
} CwPass;

/* Of several faults the first in the file is reported, whatever the threads and blocks. */
gboolean cw_pass_run (CwPass *pass, GCancellable *cancellable, GError **error);
