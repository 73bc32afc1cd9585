#pragma once

#include <gtk/gtk.h>

#include "table/cw-text.h"

/* One cell of the manual table: a line of text, which can take the focus and lend its room to the
 * table's one entry and one drop-down button. */
#define CW_TYPE_RULE_CELL (cw_rule_cell_get_type ())
G_DECLARE_FINAL_TYPE (CwRuleCell, cw_rule_cell, CW, RULE_CELL, GtkBox)

GtkWidget *cw_rule_cell_new (int column, gboolean numeric);
int cw_rule_cell_get_column (CwRuleCell *self);

/* @style is a static CSS class. It and @icon_name are (nullable). */
void cw_rule_cell_set_text (CwRuleCell *self, CwText text, const char *style);
void cw_rule_cell_set_icon (CwRuleCell *self, const char *icon_name);

/* A small line below the text, or NULL for none. */
void cw_rule_cell_set_caption (CwRuleCell *self, const char *caption);

/* Takes @guest from whichever cell has it, or gives it up. An editable hides the text. */
void cw_rule_cell_host (CwRuleCell *self, GtkWidget *guest, gboolean hosted);
