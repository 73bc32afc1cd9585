/* What the tests of the Values page share. */

#pragma once

#include "values/cw-choice-panel.h"
#include "values/cw-tick-list.h"
#include "values/cw-value-row.h"
#include "values/cw-values-page.h"
#include "widget-test.h"

typedef struct
{
  GtkWindow *window;
  CwDocument *document;
  CwValueCounter *counter;
  CwValuesPage *page;
  CwField *field;
} Fixture;

static const char with_table[] = "'method': 'table', 'table': 1";

static inline void
open_page (Fixture *f, const char *data, const char *settings)
{
  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'orders', 'type': 'read', 'path': 'orders.csv'},"
      "{'id': 'cities', 'type': 'read', 'path': 'cities.csv'},"
      "{'id': 'r', 'type': 'replace', 'input': 'orders',"
      " 'tables': [{'input': 'cities', 'usage': {'name': 'value', 'code': 'replace'}}],"
      " 'fields': [{'name': 'city', %s}]}",
      settings);

  g_free (write_test_file ("orders.csv", data));
  g_free (write_test_file ("cities.csv", "name,code\nParis,PAR\nLondon,LON\nRome,Rome\n"));
  f->document = open_nodes (nodes);
  f->field = cw_replace_node_get_field (get_node (f->document, "r"), 0);

  g_autoptr (CwPreviewer) previewer = cw_previewer_new (f->document, get_node (f->document, "r"));
  f->counter = cw_value_counter_new (previewer);
  f->page = g_object_new (CW_TYPE_VALUES_PAGE, NULL);
  cw_values_page_set_counter (f->page, f->counter);
  cw_value_counter_set_columns (
      f->counter, f->field, (const char *const[]){ cw_field_get_options (f->field)->name, NULL });
  f->window = show_widget (GTK_WIDGET (f->page));
}

static inline void
tear_down (Fixture *f, gconstpointer data)
{
  gtk_window_destroy (f->window);
  g_object_unref (f->counter);
  g_object_unref (f->document);
}

static inline CwPickList *
get_list (Fixture *f)
{
  return find_widget (f->page, CW_TYPE_PICK_LIST, NULL, NULL);
}

static inline void
gather_rows (GtkWidget *widget, GtkWidget *list, GPtrArray *rows)
{
  if (CW_IS_VALUE_ROW (widget) && gtk_widget_get_visible (widget))
    {
      guint position = cw_lazy_list_get_position (CW_LAZY_LIST (list), widget);
      g_ptr_array_set_size (rows, MAX (rows->len, position + 1));
      rows->pdata[position] = g_object_get_data (G_OBJECT (widget), "accessible-label");
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    gather_rows (child, list, rows);
}

/* Waits until the first list under @root reads so, as a screen reader hears its rows. A * in
 * @expected stands for any text. */
static inline void
expect_rows (gpointer root, const char *expected)
{
  g_autofree char *text = NULL;

  for (gint64 deadline = get_deadline (); text == NULL || !g_pattern_match_simple (expected, text);)
    {
      g_autoptr (GPtrArray) rows = g_ptr_array_new ();
      g_autofree char *awaited = g_strdup_printf ("“%s”, not “%s”", expected, text);
      turn_main_loop (deadline, awaited);

      GtkWidget *list = find_widget (root, CW_TYPE_LAZY_LIST, NULL, NULL);
      if (list != NULL)
        gather_rows (list, list, rows);
      g_ptr_array_add (rows, NULL);
      g_free (text);
      text = g_strjoinv ("|", (char **) rows->pdata);
    }
}

static inline void
type_choice (Fixture *f, const char *text)
{
  gpointer panel = find_widget (f->page, CW_TYPE_CHOICE_PANEL, NULL, NULL);

  gtk_editable_set_text (find_widget (panel, GTK_TYPE_ENTRY, NULL, NULL), text);
}

static inline void
press_enter (Fixture *f)
{
  g_signal_emit_by_name (get_list (f), "activated");
}

static inline gpointer
get_panel (Fixture *f)
{
  gpointer panel;

  wait_until ((panel = find_widget (f->page, CW_TYPE_CHOICE_PANEL, NULL, NULL)) != NULL);
  return panel;
}

/* A choice that has come by itself cannot be accepted at once. */
static inline void
wait_for_choice (Fixture *f)
{
  wait_until (
      gtk_widget_is_sensitive (find_widget (get_panel (f), GTK_TYPE_BUTTON, "label", "Accept")));
}

/* Returns: (transfer full) */
static inline GtkWindow *
open_dialog (Fixture *f, const char *button)
{
  GListModel *windows = gtk_window_get_toplevels ();
  guint n = g_list_model_get_n_items (windows);

  click (f->page, button);
  wait_until (g_list_model_get_n_items (windows) > n);

  GtkWindow *dialog = g_list_model_get_item (windows, n);
  wait_for_frame (dialog);
  return dialog;
}

static inline void
undo (Fixture *f)
{
  cw_history_undo (cw_document_get_history (f->document));
}

static inline void
tick (gpointer dialog, guint position)
{
  gtk_widget_activate_action (find_widget (dialog, CW_TYPE_TICK_LIST, NULL, NULL), "row.tick", "u",
                              position);
}
