#pragma once

#include <glib.h>
#include <string.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__AARCH64EL__)
#include <arm_neon.h>
#endif

#define CW_VECTOR_SIZE 16

/* Sixteen bytes at once. They are signed, so all that is not ASCII compares below zero. */
typedef gint8 CwVector __attribute__ ((vector_size (CW_VECTOR_SIZE)));

static inline CwVector
cw_vector_load (const char *bytes)
{
  CwVector vector;
  memcpy (&vector, bytes, sizeof vector);
  return vector;
}

static inline void
cw_vector_store (char *bytes, CwVector vector)
{
  memcpy (bytes, &vector, sizeof vector);
}

/* mempcpy() for text that is mostly short. It may read and write two vectors too many. */
static inline char *
cw_vector_copy (char *to, const char *from, gsize len)
{
  if (G_LIKELY (len <= 2 * CW_VECTOR_SIZE))
    {
      CwVector head = cw_vector_load (from), tail = cw_vector_load (from + CW_VECTOR_SIZE);
      cw_vector_store (to, head);
      cw_vector_store (to + CW_VECTOR_SIZE, tail);
    }
  else
    memcpy (to, from, len);
  return to + len;
}

#ifdef __AARCH64EL__
/* Of each byte of a comparison, the bit that it has in a mask of eight. */
static inline uint8x16_t
cw_vector_own_bits (CwVector found)
{
  return (uint8x16_t) found & vreinterpretq_u8_u64 (vdupq_n_u64 (0x8040201008040201U));
}
#endif

/* One bit for each negative byte, which is what a comparison gives for true. */
static inline guint
cw_vector_mask (CwVector vector)
{
#if defined(__SSE2__)
  return _mm_movemask_epi8 ((__m128i) vector);
#elif defined(__AARCH64EL__)
  uint8x16_t bits = cw_vector_own_bits (vector < 0);
  return vaddvq_u16 (vreinterpretq_u16_u8 (vzip1q_u8 (bits, vextq_u8 (bits, bits, 8))));
#else
  guint64 halves[2];
  guint mask = 0;
  memcpy (halves, &vector, sizeof halves);
  for (int i = 0; i < 2; i++)
    mask |=
        (GUINT64_FROM_LE (halves[i]) & 0x8080808080808080U) * 0x0002040810204081U >> 56 << 8 * i;
  return mask;
#endif
}

/* Lowers ASCII capitals if @case_bit is 0x20, and nothing if it is 0. */
static inline CwVector
cw_vector_lower (CwVector vector, gint8 case_bit)
{
  return vector | ((vector >= 'A') & (vector <= 'Z') & case_bit);
}
