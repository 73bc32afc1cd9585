#include "widget-test.h"

/* Twice the delay of a tooltip, which therefore runs out first. */
#define PAST_DELAY_MS 1000

/* GTK holds on to the last 100 icons, of up to 128 pixels. */
#define MORE_THAN_GTK_KEEPS 128

static void
set_flag_cb (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

/* A critical would end the test. */
static void
test_popover_outlives_its_window (void)
{
  g_autoptr (GtkWidget) popover = g_object_ref_sink (gtk_popover_new ());
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "popover", popover, NULL);
  GtkWindow *window = show_widget (button);
  gboolean passed = FALSE;

  gtk_popover_set_child (GTK_POPOVER (popover), gtk_label_new ("Open"));
  gtk_menu_button_popup (GTK_MENU_BUTTON (button));
  gdk_display_sync (gdk_display_get_default ());
  wait_for_frame (popover);
  gtk_window_destroy (window);
  g_assert_null (gtk_native_get_surface (GTK_NATIVE (popover)));
  g_timeout_add_once (PAST_DELAY_MS, set_flag_cb, &passed);
  wait_until (passed);
}

static void
test_menu_closes_on_a_submenu (void)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) submenu = g_menu_new ();
  g_menu_append (submenu, "Codes", NULL);
  g_menu_append_submenu (menu, "Examples", G_MENU_MODEL (submenu));
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "menu-model", menu, NULL);
  GtkWidget *popover = GTK_WIDGET (gtk_menu_button_get_popover (GTK_MENU_BUTTON (button)));
  GtkWindow *window = show_widget (button);

  gtk_menu_button_popup (GTK_MENU_BUTTON (button));
  wait_for_frame (popover);
  GtkWidget *item =
      gtk_widget_get_parent (find_widget (popover, GTK_TYPE_LABEL, "label", "Examples"));
  gtk_widget_grab_focus (item);
  gtk_widget_activate (item);
  wait_until (shows_text (popover, "Codes"));
  gtk_popover_popdown (GTK_POPOVER (popover));
  wait_for_frame (window);
  g_assert_true (gtk_widget_is_ancestor (gtk_window_get_focus (window), button));
  g_assert_false (gtk_widget_is_ancestor (gtk_window_get_focus (window), popover));
  gtk_window_destroy (window);
}

static GtkIconPaintable *
look_up_icon (const char *name, int size)
{
  return gtk_icon_theme_lookup_icon (gtk_icon_theme_get_for_display (gdk_display_get_default ()),
                                     name, NULL, size, 1, GTK_TEXT_DIR_LTR, 0);
}

/* An icon that is never freed cannot be freed in another thread. Those of files have no cache. */
static void
test_only_named_icons_last (void)
{
  g_autoptr (GFile) file = g_file_new_for_path ("thumbnail.png");
  GtkIconPaintable *named = look_up_icon ("edit-undo-symbolic", 16);
  GtkIconPaintable *thumbnail = gtk_icon_paintable_new_for_file (file, 16, 1);

  g_object_add_weak_pointer (G_OBJECT (named), (gpointer *) &named);
  g_object_add_weak_pointer (G_OBJECT (thumbnail), (gpointer *) &thumbnail);
  g_object_unref (named);
  g_object_unref (thumbnail);
  wait_until (thumbnail == NULL);
  for (int size = 1; size <= MORE_THAN_GTK_KEEPS; size++)
    g_object_unref (look_up_icon ("edit-redo-symbolic", size));
  while (g_main_context_iteration (NULL, FALSE))
    continue;

  g_autoptr (GtkIconPaintable) again = look_up_icon ("edit-undo-symbolic", 16);
  g_assert_true (again == named);
  g_object_remove_weak_pointer (G_OBJECT (named), (gpointer *) &named);
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add_func ("/gtk-faults/popover-outlives-its-window", test_popover_outlives_its_window);
  g_test_add_func ("/gtk-faults/menu-closes-on-a-submenu", test_menu_closes_on_a_submenu);
  g_test_add_func ("/gtk-faults/only-named-icons-last", test_only_named_icons_last);
  return g_test_run ();
}
