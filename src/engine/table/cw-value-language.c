#include "table/cw-value-language.h"

#include <pthread.h>
#include <unicode/udat.h>
#include <unicode/uloc.h>

#include "table/cw-text-key.h"

#define LONGEST_WORD 32
#define MOST_WORD_BYTES 96
#define SHORTEST_ABBREVIATION 3
#define FILLER 0

/* In lower case and without accents, which exports often drop. */
typedef struct
{
  char key[CW_TEXT_KEY_ROOM (MOST_WORD_BYTES) + CW_TEXT_SLACK];
  gsize len;
  guint month;
} Word;

struct _CwLanguage
{
  GArray *words;
};

static gboolean
spell (CwText text, Word *word)
{
  char padded[MOST_WORD_BYTES + CW_TEXT_SLACK] = { 0 };
  if (text.len > MOST_WORD_BYTES)
    return FALSE;
  text.data = memcpy (padded, text.data, text.len);
  word->len = cw_text_write_key (word->key, text, CW_SAME_FOLD | CW_SAME_ACCENTS);
  return word->len > 0;
}

static void
add_word (CwLanguage *language, CwText text, guint month)
{
  Word word = { .month = month };
  if (spell (text, &word))
    g_array_append_val (language->words, word);
}

static void
add_months (CwLanguage *language, const UDateFormat *format, UDateFormatSymbolType kind)
{
  for (int month = 0; month < 12; month++)
    {
      UChar wide[LONGEST_WORD];
      UErrorCode status = U_ZERO_ERROR;
      int len = udat_getSymbols (format, kind, month, wide, LONGEST_WORD, &status);
      if (U_FAILURE (status))
        continue;
      len -= len > 0 && wide[len - 1] == '.';
      g_autofree char *name = g_utf16_to_utf8 (wide, len, NULL, NULL, NULL);
      add_word (language, cw_text (name), month + 1);
    }
}

/* In a pattern such as d 'de' MMMM, Latin letters outside quotes stand for the date's parts. */
static void
add_fillers (CwLanguage *language, const UDateFormat *format)
{
  UChar wide[128];
  UErrorCode status = U_ZERO_ERROR;
  int len = udat_toPattern (format, FALSE, wide, G_N_ELEMENTS (wide), &status);
  if (U_FAILURE (status))
    return;

  g_autofree char *pattern = g_utf16_to_utf8 (wide, len, NULL, NULL, NULL);
  gboolean quoted = FALSE;
  const char *start = pattern;
  for (const char *at = pattern, *next = at; next <= pattern + strlen (pattern); at = next)
    {
      gunichar c = cw_utf8_take (&next);
      quoted ^= c == '\'';
      if ((g_unichar_isalpha (c) || g_unichar_ismark (c)) && (quoted || c >= 0x80))
        continue;
      add_word (language, (CwText){ start, at - start }, FILLER);
      start = next;
    }
}

static CwLanguage *
load_language (const char *locale)
{
  static const UDateFormatSymbolType kinds[] = { UDAT_MONTHS, UDAT_SHORT_MONTHS,
                                                 UDAT_STANDALONE_MONTHS,
                                                 UDAT_STANDALONE_SHORT_MONTHS };
  g_autofree char *gregorian = g_strconcat (locale, "@calendar=gregorian", NULL);
  UErrorCode status = U_ZERO_ERROR;
  UDateFormat *format = udat_open (UDAT_NONE, UDAT_LONG, gregorian, u"UTC", -1, NULL, 0, &status);
  if (U_FAILURE (status))
    return NULL;

  CwLanguage *language = g_new (CwLanguage, 1);
  language->words = g_array_new (FALSE, FALSE, sizeof (Word));
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    add_months (language, format, kinds[i]);
  add_fillers (language, format);
  udat_close (format);
  return language;
}

/* ICU would take the user's own language for one that it does not know. */
static const char *
find_locale (const char *code)
{
  g_autofree char *wanted = g_strdelimit (g_strdup (code), "-", '_');
  for (int i = 0; i < uloc_countAvailable (); i++)
    if (g_ascii_strcasecmp (uloc_getAvailable (i), wanted) == 0)
      return uloc_getAvailable (i);
  return NULL;
}

const CwLanguage *
cw_language_get (const char *code)
{
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static GHashTable *loaded;
  CwLanguage *language = NULL;

  pthread_mutex_lock (&lock);
  const char *locale = find_locale (code);
  if (loaded == NULL)
    loaded = g_hash_table_new (g_str_hash, g_str_equal);
  if (locale != NULL && (language = g_hash_table_lookup (loaded, locale)) == NULL)
    {
      language = load_language (locale);
      g_hash_table_insert (loaded, (char *) locale, language);
    }
  pthread_mutex_unlock (&lock);
  return language;
}

static gboolean
starts_with (const Word *word, const Word *start)
{
  return word->len >= start->len && memcmp (word->key, start->key, start->len) == 0;
}

/* Sets bit n in @named or @abbreviated if @text is month n, or the bit of FILLER for a filler. */
static void
look_up (const CwLanguage *language, CwText text, guint *named, guint *abbreviated)
{
  Word word;
  if (language == NULL || !spell (text, &word))
    return;
  for (guint i = 0; i < language->words->len; i++)
    {
      const Word *known = &g_array_index (language->words, Word, i);
      if (!starts_with (known, &word))
        continue;
      if (known->len == word.len)
        *named |= 1U << known->month;
      else if (g_utf8_strlen (word.key, (gssize) word.len) >= SHORTEST_ABBREVIATION)
        *abbreviated |= 1U << known->month;
    }
}

guint
cw_language_find_month (const CwLanguage *language, CwText word)
{
  static const char *const english[] = { "january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december" };
  guint named = 0, abbreviated = 0;

  look_up (language, word, &named, &abbreviated);
  for (guint i = 0; word.len >= SHORTEST_ABBREVIATION && i < G_N_ELEMENTS (english); i++)
    if (g_ascii_strncasecmp (word.data, english[i], word.len) == 0)
      abbreviated |= 1U << (i + 1);

  guint months = named != 0 ? named : abbreviated;
  return __builtin_popcount (months) == 1 ? __builtin_ctz (months) : 0;
}

gboolean
cw_language_has_filler (const CwLanguage *language, CwText word)
{
  guint named = 0, abbreviated = 0;
  look_up (language, word, &named, &abbreviated);
  return named == 1U << FILLER;
}
