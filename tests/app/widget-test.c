#include "widget-test.h"

#include "widgets/cw-gtk-faults.h"
#include "widgets/cw-style.h"

#ifdef __SANITIZE_ADDRESS__
/* GLib leaks its first array of 2,048 quarks on purpose once that is full, and only a slow, whole
 * stack would let a suppression name it. So a pointer to it is kept. */
static const volatile void *volatile first_quarks;

void __sanitizer_malloc_hook (const volatile void *block, size_t size);

void
__sanitizer_malloc_hook (const volatile void *block, size_t size)
{
  if (first_quarks == NULL && size == 2048 * sizeof (char *))
    first_quarks = block;
}
#endif

void
widget_test_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, NULL);
  /* A bare X server lacks much that GTK warns of. */
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  cw_project_use_labels ();
  adw_init ();
  cw_style_load ();
  cw_gtk_faults_mend ();
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
}

gint64
get_deadline (void)
{
  const char *seconds = g_getenv ("CROSSWALK_TEST_TIMEOUT");

  return g_get_monotonic_time () +
         g_ascii_strtoll (seconds != NULL ? seconds : "60", NULL, 10) * G_TIME_SPAN_SECOND;
}

void
turn_main_loop (gint64 deadline, const char *awaited)
{
  if (g_get_monotonic_time () > deadline)
    g_error ("Gave up waiting for %s", awaited);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
}

void
wait_for_frame (gpointer widget)
{
  wait_until (gtk_widget_get_mapped (widget));

  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);
  gtk_widget_queue_draw (widget);
  wait_until (gdk_frame_clock_get_frame_counter (clock) > frame);
}

GtkWindow *
show_widget (GtkWidget *widget)
{
  GtkWindow *window = GTK_WINDOW (gtk_window_new ());

  gtk_window_set_default_size (window, 1024, 600);
  gtk_window_set_child (window, widget);
  gtk_window_present (window);
  wait_for_frame (widget);
  return window;
}

gpointer
find_widget (gpointer root, GType type, const char *property, const char *text)
{
  if (!gtk_widget_get_mapped (root))
    return NULL;
  if (G_TYPE_CHECK_INSTANCE_TYPE (root, type))
    {
      g_autofree char *value = NULL;

      if (property != NULL)
        g_object_get (root, property, &value, NULL);
      if (property == NULL || (value != NULL && strstr (value, text) != NULL))
        return root;
    }
  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      gpointer found = find_widget (child, type, property, text);
      if (found != NULL)
        return found;
    }
  return NULL;
}

void
click (gpointer root, const char *text)
{
  gpointer button;

  wait_until (((button = find_widget (root, GTK_TYPE_BUTTON, "label", text)) != NULL ||
               (button = find_widget (root, GTK_TYPE_BUTTON, "tooltip-text", text)) != NULL) &&
              gtk_widget_is_sensitive (button));
  g_signal_emit_by_name (button, "clicked");
}
