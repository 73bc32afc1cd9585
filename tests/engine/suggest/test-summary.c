#include "run/workbench/cw-summary.h"
#include "sandbox.h"

#define FIELD "{'name': 'v', 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'b'}]}"
#define CONFLICT                                                                                   \
  "{'name': 'v', 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'b'}, {'value': 'a', 'replace': 'c'}]}"

static CwReport *
run (Sandbox *box, const char *data, const char *field)
{
  g_autoptr (GError) error = NULL;
  sandbox_write (box, "data.csv", data, -1);
  CwReport *report = sandbox_run (box, sandbox_flow (box, "", field, ""), &error);
  g_assert_no_error (error);
  return report;
}

static const char *
summarise (Sandbox *box, const CwReport *report, const CwBaseline *since, GTimeSpan ago)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwProject) project = cw_project_load (sandbox_path (box, "project.crosswalk"), NULL);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autoptr (GDateTime) ended = g_date_time_add (now, -ago);
  cw_summary_write (project, report, ended, since, sandbox_path (box, "summary.html"), NULL,
                    &error);
  g_assert_no_error (error);
  return sandbox_read (box, "summary.html", NULL);
}

static void
test_contents (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) earlier = run (box, "v\nold\n", FIELD);
  g_autoptr (CwBaseline) since = cw_baseline_new (earlier);
  const char *data = "v\na\na\na\na\nold\nfresh\n";
  g_autoptr (CwReport) report = run (box, data, FIELD);
  const char *html = summarise (box, report, since, 0);
  g_autofree char *checksum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, data, -1);
  assert_mentions (html, checksum);
  assert_mentions (
      html, "data.csv|result.csv|1 value changed|<bdi>fresh</bdi> <mark>|"
            "<bdi>old</bdi><td|<bdi>a</bdi><td class=\"to\">\n<bdi>b</bdi><td class=\"n\">4\n");

  html = summarise (box, report, NULL, G_TIME_SPAN_HOUR);
  assert_mentions (html, "Changed since the run");
  g_assert_null (strstr (html, checksum));
  g_assert_nonnull (strstr (html, "margin:2.5rem auto"));
  g_assert_null (strstr (html, "<mark>"));
}

static void
test_text_stays_text (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = run (
      box, "<x1>,k\n<x2>,\n\"</bdi><x3 a=\"\"b\"\">&amp;%s'\x01\",\n",
      "{'name': '<x1>', 'method': 'manual', 'rules': [{'value': '<x2>', 'replace': '<x4>'}, {'value': '<x2>', 'replace': '<x5>'}]}");
  const char *html = summarise (box, report, NULL, 0);
  g_assert_null (strstr (html, "<x"));
  assert_mentions (html, "&#60;x1&#62;|&#60;x2&#62;|&#60;x4&#62;|default-src 'none'|<li>|"
                         "&#60;/bdi&#62;&#60;x3 a=&#34;b&#34;&#62;&#38;amp;%s&#39;␁");
}

static void
test_warnings_name_nodes (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", "v\na\n", -1);
  g_autoptr (CwReport) report = sandbox_run (
      box,
      "{'id': 'data', 'type': 'read', 'path': 'data.csv'},"
      "{'id': 'first', 'type': 'replace', 'input': 'data', 'fields': [" CONFLICT "]},"
      "{'id': 'second', 'type': 'replace', 'title': 'R&D', 'input': 'first', 'fields': [" CONFLICT
      "]},"
      "{'id': 'result', 'type': 'write', 'input': 'second', 'path': 'result.csv'}",
      NULL);
  const char *html = summarise (box, report, NULL, 0);
  assert_mentions (html, "<li>node “Replace”, field “v”: |<li>node “R&#38;D”, field “v”: ");
  g_assert_null (strstr (html, "“first”"));
  g_assert_null (strstr (html, "“second”"));

  g_autofree char *json = cw_report_to_json (report);
  assert_mentions (strstr (json, "\"warnings\""), "\"node\": \"first\"|\"node\": \"second\"");
}

static void
test_long_lists_are_cut (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GString) data = g_string_new ("v\n");
  for (guint i = 0; i < 1007; i++)
    g_string_append_printf (data, "u%u\n", i);
  g_autoptr (CwReport) report = run (box, data->str, FIELD);
  const char *html = summarise (box, report, NULL, 0);
  assert_mentions (html, "<small>1,007<|985 more|>u999<|7 rarer ones");
  g_assert_null (strstr (html, ">u1000<"));
}

