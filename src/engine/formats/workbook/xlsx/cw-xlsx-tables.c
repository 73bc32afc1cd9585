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
      char *column = cw_text_dup (cw_text (cw_xml_attribute (attributes, "name")));
      column[cw_xlsx_text_decode (column, strlen (column))] = '\0';
      g_ptr_array_add (table->columns, column);
      table->last_id = MAX (table->last_id, cw_xml_number (cw_xml_attribute (attributes, "id"), 0));
    }
  else if (g_str_has_suffix (name, "Formula"))
    g_string_append_c (table->formulas, ',');
}

/* Formulas are the only text in a column. */
static void
text_cb (CwXml *xml, CwText text, gpointer data)
{
  if (cw_xml_get_depth (xml) == 4)
    g_string_append_len (((CwXlsxTable *) data)->formulas, text.data, (gssize) text.len);
}

GArray *
cw_xlsx_tables_read (const CwXlsx *xlsx, int only_sheet, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb, NULL, text_cb };
  CwPackage *package = xlsx->book.package;
  g_autoptr (GArray) tables = g_array_new (FALSE, FALSE, sizeof (CwXlsxTable));
  g_array_set_clear_func (tables, clear_table_cb);
  for (guint sheet = 0; sheet < xlsx->book.sheets->len; sheet++)
    {
      if (only_sheet >= 0 && sheet != (guint) only_sheet)
        continue;
      g_autoptr (GArray) relations =
          cw_relations_read (package, cw_workbook_get_sheet (&xlsx->book, sheet)->part, error);
      if (relations == NULL)
        return NULL;
      for (guint i = 0; i < relations->len; i++)
        {
          const CwRelation *relation = &g_array_index (relations, CwRelation, i);
          if (!g_str_equal (relation->type, "table"))
            continue;
          CwXlsxTable table = { g_strdup (relation->target), .sheet = sheet,
                                .columns = g_ptr_array_new_with_free_func (g_free),
                                .formulas = g_string_new (NULL) };
          gboolean parsed = cw_xml_parse (package, table.part, &handlers, &table, error);
          g_array_append_val (tables, table);
          if (!parsed)
            return NULL;
        }
    }
  return g_steal_pointer (&tables);
}
