#include "io/cw-source-part.h"

guint
cw_source_count_parts (const CwSource *source)
{
  return source->part_paths != NULL ? source->part_paths->len : 1;
}

gboolean
cw_source_open_part (CwSource *source, guint index, CwSourcePart *part, GCancellable *cancellable,
                     GError **error)
{
  if (source->class->open_part != NULL)
    return source->class->open_part (source, index, part, cancellable, error);
  *part = (CwSourcePart){ source, g_new (int, source->schema->n_columns), .size = source->size };
  for (guint column = 0; column < source->schema->n_columns; column++)
    part->columns[column] = column;
  return TRUE;
}

void
cw_source_part_clear (CwSourcePart *part)
{
  if (part->owned)
    cw_source_free (part->source);
  g_free (part->columns);
  *part = (CwSourcePart){ 0 };
}

void
cw_source_part_get_column (const CwSourcePart *part, const CwRows *rows, guint column,
                           CwText *cells, guint8 *marks, CwArena *arena)
{
  if (part->columns[column] >= 0)
    {
      rows->class->get_column (rows, part->columns[column], 0, rows->n, cells, marks, arena);
      return;
    }
  CwText name = cw_arena_copy (arena, cw_text (part->source->origin.name));
  for (guint row = 0; row < rows->n; row++)
    cells[row] = name;
  if (marks != NULL)
    memset (marks, CW_MARK_QUOTED, rows->n);
}
