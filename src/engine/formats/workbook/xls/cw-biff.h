#pragma once

#include "table/cw-arena.h"

/* The records of an .xls workbook, as Microsoft's [MS-XLS] names them. */
typedef enum
{
  CW_BIFF_OLD_INTEGER = 0x2,
  CW_BIFF_OLD_BOOLERR = 0x5,
  CW_BIFF_FORMULA = 0x6,
  CW_BIFF_EOF = 0xa,
  CW_BIFF_EXTERNSHEET = 0x17,
  CW_BIFF_NAME = 0x18,
  CW_BIFF_DATE1904 = 0x22,
  CW_BIFF_FILEPASS = 0x2f,
  CW_BIFF_CONTINUE = 0x3c,
  CW_BIFF_WSBOOL = 0x81,
  CW_BIFF_BOUNDSHEET = 0x85,
  CW_BIFF_MULRK = 0xbd,
  CW_BIFF_RSTRING = 0xd6,
  CW_BIFF_XF = 0xe0,
  CW_BIFF_MERGECELLS = 0xe5,
  CW_BIFF_SST = 0xfc,
  CW_BIFF_LABELSST = 0xfd,
  CW_BIFF_SUPBOOK = 0x1ae,
  CW_BIFF_RECALCID = 0x1c1,
  CW_BIFF_NUMBER = 0x203,
  CW_BIFF_LABEL = 0x204,
  CW_BIFF_BOOLERR = 0x205,
  CW_BIFF_FORMULA_3 = 0x206, /* the numbers of Excel 3 and 4, which some programs still use */
  CW_BIFF_STRING = 0x207,
  CW_BIFF_INDEX = 0x20b,
  CW_BIFF_ARRAY = 0x221,
  CW_BIFF_TABLE = 0x236,
  CW_BIFF_RK = 0x27e,
  CW_BIFF_FORMULA_4 = 0x406,
  CW_BIFF_FORMAT = 0x41e,
  CW_BIFF_SHRFMLA = 0x4bc,
  CW_BIFF_BOF = 0x809,
} CwBiffType;

/* A place among records. Reading goes on into the CONTINUE records that follow one. */
typedef struct
{
  const guint8 *at;
  const guint8 *end;   /* of this record, and so the start of the next */
  const guint8 *limit; /* of all */
  guint type;
  gboolean overrun; /* more was read than the record has, and came as zeros */
} CwBiff;

/* Stands before the record at @start. */
static inline CwBiff
cw_biff_before (const guint8 *start, const guint8 *limit)
{
  return (CwBiff){ start, start, limit };
}

/* Returns FALSE where what follows is no whole record. */
gboolean cw_biff_next (CwBiff *biff);

/* Whether this record, or a continuation, has another byte. */
gboolean cw_biff_has_more (CwBiff *biff);

void cw_biff_skip (CwBiff *biff, gsize len);

/* A number of @len bytes, up to 8. */
guint64 cw_biff_read (CwBiff *biff, guint len);

static inline double
cw_biff_to_double (guint64 bits)
{
  double number;
  memcpy (&number, &bits, sizeof number);
  return number;
}

/* A text whose length is stated in @len bytes, without its formatting and reading guides. */
CwText cw_biff_read_text (CwBiff *biff, guint len, CwArena *arena);
