/* several: largest and split, beside a plain loop and on the ways that numbers are written. */

#include "cw-error.h"
#include "plan/cw-check.h"
#include "plan/cw-fixes.h"
#include "run/cw-preview.h"
#include "sandbox.h"

#define N_CODES 12
#define MOST_PARTS 30
#define N_RECORDS 300

#define PLAIN "'value': 'value', 'new': 'replace'"
#define SHARED PLAIN ", 'share': 'share'"
#define SPLIT "'several': 'split'"

/* The data has the columns v and cost. Each of the keys is (nullable). */
typedef struct
{
  const char *data, *table, *usage, *field;
  const char *read, *read_table;
} Job;

static CwProject *
set_up (Sandbox *box, Job job)
{
  sandbox_write (box, "data.csv", job.data, -1);
  sandbox_write (box, "table.csv", job.table, -1);
  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'data', 'type': 'read', 'path': 'data.csv', 'types': {'cost': 'real'}%s},"
      "{'id': 'table', 'type': 'read', 'path': 'table.csv'%s},"
      "{'id': 'recode', 'type': 'replace', 'input': 'data', 'measures': ['cost'],"
      " 'tables': [{'input': 'table', 'usage': {%s}}],"
      " 'fields': [{'name': 'v', 'method': 'table', 'table': 1, %s}]},"
      "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}",
      job.read != NULL ? job.read : "", job.read_table != NULL ? job.read_table : "", job.usage,
      job.field);
  return sandbox_project (box, nodes);
}

static CwReport *
run (Sandbox *box, Job job, GError **error)
{
  g_autoptr (CwProject) project = set_up (box, job);
  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  cw_run_set_threads (run, box->threads);
  cw_run_set_block_size (run, box->block_size);
  return cw_run_execute (run, NULL, error);
}

/* Returns: (transfer none): the result's lines after the header */
static const char *
get_records (Sandbox *box, Job job)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = run (box, job, &error);
  g_assert_no_error (error);
  return strchr (sandbox_read (box, "result.csv", NULL), '\n') + 1;
}

static void
assert_gives (Job job, const char *records)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_assert_cmpstr (get_records (box, job), ==, records);
}

static void
assert_stops (Job job, const char *words)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (CwReport) report = run (box, job, &error);
  g_assert_null (report);
  assert_mentions (error->message, words);
}

/* A code's rows, by their weights. */
typedef struct
{
  guint n;
  gint64 weights[MOST_PARTS], total;
} Code;

typedef struct
{
  Code codes[N_CODES];
  gboolean normalize, splits;
  int decimals;
} Model;

static const struct
{
  const char *match, *usage, *ask, *cell;
} kinds[] = {
  { "value", "value", "c%02u", "C%02u" },           { "value", "regex", "^c%02u$", "c%02u" },
  { "contains", "value", "c%02u", "at c%02u now" }, { "range", "wildcard", "c%02u*", "c%02ux" },
  { "conditions", "when", "c%02u*", "c%02ux" },
};

static gint64
power_of_ten (int n)
{
  return n == 0 ? 1 : 10 * power_of_ten (n - 1);
}

static void
append_number (GString *out, gint64 units, int places, int least_places)
{
  for (; places > least_places && units % 10 == 0; places--)
    units /= 10;
  g_string_append_printf (out, "%s%" G_GINT64_FORMAT, units < 0 ? "-" : "",
                          ABS (units) / power_of_ten (places));
  if (places > 0)
    g_string_append_printf (out, ".%0*" G_GINT64_FORMAT, places,
                            ABS (units) % power_of_ten (places));
}

/* Unless they are weights, shares are ten-thousandths that come within 0.005 of 1. */
static Code
draw_code (gboolean normalize)
{
  Code code = { g_test_rand_int_range (1, g_test_rand_int_range (0, 4) == 0 ? MOST_PARTS : 5) };
  gint64 left = 10000 + g_test_rand_int_range (-50, 51);
  gboolean equal = g_test_rand_bit ();
  for (guint k = 0; k < code.n; k++)
    {
      gboolean last = k + 1 == code.n;
      if (normalize)
        code.weights[k] =
            equal ? 7 : g_test_rand_int_range (last, g_test_rand_bit () ? 3 : G_MAXINT);
      else
        code.weights[k] = last    ? left
                          : equal ? left / (code.n - k)
                                  : g_test_rand_int_range (0, left / 2 + 1);
      left -= code.weights[k];
      code.total += code.weights[k];
    }
  return code;
}

