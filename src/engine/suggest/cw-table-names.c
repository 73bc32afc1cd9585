#include "suggest/cw-table-names.h"

/* Columns beside the values are taken while the cells stay below this. */
#define MOST_CELLS 4000000
#define MOST_CELLS_WITH_FACTS 200000

struct _CwFittingNames
{
  const CwTableNames *table;
  const CwText *keys;
  gboolean ready;
  CwNameSubset subset;      /* a mark is the name's first cell, counted from 1 */
  CwNumberMap second_cells; /* by name, where a row with another result has it too */
  GArray *marked;           /* (element-type guint32): the codes too */
};

static inline guint
get_column (const CwTableNames *table, guint place)
{
  return g_array_index (table->columns, guint, place);
}

static GArray *
list_rows (const CwTableNames *table, const CwText *keys)
{
  return cw_recoder_list_rows (table->recoder, cw_recoder_get_external (table->recoder), keys);
}

static void
choose_columns (CwTableNames *table)
{
  const CwTable *cells = table->rules->table;
  for (CwColumnRole role = 0; role < CW_COLUMN_UNHELPFUL; role++)
    for (guint column = 0; column < MIN (cells->schema->n_columns, G_MAXUINT16); column++)
      if (table->roles[column] == role &&
          (cw_column_has_values (role) ||
           (gsize) cells->n_rows * (table->columns->len + 1) <=
               (role == CW_COLUMN_FACT ? MOST_CELLS_WITH_FACTS : MOST_CELLS)))
        g_array_append_val (table->columns, column);
}

/* Appends each new name's text to the (nullable) @texts. */
static gboolean
gather_column (CwTableNames *table, const GArray *rows, guint place, GArray *texts,
               CwMonitor *monitor, GError **error)
{
  guint column = get_column (table, place);
  CwColumnRole role = table->roles[column];
  for (guint i = 0; i < rows->len; i++)
    {
      if (i % 1024 == 0 && !cw_monitor_report (monitor, 0.3 * i / rows->len, error))
        return FALSE;
      guint32 row = g_array_index (rows, guint32, i);
      CwText text = cw_table_get (table->rules->table, row, column);
      guint32 number =
          text.len > 0 ? cw_number_map_add (&table->by_text, cw_text_hash (text), table->n_names)
                       : CW_NO_NUMBER;
      table->cell_names[(gsize) row * table->columns->len + place] = number;
      if (number != table->n_names)
        continue;
      cw_names_add (table->names, text);
      CwName name = cw_names_get (table->names, table->n_names++);
      if ((cw_column_has_values (role) || role == CW_COLUMN_CODE) && name.n_words > 0)
        cw_number_map_add (&table->by_letters, cw_name_hash (&name), number);
      if (texts != NULL)
        g_array_append_val (texts, text);
    }
  return TRUE;
}

static void
add_latin_spellings (CwTableNames *table, const GArray *texts, CwAlphabets other_alphabets,
                     GCancellable *cancellable)
{
  g_autoptr (CwRomanizer) romanizer = cw_romanizer_new (other_alphabets);
  table->n_spelt = table->n_names;
  for (guint32 i = 0; i < texts->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      CwAlphabets alphabet = cw_text_get_alphabet (g_array_index (texts, CwText, i));
      table->alphabets |= alphabet;
      if (alphabet != CW_LATIN &&
          cw_romanizer_add (romanizer, g_array_index (texts, CwText, i), table->names))
        cw_number_map_add (&table->latin_names, cw_hash_number (i), table->n_names++);
    }
  table->n_indexed = table->n_names;
}

CwTableNames *
cw_table_names_new (CwRecoder *recoder, CwAlphabets other_alphabets, CwMonitor *monitor,
                    GError **error)
{
  g_autoptr (CwTableNames) table = g_new0 (CwTableNames, 1);
  table->recoder = cw_recoder_ref (recoder);
  table->rules = cw_matcher_get_rules (cw_recoder_get_external (recoder));
  table->names = cw_names_new ();
  table->columns = g_array_new (FALSE, FALSE, sizeof (guint));

  g_autoptr (GArray) rows = list_rows (table, NULL);
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, sizeof (CwText));
  table->roles = cw_judge_columns (table->rules, rows);
  choose_columns (table);
  table->cell_names = g_new (guint32, (gsize) table->rules->table->n_rows * table->columns->len);
  for (int codes = FALSE; codes <= TRUE; codes++)
    {
      for (guint place = 0; place < table->columns->len; place++)
        if (cw_column_has_codes (table->roles[get_column (table, place)]) == codes &&
            !gather_column (table, rows, place, codes ? NULL : texts, monitor, error))
          return NULL;
      if (!codes)
        add_latin_spellings (table, texts, other_alphabets, monitor->cancellable);
    }
  return cw_monitor_report (monitor, 0.3, error) ? g_steal_pointer (&table) : NULL;
}

