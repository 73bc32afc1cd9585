/* Drives the application's own window from inside, for window.py, and prints one line for each
 * figure: its name, its value, and the main thread's share of it in processor time. */

#include "config.h"

#include "editors/replace/tables/cw-external-page.h"
#include "editors/replace/tables/cw-table-area.h"
#include "preview/cw-preview-pane.h"
#include "values/cw-choice-panel.h"
#include "values/cw-pick-list.h"
#include "values/cw-value-review.h"
#include "values/cw-values-page.h"
#include "widget-test.h"
#include "widgets/grid/cw-grid-private.h"
#include "window/cw-application.h"
#include "window/cw-window-private.h"

#include <locale.h>
#include <sys/resource.h>

#define N_EDITS 20
#define N_JUMPS 60
#define N_DECISIONS 5

/* In milliseconds. */
typedef struct
{
  double wall;
  double processor;
} Time;

static Time last_tick, longest_stall;

static Time
now (void)
{
  struct timespec used;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &used);
  return (Time){ g_get_monotonic_time () / 1e3, used.tv_sec * 1e3 + used.tv_nsec / 1e6 };
}

static void
keep_longest (Time *longest, Time start)
{
  Time end = now ();

  longest->wall = MAX (longest->wall, end.wall - start.wall);
  longest->processor = MAX (longest->processor, end.processor - start.processor);
}

static void
report (const char *name, Time time)
{
  g_print ("%s %.0f %.0f\n", name, time.wall, time.processor);
}

static gboolean
tick_cb (gpointer data)
{
  keep_longest (&longest_stall, last_tick);
  last_tick = now ();
  return G_SOURCE_CONTINUE;
}

static void
pause_for (int milliseconds)
{
  double end = now ().wall + milliseconds;
  wait_until (now ().wall >= end);
}

/* Lets what came before come to rest. */
static void
start_watching (void)
{
  pause_for (500);
  longest_stall = (Time){ 0 };
}

/* What follows an action, such as suggestions and animations, counts too. */
static void
report_stall (const char *name)
{
  pause_for (700);
  report (name, longest_stall);
}

/* Returns once the X server has drawn whatever is queued, and asks for nothing more. */
static void
wait_for_screen (gpointer widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_PAINT);
  wait_until (gdk_frame_clock_get_frame_counter (clock) > frame);
  gdk_display_sync (gtk_widget_get_display (widget));
}

static gpointer
find (gpointer root, GType type)
{
  gpointer widget;

  wait_until ((widget = find_widget (root, type, NULL, NULL)) != NULL);
  return widget;
}

/* The grid in the widget of @type, once it has rows on screen. */
static CwGrid *
find_rows (CwWindow *window, GType type)
{
  gpointer holder;
  CwGrid *grid;

  wait_until ((holder = find_widget (window, type, NULL, NULL)) != NULL &&
              (grid = find_widget (holder, CW_TYPE_GRID, NULL, NULL)) != NULL &&
              cw_grid_n_rows (grid) > 0);
  wait_for_screen (grid);
  return grid;
}

static CwField *
open_editor (CwWindow *window)
{
  gtk_widget_activate_action (GTK_WIDGET (window), "win.edit-node", "s", "recode");
  find_rows (window, CW_TYPE_EXTERNAL_PAGE);
  return cw_replace_node_get_field (get_node (window->document, "recode"), 0);
}

static void
type_rule (CwField *field, int n)
{
  g_autofree char *value = g_strdup_printf ("customer %d", n);
  const char *cells[CW_MANUAL_N_COLUMNS] = { value, [CW_MANUAL_N_COLUMNS - 1] = "new" };
  g_autoptr (CwTable) rule = cw_table_new_from_strings (cw_manual_schema (), cells, 1);
  g_autoptr (CwTable) rules = cw_table_splice (cw_field_get_rules (field), n, 0, rule);

  g_object_set (field, "rules-first", TRUE, NULL);
  cw_field_set_rules (field, rules);
}

/* No two edits in a row are the same, and each of the first four needs a new index of the table. */
static void
change_setting (CwField *field, int n)
{
  const CwFieldOptions *options = cw_field_get_options (field);

  if (n % 2 == 0)
    g_object_set (field, "case-sensitive", !options->case_sensitive, NULL);
  else
    g_object_set (field, "trim", !options->trim, NULL);
}

static void
time_edits (CwGrid *preview, CwField *field, const char *name, void (*edit) (CwField *, int))
{
  Time longest = { 0 };

  for (int n = 0; n < N_EDITS; n++)
    {
      pause_for (150);

      g_autoptr (CwTable) before = cw_table_ref (preview->table);
      Time start = now ();
      edit (field, n);
      wait_until (preview->table != before);
      wait_for_screen (preview);
      keep_longest (&longest, start);
    }
  report (name, longest);
}

