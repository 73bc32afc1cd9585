#pragma once

#include "formats/delimited/cw-batch.h"

/* The vector scan, as compiled for one set of instructions. */
typedef struct
{
  const char *name;

  /* Lists the ends of the cells, and gives each record its last cell as "first". */
  gboolean (*find_cells) (CwBatch *batch);
} CwCsvScan;

extern const CwCsvScan cw_csv_scan_avx2, cw_csv_scan_sse2, cw_csv_scan_neon;

/* Returns: (array zero-terminated=1): those that this processor has, the fastest first. AVX2 is
 *   left out where CROSSWALK_NO_AVX2 is set. */
const CwCsvScan *const *cw_csv_list_scans (void);

/* Finds the records and cells in the batch's text. Returns FALSE, for the plain parser to take
 * over, where the text is anything but valid UTF-8 with quotes round whole cells. */
gboolean cw_csv_scan (const CwCsvScan *scan, CwBatch *batch);

/* Each bit becomes the parity of the bits up to it, without a carry-less multiplication. */
static inline guint64
cw_csv_parity_by_shifts (guint64 bits)
{
#pragma GCC unroll 6
  for (int round = 0; round < 6; round++)
    bits ^= bits << (1 << round);
  return bits;
}
