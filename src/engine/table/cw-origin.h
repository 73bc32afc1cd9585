#pragma once

#include <glib.h>

/* Where rows come from, as messages name it. */
typedef struct
{
  char *name;         /* of the file, or of the table in a database */
  char *sheet;        /* (nullable): its cells then have names, such as Codes!B7 */
  guint first_column; /* of the sheet, from 0, in which the table starts */
  gboolean no_lines;  /* the rows are numbered, and stand on no line */
} CwOrigin;

CwOrigin cw_origin_copy (const CwOrigin *origin);
void cw_origin_clear (CwOrigin *origin);

/* "orders.csv, line 7", "book.xlsx, Codes!B7" or "orders, row 7". @column is the table's, or -1.
 * Returns: (transfer full) */
char *cw_origin_describe (const CwOrigin *origin, guint64 line, int column);
