#pragma once

#include "editors/cw-settings.h"

/* Fills the combo rows for "encoding" and "delimiter" and, unless @writing, the marks of numbers.
 */
void cw_offer_file_choices (CwSettings *settings, gboolean writing);

/* Gives a combo row, named for a property of @node, a button to type a value that it lacks. */
void cw_offer_other_choice (AdwComboRow *row, gpointer node, const char *title);

/* Returns: (transfer full): "Comma", say */
char *cw_delimiter_dup_label (char delimiter);

/* Offers the (nullable) @names, after @unset for leaving the key out. */
void cw_offer_names (CwSettings *settings, const char *key, const char *unset, GStrv names);

const char *cw_encoding_get_label (const char *encoding);
