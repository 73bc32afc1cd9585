#pragma once

#include <adwaita.h>

#include "widgets/cw-lazy-list.h"

#define CW_NO_POSITION G_MAXUINT

/* A list of CwValueRow with a cursor and a selection, which is one stop for the Tab key. Signals:
 *  "moved": the user has moved the cursor or changed the selection
 *  "activated": Enter, or a double click
 */
#define CW_TYPE_PICK_LIST (cw_pick_list_get_type ())
G_DECLARE_FINAL_TYPE (CwPickList, cw_pick_list, CW, PICK_LIST, AdwBin)

void cw_pick_list_set_up (CwPickList *self, gboolean multiple, CwRowBindFunc bind,
                          gpointer user_data);

/* Binds the rows again. @cursor may be CW_NO_POSITION. Takes over the (nullable) @selection, which
 * is else the cursor's row. */
void cw_pick_list_set_rows (CwPickList *self, guint n_rows, guint cursor, GtkBitset *selection);
void cw_pick_list_rebind (CwPickList *self);

/* Selects that row alone, as the user would, and scrolls to it. Does nothing past the last. */
void cw_pick_list_move_to (CwPickList *self, guint position);

/* Scrolls as little as shows that row. */
void cw_pick_list_reveal (CwPickList *self, guint position);

guint cw_pick_list_get_cursor (CwPickList *self);

/* Returns: (transfer none) */
GtkBitset *cw_pick_list_get_selection (CwPickList *self);
