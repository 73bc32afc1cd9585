#include "formats/workbook/formulas/cw-formula.h"
#include "formats/workbook/patch/cw-patch-layout.h"

typedef struct
{
  CwPatch *patch;
  gboolean is_edited;
  const CwCellSet *stale;
  CwXlsxRows rows;
  GString *prefix;  /* of the sheet's elements */
  GHashTable *lost; /* a group → its CwSharedFormula, where that has been overwritten */
  CwColumnPatch columns;
  CwFilterPatch filters;
  CwLinkPatch links;
} Sheet;

static const CwEdit *
peek_edit (const Sheet *sheet)
{
  static const CwEdit none = { G_MAXUINT32 };
  return sheet->is_edited ? &sheet->patch->edits->next : &none;
}

static GString *
insert_at (const Sheet *sheet, guint64 offset)
{
  return cw_xml_replace (sheet->rows.xml, (CwXmlSpan){ offset, offset });
}

/* Appends @markup, with the sheet's prefix in its tags. */
static void
append_markup (const Sheet *sheet, GString *out, const char *markup)
{
  if (G_LIKELY (sheet->prefix->len == 0))
    g_string_append (out, markup);
  else
    for (const char *at = markup; *at != '\0'; at++)
      {
        g_string_append_c (out, *at);
        if ((*at == '<' && at[1] != '/') || (*at == '/' && at > markup && at[-1] == '<'))
          g_string_append (out, sheet->prefix->str);
      }
}

static void
append_text (GString *out, CwText text)
{
  g_string_append_len (out, text.data, (gssize) text.len);
}

/* Leaves the tag open. */
static void
start_cell (const Sheet *sheet, GString *out, guint32 row, guint32 column, guint32 style)
{
  append_markup (sheet, out, "<c r=\"");
  cw_append_cell_name (out, row, column);
  if (style != 0)
    cw_append_decimal (g_string_append (out, "\" s=\""), style);
  g_string_append_c (out, '"');
}

/* Text is stored inline, since a shared string may be another cell's too. */
static void
write_edit (Sheet *sheet, GString *out, guint32 style, CwText old_number)
{
  const CwEdit *edit = peek_edit (sheet);
  start_cell (sheet, out, edit->row, edit->column,
              cw_patch_choose_style (sheet->patch, style, edit, old_number));
  if (edit->store_as == CW_STORE_NOTHING)
    g_string_append (out, "/>");
  else if (edit->store_as == CW_STORE_TEXT)
    {
      gboolean spaced = g_ascii_isspace (edit->text.data[0]) ||
                        g_ascii_isspace (edit->text.data[edit->text.len - 1]) ||
                        memchr (edit->text.data, '\n', edit->text.len) != NULL;
      append_markup (sheet, out,
                     spaced ? " t=\"inlineStr\"><is><t xml:space=\"preserve\">"
                            : " t=\"inlineStr\"><is><t>");
      cw_xlsx_text_append (out, edit->text, TRUE);
      append_markup (sheet, out, "</t></is></c>");
    }
  else
    {
      append_markup (sheet, out, edit->store_as == CW_STORE_BOOLEAN ? " t=\"b\"><v>" : "><v>");
      append_text (out, edit->text);
      append_markup (sheet, out, "</v></c>");
    }
  cw_edits_advance (sheet->patch->edits);
}

/* Those of @row that are left of @column, and have no cell yet. */
static void
write_new_cells (Sheet *sheet, guint64 offset, guint32 row, guint32 column, guint32 left_style)
{
  while (peek_edit (sheet)->row == row && peek_edit (sheet)->column < column)
    write_edit (sheet, insert_at (sheet, offset), row == sheet->patch->header_row ? left_style : 0,
                cw_text (NULL));
}

/* Those above @row. */
static void
write_new_rows (Sheet *sheet, guint64 offset, guint32 row)
{
  for (guint32 number; (number = peek_edit (sheet)->row) < row;)
    {
      GString *out = insert_at (sheet, offset);
      append_markup (sheet, out, "<row r=\"");
      cw_append_decimal (out, number);
      g_string_append (out, "\">");
      write_new_cells (sheet, offset, number, G_MAXUINT32, 0);
      append_markup (sheet, out, "</row>");
    }
}

static void
write_formula (Sheet *sheet, GString *out, const CwXlsxCell *cell, const CwSharedFormula *lost)
{
  if (lost == NULL)
    {
      append_text (out, cw_xml_get_bytes (sheet->rows.xml, cell->formula_span));
      return;
    }
  g_autofree char *moved = cw_formula_move (lost->text, (int) (sheet->rows.row.number - lost->row),
                                            (int) (cell->column - lost->column));
  append_markup (sheet, out, "<f>");
  cw_xlsx_text_append (out, cw_text (moved), FALSE);
  append_markup (sheet, out, "</f>");
}

static void
patch_result (Sheet *sheet, const CwXlsxCell *cell)
{
  guint32 row = sheet->rows.row.number;
  gpointer group =
      cell->formula_kind == CW_FORMULA_SHARED ? GUINT_TO_POINTER (cell->formula_group) : NULL;
  const CwSharedFormula *lost = cell->formula_kind == CW_FORMULA_SHARED && cell->formula.len == 0
                                    ? g_hash_table_lookup (sheet->lost, group)
                                    : NULL;
  if (!cw_cell_set_contains (sheet->stale, row, cell->column))
    {
      if (lost != NULL)
        write_formula (sheet, cw_xml_replace (sheet->rows.xml, cell->formula_span), cell, lost);
      return;
    }

  cw_patch_count_string (sheet->patch, cell, -1);
  GString *out = cw_xml_replace (sheet->rows.xml, cell->span);
  start_cell (sheet, out, row, cell->column, cell->style);
  if (cell->metadata != 0)
    g_string_append_printf (out, " cm=\"%u\"", cell->metadata);
  g_string_append_c (out, '>');
  if (cell->formula_kind != CW_FORMULA_NONE)
    write_formula (sheet, out, cell, lost);
  append_markup (sheet, out, "</c>");
}

