#pragma once

#include "widgets/grid/cw-grid.h"

/* The room before a cell's text also holds its mark. */
#define CW_GRID_PAD_START 16
#define CW_GRID_PAD_END 10
#define CW_GRID_MIN_WIDTH 40

/* A place on screen: the nth row and the nth column shown. */
typedef struct
{
  int row;
  int column;
} CwSpot;

/* From @first to @last, both included; empty where @last is before @first. */
typedef struct
{
  CwSpot first;
  CwSpot last;
} CwArea;

typedef struct
{
  guint index; /* in the table's numbering, where the extra columns come last */
  char *title;
  char *heading; /* (nullable): drawn in its place */
  char *subtitle;
  int x; /* from the first column's edge */
  int width;
  int natural; /* the width that would cut nothing off */
  int heading_width;
  gboolean user_sized;
} CwGridColumn;

struct _CwGrid
{
  CwScrollable parent_instance;

  CwTable *table;
  GArray *rows;
  GStrv extra_titles;
  CwGridCellFunc cell_func;
  gpointer cell_data;

  GArray *columns; /* (element-type CwGridColumn), as shown */
  GArray *order;   /* (element-type guint): of the table's columns, if it has as many */
  int *places;     /* where each column is shown */
  gboolean widths_stale;
  int row_height; /* 0 until the font is measured */
  int text_height;
  int header_height;
  int gutter_width;
  int view_width;             /* that the columns were widened for */
  float ascii_widths[2][128]; /* plain, then bold; 0 until measured */
  GHashTable *other_widths;   /* in Pango units, by twice the character, plus one for bold */

  gboolean selected;
  CwSpot cursor;
  CwSpot anchor;
  CwArea wanted; /* to scroll to at the next allocation */
  CwArea kept;   /* its columns stay in view as the width changes, until the user scrolls away */
  double kept_offset;
  int last_height;

  int resized_column; /* -1 unless a drag resizes one */
  int resized_from;
  CwSpot pressed;
  GtkWidget *menu;
  const char *activate_label; /* (nullable) */

  GHashTable *layouts; /* the text of this frame and the one before */
  GHashTable *old_layouts;

  GPtrArray *row_proxies;
  GtkWidget *cell_proxies[2];
};

static inline int
cw_grid_n_rows (CwGrid *self)
{
  return self->table == NULL ? 0 : self->rows != NULL ? self->rows->len : self->table->n_rows;
}

static inline int
cw_grid_n_columns (CwGrid *self)
{
  return self->columns->len;
}

/* Whether @spot is not past the last row or column. */
static inline gboolean
cw_grid_reaches (CwGrid *self, CwSpot spot)
{
  return spot.row < cw_grid_n_rows (self) && spot.column < cw_grid_n_columns (self);
}

static inline guint
cw_grid_table_row (CwGrid *self, int row)
{
  return self->rows != NULL ? g_array_index (self->rows, guint, row) : (guint) row;
}

static inline guint
cw_grid_line (CwGrid *self, int row)
{
  return cw_table_get_line (self->table, cw_grid_table_row (self, row));
}

static inline CwGridColumn *
cw_grid_column (CwGrid *self, int column)
{
  return &g_array_index (self->columns, CwGridColumn, column);
}

static inline guint
cw_grid_table_column (CwGrid *self, int column)
{
  return cw_grid_column (self, column)->index;
}

static inline void
cw_grid_cell_clear (CwGridCell *cell)
{
  g_free (cell->tooltip);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwGridCell, cw_grid_cell_clear)

static inline CwText
cw_grid_column_heading (const CwGridColumn *column)
{
  return cw_text (column->heading != NULL ? column->heading : column->title);
}

/* cw-grid.c. The cells of row -1 are the titles. */
CwGridCell cw_grid_get_cell (CwGrid *self, CwSpot spot);
CwArea cw_grid_get_selection (CwGrid *self);
void cw_grid_select (CwGrid *self, CwSpot anchor, CwSpot cursor);
void cw_grid_scroll_to (CwGrid *self, CwSpot spot);
void cw_grid_activate_cursor (CwGrid *self);

/* cw-grid-layout.c. Row and column -1 are the header and the row numbers. */
void cw_grid_rebuild_columns (CwGrid *self);
void cw_grid_update_layout (CwGrid *self);
void cw_grid_resize_column (CwGrid *self, int column, int width);
void cw_grid_fit_column (CwGrid *self, int column);
void cw_grid_configure_adjustments (CwGrid *self);
CwArea cw_grid_get_view (CwGrid *self);
GdkRectangle cw_grid_get_bounds (CwGrid *self, CwSpot spot);
CwSpot cw_grid_spot_at (CwGrid *self, double x, double y);

/* cw-grid-draw.c */
void cw_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* cw-grid-input.c */
void cw_grid_install_actions (GtkWidgetClass *widget_class);
void cw_grid_add_controllers (CwGrid *self);

/* cw-grid-accessible.c */
void cw_grid_add_proxies (CwGrid *self);
void cw_grid_allocate_proxies (CwGrid *self);
void cw_grid_announce_cursor (CwGrid *self);
gboolean cw_grid_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard,
                                GtkTooltip *tooltip);
