/* A node's measures: their sums in the report, the totals, the summary and the list of values. */

#include "cw-error.h"
#include "plan/cw-fixes.h"
#include "run/cw-totals.h"
#include "run/values/cw-value-list.h"
#include "sandbox.h"
#include "suggest/cw-measure-advice.h"

#define FLOW(read, fields, measures)                                                               \
  "{'id': 'data', 'type': 'read', 'path': 'data.csv'" read "},"                                    \
  "{'id': 'recode', 'type': 'replace', 'input': 'data', 'fields': [" fields "],"                   \
  " 'measures': [" measures "]},"                                                                  \
  "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}"
#define REAL ", 'types': {'cost': 'real'}"
#define AB_TO_X                                                                                    \
  "{'name': 'v', 'method': 'manual',"                                                              \
  " 'rules': [{'value': 'a', 'replace': 'x'}, {'value': 'b', 'replace': 'x'}]}"

static CwReport *
run (Sandbox *box, const char *data, const char *nodes, GError **error)
{
  sandbox_write (box, "data.csv", data, -1);
  g_autoptr (CwProject) project = sandbox_project (box, nodes);
  g_autoptr (CwRun) job = cw_run_new (project, NULL);
  cw_run_set_threads (job, box->threads);
  if (box->block_size > 0)
    cw_run_set_block_size (job, box->block_size);
  cw_run_set_totals_path (job, sandbox_path (box, "totals.csv"));
  cw_run_set_summary_path (job, sandbox_path (box, "summary.html"), NULL);
  return cw_run_execute (job, NULL, error);
}

static void
assert_holds (const char *text, const char *part)
{
  if (strstr (text, part) == NULL)
    g_error ("“%s” is not in %s", part, text);
}

static void
test_totals (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = run (
      box, "v,cost,rows\na,0.10,1\na,0.20,2\nb,-5,3\nc,1,NULL\n=d,8e-7,4\n",
      FLOW (", 'types': {'cost': 'real', 'rows': 'integer'}", AB_TO_X, "'Cost', 'rows', 'cost'"),
      NULL);
  g_assert_cmpstr (sandbox_read (box, "totals.csv", NULL), ==,
                   "node,field,new,matched,rows,cost,rows\n"
                   "recode,v,x,true,3,-4.7000000,6\n"
                   "recode,v,c,false,1,1.0000000,0\n"
                   "recode,v,'=d,false,1,0.0000008,4\n");
  g_autofree char *json = cw_report_to_json (report);
  assert_holds (
      json,
      "\"cost\": {\"total\": \"-3.6999992\", \"matched\": \"-4.7\", \"other\": \"1.0000008\"}");

  const char *html = sandbox_read (box, "summary.html", NULL);
  assert_holds (html, "Total in equals total out");
  assert_holds (html, "60% matched");
  assert_holds (html, "84% of “cost” matched");
}

static void
test_totals_of_rows (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = run (box, "v\na\nx\nx\n", FLOW ("", AB_TO_X, ""), NULL);
  g_assert_cmpstr (sandbox_read (box, "totals.csv", NULL), ==,
                   "node,field,new,matched,rows\nrecode,v,x,false,2\nrecode,v,x,true,1\n");
}

static void
test_totals_in_workbook (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report =
      run (box, "v,cost\na,-123456.12345678951\nc,0.00000000001\nd,12345678901234.561\n",
           FLOW (REAL, AB_TO_X, "'cost'"), NULL);
  g_autoptr (CwProject) project = sandbox_project (box, FLOW (REAL, AB_TO_X, "'cost'"));
  g_autoptr (CwRun) job = cw_run_new (project, NULL);
  cw_run_set_totals_path (job, sandbox_path (box, "totals.xlsx"));
  g_autoptr (CwReport) written = cw_run_execute (job, NULL, NULL);
  g_autoptr (CwReport) read =
      sandbox_run (box,
                   "{'id': 'data', 'type': 'read', 'path': 'totals.xlsx'},"
                   "{'id': 'result', 'type': 'write', 'input': 'data', 'path': 'sheet.csv'}",
                   NULL);
  assert_mentions (sandbox_read (box, "totals.csv", NULL), ",-123456.12345678951\n");
  assert_mentions (sandbox_read (box, "sheet.csv", NULL),
                   ",-123456.12345679\n|,0.00000000001\n|,12345678901234.56\n");
}

