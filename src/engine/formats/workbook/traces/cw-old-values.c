/* Only a hash of each value is kept. Two that agree by chance make a copy more careful than it need
 * be, and no less. */

#include "formats/workbook/traces/cw-old-values.h"

#include "table/cw-text-key.h"

/* A longer value is known by its start. */
#define MOST_CHARACTERS 63
#define LEAST_WEIGHT 6

struct _CwOldValues
{
  GHashTable *hashes; /* NULL where there is just the one below */
  gpointer only;
  guint64 lengths; /* a bit for each that a value has */
};

/* The letters and digits of some words. */
typedef struct
{
  guint64 hash;
  guint length;
  guint weight;
} Spelling;

static inline gboolean
is_in_word (gunichar c)
{
  return c < 0x80 ? g_ascii_isalnum (c) : g_unichar_isalnum (c) || g_unichar_ismark (c);
}

/* Chinese and Japanese have no spaces, so each of their characters counts as a word. */
static gboolean
are_one_word (gunichar a, gunichar b)
{
  return is_in_word (a) && is_in_word (b) && !g_unichar_iswide (a) && !g_unichar_iswide (b);
}

/* Zeros in front are left out, since they may be a number's format. */
static inline void
spell (Spelling *spelling, gunichar c)
{
  if (!is_in_word (c) || (c == '0' && spelling->length == 0))
    return;
  spelling->hash = (spelling->hash + (c < 0x80 ? c | 0x20 : g_unichar_tolower (c))) *
                   G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  spelling->length++;
  spelling->weight += c <= '9' ? 1 : c >= 0x80 && g_unichar_iswide (c) ? 3 : 2;
}

static Spelling
spell_whole (CwText text)
{
  Spelling spelling = { 0 };
  for (const char *at = text.data; at < text.data + text.len && spelling.length < MOST_CHARACTERS;)
    spell (&spelling, cw_utf8_take (&at));
  return spelling;
}

static gpointer
get_key (Spelling spelling)
{
  return GSIZE_TO_POINTER (spelling.hash ^ spelling.hash >> 32);
}

static gboolean
is_telling (Spelling spelling)
{
  static const char *const answers[] = { "yes",  "true", "false", "oui", "non",
                                         "nein", "nee",  "sim",   "não" };
  for (guint i = 0; i < G_N_ELEMENTS (answers); i++)
    if (spelling.hash == spell_whole (cw_text (answers[i])).hash)
      return FALSE;
  return spelling.weight >= LEAST_WEIGHT;
}

gboolean
cw_old_value_is_telling (CwText value)
{
  return is_telling (spell_whole (value));
}

static gboolean
contains (const CwOldValues *values, Spelling spelling, CwSearchFlags flags)
{
  return values->lengths >> spelling.length & 1 &&
         (values->hashes != NULL ? g_hash_table_contains (values->hashes, get_key (spelling))
                                 : values->only == get_key (spelling)) &&
         (flags & CW_SEARCH_ANY || is_telling (spelling));
}

CwOldValues *
cw_old_values_new (void)
{
  CwOldValues *values = g_new0 (CwOldValues, 1);
  values->hashes = g_hash_table_new (NULL, NULL);
  return values;
}

void
cw_old_values_free (CwOldValues *values)
{
  g_hash_table_unref (values->hashes);
  g_free (values);
}

void
cw_old_values_add (CwOldValues *values, CwText text)
{
  if (text.len == 0)
    return;
  Spelling spelling = spell_whole (text);
  g_hash_table_add (values->hashes, get_key (spelling));
  values->lengths |= G_GUINT64_CONSTANT (1) << spelling.length;
}

gboolean
cw_old_values_is_empty (const CwOldValues *values)
{
  return values->lengths == 0;
}

/* Looks for those that @text starts with. */
static gboolean
search_start (const CwOldValues *values, CwText text, CwSearchFlags flags, CwOldValueFunc func,
              gpointer data)
{
  gboolean found = FALSE;
  Spelling spelling = { 0 };
  for (const char *at = text.data, *end = at + text.len;
       at < end && values->lengths >> spelling.length > 1 && at - text.data < 8 * MOST_CHARACTERS;)
    {
      gunichar c = cw_utf8_take (&at);
      spell (&spelling, c);
      if (spelling.length == 0 || !is_in_word (c) ||
          (at < end && spelling.length < MOST_CHARACTERS &&
           are_one_word (c, g_utf8_get_char (at))) ||
          !contains (values, spelling, flags))
        continue;
      found = TRUE;
      if (func != NULL)
        func (get_key (spelling), (CwText){ text.data, at - text.data }, data);
    }
  return found;
}

gboolean
cw_old_values_search (const CwOldValues *values, CwText text, CwSearchFlags flags,
                      CwOldValueFunc func, gpointer data)
{
  if (flags & CW_SEARCH_WHOLE)
    {
      Spelling whole = spell_whole (text);
      gboolean is_old = contains (values, whole, flags);
      if (is_old && func != NULL)
        func (get_key (whole), text, data);
      return is_old;
    }

  gboolean found = FALSE;
  gunichar before = ' ';
  for (const char *at = text.data, *end = at + text.len; at < end;)
    {
      CwText rest = { at, end - at };
      gunichar c = cw_utf8_take (&at);
      if (is_in_word (c) && !are_one_word (before, c))
        found |= search_start (values, rest, flags, func, data);
      before = c;
    }
  return found;
}

gboolean
cw_old_value_is_in (CwText value, CwText text)
{
  Spelling spelling = spell_whole (value);
  CwOldValues one = { NULL, get_key (spelling), G_GUINT64_CONSTANT (1) << spelling.length };
  return spelling.length < MOST_CHARACTERS &&
         cw_old_values_search (&one, text, CW_SEARCH_ANY, NULL, NULL);
}