/* The rows of a code lie apart. */
static char *
write_table (const Model *model, const char *ask)
{
  GString *table = g_string_new ("ask,new,share\n");
  for (guint k = 0; k < MOST_PARTS; k++)
    for (guint c = 0; c < N_CODES; c++)
      if (k < model->codes[c].n)
        {
          gboolean percent = !model->normalize && g_test_rand_bit ();
          g_string_append_printf (table, ask, c);
          g_string_append_printf (table, ",n%u-%u,", c, k);
          append_number (table, model->codes[c].weights[k],
                         model->normalize ? 0
                         : percent        ? 2
                                          : 4,
                         0);
          g_string_append (table, percent ? "%\n" : "\n");
        }
  return g_string_free (table, FALSE);
}

static void
expect_parts (const Model *model, guint c, gint64 cost, int own_places, GString *out)
{
  const Code *code = &model->codes[c];
  int places = MAX (own_places, model->decimals);
  gint64 whole = ABS (cost) * power_of_ten (places - own_places), left = whole;
  gint64 parts[MOST_PARTS], remainders[MOST_PARTS] = { 0 };
  for (guint k = 0; k < code->n; k++)
    {
      left -= parts[k] = (__int128_t) whole * code->weights[k] / code->total;
      remainders[k] = (__int128_t) whole * code->weights[k] % code->total;
    }
  for (guint k = 0; k < code->n; k++)
    {
      gint64 ahead = 0;
      for (guint other = 0; other < code->n; other++)
        ahead +=
            remainders[other] > remainders[k] || (remainders[other] == remainders[k] && other < k);
      if (code->weights[k] == 0)
        continue;
      g_string_append_printf (out, "n%u-%u,", c, k);
      append_number (out, (code->weights[k] * 2000000 + code->total) / (2 * code->total), 6, 0);
      append_number (g_string_append_c (out, ','),
                     (parts[k] + (ahead < left)) * (cost < 0 ? -1 : 1), places, own_places);
      g_string_append_c (out, '\n');
    }
}

static void
expect_record (const Model *model, guint c, const char *cell, gint64 cost, int places, GString *out)
{
  if (c < N_CODES && model->splits)
    {
      expect_parts (model, c, cost, places, out);
      return;
    }
  guint largest = 0;
  for (guint k = 0; c < N_CODES && k < model->codes[c].n; k++)
    if (model->codes[c].weights[k] > model->codes[c].weights[largest])
      largest = k;
  if (c < N_CODES)
    g_string_append_printf (out, "n%u-%u,", c, largest);
  else
    g_string_append_printf (out, "%s,%s", cell, model->splits ? "1," : "");
  append_number (out, cost, places, places);
  g_string_append_c (out, '\n');
}

static CwValue
sum_last_column (const char *records)
{
  g_auto (GStrv) lines = g_strsplit (records, "\n", -1);
  CwValue sum = 0, value;
  for (char **line = lines; **line != '\0'; line++, sum += value)
    g_assert_true (cw_value_parse (cw_text (strrchr (*line, ',') + 1), CW_VALUE_REAL,
                                   &CW_NOTATION_PLAIN, &value));
  return sum;
}

