#include "cw-limits.h"
#include "model-fixture.h"
#include "project/files/cw-rule-file.h"

static const CwUsage pair[] = { CW_USAGE_VALUE, CW_USAGE_REPLACE };

static CwTable *
import (const char *path)
{
  g_autoptr (GError) error = NULL;
  gboolean needs_usages = TRUE;
  CwTable *rules = cw_rule_file_import (path, &needs_usages, NULL, &error);
  g_assert_no_error (error);
  g_assert_false (needs_usages);
  return rules;
}

static CwTable *
import_text (const char *name, const char *contents)
{
  g_autofree char *path = scratch_file (name, contents);
  return import (path);
}

static void
assert_export (const char *name, const char *json, const char *expected, const char *loss)
{
  g_autofree char *path = scratch_file (name, NULL);
  g_autoptr (CwTable) rules = rules_of (json);
  g_assert_true (
      cw_rule_file_export (rules, path, cw_rule_form_for_path (path), CW_AUDIENCE_ANYONE, NULL));
  assert_contents (path, expected);
  g_autofree char *said = cw_rule_file_describe_loss (rules, cw_rule_form_for_path (path));
  g_assert_true (loss == NULL ? said == NULL : g_str_has_prefix (said, loss));
}

static void
test_export (void)
{
  assert_export ("r.TXT", "{'value': 'a \\'b\\'', 'replace': 'c'}, {'value': 'd'}, {}",
                 "a \"b\"\tc\nd\t?\n?\t?\n", NULL);
  assert_export ("r.txt",
                 "{'value': 'a'}, {'regex': 'x'}, {'low': '1'}, {'value': '?'}, {'value': 'a\\tb'},"
                 "{'value': 'b', 'valid_from': '2024-01-01'}",
                 "a\t?\n", "5 rules would be left out, starting with rule 2.");
  assert_export ("r.csv", "{'low': '-5', 'replace': '=1+1'}, {'wildcard': 'a,*', 'replace': ' b'}",
                 "low,wildcard,replace\n-5,,'=1+1\n,\"a,*\",\" b\"\n", NULL);
  assert_export ("r.csv", "", "value,replace\n", NULL);
}

static void
test_import (void)
{
  assert_rules (import_text ("r.txt", "\xef\xbb\xbf?\tnone\r\n5\" nail\t?\r\n\r\n"),
                "{'replace': 'none'}, {'value': '5\\' nail'}");
  assert_rules (import_text ("r.csv", "Replace; Regex\r\nx,y;a|b\r\n;\r\n"),
                "{'regex': 'a|b', 'replace': 'x,y'}");
  assert_rules (import_text ("r.csv", "value, replace\nvalue, replace\n"),
                "{'value': 'value', 'replace': 'replace'}");
}

static void
test_any_table (void)
{
  g_autoptr (GError) twice = NULL, none = NULL;
  gboolean needs_usages = FALSE;
  g_autofree char *path =
      scratch_file ("other.txt", "valid,short,shorter,note\nStreet,Str,St,\nRoad,,Rd,x\n,,,y\n");
  g_autoptr (CwTable) table = cw_rule_file_import (path, &needs_usages, NULL, NULL);
  g_assert_true (needs_usages);

  CwUsage usages[] = { CW_USAGE_REPLACE, CW_USAGE_VALUE, CW_USAGE_VALUE, CW_USAGE_INFO };
  assert_rules (cw_manual_rules_from_table (table, usages, NULL),
                "{'value': 'Str', 'replace': 'Street'}, {'value': 'St', 'replace': 'Street'},"
                "{'value': 'Rd', 'replace': 'Road'}");
  usages[3] = CW_USAGE_REPLACE;
  g_assert_null (cw_manual_rules_from_table (table, usages, &twice));
  assert_problem (twice, CW_ERROR_RULE, "“valid” and “note”");
  g_assert_null (cw_manual_rules_from_table (table, (CwUsage[4]){ CW_USAGE_NONE }, &none));
  assert_problem (none, CW_ERROR_UNFINISHED, "No column");
}

static void
test_headless (void)
{
  g_autofree char *path = scratch_file ("headless.csv", "o;open\nc;closed\n");
  g_autoptr (CwTable) table = cw_rule_file_read_headless (path, NULL, NULL);
  assert_rules (cw_manual_rules_from_table (table, pair, NULL),
                "{'value': 'o', 'replace': 'open'}, {'value': 'c', 'replace': 'closed'}");
}

