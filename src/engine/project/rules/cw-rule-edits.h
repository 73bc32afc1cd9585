#pragma once

#include "match/cw-field-options.h"
#include "match/cw-rule-table.h"

/* Edits of manual rules. Every table returned is new, and (transfer full). */

/* A set of usages: the columns of the manual table. */
typedef guint CwColumnSet;
#define CW_COLUMN_BIT(usage) (1U << (usage))
#define CW_DATE_COLUMNS (CW_COLUMN_BIT (CW_USAGE_VALID_FROM) | CW_COLUMN_BIT (CW_USAGE_VALID_UNTIL))

#define CW_SOUGHT_COLUMNS (CW_COLUMN_BIT (CW_USAGE_WHEN + 1) - CW_COLUMN_BIT (CW_USAGE_VALUE))

/* The columns in which any rule has text. */
CwColumnSet cw_manual_rules_get_filled (const CwTable *rules);

/* The columns that apply to a field of @type. Patterns and dates are among them where a rule has
 * one, or they are in @requested. */
CwColumnSet cw_manual_rules_get_columns (const CwTable *rules, const CwFieldOptions *options,
                                         CwValueType type, CwColumnSet requested);

/* @match, unless that would use none of the cells that @rules seek. */
CwMatch cw_manual_rules_suggest_match (const CwTable *rules, CwMatch match);

/* Lists @columns from left to right in @usages, which has room for CW_MANUAL_N_COLUMNS. */
guint cw_column_set_list (CwColumnSet columns, CwUsage *usages);

const char *cw_manual_rules_column_title (CwUsage usage, CwMatch match);

/* An empty cell for the row past the last. */
CwText cw_manual_rules_get_cell (const CwTable *rules, guint row, CwUsage usage);

/* What a rule seeks in columns that are not on show, if it seeks nothing else: such a rule is left
 * over from another match, and is not used. */
CwText cw_manual_rules_find_unused (const CwTable *rules, guint row, CwColumnSet columns);

/* What an empty cell means, in a word or two.
 * Returns: (nullable) */
const char *cw_manual_rules_explain_empty (const CwTable *rules, guint row, CwUsage usage,
                                           CwMatch match, CwColumnSet columns);

/* Setting a cell of the row past the last adds that row. A rule has one result, so text in "same
 * as" clears the new value, and the other way round. */
CwTable *cw_manual_rules_with_cell (const CwTable *rules, guint row, CwUsage usage,
                                    const char *text);

/* Puts @text in that column of all @rows (element-type guint), which are in order. */
CwTable *cw_manual_rules_fill (const CwTable *rules, const GArray *rows, CwUsage usage,
                               CwText text);

/* Makes the rule's value its pattern, or else its pattern its value. */
CwTable *cw_manual_rules_with_kind (const CwTable *rules, guint row, gboolean pattern);

/* @rows (element-type guint) are in order. */
CwTable *cw_manual_rules_without (const CwTable *rules, const GArray *rows);

/* Moves @rows one up (-1) or down (1), and renumbers them. None is at that end already. */
CwTable *cw_manual_rules_move (const CwTable *rules, GArray *rows, int step);

/* Pastes cells from a spreadsheet at the cursor, which is at @row and @usage. One column of them
 * overwrites the cursor's column. More become new rules below the cursor, or in place of a blank
 * rule: two are the first of @columns and the new value; three, in a table of ranges, are low, high
 * and new value; more are @columns. @row and @n_rows are set to where the cells went. */
CwTable *cw_manual_rules_paste (const CwTable *rules, const char *text, CwColumnSet columns,
                                CwUsage usage, guint *row, guint *n_rows, GError **error);

/* The last step of that: of the @pasted rules, the one column @usage or, for none, all of them. */
CwTable *cw_manual_rules_place (const CwTable *rules, const CwTable *pasted, CwUsage usage,
                                guint *row);
