#pragma once

#include "formats/json/cw-json-scanner.h"

/* Where a JSON file has its records. */
typedef struct
{
  enum
  {
    CW_JSON_LINES,       /* objects, one after another */
    CW_JSON_ARRAY,       /* an array of objects */
    CW_JSON_INNER_ARRAY, /* the same, inside the top object */
    CW_JSON_PAIRS,       /* the members of the top object */
  } shape;
  CwJsonPlace start;
} CwJsonLayout;

/* With @lines, a single object is a record. An array of more than @enough_rows objects is taken
 * without reading on, unless that is 0. A failure leaves its error in @scanner. */
gboolean cw_json_find_layout (CwJsonScanner *scanner, gboolean lines, guint64 enough_rows,
                              CwJsonLayout *layout);

/* Fails because the token is valid JSON, but where a table has no such value. */
gboolean cw_json_refuse_shape (CwJsonScanner *scanner);
