#include "config.h"

#include "io/cw-source-load.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "io/cw-edge-rows.h"
#include "io/cw-source-part.h"
#include "io/cw-table-file.h"

/* Wide or long rows end a preview early rather than fill the memory. */
#define MOST_PREVIEW_BYTES (48 * CW_MIB)
#define SAMPLE_ROWS 200
#define MOST_CELLS (512 * CW_MIB)

typedef struct
{
  CwSource *source;
  guint max_rows;
  GCancellable *cancellable;
  CwColumn **columns; /* NULL while all of a column's cells are empty: those share one */
  guint n_kept;       /* the columns that are loaded */
  CwRowPlaces *places;
  guint64 n_bytes;
  gboolean cut_short;
} Load;

static CwColumn *
new_empty_column (guint n_rows)
{
  CwColumn *column = cw_column_new ();
  for (guint row = 0; row < n_rows; row++)
    cw_column_append (column, cw_text (NULL), FALSE);
  return column;
}

static gboolean
is_kept (const CwSource *source, guint column)
{
  return !source->only_demanded || source->demanded[column];
}

/* For @rows that become those from @first on. */
static void
keep_short_and_closing_rows (CwRowPlaces *places, guint first, const CwRows *rows, guint width)
{
  for (guint row = 0; rows->fewest_cells > 0 && row < rows->n; row++)
    if (rows->class->count_cells (rows, row) < width)
      cw_row_places_set_short (places, first + row, rows->class->count_cells (rows, row));
  for (guint i = 0; rows->closing_lines != NULL && i < rows->closing_lines->len; i++)
    {
      const CwClosingLine *line = &g_array_index (rows->closing_lines, CwClosingLine, i);
      if (line->row < rows->n)
        cw_closing_lines_put (places->closing_lines, line, first + line->row);
    }
}

static void
append_rows (Load *load, const CwSourcePart *part, const CwRows *rows)
{
  g_autofree CwText *cells = g_new (CwText, rows->n + 1);
  g_autofree guint8 *marks = g_new (guint8, rows->n + 1);
  g_auto (CwArena) arena = { 0 };
  GArray *all_lines = load->places->lines;
  for (guint i = 0; i < load->source->schema->n_columns; i++)
    {
      if (!is_kept (load->source, i))
        continue;
      cw_source_part_get_column (part, rows, i, cells, marks, &arena);
      for (guint row = 0; load->columns[i] == NULL && row < rows->n; row++)
        if (cells[row].len > 0 || (marks[row] & CW_MARK_QUOTED))
          load->columns[i] = new_empty_column (all_lines->len);
      for (guint row = 0; load->columns[i] != NULL && row < rows->n; row++)
        cw_column_append (load->columns[i], cells[row], marks[row] & CW_MARK_QUOTED);
    }

  g_autofree guint64 *lines = g_new (guint64, rows->n + 1);
  rows->class->get_lines (rows, rows->n, lines);
  guint first = all_lines->len;
  g_array_set_size (all_lines, first + rows->n);
  for (guint row = 0; row < rows->n; row++)
    g_array_index (all_lines, guint32, first + row) = lines[row];
  keep_short_and_closing_rows (load->places, first, rows, part->source->schema->n_columns);
}

/* Hundreds of columns that grow by turns would leave the heap full of holes. */
static void
expect_preview_rows (const Load *load)
{
  guint n_rows = load->places->lines->len;
  double held = load->n_bytes + (double) n_rows * load->n_kept * sizeof (guint32);
  double times = MIN ((double) load->max_rows / n_rows, MOST_PREVIEW_BYTES / held);
  for (guint i = 0; i < load->source->schema->n_columns; i++)
    if (load->columns[i] != NULL)
      cw_column_expect (load->columns[i], 1.25 * times);
}

static gboolean
check_table_size (const Load *load, guint64 rows, guint64 bytes, GError **error)
{
  if (load->max_rows > 0)
    return TRUE;
  if (rows > CW_MAX_TABLE_ROWS)
    return cw_fail (
        error, CW_ERROR_LIMIT, "path",
        _ ("%s is over the limit of 10 million rows for a replacement table. Split it, or check that it is not the data."),
        load->source->schema->origin);
  if (bytes > CW_MAX_TABLE_BYTES || rows * load->n_kept > MOST_CELLS)
    return cw_fail (
        error, CW_ERROR_LIMIT, "path",
        _ ("%s is over the limit of 2 GiB for a replacement table. Split it, or check that it is not the data."),
        load->source->schema->origin);
  return TRUE;
}

