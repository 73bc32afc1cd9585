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

enum
{
  FUNCTION_IF = 1,
  FUNCTION_LOOKUP = 28,
  FUNCTION_INDEX = 29,
  FUNCTION_CHOOSE = 100,
  FUNCTION_HLOOKUP = 101,
  FUNCTION_VLOOKUP = 102,
};

#define HINT_HAS_JUMPS 4
#define HINT_ENDS_BRANCH 8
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

/* @branches is what it gives if it only chooses among its arguments. */
static CwXlsGives
classify_function (guint number, guint n_arguments, CwXlsGives branches)
{
  if ((number == FUNCTION_IF && n_arguments == 3) || number == FUNCTION_CHOOSE)
    return branches;
  if (number == FUNCTION_LOOKUP || number == FUNCTION_INDEX || number == FUNCTION_HLOOKUP ||
      number == FUNCTION_VLOOKUP)
    return CW_XLS_GIVES_LOOKUP;
  return is_text_function (number) ? CW_XLS_GIVES_TEXT : CW_XLS_GIVES_OTHER;
}

CwXlsGives
cw_xls_formula_classify (CwBiff biff, guint32 *first_cell)
{
  gsize len = cw_biff_read (&biff, 2);
  if (len > (gsize) (biff.end - biff.at))
    return CW_XLS_GIVES_OTHER;
  biff.limit = biff.end = biff.at + len;

  /* Each branch of an IF or a CHOOSE ends in a jump. @branches is the least that those gave. */
  CwXlsGives gives = CW_XLS_GIVES_OTHER, branches = CW_XLS_GIVES_TEXT;
  gboolean has_branches = FALSE;
  while (biff.at < biff.end)
    {
      guint token = cw_biff_read (&biff, 1);
      token = token < 0x20 ? token : 0x20 | (token & 0x1f);
      if (token == TOKEN_EXTENDED)
        return CW_XLS_GIVES_OTHER;
      if (token == TOKEN_SHARED)
        *first_cell = cw_biff_read (&biff, 4);
      else if (token == TOKEN_TEXT)
        {
          gsize n_units = cw_biff_read (&biff, 1);
          cw_biff_skip (&biff, n_units << (cw_biff_read (&biff, 1) & 1));
          gives = CW_XLS_GIVES_TEXT;
        }
      else if (token == TOKEN_HINT)
        {
          guint flags = cw_biff_read (&biff, 1);
          gsize n_jumps = cw_biff_read (&biff, 2) + 1;
          cw_biff_skip (&biff, flags & HINT_HAS_JUMPS ? 2 * n_jumps : 0);
          gives = flags & HINT_IS_SUM ? CW_XLS_GIVES_OTHER : gives;
          branches = flags & HINT_ENDS_BRANCH ? MIN (branches, gives) : branches;
          has_branches |= (flags & HINT_ENDS_BRANCH) != 0;
        }
      else if (token == TOKEN_FUNCTION || token == TOKEN_FUNCTION_WITH_COUNT)
        {
          guint n_arguments = cw_biff_read (&biff, token == TOKEN_FUNCTION_WITH_COUNT);
          gives = classify_function (cw_biff_read (&biff, 2), n_arguments,
                                     has_branches ? MIN (branches, gives) : CW_XLS_GIVES_OTHER);
        }
      else if (token != TOKEN_BRACKETS)
        {
          cw_biff_skip (&biff, sizes[token]);
          gives = token == TOKEN_JOIN ? CW_XLS_GIVES_TEXT : CW_XLS_GIVES_OTHER;
        }
    }
  return biff.overrun ? CW_XLS_GIVES_OTHER : gives;
}
