#include "config.h"

#include <glib/gi18n-lib.h>

#include "formats/workbook/ods/cw-ods.h"
#include "formats/workbook/sheet/cw-cell-text.h"

/* What a cell that is repeated counts for besides its text, against the limit on unpacked size. */
#define CELL_BYTES 32

typedef struct
{
  CwSheetCell cell;
  guint32 n_repeats;
  gboolean is_number;
  gboolean has_text; /* from its attributes */
} Cell;

typedef struct
{
  CwSheetReader reader;
  guint n_sheets; /* met so far */
  gboolean in_spreadsheet;
  gboolean in_sheet;

  /* The depths of the elements that the parser is in, or 0. */
  guint row_depth, cell_depth, paragraph_depth, aside_depth;

  guint64 next_row;
  guint64 next_column;
  guint32 n_repeats; /* of the row, that are still to be given */
  guint64 row_bytes;
  guint64 sheet_bytes;
  Cell cell;
  GString *shown; /* the cell's paragraphs */
  guint n_paragraphs;
  CwArena arena;
} Reader;

static void
fail_at_cell (Reader *self, const char *detail)
{
  cw_sheet_reader_fail_damaged (&self->reader, MIN (self->next_row, CW_SHEET_ROWS),
                                MIN (self->next_column, CW_SHEET_COLUMNS - 1), detail,
                                cw_xml_stop (self->reader.xml));
}

static guint32
get_count (const char **attributes, const char *name)
{
  return MAX (cw_xml_number (cw_xml_attribute (attributes, name), 1), 1);
}

static gboolean
read_value (Reader *self, const char *type, const char **attributes)
{
  Cell *cell = &self->cell;
  gboolean is_number = g_str_equal (type, "float") || g_str_equal (type, "percentage") ||
                       g_str_equal (type, "currency");
  char name[32];
  g_strlcpy (name, type, sizeof name);
  g_strlcat (name, "-value", sizeof name);
  CwText stored = cw_text (cw_xml_attribute (attributes, is_number ? "value" : name));
  if (stored.len == 0)
    return TRUE;

  CwText *text = &cell->cell.text;
  *text = stored = cw_arena_copy (&self->arena, stored);
  cell->has_text = TRUE;
  cell->is_number = is_number;
  cw_currency_set (&cell->cell.currency, cw_text (cw_xml_attribute (attributes, "currency")));
  cell->cell.kind = g_str_equal (type, "string") ? CW_CELL_TEXT : CW_CELL_VALUE;
  if (is_number)
    return cw_number_to_text (stored, (CwNumberFormat){ 0 }, FALSE, &self->arena, text);
  if (g_str_equal (type, "date"))
    return cw_iso_date_to_text (stored, &self->arena, text);
  if (g_str_equal (type, "time"))
    return cw_iso_duration_to_text (stored, &self->arena, text);
  if (g_str_equal (type, "boolean"))
    *text = cw_text (strchr ("0fF", stored.data[0]) != NULL ? "FALSE" : "TRUE");
  return TRUE;
}

/* LibreOffice gives the type twice, and only its own attribute can say "error". */
static const char *
get_value_type (const char **attributes)
{
  const char *type = NULL;
  for (; *attributes != NULL; attributes += 2)
    if (g_str_has_suffix (attributes[0], ":value-type") &&
        (type == NULL || g_str_equal (attributes[1], "error")))
      type = attributes[1];
  return type;
}

static void
note_merge (Reader *self, const char **attributes)
{
  guint64 height = get_count (attributes, "number-rows-spanned");
  guint64 width = get_count (attributes, "number-columns-spanned");
  if (height * width > 1 && self->next_row <= CW_SHEET_ROWS && self->next_column < CW_SHEET_COLUMNS)
    cw_sheet_reader_add_merge (
        &self->reader, self->reader.xml,
        (CwCellRange){ self->next_row, self->next_column,
                       MIN (self->next_row + height - 1, CW_SHEET_ROWS),
                       MIN (self->next_column + width, CW_SHEET_COLUMNS) - 1 });
}

