#include "match/lookup/cw-clashes.h"

void
cw_clashes_add (CwClashes *clashes, gint32 rule, gint32 other_rule, CwText cell)
{
  for (guint i = 0; i < clashes->n; i++)
    if (clashes->first[i].rule == rule && clashes->first[i].other_rule == other_rule)
      return;
  if (clashes->n == CW_MOST_CLASHES)
    {
      clashes->there_are_more = TRUE;
      return;
    }
  clashes->first[clashes->n] = (CwClash){ rule, other_rule };

  g_autofree char *shown = cw_text_excerpt (cell);
  char *kept = clashes->first[clashes->n++].cell;
  const char *end;
  g_strlcpy (kept, shown, sizeof clashes->first->cell);
  g_utf8_validate (kept, -1, &end);
  kept[end - kept] = '\0';
}

void
cw_clashes_merge (CwClashes *clashes, const CwClashes *later)
{
  for (const CwClash *clash = later->first; clash < later->first + later->n; clash++)
    cw_clashes_add (clashes, clash->rule, clash->other_rule, cw_text (clash->cell));
  clashes->there_are_more |= later->there_are_more;
}
