#include "formats/workbook/xlsx/cw-xlsx-tables.h"

#include "formats/workbook/xlsx/cw-xlsx-text.h"

static void
clear_table_cb (gpointer data)
{
  CwXlsxTable *table = data;
  g_free (table->part);
  g_free (table->name);
  g_ptr_array_unref (table->columns);
  g_string_free (table->formulas, TRUE);
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  CwXlsxTable *table = data;
  if (cw_xml_get_depth (xml) == 1)
    {
      table->name = g_strdup (cw_xml_attribute (attributes, "displayName"));
      table->has_header = cw_xml_number (cw_xml_attribute (attributes, "headerRowCount"), 1) > 0;
      table->has_totals = cw_xml_number (cw_xml_attribute (attributes, "totalsRowCount"), 0) > 0;
      if (table->name == NULL ||
          !cw_cell_range_parse (cw_xml_attribute (attributes, "ref"), &table->range))
        cw_xml_fail_damaged (xml, name);
    }
  else if (g_str_equal (name, "tableColumn") &&
           table->range.left + table->columns->len <= table->range.right)
    {
      g_ptr_array_add (table->columns, cw_xlsx_text_read_attribute (attributes, "name"));
      table->last_id = MAX (table->last_id, cw_xml_number (cw_xml_attribute (attributes, "id"), 0));
    }
}

static void
end_cb (CwXml *xml, const char *name, gpointer data)
{
  if (g_str_has_suffix (name, "Formula"))
    g_string_append_printf (((CwXlsxTable *) data)->formulas, ",%s", cw_xml_get_text (xml));
}

GArray *
cw_xlsx_tables_read (const CwXlsx *xlsx, int only_sheet, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb, end_cb, cw_xml_gather_text };
  CwPackage *package = xlsx->book.package;
  g_autoptr (GArray) tables = g_array_new (FALSE, FALSE, sizeof (CwXlsxTable));
  g_array_set_clear_func (tables, clear_table_cb);
  for (guint sheet = 0; sheet < xlsx->book.sheets->len; sheet++)
    {
      if (only_sheet >= 0 && sheet != (guint) only_sheet)
        continue;
      g_autoptr (GArray) relations = cw_relations_read (
          package, cw_workbook_get_sheet (&xlsx->book, sheet)->part, "table", error);
      if (relations == NULL)
        return NULL;
      for (guint i = 0; i < relations->len; i++)
        {
          CwXlsxTable table = { g_strdup (g_array_index (relations, CwRelation, i).target),
                                .sheet = sheet, .columns = g_ptr_array_new_with_free_func (g_free),
                                .formulas = g_string_new (NULL) };
          gboolean parsed = cw_xml_parse (package, table.part, &handlers, &table, error);
          g_array_append_val (tables, table);
          if (!parsed)
            return NULL;
        }
    }
  return g_steal_pointer (&tables);
}
