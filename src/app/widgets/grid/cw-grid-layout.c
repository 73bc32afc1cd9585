/* Where a grid's rows and columns lie. */

#include "config.h"

#include "widgets/cw-visible-text.h"
#include "widgets/grid/cw-grid-private.h"

#include <math.h>

#define ROW_PADDING 8
#define WIDEST_BY_ITSELF 280
#define WIDEST_WHEN_NARROW 168
#define WIDEST_FITTED 1200
#define SAMPLED_CELLS 4000
#define WIDEST_HEADING 420

static void
clear_column (gpointer data)
{
  CwGridColumn *column = data;
  g_free (column->title);
  g_free (column->heading);
  g_free (column->subtitle);
}

static guint
get_index_at (CwGrid *self, guint place, guint n_before)
{
  guint n = self->table->schema->n_columns;

  if (place < n_before)
    return n + place;
  if (place >= n_before + n)
    return place;
  return self->order->len == n ? g_array_index (self->order, guint, place - n_before)
                               : place - n_before;
}

/* A column of the same title keeps its width and subtitle. */
void
cw_grid_rebuild_columns (CwGrid *self)
{
  g_autoptr (GArray) old = self->columns;
  g_autoptr (GHashTable) by_title = g_hash_table_new (g_str_hash, g_str_equal);

  self->columns = g_array_new (FALSE, TRUE, sizeof (CwGridColumn));
  g_array_set_clear_func (self->columns, clear_column);
  self->widths_stale = TRUE;
  if (self->table == NULL)
    return;

  for (guint i = 0; i < old->len; i++)
    g_hash_table_insert (by_title, g_array_index (old, CwGridColumn, i).title,
                         &g_array_index (old, CwGridColumn, i));

  const CwSchema *schema = self->table->schema;
  guint n_extra = self->extra_titles != NULL ? g_strv_length (self->extra_titles) : 0;
  self->places = g_renew (int, self->places, n_extra + schema->n_columns);
  for (guint i = 0; i < n_extra + schema->n_columns; i++)
    {
      guint index = get_index_at (self, i, MIN (n_extra, 1));
      const char *title = index < schema->n_columns ? schema->columns[index].name
                                                    : self->extra_titles[index - schema->n_columns];
      const CwGridColumn *same = g_hash_table_lookup (by_title, title);
      CwGridColumn column = same != NULL ? *same : (CwGridColumn){ 0 };

      self->places[index] = (int) i;
      column.index = index;
      column.title = g_strdup (title);
      column.heading = g_strdup (column.heading);
      column.subtitle = g_strdup (column.subtitle);
      g_array_append_val (self->columns, column);
    }
}

static void
measure_font (CwGrid *self)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0");

  memset (self->ascii_widths, 0, sizeof self->ascii_widths);
  g_hash_table_remove_all (self->other_widths);
  pango_layout_get_pixel_size (layout, NULL, &self->text_height);
  self->row_height = self->text_height + ROW_PADDING;
}

/* In Pango units, with the features that it is drawn with. */
static int
measure_text (CwGrid *self, const char *text, int length, gboolean bold)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int width;

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  if (bold)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_text (layout, text, length);
  pango_layout_get_size (layout, &width, NULL);
  return width;
}

static double
get_character_width (CwGrid *self, const char *at, gboolean bold)
{
  gunichar character = g_utf8_get_char (at);
  gpointer width;

  if (character < 0x80)
    {
      float *known = &self->ascii_widths[bold][character];
      if (*known == 0)
        *known = (float) measure_text (self, at, 1, bold) / PANGO_SCALE;
      return *known;
    }

  /* There are thousands of wide characters, and one of them stands for all. */
  gpointer key = GUINT_TO_POINTER (2 * (g_unichar_iswide (character) ? 0 : character) + bold);
  if (!g_hash_table_lookup_extended (self->other_widths, key, NULL, &width))
    {
      width = GINT_TO_POINTER (measure_text (self, at, (int) (g_utf8_next_char (at) - at), bold));
      g_hash_table_insert (self->other_widths, key, width);
    }
  return (double) GPOINTER_TO_INT (width) / PANGO_SCALE;
}

/* With its padding. Shaping thousands of cells would take longer than drawing the few in view. */
static int
estimate_width (CwGrid *self, CwText text, gboolean bold)
{
  g_autofree char *shown = cw_visible_text (text, NULL);
  double width = 0;

  for (const char *at = shown; *at != '\0'; at = g_utf8_next_char (at))
    width += get_character_width (self, at, bold);
  return (int) ceil (width) + CW_GRID_PAD_START + CW_GRID_PAD_END + 4;
}

