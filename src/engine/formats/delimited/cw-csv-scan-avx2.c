#include "formats/delimited/cw-csv-scan.h"

#ifdef __x86_64__

#include <immintrin.h>

#define TARGET __attribute__ ((target ("avx2,bmi,bmi2,pclmul,popcnt")))

typedef gint8 Bytes __attribute__ ((vector_size (32)));

TARGET static inline guint64
to_mask (const Bytes *found)
{
  return (guint32) _mm256_movemask_epi8 ((__m256i) found[0]) |
         (guint64) _mm256_movemask_epi8 ((__m256i) found[1]) << 32;
}

TARGET static inline guint64
running_parity (guint64 bits)
{
  return _mm_cvtsi128_si64 (_mm_clmulepi64_si128 (_mm_cvtsi64_si128 (bits), _mm_set1_epi8 (-1), 0));
}

#define any_true(found) (_mm256_movemask_epi8 ((__m256i) (found)) != 0)
#define count_bits _mm_popcnt_u64
#define first_bit _tzcnt_u64

#include "formats/delimited/cw-csv-scan-body.h"

const CwCsvScan cw_csv_scan_avx2 = { "avx2", find_cells };

#endif
