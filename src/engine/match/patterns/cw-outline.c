#include "match/patterns/cw-outline.h"

#include "table/cw-text-key.h"

#define LETTERS G_CSET_a_2_z G_CSET_A_2_Z

typedef struct
{
  const char *at;
  GArray *items;
  guint n_captures;
} Parser;

static gboolean
take (Parser *parser, const char *text)
{
  if (!g_str_has_prefix (parser->at, text))
    return FALSE;
  parser->at += strlen (text);
  return TRUE;
}

/* Takes any characters of @set, and then @end. */
static gboolean
take_run (Parser *parser, const char *set, const char *end)
{
  parser->at += strspn (parser->at, set);
  return take (parser, end);
}

static gboolean
take_count (Parser *parser, guint *count)
{
  char *end;
  if (!g_ascii_isdigit (*parser->at))
    return FALSE;
  *count = g_ascii_strtoull (parser->at, &end, 10);
  parser->at = end;
  return TRUE;
}

static gboolean
parse_repeat (Parser *parser, CwItem *item)
{
  char sign = *parser->at;
  if (take (parser, "{"))
    {
      if (!take_count (parser, &item->min))
        return FALSE;
      item->max = item->min;
      if (take (parser, ",") && !take_count (parser, &item->max))
        item->max = G_MAXUINT;
      if (!take (parser, "}"))
        return FALSE;
    }
  else if (take (parser, "*") || take (parser, "+") || take (parser, "?"))
    {
      item->min = sign == '+';
      item->max = sign == '?' ? 1 : G_MAXUINT;
    }
  else
    return TRUE;

  if (take (parser, "?"))
    item->repeat = CW_REPEAT_LAZY;
  else if (take (parser, "+"))
    item->repeat = CW_REPEAT_POSSESSIVE;
  return item->kind <= CW_ITEM_OPEN_SPECIAL || item->kind == CW_ITEM_BACKREFERENCE;
}

static gboolean
parse_escape (Parser *parser, CwItem *item)
{
  gunichar c = item->c = cw_utf8_take (&parser->at);
  if (c >= 0x80 || !g_ascii_isalnum (c))
    return TRUE;

  item->kind = CW_ITEM_CLASS;
  if (c == 'p' || c == 'P')
    return take (parser, "{") ? take_run (parser, LETTERS "^_&", "}")
                              : g_ascii_isalpha (*parser->at++);
  if (c == 'x')
    return take (parser, "{") && take_run (parser, G_CSET_DIGITS "abcdefABCDEF", "}");
  if (c >= '1' && c <= '9' && !g_ascii_isdigit (*parser->at))
    item->kind = CW_ITEM_BACKREFERENCE;
  else if (c == 'b' || c == 'B')
    item->kind = c == 'b' ? CW_ITEM_BOUNDARY : CW_ITEM_NO_BOUNDARY;
  else if (c == 'A' || c == 'z' || c == 'Z')
    item->kind = c == 'A' ? CW_ITEM_START : CW_ITEM_END;
  else
    return strchr ("dDhHsSvVwWfnrt", (int) c) != NULL;
  return TRUE;
}

static gboolean
parse_class (Parser *parser)
{
  take (parser, "^");
  take (parser, "]");
  while (!take (parser, "]"))
    {
      if (take (parser, "[:"))
        {
          if (!take_run (parser, LETTERS "^", ":]"))
            return FALSE;
          continue;
        }
      if (take (parser, "\\") && strchr ("QEc", *parser->at) != NULL)
        return FALSE;
      if (*parser->at++ == '\0')
        return FALSE;
    }
  return TRUE;
}

static gboolean
parse_opening (Parser *parser, CwItem *item)
{
  item->kind = CW_ITEM_OPEN;
  if (take (parser, "?:"))
    return TRUE;
  if (take (parser, "?=") || take (parser, "?!") || take (parser, "?<=") || take (parser, "?<!") ||
      take (parser, "?>"))
    {
      item->kind = CW_ITEM_OPEN_SPECIAL;
      return TRUE;
    }
  item->capture = ++parser->n_captures;
  if (take (parser, "?<") || take (parser, "?P<"))
    return take_run (parser, LETTERS G_CSET_DIGITS "_", ">");
  return *parser->at != '?' && *parser->at != '*';
}

static gboolean
parse_item (Parser *parser, CwItem *item)
{
  item->c = cw_utf8_take (&parser->at);
  switch (item->c)
    {
    case '\\':
      return parse_escape (parser, item);
    case '(':
      return parse_opening (parser, item);
    case '[':
      item->kind = CW_ITEM_CLASS;
      return parse_class (parser);
    case '.':
      item->kind = CW_ITEM_CLASS;
      return TRUE;
    case '|':
      item->kind = CW_ITEM_OR;
      return TRUE;
    case '^':
      item->kind = CW_ITEM_START;
      return TRUE;
    case '$':
      item->kind = CW_ITEM_END;
      return TRUE;
    default:
      return item->c >= 0x80 || strchr ("*+?{", (int) item->c) == NULL;
    }
}

