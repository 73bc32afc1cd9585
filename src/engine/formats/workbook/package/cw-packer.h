#pragma once

#include <glib.h>
#include <stdio.h>

#define CW_PACKER_BLOCK_BYTES ((gsize) 1024 * 1024)

/* Deflated bytes in a file. */
typedef struct
{
  guint64 offset;
  guint64 packed_size;
  guint64 size;
  guint32 crc;
} CwPacked;

/* Deflates one part to the end of a spool, each block on a thread while the next is being made.
 * A failed write shows in the spool's own state. */
typedef struct _CwPacker CwPacker;

CwPacker *cw_packer_new (FILE *spool);
void cw_packer_free (CwPacker *packer);

/* Both empty @block. */
void cw_packer_add (CwPacker *packer, GString *block);
CwPacked cw_packer_finish (CwPacker *packer, GString *block);