void
cw_table_names_free (CwTableNames *table)
{
  cw_number_map_clear (&table->latin_names);
  cw_number_map_clear (&table->by_text);
  cw_number_map_clear (&table->by_letters);
  if (table->rows_by_result != NULL)
    cw_number_map_clear (table->rows_by_result);
  g_free (table->rows_by_result);
  g_array_unref (table->columns);
  g_free (table->cell_names);
  g_free (table->roles);
  cw_names_free (table->names);
  cw_recoder_unref (table->recoder);
  g_free (table);
}

guint32
cw_table_names_find (const CwTableNames *table, CwText text, const CwName *name)
{
  guint32 number =
      text.len > 0 ? cw_number_map_get (&table->by_text, cw_text_hash (text)) : CW_NO_NUMBER;
  return number == CW_NO_NUMBER && name != NULL
             ? cw_number_map_get (&table->by_letters, cw_name_hash (name))
             : number;
}

guint32
cw_table_names_find_by_result (const CwTableNames *table, CwText result)
{
  const CwTable *cells = table->rules->table;
  int values = cw_rule_table_find_usage (table->rules, CW_USAGE_VALUE);
  int results = cw_rule_table_find_usage (table->rules, CW_USAGE_REPLACE);
  if (results < 0)
    return cw_table_names_find (table, result, NULL);

  CwNumberMap **rows = &((CwTableNames *) table)->rows_by_result;
  if (g_once_init_enter (rows))
    {
      CwNumberMap *map = g_new0 (CwNumberMap, 1);
      for (guint row = 0; row < cells->n_rows; row++)
        cw_number_map_add (map, cw_text_hash (cw_table_get (cells, row, results)), row);
      g_once_init_leave (rows, map);
    }
  guint32 row = cw_number_map_get (*rows, cw_text_hash (result));
  return row != CW_NO_NUMBER && values >= 0
             ? cw_table_names_find (table, cw_table_get (cells, row, values), NULL)
             : CW_NO_NUMBER;
}

gboolean
cw_table_names_rows_agree (const CwTableNames *table, guint a, guint b)
{
  const CwRuleTable *rules = table->rules;
  gboolean any = FALSE;
  for (guint column = 0; a != b && column < rules->table->schema->n_columns; column++)
    if (rules->usages[column] == CW_USAGE_REPLACE || rules->usages[column] == CW_USAGE_INFO)
      {
        CwText cell = cw_table_get (rules->table, a, column);
        if (!cw_text_equal (cell, cw_table_get (rules->table, b, column)))
          return FALSE;
        any |= cell.len > 0;
      }
  return a == b || any;
}

CwFittingNames *
cw_fitting_names_new (const CwTableNames *table)
{
  CwFittingNames fitting = {
    table,
    .subset = { g_array_new (FALSE, FALSE, sizeof (guint32)), g_new0 (guint32, table->n_names) },
    .marked = g_array_new (FALSE, FALSE, sizeof (guint32)),
  };
  return g_memdup2 (&fitting, sizeof fitting);
}

void
cw_fitting_names_free (CwFittingNames *fitting)
{
  g_array_unref (fitting->subset.names);
  g_free (fitting->subset.marks);
  g_array_unref (fitting->marked);
  cw_number_map_clear (&fitting->second_cells);
  g_free (fitting);
}

int
cw_compare_keys (const CwText *a, const CwText *b, guint n)
{
  int order = 0;
  for (guint i = 0; i < n && order == 0; i++)
    order = a[i].len != b[i].len ? (a[i].len < b[i].len ? -1 : 1)
                                 : memcmp (a[i].data, b[i].data, a[i].len);
  return order;
}

static inline guint32
get_marked_cell (const CwFittingNames *fitting, guint32 name)
{
  return fitting->subset.marks[name] - 1;
}

static gboolean
is_value_of_two_rows (const CwFittingNames *fitting, guint32 name)
{
  const CwTableNames *table = fitting->table;
  guint32 cell = cw_number_map_get (&fitting->second_cells, cw_hash_number (name));
  return cell != CW_NO_NUMBER &&
         cw_column_has_values (table->roles[get_column (table, cell % table->columns->len)]);
}

/* Returns the place of a value that leads to @row, if possible one that no other row has. There is
 * none, and -1, where an earlier row with another result has the same value: a same_as rule would
 * lead there. */
static int
find_own_value (const CwFittingNames *fitting, guint row)
{
  const CwTableNames *table = fitting->table;
  guint width = table->columns->len;
  int found = -1;
  for (guint place = 0;
       place < width && cw_column_has_values (table->roles[get_column (table, place)]); place++)
    {
      guint32 name = table->cell_names[(gsize) row * width + place];
      if (name == CW_NO_NUMBER ||
          !cw_table_names_rows_agree (table, row, get_marked_cell (fitting, name) / width))
        continue;
      if (!is_value_of_two_rows (fitting, name))
        return (int) place;
      found = found < 0 ? (int) place : found;
    }
  return found;
}

