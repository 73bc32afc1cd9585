#pragma once

#include "suggest/similar/cw-alphabets.h"
#include "suggest/similar/cw-word-counts.h"
#include "table/cw-table.h"

/* A field's distinct values, cut into words once for all searches. Immutable and shared. */
typedef struct
{
  CwTable *rows;
  guint column;
  CwNames *names; /* by row */
  CwWordCounts *words;
  CwAlphabets alphabets;
} CwValueNames;

/* Of the cells in @column of @rows. */
CwValueNames *cw_value_names_new (CwTable *rows, guint column);
CwValueNames *cw_value_names_ref (CwValueNames *values);
void cw_value_names_unref (CwValueNames *values);

static inline CwText
cw_value_names_get_text (const CwValueNames *values, guint value)
{
  return cw_table_get (values->rows, value, values->column);
}
