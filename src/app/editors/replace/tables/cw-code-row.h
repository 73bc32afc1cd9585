#pragma once

#include <adwaita.h>

#include "setup/standard/cw-icu-names.h"

/* A row for choosing a country or a language by its name. Unlike libadwaita 1.2's combo row, its
 * list can be searched. Emits "changed". */
#define CW_TYPE_CODE_ROW (cw_code_row_get_type ())
G_DECLARE_FINAL_TYPE (CwCodeRow, cw_code_row, CW, CODE_ROW, AdwActionRow)

/* @none is the label of the first choice, which has no code. The (nullable) @selected may be more
 * exact than its entry among the @codes, as pt_BR is. */
CwCodeRow *cw_code_row_new (const char *title, const char *none, CwIcuName which,
                            const char *const *codes, const char *selected);

/* Returns: (transfer none) (nullable): an interned string */
const char *cw_code_row_get_code (CwCodeRow *self);
const char *cw_code_row_get_name (CwCodeRow *self);
