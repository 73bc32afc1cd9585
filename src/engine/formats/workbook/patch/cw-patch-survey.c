/* What a copy must know of all the sheets before it changes one. */

#include "formats/workbook/patch/cw-patch.h"

static void
survey_row (CwPatch *patch, const CwXlsxRow *row)
{
  for (const CwXlsxCell *cell = row->cells; cell < row->cells + row->n_cells; cell++)
    {
      cw_patch_count_string (patch, cell, 1);
      if (cell->formula_kind != CW_FORMULA_NONE)
        cw_mentions_add_formula (patch->mentions, row->number, cell->column, cell->formula);
    }
}

/* @sheet is -1 for one of macros or a dialog, which has no results to keep right. */
static gboolean
survey_sheet (CwPatch *patch, int sheet, const char *part, const char *name, GError **error)
{
  /* The edited sheet's strings and mentions are counted as it is copied, when it is known which
   * stay. */
  gboolean is_edited = sheet == (int) patch->sheet;
  if (is_edited && patch->is_formula_free)
    return TRUE;
  g_auto (CwXlsxRows) rows = { .others = is_edited ? NULL : &cw_mentions_handlers,
                               .data = patch->mentions };
  cw_mentions_enter (patch->mentions, name);
  if (!cw_xlsx_rows_open (&rows, patch->xlsx->book.package, part, error))
    return FALSE;
  while (cw_xlsx_rows_next (&rows, patch->cancellable, NULL))
    {
      if (!is_edited)
        survey_row (patch, &rows.row);
      if (sheet >= 0 && !cw_stale_add_row (patch->stale, sheet, &rows.row, error))
        return FALSE;
    }
  return cw_xml_finish (rows.xml, patch->cancellable, error);
}

gboolean
cw_patch_survey (CwPatch *patch, GArray *pivots, GError **error)
{
  const CwXlsx *xlsx = patch->xlsx;
  if (xlsx->strings != NULL && !cw_shared_strings_finish (xlsx->strings, patch->cancellable, error))
    return FALSE;
  g_array_set_size (patch->string_uses,
                    xlsx->strings != NULL ? cw_shared_strings_count (xlsx->strings) : 0);

  for (guint i = 0; i < xlsx->book.sheets->len; i++)
    {
      const CwSheet *sheet = cw_workbook_get_sheet (&xlsx->book, i);
      if (!survey_sheet (patch, (int) i, sheet->part, sheet->name, error))
        return FALSE;
    }
  for (guint i = 0; i < xlsx->relations->len; i++)
    {
      const CwRelation *relation = &g_array_index (xlsx->relations, CwRelation, i);
      if (cw_xlsx_is_program_sheet (relation) &&
          !survey_sheet (patch, -1, relation->target, relation->target, error))
        return FALSE;
    }
  for (guint i = 0; i < pivots->len; i++)
    {
      const CwXlsxPivotCache *cache = &g_array_index (pivots, CwXlsxPivotCache, i);
      for (guint j = 0; j < cache->shown_in->len; j++)
        {
          const CwSheetRange *cells = &g_array_index (cache->shown_in, CwSheetRange, j);
          cw_stale_add_pivot (patch->stale, cells->sheet, cells->range, cache->source);
        }
    }
  return cw_stale_spread (patch->stale, patch->cancellable, error);
}
