#include "config.h"

#include "formats/workbook/cw-workbook-source.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "formats/workbook/cw-workbook-open.h"
#include "formats/workbook/xlsx/cw-xlsx-tables.h"
#include "io/bytes/cw-file-stamp.h"
#include "io/cw-header.h"

#define PROGRESS_STEPS 1000000
#define MOST_SHEETS_TO_TRY 20

/* Past this size the first rows are shown without a search for merged ranges. */
#define MOST_BYTES_TO_SEARCH (128 * CW_MIB)

gboolean
cw_workbook_source_fail_no_result (const CwWorkbookSource *self, guint32 row, guint32 column,
                                   GError **error)
{
  cw_workbook_fail_at (
      self->book, self->sheet, row, column, error, CW_ERROR_FILE,
      _ ("%s, %s: this formula has no stored result. Open the workbook in a spreadsheet program, and save it."));
  if (error == NULL)
    return FALSE;
  cw_error_get_place (*error)->line = row;
  if (self->book->class->advice_on_results != NULL)
    cw_error_append (*error, _ (self->book->class->advice_on_results));
  return FALSE;
}

static gboolean
is_sheet_named (const CwSource *source)
{
  return cw_text (source->options.sheet).len > 0;
}

static void
end_cb (CwSource *source)
{
  CwWorkbookSource *self = (CwWorkbookSource *) source;
  g_clear_pointer (&self->grid, cw_sheet_grid_free);
  g_clear_pointer (&self->reader, cw_sheet_reader_free);
}

static void
clear_cb (CwSource *source)
{
  CwWorkbookSource *self = (CwWorkbookSource *) source;
  end_cb (source);
  g_clear_pointer (&self->filter, cw_record_filter_free);
  g_clear_pointer (&self->book, cw_workbook_free);
}

/* The search unpacks the whole sheet, and opening a file takes several looks at its first rows. So
 * the last sheet that had no merged ranges is remembered, for previews alone. */
static const char *unmerged_sheet; /* (atomic) (interned) */

static gboolean
find_merges (CwWorkbookSource *self, const CwReading *reading, GCancellable *cancellable,
             GError **error)
{
  if (self->reader->class->find_merges == NULL)
    return TRUE;
  const char *part = cw_workbook_get_sheet (self->book, self->sheet)->part;
  self->merges_unknown =
      reading->max_rows > 0 &&
      cw_package_get_part_size (self->book->package, part) > MOST_BYTES_TO_SEARCH;
  g_autofree char *key = g_strjoin (" ", self->source.stamp, part, NULL);
  const char *sheet = g_intern_string (key);
  if (self->merges_unknown ||
      (reading->max_rows > 0 && g_atomic_pointer_get (&unmerged_sheet) == sheet))
    return TRUE;
  if (!self->reader->class->find_merges (self->reader, cancellable, error))
    return FALSE;
  if (self->reader->merges->len == 0)
    g_atomic_pointer_set (&unmerged_sheet, sheet);
  return TRUE;
}

static gboolean
begin_cb (CwSource *source, const CwReading *reading, GCancellable *cancellable, GError **error)
{
  CwWorkbookSource *self = (CwWorkbookSource *) source;
  end_cb (source);
  source->position = self->n_gap_rows = 0;
  self->writes_asides = reading->writes_asides;
  self->reader = self->book->class->open_sheet (self->book, self->sheet, error);
  if (self->reader == NULL || !find_merges (self, reading, cancellable, error))
    return FALSE;
  self->grid = cw_sheet_grid_new (self->reader, self->place, source->schema->notation.decimal,
                                  reading->used);
  g_clear_pointer (&self->filter, cw_record_filter_free);
  self->filter = cw_record_filter_new (&source->options, self->place.width);
  return TRUE;
}

static void
check_results (const CwWorkbookSource *self, CwCellRows *rows)
{
  for (gsize i = 0; i < (gsize) rows->rows.n * rows->width; i++)
    if (G_UNLIKELY (rows->marks[i] & CW_MARK_NO_RESULT))
      {
        rows->rows.n = i / rows->width;
        g_clear_error (&rows->rows.error);
        cw_workbook_source_fail_no_result (self, rows->lines[rows->rows.n],
                                           self->place.left + i % rows->width, &rows->rows.error);
      }
}

static gboolean
read_cb (CwSource *source, CwRows *rows, gsize size, GCancellable *cancellable)
{
  CwWorkbookSource *self = (CwWorkbookSource *) source;
  CwCellRows *cells = cw_cell_rows_from (rows);
  if (self->grid == NULL)
    return FALSE;
  if (cells->data != NULL)
    g_array_set_size (cells->data, 0);
  gboolean more = !g_cancellable_set_error_if_cancelled (cancellable, &rows->error);
  gboolean keeps_gaps = cells->width == 1 || source->options.blank_rows == CW_BLANK_ROWS_KEEP;
  while (more && (rows->n == 0 || rows->n_bytes + (gsize) rows->n * cells->width * 8 < size))
    more = cw_sheet_grid_next (self->grid, cells, keeps_gaps ? NULL : &self->n_gap_rows,
                               cancellable, &rows->error);
  /* A total that is set aside needs its result only where it is written anew. */
  if (self->writes_asides)
    check_results (self, cells);
  rows->last = !more && rows->error == NULL;
  self->is_formula_free = rows->last && !self->reader->met_formula;
  CwXml *xml = self->reader->xml;
  double progress = xml != NULL ? cw_xml_get_progress (xml) : self->reader->progress;
  source->position = (guint64) (progress * PROGRESS_STEPS);

  cw_record_filter_apply (self->filter, cells);
  if (!self->writes_asides)
    check_results (self, cells);
  if (!more || rows->error != NULL)
    end_cb (source);
  return TRUE;
}