/* Jumps all over the table, so that no frame can reuse the text of the last. */
static void
scroll (CwGrid *grid, const char *name)
{
  start_watching ();
  for (int n = 1; n <= N_JUMPS; n++)
    {
      GtkAdjustment *down = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (grid));
      GtkAdjustment *across = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (grid));

      gtk_adjustment_set_value (down, gtk_adjustment_get_upper (down) * (n * 37 % 61) / 61);
      gtk_adjustment_set_value (across, gtk_adjustment_get_upper (across) * (n * 23 % 61) / 61);
      wait_for_screen (grid);
    }
  report_stall (name);
}

static void
run (CwWindow *window)
{
  start_watching ();
  gtk_widget_activate_action (GTK_WIDGET (window), "win.run", NULL);
  wait_until (cw_run_controller_get_state (window->controller) >= CW_RUN_CONTROLLER_DONE);
  g_assert_no_error (cw_run_controller_get_error (window->controller));
  report_stall ("run");
}

static gpointer
open_values (CwWindow *window)
{
  gtk_widget_activate_action (find (window, CW_TYPE_PREVIEW_PANE), "editor.show-values", "s",
                              "all");

  gpointer page = find (window, CW_TYPE_VALUES_PAGE);
  wait_until (shows_text (page, " unmatched"));
  return page;
}

/* Waits for the page's workers, however long they take. */
static void
wait_for_rest (gpointer page)
{
  do
    pause_for (400);
  while (find_widget (page, GTK_TYPE_BUTTON, "label", "Stop") != NULL);
}

/* Returns once the rules have changed, and the page has taken that in. */
static void
wait_for_rules (gpointer page, CwField *field, guint n_before)
{
  wait_until (cw_field_get_rules (field)->n_rows > n_before);
  wait_for_rest (page);
}

static void
accept_some (gpointer page, CwField *field)
{
  CwPickList *list = find (page, CW_TYPE_PICK_LIST);
  GtkEditable *entry = find (find (page, CW_TYPE_CHOICE_PANEL), GTK_TYPE_ENTRY);

  for (int n = 0; n < N_DECISIONS; n++)
    {
      guint n_before = cw_field_get_rules (field)->n_rows;

      gtk_editable_set_text (entry, "7"); /* a code of the table, which Enter takes */
      g_signal_emit_by_name (list, "activated");
      wait_for_rules (page, field, n_before);
    }
}

static void
accept_many (gpointer page, CwField *field, const char *button)
{
  guint n_before = cw_field_get_rules (field)->n_rows;
  GListModel *windows = gtk_window_get_toplevels ();
  guint n_windows = g_list_model_get_n_items (windows);

  wait_until (gtk_widget_is_sensitive (find_widget (page, GTK_TYPE_BUTTON, "label", button)));
  click (page, button);
  wait_until (g_list_model_get_n_items (windows) > n_windows);
  g_autoptr (GtkWindow) dialog = g_list_model_get_item (windows, n_windows);
  wait_for_frame (dialog);

  GtkDropDown *threshold = find_widget (dialog, GTK_TYPE_DROP_DOWN, NULL, NULL);
  if (threshold != NULL)
    gtk_drop_down_set_selected (threshold,
                                g_list_model_get_n_items (gtk_drop_down_get_model (threshold)) - 1);
  wait_for_frame (dialog);
  click (dialog, "_Accept");
  wait_for_rules (page, field, n_before);
}

/* From each decision until the list that has learnt from it is on screen. */
static void
rerank (CwWindow *window)
{
  open_editor (window);
  gpointer page = open_values (window);
  CwValueReview *review = find (page, CW_TYPE_VALUE_REVIEW);
  CwPickList *list = find (page, CW_TYPE_PICK_LIST);
  Time longest = { 0 };

  g_assert_true (shows_text (page, "of 10,000 values"));
  cw_values_page_show (page, "unmatched");
  wait_for_rest (page);
  for (int n = 0; n < N_EDITS; n++)
    {
      pause_for (500);

      guint n_before = cw_value_review_get_listing (review)->list->n_unmatched;
      Time start = now ();
      cw_choice_panel_step (find (page, CW_TYPE_CHOICE_PANEL), 0);
      g_signal_emit_by_name (list, "activated");
      wait_until (cw_value_review_get_listing (review)->list->n_unmatched < n_before &&
                  !cw_value_review_is_busy (review));
      wait_for_screen (list);
      keep_longest (&longest, start);
    }
  report ("rerank", longest);
}

