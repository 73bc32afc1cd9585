#pragma once

#include "table/cw-text.h"

/* What a sheet holds. Rows count from 1, as a spreadsheet shows them, and columns from 0. */
#define CW_SHEET_ROWS 1048576U
#define CW_SHEET_COLUMNS 16384U
#define CW_SHEET_CELL_CHARACTERS 32767U

/* Both ends are inside. */
typedef struct
{
  guint32 top;
  guint32 left;
  guint32 bottom;
  guint32 right;
} CwCellRange;

static inline gboolean
cw_cell_ranges_meet (CwCellRange a, CwCellRange b)
{
  return a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
}

/* Each returns the end of what it has read, or NULL where that is not on a sheet. */
static inline const char *
cw_column_letters_parse (const char *at, guint32 *column)
{
  guint32 number = 0;
  for (; (guchar) ((*at | 0x20) - 'a') < 26 && number <= CW_SHEET_COLUMNS; at++)
    number = number * 26 + (*at & 0x1f);
  *column = number - 1;
  return *column < CW_SHEET_COLUMNS ? at : NULL;
}

static inline const char *
cw_row_number_parse (const char *at, guint32 *row)
{
  guint32 number = 0;
  for (; (guchar) (*at - '0') < 10 && number <= CW_SHEET_ROWS; at++)
    number = number * 10 + (*at - '0');
  *row = number;
  return number - 1 < CW_SHEET_ROWS ? at : NULL;
}

static inline const char *
cw_cell_name_parse (const char *at, guint32 *row, guint32 *column)
{
  at = cw_column_letters_parse (at, column);
  return at != NULL ? cw_row_number_parse (at, row) : NULL;
}

/* Reads the (nullable) "B7" or "B7:D9". */
gboolean cw_cell_range_parse (const char *text, CwCellRange *range);

void cw_append_column_letters (GString *out, guint32 column);
void cw_append_decimal (GString *out, guint32 number);
void cw_append_cell_name (GString *out, guint32 row, guint32 column);
void cw_append_range_name (GString *out, CwCellRange range);

/* Returns: (transfer full): "Codes!B7" */
char *cw_cell_describe (const char *sheet, guint32 row, guint32 column);
