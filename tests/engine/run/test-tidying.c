/* tidy_spaces, letter_case and pad_zeros. */

#include "cw-error.h"
#include "run/cw-preview.h"
#include "sandbox.h"
#include "table/cw-tidy.h"

#define IBM "'method': 'manual', 'rules': [{'value': 'ibm', 'replace': ' iB  m'}], "

static void
assert_gives (CwText (*change) (CwText, CwArena *), const char *text, const char *expected)
{
  g_auto (CwArena) arena = { 0 };
  g_autofree char *result = cw_text_dup (change (cw_text (text), &arena));
  g_assert_cmpstr (result, ==, expected);
}

static void
test_letter_case (void)
{
  assert_gives (cw_text_to_upper, "straße ﬁx élan ǆ ΐ 東京 ª",
                "STRASSE FIX ÉLAN Ǆ \u0399\u0308\u0301 東京 ª");
  assert_gives (cw_text_to_lower, "ΟΔΟΣ ΣΑΣ. Σ ÉLAN İI", "οδος σας. σ élan ii");
  assert_gives (cw_text_to_title, "DON'T o’NEIL 'quoted' jean-LUC (u.s.a.) 3RD",
                "Don't O’neil 'Quoted' Jean-Luc (U.S.A.) 3rd");
  assert_gives (cw_text_to_title, "e\u0301LAN ǆUNGLA ﬁsh МОСКВА 東京",
                "E\u0301lan ǅungla Fish Москва 東京");
  assert_gives (cw_text_to_title, "თბილისი ᲑᲐᲗᲣᲛᲘ COL·LEGI JOHN´S",
                "თბილისი ბათუმი Col·legi John´s");
}

/* No letter outgrows the room that is reserved for it, or comes out as no text. */
static void
test_every_character (void)
{
  g_auto (CwArena) arena = { 0 };
  for (gunichar c = 1; c < 0x20000; c++, cw_arena_reset (&arena))
    {
      char bytes[6];
      CwText text = { bytes, g_unichar_validate (c) ? g_unichar_to_utf8 (c, bytes) : 0 };
      CwText results[] = { cw_text_to_upper (text, &arena), cw_text_to_lower (text, &arena),
                           cw_text_to_title (text, &arena) };
      for (guint i = 0; i < G_N_ELEMENTS (results); i++)
        {
          g_assert_true (g_utf8_validate_len (results[i].data, results[i].len, NULL));
          g_assert_cmpuint (results[i].len, <=, 3 * text.len);
          g_assert_cmpint (results[i].len > 0, ==, text.len > 0);
        }
    }
}

static const char *
flow (Sandbox *box, const char *read, const char *keys, const char *data)
{
  g_autofree char *field = g_strdup_printf ("{'name': 'v', %s}", keys);
  sandbox_write (box, "data.csv", data, -1);
  return sandbox_flow (box, read, field, "");
}

static void
assert_writes (const char *keys, const char *data, const char *expected)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = sandbox_run (box, flow (box, "", keys, data), &error);
  g_assert_no_error (error);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, expected);
}

static void
test_only_kept_cells (void)
{
  const char *data = "n,v\n1,IBM\n2,\u00a0a \t b\u200b \n3, \n";
  assert_writes (IBM "'tidy_spaces': true, 'letter_case': 'upper'", data,
                 "n,v\n1, iB  m\n2,A B\n3,\n");
  assert_writes (IBM "'tidy_spaces': true, 'letter_case': 'upper', 'other': 'value',"
                     " 'other_value': 'x  y', 'keep_empty': true",
                 data, "n,v\n1, iB  m\n2,x  y\n3, \n");
}

static void
test_cells_replaced_in_part (void)
{
  const char *data = "n,v\n1,ibm  corp\n2,big  corp\n", *result = "n,v\n1,I  corp\n2,BIG CORP\n";
  assert_writes ("'tidy_spaces': true, 'letter_case': 'upper', 'match': 'words',"
                 " 'rules': [{'value': 'ibm', 'replace': 'I'}]",
                 data, result);
  assert_writes ("'tidy_spaces': true, 'letter_case': 'upper', 'in_place': true,"
                 " 'rules': [{'regex': 'ibm', 'replace': 'I'}]",
                 data, result);
}

