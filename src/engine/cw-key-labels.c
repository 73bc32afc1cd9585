#include "config.h"

#include "cw-key-labels.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const char *key;
  const char *label;
  const CwValueLabel *values;
} Declared;

/* Classes are set up one at a time, and all before this is read. */
static Declared declared[128];
static guint n_declared;
static gboolean enabled;

void
cw_key_labels_declare (const char *key, const char *label, const CwValueLabel *values)
{
  g_assert (n_declared < G_N_ELEMENTS (declared));
  if (label != NULL)
    declared[n_declared++] = (Declared){ key, label, values };
}

void
cw_key_labels_enable (void)
{
  enabled = TRUE;
}

gboolean
cw_key_labels_are_enabled (void)
{
  return enabled;
}

static const Declared *
find_key (const char *key)
{
  for (guint i = 0; enabled && i < n_declared; i++)
    if (g_str_equal (declared[i].key, key))
      return &declared[i];
  return NULL;
}

const char *
cw_key_label (const char *key)
{
  const Declared *found = find_key (key);
  return found != NULL ? _ (found->label) : cw_key_value_label ("usage", key);
}

const char *
cw_key_value_label (const char *key, const char *value)
{
  const Declared *found = find_key (key);
  for (const CwValueLabel *at = found != NULL ? found->values : NULL;
       at != NULL && at->value != NULL; at++)
    if (g_str_equal (at->value, value))
      return _ (at->label);
  return value;
}
