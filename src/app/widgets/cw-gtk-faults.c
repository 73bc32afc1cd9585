#include "widgets/cw-gtk-faults.h"

#include <gtk/gtk.h>

/* GTK 4.8 lets a tooltip's delay run out on a popover that has lost its surface, and then logs a
 * critical. */
static gboolean
stop_tooltip_cb (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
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

/* If a submenu is open when its menu closes, GTK 4.8 leaves the focus in the hidden menu, and the
 * window takes no more keys. */
static gboolean
reclaim_focus_cb (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *menu = g_value_get_object (values), *button = gtk_widget_get_parent (menu);
  GtkRoot *root = gtk_widget_get_root (menu);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  if (GTK_IS_POPOVER_MENU (menu) && GTK_IS_MENU_BUTTON (button) && focus != NULL &&
      gtk_widget_is_ancestor (focus, menu))
    gtk_widget_grab_focus (button);
  return TRUE;
}

static void
add_hook (GType type, const char *signal, GSignalEmissionHook hook)
{
  g_type_class_ref (type);
  g_signal_add_emission_hook (g_signal_lookup (signal, type), 0, hook, NULL, NULL);
}

/* The thread in which GTK preloads an icon may drop the last reference just as the theme's cache
 * hands that icon out again, and the program crashes. So the icons of that cache, which are those
 * with a name, are never freed. They stay few, because the cache makes each only once. */
static void
keep_if_named_cb (gpointer icon)
{
  static GSList *kept;

  if (gtk_icon_paintable_get_icon_name (icon) != NULL)
    kept = g_slist_prepend (kept, icon);
  else
    g_object_unref (icon);
}

/* GTK tells nobody of a new icon, hence the changed class. */
static void (*construct_icon) (GObject *icon);

static void
construct_lasting_icon (GObject *icon)
{
  construct_icon (icon);
  g_idle_add_once (keep_if_named_cb, g_object_ref (icon));
}

void
cw_gtk_faults_mend (void)
{
  if (construct_icon != NULL)
    return;

  GObjectClass *icon_class = g_type_class_ref (GTK_TYPE_ICON_PAINTABLE);
  construct_icon = icon_class->constructed;
  icon_class->constructed = construct_lasting_icon;
  add_hook (GTK_TYPE_WIDGET, "unrealize", stop_tooltip_cb);
  add_hook (GTK_TYPE_POPOVER, "closed", reclaim_focus_cb);
}
