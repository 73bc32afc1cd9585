#include "config.h"

#include "setup/standard/cw-standard-table.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "io/cw-table-file.h"
#include "setup/standard/cw-icu-names.h"
#include "setup/standard/cw-iso-codes.h"

/* The cells of a row for one language. A name whose own cell is taken goes to the first free one
 * from OTHER on. */
enum
{
  NAME,
  OFFICIAL,
  COMMON,
  SHORT,
  FORMER,
  OTHER,
  N_NAMES = OTHER + 4,
};

/* Suggestions tell by these words that a column holds names of its row. */
static const char *const name_columns[N_NAMES] = {
  "name",       "official_name",     "common_name",      "short_name",       "former_name",
  "other_name", "other_common_name", "other_short_name", "other_local_name",
};

/* A row has its English names, its codes, and its names in the other language. */
#define N_CODES 4
#define CODES N_NAMES
#define TRANSLATED (CODES + N_CODES)
#define WIDTH (TRANSLATED + N_NAMES)

typedef struct
{
  const char *name;
  const char *number;
  const char *codes[N_CODES];
  CwIcuName common, brief, variant;
} Standard;

static const Standard standards[CW_N_STANDARDS] = {
  { "countries",
    "3166-1",
    { "alpha_2", "alpha_3", "numeric" },
    CW_ICU_COUNTRY,
    CW_ICU_COUNTRY_SHORT,
    CW_ICU_COUNTRY_VARIANT },
  { "subdivisions", "3166-2", { "code", "short_code", "country", "type" } },
  { "currencies",
    "4217",
    { "alpha_3", "numeric" },
    CW_ICU_CURRENCY,
    CW_ICU_NOTHING,
    CW_ICU_CURRENCY_PLURAL },
  { "languages",
    "639-2",
    { "alpha_2", "alpha_3", "bibliographic" },
    CW_ICU_LANGUAGE,
    CW_ICU_LANGUAGE_SHORT,
    CW_ICU_LANGUAGE_VARIANT },
};

typedef struct
{
  const Standard *standard;
  char *language;           /* NULL for English alone */
  JsonArray *withdrawn;     /* (nullable): countries */
  GHashTable *english;      /* for names that the standard has in their own language */
  GHashTable *translations; /* (nullable) */
  GHashTable *former_translations;
  GPtrArray *cells;
} Builder;

static void
builder_clear (Builder *self)
{
  g_free (self->language);
  g_clear_pointer (&self->withdrawn, json_array_unref);
  g_clear_pointer (&self->english, g_hash_table_unref);
  g_clear_pointer (&self->translations, g_hash_table_unref);
  g_clear_pointer (&self->former_translations, g_hash_table_unref);
  g_clear_pointer (&self->cells, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

const char *
cw_standard_get_name (CwStandard standard)
{
  return standards[standard].name;
}

static gboolean
has_cell (char **row, const char *text)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);
  for (guint i = 0; i < WIDTH; i++)
    {
      g_autofree char *cell = row[i] != NULL ? g_utf8_casefold (row[i], -1) : NULL;
      if (g_strcmp0 (cell, folded) == 0)
        return TRUE;
    }
  return FALSE;
}

/* @names is the part of @row for one language. Its NAME is filled even if it repeats a cell. */
static void
add_name (char **row, char **names, guint cell, const char *name)
{
  if (names[cell] != NULL)
    for (cell = OTHER; cell < N_NAMES && names[cell] != NULL;)
      cell++;
  if (cell < N_NAMES && *name != '\0' && (cell == NAME || !has_cell (row, name)))
    names[cell] = g_strdup (name);
}

/* The (nullable) @text may be "Dutch; Flemish", "Wales [Cymru GB-CYM]" or "Butel †". */
static void
add_names (char **row, char **names, guint cell, const char *text)
{
  static GRegex *between;
  if (g_once_init_enter (&between))
    g_once_init_leave (&between,
                       g_regex_new ("\\[[a-z]+]|(?:[A-Z]{2}-\\w+)?]|[;\\[*†]", 0, 0, NULL));

  g_auto (GStrv) parts = g_regex_split (between, text != NULL ? text : "", 0);
  for (GStrv part = parts; *part != NULL; part++)
    add_name (row, names, cell, g_strstrip (*part));
}

