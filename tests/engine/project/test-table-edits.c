/* Editing a connected table: what is read meanwhile, and what is saved. */

#include <glib/gstdio.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "cw-error.h"
#include "project/cw-graph.h"
#include "project/cw-history.h"
#include "project/edits/cw-edited-file.h"
#include "project/edits/cw-table-copy.h"
#include "run/cw-preview.h"
#include "sandbox.h"

#define TABLE "k,v,note\na,1,\nb,2,\nc,3,\n"
#define N_MANY 100000
#define NOBODY 65534

typedef struct
{
  Sandbox *box;
  CwProject *project;
  CwHistory *history;
  CwCache *cache;
  CwTableEdits *edits;
} Fixture;

static void
fixture_clear (Fixture *f)
{
  g_object_unref (f->cache);
  g_object_unref (f->history);
  g_object_unref (f->project);
  sandbox_free (f->box);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fixture, fixture_clear)

/* @keys are more of the read node's. */
static Fixture
open_table (const char *bytes, gssize len, const char *keys)
{
  Fixture f = { sandbox_new (), .cache = cw_cache_new () };
  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'data', 'type': 'read', 'path': 'data.csv'}, {'id': 't', 'type': 'read', 'path': 't.csv'%s},"
      "{'id': 'r', 'type': 'replace', 'input': 'data', 'fields': [{'name': 'x', 'method': 'table', 'table': 1}],"
      " 'tables': [{'input': 't', 'usage': {'k': 'value', 'v': 'replace'}}]},"
      "{'id': 'out', 'type': 'write', 'input': 'r', 'path': 'out.csv'}",
      keys);
  sandbox_write (f.box, "t.csv", bytes, len);
  sandbox_write (f.box, "data.csv", "x\na\nb\nc\nd\n", -1);
  f.project = sandbox_project (f.box, nodes);
  f.history = cw_history_new (f.project);
  f.edits = cw_project_ensure_table_edits (f.project,
                                           CW_READ_NODE (cw_project_find_node (f.project, "t")));
  return f;
}

static CwTable *
read_table (Fixture *f, CwProject *project)
{
  g_autoptr (CwPreview) preview = cw_preview_new (project, f->cache, "r", 10, NULL, NULL);
  if (preview->ports[0] == NULL)
    g_error ("%s", cw_problems_first_error (preview->problems)->message);
  return cw_table_ref (preview->ports[0]);
}

static void
record (Fixture *f, const CwTable *before, const CwTable *after)
{
  g_autoptr (GArray) keys =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)), &(guint){ 0 }, 1);
  cw_table_edits_record (f->edits, before, after, keys, &(CwEditPlace){ "r", "x" });
  cw_history_end_step (f->history);
}

/* @script has edits between bars: "2=1 text" sets the cell 1 of row 2, "2-" deletes that row, and
 * "2+a b" puts a row there. */
static void
edit (Fixture *f, const char *script)
{
  g_auto (GStrv) words = g_strsplit (script, "|", -1);
  for (char **word = words; *word != NULL; word++)
    {
      g_autoptr (CwTable) before = read_table (f, f->project);
      guint row = (*word)[0] - '0';
      g_auto (GStrv) parts = g_strsplit (*word + 2, " ", 2);
      const char *cells[4] = { parts[0], parts[0] != NULL ? parts[1] : NULL };
      g_autoptr (CwTable) added =
          cw_table_new_from_strings (before->schema, cells, (*word)[1] == '+');
      g_autoptr (CwTable) after =
          (*word)[1] == '=' ? cw_table_with_cell (before, row, (*word)[2] - '0', cw_text (cells[1]))
                            : cw_table_splice (before, row, (*word)[1] == '-', added);
      record (f, before, after);
    }
}

static void
assert_saves (Fixture *f, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwTable) shown = read_table (f, f->project);
  cw_table_edits_save (f->edits, &(CwSettlement){ 0 }, &error);
  g_assert_no_error (error);
  g_assert_false (cw_table_edits_are_unsaved (f->edits));
  g_autoptr (CwTable) saved = read_table (f, f->project);
  g_assert_true (cw_table_equal (shown, saved));
  if (expected != NULL)
    g_assert_cmpstr (sandbox_read (f->box, "t.csv", NULL), ==, expected);
}

