#pragma once

#include "match/cw-field-options.h"
#include "table/cw-schema.h"

/* Whose rows a table holds, as the names of its columns tell. */
typedef enum
{
  CW_TABLE_REFERENCE,
  CW_TABLE_OF_RULES, /* its columns have the keys of manual rules, as in an exported file */
  CW_TABLE_SHARED,   /* and a "date" too: manual rules were moved there, and more may follow */
} CwTableKind;

/* For a field with that @match. A table of conditions names its tests after the data's columns. */
CwTableKind cw_table_get_kind (const CwSchema *schema, CwMatch match);
