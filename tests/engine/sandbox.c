#include "sandbox.h"

#include <ftw.h>
#include <glib/gstdio.h>

#include "io/cw-source.h"

Sandbox *
sandbox_new (void)
{
  Sandbox *box = g_new (Sandbox, 1);
  *box = (Sandbox){ g_dir_make_tmp ("crosswalk-test-XXXXXX", NULL),
                    g_ptr_array_new_with_free_func (g_free), 2, CW_BLOCK_BYTES };
  g_assert_nonnull (box->folder);
  return box;
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *walk)
{
  return g_remove (path);
}

void
sandbox_free (Sandbox *box)
{
  g_assert_cmpint (nftw (box->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS), ==, 0);
  g_ptr_array_unref (box->strings);
  g_free (box->folder);
  g_free (box);
}

static void
remove_scratch (gpointer box)
{
  g_clear_pointer ((Sandbox **) box, sandbox_free);
}

const char *
scratch_folder (void)
{
  static Sandbox *box;
  if (box == NULL)
    {
      box = sandbox_new ();
      g_test_queue_destroy (remove_scratch, &box);
    }
  return box->folder;
}

static const char *
keep (Sandbox *box, char *string)
{
  g_ptr_array_add (box->strings, string);
  return string;
}

const char *
sandbox_path (Sandbox *box, const char *name)
{
  return keep (box, g_build_filename (box->folder, name, NULL));
}

void
sandbox_write (Sandbox *box, const char *name, const char *bytes, gssize len)
{
  g_autofree char *folder = g_path_get_dirname (sandbox_path (box, name));
  g_assert_cmpint (g_mkdir_with_parents (folder, 0755), ==, 0);
  g_assert_true (g_file_set_contents_full (sandbox_path (box, name), bytes, len,
                                           G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL));
}

const char *
sandbox_read (Sandbox *box, const char *name, gsize *len)
{
  char *bytes = NULL;
  g_file_get_contents (sandbox_path (box, name), &bytes, len, NULL);
  return keep (box, bytes);
}

guint
sandbox_count_files (Sandbox *box)
{
  g_autoptr (GDir) folder = g_dir_open (box->folder, 0, NULL);
  guint n = 0;
  while (g_dir_read_name (folder) != NULL)
    n++;
  return n;
}

CwProject *
sandbox_project (Sandbox *box, const char *nodes)
{
  g_autofree char *json = g_strdup_printf ("{'format': 1, 'nodes': [%s]}", nodes);
  sandbox_write (box, "project.crosswalk", g_strdelimit (json, "'", '"'), -1);
  g_autoptr (GError) error = NULL;
  CwProject *project = cw_project_load (sandbox_path (box, "project.crosswalk"), &error);
  g_assert_no_error (error);
  return project;
}

static const char *
with_path (Sandbox *box, const char *keys, const char *path)
{
  if (strstr (keys, "'path'") != NULL)
    return keys;
  return keep (box, g_strdup_printf ("'path': '%s'%s%s", path, *keys != '\0' ? ", " : "", keys));
}

const char *
sandbox_flow (Sandbox *box, const char *read, const char *fields, const char *write)
{
  return keep (
      box, g_strdup_printf ("{'id': 'data', 'type': 'read', %s},"
                            "{'id': 'recode', 'type': 'replace', 'input': 'data', 'fields': [%s]},"
                            "{'id': 'result', 'type': 'write', 'input': 'recode', %s}",
                            with_path (box, read, "data.csv"), fields,
                            with_path (box, write, "result.csv")));
}

CwReport *
sandbox_run (Sandbox *box, const char *nodes, GError **error)
{
  g_autoptr (CwProject) project = sandbox_project (box, nodes);
  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  cw_run_set_threads (run, box->threads);
  cw_run_set_block_size (run, box->block_size);
  return cw_run_execute (run, NULL, error);
}

static gboolean
mentions (const char *message, const char *words)
{
  g_auto (GStrv) parts = g_strsplit (words, "|", -1);
  for (GStrv part = parts; *part != NULL; part++)
    if (strcasestr (message, *part) == NULL)
      return FALSE;
  return TRUE;
}

void
assert_mentions (const char *message, const char *words)
{
  if (!mentions (message, words))
    g_error ("“%s” does not mention “%s”", message, words);
}

void
assert_some_problem_mentions (GPtrArray *problems, const char *words)
{
  for (guint i = 0; i < problems->len; i++)
    if (mentions (((GError *) problems->pdata[i])->message, words))
      return;
  g_error ("none of %u problems mentions “%s”", problems->len, words);
}
