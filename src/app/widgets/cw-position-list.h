#pragma once

#include <gtk/gtk.h>

/* A selection model whose items are mere positions. GTK rebuilds some 200 rows of widgets whenever
 * items change, which takes longer than a frame; so this model only ever changes its length, grows
 * a few rows at a time, and has the rows that exist filled again in place. */
#define CW_TYPE_POSITION_LIST (cw_position_list_get_type ())
G_DECLARE_FINAL_TYPE (CwPositionList, cw_position_list, CW, POSITION_LIST, GObject)

typedef GtkWidget *(*CwCreateRowFunc) (gpointer owner, int column);
typedef void (*CwFillRowFunc) (gpointer owner, GtkWidget *widget, guint position);

/* @owner must run the list's dispose before its own ends. */
CwPositionList *cw_position_list_new (CwCreateRowFunc create, CwFillRowFunc fill, gpointer owner);

/* Returns: (transfer full): a factory whose widgets are created for @column */
GtkListItemFactory *cw_position_list_create_factory (CwPositionList *self, int column);

/* Shows the list in a view of one column, which is one stop for the Tab key. */
void cw_position_list_attach (CwPositionList *self, GtkListView *view);

/* Also fills every row again. */
void cw_position_list_set_length (CwPositionList *self, guint length);
guint cw_position_list_get_length (CwPositionList *self);
void cw_position_list_refill (CwPositionList *self);

/* Scrolls @view to @position, whose widgets then exist. */
void cw_position_list_scroll_to (CwPositionList *self, GtkWidget *view, guint position);

/* Returns: (transfer none) (nullable) */
GtkWidget *cw_position_list_get_widget (CwPositionList *self, guint position, int column);

/* Finds the row that holds @widget. @column is (optional). */
gboolean cw_position_list_locate (CwPositionList *self, GtkWidget *widget, guint *position,
                                  int *column);

/* Returns: (transfer none): the selected positions, those that the list has yet to grow to too */
GtkBitset *cw_position_list_get_selected (CwPositionList *self);