static void
check_model (const Model *model, guint kind)
{
  g_autoptr (GString) data = g_string_new ("v,cost\n");
  g_autoptr (GString) expected = g_string_new (NULL);
  for (guint i = 0; i < N_RECORDS; i++)
    {
      guint c = g_test_rand_int_range (0, N_CODES + 1);
      int places = g_test_rand_int_range (0, 5);
      gint64 cost = g_test_rand_int_range (-20, 1000) *
                    (gint64) (g_test_rand_bit () ? 1 : g_test_rand_int_range (1, G_MAXINT));
      g_autofree char *cell = g_strdup_printf (kinds[kind].cell, c);
      g_string_append_printf (data, "%s,", cell);
      append_number (data, cost, places, places);
      g_string_append_c (data, '\n');
      expect_record (model, c, cell, cost, places, expected);
    }

  g_autofree char *table = write_table (model, kinds[kind].ask);
  g_autofree char *usage =
      g_strdup_printf ("'ask': '%s', 'new': 'replace', 'share': 'share'", kinds[kind].usage);
  g_autofree char *field = g_strdup_printf (
      "'match': '%s', 'several': '%s', 'normalize': %s, 'decimals': %d, 'keys': {'ask': 'v'}",
      kinds[kind].match, model->splits ? "split" : "largest", model->normalize ? "true" : "false",
      model->decimals);
  g_autoptr (Sandbox) box = sandbox_new ();
  for (box->threads = 1; box->threads <= 8; box->threads *= 2)
    {
      box->block_size = g_test_rand_int_range (1, 2000);
      const char *records = get_records (box, (Job){ data->str, table, usage, field });
      g_assert_cmpstr (records, ==, expected->str);
      g_assert_true (sum_last_column (records) == sum_last_column (strchr (data->str, '\n') + 1));
    }
}

static void
test_against_plain_loop (void)
{
  for (guint round = 0; round < 6 * G_N_ELEMENTS (kinds); round++)
    {
      Model model = { .normalize = g_test_rand_bit (),
                      .splits = round >= G_N_ELEMENTS (kinds),
                      .decimals = g_test_rand_int_range (0, 6) };
      for (guint c = 0; c < N_CODES; c++)
        model.codes[c] = draw_code (model.normalize);
      check_model (&model, round % G_N_ELEMENTS (kinds));
    }
}

#define QUARTERS "value,new,share\na,x,0.25\na,y,0.75\n"

