#include "config.h"

#include "table/cw-value.h"
#include "widgets/cw-visible-text.h"
#include "widgets/grid/cw-grid-private.h"

#include <adwaita.h>

#define SIGN_SIZE 12
#define MARK_SIZE 7
#define MAX_KEY_BYTES 1280

typedef enum
{
  STYLE_BOLD = 1 << 0,
  STYLE_SMALL = 1 << 1,
  STYLE_RIGHT = 1 << 2,
  STYLE_ITALIC = 1 << 3,
  STYLE_KEEP_END = 1 << 4,
} Style;

typedef struct
{
  CwGrid *grid;
  GtkSnapshot *snapshot;
  GString *key;
  CwArea view;
  CwArea selection;
  int width;
  int height;
  GdkRGBA text, dim, line, accent, changed, warning;
} Painter;

static GdkRGBA
faded (GdkRGBA color, float alpha)
{
  color.alpha *= alpha;
  return color;
}

static void
choose_colors (Painter *p)
{
  GtkStyleContext *style = gtk_widget_get_style_context (GTK_WIDGET (p->grid));
  gboolean contrast = adw_style_manager_get_high_contrast (adw_style_manager_get_default ());

  gtk_style_context_get_color (style, &p->text);
  p->dim = faded (p->text, contrast ? 0.9F : 0.6F);
  p->line = faded (p->text, contrast ? 0.4F : 0.1F);
  gtk_style_context_lookup_color (style, "accent_color", &p->accent);
  gtk_style_context_lookup_color (style, "success_color", &p->changed);
  gtk_style_context_lookup_color (style, "warning_color", &p->warning);
}

static void
fill (Painter *p, GdkRGBA color, int x, int y, int width, int height)
{
  if (width > 0 && height > 0)
    gtk_snapshot_append_color (p->snapshot, &color, &GRAPHENE_RECT_INIT (x, y, width, height));
}

static void
outline (Painter *p, GdkRGBA color, GdkRectangle at, float radius, float thickness)
{
  GskRoundedRect shape;

  gsk_rounded_rect_init_from_rect (&shape, &GRAPHENE_RECT_INIT (at.x, at.y, at.width, at.height),
                                   radius);
  gtk_snapshot_append_border (p->snapshot, &shape,
                              (float[]){ thickness, thickness, thickness, thickness },
                              (GdkRGBA[]){ color, color, color, color });
}

static PangoLayout *
make_layout (Painter *p, CwText text, int width, Style style)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autofree char *shown = cw_visible_text (text, attributes);
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (p->grid), shown);

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  if (style & STYLE_BOLD)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  if (style & STYLE_ITALIC)
    pango_attr_list_insert (attributes, pango_attr_style_new (PANGO_STYLE_ITALIC));
  if (style & STYLE_SMALL)
    pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_width (layout, MAX (width, 1) * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, style & STYLE_KEEP_END ? PANGO_ELLIPSIZE_MIDDLE
                                                             : PANGO_ELLIPSIZE_END);
  pango_layout_set_alignment (layout, style & STYLE_RIGHT ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  return layout;
}

/* Shaping is most of a frame's cost, and scrolling shows mostly what the last frame did. */
static PangoLayout *
get_layout (Painter *p, CwText text, int width, Style style)
{
  gpointer key, layout;

  g_string_printf (p->key, "%x %x ", style, width);
  g_string_append_len (p->key, text.data, MIN (text.len, MAX_KEY_BYTES));
  if ((layout = g_hash_table_lookup (p->grid->layouts, p->key->str)) != NULL)
    return layout;
  if (!g_hash_table_steal_extended (p->grid->old_layouts, p->key->str, &key, &layout))
    {
      key = g_strdup (p->key->str);
      layout = make_layout (p, text, width, style);
    }
  g_hash_table_insert (p->grid->layouts, key, layout);
  return layout;
}

