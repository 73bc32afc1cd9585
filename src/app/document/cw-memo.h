#pragma once

#include <glib.h>

/* What the program remembers about a file between starts. Both read or write the disk, from any
 * thread. Losing a memo only makes the program ask again. */

/* The stamp of a file as a run wrote it, and the path and the mark of the data that it was made
 * from. */
#define CW_MEMO_WRITTEN "written"
#define CW_MEMO_MADE_FROM "made-from"
#define CW_MEMO_DATA_STAMP "data-stamp"

/* That a project has written to a place, so that the user has agreed to it. */
#define CW_MEMO_HAS_RUN "has-run"

/* For a project that a sandbox handed over alone: its path inside the folder granted since. */
#define CW_MEMO_HOME "homes"

/* Returns: (transfer full) (nullable) */
char *cw_memo_get (const char *kind, const char *path);
void cw_memo_set (const char *kind, const char *path, const char *value);
