#pragma once

#include "match/cw-registry.h"

G_BEGIN_DECLS

struct _CwMatcher
{
  CwRules rules;
  CwFieldOptions options;           /* those that the rules point to */
  gpointer indexes[CW_MAX_FINDERS]; /* by finder, each (nullable) */
  gboolean reads_keys;              /* as some finder with an index does */
  gboolean makes_text;

  /* For each type, atomic: 0 until known, then 2 more than the first row whose new value is not of
   * that type, or than CW_NONE. */
  gint misfits[CW_VALUE_BOOLEAN + 1];
};

G_END_DECLS