static void
test_measure_that_splits (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = run (
      box, "cost\n100\n",
      FLOW (REAL,
            "{'name': 'cost', 'method': 'manual', 'match': 'range', 'several': 'split', 'rules': ["
            "{'low': '0', 'replace': 'x', 'share': '75%'},"
            "{'low': '0', 'replace': 'y', 'share': '25%'}]}",
            "'cost'"),
      NULL);
  g_assert_cmpstr (sandbox_read (box, "totals.csv", NULL), ==,
                   "node,field,new,matched,rows,cost\n"
                   "recode,cost,x,true,1,75\nrecode,cost,y,true,1,25\n");
}

static void
test_balance_can_fail (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = run (
      box, "cost,v\n5,a\n7,b\n",
      FLOW (REAL,
            AB_TO_X
            ", {'name': 'cost', 'method': 'manual', 'rules': [{'value': '5', 'replace': '6'}]}",
            "'cost'"),
      NULL);
  const char *html = sandbox_read (box, "summary.html", NULL);
  assert_holds (html, "Total in differs from total out");
  assert_holds (html, ">12.00<td class=\"n\">13.00<td class=\"n\">1.00");
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *data, *nodes, *words;
  } cases[] = {
    { "v,cost\na,1\n", FLOW ("", AB_TO_X, "'cost'"), "“cost”|types" },
    { "v,cost\na,1\n", FLOW (REAL, AB_TO_X, "'price'"), "“price”" },
    { "v,cost\na,1\nb,1x\nb,2\n", FLOW (REAL, AB_TO_X, "'cost'"),
      "line 3|column “cost”|“1x”|measures" },
    { "v,cost\na,1.2345678901234567e-05\n", FLOW (REAL, AB_TO_X, "'cost'"),
      "line 2|summed exactly|18 decimals" },
    { "v,cost\na,1\nb,2\nc,4\nTotal,7\n", FLOW (REAL, AB_TO_X, "'cost'"),
      "Total|sum of “cost”|footer" },
    { "v,cost\na,9e18\na,9e18\na,9e18\na,9e18\na,9e18\na,9e18\na,9e18\na,9e18\na,9e18\na,9e18\n"
      "a,9e18\na,9e18\na,9e18\na,9e18\na,9e18\na,9e18\na,9e18\na,9e18\na,9e18\na,9e18\n",
      FLOW (REAL, AB_TO_X, "'cost'"), "more than 20 digits" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (GError) error = NULL;
      g_assert_null (run (box, cases[i].data, cases[i].nodes, &error));
      assert_mentions (error->message, cases[i].words);
      g_assert_cmpuint (sandbox_count_files (box), ==, 2);
    }
}

static void
test_type_fix (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  g_assert_null (run (box, "v,cost\na,$1\nb,$2\n", FLOW ("", AB_TO_X, "'cost'"), &error));
  g_autoptr (CwProject) project = sandbox_project (box, FLOW ("", AB_TO_X, "'cost'"));
  cw_problem_apply_fix (error, 0, project);
  g_autoptr (CwRun) job = cw_run_new (project, NULL);
  g_autoptr (CwReport) report = cw_run_execute (job, NULL, NULL);
  g_assert_true (cw_report_find_field (report, "recode", "v")->measures->total.sum ==
                 3 * CW_VALUE_ONE);
}

