/* JSON as data. In the samples ' stands for ". */

#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

#include "as-csv.h"
#include "cw-limits.h"
#include "io/cw-source-load.h"
#include "io/cw-table-file.h"

static void
write_json (Sandbox *box, const char *name, const char *json)
{
  g_autofree char *text = g_strdelimit (g_strdup (json), "'", '"');
  sandbox_write (box, name, text, -1);
}

static void
test_tables (void)
{
  static const char *const samples[][3] = {
    { "a.json", "[{'n': 1.50, 'id': 12345678901234567890123, 'e': -1E+2, 'b': false, 'z': null}]",
      "n,id,e,b,z\n1.50,12345678901234567890123,-1E+2,false,\n" },
    { "a.json", "\xef\xbb\xbf\r\n[{'a': 1}, {}, {'b': 2, 'a': 3}]\r\n", "a,b\n1,\n,\n3,2\n" },
    { "a.json", "[{'\\u00e9': '\\ud83d\\ude00\\/\\\\\\n\\''}]", "é\n\"😀/\\\n\"\"\"\n" },
    { "a.json", "[{'a': 1, 'a': 2, 'a': 3}, {'a': 4}]", "a,a,a\n1,2,3\n4,,\n" },
    { "a.json", "[{'a.b': 1, 'a': {'b': 2, 'c': {'': 3}}}]", "a.b,a.b,a.c.\n1,2,3\n" },
    { "a.json", "[{'l': [1.0, {'x': 2}] , 'm': [\n  1,\n  '\\ud800'\n], 'n': []}]",
      "l,m,n\n\"[1.0, {\"\"x\"\": 2}]\",\"[1,\"\"\\ud800\"\"]\",[]\n" },
    { "a.json",
      "{'errors': [], 'tags': [1], 'meta': {'l': [{'x': 1}]}, 'rows': [{'a': 1}], 'n': 1}",
      "a\n1\n" },
    { "a.json", "{'data': {'items': [{'a': 1}]}}", "a\n1\n" },
    { "a.json", "{'DE': 'Germany', 'n': 1.0, 'DE': null}", "key,value\nDE,Germany\nn,1.0\nDE,\n" },
    { "a.json", "{'a': [{}], 'b': [{}]}\n{'a': 2}", "a,b\n[{}],[{}]\n2,\n" },
    { "a.jsonl", "{'a': 1, 'b': 2}", "a,b\n1,2\n" },
    { "A.NDJSON", "{'a': 1}\r\n\r\n{'b': 2}\r\n", "a,b\n1,\n,2\n" },
  };
  g_autoptr (Sandbox) box = sandbox_new ();
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      write_json (box, samples[i][0], samples[i][1]);
      assert_reads (box, samples[i][0], "", samples[i][2]);
    }
}

static void
test_faults (void)
{
  static const char *const samples[][2] = {
    { "", "no records" },
    { "[]", "no records" },
    { "[{'a': 1},\n{'a': 2}", "line 2|cut short" },
    { "[{'a': 1},\n{'a': 'x\xc3", "line 2|cut short" },
    { "[{'a': tr", "cut short" },
    { "[{'a': 1},\n\n{'a': 007}]", "line 3|not valid JSON|“007}]”" },
    { "[{'a': NaN}]", "“NaN" },
    { "[{'a': 1},\n]", "line 2|“]”" },
    { "[{'a': 1,}]", "“}]”" },
    { "[{'a': 'x\n'}]", "line 1|not valid JSON" },
    { "[{'a': 'C:\\dir'}]", "“\\dir" },
    { "[{'a': 1}]\n[{'a': 2}]", "line 2|not valid JSON" },
    { "{'r': [{'a': 1}],\n'n': }", "line 2|not valid JSON" },
    { "{'a': 1}\n{'a': 2\n{'a': 3}", "line 3|not valid JSON" },
    { "[\n{'a': '\\ud83d'}]", "line 2|half of a character" },
    { "[{'a\\u0000': 1}]", "NUL" },
    { "[\n{'a': 'K\xf6ln'}]", "line 2|UTF-8|encoding" },
    { "[{'a': 1},\n2]", "line 2|no table" },
    { "[[1, 2]]", "no table" },
    { "{'n': 1,\n'DE': {'name': 'Germany'}}", "line 2|no table" },
    { "{'old': [{'a': 1}], 'new': [{'a': 1}]}", "“old” and “new”" },
  };
  g_autoptr (Sandbox) box = sandbox_new ();
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      write_json (box, "a.json", samples[i][0]);
      assert_refused (box, "a.json", "", samples[i][1]);
    }
}

