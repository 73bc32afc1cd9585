/* Toasts in the real window, with animations on. */

#include "config.h"

#include "widget-test.h"
#include "window/cw-window-private.h"

#define N_STEPS 40

typedef struct
{
  CwWindow *window;
  CwDocument *document;
  CwField *field;
} Fixture;

static void
set_up (Fixture *f, gconstpointer data)
{
  g_free (write_test_file ("data.csv", "city\nOslo\n"));
  f->document = open_nodes ("{'id': 'data', 'type': 'read', 'path': 'data.csv'},"
                            "{'id': 'r', 'type': 'replace', 'input': 'data',"
                            " 'fields': [{'name': 'city', 'method': 'manual'}]}");
  f->field = cw_replace_node_get_field (get_node (f->document, "r"), 0);
  f->window = cw_window_new (NULL);
  cw_window_set_document (f->window, f->document);
  gtk_window_present (GTK_WINDOW (f->window));
  wait_for_frame (f->window);
}

/* An animation that has outlived its toast would end before the last toast has gone. */
static void
tear_down (Fixture *f, gconstpointer data)
{
  wait_until (gtk_widget_get_first_child (GTK_WIDGET (f->window->toasts)) == NULL);
  cw_document_close (f->document);
  gtk_window_destroy (GTK_WINDOW (f->window));
  g_object_unref (f->document);
}

static void
test_undo_held_down (Fixture *f, gconstpointer data)
{
  CwHistory *history = cw_document_get_history (f->document);

  for (int i = 0; i < N_STEPS; i++)
    {
      g_object_set (f->field, "flag", i % 2 == 0, NULL);
      cw_history_end_step (history);
    }
  for (int i = 0; i < N_STEPS; i++)
    {
      gtk_widget_activate_action (GTK_WIDGET (f->window), "win.undo", NULL);
      /* Keys repeat faster than a busy window draws. */
      if (i % 4 == 0)
        wait_for_frame (f->window);
    }
  g_assert_false (cw_history_can_undo (history));
  g_assert_true (shows_text (f->window->toasts, "Undid the change"));
}

/* As when its own button closes it, or an edit outdates its Undo. */
static void
test_closed_as_it_appears (Fixture *f, gconstpointer data)
{
  for (int i = 0; i < 3; i++)
    {
      AdwToast *toast = cw_window_toast (f->window, "Closed");
      g_assert_true (shows_text (f->window->toasts, "Closed"));
      adw_toast_dismiss (toast);
    }
  cw_window_toast (f->window, "Last");
}

/* The button's own toast is replaced while it is being clicked. */
static void
test_undo_button (Fixture *f, gconstpointer data)
{
  g_object_set (f->field, "other", CW_OTHER_EMPTY, NULL);
  cw_history_end_step (cw_document_get_history (f->document));
  gtk_widget_activate_action (GTK_WIDGET (f->window), "win.toast-undo", "s", "Emptied");
  click (f->window->toasts, "_Undo");
  g_assert_cmpint (cw_field_get_options (f->field)->other, ==, CW_OTHER_KEEP);
  g_assert_true (shows_text (f->window->toasts, "Undid the change to “Replace other” of “city”"));
}

static void
test_close_button_is_named (Fixture *f, gconstpointer data)
{
  for (int i = 0; i < 2; i++)
    {
      cw_window_toast (f->window, "Named");
      gtk_test_accessible_assert_property (
          find_widget (f->window->toasts, GTK_TYPE_BUTTON, "icon-name", "close"),
          GTK_ACCESSIBLE_PROPERTY_LABEL, "Dismiss");
    }
  adw_toast_dismiss (f->window->toast);
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
  g_test_add ("/toasts/undo-held-down", Fixture, NULL, set_up, test_undo_held_down, tear_down);
  g_test_add ("/toasts/closed-as-it-appears", Fixture, NULL, set_up, test_closed_as_it_appears,
              tear_down);
  g_test_add ("/toasts/undo-button", Fixture, NULL, set_up, test_undo_button, tear_down);
  g_test_add ("/toasts/close-button-is-named", Fixture, NULL, set_up, test_close_button_is_named,
              tear_down);
  return g_test_run ();
}
