#include "config.h"

#include <glib/gi18n-lib.h>

#include "match/cw-registry.h"

static gpointer
build (CwRules *rules, GCancellable *cancellable, GError **error)
{
  return NULL;
}

static const CwFinder finder = { .build = build };

const CwMatchKind cw_conditions_match = {
  .finders = { &finder },
  .usages = CW_USAGE_BIT (CW_USAGE_WHEN),
  .dated = TRUE,
  .settings = (const char *const[]){ "several", NULL },
  .no_column = N_ ("No column of %s holds conditions. Give the usage “%s” to each one that does."),
  .no_typed_column =
      N_ ("No column of %s holds conditions. Give the usage “%s” to each one that does."),
};
