#pragma once

#include <gio/gio.h>

/* @target is (nullable), and may be floating. */
void cw_menu_add (GMenu *menu, const char *label, const char *action, GVariant *target);

/* Returns: (transfer none): a new section at the end of @menu; @title is (nullable) */
GMenu *cw_menu_add_section (GMenu *menu, const char *title);

/* Returns: (transfer full): the user's @name, cut short and with no underscore a mnemonic */
char *cw_menu_label_for_name (const char *name);
