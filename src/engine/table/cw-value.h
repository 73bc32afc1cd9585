#pragma once

#include "table/cw-text.h"
#include "table/cw-types.h"

/* A typed value that compares with < and ==: a number times 10^18, a Julian day as GDate counts
 * them, nanoseconds since midnight, or 0 and 1 for a boolean. */
typedef __int128_t CwValue;

#define CW_VALUE_ONE ((CwValue) 1000000000000000000)

static inline gboolean
cw_value_type_is_number (CwValueType type)
{
  return type == CW_VALUE_INTEGER || type == CW_VALUE_REAL;
}

/* How a number was written. All is zero for a plain number, and for other types, but that a time
 * with a date before it counts as an amount. */
typedef struct
{
  gunichar currency;
  guint8 amount; /* any form but the plain one: (5), 5-, $5, 5%, full-width digits, 1,00,000 */
  guint8 percent;
} CwSpelling;

/* Reads @text as a value of @type, which is not text. White space round it is ignored. */
gboolean cw_value_parse (CwText text, CwValueType type, const CwNotation *notation, CwValue *value);
gboolean cw_value_parse_spelled (CwText text, CwValueType type, const CwNotation *notation,
                                 CwValue *value, CwSpelling *spelling);

/* As cw_value_parse(), but refuses amounts. */
gboolean cw_value_parse_plain (CwText text, CwValueType type, const CwNotation *notation,
                               CwValue *value);

/* Why cw_value_parse() refuses @text: a sentence with the way out. @setting is the key that would
 * read it (such as "decimal" or "date_order"), or else "types".
 * Returns: (transfer full) */
char *cw_value_explain (CwText text, CwValueType type, const CwNotation *notation,
                        const char **setting);

/* The same as an error of the data, with a fix for each way to read @text.
 * Returns: (transfer full) */
GError *cw_value_explain_with_fixes (CwText text, CwValueType type, const CwNotation *notation);

/* Adds to @error the notations in which @text is of @type, where @notation does not read it. */
void cw_value_add_fixes (GError *error, CwText text, CwValueType type, const CwNotation *notation);

static inline gboolean
cw_text_has_digit (CwText text)
{
  for (gsize i = 0; i < text.len; i++)
    if (g_ascii_isdigit (text.data[i]))
      return TRUE;
  return FALSE;
}

/* @text without the white space round it. */
CwText cw_text_trim (CwText text);
