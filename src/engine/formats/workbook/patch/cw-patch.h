#pragma once

#include "formats/workbook/formulas/cw-stale.h"
#include "formats/workbook/package/cw-package-copy.h"
#include "formats/workbook/patch/cw-edits.h"
#include "formats/workbook/sheet/cw-sheet-grid.h"

G_BEGIN_DECLS

/* The making of a workbook's copy with new values on one sheet. */
typedef struct
{
  const CwXlsx *xlsx;
  const char *path; /* of the copy */
  guint sheet;
  CwTablePlace place;
  guint32 header_row;        /* 0 for none */
  const char *const *labels; /* of the columns from the table's first on, the added ones too */
  guint n_added;
  gboolean is_formula_free; /* the sheet */
  CwEdits *edits;
  GCancellable *cancellable;

  /* While it is written. */
  CwPackageCopy *copy;
  CwStale *stale;
  GArray *new_styles; /* (element-type CwNewStyle): they follow the workbook's own */
} CwPatch;

/* One of the workbook's styles, with another number format. */
typedef struct
{
  guint32 base;
  guint32 format; /* a built-in one */
} CwNewStyle;

/* Writes the copy to @file, and adds the warnings about it to @problems. */
gboolean cw_patch_write (CwPatch *patch, CwOutputFile *file, GPtrArray *problems, GError **error);

/* Its steps. */

/* Applies the edits, if they are for the sheet at @index, and drops its stale results. */
gboolean cw_patch_sheet (CwPatch *patch, guint index, GError **error);

/* The style in which a value shows as what it is, in a cell that has @style and held @old_number,
 * which is empty for anything else. */
guint32 cw_patch_choose_style (CwPatch *patch, guint32 style, CwStoreAs store_as,
                               CwText old_number);
gboolean cw_patch_styles (CwPatch *patch, GError **error);

/* Widens @range over the added columns, if it is a table or a filter that they are next to: sorting
 * would otherwise part them from their rows. */
gboolean cw_patch_widen (const CwPatch *patch, CwCellRange *range);

/* Widens the tables. Before the formulas are looked at, which may refer to a whole one. */
void cw_patch_widen_tables (const CwPatch *patch, GArray *tables);
gboolean cw_patch_tables (CwPatch *patch, GArray *tables, GError **error);

/* Writes the start tag being handled again, with @range as its "ref". */
void cw_patch_set_range (CwXml *xml, const char **attributes, CwCellRange range);

G_END_DECLS
