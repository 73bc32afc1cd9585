#pragma once

#include <json-glib/json-glib.h>

/* Parses strict JSON within the limits on size and depth. Errors name the line.
 * Returns: (transfer full) (nullable) */
JsonNode *cw_json_parse (const char *text, gsize len, GError **error);