static void
test_wording (void)
{
  static const struct
  {
    const char *number, *plain, *rounded;
  } cases[] = {
    { "0", "0", "0.00" },
    { "-0.004", "-0.004", "0.00" },
    { "-0.005", "-0.005", "-0.01" },
    { "999.995", "999.995", "1,000.00" },
    { "1e-18", "0.000000000000000001", "0.00" },
    { "1.20E3", "1200", "1,200.00" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      CwValue value;
      g_assert_true (
          cw_value_parse (cw_text (cases[i].number), CW_VALUE_REAL, &CW_NOTATION_PLAIN, &value));
      g_autofree char *plain = cw_amount_dup_plain (value);
      g_autofree char *rounded = cw_amount_dup_rounded (value, CW_VALUE_REAL);
      g_assert_cmpstr (plain, ==, cases[i].plain);
      g_assert_cmpstr (rounded, ==, cases[i].rounded);
    }
}

static CwValueList *
list_values (Sandbox *box, const char *nodes)
{
  g_autoptr (CwProject) project = sandbox_project (box, nodes);
  cw_project_isolate_field (project, "recode", "v");
  g_autoptr (CwFieldCounts) counts = cw_field_counts_update (
      project, NULL, "recode", "v", CW_COUNT_WITH_KEYS, NULL, &(CwMonitor){ 0 }, NULL);
  return cw_value_list_new (project, NULL, counts, NULL, NULL);
}

static void
test_two_currencies (void)
{
  static const char nodes[] =
      FLOW (", 'types': {'cost': 'real', 'fee': 'real'}", AB_TO_X, "'fee', 'cost'");
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) apart = run (box, "v,fee,cost\na,£1,$1\nb,£1,2\n", nodes, NULL);
  g_assert_cmpuint (apart->warnings->len, ==, 0);

  box->block_size = 1;
  g_assert_null (run (box, "v,fee,cost\na,£1,$1\nb,£1,€2\n", nodes, &error));
  assert_mentions (error->message, "“cost”|“$”|“€”|measures|ignore_units");
  g_autoptr (CwValueList) list = list_values (box, FLOW (REAL, AB_TO_X, "'cost'"));
  g_assert_true (list->counts->mixes_currencies);
  g_autoptr (CwProject) project = sandbox_project (box, nodes);
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "recode", 10, NULL, NULL);
  g_assert_cmpstr (cw_problems_first_error (preview->problems)->message, ==, error->message);

  cw_problem_apply_fix (error, 0, project);
  g_autoptr (CwRun) job = cw_run_new (project, NULL);
  g_autoptr (CwReport) report = cw_run_execute (job, NULL, NULL);
  assert_some_problem_mentions (report->warnings, "“$”|“€”|not converted");
}

static void
test_items_of_lists (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv", "v,cost\na;b;a,10\na,1\n", -1);
  g_autoptr (CwValueList) list = list_values (
      box,
      FLOW (REAL, "{'name': 'v', 'method': 'manual', 'separator': ';', 'rules': []}", "'cost'"));
  g_assert_cmpuint (list->n, ==, 2);
  g_assert_true (list->values[0].amounts->sum == 11 * CW_VALUE_ONE);
  g_assert_true (list->values[1].amounts->sum == 10 * CW_VALUE_ONE);
}

/* The shares as written, with six places, would miss these by hundreds. */
static void
test_amounts_of_split_rules (void)
{
  static const char nodes[] = FLOW (
      REAL,
      "{'name': 'v', 'method': 'manual', 'several': 'split', 'rules': [{'value': 'a', 'replace': 'x'},"
      "{'value': 'a', 'replace': 'y'}, {'value': 'a', 'replace': 'z'}]}",
      "'cost'");
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = run (box, "v,cost\na,-1000000000\nb,5\n", nodes, NULL);
  g_autoptr (CwValueList) list = list_values (box, nodes);
  for (guint rule = 0; rule < 3; rule++)
    g_assert_true (list->stats->hit_amounts[rule].sum ==
                   cw_report_find_field (report, "recode", "v")->hit_amounts[rule].sum);
  g_assert_false (list->stats->estimates_parts);
  assert_holds (sandbox_read (box, "summary.html", NULL), "get equal shares");
  assert_holds (sandbox_read (box, "totals.csv", NULL), "b,false,1,5.00\n");
}

