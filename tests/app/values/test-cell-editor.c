/* Changing a cell of the preview, under each kind of field. */

#include "cw-error.h"
#include "preview/cw-cell-editor.h"
#include "preview/cw-preview-pane.h"
#include "widget-test.h"

typedef struct
{
  GtkWindow *window;
  CwDocument *document;
  CwPreviewer *previewer;
  CwPreviewPane *pane;
} Fixture;

/* The cell in the first row and the second column is changed. */
typedef struct
{
  const char *name;
  const char *field; /* the settings of “city” */
  const char *cells; /* of that column */
  const char *said;  /* in the popover */
  const char *typed; /* NULL where no rule can be made */
  const char *results;
} Case;

#define MANUAL "'method': 'manual', "
#define TABLE "'method': 'table', 'table': 1"
#define KEYED "'method': 'table', 'table': 2"
#define TO_X "'rules': [{'value': 'a', 'replace': 'x'}]"

static const Case cases[] = {
  { "not-replaced", "'flag': false", "a|b|A", "Every “a” in “city” becomes", "y", "y|b|y" },
  { "has-a-rule", MANUAL TO_X, "a|b", "Every “a”", "y", "y|b" },
  { "caught-by-a-pattern", MANUAL "'rules': [{'regex': '^.$', 'replace': 'x'}]", "a|b", "Every “a”",
    "y", "y|x" },
  { "empty", MANUAL TO_X, "|a", "Every empty cell", "none", "none|x" },
  { "empty-again", MANUAL "'rules': [{'value': '', 'replace': 'none'}]", "|a", "Every empty cell",
    "", "|a" },
  { "kept", MANUAL "'other': 'value', 'other_value': '?'", "a|b", "Every “a”", "a", "a|?" },
  { "added-column", MANUAL "'output': 'add', " TO_X, "b|a", "Every “b”", "y", "y|x" },
  { "table-overruled", TABLE, "Paris|London", "Every “Paris”", "Paris", "Paris|LON" },
  { "table-looked-up", TABLE, "Lodnon|Paris", "Every “Lodnon”", "london", "LON|PAR" },
  { "keys", KEYED, "Lodnon|Lodnon|Paris", "under all keys and dates", "london", "LON0|LON1|Paris" },
  { "revision",
    MANUAL
    "'as_of': '2020-06-01', 'rules': [{'value': 'a', 'valid_from': '2020-01-01', 'replace': 'x'}]",
    "a|b", "the same dates", "y", "y|b" },
  { "dates",
    MANUAL "'date_field': 'city',"
           " 'rules': [{'regex': '^2020', 'valid_until': '2020-03-01', 'replace': 'x'}]",
    "2020-06-01|2020-02-01", "all keys and dates", "y", "y|x" },
  /* The second column on show is then the result of “id”. */
  { "set", MANUAL "'also': ['id'], 'match': 'words', " TO_X, "0|a", "all columns that share", "y",
    "y|x" },
  { "words", MANUAL "'match': 'words', " TO_X, "a b|a c", "longer cells", "y", "y|x c" },
  { "keywords", MANUAL "'match': 'contains', " TO_X, "a b|a c", "longer cells", "y", "y|x" },
  { "range", MANUAL "'match': 'range', 'rules': [{'low': 'a', 'high': 'c', 'replace': 'x'}]", "b|c",
    "Every “b”", "y", "y|x" },
  { "list", MANUAL "'separator': ';', " TO_X, "a;b|b", "Every “b”", "y", "x;y|y" },
  { "unused-separator", MANUAL "'separator': ';', 'match': 'words'", "a;b|b", "Every “a;b”", "y",
    "y|b" },
  { "conditions", MANUAL "'match': 'conditions', 'rules': [{'when': {'id': '*'}, 'replace': 'x'}]",
    "a|a", "The rule tests: id", "y", "y|x" },
  { "conditions-of-another-time",
    MANUAL "'match': 'conditions', 'as_of': '2020-06-01', 'rules': ["
           "{'when': {'id': '0'}, 'valid_from': '2021-01-01', 'replace': 'z'},"
           "{'when': {'id': '0'}, 'valid_from': '2020-01-01', 'replace': 'x'}]",
    "a|b", "The rule tests: id", "y", "y|b" },
  { "conditions-expired",
    MANUAL "'match': 'conditions', 'as_of': '2020-06-01',"
           " 'rules': [{'when': {'id': '0'}, 'valid_until': '2019-01-01', 'replace': 'z'}]",
    "a|b", "The rule tests: id", "y", "y|b" },
  { "conditions-untested", MANUAL "'match': 'conditions'", "a", "choose there what to test" },
  { "empty-keyword", MANUAL "'match': 'contains', " TO_X, "|a", "an empty cell can have no rule" },
  { "split",
    MANUAL "'several': 'split', 'rules': [{'value': 'a', 'replace': 'x', 'share': '50%'},"
           " {'value': 'a', 'replace': 'y', 'share': '50%'}]",
    "a", "split into several rows" },
};

