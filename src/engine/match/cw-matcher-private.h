#pragma once

#include "match/lookup/cw-row-sets.h"

struct _CwMatcher
{
  CwRules rules;
  CwFieldOptions options; /* those that the rules point to */

  /* By finder, each (nullable). With groups, only a finder that takes them all has one here. */
  gpointer indexes[CW_MAX_FINDERS];
  CwGroups *groups; /* (nullable) */
  CwRowSets *sets;  /* with groups */

  gboolean has[CW_MAX_FINDERS]; /* whether each finder has any index */
  gboolean reads_keys;          /* as one of those does */
  gboolean makes_text;
  gsize weight;                        /* as cw_rules_weigh() gives it */
  gboolean wins_alone[CW_MAX_FINDERS]; /* with groups, as each finder says */

  /* For each type, the first row whose new value is not of that type, or CW_NONE. It is stored plus
   * 2, so that 0 means not yet known. Atomic. */
  gint misfits[CW_VALUE_TIME + 1];
};
