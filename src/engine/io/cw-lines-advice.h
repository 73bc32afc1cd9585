#pragma once

#include <gio/gio.h>

#include "io/cw-file-options.h"

/* What the window proposes for a newly opened file. It reads the file, so use a worker. */

typedef struct
{
  int n;         /* the value for the key; 0 where nothing is proposed */
  gboolean sure; /* set it and say so; else ask */
  char *example; /* the first line that it would set aside, in short */
  char *starts;  /* (nullable): what that line starts with */
} CwLinesProposal;

typedef struct
{
  CwLinesProposal under_header;
  CwLinesProposal footer;
  CwLinesProposal comment; /* n counts lines that start with "#", which is the value for the key */
  gboolean backslash;      /* only with escape: backslash can it be read */
} CwLinesAdvice;

/* Looks at the file at @path, or the first of a folder, as @options would read it with those four
 * keys unset. A file that cannot be read gets no proposals, and one of over 256 MiB no footer.
 * Returns: (transfer full) */
CwLinesAdvice *cw_advise_on_lines (const char *path, const CwReadOptions *options,
                                   GCancellable *cancellable);
void cw_lines_advice_free (CwLinesAdvice *advice);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwLinesAdvice, cw_lines_advice_free)
