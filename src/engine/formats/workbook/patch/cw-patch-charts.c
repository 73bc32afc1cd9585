/* A chart keeps a copy of the cells that it shows. Where they change that is dropped, and a
 * spreadsheet program reads them anew. */

#include "formats/workbook/patch/cw-patch.h"

typedef struct
{
  CwStale *stale;
  gboolean is_stale; /* the copy that follows */
} Chart;

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  static const char *const sources[] = {
    "tx",     "strRef", "numRef", "multiLvlStrRef",  "strLit",      "numLit",
    "strDim", "numDim", "txData", "datalabelsRange", "dlblFTEntry", NULL,
  };
  Chart *chart = data;
  if (g_strv_contains (sources, name))
    chart->is_stale = FALSE;
  else if (chart->is_stale && (g_str_equal (name, "pt") || g_str_equal (name, "v")))
    cw_xml_drop_element (xml);
}

static void
end_cb (CwXml *xml, const char *name, gpointer data)
{
  Chart *chart = data;
  if (g_str_equal (name, "f") || g_str_equal (name, "sqref"))
    chart->is_stale |= cw_stale_reaches (chart->stale, cw_xml_get_text (xml));
}

gboolean
cw_patch_charts (CwPatch *patch, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb, end_cb, cw_xml_gather_text };
  g_autoptr (GPtrArray) parts = cw_package_list_parts (patch->xlsx->book.package);
  for (guint i = 0; i < parts->len; i++)
    if (strstr (parts->pdata[i], "charts/") != NULL && g_str_has_suffix (parts->pdata[i], ".xml") &&
        !cw_package_copy_patch (patch->copy, parts->pdata[i], &handlers, &(Chart){ patch->stale },
                                error))
      return FALSE;
  return TRUE;
}
