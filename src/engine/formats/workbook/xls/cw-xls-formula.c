/* A formula is stored as tokens in postfix order, so the last one makes its result. */

#include "formats/workbook/xls/cw-xls-formula.h"

enum
{
  TOKEN_SHARED = 0x01,
  TOKEN_JOIN = 0x08,
  TOKEN_BRACKETS = 0x15,
  TOKEN_TEXT = 0x17,
  TOKEN_EXTENDED = 0x18,
  TOKEN_HINT = 0x19,
  TOKEN_FUNCTION = 0x21,
  TOKEN_FUNCTION_WITH_COUNT = 0x22,
};

#define HINT_HAS_JUMPS 4
#define HINT_IS_SUM 0x10

/* The bytes that follow each token, of those that say nothing of text. */
static const guint8 sizes[0x40] = {
  [0x02] = 4, [0x1c] = 1, [0x1d] = 1, [0x1e] = 2, [0x1f] = 8,  [0x20] = 7,  [0x23] = 4, [0x24] = 4,
  [0x25] = 8, [0x26] = 6, [0x27] = 6, [0x28] = 6, [0x29] = 2,  [0x2a] = 4,  [0x2b] = 8, [0x2c] = 4,
  [0x2d] = 8, [0x39] = 6, [0x3a] = 6, [0x3c] = 6, [0x3b] = 10, [0x3d] = 10,
};

static gboolean
is_text_function (guint number)
{
  /* DOLLAR, FIXED, REPT, MID, TEXT, CHAR, LOWER, UPPER, PROPER, LEFT, RIGHT, TRIM, REPLACE,
   * SUBSTITUTE, T, CLEAN, ADDRESS, CONCATENATE and ROMAN. */
  static const guint16 numbers[] = { 13,  14,  30,  31,  48,  111, 112, 113, 114, 115,
                                     116, 118, 119, 120, 130, 162, 219, 336, 354 };
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (numbers[i] == number)
      return TRUE;
  return FALSE;
}

gboolean
cw_xls_formula_gives_text (CwBiff biff, guint32 *first_cell)
{
  gsize len = cw_biff_read (&biff, 2);
  if (len > (gsize) (biff.end - biff.at))
    return FALSE;
  biff.limit = biff.end = biff.at + len;

  gboolean is_text = FALSE;
  while (biff.at < biff.end)
    {
      guint token = cw_biff_read (&biff, 1);
      token = token < 0x20 ? token : 0x20 | (token & 0x1f);
      if (token == TOKEN_EXTENDED)
        return FALSE;
      if (token == TOKEN_SHARED)
        *first_cell = cw_biff_read (&biff, 4);
      else if (token == TOKEN_TEXT)
        {
          gsize n_units = cw_biff_read (&biff, 1);
          cw_biff_skip (&biff, n_units << (cw_biff_read (&biff, 1) & 1));
          is_text = TRUE;
        }
      else if (token == TOKEN_HINT)
        {
          guint flags = cw_biff_read (&biff, 1);
          gsize n_jumps = cw_biff_read (&biff, 2) + 1;
          cw_biff_skip (&biff, flags & HINT_HAS_JUMPS ? 2 * n_jumps : 0);
          is_text &= !(flags & HINT_IS_SUM);
        }
      else if (token == TOKEN_FUNCTION || token == TOKEN_FUNCTION_WITH_COUNT)
        {
          cw_biff_skip (&biff, token == TOKEN_FUNCTION_WITH_COUNT);
          is_text = is_text_function (cw_biff_read (&biff, 2));
        }
      else if (token != TOKEN_BRACKETS)
        {
          cw_biff_skip (&biff, sizes[token]);
          is_text = token == TOKEN_JOIN;
        }
    }
  return is_text && !biff.overrun;
}