/* A cent that cannot be halved would go to the first rule each time. */
static void
test_fine_amounts_of_split_rules (void)
{
  static const char nodes[] = FLOW (
      REAL,
      "{'name': 'v', 'method': 'manual', 'several': 'split', 'rules': [{'value': 'a', 'replace': 'x'},"
      "{'value': 'a', 'replace': 'y'}]}",
      "'cost'");
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report = run (box, "v,cost\na,0.0100\nb,0.0001\n", nodes, NULL);
  g_autoptr (CwValueList) list = list_values (box, nodes);
  for (guint rule = 0; rule < 2; rule++)
    g_assert_true (list->stats->hit_amounts[rule].sum ==
                   cw_report_find_field (report, "recode", "v")->hit_amounts[rule].sum);
}

static void
test_amounts_to_divide (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "data.csv",
                 "v,year,Employees,zip,Number of shops,usage number,median income,cost\n"
                 "a,2020,12,10001,3,7,5,9\n",
                 -1);
  g_autoptr (CwProject) project = sandbox_project (box, FLOW ("", AB_TO_X, ""));
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "recode", 10, NULL, NULL);
  g_autoptr (GArray) columns = cw_suggest_amounts_to_divide (preview->input);
  static const guint expected[] = { 2, 4, 7 };
  g_assert_cmpmem (columns->data, columns->len * sizeof (guint), expected, sizeof expected);
}

static void
test_proposal (void)
{
  static const struct
  {
    const char *data;
    int column;
  } cases[] = {
    { "v,CostCenter,ListUnitPrice,BilledCost\na,100,2,0.00000080000\n", 3 },
    { "v,paid\na,$5.00\n", 1 },
    { "v,amount,age\na,some,34\n", -1 },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      sandbox_write (box, "data.csv", cases[i].data, -1);
      g_autoptr (CwProject) project = sandbox_project (box, FLOW ("", AB_TO_X, ""));
      g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "recode", 10, NULL, NULL);
      g_assert_cmpint (cw_suggest_measure (preview->input), ==, cases[i].column);
    }
}

#define UNIT (CW_VALUE_ONE / 100000000000)

/* Adds the cells of result.csv, which has the columns v, v_Share and cost, to those of "pqxc". */
static void
sum_result (Sandbox *box, CwValue *sums, guint64 *rows)
{
  g_auto (GStrv) lines = g_strsplit (sandbox_read (box, "result.csv", NULL), "\n", -1);
  for (char **line = lines + 1; **line != '\0'; line++)
    {
      const char *results = "pqxc", *cell = strrchr (*line, ',') + 1;
      CwValue value = 0;
      g_assert_true (*cell == '\0' ||
                     cw_value_parse (cw_text (cell), CW_VALUE_REAL, &CW_NOTATION_PLAIN, &value));
      sums[strchr (results, **line) - results] += value;
      rows[strchr (results, **line) - results]++;
    }
}

