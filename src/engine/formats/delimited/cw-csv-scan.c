/* The fast parser. Each 64 bytes become bit masks, one bit a byte, from which the cells' ends, the
 * soundness of the quotes and the validity of the UTF-8 all follow without a branch per byte. */

#include "formats/delimited/cw-csv-parse.h"

#if defined(__x86_64__)

#include <immintrin.h>

#define VECTOR __attribute__ ((target ("avx2,bmi,bmi2,pclmul,popcnt")))
#define VECTOR_INLINE VECTOR __attribute__ ((always_inline)) static inline

typedef struct
{
  __m256i low, high;
} Chunk;

/* What the last bytes of one chunk mean for the first of the next. */
typedef struct
{
  guint64 inside; /* all ones within quotes */
  guint64 after_separator, after_opening, after_closing, after_cr;
  guint64 continuations;
  guint64 wrong;
} Carry;

VECTOR_INLINE guint64
top_bits (__m256i low, __m256i high)
{
  return (guint32) _mm256_movemask_epi8 (low) | (guint64) (guint32) _mm256_movemask_epi8 (high)
                                                    << 32;
}

VECTOR_INLINE guint64
equal_to (Chunk chunk, char c)
{
  __m256i wanted = _mm256_set1_epi8 (c);
  return top_bits (_mm256_cmpeq_epi8 (chunk.low, wanted), _mm256_cmpeq_epi8 (chunk.high, wanted));
}

/* Compares as signed: for @c over 0x80, ASCII counts as above it too. */
VECTOR_INLINE guint64
at_least (Chunk chunk, int c)
{
  __m256i below = _mm256_set1_epi8 ((char) (c - 1));
  return top_bits (_mm256_cmpgt_epi8 (chunk.low, below), _mm256_cmpgt_epi8 (chunk.high, below));
}

VECTOR_INLINE __m256i
formula_signs (__m256i bytes)
{
  /* Looked up by the low four bits, which '-' shares with '='. */
  const __m256i signs = _mm256_broadcastsi128_si256 (
      _mm_setr_epi8 ('@', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '+', 0, '=', 0, 0));
  return _mm256_or_si256 (_mm256_cmpeq_epi8 (_mm256_shuffle_epi8 (signs, bytes), bytes),
                          _mm256_cmpeq_epi8 (bytes, _mm256_set1_epi8 ('-')));
}

/* Leads of three and four bytes narrow the range of the byte after them. */
VECTOR_INLINE guint64
wrong_long_leads (Chunk chunk, const char *text, guint64 high)
{
  Chunk next = { _mm256_loadu_si256 ((const __m256i *) (text + 1)),
                 _mm256_loadu_si256 ((const __m256i *) (text + 33)) };
  guint64 next_90 = at_least (next, 0x90), next_a0 = at_least (next, 0xa0);
  return (equal_to (chunk, (char) 0xe0) & ~next_a0) | (equal_to (chunk, (char) 0xed) & next_a0) |
         (equal_to (chunk, (char) 0xf0) & ~next_90) | (equal_to (chunk, (char) 0xf4) & next_90) |
         (high & at_least (chunk, 0xf5));
}

VECTOR_INLINE void
check_utf8 (Chunk chunk, const char *text, Carry *carry)
{
  guint64 high = top_bits (chunk.low, chunk.high);
  guint64 leads = high & at_least (chunk, 0xc2), long_leads = high & at_least (chunk, 0xe0);
  guint64 expected = carry->continuations | leads << 1;
  carry->continuations = leads >> 63;
  if (G_UNLIKELY (long_leads != 0))
    {
      guint64 longest_leads = high & at_least (chunk, 0xf0);
      expected |= long_leads << 2 | longest_leads << 3;
      carry->continuations |= long_leads >> 62 | longest_leads >> 61;
      carry->wrong |= wrong_long_leads (chunk, text, high);
    }
  guint64 continuations = ~at_least (chunk, 0xc0);
  carry->wrong |= (expected ^ continuations) | (high & ~leads & ~continuations);
}

/* Each bit becomes the parity of the bits up to it. */
VECTOR_INLINE guint64
running_parity (guint64 bits)
{
  return _mm_cvtsi128_si64 (_mm_clmulepi64_si128 (_mm_cvtsi64_si128 (bits), _mm_set1_epi8 (-1), 0));
}

