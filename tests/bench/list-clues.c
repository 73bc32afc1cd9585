/* For fit_clues.py. Takes two files of names, a table and values, and prints floats: for each value
 * and each place in its shortlist the row, or -1, and then that row's clues. */

#include <stdio.h>

/* The clues are private to it. */
#include "suggest/similar/cw-likeness.c" /* NOLINT(bugprone-suspicious-include) */

static guint
add_lines (CwNames *names, const char *path)
{
  g_autofree char *text = NULL;
  g_autoptr (GError) error = NULL;
  if (!g_file_get_contents (path, &text, NULL, &error))
    g_error ("%s", error->message);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  guint n = 0;
  for (; lines[n] != NULL; n++)
    cw_names_add (names, cw_text (lines[n]));
  return n;
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 3, 2);
  g_autoptr (CwNames) names = cw_names_new ();
  guint n_rows = add_lines (names, argv[1]), n_values = add_lines (names, argv[2]);
  g_autoptr (CwNameIndex) index =
      cw_name_index_new (names, n_rows, CW_INDEX_FOR_SAME_THING, &(CwMonitor){ 0 }, NULL);
  g_autoptr (CwNameSearch) search = cw_name_search_new (index);
  for (guint value = n_rows; value < n_rows + n_values; value++)
    {
      CwSought sought;
      CwNeighbour shortlist[CW_SHORTLIST_SIZE];
      cw_sought_init (&sought, index, cw_names_get (names, value));
      guint n = cw_name_search_run (search, &sought.name, NULL, shortlist);
      for (guint i = 0; i < CW_SHORTLIST_SIZE; i++)
        {
          float numbers[1 + N_CLUES] = { i < n ? (float) shortlist[i].name : -1 };
          if (i < n)
            {
              CwWordPairs pairs;
              CwName row = cw_names_get (names, shortlist[i].name);
              cw_pair_words (&sought.name, &row, &pairs);
              find_clues (&sought, &row, &shortlist[i], &pairs, numbers + 1);
            }
          if (fwrite (numbers, sizeof numbers, 1, stdout) != 1)
            return 1;
        }
    }
  return 0;
}
