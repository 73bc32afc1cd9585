#pragma once

#include "formats/delimited/cw-blocks.h"
#include "formats/delimited/cw-ccr.h"
#include "io/cw-file-options.h"

G_BEGIN_DECLS

#define CW_BLOCK_BYTES ((gsize) 256 * 1024)

typedef struct
{
  const char *const *wanted; /* (nullable): the columns that the project names */
  gboolean rewindable;       /* it may be read more than once */
  guint64 enough_rows; /* CC Record: look no further for columns, once the wanted ones are found; 0
                          for all */
} CwSourceNeeds;

/* A file opened as a table: its header is read, and its rows come in batches. */
typedef struct
{
  CwSchema *schema; /* whose types the opener may still set */
  CwDialect dialect;
  char *encoding;
  CwBatch header;      /* one record, or none */
  CwCcrNames *ccr;     /* NULL for CSV */
  guint n_passed_over; /* title lines */
  guint64 first_line;  /* of the rows, from 1 */

  /*< private >*/
  CwBlocks blocks;
  guint64 rows_offset;
} CwSource;

/* How far a pass has come, batch by batch in order. */
typedef struct
{
  guint64 line; /* on which the next batch starts */
  guint64 rows;
  guint64 n_blank;
  guint64 n_short;
  guint64 first_short_line;
} CwTally;

/* @path overrides that of @options. */
CwSource *cw_source_open (const char *path, const CwReadOptions *options,
                          const CwSourceNeeds *needs, GCancellable *cancellable, GError **error);

/* Takes over @input. */
CwSource *cw_source_new (CwInput *input, CwFormat format, const CwReadOptions *options,
                         const CwSourceNeeds *needs, GCancellable *cancellable, GError **error);
void cw_source_free (CwSource *source);

/* Starts a pass at the first row. */
gboolean cw_source_begin (CwSource *source, CwTally *tally, GError **error);

/* Takes the next block, one thread at a time. Returns FALSE at the end. */
static inline gboolean
cw_source_read (CwSource *source, CwBatch *batch, gsize size, GCancellable *cancellable)
{
  return cw_blocks_next (&source->blocks, batch, size, cancellable);
}

/* Finds the block's rows and cells; any number of threads at once. */
void cw_source_parse (const CwSource *source, CwBatch *batch);

/* Moves @tally past @batch, or fails with the batch's fault. */
gboolean cw_source_tally (const CwSource *source, const CwBatch *batch, CwTally *tally,
                          GError **error);

/* Adds the notes and warnings about the rows that @tally has seen. */
void cw_source_remark (const CwSource *source, const CwTally *tally, GPtrArray *problems);

static inline const CwInput *
cw_source_get_input (const CwSource *source)
{
  return source->blocks.input;
}

/* The line of the byte at @offset in the batch that @tally stands before. */
static inline guint64
cw_tally_line_at (const CwTally *tally, const CwBatch *batch, gsize offset)
{
  return tally->line + cw_count_lines (batch->data, offset);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwSource, cw_source_free)

G_END_DECLS
