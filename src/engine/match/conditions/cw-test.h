#pragma once

#include "match/cells/cw-units.h"
#include "match/cw-probe.h"

/* One cell of a decision table, such as "Azure*|<>", and one cell of the data as tests see it. */

typedef enum
{
  CW_PART_EQUAL,    /* in a typed column, only for the empty cell */
  CW_PART_WILDCARD, /* as cw_wildcard_fits() takes it */
  CW_PART_RANGE,
} CwPartKind;

/* A place in a column's order: a typed column has values, and text has cw_test_order_key(). */
typedef struct
{
  CwValue value;
  CwText order;
} CwTestPoint;

/* After every order key. */
#define CW_ORDER_LAST "\xff"

/* One alternative. */
typedef struct
{
  CwPartKind kind;
  CwText key;
  CwTestPoint from, until; /* a range holds the first, but not the second */
} CwTestPart;

/* It holds where some part does or, if negated, where none does. */
typedef struct
{
  gboolean negated;
  guint n_parts;
  CwTestPart *parts;
  gboolean has_amount; /* a number other than 0, which is the same in every unit */
  CwUnits units;       /* of those numbers */
} CwTest;

typedef struct
{
  CwCellForm form;
  CwText key; /* empty in a typed column */
  CwValue value;
} CwTestedCell;

/* Reads the test that @row has in the column of the table's key @k. @arena keeps its parts. */
gboolean cw_test_parse (const CwRules *rules, guint row, guint k, CwArena *arena, CwTest *test,
                        GError **error);

static inline gboolean
cw_test_is_anything (const CwTest *test)
{
  return test->negated && test->n_parts == 0;
}

/* @cell, which needs CW_TEXT_SLACK, is of the data's column for the table's key @k. */
CwTestedCell cw_tested_cell_read (const CwRules *rules, guint k, CwText cell, CwArena *arena);

/* The same for a typed column alone. Dates count in nanoseconds. */
CwCellForm cw_test_read_value (const CwRules *rules, guint k, CwText cell, CwValue *value,
                               CwSpelling *spelling);

/* An unreadable cell passes no test, and fails none. This is for the others. */
gboolean cw_test_holds (const CwTest *test, const CwTestedCell *cell, CwArena *scratch);

/* Whether @test is sure to hold wherever @other does. */
gboolean cw_test_covers (const CwTest *test, const CwTest *other, CwArena *scratch);

/* Appends bytes that are the same for two spellings of one test, such as a|b and B | A. */
void cw_test_append_key (const CwTest *test, GString *key);

/* The text key of @text, with a byte that no text has for each star, so that stars are left to
 * wildcards. */
CwText cw_test_text_key (CwText text, CwSameness flags, CwArena *arena);

/* Bytes that sort as people order such keys: runs of digits count as numbers, and accents not at
 * all. */
CwText cw_test_order_key (CwText key, CwArena *arena);

int cw_test_point_compare (const CwTestPoint *a, const CwTestPoint *b);
