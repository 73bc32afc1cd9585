#pragma once

#include "io/cw-cell-rows.h"
#include "io/cw-file-options.h"

/* Tells records from lines that are none, for a format that reads rows of cells: it applies
 * comment, under_header, footer and blank_rows to what stands below the header. One for each
 * reading, used in the source's read. */
typedef struct CwRecordFilter CwRecordFilter;

/* @options last as long as the filter. */
CwRecordFilter *cw_record_filter_new (const CwReadOptions *options, guint width);
void cw_record_filter_free (CwRecordFilter *filter);

/* Whether a row that starts with @first_cell is a comment: for the rows above the header. */
gboolean cw_is_comment (const CwReadOptions *options, CwText first_cell);

/* Filters a whole batch, in place. It holds the last few rows back for the next batch, unless
 * rows->last is set, so the last batch must say so, even if it is empty. */
void cw_record_filter_apply (CwRecordFilter *filter, CwCellRows *rows);

/* Adds the note on the rows that were dropped. Messages call the file @name. */
void cw_record_filter_remark (const CwRecordFilter *filter, const char *name, GPtrArray *problems);

/* The note itself: for records of empty cells, which blank_rows could keep, and for other lines. */
void cw_remark_on_blank_rows (const char *name, guint64 n, GPtrArray *problems);
void cw_remark_on_blank_lines (const char *name, guint64 n, GPtrArray *problems);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRecordFilter, cw_record_filter_free)
