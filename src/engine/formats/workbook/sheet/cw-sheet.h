#pragma once

#include "cw-error.h"
#include "formats/workbook/package/cw-xml.h"
#include "formats/workbook/sheet/cw-cell-range.h"
#include "formats/workbook/sheet/cw-cell-text.h"

typedef enum
{
  CW_CELL_TEXT,
  CW_CELL_VALUE,     /* a number, a date, a truth or an error */
  CW_CELL_NO_RESULT, /* a formula that was saved without one; its text is empty */
} CwCellKind;

typedef struct
{
  CwText text;
  guint32 column;
  guint8 kind;
  guint8 lasting; /* its text lasts as long as the workbook, and has CW_TEXT_SLACK */
  CwCurrency currency;
} CwSheetCell;

/* The cells of a row that hold something, from left to right. */
typedef struct
{
  guint32 number;
  guint n_cells;
  CwSheetCell *cells;
} CwSheetRow;

typedef struct CwSheetReader CwSheetReader;
typedef struct CwWorkbook CwWorkbook;

typedef struct
{
  void (*clear) (CwSheetReader *reader);

  /* Moves to the next row that holds something. Returns FALSE at the end, and on an error. */
  gboolean (*next) (CwSheetReader *reader, GCancellable *cancellable, GError **error);

  /* (optional): fills in the merged ranges, where the format does not give them with their rows. */
  gboolean (*find_merges) (CwSheetReader *reader, GCancellable *cancellable, GError **error);
} CwSheetReaderClass;

/* One reading of a sheet. A format's own struct starts with this one. */
struct CwSheetReader
{
  const CwSheetReaderClass *class;
  CwWorkbook *book;
  guint sheet;
  CwXml *xml;      /* (nullable) */
  double progress; /* from 0 to 1, where there is no XML to tell it */
  CwSheetRow row;  /* until the next */
  GArray *merges;  /* (element-type CwCellRange): by their top rows */
  gboolean met_formula;
};

/* A zeroed struct of @size bytes, with room for a row. */
gpointer cw_sheet_reader_alloc (const CwSheetReaderClass *class, gsize size, CwWorkbook *book,
                                guint sheet);
void cw_sheet_reader_free (CwSheetReader *reader);

/* Says that the workbook is damaged at this cell. Returns FALSE. */
gboolean cw_sheet_reader_fail_damaged (const CwSheetReader *reader, guint32 row, guint32 column,
                                       const char *detail, GError **error);

/* Fails where there are more merged ranges than a sheet has rows. */
void cw_sheet_reader_add_merge (CwSheetReader *reader, CwXml *xml, CwCellRange range);
void cw_sheet_reader_sort_merges (CwSheetReader *reader);

typedef struct
{
  char *name;
  char *part; /* (nullable): where it has one of its own */
  gboolean hidden;
  gboolean has_cells;
} CwSheet;

typedef struct
{
  void (*clear) (CwWorkbook *book);
  CwSheetReader *(*open_sheet) (CwWorkbook *book, guint sheet, GError **error);
  const char *advice_on_results; /* (nullable) (untranslated): for a formula that has none */
} CwWorkbookClass;

/* An open workbook, for one thread at a time. A format's own struct starts with this one. */
struct CwWorkbook
{
  const CwWorkbookClass *class;
  CwPackage *package;
  GArray *sheets; /* (element-type CwSheet): those with a grid of cells, in their order */
  gboolean from_1904;
};

#define CW_MAX_SHEETS 10000

/* A zeroed struct of @size bytes that takes over @package. */
gpointer cw_workbook_alloc (const CwWorkbookClass *class, gsize size, CwPackage *package);
void cw_workbook_free (CwWorkbook *book);

/* Takes over what @sheet holds. Fails @xml past CW_MAX_SHEETS. */
void cw_workbook_add_sheet (CwWorkbook *book, CwXml *xml, CwSheet sheet);

static inline CwSheet *
cw_workbook_get_sheet (const CwWorkbook *book, guint sheet)
{
  return &g_array_index (book->sheets, CwSheet, sheet);
}

/* The sheet called @name: exactly, or else ignoring case and the space round it. Or -1. */
int cw_workbook_find_sheet (const CwWorkbook *book, const char *name);

/* Fails with @format, which takes the file's name and then the cell's. Returns FALSE. */
gboolean cw_workbook_fail_at (const CwWorkbook *book, guint sheet, guint32 row, guint32 column,
                              GError **error, CwErrorCode code, const char *format);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwSheetReader, cw_sheet_reader_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwWorkbook, cw_workbook_free)
