/* A table's part repeats its header, and Excel calls the workbook damaged where the two differ. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/workbook/patch/cw-patch.h"
#include "formats/workbook/xlsx/cw-xlsx-text.h"

typedef struct
{
  const CwPatch *patch;
  const CwXlsxTable *table;
  guint32 column; /* of the sheet, that is to come */
} TablePatch;

static const char *
get_label (const CwPatch *patch, guint32 column)
{
  return patch->labels[column - patch->place.left];
}

gboolean
cw_patch_widen (const CwPatch *patch, CwCellRange *range)
{
  gboolean beside = patch->n_added > 0 && range->top == patch->header_row &&
                    range->right + 1 == patch->place.left + patch->place.width;
  range->right += beside ? patch->n_added : 0;
  return beside;
}

static gboolean
is_edited (const CwPatch *patch, const CwXlsxTable *table, guint32 column)
{
  return cw_cell_set_contains (cw_edits_get_cells (patch->edits), table->range.top, column);
}

/* The names of a table's columns must differ by more than case, and none may be empty. */
static gboolean
has_good_names (const CwPatch *patch, const CwXlsxTable *table, CwCellRange range)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_add (names, g_strdup (""));
  for (guint32 column = range.left; column <= range.right; column++)
    {
      guint i = column - range.left;
      const char *name = is_edited (patch, table, column) ? get_label (patch, column)
                         : i < table->columns->len        ? table->columns->pdata[i]
                                                          : "";
      if (!g_hash_table_add (names, g_utf8_casefold (name, -1)))
        return FALSE;
    }
  return TRUE;
}

void
cw_patch_widen_tables (const CwPatch *patch, GArray *tables)
{
  for (guint i = 0; i < tables->len; i++)
    {
      CwXlsxTable *table = &g_array_index (tables, CwXlsxTable, i);
      CwCellRange range = table->range;
      if (table->sheet == patch->sheet && table->has_header && !table->is_queried &&
          cw_patch_widen (patch, &range) && has_good_names (patch, table, range))
        table->range = range;
    }
}

static char *
spell_name (const char *label)
{
  g_autoptr (GString) name = g_string_new (NULL);
  cw_xlsx_text_encode (name, cw_text (label));
  g_string_replace (name, "\n", "_x000a_", 0);
  g_string_replace (name, "\t", "_x0009_", 0);
  return g_markup_escape_text (name->str, -1);
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  TablePatch *self = data;
  const CwXlsxTable *table = self->table;
  CwCellRange range;
  if ((cw_xml_get_depth (xml) == 1 || g_str_equal (name, "autoFilter")) &&
      cw_cell_range_parse (cw_xml_attribute (attributes, "ref"), &range))
    {
      range.right = table->range.right;
      cw_patch_set_range (xml, attributes, range);
    }
  else if (g_str_equal (name, "tableColumns"))
    {
      g_autofree char *count = g_strdup_printf ("%u", table->range.right + 1 - table->range.left);
      cw_xml_set_attribute (xml, attributes, "count", count);
    }
  else if (g_str_equal (name, "tableColumn") && self->column <= table->range.right &&
           is_edited (self->patch, table, self->column++))
    {
      g_autofree char *label = spell_name (get_label (self->patch, self->column - 1));
      cw_xml_set_attribute (xml, attributes, "name", label);
    }
}

static void
end_cb (CwXml *xml, const char *name, gpointer data)
{
  TablePatch *self = data;
  CwXmlSpan tag = cw_xml_get_tag (xml);
  if (!g_str_equal (name, "tableColumns") || tag.start == tag.end)
    return;
  CwText prefix = cw_xml_get_prefix (xml, tag.start);
  for (guint32 id = self->table->last_id + 1; self->column <= self->table->range.right &&
                                              is_edited (self->patch, self->table, self->column);
       self->column++, id++)
    {
      g_autofree char *label = spell_name (get_label (self->patch, self->column));
      g_string_append_printf (cw_xml_replace (xml, (CwXmlSpan){ tag.start, tag.start }),
                              "<%.*stableColumn id=\"%u\" name=\"%s\"/>", (int) prefix.len,
                              prefix.data, id, label);
    }
}

static gboolean
patch_table (CwPatch *patch, const CwXlsxTable *table, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb, end_cb };
  CwCellRange header = table->range;
  header.bottom = header.top;
  if (!cw_cell_set_meets (cw_edits_get_cells (patch->edits), header))
    return TRUE;

  header.right = header.left + MAX (table->columns->len, 1) - 1;
  gboolean renamed = cw_cell_set_meets (cw_edits_get_cells (patch->edits), header);
  if (header.top != patch->header_row || !has_good_names (patch, table, table->range) ||
      (renamed && g_hash_table_contains (patch->stale->tables_met, table)))
    return cw_fail (
        error, CW_ERROR_OUTPUT, "path",
        _ ("%s: the header of the table “%s” would change, which the workbook relies on. Leave that row as it is, or write CSV."),
        cw_package_get_name (patch->xlsx->book.package), table->name);
  return cw_package_copy_patch (patch->copy, table->part, &handlers,
                                &(TablePatch){ patch, table, table->range.left }, error);
}

gboolean
cw_patch_tables (CwPatch *patch, GArray *tables, GError **error)
{
  for (guint i = 0; i < tables->len; i++)
    {
      const CwXlsxTable *table = &g_array_index (tables, CwXlsxTable, i);
      if (table->sheet == patch->sheet && table->has_header && !patch_table (patch, table, error))
        return FALSE;
    }
  return TRUE;
}
