/* Gathers the changed cells as the rows go by. The copy is made at the end, when it is known which
 * formulas they reach. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/workbook/cw-workbook-source.h"
#include "formats/workbook/patch/cw-patch.h"
#include "formats/workbook/write/cw-content-types.h"
#include "formats/workbook/write/cw-workbook-sinks.h"
#include "table/cw-tidy.h"

/* A column of the sheet's table, or one that is added to it. */
typedef struct
{
  guint output;
  guint32 merged_row;     /* the last in which it was in a merged range */
  GString *merged_result; /* (nullable): there */
  gboolean changes_below; /* a new value there shows in the next row too */
  gunichar currency;
} Column;

typedef struct
{
  CwSink sink;
  const CwWorkbookSource *source;
  CwPatch patch;
  guint n_columns;
  Column *columns; /* as the sheet has them */
  GArray *touched; /* (element-type guint): those that rules write */
} Sink;

static void
clear_cb (CwSink *sink)
{
  Sink *self = (Sink *) sink;
  g_clear_pointer (&self->patch.edits, cw_edits_free);
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].merged_result != NULL)
      g_string_free (self->columns[i].merged_result, TRUE);
  g_free (self->columns);
  g_free (self->patch.labels);
  g_clear_pointer (&self->patch.tables, g_array_unref);
  g_clear_pointer (&self->patch.old_values, cw_old_values_free);
  g_clear_pointer (&self->patch.tidied, cw_cell_set_free);
  g_hash_table_unref (self->patch.totals);
  g_array_unref (self->touched);
}

/* The (nullable) @stored says how, where @text is not stored as such. */
static gboolean
add_edit (Sink *self, guint32 row, guint column, CwText text, const CwStoredValue *stored,
          GError **error)
{
  CwEdit edit = { row, self->patch.place.left + column,
                  text.len > 0 ? CW_STORE_TEXT : CW_STORE_NOTHING, text };

  /* Without a style a date would show as a number. */
  if (stored != NULL && stored->store_as > CW_STORE_TEXT &&
      (self->patch.xlsx->styles->len > 0 || stored->store_as == CW_STORE_NUMBER ||
       stored->store_as == CW_STORE_BOOLEAN))
    edit = (CwEdit){ row, edit.column, stored->store_as, cw_text (stored->number) };
  if (!cw_check_cell_length (edit.text, self->sink.path, row, edit.column, error))
    return FALSE;
  cw_edits_add (self->patch.edits, &edit);
  return TRUE;
}

static gboolean
open_cb (CwSink *sink, CwSinkContext *context, GError **error)
{
  Sink *self = (Sink *) sink;
  self->patch.cancellable = context->cancellable;
  self->patch.edits = cw_sink_open_file (sink, error) ? cw_edits_new (error) : NULL;
  if (self->patch.edits == NULL)
    return FALSE;

  const CwXlsx *xlsx = self->patch.xlsx;
  const char *part = cw_workbook_get_sheet (&xlsx->book, self->patch.sheet)->part;
  g_autoptr (GArray) relations = cw_relations_read (xlsx->book.package, part, "hyperlink", NULL);
  if (relations != NULL && relations->len > 0)
    self->patch.tidied = cw_cell_set_new ();

  /* Both are read for the rows, and then again for the copy. */
  cw_package_keep_unpacked (xlsx->book.package, part);
  cw_package_keep_unpacked (xlsx->book.package, cw_xlsx_find_part (xlsx, "sharedStrings"));
  for (guint i = 0; self->patch.header_row > 0 && i < self->n_columns; i++)
    if (self->patch.labels[i] != NULL &&
        !add_edit (self, self->patch.header_row, i, cw_text (self->patch.labels[i]), NULL, error))
      return FALSE;
  return TRUE;
}

static CwText
get_result (const Sink *self, const CwOutputRows *out, guint row, guint column)
{
  const CwCellRows *cells = cw_cell_rows_from (out->rows);
  int slot = out->layout->columns[self->columns[column].output].slot;
  return slot >= 0 ? out->slots[slot][row] : cells->cells[(gsize) row * cells->width + column];
}

