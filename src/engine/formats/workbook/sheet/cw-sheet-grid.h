#pragma once

#include "formats/workbook/sheet/cw-sheet.h"
#include "io/cw-cell-rows.h"

/* The marks of a workbook's cells. */
#define CW_MARK_VALUE 2 /* it is not stored as text */
#define CW_MARK_NO_RESULT 4
#define CW_MARK_MERGED 8
#define CW_MARK_MERGED_UP 16   /* it is one with the cell above */
#define CW_MARK_MERGED_LEFT 32 /* it is one with the cell to its left */
#define CW_MARK_MERGED_DOWN 64 /* it is one with the cell below */
#define CW_MARK_HIDDEN 128     /* it stores a value of its own, which that range covers */

/* From this line on, the numbers of a column are shown in another currency, or in none. A batch's
 * (nullable) data is a GArray of these, for the rows that were read into it. */
typedef struct
{
  guint32 line;
  guint32 column;
  CwCurrency currency;
} CwCurrencyChange;

/* Where a table is on its sheet. */
typedef struct
{
  guint32 first_row; /* below the header */
  guint32 left;
  guint32 width;
} CwTablePlace;

/* Makes a sheet's cells into a table's rows: one for each row of the sheet up to the last that
 * holds something, with the text of a merged range in all of its cells. */
typedef struct _CwSheetGrid CwSheetGrid;

/* Numbers are spelt with @decimal, so that they read as those that were typed as text do. A formula
 * without a result is marked, and reads #N/A, in the columns that the (nullable) @used has. */
CwSheetGrid *cw_sheet_grid_new (CwSheetReader *reader, CwTablePlace place, char decimal,
                                const gboolean *used);
void cw_sheet_grid_free (CwSheetGrid *grid);

/* Adds the next row to @rows. Returns FALSE at the end, and on an error. With a
 * (nullable) @n_gap_rows, rows that hold nothing are counted there instead. */
gboolean cw_sheet_grid_next (CwSheetGrid *grid, CwCellRows *rows, guint64 *n_gap_rows,
                             GCancellable *cancellable, GError **error);

/* One shared string or merged range can make a row far larger than the file that holds it. */
gboolean cw_sheet_check_row_size (const CwSheetReader *reader, guint32 row, gsize n_bytes,
                                  GError **error);