static void
start_cell (Reader *self, const char **attributes)
{
  self->cell = (Cell){ { cw_text (NULL) }, get_count (attributes, "number-columns-repeated") };
  g_string_truncate (self->shown, 0);
  self->n_paragraphs = 0;
  note_merge (self, attributes);

  const char *type = get_value_type (attributes);
  if (type == NULL && cw_xml_attribute (attributes, "formula") != NULL)
    self->cell.cell.kind = CW_CELL_NO_RESULT;
  else if (type != NULL && !read_value (self, type, attributes))
    fail_at_cell (self, _ ("its stored value cannot be read"));
}

/* Returns: (nullable): room for @len more bytes of the cell's text */
static char *
extend_shown (Reader *self, gsize len)
{
  if (self->shown->len + len > CW_MAX_CELL_BYTES)
    {
      cw_xml_fail_too_big (self->reader.xml, CW_MAX_CELL_BYTES);
      return NULL;
    }
  return g_string_set_size (self->shown, self->shown->len + len)->str + self->shown->len - len;
}

static void
show_characters (Reader *self, char c, gsize n)
{
  char *room = extend_shown (self, n);
  if (room != NULL)
    memset (room, c, n);
}

static void
start_in_cell (Reader *self, guint depth, const char *name, const char **attributes)
{
  if (self->paragraph_depth == 0 && (g_str_equal (name, "p") || g_str_equal (name, "h")))
    {
      self->paragraph_depth = depth;
      show_characters (self, '\n', self->n_paragraphs++ > 0);
    }
  else if (self->paragraph_depth == 0 || g_str_equal (name, "annotation") ||
           g_str_equal (name, "ruby-text"))
    self->aside_depth = depth;
  else if (g_str_equal (name, "s"))
    show_characters (self, ' ', get_count (attributes, "c"));
  else if (g_str_equal (name, "tab") || g_str_equal (name, "line-break"))
    show_characters (self, name[0] == 't' ? '\t' : '\n', 1);
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  Reader *self = data;
  guint depth = cw_xml_get_depth (xml);
  if (cw_ods_starts_sheet (xml, name, &self->in_spreadsheet))
    self->in_sheet = self->n_sheets++ == self->reader.sheet;
  else if (!self->in_sheet || self->aside_depth > 0)
    return;
  else if (self->cell_depth > 0)
    start_in_cell (self, depth, name, attributes);
  else if (self->row_depth > 0 && g_str_has_suffix (name, "table-cell"))
    {
      self->cell_depth = depth;
      start_cell (self, attributes);
    }
  else if (self->row_depth == 0 && g_str_equal (name, "table-row"))
    {
      self->row_depth = depth;
      self->n_repeats = get_count (attributes, "number-rows-repeated");
      self->next_column = self->row_bytes = self->reader.row.n_cells = 0;
      cw_arena_reset (&self->arena);
    }
  else if (g_str_equal (name, "shapes"))
    self->aside_depth = depth;
}

/* Whether @shown is @number with zeros before it. */
static gboolean
is_padded (CwText shown, CwText number)
{
  return shown.len > number.len && strspn (shown.data, "0") >= shown.len - number.len &&
         memcmp (shown.data + shown.len - number.len, number.data, number.len) == 0;
}

