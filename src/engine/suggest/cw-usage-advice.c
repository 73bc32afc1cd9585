#include "suggest/cw-usage-advice.h"

#include "match/lookup/cw-codebook.h"
#include "table/cw-text-key.h"
#include "table/cw-value-range.h"

/* Advice is given on the main thread, so it looks at a bounded number of cells. */
#define MOST_COLUMNS 64
#define MOST_TABLE_CELLS 200000
#define MOST_DATA_CELLS 20000
#define MOST_TYPED_ROWS 200
#define LONGEST_VALUE 256

#define MOST_CODEBOOK_ROWS 1000

#define LEAST_COVER 0.25

/* A column's name is matched word by word, and the first entry that fits wins. */
static const struct
{
  CwUsage usage;
  const char *phrases;
} names[] = {
  { CW_USAGE_VALID_FROM, " valid from | start date | date from | effective | since " },
  { CW_USAGE_VALID_UNTIL, " valid until | valid to | end date | date to | until | expires " },
  { CW_USAGE_SAME_AS, " same as " },
  { CW_USAGE_SHARE, " share | proportion | ratio | weight " },
  { CW_USAGE_REGEX, " regex | regexp | pattern " },
  { CW_USAGE_WILDCARD, " wildcard " },
  { CW_USAGE_LOW, " low | lower | min | minimum | threshold " },
  { CW_USAGE_HIGH, " high | upper | max | maximum " },
  { CW_USAGE_REPLACE,
    " replace | replacement | new | valid | target | correct | standard | canonical " },
  { CW_USAGE_VALUE, " old | spelling | alias | synonym | variant | term | find | original " },
};

/* Returns: (transfer full): the words of @name in lower case, each between spaces */
static char *
words_of (const char *name)
{
  GString *words = g_string_new (" ");
  for (const char *c = name; *c != '\0'; c++)
    {
      if (c > name && g_ascii_isupper (*c) && g_ascii_islower (c[-1]))
        g_string_append_c (words, ' ');
      g_string_append_c (words, g_ascii_isalpha (*c) || *c & 0x80 ? g_ascii_tolower (*c) : ' ');
    }
  return g_string_free (g_string_append_c (words, ' '), FALSE);
}

static gboolean
has_phrase (const char *words, const char *phrases)
{
  g_auto (GStrv) each = g_strsplit (phrases, "|", -1);
  for (guint i = 0; each[i] != NULL; i++)
    if (strstr (words, each[i]) != NULL)
      return TRUE;
  return FALSE;
}

/* Whether the column's first cells are all of @type, where they are filled. */
static gboolean
holds (const CwTable *table, guint column, CwValueType type)
{
  for (guint row = 0; row < MIN (table->n_rows, MOST_TYPED_ROWS); row++)
    {
      CwText cell = cw_text_trim (cw_table_get (table, row, column));
      CwValue value;
      if (cell.len > 0 && !cw_value_parse (cell, type, &table->schema->notation, &value))
        return FALSE;
    }
  return TRUE;
}

static CwUsage
usage_by_name (const CwTable *table, guint column)
{
  g_autofree char *words = words_of (table->schema->columns[column].label);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (has_phrase (words, names[i].phrases))
      {
        gboolean dated =
            names[i].usage == CW_USAGE_VALID_FROM || names[i].usage == CW_USAGE_VALID_UNTIL;
        if (names[i].usage == CW_USAGE_SHARE &&
            (table->schema->n_columns < 3 || !holds (table, column, CW_VALUE_REAL)))
          continue;
        if (!dated || holds (table, column, CW_VALUE_DATE))
          return names[i].usage;
      }

  /* With nothing beside them, "from" and "to" are the old and the new value. */
  gboolean opens = has_phrase (words, " from | start "), closes = has_phrase (words, " to | end ");
  if (!opens && !closes)
    return CW_USAGE_NONE;
  if (table->schema->n_columns > 3 && holds (table, column, CW_VALUE_DATE))
    return opens ? CW_USAGE_VALID_FROM : CW_USAGE_VALID_UNTIL;
  if (table->schema->n_columns > 2 &&
      (holds (table, column, CW_VALUE_REAL) || holds (table, column, CW_VALUE_DATE) ||
       holds (table, column, CW_VALUE_TIME)))
    return opens ? CW_USAGE_LOW : CW_USAGE_HIGH;
  return opens ? CW_USAGE_VALUE : CW_USAGE_REPLACE;
}

