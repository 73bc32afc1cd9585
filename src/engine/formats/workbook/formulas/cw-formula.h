#pragma once

#include "formats/workbook/sheet/cw-cell-range.h"

/* Just enough of a formula's syntax to tell what it refers to. */
typedef enum
{
  CW_FORMULA_REFERENCE, /* B7, $B$7:C9, B:C or 7:9 */
  CW_FORMULA_NAME,
  CW_FORMULA_TABLE,    /* Orders[amount] */
  CW_FORMULA_FUNCTION, /* its name; the bracket follows */
  CW_FORMULA_OPERATOR, /* one of ( ) { } , : */
} CwFormulaTokenKind;

/* One end of a reference. */
typedef struct
{
  guint32 row, column;
  gboolean has_row, has_column;
  gboolean fixed_row, fixed_column; /* with a $ */
} CwCorner;

typedef struct
{
  CwFormulaTokenKind kind;
  CwText text;       /* without the sheets; of a table, its name, which may be empty */
  CwText sheets;     /* "Codes" or "May:June", a quote in it doubled; empty for none */
  CwText columns;    /* of a table, in their brackets */
  gboolean external; /* it is in another workbook */
  CwCorner from, to;
  gboolean is_range;
} CwFormulaToken;

/* Reads the next token from *@position, and moves that past it. Returns FALSE at the end. */
gboolean cw_formula_next (const char **position, CwFormulaToken *token);

/* The cells that @reference means in a formula that is copied @down and to the @right. */
CwCellRange cw_formula_reference_get_range (const CwFormulaToken *reference, int down, int right);

/* Returns: (transfer full): @formula as it is when copied @down and to the @right */
char *cw_formula_move (const char *formula, int down, int right);

/* The first formula of a shared group, whose text the others move. Free it with g_free(). */
typedef struct
{
  guint32 row, column;
  char text[];
} CwSharedFormula;

CwSharedFormula *cw_shared_formula_new (guint32 row, guint32 column, CwText text);
