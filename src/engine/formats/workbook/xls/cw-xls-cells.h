#pragma once

#include "formats/workbook/xls/cw-xls.h"

#define CW_XLS_COLUMNS 256

typedef struct
{
  guint16 row; /* from 0 */
  guint16 column;
  guint32 record; /* its offset in the sheet */
} CwXlsPlace;

/* The cells of a sheet may be stored in any order. So they are listed first, and then read from
 * that list. */
typedef struct
{
  CwXls *xls;
  CwBiff start;
  GArray *places;              /* (element-type CwXlsPlace): row by row */
  GArray *merges;              /* (element-type CwCellRange) */
  GHashTable *shared_formulas; /* row and column of the first cell, as stored → CwBiff */
  gboolean has_index;          /* which Excel writes, and LibreOffice and xlwt do not */
  gboolean has_formulas;
  gboolean has_results; /* other than the placeholders of a program that cannot calculate */
} CwXlsCells;

typedef enum
{
  CW_XLS_NUMBER,
  CW_XLS_TEXT,
  CW_XLS_TRUTH,
  CW_XLS_ERROR,
  CW_XLS_NO_RESULT,
  CW_XLS_DAMAGED,
} CwXlsKind;

typedef struct
{
  CwXlsKind kind;
  guint style;
  double number;    /* of a number or a truth */
  CwText text;      /* of all but a number */
  gboolean lasting; /* the text is a shared one */
  CwBiff formula;   /* if it has the result 0, at the length of its tokens; or else zeroed */
} CwXlsCell;

CwXlsCells *cw_xls_cells_list (CwXls *xls, guint sheet, GCancellable *cancellable, GError **error);
void cw_xls_cells_free (CwXlsCells *self);

/* Returns: (nullable): NULL for an empty cell */
const CwXlsPlace *cw_xls_cells_find (const CwXlsCells *self, guint row, guint column);

CwXlsCell cw_xls_cells_read (const CwXlsCells *self, CwXlsPlace place, CwArena *arena);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwXlsCells, cw_xls_cells_free)