static void
draw_text (Painter *p, CwText text, GdkRectangle at, Style style, GdkRGBA color)
{
  int height;

  if (text.len == 0)
    return;
  PangoLayout *layout = get_layout (p, text, at.width - CW_GRID_PAD_START - CW_GRID_PAD_END, style);
  pango_layout_get_pixel_size (layout, NULL, &height);
  int top = at.y + (at.height - height) / 2;
  gtk_snapshot_save (p->snapshot);
  gtk_snapshot_translate (p->snapshot, &GRAPHENE_POINT_INIT (at.x + CW_GRID_PAD_START, top));
  gtk_snapshot_append_layout (p->snapshot, layout, &color);
  gtk_snapshot_restore (p->snapshot);
}

static Style
alignment (CwGrid *grid, int column)
{
  const CwSchema *schema = grid->table->schema;
  guint index = cw_grid_table_column (grid, column);

  /* Extra columns hold counts. */
  CwValueType type = index < schema->n_columns ? schema->columns[index].type : CW_VALUE_INTEGER;

  return cw_value_type_is_number (type) ? STYLE_RIGHT : 0;
}

static void
draw_warning_sign (Painter *p, GdkRectangle at)
{
  GtkWidget *widget = GTK_WIDGET (p->grid);
  g_autoptr (GtkIconPaintable) sign = gtk_icon_theme_lookup_icon (
      gtk_icon_theme_get_for_display (gtk_widget_get_display (widget)), "dialog-warning-symbolic",
      NULL, SIGN_SIZE, gtk_widget_get_scale_factor (widget), GTK_TEXT_DIR_NONE, 0);
  int top = at.y + (at.height - SIGN_SIZE) / 2;

  gtk_snapshot_save (p->snapshot);
  gtk_snapshot_translate (p->snapshot, &GRAPHENE_POINT_INIT (at.x + 2, top));
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (sign), p->snapshot, SIGN_SIZE,
                                            SIGN_SIZE, &p->warning, 1);
  gtk_snapshot_restore (p->snapshot);
}

/* Each mark has a shape of its own: a dot, a ring, a warning sign. */
static void
draw_mark (Painter *p, CwCellMark mark, GdkRectangle at)
{
  GdkRectangle spot = { at.x + 5, at.y + (at.height - MARK_SIZE) / 2, MARK_SIZE, MARK_SIZE };

  if (mark == CW_CELL_CHANGED)
    {
      fill (p, faded (p->changed, 0.12F), at.x, at.y, at.width, at.height);
      outline (p, p->changed, spot, MARK_SIZE / 2.0F, MARK_SIZE / 2.0F);
    }
  else if (mark == CW_CELL_UNMATCHED)
    outline (p, p->warning, spot, MARK_SIZE / 2.0F, 1.5F);
  else if (mark == CW_CELL_WARNING)
    {
      fill (p, faded (p->warning, 0.12F), at.x, at.y, at.width, at.height);
      draw_warning_sign (p, at);
    }
}

static void
draw_cell (Painter *p, CwSpot spot)
{
  g_auto (CwGridCell) cell = cw_grid_get_cell (p->grid, spot);
  GdkRectangle at = cw_grid_get_bounds (p->grid, spot);
  Style style = alignment (p->grid, spot.column);

  if (cell.mark == CW_CELL_CHANGED)
    style |= STYLE_BOLD;
  else if (cell.mark == CW_CELL_DIMMED)
    style |= STYLE_ITALIC;
  draw_mark (p, cell.mark, at);
  draw_text (p, cell.text, at, style, cell.mark == CW_CELL_DIMMED ? p->dim : p->text);
}

static void
draw_selection (Painter *p)
{
  CwSpot first = { MAX (p->selection.first.row, p->view.first.row),
                   MAX (p->selection.first.column, p->view.first.column) };
  CwSpot last = { MIN (p->selection.last.row, p->view.last.row),
                  MIN (p->selection.last.column, p->view.last.column) };

  if (last.row < first.row || last.column < first.column)
    return;
  GdkRectangle from = cw_grid_get_bounds (p->grid, first), to = cw_grid_get_bounds (p->grid, last);
  fill (p, faded (p->accent, 0.15F), from.x, from.y, to.x + to.width - from.x,
        to.y + to.height - from.y);
}

