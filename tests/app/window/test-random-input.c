/* Sends the application random keys and clicks through the X server, in each example. It must not
 * crash or log a critical, and undoing everything must give the first project back.
 *
 * CROSSWALK_TEST_SEED chooses other input, and --verbose prints it. A seed repeats exactly. */

#include <gdk/x11/gdkx.h>

#include "application-test.h"
#include "canvas/cw-canvas.h"
#include "editors/file/cw-server-dialog.h"
#include "lockstep.h"
#include "widgets/cw-chooser.h"
#include "widgets/grid/cw-grid.h"
#include "window/cw-examples.h"

#define STEPS 200
#define PICK(dice, choices) ((choices)[g_rand_int_range (dice, 0, G_N_ELEMENTS (choices))])

/* Nothing may lead out of the test's folder. The linker sends the application's calls here: no file
 * is chosen, no other program is opened, and no server is ever agreed to. */

// NOLINTBEGIN(bugprone-reserved-identifier)
__typeof__ (cw_choose_file_async) __wrap_cw_choose_file_async, __wrap_cw_choose_target_async;
__typeof__ (cw_choose_folder_async) __wrap_cw_choose_folder_async;
__typeof__ (gtk_show_uri) __wrap_gtk_show_uri;
__typeof__ (cw_server_dialog_present) __wrap_cw_server_dialog_present;
__typeof__ (cw_agree_to_server) __wrap_cw_agree_to_server;

void
__wrap_cw_choose_folder_async (GtkWidget *parent, const char *title, const char *near,
                               GCancellable *cancellable, GAsyncReadyCallback callback,
                               gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  g_task_return_pointer (task, NULL, NULL);
}

void
__wrap_cw_choose_file_async (GtkWidget *parent, const char *title, CwChooserFilter filter,
                             const char *near, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data)
{
  __wrap_cw_choose_folder_async (parent, title, near, cancellable, callback, user_data);
}

void
__wrap_cw_choose_target_async (GtkWidget *parent, const char *title, CwChooserFilter filter,
                               const char *near, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data)
{
  __wrap_cw_choose_folder_async (parent, title, near, cancellable, callback, user_data);
}

void
__wrap_gtk_show_uri (GtkWindow *parent, const char *uri, guint32 time)
{
}

void
__wrap_cw_server_dialog_present (GtkWidget *parent, CwDocument *document, CwNode *node)
{
}

void
__wrap_cw_agree_to_server (CwDocument *document, const char *address)
{
}
// NOLINTEND(bugprone-reserved-identifier)

/* Sending input */

static GSubprocess *xdotool;
static GDataInputStream *replies;
static guint n_inputs;

/* Returns once the X server has had the @commands. */
static void G_GNUC_PRINTF (1, 2) send_input (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *commands = g_strdup_vprintf (format, args);
  va_end (args);

  if (g_test_verbose ())
    g_test_message ("%s", commands);
  gdk_display_sync (gdk_display_get_default ());
  g_assert_true (g_output_stream_printf (g_subprocess_get_stdin_pipe (xdotool), NULL, NULL, NULL,
                                         "%s\ngetmouselocation\n", commands));
  g_autofree char *reply = g_data_input_stream_read_line (replies, NULL, NULL, NULL);
  g_assert_nonnull (reply);
  gdk_display_sync (gdk_display_get_default ());
}

static gboolean
render_cb (GtkWidget *window)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  for (GtkWidget *child = gtk_widget_get_first_child (window); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    gtk_widget_snapshot_child (window, child, snapshot);
  g_object_unref (snapshot);
  return TRUE;
}

/* The widgets still say what they would draw. Making pixels of that only takes time. */
static void
skip_painting (CwWindow *window)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (window));

  g_signal_handlers_block_matched (surface, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA,
                                   g_signal_lookup ("render", GDK_TYPE_SURFACE), 0, NULL, NULL,
                                   window);
  g_signal_connect_object (surface, "render", G_CALLBACK (render_cb), window, G_CONNECT_SWAPPED);
}

/* Long enough for a frame. Animations go on, and meet the next input. */
#define FRAME_MS 40

static void
settle (void)
{
  lockstep_work ();
  lockstep_pass (FRAME_MS);
  lockstep_work ();
}

/* Some input comes before the workers are done, and some after toasts and timeouts have ended. */
static void
pause_between_inputs (GRand *dice)
{
  static const guint pauses[] = { 0, 0, 0, 100, 100, 100, 300, 300, 1000, 6000 };

  lockstep_pass (0);
  lockstep_pass (FRAME_MS);
  if (g_rand_int_range (dice, 0, 4) == 0)
    return;
  lockstep_work ();
  lockstep_pass (PICK (dice, pauses));
  settle ();
}

static gulong
get_xid (gpointer native)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (native));
}

/* Choosing input */

/* Returns: (nullable): the innermost menu or other popover that takes all input */
static GtkWidget *
find_popover (GtkWidget *widget)
{
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      GtkWidget *found = gtk_widget_get_mapped (child) ? find_popover (child) : NULL;
      if (found != NULL)
        return found;
    }
  return GTK_IS_POPOVER (widget) && gtk_popover_get_autohide (GTK_POPOVER (widget)) ? widget : NULL;
}

