#pragma once

#include "table/cw-text.h"
#include "table/cw-types.h"

/* The words of dates in the language with @code, such as "fr" or "pt-BR".
 * Returns: (transfer none) (nullable): one pointer for each language; NULL for an unknown one */
const CwLanguage *cw_language_get (const char *code);

/* The month, from 1, that @word names or abbreviates in English or in (nullable) @language.
 * Returns 0 for none, and where it could be two. */
guint cw_language_find_month (const CwLanguage *language, CwText word);

/* Whether @word is one that the language puts between the parts of a date. */
gboolean cw_language_has_filler (const CwLanguage *language, CwText word);
