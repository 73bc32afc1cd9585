#pragma once

#include <adwaita.h>

#include "editors/replace/cw-replace-context.h"
#include "project/rules/cw-rule-edits.h"

/* A field's manual rules as a spreadsheet: a cursor, cells that edit in place, and a last row in
 * which typing adds a rule. Each key press is an edit of the field.
 *
 * The signal "selection-changed" follows the selected rows. Its keys and buttons activate the
 * actions of the manual page. */
#define CW_TYPE_RULE_SHEET (cw_rule_sheet_get_type ())
G_DECLARE_FINAL_TYPE (CwRuleSheet, cw_rule_sheet, CW, RULE_SHEET, AdwBin)

void cw_rule_sheet_set_context (CwRuleSheet *self, CwReplaceContext *context);

/* The same sheet for the connected table on show, which must be editable. Of a wide table it has
 * the used columns, @column, and a few others. */
CwRuleSheet *cw_rule_sheet_new_for_table (CwReplaceContext *context, guint column);
CwUsage cw_rule_sheet_find_table_column (CwRuleSheet *self, guint column);

/* Moves the cursor's row up (-1) or down (1). It is not at that end, and no filter is set. */
void cw_rule_sheet_move_table_row (CwRuleSheet *self, int step);

CwColumnSet cw_rule_sheet_get_columns (CwRuleSheet *self);

/* Asks for those columns, in this field alone. */
void cw_rule_sheet_show_dates (CwRuleSheet *self, gboolean show);

/* The cursor's row is the context's rule. */
CwUsage cw_rule_sheet_get_cursor_column (CwRuleSheet *self);

/* Returns: (transfer none) (nullable) */
GtkWidget *cw_rule_sheet_get_cursor_cell (CwRuleSheet *self);

/* Returns: (transfer full) (element-type guint): the selected rules, in order */
GArray *cw_rule_sheet_list_selected (CwRuleSheet *self);

/* Selects @n rules and puts the cursor on the first, in the column @usage if that is on show.
 * No filter may be set. */
void cw_rule_sheet_select (CwRuleSheet *self, const guint *rows, guint n, CwUsage usage);

/* Adds a test of the data's @column, and puts the cursor there. With @instead it changes the
 * cursor's test, which NULL for @column removes. */
void cw_rule_sheet_test_column (CwRuleSheet *self, const char *column, gboolean instead);

void cw_rule_sheet_delete_selected (CwRuleSheet *self);

/* Opens the cursor's cell for typing, with its text selected. */
void cw_rule_sheet_edit (CwRuleSheet *self);

/* Types @text: into the open cell at its caret, or else over the cursor's column of the
 * selected rules. */
void cw_rule_sheet_insert_text (CwRuleSheet *self, const char *text);
void cw_rule_sheet_set_text (CwRuleSheet *self, const char *text);

/* Copies the cursor's cell into the other selected rules. With @from_top it copies that of the
 * first of them or, where only one is selected, of the rule above. */
void cw_rule_sheet_fill (CwRuleSheet *self, gboolean from_top);

/* One selected row copies the cursor's cell; several copy their rules, as a spreadsheet would. */
void cw_rule_sheet_copy (CwRuleSheet *sheet, gboolean cut);

/* Plain text goes into the selected cells, one column fills down from it, and several columns
 * become new rules after it. */
void cw_rule_sheet_paste (CwRuleSheet *sheet);

/* Does what a key does. Returns FALSE where it means nothing to the sheet. */
gboolean cw_rule_sheet_press_key (CwRuleSheet *self, guint keyval, GdkModifierType state);
