#include "project/files/cw-table-kind.h"

#include "match/cw-rule-table.h"

static gboolean
has_column (const CwSchema *schema, CwUsage usage)
{
  return cw_schema_find (schema, cw_manual_schema ()->columns[CW_MANUAL_COLUMN (usage)].name) >= 0;
}

CwTableKind
cw_table_get_kind (const CwSchema *schema, CwMatch match)
{
  gboolean seeks = FALSE;
  for (CwUsage usage = CW_USAGE_VALUE; usage < CW_USAGE_WHEN; usage++)
    seeks |= has_column (schema, usage);
  if (seeks == (match == CW_MATCH_CONDITIONS) ||
      !(has_column (schema, CW_USAGE_REPLACE) || has_column (schema, CW_USAGE_SAME_AS)))
    return CW_TABLE_REFERENCE;
  return cw_schema_find (schema, "date") >= 0 ? CW_TABLE_SHARED : CW_TABLE_OF_RULES;
}
