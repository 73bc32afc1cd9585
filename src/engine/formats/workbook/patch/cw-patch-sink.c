/* Gathers the changed cells as the rows go by. The copy is made at the end, when it is known which
 * formulas they reach. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "formats/workbook/cw-workbook-source.h"
#include "formats/workbook/patch/cw-patch.h"
#include "formats/workbook/write/cw-content-types.h"
#include "formats/workbook/write/cw-workbook-sinks.h"
#include "table/cw-value.h"

/* A column of the sheet's table, or one that is added to it. */
typedef struct
{
  guint output;
  guint32 merged_row;     /* the last in which it was in a merged range */
  GString *merged_result; /* (nullable): there */
  gboolean changes_below; /* a new value there shows in the next row too */
} Column;

typedef struct
{
  CwSink sink;
  const CwWorkbookSource *source;
  CwPatch patch;
  CwOutputFile *file;
  guint n_columns;
  Column *columns; /* as the sheet has them */
  const char **labels;
  GArray *touched; /* (element-type guint): those that rules write */
  guint64 n_numbers_lost;
  char *first_number_lost;
} Sink;

static void
clear_cb (CwSink *sink)
{
  Sink *self = (Sink *) sink;
  g_clear_pointer (&self->file, cw_output_file_free);
  g_clear_pointer (&self->patch.edits, cw_edits_free);
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].merged_result != NULL)
      g_string_free (self->columns[i].merged_result, TRUE);
  g_free (self->columns);
  g_free (self->labels);
  g_array_unref (self->touched);
  g_free (self->first_number_lost);
}

static gboolean
check_cb (const CwSink *sink, GCancellable *cancellable, GError **error)
{
  return cw_output_file_check (sink->path, error);
}

static gboolean
add_edit (Sink *self, guint32 row, guint column, CwText text, CwValueType type, GError **error)
{
  char number[CW_STORED_NUMBER_SIZE];
  const CwXlsx *xlsx = self->patch.xlsx;

  /* Without a style a date would show as a number. */
  if (type == CW_VALUE_DATE && xlsx->styles->len == 0)
    type = CW_VALUE_TEXT;
  CwEdit edit = { row, self->patch.place.left + column,
                  cw_choose_storage (text, type, &self->sink.layout->schema->notation,
                                     xlsx->from_1904, number, NULL),
                  text };
  if (edit.store_as > CW_STORE_TEXT)
    edit.text = cw_text (number);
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
  self->file = cw_output_file_open (sink->path, error);
  self->patch.edits = self->file != NULL ? cw_edits_new (error) : NULL;
  if (self->patch.edits == NULL)
    return FALSE;
  for (guint i = 0; self->patch.header_row > 0 && i < self->n_columns; i++)
    if ((i >= self->patch.place.width ||
         cw_output_layout_is_renamed (sink->layout, self->columns[i].output)) &&
        !add_edit (self, self->patch.header_row, i, cw_text (self->labels[i]), CW_VALUE_TEXT,
                   error))
      return FALSE;
  return TRUE;
}

static char *
describe_cell (const Sink *self, guint32 row, guint column)
{
  return cw_cell_describe (self->source->source.origin.sheet, row, self->patch.place.left + column);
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
  g_autofree char *place = describe_cell (self, line, column);
  return cw_fail (
      error, CW_ERROR_DATA, NULL,
      _ ("%s, %s: this merged range reaches into a row that is no record, such as a footer, which would change too. Unmerge it, or put the result in a new column."),
      self->source->source.origin.name, place);
}

/* @line is that of the next record, or 0 after the last. */
static gboolean
check_row_below (const Sink *self, guint i, guint32 line, GError **error)
{
  const Column *column = &self->columns[i];
  return !column->changes_below || column->merged_row + 1 == line ||
         fail_merged_with_aside (self, column->merged_row, i, error);
}

/* A merged range has one value, which its first cell holds. */
static gboolean
check_merged (Sink *self, const CwOutputRows *out, guint row, guint i, guint8 marks, GError **error)
{
  Column *column = &self->columns[i];
  guint32 line = cw_cell_rows_from (out->rows)->lines[row];
  CwText result = get_result (self, out, row, i);
  gboolean is_new = cw_output_rows_is_new (out, column->output, row), agrees = TRUE;
  if (marks & CW_MARK_MERGED_LEFT)
    {
      const guint8 *row_marks =
          cw_cell_rows_from (out->rows)->marks + (gsize) row * self->patch.place.width;
      guint first = i;
      while (row_marks[first] & CW_MARK_MERGED_LEFT)
        first--;
      agrees = !is_new || cw_text_equal (result, get_result (self, out, row, first));
    }
  else if (marks & CW_MARK_MERGED_UP && column->merged_row + 1 == line)
    agrees =
        cw_text_equal (result, (CwText){ column->merged_result->str, column->merged_result->len });
  else if (marks & CW_MARK_MERGED_UP && is_new)
    return fail_merged_with_aside (self, line, i, error);

  if (column->merged_result == NULL)
    column->merged_result = g_string_new (NULL);
  g_string_append_len (g_string_truncate (column->merged_result, 0), result.data,
                       (gssize) result.len);
  column->merged_row = line;
  column->changes_below = is_new && marks & CW_MARK_MERGED_DOWN;
  if (agrees)
    return TRUE;
  g_autofree char *place = describe_cell (self, line, i);
  return cw_fail (
      error, CW_ERROR_DATA, NULL,
      _ ("%s, %s: the cells of this merged range get different results. Unmerge it, or put the result in a new column."),
      self->source->source.origin.name, place);
}