static void
test_bytes_stay (void)
{
  static const struct
  {
    const char *before, *keys, *script, *after;
  } cases[] = {
    { "\xef\xbb\xbfk;v\r\n\"a\"; 1 ;\r\n\r\nb;\"2\"\nc;3", "", "1=1 two|3+d x;y",
      "\xef\xbb\xbfk;v\r\n\"a\"; 1 ;\r\n\r\nb;\"two\"\nc;3\r\nd;\"x;y\"\r\n" },
    { "Codes\n\nk,v\n\"a\nA\",1\nb,2\nEnd,\n", ", 'footer': 1", "0-|1+c 3|0+z  0",
      "Codes\n\nk,v\nz,\" 0\"\nb,2\nc,3\nEnd,\n" },
    { "# one\nk,v\na,1\n# two\nb,2\n", ", 'comment': '#'", "1-|0=0 #a",
      "# one\nk,v\n\"#a\",1\n# two\n" },
    { "k,v,note\na,1\nb\n", ", 'short_rows': 'pad'", "0=0 A|1=2 n", "k,v,note\nA,1\nb,,n\n" },
    { "k\tv\ra\t1\r", ", 'escape': 'backslash'", "1+b \"2\"", "k\tv\ra\t1\rb\t\"\\\"2\\\"\"\r" },
    { "k,v\n\xe4,1\n", ", 'encoding': 'windows-1252'", "1+ö €", "k,v\n\xe4,1\n\xf6,\x80\n" },
    { "k,v", "", "0+a 1", "k,v\na,1\n" },
    { "k,v\na,1\n\"a\",1\na,1\n", "", "2=1 2|0-", "k,v\n\"a\",1\na,2\n" },
    { "k,v\na,\nb,2\n", "", "0=0 |1+ ", "k,v\nb,2\n" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Fixture) f = open_table (cases[i].before, -1, cases[i].keys);
      g_assert_true (cw_node_check_editable (cw_project_find_node (f.project, "t"), NULL));
      edit (&f, cases[i].script);
      g_assert_cmpstr (sandbox_read (f.box, "t.csv", NULL), ==, cases[i].before);
      assert_saves (&f, cases[i].after);
    }
}

static void
test_byte_order_stays (void)
{
  static const char before[] = "\xfe\xff\0k\0,\0v\0\n\0a\0,\0x\0\n",
                    after[] = "\xfe\xff\0k\0,\0v\0\n\0a\0,\0y\0\n";
  g_auto (Fixture) f = open_table (before, sizeof before - 1, ", 'encoding': 'UTF-16'");
  edit (&f, "0=1 y");
  assert_saves (&f, NULL);
  gsize len;
  const char *saved = sandbox_read (f.box, "t.csv", &len);
  g_assert_cmpmem (saved, len, after, sizeof after - 1);
}

static void
test_encoding_changes (void)
{
  g_auto (Fixture) f = open_table ("k,v\n\xe4,1\n", -1, ", 'encoding': 'windows-1252'");
  edit (&f, "0=1 é");
  sandbox_write (f.box, "t.csv", "k,v\nä,1\n", -1);
  g_object_set (cw_project_find_node (f.project, "t"), "encoding", "UTF-8", NULL);
  g_autoptr (CwProject) snapshot = cw_project_copy (f.project);
  g_assert_true (cw_table_edits_save (cw_project_get_table_edits (snapshot)->pdata[0],
                                      &(CwSettlement){ 0 }, NULL));
  g_assert_cmpstr (sandbox_read (f.box, "t.csv", NULL), ==, "k,v\nä,é\n");
}

static void
test_run_uses_edits (void)
{
  g_auto (Fixture) f = open_table (TABLE, -1, "");
  edit (&f, "0=1 one|1-|2+d 4");
  g_autoptr (CwRun) run = cw_run_new (f.project, f.cache);
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, NULL);
  g_assert_cmpstr (sandbox_read (f.box, "out.csv", NULL), ==, "x\none\nb\n3\n4\n");
  assert_some_problem_mentions (report->warnings, "t.csv|not saved");
  g_assert_cmpstr (sandbox_read (f.box, "t.csv", NULL), ==, TABLE);
}

