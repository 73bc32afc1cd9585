#pragma once

#include "formats/workbook/xls/cw-biff.h"
#include "sandbox.h"

/* Adds a record. Each letter of @fields takes an argument: b, w and l are numbers of 1, 2 and 4
 * bytes, q is a guint64, d a double, and s and u are UTF-8 to store in narrow or wide characters.
 */
void add_record (GByteArray *records, guint type, const char *fields, ...);

/* A text cell with ASCII @text. Rows and columns count from 0. */
void add_label (GByteArray *records, guint row, guint column, const char *text);

/* The mark of a formula's result that is no number; @kind 0 is text, and 3 an empty one. */
#define RESULT(kind, value) ((guint64) 0xffff << 48 | (value) << 16 | (kind))
void add_formula (GByteArray *records, guint row, guint64 result, guint flags);

/* A formula with the result 0, and the tokens that the hexadecimal digits of @tokens spell. With
 * @shared they stand in a record of their own, for the cells below to point to. */
void add_zero (GByteArray *records, guint row, guint column, const char *tokens, gboolean shared);

typedef struct
{
  const char *name;
  GByteArray *records; /* between its first and last */
  guint8 hidden;
  guint8 kind; /* 0 for cells, 1 for macros, 2 for a chart */
} XlsSheet;

/* All the records of a workbook. Its styles are: 1 a date, 2 five zeros, 3 elapsed hours. @sheets
 * ends with one that has no name. */
GByteArray *join_workbook (GByteArray *globals, const XlsSheet *sheets);

/* Returns: (transfer full): a compound file that has @records as its @stream */
GByteArray *wrap_stream (const char *stream, GByteArray *records);

/* Saves @file as data.xls, and runs it to CSV with more keys for its read node, or "".
 * Returns: the CSV, or else the error's message */
const char *xls_to_csv (Sandbox *box, GByteArray *file, const char *keys);