static int
natural_width (CwGrid *self, int index, int first_row, int n_rows)
{
  CwGridColumn *column = cw_grid_column (self, index);

  column->heading_width = estimate_width (self, cw_grid_column_heading (column), TRUE);

  int width = estimate_width (self, cw_text (column->subtitle), FALSE);
  for (int row = first_row; row < MIN (first_row + n_rows, cw_grid_n_rows (self)); row++)
    {
      g_auto (CwGridCell) cell = cw_grid_get_cell (self, (CwSpot){ row, index });
      int text_width = estimate_width (self, cell.text, cell.mark == CW_CELL_CHANGED);
      width = MAX (width, text_width);
    }
  return MAX (width, column->heading_width);
}

static void
place_columns (CwGrid *self)
{
  int x = 0;
  for (int i = 0; i < cw_grid_n_columns (self); i++)
    {
      cw_grid_column (self, i)->x = x;
      x += cw_grid_column (self, i)->width;
    }
}

/* Shares what the view has to spare among the columns that are cut short. */
static void
widen_columns (CwGrid *self)
{
  int spare = self->view_width - self->gutter_width - CW_GRID_PAD_START, n_wanting = 0;
  int widest = MAX (self->view_width / 3, WIDEST_BY_ITSELF);

  /* Behind an extra column, a narrow view should still hold two of the table's. */
  if (self->extra_titles != NULL)
    widest = CLAMP (self->view_width * 2 / 5, WIDEST_WHEN_NARROW, widest);

  for (int i = 0; i < cw_grid_n_columns (self); i++)
    {
      CwGridColumn *column = cw_grid_column (self, i);
      if (!column->user_sized)
        column->width =
            MIN (column->natural, MAX (widest, MIN (column->heading_width, WIDEST_HEADING)));
      spare -= column->width;
      n_wanting += !column->user_sized && column->natural > column->width;
    }
  while (spare >= n_wanting && n_wanting > 0)
    {
      int share = spare / n_wanting;
      for (int i = 0; i < cw_grid_n_columns (self); i++)
        {
          CwGridColumn *column = cw_grid_column (self, i);
          int more = column->user_sized ? 0 : MIN (share, column->natural - column->width);
          column->width += more;
          spare -= more;
          n_wanting -= more > 0 && column->width == column->natural;
        }
    }
  place_columns (self);
}

/* Columns only grow by themselves, so that the grid stays calm while rules are typed. */
void
cw_grid_update_layout (CwGrid *self)
{
  if (self->row_height == 0)
    measure_font (self);
  if (!self->widths_stale)
    return;
  self->widths_stale = FALSE;

  int n_sampled = CLAMP (SAMPLED_CELLS / MAX (1, cw_grid_n_columns (self)), 2, 200);
  self->header_height = self->row_height + 2;
  for (int i = 0; i < cw_grid_n_columns (self); i++)
    {
      CwGridColumn *column = cw_grid_column (self, i);
      int natural = column->user_sized ? 0 : natural_width (self, i, 0, n_sampled);

      column->natural = MAX (column->natural, MIN (natural, WIDEST_FITTED));
      if (column->subtitle != NULL)
        self->header_height = self->row_height + self->text_height - 2;
    }

  guint n_rows = self->table != NULL ? self->table->n_rows : 0;
  guint last_line = n_rows > 0 ? cw_table_get_line (self->table, n_rows - 1) : 0;
  int n_digits = (int) log10 (MAX (last_line, 10)) + 1;
  self->gutter_width =
      (int) ceil (n_digits * get_character_width (self, "0", FALSE)) + 2 * CW_GRID_PAD_END;
  widen_columns (self);
}

void
cw_grid_resize_column (CwGrid *self, int column, int width)
{
  cw_grid_column (self, column)->width = MAX (width, CW_GRID_MIN_WIDTH);
  cw_grid_column (self, column)->user_sized = TRUE;
  place_columns (self);
  cw_scrollable_refresh (self);
}

void
cw_grid_fit_column (CwGrid *self, int column)
{
  int width = natural_width (self, column, cw_grid_get_view (self).first.row, SAMPLED_CELLS);
  cw_grid_resize_column (self, column, MIN (width, WIDEST_FITTED));
}

static int
column_start (CwGrid *self, int column)
{
  int n = cw_grid_n_columns (self);

  if (column < n)
    return column < 0 ? -1 : cw_grid_column (self, column)->x;
  return n > 0 ? cw_grid_column (self, n - 1)->x + cw_grid_column (self, n - 1)->width : 0;
}

