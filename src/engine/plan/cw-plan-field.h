#pragma once

#include "plan/cw-plan.h"

/* A field's step, and the names of the columns that it adds. */
typedef struct
{
  CwStep *step;
  GPtrArray *names; /* (element-type utf8) */
  GArray *types;    /* (element-type CwValueType): one for each name */
} CwCompiledField;

/* One of the columns that a field names, as cw_field_name_column() counts them. */
typedef struct
{
  CwField *field;
  guint index;
} CwMember;

/* Returns: (transfer full) (element-type CwMember): one for each input column, without a field
 * where it has none, and then those that make a column which the input lacks */
GArray *cw_plan_find_members (CwPlan *plan, CwStream *stream);

/* Compiles @member, which is on @column of the input of @stream, and adds to the stream's key. The
 * step's output column and slots are left to the caller. Returns FALSE where an error, here or
 * before, is in the way. */
gboolean cw_plan_compile_field (CwPlan *plan, CwStream *stream, CwMember member, guint column,
                                CwCompiledField *compiled);
void cw_compiled_field_clear (CwCompiledField *compiled);

/* As cw_schema_require() on the columns of @from, with the error placed on @node and @field. A
 * column that a broken node before has left out is no new problem. */
int cw_plan_require_column (CwPlan *plan, const CwStream *from, const char *name,
                            const char *setting, CwNode *node, const char *field);
