/* The cells of an .xls sheet may be stored in any order. So they are listed first, and then read
 * from that list. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "formats/workbook/xls/cw-xls-formula.h"
#include "formats/workbook/xls/cw-xls.h"

#define N_COLUMNS 256
#define KIND_CHART 0x20
#define KIND_MACROS 0x40
#define IS_DIALOG 0x10
#define CALCULATE_ON_LOAD 2
#define MULRK_CELL_BYTES 6

/* A formula's result is a double, or else has this mark, and its kind in the lowest byte. */
#define NO_NUMBER ((guint64) 0xffff << 48)
enum
{
  RESULT_TEXT,
  RESULT_TRUTH,
  RESULT_ERROR,
  RESULT_EMPTY,
};

typedef struct
{
  guint16 row; /* from 0 */
  guint16 column;
  guint32 record; /* its offset in the sheet */
} Place;

typedef struct
{
  CwSheetReader reader;
  CwXls *xls;
  CwBiff start;
  GArray *places; /* (nullable) (element-type Place) */
  guint n_read;
  gboolean has_index; /* which Excel writes, and the programs that cannot calculate do not */
  gboolean has_results;
  gboolean has_text_results;
  gboolean has_other_than_0[N_COLUMNS]; /* among the results of a column's formulas */
  GHashTable *shared_formulas;          /* first cell → CwXlsGives */
  CwArena arena;
} Reader;

static gboolean
is_formula (guint type)
{
  return type == CW_BIFF_FORMULA || type == CW_BIFF_FORMULA_3 || type == CW_BIFF_FORMULA_4;
}

static gboolean
is_cell (guint type)
{
  return type == CW_BIFF_LABELSST || type == CW_BIFF_RK || type == CW_BIFF_MULRK ||
         type == CW_BIFF_NUMBER || type == CW_BIFF_LABEL || type == CW_BIFF_RSTRING ||
         type == CW_BIFF_BOOLERR || is_formula (type);
}

static gboolean
is_old_cell (guint type)
{
  return type >= CW_BIFF_OLD_INTEGER && type <= CW_BIFF_OLD_BOOLERR;
}

/* Passes over the charts on a sheet, which have records like cells for the values they show. */
static gboolean
next_record (CwBiff *biff)
{
  for (guint depth = 0; cw_biff_next (biff);)
    if (biff->type == CW_BIFF_BOF)
      depth++;
    else if (depth == 0)
      return biff->type != CW_BIFF_EOF || biff->at == biff->end;
    else if (biff->type == CW_BIFF_EOF)
      depth--;
  return FALSE;
}

static gboolean
enter_sheet (CwBiff *biff)
{
  return cw_biff_next (biff) && biff->type == CW_BIFF_BOF;
}

gboolean
cw_xls_sheet_survey (CwBiff biff, gboolean *has_cells)
{
  *has_cells = TRUE;
  if (!enter_sheet (&biff))
    return TRUE;
  cw_biff_skip (&biff, 2);
  guint kind = cw_biff_read (&biff, 2);
  while (*has_cells && next_record (&biff) && !is_cell (biff.type) && !is_old_cell (biff.type))
    if (biff.type == CW_BIFF_WSBOOL && cw_biff_read (&biff, 1) & IS_DIALOG)
      return FALSE;
    else if (biff.type == CW_BIFF_EOF)
      *has_cells = FALSE;
  return kind != KIND_CHART && kind != KIND_MACROS;
}

static void
list_merges (CwSheetReader *reader, CwBiff *biff)
{
  for (guint n = cw_biff_read (biff, 2); n > 0 && cw_biff_has_more (biff); n--)
    {
      CwCellRange range = { .top = cw_biff_read (biff, 2) + 1 };
      range.bottom = cw_biff_read (biff, 2) + 1;
      range.left = cw_biff_read (biff, 2);
      range.right = cw_biff_read (biff, 2);
      if (range.top <= range.bottom && range.left <= range.right)
        g_array_append_val (reader->merges, range);
    }
}

/* Programs that cannot calculate store an empty text for every formula, or 0 with a request to
 * calculate it. @biff stands after the result. */
static gboolean
may_be_placeholder (const Reader *self, guint64 result, CwBiff *biff)
{
  return !self->xls->was_calculated &&
         (result == 0 ? (cw_biff_read (biff, 2) & CALCULATE_ON_LOAD) != 0
                      : result == (NO_NUMBER | RESULT_EMPTY) && !self->has_index);
}

/* Returns FALSE for a damaged record. */
static gboolean
list_cells (Reader *self, CwBiff biff)
{
  gsize len = biff.end - biff.at;
  Place place = { .record = biff.at - 4 - self->start.at };
  place.row = cw_biff_read (&biff, 2);
  place.column = cw_biff_read (&biff, 2);
  gsize n_cells = biff.type == CW_BIFF_MULRK ? len / MULRK_CELL_BYTES - 1 : 1;
  if (len < MULRK_CELL_BYTES || place.column + n_cells > N_COLUMNS ||
      (biff.type == CW_BIFF_MULRK && len % MULRK_CELL_BYTES != 0))
    return FALSE;
  if (is_formula (biff.type))
    {
      cw_biff_skip (&biff, 2);
      guint64 result = cw_biff_read (&biff, 8);
      self->has_text_results |= (result & NO_NUMBER) == NO_NUMBER && (guint8) result == RESULT_TEXT;
      self->has_other_than_0[place.column] |= result != 0;
      self->has_results |= !may_be_placeholder (self, result, &biff);
      self->reader.met_formula = TRUE;
    }
  for (; n_cells > 0; n_cells--, place.column++)
    g_array_append_val (self->places, place);
  return TRUE;
}

