#include "config.h"

#include "widgets/grid/cw-grid-private.h"

static guint cursor_moved_signal, cell_activated_signal;

static gboolean
get_border (GtkScrollable *scrollable, GtkBorder *border)
{
  *border = (GtkBorder){ .top = CW_GRID (scrollable)->header_height };
  return TRUE;
}

static void
scrollable_init (GtkScrollableInterface *iface)
{
  iface->get_border = get_border;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (CwGrid, cw_grid, CW_TYPE_SCROLLABLE,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, scrollable_init))

static int
find_row (CwGrid *self, guint table_row)
{
  if (self->rows == NULL)
    return table_row < (guint) cw_grid_n_rows (self) ? (int) table_row : -1;
  for (guint i = 0; i < self->rows->len; i++)
    if (g_array_index (self->rows, guint, i) == table_row)
      return i;
  return -1;
}

static int
find_column (CwGrid *self, guint table_column)
{
  return table_column < self->columns->len ? self->places[table_column] : -1;
}

CwGridCell
cw_grid_get_cell (CwGrid *self, CwSpot spot)
{
  if (spot.row < 0)
    return (CwGridCell){ .text = cw_text (cw_grid_column (self, spot.column)->title) };

  guint row = cw_grid_table_row (self, spot.row);
  guint column = cw_grid_table_column (self, spot.column);
  CwGridCell cell = { .text = cw_text (NULL), .before = cw_text (NULL) };

  if (column < self->table->schema->n_columns)
    cell.text = cw_table_get (self->table, row, column);
  if (self->cell_func != NULL)
    self->cell_func (row, column, &cell, self->cell_data);
  return cell;
}

CwArea
cw_grid_get_selection (CwGrid *self)
{
  CwSpot a = self->anchor, b = self->cursor;

  if (!self->selected)
    return (CwArea){ .last = { -1, -1 } };
  return (CwArea){ { MIN (a.row, b.row), MIN (a.column, b.column) },
                   { MAX (a.row, b.row), MAX (a.column, b.column) } };
}

static CwSpot
clamp_spot (CwGrid *self, CwSpot spot)
{
  return (CwSpot){ MAX (0, MIN (spot.row, cw_grid_n_rows (self) - 1)),
                   MAX (0, MIN (spot.column, cw_grid_n_columns (self) - 1)) };
}

void
cw_grid_select (CwGrid *self, CwSpot anchor, CwSpot cursor)
{
  if (cw_grid_n_rows (self) == 0 || cw_grid_n_columns (self) == 0)
    return;

  cursor = clamp_spot (self, cursor);
  gboolean moved =
      !self->selected || cursor.row != self->cursor.row || cursor.column != self->cursor.column;
  self->selected = TRUE;
  self->anchor = clamp_spot (self, anchor);
  self->cursor = cursor;
  cw_scrollable_refresh (self);
  if (moved)
    {
      cw_grid_announce_cursor (self);
      g_signal_emit (self, cursor_moved_signal, 0);
    }
}

void
cw_grid_scroll_to (CwGrid *self, CwSpot spot)
{
  self->wanted = (CwArea){ spot, spot };
  cw_scrollable_refresh (self);
}

void
cw_grid_activate_cursor (CwGrid *self)
{
  guint row, column;
  if (cw_grid_get_cursor (self, &row, &column))
    g_signal_emit (self, cell_activated_signal, 0, row, column);
}

/* A bar that appears to explain a cell must not cover it. */
static void
keep_cursor_in_view (CwGrid *self, int height)
{
  int top = cw_grid_get_bounds (self, (CwSpot){ self->cursor.row, -1 }).y;

  if (self->selected && self->wanted.first.row < 0 && height < self->last_height &&
      top >= self->header_height && top < self->last_height)
    self->wanted.first.row = self->wanted.last.row = self->cursor.row;
  self->last_height = height;
}