static void
add_icu_name (char **row, char **names, guint cell, CwIcuName which, const char *language)
{
  const char *code = row[CODES] != NULL ? row[CODES] : row[CODES + 1];
  g_autofree char *name = cw_icu_dup_name (which, code, language);
  /* In Spanish the United Kingdom is "RU" for short, but that is the code of Russia. */
  if (name != NULL && !g_strv_contains (cw_icu_list_countries (), name))
    add_name (row, names, cell, name);
}

/* With NULL for @translations, @name itself. */
static const char *
translate (GHashTable *translations, const char *name)
{
  return translations != NULL && name != NULL ? g_hash_table_lookup (translations, name) : name;
}

/* A country that is only renamed keeps its number. So may a part of one that is split, but then the
 * withdrawn one's four letters end in HH. */
static const char *
find_former_name (const Builder *self, JsonObject *entry)
{
  for (guint i = 0; self->withdrawn != NULL && i < json_array_get_length (self->withdrawn); i++)
    {
      JsonObject *old = json_array_get_object_element (self->withdrawn, i);
      if (!g_str_has_suffix (cw_iso_entry_get (old, "alpha_4"), "HH") &&
          g_strcmp0 (cw_iso_entry_get (old, "numeric"), cw_iso_entry_get (entry, "numeric")) == 0)
        return cw_iso_entry_get (old, "name");
    }
  return NULL;
}

static void
add_language (const Builder *self, JsonObject *entry, char **row, gboolean translated)
{
  char **names = translated ? row + TRANSLATED : row;
  const char *language = translated ? self->language : "en";
  GHashTable *translations = translated ? self->translations : NULL;
  const char *name = cw_iso_entry_get (entry, "name");

  if (translated)
    add_icu_name (row, names, NAME, self->standard->common, language);
  add_names (row, names, NAME, translate (translations, name));
  if (names[NAME] == NULL)
    names[NAME] = g_strdup (row[NAME]);
  add_names (row, names, OFFICIAL,
             translate (translations, cw_iso_entry_get (entry, "official_name")));
  add_names (row, names, COMMON, translate (translations, cw_iso_entry_get (entry, "common_name")));
  add_names (row, names, COMMON, translate (self->english, translated ? NULL : name));

  /* "Burma, Socialist Republic of the Union of" */
  const char *former =
      translate (translated ? self->former_translations : NULL, find_former_name (self, entry));
  g_autofree char *head = former != NULL ? g_strndup (former, strcspn (former, ",")) : NULL;
  add_names (row, names, FORMER, head);

  add_icu_name (row, names, COMMON, self->standard->common, language);
  add_icu_name (row, names, SHORT, self->standard->brief, language);
  add_icu_name (row, names, OTHER, self->standard->variant, language);
}

static char *
dup_code (JsonObject *entry, const char *column)
{
  const char *subdivision = cw_iso_entry_get (entry, "code");
  if (g_str_equal (column, "country"))
    return g_strndup (subdivision, 2);
  if (g_str_equal (column, "short_code"))
    return g_strdup (subdivision + strlen ("US-"));
  return g_strdup (cw_iso_entry_get (entry, column));
}

static void
add_row (Builder *self, JsonObject *entry)
{
  g_ptr_array_set_size (self->cells, (int) (self->cells->len + WIDTH));
  char **row = (char **) self->cells->pdata + self->cells->len - WIDTH;
  for (guint i = 0; i < N_CODES && self->standard->codes[i] != NULL; i++)
    row[CODES + i] = dup_code (entry, self->standard->codes[i]);
  add_language (self, entry, row, FALSE);
  if (self->language != NULL)
    add_language (self, entry, row, TRUE);
}

/* ISO 639-2 lacks languages as large as Cantonese. Most of the thousands in ISO 639-3 would only
 * draw false matches, so those are added that ICU has a name for. */
static gboolean
add_more_languages (Builder *self, JsonArray *listed, GError **error)
{
  g_autoptr (GHashTable) codes = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (JsonArray) all = cw_iso_codes_load ("639-3", error);
  for (guint i = 0; i < json_array_get_length (listed); i++)
    g_hash_table_add (
        codes, (char *) cw_iso_entry_get (json_array_get_object_element (listed, i), "alpha_3"));
  for (guint i = 0; all != NULL && i < json_array_get_length (all); i++)
    {
      JsonObject *entry = json_array_get_object_element (all, i);
      const char *code = cw_iso_entry_get (entry, "alpha_3");
      g_autofree char *name = cw_icu_dup_name (CW_ICU_LANGUAGE, code, "en");
      if (name != NULL && !g_hash_table_contains (codes, code))
        add_row (self, entry);
    }
  return all != NULL;
}

