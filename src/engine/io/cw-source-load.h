#pragma once

#include "io/cw-source.h"
#include "table/cw-table.h"

/* Reads a source into memory: at most @max_rows rows or, with 0, all of them, within the limits of
 * a replacement table. What stops it early is added to @problems, with the remarks on the file.
 * Returns: (transfer full): the rows that could be read; @complete says whether they are all */
CwTable *cw_source_load (CwSource *source, guint max_rows, gboolean *complete, GPtrArray *problems,
                         GCancellable *cancellable);

/* All of the rows, or none. */
CwTable *cw_source_load_whole (CwSource *source, GCancellable *cancellable, GError **error);
