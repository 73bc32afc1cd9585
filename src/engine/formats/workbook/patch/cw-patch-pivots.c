/* A pivot cache whose cells change loses its records, and asks to be refreshed as the workbook
 * opens. Pivot tables and slicers count its items, so an old value among those gets a stand-in. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "formats/workbook/patch/cw-patch.h"
#include "formats/workbook/sheet/cw-cell-text.h"

typedef struct
{
  const CwPatch *patch;
  const CwXlsxPivotCache *cache;
  guint32 n_fields;
  gboolean is_changed; /* the field that is being passed */
  gboolean renames, calculates;
  guint n_stand_ins;
  CwArena arena;
} Pivot;

static void
ask_for_refresh (CwXml *xml, const char **attributes)
{
  const char *replaced[] = {
    "saveData", "refreshOnLoad", "enableRefresh", "missingItemsLimit", NULL, NULL,
  };
  for (const char **name = attributes; *name != NULL; name += 2)
    if (g_str_has_suffix (*name, ":id") && !g_str_has_prefix (*name, "xmlns:"))
      replaced[4] = *name;
  cw_xml_rewrite_tag (xml, attributes, replaced,
                      " saveData=\"0\" refreshOnLoad=\"1\" missingItemsLimit=\"0\"");
}

static void
start_field (Pivot *self, CwXml *xml, const char **attributes)
{
  const CwPatch *patch = self->patch;
  CwSheetRange cells = self->cache->cells;
  guint32 column = cells.range.left + self->n_fields++;
  gboolean is_column = cells.range.top > 0 && column <= cells.range.right;
  cells.range.left = cells.range.right = column;
  self->is_changed = !is_column || cw_stale_meets (patch->stale, cells.sheet, cells.range);
  self->calculates |= cw_xml_attribute (attributes, "formula") != NULL;

  /* A refresh would drop a field whose name no column has. */
  const char *label = cw_patch_get_label (patch, column);
  if (!is_column || label == NULL || cells.sheet != patch->sheet ||
      cells.range.top != patch->header_row)
    return;
  g_autofree char *name = cw_xlsx_text_spell_attribute (label);
  cw_xml_set_attribute (xml, attributes, "name", name);
  self->renames = TRUE;
}

/* To a filter the new values would be new items, which it shows or hides whatever was meant. */
static void
fail_on_filter (const Pivot *self, CwXml *xml)
{
  const CwSheetRange *table = &g_array_index (self->cache->shown_in, CwSheetRange, 0);
  cw_workbook_fail_at (
      &self->patch->xlsx->book, table->sheet, table->range.top, table->range.left,
      cw_xml_stop (xml), CW_ERROR_DATA,
      _ ("%s, %s: this pivot table, or one with the same data, is filtered by a column that is recoded, so its totals would change. Clear that filter, or put the result in a new column."));
}

/* @kind is 's' for text, 'n' for a number and 'd' for a date. */
static void
patch_item (Pivot *self, CwXml *xml, char kind, const char **attributes)
{
  CwText stored = cw_text (cw_xml_attribute (attributes, "v")), text = stored;
  cw_arena_reset (&self->arena);
  if (kind == 'n' && stored.len > 0)
    cw_number_to_text (stored, (CwNumberFormat){ 0 }, FALSE, &self->arena, &text);
  else if (kind == 'd')
    cw_iso_date_to_text (stored, &self->arena, &text);
  if (!cw_old_values_search (self->patch->old_values, text, CW_SEARCH_WHOLE | CW_SEARCH_ANY, NULL,
                             NULL))
    return;
  if (self->cache->shown_in->len > 0 &&
      g_hash_table_contains (self->cache->filtered, GUINT_TO_POINTER (self->n_fields - 1)))
    fail_on_filter (self, xml);
  guint n = ++self->n_stand_ins;
  g_autofree char *stand_in =
      kind == 's'   ? g_strdup_printf ("#%u#", n)
      : kind == 'n' ? g_strdup_printf ("-2%09u", n)
                    : g_strdup_printf ("9000-01-%02uT%02u:%02u:%02u", 1 + n / 86400 % 31,
                                       n / 3600 % 24, n / 60 % 60, n % 60);
  cw_xml_set_attribute (xml, attributes, "v", stand_in);
}

static void
start_cb (CwXml *xml, const char *name, const char **attributes, gpointer data)
{
  static const char *const bounds[] = { "minValue", "maxValue", "minDate", "maxDate", NULL };
  Pivot *self = data;
  if (cw_xml_get_depth (xml) == 1)
    ask_for_refresh (xml, attributes);
  else if (cw_xml_get_depth (xml) == 3 && g_str_equal (name, "cacheField"))
    start_field (self, xml, attributes);
  else if (g_str_equal (name, "rangePr"))
    self->is_changed = FALSE; /* the items that follow name its ranges */
  else if (self->is_changed && g_str_equal (name, "sharedItems"))
    cw_xml_rewrite_tag (xml, attributes, bounds, "");
  else if (self->is_changed && strchr ("snd", name[0]) != NULL && name[1] == '\0')
    patch_item (self, xml, name[0], attributes);
}

static gboolean
patch_cache (CwPatch *patch, const CwXlsxPivotCache *cache, GError **error)
{
  static const CwXmlHandlers handlers = { start_cb };
  Pivot pivot = { patch, cache };
  gboolean patched = cw_package_copy_patch (patch->copy, cache->part, &handlers, &pivot, error);
  cw_arena_clear (&pivot.arena);
  if (patched && pivot.renames &&
      (pivot.calculates || cw_xlsx_find_part (patch->xlsx, "slicerCache") != NULL ||
       cw_xlsx_find_part (patch->xlsx, "timelineCache") != NULL))
    return cw_fail (
        error, CW_ERROR_OUTPUT, "path",
        _ ("%s: a column would be renamed that a pivot table’s slicers or formulas may name. Keep its name, or write CSV."),
        patch->xlsx->book.package->name);
  return patched && cw_package_copy_remove (patch->copy, cache->part, "pivotCacheRecords", error);
}

gboolean
cw_patch_pivots (CwPatch *patch, GArray *pivots, GError **error)
{
  for (guint i = 0; i < pivots->len; i++)
    {
      const CwXlsxPivotCache *cache = &g_array_index (pivots, CwXlsxPivotCache, i);
      if (!cw_stale_reaches (patch->stale, cache->source))
        continue;
      patch->has_stale_pivots = TRUE;
      if (!patch_cache (patch, cache, error))
        return FALSE;
    }
  return TRUE;
}