static gboolean
is_wanted (const CwStandardOptions *options, JsonObject *entry)
{
  const char *code = cw_iso_entry_get (entry, "code");
  if (code != NULL && options->country != NULL)
    return strlen (options->country) == 2 && g_ascii_strncasecmp (code, options->country, 2) == 0;
  /* That one is a range of codes for private use. */
  return g_strcmp0 (cw_iso_entry_get (entry, "alpha_3"), "qaa-qtz") != 0;
}

static char *
name_column (const Builder *self, guint cell)
{
  if (cell < TRANSLATED)
    return g_strdup (cell < CODES ? name_columns[cell] : self->standard->codes[cell - CODES]);
  return g_strdup_printf ("%s_%.*s", name_columns[cell - TRANSLATED],
                          (int) strcspn (self->language, "_"), self->language);
}

/* Leaves out the columns that are empty. */
static CwTable *
make_table (const Builder *self)
{
  g_autoptr (CwSchema) schema = cw_schema_new (self->standard->name, CW_NOTATION_PLAIN);
  CwColumn *columns[WIDTH];
  for (guint cell = 0; cell < WIDTH; cell++)
    {
      g_autoptr (CwColumn) column = cw_column_new ();
      gboolean is_filled = FALSE;
      for (guint i = cell; i < self->cells->len; i += WIDTH)
        {
          const char *text = self->cells->pdata[i];
          cw_column_append (column, cw_text (text != NULL ? text : ""), FALSE);
          is_filled |= text != NULL;
        }
      if (!is_filled)
        continue;
      g_autofree char *name = name_column (self, cell);
      columns[schema->n_columns] = g_steal_pointer (&column);
      cw_schema_add (schema, name, NULL, CW_VALUE_TEXT);
    }
  return cw_table_new (schema, columns, NULL);
}

static gboolean
load_language (Builder *self, const char *asked, GError **error)
{
  g_autofree char *language =
      asked != NULL ? cw_icu_parse_language (asked) : cw_icu_dup_user_language ();
  if (language == NULL)
    return cw_fail (error, CW_ERROR_DATA, NULL,
                    _ ("There are no names in the language “%s”. Give a code such as “de”."),
                    asked);
  self->english = cw_iso_codes_load_translations (self->standard->number, "en");
  if (g_str_equal (language, "en"))
    return TRUE;
  self->translations = cw_iso_codes_load_translations (self->standard->number, language);
  self->former_translations = cw_iso_codes_load_translations ("3166-3", language);
  self->language = g_steal_pointer (&language);
  return TRUE;
}

CwTable *
cw_standard_table_new (const CwStandardOptions *options, GError **error)
{
  g_auto (Builder) self = { &standards[options->standard],
                            .cells = g_ptr_array_new_with_free_func (g_free) };
  g_autoptr (JsonArray) entries = cw_iso_codes_load (self.standard->number, error);
  if (entries == NULL || !load_language (&self, options->language, error))
    return NULL;
  if (options->standard == CW_STANDARD_COUNTRIES &&
      (self.withdrawn = cw_iso_codes_load ("3166-3", error)) == NULL)
    return NULL;

  for (guint i = 0; i < json_array_get_length (entries); i++)
    if (is_wanted (options, json_array_get_object_element (entries, i)))
      add_row (&self, json_array_get_object_element (entries, i));
  if (options->standard == CW_STANDARD_LANGUAGES && !add_more_languages (&self, entries, error))
    return NULL;
  if (self.cells->len > 0 || options->country == NULL)
    return make_table (&self);
  cw_fail (error, CW_ERROR_DATA, NULL,
           _ ("ISO 3166-2 lists no subdivisions for the country code “%s”."), options->country);
  return NULL;
}

GString *
cw_standard_table_to_csv (const CwTable *table)
{
  GString *csv = g_string_new (NULL);
  guint n = table->schema->n_columns;
  for (guint line = 0; line <= table->n_rows; line++)
    for (guint column = 0; column < n; column++)
      {
        cw_csv_append_safe_cell (csv,
                                 line > 0 ? cw_table_get (table, line - 1, column)
                                          : cw_text (table->schema->columns[column].name),
                                 ',');
        g_string_append_c (csv, column + 1 < n ? ',' : '\n');
      }
  return csv;
}
