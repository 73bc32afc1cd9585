#include "io/bytes/cw-file-set.h"

#include "io/bytes/cw-file-identity.h"

/* For a part such as "file\ntable", the hash tables also hold "file\n": some part of it is here. */
struct CwFileSet
{
  GHashTable *identities;

  /* The identities that the files would have through the document portal. Two copies may share one,
   * so these are never compared with each other. */
  GHashTable *as_granted;
};

CwFileSet *
cw_file_set_new (void)
{
  CwFileSet *set = g_new (CwFileSet, 1);
  *set = (CwFileSet){ g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  return set;
}

void
cw_file_set_free (CwFileSet *set)
{
  g_hash_table_unref (set->identities);
  g_hash_table_unref (set->as_granted);
  g_free (set);
}

static char *
identify_as_granted (const char *path, const char *identity)
{
  g_autofree char *whole = identity != NULL ? cw_file_identify_as_granted (path) : NULL;
  return whole != NULL ? g_strconcat (whole, strchr (identity, '\n'), NULL) : NULL;
}

static void
add (GHashTable *table, const char *identity)
{
  const char *part = identity != NULL ? strchr (identity, '\n') : NULL;
  if (part != NULL)
    g_hash_table_add (table, g_strndup (identity, part + 1 - identity));
  if (identity != NULL)
    g_hash_table_add (table, g_strdup (identity));
}

static gboolean
clashes (GHashTable *table, const char *identity)
{
  if (identity == NULL)
    return FALSE;
  const char *part = strchr (identity, '\n');
  g_autofree char *other =
      part != NULL ? g_strndup (identity, part - identity) : g_strconcat (identity, "\n", NULL);
  return g_hash_table_contains (table, identity) || g_hash_table_contains (table, other);
}

void
cw_file_set_add (CwFileSet *set, const char *path, const char *identity)
{
  g_autofree char *as_granted = identify_as_granted (path, identity);
  add (set->identities, identity);
  add (set->as_granted, as_granted);
}

gboolean
cw_file_set_clashes (const CwFileSet *set, const char *path, const char *identity)
{
  g_autofree char *as_granted = identify_as_granted (path, identity);
  return clashes (set->identities, identity) || clashes (set->as_granted, identity) ||
         clashes (set->identities, as_granted);
}
