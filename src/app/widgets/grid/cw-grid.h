#pragma once

#include "table/cw-table.h"
#include "widgets/cw-scrollable.h"

/* A read-only view of a CwTable that draws only the cells in view. A GtkScrollable.
 *
 * Rows are always rows of the table, whichever are shown, and are numbered on screen by their line
 * in the file. Where the cell function has something new to say, queue a draw. Signals:
 *  "cursor-moved"
 *  "cell-activated" (guint row, guint column)
 */
#define CW_TYPE_GRID (cw_grid_get_type ())
G_DECLARE_FINAL_TYPE (CwGrid, cw_grid, CW, GRID, CwScrollable)

GtkWidget *cw_grid_new (void);

typedef enum
{
  CW_CELL_PLAIN,
  CW_CELL_CHANGED,
  CW_CELL_UNMATCHED,
  CW_CELL_WARNING,
  CW_CELL_DIMMED,
} CwCellMark;

typedef struct
{
  CwText text; /* starts as the table's cell */
  CwCellMark mark;
  CwText before; /* of a changed cell */
  char *tooltip; /* (nullable) (transfer full) */
} CwGridCell;

/* Sets a cell's text and look as it is drawn. Columns past the table's own are the extra ones. */
typedef void (*CwGridCellFunc) (guint row, guint column, CwGridCell *cell, gpointer user_data);

/* Keeps the scroll position, widths and cursor where they still apply. @rows, (nullable)
 * (element-type guint), lists the rows to show. */
void cw_grid_set_table (CwGrid *self, CwTable *table, GArray *rows);

/* Returns: (transfer none) (nullable): a cell function must check this where its owner learns of a
 * new table before the grid does, since a tooltip may be asked for at any time */
CwTable *cw_grid_get_table (CwGrid *self);
void cw_grid_set_cell_func (CwGrid *self, CwGridCellFunc func, gpointer user_data);

/* Columns that the cell function fills (hits, say). The first is shown before the table's own, and
 * the rest after them. */
void cw_grid_set_extra_columns (CwGrid *self, const char *const *titles);

/* The @order, (element-type guint), in which the columns of the next table are shown. */
void cw_grid_set_column_order (CwGrid *self, const GArray *order);

/* A second, dimmed line in a column's header: its type or its usage. */
void cw_grid_set_column_subtitle (CwGrid *self, guint column, const char *subtitle);

/* Draws these two lines in place of the column's name, which is still what is copied and spoken. */
void cw_grid_set_column_heading (CwGrid *self, guint column, const char *heading,
                                 const char *subtitle);

gboolean cw_grid_get_cursor (CwGrid *self, guint *row, guint *column);

/* Heads the menu with an item that activates the cell. @label is static. */
void cw_grid_set_activate_label (CwGrid *self, const char *label);

/* Points @popover at the cursor's cell or, where that is out of view, at the nearest edge. */
void cw_grid_point_at_cursor (CwGrid *self, GtkPopover *popover);

/* Moves the cursor and scrolls to it. */
void cw_grid_set_cursor (CwGrid *self, guint row, guint column);

/* The same, to the table's column that is shown first. */
void cw_grid_go_to_row (CwGrid *self, guint row);

/* Brings @n_columns from @column on into view, and leaves the cursor alone. */
void cw_grid_scroll_to_columns (CwGrid *self, guint column, guint n_columns);

/* Returns: (transfer full): the selected cells as a spreadsheet pastes them */
char *cw_grid_dup_selection (CwGrid *self, gboolean with_titles);
