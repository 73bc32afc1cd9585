#pragma once

#include "editors/replace/cw-replace-context.h"
#include "run/values/cw-field-counts.h"
#include "widgets/cw-task.h"

/* Counts the values of the input's @column in the whole file, as cw_task_start() would. The task's
 * result is the CwFieldCounts. Takes over the (nullable) @earlier counts, which may still hold. */
void cw_column_count_start (CwTask **slot, gpointer owner,
                            void (*done) (gpointer owner, CwTask *task), CwReplaceContext *context,
                            guint column, CwFieldCounts *earlier);
