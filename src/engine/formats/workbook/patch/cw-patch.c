#include "config.h"

#include "formats/workbook/patch/cw-patch.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-problem-groups.h"
#include "formats/workbook/write/cw-content-types.h"

void
cw_patch_set_range (CwXml *xml, const char **attributes, CwCellRange range)
{
  g_autoptr (GString) text = g_string_new (NULL);
  cw_append_range_name (text, range);
  cw_xml_set_attribute (xml, attributes, "ref", text->str);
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
    cw_error_set_topic (
        "recoded formulas",
        cw_problems_add (
            problems, CW_ERROR_WARNING, NULL,
            g_dngettext (GETTEXT_PACKAGE, "%s: %'lu formula was recoded, and is now a value: %s.",
                         "%s: %'lu formulas were recoded, and are now values, from %s on.", n),
            name, n, overwritten));
  n = patch->stale->stale.n;
  g_autofree char *stale = describe_first (patch, &patch->stale->stale);
  if (n > 0)
    cw_error_set_topic (
        "stale formulas",
        cw_problems_add (
            problems, CW_ERROR_WARNING, NULL,
            g_dngettext (
                GETTEXT_PACKAGE,
                "%s: %'lu formula (%s) may depend on a changed cell, and has no result until a spreadsheet program opens the workbook.",
                "%s: %'lu formulas (such as %s) may depend on a changed cell, and have no result until a spreadsheet program opens the workbook.",
                n),
            name, n, stale));
  cw_mentions_remark (patch->mentions, name, problems);
  if (patch->has_stale_pivots)
    cw_problems_add (
        problems, CW_ERROR_WARNING, NULL,
        _ ("%s: pivot tables that depend on a changed cell are empty until a spreadsheet program opens the workbook."),
        name);
  n = patch->n_lost_filters;
  if (n > 0)
    cw_error_set_topic (
        "filters",
        cw_problems_add (
            problems, CW_ERROR_NOTE, NULL,
            g_dngettext (
                GETTEXT_PACKAGE,
                "%s: %'lu filter on old values was removed. The rows that it hid stay hidden.",
                "%s: %'lu filters on old values were removed. The rows that they hid stay hidden.",
                n),
            name, n));
  n = patch->n_lost_links;
  if (n > 0)
    cw_error_set_topic (
        "links",
        cw_problems_add (
            problems, CW_ERROR_NOTE, NULL,
            g_dngettext (GETTEXT_PACKAGE,
                         "%s: %'lu link was removed, since it gave an old value away.",
                         "%s: %'lu links were removed, since they gave old values away.", n),
            name, n));
}

static gboolean
patch_sheets (CwPatch *patch, GError **error)
{
  for (guint sheet = 0; sheet < patch->xlsx->book.sheets->len; sheet++)
    if ((sheet == patch->sheet || patch->stale->cells->pdata[sheet] != NULL) &&
        !cw_patch_sheet (patch, sheet, error))
      return FALSE;
  return cw_edits_check_read (patch->edits, error);
}

/* Excel calls a workbook damaged whose order of calculation lists a cell without a formula, and a
 * thumbnail is a picture of the old cells. */
static gboolean
remove_parts (CwPatch *patch, GError **error)
{
  return (patch->stale->overwritten.n == 0 ||
          cw_package_copy_remove (patch->copy, patch->xlsx->part, "calcChain", error)) &&
         (cw_old_values_is_empty (patch->old_values) ||
          cw_package_copy_remove (patch->copy, "", "thumbnail", error));
}

static gboolean
apply_edits (CwPatch *patch, GError **error)
{
  g_autoptr (GArray) pivots = cw_xlsx_pivots_read (patch->xlsx, patch->tables, error);
  if (pivots == NULL || !cw_edits_rewind (patch->edits, error))
    return FALSE;
  patch->stale =
      cw_stale_new (patch->xlsx, patch->tables, patch->sheet, patch->edits->cells, error);
  return patch->stale != NULL && cw_patch_survey (patch, pivots, error) &&
         cw_patch_tables (patch, error) && patch_sheets (patch, error) &&
         cw_patch_styles (patch, error) && cw_patch_strings (patch, error) &&
         cw_patch_charts (patch, error) && cw_patch_pivots (patch, pivots, error) &&
         cw_patch_workbook (patch, error) && remove_parts (patch, error);
}

static gboolean
check_mentions (CwPatch *patch, GError **error)
{
  if (patch->allows_old_values || cw_old_values_is_empty (patch->old_values))
    return TRUE;
  CwPackage *copy = cw_package_copy_open (patch->copy, error);
  return copy != NULL &&
         cw_mentions_check (patch->mentions, patch->xlsx, copy, patch->cancellable, error);
}

gboolean
cw_patch_write (CwPatch *patch, CwOutputFile *file, GPtrArray *problems, GError **error)
{
  g_autoptr (CwPackageCopy) copy =
      cw_package_copy_new (patch->xlsx->book.package, patch->cancellable, error);
  g_autoptr (GArray) new_styles = g_array_new (FALSE, FALSE, sizeof (CwNewStyle));
  g_autoptr (GArray) string_uses = g_array_new (FALSE, TRUE, sizeof (guint16));
  patch->copy = copy;
  patch->new_styles = new_styles;
  patch->string_uses = string_uses;
  patch->mentions = cw_mentions_new (patch->old_values);
  gboolean written = copy != NULL && (patch->edits->cells == NULL || apply_edits (patch, error)) &&
                     cw_content_types_patch (copy, patch->path, error) &&
                     check_mentions (patch, error) && cw_package_copy_write (copy, file, error);
  if (written && patch->stale != NULL)
    remark (patch, problems);
  g_clear_pointer (&patch->stale, cw_stale_free);
  g_clear_pointer (&patch->mentions, cw_mentions_free);
  return written;
}
