#pragma once

#include "io/cw-source.h"

/* One file of a source. Most sources are their own only part; a folder has one for each file, and
 * they are read one after the other. */
struct CwSourcePart
{
  CwSource *source;
  int *columns; /* by the whole's column: the part's, or -1 for the one that holds its name */
  gboolean owned;
  guint64 size; /* its share of the whole's */
};

guint cw_source_count_parts (const CwSource *source);
gboolean cw_source_open_part (CwSource *source, guint index, CwSourcePart *part,
                              GCancellable *cancellable, GError **error);
void cw_source_part_clear (CwSourcePart *part);

/* As the rows' get_column(), for a @column of the whole. */
void cw_source_part_get_column (const CwSourcePart *part, const CwRows *rows, guint column,
                                CwText *cells, guint8 *marks, CwArena *arena);

/* Of the notes on the lines that a key has set aside in each part, keeps the first, which then says
 * how many more there were. */
void cw_source_parts_merge_notes (GPtrArray *problems);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwSourcePart, cw_source_part_clear)
