/* A grid for screen readers. GTK 4.8 shows assistive technologies nothing but widgets, so empty
 * ones stand over each row in view and over the cursor's cell. */

#include "config.h"

#include "widgets/cw-visible-text.h"
#include "widgets/cw-widget-util.h"
#include "widgets/grid/cw-grid-private.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

static GtkWidget *
add_proxy (CwGrid *self, GtkAccessibleRole role)
{
  GtkWidget *proxy = g_object_new (ADW_TYPE_BIN, "accessible-role", role, "can-target", FALSE,
                                   "focusable", role == GTK_ACCESSIBLE_ROLE_GRID_CELL, NULL);
  gtk_widget_set_parent (proxy, GTK_WIDGET (self));
  return proxy;
}

static void
place (GtkWidget *proxy, GdkRectangle bounds)
{
  gtk_widget_measure (proxy, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_size_allocate (proxy, &bounds, -1);
}

static char *
dup_spoken (CwText text)
{
  return text.len > 0 ? cw_visible_text (text, NULL) : g_strdup (C_ ("cell", "empty"));
}

/* Returns: (nullable): what a cell's mark means */
static char *
dup_remark (const CwGridCell *cell)
{
  if (cell->tooltip != NULL)
    return g_strdup (cell->tooltip);
  if (cell->mark == CW_CELL_UNMATCHED)
    return g_strdup (_ ("No rule matched"));
  if (cell->mark != CW_CELL_CHANGED)
    return NULL;
  if (cell->before.len == 0)
    return g_strdup (_ ("Changed from an empty cell"));
  g_autofree char *before = cw_visible_text (cell->before, NULL);
  return g_strdup_printf (_ ("Changed from “%s”"), before);
}

static void
describe_cursor (CwGrid *self)
{
  GtkWidget *proxy = self->cell_proxies[0];
  CwSpot spot = self->cursor;

  if (!cw_grid_reaches (self, spot))
    {
      cw_widget_set_label (proxy, "%s", _ ("No rows"));
      return;
    }

  g_auto (CwGridCell) cell = cw_grid_get_cell (self, spot);
  g_autofree char *text = dup_spoken (cell.text);
  g_autofree char *remark = dup_remark (&cell);
  /* Translators: read aloud for a cell: its text, its column's name, its row's number */
  cw_widget_set_label (proxy, _ ("%s, %s, row %u"), text, cw_grid_column (self, spot.column)->title,
                       cw_grid_line (self, spot.row));
  gtk_accessible_update_property (GTK_ACCESSIBLE (proxy), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  remark != NULL ? remark : "", -1);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (proxy), GTK_ACCESSIBLE_RELATION_ROW_INDEX,
                                  spot.row + 1, GTK_ACCESSIBLE_RELATION_COL_INDEX, spot.column + 1,
                                  -1);
  gtk_accessible_update_state (GTK_ACCESSIBLE (proxy), GTK_ACCESSIBLE_STATE_SELECTED,
                               self->selected, -1);
}

/* Row -1 is the header. */
static void
describe_row (CwGrid *self, GtkWidget *proxy, int row, CwArea view)
{
  g_autoptr (GString) label = g_string_new (NULL);

  if (row >= 0)
    g_string_printf (label, "%u: ", cw_grid_line (self, row));
  for (int column = view.first.column; column <= view.last.column; column++)
    {
      g_auto (CwGridCell) cell = cw_grid_get_cell (self, (CwSpot){ row, column });
      g_autofree char *text = dup_spoken (cell.text);
      g_string_append (label, text);
      g_string_append (label, column < view.last.column ? ", " : "");
    }
  cw_widget_set_label (proxy, "%s", label->str);
}

void
cw_grid_add_proxies (CwGrid *self)
{
  self->row_proxies = g_ptr_array_new ();
  self->cell_proxies[0] = add_proxy (self, GTK_ACCESSIBLE_ROLE_GRID_CELL);
  self->cell_proxies[1] = add_proxy (self, GTK_ACCESSIBLE_ROLE_GRID_CELL);
  gtk_widget_set_visible (self->cell_proxies[1], FALSE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_READ_ONLY, TRUE,
                                  GTK_ACCESSIBLE_PROPERTY_MULTI_SELECTABLE, TRUE, -1);
}

void
cw_grid_allocate_proxies (CwGrid *self)
{
  CwArea view = cw_grid_get_view (self);
  guint n_needed = self->table != NULL ? MAX (0, view.last.row - view.first.row + 1) + 1 : 0;

  while (self->row_proxies->len < n_needed)
    g_ptr_array_add (self->row_proxies, add_proxy (self, GTK_ACCESSIBLE_ROLE_ROW));
  for (guint i = 0; i < self->row_proxies->len; i++)
    {
      GtkWidget *proxy = self->row_proxies->pdata[i];
      int row = i == 0 ? -1 : view.first.row + (int) i - 1;

      gtk_widget_set_child_visible (proxy, i < n_needed);
      if (i >= n_needed)
        {
          cw_widget_set_label (proxy, "%s", "");
          continue;
        }
      GdkRectangle bounds = cw_grid_get_bounds (self, (CwSpot){ row, -1 });
      bounds.width = gtk_widget_get_width (GTK_WIDGET (self));
      describe_row (self, proxy, row, view);
      place (proxy, bounds);
    }

  describe_cursor (self);
  place (
      self->cell_proxies[0],
      cw_grid_get_bounds (self, cw_grid_n_columns (self) > 0 ? self->cursor : (CwSpot){ -1, -1 }));
}

/* Screen readers speak when the focus moves, so two widgets take turns at being the cursor. */
void
cw_grid_announce_cursor (CwGrid *self)
{
  GtkWidget *old = self->cell_proxies[0];

  if (!gtk_widget_is_focus (old))
    return;
  self->cell_proxies[0] = self->cell_proxies[1];
  self->cell_proxies[1] = old;
  describe_cursor (self);
  gtk_widget_set_visible (self->cell_proxies[0], TRUE);
  gtk_widget_grab_focus (self->cell_proxies[0]);
  gtk_widget_set_visible (old, FALSE);
}

static gboolean
is_cut_off (CwGrid *self, const char *text, int column)
{
  return cw_widget_measure_text (self, text) >
         cw_grid_column (self, column)->width - CW_GRID_PAD_START - CW_GRID_PAD_END;
}

gboolean
cw_grid_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  CwGrid *self = CW_GRID (widget);
  CwSpot spot = keyboard ? self->cursor : cw_grid_spot_at (self, x, y);

  if (spot.column < 0 || !cw_grid_reaches (self, spot))
    return FALSE;

  g_auto (CwGridCell) cell = cw_grid_get_cell (self, spot);

  g_autofree char *whole = cw_visible_text (cell.text, NULL);
  g_autofree char *remark = dup_remark (&cell);
  g_autofree char *text = is_cut_off (self, whole, spot.column)
                              ? g_strjoin ("\n", whole, remark, NULL)
                              : g_steal_pointer (&remark);
  GdkRectangle bounds = cw_grid_get_bounds (self, spot);

  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &bounds);
  return text != NULL;
}