static CwPreview *
wait_for_preview (Fixture *f, gconstpointer older)
{
  wait_until (!cw_previewer_get_busy (f->previewer) &&
              cw_previewer_get_preview (f->previewer) != older);
  return cw_previewer_get_preview (f->previewer);
}

static void
open_pane (Fixture *f, const char *node, const char *field, const char *cells)
{
  g_auto (GStrv) cities = g_strsplit (cells, "|", -1);
  g_autoptr (GString) data = g_string_new ("id,city\n");
  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'orders', 'type': 'read', 'path': 'orders.csv', 'delimiter': ','},"
      "{'id': 'cities', 'type': 'read', 'path': 'cities.csv'},"
      "{'id': 'keyed', 'type': 'read', 'path': 'keyed.csv'},"
      "{'id': 'r', 'type': 'replace', 'input': 'orders',"
      " 'tables': [{'input': 'cities', 'usage': {'name': 'value', 'code': 'replace'}},"
      "  {'input': 'keyed', 'usage': {'id': 'key', 'name': 'value', 'code': 'replace'}}],"
      " 'fields': [{'name': 'city', %s}]}",
      field);

  for (guint i = 0; cities[i] != NULL; i++)
    g_string_append_printf (data, "%u,%s\n", i, cities[i]);
  g_free (write_test_file ("orders.csv", data->str));
  g_free (write_test_file ("cities.csv", "name,code\nParis,PAR\nLondon,LON\n"));
  g_free (write_test_file ("keyed.csv", "id,name,code\n0,London,LON0\n1,London,LON1\n"));
  f->document = open_nodes (nodes);
  f->previewer = cw_previewer_new (f->document, get_node (f->document, node));
  f->pane = g_object_new (CW_TYPE_PREVIEW_PANE, NULL);
  f->window = show_widget (GTK_WIDGET (f->pane));
  cw_preview_pane_set_previewer (f->pane, f->previewer);
  g_assert_no_error (cw_problems_first_error (wait_for_preview (f, NULL)->problems));
  wait_for_frame (f->pane);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  gtk_window_destroy (f->window);
  g_object_unref (f->previewer);
  g_object_unref (f->document);
}

/* As a double click, Enter and the menu do. */
static gpointer
activate_cell (Fixture *f, guint column)
{
  gpointer grid = find_widget (f->pane, CW_TYPE_GRID, NULL, NULL), editor;

  cw_grid_set_cursor (grid, 0, column);
  gtk_widget_activate_action (grid, "grid.activate", NULL);
  wait_until ((editor = find_widget (f->pane, CW_TYPE_CELL_EDITOR, NULL, NULL)) != NULL);
  return editor;
}

static void
change_to (Fixture *f, gpointer editor, const char *text, const char *expected)
{
  g_autoptr (CwPreview) before = cw_preview_ref (cw_previewer_get_preview (f->previewer));
  g_autoptr (GString) results = g_string_new (NULL);

  gtk_editable_set_text (find_widget (editor, GTK_TYPE_ENTRY, NULL, NULL), text);
  click (editor, "Make a Rule");

  const CwPreview *preview = wait_for_preview (f, before);
  const CwFieldPreview *field = preview->fields->pdata[preview->fields->len - 1];
  for (guint row = 0; row < preview->output->n_rows; row++)
    {
      CwText result = cw_table_get (preview->output, row, field->output_column);
      g_string_append_printf (results, "%s%.*s", row > 0 ? "|" : "", (int) result.len, result.data);
    }
  g_assert_cmpstr (results->str, ==, expected);
}

