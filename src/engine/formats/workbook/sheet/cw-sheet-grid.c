#include "config.h"

#include "formats/workbook/sheet/cw-sheet-grid.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"

/* The merged range that a column was last in. */
typedef struct
{
  CwCellRange range;
  char *text; /* kept in the range's first column */
  guint8 mark;
} Cover;

struct _CwSheetGrid
{
  CwSheetReader *reader;
  CwTablePlace place;
  char decimal;
  const gboolean *used;

  guint32 number;   /* of the next row to give */
  gboolean waiting; /* the reader's row is still to be given */
  gboolean drained;
  guint n_merges; /* that have begun */
  guint32 covered_until;
  guint32 filled_until; /* by a range that has text */
  Cover *covers;
  CwCurrency *currencies; /* by column: of its last number */
};

CwSheetGrid *
cw_sheet_grid_new (CwSheetReader *reader, CwTablePlace place, char decimal, const gboolean *used)
{
  CwSheetGrid *grid = g_new (CwSheetGrid, 1);
  *grid = (CwSheetGrid){
    .reader = reader,
    .place = place,
    .decimal = decimal,
    .used = used,
    .number = place.first_row,
    .covers = g_new0 (Cover, place.width),
    .currencies = g_new0 (CwCurrency, place.width),
  };
  return grid;
}

void
cw_sheet_grid_free (CwSheetGrid *grid)
{
  for (guint i = 0; i < grid->place.width; i++)
    g_free (grid->covers[i].text);
  g_free (grid->covers);
  g_free (grid->currencies);
  g_free (grid);
}

static gboolean
fetch_row (CwSheetGrid *grid, GCancellable *cancellable, GError **error)
{
  while (!grid->waiting && !grid->drained)
    {
      GError *fault = NULL;
      grid->drained = !grid->reader->class->next (grid->reader, cancellable, &fault);
      grid->waiting = !grid->drained && grid->reader->row.number >= grid->number;
      if (fault != NULL)
        {
          g_propagate_error (error, fault);
          return FALSE;
        }
    }
  return TRUE;
}

gboolean
cw_sheet_check_row_size (const CwSheetReader *reader, guint32 row, gsize n_bytes, GError **error)
{
  if (G_LIKELY (n_bytes <= CW_MAX_RECORD_BYTES))
    return TRUE;
  return cw_fail (error, CW_ERROR_LIMIT, "path",
                  _ ("%s, %s: row %u is past the limit of 64 MiB for a record. Shorten its cells."),
                  reader->book->package->name,
                  cw_workbook_get_sheet (reader->book, reader->sheet)->name, row);
}

