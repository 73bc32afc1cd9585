#include "config.h"

#include "run/values/cw-field-counts.h"

#include "cw-error.h"
#include "cw-limits.h"
#include "match/cw-match-kind.h"
#include "match/lookup/cw-list-items.h"
#include "plan/cw-executor.h"
#include "project/cw-field-sets.h"
#include "run/cw-run.h"
#include "table/cw-key-set.h"
#include "table/cw-value.h"

#define MOST_FOUND_BYTES (32 * CW_MIB)
#define SCAN_FLAGS (CW_PLAN_WHOLE_FILES | CW_PLAN_NO_STDIN)

typedef struct
{
  const CwFieldCounts *counts;
  CwRun *run;
  CwMonitor *monitor;
  CwArena arena;
  GArray *texts; /* (element-type CwText): the values of this batch, each joined with its keys */

  CwValueCounts *distinct;
  gboolean lacks_amounts;
  CwCellNotes currencies;

  /* For finding rows. */
  GHashTable *wanted;
  CwColumn **found;
  CwRowPlaces *places;
  gsize found_bytes;
  guint64 n_expected;
  guint max_rows;
} Scan;

static void
put_first (CwField *set, const char *name)
{
  g_auto (GStrv) names = cw_field_dup_columns (set);
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  for (guint i = 0; names[i] != NULL; i++)
    cw_schema_add (schema, names[i], NULL, CW_VALUE_TEXT);
  int place = cw_schema_find (schema, name);
  if (place <= 0)
    return;
  char *first = names[place];
  names[place] = names[0];
  names[0] = first;
  cw_field_set_columns (set, (const char *const *) names);
}

void
cw_project_isolate_field (CwProject *project, const char *node, const char *field)
{
  CwNode *found = cw_project_find_node (project, node);
  if (found == NULL || !cw_node_takes_tables (found))
    return;

  CwField *own = cw_node_find_field (found, field);
  g_object_set (found, "columns", NULL, NULL);
  for (guint i = cw_replace_node_get_n_fields (CW_REPLACE_NODE (found)); i-- > 0;)
    {
      CwField *other = cw_replace_node_get_field (CW_REPLACE_NODE (found), i);
      if (other != own)
        g_object_set (other, "method", CW_METHOD_NONE, NULL);
    }
  if (own != NULL && cw_field_get_options (own)->also != NULL)
    put_first (own, field);
}

CwFieldCounts *
cw_field_counts_ref (CwFieldCounts *counts)
{
  return g_atomic_rc_box_acquire (counts);
}

static void
counts_clear (gpointer data)
{
  CwFieldCounts *counts = data;
  g_free (counts->node);
  g_free (counts->field);
  g_clear_pointer (&counts->rows, cw_table_unref);
  g_free (counts->occurrences);
  g_free (counts->amounts);
  g_free (counts->columns);
  g_free (counts->pooled);
  g_free (counts->separator);
  g_free (counts->fingerprint);
}

void
cw_field_counts_unref (CwFieldCounts *counts)
{
  g_atomic_rc_box_release_full (counts, counts_clear);
}

static void
add_joined (Scan *scan, CwText value, const CwText *const *keys, guint n_keys, guint row)
{
  value = cw_join_with_keys (value, keys, n_keys, row, &scan->arena);
  g_array_append_val (scan->texts, value);
}

/* Adds the cell of the first of @n @columns, or each item of its list, joined with the others. */
static void
add_row (Scan *scan, const CwText *const *columns, guint n, guint row)
{
  const CwFieldCounts *counts = scan->counts;
  if (counts->separator == NULL || cw_text_is_null (columns[0][row], counts->trim))
    {
      add_joined (scan, columns[0][row], columns + 1, n - 1, row);
      return;
    }

  CwText separator = cw_text (counts->separator);
  for (CwListCursor cursor = cw_list_cursor (columns[0][row]); !cursor.done;)
    {
      CwText item = cw_list_cursor_next (&cursor, separator, counts->trim).text;
      if (item.len > 0)
        add_joined (scan, item, columns + 1, n - 1, row);
    }
}

