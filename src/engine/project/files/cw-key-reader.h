#pragma once

#include <json-glib/json-glib.h>

#include "cw-error.h"
#include "project/cw-part.h"

/* Where the reader is. Numbers count from 1, and stand in for a name that is not read yet. */
typedef struct
{
  const char *node;
  guint node_number;
  guint port_number;
  const char *field;
  guint field_number;
  guint rule_number;
  GError **error;
} CwReadPlace;

/* Sets the error, which is never NULL, with the place before its message. Returns FALSE. */
gboolean cw_read_fail (const CwReadPlace *place, CwErrorCode code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* These fail through cw_read_fail(). @json is the value of the key @name, or NULL. */
gboolean cw_read_check_keys (const CwReadPlace *place, JsonObject *object,
                             const char *const *known);
gboolean cw_read_text (const CwReadPlace *place, const char *name, JsonNode *json,
                       const char **text);
gboolean cw_read_choice (const CwReadPlace *place, const char *name, JsonNode *json,
                         const char *const *choices, const char **text);
gboolean cw_read_number (const CwReadPlace *place, const char *name, JsonNode *json, int least,
                         int *value);
gboolean cw_read_list (const CwReadPlace *place, const char *name, JsonNode *json, JsonArray **list,
                       guint *n);
JsonObject *cw_read_item (const CwReadPlace *place, JsonArray *list, guint index);

/* Sets the keys of @part from @object, but for its identity, and refuses any that it lacks. */
gboolean cw_read_keys (const CwReadPlace *place, JsonObject *object, CwPart *part);
