/* The part that lists the sheets also says when to calculate, and where the filters are. */

#include "formats/workbook/formulas/cw-formula.h"
#include "formats/workbook/formulas/cw-precedents.h"
#include "formats/workbook/patch/cw-patch.h"

/* Excel goes by this, and LibreOffice by the missing results. */
#define CALCULATE " calcId=\"" CW_XLSX_OWN_CALCULATION "\" fullCalcOnLoad=\"1\""

typedef struct
{
  const CwPatch *patch;
  gboolean must_ask;    /* for calculation */
  guint64 filter_start; /* of its text, while that is being gathered; else 0 */
} Workbook;

static void
add_calculation (Workbook *self, CwXml *xml)
{
  CwXmlSpan tag = cw_xml_get_tag (xml);
  CwText prefix = cw_xml_get_prefix (xml, tag.start);
  g_string_append_printf (cw_xml_replace (xml, (CwXmlSpan){ tag.start, tag.start }),
                          "<%.*scalcPr" CALCULATE "/>", (int) prefix.len, prefix.data);
  self->must_ask = FALSE;
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  static const char *const after_calculation[] = {
    "oleSize",       "customWorkbookViews", "pivotCaches",       "smartTagPr", "smartTagTypes",
    "webPublishing", "fileRecoveryPr",      "webPublishObjects", "extLst",     NULL,
  };
  Workbook *self = data;
  const char *defined =
      g_str_equal (name, "definedName") ? cw_xml_attribute (attributes, "name") : NULL;
  if (defined != NULL &&
      (g_str_has_suffix (defined, "_FilterDatabase") || g_str_has_suffix (defined, ".FilterData")))
    {
      self->filter_start = cw_xml_get_tag (xml).end;
      cw_xml_hold (xml, self->filter_start);
    }
  else if (!self->must_ask || cw_xml_get_depth (xml) != 2)
    return;
  else if (g_str_equal (name, "calcPr"))
    {
      cw_xml_rewrite_tag (xml, attributes, (const char *[]){ "calcId", "fullCalcOnLoad", NULL },
                          CALCULATE);
      self->must_ask = FALSE;
    }
  else if (g_strv_contains (after_calculation, name))
    add_calculation (self, xml);
}

/* LibreOffice takes a filter's range from here. */
static void
widen_filter (Workbook *self, CwXml *xml)
{
  const char *formula = cw_xml_get_text (xml), *at = formula;
  CwFormulaToken token;
  if (!cw_formula_next (&at, &token) || token.kind != CW_FORMULA_REFERENCE || *at != '\0')
    return;
  int sheet = cw_formula_find_sheet (&self->patch->xlsx->book, token.sheets);
  CwCellRange range = cw_formula_reference_get_range (&token, 0, 0);
  if (sheet != (int) self->patch->sheet || !cw_patch_widen_filter (self->patch, &range))
    return;
  GString *out =
      cw_xml_replace (xml, (CwXmlSpan){ self->filter_start, cw_xml_get_tag (xml).start });
  cw_xlsx_text_append (out, (CwText){ formula, token.text.data - formula }, FALSE);
  cw_append_column_letters (g_string_append_c (out, '$'), range.left);
  g_string_append_printf (out, "$%u:$", range.top);
  cw_append_column_letters (out, range.right);
  g_string_append_printf (out, "$%u", range.bottom);
}

static void
end_cb (CwXml *xml, const char *name, gpointer data)
{
  Workbook *self = data;
  if (self->filter_start > 0)
    {
      widen_filter (self, xml);
      cw_xml_hold (xml, G_MAXUINT64);
      self->filter_start = 0;
    }
  else if (self->must_ask && cw_xml_get_depth (xml) == 1)
    add_calculation (self, xml);
}

gboolean
cw_patch_workbook (CwPatch *patch, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb, end_cb, cw_xml_gather_text };

  /* A workbook with placeholders asks already, and our calcId would mark its zeros as real. */
  Workbook workbook = { patch, patch->stale->stale.n > 0 && !patch->xlsx->has_placeholders };
  return cw_package_copy_patch (patch->copy, patch->xlsx->part, &handlers, &workbook, error);
}
