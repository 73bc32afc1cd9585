#pragma once

#include "widgets/cw-scrollable.h"

/* A list of rows of one height that has widgets only for those in view. It has no selection: its
 * rows hold the controls. Use it in place of CwPositionList where rows are costly to fill: a
 * GtkListView fills two hundred at each jump, which can stall the window for over 50 ms. */
#define CW_TYPE_LAZY_LIST (cw_lazy_list_get_type ())
G_DECLARE_FINAL_TYPE (CwLazyList, cw_lazy_list, CW, LAZY_LIST, CwScrollable)

typedef GtkWidget *(*CwRowMakeFunc) (gpointer user_data);
typedef void (*CwRowBindFunc) (GtkWidget *row, guint position, gpointer user_data);

void cw_lazy_list_set_funcs (CwLazyList *self, CwRowMakeFunc make, CwRowBindFunc bind,
                             gpointer user_data);

/* Binds the rows in view again, whether or not their number is new. */
void cw_lazy_list_set_n_rows (CwLazyList *self, guint n_rows);

/* The positions that have widgets. */
void cw_lazy_list_get_bound (CwLazyList *self, guint *first, guint *n);

/* Returns: the position of the row that holds @widget */
guint cw_lazy_list_get_position (CwLazyList *self, GtkWidget *widget);

/* Returns: (transfer none) (nullable): the row, now in view */
GtkWidget *cw_lazy_list_reveal (CwLazyList *self, guint position);
