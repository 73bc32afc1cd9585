#include "formats/delimited/cw-csv-scan.h"

#ifdef __AARCH64EL__

#include "table/cw-vector.h"

#define TARGET

typedef CwVector Bytes;

/* Each byte keeps its own bit, and three rounds of adding neighbours bring eight together. */
static inline guint64
to_mask (const Bytes *found)
{
  uint8x16_t low = vpaddq_u8 (cw_vector_own_bits (found[0]), cw_vector_own_bits (found[1]));
  uint8x16_t high = vpaddq_u8 (cw_vector_own_bits (found[2]), cw_vector_own_bits (found[3]));
  uint8x16_t all = vpaddq_u8 (low, high);
  return vgetq_lane_u64 (vreinterpretq_u64_u8 (vpaddq_u8 (all, all)), 0);
}

#define any_true(found) (vmaxvq_u32 ((uint32x4_t) (found)) != 0)
#define running_parity cw_csv_parity_by_shifts
#define count_bits __builtin_popcountll
#define first_bit(bits) ((bits) != 0 ? __builtin_ctzll (bits) : 64)

#include "formats/delimited/cw-csv-scan-body.h"

const CwCsvScan cw_csv_scan_neon = { "neon", find_cells };

#endif
