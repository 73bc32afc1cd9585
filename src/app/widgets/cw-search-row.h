#pragma once

#include <adwaita.h>

/* A combo row of GtkStringObjects whose list can be searched once it is long. AdwComboRow has no
 * search before libadwaita 1.4. */
#define CW_TYPE_SEARCH_ROW (cw_search_row_get_type ())
G_DECLARE_FINAL_TYPE (CwSearchRow, cw_search_row, CW, SEARCH_ROW, AdwComboRow)