static gboolean
take_rows (Load *load, const CwSourcePart *part, CwRows *rows, GError **error)
{
  cw_source_parse (part->source, rows);
  guint before = load->places->lines->len;
  guint64 after = (guint64) before + rows->n;
  load->n_bytes += rows->n_bytes;
  if (!check_table_size (load, after, load->n_bytes, error))
    return FALSE;

  /* A fault past the rows of a preview is not the preview's. */
  load->cut_short =
      load->max_rows > 0 &&
      (after > load->max_rows ||
       (load->n_bytes + after * load->n_kept * sizeof (guint32) > MOST_PREVIEW_BYTES &&
        !rows->last));
  gboolean sound = cw_source_settle (part->source, rows, NULL);
  if (!sound && (!load->cut_short || cw_edge_rows_fault_precedes (rows)))
    g_propagate_error (error, g_error_copy (rows->error));
  if (load->cut_short)
    rows->n = MIN (after, load->max_rows) - before;
  append_rows (load, part, rows);
  if (load->max_rows > 0 && !load->cut_short && !rows->last && before < SAMPLE_ROWS &&
      after >= SAMPLE_ROWS)
    expect_preview_rows (load);
  return sound && !load->cut_short;
}

static gboolean
load_part (Load *load, guint index, GPtrArray *problems, GError **error)
{
  g_auto (CwSourcePart) part = { 0 };
  if (!cw_source_open_part (load->source, index, &part, load->cancellable, error))
    return FALSE;
  CwSource *source = part.source;
  g_autofree gboolean *used = g_new0 (gboolean, source->schema->n_columns);
  for (guint i = 0; load->source->demanded != NULL && i < load->source->schema->n_columns; i++)
    if (part.columns[i] >= 0)
      used[part.columns[i]] = load->source->demanded[i];

  /* One row more tells whether these are all. */
  CwReading reading = { used, load->max_rows > 0 ? load->max_rows + 1 : 0 };
  g_autoptr (CwRows) rows = cw_source_new_rows (source);
  cw_row_places_begin_file (load->places, &source->origin, source->schema);
  gboolean going = cw_source_begin (source, &reading, load->cancellable, error);
  while (going && cw_source_read (source, rows, CW_BLOCK_BYTES, load->cancellable))
    going = take_rows (load, &part, rows, error);
  cw_source_end (source);
  cw_source_remark (source, problems);
  return going;
}

CwTable *
cw_source_load (CwSource *source, guint max_rows, gboolean *complete, GPtrArray *problems,
                GCancellable *cancellable)
{
  guint n_columns = source->schema->n_columns;
  g_autofree CwColumn **columns = g_new0 (CwColumn *, n_columns);
  g_autoptr (CwRowPlaces) places = cw_row_places_new ();
  Load load = { source, max_rows, cancellable, columns, 0, places };
  for (guint i = 0; i < n_columns; i++)
    load.n_kept += is_kept (source, i);

  GError *error = NULL;
  *complete = check_table_size (&load, 0, source->size, &error);
  for (guint i = 0; *complete && i < cw_source_count_parts (source); i++)
    *complete = load_part (&load, i, problems, &error);
  cw_source_parts_merge_notes (problems);
  if (error != NULL)
    g_ptr_array_add (problems, error);

  g_autoptr (CwColumn) empty = NULL;
  for (guint i = 0; i < n_columns; i++)
    if (columns[i] == NULL)
      {
        empty = empty != NULL ? empty : new_empty_column (places->lines->len);
        columns[i] = cw_column_ref (empty);
      }
  return cw_table_new (source->schema, columns, places);
}

CwTable *
cw_source_load_whole (CwSource *source, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) problems = cw_problems_new ();
  gboolean complete = FALSE;
  g_autoptr (CwTable) table = cw_source_load (source, 0, &complete, problems, cancellable);
  if (complete)
    return g_steal_pointer (&table);
  g_propagate_error (error, g_error_copy (cw_problems_first_error (problems)));
  return NULL;
}

CwTable *
cw_table_read_file (const char *path, const CwReadOptions *options, GCancellable *cancellable,
                    GError **error)
{
  CwReadOptions padding = *options;
  padding.short_rows = CW_SHORT_ROWS_PAD;
  g_autoptr (CwSource) source =
      cw_source_open (path, &padding, &(CwSourceNeeds){ 0 }, cancellable, error);
  return source != NULL ? cw_source_load_whole (source, cancellable, error) : NULL;
}
