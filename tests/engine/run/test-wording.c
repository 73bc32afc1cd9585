/* How counts and many problems are put to the user. */

#include "cw-counts.h"
#include "cw-problem-groups.h"

static void
test_thousands_marks (void)
{
  g_autofree char *text = cw_counts_printf ("%'u %'u %'lu, line %u, 100%%'s %s", 999, 1000,
                                            123456789UL, 1000, "%'u 1000");
  g_assert_cmpstr (text, ==, "999 1,000 123,456,789, line 1000, 100%'s %'u 1000");
  g_autofree char *turned = cw_counts_printf ("%2$'u of %1$'u", 20000, 0);
  g_assert_cmpstr (turned, ==, "0 of 20,000");
}

static GError *
add (GPtrArray *problems, const char *field, const char *format, guint n)
{
  GError *problem = cw_problems_add (problems, CW_ERROR_WARNING, NULL, format, n);
  cw_error_locate (problem, "node", field);
  return problem;
}

static void
test_alike_problems (void)
{
  g_autoptr (GPtrArray) problems = cw_problems_new ();
  cw_problems_add (problems, CW_ERROR_NOTE, "skip", "a.csv: 1 line was passed over.");
  cw_problems_add (problems, CW_ERROR_NOTE, "skip", "b.csv: 2 lines were passed over.");
  add (problems, "a", "%u cells were emptied.", 2);
  add (problems, "b", "%u cells were emptied.", 3);
  add (problems, "a", "%u links were removed.", 2);
  cw_error_add_fix (add (problems, "a", "%u nearly match.", 2), "Trim", "trim", NULL, "true");
  cw_error_add_fix (add (problems, "b", "%u nearly match.", 2), "Trim", "trim", NULL, "true");
  cw_problems_add (problems, CW_ERROR_WARNING, NULL, "%s", "One thing.");
  cw_problems_add (problems, CW_ERROR_WARNING, NULL, "%s", "Another.");

  g_autoptr (GPtrArray) groups = cw_problems_group (problems);
  g_autoptr (GString) sizes = g_string_new (NULL);
  for (guint i = 0; i < groups->len; i++)
    g_string_append_printf (sizes, "%u ", ((GPtrArray *) groups->pdata[i])->len);
  g_assert_cmpstr (sizes->str, ==, "2 1 1 1 1 1 2 ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/wording/thousands-marks", test_thousands_marks);
  g_test_add_func ("/wording/alike-problems", test_alike_problems);
  return g_test_run ();
}