/* Returns TRUE, so that the scan goes on. */
static gboolean
end_rows (Scan *scan)
{
  CwProgress progress = cw_run_get_progress (scan->run);
  g_array_set_size (scan->texts, 0);
  cw_arena_reset (&scan->arena);
  cw_monitor_report (scan->monitor,
                     progress.total_bytes > 0 ? (double) progress.bytes / progress.total_bytes : 0,
                     NULL);
  return TRUE;
}

/* Returns: (transfer none): the amounts of @n rows, and then a zero */
static CwValue *
read_amounts (Scan *scan, const CwText *cells, guint n)
{
  const CwFieldCounts *counts = scan->counts;
  CwMeasure measure = { .type = counts->measure->type,
                        .notation = &counts->rows->schema->notation };
  CwValue *values = cw_arena_alloc_wide (&scan->arena, (n + 1) * sizeof (CwValue));
  values[n] = 0;
  scan->lacks_amounts |= cw_measure_read (&measure, cells, n, values, &scan->currencies, 0) < n;
  return values;
}

/* An item that a list repeats has the amount of its record once, and after that row @zero's. */
static void
spare_repeats (const GArray *texts, GArray *from, guint zero)
{
  g_autoptr (CwKeySet) last_rows = cw_key_set_new (0);
  for (guint i = 0; i < texts->len; i++)
    {
      guint *row = &g_array_index (from, guint, i);
      gint32 *last = cw_key_set_add (last_rows, g_array_index (texts, CwText, i));
      if (*last == (gint32) *row)
        *row = zero;
      else
        *last = (gint32) *row;
    }
}

static void
count_column (Scan *scan, const CwText *const *columns, guint n, CwValue *amounts)
{
  const CwFieldCounts *counts = scan->counts;
  guint n_columns = counts->n_columns;
  g_autoptr (GArray) from = g_array_new (FALSE, FALSE, sizeof (guint));
  if (n_columns == 1 && counts->separator == NULL && amounts == NULL)
    g_array_append_vals (scan->texts, columns[0], n);
  else
    for (guint row = 0; row < n; row++)
      {
        add_row (scan, columns, n_columns, row);
        while (amounts != NULL && from->len < scan->texts->len)
          g_array_append_val (from, row);
      }
  if (amounts != NULL && counts->separator != NULL)
    spare_repeats (scan->texts, from, n);

  cw_value_counts_add_amounts (
      scan->distinct, (const CwText *) scan->texts->data, scan->texts->len,
      &(CwRowAmounts){ amounts != NULL, &amounts, (const guint *) from->data });
  g_array_set_size (scan->texts, 0);
}

/* @rows have the counted columns, then the pooled ones, and then any measure. */
static gboolean
count_rows (const CwScannedRows *rows, gpointer data)
{
  Scan *scan = data;
  const CwFieldCounts *counts = scan->counts;
  const CwText *const *pooled = rows->columns + counts->n_columns;
  CwValue *amounts =
      counts->measure != NULL ? read_amounts (scan, pooled[counts->n_pooled], rows->n) : NULL;
  g_autofree const CwText **columns =
      g_memdup2 (rows->columns, counts->n_columns * sizeof *columns);
  for (guint i = 0; i < counts->n_pooled; i++)
    {
      columns[0] = pooled[i];
      count_column (scan, columns, rows->n, amounts);
    }
  return end_rows (scan);
}

/* The node that feeds @id or, for a read node, itself. */
static const char *
name_input (CwPlan *plan, const char *id)
{
  const char *input = cw_node_get_input (cw_project_find_node (plan->project, id));
  return input != NULL ? input : id;
}