static void
test_case (Fixture *f, gconstpointer data)
{
  const Case *c = data;

  open_pane (f, "r", c->field, c->cells);

  gpointer editor = activate_cell (f, 1);
  CwHistory *history = cw_document_get_history (f->document);
  g_assert_true (shows_text (editor, c->said));
  if (c->typed == NULL)
    {
      g_assert_null (find_widget (editor, GTK_TYPE_ENTRY, NULL, NULL));
      return;
    }
  change_to (f, editor, c->typed, c->results);
  cw_history_undo (history);
  g_assert_false (cw_history_can_undo (history));
}

static void
test_column_that_conditions_make (Fixture *f, gconstpointer data)
{
  open_pane (f, "r",
             "'flag': false}, {'name': 'made', 'output': 'add', " MANUAL "'match': 'conditions',"
             " 'rules': [{'when': {'city': 'b'}, 'replace': 'x'}]",
             "a|b|a");
  change_to (f, activate_cell (f, 2), "y", "y|x|y");
  change_to (f, activate_cell (f, 2), "z", "z|x|z");
  g_assert_cmpuint (
      cw_field_get_rules (cw_node_find_field (get_node (f->document, "r"), "made"))->n_rows, ==, 2);
}

static void
test_dated_condition (Fixture *f, gconstpointer data)
{
  open_pane (f, "r",
             MANUAL "'match': 'conditions', 'as_of': '2020-06-01', 'rules': ["
                    "{'when': {'id': '0'}, 'valid_from': '2020-01-01', 'replace': 'x'},"
                    "{'when': {'id': '0'}, 'replace': 'old'}]",
             "a");
  change_to (f, activate_cell (f, 1), "y", "y");

  const CwTable *rules =
      cw_field_get_rules (cw_node_find_field (get_node (f->document, "r"), "city"));
  g_assert_cmpuint (rules->n_rows, ==, 2);
  g_assert_cmpuint (cw_table_get (rules, 0, CW_MANUAL_COLUMN (CW_USAGE_VALID_FROM)).len, >, 0);
}

static void
test_table_declined (Fixture *f, gconstpointer data)
{
  open_pane (f, "r", TABLE, "Lodnon");

  gpointer editor = activate_cell (f, 2);
  gtk_editable_set_text (find_widget (editor, GTK_TYPE_ENTRY, NULL, NULL), "London");
  gtk_check_button_set_active (find_widget (editor, GTK_TYPE_CHECK_BUTTON, "label", "“LON”"),
                               FALSE);
  change_to (f, editor, "London", "London");
}

static void
test_tidied_cell (Fixture *f, gconstpointer data)
{
  open_pane (f, "r", "'letter_case': 'title'", "MCLEAN|PARIS");

  gpointer editor = activate_cell (f, 2);
  g_assert_cmpstr (gtk_editable_get_text (find_widget (editor, GTK_TYPE_ENTRY, NULL, NULL)), ==,
                   "Mclean");
  change_to (f, editor, "McLean", "McLean|Paris");
}

static void
test_flag_column (Fixture *f, gconstpointer data)
{
  open_pane (f, "r", MANUAL "'flag': true", "a");
  g_assert_true (shows_text (activate_cell (f, 3), "Change the result instead"));
}

static void
test_read_node (Fixture *f, gconstpointer data)
{
  open_pane (f, "orders", TABLE, "a");
  g_assert_true (shows_text (activate_cell (f, 1), "Cells are changed in a Replace node"));
}

#define ADD(name, test) g_test_add ("/cell/" name, Fixture, NULL, NULL, test, tear_down)

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/cell/", cases[i].name, NULL);
      g_test_add (path, Fixture, &cases[i], NULL, test_case, tear_down);
    }
  ADD ("column-that-conditions-make", test_column_that_conditions_make);
  ADD ("dated-condition", test_dated_condition);
  ADD ("table-declined", test_table_declined);
  ADD ("tidied", test_tidied_cell);
  ADD ("flag-column", test_flag_column);
  ADD ("read-node", test_read_node);
  return g_test_run ();
}
