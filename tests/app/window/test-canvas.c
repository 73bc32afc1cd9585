#include "canvas/cw-canvas-page.h"
#include "canvas/cw-canvas-private.h"
#include "cw-error.h"
#include "preview/cw-preview-pane.h"
#include "widget-test.h"

typedef struct
{
  CwDocument *document;
  CwProject *project;
  CwRunController *controller;
  CwNodeStates *states;
  CwCanvas *canvas;
  GtkWindow *window;
  char *toast;
} Fixture;

static void
toast_cb (GSimpleAction *action, GVariant *text, gpointer user_data)
{
  Fixture *f = user_data;

  g_free (f->toast);
  f->toast = g_variant_dup_string (text, NULL);
}

/* in → a → b → out, and t on a's second port. */
static void
set_up (Fixture *f, gconstpointer data)
{
  static const GActionEntry entries[] = { { "toast", toast_cb, "s" },
                                          { "toast-undo", toast_cb, "s" } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  g_free (write_test_file ("in.csv", "x,y\n1,2\n"));
  g_free (write_test_file ("t_1.csv", "from,to\n1,one\n"));
  f->document = open_nodes (
      "{'id': 'in', 'type': 'read', 'path': 'in.csv', 'position': [0, 0]},"
      "{'id': 't', 'type': 'read', 'path': 't_1.csv', 'position': [0, 240]},"
      "{'id': 'a', 'type': 'replace', 'title': 'A', 'input': 'in', 'position': [360, 0],"
      " 'tables': [{}, {'input': 't', 'usage': {'from': 'value', 'to': 'replace'}}],"
      " 'fields': [{'name': 'x', 'method': 'table', 'table': 2}]},"
      "{'id': 'b', 'type': 'replace', 'title': 'B', 'input': 'a', 'position': [720, 0]},"
      "{'id': 'out', 'type': 'write', 'input': 'b', 'path': 'out.csv', 'position': [720, 360]}");
  f->project = cw_document_get_project (f->document);
  f->controller = cw_run_controller_new (f->document);
  f->states = cw_node_states_new (f->controller);
  f->canvas = cw_canvas_new (f->document, f->states);
  f->window = show_widget (GTK_WIDGET (f->canvas));
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), f);
  gtk_widget_insert_action_group (GTK_WIDGET (f->window), "win", G_ACTION_GROUP (actions));
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  gtk_window_destroy (f->window);
  g_object_unref (f->states);
  g_object_unref (f->controller);
  g_object_unref (f->document);
  g_free (f->toast);
}

static CwNodeCard *
card (Fixture *f, const char *id)
{
  return cw_canvas_get_card (f->canvas, get_node (f->document, id));
}

static graphene_point_t
port (Fixture *f, const char *id, int index)
{
  return cw_socket_get_anchor (cw_node_card_get_socket (card (f, id), index),
                               GTK_WIDGET (f->canvas));
}

static graphene_rect_t
bounds (Fixture *f, const char *id)
{
  graphene_rect_t rect;

  g_assert_true (
      gtk_widget_compute_bounds (GTK_WIDGET (card (f, id)), GTK_WIDGET (f->canvas), &rect));
  return rect;
}

static graphene_point_t
header (Fixture *f, const char *id)
{
  graphene_rect_t rect = bounds (f, id);

  return GRAPHENE_POINT_INIT (rect.origin.x + 60, rect.origin.y + 10);
}

static void
drag (Fixture *f, graphene_point_t from, graphene_point_t to)
{
  cw_canvas_drag_begin (f->canvas, from, FALSE);
  cw_canvas_drag_update (f->canvas, to);
  wait_for_frame (f->canvas);
  cw_canvas_drag_end (f->canvas);
  wait_for_frame (f->canvas);
}

static const char *
source (Fixture *f, const char *id, int index)
{
  CwNode *node = cw_project_get_source (f->project, get_node (f->document, id), index);

  return node != NULL ? cw_node_get_id (node) : NULL;
}

static void
undo (Fixture *f)
{
  cw_history_undo (cw_document_get_history (f->document));
  wait_for_frame (f->canvas);
}

static void
assert_unchanged (Fixture *f)
{
  g_assert_false (cw_history_is_modified (cw_document_get_history (f->document)));
}

static const graphene_point_t nowhere = { 3, 3 };

