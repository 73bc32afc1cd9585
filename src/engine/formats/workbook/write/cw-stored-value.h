#pragma once

#include "io/cw-sink.h"

G_BEGIN_DECLS

typedef enum
{
  CW_STORE_NOTHING,
  CW_STORE_TEXT,
  CW_STORE_NUMBER,
  CW_STORE_DATE,
  CW_STORE_DATE_TIME,
  CW_STORE_BOOLEAN,
} CwStoreAs;

/* Room for a number as a workbook stores it. */
#define CW_STORED_NUMBER_SIZE 48

/* How a workbook stores @text: as @type where it can hold that exactly, and else as text. Anything
 * but text is spelt into @number. The (nullable) @currency is set to the sign that a number loses,
 * or 0. */
CwStoreAs cw_choose_storage (CwText text, CwValueType type, const CwNotation *notation,
                             gboolean from_1904, char number[CW_STORED_NUMBER_SIZE],
                             gunichar *currency);

/* The type under which a workbook's cell that was not text, and reads as @text, is stored as it
 * was. It is text for a padded number, whose zeros would be lost. */
CwValueType cw_recall_value_type (CwText text);

/* The type under which to store @text, the cell of @out at @column and @row. That is the column's,
 * but a workbook's number, date or truth that no rule changed stays one, in an added column too. */
CwValueType cw_choose_cell_type (const CwOutputRows *out, guint column, guint row, CwText text);

/* Fails for more text than a cell holds, naming the cell of the file at @path. */
gboolean cw_check_cell_length (CwText text, const char *path, guint32 row, guint32 column,
                               GError **error);

/* For more rows or columns than a sheet holds. Returns FALSE. */
gboolean cw_fail_sheet_full (const char *path, GError **error);

G_END_DECLS
