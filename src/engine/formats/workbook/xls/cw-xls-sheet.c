/* The rows of an .xls sheet.
 *
 * LibreOffice stores 0 in place of a formula's text, unless it has just worked that out, and it
 * passes on the 0 that XlsxWriter stores for every formula. So a 0 is checked against its formula.
 * Texts are lost cell by cell: that one formula has kept its text says nothing of the next.
 */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "formats/workbook/xls/cw-xls-formula.h"

typedef struct
{
  CwSheetReader reader;
  CwXlsFormulas *formulas;
  const CwXlsCells *cells; /* (nullable): until the first row */
  guint n_read;
  gboolean has_wrong_zero; /* a formula with the result 0 gives another number */
  CwArena arena;
} Reader;

/* Excel's numbers are believed. */
static gboolean
find_wrong_zero (Reader *self, GCancellable *cancellable, GError **error)
{
  const CwXlsCells *cells = self->cells;
  if (cells->has_index || !cells->has_formulas)
    return TRUE;
  for (guint i = 0; i < cells->places->len && !self->has_wrong_zero; i++)
    {
      CwXlsPlace place = g_array_index (cells->places, CwXlsPlace, i);
      cw_arena_reset (&self->arena);
      if (cw_xls_cells_read (cells, place, &self->arena).formula.at == NULL)
        continue;
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      CwXlsValue value = cw_xls_formulas_get (self->formulas, self->reader.sheet, place);
      self->has_wrong_zero = fabs (value.number) > 0;
    }
  return TRUE;
}

static gboolean
list_sheet (Reader *self, GCancellable *cancellable, GError **error)
{
  self->cells = cw_xls_formulas_list_sheet (self->formulas, self->reader.sheet, cancellable, error);
  if (self->cells == NULL)
    return FALSE;
  self->reader.met_formula = self->cells->has_formulas;
  g_array_append_vals (self->reader.merges, self->cells->merges->data, self->cells->merges->len);
  cw_sheet_reader_sort_merges (&self->reader);
  return find_wrong_zero (self, cancellable, error);
}

static gboolean
may_trust_zero (const Reader *self, CwXlsValue value)
{
  if (value.gives == CW_XLS_GIVES_TEXT)
    return FALSE;
  return self->cells->has_index || value.number == 0 ||
         (value.gives != CW_XLS_GIVES_UNKNOWN && !self->has_wrong_zero);
}

static void
check_zero (Reader *self, CwXlsPlace place, CwXlsCell *cell)
{
  CwXlsValue value = cw_xls_formulas_get (self->formulas, self->reader.sheet, place);
  if (value.gives == CW_XLS_GIVES_TEXT && value.text.data != NULL)
    *cell = (CwXlsCell){ CW_XLS_TEXT, .text = value.text };
  else if (!may_trust_zero (self, value))
    cell->kind = CW_XLS_NO_RESULT;
}

/* Returns FALSE for a damaged record. */
static gboolean
read_cell (Reader *self, CwXlsPlace place, CwSheetCell *cell)
{
  CwXlsCell stored = cw_xls_cells_read (self->cells, place, &self->arena);
  if (stored.formula.at != NULL)
    check_zero (self, place, &stored);
  *cell = (CwSheetCell){ stored.text, place.column,
                         stored.kind == CW_XLS_TEXT        ? CW_CELL_TEXT
                         : stored.kind == CW_XLS_NO_RESULT ? CW_CELL_NO_RESULT
                                                           : CW_CELL_VALUE,
                         stored.lasting };
  if (stored.kind == CW_XLS_NUMBER)
    {
      CwNumberFormat format = cw_number_formats_get (self->cells->xls->styles, stored.style);
      cell->currency = format.currency;
      cell->text =
          cw_double_to_text (stored.number, format, self->reader.book->from_1904, &self->arena);
    }
  return stored.kind != CW_XLS_DAMAGED;
}

static gboolean
next_cb (CwSheetReader *reader, GCancellable *cancellable, GError **error)
{
  Reader *self = (Reader *) reader;
  if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
      (self->cells == NULL && !list_sheet (self, cancellable, error)))
    return FALSE;
  cw_arena_reset (&self->arena);
  const GArray *places = self->cells->places;
  CwSheetRow *row = &reader->row;
  row->n_cells = 0;
  for (; self->n_read < places->len; self->n_read++)
    {
      CwXlsPlace place = g_array_index (places, CwXlsPlace, self->n_read);
      if (row->n_cells > 0 && place.row + 1U != row->number)
        break;
      row->number = place.row + 1U;
      CwSheetCell *cell = &row->cells[row->n_cells];
      if (!read_cell (self, place, cell))
        return cw_sheet_reader_fail_damaged (reader, row->number, place.column,
                                             _ ("its stored value cannot be read"), error);
      row->n_cells += cell->text.len > 0 || cell->kind == CW_CELL_NO_RESULT;
    }
  reader->progress = (double) self->n_read / MAX (places->len, 1);
  return row->n_cells > 0;
}

static void
clear_cb (CwSheetReader *reader)
{
  Reader *self = (Reader *) reader;
  cw_xls_formulas_free (self->formulas);
  cw_arena_clear (&self->arena);
}

CwSheetReader *
cw_xls_sheet_open (CwWorkbook *book, guint sheet, GError **error)
{
  static const CwSheetReaderClass class = { clear_cb, next_cb };
  Reader *self = cw_sheet_reader_alloc (&class, sizeof *self, book, sheet);
  self->formulas = cw_xls_formulas_new ((CwXls *) book);
  return &self->reader;
}
