/* Random tables through the whole pipeline, against text put together cell by cell. */

#include "sandbox.h"

#define PICK(list) ((list)[g_test_rand_int_range (0, G_N_ELEMENTS (list))])

typedef struct
{
  const char *raw;
  const char *recoded; /* by FIELD, as written; NULL for no rule */
} Cell;

#define LONG_TEXT "0123456789012345678901234567890123456789012345678901234567890123456789"
#define FIELD(name, more)                                                                          \
  "{'name': '" name "', 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'B'},"             \
  "{'value': 'é', 'replace': ',;\\t'}, {'value': 'x y', 'replace': '" LONG_TEXT "'},"              \
  "{'value': 'gone', 'replace': ''}]" more "}"

static const Cell cells[] = {
  { "a", "B" },
  { "\"A\"", "B" },
  { " \"a\" ", "B" },
  { "É", "\",;\t\"" },
  { "\"x\r\ny\"", LONG_TEXT },
  { "gone", "" },
  { "" },
  { "\"\"" },
  { "007" },
  { " 1.50 " },
  { "5\" nail" },
  { "\"say \"\"hi\"\"\"" },
  { "\",;\t\n\"" },
  { "配送" },
  { "-1" },
  { LONG_TEXT LONG_TEXT },
};

/* The first column keeps a row from being blank; "v" is recoded, and "w" too, with a flag. */
static void
make_table (GString *data, GString *expected, guint n_rows)
{
  static const char *const delimiters[] = { ",", ";", "\t" };
  static const char *const line_ends[] = { "\n", "\r\n", "\r" };
  const char *d = PICK (delimiters), *line_end = PICK (line_ends);
  g_string_printf (data, "id%sv%skept%sw", d, d, d);
  g_string_printf (expected, "%s%sw_Replaced", data->str, d);
  for (guint row = 0; row < n_rows; row++)
    {
      Cell v = PICK (cells), kept = PICK (cells), w = PICK (cells);
      g_string_append_printf (data, "%s%u%s%s%s%s%s%s", line_end, row, d, v.raw, d, kept.raw, d,
                              w.raw);
      g_string_append_printf (expected, "%s%u%s%s%s%s%s%s%s%s", line_end, row, d,
                              v.recoded != NULL ? v.recoded : v.raw, d, kept.raw, d,
                              w.recoded != NULL ? w.recoded : w.raw, d,
                              w.recoded != NULL ? "true" : "false");
    }
  if (g_test_rand_bit ())
    {
      g_string_append (data, line_end);
      g_string_append (expected, line_end);
    }
}

static void
pick_pipeline (Sandbox *box)
{
  box->threads = g_test_rand_int_range (1, 6);
  box->block_size = g_test_rand_int_range (1, 2 << g_test_rand_int_range (0, 16));
}

static void
test_random_tables (gconstpointer recode)
{
  for (int round = 0; round < 60; round++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (GString) data = g_string_new (NULL);
      g_autoptr (GString) expected = g_string_new (NULL);
      make_table (data, expected, g_test_rand_int_range (0, 400));
      sandbox_write (box, "data.csv", data->str, data->len);
      pick_pipeline (box);

      const char *fields = recode != NULL ? FIELD ("v", "") "," FIELD ("w", ", 'flag': true")
                                          : "{'name': 'v', 'method': 'manual'}";
      g_autoptr (GError) error = NULL;
      g_autoptr (CwReport) report = sandbox_run (box, sandbox_flow (box, "", fields, ""), &error);
      g_assert_no_error (error);
      g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==,
                       recode != NULL ? expected->str : data->str);
    }
}

static void
test_one_byte_encoding_round_trip (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GString) data = g_string_new ("k,v\n");
  for (int i = 0; i < 100000; i++)
    g_string_append_printf (data, "%d,%c\n", i, g_test_rand_int_range (0xa0, 0x100));
  sandbox_write (box, "data.csv", data->str, data->len);
  g_autoptr (CwReport) report =
      sandbox_run (box, sandbox_flow (box, "'encoding': 'windows-1251'", "", ""), NULL);
  g_assert_true (g_str_equal (sandbox_read (box, "result.csv", NULL), data->str));
}

/* The report and the log of changes, or the error. */
static char *
describe_run (Sandbox *box, const char *nodes)
{
  g_autoptr (CwProject) project = sandbox_project (box, nodes);
  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  cw_run_set_threads (run, box->threads);
  cw_run_set_block_size (run, box->block_size);
  cw_run_set_changes_path (run, sandbox_path (box, "changes.csv"));
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, &error);
  if (report == NULL)
    return g_strdup (error->message);
  report->seconds = 0;
  g_autofree char *json = cw_report_to_json (report);
  return g_strconcat (json, sandbox_read (box, "changes.csv", NULL),
                      sandbox_read (box, "result.csv", NULL), NULL);
}

static void
test_any_threads_and_blocks (void)
{
  static const char *const flaws[] = { "\n", "\n\n", "\n7\n", "\"", "\xff", ",;\tx,;\tx,;\tx,;\tx",
                                       "x" };
  for (int round = 0; round < 40; round++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (GString) data = g_string_new (NULL);
      g_autoptr (GString) unused = g_string_new (NULL);
      make_table (data, unused, 300);
      for (int i = 0; i < round % 4; i++)
        g_string_insert (data, g_test_rand_int_range (20, data->len), PICK (flaws));
      sandbox_write (box, "data.csv", data->str, data->len);
      const char *nodes = sandbox_flow (
          box, "'types': {'id': 'integer'}",
          FIELD ("v", "") "," FIELD ("w", ", 'output': 'add'") "," FIELD ("id", ""), "");
      box->threads = 1;
      g_autofree char *plain = describe_run (box, nodes);
      for (int i = 0; i < 3; i++)
        {
          pick_pipeline (box);
          g_autofree char *other = describe_run (box, nodes);
          g_assert_cmpstr (other, ==, plain);
        }
    }
}

/* A block's text is written in several parts where new values make it far longer. */
static void
test_long_new_values (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autofree char *value = g_strnfill (100000, 'x');
  g_autofree char *field = g_strdup_printf (
      "{'name': 'v', 'method': 'manual', 'other': 'value', 'other_value': '%s'}", value);
  g_autoptr (GString) data = g_string_new ("k,v\n");
  g_autoptr (GString) expected = g_string_new ("k,v\n");
  for (int i = 0; i < 150; i++)
    {
      g_string_append_printf (data, "%d,a\n", i);
      g_string_append_printf (expected, "%d,%s\n", i, value);
    }
  sandbox_write (box, "data.csv", data->str, -1);
  g_autoptr (CwReport) report = sandbox_run (box, sandbox_flow (box, "", field, ""), NULL);
  g_assert_true (g_str_equal (sandbox_read (box, "result.csv", NULL), expected->str));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/streaming/unchanged-byte-for-byte", NULL, test_random_tables);
  g_test_add_data_func ("/streaming/recoded", "recode", test_random_tables);
  g_test_add_func ("/streaming/one-byte-encoding", test_one_byte_encoding_round_trip);
  g_test_add_func ("/streaming/any-threads-and-blocks", test_any_threads_and_blocks);
  g_test_add_func ("/streaming/long-new-values", test_long_new_values);
  return g_test_run ();
}