static void
test_notations (void)
{
  static const char *const cases[][3] = {
    { "50", "12.5", "37.5" },
    { "100.000", "25.000", "75.000" },
    { "$4,000,000.10", "$1,000,000.03", "$3,000,000.07" },
    { "40,00,000", "10,00,000", "30,00,000" },
    { "2,000", "500", "1,500" },
    { "(0.01)", "0.00", "(0.01)" },
    { "-€0.01", "€0.00", "-€0.01" },
    { "- €0.01", "€0.00", "- €0.01" },
    { "8-", "2-", "6-" },
    { "10%", "2.5%", "7.5%" },
    { "1.5e3", "375", "1125" },
    { "4E-7", "0.0000001", "0.0000003" },
    { ".5", "0.13", "0.37" },
    { "１２", "3", "9" },
    { "999999999999999999.999999999999999999", "250000000000000000.000000000000000000",
      "749999999999999999.999999999999999999" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *data = g_strdup_printf ("v;cost\na;%s\n", cases[i][0]);
      g_autofree char *parts = g_strdup_printf ("x;0.25;%s\ny;0.75;%s\n", cases[i][1], cases[i][2]);
      assert_gives ((Job){ data, QUARTERS, SHARED, SPLIT, ", 'delimiter': ';', 'thousands': ','" },
                    parts);
    }
  assert_gives (
      (Job){ "v;cost\na;4.000,2\n", QUARTERS, SHARED, SPLIT, ", 'decimal': ',', 'thousands': '.'" },
      "x;0,25;1.000,05\ny;0,75;3.000,15\n");
  assert_gives ((Job){ "v,cost\na,4\n", "value;new;share\na;x;0,25\na;y;75 %\n", SHARED, SPLIT,
                       .read_table = ", 'decimal': ','" },
                "x,0.25,1\ny,0.75,3\n");
}

static void
test_long_shares (void)
{
  assert_gives ((Job){ "v,cost\na,999999999999999999.999999\n",
                       "value,new,share\na,x,0.333333333333333333\na,y,0.666666666666666667\n",
                       SHARED, SPLIT },
                "x,0.333333,333333333333333333.000000\ny,0.666667,666666666666666666.999999\n");
  assert_gives ((Job){ "v,cost\na,1000000\n",
                       "value,new,share\na,x,1.2345678901234567e-05\na,y,0.9999876543210988\n",
                       SHARED, SPLIT },
                "x,0.000012,12.35\ny,0.999988,999987.65\n");
}

static void
test_which_rows_share (void)
{
  assert_gives ((Job){ "v,k,cost\na,1,2\na,2,2\n", "value,k,new\na,1,x\na,*,z\n A,1,y\n",
                       PLAIN ", 'k': 'key'", SPLIT },
                "x,0.5,1,1\ny,0.5,1,1\nz,1,2,2\n");
  assert_gives ((Job){ "v,day,cost\na,2023-05-01,2\na,2024-05-01,2\n",
                       "value,from,new\na,2024-01-01,x\na,,z\na,2024-01-01,y\n",
                       PLAIN ", 'from': 'valid_from'", SPLIT ", 'date_field': 'day'" },
                "z,1,2023-05-01,2\nx,0.5,2024-05-01,1\ny,0.5,2024-05-01,1\n");
  assert_gives ((Job){ "v,cost\nc,2\nz,2\n", "low,high,new\nb,d,x\na,e,wide\n,,p\nB,D,y\n,,q\n",
                       "'low': 'low', 'high': 'high', 'new': 'replace'",
                       SPLIT ", 'match': 'range'" },
                "x,0.5,1\ny,0.5,1\np,0.5,1\nq,0.5,1\n");
  assert_gives ((Job){ "v,cost\na7,2\n", "regex,new\na(.),x$1\na.,other\na(.),y$1\n",
                       "'regex': 'regex', 'new': 'replace'", SPLIT },
                "x7,0.5,1\ny7,0.5,1\n");
  assert_gives ((Job){ "v,cost\nZurich,2\n", "value,new\nZürich,x\nZürich,y\n", PLAIN,
                       SPLIT ", 'ignore_accents': true" },
                "x,0.5,1\ny,0.5,1\n");
  assert_gives ((Job){ "v,cost\nb,2\n", "value,new\na,x\na,y\n", PLAIN,
                       SPLIT ", 'rules_first': true, 'rules': [{'value': 'b', 'same_as': 'a'}]" },
                "x,0.5,1\ny,0.5,1\n");
}

static void
test_added_columns (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  get_records (box, (Job){ "cost,v\n4,a\n1,b\n",
                           "value,new,share,note\na,w,0,W\na,x,0.25,X\na,y,0.75,Y\n",
                           SHARED ", 'note': 'info'", SPLIT ", 'output': 'add', 'flag': true" });
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==,
                   "cost,v,v_Replace,v_note,v_Share,v_Replaced\n"
                   "1,a,x,X,0.25,true\n3,a,y,Y,0.75,true\n1,b,b,,1,false\n");
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { "a,x,0.5\na,y,0.494\n", "line 2|Row 2|Row 3|0.994|normalize" },
    { "a,x,1\na,y,\n", "Row 2|Row 3|missing" },
    { "a,x,0\n", "Row 2|add up to 0." },
    { "a,x,1.5\na,y,-0.5\n", "Row 3|“-0.5” is not a share" },
    { "a,x,half\na,y,half\n", "Row 2|“half” is not a share" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *table = g_strconcat ("value,new,share\n", cases[i][0], NULL);
      assert_stops ((Job){ "v,cost\na,1\n", table, SHARED, SPLIT }, cases[i][1]);
      assert_stops ((Job){ "v,cost\na,1\n", table, SHARED, "'several': 'largest'" }, cases[i][1]);

      /* Where no record meets them, they are only warned of. */
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (CwProject) project = set_up (box, (Job){ "v,cost\nb,1\n", table, SHARED, SPLIT });
      g_autoptr (GPtrArray) problems = cw_project_check (project, NULL, NULL, NULL);
      g_assert_null (cw_problems_first_error (problems));
      g_assert_cmpuint (problems->len, ==, 1);
      assert_some_problem_mentions (problems, strchr (cases[i][1], '|') + 1);
    }
  assert_stops ((Job){ "v,cost\na,1\na,n/a\na,2\n", QUARTERS, SHARED, SPLIT }, "line 3|n/a");
  assert_stops ((Job){ "v,cost\n", QUARTERS, SHARED, SPLIT ", 'separator': ';'" },
                "list|separator");
  assert_stops ((Job){ "v,cost\n", QUARTERS, SHARED, SPLIT ", 'decimals': 19" }, "decimals|18");
  assert_stops ((Job){ "v,w,cost\n", QUARTERS, SHARED,
                       SPLIT "}, {'name': 'w', 'method': 'table', 'table': 1, " SPLIT },
                "“v” and “w”|one field");
  assert_stops (
      (Job){ "v,cost\n", QUARTERS, SHARED,
             SPLIT
             "}, {'name': 'cost', 'method': 'manual', 'rules': [{'value': '1', 'replace': '2'}]" },
      "“cost”|replaced and divided");
}