static gboolean
check_inside (const CwSheetGrid *grid, const CwSheetRow *row, GError **error)
{
  for (const CwSheetCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
    if (cell->column - grid->place.left >= grid->place.width &&
        (cell->kind == CW_CELL_NO_RESULT || !cw_text_is_blank (cell->text)))
      return cw_workbook_fail_at (
          grid->reader->book, grid->reader->sheet, row->number, cell->column, error, CW_ERROR_FILE,
          _ ("%s, %s: this cell is outside the table. Give its column a name in the header, or clear the cell."));
  return TRUE;
}

static void
change_currency (const CwSheetGrid *grid, CwCellRows *rows, CwCurrencyChange change)
{
  if (rows->data == NULL)
    {
      rows->data = g_array_new (FALSE, FALSE, sizeof change);
      rows->destroy = (GDestroyNotify) g_array_unref;
    }
  g_array_append_val (rows->data, change);
  grid->currencies[change.column] = change.currency;
}

static void
put_cells (const CwSheetGrid *grid, const CwSheetRow *row, CwCellRows *rows, CwText *texts,
           guint8 *marks)
{
  for (const CwSheetCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
    {
      guint column = cell->column - grid->place.left;
      if (column >= grid->place.width)
        continue;
      if (cell->kind == CW_CELL_VALUE &&
          memcmp (&cell->currency, &grid->currencies[column], sizeof (CwCurrency)) != 0)
        change_currency (grid, rows, (CwCurrencyChange){ row->number, column, cell->currency });
      if (cell->lasting)
        {
          texts[column] = cell->text;
          rows->rows.n_bytes += cell->text.len;
        }
      else if (cell->kind != CW_CELL_NO_RESULT)
        cw_cell_rows_set (rows, column, cell->text,
                          cell->kind == CW_CELL_VALUE ? CW_MARK_VALUE : 0);
      else if (grid->used == NULL || grid->used[column])
        cw_cell_rows_set (rows, column, cw_text ("#N/A"), CW_MARK_NO_RESULT);

      if (grid->decimal != '.' && marks[column] == CW_MARK_VALUE &&
          memchr (texts[column].data, ':', texts[column].len) == NULL)
        for (char *at = (char *) texts[column].data; at < texts[column].data + cell->text.len; at++)
          *at = *at == '.' ? grid->decimal : *at;
    }
}

/* Ranges that start in or above the header are left as they are stored. */
static void
begin_merges (CwSheetGrid *grid, const CwText *texts, const guint8 *marks)
{
  GArray *merges = grid->reader->merges;
  for (; grid->n_merges < merges->len; grid->n_merges++)
    {
      CwCellRange range = g_array_index (merges, CwCellRange, grid->n_merges);
      guint first = range.left - grid->place.left;
      if (range.top > grid->number)
        return;
      if (range.top < grid->place.first_row || range.bottom < grid->number ||
          first >= grid->place.width || grid->covers[first].range.bottom >= grid->number)
        continue;

      range.right = MIN (range.right - grid->place.left, grid->place.width - 1);
      range.left = first;
      for (guint i = first; i <= range.right && grid->covers[i].range.bottom < grid->number; i++)
        {
          g_clear_pointer (&grid->covers[i].text, g_free);
          grid->covers[i].range = range;
        }
      /* One that began in a gap has no text. */
      grid->covers[first].text =
          range.top == grid->number ? cw_text_dup (texts[first]) : g_strdup ("");
      grid->covers[first].mark = (range.top == grid->number ? marks[first] : 0) | CW_MARK_MERGED;
      grid->covered_until = MAX (grid->covered_until, range.bottom);
      if (*grid->covers[first].text != '\0')
        grid->filled_until = MAX (grid->filled_until, range.bottom);
    }
}

static void
fill_merges (const CwSheetGrid *grid, CwCellRows *rows, CwText *texts, guint8 *marks)
{
  for (guint i = 0; i < grid->place.width; i++)
    {
      const Cover *cover = &grid->covers[i];
      if (cover->range.bottom < grid->number)
        continue;
      gboolean is_first = i == cover->range.left && grid->number == cover->range.top;
      guint8 hidden = !is_first && texts[i].len > 0 ? CW_MARK_HIDDEN : 0;
      if (i == cover->range.left)
        cw_cell_rows_set (rows, i, cw_text (cover->text),
                          cover->mark | (cover->range.top < grid->number ? CW_MARK_MERGED_UP : 0) |
                              (cover->range.bottom > grid->number ? CW_MARK_MERGED_DOWN : 0));
      else
        {
          texts[i] = texts[i - 1];
          marks[i] = marks[i - 1] | CW_MARK_MERGED_LEFT;
          rows->rows.n_bytes += texts[i].len;
        }
      marks[i] = (marks[i] & ~CW_MARK_HIDDEN) | hidden;
    }
}

gboolean
cw_sheet_grid_next (CwSheetGrid *grid, CwCellRows *rows, guint64 *n_gap_rows,
                    GCancellable *cancellable, GError **error)
{
  if (!fetch_row (grid, cancellable, error) || (grid->drained && grid->number > grid->filled_until))
    return FALSE;
  const CwSheetRow *row = &grid->reader->row;
  if (n_gap_rows != NULL && grid->waiting && grid->number > grid->filled_until)
    {
      *n_gap_rows += row->number - grid->number;
      grid->number = row->number;
    }
  gboolean stored = grid->waiting && row->number == grid->number;
  if (stored && !check_inside (grid, row, error))
    return FALSE;

  CwText *texts = cw_cell_rows_add (rows, grid->number);
  gsize n_bytes = rows->rows.n_bytes;
  guint8 *marks = rows->marks + (texts - rows->cells);
  if (stored)
    put_cells (grid, row, rows, texts, marks);
  begin_merges (grid, texts, marks);
  if (grid->number <= grid->covered_until)
    fill_merges (grid, rows, texts, marks);
  grid->waiting &= !stored;
  if (cw_sheet_check_row_size (grid->reader, grid->number++, rows->rows.n_bytes - n_bytes, error))
    return TRUE;
  rows->rows.n--;
  return FALSE;
}