static void
assert_over_limit (const char *start, const char *repeated, guint n, const char *end,
                   const char *words)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GString) json = g_string_new (start);
  for (guint i = 0; i < n; i++)
    g_string_append (json, repeated);
  write_json (box, "a.json", g_string_append (json, end)->str);
  assert_refused (box, "a.json", "", words);
}

static void
test_limits (void)
{
  g_autofree char *kib = g_strnfill (1024, 'x');
  assert_over_limit ("[", "{'a':", 100000, "", "100 levels");
  assert_over_limit ("{'a':", "[", 100000, "", "100 levels");
  assert_over_limit ("[{", "'a':1,", CW_MAX_COLUMNS, "'a':1}]", "16,384 columns");
  assert_over_limit ("[{'", kib, 5, "': 1}]", "4 KiB");
  assert_over_limit ("[{'a': '", kib, CW_MAX_CELL_BYTES / 1024 + 1, "'}]", "16 MiB");
}

static void
test_other_ways_in (void)
{
  static const char json[] = "{\"r\": [{\"a\": 1}, {\"b\": \"é\"}]}", text[] = "a,b\n1,\n,é\n";
  g_autoptr (Sandbox) box = sandbox_new ();
  assert_reads_pipe (box, json, strlen (json), ", 'format': 'json'", text);
  assert_reads_pipe (box, "{\"a\": 1}", 8, ", 'format': 'jsonl'", "a\n1\n");
  write_gzip (box, "a.json.gz", json, strlen (json));
  assert_reads (box, "a.json.gz", "", text);

  gsize len;
  g_autofree char *wide = g_convert (json, -1, "UTF-16", "UTF-8", NULL, &len, NULL);
  sandbox_write (box, "wide.json", wide, (gssize) len);
  assert_refused (box, "wide.json", "", "line 1|encoding");
  assert_reads (box, "wide.json", ", 'encoding': 'UTF-16'", text);

  write_json (box, "1.jsonl", "{'a': 1, 'b': 2}");
  write_json (box, "2.jsonl", "{'b': 3, 'a': 4}");
  assert_reads (box, ".", ", 'pattern': '*.jsonl'", "a,b\n1,2\n4,3\n");
}

/* The file is several buffers long, so that they end inside all kinds of token. */
static void
test_late_column (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GString) json = g_string_new ("{'rows': ["), expected = g_string_new ("n,s,l,late\n");
  for (int i = 0; i < 30000; i++)
    {
      g_string_append_printf (json, "{'n': %d, 's': 'é\\u00e9', 'l': [ %d ]},\n", i, i % 77);
      g_string_append_printf (expected, "%d,éé,[ %d ],\n", i, i % 77);
    }
  write_json (box, "a.json", g_string_append (json, "{'late': true}]}")->str);
  box->threads = 3;
  assert_reads (box, "a.json", "", g_string_append (expected, ",,,true\n")->str);

  /* A preview reads on only for a column that the project names. */
  for (guint named = 0; named < 2; named++)
    {
      CwSourceNeeds needs = { (const char *const[]){ named ? "late" : "n", NULL },
                              .enough_rows = 10 };
      g_autoptr (CwSource) source = cw_source_open (sandbox_path (box, "a.json"),
                                                    &CW_READ_OPTIONS_DEFAULT, &needs, NULL, NULL);
      g_assert_cmpuint (source->schema->n_columns, ==, 3 + named);
    }
}

