#include "config.h"

#include "run/values/cw-census.h"

#include "cw-error.h"
#include "cw-limits.h"
#include "match/cw-match-kind.h"
#include "match/lookup/cw-list-items.h"
#include "run/cw-run.h"
#include "table/cw-arena.h"
#include "table/cw-value.h"

#define MOST_FOUND_BYTES (32 * CW_MIB)
#define SCAN_FLAGS (CW_PLAN_WHOLE_FILES | CW_PLAN_NO_STDIN)

typedef struct
{
  const CwCensus *census;
  CwRun *run;
  CwEffort *effort;
  CwArena arena;
  GArray *texts; /* (element-type CwText): the values of this batch, each joined with its keys */

  CwValueCounts *distinct;

  /* For finding rows. */
  GHashTable *wanted;
  CwColumn **found;
  CwRowPlaces *places;
  gsize found_bytes;
  guint64 n_expected;
  guint max_rows;
} Scan;

void
cw_project_isolate_field (CwProject *project, const char *node, const char *field)
{
  CwNode *found = cw_project_find_node (project, node);
  if (found == NULL || !cw_node_takes_tables (found))
    return;

  g_object_set (found, "columns", NULL, NULL);
  for (guint i = cw_replace_node_get_n_fields (CW_REPLACE_NODE (found)); i-- > 0;)
    {
      CwField *other = cw_replace_node_get_field (CW_REPLACE_NODE (found), i);
      if (!g_str_equal (cw_field_get_options (other)->name, field))
        g_object_set (other, "method", CW_METHOD_NONE, NULL);
    }
}

CwCensus *
cw_census_ref (CwCensus *census)
{
  return g_atomic_rc_box_acquire (census);
}

static void
census_clear (gpointer data)
{
  CwCensus *census = data;
  g_free (census->node);
  g_free (census->field);
  g_clear_pointer (&census->rows, cw_table_unref);
  g_free (census->occurrences);
  g_free (census->columns);
  g_free (census->separator);
  g_free (census->fingerprint);
}

void
cw_census_unref (CwCensus *census)
{
  g_atomic_rc_box_release_full (census, census_clear);
}

static void
add_joined (Scan *scan, CwText value, const CwText *others, guint n_others)
{
  if (n_others > 0)
    {
      gsize len = value.len;
      for (guint i = 0; i < n_others; i++)
        len += 1 + others[i].len;
      char *at = mempcpy (cw_arena_reserve (&scan->arena, len), value.data, value.len);
      for (guint i = 0; i < n_others; i++)
        {
          *at++ = CW_KEY_MARK;
          at = mempcpy (at, others[i].data, others[i].len);
        }
      value = cw_arena_commit (&scan->arena, len);
    }
  g_array_append_val (scan->texts, value);
}

/* Adds the first of @cells, or each item of its list, joined with the others. */
static void
add_row (Scan *scan, const CwText *cells, guint n)
{
  const CwCensus *census = scan->census;
  if (census->separator == NULL || cw_text_is_null (cells[0], census->trim))
    {
      add_joined (scan, cells[0], cells + 1, n - 1);
      return;
    }

  CwText separator = cw_text (census->separator);
  for (CwListCursor cursor = cw_list_cursor (cells[0]); !cursor.done;)
    {
      CwText item = cw_list_cursor_next (&cursor, separator, census->trim).text;
      if (item.len > 0)
        add_joined (scan, item, cells + 1, n - 1);
    }
}

/* Returns TRUE, so that the scan goes on. */
static gboolean
end_rows (Scan *scan)
{
  CwProgress progress = cw_run_get_progress (scan->run);
  g_array_set_size (scan->texts, 0);
  cw_arena_reset (&scan->arena);
  cw_effort_reach (scan->effort,
                   progress.total_bytes > 0 ? (double) progress.bytes / progress.total_bytes : 0,
                   NULL);
  return TRUE;
}

static gboolean
count_rows (const CwScannedRows *rows, gpointer data)
{
  Scan *scan = data;
  guint n_columns = scan->census->n_columns;
  g_autofree CwText *cells = g_new0 (CwText, n_columns);
  if (n_columns == 1 && scan->census->separator == NULL)
    g_array_append_vals (scan->texts, rows->columns[0], rows->n);
  else
    for (guint row = 0; row < rows->n; row++)
      {
        for (guint i = 0; i < n_columns; i++)
          cells[i] = rows->columns[i][row];
        add_row (scan, cells, n_columns);
      }

  const CwText *texts = (const CwText *) scan->texts->data;
  g_autofree guint64 *hashes = g_new (guint64, scan->texts->len);
  for (guint i = 0; i < scan->texts->len; i++)
    hashes[i] = cw_text_hash (texts[i]);
  cw_value_counts_add (scan->distinct, texts, hashes, scan->texts->len);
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
  g_autoptr (CwRun) run =
      cw_run_new_scan (plan, name_input (plan, scan->census->node), columns, n_columns, func, scan);
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, sizeof (CwText));

  scan->run = run;
  scan->texts = texts;
  cw_run_set_threads (run, scan->effort->n_threads);
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, error);
  cw_arena_clear (&scan->arena);
  return report != NULL;
}