static gboolean
make_key (GString *key, CwText cell)
{
  g_string_truncate (key, 0);
  if (cell.len <= LONGEST_VALUE)
    cw_sameness_append_key (cw_sameness (FALSE, TRUE), key, cell);
  return key->len > 0;
}

static guint
count_table_rows (const CwTable *table)
{
  return MIN (table->n_rows, MOST_TABLE_CELLS / MIN (table->schema->n_columns, MOST_COLUMNS));
}

static guint
count_data_rows (const CwTable *data)
{
  return MIN (data->n_rows, 1 + MOST_DATA_CELLS / MAX (data->schema->n_columns, 1));
}

/* Returns: (transfer full): for each value in the first rows, the column of each of its cells */
static GHashTable *
index_data (const CwTable *data)
{
  guint n_rows = count_data_rows (data);
  GHashTable *cells =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  g_autoptr (GString) key = g_string_new (NULL);
  for (guint column = 0; column < data->schema->n_columns; column++)
    for (guint row = 0; row < n_rows; row++)
      {
        if (!make_key (key, cw_table_get (data, row, column)))
          continue;
        GArray *columns = g_hash_table_lookup (cells, key->str);
        if (columns == NULL)
          {
            columns = g_array_new (FALSE, FALSE, sizeof (guint));
            g_hash_table_insert (cells, g_strdup (key->str), columns);
          }
        g_array_append_val (columns, column);
      }
  return cells;
}

/* Counts, for each column of the data, the cells that @column of @table holds.
 * Returns: the share of the rows that hold one whose value is not a repeat */
static double
count_covered (const CwTable *table, guint column, GHashTable *cells, guint *covered)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  guint n_found = 0;
  for (guint row = 0, n_rows = count_table_rows (table); row < n_rows; row++)
    {
      GArray *columns = make_key (key, cw_table_get (table, row, column))
                            ? g_hash_table_lookup (cells, key->str)
                            : NULL;
      n_found += columns != NULL;
      if (columns != NULL && g_hash_table_add (seen, columns))
        for (guint i = 0; i < columns->len; i++)
          covered[g_array_index (columns, guint, i)]++;
    }
  return (double) g_hash_table_size (seen) / MAX (n_found, 1);
}

typedef struct
{
  int data_column; /* -1 for none */
  double score;
  double uniqueness;
} Counterpart;

/* Whether @a and @b name the same year, as "naics2012" and "2012 NAICS Code" do. */
static gboolean
name_same_year (const char *a, const char *b)
{
  const char *digits = a + strcspn (a, "0123456789");
  g_autofree char *year = g_strndup (digits, strspn (digits, "0123456789"));
  return strlen (year) == 4 && strstr (b, year) != NULL;
}

/* The column of the data that has most in common with @column. Small numbers
 * meet by chance, so they count for less; a shared name counts for more. */
static Counterpart
find_counterpart (const CwTable *table, guint column, const CwTable *data, GHashTable *cells)
{
  g_autofree guint *covered = g_new0 (guint, data->schema->n_columns);
  Counterpart best = { -1, 0, count_covered (table, column, cells, covered) };
  int namesake = cw_schema_find (data->schema, table->schema->columns[column].name);
  double weight = holds (table, column, CW_VALUE_INTEGER) ? 0.5 : 1;
  for (guint i = 0; i < data->schema->n_columns; i++)
    {
      double score = weight * covered[i] / MAX (count_data_rows (data), 1);
      if (covered[i] > 0 && (int) i == namesake)
        score += 0.5;
      else if (score >= LEAST_COVER &&
               name_same_year (data->schema->columns[i].name, table->schema->columns[column].name))
        score *= 2;
      if (score >= LEAST_COVER && score > best.score)
        best = (Counterpart){ (int) i, score, best.uniqueness };
    }
  return best;
}

/* Whether most of the column's first cells are ranges of @type, and the rest values of it. */
static gboolean
holds_bands (const CwTable *table, guint column, CwValueType type)
{
  const CwNotation *notation = &table->schema->notation;
  int lead = 0;
  for (guint row = 0; row < MIN (table->n_rows, MOST_TYPED_ROWS); row++)
    {
      CwText cell = cw_text_trim (cw_table_get (table, row, column));
      CwRange range;
      CwValue from, until;
      if (cell.len == 0 || cw_value_parse (cell, type, notation, &from))
        {
          lead -= cell.len > 0;
          continue;
        }
      if (!cw_range_parse (cell, type, notation, &range))
        return FALSE;
      cw_range_get_limits (&range, type, &from, &until);
      if (from > until && type != CW_VALUE_TIME)
        return FALSE;
      lead++;
    }
  return lead > 0;
}