static void
test_merges (void)
{
  static const struct
  {
    const char *script, *theirs, *after;
  } cases[] = {
    { "1=1 two|3+d 4", "k,v,note\nz,0,\na,1,\nb,2,\nc,3,\ne,5,\n",
      "k,v,note\nz,0,\na,1,\nb,two,\nc,3,\ne,5,\nd,4,\n" },
    { "0=1 one|1-", "k,v,note\nc,3,\nb,2,\na,1,\n", "k,v,note\nc,3,\na,one,\n" },
    { "1=1 t|1=1 two", "k,v,note\nb,2,seen\n", "k,v,note\nb,two,seen\n" },
    { "1=1 t|1=1 two|2-", "k,v,note\nb,two,\n", "k,v,note\nb,two,\n" },
    { "1=1 two|1+d 4", "who;v;k\nme;2;b\n", "who;v;k\n;4;d\nme;two;b\n" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Fixture) f = open_table (TABLE, -1, "");
      edit (&f, cases[i].script);
      sandbox_write (f.box, "t.csv", cases[i].theirs, -1);
      assert_saves (&f, cases[i].after);
    }
}

static void
test_clashes (void)
{
  static const struct
  {
    const char *script, *theirs, *says, *after[2];
  } cases[] = {
    { "1=1 two|0=1 one",
      "k,v,note\na,1,\nb,II,x\n",
      "Theirs: b · II · x|Yours: b · two",
      { "k,v,note\na,one,\nb,two,x\n", "k,v,note\na,one,\nb,II,x\n" } },
    { "1-", "k,v,note\nb,II,\n", "Yours: (removed)", { "k,v,note\n", "k,v,note\nb,II,\n" } },
    { "1=1 two",
      "k,v,note\nc,3,\n",
      "removed)\nYours",
      { "k,v,note\nb,two,\nc,3,\n", "k,v,note\nc,3,\n" } },
    { "1=2 why", "k,v\nb,2\n", "why", { "k,v\nb,2\n", "k,v\nb,2\n" } },
  };
  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      g_auto (Fixture) f = open_table (TABLE, -1, "");
      g_autoptr (GError) error = NULL;
      CwSettlement settlement = { .keep = i % 2 };
      edit (&f, cases[i / 2].script);
      sandbox_write (f.box, "t.csv", cases[i / 2].theirs, -1);
      g_assert_false (cw_table_edits_save (f.edits, &settlement, &error));
      assert_mentions (error->message, "Someone else|1 row of t.csv");
      assert_mentions (settlement.clashes[0], cases[i / 2].says);
      g_assert_cmpstr (sandbox_read (f.box, "t.csv", NULL), ==, cases[i / 2].theirs);

      g_assert_true (cw_table_edits_save (f.edits, &settlement, NULL));
      g_assert_cmpstr (sandbox_read (f.box, "t.csv", NULL), ==, cases[i / 2].after[i % 2]);
      g_strfreev (settlement.clashes);
    }
}

/* Both delete one of two rows that are alike, and the other row stays. */
static void
test_like_rows (void)
{
  static const char *const tables[] = { "k,v\na,1\nb,2\na,1\n", "k,v\na,1\nb,2\na,3\n" };
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_auto (Fixture) f = open_table (tables[i], -1, "");
      edit (&f, "2-");
      sandbox_write (f.box, "t.csv", "k,v\na,1\nb,2\n", -1);
      assert_saves (&f, "k,v\na,1\nb,2\n");
    }
}

static void
test_two_projects (void)
{
  g_auto (Fixture) f = open_table (TABLE, -1, "");
  g_autofree char *json = cw_project_to_json (f.project, NULL);
  g_autoptr (CwProject) project =
      cw_project_from_json (json, -1, cw_project_get_path (f.project), NULL);
  g_autoptr (CwHistory) history = cw_history_new (project);
  Fixture other = { f.box, project, history, f.cache,
                    cw_project_ensure_table_edits (
                        project, CW_READ_NODE (cw_project_find_node (project, "t"))) };
  edit (&f, "0=1 one|1-");
  edit (&other, "0=2 why|3+d 4");
  assert_saves (&f, "k,v,note\na,one,\nc,3,\n");
  assert_saves (&other, "k,v,note\na,one,why\nc,3,\nd,4,\n");
}

