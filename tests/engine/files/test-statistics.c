/* SPSS, Stata and SAS files. */

#include <glib/gstdio.h>

#include "as-csv.h"
#include "cw-error.h"
#include "formats/statistics/cw-stat-value.h"
#include "io/cw-source-load.h"
#include "io/cw-table-file.h"
#include "stat-writer.h"

#define DOUBLE READSTAT_TYPE_DOUBLE
#define STRING READSTAT_TYPE_STRING
#define COLUMNS(...) ((const StatColumn[]){ __VA_ARGS__, { NULL } })

static const StatColumn survey[] = {
  { "q1", DOUBLE, NULL, "1|2||9", "1=Yes|2=No|9=Refused", 9 },
  { "town", STRING, NULL, "Köln|007||a, b" },
  { NULL },
};
static const char survey_text[] = "q1,town\n1,Köln\n2,007\n,\n9,\"a, b\"\n";

static const struct
{
  const char *name;
  StatOptions options;
} kinds[] = {
  { "plain.sav" },
  { "packed.sav", { .compression = READSTAT_COMPRESS_ROWS } },
  { "zipped.zsav", { 3, READSTAT_COMPRESS_BINARY } },
  { "new.dta", { 118 } },
  { "plain.sas7bdat" },
  { "packed.sas7bdat", { .compression = READSTAT_COMPRESS_ROWS } },
};

static void
write_plain (Sandbox *box, const char *name, const StatColumn *columns)
{
  write_stat_file (sandbox_path (box, name), columns, (StatOptions){ 0 });
}

static void
test_batches (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GString) expected = g_string_new (survey_text);
  for (int i = 0; i < 500; i++)
    g_string_append (expected, strchr (survey_text, '\n') + 1);
  box->threads = 3;
  box->block_size = 200;
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      StatOptions options = kinds[i].options;
      options.repeats = 500;
      write_stat_file (sandbox_path (box, kinds[i].name), survey, options);
      assert_reads (box, kinds[i].name, "", expected->str);
    }
}

static void
test_numbers (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  write_plain (
      box, "n.dta",
      COLUMNS ({ "d", DOUBLE, NULL,
                 "0.1|-0.00001|0.30000000000000004|1e15|1e300|1.2345678901234568e-5|-0" },
               { "f", READSTAT_TYPE_FLOAT, NULL, "0.1|-2.7|16777216|1e-20|1e30|3.1415927|" },
               { "i", READSTAT_TYPE_INT32, NULL, "1|-2|2000000000|0|||" }));
  assert_reads (
      box, "n.dta", "",
      "d,f,i\n0.1,0.1,1\n-0.00001,-2.7,-2\n0.30000000000000004,16777216,2000000000\n"
      "1000000000000000,1e-20,0\n1e+300,1e+30,\n0.000012345678901234568,3.1415927,\n0,,\n");
  write_plain (box, "n.sav", COLUMNS ({ "d", DOUBLE, NULL, "1.5" }));
  assert_reads (box, "n.sav", ", 'decimal': ','", "d\n\"1,5\"\n");
}

static void
test_numbers_come_back (void)
{
  g_auto (CwArena) arena = { 0 };
  for (int i = 0; i < 20000; i++)
    {
      gboolean single = i % 2;
      double number = g_test_rand_double_range (-1, 1) * pow (10, g_test_rand_int_range (-25, 25));
      char rounded[G_ASCII_DTOSTR_BUF_SIZE];
      if (i % 3 == 0)
        number = g_ascii_strtod (g_ascii_formatd (rounded, sizeof rounded, "%.4e", number), NULL);
      number = single ? (float) number : number;
      g_autofree char *text = cw_text_dup (
          cw_stat_spell (number, CW_STATA, single ? CW_STAT_FLOAT : CW_STAT_NUMBER, '.', &arena));
      g_assert_cmpfloat (single ? strtof (text, NULL) : g_ascii_strtod (text, NULL), ==, number);
      if (i % 3 == 0 && fabs (number) > 0.01 && fabs (number) < 1e5)
        g_assert_cmpuint (strlen (text), <=, strlen ("-0.012345"));
    }
}