/* Adds @opening and all up to its closing bracket. PCRE2 has limited how deep they nest. */
static gboolean
parse_group (Parser *parser, CwItem opening)
{
  guint open = parser->items->len;
  g_array_append_val (parser->items, opening);
  while (*parser->at != '\0' && !take (parser, ")"))
    {
      CwItem item = { CW_ITEM_CHAR, { parser->at }, .min = 1, .max = 1 };
      guint index = parser->items->len;
      if (!parse_item (parser, &item))
        return FALSE;
      item.source.len = parser->at - item.source.data;
      if (item.kind != CW_ITEM_OPEN && item.kind != CW_ITEM_OPEN_SPECIAL)
        g_array_append_val (parser->items, item);
      else if (!parse_group (parser, item))
        return FALSE;
      if (!parse_repeat (parser, &g_array_index (parser->items, CwItem, index)))
        return FALSE;
    }

  CwItem closing = { CW_ITEM_CLOSE };
  g_array_index (parser->items, CwItem, open).close = parser->items->len;
  g_array_append_val (parser->items, closing);
  return TRUE;
}

gboolean
cw_outline_parse (CwOutline *outline, const char *pattern)
{
  Parser parser = { pattern, g_array_new (FALSE, FALSE, sizeof (CwItem)) };
  outline->items = parser.items;
  outline->caseless = take (&parser, "(?i)");
  return parse_group (&parser, (CwItem){ CW_ITEM_OPEN, .min = 1, .max = 1 });
}

void
cw_outline_clear (CwOutline *outline)
{
  g_clear_pointer (&outline->items, g_array_unref);
}

static void
need_clear (gpointer need)
{
  g_string_free (((CwNeed *) need)->text, TRUE);
}

static GArray *
needs_new (void)
{
  GArray *needs = g_array_new (FALSE, FALSE, sizeof (CwNeed));
  g_array_set_clear_func (needs, need_clear);
  return needs;
}

/* How much of a chance text a set of needs rules out: as much as its weakest does. One place to
 * look is worth about two more characters. */
static gsize
weigh (GArray *needs)
{
  gsize weight = needs->len > 0 ? G_MAXSIZE : 0;
  for (guint i = 0; i < needs->len; i++)
    {
      const CwNeed *need = &g_array_index (needs, CwNeed, i);
      weight = MIN (weight, need->text->len + (need->at_start ? 2 : 0));
    }
  return weight;
}

/* The run of characters that starts at *@i, whose last item that becomes. */
static GArray *
needs_of_run (const CwItem *items, guint *i, gboolean at_start)
{
  GArray *needs = needs_new ();
  CwNeed need = { g_string_new (NULL), at_start };
  g_string_append_unichar (need.text, items[*i].c);
  while (items[*i].max == 1 && items[*i + 1].kind == CW_ITEM_CHAR && items[*i + 1].min > 0)
    g_string_append_unichar (need.text, items[++*i].c);
  return g_array_append_val (needs, need);
}

static GArray *needs_of_group (const CwItem *items, guint open, gboolean at_start);

static GArray *
needs_of_branch (const CwItem *items, guint first, guint end, gboolean at_start)
{
  GArray *best = needs_new ();
  for (guint i = first; i < end; i = cw_items_next (items, i))
    {
      g_autoptr (GArray) needs = NULL;
      if (items[i].min > 0 && items[i].kind == CW_ITEM_CHAR)
        needs = needs_of_run (items, &i, at_start);
      else if (items[i].min > 0 && items[i].kind == CW_ITEM_OPEN)
        needs = needs_of_group (items, i, at_start);
      at_start = items[i].kind == CW_ITEM_START;
      if (needs != NULL && weigh (needs) > weigh (best))
        {
          g_array_unref (best);
          best = g_steal_pointer (&needs);
        }
    }
  return best;
}

static GArray *
needs_of_group (const CwItem *items, guint open, gboolean at_start)
{
  GArray *all = needs_new ();
  for (guint first = open + 1, end; first <= items[open].close; first = end + 1)
    {
      end = cw_items_end_of_branch (items, first);
      g_autoptr (GArray) needs = needs_of_branch (items, first, end, at_start);
      if (needs->len == 0)
        return g_array_set_size (all, 0);
      g_array_set_clear_func (needs, NULL);
      g_array_append_vals (all, needs->data, needs->len);
    }
  return all;
}

GArray *
cw_outline_list_needs (const CwOutline *outline)
{
  return needs_of_group ((const CwItem *) outline->items->data, 0, FALSE);
}

gboolean
cw_outline_is_anchored (const CwOutline *outline)
{
  const CwItem *items = (const CwItem *) outline->items->data;
  for (guint first = 1; first <= items[0].close; first = cw_items_end_of_branch (items, first) + 1)
    if (items[first].kind != CW_ITEM_START)
      return FALSE;
  return TRUE;
}
