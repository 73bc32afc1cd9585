#pragma once

#include "formats/workbook/xlsx/cw-xlsx-tables.h"

/* Something that a formula reads: a range on each of some sheets, or a defined name. */
typedef struct
{
  CwCellRange range;
  guint16 first_sheet, last_sheet;
  guint32 name; /* from 1; 0 for a range */
} CwPrecedent;

/* What the formulas of a workbook can refer to. */
typedef struct
{
  const CwWorkbook *book;
  GArray *tables;    /* (element-type CwXlsxTable) */
  GHashTable *names; /* a folded name → its number, from 1 */
} CwFormulaScope;

/* Where a formula stands. */
typedef struct
{
  int sheet;       /* -1 for a defined name, which can be used anywhere */
  int down, right; /* from where its text was written */
} CwFormulaPlace;

/* Appends all that @formula may read to @precedents. In doubt that is the whole workbook. */
void cw_formula_find_precedents (const char *formula, CwFormulaPlace place,
                                 const CwFormulaScope *scope, GArray *precedents);

/* The sheet whose name is @spelt so in a formula, or -1. */
int cw_formula_find_sheet (const CwWorkbook *book, CwText spelt);

/* Every cell of every sheet. */
CwPrecedent cw_precedent_everything (const CwWorkbook *book);