static void
test_needs_no_rule (void)
{
  assert_writes ("'letter_case': 'lower'", "n,v\n1,A\n", "n,v\n1,a\n");
  assert_writes ("'method': 'manual', 'letter_case': 'lower', 'output': 'add', 'flag': true",
                 "n,v\n1,A\n", "n,v,v_Replace,v_Replaced\n1,A,a,false\n");

  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project =
      sandbox_project (box, flow (box, "", "'method': 'none', 'pad_zeros': 3", "v\n1\n"));
  const char *path = sandbox_path (box, "saved.crosswalk");
  g_assert_true (cw_project_save (project, path, NULL));
  g_autoptr (CwProject) saved = cw_project_load (path, NULL);
  CwField *field = cw_node_find_field (cw_project_find_node (saved, "recode"), "v");
  g_assert_cmpint (cw_field_get_options (field)->method, ==, CW_METHOD_NONE);
}

static void
test_lists (void)
{
  assert_writes (IBM
                 "'separator': '|', 'tidy_spaces': true, 'letter_case': 'title', 'pad_zeros': 3",
                 "n,v\n1, new  york  |  ibm|7 \n", "n,v\n1,New York |  iB  m|007\n");
  assert_writes ("'separator': '|', 'trim': false, 'tidy_spaces': true", "n,v\n1,a|  ||b\n",
                 "n,v\n1,a|||b\n");
  assert_writes ("'separator': ' ', 'tidy_spaces': true", "n,v\n1, a   b \n", "n,v\n1,a b\n");
  assert_writes ("'separator': '\\n', 'tidy_spaces': true", "n,v\n1,\"a  b\nc\"\n",
                 "n,v\n1,\"a b\nc\"\n");
}

static void
test_pads_every_result (void)
{
  assert_writes ("'tidy_spaces': true, 'pad_zeros': 3", "n,v\n1, 7 \n2,-7\n3,1.5\n4,1234\n5,0\n",
                 "n,v\n1,007\n2,-7\n3,1.5\n4,1234\n5,000\n");
  assert_writes ("'pad_zeros': 3, 'other': 'value', 'other_value': '9',"
                 " 'rules': [{'regex': 'a(.)', 'replace': '$1'}]",
                 "n,v\n1,a5\n2,b\n", "n,v\n1,005\n2,009\n");
  assert_writes ("'pad_zeros': 3, 'several': 'split', 'rules': [{'value': 'a', 'share': '0.5',"
                 " 'replace': '1'}, {'value': 'a', 'share': '0.5', 'replace': '2'}]",
                 "n,v\n1,a\n", "n,v,v_Share\n1,001,0.5\n1,002,0.5\n");

  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  g_assert_null (sandbox_run (box, flow (box, "", "'pad_zeros': 2000000000", "v\n1\n"), &error));
  assert_mentions (error->message, "pad_zeros|at most 100");
}

static void
test_told_of (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = sandbox_project (
      box, flow (box, "'types': {'v': 'integer'}",
                 "'pad_zeros': 3, 'rules': [{'value': '1', 'replace': '2'}]", "v\n1\n5\n123\n"));
  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  cw_run_set_changes_path (run, sandbox_path (box, "log.csv"));
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, NULL);
  g_assert_cmpstr (sandbox_read (box, "log.csv", NULL), ==,
                   "node,row,field,old,new,source,rule\n"
                   "recode,1,v,1,002,manual,1\nrecode,2,v,5,005,other,\n");
  const CwFieldStats *stats = report->fields->pdata[0];
  g_assert_cmpuint (stats->changed, ==, 2);
  g_assert_cmpuint (stats->other, ==, 2);
  g_assert_cmpint (cw_recoder_get_new_type (stats->recoder), ==, CW_VALUE_TEXT);

  static const char *const reasons[][2] = { { "1", "Rule 1|padded" },
                                            { "5", "No rule|tidied" },
                                            { "123", "kept as it is" } };
  for (guint i = 0; i < G_N_ELEMENTS (reasons); i++)
    {
      g_autofree char *why =
          cw_recoder_explain (stats->recoder, cw_text (reasons[i][0]), cw_text (NULL), NULL, NULL);
      assert_mentions (why, reasons[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tidying/letter-case", test_letter_case);
  g_test_add_func ("/tidying/every-character", test_every_character);
  g_test_add_func ("/tidying/only-kept-cells", test_only_kept_cells);
  g_test_add_func ("/tidying/cells-replaced-in-part", test_cells_replaced_in_part);
  g_test_add_func ("/tidying/needs-no-rule", test_needs_no_rule);
  g_test_add_func ("/tidying/lists", test_lists);
  g_test_add_func ("/tidying/pads-every-result", test_pads_every_result);
  g_test_add_func ("/tidying/told-of", test_told_of);
  return g_test_run ();
}
