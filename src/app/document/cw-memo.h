#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What the program remembers about a file between starts. Both read or write the disk, from any
 * thread. Losing a memo only makes the program ask again. */

/* The version of the file that a run wrote. */
#define CW_MEMO_WRITTEN "written"

/* For a project that a sandbox handed over alone: its path inside the folder granted since. */
#define CW_MEMO_HOME "homes"

/* Returns: (transfer full) (nullable) */
char *cw_memo_get (const char *kind, const char *path);
void cw_memo_set (const char *kind, const char *path, const char *value);

G_END_DECLS