static void
test_dates (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  write_plain (box, "d.sav",
               COLUMNS ({ "d", DOUBLE, "EDATE10", "13930876800|99", .user_missing = 99 },
                        { "dt", DOUBLE, "DATETIME23.2", "13930876800|13930925400.12" },
                        { "t", DOUBLE, "TIME8", "48600|90000" }));
  assert_reads (box, "d.sav", "",
                "d,dt,t\n2024-03-27,2024-03-27 00:00:00,13:30:00\n"
                "99,2024-03-27 13:30:00.120,25:00:00\n");

  write_plain (box, "d.dta",
               COLUMNS ({ "d", DOUBLE, "%tdCCYY-NN-DD", "-1|1e9" }, { "c", DOUBLE, "%tc", "-1|0" },
                        { "leap", DOUBLE, "%tC", "1798848027000|1000" },
                        { "clock", DOUBLE, "%tcHH:MM", "60000|86400000" },
                        { "w", DOUBLE, "%tw", "53|-1" }, { "m", DOUBLE, "%-tm", "13|-1" },
                        { "q", DOUBLE, "%tq", "5|" }, { "y", DOUBLE, "%ty", "2024|" }));
  assert_reads (box, "d.dta", "",
                "d,c,leap,clock,w,m,q,y\n"
                "1959-12-31,1959-12-31 23:59:59.999,2017-01-01 00:00:00,00:01:00,1961-01-08,"
                "1961-02-01,1961-04-01,2024\n"
                "1000000000,1960-01-01 00:00:00,1960-01-01 00:00:01,1960-01-02 00:00:00,1959-12-24,"
                "1959-12-01,,\n");

  write_plain (box, "d.sas7bdat",
               COLUMNS ({ "a", DOUBLE, "DATE9.", "366" }, { "b", DOUBLE, "YYMMDD10", "1" },
                        { "c", DOUBLE, "DDMMYYP", "1" },
                        { "dt", DOUBLE, "DATETIME", "86401.000001" }, { "t", DOUBLE, "TIME", "61" },
                        { "own", DOUBLE, "DAYGRP", "1" }));
  assert_reads (box, "d.sas7bdat", "",
                "a,b,c,dt,t,own\n1961-01-01,1960-01-02,1960-01-02,1960-01-02 00:00:01.000001,"
                "00:01:01,1\n");
}

static void
test_missing_among_dates (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  write_plain (box, "m.sav",
               COLUMNS ({ "t", DOUBLE, "TIME8", "98|99", "99=Refused", 99 },
                        { "dt", DOUBLE, "DATETIME20", "13930876801|999999999", NULL, 999999999 },
                        { "d", DOUBLE, "EDATE10", "|13930876800", NULL, 13930876800 }));
  g_assert_cmpstr (
      convert (
          box, "m.sav", "",
          "{'name': 'dt', 'method': 'manual', 'rules': [{'value': '999999999', 'replace': 'no'}]}",
          &error),
      ==, "t,dt,d\n00:01:38,2024-03-27 00:00:01,\n99,no,2024-03-27\n");
  assert_reads (box, "m.sav", ", 'sheet': 'labels'", "field,value,label\nt,99,Refused\n");
}

static void
test_tagged_missing (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  write_plain (box, "t.sas7bdat", COLUMNS ({ "x", DOUBLE, NULL, "1|.A|._" }));
  assert_reads (box, "t.sas7bdat", "", "x\n1\n.A\n._\n");
  assert_refused (box, "t.sas7bdat", ", 'sheet': 'labels'", "no value labels|.sas7bcat");

  write_plain (box, "t.dta",
               COLUMNS ({ "x", READSTAT_TYPE_INT32, NULL, "1|.a|.z" },
                        { "y", DOUBLE, NULL, "1|20|", "1=One|.b=Lost" },
                        { "z", DOUBLE, NULL, "9|10|" }));
  g_assert_cmpstr (
      convert (box, "t.dta", "",
               "{'name': 'x', 'method': 'manual', 'rules': [{'value': '.a', 'replace': 'no'}]},"
               "{'name': 'z', 'method': 'manual', 'rules': [{'value': '9.0', 'replace': '0'}]}",
               &error),
      ==, "x,y,z\n1,1,0\nno,20,10\n.z,,\n");
  assert_reads (box, "t.dta", ", 'sheet': 'labels'", "field,value,label\ny,1,One\ny,.b,Lost\n");
}