/* Returns: (transfer none) (nullable) */
static CwStream *
compile_input (CwPlan *plan, const char *id, GError **error)
{
  CwNode *node = cw_project_find_node (plan->project, id);
  CwStream *input = cw_node_takes_tables (node) ? cw_plan_get_input (plan, node)
                                                : cw_plan_get_stream (plan, node);
  if (g_cancellable_set_error_if_cancelled (plan->cancellable, error))
    return NULL;

  const GError *problem = cw_problems_first_error (plan->problems);
  if (problem == NULL)
    return input;
  g_propagate_error (error, g_error_copy (problem));
  return NULL;
}

static gboolean
scan_input (Scan *scan, CwPlan *plan, const guint *columns, guint n_columns, CwScanFunc func,
            GError **error)
{
  g_autofree guint *asked = g_memdup2 (columns, n_columns * sizeof *columns);
  for (guint i = 0; scan->counts->is_new && i < n_columns; i++)
    if (asked[i] == scan->counts->columns[0])
      asked[i] = CW_BLANK_COLUMN;
  g_autoptr (CwRun) run =
      cw_run_new_scan (plan, name_input (plan, scan->counts->node), asked, n_columns, func, scan);
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, sizeof (CwText));

  scan->run = run;
  scan->texts = texts;
  cw_run_set_threads (run, scan->monitor->n_threads);
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, error);
  cw_arena_clear (&scan->arena);
  return report != NULL;
}

static void
lay_out_rows (CwFieldCounts *counts, const CwValueCounts *distinct)
{
  g_autoptr (CwTable) header = counts->rows;
  CwSchema *schema = header->schema;
  guint n;
  const CwValueCount *values = cw_value_counts_get (distinct, &n);
  g_autofree CwColumn **columns = g_new0 (CwColumn *, schema->n_columns);
  g_autoptr (CwColumn) empty = cw_column_new ();

  for (guint i = 0; i < counts->n_columns; i++)
    if (columns[counts->columns[i]] == NULL)
      columns[counts->columns[i]] = cw_column_new ();
  counts->occurrences = g_new (guint64, n);
  counts->amounts = counts->measure != NULL ? g_new (CwAmount, n) : NULL;
  for (guint row = 0; row < n; row++)
    {
      for (guint i = 0; i < counts->n_columns; i++)
        {
          CwColumn *column = columns[counts->columns[i]];
          /* One column may be both a key and the date. */
          if (column->n_rows == row)
            cw_column_append (column, i == 0 ? values[row].value : values[row].keys[i - 1], FALSE);
        }
      cw_column_append (empty, cw_text (NULL), FALSE);
      counts->occurrences[row] = values[row].count;
      if (counts->amounts != NULL)
        counts->amounts[row] = values[row].amounts[0];
    }
  for (guint i = 0; i < schema->n_columns; i++)
    if (columns[i] == NULL)
      columns[i] = cw_column_ref (empty);
  counts->rows = cw_table_new (schema, columns, NULL);
  counts->partial = cw_value_counts_is_partial (distinct);
}

CwField *
cw_field_counts_find_field (const CwFieldCounts *counts, CwProject *project)
{
  CwNode *node = cw_project_find_node (project, counts->node);
  return cw_node_takes_tables (node)
             ? cw_replace_node_find_field (CW_REPLACE_NODE (node), counts->rows->schema,
                                           counts->columns[0])
             : NULL;
}

CwStream *
cw_field_counts_compile (const CwFieldCounts *counts, CwPlan *plan)
{
  plan->first_of_sets = cw_project_find_node (plan->project, counts->node);
  return cw_plan_get_stream (plan, plan->first_of_sets);
}

const CwStep *
cw_field_counts_find_step (const CwFieldCounts *counts, CwPlan *plan)
{
  const CwStream *stream = cw_field_counts_compile (counts, plan);
  return stream != NULL && stream->steps->len == 1 ? stream->steps->pdata[0] : NULL;
}

