#include "suggest/similar/cw-spelling.h"

#include "suggest/similar/cw-names.h"
#include "table/cw-text-key.h"

#define MOST_REMEMBERED 64
#define DEGREE_SIGN 0xb0
#define PRIME 0x2032

/* The sum of the hashes of distinct words. Only the first MOST_REMEMBERED are checked for
 * repeats. */
typedef struct
{
  guint64 sum, word;
  guint n;
  guint64 seen[MOST_REMEMBERED];
} WordSet;

static void
end_word (WordSet *set)
{
  guint64 word = set->word;
  set->word = 0;
  for (guint i = 0; i < set->n && word != 0; i++)
    if (set->seen[i] == word)
      return;
  set->sum += word;
  if (word != 0 && set->n < MOST_REMEMBERED)
    set->seen[set->n++] = word;
}

CwSpellingHashes
cw_spelling_of (CwText text, GString *buffer)
{
  WordSet spaced = { 0 }, cut = { 0 };
  guint64 in_order = 0;
  CwText folded = cw_fold_name (buffer, text);
  for (const char *at = folded.data; at < folded.data + folded.len;)
    {
      gunichar c = cw_utf8_take (&at);
      if (cw_is_word_character (c))
        {
          spaced.word = cw_hash_add (spaced.word, c);
          cut.word = cw_hash_add (cut.word, c);
          in_order = cw_hash_add (in_order, c);
        }
      else
        {
          end_word (&cut);
          if (c == ' ')
            end_word (&spaced);
        }
    }
  end_word (&spaced);
  end_word (&cut);

  /* Where there is nothing but punctuation, that is the content. */
  guint64 letters = in_order;
  for (gsize i = 0; in_order == 0 && i < text.len; i++)
    letters = text.data[i] != ' ' ? cw_hash_add (letters, (guchar) text.data[i]) : letters;
  return (CwSpellingHashes){ { spaced.sum, cut.sum, in_order }, letters + cw_hash_signs (text) };
}

gboolean
cw_is_inversion (CwText text, CwText other, GString *buffer)
{
  const char *comma = memchr (text.data, ',', text.len);
  if (comma == NULL || memchr (other.data, ',', other.len) != NULL ||
      cw_hash_signs (text) != cw_hash_signs (other))
    return FALSE;
  g_autoptr (GString) turned = g_string_new_len (comma + 1, text.data + text.len - comma - 1);
  g_string_append_len (g_string_append_c (turned, ' '), text.data, comma - text.data);
  return cw_spelling_of ((CwText){ turned->str, turned->len }, buffer).content ==
         cw_spelling_of (other, buffer).content;
}

static gboolean
is_digit (gunichar c)
{
  return c < 0x80 ? g_ascii_isdigit (c) : g_unichar_isdigit (c);
}

/* Between words, "+" and "-" only join them. */
static gboolean
is_sign (gunichar before, gunichar c, gunichar after)
{
  gboolean follows = cw_is_word_character (before), leads = cw_is_word_character (after);
  if (c == '-' || c == 0x2212)
    return follows ? after == 0 : is_digit (after);
  if (c == '+')
    return follows != leads || before == '+';
  if (c == '.' || c == ',')
    return is_digit (after) && (is_digit (before) || (c == '.' && !follows));
  if (c == '#')
    return follows;
  if (c < 0x80)
    return c == '%' || c == '<' || c == '>' || c == '=' || c == '$';
  GUnicodeType type = g_unichar_type (c);
  return type == G_UNICODE_CURRENCY_SYMBOL || type == G_UNICODE_MATH_SYMBOL ||
         (type == G_UNICODE_OTHER_SYMBOL && (c >= 0x2190 || c == DEGREE_SIGN) && c != 0xfffd);
}

/* 1 for a single quote or prime, 2 for a double one, or else 0. */
static guint
count_primes (gunichar c)
{
  if (c == '\'' || c == 0xb4 || c == 0x2018 || c == 0x2019 || c == PRIME)
    return 1;
  return c == '"' || c == 0x201c || c == 0x201d || c == 0x2033 ? 2 : 0;
}

/* After a number they stand for feet or inches, however they are typed; but not in "1990's". */
static guint
count_unit_primes (gunichar before, gunichar c, gunichar after)
{
  guint n = count_primes (c);
  if (n == 0 || !(is_digit (before) || g_unichar_type (before) == G_UNICODE_OTHER_NUMBER) ||
      (n == 1 && (after == 's' || after == 'S')))
    return 0;
  return n + count_primes (after);
}

guint64
cw_hash_signs (CwText text)
{
  text = cw_text_strip (text, cw_unichar_is_blank);
  const char *at = text.data, *end = at + text.len;
  guint64 hash = 0;
  gunichar before = 0, c = at < end ? cw_utf8_take (&at) : 0;
  for (gboolean more = text.len > 0; more;)
    {
      more = at < end;
      gunichar after = more ? cw_utf8_take (&at) : 0;
      if (is_digit (c))
        hash = cw_hash_add (hash, g_unichar_digit_value (c) + (is_digit (before) ? 0 : 10));
      else if (!cw_is_word_character (c))
        {
          if (is_sign (before, c, after))
            hash = cw_hash_add (hash, c);
          for (guint n = count_unit_primes (before, c, after); n > 0; n--)
            hash = cw_hash_add (hash, PRIME);
        }
      before = c;
      c = after;
    }
  return hash;
}
