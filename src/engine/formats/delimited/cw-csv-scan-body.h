/* The vector scan. Each 64 bytes become bit masks, one bit a byte, from which the cells' ends and
 * the soundness of the quotes follow without a branch per byte.
 *
 * The file for each set of instructions includes this one, after it has defined:
 *
 *   TARGET               the attributes that let a function use those instructions
 *   Bytes                a vector of signed bytes
 *   to_mask (found)      one bit for each true byte of the comparisons of 64 bytes
 *   any_true (found)     whether one comparison has a true byte
 *   running_parity (m)   in each bit, the parity of the bits up to it
 *   count_bits (m)       the number of bits set
 *   first_bit (m)        the place of the lowest of them, and any number if there is none
 */

#pragma once

#define INLINE TARGET __attribute__ ((always_inline)) static inline
#define CHUNK_SIZE 64
#define N_VECTORS (CHUNK_SIZE / sizeof (Bytes))
#define FOR_EACH_VECTOR(i) _Pragma ("GCC unroll 4") for (gsize i = 0; (i) < N_VECTORS; (i)++)

typedef guint8 UnsignedBytes __attribute__ ((vector_size (sizeof (Bytes))));

/* What the last bytes of one chunk mean for the first of the next. */
typedef struct
{
  guint64 inside; /* all ones within quotes */
  guint64 after_separator, after_opening, after_closing, after_cr;
  guint64 continued;
} Carry;

INLINE Bytes
load (const char *text, gsize vector)
{
  Bytes bytes;
  memcpy (&bytes, text + vector * sizeof bytes, sizeof bytes);
  return bytes;
}

/* Moves @low to the least signed byte, so that one comparison tests both bounds. */
INLINE Bytes
in_range (Bytes bytes, guint8 low, guint8 high)
{
  return (Bytes) ((UnsignedBytes) bytes + (guint8) (0x80 - low)) < (gint8) (0x81 + high - low);
}

INLINE guint64
equal_to (const char *chunk, guint8 c)
{
  Bytes found[N_VECTORS];
  FOR_EACH_VECTOR (i)
    found[i] = load (chunk, i) == (gint8) c;
  return to_mask (found);
}

INLINE guint64
between (const char *chunk, guint8 low, guint8 high)
{
  Bytes found[N_VECTORS];
  FOR_EACH_VECTOR (i)
    found[i] = in_range (load (chunk, i), low, high);
  return to_mask (found);
}

/* What cw_starts_formula() is true of, but for line endings. '-' and '=' differ in one bit. */
INLINE guint64
formula_signs (const char *chunk)
{
  Bytes found[N_VECTORS];
  FOR_EACH_VECTOR (i)
    {
      Bytes bytes = load (chunk, i);
      found[i] = ((bytes | ('-' ^ '=')) == '=') | (bytes == '+') | (bytes == '@') | (bytes == '\t');
    }
  return to_mask (found);
}

/* Whether there are only sound characters of one or two bytes, and no NUL. That takes no masks. */
INLINE gboolean
has_short_characters_only (const char *chunk)
{
  Bytes odd = { 0 };
  FOR_EACH_VECTOR (i)
    {
      Bytes bytes = load (chunk, i), leads = in_range (bytes, 0xc2, 0xdf);
      odd |= (leads ^ (load (chunk + 1, i) < (gint8) 0xc0)) | (~leads & in_range (bytes, 0xc0, 0));
    }
  return !any_true (odd);
}

/* Whether a byte is never in UTF-8, or a lead does not allow the byte after it. */
INLINE gboolean
has_wrong_lead (const char *chunk)
{
  Bytes wrong = { 0 };
  FOR_EACH_VECTOR (i)
    {
      Bytes bytes = load (chunk, i), next = load (chunk + 1, i);
      Bytes under_90 = next < (gint8) 0x90, under_a0 = next < (gint8) 0xa0;
      wrong |= ((bytes == (gint8) 0xe0) & under_a0) | ((bytes == (gint8) 0xed) & ~under_a0) |
               ((bytes == (gint8) 0xf0) & under_90) | ((bytes == (gint8) 0xf4) & ~under_90) |
               in_range (bytes, 0xc0, 0xc1) | in_range (bytes, 0xf5, 0xff);
    }
  return any_true (wrong);
}