static void
test_preview_finds_same_table (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GString) deep = g_string_new ("{'meta': {'links': [");
  for (int i = 0; i < 50000; i++)
    g_string_append (deep, "{'x': 1}, ");
  const char *samples[] = {
    g_string_append (deep, "{}]}, 'rows': [{'a': 1}]}")->str,
    "{'a': [{'x': 1}, {'x': 2}, {'x': 3}]}\n{'a': []}",
  };
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      write_json (box, "a.json", samples[i]);
      g_autoptr (CwSource) source =
          cw_source_open (sandbox_path (box, "a.json"), &CW_READ_OPTIONS_DEFAULT,
                          &(CwSourceNeeds){ .enough_rows = 1 }, NULL, NULL);
      g_assert_cmpstr (source->schema->columns[0].name, ==, "a");
    }
}

/* What is read must be text, and JSON to json-glib as well. */
static void
test_fuzz (void)
{
  static const char sample[] =
      "{\"n\": 2, \"r\": [{\"a\": -1.5e3, \"s\": \"é\\n\\ud83d\\ude00\", \"o\": {\"x\": null}},\n"
      " {\"a\": true, \"a\": [1, {\"k\": []}], \"o.x\": \"\"}]}";
  static const char bytes[] = "{}[]\",:\\u0d-.e \n\xc3\xff";
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *path = sandbox_path (box, "a.json");
  guint n_read = 0;
  for (int i = 0; i < 4000; i++)
    {
      g_autoptr (GString) json = g_string_new (sample);
      for (int edits = g_test_rand_int_range (1, 4); edits > 0 && json->len > 1; edits--)
        {
          int at = g_test_rand_int_range (0, (int) json->len), kind = g_test_rand_int_range (0, 8);
          if (kind < 5)
            g_string_erase (json, at, kind == 0 ? -1 : 1);
          if (kind > 2)
            g_string_insert_c (json, at, bytes[g_test_rand_int_range (0, sizeof bytes)]);
        }
      g_remove (path);
      sandbox_write (box, "a.json", json->str, (gssize) json->len);
      g_autoptr (GError) error = NULL;
      g_autoptr (CwTable) table = cw_table_read_file (path, &CW_READ_OPTIONS_DEFAULT, NULL, &error);
      if (table == NULL)
        {
          g_assert_true (g_utf8_validate (error->message, -1, NULL));
          assert_mentions (error->message, "a.json");
          continue;
        }
      n_read++;
      g_autoptr (JsonParser) parser = json_parser_new ();
      json_parser_load_from_data (parser, json->str, (gssize) json->len, &error);
      g_assert_no_error (error);
      for (guint column = 0; column < table->schema->n_columns; column++)
        for (guint row = 0; row < table->n_rows; row++)
          {
            CwText cell = cw_table_get (table, row, column);
            g_assert_true (g_utf8_validate_len (cell.data, cell.len, NULL));
          }
    }
  g_assert_cmpuint (n_read, >, 100);
}

static void
test_xml (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "a.xml", "<rows>\n<row/>\n</rows>\n", -1);
  assert_refused (box, "a.xml", "", "a.xml is XML");
  sandbox_write (box, "a.csv", "\xef\xbb\xbf<?xml version=\"1.0\"?>\n<rows/>\n", -1);
  assert_refused (box, "a.csv", "", "a.csv is XML");
  assert_reads (box, "a.xml", ", 'format': 'csv'", "<rows>\n<row/>\n</rows>\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/tables", test_tables);
  g_test_add_func ("/json/faults", test_faults);
  g_test_add_func ("/json/limits", test_limits);
  g_test_add_func ("/json/other-ways-in", test_other_ways_in);
  g_test_add_func ("/json/late-column", test_late_column);
  g_test_add_func ("/json/preview-finds-same-table", test_preview_finds_same_table);
  g_test_add_func ("/json/fuzz", test_fuzz);
  g_test_add_func ("/json/xml", test_xml);
  return g_test_run ();
}
