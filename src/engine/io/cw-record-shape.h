#pragma once

#include "io/cw-rows.h"
#include "io/cw-total-words.h"

/* Telling totals, footnotes and labels from records, by their likeness to their neighbours. Those
 * are lists of records (element-type GStrv), all of one width. */

#define CW_N_NEIGHBOURS 4

typedef enum
{
  CW_SHAPE_ORDINARY,
  CW_SHAPE_ODD,          /* a record still, with a gap or a stray word */
  CW_SHAPE_UNLIKE,       /* no record, if a footer is expected */
  CW_SHAPE_CALLED_TOTAL, /* a total, though it is as full as a record */
  CW_SHAPE_CLOSING,      /* plainly a total or a closing line */
} CwRecordShape;

CwRecordShape cw_record_judge (const char *const *cells, GPtrArray *neighbours);

/* How plainly @cells are a line of totals: CW_TOTAL_NONE where the word may well be a record's. */
CwTotalLabel cw_record_judge_total (const char *const *cells, GPtrArray *neighbours);

/* Whether @cells are a line of totals even though records follow: by a plain word, or by
 * adding up the rows above. */
gboolean cw_record_ends_group (const char *const *cells, GPtrArray *neighbours);

/* Whether @cells are a phrase or a ruling that stands alone, as a footnote does. */
gboolean cw_record_may_be_note (const char *const *cells, GPtrArray *neighbours);

/* Whether they cannot well be anything else, such as a record with a long name and no more. */
gboolean cw_record_is_note (const char *const *cells, GPtrArray *neighbours);

/* Whether @cells may be labels or units: they lack the numbers, codes and values of the records
 * below them. */
gboolean cw_record_is_labels (const char *const *cells, GPtrArray *neighbours);

/* The first cell with words, or -1. */
int cw_record_find_label (const char *const *cells);

/* Whether it could be a sum, in any notation. */
gboolean cw_text_is_amount (CwText cell);

/* Returns: (transfer container): those of @records from @first to before @end that have @width */
GPtrArray *cw_records_take_neighbours (GPtrArray *records, guint width, guint first, guint end);

/* The length, up to @most, of the longest end of @records that starts as a total or a closing line
 * does and has no ordinary record. It is @sure where each of them is plainly such a line. */
guint cw_records_find_footer (GPtrArray *records, guint width, guint most, gboolean *sure);

/* In how many of the neighbours' columns of numbers @cells has words: 0 if it has a number in one,
 * and -1 where there is no such column. */
int cw_record_count_labels (const char *const *cells, GPtrArray *neighbours);

/* Returns: (transfer full): the record in short, for a message */
char *cw_record_quote (const char *const *cells);

/* Returns: (transfer full) (element-type GStrv): @n rows from @first on */
GPtrArray *cw_rows_copy_records (const CwRows *rows, guint width, guint first, guint n);
