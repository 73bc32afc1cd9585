/* Takes the punctuation out of a key, but for that which gives a number or a name its meaning.
 * Nothing grows, so it can be done in place, as long as nothing is read again once it is passed. */

#include "table/cw-text-punctuation.h"

#include "table/cw-text-key.h"
#include "table/cw-vector.h"

/* More numbers than this in a row are a code. */
#define MOST_PARTS 3

/* A phone number has at least this many digits. */
#define LONG_CODE 7

typedef struct
{
  const char *in, *end;
  char *out;
  char *word;      /* where the latest word starts in the result */
  gunichar last;   /* of that word; 0 before the first */
  gboolean quoted; /* a quotation mark has been passed, so the next is no unit */
} Cursor;

/* One of the numbers in 1/2, 10-20 or 555-0123. */
typedef struct
{
  CwText text;
  guint n_digits;
  gboolean has_point;
  char joiner; /* to the next: a mark, a space, or 0 for none */
  const char *next;
} Part;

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

static inline gboolean
is_among (gunichar c, const char *ascii)
{
  return c != 0 && c < 0x80 && strchr (ascii, c) != NULL;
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

static Part
read_part (const char *at, const char *end)
{
  Part part = { { at, 0 } };
  for (; is_digit_at (at, end) || is_point_at (at, end); at++)
    part.n_digits += is_digit_at (at, end);
  part.text.len = at - part.text.data;
  part.has_point = part.n_digits < part.text.len;

  char joiner = 0;
  while (at < end && !is_digit_at (at, end))
    {
      gunichar c = cw_unichar_get_plain_symbol (cw_utf8_take (&at));
      if (cw_unichar_is_space (c))
        joiner = joiner != 0 ? joiner : ' ';
      else if (joiner <= ' ' && is_among (c, "-/:,;&*^'"))
        joiner = c;
      else
        return part;
    }
  part.joiner = at < end ? joiner : 0;
  part.next = at;
  return part;
}

/* As in 1 000 and 1'000. */
static gboolean
groups_thousands (const Part *part, const Part *next)
{
  return (part->joiner == ' ' || part->joiner == '\'') && !part->has_point &&
         (next->n_digits == 3 || (next->n_digits > 3 && !g_ascii_isdigit (next->text.data[3])));
}

static gboolean
ends_in (const Part *part, const char *digits)
{
  gsize len = strlen (digits);
  return part->text.len >= len && memcmp (part->text.data + part->text.len - len, digits, len) == 0;
}

/* As in 50-100 and 1000-1999, and seldom in a postcode or a phone number. */
static gboolean
are_round_bounds (const Part *low, const Part *high)
{
  gboolean is_short = low->n_digits + high->n_digits < LONG_CODE;
  gboolean rises = low->n_digits != high->n_digits
                       ? low->n_digits < high->n_digits
                       : memcmp (low->text.data, high->text.data, low->n_digits) < 0;
  gboolean starts_round =
      low->n_digits == 1 || ends_in (low, "00") || ends_in (low, "01") ||
      (is_short && (ends_in (low, "0") || ends_in (low, "1") || ends_in (low, "5")));
  gboolean ends_round =
      ends_in (high, "00") || ends_in (high, "99") ||
      (is_short && low->n_digits == high->n_digits && (ends_in (high, "0") || ends_in (high, "9")));
  return rises && starts_round && ends_round && high->text.data[0] != '0';
}

/* Whether the marks between @n @parts matter, as in 1/2, or only ease reading, as in 555-0123. */
static gboolean
is_measure (const Part *parts, guint n)
{
  guint n_digits = 0, shortest = G_MAXUINT;
  for (guint i = 0; i < n; i++)
    {
      n_digits += parts[i].n_digits;
      shortest = MIN (shortest, parts[i].n_digits);
    }
  for (guint i = 0; i + 1 < n; i++)
    if (!is_among (parts[i].joiner, " -'") &&
        (parts[i].joiner != '/' || n_digits < LONG_CODE || parts[0].n_digits == 1))
      return TRUE;

  /* Only the marks tell 1-12-2024 from 11-2-2024. */
  if (n > 2)
    return shortest == 1 && parts[1].n_digits <= 2 && n_digits <= LONG_CODE;
  if (parts[0].has_point || parts[1].has_point)
    return TRUE;
  if (parts[0].joiner == ' ')
    return shortest == 1 && n_digits <= 4;
  if (parts[0].n_digits > 1 && parts[0].text.data[0] == '0')
    return FALSE;
  return n_digits <= 4 || are_round_bounds (&parts[0], &parts[1]);
}

/* Whether the full stops of 1.2.3 or 1.12.2024 do more than group the digits. */
static gboolean
has_levels (CwText number, guint n_stops)
{
  for (gsize i = 0; n_stops > 1 && i + 1 < number.len; i++)
    if (number.data[i] == '.' && (i + 2 == number.len || number.data[i + 2] == '.'))
      return TRUE;
  return n_stops == 2 && number.len > 4 && number.data[1] == '.' && number.data[4] == '.';
}

/* Copies a number's digits and its point: the last separator, unless that is one of several alike,
 * which only group the digits. */
static char *
copy_number (char *out, CwText number)
{
  const char *end = number.data + number.len, *last = NULL;
  guint n_stops = 0, n_commas = 0;
  for (const char *at = number.data; at < end; at++)
    if (!g_ascii_isdigit (*at))
      {
        last = at;
        ++*(*at == '.' ? &n_stops : &n_commas);
      }
  if (last != NULL && (*last == '.' ? n_stops : n_commas) > 1)
    last = NULL;

  gboolean levels = has_levels (number, n_stops);
  for (const char *at = number.data; at < end; at++)
    if (at == last || g_ascii_isdigit (*at))
      *out++ = *at;
    else if (levels)
      *out++ = '/';
  return out;
}

/* Copies the numbers that follow each other from here on. With @is_code they are no measure. */
static void
copy_numbers (Cursor *at, gboolean is_code)
{
  Part parts[MOST_PARTS] = { read_part (at->in, at->end) };
  guint n = 1;
  for (; n < MOST_PARTS && parts[n - 1].joiner != 0; n++)
    parts[n] = read_part (parts[n - 1].next, at->end);

  gboolean keeps = !is_code && n > 1 && parts[n - 1].joiner == 0 && is_measure (parts, n);
  char joiners[MOST_PARTS] = { 0 };
  for (guint i = 0; keeps && i + 1 < n; i++)
    if (!groups_thousands (&parts[i], &parts[i + 1]))
      joiners[i] = n > 2 && parts[i].joiner == '-' ? '/' : parts[i].joiner;

  Part part = parts[0];
  for (guint i = 0;; i++, part = read_part (part.next, at->end))
    {
      at->out = copy_number (at->out, part.text);
      if (part.joiner == 0)
        break;
      if (i < n && joiners[i] != 0)
        *at->out++ = joiners[i];
    }
  at->in = part.text.data + part.text.len;
  at->last = '0';
}

/* Whether @c makes another quantity of a number beside it. */
static gboolean
qualifies_number (gunichar c)
{
  if (c < 0x80)
    return is_among (c, "$%+<>~");
  GUnicodeType type = g_unichar_type (c);
  return type == G_UNICODE_CURRENCY_SYMBOL || type == G_UNICODE_MATH_SYMBOL || c == 0x2030; /* ‰ */
}

/* All that stands between two words. */
typedef struct
{
  const char *start, *end;
  gunichar after; /* 0 at the end of the text */
  gboolean after_number, by_number;
} Gap;

static Gap
read_gap (const Cursor *at)
{
  Gap gap = { at->in, at->in };
  for (const char *next = at->in; gap.end < at->end; gap.end = next)
    {
      gunichar c = cw_utf8_take (&next);
      gboolean attached = gap.end == gap.start && at->last != 0;
      if (g_unichar_isalnum (c) || (c == '.' && !attached && is_digit_at (next, at->end)))
        {
          gap.after = c == '.' ? '0' : c;
          break;
        }
    }
  gap.after_number = g_unichar_isdigit (at->last);
  gap.by_number = gap.after_number || g_unichar_isdigit (gap.after);
  return gap;
}

/* Whether the symbol @c, which ends at at->in, stays in the key. It is @attached if everything
 * between the previous word and it has stayed too. */
static gboolean
symbol_counts (const Cursor *at, const Gap *gap, gunichar c, gboolean attached)
{
  gboolean joins = at->in == gap->end && gap->after != 0;
  switch (c)
    {
    case '-': /* -5, a ledger's 5-, and the grade A- */
      return attached ? at->in == at->end && (gap->after_number || at->out - at->word <= 3)
                      : number_follows (at->in, at->end);
    case '+':
      return gap->by_number || (attached && !joins);
    case '#':
      return attached && !joins && at->out - at->word == 1;
    case '=':
      return gap->by_number && at->out > at->word && is_among (at->out[-1], "<>");
    case '\'':
    case '"':
      return attached && gap->after_number && !joins && !at->quoted;
    case 0xb0: /* ° */
      return gap->after_number;
    case '.':
    case ',':
    case '/':
    case ':': /* between the digits of other scripts */
      return attached && joins && gap->after_number && gap->after >= 0x80 &&
             g_unichar_isdigit (gap->after);
    default:
      return gap->by_number && qualifies_number (c);
    }
}

/* Returns whether the gap is just a hyphen or a slash after a word, as in the code AB-1-2. */
static gboolean
copy_gap (Cursor *at)
{
  Gap gap = read_gap (at);
  gboolean attached = at->last != 0;
  gboolean links = attached && gap.end == gap.start + 1 && is_among (*gap.start, "-/._");
  while (at->in < gap.end)
    {
      gunichar c = cw_unichar_get_plain_symbol (cw_utf8_take (&at->in));
      gboolean counts = symbol_counts (at, &gap, c, attached);
      attached &= counts;
      at->quoted |= !counts && (c == '"' || c == '\'');
      if (counts && (c == 0x2264 || c == 0x2265))
        at->out = mempcpy (at->out, c == 0x2264 ? "<=" : ">=", 2);
      else if (counts)
        at->out += g_unichar_to_utf8 (c, at->out);
    }
  return links;
}

/* Digits that follow a letter, as in A10.1, are a code and no number. */
static void
copy_letters (Cursor *at)
{
  for (const char *next = at->in; next < at->end; at->in = next)
    {
      gunichar c = cw_utf8_take (&next);
      if (c < 0x80 ? !g_ascii_isalnum (c) : !g_unichar_isalnum (c) && !g_unichar_ismark (c))
        return;
      while (at->in < next)
        *at->out++ = *at->in++;
      at->last = c;
    }
}

static gsize
drop_punctuation (char *loose, CwText key)
{
  Cursor at = { key.data, key.data + key.len, loose, loose };
  for (gboolean linked = copy_gap (&at); at.in < at.end; linked = copy_gap (&at))
    {
      at.word = at.out;
      if (is_digit_at (at.in, at.end) || *at.in == '.')
        copy_numbers (&at, linked);
      copy_letters (&at);
    }
  return at.out - loose;
}

/* Most keys are short and ASCII by now, and have no digits. For those it does what
 * drop_punctuation() would, without a branch for each character. Returns FALSE, having written
 * nothing, for any other. */
static inline gboolean
keep_letters (char *loose, CwText key, gsize *len)
{
  if (key.len > 2 * CW_VECTOR_SIZE || key.len == 0 || key.data[key.len - 1] == '-')
    return FALSE;
  guint64 letters = 0, others = 0, all = (G_GUINT64_CONSTANT (1) << key.len) - 1;
  for (guint at = 0; at < 2 * CW_VECTOR_SIZE; at += CW_VECTOR_SIZE)
    {
      CwVector bytes = cw_vector_load (key.data + at), lower = bytes | 0x20;
      CwVector plus_or_hash = (bytes | ('+' ^ '#')) == '+';
      letters |= (guint64) cw_vector_mask ((lower >= 'a') & (lower <= 'z')) << at;
      others |= (guint64) cw_vector_mask (bytes | plus_or_hash | ((bytes >= '0') & (bytes <= '9')))
                << at;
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
cw_text_drop_punctuation (char *loose, CwText key)
{
  gsize len;
  return keep_letters (loose, key, &len) ? len : drop_punctuation (loose, key);
}
