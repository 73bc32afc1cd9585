#pragma once

#include "project/cw-project.h"

/* Emits "changed" when a file that a project reads, in a folder too, has changed, come or gone,
 * and "written" after a run that may have written to a database. */
#define CW_TYPE_FILE_WATCH (cw_file_watch_get_type ())
G_DECLARE_FINAL_TYPE (CwFileWatch, cw_file_watch, CW, FILE_WATCH, GObject)

/* Watches the files that @project reads now, and no others. */
void cw_file_watch_follow (CwFileWatch *self, CwProject *project);

/* Answers from what a worker last saw, without touching the disk. The signal "folders-changed" says
 * when to ask again. */
gboolean cw_file_watch_reads_folder (CwFileWatch *self, CwNode *node);

/* Around a run, which may write a table to a database that it reads. The engine sees to it that
 * the tables that are read stay as they are. */
void cw_file_watch_begin_run (CwFileWatch *self);
void cw_file_watch_end_run (CwFileWatch *self);