/* A formula for a range follows the record of its first cell. */
static void
note_shared_formula (Reader *self, CwBiff biff)
{
  const Place *first = &g_array_index (self->places, Place, self->places->len - 1);
  guint32 unused;
  cw_biff_skip (&biff, biff.type == CW_BIFF_ARRAY ? 12 : 8);
  g_hash_table_insert (self->shared_formulas, GUINT_TO_POINTER (first->row | first->column << 16),
                       GUINT_TO_POINTER (cw_xls_formula_classify (biff, &unused)));
}

static int
compare_places_cb (gconstpointer a, gconstpointer b)
{
  const Place *first = a, *second = b;
  return first->row != second->row ? first->row - second->row : first->column - second->column;
}

static gboolean
list_sheet (Reader *self, GCancellable *cancellable, GError **error)
{
  const char *name = cw_workbook_get_sheet (self->reader.book, self->reader.sheet)->name;
  self->places = g_array_new (FALSE, FALSE, sizeof (Place));
  CwBiff biff = self->start;
  gboolean sound = enter_sheet (&biff);
  for (guint n = 0; sound && biff.type != CW_BIFF_EOF; n++)
    if (n % 4096 == 0 && g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
    else if (biff.overrun || !next_record (&biff))
      sound = FALSE;
    else if (is_cell (biff.type))
      sound = list_cells (self, biff);
    else if (biff.type == CW_BIFF_MERGECELLS)
      list_merges (&self->reader, &biff);
    else if ((biff.type == CW_BIFF_SHRFMLA || biff.type == CW_BIFF_ARRAY) && self->places->len > 0)
      note_shared_formula (self, biff);
    else if (biff.type == CW_BIFF_INDEX)
      self->has_index = TRUE;
    else if (is_old_cell (biff.type))
      return cw_xls_fail_older (self->xls, error);
  if (!sound)
    return cw_xls_fail_damaged (self->xls, name, error);

  cw_sheet_reader_sort_merges (&self->reader);
  const Place *places = (const Place *) self->places->data;
  for (guint i = 1; i < self->places->len; i++)
    if (compare_places_cb (&places[i - 1], &places[i]) > 0)
      {
        g_array_sort (self->places, compare_places_cb);
        break;
      }
  return TRUE;
}

static double
to_double (guint64 bits)
{
  double number;
  memcpy (&number, &bits, sizeof number);
  return number;
}

/* 30 bits that are a whole number or the start of a double, perhaps in hundredths. */
static double
unpack_rk (guint32 packed)
{
  double number = packed & 2 ? (gint32) packed >> 2 : to_double ((guint64) (packed & ~3U) << 32);
  return packed & 1 ? number / 100 : number;
}

static void
set_number (Reader *self, CwSheetCell *cell, guint style, double number)
{
  CwNumberFormat format = cw_number_formats_get (self->xls->styles, style);
  cell->currency = format.currency;
  cell->text = cw_double_to_text (number, format, self->xls->book.from_1904, &self->arena);
}

static CwText
spell_truth_or_error (guint8 value, gboolean is_error)
{
  static const char *const errors[] = {
    [0x00] = "#NULL!", [0x07] = "#DIV/0!", [0x0f] = "#VALUE!",
    [0x17] = "#REF!",  [0x1d] = "#NAME?",  [0x24] = "#NUM!",
  };
  if (!is_error)
    return cw_text (value != 0 ? "TRUE" : "FALSE");
  return cw_text (value < G_N_ELEMENTS (errors) && errors[value] != NULL ? errors[value] : "#N/A");
}

/* A result that is text has a record of its own, after any that holds a formula for a range. */
static gboolean
find_string (CwBiff *biff)
{
  while (cw_biff_next (biff))
    if (biff->type != CW_BIFF_SHRFMLA && biff->type != CW_BIFF_ARRAY &&
        biff->type != CW_BIFF_TABLE && biff->type != CW_BIFF_CONTINUE)
      break;
  return biff->type == CW_BIFF_STRING;
}

/* LibreOffice stores 0 for a text that it took from an .xlsx workbook and did not work out itself.
 * A lookup may well find a 0, so it is doubted only where nothing speaks for it.
 * @biff stands after the result. */
static gboolean
is_zero_for_text (const Reader *self, CwBiff biff, guint column)
{
  guint32 first_cell = G_MAXUINT32;
  cw_biff_skip (&biff, 6);
  CwXlsGives gives = cw_xls_formula_classify (biff, &first_cell);
  if (first_cell != G_MAXUINT32)
    gives = GPOINTER_TO_UINT (
        g_hash_table_lookup (self->shared_formulas, GUINT_TO_POINTER (first_cell)));
  return gives == CW_XLS_GIVES_TEXT || (gives == CW_XLS_GIVES_LOOKUP && !self->has_index &&
                                        !self->has_text_results && !self->has_other_than_0[column]);
}

static void
read_result (Reader *self, CwBiff *biff, guint style, CwSheetCell *cell)
{
  guint64 result = cw_biff_read (biff, 8);
  guint8 kind = (guint8) result;
  gboolean is_number = (result & NO_NUMBER) != NO_NUMBER;
  if (biff->overrun)
    return;
  if (!self->has_results || (result == 0 && is_zero_for_text (self, *biff, cell->column)) ||
      (!is_number && (kind > RESULT_EMPTY || (kind == RESULT_TEXT && !find_string (biff)))))
    cell->kind = CW_CELL_NO_RESULT;
  else if (is_number)
    set_number (self, cell, style, to_double (result));
  else if (kind == RESULT_TEXT)
    *cell = (CwSheetCell){ cw_biff_read_text (biff, 2, &self->arena), cell->column, CW_CELL_TEXT };
  else if (kind != RESULT_EMPTY)
    cell->text = spell_truth_or_error ((guint8) (result >> 16), kind == RESULT_ERROR);
}

/* Returns FALSE for a damaged record. */
static gboolean
read_cell (Reader *self, Place place, CwSheetCell *cell)
{
  *cell = (CwSheetCell){ cw_text (NULL), place.column, CW_CELL_VALUE };
  CwBiff biff = cw_biff_before (self->start.at + place.record, self->start.limit);
  cw_biff_next (&biff);
  cw_biff_skip (&biff, 2);
  cw_biff_skip (&biff, (place.column - cw_biff_read (&biff, 2)) * MULRK_CELL_BYTES);
  guint style = cw_biff_read (&biff, 2);

  if (biff.type == CW_BIFF_LABELSST)
    {
      guint32 index = cw_biff_read (&biff, 4);
      if (index >= self->xls->strings->len)
        return FALSE;
      *cell = (CwSheetCell){ g_array_index (self->xls->strings, CwText, index), place.column,
                             CW_CELL_TEXT, .lasting = TRUE };
    }
  else if (biff.type == CW_BIFF_RK || biff.type == CW_BIFF_MULRK)
    set_number (self, cell, style, unpack_rk (cw_biff_read (&biff, 4)));
  else if (biff.type == CW_BIFF_NUMBER)
    set_number (self, cell, style, to_double (cw_biff_read (&biff, 8)));
  else if (biff.type == CW_BIFF_BOOLERR)
    {
      guint8 value = cw_biff_read (&biff, 1);
      cell->text = spell_truth_or_error (value, cw_biff_read (&biff, 1) != 0);
    }
  else if (is_formula (biff.type))
    read_result (self, &biff, style, cell);
  else
    *cell = (CwSheetCell){ cw_biff_read_text (&biff, 2, &self->arena), place.column, CW_CELL_TEXT };
  return !biff.overrun;
}

static gboolean
next_cb (CwSheetReader *reader, GCancellable *cancellable, GError **error)
{
  Reader *self = (Reader *) reader;
  if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
      (self->places == NULL && !list_sheet (self, cancellable, error)))
    return FALSE;
  cw_arena_reset (&self->arena);
  CwSheetRow *row = &reader->row;
  row->n_cells = 0;
  for (; self->n_read < self->places->len; self->n_read++)
    {
      const Place *place = &g_array_index (self->places, Place, self->n_read);
      if (row->n_cells > 0 && place->row + 1U != row->number)
        break;
      /* Of two records for one cell, the later counts. */
      if (self->n_read + 1 < self->places->len && compare_places_cb (place, place + 1) == 0)
        continue;
      row->number = place->row + 1U;
      CwSheetCell *cell = &row->cells[row->n_cells];
      if (!read_cell (self, *place, cell))
        return cw_sheet_reader_fail_damaged (reader, row->number, place->column,
                                             _ ("its stored value cannot be read"), error);
      row->n_cells += cell->text.len > 0 || cell->kind == CW_CELL_NO_RESULT;
    }
  reader->progress = (double) self->n_read / MAX (self->places->len, 1);
  return row->n_cells > 0;
}

static void
clear_cb (CwSheetReader *reader)
{
  Reader *self = (Reader *) reader;
  g_clear_pointer (&self->places, g_array_unref);
  g_hash_table_unref (self->shared_formulas);
  cw_arena_clear (&self->arena);
}

CwSheetReader *
cw_xls_sheet_open (CwWorkbook *book, guint sheet, GError **error)
{
  static const CwSheetReaderClass class = { clear_cb, next_cb };
  Reader *self = cw_sheet_reader_alloc (&class, sizeof *self, book, sheet);
  self->xls = (CwXls *) book;
  self->start = g_array_index (self->xls->starts, CwBiff, sheet);
  self->shared_formulas = g_hash_table_new (NULL, NULL);
  return &self->reader;
}
