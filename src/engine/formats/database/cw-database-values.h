#pragma once

#include "formats/database/cw-digits.h"
#include "io/cw-source.h"
#include "table/cw-value-date.h"

/* Cells on their way between a file's notation and a database's. */

/* A value as databases spell it: 1234.5, 2024-03-31 13:30:00+02:00, true. */
typedef struct
{
  CwText text;
  CwDigits digits;   /* of a number */
  gunichar currency; /* likewise; 0 for none */
  CwMoment moment;   /* of a date, but for its day */
} CwDatabaseValue;

/* Returns FALSE where @cell is no value of @type, which is not text, in @notation. */
gboolean cw_database_spell (CwText cell, CwValueType type, const CwNotation *notation,
                            CwArena *arena, CwDatabaseValue *value);

/* Whether it is 2024-03-31, or starts so. */
gboolean cw_text_starts_as_iso_date (CwText text);
#define CW_ISO_DATE_LEN 10

/* Bytes are spelt \x00ff, as PostgreSQL spells its own. */
CwText cw_database_spell_bytes (CwText bytes, CwArena *arena);
gboolean cw_text_spells_bytes (CwText text);
CwText cw_database_read_bytes (CwText text, CwArena *arena);

/* Puts @to in place of the first @from in @text. A database's numbers are given the decimal mark of
 * the read node, so that one notation holds for every column. */
static inline void
cw_swap_decimal_mark (char *text, gsize len, char from, char to)
{
  char *mark = from != to ? memchr (text, from, len) : NULL;
  if (mark != NULL)
    *mark = to;
}

/* Fails for a cell of a database that is no text, or too long. @row counts from 1. */
gboolean cw_database_check_cell (CwText cell, const CwSource *source, guint column, guint64 row,
                                 GError **error);
