#pragma once

#include <gio/gio.h>

#include "io/bytes/cw-audience.h"
#include "match/cw-rule-table.h"

/* "Rules" here are manual rules: a table laid out as cw_manual_schema(). Every table returned is
 * (transfer full), and no more than CW_MAX_MANUAL_RULES are ever returned as rules. */

typedef enum
{
  CW_RULE_FORM_FULL,  /* .csv: a header of the rule keys in use */
  CW_RULE_FORM_PAIRS, /* .txt, as Loginom has it: value, tab, new value; ? for an empty cell */
} CwRuleForm;

CwRuleForm cw_rule_form_for_path (const char *path);

/* Returns: (transfer full) (nullable): a sentence on the rules that @form cannot hold, and that an
 * export therefore leaves out; NULL where it holds them all */
char *cw_rule_file_describe_loss (const CwTable *rules, CwRuleForm form);

gboolean cw_rule_file_export (const CwTable *rules, const char *path, CwRuleForm form,
                              CwAudience audience, GError **error);

/* Reads either form as rules. Any other CSV file comes back as it is, with @needs_usages set: ask
 * which column is which (cw_suggest_usages() proposes), then call cw_manual_rules_from_table(). */
CwTable *cw_rule_file_import (const char *path, gboolean *needs_usages, GCancellable *cancellable,
                              GError **error);

/* Such a file with its first line as a row, for when that is a rule and no header. */
CwTable *cw_rule_file_read_headless (const char *path, GCancellable *cancellable, GError **error);

/* @usages has one entry for each column of @table. Several value columns give a rule for each
 * filled cell; info columns are left out. */
CwTable *cw_manual_rules_from_table (const CwTable *table, const CwUsage *usages, GError **error);

/* Cells copied in a spreadsheet, of which at most @n_usages columns may be filled. */
CwTable *cw_pasted_cells_read (const char *text, guint n_usages, GError **error);

/* Takes off the mark that keeps a spreadsheet from reading @cell as a formula. */
CwText cw_pasted_cell_unmark (CwText cell);

/* Rules from cells copied in a spreadsheet, whose columns mean @usages from left to right. Fewer
 * columns leave the rest empty; more are an error. */
CwTable *cw_manual_rules_from_text (const char *text, const CwUsage *usages, guint n_usages,
                                    GError **error);

/* Returns: (transfer full): the columns @usages of @rules, as a spreadsheet would copy them */
char *cw_manual_rules_to_text (const CwTable *rules, const CwUsage *usages, guint n_usages);
