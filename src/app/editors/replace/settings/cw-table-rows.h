#pragma once

#include <adwaita.h>

#include "editors/replace/cw-replace-context.h"

/* Keeps the rows of the parameters whose choices are tables or their columns in step with the
 * context: the corrections, a dictionary's valid column, and a row in @keys for each key column. */
#define CW_TYPE_TABLE_ROWS (cw_table_rows_get_type ())
G_DECLARE_FINAL_TYPE (CwTableRows, cw_table_rows, CW, TABLE_ROWS, GObject)

CwTableRows *cw_table_rows_new (CwReplaceContext *context, AdwComboRow *corrections,
                                AdwComboRow *valid_column, AdwPreferencesGroup *keys);

/* For a field that is replaced. */
void cw_table_rows_update (CwTableRows *self);

/* Leads to the first key that has no column of the data, or else to the first of all. */
gboolean cw_table_rows_reveal_keys (CwTableRows *self);
