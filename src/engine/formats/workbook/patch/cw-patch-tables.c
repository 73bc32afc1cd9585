/* A table's part repeats its header and its totals row, and Excel calls the workbook damaged where
 * the two differ. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "formats/workbook/patch/cw-patch-layout.h"

#define MOST_NAME_UNITS 255

typedef struct
{
  const CwPatch *patch;
  const CwXlsxTable *table;
  CwFilterPatch filter;
  guint32 column;     /* of the sheet, that is to come */
  guint32 next_field; /* the id for an added column in the table's query; 0 without one */
} TablePatch;

static guint
count_added (const CwXlsxTable *table)
{
  return table->range.right + 1 - table->range.left - table->columns->len;
}

static gboolean
is_headed_by_labels (const CwPatch *patch, const CwXlsxTable *table)
{
  return table->sheet == patch->sheet && table->has_header && table->range.top == patch->header_row;
}

static gboolean
is_too_long (const char *name)
{
  glong n_units = 0;
  g_free (g_utf8_to_utf16 (name, -1, NULL, &n_units, NULL));
  return n_units > MOST_NAME_UNITS;
}

static gboolean
check_names (const CwPatch *patch, const CwXlsxTable *table, GError **error)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_add (names, g_strdup (""));
  for (guint i = 0; i < table->columns->len; i++)
    if (cw_patch_get_label (patch, table->range.left + i) == NULL)
      g_hash_table_add (names, g_utf8_casefold (table->columns->pdata[i], -1));
  for (guint32 column = table->range.left; column <= table->range.right; column++)
    {
      const char *label = cw_patch_get_label (patch, column);
      if (label == NULL ||
          (!is_too_long (label) && g_hash_table_add (names, g_utf8_casefold (label, -1))))
        continue;
      g_autofree char *shown = cw_text_excerpt (cw_text (label));
      return cw_fail (
          error, CW_ERROR_PROJECT, NULL,
          _ ("%s: the table “%s” cannot have a column called “%s”. Its names must differ by more than case, and have at most 255 characters. Choose another in “%s”."),
          patch->xlsx->book.package->name, table->name, shown, cw_key_label ("columns"));
    }
  return TRUE;
}

gboolean
cw_patch_prepare_tables (CwPatch *patch, GError **error)
{
  patch->tables = cw_xlsx_tables_read (patch->xlsx, -1, error);
  CwCellRange added = cw_patch_get_added (patch);
  for (guint i = 0; patch->tables != NULL && i < patch->tables->len; i++)
    {
      CwXlsxTable *table = &g_array_index (patch->tables, CwXlsxTable, i);
      if (!is_headed_by_labels (patch, table))
        continue;
      if (table->range.left < added.left && table->range.right + 1 >= added.left)
        table->range.right = MAX (table->range.right, added.right);
      if (!check_names (patch, table, error))
        return FALSE;
    }
  return patch->tables != NULL;
}

gboolean
cw_patch_meets_table (const CwPatch *patch, CwCellRange range)
{
  for (guint i = 0; i < patch->tables->len; i++)
    {
      const CwXlsxTable *table = &g_array_index (patch->tables, CwXlsxTable, i);
      if (table->sheet == patch->sheet && cw_cell_ranges_meet (table->range, range))
        return TRUE;
    }
  return FALSE;
}

gboolean
cw_patch_is_total (const CwPatch *patch, guint32 row, guint32 column)
{
  for (guint i = 0; i < patch->tables->len; i++)
    {
      const CwXlsxTable *table = &g_array_index (patch->tables, CwXlsxTable, i);
      if (table->range.bottom == row && table->has_totals && table->sheet == patch->sheet &&
          column >= table->range.left && column <= table->range.right)
        return TRUE;
    }
  return FALSE;
}

static gpointer
get_cell_key (guint32 row, guint32 column)
{
  return GSIZE_TO_POINTER ((gsize) row * CW_SHEET_COLUMNS + column);
}

void
cw_patch_set_total (CwPatch *patch, guint32 row, guint32 column, CwText text)
{
  g_hash_table_insert (patch->totals, get_cell_key (row, column), cw_text_dup (text));
}

/* Returns: (nullable) */
static const char *
get_total (const TablePatch *self, guint32 column)
{
  return g_hash_table_lookup (self->patch->totals,
                              get_cell_key (self->table->range.bottom, column));
}

static void
append_attribute (GString *out, const char *name, const char *value)
{
  g_autofree char *spelt =
      value != NULL && *value != '\0' ? cw_xlsx_text_spell_attribute (value) : NULL;
  if (spelt != NULL)
    g_string_append_printf (out, " %s=\"%s\"", name, spelt);
}

static const char *
get_label (const TablePatch *self, guint32 column)
{
  return is_headed_by_labels (self->patch, self->table) ? cw_patch_get_label (self->patch, column)
                                                        : NULL;
}

static void
patch_column (TablePatch *self, CwXml *xml, const char **attributes, guint32 column)
{
  const char *label = get_label (self, column), *total = get_total (self, column);
  if (label == NULL && total == NULL)
    return;
  const char *replaced[] = { label != NULL ? "name" : "", total != NULL ? "totalsRowLabel" : NULL,
                             "totalsRowFunction", NULL };
  g_autoptr (GString) given = g_string_new (NULL);
  append_attribute (given, "name", label);
  append_attribute (given, "totalsRowLabel", total);
  cw_xml_rewrite_tag (xml, attributes, replaced, given->str);
}