static gboolean
fail_merged_with_aside (const Sink *self, guint32 line, guint column, GError **error)
{
  return cw_workbook_fail_at (
      self->source->book, self->patch.sheet, line, self->patch.place.left + column, error,
      CW_ERROR_DATA,
      _ ("%s, %s: this merged range reaches into a row that is no record, such as a footer, which would change too. Unmerge it, or put the result in a new column."));
}

/* @line is that of the next record, or 0 after the last. */
static gboolean
check_row_below (const Sink *self, guint i, guint32 line, GError **error)
{
  const Column *column = &self->columns[i];
  return !column->changes_below || column->merged_row + 1 == line ||
         fail_merged_with_aside (self, column->merged_row, i, error);
}

/* Whether a cell gets the result of the one to its left, if it is merged with that. */
static gboolean
agrees_with_left (const Sink *self, const CwOutputRows *out, guint row, guint i)
{
  const CwCellRows *cells = cw_cell_rows_from (out->rows);
  return i >= cells->width ||
         !(cells->marks[(gsize) row * cells->width + i] & CW_MARK_MERGED_LEFT) ||
         cw_text_equal (get_result (self, out, row, i), get_result (self, out, row, i - 1));
}

/* A merged range has one value, which its first cell holds. */
static gboolean
check_merged (Sink *self, const CwOutputRows *out, guint row, guint i, guint8 marks, GError **error)
{
  Column *column = &self->columns[i];
  guint32 line = cw_cell_rows_from (out->rows)->lines[row];
  CwText result = get_result (self, out, row, i);
  gboolean is_new = cw_output_rows_is_new (out, column->output, row);
  gboolean agrees =
      agrees_with_left (self, out, row, i) && agrees_with_left (self, out, row, i + 1);
  if (marks & CW_MARK_MERGED_UP && column->merged_row + 1 == line)
    agrees &=
        cw_text_equal (result, (CwText){ column->merged_result->str, column->merged_result->len });
  else if (marks & CW_MARK_MERGED_UP && is_new)
    return fail_merged_with_aside (self, line, i, error);

  if (column->merged_result == NULL)
    column->merged_result = g_string_new (NULL);
  g_string_append_len (g_string_truncate (column->merged_result, 0), result.data,
                       (gssize) result.len);
  column->merged_row = line;
  column->changes_below = is_new && marks & CW_MARK_MERGED_DOWN;
  return agrees ||
         cw_workbook_fail_at (
             self->source->book, self->patch.sheet, line, self->patch.place.left + i, error,
             CW_ERROR_DATA,
             _ ("%s, %s: the cells of this merged range get different results. Unmerge it, or put the result in a new column."));
}

static gboolean
write_cell (Sink *self, const CwOutputRows *out, guint row, guint column, GError **error)
{
  const CwCellRows *cells = cw_cell_rows_from (out->rows);
  guint output = self->columns[column].output;
  gboolean added = column >= cells->width;
  guint8 marks = added ? 0 : cells->marks[(gsize) row * cells->width + column];
  if (!check_row_below (self, column, cells->lines[row], error) ||
      (marks & CW_MARK_MERGED && !check_merged (self, out, row, column, marks, error)))
    return FALSE;
  CwText result = get_result (self, out, row, column);
  guint32 line = cells->lines[row], sheet_column = self->patch.place.left + column;
  gboolean is_new = cw_output_rows_is_new (out, output, row);
  gboolean turns_text = out->layout->columns[output].is_padded && marks & CW_MARK_VALUE &&
                        cw_text_is_digits (result) &&
                        !cw_patch_is_total (&self->patch, line, sheet_column);
  if ((marks & (CW_MARK_MERGED_UP | CW_MARK_MERGED_LEFT) && !(marks & CW_MARK_HIDDEN)) ||
      !(is_new || turns_text) || (added && result.len == 0))
    return TRUE;

  CwText old = added ? cw_text (NULL) : cells->cells[(gsize) row * cells->width + column];
  if (is_new)
    cw_old_values_add (self->patch.old_values, old);
  if (self->patch.tidied != NULL && cw_old_value_is_in (old, result))
    cw_cell_set_add (self->patch.tidied, line, sheet_column);
  if (cw_patch_is_total (&self->patch, line, sheet_column))
    {
      /* A totals row has no cells in added columns, unless it was said to be a record. */
      if (added && self->source->source.options.footer < 0)
        return TRUE;
      cw_patch_set_total (&self->patch, line, sheet_column, result);
      return add_edit (self, line, column, result, NULL, error);
    }
  CwStoredValue stored;
  return cw_choose_cell_storage (out, output, row, result, self->patch.xlsx->book.from_1904,
                                 &self->columns[column].currency, &stored, error) &&
         add_edit (self, line, column, result, &stored, error);
}

