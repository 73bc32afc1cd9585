#include "config.h"

#include "setup/standard/cw-iso-codes.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "setup/standard/iso-codes-config.h"

#define CATALOG_MAGIC 0x950412deU

/* Where the header of a gettext catalog has these numbers. */
enum
{
  AT_COUNT = 8,
  AT_ORIGINALS = 12,
  AT_TRANSLATIONS = 16,
};

JsonArray *
cw_iso_codes_load (const char *standard, GError **error)
{
  g_autofree char *path =
      g_strdup_printf ("%s/iso-codes/json/iso_%s.json", ISO_CODES_DATADIR, standard);
  g_autoptr (JsonParser) parser = json_parser_new_immutable ();
  JsonNode *root =
      json_parser_load_from_file (parser, path, NULL) ? json_parser_get_root (parser) : NULL;
  JsonNode *entries = root != NULL && JSON_NODE_HOLDS_OBJECT (root)
                          ? json_object_get_member (json_node_get_object (root), standard)
                          : NULL;
  if (entries != NULL && JSON_NODE_HOLDS_ARRAY (entries))
    return json_node_dup_array (entries);
  cw_fail (error, CW_ERROR_FILE, NULL, _ ("%s cannot be read. Install the package “iso-codes”."),
           path);
  return NULL;
}

const char *
cw_iso_entry_get (JsonObject *entry, const char *key)
{
  return json_object_get_string_member_with_default (entry, key, NULL);
}

/* 0 past the end. A catalog is in the byte order of the machine that made it. */
static guint32
get_number (GMappedFile *catalog, guint64 at)
{
  guint32 magic, number;
  if (at + sizeof number > g_mapped_file_get_length (catalog))
    return 0;
  memcpy (&magic, g_mapped_file_get_contents (catalog), sizeof magic);
  memcpy (&number, g_mapped_file_get_contents (catalog) + at, sizeof number);
  return magic == CATALOG_MAGIC ? number : GUINT32_SWAP_LE_BE (number);
}

static char *
dup_string (GMappedFile *catalog, guint list, guint64 index)
{
  guint64 at = get_number (catalog, list) + 8 * index;
  guint64 len = get_number (catalog, at), start = get_number (catalog, at + 4);
  if (start == 0 || start + len > g_mapped_file_get_length (catalog))
    return NULL;
  return g_utf8_make_valid (g_mapped_file_get_contents (catalog) + start, (gssize) len);
}

/* gettext itself gives only the language of the whole process, and none in the C locale. */
GHashTable *
cw_iso_codes_load_translations (const char *standard, const char *language)
{
  GHashTable *translations = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_auto (GStrv) variants = g_get_locale_variants (language);
  g_autoptr (GMappedFile) catalog = NULL;
  for (GStrv variant = variants; catalog == NULL && *variant != NULL; variant++)
    {
      g_autofree char *path = g_strdup_printf ("%s/locale/%s/LC_MESSAGES/iso_%s.mo",
                                               ISO_CODES_DATADIR, *variant, standard);
      catalog = g_mapped_file_new (path, FALSE, NULL);
    }
  for (guint i = 0; catalog != NULL && i < get_number (catalog, AT_COUNT); i++)
    {
      char *name = dup_string (catalog, AT_ORIGINALS, i);
      if (name == NULL)
        break;
      g_hash_table_insert (translations, name, dup_string (catalog, AT_TRANSLATIONS, i));
    }
  return translations;
}
