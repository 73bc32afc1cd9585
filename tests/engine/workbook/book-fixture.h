#pragma once

#include "sandbox.h"

/* The parts of a workbook: names → their text. */
typedef GHashTable Book;

/* An .xlsx with the sheet Codes, whose rows are @rows, followed by @after. Its styles are: 1 a
 * date, 2 a date and a time, 3 five zeros, 4 a percentage, 5 a time, 6 elapsed hours. */
Book *book_new_xlsx (const char *rows, const char *after, const char *strings);

/* An .ods with @sheets. The style "gone" hides one. */
Book *book_new_ods (const char *sheets);

#define SHEET_PART "xl/worksheets/sheet1.xml"

void book_set (Book *book, const char *part, const char *text);
void book_replace (Book *book, const char *part, const char *old, const char *replacement);
void book_save (Book *book, Sandbox *box, const char *name);

/* Saves @book as data.xlsx, and runs it to CSV with more keys for its read node, or "".
 * Returns: the CSV, or else the error's message */
const char *book_to_csv (Book *book, Sandbox *box, const char *keys);

/* Rows of inline text: "a,b;1,2" is two rows of two. An empty cell or row is not stored. */
char *spell_rows (const char *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Book, g_hash_table_unref)
