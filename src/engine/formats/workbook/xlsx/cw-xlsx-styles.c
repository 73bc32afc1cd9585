#include "formats/workbook/xlsx/cw-xlsx-styles.h"

#include "formats/workbook/package/cw-xml.h"

typedef struct
{
  GHashTable *formats; /* the workbook's own: id → CwNumberFormat */
  GArray *ids;         /* (element-type guint32): of each style's format */
  gboolean in_formats;
  gboolean in_styles;
} Reader;

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  Reader *reader = data;
  if (cw_xml_get_depth (xml) == 2)
    {
      reader->in_formats = g_str_equal (name, "numFmts");
      reader->in_styles = g_str_equal (name, "cellXfs");
    }
  guint32 id = cw_xml_number (cw_xml_attribute (attributes, "numFmtId"), 0);
  const char *code = cw_xml_attribute (attributes, "formatCode");
  if (reader->in_formats && code != NULL)
    {
      CwNumberFormat format = cw_number_format_parse (code);
      g_hash_table_insert (reader->formats, GUINT_TO_POINTER (id),
                           g_memdup2 (&format, sizeof format));
    }
  else if (reader->in_styles && g_str_equal (name, "xf"))
    g_array_append_val (reader->ids, id);
}

GArray *
cw_xlsx_styles_read (CwPackage *package, const char *part, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb };
  g_autoptr (GHashTable) formats = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  if (part != NULL && !cw_xml_parse (package, part, &handlers, &(Reader){ formats, ids }, error))
    return NULL;
  return cw_number_formats_find (ids, formats);
}
