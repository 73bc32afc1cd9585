#pragma once

#include "table/cw-text.h"

G_BEGIN_DECLS

/* The outline of a regular expression that PCRE2 has accepted, for the common part of the syntax.
 * It serves only to avoid calling PCRE2: for any other pattern there is no outline. */

typedef enum
{
  CW_ITEM_CHAR,  /* one given character */
  CW_ITEM_CLASS, /* one character of many */
  CW_ITEM_OPEN,
  CW_ITEM_OPEN_SPECIAL, /* a lookaround or an atomic group */
  CW_ITEM_OR,
  CW_ITEM_CLOSE,
  CW_ITEM_START,
  CW_ITEM_END,
  CW_ITEM_BOUNDARY,
  CW_ITEM_NO_BOUNDARY,
  CW_ITEM_BACKREFERENCE,
} CwItemKind;

typedef enum
{
  CW_REPEAT_GREEDY,
  CW_REPEAT_LAZY,
  CW_REPEAT_POSSESSIVE,
} CwRepeat;

typedef struct
{
  CwItemKind kind;
  CwText source;  /* of a character or a class */
  gunichar c;     /* of a character */
  guint min, max; /* a group's are on the item that opens it */
  CwRepeat repeat;
  guint close;   /* where a group's closing item is */
  guint capture; /* a group's number, or 0 */
} CwItem;

typedef struct
{
  GArray *items;     /* (element-type CwItem): the whole pattern as one group */
  gboolean caseless; /* it starts with (?i) */
} CwOutline;

/* Keeps pointers into @pattern. */
gboolean cw_outline_parse (CwOutline *outline, const char *pattern);
void cw_outline_clear (CwOutline *outline);

typedef struct
{
  GString *text;
  gboolean at_start;
} CwNeed;

/* Literal texts of which every match holds at least one, in some case.
 * Returns: (transfer full) (element-type CwNeed): empty where there are none */
GArray *cw_outline_list_needs (const CwOutline *outline);

/* Whether every match starts where the text does. */
gboolean cw_outline_is_anchored (const CwOutline *outline);

/* The item after the one at @i, passing over a whole group. */
static inline guint
cw_items_next (const CwItem *items, guint i)
{
  return MAX (items[i].close, i) + 1;
}

/* The CW_ITEM_OR or CW_ITEM_CLOSE that ends the alternative which starts at @i. */
static inline guint
cw_items_end_of_branch (const CwItem *items, guint i)
{
  while (items[i].kind != CW_ITEM_OR && items[i].kind != CW_ITEM_CLOSE)
    i = cw_items_next (items, i);
  return i;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwOutline, cw_outline_clear)

G_END_DECLS
