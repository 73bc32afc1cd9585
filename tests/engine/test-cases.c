/* Each folder of tests/cases is a project. It must write the bytes of each expected.* as result.*,
 * or fail, write nothing and say each line of error.txt. A run must say each line of says.txt, and
 * give no warning where that is empty. */

#include "cw-error.h"
#include "io/cw-table-file.h"
#include "memory-format.h"
#include "run/cw-preview.h"
#include "sandbox.h"

#define ALL_ROWS 1000

static void
copy_files (Sandbox *box, const char *root, const char *inside)
{
  g_autofree char *from = g_build_filename (root, inside, NULL);
  g_autoptr (GDir) folder = g_dir_open (from, 0, NULL);
  for (const char *entry; (entry = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *name = g_build_filename (inside, entry, NULL);
      g_autofree char *path = g_build_filename (root, name, NULL);
      g_autofree char *bytes = NULL;
      gsize len = 0;
      if (g_file_get_contents (path, &bytes, &len, NULL))
        sandbox_write (box, name, bytes, len);
      else
        copy_files (box, root, name);
    }
}

static CwProject *
load_case (Sandbox *box, const char *folder)
{
  copy_files (box, folder, ".");
  g_autoptr (GError) error = NULL;
  CwProject *project = cw_project_load (sandbox_path (box, "project.crosswalk"), &error);
  g_assert_no_error (error);
  return project;
}

static CwPreview *
preview_node (CwProject *project, const char *node)
{
  g_autoptr (GError) error = NULL;
  CwPreview *preview = cw_preview_new (project, NULL, node, ALL_ROWS, NULL, &error);
  g_assert_no_error (error);
  return preview;
}

static void
assert_same_cells (const CwTable *written, const CwTable *shown)
{
  g_assert_cmpuint (written->n_rows, ==, shown->n_rows);
  g_assert_cmpuint (written->schema->n_columns, ==, shown->schema->n_columns);
  for (guint column = 0; column < written->schema->n_columns; column++)
    for (guint row = 0; row < written->n_rows; row++)
      {
        int other = cw_schema_find (shown->schema, written->schema->columns[column].name);
        CwText cell = cw_table_get (written, row, column), seen = cw_table_get (shown, row, other);
        /* A formula gets its ' only as it is written. */
        if (cw_text_is_formula (seen) && cw_text_has_prefix (cell, "'"))
          cell = (CwText){ cell.data + 1, cell.len - 1 };
        g_assert_true (cw_text_equal (cell, seen));
      }
}

static void
assert_preview_shows_file (CwProject *project, const char *path)
{
  const CwReadOptions *read =
      cw_read_node_get_options (CW_READ_NODE (cw_project_get_node (project, 0)));
  g_autoptr (CwPreview) preview = preview_node (project, "result");
  g_assert_true (preview->complete);
  char delimiter[] = { preview->dialect.delimiter != 0 ? preview->dialect.delimiter : ',', 0 };
  CwReadOptions options = { .encoding = read->encoding,
                            .delimiter = delimiter,
                            .quotes = TRUE,
                            .header = TRUE,
                            .under_header = read->under_header,
                            .under_header_starts = read->under_header_starts,
                            .footer = read->footer,
                            .footer_starts = read->footer_starts,
                            .comment = read->comment,
                            .blank_rows = read->blank_rows,
                            .escape = read->escape };
  g_autoptr (GError) error = NULL;
  g_autoptr (CwTable) written = cw_table_read_file (path, &options, NULL, &error);
  g_assert_no_error (error);
  assert_same_cells (written, preview->output);
}

static void
assert_results (Sandbox *box, const char *folder, CwProject *project)
{
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  guint n_results = 0;
  for (const char *name; (name = g_dir_read_name (files)) != NULL;)
    {
      if (!g_str_has_prefix (name, "expected."))
        continue;
      g_autofree char *result = g_strconcat ("result", strchr (name, '.'), NULL);
      gsize len = 0, expected_len = 0;
      g_assert_cmpstr (sandbox_read (box, result, &len), ==,
                       sandbox_read (box, name, &expected_len));
      g_assert_cmpuint (len, ==, expected_len);
      if (strchr (name, '.') == strrchr (name, '.'))
        assert_preview_shows_file (project, sandbox_path (box, result));
      n_results++;
    }
  g_assert_cmpuint (n_results, >, 0);
}

static void
assert_says (const CwReport *report, const char *lines)
{
  g_autoptr (GString) said = g_string_new (NULL);
  for (guint i = 0; i < report->warnings->len; i++)
    {
      const GError *remark = report->warnings->pdata[i];
      g_autofree char *line = cw_error_describe (remark);
      g_string_append_printf (said, "%s\n", line);
      if (*lines == '\0' && remark->code == CW_ERROR_WARNING)
        g_error ("it warns: %s", line);
    }
  g_autofree char *words = g_strdup (lines);
  assert_mentions (said->str, g_strdelimit (words, "\n", '|'));
}

static CwReport *
execute (CwProject *project, guint threads, gsize block_size, GError **error)
{
  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  cw_run_set_threads (run, threads);
  cw_run_set_block_size (run, block_size);
  return cw_run_execute (run, NULL, error);
}

static void
run_case (const char *folder, guint threads, gsize block_size)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = load_case (box, folder);
  guint n_files = sandbox_count_files (box);
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = execute (project, threads, block_size, &error);

  g_autofree char *words = g_strdup (sandbox_read (box, "error.txt", NULL));
  if (words != NULL)
    {
      g_assert_nonnull (error);
      g_autofree char *message = cw_error_describe (error);
      assert_mentions (message, g_strdelimit (words, "\n", '|'));
      g_assert_cmpuint (sandbox_count_files (box), ==, n_files);
      return;
    }
  g_assert_no_error (error);
  assert_results (box, folder, project);
  if (sandbox_read (box, "says.txt", NULL) != NULL)
    assert_says (report, sandbox_read (box, "says.txt", NULL));
}