static void
test_encodings (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const StatColumn *columns = COLUMNS ({ "s", STRING, NULL, "\xe4\xe0" },
                                       { "strl", READSTAT_TYPE_STRING_REF, NULL, "\xe4\xe0" },
                                       { "n", DOUBLE, NULL, "1", "1=\xe4\xe0" });
  write_stat_file (sandbox_path (box, "old.dta"), columns, (StatOptions){ 117 });
  assert_reads (box, "old.dta", "", "s,strl,n\näà,äà,1\n");
  assert_reads (box, "old.dta", ", 'encoding': 'windows-1251'", "s,strl,n\nда,да,1\n");
  assert_reads (box, "old.dta", ", 'encoding': 'windows-1251', 'sheet': 'labels'",
                "field,value,label\nn,1,да\n");
  assert_refused (box, "old.dta", ", 'encoding': 'klingon'", "klingon");

  write_plain (box, "wrong.dta", COLUMNS (columns[0]));
  assert_refused (box, "wrong.dta", "", "wrong.dta|encoding");
  write_plain (box, "wrong.sav", COLUMNS ({ "s", STRING, NULL, "K\xf6ln" }));
  assert_refused (box, "wrong.sav", "", "wrong.sav|encoding");
  assert_reads (box, "wrong.sav", ", 'encoding': 'windows-1252'", "s\nKöln\n");
}

static void
test_long_strings (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  for (int i = 0; i < 900; i++)
    g_string_append_printf (text, " é%d", i);
  g_autofree char *expected = g_strconcat ("s\n", text->str + 1, "\n", NULL);
  write_plain (box, "l.sav", COLUMNS ({ "s", STRING, NULL, text->str + 1 }));
  assert_reads (box, "l.sav", "", expected);
  write_plain (box, "l.dta", COLUMNS ({ "s", READSTAT_TYPE_STRING_REF, NULL, text->str + 1 }));
  assert_reads (box, "l.dta", "", expected);
}

static void
test_labels (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  write_plain (
      box, "s.sav",
      COLUMNS (survey[0], survey[1], { "sex", STRING, NULL, "f|m|f|x", "f=Female|m=Male" }));
  assert_reads (box, "s.sav", ", 'sheet': 'labels'",
                "field,value,label\nq1,1,Yes\nq1,2,No\nq1,9,Refused\nsex,f,Female\nsex,m,Male\n");
  assert_refused (box, "s.sav", ", 'sheet': 'codes'", "no sheet “codes”|“labels”");
}

static void
test_labels_of_names_alike (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  write_plain (box, "s.dta",
               COLUMNS ({ "q", DOUBLE, NULL, "1|2|3", "1=Low|2=High" },
                        { "Q", DOUBLE, NULL, "1|2|3", "1=Yes|3=No" }));
  g_autoptr (CwReport) report = sandbox_run (
      box,
      "{'id': 'data', 'type': 'read', 'path': 's.dta'},"
      "{'id': 'labels', 'type': 'read', 'path': 's.dta', 'sheet': 'labels'},"
      "{'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'labels',"
      " 'usage': {'field': 'field', 'value': 'value', 'label': 'replace'}}], 'fields': ["
      " {'name': 'q', 'method': 'table', 'table': 1}, {'name': 'Q', 'method': 'table', 'table': 1}]},"
      "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}",
      &error);
  g_assert_no_error (error);
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, "q,Q\nLow,Yes\nHigh,2\n3,No\n");
}