static void
test_link_and_mode_stay (void)
{
  g_auto (Fixture) f = open_table (TABLE, -1, "");
  const char *path = sandbox_path (f.box, "t.csv"), *real = sandbox_path (f.box, "real.csv");
  GStatBuf status;
  g_assert_no_errno (g_rename (path, real));
  g_assert_no_errno (symlink (real, path));
  g_assert_no_errno (g_chmod (real, 0660));
  edit (&f, "0-");
  assert_saves (&f, "k,v,note\nb,2,\nc,3,\n");
  g_assert_true (g_file_test (path, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat (real, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0660);
}

/* Root may write any file, so it acts as another user here. */
static void
test_read_only (void)
{
  uid_t user = geteuid ();
  if (user == 0)
    g_assert_no_errno (setresuid (NOBODY, NOBODY, user));
  for (guint i = 0; i < 2; i++)
    {
      g_auto (Fixture) f = open_table (TABLE, -1, "");
      g_autoptr (GError) refusal = NULL;
      g_autoptr (GError) error = NULL;
      g_autofree char *folder = g_path_get_dirname (sandbox_path (f.box, "t.csv"));
      const char *locked = i == 0 ? sandbox_path (f.box, "t.csv") : folder;
      edit (&f, "0-");
      g_assert_no_errno (g_chmod (locked, 0500));
      g_assert_false (cw_node_check_editable (cw_project_find_node (f.project, "t"), &refusal));
      assert_mentions (refusal->message, "may not change t.csv");
      g_assert_false (cw_table_edits_save (f.edits, &(CwSettlement){ 0 }, &error));
      assert_mentions (error->message, "Cannot write|t.csv");
      g_assert_cmpstr (sandbox_read (f.box, "t.csv", NULL), ==, TABLE);

      g_assert_no_errno (g_chmod (locked, 0700));
      assert_saves (&f, "k,v,note\nb,2,\nc,3,\n");
    }
  g_assert_no_errno (setresuid (user, user, user));
  /* A change of user forbids inspecting the process, as the search for leaks does. */
  g_assert_no_errno (prctl (PR_SET_DUMPABLE, 1));
}

static void
test_consent_is_for_what_was_shown (void)
{
  g_auto (Fixture) f = open_table (TABLE, -1, "");
  CwSettlement settlement = { 0 };
  edit (&f, "1=1 two");
  sandbox_write (f.box, "t.csv", "k,v,note\nb,II,\n", -1);
  g_assert_false (cw_table_edits_save (f.edits, &settlement, NULL));
  sandbox_write (f.box, "t.csv", "k,v,note\nb,zwei,\n", -1);
  g_assert_false (cw_table_edits_save (f.edits, &settlement, NULL));
  assert_mentions (settlement.clashes[0], "zwei");
  g_strfreev (settlement.clashes);
}

static void
test_undo_past_a_save (void)
{
  g_auto (Fixture) f = open_table (TABLE, -1, "");
  edit (&f, "0=1 one|1-|2+d 4");
  g_autoptr (CwProject) snapshot = cw_project_copy (f.project);
  assert_saves (&f, "k,v,note\na,one,\nc,3,\nd,4,\n");
  g_assert_true (cw_table_edits_save (cw_project_get_table_edits (snapshot)->pdata[0],
                                      &(CwSettlement){ 0 }, NULL));
  edit (&f, "0=1 u,no");
  assert_saves (&f, "k,v,note\na,\"u,no\",\nc,3,\nd,4,\n");

  while (cw_history_can_undo (f.history))
    cw_history_undo (f.history);
  g_assert_cmpstr (cw_history_get_replayed (f.history).setting, ==, "table");
  g_assert_cmpuint (cw_history_get_replayed (f.history).rule, ==, 1);
  assert_saves (&f, TABLE);
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *keys, *script, *says;
  } cases[] = {
    { ", 'encoding': 'ISO-8859-1'", "0=1 Ж", "ISO-8859-1|“Ж”" },
    { "", "0=1 =SUM(A1)", "=SUM(A1)|formula" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Fixture) f = open_table (TABLE, -1, cases[i].keys);
      g_autoptr (GError) error = NULL;
      edit (&f, cases[i].script);
      g_assert_false (cw_table_edits_save (f.edits, &(CwSettlement){ 0 }, &error));
      assert_mentions (error->message, cases[i].says);
      g_assert_cmpstr (sandbox_read (f.box, "t.csv", NULL), ==, TABLE);
      edit (&f, "0=1 =5");
      assert_saves (&f, "k,v,note\na,=5,\nb,2,\nc,3,\n");
    }

  g_auto (Fixture) f = open_table (TABLE, -1, "");
  const char *path = sandbox_path (f.box, "t.csv");
  edit (&f, "0-");
  g_assert_false (cw_node_check_editable (cw_project_find_node (f.project, "r"), NULL));
  g_unlink (path);
  g_assert_false (cw_table_edits_save (f.edits, &(CwSettlement){ 0 }, NULL));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_draft (void)
{
  g_auto (Fixture) f = open_table (TABLE, -1, "");
  edit (&f, "0=1 one");
  assert_saves (&f, NULL);
  edit (&f, "1-|2+d  4");
  g_autofree char *json = cw_project_to_json (f.project, NULL);
  g_autofree char *draft = cw_project_dup_table_edits (f.project);
  g_autoptr (CwTable) shown = read_table (&f, f.project);

  /* Whole at first, and then damaged. */
  for (gsize i = 0; i <= strlen (draft); i++)
    {
      g_autoptr (CwProject) project =
          cw_project_from_json (json, -1, cw_project_get_path (f.project), NULL);
      g_autofree char *text = g_strdup (draft);
      if (i > 0)
        text[i - 1] = 'z';
      cw_project_restore_table_edits (project, text);
      g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "r", 10, NULL, NULL);
      g_assert_true (i > 0 || cw_table_equal (preview->ports[0], shown));
    }
}

/* Any table can follow any other, also in the window, which is ahead of its preview. */
static void
test_random_edits (void)
{
  static const char *const texts[] = { "a", "b", "", "x,\"y\"", "two\nlines" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (20);
  g_auto (Fixture) f = open_table (TABLE, -1, "");
  for (guint round = 0; round < 200; round++)
    {
      g_autoptr (CwTable) before = read_table (&f, f.project);
      const char *cells[3 * 5];
      for (guint i = 0; i < G_N_ELEMENTS (cells); i++)
        cells[i] = texts[g_rand_int_range (rand, 0, i % 3 == 0 ? 2 : G_N_ELEMENTS (texts))];
      g_autoptr (CwTable) added = cw_table_new_from_strings (
          before->schema, cells, g_rand_int_range (rand, 0, round % 2 ? 2 : 6));
      guint start = g_rand_int_range (rand, 0, before->n_rows + 1);
      g_autoptr (CwTable) after = cw_table_splice (
          before, start, g_rand_int_range (rand, 0, before->n_rows - start + 1), added);
      int step = cw_table_edits_get_step (f.edits);
      record (&f, before, after);
      g_autoptr (CwTable) caught_up = cw_table_edits_catch_up (f.edits, before, step);
      g_autoptr (CwTable) read = read_table (&f, f.project);
      g_assert_true (cw_table_equal (caught_up, after) && cw_table_equal (read, after));
      if (round % 25 == 0)
        assert_saves (&f, NULL);
    }
  while (cw_history_can_undo (f.history))
    cw_history_undo (f.history);
  assert_saves (&f, TABLE);
}

static void
test_many_rows (void)
{
  g_autoptr (GString) text = g_string_new ("k,v\n");
  for (guint i = 0; i < N_MANY; i++)
    g_string_append_printf (text, "k%u,%u\n", i, i);
  g_auto (Fixture) f = open_table (text->str, -1, "");
  g_autoptr (CwTable) before = read_table (&f, f.project);
  g_autoptr (CwTable) after = cw_table_splice (before, 1, N_MANY - 2, NULL);
  record (&f, before, after);
  sandbox_write (f.box, "t.csv", g_string_insert (text, strlen ("k,v\n"), "new,row\n")->str, -1);
  assert_saves (&f, "k,v\nnew,row\nk0,0\nk99999,99999\n");
  cw_history_undo (f.history);
  assert_saves (&f, text->str);
}

/* A search for each row would not end before the test is stopped. */
static void
test_many_rows_sorted_anew (void)
{
  g_autoptr (GString) text = g_string_new ("k,v\n");
  g_autoptr (GString) theirs = g_string_new ("k,v\n");
  g_autoptr (GString) merged = g_string_new ("k,v\n");
  for (guint i = 0; i < N_MANY; i++)
    {
      guint key = i * 7919 % N_MANY;
      g_string_append_printf (text, "k%u,x\n", i);
      if (key % 2 == 0)
        g_string_append_printf (theirs, "k%u,x\n", key);
      if (key % 2 == 0 && key < 10)
        g_string_append_printf (merged, "k%u,x\n", key);
    }
  g_auto (Fixture) f = open_table (text->str, -1, "");
  g_autoptr (CwTable) before = read_table (&f, f.project);
  g_autoptr (CwTable) after = cw_table_splice (before, 10, N_MANY - 10, NULL);
  record (&f, before, after);
  sandbox_write (f.box, "t.csv", theirs->str, -1);
  assert_saves (&f, merged->str);
}

static void
test_copy (void)
{
  g_auto (Fixture) f =
      open_table ("k;v\n1,5;\" a\"\n", -1, ", 'decimal': ',', 'types': {'k': 'real'}");
  const char *path = sandbox_path (f.box, "copy.csv");
  g_autoptr (CwTable) table = read_table (&f, f.project);
  g_assert_false (cw_table_copy_write (f.project, table, sandbox_path (f.box, "data.csv"), NULL));
  g_assert_true (cw_table_copy_write (f.project, table, path, NULL));
  g_assert_nonnull (cw_table_copy_connect (f.project, cw_project_find_node (f.project, "r"), 0,
                                           table->schema, path, NULL));
  g_assert_null (cw_project_find_node (f.project, "t"));
  g_autoptr (CwTable) copy = read_table (&f, f.project);
  g_assert_true (cw_table_equal (copy, table) && cw_table_is_quoted (copy, 0, 1));
  g_assert_cmpint (copy->schema->notation.decimal, ==, ',');
  g_assert_cmpint (copy->schema->columns[0].type, ==, CW_VALUE_REAL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table-edits/bytes-stay", test_bytes_stay);
  g_test_add_func ("/table-edits/byte-order-stays", test_byte_order_stays);
  g_test_add_func ("/table-edits/encoding-changes", test_encoding_changes);
  g_test_add_func ("/table-edits/run-uses-edits", test_run_uses_edits);
  g_test_add_func ("/table-edits/merges", test_merges);
  g_test_add_func ("/table-edits/clashes", test_clashes);
  g_test_add_func ("/table-edits/consent-is-for-what-was-shown",
                   test_consent_is_for_what_was_shown);
  g_test_add_func ("/table-edits/undo-past-a-save", test_undo_past_a_save);
  g_test_add_func ("/table-edits/refusals", test_refusals);
  g_test_add_func ("/table-edits/draft", test_draft);
  g_test_add_func ("/table-edits/random-edits", test_random_edits);
  g_test_add_func ("/table-edits/many-rows", test_many_rows);
  g_test_add_func ("/table-edits/many-rows-sorted-anew", test_many_rows_sorted_anew);
  g_test_add_func ("/table-edits/like-rows", test_like_rows);
  g_test_add_func ("/table-edits/two-projects", test_two_projects);
  g_test_add_func ("/table-edits/link-and-mode-stay", test_link_and_mode_stay);
  g_test_add_func ("/table-edits/read-only", test_read_only);
  g_test_add_func ("/table-edits/copy", test_copy);
  return g_test_run ();
}
