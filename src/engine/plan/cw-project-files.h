#pragma once

#include "project/cw-project.h"

/* The files that a project reads and writes. These calls list folders, so use a worker, but they
 * open no file and contact no server. */

typedef struct
{
  char *node;       /* the write node's id */
  char *path;       /* absolute */
  char *input;      /* (nullable): the file or folder that it is made from */
  char *real_path;  /* with its links followed */
  gboolean outside; /* that is not in the project's folder, or below it */
} CwWrittenFile;

/* What a run would write, with `name` expanded. Standard output and servers are no files.
 * Returns: (transfer full) (element-type CwWrittenFile) */
GPtrArray *cw_project_list_written_files (CwProject *project);

/* The files that @node reads now: one, or those of its folder that count.
 * Returns: (transfer full) (element-type filename) */
GPtrArray *cw_project_list_read_files (CwProject *project, CwReadNode *node);

/* Returns: (transfer full): a text that differs once one of those has changed, come or gone */
char *cw_project_stamp_read_files (CwProject *project, CwReadNode *node);
