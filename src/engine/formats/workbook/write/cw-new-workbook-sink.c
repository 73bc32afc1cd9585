#include "config.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "formats/workbook/cw-workbook-source.h"
#include "formats/workbook/package/cw-spool.h"
#include "formats/workbook/write/cw-content-types.h"
#include "formats/workbook/write/cw-stored-value.h"
#include "formats/workbook/write/cw-workbook-sinks.h"
#include "formats/workbook/xlsx/cw-xlsx-rows.h"

#define SHEET_PART "xl/worksheets/sheet1.xml"
#define MOST_WIDTH 50
#define ROWS_TO_MEASURE 1000

/* The first two cells of a column that had different currency signs, and became numbers. */
typedef struct
{
  gunichar first_sign;
  char *first, *other; /* (nullable) */
} Currencies;

typedef struct
{
  CwSink sink;
  GCancellable *cancellable;
  CwOutputFile *file;
  char *spool_path;
  locale_t locale; /* libxlsxwriter prints numbers in the thread's own */
  lxw_workbook *book;
  lxw_worksheet *sheet;
  lxw_format *bold, *date, *date_time;
  guint32 n_rows;
  guint8 *widths; /* by column, in characters */
  GString *text;
  GArray *currencies; /* (element-type Currencies): by column */
} Sink;

static void
clear_currencies_cb (gpointer data)
{
  g_free (((Currencies *) data)->first);
  g_free (((Currencies *) data)->other);
}

static void
note_currency (Sink *self, guint column, gunichar sign, CwText cell)
{
  Currencies *seen = &g_array_index (self->currencies, Currencies, column);
  if (seen->first == NULL)
    *seen = (Currencies){ sign, cw_text_dup (cell) };
  else if (seen->other == NULL && sign != seen->first_sign)
    seen->other = cw_text_dup (cell);
}

static void
drop_book (Sink *self)
{
  if (self->book != NULL && self->sheet != NULL)
    g_clear_pointer (&self->sheet->optimize_tmpfile, fclose);
  g_clear_pointer (&self->book, lxw_workbook_free);
  if (self->spool_path != NULL)
    unlink (self->spool_path);
  g_clear_pointer (&self->spool_path, g_free);
}

static void
clear_cb (CwSink *sink)
{
  Sink *self = (Sink *) sink;
  drop_book (self);
  g_clear_pointer (&self->file, cw_output_file_free);
  freelocale (self->locale);
  g_string_free (self->text, TRUE);
  g_free (self->widths);
  g_array_unref (self->currencies);
}

static gboolean
check_cb (const CwSink *sink, GCancellable *cancellable, GError **error)
{
  return cw_output_file_check (sink->path, error);
}

static gboolean
check_written (const Sink *self, lxw_error code, guint32 column, GError **error)
{
  if (code == LXW_NO_ERROR)
    return TRUE;
  if (code == LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE)
    return cw_fail_sheet_full (self->sink.path, error);
  return cw_check_cell_length ((CwText){ self->text->str, self->text->len }, self->sink.path,
                               self->n_rows + 1, column, error) &&
         cw_spool_fail (lxw_strerror (code), error);
}

static lxw_error
write_text (Sink *self, guint32 column, CwText text, lxw_format *format)
{
  /* libxlsxwriter takes a text in <r> and </r> for markup. */
  gboolean like_markup = text.len >= 7 && memcmp (text.data, "<r>", 3) == 0 &&
                         memcmp (text.data + text.len - 4, "</r>", 4) == 0;
  g_string_assign (self->text, like_markup ? "_x003C_" : "");
  cw_xlsx_text_encode (self->text, (CwText){ text.data + like_markup, text.len - like_markup });
  return worksheet_write_string (self->sheet, self->n_rows, column, self->text->str, format);
}

static gboolean
write_cell (Sink *self, guint32 column, CwText text, CwValueType type, const CwNotation *notation,
            lxw_format *format, GError **error)
{
  char number[CW_STORED_NUMBER_SIZE];
  gunichar currency;
  CwStoreAs store_as = cw_choose_storage (text, type, notation, FALSE, number, &currency);
  if (currency != 0)
    note_currency (self, column, currency, text);
  if (store_as == CW_STORE_NOTHING)
    return TRUE;
  if (!cw_check_cell_length (text, self->sink.path, self->n_rows + 1, column, error))
    return FALSE;
  gsize width = store_as == CW_STORE_DATE_TIME ? 19 : store_as == CW_STORE_DATE ? 10 : text.len;
  if (column < CW_SHEET_COLUMNS && (self->n_rows < ROWS_TO_MEASURE || store_as != CW_STORE_TEXT))
    self->widths[column] = MAX (self->widths[column], MIN (width, MOST_WIDTH));

  lxw_error code;
  if (store_as == CW_STORE_TEXT)
    code = write_text (self, column, text, format);
  else if (store_as == CW_STORE_BOOLEAN)
    code = worksheet_write_boolean (self->sheet, self->n_rows, column, *number == '1', NULL);
  else
    code = worksheet_write_number (self->sheet, self->n_rows, column, g_ascii_strtod (number, NULL),
                                   store_as == CW_STORE_DATE        ? self->date
                                   : store_as == CW_STORE_DATE_TIME ? self->date_time
                                                                    : NULL);
  return check_written (self, code, column, error);
}

