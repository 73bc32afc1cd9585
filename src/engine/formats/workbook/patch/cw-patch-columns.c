#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/workbook/patch/cw-patch-layout.h"

#define SHOWN " width=\"12\" customWidth=\"1\""

static gboolean
is_too_narrow (const char *width)
{
  return width != NULL && g_ascii_strtod (width, NULL) < 1;
}

/* Columns @first to before @end, with the (nullable) @attributes of another <col>. */
static void
append_columns (GString *out, CwText prefix, guint32 first, guint32 end, const char **attributes,
                gboolean shown)
{
  static const char *const place[] = { "min", "max", NULL };
  static const char *const look[] = { "min", "max", "width", "customWidth", "hidden", NULL };
  if (first >= end)
    return;
  g_string_append_printf (out, "<%.*scol min=\"%u\" max=\"%u\"%s", (int) prefix.len, prefix.data,
                          first + 1, end, shown ? SHOWN : "");
  if (attributes != NULL)
    cw_xml_append_attributes (out, attributes, shown ? look : place);
  g_string_append (out, "/>");
}

/* Gives a width to the added columns before @end that would have none. */
static void
fill_gap (CwColumnPatch *self, CwXml *xml, guint32 end)
{
  CwCellRange added = cw_patch_get_added (self->patch);
  CwXmlSpan tag = cw_xml_get_tag (xml);
  if (self->hidden_by_default && tag.start < tag.end)
    append_columns (cw_xml_replace (xml, (CwXmlSpan){ tag.start, tag.start }),
                    cw_xml_get_prefix (xml, tag.start), MAX (self->next, added.left),
                    MIN (end, added.right + 1), NULL, TRUE);
}

static void
show_added (CwColumnPatch *self, CwXml *xml, const char **attributes)
{
  CwCellRange added = cw_patch_get_added (self->patch);
  guint32 first = cw_xml_number (cw_xml_attribute (attributes, "min"), 1) - 1;
  guint32 end = cw_xml_number (cw_xml_attribute (attributes, "max"), 0);
  fill_gap (self, xml, first);
  self->next = MAX (self->next, end);
  if (first > added.right || end <= added.left ||
      !(cw_xml_is_true (cw_xml_attribute (attributes, "hidden")) ||
        is_too_narrow (cw_xml_attribute (attributes, "width"))))
    return;
  CwText prefix = cw_xml_get_prefix (xml, cw_xml_get_tag (xml).start);
  GString *out = cw_xml_drop_element (xml);
  append_columns (out, prefix, first, added.left, attributes, FALSE);
  append_columns (out, prefix, MAX (first, added.left), MIN (end, added.right + 1), attributes,
                  TRUE);
  append_columns (out, prefix, added.right + 1, end, attributes, FALSE);
}

static gboolean
covers_added (const CwPatch *patch, CwCellRange merge)
{
  CwCellRange added = cw_patch_get_added (patch);
  if (patch->n_added == 0 || !cw_cell_ranges_meet (merge, added))
    return FALSE;
  merge.left = MAX (merge.left, added.left);
  return cw_patch_meets_table (patch, merge) || cw_patch_edits (patch, merge);
}

/* A merged range that starts among the records was checked as those were written. */
static gboolean
covers_head (const CwPatch *patch, CwCellRange merge)
{
  CwCellRange beside = merge, below = merge;
  beside.left++;
  below.top++;
  return merge.top < patch->place.first_row &&
         (cw_patch_edits (patch, beside) || cw_patch_edits (patch, below));
}

static void
check_merge (const CwPatch *patch, CwXml *xml, CwCellRange merge)
{
  if (covers_added (patch, merge) || covers_head (patch, merge))
    cw_workbook_fail_at (
        &patch->xlsx->book, patch->sheet, merge.top, merge.left, cw_xml_stop (xml), CW_ERROR_DATA,
        _ ("%s, %s: this merged range would hide a new cell. Unmerge it, or write CSV."));
}

void
cw_column_patch_start (CwColumnPatch *self, CwXml *xml, const char *name, const char **attributes)
{
  CwCellRange range;
  gboolean has_range = cw_cell_range_parse (cw_xml_attribute (attributes, "ref"), &range);
  if (has_range && g_str_equal (name, "mergeCell"))
    check_merge (self->patch, xml, range);
  else if (self->patch->n_added == 0)
    return;
  else if (has_range && g_str_equal (name, "dimension"))
    {
      range.right = MAX (range.right, cw_patch_get_added (self->patch).right);
      cw_patch_set_range (xml, attributes, range);
    }
  else if (g_str_equal (name, "sheetFormatPr"))
    self->hidden_by_default = is_too_narrow (cw_xml_attribute (attributes, "defaultColWidth"));
  else if (cw_xml_get_depth (xml) == 3 && g_str_equal (name, "col"))
    show_added (self, xml, attributes);
}

void
cw_column_patch_end (CwColumnPatch *self, CwXml *xml, const char *name)
{
  if (g_str_equal (name, "cols"))
    fill_gap (self, xml, CW_SHEET_COLUMNS);
}
