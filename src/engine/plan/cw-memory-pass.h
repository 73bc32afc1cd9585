#pragma once

#include "plan/cw-plan.h"

/* What a Replace node made of a table in memory. The three tables have the same rows. */
typedef struct
{
  CwTable *input;     /* with the rows repeated or dropped that the node repeats or drops */
  CwTable *output;    /* before the node renames or leaves out columns */
  CwTable *passed_on; /* after that */
  GPtrArray *fields;  /* (element-type CwFieldPreview): one for each step */
} CwNodeRows;

/* A cell that fails is left as it is, and the first of each field is added to @problems. */
CwNodeRows cw_stream_run_in_memory (const CwStream *stream, CwTable *input, GPtrArray *problems,
                                    GCancellable *cancellable);
void cw_node_rows_clear (CwNodeRows *rows);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwNodeRows, cw_node_rows_clear)
