/* Tells the symbols that are part of a keyword from the punctuation round its words. */

#include "match/contains/cw-edges.h"

#include "table/cw-text-key.h"

/* Walks away from a word. */
typedef struct
{
  const char *at, *limit;
  gboolean after;
} Walk;

/* What stands on one side of a word. */
typedef struct
{
  CwEdge edge;
  gboolean by_digit;
  gunichar beyond; /* the character after the symbols, or 0 */
  Walk rest;       /* from there on */
} Side;

static gunichar
take (Walk *walk)
{
  if (walk->at == walk->limit)
    return 0;
  return cw_unichar_get_plain_symbol (walk->after ? cw_utf8_take (&walk->at)
                                                  : cw_utf8_take_back (&walk->at));
}

static gunichar
peek (Walk walk)
{
  return take (&walk);
}

/* Trade mark signs are written or left out at will, so they do not count. */
static gboolean
is_symbol (gunichar c)
{
  if (c < 0x80)
    return c != 0 && strchr ("#$%+<=>@", c) != NULL;
  GUnicodeType type = g_unichar_type (c);
  return c == 0x2030 || type == G_UNICODE_CURRENCY_SYMBOL || type == G_UNICODE_MATH_SYMBOL ||
         (type == G_UNICODE_OTHER_SYMBOL && c != 0xa9 && c != 0xae && c != 0x2120 && c != 0x2122);
}

static gboolean
is_single (CwText word)
{
  return word.len == (gsize) g_utf8_skip[(guint8) word.data[0]];
}

static Side
read_side (CwText text, CwText word, gboolean after)
{
  const char *start = word.data, *end = start + word.len;
  Walk walk = { after ? end : start, after ? text.data + text.len : text.data, after };
  Side side = { { .after = after } };
  side.by_digit = g_unichar_isdigit (peek ((Walk){ walk.at, after ? start : end, !after }));

  gunichar c = take (&walk), *symbols = side.edge.symbols;
  side.edge.in_number = side.by_digit &&
                        (c == '.' || c == ',' || c == '/' || c == ':' || c == '-') &&
                        g_unichar_isdigit (peek (walk));

  /* As in 1.5, A-, -5 and .NET. */
  if (side.edge.in_number || (c == '-' && (after || side.by_digit)) || (c == '.' && !after))
    {
      symbols[0] = c == ',' ? '.' : c;
      c = take (&walk);
    }
  else
    {
      /* A star is part of A* and 5*. After a longer word it is padding, as on bank statements. */
      gboolean stars = after && c == '*' && is_single (word);
      for (; cw_unichar_is_space (c); c = take (&walk))
        side.edge.spaced = TRUE;
      for (guint n = 0; n < CW_MOST_EDGE_SYMBOLS && (stars ? c == '*' : is_symbol (c));
           c = take (&walk))
        symbols[n++] = c;
    }
  side.beyond = c;
  side.rest = walk;
  return side;
}

/* Whether the symbols on this @side of a word belong to the keyword, as in C++. The side is @inner
 * if another word follows in that direction. */
static gboolean
counts (const Side *side, gboolean inner)
{
  const CwEdge *edge = &side->edge;
  gunichar symbol = edge->symbols[0];
  gboolean joins = g_unichar_isalnum (side->beyond), alone = edge->symbols[1] == 0;

  if (symbol == 0 || edge->in_number)
    return symbol != 0 && edge->after;
  if (edge->spaced)
    return !joins && (!inner || (side->by_digit && symbol != '#'));
  if (symbol == '.' || symbol == '-' || symbol == '*')
    return !joins && !(alone && side->beyond == symbol);

  /* In Marks+Spencer it stands for "and", and in "store #12" for "number". */
  if (symbol == '+' && alone && joins)
    return side->by_digit;
  return !(symbol == '#' && inner && !edge->after && side->by_digit);
}

static guint
count_symbols (const CwEdge *edge)
{
  guint n = 0;
  while (edge->symbols[n] != 0)
    n++;
  return n;
}

static gboolean
is_number (CwText word)
{
  return cw_text_strip (word, g_unichar_isdigit).len == 0;
}

guint
cw_edges_read (GArray *edges, CwText keyword, const CwWordList *words)
{
  guint n_characters = 0, first = edges->len;
  for (guint i = 0; i < 2 * words->n; i++)
    {
      gboolean inner = i > 0 && i + 1 < 2 * words->n;
      Side side = read_side (keyword, words->all[i / 2], i % 2);
      if (!counts (&side, inner))
        continue;
      side.edge.word = i / 2;
      side.edge.spaced |= side.by_digit && strchr ("+#@", MIN (side.edge.symbols[0], 0x7f)) == NULL;
      n_characters += count_symbols (&side.edge);
      g_array_append_val (edges, side.edge);
    }

  /* 5 mg is not in 2.5 mg, nor $5 in $5.99. A bare number is a word like any other. */
  gboolean has_symbols = edges->len > first;
  CwEdge head = { 0, FALSE }, tail = { words->n - 1, TRUE };
  if (read_side (keyword, words->all[0], FALSE).by_digit && words->all[0].data == keyword.data &&
      (has_symbols || words->n > 1 || !is_number (words->all[0])))
    g_array_append_val (edges, head);
  if (has_symbols && is_number (words->all[tail.word]))
    g_array_append_val (edges, tail);
  return n_characters;
}

/* Whether the number goes on past @side, with more than the zeros of $5.00. */
static gboolean
goes_on (const Side *side)
{
  if (!side->edge.in_number || !side->edge.after)
    return side->edge.in_number && side->edge.symbols[0] != '-';

  Walk walk = side->rest;
  gunichar c = side->beyond;
  for (guint n = 0; n < 2 && c == '0'; n++)
    c = take (&walk);
  return side->edge.symbols[0] == '.' && g_unichar_isdigit (c);
}

static gboolean
fits (const CwEdge *edge, CwText cell, CwText word)
{
  Side side = read_side (cell, word, edge->after);
  const gunichar *found = side.edge.symbols;
  gunichar symbol = edge->symbols[0];
  guint n = count_symbols (edge);

  if (n == 0)
    return !goes_on (&side);
  if (edge->in_number && symbol == '-')
    return !side.edge.in_number || found[0] == '-';
  if ((side.edge.spaced && !edge->spaced) || side.edge.in_number != edge->in_number ||
      memcmp (found, edge->symbols, n * sizeof *found) != 0 || found[n] == found[n - 1])
    return FALSE;

  /* The hyphens of B-5 and A-Team are no signs, but INV- is in INV-12. */
  return symbol != '-' || !(edge->after ? is_single (word) && g_unichar_isalpha (side.beyond)
                                        : g_unichar_isalnum (side.beyond));
}

gboolean
cw_edges_fit (const CwEdge *edges, guint n, CwText cell, const CwText *first)
{
  for (guint i = 0; i < n; i++)
    if (!fits (&edges[i], cell, first[edges[i].word]))
      return FALSE;
  return TRUE;
}

void
cw_word_list_add_symbols (CwWordList *words, CwText text)
{
  gunichar last = 0;
  for (const char *at = text.data, *next = at; at < text.data + text.len; at = next)
    {
      gunichar c = cw_utf8_take (&next);
      if (is_symbol (c) && c == last)
        words->all[words->n - 1].len += next - at;
      else if (is_symbol (c))
        cw_word_list_add (words, (CwText){ at, next - at });
      last = c;
    }
}
