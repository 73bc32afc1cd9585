#pragma once

#include "formats/workbook/formulas/cw-cell-set.h"
#include "formats/workbook/xlsx/cw-xlsx-rows.h"
#include "formats/workbook/xlsx/cw-xlsx-tables.h"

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
} CwStale;

/* For new values in the @changed cells of @sheet. It reads the workbook's names; add the rows and
 * pivot tables, and then spread the change. */
CwStale *cw_stale_new (const CwXlsx *xlsx, GArray *tables, guint sheet, const CwCellSet *changed,
                       GError **error);
void cw_stale_free (CwStale *stale);

/* A sheet's rows come together, and in their order. Fails where a change falls inside the range of
 * an array formula. */
gboolean cw_stale_add_row (CwStale *stale, guint sheet, const CwXlsxRow *row, GError **error);

/* The cells of a pivot table are results too. @source is a formula, or NULL where it is unknown. */
void cw_stale_add_pivot (CwStale *stale, guint sheet, CwCellRange range, const char *source);
gboolean cw_stale_spread (CwStale *stale, GCancellable *cancellable, GError **error);

/* After that: whether a cell that changes or is stale is in @range, or may be read by @formula,
 * which names its sheets, or is NULL where it is unknown. */
gboolean cw_stale_meets (const CwStale *stale, guint sheet, CwCellRange range);
gboolean cw_stale_reaches (CwStale *stale, const char *formula);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwStale, cw_stale_free)
