/* The rules of matching as plain loops over the rules, to hold the indexes against. */

#pragma once

#include "match/cw-field-options.h"

typedef struct
{
  const char *values[2], *regex, *low, *high, *wildcard, *from, *until, *replace;

  /* (nullable): both bounds as the low cell has them, such as 1-5 or >5. Then high is empty. */
  const char *written;
} PlainRow;

typedef struct
{
  const PlainRow *rows;
  int n_rows;
  int n_manual; /* the first rows are the field's own */
  CwValueType type;
  const CwFieldOptions *options;
} PlainField;

typedef struct
{
  int rule;
  GString *value;
  GArray *more_hits; /* (element-type int) */
} PlainResult;

/* @result comes with no rule and the cell for its value. Dates are all written like 2024-03-31. */
void plain_match_cell (const PlainField *field, const char *cell, const char *day,
                       PlainResult *result);
void plain_match_words (const PlainField *field, const char *cell, PlainResult *result);

typedef enum
{
  PLAIN_IN_FORCE, /* every row that is */
  PLAIN_EQUAL,
  PLAIN_PATTERN,
  PLAIN_RANGE,
  PLAIN_DEFAULT,
  PLAIN_KEYWORD, /* of words with single spaces between them */
} PlainStep;

/* The rows of one table that fit @cell at @step, if the match has it, in the order they win.
 * Returns: (transfer full) (element-type int) */
GArray *plain_match_list (const PlainField *field, const char *cell, const char *day,
                          PlainStep step);
