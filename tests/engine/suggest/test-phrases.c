#include "sandbox.h"
#include "suggest/cw-phrases.h"
#include "value-list.h"

static void
test_example (void)
{
  g_auto (ValueList) list =
      value_list ("WHOLE FOODS 0412:5|Whole Foods*99 x:4|SHELL 1 SHELL:3|shell oil:3|SHELLFISH");
  g_autoptr (GPtrArray) phrases =
      cw_phrases_find (list.values, list.n, FALSE, 3, &(CwMonitor){ 0 }, NULL);
  g_autoptr (GString) found = g_string_new (NULL);
  for (guint i = 0; i < phrases->len; i++)
    {
      const CwPhrase *phrase = phrases->pdata[i];
      g_string_append_printf (found, "%s %u:", phrase->text, (guint) phrase->count);
      for (guint k = 0; k < phrase->n_values; k++)
        g_string_append_printf (found, "%u,", phrase->values[k]);
    }
  g_assert_cmpstr (found->str, ==, "WHOLE FOODS 9:0,1,SHELL 6:2,3,oil 3:3,");
}

/* As a keyword, each phrase catches the rows that it promises. */
static void
test_against_contains (void)
{
  static const char *const pieces[] = { "card", "CARD", "pay",    "café",    "Cafe",
                                        "b2",   "12",   "straße", "STRASSE", "x" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) cells = g_string_new (NULL);
  for (guint i = 0; i < 400; i++)
    {
      g_string_append (cells, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      g_string_append_c (cells, i % 4 == 3 ? '|' : " *-"[i % 3]);
    }
  g_auto (ValueList) list = value_list (cells->str);
  g_autoptr (GPtrArray) phrases =
      cw_phrases_find (list.values, list.n, FALSE, 40, &(CwMonitor){ 0 }, NULL);
  g_assert_cmpuint (phrases->len, ==, 40);

  g_autoptr (Sandbox) box = sandbox_new ();
  g_autofree char *data = g_strconcat ("v\n", g_strdelimit (cells->str, "|", '\n'), NULL);
  sandbox_write (box, "data.csv", data, -1);
  for (guint i = 0; i < phrases->len; i++)
    {
      const CwPhrase *phrase = phrases->pdata[i];
      g_autofree char *field = g_strdup_printf (
          "{'name': 'v', 'method': 'manual', 'match': 'contains', 'rules': [{'value': '%s', 'replace': 'y'}]}",
          phrase->text);
      g_autoptr (GError) error = NULL;
      g_autoptr (CwReport) report = sandbox_run (box, sandbox_flow (box, "", field, ""), &error);
      g_assert_no_error (error);
      g_assert_cmpuint (((CwFieldStats *) report->fields->pdata[0])->matched, ==, phrase->count);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/phrases/example", test_example);
  g_test_add_func ("/phrases/against-contains", test_against_contains);
  return g_test_run ();
}
