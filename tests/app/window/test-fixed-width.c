/* Cutting a table of fixed width, in the real window. */

#include "config.h"

#include "application-test.h"
#include "editors/file/cw-ruler.h"
#include "project/cw-graph.h"

static gpointer
find_controller (gpointer widget, GType type)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);
      if (G_OBJECT_TYPE (controller) == type)
        return controller;
    }
  g_assert_not_reached ();
}

static GtkWidget *
get_cut (GtkWidget *ruler, guint index)
{
  GtkWidget *cut = gtk_widget_get_first_child (ruler);
  while (index-- > 0)
    cut = gtk_widget_get_next_sibling (cut);
  return cut;
}

static double
locate_cut (GtkWidget *ruler, guint index)
{
  graphene_rect_t bounds;
  wait_for_frame (ruler);
  g_assert_true (gtk_widget_compute_bounds (get_cut (ruler, index), ruler, &bounds));
  return bounds.origin.x + bounds.size.width / 2;
}

/* An emitted gesture has no start point, so its offset is from the ruler's edge. */
static void
drag (GtkWidget *ruler, double from, double to)
{
  gpointer gesture = find_controller (ruler, GTK_TYPE_GESTURE_DRAG);
  g_signal_emit_by_name (gesture, "drag-begin", from, 30.0);
  g_signal_emit_by_name (gesture, "drag-update", to, 0.0);
  g_signal_emit_by_name (gesture, "drag-end", to, 0.0);
}

static void
test_cut (void)
{
  g_autofree char *path = write_test_file ("codes.txt", "0010  A000    15\n"
                                                        "0020  A0100   27\n"
                                                        "00321 B021    39\n");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *result = g_build_filename (folder, "codes-recoded.csv", NULL);
  g_autofree char *written = NULL;
  CwWindow *window = open_window (path);
  CwDocument *document = cw_window_get_document (window);
  CwNode *node = cw_project_get_node (cw_document_get_project (document), 0);
  const CwReadOptions *options = cw_read_node_get_options (CW_READ_NODE (node));
  GtkWidget *ruler = NULL;
  CwValueType type;

  wait_until (shows_text (window, "codes.txt is cut into columns of fixed width."));
  g_assert_cmpstr (options->widths, ==, "6, 8, 2");
  g_assert_false (options->header);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.edit-node", "s", cw_node_get_id (node));
  wait_until ((ruler = find_widget (window, CW_TYPE_RULER, NULL, NULL)) != NULL);
  wait_until (gtk_widget_get_width (get_cut (ruler, 1)) > 0);
  gtk_test_accessible_assert_role (get_cut (ruler, 0), GTK_ACCESSIBLE_ROLE_SLIDER);

  double first = locate_cut (ruler, 0), step = (locate_cut (ruler, 1) - first) / 8;
  drag (ruler, first + 8 * step, first + 6 * step);
  g_assert_cmpstr (options->widths, ==, "6, 6, 4");

  /* A line from a click on the text, and the type follows its column to a new number. */
  wait_for_frame (ruler);
  drag (ruler, first + 3 * step, first + 3 * step);
  g_assert_cmpstr (options->widths, ==, "6, 3, 3, 4");
  g_assert_cmpstr (cw_read_node_get_type_at (CW_READ_NODE (node), 0, &type), ==, "4");
  gtk_widget_activate_action (ruler, "ruler.left", NULL);
  gtk_widget_activate_action (ruler, "ruler.left", NULL);
  g_assert_cmpstr (options->widths, ==, "6, 1, 5, 4");

  g_assert_true (gtk_widget_grab_focus (get_cut (ruler, 0)));
  click (window, "Add Line");
  g_assert_cmpstr (options->widths, ==, "3, 3, 1, 5, 4");
  gtk_widget_activate_action (ruler, "ruler.remove", NULL);
  g_assert_cmpstr (options->widths, ==, "6, 1, 5, 4");
  click (window, "Propose Widths");
  g_assert_cmpstr (options->widths, ==, "6, 8, 2");
  wait_for_frame (ruler);
  cw_history_undo (cw_document_get_history (document));
  g_assert_cmpstr (options->widths, ==, "6, 1, 5, 4");

  gtk_widget_activate_action (GTK_WIDGET (window), "win.run", NULL);
  wait_until (g_file_test (result, G_FILE_TEST_EXISTS));
  wait_until (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "run"));
  g_assert_true (g_file_get_contents (result, &written, NULL, NULL));
  g_assert_cmpstr (written, ==, "0010,A,000,15\n0020,A,0100,27\n00321,B,021,39\n");
  close_window (window);
}

static void
test_scrolling (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < 40; i++)
    g_string_append_printf (text, "%04u  %-300s15\n", i, "A000");
  g_autofree char *path = write_test_file ("long.txt", text->str);
  CwWindow *window = open_window (path);
  GtkWidget *ruler = NULL;

  wait_until (shows_text (window, "long.txt is cut into columns of fixed width."));
  CwNode *node = cw_project_get_node (cw_document_get_project (cw_window_get_document (window)), 0);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.edit-node", "s", cw_node_get_id (node));
  wait_until ((ruler = find_widget (window, CW_TYPE_RULER, NULL, NULL)) != NULL);
  GtkScrollable *view = GTK_SCROLLABLE (gtk_widget_get_parent (ruler));
  GtkAdjustment *down = gtk_scrollable_get_vadjustment (view);
  wait_until (gtk_adjustment_get_page_size (down) >
                  gtk_widget_get_height (GTK_WIDGET (window)) / 3.0 &&
              gtk_adjustment_get_page_size (down) > 0);
  wait_until (gtk_adjustment_get_upper (down) > gtk_adjustment_get_page_size (down));

  g_assert_true (gtk_widget_grab_focus (get_cut (ruler, 2)));
  wait_until (gtk_adjustment_get_value (gtk_scrollable_get_hadjustment (view)) > 0);
  wait_for_frame (ruler);
  g_assert_cmpfloat (gtk_adjustment_get_value (down), ==, 0);
  close_window (window);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  g_test_add_func ("/fixed-width/cut", test_cut);
  g_test_add_func ("/fixed-width/scrolling", test_scrolling);
  return run_application_tests ();
}
