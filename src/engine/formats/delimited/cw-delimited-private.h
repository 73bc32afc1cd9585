#pragma once

#include "formats/cw-format-list.h"
#include "formats/delimited/cw-asides.h"
#include "formats/delimited/cw-blocks.h"
#include "formats/delimited/cw-ccr.h"

/* How far a reading has come, batch by batch in order. */
typedef struct
{
  guint64 line; /* on which the next batch starts */
  guint64 n_blank;
  gboolean keepable; /* blank_rows would keep some of those */
  guint64 n_short;
  guint64 first_short_line;
} CwTally;

typedef struct
{
  CwSource source;
  CwBatch header;      /* one record, or none */
  CwCcrNames *ccr;     /* NULL for CSV */
  guint n_passed_over; /* title lines */
  guint64 first_line;  /* of the rows, from 1 */
  CwBlocks blocks;
  guint64 rows_offset;
  CwAsideFinder finder;
  CwTally tally;
} CwDelimitedSource;

typedef struct
{
  CwRows rows;
  CwBatch batch;
  guint64 line; /* on which it starts, once it is settled */
} CwDelimitedRows;

extern const CwSourceClass cw_delimited_source_class;

/* Returns: (nullable): NULL for a source of another format */
static inline const CwDelimitedSource *
cw_delimited_source_from (const CwSource *source)
{
  return source->class == &cw_delimited_source_class ? (const CwDelimitedSource *) source : NULL;
}

CwSink *cw_delimited_new_sink (const char *path, const CwWriteOptions *options,
                               const CwOutputLayout *layout, GError **error);

/* Fails with the fault of @batch, which starts on @line, if it has one. */
gboolean cw_delimited_check_batch (const CwDelimitedSource *self, const CwBatch *batch,
                                   guint64 line, GError **error);
