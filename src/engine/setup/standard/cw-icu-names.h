#pragma once

#include <glib.h>

/* The names in everyday use, from ICU. A @language is spelt as "de" or "pt_BR". */

typedef enum
{
  CW_ICU_NOTHING,
  CW_ICU_COUNTRY,
  CW_ICU_COUNTRY_SHORT,   /* UK */
  CW_ICU_COUNTRY_VARIANT, /* Ivory Coast */
  CW_ICU_CURRENCY,
  CW_ICU_CURRENCY_PLURAL,
  CW_ICU_LANGUAGE,
  CW_ICU_LANGUAGE_SHORT,
  CW_ICU_LANGUAGE_VARIANT,
} CwIcuName;

/* Returns: (transfer full) (nullable): that name of the thing whose ISO code is @code */
char *cw_icu_dup_name (CwIcuName which, const char *code, const char *language);

/* Returns: (transfer full): the codes of the languages but English that it has names in */
GStrv cw_icu_list_other_languages (void);

/* Returns: (transfer none): the two-letter codes */
const char *const *cw_icu_list_countries (void);

/* Reads "pt-BR" or "de_DE.UTF-8".
 * Returns: (transfer full) (nullable): the language; NULL for one that has no names */
char *cw_icu_parse_language (const char *text);

/* Returns: (transfer full): the user's language, or else "en" */
char *cw_icu_dup_user_language (void);