static void
lay_out_rows (CwCensus *census, const CwValueCounts *distinct)
{
  g_autoptr (CwTable) header = census->rows;
  CwSchema *schema = header->schema;
  guint n;
  const CwValueCount *joined = cw_value_counts_get (distinct, &n);
  g_autofree CwColumn **columns = g_new0 (CwColumn *, schema->n_columns);
  g_autoptr (CwColumn) empty = cw_column_new ();

  for (guint i = 0; i < census->n_columns; i++)
    if (columns[census->columns[i]] == NULL)
      columns[census->columns[i]] = cw_column_new ();
  census->occurrences = g_new (guint64, n);
  for (guint row = 0; row < n; row++)
    {
      const char *at = joined[row].value.data, *end = at + joined[row].value.len;
      for (guint i = 0; i < census->n_columns; i++)
        {
          const char *joint = memchr (at, CW_KEY_MARK, end - at);
          CwColumn *column = columns[census->columns[i]];
          /* One column may be both a key and the date. */
          if (column->n_rows == row)
            cw_column_append (column, (CwText){ at, (joint != NULL ? joint : end) - at }, FALSE);
          at = joint != NULL ? joint + 1 : end;
        }
      cw_column_append (empty, cw_text (NULL), FALSE);
      census->occurrences[row] = joined[row].count;
    }
  for (guint i = 0; i < schema->n_columns; i++)
    if (columns[i] == NULL)
      columns[i] = cw_column_ref (empty);
  census->rows = cw_table_new (schema, columns, NULL);
  census->partial = cw_value_counts_is_partial (distinct);
}

CwField *
cw_census_find_field (const CwCensus *census, CwProject *project)
{
  CwNode *node = cw_project_find_node (project, census->node);
  return cw_node_takes_tables (node)
             ? cw_replace_node_find_field (CW_REPLACE_NODE (node), census->rows->schema,
                                           census->columns[0])
             : NULL;
}

const CwStep *
cw_census_find_step (const CwCensus *census, CwPlan *plan)
{
  CwStream *stream = cw_plan_get_stream (plan, cw_project_find_node (plan->project, census->node));
  return stream != NULL && stream->steps->len == 1 ? stream->steps->pdata[0] : NULL;
}

CwCensus *
cw_census_new (CwPlan *plan, const char *node, const char *field, GError **error)
{
  const CwStream *input = compile_input (plan, node, error);
  int column = input != NULL ? cw_schema_require (input->schema, field, "name", error) : -1;
  if (column < 0)
    return NULL;

  CwCensus *census = g_atomic_rc_box_new0 (CwCensus);
  census->node = g_strdup (node);
  census->field = g_strdup (input->schema->columns[column].name);
  census->rows = cw_table_new (input->schema, NULL, NULL);
  census->columns = g_memdup2 (&column, sizeof column);
  census->n_columns = 1;

  CwField *settings = cw_census_find_field (census, plan->project);
  const CwFieldOptions *options = settings != NULL ? cw_field_get_options (settings) : NULL;
  if (options != NULL && cw_text (options->separator).len > 0 &&
      cw_match_has_setting (options, cw_census_get_column (census)->type, "separator"))
    {
      census->separator = g_strdup (options->separator);
      census->trim = options->trim;
    }
  census->fingerprint =
      g_strdup_printf ("%s\n%s\n%d%s", input->key->str, census->field, census->trim,
                       census->separator != NULL ? census->separator : "");
  return census;
}

void
cw_census_add_keys (CwCensus *census, const CwStep *step)
{
  g_free (census->columns);
  census->columns = g_memdup2 (step->read_columns, step->n_read * sizeof (guint));
  census->n_columns = step->n_read;
  census->n_keys = step->n_read - 1 - (step->day_column >= 0);
}

gboolean
cw_census_read (CwCensus *census, CwPlan *plan, gboolean large, CwEffort *effort, GError **error)
{
  g_autoptr (CwValueCounts) distinct =
      large ? cw_value_counts_new_large () : cw_value_counts_new ();
  Scan scan = { census, .effort = effort, .distinct = distinct };
  if (!scan_input (&scan, plan, census->columns, census->n_columns, count_rows, error))
    return FALSE;
  cw_value_counts_sort (distinct);
  lay_out_rows (census, distinct);
  return TRUE;
}