static void
test_wire (Fixture *f, gconstpointer data)
{
  drag (f, port (f, "t", CW_OUTPUT_PORT), port (f, "a", 0));
  g_assert_cmpstr (source (f, "a", 0), ==, "t");
  undo (f);

  drag (f, port (f, "a", 0), port (f, "in", CW_OUTPUT_PORT));
  g_assert_cmpstr (source (f, "a", 0), ==, "in");
  undo (f);

  /* Let go on the +, or on a card with no free port, a wire makes a port. */
  drag (f, port (f, "t", CW_OUTPUT_PORT), port (f, "a", CW_NEW_PORT));
  g_assert_cmpstr (source (f, "a", 2), ==, "t");
  undo (f);
  drag (f, port (f, "t", CW_OUTPUT_PORT), header (f, "b"));
  g_assert_cmpstr (source (f, "b", 0), ==, "t");
  undo (f);

  drag (f, port (f, "t", CW_OUTPUT_PORT), nowhere);
  assert_unchanged (f);
}

static void
test_cut (Fixture *f, gconstpointer data)
{
  graphene_point_t start = port (f, "in", CW_OUTPUT_PORT);
  graphene_point_t end = port (f, "a", CW_DATA_PORT);
  graphene_point_t middle;

  drag (f, end, nowhere);
  g_assert_null (source (f, "a", CW_DATA_PORT));
  undo (f);

  graphene_point_interpolate (&start, &end, 0.5, &middle);
  drag (f, middle, nowhere);
  g_assert_null (source (f, "a", CW_DATA_PORT));
  undo (f);

  drag (f, port (f, "a", 1), port (f, "a", 0));
  g_assert_cmpstr (source (f, "a", 0), ==, "t");
  g_assert_null (source (f, "a", 1));
  undo (f);

  drag (f, end, end);
  assert_unchanged (f);
}

static void
test_cycle (Fixture *f, gconstpointer data)
{
  drag (f, port (f, "b", CW_OUTPUT_PORT), port (f, "a", CW_NEW_PORT));
  g_assert_nonnull (strstr (f->toast, "loop"));

  /* A wire that is moved to where it is refused stays where it was. */
  drag (f, port (f, "out", CW_DATA_PORT), port (f, "a", 0));
  assert_unchanged (f);
}

static void
test_move (Fixture *f, gconstpointer data)
{
  graphene_point_t from;
  double x;
  double y;

  cw_canvas_zoom_at (f->canvas, 0.5, NULL);
  wait_for_frame (f->canvas);
  from = header (f, "t");
  drag (f, from, GRAPHENE_POINT_INIT (from.x + 61, from.y + 11));
  cw_node_get_position (get_node (f->document, "t"), &x, &y);
  g_assert_cmpfloat (x, ==, 120);
  g_assert_cmpfloat (y, ==, 264);
  g_assert_true (cw_canvas_get_selected (f->canvas) == get_node (f->document, "t"));
  undo (f);
  assert_unchanged (f);
}

static void
test_node_goes_during_drag (Fixture *f, gconstpointer data)
{
  cw_canvas_drag_begin (f->canvas, port (f, "t", CW_OUTPUT_PORT), FALSE);
  cw_canvas_drag_update (f->canvas, port (f, "a", 0));
  cw_project_remove_node (f->project, get_node (f->document, "t"));
  wait_for_frame (f->canvas);
  cw_canvas_drag_end (f->canvas);
  g_assert_null (source (f, "a", 0));
}

static void
test_fit (Fixture *f, gconstpointer data)
{
  graphene_rect_t view = GRAPHENE_RECT_INIT (0, 0, f->canvas->width, f->canvas->height);

  cw_node_set_position (get_node (f->document, "out"), 2400, -900);
  cw_canvas_pan (f->canvas, 5000, 0);
  gtk_widget_activate_action (GTK_WIDGET (f->canvas), "canvas.zoom-fit", NULL);
  wait_for_frame (f->canvas);
  for (guint i = 0; i < cw_project_get_n_nodes (f->project); i++)
    {
      graphene_rect_t rect = bounds (f, cw_node_get_id (cw_project_get_node (f->project, i)));

      g_assert_true (graphene_rect_contains_rect (&view, &rect));
    }
}

static void
choose (Fixture *f, const char *text)
{
  GtkWidget *label;

  wait_until ((label = find_widget (f->canvas->popover, GTK_TYPE_LABEL, "label", text)) != NULL);
  gtk_widget_activate (gtk_widget_get_parent (label));
  wait_until (f->canvas->popover == NULL);
}