/* Returns: (transfer full): those of @input, and last that of a @field which makes its own */
static CwSchema *
list_columns (CwPlan *plan, const CwStream *input, const char *node, const char *field)
{
  CwField *settings = cw_node_find_field (cw_project_find_node (plan->project, node), field);
  if (settings == NULL || !cw_field_may_be_new (cw_field_get_options (settings)) ||
      cw_schema_find (input->schema, field) >= 0)
    return cw_schema_ref (input->schema);
  CwSchema *schema = cw_schema_copy (input->schema);
  cw_schema_add (schema, cw_field_get_options (settings)->name, NULL, CW_VALUE_TEXT);
  return schema;
}

static gboolean
is_codebook (CwField *field, guint number)
{
  CwPort *port =
      cw_replace_node_find_port (CW_REPLACE_NODE (cw_part_get_owner (CW_PART (field))), number);
  CwUsage usage = CW_USAGE_NONE;
  for (guint i = 0; port != NULL && i < cw_port_get_n_usages (port) && usage != CW_USAGE_FIELD; i++)
    cw_port_get_usage_at (port, i, &usage);
  return usage == CW_USAGE_FIELD;
}

/* The columns of a set are counted together where a value has the same result in each: not under a
 * codebook or conditions, nor across types. @field is (nullable). */
static void
pool_columns (CwFieldCounts *counts, CwField *field)
{
  const CwSchema *schema = counts->rows->schema;
  const CwFieldOptions *options = field != NULL ? cw_field_get_options (field) : NULL;
  gboolean pools =
      options != NULL && options->match != CW_MATCH_CONDITIONS &&
      !(options->method == CW_METHOD_TABLE &&
        (is_codebook (field, options->table) || is_codebook (field, options->corrections)));
  guint n = pools ? cw_field_count_columns (options) : 0;
  g_autofree gboolean *taken = g_new0 (gboolean, schema->n_columns);
  counts->pooled = g_new (guint, n + 1);
  counts->pooled[counts->n_pooled++] = counts->columns[0];
  taken[counts->columns[0]] = TRUE;
  for (guint i = 0; i < n; i++)
    {
      int column = cw_schema_find (schema, cw_field_name_column (options, i));
      if (column < 0 || taken[column] ||
          schema->columns[column].type != cw_field_counts_get_column (counts)->type)
        continue;
      taken[column] = TRUE;
      counts->pooled[counts->n_pooled++] = column;
    }
}

CwFieldCounts *
cw_field_counts_new (CwPlan *plan, const char *node, const char *field, GError **error)
{
  const CwStream *input = compile_input (plan, node, error);
  g_autoptr (CwSchema) schema = input != NULL ? list_columns (plan, input, node, field) : NULL;
  int column = input != NULL ? cw_schema_require (schema, field, "name", error) : -1;
  if (column < 0)
    return NULL;

  CwFieldCounts *counts = g_atomic_rc_box_new0 (CwFieldCounts);
  counts->node = g_strdup (node);
  counts->field = g_strdup (schema->columns[column].name);
  counts->rows = cw_table_new (schema, NULL, NULL);
  counts->is_new = schema != input->schema;
  counts->columns = g_memdup2 (&column, sizeof column);
  counts->n_columns = 1;

  CwField *settings = cw_field_counts_find_field (counts, plan->project);
  const CwFieldOptions *options = settings != NULL ? cw_field_get_options (settings) : NULL;
  pool_columns (counts, settings);
  if (options != NULL && cw_text (options->separator).len > 0 &&
      cw_match_has_setting (options, cw_field_counts_get_column (counts)->type, "separator"))
    {
      counts->separator = g_strdup (options->separator);
      counts->trim = options->trim;
    }
  counts->fingerprint =
      g_strdup_printf ("%s\n%s\n%d%s", input->key->str, counts->field, counts->trim,
                       counts->separator != NULL ? counts->separator : "");
  return counts;
}

