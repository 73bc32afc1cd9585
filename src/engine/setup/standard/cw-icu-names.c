#include "setup/standard/cw-icu-names.h"

#include <unicode/ucurr.h>
#include <unicode/uloc.h>
#include <unicode/ures.h>
#include <unicode/ustring.h>

#define LONGEST_NAME 128

static char *
to_utf8 (const UChar *name, int len, UErrorCode status)
{
  return U_SUCCESS (status) && len > 0 ? g_utf16_to_utf8 (name, len, NULL, NULL, NULL) : NULL;
}

/* ICU has no function for variants, and that for languages gives a dialect the name of its parent.
 * So these are read from its data. */
static char *
dup_from_list (const char *package, const char *list, const char *code, const char *language)
{
  g_auto (GStrv) locales = g_get_locale_variants (language);
  char *name = NULL;
  for (GStrv locale = locales; name == NULL && *locale != NULL; locale++)
    {
      UErrorCode status = U_ZERO_ERROR;
      int len = 0;
      UResourceBundle *bundle = ures_open (package, *locale, &status);
      gboolean is_other_language = status == U_USING_DEFAULT_WARNING;
      UResourceBundle *names = ures_getByKey (bundle, list, NULL, &status);
      const UChar *found = ures_getStringByKey (names, code, &len, &status);
      name = is_other_language ? NULL : to_utf8 (found, len, status);
      ures_close (names);
      ures_close (bundle);
    }
  return name;
}

static char *
dup_display_name (CwIcuName which, const char *code, const char *language)
{
  UChar buffer[LONGEST_NAME], currency[4] = { 0 };
  const UChar *name = buffer;
  UErrorCode status = U_ZERO_ERROR;
  g_autofree char *country = g_strconcat ("_", code, NULL);
  int len = 0;

  u_uastrncpy (currency, code, 3);
  if (which == CW_ICU_COUNTRY)
    len = uloc_getDisplayCountry (country, language, buffer, LONGEST_NAME, &status);
  else if (which == CW_ICU_CURRENCY)
    name = ucurr_getName (currency, language, UCURR_LONG_NAME, NULL, &len, &status);
  else if (which == CW_ICU_CURRENCY_PLURAL)
    name = ucurr_getPluralName (currency, language, NULL, "other", &len, &status);

  /* Where it has no name, ICU gives the code back. */
  g_autofree char *text = to_utf8 (name, len, status);
  return status != U_USING_DEFAULT_WARNING && g_strcmp0 (text, code) != 0 ? g_steal_pointer (&text)
                                                                          : NULL;
}

char *
cw_icu_dup_name (CwIcuName which, const char *code, const char *language)
{
  switch (which)
    {
    case CW_ICU_COUNTRY_SHORT:
      return dup_from_list ("ICUDATA-region", "Countries%short", code, language);
    case CW_ICU_COUNTRY_VARIANT:
      return dup_from_list ("ICUDATA-region", "Countries%variant", code, language);
    case CW_ICU_LANGUAGE:
      return dup_from_list ("ICUDATA-lang", "Languages", code, language);
    case CW_ICU_LANGUAGE_SHORT:
      return dup_from_list ("ICUDATA-lang", "Languages%short", code, language);
    case CW_ICU_LANGUAGE_VARIANT:
      return dup_from_list ("ICUDATA-lang", "Languages%variant", code, language);
    default:
      return dup_display_name (which, code, language);
    }
}

GStrv
cw_icu_list_other_languages (void)
{
  g_autoptr (GStrvBuilder) languages = g_strv_builder_new ();
  for (int i = 0; i < uloc_countAvailable (); i++)
    if (strchr (uloc_getAvailable (i), '_') == NULL && !g_str_equal (uloc_getAvailable (i), "en"))
      g_strv_builder_add (languages, uloc_getAvailable (i));
  return g_strv_builder_end (languages);
}

const char *const *
cw_icu_list_countries (void)
{
  return uloc_getISOCountries ();
}

char *
cw_icu_parse_language (const char *text)
{
  char name[ULOC_FULLNAME_CAPACITY] = "", language[ULOC_LANG_CAPACITY] = "";
  g_autofree char *plain = g_strndup (text, strcspn (text, ".@/"));
  g_auto (GStrv) known = cw_icu_list_other_languages ();
  UErrorCode status = U_ZERO_ERROR;
  uloc_getName (plain, name, sizeof name - 1, &status);
  uloc_getLanguage (name, language, sizeof language - 1, &status);
  if (g_str_equal (language, "en"))
    return g_strdup (language);
  return U_SUCCESS (status) && g_strv_contains ((const char *const *) known, language)
             ? g_strdup (name)
             : NULL;
}

char *
cw_icu_dup_user_language (void)
{
  char *language = cw_icu_parse_language (g_get_language_names ()[0]);
  return language != NULL ? language : g_strdup ("en");
}