/* Whether each byte is followed by what UTF-8 requires, and none of those @present is NUL. */
INLINE gboolean
is_utf8 (const char *chunk, guint64 present, Carry *carry)
{
  if (G_LIKELY (carry->continued == 0 && has_short_characters_only (chunk)))
    return TRUE;
  guint64 of_three = between (chunk, 0xe0, 0xff), of_four = between (chunk, 0xf0, 0xff);
  guint64 continued = carry->continued | between (chunk, 0xc0, 0xff) | of_three << 1 | of_four << 2;
  carry->continued = of_three >> 63 | of_four >> 62;
  return continued == between (chunk + 1, 0x80, 0xbf) && (equal_to (chunk, 0) & present) == 0 &&
         !has_wrong_lead (chunk);
}

/* Stores more than there are, which costs less than the branches to avoid it. */
INLINE void
store_positions (guint32 *out, guint32 base, guint64 bits)
{
  do
    {
#pragma GCC unroll 8
      for (int i = 0; i < 8; i++, bits &= bits - 1)
        out[i] = base + first_bit (bits);
      out += 8;
    }
  while (G_UNLIKELY (bits != 0));
}

/* How many of @bits are below the lowest of @places. */
INLINE guint
count_before (guint64 bits, guint64 places)
{
  return count_bits (bits & ~places & (places - 1));
}

TARGET static gboolean
find_cells (CwBatch *batch)
{
  const char delimiter = batch->syntax.delimiter != 0 ? batch->syntax.delimiter : '\n';
  const guint64 use_quotes = batch->syntax.quotes ? G_MAXUINT64 : 0;
  const gsize len = batch->len;
  const char *data = batch->data;
  guint32 *ends = batch->ends;
  CwRecord *record = batch->records;
  gsize n_ends = 0;
  Carry carry = { .after_separator = 1 };
  if (((guint8) data[0] & 0xc0) == 0x80)
    return FALSE;

  for (gsize base = 0; base < len; base += CHUNK_SIZE)
    {
      const char *chunk = data + base;
      guint64 present = G_MAXUINT64;
      if (G_UNLIKELY (len - base < CHUNK_SIZE))
        present >>= CHUNK_SIZE - (len - base);
      if (!is_utf8 (chunk, present, &carry))
        return FALSE;

      guint64 quotes = equal_to (chunk, '"') & use_quotes;
      guint64 inside = running_parity (quotes) ^ carry.inside;
      guint64 opening = quotes & inside, closing = quotes & ~inside;
      guint64 cr = equal_to (chunk, '\r'), lf = equal_to (chunk, '\n'), breaks = cr | lf;
      guint64 second_halves = lf & (cr << 1 | carry.after_cr);
      guint64 separators = (equal_to (chunk, delimiter) | breaks) & ~inside;
      guint64 starts = separators << 1 | carry.after_separator;
      guint64 after_closing = closing << 1 | carry.after_closing;
      if (((opening & ~starts & ~after_closing) |
           (after_closing & ~separators & ~quotes & present)) != 0)
        return FALSE;

      guint64 cell_ends = separators & ~second_halves;
      guint64 first_quotes = opening & starts;
      guint64 signs = (formula_signs (chunk) | breaks) & ~separators &
                      (starts | first_quotes << 1 | carry.after_opening);
      for (; G_UNLIKELY (signs != 0); signs &= signs - 1)
        batch->signed_cells[batch->n_signed_cells++] = n_ends + count_before (cell_ends, signs);
      if (G_UNLIKELY ((breaks & inside) != 0))
        batch->n_lines += count_bits (breaks & inside & ~second_halves);

      store_positions (ends + n_ends, base, cell_ends);
      guint64 record_ends = cell_ends & breaks;
      do
        {
          record->first = n_ends + count_before (cell_ends, record_ends);
          record += record_ends != 0;
          record_ends &= record_ends - 1;
        }
      while (G_UNLIKELY (record_ends != 0));
      n_ends += count_bits (cell_ends);

      carry.inside = (guint64) ((gint64) inside >> 63);
      carry.after_separator = separators >> 63;
      carry.after_opening = first_quotes >> 63;
      carry.after_closing = closing >> 63;
      carry.after_cr = cr >> 63;
    }

  batch->n_ends = n_ends;
  batch->n_records = record - batch->records;
  batch->n_lines += batch->n_records;
  return carry.inside == 0;
}