/* Whether the element is a formula of the last column, whose cells now hold values instead. */
static gboolean
is_overwritten (const TablePatch *self, const char *name)
{
  const CwXlsxTable *table = self->table;
  CwCellRange records = { table->range.top + table->has_header, self->column - 1,
                          table->range.bottom - table->has_totals, self->column - 1 };
  if (g_str_equal (name, "calculatedColumnFormula"))
    return cw_patch_edits (self->patch, records);
  return g_str_equal (name, "totalsRowFormula") && get_total (self, self->column - 1) != NULL;
}

static void
add_to_count (CwXml *xml, const char **attributes, guint n)
{
  g_autofree char *count =
      g_strdup_printf ("%u", cw_xml_number (cw_xml_attribute (attributes, "count"), 0) + n);
  if (cw_xml_attribute (attributes, "count") != NULL)
    cw_xml_set_attribute (xml, attributes, "count", count);
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  TablePatch *self = data;
  guint n_added = count_added (self->table);
  if (n_added > 0 && cw_xml_get_depth (xml) == 1)
    cw_patch_set_range (xml, attributes, self->table->range);
  else if (n_added > 0 && g_str_equal (name, "tableColumns"))
    add_to_count (xml, attributes, n_added);
  else if (g_str_equal (name, "tableColumn"))
    patch_column (self, xml, attributes, self->column++);
  else if (is_overwritten (self, name))
    cw_xml_drop_element (xml);
  else
    cw_filter_patch_start (&self->filter, xml, name, attributes);
}

static void
end_cb (CwXml *xml, const char *name, gpointer data)
{
  TablePatch *self = data;
  CwXmlSpan tag = cw_xml_get_tag (xml);
  cw_filter_patch_end (&self->filter, xml, name);
  if (!g_str_equal (name, "tableColumns") || tag.start == tag.end)
    return;
  CwText prefix = cw_xml_get_prefix (xml, tag.start);
  for (guint32 id = self->table->last_id + 1;
       self->column <= self->table->range.right && get_label (self, self->column) != NULL;
       self->column++, id++)
    {
      GString *out = cw_xml_replace (xml, (CwXmlSpan){ tag.start, tag.start });
      g_string_append_printf (out, "<%.*stableColumn id=\"%u\"", (int) prefix.len, prefix.data, id);
      append_attribute (out, "name", get_label (self, self->column));
      append_attribute (out, "totalsRowLabel", get_total (self, self->column));
      if (self->next_field > 0)
        g_string_append_printf (out, " uniqueName=\"%u\" queryTableFieldId=\"%u\"", id,
                                self->next_field++);
      g_string_append (out, "/>");
    }
}

/* A query lists all of its table's columns, and those that it does not fill as unbound. */
static void
start_in_query_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  TablePatch *self = data;
  guint n_added = count_added (self->table);
  if (g_str_equal (name, "queryTableFields"))
    add_to_count (xml, attributes, n_added);
  if (!g_str_equal (name, "queryTableRefresh"))
    return;
  self->next_field = cw_xml_number (cw_xml_attribute (attributes, "nextId"), 1);
  g_autofree char *given = g_strdup_printf (
      " nextId=\"%u\" unboundColumnsRight=\"%u\"", self->next_field + n_added,
      cw_xml_number (cw_xml_attribute (attributes, "unboundColumnsRight"), 0) + n_added);
  cw_xml_rewrite_tag (xml, attributes, (const char *[]){ "nextId", "unboundColumnsRight", NULL },
                      given);
}

static void
end_in_query_cb (CwXml *xml, const char *name, gpointer data)
{
  TablePatch *self = data;
  CwXmlSpan tag = cw_xml_get_tag (xml);
  if (!g_str_equal (name, "queryTableFields") || tag.start == tag.end)
    return;
  CwText prefix = cw_xml_get_prefix (xml, tag.start);
  for (guint i = 0; i < count_added (self->table); i++)
    g_string_append_printf (cw_xml_replace (xml, (CwXmlSpan){ tag.start, tag.start }),
                            "<%.*squeryTableField id=\"%u\" dataBound=\"0\" tableColumnId=\"%u\"/>",
                            (int) prefix.len, prefix.data, self->next_field + i,
                            self->table->last_id + 1 + i);
}

static gboolean
patch_query (TablePatch *self, GError **error)
{
  static const CwXmlHandlers handlers = { start_in_query_cb, end_in_query_cb };
  g_autoptr (GArray) relations =
      cw_relations_read (self->patch->xlsx->book.package, self->table->part, NULL, error);
  if (relations == NULL)
    return FALSE;
  const char *query = cw_relations_find (relations, "queryTable");
  return query == NULL || cw_package_copy_patch (self->patch->copy, query, &handlers, self, error);
}

static gboolean
patch_table (CwPatch *patch, const CwXlsxTable *table, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb, end_cb };
  CwCellRange header = table->range;
  header.bottom = header.top;
  header.right -= count_added (table);
  if (table->has_header && cw_patch_edits (patch, header) &&
      (header.top != patch->header_row || table->in_formulas))
    return cw_fail (
        error, CW_ERROR_OUTPUT, "path",
        _ ("%s: the header of the table “%s” would change, which the workbook relies on. Leave that row as it is, or write CSV."),
        patch->xlsx->book.package->name, table->name);
  TablePatch self = { patch, table, { patch, table }, table->range.left };
  return (count_added (table) == 0 || patch_query (&self, error)) &&
         cw_package_copy_patch (patch->copy, table->part, &handlers, &self, error);
}

gboolean
cw_patch_tables (CwPatch *patch, GError **error)
{
  for (guint i = 0; i < patch->tables->len; i++)
    {
      const CwXlsxTable *table = &g_array_index (patch->tables, CwXlsxTable, i);
      if (table->sheet == patch->sheet && table->columns->len > 0 &&
          !patch_table (patch, table, error))
        return FALSE;
    }
  return TRUE;
}
