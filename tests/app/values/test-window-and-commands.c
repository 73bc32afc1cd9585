/* On random data and settings, the Values page, Get Values and the commands agree. */

#include <json-glib/json-glib.h>

#include "editors/replace/rules/cw-value-picker.h"
#include "io/cw-table-file.h"
#include "values/cw-group-review.h"
#include "values/cw-value-review.h"
#include "widget-test.h"

#define N_ROWS 150

typedef enum
{
  MANUAL,
  SHARED_TABLE,
  REFERENCE_TABLE,
  N_METHODS,
} Method;

static const char *const methods[] = {
  [MANUAL] = "'method': 'manual'",
  [SHARED_TABLE] = "'method': 'table', 'table': 1, 'rules_first': true",
  [REFERENCE_TABLE] = "'method': 'table', 'table': 2",
};

static const char *program;

static void
append_spelling (GString *cell, GRand *random)
{
  static const char *const names[] = {
    "Acme Ltd", "Blue Harbor", "Zenith Systems", "Müller", "Nortel Inc.", "Microsoft", "Þór", ""
  };
  static const char *const spaces[] = { "", "", "", " ", "\u00a0", "\u200b" };
  const char *name = names[g_rand_int_range (random, 0, G_N_ELEMENTS (names))];
  int change = g_rand_int_range (random, 0, 6);
  g_autofree char *spelling = change == 0   ? g_utf8_strup (name, -1)
                              : change == 1 ? g_strconcat (name, ".", NULL)
                              : change == 2 ? g_strconcat (name, "s", NULL)
                                            : g_strdup (name);

  g_string_append (cell, spaces[g_rand_int_range (random, 0, G_N_ELEMENTS (spaces))]);
  g_string_append (cell, spelling);
  g_string_append (cell, spaces[g_rand_int_range (random, 0, G_N_ELEMENTS (spaces))]);
}

/* The seed also goes through every mix of separator, trim and method. */
static CwDocument *
open_project (guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) data = g_string_new ("id,v\nmatched,Acme Ltd\n");

  for (int row = 0; row < N_ROWS; row++)
    {
      g_string_append_printf (data, "%d,", row);
      for (int n = g_rand_int_range (random, 1, 3); n > 0; n--)
        {
          append_spelling (data, random);
          g_string_append_c (data, n > 1 ? '|' : '\n');
        }
    }
  g_free (write_test_file ("data.csv", data->str));
  g_free (write_test_file ("shared.csv", "value,replace\nBlue Harbor,Harbor\n"));
  g_free (write_test_file ("codes.csv", "name,code\nAcme Ltd,1\nMicrosoft,2\nZenith Systems,3\n"));

  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'data', 'type': 'read', 'path': 'data.csv', 'delimiter': ','},"
      "{'id': 'shared', 'type': 'read', 'path': 'shared.csv'},"
      "{'id': 'codes', 'type': 'read', 'path': 'codes.csv'},"
      "{'id': 'r', 'type': 'replace', 'input': 'data', 'tables': ["
      "  {'input': 'shared', 'usage': {'value': 'value', 'replace': 'replace'}},"
      "  {'input': 'codes', 'usage': {'name': 'value', 'code': 'replace'}}],"
      " 'fields': [{'name': 'v', %s %s, 'trim': %s, 'case_sensitive': %s, 'rules': ["
      "  {'value': 'Acme Ltd', 'replace': 'Acme'}, {'regex': '^Nortel.*s$', 'replace': 'N'}]}]},"
      "{'id': 'result', 'type': 'write', 'input': 'r', 'path': 'result.csv'}",
      seed & 1 ? "'separator': '|'," : "", methods[seed / 4 % N_METHODS],
      seed & 2 ? "true" : "false", g_rand_boolean (random) ? "true" : "false");
  return open_nodes (nodes);
}

