#pragma once

#include <gtk/gtk.h>

#include "preview/cw-value-counter.h"

/* The bar beneath the Values page: how much is matched, the progress, and the buttons that share
 * the rules and export the unmatched values. The button beside the progress activates values.stop.
 */
#define CW_TYPE_VALUES_FOOTER (cw_values_footer_get_type ())
G_DECLARE_FINAL_TYPE (CwValuesFooter, cw_values_footer, CW, VALUES_FOOTER, GtkBox)

void cw_values_footer_set_counter (CwValuesFooter *self, CwValueCounter *counter);

/* NULL for @doing says that nothing is under way; a negative @fraction, that it has been stopped.
 */
void cw_values_footer_show_progress (CwValuesFooter *self, const char *doing, double fraction);