static void
remark_cb (const CwSource *source, GPtrArray *problems)
{
  const CwWorkbookSource *self = (const CwWorkbookSource *) source;
  const char *name = source->schema->origin;
  if (!is_sheet_named (source))
    cw_workbook_remark_on_choice (self->book, self->sheet, problems);
  if (self->n_titles > 0)
    cw_remark_on_titles (name, self->n_titles, problems);
  cw_remark_on_blank_rows (name, self->n_gap_rows, problems);
  if (self->filter != NULL)
    cw_record_filter_remark (self->filter, name, problems);
  if (self->merges_unknown)
    cw_problems_add (
        problems, CW_ERROR_NOTE, NULL,
        _ ("%s: in a sheet this large, a merged range shows its text in its first cell only. A run gives it to all of them."),
        name);
}

static const CwSourceClass source_class = {
  .clear = clear_cb,
  .begin = begin_cb,
  .read = read_cb,
  .end = end_cb,
  .remark = remark_cb,
};

const CwWorkbookSource *
cw_workbook_source_from (const CwSource *source)
{
  return source->class == &source_class ? (const CwWorkbookSource *) source : NULL;
}

/* Takes over @book. */
static CwWorkbookSource *
new_source (CwWorkbook *book, guint sheet, const CwReadOptions *options)
{
  CwWorkbookSource *self =
      cw_source_alloc (&source_class, sizeof *self, book->package->name, options);
  self->source.origin.sheet = g_strdup (cw_workbook_get_sheet (book, sheet)->name);
  self->source.size = PROGRESS_STEPS;
  self->source.may_have_totals = TRUE;
  self->book = book;
  self->sheet = sheet;
  return self;
}

/* A workbook often opens with a cover sheet. Which sheet is meant is not guessed, but it is said.
 */
static gboolean
check_no_better_sheet (const CwWorkbookSource *self, const char *const *wanted,
                       GCancellable *cancellable, GError **error)
{
  if (is_sheet_named (&self->source) || cw_schema_has_all (self->source.schema, wanted))
    return TRUE;
  for (guint i = 0; i < MIN (self->book->sheets->len, MOST_SHEETS_TO_TRY); i++)
    {
      if (i == self->sheet || !cw_workbook_get_sheet (self->book, i)->has_cells)
        continue;
      CwWorkbookSource *other = new_source (self->book, i, &self->source.options);
      gboolean fits = cw_workbook_source_find_table (other, wanted, cancellable, NULL) &&
                      cw_schema_has_all (other->source.schema, wanted);
      other->book = NULL;
      cw_source_free (&other->source);
      if (fits)
        return cw_fail (
            error, CW_ERROR_FILE, "sheet",
            _ ("%s: the project’s columns are not on the first sheet, “%s”, but on “%s”. Set “%s” to that."),
            self->source.origin.name, self->source.origin.sheet,
            cw_workbook_get_sheet (self->book, i)->name, cw_key_label ("sheet"));
    }
  return TRUE;
}

/* The lowest of the totals rows. A table's part that is damaged does not keep its cells from being
 * read. */
static guint32
find_totals_row (const CwWorkbookSource *self)
{
  const CwXlsx *xlsx = cw_xlsx_from (self->book);
  g_autoptr (GArray) tables = xlsx != NULL ? cw_xlsx_tables_read (xlsx, self->sheet, NULL) : NULL;
  guint32 row = 0;
  for (guint i = 0; tables != NULL && i < tables->len; i++)
    {
      const CwXlsxTable *table = &g_array_index (tables, CwXlsxTable, i);
      if (table->has_totals && table->range.bottom >= self->place.first_row)
        row = MAX (row, table->range.bottom);
    }
  return row;
}

CwSource *
cw_workbook_source_open (const char *path, const CwReadOptions *options, const CwSourceNeeds *needs,
                         GCancellable *cancellable, GError **error)
{
  g_autoptr (CwWorkbook) book = cw_workbook_open (path, cancellable, error);
  int sheet = book != NULL ? cw_workbook_choose_sheet (book, options->sheet, error) : -1;
  if (sheet < 0)
    return NULL;

  CwWorkbookSource *self = new_source (g_steal_pointer (&book), sheet, options);
  g_autoptr (CwSource) source = &self->source;
  source->stamp = cw_file_stamp_to_key (cw_file_stamp_get (self->book->package->fd), path);
  if (!cw_workbook_source_find_table (self, needs->wanted, cancellable, error) ||
      !check_no_better_sheet (self, needs->wanted, cancellable, error))
    return NULL;
  source->totals_line = find_totals_row (self);
  return g_steal_pointer (&source);
}