static gboolean
write_cb (CwSink *sink, CwOutputRows *out, GError **error)
{
  Sink *self = (Sink *) sink;
  for (guint row = 0; row < out->rows->n; row++)
    for (guint i = 0; i < self->touched->len; i++)
      if (!write_cell (self, out, row, g_array_index (self->touched, guint, i), error))
        return FALSE;
  return TRUE;
}

static gboolean
finish_cb (CwSink *sink, GPtrArray *problems, GError **error)
{
  Sink *self = (Sink *) sink;
  for (guint i = 0; i < self->n_columns; i++)
    if (!check_row_below (self, i, 0, error))
      return FALSE;
  self->patch.is_formula_free = self->source->is_formula_free;
  gboolean written = cw_patch_write (&self->patch, sink->file, problems, error);
  g_clear_pointer (&self->patch.edits, cw_edits_free);
  g_clear_pointer (&self->patch.old_values, cw_old_values_free);
  return written && cw_output_file_sync (sink->file, error);
}

gboolean
cw_patch_sink_takes (const char *path, const CwOutputLayout *layout)
{
  const CwWorkbookSource *source = cw_workbook_source_from (layout->source);
  const CwXlsx *xlsx =
      source != NULL && !layout->joined && !layout->maps_rows ? cw_xlsx_from (source->book) : NULL;
  return xlsx != NULL && (cw_path_allows_macros (path) || !cw_xlsx_has_macros (xlsx));
}

static gboolean
check_layout (const char *path, const CwOutputLayout *layout, GError **error)
{
  int left_out = cw_output_layout_find_left_out (layout);
  if (left_out >= 0)
    return cw_fail (
        error, CW_ERROR_PROJECT, "path",
        _ ("The column “%s” cannot be left out of a copy of %s, since formulas may refer to it. Keep the column, or write CSV."),
        layout->source->schema->columns[left_out].name, layout->source->origin.name);
  return layout->source->origin.first_column + layout->schema->n_columns <= CW_SHEET_COLUMNS ||
         cw_fail_sheet_full (path, error);
}

static void
place_columns (Sink *self, const CwOutputLayout *layout)
{
  self->n_columns = layout->schema->n_columns;
  self->columns = g_new0 (Column, self->n_columns);
  self->patch.labels = g_new0 (const char *, self->n_columns);
  for (guint output = 0; output < self->n_columns; output++)
    {
      int source = layout->columns[output].source;
      guint i = source >= 0 ? (guint) source : self->patch.place.width + self->patch.n_added++;
      self->columns[i].output = output;
      if (source < 0 || cw_output_layout_is_renamed (layout, output))
        self->patch.labels[i] = layout->schema->columns[output].label;
    }
  self->touched = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < self->n_columns; i++)
    if (layout->columns[self->columns[i].output].slot >= 0)
      g_array_append_val (self->touched, i);
}

CwSink *
cw_patch_sink_new (const char *path, const CwWriteOptions *options, const CwOutputLayout *layout,
                   GError **error)
{
  static const CwSinkClass class = {
    .clear = clear_cb,
    .check = cw_sink_check_file,
    .open = open_cb,
    .write = write_cb,
    .finish = finish_cb,
  };
  if (!check_layout (path, layout, error))
    return NULL;
  Sink *self = cw_sink_alloc (&class, sizeof *self, path, layout);
  self->sink.copies_source = TRUE;
  self->sink.adds_last = TRUE;
  self->source = cw_workbook_source_from (layout->source);
  self->patch = (CwPatch){
    .xlsx = cw_xlsx_from (self->source->book),
    .path = self->sink.path,
    .sheet = self->source->sheet,
    .place = self->source->place,
    .header_row = self->source->header_row,
    .totals = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .allows_old_values = options->allow_old_values,
    .old_values = cw_old_values_new (),
  };
  place_columns (self, layout);
  g_autoptr (CwSink) sink = &self->sink;
  return cw_patch_prepare_tables (&self->patch, error) ? g_steal_pointer (&sink) : NULL;
}
