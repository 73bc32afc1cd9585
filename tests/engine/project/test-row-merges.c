/* Edits of rows that have copies, made to a table that someone else has changed. A table is written
 * as "a1 b2": each word is a row, and each of its letters a cell. The first cell is the key. */

#include "project/edits/cw-row-edit.h"

static CwTable *
table_of (const char *rows)
{
  g_auto (GStrv) words = g_strsplit (rows, " ", -1);
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  CwColumn *columns[2];
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      cw_schema_add (schema, (char[]){ (char) ('A' + i), '\0' }, NULL, CW_VALUE_TEXT);
      columns[i] = cw_column_new ();
      for (char **word = words; *word != NULL; word++)
        cw_column_append (columns[i], (CwText){ *word + i, 1 }, FALSE);
    }
  return cw_table_new (schema, columns, NULL);
}

static CwRowEdit *
edit_of (const char *before, const char *after)
{
  g_autoptr (CwTable) old = table_of (before);
  g_autoptr (CwTable) new = table_of (after);
  g_autoptr (GArray) keys = cw_usages_list_row_keys (NULL, 0);
  return cw_row_edit_new (old, new, keys);
}

/* Returns the merged rows, with a "?" after them for each clash. */
static char *
merge (CwRowEdit *edit, const char *theirs, CwKeep keep)
{
  g_autoptr (GPtrArray) edits = g_ptr_array_new ();
  g_autoptr (GPtrArray) clashes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (CwTable) table = table_of (theirs);
  g_ptr_array_add (edits, edit);
  g_autoptr (CwTable) merged = cw_row_edits_apply (edits, table, &(CwMerge){ keep, clashes });
  GString *out = g_string_new (NULL);
  for (guint row = 0; row < merged->n_rows; row++)
    for (guint i = 0; i < merged->schema->n_columns; i++)
      {
        CwText cell = cw_table_get (merged, row, i);
        g_string_append_len (out, " ", row > 0 && i == 0);
        g_string_append_len (out, cell.data, (gssize) cell.len);
      }
  for (guint i = 0; i < clashes->len; i++)
    g_string_append_c (out, '?');
  return g_string_free (out, FALSE);
}

static void
test_examples (void)
{
  static const struct
  {
    const char *before, *mine, *theirs, *merged[2]; /* the second if theirs is kept in a clash */
  } cases[] = {
    /* Deleting */
    { "a1 b2 a1 c3", "a1 c3", "a1 c3", { "a1 c3" } },
    { "a1 a1 a1", "a1 a1", "a1 a1", { "a1 a1" } },
    { "a1 b2 a1", "a1", "b2 a1", { "a1" } },
    { "a1 b2 a2 c3", "a1 c3", "a1 b2 c3", { "a1 c3" } },
    { "a1 b2 a1", "a1", "a1 b2 a9", { "a1 a9" } },
    { "a1 b2 a1", "a1", "a1 b2 a1 a1", { "a1 a1" } },
    /* Changing */
    { "a1 a1 a1", "a1 a1 a2", "a1 a1 a2", { "a1 a1 a2" } },
    { "a1 a1 b2", "a1 a9 b9", "a1 a9 b9", { "a1 a9 b9" } },
    { "a1 a1", "a2 a2", "a2 a1", { "a2 a2" } },
    { "a1 a1", "a2 a2", "a3 a1", { "a3 a2 a2?", "a3 a2?" } },
    { "a1 a1 b2", "a1 a9 b9", "a1 b2", { "a1 a9 b9?", "a1 b9?" } },
    /* A copy that was there before does not show that they have made the same change. */
    { "a1 b2", "a1 a1", "a1 b3", { "a1 a1?", "a1 b3?" } },
    { "a1 b2", "b2 c3", "a9 b2", { "b2 c3?", "a9 b2??" } },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (CwKeep keep = CW_KEEP_MINE; keep <= CW_KEEP_THEIRS; keep++)
      {
        g_autoptr (CwRowEdit) edit = edit_of (cases[i].before, cases[i].mine);
        g_autofree char *merged = merge (edit, cases[i].theirs, keep);
        g_assert_cmpstr (merged, ==, cases[i].merged[cases[i].merged[1] != NULL ? keep : 0]);
      }
}

static void
test_undoing (void)
{
  g_autoptr (CwRowEdit) edit = edit_of ("a1 b2", "a1 b2 a1");
  g_autoptr (CwRowEdit) inverse = cw_row_edit_invert (edit);
  g_autofree char *merged = merge (inverse, "a1 b2", CW_KEEP_MINE);
  g_assert_cmpstr (merged, ==, "a1 b2");
}

static void
test_typing_and_drafts (void)
{
  g_autoptr (CwRowEdit) first = edit_of ("a1 a1 a3", "a1 a2 a3");
  g_autoptr (CwRowEdit) second = edit_of ("a1 a2 a3", "a1 a3 a3");
  g_autoptr (CwRowEdit) joined = NULL;
  g_assert_true (cw_row_edit_join (first, second, &joined));
  g_autoptr (GVariant) draft = g_variant_ref_sink (cw_row_edit_to_variant (joined));
  g_autoptr (CwRowEdit) restored = cw_row_edit_from_variant (draft);
  g_autofree char *merged = merge (restored, "a1 a3", CW_KEEP_THEIRS);
  g_assert_cmpstr (merged, ==, "a1 a3?");
}

static const char *const rows[] = { "a1", "b2", "a1", "a2", "a1", "b2" };

static char *
choose_rows (guint bits)
{
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    if (bits & 1U << i)
      g_string_append_printf (out, "%s%s", out->len > 0 ? " " : "", rows[i]);
  return g_string_free (out, FALSE);
}

static guint
count_copies (const char *table, const char *row)
{
  guint n = 0;
  for (; (table = strstr (table, row)) != NULL; table++)
    n++;
  return n;
}

static void
test_all_deletions (void)
{
  guint all = (1U << G_N_ELEMENTS (rows)) - 1;
  g_autofree char *before = choose_rows (all);
  for (guint my_bits = 0; my_bits < all; my_bits++)
    for (guint their_bits = 0; their_bits <= all; their_bits++)
      {
        g_autofree char *mine = choose_rows (my_bits), *theirs = choose_rows (their_bits);
        g_autoptr (CwRowEdit) edit = edit_of (before, mine);
        g_autofree char *merged = merge (edit, theirs, CW_KEEP_MINE);
        g_assert_null (strchr (merged, '?'));
        for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
          g_assert_cmpuint (count_copies (merged, rows[i]), ==,
                            MIN (count_copies (mine, rows[i]), count_copies (theirs, rows[i])));
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/row-merges/examples", test_examples);
  g_test_add_func ("/row-merges/undoing", test_undoing);
  g_test_add_func ("/row-merges/typing-and-drafts", test_typing_and_drafts);
  g_test_add_func ("/row-merges/all-deletions", test_all_deletions);
  return g_test_run ();
}
