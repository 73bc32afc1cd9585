#include "match/patterns/cw-outline.h"

#include "table/cw-text-key.h"

#define LETTERS G_CSET_a_2_z G_CSET_A_2_Z

typedef enum
{
  ITEM_CHAR,  /* one given character */
  ITEM_CLASS, /* one character of many */
  ITEM_BACKREFERENCE,
  ITEM_OPEN,
  ITEM_OPEN_SPECIAL, /* a lookaround or an atomic group */
  ITEM_OR,           /* this and those below cannot be repeated */
  ITEM_CLOSE,
  ITEM_START,
  ITEM_POSITION, /* the end, or the edge of a word */
} ItemKind;

typedef struct
{
  ItemKind kind;
  gunichar c;     /* a character, or the dot that is a class */
  guint min, max; /* a group's are on the item that opens it */
  guint close;    /* where a group's closing item is */
} Item;

typedef struct
{
  const char *at;
  GArray *items;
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
parse_repeat (Parser *parser, Item *item)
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

  /* Lazy or possessive, it needs the same text. */
  if (!take (parser, "?"))
    take (parser, "+");
  return item->kind < ITEM_OR;
}

static gboolean
parse_escape (Parser *parser, Item *item)
{
  gunichar c = item->c = cw_utf8_take (&parser->at);
  if (c >= 0x80 || !g_ascii_isalnum (c))
    return TRUE;

  item->kind = ITEM_CLASS;
  if (c == 'p' || c == 'P')
    return take (parser, "{") ? take_run (parser, LETTERS "^_&", "}")
                              : g_ascii_isalpha (*parser->at++);
  if (c == 'x')
    return take (parser, "{") && take_run (parser, G_CSET_DIGITS "abcdefABCDEF", "}");
  if (c >= '1' && c <= '9' && !g_ascii_isdigit (*parser->at))
    item->kind = ITEM_BACKREFERENCE;
  else if (strchr ("AbBzZ", (int) c) != NULL)
    item->kind = c == 'A' ? ITEM_START : ITEM_POSITION;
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
parse_opening (Parser *parser, Item *item)
{
  item->kind = ITEM_OPEN;
  if (take (parser, "?:"))
    return TRUE;
  if (take (parser, "?=") || take (parser, "?!") || take (parser, "?<=") || take (parser, "?<!") ||
      take (parser, "?>"))
    {
      item->kind = ITEM_OPEN_SPECIAL;
      return TRUE;
    }
  if (take (parser, "?<") || take (parser, "?P<"))
    return take_run (parser, LETTERS G_CSET_DIGITS "_", ">");
  return *parser->at != '?' && *parser->at != '*';
}

static gboolean
parse_item (Parser *parser, Item *item)
{
  item->c = cw_utf8_take (&parser->at);
  switch (item->c)
    {
    case '\\':
      return parse_escape (parser, item);
    case '(':
      return parse_opening (parser, item);
    case '[':
      item->kind = ITEM_CLASS;
      return parse_class (parser);
    case '.':
      item->kind = ITEM_CLASS;
      return TRUE;
    case '|':
      item->kind = ITEM_OR;
      return TRUE;
    case '^':
      item->kind = ITEM_START;
      return TRUE;
    case '$':
      item->kind = ITEM_POSITION;
      return TRUE;
    default:
      return item->c >= 0x80 || strchr ("*+?{", (int) item->c) == NULL;
    }
}

/* Adds @opening and all up to its closing bracket. GRegex has limited how deep they nest. */
static gboolean
parse_group (Parser *parser, Item opening)
{
  guint open = parser->items->len;
  g_array_append_val (parser->items, opening);
  while (*parser->at != '\0' && !take (parser, ")"))
    {
      Item item = { ITEM_CHAR, .min = 1, .max = 1 };
      guint index = parser->items->len;
      if (!parse_item (parser, &item))
        return FALSE;
      if (item.kind != ITEM_OPEN && item.kind != ITEM_OPEN_SPECIAL)
        g_array_append_val (parser->items, item);
      else if (!parse_group (parser, item))
        return FALSE;
      if (!parse_repeat (parser, &g_array_index (parser->items, Item, index)))
        return FALSE;
    }

  Item closing = { ITEM_CLOSE };
  g_array_index (parser->items, Item, open).close = parser->items->len;
  g_array_append_val (parser->items, closing);
  return TRUE;
}

/* Returns: (transfer full) (nullable): the whole pattern as one group, if it is understood */
static Item *
parse (const char *pattern)
{
  Parser parser = { pattern, g_array_new (FALSE, FALSE, sizeof (Item)) };
  take (&parser, "(?i)");
  gboolean understood = parse_group (&parser, (Item){ ITEM_OPEN, .min = 1, .max = 1 });
  return (Item *) g_array_free (parser.items, !understood);
}

/* The item after the one at @i, passing over a whole group. */
static guint
next_item (const Item *items, guint i)
{
  return MAX (items[i].close, i) + 1;
}

/* The ITEM_OR or ITEM_CLOSE that ends the alternative which starts at @i. */
static guint
end_of_branch (const Item *items, guint i)
{
  while (items[i].kind != ITEM_OR && items[i].kind != ITEM_CLOSE)
    i = next_item (items, i);
  return i;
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

/* How well a set of needs rules cells out: as well as its shortest text does. A text that must
 * start the cell counts as two characters longer. */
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

/* The run of characters that starts at *@i. Moves *@i to its last item. */
static GArray *
needs_of_run (const Item *items, guint *i, gboolean at_start)
{
  GArray *needs = needs_new ();
  CwNeed need = { g_string_new (NULL), at_start };
  g_string_append_unichar (need.text, items[*i].c);
  while (items[*i].max == 1 && items[*i + 1].kind == ITEM_CHAR && items[*i + 1].min > 0)
    g_string_append_unichar (need.text, items[++*i].c);
  return g_array_append_val (needs, need);
}

static GArray *needs_of_group (const Item *items, guint open, gboolean at_start);

static GArray *
needs_of_branch (const Item *items, guint first, guint end, gboolean at_start)
{
  GArray *best = needs_new ();
  for (guint i = first; i < end; i = next_item (items, i))
    {
      g_autoptr (GArray) needs = NULL;
      if (items[i].min > 0 && items[i].kind == ITEM_CHAR)
        needs = needs_of_run (items, &i, at_start);
      else if (items[i].min > 0 && items[i].kind == ITEM_OPEN)
        needs = needs_of_group (items, i, at_start);
      at_start = items[i].kind == ITEM_START;
      if (needs != NULL && weigh (needs) > weigh (best))
        {
          g_array_unref (best);
          best = g_steal_pointer (&needs);
        }
    }
  return best;
}

static GArray *
needs_of_group (const Item *items, guint open, gboolean at_start)
{
  GArray *all = needs_new ();
  for (guint first = open + 1, end; first <= items[open].close; first = end + 1)
    {
      end = end_of_branch (items, first);
      g_autoptr (GArray) needs = needs_of_branch (items, first, end, at_start);
      if (needs->len == 0)
        return g_array_set_size (all, 0);
      g_array_set_clear_func (needs, NULL);
      g_array_append_vals (all, needs->data, needs->len);
    }
  return all;
}

GArray *
cw_outline_list_needs (const char *pattern)
{
  g_autofree Item *items = parse (pattern);
  return items != NULL ? needs_of_group (items, 0, FALSE) : needs_new ();
}

static gboolean
is_open_at_start (const Item *items)
{
  guint i;

  for (i = 0; i < items[0].close; i++)
    if (items[i].kind == ITEM_BACKREFERENCE)
      return FALSE;
  for (i = 0; items[i].kind == ITEM_OPEN; i++)
    if (items[i].min != 1 || items[i].max != 1 || end_of_branch (items, i + 1) != items[i].close)
      return FALSE;
  return items[i].kind == ITEM_CLASS && items[i].c == '.' && items[i].max == G_MAXUINT;
}

gboolean
cw_outline_is_understood (const char *pattern, gboolean *starts_with_any_text)
{
  g_autofree Item *items = parse (pattern);
  *starts_with_any_text = items != NULL && is_open_at_start (items);
  return items != NULL;
}