/* Gives the usage low to a column of bands such as 0-49 and 60+, if the data has something to sort
 * into them. */
static gboolean
find_bands (const CwTable *table, const CwTable *data, CwUsage *usages, int *data_column)
{
  static const CwValueType types[] = { CW_VALUE_REAL, CW_VALUE_DATE, CW_VALUE_TIME };
  for (guint column = 0; column < MIN (table->schema->n_columns, MOST_COLUMNS); column++)
    for (guint t = 0; t < G_N_ELEMENTS (types); t++)
      {
        if ((usages[column] != CW_USAGE_NONE && usages[column] != CW_USAGE_VALUE) ||
            !holds_bands (table, column, types[t]))
          continue;
        int namesake = cw_schema_find (data->schema, table->schema->columns[column].name);
        for (guint i = 0; i < MIN (data->schema->n_columns, MOST_COLUMNS); i++)
          if ((namesake < 0 || namesake == (int) i) && holds (data, i, types[t]))
            {
              usages[column] = CW_USAGE_LOW;
              *data_column = namesake;
              return TRUE;
            }
      }
  return FALSE;
}

/* Sets @named for the columns of @data that have rows of their own: a lone * fits any column, the
 * row's number too, and so names none.
 * Returns: how many rows they have between them */
static guint
find_named (const CwTable *table, guint column, const CwSchema *data, gboolean *named)
{
  g_autoptr (CwCodebook) codebook = cw_codebook_new (table, column);
  g_autoptr (GArray) for_any = cw_codebook_list_rows (codebook, "", NULL);
  guint n_rows = 0;
  for (guint i = 0; i < data->n_columns; i++)
    {
      g_autoptr (GArray) rows = cw_codebook_list_rows (codebook, data->columns[i].name, NULL);
      named[i] = rows->len > for_any->len;
      n_rows += named[i] ? rows->len - for_any->len : 0;
    }
  return n_rows;
}

void
cw_suggest_codebook_fields (const CwTable *table, guint column, const CwSchema *data,
                            gboolean *named)
{
  find_named (table, column, data, named);
}

static gboolean
names_fields (const CwTable *table, guint column, const CwSchema *data)
{
  g_autofree gboolean *named = g_new0 (gboolean, data->n_columns);
  guint n_rows = find_named (table, column, data, named);
  guint n_named = 0;
  for (guint i = 0; i < data->n_columns; i++)
    n_named += named[i];
  return n_rows >= LEAST_COVER * table->n_rows && n_named > 1;
}

static int
find_usage (const CwUsage *usages, guint first, guint n, CwUsage usage)
{
  for (guint i = 0; i < n; i++)
    if (usages[(first + i) % n] == usage)
      return (int) ((first + i) % n);
  return -1;
}

static gboolean
has_blanks (const CwTable *table, guint column, const CwUsage *usages)
{
  /* A codebook's headings have no value either. */
  int value = find_usage (usages, 0, table->schema->n_columns, CW_USAGE_VALUE);
  for (guint row = 0, n_rows = count_table_rows (table); row < n_rows; row++)
    if (cw_text_trim (cw_table_get (table, row, column)).len == 0 &&
        (value < 0 || cw_text_trim (cw_table_get (table, row, value)).len > 0))
      return TRUE;
  return FALSE;
}

