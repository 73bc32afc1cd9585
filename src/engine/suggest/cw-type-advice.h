#pragma once

#include "table/cw-table.h"

/* The type that every filled cell of @column has, in the notation of the table's schema. It is text
 * where a type would merge cells that differ (12.1 and 12.10), and for codes with leading zeros. */
CwValueType cw_suggest_type (const CwTable *table, guint column);

/* The type in which ranges should compare @column: integer, real or date where every filled cell is
 * one, whether or not cells would merge, and otherwise text. */
CwValueType cw_suggest_range_type (const CwTable *table, guint column);

/* What the user must say before a column can have a type. */
typedef enum
{
  CW_DOUBT_NONE,
  CW_DOUBT_DECIMAL,    /* 1,500: answered by setting both "decimal" and "thousands" */
  CW_DOUBT_DATE_ORDER, /* 03/04/2024 */
  CW_DOUBT_FIRST_YEAR, /* 14/05/24 */
} CwDoubt;

typedef struct
{
  CwValueType type; /* text where there is a doubt */
  CwDoubt doubt;
  guint example_row; /* of a cell that shows the doubt */
} CwColumnAdvice;

typedef struct
{
  CwNotation notation; /* the table's, with the marks and date order that cells prove */
  guint n_columns;
  CwColumnAdvice columns[];
} CwTypeAdvice;

/* Looks at the first @rows of a file. What their notation declares is kept, so ask again once the
 * user has answered a doubt.
 * Returns: (transfer full): to be freed with g_free() */
CwTypeAdvice *cw_suggest_types (const CwTable *rows);
