#pragma once

#include "table/cw-table.h"

typedef enum
{
  CW_STANDARD_COUNTRIES,
  CW_STANDARD_SUBDIVISIONS,
  CW_STANDARD_CURRENCIES,
  CW_STANDARD_LANGUAGES,
  CW_N_STANDARDS,
} CwStandard;

typedef struct
{
  CwStandard standard;
  const char *language; /* (nullable): of further names; NULL for the user's */
  const char *country;  /* (nullable): the two-letter code of the one whose subdivisions to list */
} CwStandardOptions;

/* "countries" and so on. */
const char *cw_standard_get_name (CwStandard standard);

/* A row for each entry of the standard, with its names and codes, one to a cell. The columns of
 * names in another language end in its code, as name_de. Blocks.
 * Returns: (transfer full) (nullable) */
CwTable *cw_standard_table_new (const CwStandardOptions *options, GError **error);

/* Returns: (transfer full) */
GString *cw_standard_table_to_csv (const CwTable *table);
