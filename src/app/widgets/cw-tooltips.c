#include "widgets/cw-tooltips.h"

#include <gtk/gtk.h>

static gboolean
unrealize_cb (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (values);
  GSource *delay =
      GTK_IS_POPOVER (widget)
          ? g_main_context_find_source_by_user_data (NULL, gtk_widget_get_display (widget))
          : NULL;

  /* GTK still has the source's id, and removes it when the pointer next moves. */
  if (delay != NULL && g_strcmp0 (g_source_get_name (delay), "[gtk] tooltip_popup_timeout") == 0)
    g_source_set_ready_time (delay, -1);
  return TRUE;
}

void
cw_tooltips_follow_popovers (void)
{
  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("unrealize", GTK_TYPE_WIDGET), 0, unrealize_cb, NULL,
                              NULL);
}
