#include <pthread.h>

#include "io/cw-table-file.h"
#include "project/files/cw-shared-table.h"
#include "sandbox.h"
#include "value-list.h"

#define N_WRITERS 4
#define N_ROUNDS 5

static const CwFieldOptions trimming = { .trim = TRUE };

static gboolean
append (const char *path, const char *rules, const CwFieldOptions *options, const char *note,
        GError **error)
{
  g_autoptr (CwTable) table = manual_rules (rules);
  g_autoptr (CwRuleTable) result = cw_shared_table_append (
      path, table, options, &(CwSharing){ CW_AUDIENCE_ANYONE, note }, NULL, error);
  return result != NULL;
}

/* With "DAY" for each date of this century's. */
static char *
read_undated (Sandbox *box)
{
  g_autoptr (GRegex) date = g_regex_new ("2\\d{3}-\\d\\d-\\d\\d", 0, 0, NULL);
  return g_regex_replace_literal (date, sandbox_read (box, "shared.csv", NULL), -1, 0, "DAY", 0,
                                  NULL);
}

static void
test_examples (void)
{
  static const struct
  {
    const char *before, *rules, *note, *after;
  } cases[] = {
    { NULL, "BRD>>Germany|a, b> c", "=why",
      "\xef\xbb\xbfvalue,same_as,replace,date,note\nBRD,Germany,,DAY,'=why\n\"a, b\",,\" c\",DAY,'=why\n" },
    { "who;Replace;Value;date\r\n\r\nme;\"1\";a;", "A>1|b;>2", NULL,
      "who;Replace;Value;date\r\n\r\nme;\"1\";a;\r\n;2;\"b;\";DAY\r\n" },
    { "value,replace\n a ,\" 1\"\n", "b>>c", "",
      "value,replace,same_as,date\n a ,\" 1\",,\nb,,c,DAY\n" },
    { "value,same_as,date\nb,,\n", "b>>c", NULL, "value,same_as,date\nb,,\nb,c,DAY\n" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (GError) error = NULL;
      if (cases[i].before != NULL)
        sandbox_write (box, "shared.csv", cases[i].before, -1);
      append (sandbox_path (box, "shared.csv"), cases[i].rules, &trimming, cases[i].note, &error);
      g_assert_no_error (error);
      g_autofree char *after = read_undated (box);
      g_assert_cmpstr (after, ==, cases[i].after);
    }
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *before, *rules, *says;
    gboolean trim;
  } cases[] = {
    { "value,replace\nx,0\nA,1\n", "b>1|a>2", "Row 3 of shared.csv|rule 2", TRUE },
    { "old,new\na,1\n", "b>2", "no column “value”", TRUE },
    { "value,replace\n\xe4,1\n", "b>2", "UTF-8", TRUE },
    { "value,replace\n\"a,1\n", "b>2", "shared.csv, line 2", TRUE },
    { "value,same_as\na,b\n", "c>", "Rule 1|not filled in", TRUE },
    { "value,replace\n", "a>=SUM(1,2)", "rule 1|formula|manual rule", TRUE },
    { "value,replace\n", "-a>b", "rule 1|formula|manual rule", FALSE },
    { "value,replace\n", "=a>b", "rule 1|formula|manual rule", TRUE },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (GError) error = NULL;
      sandbox_write (box, "shared.csv", cases[i].before, -1);
      g_assert_false (append (sandbox_path (box, "shared.csv"), cases[i].rules,
                              &(CwFieldOptions){ .trim = cases[i].trim }, NULL, &error));
      assert_mentions (error->message, cases[i].says);
      g_assert_cmpstr (sandbox_read (box, "shared.csv", NULL), ==, cases[i].before);
      g_assert_cmpuint (sandbox_count_files (box), ==, 1);
    }
}

static void
test_replacing_rows (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *path = sandbox_path (box, "shared.csv");
  g_autoptr (CwTable) rules = manual_rules ("b>1|a>2|x>0");
  CwSharing sharing = { 0 };
  sandbox_write (box, "shared.csv", "value,replace,who,date\nA,1,me,\n\"x\",0,,\na,3,,\n", -1);
  g_assert_null (cw_shared_table_append (path, rules, &trimming, &sharing, NULL, NULL));
  g_assert_cmpuint (sharing.n_contradictions, ==, 1);
  sharing.replaces = TRUE;
  cw_rule_table_unref (cw_shared_table_append (path, rules, &trimming, &sharing, NULL, NULL));
  g_autofree char *after = read_undated (box);
  g_assert_cmpstr (after, ==, "value,replace,who,date\na,2,me,DAY\n\"x\",0,,\nb,1,,DAY\n");
}

