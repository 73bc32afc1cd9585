#pragma once

#include "formats/workbook/formulas/cw-stale.h"
#include "formats/workbook/package/cw-package-copy.h"
#include "formats/workbook/patch/cw-edits.h"
#include "formats/workbook/sheet/cw-sheet-grid.h"
#include "formats/workbook/traces/cw-mentions.h"
#include "formats/workbook/xlsx/cw-xlsx-pivots.h"

/* The making of a workbook's copy with new values on one sheet. */
typedef struct
{
  const CwXlsx *xlsx;
  const char *path; /* of the copy */
  guint sheet;
  CwTablePlace place;
  guint32 header_row; /* 0 for none */
  guint n_added;

  /* (nullable items): from the table's first column on, of those that are renamed or added */
  const char **labels;
  GArray *tables;     /* (element-type CwXlsxTable): of all sheets, as wide as they become */
  GHashTable *totals; /* a cell of a table's totals row → its new text */
  gboolean allows_old_values;
  gboolean is_formula_free; /* the sheet */
  CwEdits *edits;
  CwOldValues *old_values;

  /* (nullable): on a sheet with links, the cells whose new text still has the old, as “Acme Ltd”
   * has “ACME” */
  CwCellSet *tidied;
  GCancellable *cancellable;

  /* While it is written. */
  CwPackageCopy *copy;
  CwStale *stale;
  CwMentions *mentions;
  GArray *string_uses; /* (element-type guint16): by shared string */
  GArray *new_styles;  /* (element-type CwNewStyle): they follow the workbook's own */
  gboolean has_stale_pivots;
  guint n_lost_filters, n_lost_links;
} CwPatch;

/* One of the workbook's styles, with another number format. */
typedef struct
{
  guint32 base;
  guint32 format; /* a built-in one */
} CwNewStyle;

/* Writes the copy to @file, and adds the warnings about it to @problems. */
gboolean cw_patch_write (CwPatch *patch, CwOutputFile *file, GPtrArray *problems, GError **error);

/* All rows of the added columns, if there are any. */
static inline CwCellRange
cw_patch_get_added (const CwPatch *patch)
{
  guint32 left = patch->place.left + patch->place.width;
  return (CwCellRange){ 1, left, CW_SHEET_ROWS, left + patch->n_added - 1 };
}

/* Returns: (nullable): the new header of the sheet's @column */
static inline const char *
cw_patch_get_label (const CwPatch *patch, guint32 column)
{
  guint i = column - patch->place.left;
  return patch->header_row > 0 && i < patch->place.width + patch->n_added ? patch->labels[i] : NULL;
}

static inline gboolean
cw_patch_edits (const CwPatch *patch, CwCellRange range)
{
  return cw_cell_set_meets (patch->edits->cells, range);
}

/* Before the rows. Reads the tables, and widens those that the added columns are next to: sorting
 * would otherwise part them from their rows. Fails for a name that a table cannot have. */
gboolean cw_patch_prepare_tables (CwPatch *patch, GError **error);

gboolean cw_patch_meets_table (const CwPatch *patch, CwCellRange range);

/* Whether the cell is in a table's totals row. Such a one can become only text. */
gboolean cw_patch_is_total (const CwPatch *patch, guint32 row, guint32 column);
void cw_patch_set_total (CwPatch *patch, guint32 row, guint32 column, CwText text);

/* The steps of writing, in their order. */

/* Reads the sheets for their formulas, and the unedited ones for their strings and mentions too. */
gboolean cw_patch_survey (CwPatch *patch, GArray *pivots, GError **error);
gboolean cw_patch_tables (CwPatch *patch, GError **error);

/* Applies the edits, if they are for the sheet at @index, and drops its stale results. */
gboolean cw_patch_sheet (CwPatch *patch, guint index, GError **error);
gboolean cw_patch_styles (CwPatch *patch, GError **error);
gboolean cw_patch_strings (CwPatch *patch, GError **error);
gboolean cw_patch_charts (CwPatch *patch, GError **error);
gboolean cw_patch_pivots (CwPatch *patch, GArray *pivots, GError **error);
gboolean cw_patch_workbook (CwPatch *patch, GError **error);

/* What those share. */

/* Counts @cell, which stays in the copy, as a use of its shared string; with -1 takes that back. */
static inline void
cw_patch_count_string (CwPatch *patch, const CwXlsxCell *cell, int change)
{
  guint32 index = cell->stored_as == CW_STORED_SHARED_STRING && cell->value.len > 0
                      ? cw_shared_strings_parse_index (cell->value)
                      : G_MAXUINT32;
  if (index < patch->string_uses->len &&
      g_array_index (patch->string_uses, guint16, index) < G_MAXUINT16)
    g_array_index (patch->string_uses, guint16, index) += change;
}

/* The style in which @edit shows as what it is, in a cell that has @style and held @old_number,
 * which is empty for anything else. */
guint32 cw_patch_choose_style (CwPatch *patch, guint32 style, const CwEdit *edit,
                               CwText old_number);

/* Widens the @range of a sheet's own filter over the added columns. Returns whether it did. */
gboolean cw_patch_widen_filter (const CwPatch *patch, CwCellRange *range);

/* Writes the start tag being handled again, with @range as its "ref". */
void cw_patch_set_range (CwXml *xml, const char **attributes, CwCellRange range);
