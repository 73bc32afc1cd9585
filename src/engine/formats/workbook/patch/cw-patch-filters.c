#include "formats/workbook/patch/cw-patch-layout.h"

gboolean
cw_patch_widen_filter (const CwPatch *patch, CwCellRange *range)
{
  CwCellRange added = cw_patch_get_added (patch);
  CwCellRange gained = { range->top, range->right + 1, range->bottom, added.right };
  if (patch->n_added == 0 || range->right >= added.right || range->right < patch->place.left ||
      range->bottom < patch->header_row)
    return FALSE;

  /* A table has a filter of its own, and no cell may be in two. */
  if (cw_patch_meets_table (patch, gained))
    return FALSE;
  range->right = added.right;
  return TRUE;
}

static void
start_filter (CwFilterPatch *self, CwXml *xml, const char **attributes, CwCellRange range)
{
  self->range = range;
  if (self->table != NULL)
    range.right = self->table->range.right;
  else
    cw_patch_widen_filter (self->patch, &range);
  self->right = range.right;
  if (range.right != self->range.right)
    cw_patch_set_range (xml, attributes, range);
}

static void
start_column (CwFilterPatch *self, CwXml *xml, const char **attributes)
{
  guint32 column =
      self->range.left +
      MIN (cw_xml_number (cw_xml_attribute (attributes, "colId"), 0), CW_SHEET_COLUMNS);
  self->in_changed =
      cw_stale_meets (self->patch->stale, self->patch->sheet,
                      (CwCellRange){ self->range.top + 1, column, CW_SHEET_ROWS, column });
  self->is_void = FALSE;
  self->start = cw_xml_get_tag (xml).start;
  cw_xml_hold (xml, self->start);
}

/* Numbers and dates are listed as they are shown, and a pattern has only a part of a value, so
 * neither can be told from the old values. */
static gboolean
may_name_old_value (const CwPatch *patch, const char *name, const char **attributes)
{
  CwText value = cw_text (cw_xml_attribute (attributes, "val"));
  if (g_str_equal (name, "filter"))
    return cw_text_is_mostly_digits (value) ||
           cw_old_values_search (patch->old_values, value, CW_SEARCH_WHOLE | CW_SEARCH_ANY, NULL,
                                 NULL) ||
           cw_old_values_search (patch->old_values, value, 0, NULL, NULL);
  return g_str_equal (name, "customFilter") || g_str_equal (name, "dateGroupItem") ||
         g_str_equal (name, "top10");
}

gboolean
cw_filter_patch_start (CwFilterPatch *self, CwXml *xml, const char *name, const char **attributes)
{
  CwCellRange range;
  gboolean has_range = cw_cell_range_parse (cw_xml_attribute (attributes, "ref"), &range);
  if (self->in_changed)
    self->is_void |= may_name_old_value (self->patch, name, attributes);
  else if (g_str_equal (name, "filterColumn"))
    start_column (self, xml, attributes);
  else if (has_range && g_str_equal (name, "autoFilter"))
    start_filter (self, xml, attributes, range);
  else if (has_range && g_str_equal (name, "sortState") && range.right == self->range.right &&
           self->right > range.right)
    {
      range.right = self->right;
      cw_patch_set_range (xml, attributes, range);
    }
  return self->in_changed;
}

void
cw_filter_patch_end (CwFilterPatch *self, CwXml *xml, const char *name)
{
  if (!g_str_equal (name, "filterColumn"))
    return;
  if (self->is_void)
    cw_xml_replace (xml, (CwXmlSpan){ self->start, cw_xml_get_tag (xml).end });
  self->patch->n_lost_filters += self->is_void;
  self->in_changed = self->is_void = FALSE;
  cw_xml_hold (xml, G_MAXUINT64);
}
