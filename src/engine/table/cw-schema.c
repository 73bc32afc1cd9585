#include "config.h"

#include "table/cw-schema.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-error.h"
#include "table/cw-text-key.h"

#define MOST_COLUMNS_LISTED 40
/* Up to this many are taken in at a glance. */
#define FEW_COLUMNS 10
#define LONGEST_NAME_NORMALISED 4096

CwSchema *
cw_schema_new (const char *origin, CwNotation notation)
{
  CwSchema *schema = g_atomic_rc_box_new0 (CwSchema);
  schema->origin = g_strdup (origin);
  schema->notation = notation;
  schema->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  schema->by_loose_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return schema;
}

CwSchema *
cw_schema_copy (const CwSchema *schema)
{
  CwSchema *copy = cw_schema_new (schema->origin, schema->notation);
  for (guint i = 0; i < schema->n_columns; i++)
    cw_schema_add (copy, schema->columns[i].label, schema->columns[i].name,
                   schema->columns[i].type);
  copy->advice = g_strdup (schema->advice);
  copy->proposed_widths = g_strdup (schema->proposed_widths);
  return copy;
}

CwSchema *
cw_schema_ref (CwSchema *schema)
{
  return g_atomic_rc_box_acquire (schema);
}

static void
schema_clear (gpointer data)
{
  CwSchema *schema = data;
  for (guint i = 0; i < schema->n_columns; i++)
    {
      g_free (schema->columns[i].name);
      g_free (schema->columns[i].label);
    }
  g_free (schema->columns);
  g_free (schema->origin);
  g_free (schema->advice);
  g_free (schema->proposed_widths);
  g_hash_table_unref (schema->by_name);
  g_hash_table_unref (schema->by_loose_name);
}

void
cw_schema_unref (CwSchema *schema)
{
  g_atomic_rc_box_release_full (schema, schema_clear);
}

/* A header that is wrapped in its cell has a line break where its name has a space. */
static char *
tidy_spaces (char *name)
{
  char *out = name;
  for (const char *in = name; *in != '\0'; in++)
    if (!g_ascii_isspace (*in) && *in != '\v')
      *out++ = *in;
    else if (out > name && out[-1] != ' ')
      *out++ = ' ';
  *out = '\0';
  return g_strchomp (name);
}

char *
cw_loose_name (const char *name)
{
  if (g_str_is_ascii (name))
    return tidy_spaces (g_ascii_strdown (name, -1));

  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autoptr (GString) key = g_string_new (NULL);
  cw_sameness_append_key (CW_SAME_FOLD | CW_SAME_TRIM, key, cw_text (valid));
  /* Compatibility form is quadratic on long text. */
  if (key->len > LONGEST_NAME_NORMALISED)
    return g_strdup (key->str);
  return tidy_spaces (g_utf8_normalize (key->str, -1, G_NORMALIZE_NFKC));
}

gboolean
cw_same_name (const char *name, const char *other)
{
  g_autofree char *loose = cw_loose_name (name), *other_loose = cw_loose_name (other);
  return g_str_equal (loose, other_loose);
}

static char *
unused_name (const CwSchema *schema, const char *wanted)
{
  if (!g_hash_table_contains (schema->by_name, wanted))
    return g_strdup (wanted);

  /* Bisects, so that thousands of equal names do not cost a quadratic search. */
  guint taken = 1, unused = schema->n_columns + 2;
  char *name = NULL;
  while (taken + 1 < unused || name == NULL)
    {
      guint number = taken + 1 < unused ? MIN (2 * taken, (taken + unused) / 2) : unused++;
      g_autofree char *candidate = g_strdup_printf ("%s (%u)", wanted, number);
      if (g_hash_table_contains (schema->by_name, candidate))
        taken = number;
      else
        {
          unused = number;
          g_free (name);
          name = g_steal_pointer (&candidate);
        }
    }
  return name;
}

void
cw_schema_add (CwSchema *schema, const char *label, const char *name, CwValueType type)
{
  guint index = schema->n_columns;
  if ((index & (index - 1)) == 0)
    schema->columns = g_renew (CwColumnInfo, schema->columns, MAX (1, 2 * index));
  CwColumnInfo *column = &schema->columns[index];
  *column =
      (CwColumnInfo){ unused_name (schema, name != NULL ? name : label), g_strdup (label), type };
  schema->n_columns++;

  char *loose = cw_loose_name (column->name);
  gboolean ambiguous = g_hash_table_contains (schema->by_loose_name, loose);
  g_hash_table_insert (schema->by_name, column->name, GUINT_TO_POINTER (index + 1));
  g_hash_table_insert (schema->by_loose_name, loose, GUINT_TO_POINTER (ambiguous ? 0 : index + 1));
}

int
cw_schema_find (const CwSchema *schema, const char *name)
{
  gpointer found = g_hash_table_lookup (schema->by_name, name);
  if (found == NULL)
    {
      g_autofree char *loose = cw_loose_name (name);
      found = g_hash_table_lookup (schema->by_loose_name, loose);
    }
  return GPOINTER_TO_INT (found) - 1;
}

/* Returns: (transfer full): the letters and digits of @name, in one case */
static char *
dup_letters (const char *name)
{
  g_autofree char *loose = cw_loose_name (name);
  GString *letters = g_string_new (NULL);
  for (const char *at = loose; *at != '\0'; at++)
    if (g_ascii_isalnum (*at) || (guchar) *at > 0x7f)
      g_string_append_c (letters, *at);
  return g_string_free (letters, FALSE);
}

/* With @like, (nullable), only the columns whose names hold it, spaces and punctuation aside.
 * Returns: (transfer full) (nullable): NULL where none does */
static char *
list_columns (const CwSchema *schema, const char *like)
{
  g_autofree char *sought = like != NULL ? dup_letters (like) : NULL;
  g_autoptr (GString) names = g_string_new (NULL);
  guint n = 0;
  for (guint i = 0; i < schema->n_columns && n < MOST_COLUMNS_LISTED; i++)
    {
      g_autofree char *letters = like != NULL ? dup_letters (schema->columns[i].name) : NULL;
      if (like != NULL && strstr (letters, sought) == NULL)
        continue;
      g_autofree char *excerpt = cw_text_excerpt (cw_text (schema->columns[i].name));
      g_string_append_printf (names, "%s“%s”", n++ > 0 ? ", " : "", excerpt);
    }
  if (like != NULL && n == 0)
    return NULL;
  cw_counts_append_more (names, schema->n_columns - n);
  return g_strdup (names->str);
}

int
cw_schema_require (const CwSchema *schema, const char *name, const char *setting, GError **error)
{
  int index = cw_schema_find (schema, name);
  if (index >= 0)
    return index;

  g_autofree char *names = schema->n_columns > FEW_COLUMNS ? list_columns (schema, name) : NULL;
  if (names == NULL)
    names = list_columns (schema, NULL);
  cw_fail (error, CW_ERROR_PROJECT, setting,
           _ ("%s has no column “%s”. Choose one of its columns: %s."), schema->origin, name,
           names);
  if (schema->advice != NULL && error != NULL)
    cw_error_append (*error, schema->advice);
  if (schema->proposed_widths != NULL && error != NULL)
    cw_error_offer_widths (*error, schema->proposed_widths);
  return -1;
}

void
cw_error_offer_widths (GError *error, const char *widths)
{
  cw_error_add_fix (error, _ ("Cut into Columns"), "format", NULL, "fixed");
  cw_error_add_fix (error, NULL, "widths", NULL, widths);
}
