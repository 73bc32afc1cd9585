#pragma once

#include <json-glib/json-glib.h>

/* The files of the package iso-codes. A @standard is spelt as "3166-1". */

/* Returns: (transfer full) (nullable): an object for each entry */
JsonArray *cw_iso_codes_load (const char *standard, GError **error);

/* Returns: (transfer none) (nullable) */
const char *cw_iso_entry_get (JsonObject *entry, const char *key);

/* Returns: (transfer full): from each name to its translation; empty where none are installed */
GHashTable *cw_iso_codes_load_translations (const char *standard, const char *language);
