#include "formats/delimited/cw-csv-scan.h"

const CwCsvScan *const *
cw_csv_list_scans (void)
{
#if defined(__x86_64__)
  static const CwCsvScan *const scans[] = { &cw_csv_scan_avx2, &cw_csv_scan_sse2, NULL };
  gboolean avx2 = __builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("bmi2") &&
                  __builtin_cpu_supports ("pclmul") && g_getenv ("CROSSWALK_NO_AVX2") == NULL;
  return avx2 ? scans : scans + 1;
#elif defined(__AARCH64EL__)
  static const CwCsvScan *const scans[] = { &cw_csv_scan_neon, NULL };
  return scans;
#else
  static const CwCsvScan *const scans[] = { NULL };
  return scans;
#endif
}

static void
finish_records (CwBatch *batch)
{
  gsize start = 0;
  guint32 first = 0;
  for (CwRecord *record = batch->records; record < batch->records + batch->n_records; record++)
    {
      guint32 next = record->first + 1, end = batch->ends[next - 1];
      *record = (CwRecord){ start, end, first, next - first };
      start = cw_skip_line_end (batch->data, batch->len, end);
      first = next;
    }
  if (start < batch->len)
    {
      batch->ends[batch->n_ends++] = batch->len;
      batch->records[batch->n_records++] =
          (CwRecord){ start, batch->len, first, batch->n_ends - first };
    }
}

gboolean
cw_csv_scan (const CwCsvScan *scan, CwBatch *batch)
{
  cw_batch_begin_index (batch);
  if (batch->cut || !scan->find_cells (batch))
    return FALSE;
  finish_records (batch);
  return TRUE;
}