static void
test_port_menu (Fixture *f, gconstpointer data)
{
  g_signal_emit_by_name (cw_node_card_get_socket (card (f, "a"), 0), "clicked");
  wait_until (shows_text (f->canvas->popover, "in.csv"));
  g_assert_false (shows_text (f->canvas->popover, "B"));
  g_assert_false (shows_text (f->canvas->popover, "out.csv"));
  choose (f, "t__1.csv");
  g_assert_cmpstr (source (f, "a", 0), ==, "t");

  g_signal_emit_by_name (cw_node_card_get_socket (card (f, "a"), 0), "clicked");
  choose (f, "Remove Port");
  g_assert_cmpint (cw_node_count_tables (get_node (f->document, "a")), ==, 1);
  g_assert_null (cw_node_card_get_socket (card (f, "a"), 1));
}

static void
test_node_actions (Fixture *f, gconstpointer data)
{
  GtkWidget *canvas = GTK_WIDGET (f->canvas);
  GtkWidget *entry;

  cw_canvas_select (f->canvas, get_node (f->document, "b"));
  gtk_widget_activate_action (canvas, "canvas.duplicate", NULL);
  g_assert_cmpuint (cw_project_get_n_nodes (f->project), ==, 6);
  wait_for_frame (canvas);

  gtk_widget_activate_action (canvas, "canvas.rename", NULL);
  wait_until ((entry = find_widget (canvas, GTK_TYPE_ENTRY, "name", "title")) != NULL);
  gtk_editable_set_text (GTK_EDITABLE (entry), "<b>Mine</b>");
  g_signal_emit_by_name (entry, "activate");
  wait_until (f->canvas->popover == NULL && shows_text (canvas, "<b>Mine</b>"));

  gtk_widget_activate_action (canvas, "canvas.delete", NULL);
  g_assert_cmpstr (f->toast, ==, "Deleted “<b>Mine</b>”");
  g_assert_nonnull (get_node (f->document, "b"));
  g_assert_false (shows_text (canvas, "Mine"));
  undo (f);
  g_assert_true (shows_text (canvas, "Mine"));
}

static void
test_free_places (Fixture *f, gconstpointer data)
{
  GtkWidget *canvas = GTK_WIDGET (f->canvas);
  guint n;

  cw_canvas_select (f->canvas, get_node (f->document, "in"));
  gtk_widget_activate_action (canvas, "canvas.duplicate", NULL);
  gtk_widget_activate_action (canvas, "canvas.add", "s", "replace");
  gtk_widget_activate_action (canvas, "canvas.duplicate", NULL);
  gtk_widget_activate_action (canvas, "canvas.add", "s", "write");
  wait_for_frame (canvas);
  g_assert_true (shows_text (canvas, "Read 2") && shows_text (canvas, "Replace 2"));
  g_assert_cmpfloat (bounds (f, "result").origin.x, >, bounds (f, "replace-2").origin.x);
  n = cw_project_get_n_nodes (f->project);
  for (guint i = 0; i < n * n; i++)
    {
      graphene_rect_t one = bounds (f, cw_node_get_id (cw_project_get_node (f->project, i / n)));
      graphene_rect_t other = bounds (f, cw_node_get_id (cw_project_get_node (f->project, i % n)));

      g_assert_true (i / n == i % n || !graphene_rect_intersection (&one, &other, NULL));
    }
}

static void
test_fit_above_toolbar (Fixture *f, gconstpointer data)
{
  g_autoptr (GtkWidget) toolbar =
      g_object_ref_sink (g_object_new (GTK_TYPE_BOX, "height-request", 100, NULL));
  graphene_rect_t lowest;

  cw_canvas_set_toolbar (f->canvas, toolbar);
  cw_node_set_position (get_node (f->document, "out"), 720, 1200);
  cw_canvas_zoom_to_fit (f->canvas);
  wait_for_frame (f->canvas);
  lowest = bounds (f, "out");
  g_assert_cmpfloat (lowest.origin.y + lowest.size.height, <=, f->canvas->height - 99);
  cw_canvas_set_toolbar (f->canvas, NULL);
}

static void
test_telling_names (Fixture *f, gconstpointer data)
{
  g_object_set (get_node (f->document, "in"), "path",
                "regional_sales_export_north_with_all_the_returns.csv", NULL);
  g_object_set (get_node (f->document, "t"), "path",
                "regional_sales_export_south_with_all_the_returns.csv", NULL);
  wait_until (shows_text (card (f, "in"), "…") && shows_text (card (f, "in"), "north"));
  g_assert_true (shows_text (card (f, "t"), "south"));

  g_object_set (get_node (f->document, "in"), "path", "jan/export.csv", NULL);
  g_object_set (get_node (f->document, "t"), "path", "feb/export.csv", NULL);
  wait_until (shows_text (card (f, "t"), "feb/export.csv"));
}