static void
test_case (gconstpointer folder)
{
  run_case (folder, 1, 1 << 16);
  run_case (folder, 3, 1);
}

/* With every file of the case in memory, the cells are those that its files give. */
static void
test_case_in_memory (gconstpointer folder)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = load_case (box, folder);
  g_autoptr (CwPreview) from_files = preview_node (project, "result");
  g_autoptr (CwProject) in_memory = cw_project_copy (project);
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (in_memory, i);
      g_autofree char *path = g_strconcat (cw_node_get_id (node), ".memory", NULL);
      if (cw_node_get_read_path (node) != NULL)
        {
          g_autoptr (CwPreview) file = preview_node (project, cw_node_get_id (node));
          memory_format_put (path, file->output);
        }
      if (cw_node_takes_path (node))
        g_object_set (node, "path", path, "format", NULL, NULL);
    }

  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = execute (in_memory, 3, 16, &error);
  g_assert_no_error (error);
  assert_same_cells (memory_format_get ("result.memory"), from_files->output);
  memory_format_forget_all ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  memory_format_register ();
  g_autofree char *root = g_test_build_filename (G_TEST_DIST, "cases", NULL);
  g_autoptr (GDir) cases = g_dir_open (root, 0, NULL);
  g_assert_nonnull (cases);
  for (const char *name; (name = g_dir_read_name (cases)) != NULL;)
    {
      g_autofree char *folder = g_build_filename (root, name, NULL);
      g_autofree char *path = g_strconcat ("/cases/", name, NULL);
      g_test_add_data_func_full (path, g_strdup (folder), test_case, g_free);

      g_autofree char *expected = g_build_filename (folder, "expected.csv", NULL);
      g_autofree char *other_path = g_strconcat ("/in-memory/", name, NULL);
      if (g_file_test (expected, G_FILE_TEST_EXISTS))
        g_test_add_data_func_full (other_path, g_strdup (folder), test_case_in_memory, g_free);
    }
  return g_test_run ();
}
