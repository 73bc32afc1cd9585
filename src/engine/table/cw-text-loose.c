/* Takes the accents and the punctuation out of a key. Nothing grows, so it can be done in place. */

#include "table/cw-text-key.h"
#include "table/cw-text-punctuation.h"
#include "table/cw-vector.h"

/* Every letter that can lose an accent is below this. */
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

static inline gboolean
is_full_width (gunichar c)
{
  return c == 0x3000 || (c >= 0xff01 && c <= 0xff60) || (c >= 0xffe0 && c <= 0xffe6);
}

static gunichar
narrow (gunichar c)
{
  /* The full-width macron alone would come apart into two characters. */
  if (c == 0xffe3)
    return 0xaf;
  g_unichar_fully_decompose (c, TRUE, &c, 1);
  return c;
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
      else if (is_full_width (c))
        out += g_unichar_to_utf8 (c = narrow (c), out);
      else if (g_unichar_ismark (c) && sheds_marks (base))
        continue;
      else
        out = (char *) memmove (out, start, in - start) + (in - start);
      base = c;
    }
  return out - loose;
}

gunichar
cw_unichar_get_plain_symbol (gunichar c)
{
  static const gunichar twins[][2] = {
    { 0x66a, '%' },  { 0x2018, '\'' }, { 0x2019, '\'' }, { 0x201c, '"' }, { 0x201d, '"' },
    { 0x201e, '"' }, { 0x2032, '\'' }, { 0x2033, '"' },  { 0x2044, '/' }, { 0x2212, '-' },
    { 0x2215, '/' }, { 0x2236, ':' },  { 0x266f, '#' },
  };
  if (c < 0x80)
    return c;
  if (c >= 0x2010 && c <= 0x2015)
    return '-';
  if (is_full_width (c))
    return narrow (c);
  for (guint i = 0; i < G_N_ELEMENTS (twins); i++)
    if (twins[i][0] == c)
      return twins[i][1];
  return c;
}

gsize
cw_text_narrow_digits (char *key, gsize len)
{
  const char *in = key;
  char *out = key;
  while (in < key + len)
    if (key + len - in >= 3 && memcmp (in, "\xef\xbc", 2) == 0 && (guint8) (in[2] - 0x90) < 10)
      *out++ = narrow (cw_utf8_take (&in));
    else
      *out++ = *in++;
  return out - key;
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

gsize
cw_text_loosen (char *loose, CwText key, CwSameness flags)
{
  if ((flags & CW_SAME_ACCENTS) && !is_ascii (key))
    key = (CwText){ loose, drop_accents (loose, key) };
  if (flags & CW_SAME_PUNCTUATION)
    return cw_text_drop_punctuation (loose, key);
  memmove (loose, key.data, key.len);
  return key.len;
}