static void
test_bad_files (void)
{
  g_autoptr (GError) encoding = NULL, limit = NULL;
  gboolean needs_usages;
  g_autofree char *latin = scratch_file ("latin.txt", "a\tb\ncaf\xe9\tc\n");
  g_assert_null (cw_rule_file_import (latin, &needs_usages, NULL, &encoding));
  assert_problem (encoding, CW_ERROR_FILE, "line 2");

  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < CW_MAX_MANUAL_RULES; i++)
    g_string_append (text, "a\tb\n");
  g_autoptr (CwTable) most = import_text ("most.txt", text->str);
  g_assert_cmpuint (most->n_rows, ==, CW_MAX_MANUAL_RULES);
  g_assert_null (cw_manual_rules_from_text (g_string_append (text, "c")->str, pair, 2, &limit));
  assert_problem (limit, CW_ERROR_LIMIT, "100000");
}

static void
test_paste (void)
{
  assert_rules (cw_manual_rules_from_text ("a,1\t\"two\nlines\"\t\r\n\r\nb\r\n", pair, 2, NULL),
                "{'value': 'a,1', 'replace': 'two\\nlines'}, {'value': 'b'}");
  assert_rules (cw_manual_rules_from_text ("\"Big\" Joe\tJoe", pair, 2, NULL),
                "{'value': '\\'Big\\' Joe', 'replace': 'Joe'}");
  assert_rules (cw_manual_rules_from_text ("a\n\nb", pair, 2, NULL),
                "{'value': 'a'}, {'value': 'b'}");
  assert_rules (cw_manual_rules_from_text (" \n", pair, 2, NULL), "");

  g_autoptr (GError) error = NULL;
  g_assert_null (cw_manual_rules_from_text ("a\tb\tc", pair, 2, &error));
  assert_problem (error, CW_ERROR_RULE, "at most 2 columns");
}

static void
test_round_trips (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autofree char *csv = scratch_file ("rules.csv", NULL);
  g_autofree char *txt = scratch_file ("rules.txt", NULL);
  guint n_pairs = 0;
  for (int round = 0; round < 300; round++)
    {
      g_autoptr (CwTable) rules = awkward_rules (rand, round % 80, g_rand_int (rand));
      g_assert_true (cw_rule_file_export (rules, csv, CW_RULE_FORM_FULL, CW_AUDIENCE_ANYONE, NULL));
      g_autoptr (CwTable) full = import (csv);
      g_assert_true (cw_table_equal (rules, full));

      g_autoptr (CwTable) pairs =
          awkward_rules (rand, 1 + round % 2, 1 | 1 << CW_MANUAL_COLUMN (CW_USAGE_REPLACE));
      g_autofree char *loss = cw_rule_file_describe_loss (pairs, CW_RULE_FORM_PAIRS);
      if (loss != NULL)
        continue;
      g_assert_true (
          cw_rule_file_export (pairs, txt, CW_RULE_FORM_PAIRS, CW_AUDIENCE_ANYONE, NULL));
      g_autoptr (CwTable) read = import (txt);
      g_assert_true (cw_table_equal (pairs, read));
      n_pairs++;
    }
  g_assert_cmpuint (n_pairs, >, 100);

  for (int round = 0; round < 3000; round++)
    {
      g_autoptr (CwTable) rules =
          awkward_rules (rand, 2, 1 | 1 << CW_MANUAL_COLUMN (CW_USAGE_REPLACE));
      g_autofree char *text = cw_manual_rules_to_text (rules, pair, 2);
      g_autoptr (CwTable) pasted = cw_manual_rules_from_text (text, pair, 2, NULL);
      g_assert_true (cw_table_equal (rules, pasted));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rule-file/export", test_export);
  g_test_add_func ("/rule-file/import", test_import);
  g_test_add_func ("/rule-file/any-table", test_any_table);
  g_test_add_func ("/rule-file/headless", test_headless);
  g_test_add_func ("/rule-file/bad-files", test_bad_files);
  g_test_add_func ("/rule-file/paste", test_paste);
  g_test_add_func ("/rule-file/round-trips", test_round_trips);
  return g_test_run ();
}