void
cw_field_counts_add_keys (CwFieldCounts *counts, const CwStep *step)
{
  g_free (counts->columns);
  counts->columns = g_memdup2 (step->read_columns, step->n_read * sizeof (guint));
  counts->n_columns = step->n_read;
  counts->n_keys = step->n_read - 1 - (step->day_column >= 0);

  /* A counted row has one cell for a column that is both the field and a key. */
  for (guint i = 1; i < counts->n_columns; i++)
    if (counts->columns[i] == counts->columns[0])
      counts->n_pooled = 1;
}

gboolean
cw_field_counts_read (CwFieldCounts *counts, CwPlan *plan, gboolean large, CwMonitor *monitor,
                      GError **error)
{
  g_autoptr (CwValueCounts) distinct = cw_value_counts_new (counts->n_columns - 1, large);
  Scan scan = { counts, .monitor = monitor, .distinct = distinct };
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  g_array_append_vals (columns, counts->columns, counts->n_columns);
  g_array_append_vals (columns, counts->pooled, counts->n_pooled);
  if (counts->measure != NULL)
    g_array_append_vals (columns, &(guint){ counts->measure - counts->rows->schema->columns }, 1);
  gboolean done =
      scan_input (&scan, plan, (const guint *) columns->data, columns->len, count_rows, error);
  counts->mixes_currencies = scan.currencies.clash[0] != 0;
  cw_cell_notes_clear (&scan.currencies);
  if (!done)
    return FALSE;
  counts->lacks_amounts = scan.lacks_amounts;
  cw_value_counts_sort (distinct);
  lay_out_rows (counts, distinct);
  return TRUE;
}

static void
add_measure (CwFieldCounts *counts, CwPlan *plan)
{
  const CwStream *stream = cw_field_counts_compile (counts, plan);
  if (stream == NULL || stream->measures->len == 0)
    return;
  guint column = g_array_index (stream->measures, CwMeasure, 0).column;
  counts->measure = &counts->rows->schema->columns[column];
  g_autofree char *rest = counts->fingerprint;
  counts->fingerprint = g_strdup_printf ("%u %s", column, rest);
}

static gboolean
count_the_same (const CwFieldCounts *a, const CwFieldCounts *b)
{
  return g_str_equal (a->fingerprint, b->fingerprint) && a->n_keys == b->n_keys &&
         a->n_columns == b->n_columns && a->n_pooled == b->n_pooled &&
         memcmp (a->pooled, b->pooled, a->n_pooled * sizeof (guint)) == 0 &&
         memcmp (a->columns, b->columns, a->n_columns * sizeof (guint)) == 0;
}

CwFieldCounts *
cw_field_counts_update (CwProject *project, CwCache *cache, const char *node, const char *field,
                        CwCountMode mode, CwFieldCounts *earlier, CwMonitor *monitor,
                        GError **error)
{
  /* This plan follows every edit, so it opens no more of a file than a preview does. */
  g_autoptr (CwPlan) quick = cw_plan_new (project, cache, CW_PLAN_NO_STDIN, monitor->cancellable);
  g_autoptr (CwFieldCounts) counts = cw_field_counts_new (quick, node, field, error);
  if (counts == NULL)
    return NULL;

  const CwStep *step =
      mode == CW_COUNT_WITH_KEYS ? cw_field_counts_find_step (counts, quick) : NULL;
  if (step != NULL)
    cw_field_counts_add_keys (counts, step);
  if (mode == CW_COUNT_WITH_KEYS)
    add_measure (counts, quick);
  if (earlier != NULL && count_the_same (earlier, counts))
    return cw_field_counts_ref (earlier);

  g_autoptr (CwPlan) plan = cw_plan_new (project, cache, SCAN_FLAGS, monitor->cancellable);
  if (compile_input (plan, node, error) == NULL ||
      !cw_field_counts_read (counts, plan, mode == CW_COUNT_VALUES, monitor, error))
    return NULL;
  return g_steal_pointer (&counts);
}

static guint
hash_text (gconstpointer text)
{
  return cw_text_hash (*(const CwText *) text);
}