static void
cw_grid_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CwGrid *self = CW_GRID (widget);

  cw_grid_update_layout (self);
  keep_cursor_in_view (self, height);
  cw_grid_configure_adjustments (self);
  cw_grid_allocate_proxies (self);
  if (self->menu != NULL)
    gtk_popover_present (GTK_POPOVER (self->menu));
}

static gboolean
cw_grid_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (CW_GRID (widget)->cell_proxies[0]);
}

static void
cw_grid_state_flags_changed (GtkWidget *widget, GtkStateFlags old)
{
  GTK_WIDGET_CLASS (cw_grid_parent_class)->state_flags_changed (widget, old);
  if ((old ^ gtk_widget_get_state_flags (widget)) & GTK_STATE_FLAG_FOCUS_WITHIN)
    gtk_widget_queue_draw (widget);
}

static void
cw_grid_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  CwGrid *self = CW_GRID (widget);

  GTK_WIDGET_CLASS (cw_grid_parent_class)->system_setting_changed (widget, setting);
  self->row_height = 0;
  self->widths_stale = TRUE;
  g_hash_table_remove_all (self->layouts);
  cw_scrollable_refresh (self);
}

static void
cw_grid_finalize (GObject *object)
{
  CwGrid *self = CW_GRID (object);

  g_clear_pointer (&self->table, cw_table_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  g_strfreev (self->extra_titles);
  g_array_unref (self->columns);
  g_array_unref (self->order);
  g_free (self->places);
  g_hash_table_unref (self->other_widths);
  g_hash_table_unref (self->layouts);
  g_hash_table_unref (self->old_layouts);
  g_ptr_array_unref (self->row_proxies);
  G_OBJECT_CLASS (cw_grid_parent_class)->finalize (object);
}

static void
cw_grid_class_init (CwGridClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->finalize = cw_grid_finalize;
  widget_class->size_allocate = cw_grid_size_allocate;
  widget_class->snapshot = cw_grid_snapshot;
  widget_class->grab_focus = cw_grid_grab_focus;
  widget_class->query_tooltip = cw_grid_query_tooltip;
  widget_class->state_flags_changed = cw_grid_state_flags_changed;
  widget_class->system_setting_changed = cw_grid_system_setting_changed;

  cursor_moved_signal = g_signal_new ("cursor-moved", CW_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);
  cell_activated_signal = g_signal_new ("cell-activated", CW_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL,
                                        NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);

  gtk_widget_class_set_css_name (widget_class, "datagrid");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
  cw_grid_install_actions (widget_class);
}

static void
cw_grid_init (CwGrid *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->old_layouts = g_hash_table_new_similar (self->layouts);
  self->other_widths = g_hash_table_new (NULL, NULL);
  self->order = g_array_new (FALSE, FALSE, sizeof (guint));
  self->resized_column = -1;
  self->wanted.first = (CwSpot){ -1, -1 };
  cw_grid_rebuild_columns (self);

  gtk_widget_add_css_class (widget, "view");
  gtk_widget_set_has_tooltip (widget, TRUE);
  cw_grid_add_controllers (self);
  cw_grid_add_proxies (self);
}

GtkWidget *
cw_grid_new (void)
{
  return g_object_new (CW_TYPE_GRID, NULL);
}

/* The cursor stays on its row if that is still shown. */
void
cw_grid_set_table (CwGrid *self, CwTable *table, GArray *rows)
{
  g_return_if_fail (CW_IS_GRID (self));

  guint row;
  gboolean had_cursor = cw_grid_get_cursor (self, &row, NULL);
  g_autoptr (CwTable) old_table = self->table;
  g_autoptr (GArray) old_rows = self->rows;

  self->table = table != NULL ? cw_table_ref (table) : NULL;
  self->rows = table != NULL && rows != NULL ? g_array_ref (rows) : NULL;
  cw_grid_rebuild_columns (self);

  CwSpot kept = { had_cursor ? find_row (self, row) : -1, self->cursor.column };
  if (kept.row != self->cursor.row)
    self->anchor = kept;
  self->selected = kept.row >= 0 && kept.column < cw_grid_n_columns (self);
  self->cursor = clamp_spot (self, kept);
  self->anchor = clamp_spot (self, self->anchor);
  self->resized_column = -1;
  gtk_accessible_update_relation (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_RELATION_ROW_COUNT,
                                  cw_grid_n_rows (self), GTK_ACCESSIBLE_RELATION_COL_COUNT,
                                  cw_grid_n_columns (self), -1);
  cw_scrollable_refresh (self);
}

CwTable *
cw_grid_get_table (CwGrid *self)
{
  g_return_val_if_fail (CW_IS_GRID (self), NULL);

  return self->table;
}

void
cw_grid_set_cell_func (CwGrid *self, CwGridCellFunc func, gpointer user_data)
{
  g_return_if_fail (CW_IS_GRID (self));

  self->cell_func = func;
  self->cell_data = user_data;
  self->widths_stale = TRUE;
  cw_scrollable_refresh (self);
}

void
cw_grid_set_extra_columns (CwGrid *self, const char *const *titles)
{
  g_return_if_fail (CW_IS_GRID (self));

  g_strfreev (self->extra_titles);
  self->extra_titles = g_strdupv ((GStrv) titles);
  cw_grid_set_table (self, self->table, self->rows);
}

void
cw_grid_set_column_order (CwGrid *self, const GArray *order)
{
  g_return_if_fail (CW_IS_GRID (self));

  g_array_set_size (self->order, 0);
  g_array_append_vals (self->order, order->data, order->len);
}

void
cw_grid_set_column_subtitle (CwGrid *self, guint column, const char *subtitle)
{
  g_return_if_fail (CW_IS_GRID (self));

  int shown = find_column (self, column);
  if (shown < 0 || g_strcmp0 (cw_grid_column (self, shown)->subtitle, subtitle) == 0)
    return;
  g_free (cw_grid_column (self, shown)->subtitle);
  cw_grid_column (self, shown)->subtitle = g_strdup (subtitle);
  self->widths_stale = TRUE;
  cw_scrollable_refresh (self);
}

void
cw_grid_set_column_heading (CwGrid *self, guint column, const char *heading, const char *subtitle)
{
  g_return_if_fail (CW_IS_GRID (self));

  int shown = find_column (self, column);
  if (shown < 0)
    return;
  g_free (cw_grid_column (self, shown)->heading);
  cw_grid_column (self, shown)->heading = g_strdup (heading);
  self->widths_stale = TRUE;
  cw_grid_set_column_subtitle (self, column, subtitle);
}

gboolean
cw_grid_get_cursor (CwGrid *self, guint *row, guint *column)
{
  g_return_val_if_fail (CW_IS_GRID (self), FALSE);

  if (self->selected && row != NULL)
    *row = cw_grid_table_row (self, self->cursor.row);
  if (self->selected && column != NULL)
    *column = cw_grid_table_column (self, self->cursor.column);
  return self->selected;
}

void
cw_grid_set_cursor (CwGrid *self, guint row, guint column)
{
  g_return_if_fail (CW_IS_GRID (self));

  CwSpot spot = { find_row (self, row), find_column (self, column) };
  if (spot.row < 0 || spot.column < 0)
    return;
  cw_grid_scroll_to (self, spot);
  cw_grid_select (self, spot, spot);
}

void
cw_grid_go_to_row (CwGrid *self, guint row)
{
  cw_grid_set_cursor (self, row, self->order->len > 0 ? g_array_index (self->order, guint, 0) : 0);
}

void
cw_grid_scroll_to_columns (CwGrid *self, guint column, guint n_columns)
{
  g_return_if_fail (CW_IS_GRID (self));

  self->wanted.first.column = find_column (self, column);
  self->wanted.last.column = self->wanted.first.column + n_columns - 1;
  cw_scrollable_refresh (self);
}
