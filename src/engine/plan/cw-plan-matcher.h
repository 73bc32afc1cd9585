#pragma once

#include "plan/cw-plan.h"

/* The warnings of one kind that are listed for a table. */
#define CW_MOST_NOTES 20

/* One field on its way into a plan. */
typedef struct
{
  CwPlan *plan;
  CwStream *stream;
  CwField *field;
  const CwFieldOptions *options;
  const CwColumnInfo *column;
  const CwNotation *notation;

  /* Of the table at hand. */
  CwRuleTable *rules;
  CwMatcher *matcher;
} CwFieldCompiler;

/* Takes over @error, and adds it to the plan as the field's. Returns FALSE. */
gboolean cw_field_compiler_report (CwFieldCompiler *compiler, GError *error);

/* Returns: (nullable): for a @column of the input that is text only because nobody has declared its
 * type, the key that would */
const char *cw_field_compiler_find_type_key (const CwFieldCompiler *compiler,
                                             const CwColumnInfo *column);

/* Says that @n warnings are not listed. That is placed on the @row of the first of them, so that it
 * shows only where the listed ones do. */
void cw_field_compiler_report_more (CwFieldCompiler *compiler, guint n, const CwRuleTable *rules,
                                    guint row);

/* Takes over @rules, sets them up for the field, and adds to its stream's key.
 * Returns: (transfer full) (nullable): NULL where an error is in the way */
CwMatcher *cw_field_compiler_obtain_matcher (CwFieldCompiler *compiler, CwRuleTable *rules);
