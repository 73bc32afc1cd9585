#include "suggest/cw-usage-advice.h"

#include "table/cw-value.h"

/* Advice is given on the main thread, so it looks at a bounded number of cells. */
#define MOST_COLUMNS 64
#define MOST_TABLE_CELLS 200000
#define MOST_DATA_CELLS 20000
#define MOST_TYPED_ROWS 200
#define LONGEST_VALUE 256

#define LEAST_COVER 0.25

/* A column's name is matched word by word, and the first entry that fits wins. */
static const struct
{
  CwUsage usage;
  const char *phrases;
} names[] = {
  { CW_USAGE_VALID_FROM, " valid from | start date | date from | effective | since " },
  { CW_USAGE_VALID_UNTIL, " valid until | valid to | end date | date to | until | expires " },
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
      (holds (table, column, CW_VALUE_REAL) || holds (table, column, CW_VALUE_DATE)))
    return opens ? CW_USAGE_LOW : CW_USAGE_HIGH;
  return opens ? CW_USAGE_VALUE : CW_USAGE_REPLACE;
}

static gboolean
make_key (GString *key, CwText cell)
{
  g_string_truncate (key, 0);
  if (cell.len <= LONGEST_VALUE)
    cw_text_append_key (key, cell, FALSE, TRUE);
  return key->len > 0;
}

/* Returns: (transfer full): for each value in the first @n_rows, the column of each of its cells */
static GHashTable *
index_data (const CwTable *data, guint n_rows)
{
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

/* Counts, for each column of the data, the cells that @column of @table holds. */
static void
count_covered (const CwTable *table, guint column, GHashTable *cells, guint *covered)
{
  guint n_rows = MOST_TABLE_CELLS / MIN (table->schema->n_columns, MOST_COLUMNS);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  for (guint row = 0; row < MIN (table->n_rows, n_rows); row++)
    {
      GArray *columns = make_key (key, cw_table_get (table, row, column))
                            ? g_hash_table_lookup (cells, key->str)
                            : NULL;
      if (columns != NULL && g_hash_table_add (seen, columns))
        for (guint i = 0; i < columns->len; i++)
          covered[g_array_index (columns, guint, i)]++;
    }
}

/* Finds the pair of columns that have most in common. Small numbers meet by chance, so they count
 * for less; a shared name counts for more. */
static int
find_key_column (const CwTable *table, const CwTable *data, const CwUsage *usages, int *data_column)
{
  guint n_rows = MIN (data->n_rows, 1 + MOST_DATA_CELLS / data->schema->n_columns);
  g_autoptr (GHashTable) cells = index_data (data, n_rows);
  double best = 0;
  int key_column = -1;
  for (guint column = 0; column < MIN (table->schema->n_columns, MOST_COLUMNS); column++)
    {
      if (usages[column] != CW_USAGE_NONE && usages[column] != CW_USAGE_VALUE)
        continue;
      g_autofree guint *covered = g_new0 (guint, data->schema->n_columns);
      count_covered (table, column, cells, covered);
      int namesake = cw_schema_find (data->schema, table->schema->columns[column].name);
      double weight = holds (table, column, CW_VALUE_INTEGER) ? 0.5 : 1;
      for (guint i = 0; i < data->schema->n_columns; i++)
        {
          double score = weight * covered[i] / MAX (n_rows, 1);
          if (covered[i] > 0 && (int) i == namesake)
            score += 0.5;
          if (score >= LEAST_COVER && score > best)
            {
              best = score;
              key_column = (int) column;
              *data_column = (int) i;
            }
        }
    }
  return key_column;
}

static int
find_usage (const CwUsage *usages, guint first, guint n, CwUsage usage)
{
  for (guint i = 0; i < n; i++)
    if (usages[(first + i) % n] == usage)
      return (int) ((first + i) % n);
  return -1;
}

/* The first free column after the values or, before them, the first that is not a row number. */
static int
find_new_values (const CwTable *table, const CwUsage *usages)
{
  guint n = table->schema->n_columns;
  int value = find_usage (usages, 0, n, CW_USAGE_VALUE);
  int next = find_usage (usages, value + 1, n, CW_USAGE_NONE);
  if (next == 0 && holds (table, 0, CW_VALUE_INTEGER))
    return find_usage (usages, 1, n, CW_USAGE_NONE);
  return next;
}

CwMatch
cw_suggest_match (const CwUsage *usages, guint n_columns)
{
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

  int data_column = -1;
  if (cw_suggest_match (usages, n) == CW_MATCH_VALUE)
    {
      int key = data != NULL && data->schema->n_columns > 0
                    ? find_key_column (table, data, usages, &data_column)
                    : -1;
      int named_value = cw_schema_find (table->schema, "value");
      if (key < 0 && named_value >= 0 && find_usage (usages, 0, n, CW_USAGE_REPLACE) >= 0)
        key = named_value;
      if (key < 0 && find_usage (usages, 0, n, CW_USAGE_VALUE) < 0 &&
          find_usage (usages, 0, n, CW_USAGE_REGEX) < 0)
        key = find_usage (usages, 0, n, CW_USAGE_NONE);
      if (key >= 0)
        usages[key] = CW_USAGE_VALUE;
    }

  if (find_usage (usages, 0, n, CW_USAGE_REPLACE) < 0)
    {
      int next = find_new_values (table, usages);
      if (next >= 0)
        usages[next] = CW_USAGE_REPLACE;
    }
  return data_column;
}
