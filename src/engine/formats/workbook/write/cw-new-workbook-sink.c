#include "config.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include "cw-error.h"
#include "formats/workbook/cw-workbook-source.h"
#include "formats/workbook/package/cw-spool.h"
#include "formats/workbook/write/cw-content-types.h"
#include "formats/workbook/write/cw-stored-value.h"
#include "formats/workbook/write/cw-workbook-sinks.h"
#include "formats/workbook/xlsx/cw-xlsx-rows.h"
#include "io/bytes/cw-shutdown.h"

#define SHEET_PART "xl/worksheets/sheet1.xml"
#define MOST_WIDTH 50
#define MOST_PADDED 30
#define MOST_FORMATS 200 /* Excel takes few more */
#define ROWS_TO_MEASURE 1000

typedef struct
{
  CwSink sink;
  GCancellable *cancellable;
  char *spool_path;
  locale_t locale; /* libxlsxwriter prints numbers in the thread's own */
  lxw_workbook *book;
  lxw_worksheet *sheet;
  lxw_format *bold, *date, *date_time, *time;
  GHashTable *formats; /* for other numbers, by their codes */
  guint32 n_rows;
  guint8 *widths; /* by column, in characters */
  GString *text;
  gunichar *currencies; /* by column */

  /* From a workbook. A batch may tell of rows that come only with the next. */
  CwCurrency *shown_in; /* by its column */
  GArray *changes;      /* (element-type CwCurrencyChange) */
} Sink;

static void
drop_book (Sink *self)
{
  if (self->book != NULL && self->sheet != NULL)
    g_clear_pointer (&self->sheet->optimize_tmpfile, fclose);
  g_clear_pointer (&self->book, lxw_workbook_free);
  if (self->spool_path != NULL)
    {
      unlink (self->spool_path);
      cw_shutdown_forget_leftover (self->spool_path);
    }
  g_clear_pointer (&self->spool_path, g_free);
}

