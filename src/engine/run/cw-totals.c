#include "config.h"

#include "run/cw-totals.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "io/bytes/cw-encoding.h"

#define N_OWN_COLUMNS 5
#define SHEET_LIMIT 1000000000000000 /* a spreadsheet's numbers have 15 digits */

typedef struct
{
  CwTableWriter *writer;
  CwSchema *schema;
  guint *places; /* by column */
  gboolean to_sheet;
} Output;

GArray *
cw_field_stats_list_totals (const CwFieldStats *stats)
{
  GArray *totals = g_array_new (FALSE, FALSE, sizeof (CwTotal));
  for (int matched = TRUE; matched >= FALSE; matched--)
    {
      guint n;
      const CwValueCount *results = cw_value_counts_get (stats->results[matched], &n);
      for (guint i = 0; i < n; i++)
        g_array_append_vals (totals, &(CwTotal){ results[i], matched }, 1);
    }
  g_array_sort (totals, cw_largest_first);
  return totals;
}

gboolean
cw_field_stats_lacks_totals (const CwFieldStats *stats)
{
  return cw_value_counts_is_partial (stats->results[FALSE]) ||
         cw_value_counts_is_partial (stats->results[TRUE]);
}

/* A measure may be called "rows" too, so this goes by labels, past the table's own columns. */
static guint
ensure_column (CwSchema *schema, const char *measure)
{
  guint column = N_OWN_COLUMNS;
  while (column < schema->n_columns && !g_str_equal (schema->columns[column].label, measure))
    column++;
  if (column == schema->n_columns)
    cw_schema_add (schema, measure, NULL, CW_VALUE_REAL);
  return column;
}

static CwSchema *
make_schema (const CwReport *report)
{
  CwSchema *schema = cw_schema_new ("totals", CW_NOTATION_PLAIN);
  cw_schema_add (schema, "node", NULL, CW_VALUE_TEXT);
  cw_schema_add (schema, "field", NULL, CW_VALUE_TEXT);
  cw_schema_add (schema, "new", NULL, CW_VALUE_TEXT);
  cw_schema_add (schema, "matched", NULL, CW_VALUE_BOOLEAN);
  cw_schema_add (schema, "rows", NULL, CW_VALUE_INTEGER);
  for (guint i = 0; i < report->fields->len; i++)
    {
      const CwFieldStats *stats = report->fields->pdata[i];
      for (guint k = 0; k < stats->n_measures; k++)
        ensure_column (schema, stats->measures[k].name);
    }
  return schema;
}

/* Returns: (transfer full): by column, the most decimals that a sum needs; one becomes two, as in
 * money */
static guint *
count_places (const CwReport *report, CwSchema *schema)
{
  guint *places = g_new0 (guint, schema->n_columns);
  for (guint i = 0; i < report->fields->len; i++)
    {
      const CwFieldStats *stats = report->fields->pdata[i];
      for (guint k = 0; k < stats->n_measures; k++)
        for (int matched = FALSE; matched <= TRUE; matched++)
          {
            guint n, *most = &places[ensure_column (schema, stats->measures[k].name)];
            const CwValueCount *results = cw_value_counts_get (stats->results[matched], &n);
            for (guint row = 0; row < n; row++)
              *most = MAX (*most, cw_amount_count_places (results[row].amounts[k].sum));
            *most += *most == 1;
          }
    }
  return places;
}

/* A workbook would store a longer number as text, which its formulas leave out of their sums.
 * Cents are never rounded away. */
static CwValue
round_for_sheet (CwValue sum)
{
  CwValue unit = 1;
  while (ABS (sum) / unit >= SHEET_LIMIT && unit < CW_VALUE_ONE / 100)
    unit *= 10;
  return (sum / unit + sum % unit * 2 / unit) * unit;
}

static gboolean
write_total (const Output *output, const CwFieldStats *stats, const CwTotal *total, GError **error)
{
  CwSchema *schema = output->schema;
  g_autofree char *rows = g_strdup_printf ("%" G_GUINT64_FORMAT, total->result.count);
  const CwText own[N_OWN_COLUMNS] = { cw_text (stats->node), cw_text (stats->field),
                                      total->result.value,
                                      cw_text (total->matched ? "true" : "false"), cw_text (rows) };
  g_autoptr (GPtrArray) sums = g_ptr_array_new_with_free_func (g_free);
  g_autofree CwText *cells = g_new (CwText, schema->n_columns);
  for (guint i = 0; i < schema->n_columns; i++)
    cells[i] = i < N_OWN_COLUMNS ? own[i] : cw_text (NULL);
  for (guint i = 0; i < stats->n_measures; i++)
    {
      CwValue sum = total->result.amounts[i].sum;
      guint column = ensure_column (schema, stats->measures[i].name);
      g_ptr_array_add (sums, output->to_sheet ? cw_amount_dup_plain (round_for_sheet (sum))
                                              : cw_amount_dup_padded (sum, output->places[column]));
      cells[column] = cw_text (sums->pdata[i]);
    }
  return cw_table_writer_add (output->writer, cells, error);
}

static gboolean
write_field (const Output *output, const CwFieldStats *stats, GError **error)
{
  if (cw_field_stats_lacks_totals (stats))
    return cw_fail (
        error, CW_ERROR_LIMIT, NULL,
        _ ("“%s” has too many different results to list their totals. Do without the totals, or give its unmatched cells one value."),
        stats->field);
  g_autoptr (GArray) totals = cw_field_stats_list_totals (stats);
  for (guint i = 0; i < totals->len; i++)
    if (!write_total (output, stats, &g_array_index (totals, CwTotal, i), error))
      return FALSE;
  return TRUE;
}

CwTableWriter *
cw_totals_write (const CwReport *report, const char *path, CwAudience audience, GError **error)
{
  g_autoptr (CwSchema) schema = make_schema (report);
  g_autoptr (CwTableWriter) writer = cw_table_writer_open (path, schema, audience, error);
  g_autofree guint *places = count_places (report, schema);
  Output output = { writer, schema, places, cw_path_has_extension (path, ".xlsx") };
  for (guint i = 0; writer != NULL && i < report->fields->len; i++)
    if (!write_field (&output, report->fields->pdata[i], error))
      return NULL;
  return g_steal_pointer (&writer);
}