static void
end_cell (Reader *self)
{
  CwSheetCell cell = self->cell.cell;
  CwText shown = { self->shown->str, self->shown->len };
  if (shown.len > 0 &&
      (!self->cell.has_text || (self->cell.is_number && is_padded (shown, cell.text))))
    {
      cell.text = cw_arena_copy (&self->arena, shown);
      cell.kind = self->cell.is_number ? CW_CELL_VALUE : CW_CELL_TEXT;
    }
  /* A formula that gives the empty text has no type, but it has a paragraph. */
  gboolean empty = cell.text.len == 0 && (cell.kind != CW_CELL_NO_RESULT || self->n_paragraphs > 0);
  guint64 end = self->next_column + self->cell.n_repeats;
  self->row_bytes += empty ? 0 : (cell.text.len + CELL_BYTES) * self->cell.n_repeats;
  if (!empty && end > CW_SHEET_COLUMNS)
    fail_at_cell (self, _ ("it is repeated past the edge of the sheet"));
  else if (self->row_bytes > CW_MAX_RECORD_BYTES)
    cw_xml_fail_too_big (self->reader.xml, CW_MAX_RECORD_BYTES);
  else if (!empty)
    for (cell.column = self->next_column; cell.column < end; cell.column++)
      self->reader.row.cells[self->reader.row.n_cells++] = cell;
  self->next_column = end;
}

static void
end_row (Reader *self)
{
  self->sheet_bytes += self->row_bytes * self->n_repeats;
  self->next_column = 0;
  if (self->reader.row.n_cells == 0)
    {
      self->next_row += self->n_repeats;
      self->n_repeats = 0;
    }
  else if (self->next_row + self->n_repeats - 1 > CW_SHEET_ROWS)
    fail_at_cell (self, _ ("it is repeated past the edge of the sheet"));
  else if (self->sheet_bytes > CW_MAX_STREAMED_PART_BYTES)
    cw_xml_fail_too_big (self->reader.xml, CW_MAX_STREAMED_PART_BYTES);
  else
    cw_xml_pause (self->reader.xml);
}

static void
end_cb (CwXml *xml, const char *name, gpointer data)
{
  Reader *self = data;
  guint depth = cw_xml_get_depth (xml);
  if (!self->in_sheet)
    {
      if (g_str_equal (name, "table-row"))
        cw_xml_pause (xml);
    }
  else if (depth == self->aside_depth)
    self->aside_depth = 0;
  else if (depth == self->paragraph_depth)
    self->paragraph_depth = 0;
  else if (depth == self->cell_depth)
    {
      self->cell_depth = 0;
      end_cell (self);
    }
  else if (depth == self->row_depth)
    {
      self->row_depth = 0;
      end_row (self);
    }
  else if (depth == CW_ODS_DEPTH_OF_SHEET)
    self->in_sheet = FALSE;
}

static void
text_cb (CwXml *xml, CwText text, gpointer data)
{
  Reader *self = data;
  char *room =
      self->paragraph_depth > 0 && self->aside_depth == 0 ? extend_shown (self, text.len) : NULL;
  if (room != NULL)
    memcpy (room, text.data, text.len);
}

static gboolean
next_cb (CwSheetReader *reader, GCancellable *cancellable, GError **error)
{
  Reader *self = (Reader *) reader;
  while (self->n_repeats == 0)
    {
      if (!cw_xml_run (reader->xml, cancellable, error))
        return FALSE;
      if (!self->in_sheet)
        cw_ods_skip_rows (reader->xml);
    }
  self->n_repeats--;
  reader->row.number = self->next_row++;
  return TRUE;
}

static void
clear_cb (CwSheetReader *reader)
{
  Reader *self = (Reader *) reader;
  g_clear_pointer (&reader->xml, cw_xml_free);
  g_string_free (self->shown, TRUE);
  cw_arena_clear (&self->arena);
}

CwSheetReader *
cw_ods_sheet_open (CwWorkbook *book, guint sheet, GError **error)
{
  static const CwSheetReaderClass class = { clear_cb, next_cb };
  static const CwXmlHandlers handlers = { start_cb, end_cb, text_cb, "table-row>" };
  g_autoptr (CwSheetReader) reader = cw_sheet_reader_alloc (&class, sizeof (Reader), book, sheet);
  Reader *self = (Reader *) reader;
  self->next_row = 1;
  self->shown = g_string_new (NULL);
  reader->xml = cw_xml_open (book->package, CW_ODS_CONTENT, CW_MAX_STREAMED_PART_BYTES, &handlers,
                             self, error);
  return reader->xml != NULL ? g_steal_pointer (&reader) : NULL;
}
