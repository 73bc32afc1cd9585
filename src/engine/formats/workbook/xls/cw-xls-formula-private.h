#pragma once

#include "formats/workbook/xls/cw-xls-formula.h"

struct CwXlsFormulas
{
  CwXls *xls;
  GHashTable *sheets;  /* number → CwXlsCells, or NULL for a damaged one */
  GHashTable *values;  /* a cell's record → CwXlsValue */
  GHashTable *columns; /* sheet, column and CwXlsGives → the rows of such cells */
  CwXlsTexts texts;
  guint depth;
};

/* Returns: (transfer none) (nullable): NULL for a damaged one */
const CwXlsCells *cw_xls_formulas_get_sheet (CwXlsFormulas *self, guint sheet);

CwXlsValue cw_xls_formulas_get_at (CwXlsFormulas *self, guint sheet, guint row, guint column);

gboolean cw_xls_function_looks_up (guint function);

/* Of such a @function, with at least two @arguments. */
CwXlsValue cw_xls_formulas_look_up (CwXlsFormulas *self, guint function,
                                    const CwXlsValue *arguments, guint n);