static void
test_files_are_spared (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = run (box, "v\na\n", FIELD);
  g_autoptr (CwProject) project = cw_project_load (sandbox_path (box, "project.crosswalk"), NULL);
  const char *names[] = { "data.csv", "result.csv", "project.crosswalk", "nowhere/summary.html" };
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_false (
        cw_summary_write (project, report, now, NULL, sandbox_path (box, names[i]), NULL, NULL));
}

static CwNovelty
judge (const CwBaseline *baseline, const char *field, const char *value)
{
  return cw_baseline_judge (baseline, "recode", field, &(CwValueCount){ cw_text (value) }, 0);
}

static void
test_baseline_outlasts_files (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = run (box, "v,k\na,\n,1\n\"_rules\"\": [é\x1f\",\n", FIELD);
  g_autofree char *json = cw_report_to_json (report);
  sandbox_write (box, "report.json", json, -1);
  g_autoptr (CwBaseline) made = cw_baseline_new (report);
  g_assert_true (cw_baseline_save (made, sandbox_path (box, "saved.json"), NULL));
  g_autoptr (CwBaseline) saved = cw_baseline_load (sandbox_path (box, "saved.json"), NULL);
  g_autoptr (CwBaseline) reported = cw_baseline_load (sandbox_path (box, "report.json"), NULL);
  const CwBaseline *all[] = { made, saved, reported };
  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    {
      g_assert_cmpint (judge (all[i], "v", "_rules\": [é\x1f"), ==, CW_NOVELTY_KNOWN);
      g_assert_cmpint (judge (all[i], "v", ""), ==, CW_NOVELTY_KNOWN);
      g_assert_cmpint (judge (all[i], "v", "x"), ==, CW_NOVELTY_NEW);
      g_assert_cmpint (judge (all[i], "k", "x"), ==, CW_NOVELTY_UNKNOWN);
      g_assert_cmpuint (cw_baseline_count_new (all[i], report->fields->pdata[0]), ==, 0);
    }
}

static CwReport *
run_with_keys (Sandbox *box, const char *data)
{
  sandbox_write (box, "data.csv", data, -1);
  sandbox_write (box, "table.csv", "state,name,code\nNorth,Lake,1\n", -1);
  return sandbox_run (
      box,
      "{'id': 'data', 'type': 'read', 'path': 'data.csv'}, {'id': 'table', 'type': 'read', 'path': 'table.csv'},"
      "{'id': 'recode', 'type': 'replace', 'input': 'data',"
      " 'fields': [{'name': 'v', 'method': 'table', 'table': 1, 'rules_first': true, 'rules': [{'value': 'Lk', 'same_as': 'Lake'}]}],"
      " 'tables': [{'input': 'table', 'usage': {'state': 'key', 'name': 'value', 'code': 'replace'}}]},"
      "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}",
      NULL);
}

static void
test_values_are_new_with_their_keys (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) earlier = run_with_keys (box, "v,state\nLake,South\n");
  g_autofree char *json = cw_report_to_json (earlier);
  sandbox_write (box, "report.json", json, -1);
  g_autoptr (CwBaseline) loaded = cw_baseline_load (sandbox_path (box, "report.json"), NULL);
  g_assert_true (cw_baseline_save (loaded, sandbox_path (box, "saved.json"), NULL));
  g_autoptr (CwBaseline) since = cw_baseline_load (sandbox_path (box, "saved.json"), NULL);
  g_assert_cmpint (judge (since, "v", "Lake"), ==, CW_NOVELTY_UNKNOWN);

  g_autoptr (CwReport) report = run_with_keys (box, "v,state\nLake,South\nLake,East\nLk,North\n");
  assert_mentions (summarise (box, report, since, 0),
                   "<bdi>East</bdi> <mark>|<bdi>South</bdi><td|<i>same as</i> <bdi>Lake|table.csv");
}

static void
test_same_as_counts_once (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = run_with_keys (box, "v,state\nLk,North\nLk,North\nLake,North\n");
  assert_mentions (
      summarise (box, report, NULL, 0),
      "same as</i> <bdi>Lake</bdi><td class=\"n\">2\n|<i>for</i> <bdi>North|<bdi>1</bdi><td class=\"n\">1\n");
}

static void
assert_in_order (const char *html, const char *parts)
{
  g_auto (GStrv) list = g_strsplit (parts, "|", -1);
  for (char **part = list; *part != NULL; html = strstr (html, *part++))
    assert_mentions (html, *part);
}