static void
mark (CwFittingNames *fitting, guint32 name, guint32 cell_mark)
{
  fitting->subset.marks[name] = cell_mark;
  if (fitting->keys != NULL)
    g_array_append_val (fitting->marked, name);
  if (fitting->keys != NULL && name < fitting->table->n_indexed)
    g_array_append_val (fitting->subset.names, name);
  guint32 latin = cw_number_map_get (&fitting->table->latin_names, cw_hash_number (name));
  if (latin != CW_NO_NUMBER)
    mark (fitting, latin, cell_mark);
}

/* Whether the table has several rows for a value on purpose: by keys or dates, to join them, or
 * because they give nothing that could differ. */
static gboolean
repeats_values (const CwFittingNames *fitting)
{
  const CwRuleTable *rules = fitting->table->rules;
  return fitting->keys != NULL || cw_recoder_joins (fitting->table->recoder) ||
         cw_rule_table_find_usage (rules, CW_USAGE_VALID_FROM) >= 0 ||
         cw_rule_table_find_usage (rules, CW_USAGE_VALID_UNTIL) >= 0 ||
         cw_rule_table_find_usage (rules, CW_USAGE_REPLACE) < 0;
}

static void
mark_cell (CwFittingNames *fitting, guint row, guint place)
{
  const CwTableNames *table = fitting->table;
  guint width = table->columns->len;
  guint32 cell = row * width + place, name = table->cell_names[cell];
  CwColumnRole role = table->roles[get_column (table, place)];
  if (name == CW_NO_NUMBER)
    return;
  if (fitting->subset.marks[name] == 0)
    {
      if (cw_column_has_values (role) || find_own_value (fitting, row) >= 0)
        mark (fitting, name, cell + 1);
    }
  else if (role != CW_COLUMN_FACT && (!cw_column_has_values (role) || !repeats_values (fitting)) &&
           !cw_table_names_rows_agree (table, row, get_marked_cell (fitting, name) / width))
    cw_number_map_add (&fitting->second_cells, cw_hash_number (name), cell);
}

void
cw_fitting_names_set_keys (CwFittingNames *fitting, const CwText *keys)
{
  const CwTableNames *table = fitting->table;
  gboolean same = fitting->ready &&
                  (keys == NULL || cw_compare_keys (keys, fitting->keys,
                                                    cw_recoder_get_n_keys (table->recoder)) == 0);
  fitting->keys = keys;
  fitting->ready = TRUE;
  if (same)
    return;

  for (guint i = 0; i < fitting->marked->len; i++)
    fitting->subset.marks[g_array_index (fitting->marked, guint32, i)] = 0;
  g_array_set_size (fitting->marked, 0);
  cw_number_map_clear (&fitting->second_cells);
  g_array_set_size (fitting->subset.names, 0);

  g_autoptr (GArray) rows = list_rows (table, keys);
  guint n_values = 0;
  while (n_values < table->columns->len &&
         cw_column_has_values (table->roles[get_column (table, n_values)]))
    n_values++;
  for (guint i = 0; i < rows->len * n_values; i++)
    mark_cell (fitting, g_array_index (rows, guint32, i / n_values), i % n_values);
  for (guint place = n_values; place < table->columns->len; place++)
    for (guint i = 0; i < rows->len; i++)
      mark_cell (fitting, g_array_index (rows, guint32, i), place);
}

const CwNameSubset *
cw_fitting_names_get_subset (const CwFittingNames *fitting)
{
  return fitting->keys != NULL ? &fitting->subset : NULL;
}

static gboolean
locate_cell (const CwFittingNames *fitting, guint32 cell, CwNamePlace *place)
{
  const CwTableNames *table = fitting->table;
  guint32 name = table->cell_names[cell];
  guint row = cell / table->columns->len, own = cell % table->columns->len;
  guint column = get_column (table, own);
  int value = cw_column_has_values (table->roles[column]) && !is_value_of_two_rows (fitting, name)
                  ? (int) own
                  : find_own_value (fitting, row);
  if (value >= 0)
    *place = (CwNamePlace){ name, row, column, get_column (table, value),
                            cw_number_map_get (&fitting->second_cells, cw_hash_number (name)) !=
                                CW_NO_NUMBER };
  return value >= 0;
}

gboolean
cw_fitting_names_locate (const CwFittingNames *fitting, guint32 name, CwNamePlace *place)
{
  return name != CW_NO_NUMBER && fitting->subset.marks[name] != 0 &&
         locate_cell (fitting, get_marked_cell (fitting, name), place);
}

gboolean
cw_fitting_names_locate_second (const CwFittingNames *fitting, CwNamePlace *place)
{
  guint32 cell = cw_number_map_get (&fitting->second_cells, cw_hash_number (place->name));
  return cell != CW_NO_NUMBER && locate_cell (fitting, cell, place);
}