static GtkWidget *
find_front_window (gpointer window)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    if (gtk_widget_get_mapped (link->data) && gtk_window_get_transient_for (link->data) == window)
      return find_front_window (link->data);
  return window;
}

/* There is no window manager to hand the focus to a dialog and back.
 * Returns: the window or popover that takes input now */
static GtkWidget *
focus_front (CwWindow *window)
{
  static gulong focused;
  GtkWidget *front = find_front_window (window);

  while (get_xid (front) != focused)
    {
      send_input ("windowfocus %lu", focused = get_xid (front));
      settle ();
      front = find_front_window (window);
    }

  GtkWidget *popover = find_popover (front);
  return popover != NULL ? popover : front;
}

static gboolean
is_surface (GtkWidget *widget)
{
  return CW_IS_GRID (widget) || CW_IS_CANVAS (widget) || CW_IS_NODE_CARD (widget);
}

static void
list_targets (GtkWidget *widget, GPtrArray *targets)
{
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget))
    return;
  if (gtk_widget_get_focusable (widget) || GTK_IS_BUTTON (widget) || is_surface (widget))
    g_ptr_array_add (targets, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (!GTK_IS_NATIVE (child))
      list_targets (child, targets);
}

/* Returns: (nullable): a control in @front that is in view, with a @point of its surface in it */
static GtkWidget *
aim (GRand *dice, GtkWidget *front, graphene_point_t *point)
{
  g_autoptr (GPtrArray) targets = g_ptr_array_new ();
  double x, y;

  list_targets (front, targets);
  gtk_native_get_surface_transform (GTK_NATIVE (front), &x, &y);
  for (guint attempt = 0; attempt < targets->len; attempt++)
    {
      GtkWidget *target = targets->pdata[g_rand_int_range (dice, 0, (int) targets->len)];
      graphene_point_t inside;

      inside.x = (float) g_rand_double_range (dice, 0.1, 0.9) * gtk_widget_get_width (target);
      inside.y = (float) g_rand_double_range (dice, 0.1, 0.9) * gtk_widget_get_height (target);
      if (!gtk_widget_compute_point (target, front, &inside, point))
        continue;

      GtkWidget *hit = gtk_widget_pick (front, point->x, point->y, GTK_PICK_DEFAULT);
      if (hit == NULL || (hit != target && !gtk_widget_is_ancestor (hit, target)))
        continue;
      point->x += (float) x;
      point->y += (float) y;
      return target;
    }
  return NULL;
}

static void
use_pointer (GRand *dice, CwWindow *window, GtkWidget *front)
{
  static const char *const anywhere[] = {
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 3",
    "click --delay 0 5",
    "keydown --delay 0 ctrl click --delay 0 1 keyup --delay 0 ctrl",
    "click --repeat 2 --delay 1 1"
  };
  static const char *const on_surfaces[] = { "click --delay 0 1", "click --delay 0 3",
                                             "click --repeat 2 --delay 1 1", "mousedown 1" };
  graphene_point_t point;
  GtkWidget *target = aim (dice, front, &point);

  if (target == NULL)
    return;

  const char *action = is_surface (target) ? PICK (dice, on_surfaces) : PICK (dice, anywhere);
  if (g_test_verbose ())
    g_test_message ("%s %s", G_OBJECT_TYPE_NAME (target), gtk_widget_get_name (target));
  send_input ("mousemove --window %lu %d %d %s", get_xid (front), (int) point.x, (int) point.y,
              action);
  n_inputs++;
  if (!g_str_has_prefix (action, "mousedown"))
    return;
  settle ();
  front = find_front_window (window);
  if (aim (dice, front, &point) != NULL)
    send_input ("mousemove --window %lu %d %d", get_xid (front), (int) point.x, (int) point.y);
  settle ();
  send_input ("mouseup 1");
}

/* No text has a slash, so none names a file elsewhere. */
static void
use_keyboard (GRand *dice, GtkWidget *front)
{
  static const char *const keys[] = {
    "Tab",
    "Tab Tab Tab Tab",
    "shift+Tab shift+Tab",
    "Return",
    "Return Return Return",
    "space",
    "Escape",
    "Down Down Return",
    "Up",
    "Down Down Down",
    "Left",
    "Right Right",
    "shift+Down shift+Down",
    "Home",
    "End",
    "Page_Down",
    "Delete",
    "shift+Delete",
    "BackSpace BackSpace",
    "equal",
    "F2",
    "F2 o p e n Return",
    "shift+F10",
    "ctrl+a",
    "ctrl+c Down ctrl+v",
    "ctrl+x",
    "ctrl+d",
    "ctrl+f d e",
    "ctrl+r",
    "ctrl+s",
    "ctrl+z",
    "ctrl+z ctrl+z ctrl+z ctrl+y ctrl+y",
    "ctrl+minus",
    "ctrl+9",
    "c Tab s h u t Return",
    "1 0 0 Tab 2 period 5 Return",
    "minus 7",
    "parenleft a asterisk",
    "less b greater ampersand",
    "space x space Return",
  };
  /* An entry's own menu is GTK's, and leads to its slow list of emoji. */
  const char *chosen = GTK_IS_TEXT (gtk_widget_get_parent (front)) ? "Escape" : PICK (dice, keys);
  g_auto (GStrv) each = g_strsplit (chosen, " ", -1);

  send_input ("key --delay 0 %s", chosen);
  n_inputs += g_strv_length (each);
}

