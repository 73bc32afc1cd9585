/* Takes the accents and the punctuation out of a key. Nothing grows, so it can be done in place. */

#include "table/cw-text-key.h"
#include "table/cw-vector.h"

/* All letters that lose marks lie below this. */
#define N_PLAIN_LETTERS 0x2000

typedef struct
{
  char text[3];
  guint8 len; /* 0 where the letter stays */
} Plain;

static gboolean
sheds_marks (gunichar c)
{
  if (c < 0x80)
    return g_ascii_isalpha (c);
  GUnicodeScript script = g_unichar_get_script (c);
  return script == G_UNICODE_SCRIPT_LATIN || script == G_UNICODE_SCRIPT_GREEK;
}

static Plain
describe_plain (gunichar c)
{
  static const struct
  {
    gunichar letter;
    Plain plain;
  } spelled[] = {
    { 0xe6, { "ae", 2 } }, { 0xc6, { "AE", 2 } }, { 0x153, { "oe", 2 } }, { 0x152, { "OE", 2 } },
    { 0xf8, { "o", 1 } },  { 0xd8, { "O", 1 } },  { 0x142, { "l", 1 } },  { 0x141, { "L", 1 } },
    { 0x111, { "d", 1 } }, { 0x110, { "D", 1 } }, { 0x131, { "i", 1 } },  { 0x451, { "е", 2 } },
    { 0x401, { "Е", 2 } },
  };
  gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH] = { c };
  if (g_unichar_isalpha (c) && sheds_marks (c))
    g_unichar_fully_decompose (c, FALSE, parts, G_N_ELEMENTS (parts));
  for (guint i = 0; i < G_N_ELEMENTS (spelled); i++)
    if (spelled[i].letter == parts[0])
      return spelled[i].plain;

  Plain plain = { "", 0 };
  if (parts[0] != c)
    plain.len = g_unichar_to_utf8 (parts[0], plain.text);
  return plain;
}

static const Plain *
get_plain_letters (void)
{
  static Plain *letters;
  Plain *known = __atomic_load_n (&letters, __ATOMIC_ACQUIRE);
  if (G_LIKELY (known != NULL))
    return known;

  Plain *made = g_new (Plain, N_PLAIN_LETTERS);
  for (gunichar c = 0; c < N_PLAIN_LETTERS; c++)
    made[c] = describe_plain (c);
  if (!g_atomic_pointer_compare_and_exchange (&letters, NULL, made))
    g_free (made);
  return g_atomic_pointer_get (&letters);
}

static gsize
drop_accents (char *loose, CwText key)
{
  const char *in = key.data, *end = in + key.len;
  char *out = loose;
  gunichar base = 0;

  while (in < end)
    {
      if ((gint8) *in >= 0)
        {
          base = (guint8) (*out++ = *in++);
          continue;
        }
      const char *start = in;
      gunichar c = cw_utf8_take (&in);
      const Plain *plain = c < N_PLAIN_LETTERS ? &get_plain_letters ()[c] : NULL;
      if (plain != NULL && plain->len > 0)
        out = mempcpy (out, plain->text, plain->len);
      else if (c == 0x3000 || (c >= 0xff01 && c <= 0xff60) || (c >= 0xffe0 && c <= 0xffe6))
        {
          /* The full-width macron alone would come apart into two characters. */
          if (c != 0xffe3)
            g_unichar_fully_decompose (c, TRUE, &c, 1);
          out += g_unichar_to_utf8 (c != 0xffe3 ? c : 0xaf, out);
        }
      else if (g_unichar_ismark (c) && sheds_marks (base))
        continue;
      else
        out = (char *) memmove (out, start, in - start) + (in - start);
      base = c;
    }
  return out - loose;
}

static inline gboolean
is_digit_at (const char *at, const char *end)
{
  return at < end && *at >= '0' && *at <= '9';
}

static inline gboolean
is_point_at (const char *at, const char *end)
{
  return at < end && (*at == '.' || *at == ',') && is_digit_at (at + 1, end);
}

