#pragma once

#include "formats/workbook/formulas/cw-cell-set.h"
#include "formats/workbook/xlsx/cw-xlsx-tables.h"

G_BEGIN_DECLS

/* The cells of one sheet that get new values. */
typedef struct
{
  guint sheet;
  const CwCellSet *cells;
  gboolean is_formula_free; /* so the sheet need not be read again */
} CwSheetChange;

/* A number of formulas, and where one of them is. */
typedef struct
{
  guint64 n;
  guint sheet;
  guint32 row, column;
} CwFormulaCount;

/* What a change does to a workbook's formulas. */
typedef struct
{
  GPtrArray
      *cells; /* (element-type CwCellSet) (nullable items): by sheet, results that may be wrong */
  CwFormulaCount stale;
  CwFormulaCount overwritten;
  GHashTable *tables_met; /* (element-type CwXlsxTable): those whose columns a formula names */
} CwStale;

/* Fails where a change falls inside the range of an array formula. */
CwStale *cw_stale_find (const CwXlsx *xlsx, GArray *tables, CwSheetChange change,
                        GCancellable *cancellable, GError **error);
void cw_stale_free (CwStale *stale);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwStale, cw_stale_free)

G_END_DECLS
