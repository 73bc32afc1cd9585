#pragma once

#include "formats/workbook/sheet/cw-cell-range.h"
#include "formats/workbook/xlsx/cw-xlsx-text.h"

typedef enum
{
  CW_STORED_NUMBER,
  CW_STORED_SHARED_STRING,
  CW_STORED_STRING,
  CW_STORED_BOOLEAN,
  CW_STORED_ERROR,
  CW_STORED_ISO_DATE,
} CwStoredAs;

typedef enum
{
  CW_FORMULA_NONE,
  CW_FORMULA_PLAIN,
  CW_FORMULA_SHARED, /* the first of a group has the text, and the others move its references */
  CW_FORMULA_ARRAY,
  CW_FORMULA_DATA_TABLE,
} CwFormulaKind;

/* A <c>, as it is stored. */
typedef struct
{
  CwXmlSpan span;
  CwText value; /* its data is NULL where there is none */
  guint32 column;
  guint32 style;
  guint32 metadata; /* marks a formula that spills */
  guint8 stored_as;
  guint8 formula_kind;

  /* Set only where it has a formula. */
  CwXmlSpan formula_span;
  CwText formula;
  guint32 formula_group;
  CwCellRange formula_range; /* that it fills; its top is 0 where it does not say */
} CwXlsxCell;

/* A <row>. */
typedef struct
{
  guint32 number;
  CwXmlSpan span;
  guint64 cells_end; /* where another cell could go; the span's end for <row/> */
  guint n_cells;
  CwXlsxCell *cells; /* room for CW_SHEET_COLUMNS */
} CwXlsxRow;

/* The rows of a worksheet part. It must not move. */
typedef struct
{
  CwXml *xml;
  CwXlsxRow row;
  CwArena arena;   /* reset for each row */
  gboolean plain;  /* leaves all to expat, to test the scanner against */
  guint n_scanned; /* rows that expat did not have to parse */

  /* (nullable): for the elements outside the rows */
  const CwXmlHandlers *others;
  gpointer data;

  /*< private >*/
  CwRichText rich;
  gsize row_bytes;
  gboolean in_data, in_row, in_cell;
  gboolean numbered; /* the row says which it is; else its first cell may */
  gboolean skipping;
} CwXlsxRows;

/* @rows comes zeroed, but for what the caller wants to set. */
gboolean cw_xlsx_rows_open (CwXlsxRows *rows, CwPackage *package, const char *part, GError **error);
void cw_xlsx_rows_clear (CwXlsxRows *rows);

/* Moves to the next row, whose bytes are held until the one after it. Returns FALSE at the end of
 * the part, and on an error. */
gboolean cw_xlsx_rows_next (CwXlsxRows *rows, GCancellable *cancellable, GError **error);

/* Goes to the end of the part, for the sake of the other elements, and as fast as it unpacks. */
gboolean cw_xlsx_rows_skip_all (CwXlsxRows *rows, GCancellable *cancellable, GError **error);

/* Reads the row after @row from @text, which is at @offset in its part, if it is plain: whole,
 * without a prefix, and spelt as the common programs do. Otherwise it leaves the row's number.
 * Returns the bytes that it took, or 0. */
gsize cw_xlsx_scan_row (const char *text, guint64 offset, CwXlsxRow *row, CwArena *arena);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwXlsxRows, cw_xlsx_rows_clear)
