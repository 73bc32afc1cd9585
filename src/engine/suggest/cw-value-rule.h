#pragma once

#include "match/cw-field-options.h"
#include "match/cw-rule-table.h"

/* A cell of a column of @type as a manual rule spells it: numbers with a point and no thousands
 * mark, dates as 2024-03-31. Any other cell stays as it is, and so does an amount such as $5 or 8%,
 * since a rule with the very text always wins.
 * Returns: (transfer full) */
char *cw_spell_for_rule (CwText cell, CwValueType type, const CwNotation *notation);

/* Whether a manual rule can single out @cell under the field's match. */
gboolean cw_value_can_have_rule (CwText cell, const CwFieldOptions *options);

/* That rule, as a table of one row. With NULL for @new_value, the cell is its own new value.
 * Returns: (transfer full) */
CwTable *cw_rule_for_value (CwText cell, const char *new_value, CwValueType type,
                            const CwNotation *notation);

/* The manual @rules after the field's match or type has changed: each that sought one value seeks
 * it in the cells that are read now. The others stay as they are.
 * Returns: (transfer full) */
CwTable *cw_manual_rules_carry_over (const CwTable *rules, const CwFieldOptions *options,
                                     CwValueType type);