/* Whether a number follows a sign, perhaps after the symbol of a currency. */
static gboolean
number_follows (const char *at, const char *end)
{
  const char *next = at;
  if (at < end && g_unichar_type (cw_utf8_take (&next)) == G_UNICODE_CURRENCY_SYMBOL)
    at = next;
  return is_digit_at (at, end) || is_point_at (at, end);
}

/* Copies a number's digits and its point: the last separator, unless that is one of several alike,
 * which only group the digits. */
static char *
copy_number (char *out, const char **in, const char *end)
{
  const char *at = *in, *last = NULL;
  guint n_points = 0, n_commas = 0;
  for (; is_digit_at (at, end) || is_point_at (at, end); at++)
    if (!is_digit_at (at, end))
      {
        last = at;
        ++*(*at == '.' ? &n_points : &n_commas);
      }
  if (last != NULL && (*last == '.' ? n_points : n_commas) > 1)
    last = NULL;
  for (; *in < at; ++*in)
    if (*in == last || is_digit_at (*in, end))
      *out++ = **in;
  return out;
}

/* Digits that follow a letter, as in A10.1, are a code and no number. */
static gsize
drop_punctuation (char *loose, CwText key)
{
  const char *in = key.data, *end = in + key.len;
  char *out = loose;
  gboolean in_word = FALSE;

  while (in < end)
    {
      if ((guint8) ((*in | 0x20) - 'a') < 26 || (in_word && is_digit_at (in, end)))
        {
          *out++ = *in++;
          in_word = TRUE;
          continue;
        }
      if (!in_word && (is_digit_at (in, end) || (*in == '.' && is_point_at (in, end))))
        {
          out = copy_number (out, &in, end);

          /* Ledgers put the minus last. */
          if (in + 1 == end && *in == '-')
            *out++ = *in++;
          in_word = TRUE;
          continue;
        }

      const char *start = in;
      gunichar c = cw_utf8_take (&in);
      if (!in_word && (c == '-' || c == '+' || c == 0x2212) && number_follows (in, end))
        *out++ = c == '+' ? '+' : '-';
      in_word = c >= 0x80 && (g_unichar_isalnum (c) || (in_word && g_unichar_ismark (c)));
      if (in_word)
        out = (char *) memmove (out, start, in - start) + (in - start);
    }
  return out - loose;
}

static inline gboolean
is_ascii (CwText text)
{
  guint high = 0;
  for (gsize i = 0; i < text.len; i += CW_VECTOR_SIZE)
    high |= cw_vector_mask (cw_vector_load (text.data + i)) &
            ((1U << MIN (text.len - i, CW_VECTOR_SIZE)) - 1);
  return high == 0;
}

/* Most keys are short and ASCII by now, and have no digits. For those it does what
 * drop_punctuation() would, without a branch for each character. Returns FALSE, having written
 * nothing, for any other. */
static inline gboolean
keep_letters (char *loose, CwText key, gsize *len)
{
  if (key.len > 2 * CW_VECTOR_SIZE)
    return FALSE;
  guint64 letters = 0, others = 0, all = (G_GUINT64_CONSTANT (1) << key.len) - 1;
  for (guint at = 0; at < 2 * CW_VECTOR_SIZE; at += CW_VECTOR_SIZE)
    {
      CwVector bytes = cw_vector_load (key.data + at), lower = bytes | 0x20;
      letters |= (guint64) cw_vector_mask ((lower >= 'a') & (lower <= 'z')) << at;
      others |= (guint64) cw_vector_mask ((bytes < 0) | ((bytes >= '0') & (bytes <= '9'))) << at;
    }
  if ((others & all) != 0)
    return FALSE;

  char *out = loose;
  for (letters &= all; letters != 0; letters &= letters - 1)
    *out++ = key.data[__builtin_ctzll (letters)];
  *len = out - loose;
  return TRUE;
}

gsize
cw_text_loosen (char *loose, CwText key, CwSameness flags)
{
  if ((flags & CW_SAME_ACCENTS) && !is_ascii (key))
    key = (CwText){ loose, drop_accents (loose, key) };
  gsize len;
  if (flags & CW_SAME_PUNCTUATION)
    return keep_letters (loose, key, &len) ? len : drop_punctuation (loose, key);
  memmove (loose, key.data, key.len);
  return key.len;
}