/* As on the command line, by way of the earlier report. */
static const char *
tell_story (Sandbox *box, gboolean full, const char *before, const char *old_fields,
            const char *after, const char *fields)
{
  const char *data[] = { before, after };
  for (guint i = 0; i < 2; i++)
    {
      sandbox_write (box, "data.csv", data[i], -1);
      g_autoptr (CwProject) project =
          sandbox_project (box, sandbox_flow (box, "", i == 0 ? old_fields : fields, ""));
      g_autoptr (CwRun) job = cw_run_new (project, NULL);
      cw_run_set_report_path (job, sandbox_path (box, "report.json"));
      if (i == 0 && full)
        cw_run_count_values (job);
      if (i > 0)
        cw_run_set_summary_path (job, sandbox_path (box, "summary.html"),
                                 sandbox_path (box, "report.json"));
      g_autoptr (CwReport) report = cw_run_execute (job, NULL, NULL);
      g_assert_nonnull (report);
    }
  return sandbox_read (box, "summary.html", NULL);
}

static void
test_opens_with_the_news (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *html = tell_story (
      box, TRUE, "id,v\n1,a\n2,old\n", FIELD, "id,w\n1,a\n2,old\n3,held\n4,held\n5,odd\n6,\n",
      "{'name': 'w', 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'b'}, {'value': 'old', 'replace': 'c'}, {'regex': 'he.*', 'replace': 'kept'}]}");
  assert_in_order (
      html,
      "</h1>|Since the last run|6 rows, up from 2.|“v” is now called “w”|"
      "<li>1 new unmatched value.|<li>1 new value that the rules already match.|"
      "<bdi>odd</bdi>|>unmatched<|<bdi>held</bdi><td class=\"to\"><bdi>kept</bdi><td class=\"n\">2|"
      "Rows read|Replacements|SHA-256");
  g_assert_null (strstr (strstr (html, "SHA-256"), "<section>"));
  g_assert_null (strstr (sandbox_read (box, "report.json", NULL), "held"));

  assert_in_order (
      tell_story (box, TRUE, "v,x,y\na,1,1\na,1,1\n", FIELD, "v,z\na,1\n", FIELD),
      "1 row, down from 2.|“x” has gone|“y” has gone|“z” is new|No unmatched value is new");
}

static void
test_plain_report_keeps_quiet (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  assert_in_order (
      tell_story (box, FALSE, "secret,v\n1,a\n2,old\n", FIELD, "secret,w\n1,a\n2,old\n3,odd\n",
                  "{'name': 'w', 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'b'}]}"),
      "3 rows, up from 2.|“v” is now called “w”|<li>1 new unmatched value.\n</ul>");
  g_assert_null (strstr (sandbox_read (box, "report.json", NULL), "secret"));
  g_assert_null (strstr (sandbox_read (box, "report.json", NULL), "digests"));
}

static void
test_items_are_new_singly (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *field =
      "{'name': 'v', 'method': 'manual', 'separator': ';', 'rules': [{'value': 'a', 'replace': 'A'}, {'value': 'b', 'replace': 'B'}]}";
  assert_in_order (tell_story (box, TRUE, "v\na;x\n", field, "v\nx; b;a\n", field),
                   "No unmatched value is new.|<li>1 new value that the rules already match.|"
                   "<bdi>b</bdi><td class=\"to\"><bdi>B</bdi>");
}

static void
test_blank_is_not_unmatched (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = run (
      box, "v,k\na,a\n,a\n ,a\nz,a\n",
      "{'name': 'v', 'method': 'manual', 'other': 'empty', 'rules': [{'value': 'a', 'replace': 'b'}]},"
      "{'name': 'k', 'method': 'manual', 'other': 'empty', 'rules': [{'value': 'a', 'replace': 'b'}]}");
  g_autofree char *json = cw_report_to_json (report);
  assert_mentions (json, "\"other\": 3, \"empty\": 2|\"other\": 0, \"empty\": 0");
  assert_in_order (
      summarise (box, report, NULL, 0),
      "Least matched</dt><dd>50% |50% matched|width:50.0%|Cells unmatched</dt><dd>1<|Empty cells</dt><dd>2<|Unmatched values</bdi> <small>1<");
}

