#pragma once

#include "io/cw-sink.h"

typedef enum
{
  CW_STORE_NOTHING,
  CW_STORE_TEXT,
  CW_STORE_NUMBER,
  CW_STORE_DATE,
  CW_STORE_DATE_TIME,
  CW_STORE_TIME,
  CW_STORE_BOOLEAN,
} CwStoreAs;

/* Room for a number as a workbook stores it. */
#define CW_STORED_NUMBER_SIZE 48

/* A cell's text as a workbook stores it. */
typedef struct
{
  CwStoreAs store_as;
  char number[CW_STORED_NUMBER_SIZE]; /* for anything but text */
  gunichar currency;                  /* the sign that a number loses, or 0 */
  gboolean is_unchanged;              /* a workbook held this very value */
  guint n_padded; /* the digits of a whole number that starts with zeros, or 0 */
} CwStoredValue;

/* Chooses how to store @text, the cell of @out at @column and @row. It has the column's type, but a
 * workbook's number, date or truth stays one where it is unchanged or plainly replaced by another,
 * in an added column too.
 *
 * Fails where the column's amounts would lose two different signs.
 * @currency: (inout): the column's so far, or 0 */
gboolean cw_choose_cell_storage (const CwOutputRows *out, guint column, guint row, CwText text,
                                 gboolean from_1904, gunichar *currency, CwStoredValue *stored,
                                 GError **error);

/* Fails for more text than a cell holds, naming the cell of the file at @path. */
gboolean cw_check_cell_length (CwText text, const char *path, guint32 row, guint32 column,
                               GError **error);

/* For more rows or columns than a sheet holds. Returns FALSE. */
gboolean cw_fail_sheet_full (const char *path, GError **error);