static gboolean
equal_texts (gconstpointer a, gconstpointer b)
{
  return cw_text_equal (*(const CwText *) a, *(const CwText *) b);
}

static gboolean
keep_wanted_rows (const CwScannedRows *rows, gpointer data)
{
  Scan *scan = data;
  const CwFieldCounts *counts = scan->counts;
  g_autofree const CwText **columns = g_new (const CwText *, 1 + counts->n_keys);
  for (guint i = 0; i <= counts->n_keys; i++)
    columns[i] = rows->columns[counts->columns[i]];

  for (guint row = 0; row < rows->n; row++)
    {
      guint n_met = 0;
      g_array_set_size (scan->texts, 0);
      for (guint i = 0; i < counts->n_pooled; i++)
        {
          columns[0] = rows->columns[counts->pooled[i]];
          add_row (scan, columns, 1 + counts->n_keys, row);
        }
      for (guint i = 0; i < scan->texts->len; i++)
        n_met += g_hash_table_contains (scan->wanted, &g_array_index (scan->texts, CwText, i));
      if (n_met == 0)
        continue;

      guint32 line = MIN (cw_scanned_rows_get_line (rows, row), G_MAXUINT32);
      g_array_append_val (scan->places->lines, line);
      for (guint i = 0; i < counts->rows->schema->n_columns; i++)
        {
          cw_column_append (scan->found[i], rows->columns[i][row], FALSE);
          scan->found_bytes += rows->columns[i][row].len;
        }
      scan->n_expected -= MIN (n_met, scan->n_expected);
      if (scan->n_expected == 0 || scan->places->lines->len == scan->max_rows ||
          scan->found_bytes > MOST_FOUND_BYTES)
        return FALSE;
    }
  return end_rows (scan);
}

CwTable *
cw_field_counts_find_rows (const CwFieldCounts *counts, CwProject *project, CwCache *cache,
                           const GArray *wanted, guint64 n_expected, guint max_rows,
                           CwMonitor *monitor, GError **error)
{
  g_autoptr (CwPlan) plan = cw_plan_new (project, cache, SCAN_FLAGS, monitor->cancellable);
  if (compile_input (plan, counts->node, error) == NULL)
    return NULL;

  CwSchema *schema = counts->rows->schema;
  g_autoptr (GHashTable) set = g_hash_table_new (hash_text, equal_texts);
  g_autofree CwText *sought = g_new (CwText, wanted->len);
  g_auto (CwArena) arena = { 0 };
  for (guint n = 0; n < wanted->len; n++)
    {
      guint row = g_array_index (wanted, guint, n);
      sought[n] = cw_table_get (counts->rows, row, counts->columns[0]);
      for (guint i = 1; i <= counts->n_keys; i++)
        {
          CwText key = cw_table_get (counts->rows, row, counts->columns[i]);
          sought[n] = cw_join_with_keys (sought[n], &(const CwText *){ &key }, 1, 0, &arena);
        }
      g_hash_table_add (set, &sought[n]);
    }

  g_autofree guint *all = g_new (guint, schema->n_columns);
  g_autofree CwColumn **found = g_new (CwColumn *, schema->n_columns);
  g_autoptr (CwRowPlaces) places = cw_row_places_new ();
  cw_row_places_begin_file (places, &(CwOrigin){ .name = schema->origin }, schema);
  for (guint i = 0; i < schema->n_columns; i++)
    {
      all[i] = i;
      found[i] = cw_column_new ();
    }
  Scan scan = { counts,           .monitor = monitor,       .wanted = set,       .found = found,
                .places = places, .n_expected = n_expected, .max_rows = max_rows };
  gboolean done = scan_input (&scan, plan, all, schema->n_columns, keep_wanted_rows, error);
  g_autoptr (CwTable) rows = cw_table_new (schema, found, places);
  return done ? g_steal_pointer (&rows) : NULL;
}
