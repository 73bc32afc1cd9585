#pragma once

#include "io/cw-sink.h"

G_BEGIN_DECLS

/* Cells on their way between a file's notation and a database's. */

/* Respells @cell, a value of @type in @notation, as databases do: 1234.5, 2024-03-31 with any time
 * after it, true. Returns FALSE, and leaves it, where it is no such value. */
gboolean cw_database_spell (CwText *cell, CwValueType type, const CwNotation *notation,
                            CwArena *arena);

/* Puts @to in place of the first @from in @text. A database's numbers are given the decimal mark of
 * the read node, so that one notation holds for every column. */
static inline void
cw_swap_decimal_mark (char *text, gsize len, char from, char to)
{
  char *mark = from != to ? memchr (text, from, len) : NULL;
  if (mark != NULL)
    *mark = to;
}

/* Whether a cell goes to a column of @type as NULL. Only a database's own text can be empty. */
static inline gboolean
cw_database_takes_as_null (CwText cell, CwValueType type, const CwSource *source)
{
  return cell.len == 0 && (cw_text_is_absent (cell) || type != CW_VALUE_TEXT || !source->has_nulls);
}

/* Fails for a cell of a database that is no text, or too long. @row counts from 1. */
gboolean cw_database_check_cell (CwText cell, const CwSource *source, guint column, guint64 row,
                                 GError **error);

G_END_DECLS