static void
draw_cursor (Painter *p)
{
  GtkWidget *widget = GTK_WIDGET (p->grid);
  CwSpot cursor = p->grid->cursor;
  gboolean focused = gtk_widget_get_focus_child (widget) != NULL;
  gboolean by_keys = gtk_widget_has_visible_focus (p->grid->cell_proxies[0]);

  if ((p->grid->selected || by_keys) && cursor.row >= p->view.first.row &&
      cursor.row <= p->view.last.row && cursor.column < cw_grid_n_columns (p->grid))
    outline (p, faded (p->accent, focused ? 1 : 0.5F), cw_grid_get_bounds (p->grid, cursor), 4, 2);
}

static void
draw_row_numbers (Painter *p)
{
  for (int row = p->view.first.row; row <= p->view.last.row; row++)
    {
      GdkRectangle at = cw_grid_get_bounds (p->grid, (CwSpot){ row, -1 });
      gboolean selected = row >= p->selection.first.row && row <= p->selection.last.row;
      char number[16];

      g_snprintf (number, sizeof number, "%u", cw_grid_line (p->grid, row));
      fill (p, p->line, 0, at.y + at.height - 1, p->width, 1);
      at.x -= CW_GRID_PAD_START;
      at.width += CW_GRID_PAD_START;
      draw_text (p, cw_text (number), at, STYLE_RIGHT | STYLE_SMALL, selected ? p->accent : p->dim);
    }
}

static void
draw_titles (Painter *p, int bottom)
{
  for (int i = p->view.first.column; i <= p->view.last.column; i++)
    {
      const CwGridColumn *column = cw_grid_column (p->grid, i);
      GdkRectangle at = cw_grid_get_bounds (p->grid, (CwSpot){ -1, i });
      gboolean selected = i >= p->selection.first.column && i <= p->selection.last.column;
      Style style = alignment (p->grid, i);

      fill (p, p->line, at.x + at.width - 1, 0, 1, bottom);
      at.height = p->grid->row_height + 2;
      draw_text (p, cw_grid_column_heading (column), at, style | STYLE_BOLD | STYLE_KEEP_END,
                 selected ? p->accent : p->text);
      at.y += p->grid->text_height - 2;
      draw_text (p, cw_text (column->subtitle), at, style | STYLE_SMALL, p->dim);
    }
}

static void
clip (Painter *p, int x, int y)
{
  gtk_snapshot_push_clip (
      p->snapshot, &GRAPHENE_RECT_INIT (x, y, MAX (0, p->width - x), MAX (0, p->height - y)));
}

void
cw_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CwGrid *self = CW_GRID (widget);

  if (self->table == NULL)
    return;

  g_autoptr (GString) key = g_string_new (NULL);
  Painter p = { .grid = self,
                .snapshot = snapshot,
                .key = key,
                .view = cw_grid_get_view (self),
                .selection = cw_grid_get_selection (self),
                .width = gtk_widget_get_width (widget),
                .height = gtk_widget_get_height (widget) };
  GHashTable *emptied = self->old_layouts;
  int top = self->header_height, left = self->gutter_width;
  int bottom = cw_grid_get_bounds (self, (CwSpot){ p.view.last.row + 1, -1 }).y;

  self->old_layouts = self->layouts;
  self->layouts = emptied;
  choose_colors (&p);

  fill (&p, faded (p.text, 0.04F), 0, 0, p.width, top);
  fill (&p, faded (p.line, 1.5F), 0, top - 1, p.width, 1);
  fill (&p, p.line, left - 1, 0, 1, bottom);

  clip (&p, 0, top);
  draw_row_numbers (&p);
  gtk_snapshot_pop (snapshot);

  clip (&p, left, 0);
  draw_titles (&p, bottom);
  gtk_snapshot_pop (snapshot);

  clip (&p, left, top);
  draw_selection (&p);
  for (int row = p.view.first.row; row <= p.view.last.row; row++)
    for (int column = p.view.first.column; column <= p.view.last.column; column++)
      draw_cell (&p, (CwSpot){ row, column });
  draw_cursor (&p);
  gtk_snapshot_pop (snapshot);

  g_hash_table_remove_all (self->old_layouts);
}
