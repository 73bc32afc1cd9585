#include "formats/workbook/ods/cw-ods.h"

#define MANIFEST "META-INF/manifest.xml"

typedef struct
{
  CwWorkbook *book;
  GHashTable *hiding_styles;
  char *style; /* that is being defined */
  gboolean in_spreadsheet;
  gboolean in_sheet;
} Lister;

gboolean
cw_ods_starts_sheet (CwXml *xml, const char *name, gboolean *in_spreadsheet)
{
  guint depth = cw_xml_get_depth (xml);
  if (depth == CW_ODS_DEPTH_OF_SHEET - 1)
    *in_spreadsheet = g_str_equal (name, "spreadsheet");
  return *in_spreadsheet && depth == CW_ODS_DEPTH_OF_SHEET && g_str_equal (name, "table");
}

void
cw_ods_skip_rows (CwXml *xml)
{
  /* The end of a table, and the elements that hold some of its rows. */
  static const char *const stops[] = { "table>", "-group", "-rows", NULL };
  cw_xml_skip_units (xml, stops);
}

static CwSheet *
get_last_sheet (const Lister *lister)
{
  return cw_workbook_get_sheet (lister->book, lister->book->sheets->len - 1);
}

static void
add_sheet (Lister *lister, CwXml *xml, const char **attributes)
{
  const char *name = cw_xml_attribute (attributes, "name");
  const char *style = cw_xml_attribute (attributes, "style-name");
  CwSheet sheet = { g_strdup (name != NULL ? name : ""), NULL,
                    style != NULL && g_hash_table_contains (lister->hiding_styles, style) };
  cw_workbook_add_sheet (lister->book, xml, sheet);
  lister->in_sheet = TRUE;
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  Lister *lister = data;
  if (cw_ods_starts_sheet (xml, name, &lister->in_spreadsheet))
    add_sheet (lister, xml, attributes);
  else if (lister->in_sheet)
    get_last_sheet (lister)->has_cells |= g_str_equal (name, "p") ||
                                          cw_xml_attribute (attributes, "value-type") != NULL ||
                                          cw_xml_attribute (attributes, "formula") != NULL;
  else if (g_str_equal (name, "null-date"))
    lister->book->from_1904 =
        cw_text_has_prefix (cw_text (cw_xml_attribute (attributes, "date-value")), "1904");
  else if (g_str_equal (name, "style"))
    {
      g_free (lister->style);
      lister->style = g_strndup (cw_xml_attribute (attributes, "name"), 256);
    }
  else if (g_str_equal (name, "table-properties") && lister->style != NULL &&
           g_strcmp0 (cw_xml_attribute (attributes, "display"), "false") == 0 &&
           g_hash_table_size (lister->hiding_styles) < CW_MAX_SHEETS)
    g_hash_table_add (lister->hiding_styles, g_steal_pointer (&lister->style));
}

static void
end_cb (CwXml *xml, const char *name, gpointer data)
{
  Lister *lister = data;
  lister->in_sheet &= cw_xml_get_depth (xml) > CW_ODS_DEPTH_OF_SHEET;
  if (lister->in_sheet && get_last_sheet (lister)->has_cells && g_str_equal (name, "table-row"))
    cw_xml_pause (xml);
}

static gboolean
list_sheets (CwWorkbook *book, GCancellable *cancellable, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb, end_cb, NULL, "table-row>" };
  g_autoptr (GHashTable) styles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Lister lister = { book, styles };
  g_autoptr (CwXml) xml = cw_xml_open (book->package, CW_ODS_CONTENT, CW_MAX_STREAMED_PART_BYTES,
                                       &handlers, &lister, error);
  if (xml == NULL)
    return FALSE;
  while (cw_xml_run (xml, cancellable, NULL))
    cw_ods_skip_rows (xml);
  g_free (lister.style);
  return cw_xml_finish (xml, cancellable, error) &&
         (book->sheets->len > 0 || cw_package_fail_no_workbook (book->package, error));
}

static void
find_encryption_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  *(gboolean *) data |= g_str_equal (name, "encryption-data");
}

CwWorkbook *
cw_ods_open (CwPackage *package, GCancellable *cancellable, GError **error)
{
  static const CwWorkbookClass class = { NULL, cw_ods_sheet_open };
  static const CwXmlHandlers handlers = { find_encryption_cb };
  g_autoptr (CwWorkbook) book = cw_workbook_alloc (&class, sizeof (CwWorkbook), package);

  /* Nothing else is wanted of the manifest, and an old one has a document type. */
  gboolean encrypted = cw_package_find (package, CW_ODS_ENCRYPTED) >= 0;
  cw_xml_parse (package, MANIFEST, &handlers, &encrypted, NULL);
  if (encrypted)
    {
      cw_package_fail_encrypted (package, error);
      return NULL;
    }
  return list_sheets (book, cancellable, error) ? g_steal_pointer (&book) : NULL;
}