/* The project's table holds the right spellings of the names. */
static void
review_values (CwWindow *window)
{
  static const char *const keystrokes[] = { "m", "ma", "mar", "" };
  CwField *field = open_editor (window);

  start_watching ();
  gpointer page = open_values (window);
  g_assert_true (shows_text (page, "of 100,000 values"));
  wait_for_rest (page);
  report_stall ("values-open");

  start_watching ();
  CwPickList *list = find (page, CW_TYPE_PICK_LIST);
  for (guint n = 1; n <= N_JUMPS; n++)
    {
      cw_pick_list_move_to (list, 100000 * (n * 37 % 61) / 61);
      wait_for_screen (list);
    }
  for (guint sort = 0; sort < 3; sort++)
    {
      gtk_widget_activate_action (GTK_WIDGET (list), "values.sort", "u", (sort + 2) % 3);
      wait_for_rest (page);
    }
  for (guint i = 0; i < G_N_ELEMENTS (keystrokes); i++)
    {
      gtk_editable_set_text (find (page, GTK_TYPE_SEARCH_ENTRY), keystrokes[i]);
      wait_for_rest (page);
    }
  report_stall ("values-browse");

  start_watching ();
  cw_values_page_show (page, "unmatched");
  wait_for_rest (page);
  accept_some (page, field);
  accept_many (page, field, "Accept Suggestions");
  report_stall ("values-accept");

  g_autoptr (CwTable) none = cw_table_new (cw_manual_schema (), NULL, NULL);
  cw_field_set_rules (field, none);
  g_object_set (field, "method", CW_METHOD_MANUAL, NULL);
  wait_for_rest (page);
  start_watching ();
  click (page, "Group Similar Values");
  wait_for_rest (page);
  accept_some (page, field);
  accept_many (page, field, "Accept All Sure");
  report_stall ("values-groups");
}

static void
work (CwWindow *window)
{
  CwField *field = open_editor (window);
  CwGrid *preview = find_rows (window, CW_TYPE_PREVIEW_PANE);

  start_watching ();
  time_edits (preview, field, "rule", type_rule);
  time_edits (preview, field, "setting", change_setting);
  scroll (preview, "preview-scroll");
  run (window);
  start_watching ();
  wait_for_rest (open_values (window));
  report_stall ("values");
}

static void
browse_table (CwWindow *window)
{
  static const char *const keystrokes[] = { "m", "mu", "mut", "mu", "", "C", "C0", "C07", "" };

  open_editor (window);
  CwGrid *grid = find_rows (window, CW_TYPE_EXTERNAL_PAGE);
  GtkEditable *search = find (find (window, CW_TYPE_TABLE_AREA), GTK_TYPE_SEARCH_ENTRY);

  g_assert_cmpint (cw_grid_n_rows (grid), ==, 1000000);
  scroll (grid, "table-scroll");
  start_watching ();
  for (guint i = 0; i < G_N_ELEMENTS (keystrokes); i++)
    {
      g_autoptr (GArray) before = grid->rows != NULL ? g_array_ref (grid->rows) : NULL;

      gtk_editable_set_text (search, keystrokes[i]);
      wait_until (grid->rows != before && (grid->rows != NULL) == (keystrokes[i][0] != '\0'));
      wait_for_screen (grid);
    }
  report_stall ("table-filter");
}

/* window SCENE FILE START, where START is the monotonic time in ms at which it was launched */
int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 4, 2);
  setlocale (LC_ALL, "");

  g_autoptr (GApplication) application = G_APPLICATION (cw_application_new ());
  g_autoptr (GSettings) settings = g_settings_new (APP_ID);
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (argv[2]);
  Time start = { g_ascii_strtod (argv[3], NULL), 0 }, taken = { 0 };
  gboolean launching = g_str_equal (argv[1], "launch");
  struct rusage usage;

  g_settings_set_int (settings, "window-width", 1024);
  g_settings_set_int (settings, "window-height", 600);
  g_application_register (application, NULL, NULL);
  if (!launching)
    {
      g_application_activate (application);
      pause_for (1000);
      start = now ();
    }
  g_application_open (application, &file, 1, "");

  CwWindow *window = gtk_application_get_windows (GTK_APPLICATION (application))->data;
  find_rows (window, CW_TYPE_PREVIEW_PANE);
  keep_longest (&taken, start);
  report (launching ? "launch" : "open", taken);

  last_tick = now ();
  g_timeout_add_full (G_PRIORITY_HIGH, 1, tick_cb, NULL, NULL);
  if (g_str_equal (argv[1], "work"))
    work (window);
  else if (g_str_equal (argv[1], "table"))
    browse_table (window);
  else if (g_str_equal (argv[1], "review"))
    review_values (window);
  else if (g_str_equal (argv[1], "rerank"))
    rerank (window);

  pause_for (500);
  getrusage (RUSAGE_SELF, &usage);
  g_print ("memory %ld 0\n", usage.ru_maxrss / 1024);
  return 0;
}
