/* What the Replace editor offers and says about shares and amounts. */

#include "replace-test.h"

#define TWO_WAYS "'rules': [{'value': 'a', 'replace': 'x'}, {'value': 'a', 'replace': 'y'}]"
#define ONE_WAY "'rules': [{'value': 'a', 'replace': 'x'}]"

/* The data has the columns v and @amount. */
static void
open_field (Fixture *f, const char *amount, const char *last_cell, const char *keys)
{
  g_autofree char *csv = g_strdup_printf ("v,%s\na,$4\na,$2\nb;a,$1\nc,%s\n", amount, last_cell);
  g_autofree char *path = write_test_file ("data.csv", csv);
  g_autofree char *nodes =
      g_strdup_printf ("{'id': 'd', 'type': 'read', 'path': 'data.csv', 'delimiter': ','},"
                       "{'id': 'r', 'type': 'replace', 'input': 'd',"
                       " 'fields': [{'name': 'v', 'method': 'manual', %s}]}",
                       keys);
  open_editor (f, nodes);
}

static gboolean
sums (Fixture *f, const char *name)
{
  GVariant *list = cw_replace_node_get_measures (f->node);
  g_autofree const char **names = list != NULL ? g_variant_get_strv (list, NULL) : NULL;
  return names != NULL && g_strv_contains (names, name);
}

static void
test_manual_rules_split (Fixture *f, gconstpointer data)
{
  open_field (f, "employees", "$1", TWO_WAYS);
  wait_until (shows_text (f->window, "2 rows have several new values."));
  g_assert_false (shows_text (f->window, "never win"));
  click (f->window, "Split");
  wait_until (shows_text (f->window, "repeats all of “employees”. No shares are given"));
  click (f->window, "Divide by Shares");
  wait_until (sums (f, "employees") && !shows_text (f->window, "repeats all"));
  wait_until (shows_text (f->window, "get equal shares"));
}

static void
test_first_stays (Fixture *f, gconstpointer data)
{
  open_field (f, "employees", "$1", TWO_WAYS);
  wait_until (shows_text (f->window, "2 rows have several new values.") &&
              shows_text (f->window, "Same as now"));
  click (f->window, "First");
  wait_until (!shows_text (f->window, "several new values"));
  g_assert_false (cw_history_can_undo (cw_document_get_history (f->document)));
}

static void
test_divides_all_amounts (Fixture *f, gconstpointer data)
{
  g_free (write_test_file ("data.csv", "v,cost,hours\na,4,2\nb,2,NULL\nc,1,1\n"));
  open_editor (f, "{'id': 'd', 'type': 'read', 'path': 'data.csv'},"
                  "{'id': 'r', 'type': 'replace', 'input': 'd', 'fields':"
                  " [{'name': 'v', 'method': 'manual', 'several': 'split', " TWO_WAYS "}]}");
  wait_until (shows_text (f->window, "repeats all of “cost”, “hours”."));
  click (f->window, "Divide by Shares");
  wait_until (sums (f, "cost") && sums (f, "hours") && !shows_text (f->window, "repeats all"));
}

static void
test_offer_of_measure (Fixture *f, gconstpointer data)
{
  open_field (f, "cost", "$1", ONE_WAY);
  wait_until (shows_text (f->window, "“cost” looks like money"));
  g_assert_false (sums (f, "cost"));
  click (f->window, "Show Amounts");
  wait_until (sums (f, "cost") && !shows_text (f->window, "looks like money"));
  gtk_widget_activate_action (f->editor, "editor.page", "s", "values");
  wait_until (shows_text (f->window, "75% of “cost” matched"));
}

static void
test_list (Fixture *f, gconstpointer data)
{
  open_field (f, "cost", "$1", ONE_WAY ", 'separator': ';'");
  click (f->window, "Show Amounts");
  gtk_widget_activate_action (f->editor, "editor.page", "s", "values");
  wait_until (shows_text (f->window, "each item shows all “cost” of its rows"));
}

static void
test_currencies (Fixture *f, gconstpointer data)
{
  open_field (f, "cost", "€1", ONE_WAY);
  click (f->window, "Show Amounts");
  wait_until (shows_text (f->window, "“cost” has amounts in “$” and in “€”"));
  click (f->window, "Ignore Units");
  gtk_widget_activate_action (f->editor, "editor.page", "s", "values");
  wait_until (shows_text (f->window, "The sums of “cost” mix currencies"));
}

int
main (int argc, char **argv)
{
  widget_test_init (&argc, &argv);
  g_test_add ("/amounts/manual-rules-split", Fixture, NULL, NULL, test_manual_rules_split,
              tear_down);
  g_test_add ("/amounts/first-stays", Fixture, NULL, NULL, test_first_stays, tear_down);
  g_test_add ("/amounts/offer-of-measure", Fixture, NULL, NULL, test_offer_of_measure, tear_down);
  g_test_add ("/amounts/divides-all", Fixture, NULL, NULL, test_divides_all_amounts, tear_down);
  g_test_add ("/amounts/list", Fixture, NULL, NULL, test_list, tear_down);
  g_test_add ("/amounts/currencies", Fixture, NULL, NULL, test_currencies, tear_down);
  return g_test_run ();
}
