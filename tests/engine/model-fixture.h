#pragma once

#include <glib/gstdio.h>

#include "cw-error.h"
#include "io/cw-table-file.h"
#include "project/cw-graph.h"
#include "sandbox.h"

/* Parses JSON written with ' for its quotes. */
static inline CwProject *
try_project (const char *json, GError **error)
{
  g_autofree char *quoted = g_strdelimit (g_strdup (json), "'", '"');
  return cw_project_from_json (quoted, -1, NULL, error);
}

static inline CwProject *
project_of (const char *nodes)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *json = g_strdup_printf ("{'format': 1, 'nodes': [%s]}", nodes);
  CwProject *project = try_project (json, &error);
  g_assert_no_error (error);
  return project;
}

static inline char *
json_of (CwProject *project)
{
  g_autoptr (GError) error = NULL;
  char *json = cw_project_to_json (project, &error);
  g_assert_no_error (error);
  return json;
}

static inline void
assert_json (CwProject *project, const char *expected)
{
  g_autofree char *json = json_of (project);
  g_assert_cmpstr (json, ==, expected);
}

static inline CwTable *
table_of (const char *csv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_bytes_new (csv, strlen (csv));
  CwReadOptions options = { .delimiter = ",", .quotes = TRUE, .header = TRUE };
  CwTable *table = cw_table_read_bytes (bytes, "table.csv", &options, &error);
  g_assert_no_error (error);
  return table;
}

/* Manual rules from a JSON list's items. */
static inline CwTable *
rules_of (const char *rules)
{
  g_autofree char *node = g_strdup_printf (
      "{'id': 'r', 'type': 'replace', 'fields': [{'name': 'v', 'flag': true, 'rules': [%s]}]}",
      rules);
  g_autoptr (CwProject) project = project_of (node);
  CwField *field =
      cw_replace_node_get_field (CW_REPLACE_NODE (cw_project_get_node (project, 0)), 0);
  return cw_table_ref (cw_field_get_rules (field));
}

/* Takes over @rules. */
static inline void
assert_rules (CwTable *rules, const char *expected)
{
  g_autoptr (CwTable) found = rules;
  g_autoptr (CwTable) wanted = rules_of (expected);
  g_assert_nonnull (found);
  g_assert_cmpuint (found->n_rows, ==, wanted->n_rows);
  for (guint i = 0; i < found->n_rows * CW_MANUAL_N_COLUMNS; i++)
    {
      guint row = i / CW_MANUAL_N_COLUMNS, column = i % CW_MANUAL_N_COLUMNS;
      g_autofree char *a = cw_text_dup (cw_table_get (found, row, column));
      g_autofree char *b = cw_text_dup (cw_table_get (wanted, row, column));
      g_assert_cmpstr (a, ==, b);
    }
}

/* A path in the test's own folder, whose parents exist; the file too, given @contents. */
static inline char *
scratch_file (const char *name, const char *contents)
{
  char *path = g_build_filename (scratch_folder (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  if (contents != NULL)
    g_assert_true (g_file_set_contents_full (path, contents, -1, 0, 0600, NULL));
  return path;
}

static inline void
assert_contents (const char *path, const char *expected)
{
  g_autofree char *contents = NULL;
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, expected);
}

static inline void
assert_problem (const GError *error, CwErrorCode code, const char *words)
{
  g_assert_error (error, CW_ERROR, (int) code);
  if (strstr (error->message, words) == NULL)
    g_error ("“%s” is not in “%s”", words, error->message);
}

/* Text made of what trips up quoting and escaping. */
static inline char *
awkward_text (GRand *rand)
{
  static const char *const pieces[] = { "a",
                                        "B",
                                        "7",
                                        " ",
                                        "\t",
                                        "\n",
                                        "\r",
                                        "\"",
                                        "'",
                                        "\\",
                                        ",",
                                        ";",
                                        "|",
                                        "?",
                                        "=",
                                        "-",
                                        "@",
                                        "{",
                                        "[",
                                        "é",
                                        "😀",
                                        "\x01",
                                        "\v",
                                        "\xef\xbb\xbf",
                                        "'(blank rule)" };
  GString *text = g_string_new (NULL);
  for (int n = g_rand_int_range (rand, 0, 4); n > 0; n--)
    g_string_append (text, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);
  return g_string_free (text, FALSE);
}

/* Returns rules that use only the columns with a bit in @columns. */
static inline CwTable *
awkward_rules (GRand *rand, guint n_rows, guint columns)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  columns &= ~(1U << CW_MANUAL_COLUMN (CW_USAGE_WHEN)); /* that cell has a syntax of its own */
  for (guint i = 0; i < n_rows * CW_MANUAL_N_COLUMNS; i++)
    g_ptr_array_add (cells, columns >> i % CW_MANUAL_N_COLUMNS & 1 ? awkward_text (rand) : NULL);
  return cw_table_new_from_strings (cw_manual_schema (), (const char **) cells->pdata, n_rows);
}