/* Scrolling on to @end stops where a whole column comes first, not a sliver of one. */
static int
round_end (CwGrid *self, int end, int page)
{
  int column = 0;

  if (end - page <= cw_scrollable_get_offset (CW_SCROLLABLE (self), GTK_ORIENTATION_HORIZONTAL))
    return end;
  while (column < cw_grid_n_columns (self) && column_start (self, column) < end - page)
    column++;
  return column_start (self, column) + page;
}

void
cw_grid_configure_adjustments (CwGrid *self)
{
  CwArea wanted = self->wanted;
  double row_height = self->row_height;
  int width = gtk_widget_get_width (GTK_WIDGET (self)) - self->gutter_width;
  int height = gtk_widget_get_height (GTK_WIDGET (self)) - self->header_height;

  if (self->view_width != gtk_widget_get_width (GTK_WIDGET (self)))
    {
      self->view_width = gtk_widget_get_width (GTK_WIDGET (self));
      widen_columns (self);
      if (wanted.first.column < 0 &&
          self->kept_offset ==
              cw_scrollable_get_offset (CW_SCROLLABLE (self), GTK_ORIENTATION_HORIZONTAL))
        {
          wanted.first.column = self->kept.first.column;
          wanted.last.column = self->kept.last.column;
        }
    }
  self->wanted = (CwArea){ { -1, -1 }, { -1, -1 } };
  cw_scrollable_configure (CW_SCROLLABLE (self), GTK_ORIENTATION_HORIZONTAL,
                           column_start (self, G_MAXINT) + CW_GRID_PAD_START, width,
                           column_start (self, wanted.first.column),
                           round_end (self, column_start (self, wanted.last.column + 1), width));
  if (wanted.first.column >= 0)
    {
      self->kept = wanted;
      self->kept_offset =
          cw_scrollable_get_offset (CW_SCROLLABLE (self), GTK_ORIENTATION_HORIZONTAL);
    }
  cw_scrollable_configure (CW_SCROLLABLE (self), GTK_ORIENTATION_VERTICAL,
                           cw_grid_n_rows (self) * row_height, height,
                           wanted.first.row * row_height, (wanted.last.row + 1) * row_height);
}

static gint64
scrolled (CwGrid *self, GtkOrientation orientation)
{
  return (gint64) cw_scrollable_get_offset (CW_SCROLLABLE (self), orientation);
}

GdkRectangle
cw_grid_get_bounds (CwGrid *self, CwSpot spot)
{
  GdkRectangle bounds = { 0, 0, self->gutter_width, self->header_height };

  if (spot.column >= 0)
    {
      bounds.x = self->gutter_width + cw_grid_column (self, spot.column)->x -
                 scrolled (self, GTK_ORIENTATION_HORIZONTAL);
      bounds.width = cw_grid_column (self, spot.column)->width;
    }
  if (spot.row >= 0)
    {
      bounds.y = self->header_height + (gint64) spot.row * self->row_height -
                 scrolled (self, GTK_ORIENTATION_VERTICAL);
      bounds.height = self->row_height;
    }
  return bounds;
}

/* Past the last row or column, gives their number. */
CwSpot
cw_grid_spot_at (CwGrid *self, double x, double y)
{
  CwSpot spot = { -1, -1 };

  cw_grid_update_layout (self);
  if (y >= self->header_height)
    {
      double offset = y - self->header_height + scrolled (self, GTK_ORIENTATION_VERTICAL);
      spot.row = MIN ((int) (offset / self->row_height), cw_grid_n_rows (self));
    }
  if (x >= self->gutter_width)
    {
      double offset = x - self->gutter_width + scrolled (self, GTK_ORIENTATION_HORIZONTAL);
      int high = cw_grid_n_columns (self);
      for (spot.column = 0; spot.column < high;)
        {
          int middle = (spot.column + high) / 2;
          if (column_start (self, middle + 1) <= offset)
            spot.column = middle + 1;
          else
            high = middle;
        }
    }
  return spot;
}

CwArea
cw_grid_get_view (CwGrid *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  CwSpot last =
      cw_grid_spot_at (self, gtk_widget_get_width (widget) - 1, gtk_widget_get_height (widget) - 1);

  return (CwArea){ cw_grid_spot_at (self, self->gutter_width, self->header_height),
                   { MIN (last.row, cw_grid_n_rows (self) - 1),
                     MIN (last.column, cw_grid_n_columns (self) - 1) } };
}
