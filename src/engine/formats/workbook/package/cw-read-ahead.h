#pragma once

#include <glib.h>

/* Fills @buffer. Returns the number of bytes: 0 at the end, -1 on an error. */
typedef gssize (*CwReadFunc) (gpointer data, char *buffer, gsize len);

/* Calls a CwReadFunc on a thread of its own, a few blocks ahead of its reader. */
typedef struct _CwReadAhead CwReadAhead;

/* Returns: (nullable): NULL where no thread can be had */
CwReadAhead *cw_read_ahead_new (CwReadFunc read_func, gpointer data);
void cw_read_ahead_free (CwReadAhead *ahead);

/* Gives what the function gave, perhaps in smaller pieces. */
gssize cw_read_ahead_read (CwReadAhead *ahead, char *buffer, gsize len);
