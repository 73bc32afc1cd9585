/* Sets of fields in the Replace editor, and its list of fields. */

#include "project/cw-field-sets.h"
#include "replace-test.h"

#define YES "'method': 'manual', 'rules': [{'value': 'y', 'replace': 'yes'}]"
#define DATA "a,b,c\ny,y,n\ny,y,n\ny,y,y\ny,x,y\n"

static void
open_fields (Fixture *f, const char *data, const char *types, const char *fields)
{
  g_autofree char *nodes =
      g_strdup_printf ("{'id': 'in', 'type': 'read', 'path': 'in.csv', 'types': {%s}},"
                       "{'id': 'r', 'type': 'replace', 'input': 'in', 'fields': [%s]}",
                       types, fields);
  g_free (write_test_file ("in.csv", data));
  open_editor (f, nodes);
}

static GtkWidget *
get_list (Fixture *f)
{
  return find_widget (f->window, CW_TYPE_FIELD_LIST, NULL, NULL);
}

static CwReplaceContext *
get_context (Fixture *f)
{
  return g_object_get_data (G_OBJECT (f->editor), "context");
}

static void
act (Fixture *f, const char *action)
{
  g_assert_true (gtk_widget_activate_action (get_list (f), action, NULL));
}

/* Each field that is replaced, as its columns and its number of rules. */
static void
assert_fields (Fixture *f, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < cw_replace_node_get_n_fields (f->node); i++)
    {
      CwField *field = cw_replace_node_get_field (f->node, i);
      g_auto (GStrv) names = cw_field_dup_columns (field);
      g_autofree char *joined = g_strjoinv ("+", names);
      if (cw_field_get_options (field)->method != CW_METHOD_NONE)
        g_string_append_printf (text, "%s:%u ", joined, cw_field_get_rules (field)->n_rows);
    }
  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

static gboolean
lists_cells (Fixture *f, guint64 n)
{
  const CwValueList *list = cw_value_counter_get_list (get_context (f)->counter);
  return list != NULL && list->total == n;
}

static gboolean
has_hits (Fixture *f, guint64 n)
{
  return get_context (f)->marks.hits != NULL && get_context (f)->marks.hits[0] == n;
}

static void
test_selection_becomes_a_set (Fixture *f, gconstpointer unused)
{
  open_fields (f, DATA, "", "");
  CwHistory *history = cw_document_get_history (f->document);
  act (f, "fields.select-all");
  wait_until (lists_cells (f, 12));
  g_assert_false (cw_history_can_undo (history));

  g_object_set (f->editor, "method", CW_CHOICE_MANUAL, NULL);
  assert_fields (f, "a+b+c:0");
  wait_until (shows_text (f->window, "3 fields: a, b, c") && shows_text (f->window, "Same as a"));
  cw_history_end_step (history);
  cw_history_undo (history);
  g_assert_cmpuint (cw_replace_node_get_n_fields (f->node), ==, 0);
  cw_history_redo (history);
  assert_fields (f, "a+b+c:0");
}

static void
test_other_rules_are_not_lost (Fixture *f, gconstpointer unused)
{
  open_fields (f, DATA, "", "{'name': 'a', " YES "}, {'name': 'c', 'method': 'manual'}");
  act (f, "fields.select-all");
  assert_fields (f, "a:1 c:0");
  wait_until (shows_text (f->window, "1 selected field would lose its own rules"));
  g_object_set (f->field, "flag", TRUE, NULL);
  assert_fields (f, "a+b:1 c:0");
  click (f->window, "Use These Rules for All");
  assert_fields (f, "a+b+c:1");
}

static void
test_same_method_joins (Fixture *f, gconstpointer unused)
{
  open_fields (f, "a,b\ny,y\nn,y\nn,n\nn,n\n", "", "{'name': 'a', " YES "}");
  act (f, "fields.select-all");
  wait_until (lists_cells (f, 8) && has_hits (f, 1));
  g_assert_true (
      gtk_widget_activate_action (get_list (f), "replace.method", "i", CW_CHOICE_MANUAL));
  assert_fields (f, "a+b:1");
  wait_until (has_hits (f, 3));
}

static void
test_undo_joins_nothing (Fixture *f, gconstpointer unused)
{
  open_fields (f, DATA, "", "{'name': 'a', " YES "}");
  CwHistory *history = cw_document_get_history (f->document);
  g_object_set (f->field, "flag", TRUE, NULL);
  cw_history_end_step (history);
  act (f, "fields.select-all");
  cw_history_undo (history);
  assert_fields (f, "a:1");
  cw_history_redo (history);
  assert_fields (f, "a:1");

  g_object_set (f->field, "flag", FALSE, NULL);
  assert_fields (f, "a+b+c:1");
  cw_history_undo (history);
  assert_fields (f, "a:1");
}

