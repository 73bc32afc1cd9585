#include "formats/workbook/xlsx/cw-xlsx-pivots.h"

#include "formats/workbook/xlsx/cw-xlsx-text.h"

typedef struct
{
  const CwWorkbook *book;
  GArray *tables;
  CwXlsxPivotCache *cache;
  guint sheet;
  gboolean is_own;
  guint n_fields;
} Reader;

static void
clear_cache_cb (gpointer data)
{
  CwXlsxPivotCache *cache = data;
  g_free (cache->part);
  g_free (cache->source);
  g_array_unref (cache->shown_in);
  g_hash_table_unref (cache->filtered);
}

static void
set_cells (Reader *reader, guint sheet, CwCellRange range)
{
  GString *source = g_string_new (cw_workbook_get_sheet (reader->book, sheet)->name);
  g_string_replace (source, "'", "''", 0);
  g_string_append (g_string_prepend_c (source, '\''), "'!");
  cw_append_range_name (source, range);
  reader->cache->source = g_string_free (source, FALSE);
  reader->cache->cells = (CwSheetRange){ sheet, range };
}

/* Columns that a table has just gained are none of the cache's. */
static void
set_named_source (Reader *reader, const char *name)
{
  for (guint i = 0; i < reader->tables->len; i++)
    {
      const CwXlsxTable *table = &g_array_index (reader->tables, CwXlsxTable, i);
      CwCellRange range = table->range;
      range.right = range.left + MAX (table->columns->len, 1) - 1;
      if (g_ascii_strcasecmp (table->name, name) == 0)
        {
          set_cells (reader, table->sheet, range);
          return;
        }
    }
  reader->cache->source = g_strdup (name);
}

static void
start_in_cache_cb (CwXml *xml, const char *element, const char **attributes, gpointer data)
{
  Reader *reader = data;
  if (g_str_equal (element, "cacheFields"))
    cw_xml_pause (xml);
  else if (g_str_equal (element, "consolidation"))
    reader->is_own = TRUE;
  if (!g_str_equal (element, "worksheetSource") || cw_xml_attribute (attributes, "id") != NULL ||
      reader->is_own)
    return;

  reader->is_own = TRUE;
  const char *name = cw_xml_attribute (attributes, "name");
  g_autofree char *sheet_name = cw_xlsx_text_read_attribute (attributes, "sheet");
  int sheet = cw_workbook_find_sheet (reader->book, sheet_name);
  CwCellRange range;
  if (sheet >= 0 && cw_cell_range_parse (cw_xml_attribute (attributes, "ref"), &range))
    set_cells (reader, sheet, range);
  else if (name != NULL)
    set_named_source (reader, name);
}

static gboolean
add_cache (Reader reader, const char *part, GArray *caches, GError **error)
{
  static const CwXmlHandlers handlers = { start_in_cache_cb };
  CwXlsxPivotCache cache = { g_strdup (part),
                             .shown_in = g_array_new (FALSE, FALSE, sizeof (CwSheetRange)),
                             .filtered = g_hash_table_new (NULL, NULL) };
  reader.cache = &cache;
  GError *fault = NULL;
  g_autoptr (CwXml) xml = cw_xml_open (reader.book->package, part, CW_MAX_STREAMED_PART_BYTES,
                                       &handlers, &reader, &fault);
  if (xml != NULL)
    cw_xml_run (xml, NULL, &fault);
  if (reader.is_own)
    g_array_append_val (caches, cache);
  else
    clear_cache_cb (&cache);
  if (fault != NULL)
    g_propagate_error (error, fault);
  return fault == NULL;
}

static void
start_in_table_cb (CwXml *xml, const char *element, const char **attributes, gpointer data)
{
  Reader *reader = data;
  reader->n_fields += g_str_equal (element, "pivotField");
  if (g_str_equal (element, "item") && cw_xml_is_true (cw_xml_attribute (attributes, "h")))
    g_hash_table_add (reader->cache->filtered, GUINT_TO_POINTER (reader->n_fields - 1));
  else if (g_str_equal (element, "pageField") && cw_xml_attribute (attributes, "item") != NULL)
    g_hash_table_add (reader->cache->filtered,
                      GUINT_TO_POINTER (cw_xml_number (cw_xml_attribute (attributes, "fld"), 0)));

  CwSheetRange body = { reader->sheet };
  if (!g_str_equal (element, "location") ||
      !cw_cell_range_parse (cw_xml_attribute (attributes, "ref"), &body.range))
    return;
  g_array_append_val (reader->cache->shown_in, body);

  /* Its filters stand above an empty row, each as a name, the item that is chosen and a gap. */
  guint32 n_rows = cw_xml_number (cw_xml_attribute (attributes, "rowPageCount"), 0);
  guint32 n_columns = cw_xml_number (cw_xml_attribute (attributes, "colPageCount"), 1);
  for (guint32 i = 0, column = body.range.left + 1;
       n_rows > 0 && n_rows < body.range.top - 1 && i < n_columns && column < CW_SHEET_COLUMNS;
       i++, column += 3)
    {
      CwSheetRange items = { reader->sheet,
                             { body.range.top - 1 - n_rows, column, body.range.top - 2, column } };
      g_array_append_val (reader->cache->shown_in, items);
    }
}

static gboolean
add_table (Reader reader, const char *part, GArray *caches, GError **error)
{
  static const CwXmlHandlers handlers = { start_in_table_cb };
  g_autoptr (GArray) relations = cw_relations_read (reader.book->package, part, NULL, error);
  if (relations == NULL)
    return FALSE;
  const char *cache = cw_relations_find (relations, "pivotCacheDefinition");
  for (guint i = 0; cache != NULL && i < caches->len; i++)
    {
      reader.cache = &g_array_index (caches, CwXlsxPivotCache, i);
      if (g_ascii_strcasecmp (reader.cache->part, cache) == 0)
        return cw_xml_parse (reader.book->package, part, &handlers, &reader, error);
    }
  return TRUE;
}

typedef gboolean (*AddFunc) (Reader reader, const char *part, GArray *caches, GError **error);

/* Adds the parts of @type that @part leads to. */
static gboolean
add_each (Reader reader, const char *part, const char *type, AddFunc add, GArray *caches,
          GError **error)
{
  g_autoptr (GArray) relations = cw_relations_read (reader.book->package, part, type, error);
  for (guint i = 0; relations != NULL && i < relations->len; i++)
    {
      const char *target = g_array_index (relations, CwRelation, i).target;
      if (cw_package_find (reader.book->package, target) >= 0 &&
          !add (reader, target, caches, error))
        return FALSE;
    }
  return relations != NULL;
}

GArray *
cw_xlsx_pivots_read (const CwXlsx *xlsx, GArray *tables, GError **error)
{
  g_autoptr (GArray) caches = g_array_new (FALSE, FALSE, sizeof (CwXlsxPivotCache));
  g_array_set_clear_func (caches, clear_cache_cb);
  Reader reader = { &xlsx->book, tables };
  if (!add_each (reader, xlsx->part, "pivotCacheDefinition", add_cache, caches, error))
    return NULL;
  for (; caches->len > 0 && reader.sheet < xlsx->book.sheets->len; reader.sheet++)
    if (!add_each (reader, cw_workbook_get_sheet (&xlsx->book, reader.sheet)->part, "pivotTable",
                   add_table, caches, error))
      return NULL;
  return g_steal_pointer (&caches);
}
