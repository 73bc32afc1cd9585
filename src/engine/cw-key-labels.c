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
static GRegex *quoted_word;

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
  quoted_word = g_regex_new ("(?<=[\\p{Pi}\\p{Pf}„])[a-z_]+(?=[\\p{Pi}\\p{Pf}])", 0, 0, NULL);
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

static gboolean
append_label (const GMatchInfo *match, GString *format, gpointer data)
{
  GString *last_key = data;
  g_autofree char *word = g_match_info_fetch (match, 0);
  const char *label = cw_key_value_label (last_key->str, word);
  if (label == word)
    {
      label = cw_key_label (word);
      g_string_assign (last_key, word);
    }

  g_autoptr (GString) literal = g_string_new (label != NULL ? label : word);
  g_string_replace (literal, "%", "%%", 0);
  g_string_append (format, literal->str);
  return FALSE;
}

const char *
cw_with_labels (const char *format)
{
  if (!enabled)
    return format;
  g_autoptr (GString) last_key = g_string_new (NULL);
  g_autofree char *labelled =
      g_regex_replace_eval (quoted_word, format, -1, 0, 0, append_label, last_key, NULL);
  return g_intern_string (labelled);
}
