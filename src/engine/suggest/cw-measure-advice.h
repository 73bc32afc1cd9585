#pragma once

#include "table/cw-table.h"

/* Whether @column of the first @rows of a file could be summed, once it has a type of number. */
gboolean cw_column_holds_numbers (const CwTable *rows, guint column);

/* The first column that is plainly money, by its name or by a currency's sign, or -1. Prices and
 * rates are left out, since their sums mean nothing. */
int cw_suggest_measure (const CwTable *rows);

/* The columns that are plainly money or another amount, such as employees, which a split should not
 * repeat whole.
 * Returns: (transfer full) (element-type guint) */
GArray *cw_suggest_amounts_to_divide (const CwTable *rows);