static void
test_shares_are_not_rounded_away (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GString) data = g_string_new ("v,k\na,z\n");
  for (guint i = 0; i < 3000; i++)
    g_string_append (data, "z,a\n");
  g_autoptr (CwReport) report = run (
      box, data->str,
      "{'name': 'v', 'method': 'manual', 'other': 'empty', 'rules': [{'value': 'a', 'replace': 'b'}]},"
      "{'name': 'k', 'method': 'manual', 'other': 'empty', 'rules': [{'value': 'a', 'replace': 'b'}]}");
  assert_in_order (summarise (box, report, NULL, 0),
                   "Least matched</dt><dd>&#60;1% |>&#60;1% matched|>99% matched");
}

static void
test_exceptions_have_no_share (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  const char *data = "v\na\na\nb\nc\nd\n";
  g_autoptr (CwReport) values = run (
      box, data,
      "{'name': 'v', 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'x'}, {'value': 'b', 'replace': 'x'}, {'value': 'c', 'replace': 'c'}, {'value': 'e', 'replace': 'x'}]}");
  const char *html = summarise (box, values, NULL, 0);
  assert_mentions (html, "2 values changed");
  g_assert_null (strstr (html, "% matched"));

  g_autoptr (CwReport) cells = run (
      box, data, "{'name': 'v', 'method': 'manual', 'rules': [{'regex': '[ab]', 'replace': 'x'}]}");
  assert_mentions (summarise (box, cells, NULL, 0), "3 cells changed");

  g_autoptr (CwReport) tidied = run (box, data, "{'name': 'v', 'letter_case': 'upper'}");
  html = summarise (box, tidied, NULL, 0);
  assert_mentions (html, "5 cells changed");
  g_assert_null (strstr (html, "Cells matched"));
  g_assert_null (strstr (html, "Other values"));
}

static void
test_nothing_is_new_without_evidence (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (
      box, "report.json",
      "{\"fields\": [{\"node\": \"recode\", \"field\": \"v\", \"unmatched_partial\": true, \"unmatched\": [{\"value\": \"old\"}]}]}",
      -1);
  g_autoptr (CwBaseline) since = cw_baseline_load (sandbox_path (box, "report.json"), NULL);
  g_assert_cmpint (judge (since, "v", "old"), ==, CW_NOVELTY_KNOWN);
  g_assert_cmpint (judge (since, "v", "x"), ==, CW_NOVELTY_UNKNOWN);
  g_autoptr (CwReport) report = run (box, "v\nx\n", FIELD);
  const char *html = summarise (box, report, since, 0);
  assert_mentions (html, "cannot show which are new");
  g_assert_null (strstr (html, "<mark>"));
}

static void
test_other_files_are_no_reports (void)
{
  const char *texts[] = {
    "",
    "v\na\n",
    "[]",
    "{\"fields\": 1}",
    "{\"fields\": [null]}",
    "{\"table_rules\": [",
    "{\"fields\": [{\"node\": \"n\", \"field\": \"f\", \"unmatched\": [{\"value\": 1}]}]}"
  };
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (GError) error = NULL;
      sandbox_write (box, "report.json", texts[i], -1);
      g_assert_null (cw_baseline_load (sandbox_path (box, "report.json"), &error));
      assert_mentions (error->message, "report.json is not the report");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/summary/contents", test_contents);
  g_test_add_func ("/summary/text-stays-text", test_text_stays_text);
  g_test_add_func ("/summary/warnings-name-nodes", test_warnings_name_nodes);
  g_test_add_func ("/summary/long-lists-are-cut", test_long_lists_are_cut);
  g_test_add_func ("/summary/files-are-spared", test_files_are_spared);
  g_test_add_func ("/summary/opens-with-the-news", test_opens_with_the_news);
  g_test_add_func ("/summary/plain-report-keeps-quiet", test_plain_report_keeps_quiet);
  g_test_add_func ("/summary/items-are-new-singly", test_items_are_new_singly);
  g_test_add_func ("/summary/same-as-counts-once", test_same_as_counts_once);
  g_test_add_func ("/summary/blank-is-not-unmatched", test_blank_is_not_unmatched);
  g_test_add_func ("/summary/exceptions-have-no-share", test_exceptions_have_no_share);
  g_test_add_func ("/baseline/outlasts-files", test_baseline_outlasts_files);
  g_test_add_func ("/baseline/values-are-new-with-their-keys", test_values_are_new_with_their_keys);
  g_test_add_func ("/baseline/nothing-is-new-without-evidence",
                   test_nothing_is_new_without_evidence);
  g_test_add_func ("/baseline/other-files-are-no-reports", test_other_files_are_no_reports);
  g_test_add_func ("/summary/shares-are-not-rounded-away", test_shares_are_not_rounded_away);
  return g_test_run ();
}