static void
test_values_become_conditions (Fixture *f, gconstpointer unused)
{
  open_fields (f, DATA, "", "{'name': 'a', 'also': ['b', 'c'], " YES "}");
  act (f, "fields.select-all");
  adw_combo_row_set_selected (get_row (f, "Match"), CW_MATCH_CONDITIONS);
  assert_fields (f, "a:1 b:1 c:1");
  g_assert_true (has_cell (f, 0, CW_USAGE_WHEN, "a: y"));
  f->field = cw_node_find_field (CW_NODE (f->node), "c");
  g_assert_true (has_cell (f, 0, CW_USAGE_WHEN, "c: y"));
  cw_history_undo (cw_document_get_history (f->document));
  assert_fields (f, "a+b+c:1");
}

static void
test_taking_out (Fixture *f, gconstpointer unused)
{
  open_fields (f, "a,b,c,d,e\n1,,,,\n2,,,,\n3,,,,\n4,,,,\n", "",
               "{'name': 'a', 'also': ['B', 'c', 'd', 'e'], " YES "}");
  click (f->window, "Take Out of the Set");
  assert_fields (f, "a:1 B+c+d+e:1");
  select_field (f, "b");
  act (f, "fields.clear");
  assert_fields (f, "a:1 c+d+e:1");
  select_field (f, "d");
  g_object_set (f->editor, "method", CW_CHOICE_NONE, NULL);
  assert_fields (f, "a:1 c+e:1");
}

static void
test_hits_add_up (Fixture *f, gconstpointer unused)
{
  open_fields (f, DATA, "", "{'name': 'a', 'also': ['b', 'c'], " YES "}");
  wait_until (lists_cells (f, 12) && has_hits (f, 9));
  select_field (f, "c");
  wait_until (get_context (f)->previewed == 2 && lists_cells (f, 12) && has_hits (f, 9));
}

static void
test_hits_across_types (Fixture *f, gconstpointer unused)
{
  open_fields (f, "a,b,c\n1,1,1\n1,1,\n2,01,\n2,3,\n", "'b': 'integer'",
               "{'name': 'a', 'also': ['b'], 'method': 'manual',"
               " 'rules': [{'value': '1', 'replace': '5'}]}");
  wait_until (lists_cells (f, 4) && has_hits (f, 5));
  act (f, "fields.select-all");
  wait_until (lists_cells (f, 8) && has_hits (f, 5));
}

static void
test_lost_column (Fixture *f, gconstpointer unused)
{
  gpointer dialog;
  open_fields (f, DATA, "", "{'name': 'a', 'also': ['gone', 'b'], " YES "}");
  select_field (f, "gone");
  click (f->window, "Choose Column…");
  wait_until ((dialog = find_window (ADW_TYPE_MESSAGE_DIALOG, "no column “gone”")) != NULL);
  adw_message_dialog_response (dialog, "move");
  gtk_window_destroy (dialog);
  assert_fields (f, "a+c+b:1");
}

#define ASKED "How satisfied were you on your last visit to us with the "

static void
test_wide_table (Fixture *f, gconstpointer unused)
{
  open_fields (f,
               "Q1 " ASKED "price,Q1 " ASKED "staff,Q2 " ASKED "price,Q2 " ASKED "staff,"
               "e,f,g,h,used\n1,,,,,,,,\n2,,,,,,,,\n3,,,,,,,,\n4,,,,,,,,\n",
               "", "{'name': 'used', " YES "}");
  g_assert_cmpstr (
      gtk_inscription_get_text (find_widget (get_list (f), GTK_TYPE_INSCRIPTION, NULL, NULL)), ==,
      "used");

  GtkEditable *search = find_widget (get_list (f), GTK_TYPE_SEARCH_ENTRY, NULL, NULL);
  gtk_editable_set_text (search, "staff");
  wait_until (!shows_line (get_list (f), "used"));
  for (const char *const *head = (const char *const[]){ "Q1 H…", "Q2 H…", NULL }; *head != NULL;
       head++)
    {
      GtkInscription *line;
      wait_until ((line = find_widget (get_list (f), GTK_TYPE_INSCRIPTION, "text", *head)) !=
                      NULL &&
                  g_str_has_suffix (gtk_inscription_get_text (line), "staff"));
    }
}

#define ADD(path, test) g_test_add (path, Fixture, NULL, NULL, test, tear_down)

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  ADD ("/sets/selection-becomes-a-set", test_selection_becomes_a_set);
  ADD ("/sets/other-rules-are-not-lost", test_other_rules_are_not_lost);
  ADD ("/sets/same-method-joins", test_same_method_joins);
  ADD ("/sets/undo-joins-nothing", test_undo_joins_nothing);
  ADD ("/sets/values-become-conditions", test_values_become_conditions);
  ADD ("/sets/taking-out", test_taking_out);
  ADD ("/sets/hits-add-up", test_hits_add_up);
  ADD ("/sets/hits-across-types", test_hits_across_types);
  ADD ("/sets/lost-column", test_lost_column);
  ADD ("/fields/wide-table", test_wide_table);
  return g_test_run ();
}
