#include "formats/workbook/xls/cw-xls-cells.h"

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

static gboolean
is_formula (guint type)
{
  return type == CW_BIFF_FORMULA || type == CW_BIFF_FORMULA_3 || type == CW_BIFF_FORMULA_4;
}

static gboolean
is_cell (guint type)
{
  return type == CW_BIFF_LABELSST || type == CW_BIFF_LABEL || type == CW_BIFF_RSTRING ||
         type == CW_BIFF_RK || type == CW_BIFF_MULRK || type == CW_BIFF_NUMBER ||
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
list_merges (CwXlsCells *self, CwBiff *biff)
{
  for (guint n = cw_biff_read (biff, 2); n > 0 && cw_biff_has_more (biff); n--)
    {
      CwCellRange range = { .top = cw_biff_read (biff, 2) + 1 };
      range.bottom = cw_biff_read (biff, 2) + 1;
      range.left = cw_biff_read (biff, 2);
      range.right = cw_biff_read (biff, 2);
      if (range.top <= range.bottom && range.left <= range.right)
        g_array_append_val (self->merges, range);
    }
}

/* Programs that cannot calculate store an empty text for every formula, or 0 with a request to
 * calculate it. */
static gboolean
may_be_placeholder (const CwXlsCells *self, guint64 result, guint flags)
{
  return !self->xls->was_calculated &&
         (result == 0 ? (flags & CALCULATE_ON_LOAD) != 0
                      : result == (NO_NUMBER | RESULT_EMPTY) && !self->has_index);
}

static void
note_result (CwXlsCells *self, CwBiff *biff)
{
  cw_biff_skip (biff, 2);
  guint64 result = cw_biff_read (biff, 8);
  guint flags = cw_biff_read (biff, 2);
  self->has_formulas = TRUE;
  self->has_results |= !may_be_placeholder (self, result, flags);
}

/* Returns FALSE for a damaged record. */
static gboolean
list_cells (CwXlsCells *self, CwBiff biff)
{
  gsize len = biff.end - biff.at;
  CwXlsPlace place = { .record = biff.at - 4 - self->start.at };
  place.row = cw_biff_read (&biff, 2);
  place.column = cw_biff_read (&biff, 2);
  gsize n_cells = biff.type == CW_BIFF_MULRK ? len / MULRK_CELL_BYTES - 1 : 1;
  if (len < MULRK_CELL_BYTES || place.column + n_cells > CW_XLS_COLUMNS ||
      (biff.type == CW_BIFF_MULRK && len % MULRK_CELL_BYTES != 0))
    return FALSE;
  if (is_formula (biff.type))
    note_result (self, &biff);
  for (; n_cells > 0; n_cells--, place.column++)
    g_array_append_val (self->places, place);
  return TRUE;
}

/* A formula for a range follows the record of its first cell. */
static void
note_shared_formula (CwXlsCells *self, CwBiff biff)
{
  const CwXlsPlace *first = &g_array_index (self->places, CwXlsPlace, self->places->len - 1);
  cw_biff_skip (&biff, biff.type == CW_BIFF_ARRAY ? 12 : 8);
  g_hash_table_insert (self->shared_formulas, GUINT_TO_POINTER (first->row | first->column << 16),
                       g_memdup2 (&biff, sizeof biff));
}

static int
compare_places_cb (gconstpointer a, gconstpointer b)
{
  const CwXlsPlace *first = a, *second = b;
  return first->row != second->row ? first->row - second->row : first->column - second->column;
}

/* Of two records for one cell, the later counts. */
static void
sort_places (GArray *array)
{
  CwXlsPlace *places = (CwXlsPlace *) array->data;
  guint n = 1;
  while (n < array->len && compare_places_cb (&places[n - 1], &places[n]) < 0)
    n++;
  if (n >= array->len)
    return;
  g_array_sort (array, compare_places_cb);
  n = 0;
  for (guint i = 0; i < array->len; i++)
    if (i + 1 == array->len || compare_places_cb (&places[i], &places[i + 1]) != 0)
      places[n++] = places[i];
  g_array_set_size (array, n);
}

static gboolean
list_records (CwXlsCells *self, const char *name, GCancellable *cancellable, GError **error)
{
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
      list_merges (self, &biff);
    else if ((biff.type == CW_BIFF_SHRFMLA || biff.type == CW_BIFF_ARRAY) && self->places->len > 0)
      note_shared_formula (self, biff);
    else if (biff.type == CW_BIFF_INDEX)
      self->has_index = TRUE;
    else if (is_old_cell (biff.type))
      return cw_xls_fail_older (self->xls, error);
  return sound || cw_xls_fail_damaged (self->xls, name, error);
}

CwXlsCells *
cw_xls_cells_list (CwXls *xls, guint sheet, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwXlsCells) self = g_new (CwXlsCells, 1);
  *self = (CwXlsCells){ xls, g_array_index (xls->starts, CwBiff, sheet),
                        g_array_new (FALSE, FALSE, sizeof (CwXlsPlace)),
                        g_array_new (FALSE, FALSE, sizeof (CwCellRange)),
                        g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  if (!list_records (self, cw_workbook_get_sheet (&xls->book, sheet)->name, cancellable, error))
    return NULL;
  sort_places (self->places);
  return g_steal_pointer (&self);
}

void
cw_xls_cells_free (CwXlsCells *self)
{
  if (self == NULL)
    return;
  g_array_unref (self->places);
  g_array_unref (self->merges);
  g_hash_table_unref (self->shared_formulas);
  g_free (self);
}

const CwXlsPlace *
cw_xls_cells_find (const CwXlsCells *self, guint row, guint column)
{
  guint index;
  return g_array_binary_search (self->places, &(CwXlsPlace){ row, column }, compare_places_cb,
                                &index)
             ? &g_array_index (self->places, CwXlsPlace, index)
             : NULL;
}

/* 30 bits that are a whole number or the start of a double, perhaps in hundredths. */
static double
unpack_rk (guint32 packed)
{
  double number =
      packed & 2 ? (gint32) packed >> 2 : cw_biff_to_double ((guint64) (packed & ~3U) << 32);
  return packed & 1 ? number / 100 : number;
}

static void
set_truth_or_error (CwXlsCell *cell, guint8 value, gboolean is_error)
{
  static const char *const errors[] = {
    [0x00] = "#NULL!", [0x07] = "#DIV/0!", [0x0f] = "#VALUE!",
    [0x17] = "#REF!",  [0x1d] = "#NAME?",  [0x24] = "#NUM!",
  };
  cell->kind = is_error ? CW_XLS_ERROR : CW_XLS_TRUTH;
  cell->number = value != 0;
  if (!is_error)
    cell->text = cw_text (value != 0 ? "TRUE" : "FALSE");
  else
    cell->text =
        cw_text (value < G_N_ELEMENTS (errors) && errors[value] != NULL ? errors[value] : "#N/A");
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

static void
read_result (const CwXlsCells *self, CwBiff *biff, CwXlsCell *cell, CwArena *arena)
{
  guint64 result = cw_biff_read (biff, 8);
  guint8 kind = (guint8) result;
  gboolean is_number = (result & NO_NUMBER) != NO_NUMBER;
  if (biff->overrun)
    return;
  if (!self->has_results ||
      (!is_number && (kind > RESULT_EMPTY || (kind == RESULT_TEXT && !find_string (biff)))))
    cell->kind = CW_XLS_NO_RESULT;
  else if (result == 0)
    {
      cell->formula = *biff;
      cw_biff_skip (&cell->formula, 6);
    }
  else if (is_number)
    cell->number = cw_biff_to_double (result);
  else if (kind == RESULT_TRUTH || kind == RESULT_ERROR)
    set_truth_or_error (cell, (guint8) (result >> 16), kind == RESULT_ERROR);
  else
    *cell =
        (CwXlsCell){ CW_XLS_TEXT, .text = kind == RESULT_TEXT ? cw_biff_read_text (biff, 2, arena)
                                                              : cw_text ("") };
}

CwXlsCell
cw_xls_cells_read (const CwXlsCells *self, CwXlsPlace place, CwArena *arena)
{
  CwBiff biff = cw_biff_before (self->start.at + place.record, self->start.limit);
  cw_biff_next (&biff);
  cw_biff_skip (&biff, 2);
  cw_biff_skip (&biff, (place.column - cw_biff_read (&biff, 2)) * MULRK_CELL_BYTES);
  CwXlsCell cell = { CW_XLS_NUMBER, cw_biff_read (&biff, 2), .text = cw_text (NULL) };

  if (biff.type == CW_BIFF_LABELSST)
    {
      guint32 index = cw_biff_read (&biff, 4);
      if (index >= self->xls->strings->len)
        return (CwXlsCell){ CW_XLS_DAMAGED };
      cell.kind = CW_XLS_TEXT;
      cell.text = g_array_index (self->xls->strings, CwText, index);
      cell.lasting = TRUE;
    }
  else if (biff.type == CW_BIFF_RK || biff.type == CW_BIFF_MULRK)
    cell.number = unpack_rk (cw_biff_read (&biff, 4));
  else if (biff.type == CW_BIFF_NUMBER)
    cell.number = cw_biff_to_double (cw_biff_read (&biff, 8));
  else if (biff.type == CW_BIFF_BOOLERR)
    {
      guint8 value = cw_biff_read (&biff, 1);
      set_truth_or_error (&cell, value, cw_biff_read (&biff, 1) != 0);
    }
  else if (is_formula (biff.type))
    read_result (self, &biff, &cell, arena);
  else
    cell = (CwXlsCell){ CW_XLS_TEXT, .text = cw_biff_read_text (&biff, 2, arena) };
  cell.kind = biff.overrun ? CW_XLS_DAMAGED : cell.kind;
  return cell;
}