static void
test_corrections_port (Fixture *f, gconstpointer data)
{
  g_object_set (cw_replace_node_get_field (get_node (f->document, "a"), 0), "corrections", 1, NULL);
  wait_until (shows_text (card (f, "a"), "Corrections table 1"));
  g_assert_true (shows_text (card (f, "a"), "Replacement table 2"));
}

static void
test_folder (Fixture *f, gconstpointer data)
{
  g_object_set (get_node (f->document, "in"), "path", ".", "pattern", "*.csv", NULL);
  wait_until (shows_text (card (f, "in"), "Reads each *.csv in a folder"));
  g_object_set (get_node (f->document, "in"), "path", "in.csv", NULL);
  wait_until (shows_text (card (f, "in"), "Reads this file"));
}

static void
keep_place_cb (CwPlace *kept, CwNode *node, const CwPlace *place)
{
  *kept = *place;
}

static void
test_show_correction (Fixture *f, gconstpointer data)
{
  GtkWidget *page = GTK_WIDGET (cw_canvas_page_new (f->controller));
  GtkWindow *window = show_widget (page);
  CwPlace place = { NULL };

  g_signal_connect_swapped (page, "edit", G_CALLBACK (keep_place_cb), &place);
  wait_until (shows_text (page, "1 change in “x”"));
  g_signal_emit_by_name (find_widget (page, CW_TYPE_PREVIEW_PANE, NULL, NULL), "rule-activated", 0,
                         CW_HOME_CORRECTIONS, 0);
  g_assert_true (place.corrections);
  g_assert_false (place.manual);
  /* Unmapping the page changes a tooltip. GTK 4.8 leaks if that happens as it destroys a window. */
  gtk_widget_hide (GTK_WIDGET (window));
  gtk_window_destroy (window);
}

static CwNodeState
state (Fixture *f, const char *id)
{
  const GError *problem;

  return cw_node_states_get (f->states, get_node (f->document, id), &problem);
}

static void
test_states (Fixture *f, gconstpointer data)
{
  cw_node_states_set_active (f->states, TRUE);
  wait_until (state (f, "out") == CW_NODE_READY);
  cw_run_controller_start (f->controller);
  g_assert_cmpint (state (f, "t"), ==, CW_NODE_RUNNING);
  wait_until (state (f, "a") == CW_NODE_DONE);

  cw_replace_node_remove_port (get_node (f->document, "a"), 1);
  wait_until (state (f, "a") == CW_NODE_UNFINISHED);
  g_assert_cmpint (state (f, "out"), ==, CW_NODE_WAITING);
  undo (f);

  g_object_set (get_node (f->document, "t"), "path", "gone.csv", NULL);
  wait_until (state (f, "t") == CW_NODE_ERROR);
  g_assert_cmpint (state (f, "a"), ==, CW_NODE_WAITING);
  g_assert_cmpint (state (f, "in"), ==, CW_NODE_READY);
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/canvas/wire", Fixture, NULL, set_up, test_wire, tear_down);
  g_test_add ("/canvas/cut", Fixture, NULL, set_up, test_cut, tear_down);
  g_test_add ("/canvas/cycle", Fixture, NULL, set_up, test_cycle, tear_down);
  g_test_add ("/canvas/move", Fixture, NULL, set_up, test_move, tear_down);
  g_test_add ("/canvas/node-goes", Fixture, NULL, set_up, test_node_goes_during_drag, tear_down);
  g_test_add ("/canvas/fit", Fixture, NULL, set_up, test_fit, tear_down);
  g_test_add ("/canvas/port-menu", Fixture, NULL, set_up, test_port_menu, tear_down);
  g_test_add ("/canvas/node-actions", Fixture, NULL, set_up, test_node_actions, tear_down);
  g_test_add ("/canvas/free-places", Fixture, NULL, set_up, test_free_places, tear_down);
  g_test_add ("/canvas/fit-above-toolbar", Fixture, NULL, set_up, test_fit_above_toolbar,
              tear_down);
  g_test_add ("/canvas/telling-names", Fixture, NULL, set_up, test_telling_names, tear_down);
  g_test_add ("/canvas/corrections-port", Fixture, NULL, set_up, test_corrections_port, tear_down);
  g_test_add ("/canvas/folder", Fixture, NULL, set_up, test_folder, tear_down);
  g_test_add ("/canvas/show-correction", Fixture, NULL, set_up, test_show_correction, tear_down);
  g_test_add ("/canvas/states", Fixture, NULL, set_up, test_states, tear_down);
  return g_test_run ();
}
