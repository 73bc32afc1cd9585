/* For every x86-64 processor, so not even with an instruction that counts bits. */

#include "formats/delimited/cw-csv-scan.h"

#ifdef __x86_64__

#include "table/cw-vector.h"

#define TARGET

typedef CwVector Bytes;

static inline guint64
to_mask (const Bytes *found)
{
  return cw_vector_mask (found[0]) | cw_vector_mask (found[1]) << 16 |
         (guint64) (cw_vector_mask (found[2]) | cw_vector_mask (found[3]) << 16) << 32;
}

/* The compiler's own would be a call, after which every vector must be loaded again. */
static inline guint64
count_bits (guint64 bits)
{
  bits -= bits >> 1 & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
  return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56;
}

#define any_true(found) (cw_vector_mask (found) != 0)
#define running_parity cw_csv_parity_by_shifts
#define first_bit(bits) __builtin_ctzll ((bits) | G_GUINT64_CONSTANT (1) << 63)

#include "formats/delimited/cw-csv-scan-body.h"

const CwCsvScan cw_csv_scan_sse2 = { "sse2", find_cells };

#endif