static gboolean
count_the_same (const CwCensus *a, const CwCensus *b)
{
  return g_str_equal (a->fingerprint, b->fingerprint) && a->n_keys == b->n_keys &&
         a->n_columns == b->n_columns &&
         memcmp (a->columns, b->columns, a->n_columns * sizeof (guint)) == 0;
}

CwCensus *
cw_census_update (CwProject *project, CwCache *cache, const char *node, const char *field,
                  CwCountMode mode, CwCensus *earlier, CwEffort *effort, GError **error)
{
  /* This plan follows every edit, so it opens no more of a file than a preview does. */
  g_autoptr (CwPlan) quick = cw_plan_new (project, cache, CW_PLAN_NO_STDIN, effort->cancellable);
  g_autoptr (CwCensus) census = cw_census_new (quick, node, field, error);
  if (census == NULL)
    return NULL;

  const CwStep *step = mode == CW_COUNT_WITH_KEYS ? cw_census_find_step (census, quick) : NULL;
  if (step != NULL)
    cw_census_add_keys (census, step);
  if (earlier != NULL && count_the_same (earlier, census))
    return cw_census_ref (earlier);

  g_autoptr (CwPlan) plan = cw_plan_new (project, cache, SCAN_FLAGS, effort->cancellable);
  if (compile_input (plan, node, error) == NULL ||
      !cw_census_read (census, plan, mode == CW_COUNT_VALUES, effort, error))
    return NULL;
  return g_steal_pointer (&census);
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
  const CwCensus *census = scan->census;
  g_autofree CwText *cells = g_new0 (CwText, 1 + census->n_keys);

  for (guint row = 0; row < rows->n; row++)
    {
      guint n_met = 0;
      for (guint i = 0; i <= census->n_keys; i++)
        cells[i] = rows->columns[census->columns[i]][row];
      g_array_set_size (scan->texts, 0);
      add_row (scan, cells, 1 + census->n_keys);
      for (guint i = 0; i < scan->texts->len; i++)
        n_met += g_hash_table_contains (scan->wanted, &g_array_index (scan->texts, CwText, i));
      if (n_met == 0)
        continue;

      guint32 line = MIN (cw_scanned_rows_get_line (rows, row), G_MAXUINT32);
      g_array_append_val (scan->places->lines, line);
      for (guint i = 0; i < census->rows->schema->n_columns; i++)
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
cw_census_find_rows (const CwCensus *census, CwProject *project, CwCache *cache,
                     const GArray *wanted, guint64 n_expected, guint max_rows, CwEffort *effort,
                     GError **error)
{
  g_autoptr (CwPlan) plan = cw_plan_new (project, cache, SCAN_FLAGS, effort->cancellable);
  if (compile_input (plan, census->node, error) == NULL)
    return NULL;

  CwSchema *schema = census->rows->schema;
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, sizeof (CwText));
  g_autofree CwText *cells = g_new0 (CwText, 1 + census->n_keys);
  Scan sought = { census, .texts = texts };
  for (guint n = 0; n < wanted->len; n++)
    {
      for (guint i = 0; i <= census->n_keys; i++)
        cells[i] =
            cw_table_get (census->rows, g_array_index (wanted, guint, n), census->columns[i]);
      add_joined (&sought, cells[0], cells + 1, census->n_keys);
    }
  g_autoptr (GHashTable) set = g_hash_table_new (hash_text, equal_texts);
  for (guint i = 0; i < texts->len; i++)
    g_hash_table_add (set, &g_array_index (texts, CwText, i));

  g_autofree guint *all = g_new (guint, schema->n_columns);
  g_autofree CwColumn **found = g_new (CwColumn *, schema->n_columns);
  g_autoptr (CwRowPlaces) places = cw_row_places_new ();
  cw_row_places_begin_file (places, &(CwOrigin){ .name = schema->origin }, schema);
  for (guint i = 0; i < schema->n_columns; i++)
    {
      all[i] = i;
      found[i] = cw_column_new ();
    }
  Scan scan = { census,           .effort = effort,         .wanted = set,       .found = found,
                .places = places, .n_expected = n_expected, .max_rows = max_rows };
  gboolean done = scan_input (&scan, plan, all, schema->n_columns, keep_wanted_rows, error);
  g_autoptr (CwTable) rows = cw_table_new (schema, found, places);
  cw_arena_clear (&sought.arena);
  return done ? g_steal_pointer (&rows) : NULL;
}