static void
overwrite_cell (Sheet *sheet, const CwXlsxCell *cell)
{
  if (cell->formula_kind == CW_FORMULA_SHARED && cell->formula.len > 0)
    g_hash_table_insert (
        sheet->lost, GUINT_TO_POINTER (cell->formula_group),
        cw_shared_formula_new (sheet->rows.row.number, cell->column, cell->formula));
  write_edit (sheet, cw_xml_replace (sheet->rows.xml, cell->span), cell->style,
              cell->stored_as == CW_STORED_NUMBER ? cell->value : cw_text (NULL));
}

static void
patch_row (Sheet *sheet, const CwXlsxRow *row)
{
  write_new_rows (sheet, row->span.start, row->number);
  gboolean opened = row->cells_end == row->span.end && peek_edit (sheet)->row == row->number;
  if (opened)
    g_string_append_c (
        cw_xml_replace (sheet->rows.xml, (CwXmlSpan){ row->span.end - 2, row->span.end }), '>');

  guint32 style = 0; /* that an added header takes from the table's last */
  guint32 right = sheet->patch->place.left + sheet->patch->place.width - 1;
  for (const CwXlsxCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
    {
      const CwEdit *edit = peek_edit (sheet);
      if (edit->row == row->number && edit->column < cell->column)
        write_new_cells (sheet, cell->span.start, row->number, cell->column, style);
      style = cell->column <= right ? cell->style : style;
      gboolean overwritten = edit->row == row->number && edit->column == cell->column;
      if (sheet->is_edited && !overwritten)
        cw_patch_count_string (sheet->patch, cell, 1);
      if (cell->formula_kind != CW_FORMULA_NONE && sheet->is_edited &&
          (!overwritten || cell->formula_kind == CW_FORMULA_SHARED))
        cw_mentions_add_formula (sheet->patch->mentions, row->number, cell->column, cell->formula);
      if (overwritten)
        overwrite_cell (sheet, cell);
      else if (sheet->stale != NULL || cell->formula_kind == CW_FORMULA_SHARED)
        patch_result (sheet, cell);
    }
  write_new_cells (sheet, row->cells_end, row->number, G_MAXUINT32, style);
  if (opened)
    append_markup (sheet, insert_at (sheet, row->span.end), "</row>");
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  Sheet *sheet = data;
  if (cw_xml_get_depth (xml) == 1)
    append_text (sheet->prefix, cw_xml_get_prefix (xml, cw_xml_get_tag (xml).start));
  if (!sheet->is_edited)
    return;
  cw_column_patch_start (&sheet->columns, xml, name, attributes);
  if (!cw_filter_patch_start (&sheet->filters, xml, name, attributes) &&
      !cw_link_patch_start (&sheet->links, xml, name, attributes))
    cw_mentions_handlers.start (xml, name, attributes, sheet->patch->mentions);
}

static void
end_cb (CwXml *xml, const char *name, gpointer data)
{
  Sheet *sheet = data;
  if (!sheet->is_edited)
    return;
  if (g_str_equal (name, "sheetData"))
    write_new_rows (sheet, cw_xml_get_tag (xml).start, G_MAXUINT32);
  cw_column_patch_end (&sheet->columns, xml, name);
  cw_filter_patch_end (&sheet->filters, xml, name);
  cw_link_patch_end (&sheet->links, xml, name);
  cw_mentions_handlers.end (xml, name, sheet->patch->mentions);
}

static void
text_cb (CwXml *xml, CwText text, gpointer data)
{
  cw_mentions_handlers.text (xml, text, ((Sheet *) data)->patch->mentions);
}

static gboolean
copy_rows (Sheet *sheet, const char *part, GError **error)
{
  CwPatch *patch = sheet->patch;
  if (!cw_xlsx_rows_open (&sheet->rows, patch->xlsx->book.package, part, error))
    return FALSE;
  cw_xml_copy_to (sheet->rows.xml, cw_package_copy_begin (patch->copy, part));
  while (cw_xlsx_rows_next (&sheet->rows, patch->cancellable, NULL))
    {
      patch_row (sheet, &sheet->rows.row);
      if (!cw_package_copy_drain (patch->copy, error))
        return FALSE;
    }
  return cw_xml_finish (sheet->rows.xml, patch->cancellable, error) &&
         cw_package_copy_end (patch->copy, error);
}

gboolean
cw_patch_sheet (CwPatch *patch, guint index, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb, end_cb, text_cb };
  g_autoptr (GString) prefix = g_string_new (NULL);
  g_autoptr (GHashTable) lost = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Sheet sheet = { patch,
                  index == patch->sheet,
                  patch->stale->cells->pdata[index],
                  { .others = &handlers, .data = &sheet },
                  prefix,
                  lost,
                  { patch },
                  { patch },
                  { patch } };
  const CwSheet *stored = cw_workbook_get_sheet (&patch->xlsx->book, index);
  cw_mentions_enter (patch->mentions, stored->name);
  gboolean copied =
      copy_rows (&sheet, stored->part, error) && cw_link_patch_finish (&sheet.links, error);
  cw_xlsx_rows_clear (&sheet.rows);
  cw_link_patch_clear (&sheet.links);
  return copied;
}
