#pragma once

#include "project/edits/cw-row-edit.h"
#include "project/files/cw-shared-table.h"

/* What is written of a rule: its cells, then these, then its tests. */
enum
{
  DATE = CW_MANUAL_N_COLUMNS,
  NOTE,
  N_PARTS,
};

#define WHEN CW_MANUAL_COLUMN (CW_USAGE_WHEN)
#define SAME_AS CW_MANUAL_COLUMN (CW_USAGE_SAME_AS)
#define REPLACE CW_MANUAL_COLUMN (CW_USAGE_REPLACE)

/* Rules on their way into a shared table. */
typedef struct
{
  CwSharing *sharing;
  const CwTable *rules, *tests;
  const CwFieldOptions *options;
  const char *date, *note;
  const char *name; /* of the file */

  const CwTable *table; /* as it was read */
  char delimiter;
  int *columns; /* where each part goes, or -1 */

  /* As it is to be. */
  CwSchema *schema;
  CwColumn **cells;
  GArray *origins; /* (element-type guint) */
  CwRuleTable *result;
} CwAddition;

static inline gboolean
cw_addition_has_conditions (const CwAddition *addition)
{
  return addition->options->match == CW_MATCH_CONDITIONS;
}

/* Columns */

/* Sets the schema and the columns, for the table or, while that is NULL, for a new file. */
gboolean cw_addition_place_columns (CwAddition *addition, GError **error);

/* The usage that the project gives a @column of the table. */
CwUsage cw_addition_get_usage (const CwAddition *addition, guint column);

/* Returns: (transfer full): the usage that the rules need for each column of the schema */
CwUsage *cw_addition_list_usages (const CwAddition *addition);

/* One more row of the cells */

void cw_addition_put_old_row (const CwAddition *addition, guint row);
void cw_addition_put_heading (const CwAddition *addition, guint row);

/* A rule as it goes to one row. */
typedef struct
{
  guint rule;
  const char *field; /* that the row is for, in a codebook */
  guint model;       /* the row that all its results are copied from, or CW_NO_ROW */
} CwNewRow;

/* It takes the place of the row @origin, which may be CW_NO_ROW. */
gboolean cw_addition_put_rule (const CwAddition *addition, CwNewRow row, guint origin,
                               GError **error);

/* All rows of the cells */

gboolean cw_addition_put_conditions (const CwAddition *addition, GError **error);
gboolean cw_addition_merge_rules (const CwAddition *addition, GError **error);
