#pragma once

#include "formats/workbook/xls/cw-xls-cells.h"
#include "formats/workbook/xls/cw-xls-value.h"

/* Follows the formulas whose stored result is 0. Any other result is believed. */
typedef struct CwXlsFormulas CwXlsFormulas;

CwXlsFormulas *cw_xls_formulas_new (CwXls *xls);
void cw_xls_formulas_free (CwXlsFormulas *self);

/* Returns: (transfer none) (nullable) */
const CwXlsCells *cw_xls_formulas_list_sheet (CwXlsFormulas *self, guint sheet,
                                              GCancellable *cancellable, GError **error);

/* Of a cell on a sheet that has been listed. Its text lasts as long as @self. */
CwXlsValue cw_xls_formulas_get (CwXlsFormulas *self, guint sheet, CwXlsPlace place);
