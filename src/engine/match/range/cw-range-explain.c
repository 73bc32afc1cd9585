#include "config.h"

#include <glib/gi18n-lib.h>

#include "match/range/cw-ranges.h"

char *
cw_range_explain (const CwRules *rules, guint row, const CwProbe *probe)
{
  g_autofree char *low = cw_rules_show (rules, row, CW_USAGE_LOW);
  g_autofree char *high = cw_rules_show (rules, row, CW_USAGE_HIGH);
  g_autofree char *wildcard = cw_rules_show (rules, row, CW_USAGE_WILDCARD);
  gboolean text = rules->type == CW_VALUE_TEXT, below = !text && rules->options->exclude_high;

  if (text && cw_rules_has (rules, row, CW_USAGE_WILDCARD))
    return g_strdup_printf (_ ("fits the wildcard “%s”"), wildcard);
  if (*low != '\0' && *high != '\0')
    return g_strdup_printf (below ? _ ("in the range from “%s” to below “%s”")
                                  : _ ("in the range from “%s” to “%s”"),
                            low, high);
  if (*high != '\0')
    return g_strdup_printf (below ? _ ("in the range below “%s”") : _ ("in the range up to “%s”"),
                            high);
  if (*low != '\0')
    return g_strdup_printf (text ? _ ("starts with “%s”") : _ ("in the band that starts at “%s”"),
                            low);
  return g_strdup (_ ("the default, as no range holds the cell"));
}
