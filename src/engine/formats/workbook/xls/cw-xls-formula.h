#pragma once

#include "formats/workbook/xls/cw-biff.h"

/* Whether a formula can only give text. @biff stands at the length of its tokens. Where it only
 * points to a formula that cells share, @first_cell is set to the row and column of the first of
 * them, as they are stored. */
gboolean cw_xls_formula_gives_text (CwBiff biff, guint32 *first_cell);