/* Cells of eleven decimals and with exponents, whose sums are kept in plain integers beside. */
static void
test_sums_at_random (void)
{
  static const char nodes[] =
      FLOW (REAL,
            "{'name': 'v', 'method': 'manual', 'several': 'split', 'rules': ["
            "{'value': 'a', 'replace': 'p', 'share': '0.333'},"
            "{'value': 'a', 'replace': 'q', 'share': '0.667'}, {'value': 'b', 'replace': 'x'}]}",
            "'cost'");
  g_autoptr (GString) data = g_string_new ("v,cost\n");
  gint64 sums[3] = { 0 }, sizes[3] = { 0 };
  for (guint row = 0; row < 5000; row++)
    {
      int value = g_test_rand_int_range (0, 3), form = g_test_rand_int_range (0, 4);
      gint64 units = form > 0 ? (gint64) g_test_rand_int () * g_test_rand_int_range (0, 999) : 0;
      g_string_append_printf (data, "%c,", 'a' + value);
      if (form == 1)
        g_string_append_printf (data, "%" G_GINT64_FORMAT "E-11", units);
      else if (form > 1)
        g_string_append_printf (data, "%s%d.%011" G_GINT64_FORMAT, units < 0 ? "-" : "",
                                (int) (ABS (units) / 100000000000), ABS (units) % 100000000000);
      g_string_append_c (data, '\n');
      sums[value] += units;
      sizes[value] += ABS (units);
    }

  for (guint threads = 1; threads <= 8; threads *= 2)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (GError) error = NULL;
      box->threads = threads;
      box->block_size = g_test_rand_int_range (100, 20000);
      g_autoptr (CwReport) report = run (box, data->str, nodes, &error);
      g_assert_no_error (error);
      const CwFieldStats *stats = report->fields->pdata[0];
      const CwMeasureSums *cost = stats->measures;
      g_assert_true (cost->total.sum == (sums[0] + sums[1] + sums[2]) * UNIT);
      g_assert_true (cost->passed_on.sum == cost->total.sum);
      g_assert_true (cost->matched.sum == (sums[0] + sums[1]) * UNIT);
      g_assert_true (cost->matched.size == (sizes[0] + sizes[1]) * UNIT);
      g_assert_true (cost->other.sum == sums[2] * UNIT && cost->other.size == sizes[2] * UNIT);
      g_assert_true (cw_value_counts_get (stats->unmatched, &(guint){ 0 })->amounts->sum ==
                     sums[2] * UNIT);

      CwValue written[4] = { 0 };
      guint64 rows[4] = { 0 };
      sum_result (box, written, rows);
      g_autoptr (GArray) totals = cw_field_stats_list_totals (stats);
      g_assert_cmpuint (totals->len, ==, 4);
      for (guint i = 0; i < totals->len; i++)
        {
          const CwValueCount *total = &g_array_index (totals, CwTotal, i).result;
          gsize result = strcspn ("pqxc", (char[]){ total->value.data[0], '\0' });
          g_assert_true (total->amounts->sum == written[result]);
          g_assert_cmpuint (total->count, ==, rows[result]);
          g_assert_true (result == 3 || stats->hit_amounts[result].sum == written[result]);
        }

      g_autoptr (CwValueList) list = list_values (box, nodes);
      g_assert_cmpuint (list->n, ==, 3);
      g_assert_cmpuint (list->total, ==, 5000);
      for (guint i = 0; i < list->n; i++)
        g_assert_true (list->values[i].amounts->sum ==
                       sums[*list->values[i].value.data - 'a'] * UNIT);
      g_assert_true (list->amount_matched.size == cost->matched.size);
      g_assert_true (list->stats->hit_amounts[2].sum == written[2]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/measures/totals", test_totals);
  g_test_add_func ("/measures/totals-of-rows", test_totals_of_rows);
  g_test_add_func ("/measures/totals-in-workbook", test_totals_in_workbook);
  g_test_add_func ("/measures/measure-that-splits", test_measure_that_splits);
  g_test_add_func ("/measures/balance-can-fail", test_balance_can_fail);
  g_test_add_func ("/measures/refusals", test_refusals);
  g_test_add_func ("/measures/type-fix", test_type_fix);
  g_test_add_func ("/measures/wording", test_wording);
  g_test_add_func ("/measures/two-currencies", test_two_currencies);
  g_test_add_func ("/measures/items-of-lists", test_items_of_lists);
  g_test_add_func ("/measures/amounts-of-split-rules", test_amounts_of_split_rules);
  g_test_add_func ("/measures/fine-amounts-of-split-rules", test_fine_amounts_of_split_rules);
  g_test_add_func ("/measures/amounts-to-divide", test_amounts_to_divide);
  g_test_add_func ("/measures/proposal", test_proposal);
  g_test_add_func ("/measures/sums-at-random", test_sums_at_random);
  return g_test_run ();
}
