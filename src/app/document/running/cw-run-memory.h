#pragma once

#include "project/cw-project.h"
#include "run/workbench/cw-baseline.h"

/* What a project's runs left unmatched, kept between starts once the project has a file. It holds
 * the last run and the last on other data, so that February's values stay new however often
 * February is run. The calls block, and any thread may make them on its copy of the project.
 * Losing the memory only leaves values unmarked. */
#define CW_TYPE_RUN_MEMORY (cw_run_memory_get_type ())
G_DECLARE_FINAL_TYPE (CwRunMemory, cw_run_memory, CW, RUN_MEMORY, GObject)

/* @path, (nullable), is the project's file. */
CwRunMemory *cw_run_memory_new (const char *path);

/* Returns: (transfer full) (nullable): the last run on other data than @project reads now */
CwBaseline *cw_run_memory_recall (CwRunMemory *self, CwProject *project);

/* @project has just been run. */
void cw_run_memory_record (CwRunMemory *self, CwProject *project, const CwReport *report);

/* A column has been renamed. This one does not block. */
void cw_run_memory_rename (CwRunMemory *self, const char *from, const char *to);

/* The project has been saved as @path. */
void cw_run_memory_move (CwRunMemory *self, const char *path);
