#pragma once

#include "plan/cw-plan.h"
#include "run/cw-changes.h"
#include "run/cw-run.h"

G_BEGIN_DECLS

/* A write node's file while it is written. */
typedef struct
{
  CwTarget *target;
  CwTextOutput *sink;
  guint64 rows;
  guint64 n_formulas;
} CwOpenOutput;

/* One reading of a source, through its steps, to its outputs. */
typedef struct
{
  CwStream *origin;
  GPtrArray *steps;   /* (element-type CwStep): each after those that it reads from */
  GPtrArray *stats;   /* (element-type CwFieldStats): one for each step */
  GPtrArray *outputs; /* (element-type CwOpenOutput) */
  CwChanges *changes; /* (nullable) */

  CwValueCounts *values; /* (nullable): counts the cells of values_slot */
  guint values_slot;

  guint n_threads;
  gsize block_size;
  CwProgress *progress; /* rows and bytes are added to it atomically */

  CwTally tally; /* out */
} CwPass;

/* Of several faults the first in the file is reported, whatever the threads and blocks. Outputs are
 * left unfinished once other: stop has met a cell; the caller sees that in the statistics. */
gboolean cw_pass_run (CwPass *pass, GCancellable *cancellable, GError **error);

G_END_DECLS
