#pragma once

#include "formats/workbook/xls/cw-biff.h"

/* In rising order of how sure it is to be text. */
typedef enum
{
  CW_XLS_GIVES_OTHER,
  CW_XLS_GIVES_LOOKUP, /* what it finds in a table, or else text */
  CW_XLS_GIVES_TEXT,   /* and nothing else */
} CwXlsGives;

/* What a formula gives. @biff stands at the length of its tokens. Where it only
 * points to a formula that cells share, @first_cell is set to the row and column of the first of
 * them, as they are stored. */
CwXlsGives cw_xls_formula_classify (CwBiff biff, guint32 *first_cell);
