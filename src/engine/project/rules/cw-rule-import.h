#pragma once

#include "match/cw-rule-table.h"
#include "project/cw-field.h"

/* Giving a field manual rules from a file or from its data. */

/* Makes @rules the field's, unless they are more than a field may have. */
gboolean cw_field_store_rules (CwField *field, CwTable *rules, GError **error);

/* Puts @rules after the field's own or, unless @append, in their place. The field's match then
 * changes if it would use none of them. */
gboolean cw_field_import_rules (CwField *field, CwTable *rules, gboolean append, GError **error);

/* Proposes the @usages of an imported @table, for cw_manual_rules_from_table(). @data is
 * (nullable): the first rows of the field's input. */
void cw_manual_rules_suggest_usages (const CwTable *table, const CwTable *data, CwUsage *usages);

/* Returns: (transfer full): a rule that keeps each of @values, a table of one column, but for those
 * that @field has a rule for */
CwTable *cw_field_make_rules_for_values (CwField *field, const CwTable *values, CwValueType type,
                                         const CwNotation *notation);