/* Returns: (transfer full): its standard output */
static char *
run_command (CwDocument *document, const char *command, const char *option)
{
  const char *argv[] = {
    program, command,   cw_project_get_path (cw_document_get_project (document)),
    option,  "--quiet", NULL
  };
  char *output = NULL;
  int status;

  g_assert_true (
      g_spawn_sync (NULL, (char **) argv, NULL, 0, NULL, NULL, &output, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return output;
}

static void
append_value (GString *csv, CwValueCount value)
{
  cw_csv_append_safe_cell (csv, value.value, ',');
  g_string_append_printf (csv, ",%" G_GUINT64_FORMAT ",", value.count);
}

static void
assert_same_unmatched (CwDocument *document, const CwValueList *list)
{
  g_autofree char *text = run_command (document, "run", "--report=-");
  g_autoptr (JsonNode) report = json_from_string (text, NULL);
  JsonArray *fields = json_object_get_array_member (json_node_get_object (report), "fields");
  JsonArray *reported =
      json_object_get_array_member (json_array_get_object_element (fields, 0), "unmatched");
  g_autoptr (GArray) listed = cw_value_list_dup_unmatched (list, NULL);

  /* The report lists empty cells among the unmatched, and the window counts them apart. */
  for (guint i = json_array_get_length (reported); i-- > 0;)
    if (cw_value_is_empty (cw_text (json_object_get_string_member (
                               json_array_get_object_element (reported, i), "value")),
                           list->match, list->trim))
      json_array_remove_element (reported, i);
  g_assert_cmpuint (listed->len, >, 0);
  g_assert_cmpuint (listed->len, <, list->n);
  g_assert_cmpuint (listed->len, ==, json_array_get_length (reported));
  for (guint i = 0; i < listed->len; i++)
    {
      JsonObject *entry = json_array_get_object_element (reported, i);
      g_autofree char *value = cw_text_dup (g_array_index (listed, CwValueCount, i).value);

      g_assert_cmpstr (value, ==, json_object_get_string_member (entry, "value"));
      g_assert_cmpuint (g_array_index (listed, CwValueCount, i).count, ==,
                        json_object_get_int_member (entry, "count"));
    }
}

static void
add_all_cb (CwTable **kept, CwTable *values)
{
  *kept = cw_table_ref (values);
}

static void
assert_same_picked (CwReplaceContext *context, const CwValueList *list)
{
  GtkWidget *anchor = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWindow *window = show_widget (anchor);
  GtkWidget *picker = cw_value_picker_new (context);
  g_autoptr (CwTable) values = NULL;

  gtk_widget_set_parent (picker, anchor);
  g_signal_connect_swapped (picker, "add-all", G_CALLBACK (add_all_cb), &values);
  cw_value_picker_open (CW_VALUE_PICKER (picker), anchor, list->counts->columns[0], TRUE);
  wait_until (shows_text (picker, "values in the whole file"));
  click (picker, "_Add All");

  g_assert_cmpuint (values->n_rows, ==, list->n);
  for (guint i = 0; i < list->n; i++)
    g_assert_true (cw_text_equal (cw_table_get (values, i, 0), list->values[i].value));
  gtk_widget_unparent (picker);
  gtk_window_destroy (window);
}

static gboolean
has_value (const CwTable *table, CwText value)
{
  for (guint row = 0; row < table->n_rows; row++)
    if (cw_text_equal (cw_table_get (table, row, 0), value))
      return TRUE;
  return FALSE;
}

/* Goes down the groups as a user does. */
static void
assert_same_groups (CwDocument *document, CwValueList *list)
{
  CwGroupReview *groups = g_object_new (CW_TYPE_GROUP_REVIEW, NULL);
  CwReviewInterface *review = CW_REVIEW_GET_IFACE (groups);
  GtkWindow *window = show_widget (GTK_WIDGET (groups));
  g_autoptr (GString) csv = g_string_new ("value,count,replace,sure\n");

  cw_group_review_set_list (groups, list);
  wait_until (cw_group_review_get_n_shown (groups) > 0);
  g_autoptr (CwDecisions) decisions = cw_group_review_dup_sure (groups);
  g_autoptr (CwTable) sure = cw_decisions_tabulate (decisions, (const char *[]){ "a", "b", "c" });
  for (guint n = 0; n < cw_group_review_get_n_shown (groups); n++)
    {
      g_autoptr (CwSelectedValues) selected = review->dup_selected (CW_REVIEW (groups));

      for (guint i = 0; i < selected->values->len; i++)
        {
          CwValueCount value = list->values[g_array_index (selected->values, guint, i)];
          append_value (csv, value);
          cw_csv_append_safe_cell (
              csv, cw_text (g_array_index (selected->choices, CwChoice, 0).text), ',');
          g_string_append (csv, has_value (sure, value.value) ? ",true\n" : ",false\n");
        }
      review->skip (CW_REVIEW (groups));
    }

  g_autofree char *printed = run_command (document, "group", "--field=v");
  g_assert_cmpstr (csv->str, ==, printed);
  gtk_window_destroy (window);
}

static void
append_choice (GString *csv, const CwChoice *choice, const CwCandidate *candidate,
               gboolean has_table)
{
  guint permille = 1000 * candidate->score;
  gboolean replaces = choice->verdict == CW_VERDICT_REPLACE;

  cw_csv_append_safe_cell (csv, cw_text (replaces && has_table ? "" : choice->text), ',');
  g_string_append_printf (csv, ",%u.%03u,%s,", permille / 1000, permille % 1000,
                          choice->confidence == CW_CONFIDENCE_SURE ? "true" : "false");
  cw_csv_append_safe_cell (csv, cw_text (replaces ? choice->text : ""), ',');
  cw_csv_append_safe_cell (g_string_append_c (csv, ','), cw_text (choice->why), ',');
  g_string_append_c (csv, '\n');
}

/* Goes down the values as a user does. */
static void
assert_same_suggestions (CwDocument *document, CwValueList *list)
{
  CwValueReview *values = g_object_new (CW_TYPE_VALUE_REVIEW, NULL);
  CwReviewInterface *review = CW_REVIEW_GET_IFACE (values);
  GtkWindow *window = show_widget (GTK_WIDGET (values));
  g_autoptr (GString) csv = g_string_new ("value,count,same_as,score,sure,replace,why\n");
  guint n_candidates = 0;

  cw_value_review_set_list (values, list, NULL, FALSE);
  wait_until (!cw_value_review_is_busy (values));

  const CwListing *listing = cw_value_review_get_listing (values);
  for (guint value = 0; value < list->n; value++)
    {
      g_autoptr (CwSelectedValues) selected = review->dup_selected (CW_REVIEW (values));
      const CwSuggestion *suggestion = cw_suggestions_get (listing->suggestions, list, value);

      for (guint i = 0; i < selected->choices->len; i++, n_candidates++)
        {
          append_value (csv, list->values[value]);
          append_choice (csv, &g_array_index (selected->choices, CwChoice, i),
                         &suggestion->candidates[i], cw_listing_has_table (listing));
        }
      review->skip (CW_REVIEW (values));
    }

  g_autofree char *printed = run_command (document, "suggest", "--field=v");
  g_assert_cmpuint (n_candidates, >, 0);
  g_assert_cmpstr (csv->str, ==, printed);
  gtk_window_destroy (window);
}

static void
test_agreement (gconstpointer data)
{
  guint seed = GPOINTER_TO_UINT (data);
  g_autoptr (CwDocument) document = open_project (seed);
  CwField *field = cw_replace_node_get_field (get_node (document, "r"), 0);
  g_autoptr (CwPreviewer) previewer = cw_previewer_new (document, get_node (document, "r"));
  g_autoptr (CwReplaceContext) context = cw_replace_context_new (previewer);
  CwValueCounter *counter = context->counter;

  wait_until (context->schema != NULL);
  cw_replace_context_select (context,
                             (const char *const[]){ cw_field_get_options (field)->name, NULL });
  wait_until (cw_value_counter_get_list (counter) != NULL);

  g_autoptr (CwValueList) list = cw_value_list_ref (cw_value_counter_get_list (counter));
  g_assert_no_error (list->problem);
  assert_same_unmatched (document, list);
  assert_same_picked (context, list);
  assert_same_suggestions (document, list);
  if (seed / 4 % N_METHODS != REFERENCE_TABLE)
    assert_same_groups (document, list);
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);
  program = argv[1];
  for (guint seed = 0; seed < 2 * 4 * N_METHODS; seed++)
    {
      g_autofree char *path = g_strdup_printf ("/window-and-commands/%u", seed);
      g_test_add_data_func (path, GUINT_TO_POINTER (seed), test_agreement);
    }
  return g_test_run ();
}
