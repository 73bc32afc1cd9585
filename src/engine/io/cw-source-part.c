#include "config.h"

#include "io/cw-source-part.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"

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

static void
merge_notes (GPtrArray *problems, const char *key)
{
  GError *first = NULL;
  guint n_more = 0;
  for (guint i = 0; i < problems->len; i++)
    {
      GError *problem = problems->pdata[i];
      if (!g_error_matches (problem, CW_ERROR, CW_ERROR_NOTE) ||
          g_strcmp0 (cw_error_get_place (problem)->setting, key) != 0)
        continue;
      if (first == NULL)
        first = problem;
      else
        {
          g_ptr_array_remove_index (problems, i--);
          n_more++;
        }
    }
  if (n_more == 0)
    return;
  g_autofree char *more =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "It also set lines aside in %u other file.",
                                    "It also set lines aside in %u other files.", n_more),
                       n_more);
  cw_error_append (first, more);
}

void
cw_source_parts_merge_notes (GPtrArray *problems)
{
  merge_notes (problems, "under_header");
  merge_notes (problems, "footer");
}
