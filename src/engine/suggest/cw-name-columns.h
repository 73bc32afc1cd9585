#pragma once

#include "match/cw-rule-table.h"

/* What a column of a replacement table tells about its row. */
typedef enum
{
  CW_COLUMN_VALUE,      /* the field matches it */
  CW_COLUMN_VALUE_CODE, /* the same, but it has codes where another value column has names */
  CW_COLUMN_NAME,       /* another name, such as the official one */
  CW_COLUMN_CODE,       /* it counts only when equal */
  CW_COLUMN_FACT,       /* something else that singles the row out, such as its capital */
  CW_COLUMN_UNHELPFUL,
} CwColumnRole;

static inline gboolean
cw_column_has_values (CwColumnRole role)
{
  return role == CW_COLUMN_VALUE || role == CW_COLUMN_VALUE_CODE;
}

static inline gboolean
cw_column_has_codes (CwColumnRole role)
{
  return role == CW_COLUMN_CODE || role == CW_COLUMN_VALUE_CODE;
}

/* Judges each column of @rules by its header, and by its cells in some of the @rows, which are
 * (element-type guint32). Returns: (transfer full) (array): a role for each column */
CwColumnRole *cw_judge_columns (const CwRuleTable *rules, const GArray *rows);