/* Chance alone would seldom get from the canvas into an editor, or from there to the values. */
static void
change_screen (CwWindow *window, guint step)
{
  CwProject *project = cw_document_get_project (cw_window_get_document (window));
  guint n = cw_project_get_n_nodes (project), stage = step * 8 / STEPS;

  if (stage == 7)
    gtk_widget_activate_action (GTK_WIDGET (window), "win.back", NULL);
  for (guint i = 0; i < n && stage < 7; i++)
    {
      CwNode *node = cw_project_get_node (project, i);

      if (stage == 6 ? CW_IS_REPLACE_NODE (node) : !CW_IS_REPLACE_NODE (node))
        continue;
      gtk_widget_activate_action (GTK_WIDGET (window), "win.edit-node", "s", cw_node_get_id (node));
      settle ();

      gpointer page =
          find_widget (window, GTK_TYPE_TOGGLE_BUTTON, "label", stage % 2 ? "Values" : "Rules");
      if (page != NULL)
        g_signal_emit_by_name (page, "clicked");
      break;
    }
  settle ();
}

static void
disable (gpointer map, const char *action)
{
  g_object_set (g_action_map_lookup_action (map, action), "enabled", FALSE, NULL);
}

static gboolean
refuse_cb (void)
{
  return GDK_EVENT_STOP;
}

static void
close_dialogs (CwWindow *window)
{
  for (GtkWidget *front; (front = focus_front (window)) != GTK_WIDGET (window); settle ())
    if (GTK_IS_POPOVER (front))
      gtk_popover_popdown (GTK_POPOVER (front));
    else
      gtk_window_close (GTK_WINDOW (front));
}

static void
test_example (gconstpointer example)
{
  const char *seed = g_getenv ("CROSSWALK_TEST_SEED");
  g_autofree char *path = cw_example_copy (example, NULL, NULL);
  CwWindow *window = open_window (path);
  CwDocument *document = cw_window_get_document (window);
  g_autofree char *first = cw_project_to_json (cw_document_get_project (document), NULL);
  guint n_undone = 0;

  skip_painting (window);
  lockstep_begin ();
  for (guint i = 0; i < 3; i++, settle ())
    lockstep_pass (10000);

  /* Input goes to one window, which stays open. */
  g_signal_connect (window, "close-request", G_CALLBACK (refuse_cb), NULL);
  disable (window, "new");
  disable (window, "open-example");
  disable (window, "open-file");
  disable (window, "shortcuts");
  for (guint step = 0; step < STEPS; step++)
    {
      guint32 seeds[] = { g_str_hash (seed != NULL ? seed : "1"), g_str_hash (example), step };
      g_autoptr (GRand) dice = g_rand_new_with_seed_array (seeds, G_N_ELEMENTS (seeds));

      if (step % (STEPS / 8) == 0)
        {
          close_dialogs (window);
          change_screen (window, step);
        }

      GtkWidget *front = focus_front (window);
      if (g_rand_boolean (dice) && !GTK_IS_TEXT (gtk_widget_get_parent (front)))
        use_pointer (dice, window, front);
      else
        use_keyboard (dice, front);
      pause_between_inputs (dice);
    }

  for (close_dialogs (window); cw_history_can_undo (cw_document_get_history (document));
       close_dialogs (window))
    {
      g_assert_cmpuint (n_undone++, <, 10 * STEPS);
      send_input ("key --delay 0 ctrl+z");
      n_inputs++;
      settle ();
    }

  g_autofree char *last = cw_project_to_json (cw_document_get_project (document), NULL);
  g_assert_cmpstr (last, ==, first);
  g_assert_cmpuint (n_undone, >, 0);
  g_test_message ("%u steps undone; %u keys and clicks so far", n_undone, n_inputs);
  close_window (window);
  settle ();
  lockstep_end ();
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  disable (application, "about");
  disable (application, "quit");
  g_object_set (gtk_settings_get_default (), "gtk-decoration-layout", ":",
                "gtk-titlebar-right-click", "none", "gtk-titlebar-double-click", "none",
                "gtk-cursor-blink", FALSE, NULL);
  xdotool = g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL,
                              "xdotool", "-", NULL);
  g_assert_nonnull (xdotool);
  replies = g_data_input_stream_new (g_subprocess_get_stdout_pipe (xdotool));

  for (guint i = 0; i < CW_N_EXAMPLES; i++)
    {
      g_autofree char *name = g_strconcat ("/random-input/", cw_examples[i].id, NULL);
      g_test_add_data_func (name, cw_examples[i].id, test_example);
    }
  return run_application_tests ();
}