/* Returns how many rows of the codebook contradict @rules. */
static guint
refuse_in_codebook (CwTable *rules, const CwFieldOptions *options, const char *says)
{
  static const char text[] = "k,value,replace\nv,a,7\nw,a,8\nw,b,9\n";
  static const CwUsage usages[] = { CW_USAGE_FIELD, CW_USAGE_VALUE, CW_USAGE_REPLACE };
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  const char *path = sandbox_path (box, "shared.csv");
  sandbox_write (box, "shared.csv", text, -1);
  g_autoptr (CwTable) table = cw_table_read_file (path, &CW_READ_OPTIONS_DEFAULT, NULL, NULL);
  g_autoptr (CwRuleTable) known = cw_rule_table_new (table, usages);
  CwSharing sharing = { .known = known };
  g_assert_null (cw_shared_table_append (path, rules, options, &sharing, NULL, &error));
  assert_mentions (error->message, says);
  g_assert_cmpstr (sandbox_read (box, "shared.csv", NULL), ==, text);
  return sharing.n_contradictions;
}

static void
test_codebook_refusals (void)
{
  g_autoptr (GVariant) also = g_variant_ref_sink (g_variant_new_parsed ("['w']"));
  g_autoptr (CwTable) rules = manual_rules ("c>0|b>1|a>2");
  CwFieldOptions set = { .name = (char *) "v", .also = also };
  g_assert_cmpuint (refuse_in_codebook (rules, &set, "Row 4 of shared.csv|rule 2"), ==, 3);

  g_autoptr (CwTable) none = cw_table_select_rows (rules, NULL, 0);
  set.match = CW_MATCH_CONDITIONS;
  refuse_in_codebook (none, &set, "keys or fields|conditions cannot be moved|Edit the table");
}

static void
test_formulas_keep_their_meaning (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_assert_true (append (sandbox_path (box, "shared.csv"), "-A,1>one|@home>+x|-5>-6|'=q>two",
                         &trimming, NULL, NULL));
  g_autofree char *file = read_undated (box);
  assert_mentions (file, "\n\" -A,1\",one,|\n @home, +x,|\n-5,-6,");

  sandbox_write (box, "data.csv", "v;k\n-A,1;\n@home;\n-5;\n'=q;\n", -1);
  g_autoptr (CwReport) report = sandbox_run (
      box,
      "{'id': 'data', 'type': 'read', 'path': 'data.csv'}, {'id': 'table', 'type': 'read', 'path': 'shared.csv'},"
      "{'id': 'recode', 'type': 'replace', 'input': 'data', 'fields': [{'name': 'v', 'method': 'table', 'table': 1}],"
      " 'tables': [{'input': 'table', 'usage': {'value': 'value', 'replace': 'replace'}}]},"
      "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}",
      NULL);
  g_assert_nonnull (report);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, "v;k\none;\n+x;\n-6;\ntwo;\n");
}

typedef struct
{
  const char *path;
  guint number;
  pthread_t thread;
} Writer;

static gpointer
write_cb (gpointer data)
{
  const Writer *writer = data;
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autofree char *rule = g_strdup_printf ("v%u.%u>x", writer->number, round);
      g_assert_true (append (writer->path, rule, &trimming, NULL, NULL));
    }
  return NULL;
}

static void
test_writers_at_once (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *path = sandbox_path (box, "shared.csv");
  g_assert_true (append (path, "first>x", &trimming, NULL, NULL));
  Writer writers[N_WRITERS];
  for (guint i = 0; i < N_WRITERS; i++)
    {
      writers[i] = (Writer){ path, i };
      g_assert_cmpint (pthread_create (&writers[i].thread, NULL, write_cb, &writers[i]), ==, 0);
    }
  for (guint i = 0; i < N_WRITERS; i++)
    pthread_join (writers[i].thread, NULL);

  g_autoptr (CwTable) rules = manual_rules ("first>x");
  g_autoptr (CwRuleTable) result =
      cw_shared_table_append (path, rules, &trimming, &(CwSharing){ 0 }, NULL, NULL);
  g_assert_cmpuint (result->table->n_rows, ==, 1 + N_WRITERS * N_ROUNDS);
  const CwUsage usages[] = { CW_USAGE_VALUE, CW_USAGE_REPLACE, CW_USAGE_NONE, CW_USAGE_NONE };
  g_assert_cmpmem (result->usages, result->table->schema->n_columns * sizeof (CwUsage), usages,
                   sizeof usages);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shared-table/examples", test_examples);
  g_test_add_func ("/shared-table/refusals", test_refusals);
  g_test_add_func ("/shared-table/codebook-refusals", test_codebook_refusals);
  g_test_add_func ("/shared-table/replacing-rows", test_replacing_rows);
  g_test_add_func ("/shared-table/formulas-keep-their-meaning", test_formulas_keep_their_meaning);
  g_test_add_func ("/shared-table/writers-at-once", test_writers_at_once);
  return g_test_run ();
}