static void
test_blank_later_part (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) report =
      run (box, (Job){ "v,cost\na,4\n", "value,new\na,x\na,\n", PLAIN, SPLIT }, NULL);
  assert_some_problem_mentions (report->warnings, "1 cell|emptied");
}

#define HALVES(value)                                                                              \
  "'method': 'manual', " SPLIT ", 'rules': [{'value': '" value "', 'replace': 'x'},"               \
  " {'value': '" value "', 'replace': 'y'}]"

/* Splits v twice. @first and @second are more keys of the two nodes. */
static CwProject *
make_chain (Sandbox *box, const char *first, const char *second)
{
  sandbox_write (box, "data.csv", "v,cost\na,4\n", -1);
  g_autofree char *nodes = g_strdup_printf (
      "{'id': 'data', 'type': 'read', 'path': 'data.csv', 'types': {'cost': 'real'}},"
      "{'id': 'first', 'type': 'replace', 'input': 'data', 'fields': [{'name': 'v', %s}]%s},"
      "{'id': 'second', 'type': 'replace', 'input': 'first', 'fields': [{'name': 'v', %s}]%s},"
      "{'id': 'result', 'type': 'write', 'input': 'second', 'path': 'result.csv'}",
      HALVES ("a"), first, HALVES ("x"), second);
  return sandbox_project (box, nodes);
}

static CwReport *
run_project (CwProject *project, GError **error)
{
  g_autoptr (CwRun) job = cw_run_new (project, NULL);
  return cw_run_execute (job, NULL, error);
}

static void
test_chain (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (CwProject) project = make_chain (box, "", "");
  g_assert_null (run_project (project, &error));
  assert_mentions (error->message, "“v_Share”|“columns”|before this one");
}

#define RENAMES ", 'columns': {'v_Share': 'earlier', 'cost': 'paid'}"

/* Whether the node that sums comes before or after the one that repeats. */
static void
test_multiplied_amount (void)
{
  static const char *const cases[][3] = {
    { RENAMES ", 'measures': ['cost']", "", "“paid”|multiplies|“measures”" },
    { RENAMES, ", 'measures': ['paid']", "“cost”|multiplies|“measures”" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (GError) error = NULL;
      g_autoptr (CwProject) project = make_chain (box, cases[i][0], cases[i][1]);
      g_assert_null (run_project (project, &error));
      assert_mentions (error->message, cases[i][2]);

      cw_problem_apply_fix (error, 0, project);
      g_autoptr (CwReport) report = run_project (project, NULL);
      g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==,
                       "v,v_Share,earlier,paid\nx,0.5,0.5,1\ny,0.5,0.5,1\ny,1,0.5,2\n");
    }
}

static void
test_equal_shares_are_said (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwReport) equal = run (box, (Job){ "v,cost\na,4\n", QUARTERS, PLAIN, SPLIT }, NULL);
  assert_some_problem_mentions (equal->warnings, "equal shares");
  g_autoptr (CwReport) given = run (box, (Job){ "v,cost\na,4\n", QUARTERS, SHARED, SPLIT }, NULL);
  g_assert_cmpuint (given->warnings->len, ==, 0);
}

/* The batches grow with the rows, and shrink again. */
static void
test_thousands_of_parts (void)
{
  g_autoptr (GString) table = g_string_new ("value,new\n");
  g_autoptr (GString) data = g_string_new ("v,cost\n");
  for (guint i = 0; i < 3000; i++)
    {
      g_string_append_printf (table, "a,%u\n", i);
      g_string_append (data,
                       i < 2990 ? "a value that is long and has no rule at all,1\n" : "a,1\n");
    }
  g_autoptr (Sandbox) box = sandbox_new ();
  box->block_size = 1 << 16;
  g_autoptr (CwReport) report = run (box, (Job){ data->str, table->str, PLAIN, SPLIT }, NULL);
  g_assert_cmpuint (report->rows_written, ==, 2990 + 10 * 3000);
  g_assert_true (sum_last_column (strchr (sandbox_read (box, "result.csv", NULL), '\n') + 1) ==
                 3000 * CW_VALUE_ONE);
}

