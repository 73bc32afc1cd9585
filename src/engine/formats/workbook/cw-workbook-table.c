/* Finding where the table is on a sheet. */

#include "formats/workbook/cw-workbook-source.h"
#include "io/cw-header.h"

/* A column without a name is part of the table if one of this many rows has a cell in it. */
#define ROWS_TO_MEASURE 1000
#define MOST_SAMPLE_BYTES (8 * CW_MIB)

typedef struct
{
  guint32 number;
  guint32 left, right;
  gint32 no_result; /* a column, or -1 */
  gsize n_bytes;
  gboolean is_comment;
  GPtrArray *cells; /* (nullable) (element-type utf8): from left to right, where it is kept */
} HeadRow;

static void
clear_row_cb (gpointer data)
{
  g_clear_pointer (&((HeadRow *) data)->cells, g_ptr_array_unref);
}

/* Returns FALSE for a row that shows nothing. */
static gboolean
measure_row (const CwSheetRow *row, const CwReadOptions *options, HeadRow *head)
{
  *head = (HeadRow){ row->number, CW_SHEET_COLUMNS, .no_result = -1 };
  for (const CwSheetCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
    {
      head->n_bytes += cell->text.len;
      if (cell->kind == CW_CELL_NO_RESULT)
        head->no_result = (gint32) cell->column;
      else if (cw_text_is_blank (cell->text))
        continue;
      if (head->left == CW_SHEET_COLUMNS)
        head->is_comment = cw_is_comment (options, cell->text);
      head->left = MIN (head->left, cell->column);
      head->right = cell->column;
    }
  return head->left < CW_SHEET_COLUMNS;
}

static void
keep_cells (const CwSheetRow *row, HeadRow *head)
{
  head->cells = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_set_size (head->cells, (int) (head->right - head->left + 1));

  for (const CwSheetCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
    if (cell->column >= head->left && cell->column <= head->right)
      head->cells->pdata[cell->column - head->left] =
          cell->kind == CW_CELL_NO_RESULT ? g_strdup ("#N/A") : cw_text_dup (cell->text);
}

/* Returns: (transfer full) (element-type HeadRow) (nullable) */
static GArray *
read_head (CwWorkbookSource *self, GCancellable *cancellable, GError **error)
{
  const CwReadOptions *options = &self->source.options;
  g_autoptr (CwSheetReader) reader = self->book->class->open_sheet (self->book, self->sheet, error);
  if (reader == NULL)
    return NULL;
  g_autoptr (GArray) head = g_array_new (FALSE, FALSE, sizeof (HeadRow));
  g_array_set_clear_func (head, clear_row_cb);
  GError *fault = NULL;
  guint n_records = 0;
  gsize n_bytes = 0;
  while (n_records < ROWS_TO_MEASURE && reader->class->next (reader, cancellable, &fault))
    {
      HeadRow row;
      if ((gint64) reader->row.number <= options->skip ||
          !measure_row (&reader->row, options, &row))
        continue;
      if (!cw_sheet_check_row_size (reader, row.number, row.n_bytes, &fault))
        break;
      if (n_records < CW_SAMPLE_LINES && n_bytes < MOST_SAMPLE_BYTES)
        keep_cells (&reader->row, &row);
      n_bytes += row.n_bytes + (row.right - row.left + 1) * sizeof (char *);
      n_records += !row.is_comment;
      g_array_append_val (head, row);
    }
  if (fault == NULL)
    return g_steal_pointer (&head);
  g_propagate_error (error, fault);
  return NULL;
}

static const char *
get_cell (const HeadRow *row, guint32 column)
{
  const char *text =
      column >= row->left && column <= row->right ? row->cells->pdata[column - row->left] : NULL;
  return text != NULL ? text : "";
}

/* The columns that the rows from @first on reach over. */
static CwTablePlace
measure_columns (GArray *head, guint first)
{
  guint32 left = CW_SHEET_COLUMNS, right = 0;
  for (guint i = first; i < head->len; i++)
    {
      left = MIN (left, g_array_index (head, HeadRow, i).left);
      right = MAX (right, g_array_index (head, HeadRow, i).right);
    }
  return (CwTablePlace){ 0, left, first < head->len ? right + 1 - left : 0 };
}

static GArray *
take_sample (GArray *head)
{
  GArray *sample = cw_sample_new ();
  CwTablePlace all = measure_columns (head, 0);
  g_autofree CwText *cells = g_new (CwText, all.width + 1);
  for (guint i = 0; i < head->len && g_array_index (head, HeadRow, i).cells != NULL; i++)
    {
      const HeadRow *row = &g_array_index (head, HeadRow, i);
      for (guint column = 0; column < all.width; column++)
        cells[column] = cw_text (get_cell (row, all.left + column));
      if (!row->is_comment)
        cw_sample_add (sample, row->number - 1, i, cells, all.width);
    }
  return sample;
}

static void
keep_comments (CwSource *source, GArray *head, guint n_rows)
{
  for (guint i = 0; i < n_rows; i++)
    {
      const HeadRow *row = &g_array_index (head, HeadRow, i);
      if (!row->is_comment)
        continue;
      CwAside aside = { .kind = CW_ASIDE_COMMENT,
                        .line = row->number,
                        .cells = g_new0 (char *, row->cells->len + 1) };
      for (guint column = 0; column < row->cells->len; column++)
        aside.cells[column] = g_strdup (get_cell (row, row->left + column));
      if (source->preamble == NULL)
        source->preamble = cw_asides_new ();
      g_array_append_val (source->preamble, aside);
    }
}

gboolean
cw_workbook_source_find_table (CwWorkbookSource *self, const char *const *wanted,
                               GCancellable *cancellable, GError **error)
{
  CwSource *source = &self->source;
  const CwReadOptions *options = &source->options;
  CwNotation notation;
  if (!cw_read_options_get_notation (options, &notation, error))
    return FALSE;
  notation.from_1904 = self->book->from_1904;
  notation.omits_midnight = TRUE;
  g_autoptr (GArray) head = read_head (self, cancellable, error);
  if (head == NULL)
    return FALSE;
  g_autofree char *name = g_strconcat (source->origin.name, ", ", source->origin.sheet, NULL);
  g_autoptr (GArray) sample = take_sample (head);
  if (!cw_sample_find_header (sample, name, options, wanted, &self->n_titles, error))
    return FALSE;

  guint first = g_array_index (sample, CwSampleRow, self->n_titles).offset;
  const HeadRow *row = &g_array_index (head, HeadRow, first);
  if (options->header && row->no_result >= 0)
    return cw_workbook_source_fail_no_result (self, row->number, row->no_result, error);
  keep_comments (source, head, first);
  self->header_row = options->header ? row->number : 0;
  self->place = measure_columns (head, first);
  self->place.first_row = options->header ? row->number + 1 : row->number;
  source->origin.first_column = self->place.left;
  source->dialect.header = options->header;
  source->dialect.skip = row->number - 1;

  source->schema = cw_schema_new (name, notation);
  for (guint i = 0; i < self->place.width; i++)
    {
      g_autofree char *number = g_strdup_printf ("%u", i + 1);
      cw_schema_add (source->schema,
                     options->header ? get_cell (row, self->place.left + i) : number, NULL,
                     CW_VALUE_TEXT);
    }
  return TRUE;
}
