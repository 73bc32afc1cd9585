#include "io/cw-table-file.h"
#include "suggest/cw-renamed-columns.h"

static CwTable *
read_table (const char *csv)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (csv, strlen (csv));
  return cw_table_read_bytes (bytes, "table.csv", &CW_READ_OPTIONS_DEFAULT, NULL);
}

static void
test_examples (void)
{
  static const char *const cases[][3] = {
    { "a,b\n1,2\n", "B,a\n3,4\n", "1 0 " },
    { "id,country\n1,DE\n2,FR\n", "Land,note,id\nFR,x,3\nDE,y,4\n", "2 0 " },
    { "id,customer_name\n", "CustName,total,id\n", "2 0 " },
    { "from,to\nOslo,Rome\nBern,Kiev\n", "x,y\nKiev,Oslo\nRome,Bern\n", "1 0 " },
    { "id,country\n1,DE\n", "id,colour\n2,red\n", "0 -1 " },
    { "id,Q1\n1,a\n", "id,Q2\n2,b\n", "0 -1 " },
    { "flag,id\nyes,1\n", "id,one,two\n2,yes,yes\n", "-1 0 " },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CwTable) before = read_table (cases[i][0]);
      g_autoptr (CwTable) after = read_table (cases[i][1]);
      g_autofree int *moves = cw_find_renamed_columns (before, after);
      g_autoptr (GString) found = g_string_new (NULL);
      for (guint k = 0; k < before->schema->n_columns; k++)
        g_string_append_printf (found, "%d ", moves[k]);
      g_assert_cmpstr (found->str, ==, cases[i][2]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/renamed-columns/examples", test_examples);
  return g_test_run ();
}
