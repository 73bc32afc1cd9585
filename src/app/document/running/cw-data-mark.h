#pragma once

#include "project/cw-project.h"

/* Not a server, nor a database's file: closing that would drop SQLite's locks on it. */
gboolean cw_data_may_be_digested (CwReadNode *node);

/* A text by which data is known again: its @stamp and, unless they are large, a digest of the files
 * at the (nullable) @paths, read in the way @how. So a file that was only touched, or copied over
 * with the same bytes, is still the same data. Blocks.
 * Returns: (transfer full) */
char *cw_data_mark_new (const char *stamp, const GPtrArray *paths, const char *how);

/* Either may be NULL, which agrees with nothing. */
gboolean cw_data_marks_agree (const char *a, const char *b);
