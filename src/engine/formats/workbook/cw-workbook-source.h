#pragma once

#include "formats/workbook/sheet/cw-sheet-grid.h"
#include "io/cw-record-filter.h"
#include "io/cw-source.h"

/* A table on a sheet. Its rows are CwCellRows with the marks of cw-sheet-grid.h, and their lines
 * are the sheet's row numbers. */
typedef struct
{
  CwSource source;
  CwWorkbook *book;
  guint sheet;
  CwTablePlace place;
  guint32 header_row;       /* 0 for none */
  gboolean is_formula_free; /* known once the whole sheet has been read */

  /*< private >*/
  guint n_titles;
  guint64 n_gap_rows;
  gboolean merges_unknown;
  gboolean writes_asides;
  CwSheetReader *reader;
  CwSheetGrid *grid; /* NULL after the last row */
  CwRecordFilter *filter;
} CwWorkbookSource;

CwSource *cw_workbook_source_open (const char *path, const CwReadOptions *options,
                                   const CwSourceNeeds *needs, GCancellable *cancellable,
                                   GError **error);

/* Returns: (nullable): NULL for a source of another kind */
const CwWorkbookSource *cw_workbook_source_from (const CwSource *source);

/* Finds the header, and fills in the place, the schema and what stands above. */
gboolean cw_workbook_source_find_table (CwWorkbookSource *self, const char *const *wanted,
                                        GCancellable *cancellable, GError **error);

/* @column is the sheet's. Returns FALSE. */
gboolean cw_workbook_source_fail_no_result (const CwWorkbookSource *self, guint32 row,
                                            guint32 column, GError **error);