/* Stores more than there are, which costs less than the branches to avoid it. */
VECTOR_INLINE void
store_positions (guint32 *out, guint32 base, guint64 bits)
{
  do
    {
#pragma GCC unroll 8
      for (int i = 0; i < 8; i++, bits = _blsr_u64 (bits))
        out[i] = base + _tzcnt_u64 (bits);
      out += 8;
    }
  while (G_UNLIKELY (bits != 0));
}

/* Records get their count of cells so far as "first" and nothing else; this fills in the rest. */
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

VECTOR static gboolean
scan (CwBatch *batch)
{
  const char delimiter = batch->syntax.delimiter != 0 ? batch->syntax.delimiter : '\n';
  const guint64 use_quotes = batch->syntax.quotes ? G_MAXUINT64 : 0;
  const gsize len = batch->len;
  const char *data = batch->data;
  guint32 *ends = batch->ends;
  CwRecord *record = batch->records;
  gsize n_ends = 0, n_lines = 0;
  Carry carry = { .after_separator = 1 };

  for (gsize base = 0; base < len; base += 64)
    {
      Chunk chunk = { _mm256_loadu_si256 ((const __m256i *) (data + base)),
                      _mm256_loadu_si256 ((const __m256i *) (data + base + 32)) };
      guint64 present = _bzhi_u64 (G_MAXUINT64, MIN (len - base, 64));
      check_utf8 (chunk, data + base, &carry);

      guint64 quotes = equal_to (chunk, '"') & use_quotes;
      guint64 inside = running_parity (quotes) ^ carry.inside;
      guint64 opening = quotes & inside, closing = quotes & ~inside;
      guint64 cr = equal_to (chunk, '\r'), lf = equal_to (chunk, '\n');
      guint64 second_halves = lf & (cr << 1 | carry.after_cr);
      guint64 line_ends = (cr | lf) & ~second_halves;
      guint64 separators = (equal_to (chunk, delimiter) | cr | lf) & ~inside;
      guint64 starts = separators << 1 | carry.after_separator;
      guint64 after_closing = closing << 1 | carry.after_closing;
      carry.wrong |= (opening & ~starts & ~after_closing) |
                     (((after_closing & ~separators & ~quotes) | equal_to (chunk, 0)) & present);

      guint64 cell_ends = separators & ~second_halves;
      guint64 first_quotes = opening & starts;
      guint64 signs = (top_bits (formula_signs (chunk.low), formula_signs (chunk.high)) | cr) &
                      present & ~separators & (starts | first_quotes << 1 | carry.after_opening);
      for (; G_UNLIKELY (signs != 0); signs = _blsr_u64 (signs))
        batch->signed_cells[batch->n_signed_cells++] =
            n_ends + _mm_popcnt_u64 (cell_ends & (signs ^ (signs - 1)));

      store_positions (ends + n_ends, base, cell_ends);
      guint64 record_ends = _pext_u64 (line_ends, cell_ends);
      do
        {
          record->first = n_ends + _tzcnt_u64 (record_ends);
          record += record_ends != 0;
          record_ends = _blsr_u64 (record_ends);
        }
      while (G_UNLIKELY (record_ends != 0));
      n_ends += _mm_popcnt_u64 (cell_ends);
      n_lines += _mm_popcnt_u64 (line_ends);

      carry.inside = (guint64) ((gint64) inside >> 63);
      carry.after_separator = separators >> 63;
      carry.after_opening = first_quotes >> 63;
      carry.after_closing = closing >> 63;
      carry.after_cr = cr >> 63;
    }
  if ((carry.wrong | carry.inside | carry.continuations) != 0)
    return FALSE;

  batch->n_ends = n_ends;
  batch->n_lines = n_lines;
  batch->n_records = record - batch->records;
  finish_records (batch);
  return TRUE;
}

gboolean
cw_csv_has_fast_parser (void)
{
  return __builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("bmi2") &&
         __builtin_cpu_supports ("pclmul") && g_getenv ("CROSSWALK_NO_AVX2") == NULL;
}

gboolean
cw_csv_parse_fast (CwBatch *batch)
{
  if (batch->cut || !cw_csv_has_fast_parser ())
    return FALSE;
  cw_batch_begin_index (batch);
  return scan (batch);
}

#else

gboolean
cw_csv_has_fast_parser (void)
{
  return FALSE;
}

gboolean
cw_csv_parse_fast (CwBatch *batch)
{
  return FALSE;
}

#endif
