#pragma once

#include "formats/delimited/cw-batch.h"
#include "io/bytes/cw-input.h"

/* Cuts an input's text into blocks of whole records. */
typedef struct
{
  CwInput *input;
  CwCsvSyntax syntax;
  gboolean one_column; /* blank lines are then empty cells, but only before another row */
  guint footer;        /* records that must all be in the last block */
  guint64 safe_until;  /* a block that ends by this offset is known not to be the last */
  gsize look;          /* how many bytes the last look ahead needed */
  GString *pending;    /* read, and from pending_at on not yet handed out */
  gsize pending_at;
  guint64 offset; /* of the next block in the text */
  gboolean drained;
  GError *error; /* that ended the reading, until the text before it is handed out */
} CwBlocks;

/* Takes over @input. */
void cw_blocks_init (CwBlocks *blocks, CwInput *input);
void cw_blocks_clear (CwBlocks *blocks);

/* The text ahead: @len bytes or more, unless it ends first. Valid until the next call. */
CwText cw_blocks_peek (CwBlocks *blocks, gsize len, GCancellable *cancellable);
void cw_blocks_skip (CwBlocks *blocks, gsize len);
gboolean cw_blocks_seek (CwBlocks *blocks, guint64 offset, GError **error);

/* Fills @batch with about @size bytes. A read error comes with the last batch. Returns FALSE once
 * that has been handed out. */
gboolean cw_blocks_next (CwBlocks *blocks, CwBatch *batch, gsize size, GCancellable *cancellable);