static void
count_number_lost (Sink *self, guint32 line, guint column, CwText text)
{
  CwValue value;
  if (cw_value_parse (text, CW_VALUE_REAL, &self->sink.layout->schema->notation, &value) &&
      self->n_numbers_lost++ == 0)
    self->first_number_lost = describe_cell (self, line, column);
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
  if (marks & (CW_MARK_MERGED_UP | CW_MARK_MERGED_LEFT) ||
      !cw_output_rows_is_new (out, output, row) || (added && result.len == 0))
    return TRUE;

  CwValueType type = cw_choose_cell_type (out, output, row, result);
  if (marks & CW_MARK_VALUE && type == CW_VALUE_TEXT &&
      cw_recall_value_type (cells->cells[(gsize) row * cells->width + column]) == CW_VALUE_REAL)
    count_number_lost (self, cells->lines[row], column, result);
  return add_edit (self, cells->lines[row], column, result, type, error);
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

static void
remark (const Sink *self, GPtrArray *problems)
{
  g_autofree char *name = g_filename_display_basename (self->sink.path);
  if (self->n_numbers_lost > 0)
    cw_problems_add (
        problems, CW_ERROR_WARNING, "new_type",
        g_dngettext (
            GETTEXT_PACKAGE,
            "%s: %lu number (%s) was replaced by digits stored as text, which sums pass over. To store a number, set “%s”.",
            "%s: %lu numbers (such as %s) were replaced by digits stored as text, which sums pass over. To store numbers, set “%s”.",
            self->n_numbers_lost),
        name, (gulong) self->n_numbers_lost, self->first_number_lost, cw_key_label ("new_type"));
}

static gboolean
finish_cb (CwSink *sink, GPtrArray *problems, GError **error)
{
  Sink *self = (Sink *) sink;
  for (guint i = 0; i < self->n_columns; i++)
    if (!check_row_below (self, i, 0, error))
      return FALSE;
  self->patch.is_formula_free = self->source->is_formula_free;
  remark (self, problems);
  gboolean written = cw_patch_write (&self->patch, self->file, problems, error);
  g_clear_pointer (&self->patch.edits, cw_edits_free);
  return written && cw_output_file_sync (self->file, error);
}

static gboolean
commit_cb (CwSink *sink, GError **error)
{
  return cw_output_file_commit (((Sink *) sink)->file, error);
}

gboolean
cw_patch_sink_takes (const char *path, const CwOutputLayout *layout)
{
  const CwWorkbookSource *source = cw_workbook_source_from (layout->source);
  const CwXlsx *xlsx = source != NULL && !layout->joined ? cw_xlsx_from (source->book) : NULL;
  return xlsx != NULL &&
         (cw_path_allows_macros (path) || cw_xlsx_find_part (xlsx, "vbaProject") == NULL);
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
  self->patch.labels = self->labels = g_new0 (const char *, self->n_columns);
  for (guint output = 0; output < self->n_columns; output++)
    {
      int source = layout->columns[output].source;
      guint i = source >= 0 ? (guint) source : self->patch.place.width + self->patch.n_added++;
      self->columns[i].output = output;
      self->labels[i] = layout->schema->columns[output].label;
    }
  self->touched = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < self->n_columns; i++)
    if (layout->columns[self->columns[i].output].slot >= 0)
      g_array_append_val (self->touched, i);
}

CwSink *
cw_patch_sink_new (const char *path, const CwOutputLayout *layout, GError **error)
{
  static const CwSinkClass class = {
    .clear = clear_cb,
    .check = check_cb,
    .open = open_cb,
    .write = write_cb,
    .finish = finish_cb,
    .commit = commit_cb,
  };
  if (!check_layout (path, layout, error))
    return NULL;
  Sink *self = cw_sink_alloc (&class, sizeof *self, path, layout);
  self->sink.copies_source = TRUE;
  self->source = cw_workbook_source_from (layout->source);
  self->patch = (CwPatch){
    .xlsx = cw_xlsx_from (self->source->book),
    .path = self->sink.path,
    .sheet = self->source->sheet,
    .place = self->source->place,
    .header_row = self->source->header_row,
  };
  place_columns (self, layout);
  return &self->sink;
}
