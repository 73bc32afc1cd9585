#include "cw-key-labels.h"

static GHashTable *key_labels;
static GRegex *quoted_word;

void
cw_key_labels_set (GHashTable *labels)
{
  g_return_if_fail (key_labels == NULL);
  key_labels = labels;

  /* Each language has quotes of its own. */
  quoted_word = g_regex_new ("(?<=[\\p{Pi}\\p{Pf}„])[a-z_]+(?=[\\p{Pi}\\p{Pf}])", 0, 0, NULL);
}

static const char *
find_value (const char *key, const char *value)
{
  g_autofree char *name = g_strconcat (key, ".", value, NULL);
  return key_labels != NULL ? g_hash_table_lookup (key_labels, name) : NULL;
}

const char *
cw_key_value_label (const char *key, const char *value)
{
  const char *label = find_value (key, value);
  return label != NULL ? label : value;
}

const char *
cw_key_label (const char *key)
{
  const char *label = key_labels != NULL ? g_hash_table_lookup (key_labels, key) : NULL;
  return label != NULL ? label : key;
}

static gboolean
append_label (const GMatchInfo *match, GString *format, gpointer data)
{
  GString *last_key = data;
  g_autofree char *word = g_match_info_fetch (match, 0);
  const char *label = find_value (last_key->str, word);
  if (label == NULL)
    {
      label = g_hash_table_lookup (key_labels, word);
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
  if (key_labels == NULL)
    return format;
  g_autoptr (GString) last_key = g_string_new (NULL);
  g_autofree char *labelled =
      g_regex_replace_eval (quoted_word, format, -1, 0, 0, append_label, last_key, NULL);
  return g_intern_string (labelled);
}