/* Whether each of the column's first cells that is filled has a digit and no space. */
static gboolean
holds_codes (const CwTable *table, guint column)
{
  for (guint row = 0; row < MIN (table->n_rows, MOST_TYPED_ROWS); row++)
    {
      g_autofree char *cell = cw_text_dup (cw_text_trim (cw_table_get (table, row, column)));
      if (*cell != '\0' && (strpbrk (cell, "0123456789") == NULL || strchr (cell, ' ') != NULL))
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_titled_code (const CwTable *table, guint column)
{
  if (column + 1 == table->schema->n_columns || !holds_codes (table, column))
    return FALSE;
  g_autofree char *words = words_of (table->schema->columns[column + 1].label);
  return has_phrase (words, " title | titles | description | desc | label ");
}

static gboolean
differ_in_digits_only (const CwTable *table, guint first, guint second)
{
  g_autofree char *a = words_of (table->schema->columns[first].label);
  g_autofree char *b = words_of (table->schema->columns[second].label);
  return g_str_equal (g_strstrip (a), g_strstrip (b));
}

/* A concordance has the codes of two classifications. Each has its titles beside it, or the two are
 * named alike but for an edition, unlike the columns of a numbered series. */
static int
find_other_codes (const CwTable *table, const CwUsage *usages, guint value)
{
  guint n = table->schema->n_columns;
  if (!holds_codes (table, value))
    return -1;
  gboolean is_series = differ_in_digits_only (table, value, (value + 1) % n);
  for (guint i = 1; i < MIN (n, MOST_COLUMNS); i++)
    {
      guint column = (value + i) % n;
      if (usages[column] == CW_USAGE_NONE && holds_codes (table, column) &&
          ((is_titled_code (table, value) && is_titled_code (table, column)) ||
           (!is_series && differ_in_digits_only (table, value, column))))
        return (int) column;
    }
  return -1;
}

/* Of a state and a county that are both in the data, the county repeats less, and is the value.
 * Both sides of a concordance repeat, so there the one that holds more of the data is. */
static int
find_value_column (const CwTable *table, const CwTable *data, const CwUsage *usages,
                   int *data_column)
{
  g_autoptr (GHashTable) cells = index_data (data);
  Counterpart best = { -1, 0, 0 };
  int value_column = -1;
  for (guint column = 0; column < MIN (table->schema->n_columns, MOST_COLUMNS); column++)
    {
      if (usages[column] != CW_USAGE_NONE && usages[column] != CW_USAGE_VALUE)
        continue;
      Counterpart found = find_counterpart (table, column, data, cells);
      gboolean is_other_side = value_column >= 0 && found.data_column == best.data_column &&
                               find_other_codes (table, usages, value_column) == (int) column;
      if (is_other_side ? found.score > best.score
                        : found.score * (1 + found.uniqueness) > best.score * (1 + best.uniqueness))
        {
          best = found;
          value_column = (int) column;
          *data_column = found.data_column;
        }
    }
  return value_column;
}

/* The first free column after the values, or else one before them that is not a row number. A
 * column with blanks would empty cells, and one that the data also has is more likely a key. */
static int
find_new_values (const CwTable *table, const CwTable *data, const CwUsage *usages)
{
  guint n = table->schema->n_columns, least_flaws = G_MAXUINT;
  int value = find_usage (usages, 0, n, CW_USAGE_VALUE), best = -1;
  int codes = value >= 0 ? find_other_codes (table, usages, value) : -1;
  if (codes >= 0)
    return codes;
  for (guint i = 0; i < MIN (n, MOST_COLUMNS) && least_flaws > 0; i++)
    {
      guint column = (value + 1 + i) % n;
      if (usages[column] != CW_USAGE_NONE)
        continue;
      gboolean numbers_rows = column == 0 && holds (table, 0, CW_VALUE_INTEGER);
      gboolean in_data =
          data != NULL && cw_schema_find (data->schema, table->schema->columns[column].name) >= 0;
      guint flaws = 4 * numbers_rows + 2 * has_blanks (table, column, usages) + in_data;
      if (flaws < least_flaws)
        {
          least_flaws = flaws;
          best = (int) column;
        }
    }
  return best;
}

/* A codebook has a name, a code and a label at the least. */
static int
find_field_column (const CwTable *table, const CwTable *data, const CwUsage *usages)
{
  guint n = table->schema->n_columns, n_rows = MIN (table->n_rows, MOST_CODEBOOK_ROWS);
  if (data == NULL || n < 3)
    return -1;
  g_autofree guint *rows = g_new (guint, n_rows);
  for (guint row = 0; row < n_rows; row++)
    rows[row] = row;
  g_autoptr (CwTable) head = cw_table_select_rows (table, rows, n_rows);
  for (guint i = 0; i < MIN (n, MOST_COLUMNS); i++)
    if (usages[i] != CW_USAGE_WILDCARD && names_fields (head, i, data->schema))
      return (int) i;
  return -1;
}

/* A codebook's codes are the first numbers after its names, past any wording of the question. */
static int
find_codes (const CwTable *table, const CwUsage *usages, guint field_column)
{
  guint n = table->schema->n_columns;
  for (guint i = field_column + 1; i < MIN (n, MOST_COLUMNS); i++)
    if (usages[i] == CW_USAGE_NONE && holds (table, i, CW_VALUE_INTEGER))
      return (int) i;
  return find_usage (usages, field_column, n, CW_USAGE_NONE);
}

CwMatch
cw_suggest_match (const CwUsage *usages, guint n_columns)
{
  if (find_usage (usages, 0, n_columns, CW_USAGE_WHEN) >= 0)
    return CW_MATCH_CONDITIONS;
  for (guint i = 0; i < n_columns; i++)
    if (usages[i] == CW_USAGE_LOW || usages[i] == CW_USAGE_HIGH || usages[i] == CW_USAGE_WILDCARD)
      return CW_MATCH_RANGE;
  return CW_MATCH_VALUE;
}

int
cw_suggest_usages (const CwTable *table, const CwTable *data, CwUsage *usages)
{
  guint n = table->schema->n_columns;
  for (guint i = 0; i < n; i++)
    {
      CwUsage usage = i < MOST_COLUMNS && n > 1 ? usage_by_name (table, i) : CW_USAGE_NONE;
      gboolean taken = usage != CW_USAGE_VALUE && find_usage (usages, 0, i, usage) >= 0;
      usages[i] = taken ? CW_USAGE_NONE : usage;
    }

  int data_column = -1, field_column = find_field_column (table, data, usages);
  if (field_column >= 0)
    usages[field_column] = CW_USAGE_FIELD;
  gboolean has_results = find_usage (usages, 0, n, CW_USAGE_REPLACE) >= 0 ||
                         find_usage (usages, 0, n, CW_USAGE_SAME_AS) >= 0;
  if (cw_suggest_match (usages, n) == CW_MATCH_VALUE)
    {
      int value = data != NULL && data->schema->n_columns > 0 && field_column < 0
                      ? find_value_column (table, data, usages, &data_column)
                      : -1;
      gboolean banded = value < 0 && data != NULL && field_column < 0 &&
                        find_bands (table, data, usages, &data_column);
      if (value < 0 && !banded && (has_results || field_column >= 0))
        value = cw_schema_find (table->schema, "value");
      if (value < 0 && !banded && find_usage (usages, 0, n, CW_USAGE_VALUE) < 0 &&
          find_usage (usages, 0, n, CW_USAGE_REGEX) < 0)
        value = field_column >= 0 ? find_codes (table, usages, field_column)
                                  : find_usage (usages, 0, n, CW_USAGE_NONE);
      if (value >= 0)
        usages[value] = CW_USAGE_VALUE;
    }

  int new_values = has_results ? -1 : find_new_values (table, data, usages);
  if (new_values >= 0)
    usages[new_values] = CW_USAGE_REPLACE;
  return data_column;
}

void
cw_suggest_dictionary_usages (const CwTable *table, int valid_column, CwUsage *usages)
{
  for (guint i = 0; i < table->schema->n_columns; i++)
    if ((int) i == valid_column)
      usages[i] = CW_USAGE_REPLACE;
    else if (usages[i] == CW_USAGE_REPLACE ||
             (usages[i] == CW_USAGE_NONE && !holds (table, i, CW_VALUE_INTEGER)))
      usages[i] = CW_USAGE_VALUE;
}

gboolean
cw_suggest_has_header (const CwTable *table, const CwTable *data)
{
  g_autoptr (GHashTable) cells = data != NULL ? index_data (data) : NULL;
  g_autoptr (GString) key = g_string_new (NULL);
  gboolean looks_named = FALSE;
  for (guint i = 0; i < MIN (table->schema->n_columns, MOST_COLUMNS); i++)
    {
      const char *label = table->schema->columns[i].label;
      CwValue number;
      if (cw_value_parse (cw_text (label), CW_VALUE_REAL, &table->schema->notation, &number) ||
          (cells != NULL && make_key (key, cw_text (label)) &&
           g_hash_table_contains (cells, key->str)))
        return FALSE;
      looks_named |= (data != NULL && cw_schema_find (data->schema, label) >= 0) ||
                     (usage_by_name (table, i) != CW_USAGE_NONE && strchr (label, ' ') == NULL) ||
                     (*label != '\0' && table->n_rows > 0 && holds (table, i, CW_VALUE_REAL) &&
                      cw_table_get (table, 0, i).len > 0);
    }
  return looks_named;
}
