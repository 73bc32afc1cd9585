#include "config.h"

#include "formats/workbook/xlsx/cw-xlsx.h"

#include <glib/gi18n-lib.h>

#include "formats/workbook/xlsx/cw-xlsx-rows.h"

typedef struct
{
  CwXlsx *xlsx;
  GHashTable *relations; /* by their ids */
  gboolean is_workbook;
} Reader;

static void
clear_cb (CwWorkbook *book)
{
  CwXlsx *xlsx = (CwXlsx *) book;
  g_free (xlsx->part);
  cw_cell_set_free (xlsx->calculated);
  g_clear_pointer (&xlsx->relations, g_array_unref);
  g_clear_pointer (&xlsx->styles, g_array_unref);
  g_clear_pointer (&xlsx->strings, cw_shared_strings_free);
}

const char *
cw_xlsx_find_part (const CwXlsx *xlsx, const char *type)
{
  const char *part = cw_relations_find (xlsx->relations, type);
  return part != NULL && cw_package_find (xlsx->book.package, part) >= 0 ? part : NULL;
}

gboolean
cw_xlsx_has_macros (const CwXlsx *xlsx)
{
  return cw_xlsx_find_part (xlsx, "vbaProject") != NULL ||
         cw_xlsx_find_part (xlsx, "xlMacrosheet") != NULL ||
         cw_xlsx_find_part (xlsx, "xlIntlMacrosheet") != NULL;
}

gboolean
cw_xlsx_is_program_sheet (const CwRelation *relation)
{
  return g_str_has_suffix (relation->type, "Macrosheet") ||
         g_str_equal (relation->type, "dialogsheet");
}

static CwSheetReader *
open_sheet_cb (CwWorkbook *book, guint sheet, GError **error)
{
  CwXlsx *xlsx = (CwXlsx *) book;
  if (xlsx->styles == NULL)
    xlsx->styles = cw_xlsx_styles_read (book->package, cw_xlsx_find_part (xlsx, "styles"), error);
  if (xlsx->styles == NULL)
    return NULL;
  const char *strings = cw_xlsx_find_part (xlsx, "sharedStrings");
  if (xlsx->strings == NULL && strings != NULL)
    {
      xlsx->strings = cw_shared_strings_open (book->package, strings, error);
      if (xlsx->strings == NULL)
        return NULL;
    }
  return cw_xlsx_sheet_open (xlsx, sheet, error);
}

static const CwWorkbookClass xlsx_class = { clear_cb, open_sheet_cb };

CwXlsx *
cw_xlsx_from (CwWorkbook *book)
{
  return book->class == &xlsx_class ? (CwXlsx *) book : NULL;
}

static void
add_sheet (Reader *reader, CwXml *xml, const char **attributes)
{
  const char *name = cw_xml_attribute (attributes, "name");
  const char *id = cw_xml_attribute (attributes, "id");
  const char *state = cw_xml_attribute (attributes, "state");
  const CwRelation *relation = id != NULL ? g_hash_table_lookup (reader->relations, id) : NULL;
  gboolean hidden = state != NULL && !g_str_equal (state, "visible");
  if (name == NULL || (relation == NULL && !hidden))
    cw_xml_fail_damaged (xml, "sheet");
  if (name == NULL || relation == NULL || !g_str_equal (relation->type, "worksheet"))
    return;
  CwSheet sheet = { cw_xlsx_text_read_attribute (attributes, "name"),
                    g_strndup (relation->target, 1024), hidden };
  cw_workbook_add_sheet (&reader->xlsx->book, xml, sheet);
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  Reader *reader = data;
  guint depth = cw_xml_get_depth (xml);
  if (depth == 1)
    reader->is_workbook = g_str_equal (name, "workbook");
  else if (depth == 2 && g_str_equal (name, "workbookPr"))
    reader->xlsx->book.from_1904 = cw_xml_is_true (cw_xml_attribute (attributes, "date1904"));
  else if (depth == 2 && g_str_equal (name, "calcPr"))
    reader->xlsx->has_placeholders =
        cw_xml_is_true (cw_xml_attribute (attributes, "fullCalcOnLoad")) &&
        g_strcmp0 (cw_xml_attribute (attributes, "calcId"), CW_XLSX_OWN_CALCULATION) != 0;
  else if (depth == 3 && reader->is_workbook && g_str_equal (name, "sheet"))
    add_sheet (reader, xml, attributes);
}

static gboolean
read_sheet_list (CwXlsx *xlsx, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb };
  CwPackage *package = xlsx->book.package;
  xlsx->relations = cw_relations_read (package, xlsx->part, NULL, error);
  if (xlsx->relations == NULL)
    return FALSE;
  g_autoptr (GHashTable) by_id = cw_relations_index (xlsx->relations);
  Reader reader = { xlsx, by_id };
  return cw_xml_parse (package, xlsx->part, &handlers, &reader, error) &&
         (reader.is_workbook || cw_package_fail_no_workbook (package, error));
}

/* A sheet that cannot be read counts as having cells: its fault shows if it is the one chosen. */
static gboolean
has_cells (CwPackage *package, const char *part, GCancellable *cancellable)
{
  g_auto (CwXlsxRows) rows = { 0 };
  g_autoptr (GError) error = NULL;
  if (!cw_xlsx_rows_open (&rows, package, part, NULL))
    return TRUE;
  while (cw_xlsx_rows_next (&rows, cancellable, &error))
    for (guint i = 0; i < rows.row.n_cells; i++)
      if (rows.row.cells[i].value.len > 0 || rows.row.cells[i].formula_kind != CW_FORMULA_NONE)
        return TRUE;
  return error != NULL;
}

static gboolean
find_main_part (CwXlsx *xlsx, GError **error)
{
  CwPackage *package = xlsx->book.package;
  g_autoptr (GArray) relations = cw_relations_read (package, "", NULL, error);
  if (relations == NULL)
    return FALSE;
  xlsx->part = g_strdup (cw_relations_find (relations, "officeDocument"));
  if (xlsx->part == NULL && cw_package_find (package, "xl/workbook.xml") >= 0)
    xlsx->part = g_strdup ("xl/workbook.xml");
  if (xlsx->part == NULL)
    return cw_package_fail_no_workbook (package, error);
  return !g_str_has_suffix (xlsx->part, ".bin") ||
         cw_fail (
             error, CW_ERROR_FILE, "path",
             _ ("%s is a binary Excel workbook (.xlsb). Open it in a spreadsheet program, and save it as .xlsx."),
             package->name);
}

CwWorkbook *
cw_xlsx_open (CwPackage *package, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwWorkbook) book = cw_workbook_alloc (&xlsx_class, sizeof (CwXlsx), package);
  ((CwXlsx *) book)->calculated = cw_cell_set_new ();
  if (!find_main_part ((CwXlsx *) book, error) || !read_sheet_list ((CwXlsx *) book, error))
    return NULL;
  for (guint i = 0; i < book->sheets->len; i++)
    {
      CwSheet *sheet = cw_workbook_get_sheet (book, i);
      sheet->has_cells = has_cells (package, sheet->part, cancellable);
    }
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&book);
}
