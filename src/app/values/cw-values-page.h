#pragma once

#include <gtk/gtk.h>

#include "preview/cw-value-counter.h"

/* The workbench: a field's values in the whole file, with suggestions, groups and phrases, to be
 * settled one key at a time. Its signal "rule-activated" is that of a CwPreviewPane, and one of its
 * buttons activates editor.share-rules. */
#define CW_TYPE_VALUES_PAGE (cw_values_page_get_type ())
G_DECLARE_FINAL_TYPE (CwValuesPage, cw_values_page, CW, VALUES_PAGE, GtkBox)

/* Call it once, before it is shown. The page is about the counter's field. */
void cw_values_page_set_counter (CwValuesPage *self, CwValueCounter *counter);

/* @filter is "all", "unmatched" or "new". */
void cw_values_page_show (CwValuesPage *self, const char *filter);

void cw_values_page_start_search (CwValuesPage *self);

/* Starts a new value with the @key that @controller has caught. Returns FALSE where it is no
 * character, or no value is selected. */
gboolean cw_values_page_take_typing (CwValuesPage *self, guint key, GdkModifierType held,
                                     GtkEventControllerKey *controller);

/* Returns: (nullable): the values on show, which lag behind the counter's while those are sorted */
const CwValueList *cw_values_page_get_shown_list (CwValuesPage *self);
