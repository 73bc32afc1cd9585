#pragma once

#include <math.h>

#include "table/cw-arena.h"

/* In rising order of how sure it is to be text. */
typedef enum
{
  CW_XLS_GIVES_TRUTH,
  CW_XLS_GIVES_NUMBER, /* or an error, or an empty cell */
  CW_XLS_GIVES_UNKNOWN,
  CW_XLS_GIVES_TEXT,
} CwXlsGives;

/* Rows and columns count from 0. */
typedef struct
{
  guint sheet;
  guint16 top, bottom, left, right;
} CwXlsRange;

/* What is known of a formula's value, or of a part's. Whatever spreadsheet programs may disagree
 * on is left unknown. */
typedef struct
{
  CwXlsGives gives;
  double number; /* NAN unless it is known */
  CwText text;   /* NULL unless it is known; an empty cell has both */
  gboolean is_range;
  CwXlsRange range;
  CwText function; /* its name, if the file calls one by name */
} CwXlsValue;

#define CW_XLS_VALUE(gives) ((CwXlsValue){ CW_XLS_GIVES_##gives, NAN })
#define CW_XLS_EMPTY_VALUE ((CwXlsValue){ CW_XLS_GIVES_NUMBER, 0, { "", 0 } })

/* In the order of their tokens. */
typedef enum
{
  CW_XLS_ADD = 3,
  CW_XLS_SUBTRACT,
  CW_XLS_MULTIPLY,
  CW_XLS_DIVIDE,
  CW_XLS_RAISE,
  CW_XLS_JOIN,
  CW_XLS_LESS,
  CW_XLS_LESS_OR_EQUAL,
  CW_XLS_EQUAL,
  CW_XLS_MORE_OR_EQUAL,
  CW_XLS_MORE,
  CW_XLS_UNEQUAL,
} CwXlsOperator;

/* Where the texts of values are kept. Past @room bytes they are unknown. */
typedef struct
{
  CwArena arena;
  gsize room;
} CwXlsTexts;

CwXlsValue cw_xls_value_operate (CwXlsOperator sign, const CwXlsValue operands[2],
                                 CwXlsTexts *texts);

/* @function is its number in the file. */
CwXlsValue cw_xls_value_call (guint function, const CwXlsValue *arguments, guint n,
                              CwXlsTexts *texts);

/* The number of arguments that the file does not state for @function, or G_MAXUINT. */
guint cw_xls_function_count_arguments (guint function);
