#include "widget-test.h"

/* Twice the delay of a tooltip, which therefore runs out first. */
#define PAST_DELAY_MS 1000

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

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add_func ("/tooltips/popover-outlives-its-window", test_popover_outlives_its_window);
  return g_test_run ();
}