static void
clear_cb (CwSink *sink)
{
  Sink *self = (Sink *) sink;
  drop_book (self);
  freelocale (self->locale);
  g_string_free (self->text, TRUE);
  g_free (self->widths);
  g_free (self->currencies);
  g_free (self->shown_in);
  g_array_unref (self->changes);
  g_hash_table_unref (self->formats);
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

static lxw_format *
add_number_format (lxw_workbook *book, const char *code)
{
  lxw_format *format = workbook_add_format (book);
  format_set_num_format (format, code);
  return format;
}

/* Returns: (nullable): the format that keeps a number's zeros or its (nullable) @currency */
static lxw_format *
choose_format (Sink *self, const CwStoredValue *stored, const CwCurrency *currency)
{
  char code[MOST_PADDED + 1] = "";
  if (stored->store_as == CW_STORE_DATE || stored->store_as == CW_STORE_DATE_TIME)
    return stored->store_as == CW_STORE_DATE ? self->date : self->date_time;
  if (stored->store_as == CW_STORE_TIME)
    return self->time;
  if (stored->store_as != CW_STORE_NUMBER)
    return NULL;
  if (currency != NULL && *currency->sign != '\0')
    g_snprintf (code, sizeof code, "[$%s]#,##0.00######", currency->sign);
  else if (stored->n_padded > 0 && stored->n_padded <= MOST_PADDED)
    memset (code, '0', stored->n_padded);
  else
    return NULL;
  if (!g_hash_table_contains (self->formats, code) &&
      g_hash_table_size (self->formats) < MOST_FORMATS)
    g_hash_table_insert (self->formats, g_strdup (code), add_number_format (self->book, code));
  return g_hash_table_lookup (self->formats, code);
}

static gboolean
write_cell (Sink *self, guint32 column, CwText text, const CwStoredValue *stored,
            lxw_format *format, GError **error)
{
  CwStoreAs store_as = stored->n_padded > 0 && format == NULL ? CW_STORE_TEXT : stored->store_as;
  if (text.len == 0)
    return TRUE;
  if (!cw_check_cell_length (text, self->sink.path, self->n_rows + 1, column, error))
    return FALSE;
  gsize width = store_as == CW_STORE_DATE_TIME                           ? 19
                : store_as == CW_STORE_DATE || store_as == CW_STORE_TIME ? 10
                                                                         : text.len;
  if (store_as == CW_STORE_NUMBER && format != NULL)
    width += 7; /* for a sign, thousands and cents */
  if (column < CW_SHEET_COLUMNS && (self->n_rows < ROWS_TO_MEASURE || store_as != CW_STORE_TEXT))
    self->widths[column] = MAX (self->widths[column], MIN (width, MOST_WIDTH));

  lxw_error code;
  if (store_as == CW_STORE_TEXT)
    code = write_text (self, column, text, format);
  else if (store_as == CW_STORE_BOOLEAN)
    code =
        worksheet_write_boolean (self->sheet, self->n_rows, column, *stored->number == '1', NULL);
  else
    code = worksheet_write_number (self->sheet, self->n_rows, column,
                                   g_ascii_strtod (stored->number, NULL), format);
  return check_written (self, code, column, error);
}

static const CwStoredValue as_text = { CW_STORE_TEXT };

static gboolean
write_aside (Sink *self, const CwOutputLayout *layout, const CwAside *aside, GError **error)
{
  g_autofree const char **cells = cw_output_layout_place_aside (layout, aside);
  for (guint i = 0; cells[i] != NULL; i++)
    if (!write_cell (self, i, cw_text (cells[i]), &as_text, NULL, error))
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
  if (!layout->source->dialect.header && !layout->source->dialect.ccr)
    return TRUE;
  for (guint i = 0; i < layout->schema->n_columns; i++)
    if (!write_cell (self, i, cw_text (layout->schema->columns[i].label), &as_text, self->bold,
                     error))
      return FALSE;
  worksheet_freeze_panes (self->sheet, ++self->n_rows, 0);
  return TRUE;
}

static gboolean
open_cb (CwSink *sink, CwSinkContext *context, GError **error)
{
  Sink *self = (Sink *) sink;
  self->cancellable = context->cancellable;
  g_autoptr (CwSpool) spool =
      cw_sink_open_file (sink, error) ? cw_spool_open (&self->spool_path, error) : NULL;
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
  self->time = add_number_format (self->book, "hh:mm:ss");

  locale_t before = uselocale (self->locale);
  gboolean written = write_head (self, error);
  uselocale (before);
  return written;
}

static gboolean
begin_cb (CwSink *sink, const CwOutputLayout *layout, GError **error)
{
  Sink *self = (Sink *) sink;
  g_clear_pointer (&self->shown_in, g_free);
  g_array_set_size (self->changes, 0);
  if (cw_workbook_source_from (layout->source) != NULL)
    self->shown_in = g_new0 (CwCurrency, layout->source->schema->n_columns);
  return TRUE;
}

/* Takes the changes from the one at @next on, as far as @line. Returns the first that is left. */
static guint
follow_currencies (Sink *self, guint next, guint64 line)
{
  for (; next < self->changes->len; next++)
    {
      const CwCurrencyChange *change = &g_array_index (self->changes, CwCurrencyChange, next);
      if (change->line > line)
        break;
      self->shown_in[change->column] = change->currency;
    }
  return next;
}

static gboolean
write_record_cell (Sink *self, const CwOutputRows *out, guint column, guint row, CwText text,
                   GError **error)
{
  CwStoredValue stored;
  if (!cw_choose_cell_storage (out, column, row, text, FALSE, &self->currencies[column], &stored,
                               error))
    return FALSE;
  const CwCurrency *currency =
      stored.is_unchanged ? &self->shown_in[out->layout->made_from[column]] : NULL;
  return write_cell (self, column, text, &stored, choose_format (self, &stored, currency), error);
}

static gboolean
write_rows (Sink *self, CwOutputRows *out, GError **error)
{
  const CwSchema *schema = out->layout->schema;
  g_autofree const CwText **columns = g_new (const CwText *, schema->n_columns);
  for (guint i = 0; i < schema->n_columns; i++)
    columns[i] = cw_output_rows_get_column (out, i);

  const CwCellRows *sheet_rows = self->shown_in != NULL ? cw_cell_rows_from (out->rows) : NULL;
  const GArray *changes = sheet_rows != NULL ? sheet_rows->data : NULL;
  if (changes != NULL)
    g_array_append_vals (self->changes, changes->data, changes->len);
  guint n_followed = 0;

  GArray *asides = out->layout->joined ? NULL : out->rows->asides;
  for (guint row = 0, next = 0;; row++, self->n_rows++)
    {
      for (; asides != NULL && next < asides->len &&
             cw_row_map_find (out->map, g_array_index (asides, CwAside, next).before) <= row;
           next++)
        if (!write_aside (self, out->layout, &g_array_index (asides, CwAside, next), error))
          return FALSE;
      if (row == out->map.n)
        break;
      if (sheet_rows != NULL)
        n_followed =
            follow_currencies (self, n_followed, sheet_rows->lines[cw_row_map_get (out->map, row)]);
      if (self->n_rows >= CW_SHEET_ROWS)
        return cw_fail_sheet_full (self->sink.path, error);
      for (guint i = 0; i < schema->n_columns; i++)
        if (!write_record_cell (self, out, i, row, columns[i][row], error))
          return FALSE;
    }
  g_array_remove_range (self->changes, 0, n_followed);
  return TRUE;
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
  if (cw_workbook_source_from (self->sink.layout->source) == NULL)
    return;
  cw_problems_add (
      problems, CW_ERROR_NOTE, "path",
      self->sink.layout->maps_rows
          ? _ ("%s is a new workbook with the table’s values alone, since splitting adds rows. It has none of the formatting, formulas or other sheets.")
          : _ ("%s is a new workbook with the table’s values alone. Formatting, formulas and other sheets are kept from .xlsx to .xlsx, and from .xlsm to .xlsm."),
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
  return copy != NULL && cw_content_types_patch (copy, sink->path, error) &&
         cw_package_copy_write (copy, sink->file, error) && cw_output_file_sync (sink->file, error);
}

CwSink *
cw_new_workbook_sink_new (const char *path, const CwOutputLayout *layout, GError **error)
{
  static const CwSinkClass class = {
    .clear = clear_cb,
    .check = cw_sink_check_file,
    .open = open_cb,
    .begin = begin_cb,
    .write = write_cb,
    .finish = finish_cb,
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
  self->currencies = g_new0 (gunichar, layout->schema->n_columns);
  self->changes = g_array_new (FALSE, FALSE, sizeof (CwCurrencyChange));
  self->formats = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return &self->sink;
}
