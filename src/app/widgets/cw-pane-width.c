#include "widgets/cw-pane-width.h"

typedef struct
{
  int percent;
  int least;
  int most;
  int width; /* as last set */
} Share;

#define SHARE_KEY "cw-pane-share"

static void
window_resized_cb (GtkWidget *pane, GParamSpec *pspec, GdkSurface *surface)
{
  Share *share = g_object_get_data (G_OBJECT (pane), SHARE_KEY);
  int width =
      CLAMP (gdk_surface_get_width (surface) * share->percent / 100, share->least, share->most);

  if (width == share->width)
    return;
  if (GTK_IS_PANED (pane))
    {
      int dragged = share->width > 0 ? gtk_paned_get_position (GTK_PANED (pane)) - share->width : 0;
      gtk_paned_set_position (GTK_PANED (pane), MAX (width + dragged, 0));
    }
  else
    gtk_widget_set_size_request (pane, width, -1);
  share->width = width;
}

static void
realize_cb (GtkWidget *pane)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (gtk_widget_get_root (pane)));

  g_signal_handlers_disconnect_by_func (surface, window_resized_cb, pane);
  g_signal_connect_object (surface, "notify::width", G_CALLBACK (window_resized_cb), pane,
                           G_CONNECT_SWAPPED);
  window_resized_cb (pane, NULL, surface);
}

void
cw_pane_follow_window (gpointer pane, int percent, int least, int most)
{
  g_object_set_data_full (pane, SHARE_KEY,
                          g_memdup2 (&(Share){ percent, least, most }, sizeof (Share)), g_free);
  g_signal_connect (pane, "realize", G_CALLBACK (realize_cb), NULL);
}