static void
test_long_parts_in_workbook (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project =
      set_up (box, (Job){ "v,cost\na,1234567890123456.78\na,4.00\n", QUARTERS, SHARED, SPLIT });
  g_object_set (cw_project_find_node (project, "result"), "path", "result.xlsx", NULL);
  g_autoptr (CwReport) written = run_project (project, NULL);
  g_autoptr (CwReport) read =
      sandbox_run (box,
                   "{'id': 'data', 'type': 'read', 'path': 'result.xlsx'},"
                   "{'id': 'result', 'type': 'write', 'input': 'data', 'path': 'sheet.csv'}",
                   NULL);
  /* Text keeps its last zero, and a number does not. */
  assert_mentions (sandbox_read (box, "sheet.csv", NULL),
                   ",308641972530864.20\n|,925925917592592.58\n|,1\n|,3\n");
}

static void
test_manual_choice (void)
{
  static const char *const fields[] = {
    "'rules': [{'value': 'a', 'replace': 'x'}, {'value': 'A', 'replace': 'y'}]",
    "'match': 'conditions', 'rules': [{'when': {'v': 'a*'}, 'replace': 'x'}, {'when': {'v': 'a*', 'cost': '*'}, 'replace': 'y'}]",
  };
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      sandbox_write (box, "data.csv", "v,cost\na,4\n", -1);
      g_autofree char *nodes = g_strdup_printf (
          "{'id': 'data', 'type': 'read', 'path': 'data.csv'},"
          "{'id': 'recode', 'type': 'replace', 'input': 'data',"
          " 'fields': [{'name': 'v', 'method': 'manual', %s}]},"
          "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}",
          fields[i]);
      g_autoptr (CwProject) project = sandbox_project (box, nodes);
      g_autoptr (GPtrArray) problems = cw_project_check (project, NULL, NULL, NULL);
      assert_some_problem_mentions (problems, "Rule 2 matches the same as rule 1|several");
    }
}

static void
test_preview (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project =
      set_up (box, (Job){ "v,cost\na,4\nb,1\n", QUARTERS, SHARED, SPLIT });
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "recode", 10, NULL, NULL);
  const CwFieldPreview *field = cw_preview_find_field (preview, 0);
  g_assert_cmpuint (preview->problems->len, ==, 0);
  g_assert_cmpuint (preview->output->n_rows, ==, 3);
  g_assert_true (cw_text_equal (cw_table_get (preview->output, 1, 2), cw_text ("3")));
  g_assert_cmpuint (field->stats->matched, ==, 1);
  g_assert_cmpuint (field->stats->hits[0], ==, 1);
  g_assert_cmpuint (field->stats->hits[1], ==, 1);

  g_autofree char *record =
      cw_recoder_explain_row (field->stats->recoder, preview->input, 1, 0, -1, NULL);
  g_autofree char *part = cw_recoder_explain_part (field->stats->recoder, field->rules[1]);
  assert_mentions (record, "split by shares: “x” 0.25; “y” 0.75.");
  g_assert_cmpstr (part, ==, "This is part 2 of 2: Row 3 of table.csv.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shares/against-plain-loop", test_against_plain_loop);
  g_test_add_func ("/shares/notations", test_notations);
  g_test_add_func ("/shares/long-shares", test_long_shares);
  g_test_add_func ("/shares/which-rows-share", test_which_rows_share);
  g_test_add_func ("/shares/added-columns", test_added_columns);
  g_test_add_func ("/shares/faults", test_faults);
  g_test_add_func ("/shares/blank-later-part", test_blank_later_part);
  g_test_add_func ("/shares/chain", test_chain);
  g_test_add_func ("/shares/multiplied-amount", test_multiplied_amount);
  g_test_add_func ("/shares/equal-shares-are-said", test_equal_shares_are_said);
  g_test_add_func ("/shares/thousands-of-parts", test_thousands_of_parts);
  g_test_add_func ("/shares/long-parts-in-workbook", test_long_parts_in_workbook);
  g_test_add_func ("/shares/manual-choice", test_manual_choice);
  g_test_add_func ("/shares/preview", test_preview);
  return g_test_run ();
}