static gboolean
write_aside (Sink *self, const CwOutputLayout *layout, const CwAside *aside, GError **error)
{
  g_autofree const char **cells = cw_output_layout_place_aside (layout, aside);
  for (guint i = 0; cells[i] != NULL; i++)
    if (!write_cell (self, i, cw_text (cells[i]), CW_VALUE_TEXT, NULL, NULL, error))
      return FALSE;
  self->n_rows++;
  return TRUE;
}

static gboolean
write_head (Sink *self, GError **error)
{
  const CwOutputLayout *layout = self->sink.layout;
  GArray *preamble = layout->joined ? NULL : layout->source->preamble;
  for (guint i = 0; preamble != NULL && i < preamble->len; i++)
    if (!write_aside (self, layout, &g_array_index (preamble, CwAside, i), error))
      return FALSE;
  if (!layout->source->dialect.header && layout->source->dialect.format != CW_FORMAT_CCR)
    return TRUE;
  for (guint i = 0; i < layout->schema->n_columns; i++)
    if (!write_cell (self, i, cw_text (layout->schema->columns[i].label), CW_VALUE_TEXT, NULL,
                     self->bold, error))
      return FALSE;
  worksheet_freeze_panes (self->sheet, ++self->n_rows, 0);
  return TRUE;
}

static lxw_format *
add_number_format (lxw_workbook *book, const char *code)
{
  lxw_format *format = workbook_add_format (book);
  format_set_num_format (format, code);
  return format;
}

static gboolean
open_cb (CwSink *sink, CwSinkContext *context, GError **error)
{
  Sink *self = (Sink *) sink;
  self->cancellable = context->cancellable;
  self->file = cw_output_file_open (sink->path, error);
  g_autoptr (CwSpool) spool = self->file != NULL ? cw_spool_open (&self->spool_path, error) : NULL;
  if (spool == NULL)
    return FALSE;

  lxw_workbook_options options = { .constant_memory = LXW_TRUE,
                                   .tmpdir = (char *) g_get_tmp_dir () };
  self->book = workbook_new_opt (self->spool_path, &options);
  const char *name = sink->layout->source->origin.sheet;
  if (self->book != NULL && name != NULL &&
      workbook_validate_sheet_name (self->book, name) != LXW_NO_ERROR)
    name = NULL;
  self->sheet = self->book != NULL ? workbook_add_worksheet (self->book, name) : NULL;
  if (self->sheet == NULL)
    return cw_spool_fail (g_strerror (errno), error);
  self->bold = workbook_add_format (self->book);
  format_set_bold (self->bold);
  self->date = add_number_format (self->book, "yyyy-mm-dd");
  self->date_time = add_number_format (self->book, "yyyy-mm-dd hh:mm:ss");

  locale_t before = uselocale (self->locale);
  gboolean written = write_head (self, error);
  uselocale (before);
  return written;
}

static gboolean
write_rows (Sink *self, CwOutputRows *out, GError **error)
{
  const CwSchema *schema = out->layout->schema;
  g_autofree const CwText **columns = g_new (const CwText *, schema->n_columns);
  for (guint i = 0; i < schema->n_columns; i++)
    columns[i] = cw_output_rows_get_column (out, i);

  GArray *asides = out->layout->joined ? NULL : out->rows->asides;
  for (guint row = 0, next = 0;; row++, self->n_rows++)
    {
      for (; asides != NULL && next < asides->len &&
             g_array_index (asides, CwAside, next).before <= row;
           next++)
        if (!write_aside (self, out->layout, &g_array_index (asides, CwAside, next), error))
          return FALSE;
      if (row == out->rows->n)
        return TRUE;
      if (self->n_rows >= CW_SHEET_ROWS)
        return cw_fail_sheet_full (self->sink.path, error);
      for (guint i = 0; i < schema->n_columns; i++)
        if (!write_cell (self, i, columns[i][row],
                         cw_choose_cell_type (out, i, row, columns[i][row]), &schema->notation,
                         NULL, error))
          return FALSE;
    }
}

