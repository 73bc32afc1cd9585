#include "config.h"

#include "formats/workbook/patch/cw-patch.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/workbook/write/cw-content-types.h"

void
cw_patch_set_range (CwXml *xml, const char **attributes, CwCellRange range)
{
  g_autoptr (GString) text = g_string_new (NULL);
  cw_append_cell_name (text, range.top, range.left);
  cw_append_cell_name (g_string_append_c (text, ':'), range.bottom, range.right);
  cw_xml_set_attribute (xml, attributes, "ref", text->str);
}

static void
add_calculation (CwXml *xml, gboolean *done)
{
  CwXmlSpan tag = cw_xml_get_tag (xml);
  CwText prefix = cw_xml_get_prefix (xml, tag.start);
  g_string_append_printf (cw_xml_replace (xml, (CwXmlSpan){ tag.start, tag.start }),
                          "<%.*scalcPr fullCalcOnLoad=\"1\"/>", (int) prefix.len, prefix.data);
  *done = TRUE;
}

static void
start_in_workbook_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  static const char *const after_calculation[] = {
    "oleSize",       "customWorkbookViews", "pivotCaches",       "smartTagPr", "smartTagTypes",
    "webPublishing", "fileRecoveryPr",      "webPublishObjects", "extLst",     NULL,
  };
  gboolean *done = data;
  if (*done || cw_xml_get_depth (xml) != 2)
    return;
  *done = g_str_equal (name, "calcPr");
  if (*done)
    cw_xml_set_attribute (xml, attributes, "fullCalcOnLoad", "1");
  else if (g_strv_contains (after_calculation, name))
    add_calculation (xml, done);
}

static void
end_in_workbook_cb (CwXml *xml, const char *name, gpointer data)
{
  if (!*(gboolean *) data && cw_xml_get_depth (xml) == 1)
    add_calculation (xml, data);
}

/* Excel goes by this, and LibreOffice by the missing results. */
static gboolean
ask_for_calculation (CwPatch *patch, GError **error)
{
  static const CwXmlHandlers handlers = { start_in_workbook_cb, end_in_workbook_cb };
  gboolean done = FALSE;
  return cw_package_copy_patch (patch->copy, patch->xlsx->part, &handlers, &done, error);
}

static void
drop_chain_relation_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  const char *type = cw_xml_attribute (attributes, "Type");
  if (type != NULL && g_str_has_suffix (type, "/calcChain"))
    cw_xml_drop_element (xml);
}

/* Excel calls a workbook damaged whose order of calculation lists a cell without a formula. */
static gboolean
drop_chain (CwPatch *patch, const char *chain, GError **error)
{
  static const CwXmlHandlers handlers = { drop_chain_relation_cb };
  g_autofree char *relations = cw_relations_get_part (patch->xlsx->part);
  cw_package_copy_remove (patch->copy, chain);
  return cw_package_copy_patch (patch->copy, relations, &handlers, NULL, error);
}

static char *
describe_first (const CwPatch *patch, const CwFormulaCount *formulas)
{
  return cw_cell_describe (cw_workbook_get_sheet (&patch->xlsx->book, formulas->sheet)->name,
                           formulas->row, formulas->column);
}

static void
remark (const CwPatch *patch, GPtrArray *problems)
{
  g_autofree char *name = g_filename_display_basename (patch->path);
  gulong n = patch->stale->overwritten.n;
  g_autofree char *overwritten = describe_first (patch, &patch->stale->overwritten);
  if (n > 0)
    cw_problems_add (
        problems, CW_ERROR_WARNING, NULL,
        g_dngettext (GETTEXT_PACKAGE, "%s: %lu formula was recoded, and is now a value: %s.",
                     "%s: %lu formulas were recoded, and are now values, from %s on.", n),
        name, n, overwritten);
  n = patch->stale->stale.n;
  g_autofree char *stale = describe_first (patch, &patch->stale->stale);
  if (n > 0)
    cw_problems_add (
        problems, CW_ERROR_WARNING, NULL,
        g_dngettext (
            GETTEXT_PACKAGE,
            "%s: %lu formula (%s) may depend on a changed cell, and has no result until a spreadsheet program opens the workbook.",
            "%s: %lu formulas (such as %s) may depend on a changed cell, and have no result until a spreadsheet program opens the workbook.",
            n),
        name, n, stale);
  if (cw_xlsx_find_part (patch->xlsx, "pivotCacheDefinition") != NULL)
    cw_problems_add (problems, CW_ERROR_WARNING, NULL,
                     _ ("%s: its pivot tables show the old values until you refresh them."), name);
}

static gboolean
apply_edits (CwPatch *patch, GError **error)
{
  g_autoptr (GArray) tables = cw_xlsx_tables_read (patch->xlsx, error);
  if (tables == NULL || !cw_edits_rewind (patch->edits, error))
    return FALSE;
  cw_patch_widen_tables (patch, tables);
  CwSheetChange change = { patch->sheet, cw_edits_get_cells (patch->edits),
                           patch->is_formula_free };
  patch->stale = cw_stale_find (patch->xlsx, tables, change, patch->cancellable, error);
  if (patch->stale == NULL || !cw_patch_tables (patch, tables, error))
    return FALSE;
  for (guint sheet = 0; sheet < patch->xlsx->book.sheets->len; sheet++)
    if ((sheet == patch->sheet || patch->stale->cells->pdata[sheet] != NULL) &&
        !cw_patch_sheet (patch, sheet, error))
      return FALSE;
  return cw_edits_check_read (patch->edits, error) && cw_patch_styles (patch, error) &&
         (patch->stale->stale.n == 0 || ask_for_calculation (patch, error));
}

gboolean
cw_patch_write (CwPatch *patch, CwOutputFile *file, GPtrArray *problems, GError **error)
{
  g_autoptr (CwPackageCopy) copy =
      cw_package_copy_new (patch->xlsx->book.package, patch->cancellable, error);
  g_autoptr (GArray) new_styles = g_array_new (FALSE, FALSE, sizeof (CwNewStyle));
  patch->copy = copy;
  patch->new_styles = new_styles;
  gboolean applied =
      copy != NULL && (cw_edits_get_cells (patch->edits) == NULL || apply_edits (patch, error));
  g_autoptr (CwStale) stale = patch->stale;
  if (!applied)
    return FALSE;
  if (stale != NULL)
    remark (patch, problems);

  const char *chain = stale != NULL && stale->overwritten.n > 0
                          ? cw_xlsx_find_part (patch->xlsx, "calcChain")
                          : NULL;
  return (chain == NULL || drop_chain (patch, chain, error)) &&
         cw_content_types_patch (copy, patch->path, chain != NULL, error) &&
         cw_package_copy_write (copy, file, error);
}