static void
test_other_ways_in (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  gsize len;
  write_plain (box, "s.sav", survey);
  const char *bytes = sandbox_read (box, "s.sav", &len);
  write_gzip (box, "s.sav.gz", bytes, len);
  assert_reads (box, "s.sav.gz", "", survey_text);
  assert_reads_pipe (box, bytes, len, ", 'format': 'sav'", survey_text);
  sandbox_write (box, "s.csv", bytes, (gssize) len);
  assert_refused (box, "s.csv", "", "SPSS|.sav");
  assert_refused (box, "s.sav", ", 'format': 'dta'", "no Stata data file");
  sandbox_write (box, "secret.sav", "\x1c\0\0\0\0\0\0\0ENCRYPTEDSAV", 20);
  assert_refused (box, "secret.sav", "", "password");

  g_assert_no_errno (g_mkdir (sandbox_path (box, "waves"), 0700));
  write_plain (box, "waves/1.dta", COLUMNS ({ "x", DOUBLE, NULL, "1" }));
  write_plain (box, "waves/2.dta", COLUMNS ({ "x", DOUBLE, NULL, "2" }));
  assert_reads (box, "waves", ", 'pattern': '*.dta'", "x\n1\n2\n");
}

static void
test_not_written (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  write_plain (box, "s.sav", survey);
  g_autoptr (CwReport) report =
      sandbox_run (box,
                   "{'id': 'data', 'type': 'read', 'path': 's.sav'},"
                   "{'id': 'result', 'type': 'write', 'input': 'data', 'path': 'r.sav'}",
                   &error);
  assert_mentions (error->message, "does not write .sav");
}

static void
test_reading_ends_early (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *path = sandbox_path (box, "s.sav");
  write_stat_file (path, survey, (StatOptions){ .repeats = 20000 });
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GPtrArray) problems = cw_problems_new ();
  g_autoptr (CwSource) source =
      cw_source_open (path, &CW_READ_OPTIONS_DEFAULT, &(CwSourceNeeds){ 0 }, NULL, NULL);
  gboolean complete;
  g_autoptr (CwTable) head = cw_source_load (source, 10, &complete, problems, NULL);
  g_assert_false (complete);
  g_assert_cmpuint (head->n_rows, ==, 10);
  g_autoptr (CwTable) whole = cw_source_load_whole (source, NULL, NULL);
  g_assert_cmpuint (whole->n_rows, ==, 80004);

  g_cancellable_cancel (cancellable);
  g_autoptr (CwTable) none = cw_source_load (source, 0, &complete, problems, cancellable);
  g_assert_false (complete);
  g_assert_error ((GError *) problems->pdata[0], G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Only padding or closing tags may be missing from a file that is read. */
static void
test_cut_short (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    for (int labels = 0; labels < 2; labels++)
      {
        CwReadOptions options = CW_READ_OPTIONS_DEFAULT;
        options.sheet = labels ? "labels" : NULL;
        const char *path = sandbox_path (box, kinds[i].name);
        GStatBuf status;
        write_stat_file (path, survey, kinds[i].options);
        g_autoptr (CwTable) whole = cw_table_read_file (path, &options, NULL, NULL);
        g_assert_no_errno (g_stat (path, &status));
        for (off_t len = status.st_size - 1; len >= 0; len -= 1 + (status.st_size - len) / 100)
          {
            g_autoptr (GError) error = NULL;
            g_assert_no_errno (truncate (path, len));
            g_autoptr (CwTable) table = cw_table_read_file (path, &options, NULL, &error);
            if (table != NULL)
              g_assert_true (cw_table_equal (table, whole));
            else
              assert_mentions (error->message, "cut short");
          }
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/statistics/batches", test_batches);
  g_test_add_func ("/statistics/numbers", test_numbers);
  g_test_add_func ("/statistics/numbers-come-back", test_numbers_come_back);
  g_test_add_func ("/statistics/dates", test_dates);
  g_test_add_func ("/statistics/missing-among-dates", test_missing_among_dates);
  g_test_add_func ("/statistics/tagged-missing", test_tagged_missing);
  g_test_add_func ("/statistics/encodings", test_encodings);
  g_test_add_func ("/statistics/long-strings", test_long_strings);
  g_test_add_func ("/statistics/labels", test_labels);
  g_test_add_func ("/statistics/labels-of-names-alike", test_labels_of_names_alike);
  g_test_add_func ("/statistics/other-ways-in", test_other_ways_in);
  g_test_add_func ("/statistics/not-written", test_not_written);
  g_test_add_func ("/statistics/reading-ends-early", test_reading_ends_early);
  g_test_add_func ("/statistics/cut-short", test_cut_short);
  return g_test_run ();
}