static gboolean
write_cb (CwSink *sink, CwOutputRows *out, GError **error)
{
  Sink *self = (Sink *) sink;
  locale_t before = uselocale (self->locale);
  gboolean written = write_rows (self, out, error);
  uselocale (before);
  return written && cw_spool_check (self->sheet->optimize_tmpfile, error);
}

static gboolean
close_book (Sink *self, GError **error)
{
  for (guint i = 0; i < CW_SHEET_COLUMNS; i++)
    if (self->widths[i] + 2 > LXW_DEF_COL_WIDTH)
      worksheet_set_column (self->sheet, i, i, self->widths[i] + 2, NULL);
  locale_t before = uselocale (self->locale);
  lxw_error code = workbook_close (g_steal_pointer (&self->book));
  uselocale (before);
  return code == LXW_NO_ERROR || cw_spool_fail (lxw_strerror (code), error);
}

/* libxlsxwriter does not look at what its writes return, so a full disk shows only in the result.
 */
static gboolean
check_whole (const Sink *self, CwPackage *package, GError **error)
{
  g_auto (CwXlsxRows) rows = { 0 };
  if (package != NULL && cw_xlsx_rows_open (&rows, package, SHEET_PART, NULL) &&
      cw_xlsx_rows_skip_all (&rows, self->cancellable, NULL))
    return TRUE;
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error) &&
         cw_spool_fail (g_strerror (ENOSPC), error);
}

static void
remark (const Sink *self, GPtrArray *problems)
{
  g_autofree char *name = g_filename_display_basename (self->sink.path);
  for (guint i = 0; i < self->currencies->len; i++)
    {
      const Currencies *seen = &g_array_index (self->currencies, Currencies, i);
      if (seen->other != NULL)
        cw_problems_add (
            problems, CW_ERROR_WARNING, "types",
            _ ("%s: “%s” and “%s” in the column “%s” are in different currencies, but are stored as plain numbers. To keep the signs, make the column text in “%s”."),
            name, seen->first, seen->other, self->sink.layout->schema->columns[i].name,
            cw_key_label ("types"));
    }
  if (cw_workbook_source_from (self->sink.layout->source) == NULL)
    return;
  cw_problems_add (
      problems, CW_ERROR_NOTE, "path",
      _ ("%s is a new workbook with the table’s values alone. Formatting, formulas and other sheets are kept from .xlsx to .xlsx, and from .xlsm to .xlsm."),
      name);
}

static gboolean
finish_cb (CwSink *sink, GPtrArray *problems, GError **error)
{
  Sink *self = (Sink *) sink;
  if (!close_book (self, error))
    return FALSE;
  g_autoptr (CwPackage) package = cw_package_open (self->spool_path, NULL);
  drop_book (self);
  if (!check_whole (self, package, error))
    return FALSE;
  remark (self, problems);
  g_autoptr (CwPackageCopy) copy = cw_package_copy_new (package, self->cancellable, error);
  return copy != NULL && cw_content_types_patch (copy, sink->path, FALSE, error) &&
         cw_package_copy_write (copy, self->file, error) && cw_output_file_sync (self->file, error);
}

static gboolean
commit_cb (CwSink *sink, GError **error)
{
  return cw_output_file_commit (((Sink *) sink)->file, error);
}

CwSink *
cw_new_workbook_sink_new (const char *path, const CwOutputLayout *layout, GError **error)
{
  static const CwSinkClass class = {
    .clear = clear_cb,
    .check = check_cb,
    .open = open_cb,
    .write = write_cb,
    .finish = finish_cb,
    .commit = commit_cb,
  };
  if (layout->schema->n_columns > CW_SHEET_COLUMNS)
    {
      cw_fail_sheet_full (path, error);
      return NULL;
    }
  Sink *self = cw_sink_alloc (&class, sizeof *self, path, layout);
  self->locale = duplocale (LC_GLOBAL_LOCALE);
  self->locale = newlocale (LC_NUMERIC_MASK, "C", self->locale);
  self->widths = g_new0 (guint8, CW_SHEET_COLUMNS);
  self->text = g_string_new (NULL);
  self->currencies = g_array_new (FALSE, TRUE, sizeof (Currencies));
  g_array_set_clear_func (self->currencies, clear_currencies_cb);
  g_array_set_size (self->currencies, layout->schema->n_columns);
  return &self->sink;
}
