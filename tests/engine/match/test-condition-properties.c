/* Random decision tables against a plain loop. Each column has a few cells, listed in their order,
 * and each random test is made together with the set of those that it holds for. */

#include "run/cw-preview.h"
#include "sandbox.h"

#define BELOW(n) g_test_rand_int_range (0, (n))
#define N_CELLS 8
#define ALL_CELLS ((1U << N_CELLS) - 1)
#define N_RECORDS 1500
#define N_DAYS 9

typedef struct
{
  const char *name;
  const char *cells[N_CELLS]; /* the empty one first */
  gboolean is_text, wraps;
} Column;

static const Column columns[] = {
  { "word", { "", "a*", "ab", "abab", "b", "bab", "b|a", "über" }, TRUE },
  { "host", { "", "db", "web-2", "web-9", "web-10", "web-10a", "web-100", "webs" }, TRUE },
  { "cost", { "", "-20", "-1.5", "0", "0.01", "9", "10", "1000" } },
  { "seen",
    { "", "1999-12-31", "2023-02-28", "2024-01-01", "2024-01-02", "2024-02-29", "2024-03-01",
      "2030-01-01" } },
  { "at", { "", "0:00", "5:59", "6:00", "12:00", "2:30 PM", "22:00", "23:59" }, .wraps = TRUE },
};
#define N_COLUMNS G_N_ELEMENTS (columns)

typedef struct
{
  guint holds[N_COLUMNS]; /* a bit for each cell */
  int from, until;
} Rule;

static void
put_literal (GString *out, const char *cell)
{
  g_autofree char *spelled = BELOW (2) ? g_utf8_strup (cell, -1) : g_strdup (cell);
  for (const char *c = spelled; *c != '\0'; c++)
    g_string_append_printf (out, strchr ("*|", *c) != NULL ? "~%c" : "%c", *c);
}

static guint
cells_between (int first, int last)
{
  return ((2U << last) - 1) & ~((1U << first) - 1);
}

static guint
put_wildcard (GString *out, const Column *column)
{
  static const char *const wildcards[] = { "a*",     "*b", "*a*b*", "ab*ab",
                                           "web-1*", "*0", "w*-*a", "*er" };
  const char *wildcard = wildcards[BELOW (G_N_ELEMENTS (wildcards))];
  guint holds = 0;
  for (guint i = 0; i < N_CELLS; i++)
    holds |= (guint) g_pattern_match_simple (wildcard, column->cells[i]) << i;
  g_string_append (out, wildcard);
  return holds;
}

static guint
put_alternative (GString *out, const Column *column)
{
  static const char *const signs[] = { "<", "<=", ">", ">=" };
  int kind = BELOW (12), a = 1 + BELOW (N_CELLS - 1), b = 1 + BELOW (N_CELLS - 1);
  if (kind < 4)
    {
      put_literal (g_string_append (out, signs[kind]), column->cells[a]);
      return kind < 2 ? cells_between (1, a - 1 + kind) : cells_between (a + 3 - kind, N_CELLS - 1);
    }
  if (kind < 6 && (a <= b || column->wraps) && !(column->wraps && a == b + 1))
    {
      put_literal (out, column->cells[a]);
      put_literal (g_string_append (out, ".."), column->cells[b]);
      return a <= b ? cells_between (a, b) : cells_between (a, N_CELLS - 1) | cells_between (1, b);
    }
  if (kind == 6)
    {
      g_string_append (out, "=");
      return 1;
    }
  if (kind < 9 && column->is_text)
    return put_wildcard (out, column);
  put_literal (out, column->cells[a]);
  return 1U << a;
}

/* One test in @rarity holds for anything. */
static guint
put_test (GString *out, const Column *column, int rarity)
{
  if (BELOW (rarity) == 0)
    {
      g_string_append (out, BELOW (2) ? "*" : "");
      return ALL_CELLS;
    }
  gboolean negated = BELOW (rarity + 3) == 0;
  guint holds = put_alternative (g_string_append (out, negated ? "<>" : ""), column);
  while (BELOW (4) == 0)
    holds |= put_alternative (g_string_append (out, "|"), column);
  return negated ? ALL_CELLS & ~holds : holds;
}

static void
write_table (Sandbox *box, Rule *rules, guint n, gboolean dated)
{
  g_autoptr (GString) out = g_string_new ("word,host,cost,seen,at,from,until,new\n");
  for (Rule *rule = rules; rule < rules + n; rule++)
    {
      for (guint c = 0; c < N_COLUMNS; c++, g_string_append_c (out, ','))
        rule->holds[c] = put_test (out, &columns[c], n < 100 ? 2 : 20);
      rule->from = dated && BELOW (2) ? 1 + BELOW (N_DAYS) : 0;
      rule->until =
          dated && BELOW (2) ? g_test_rand_int_range (MAX (rule->from, 1), N_DAYS + 1) : 0;
      if (rule->from > 0)
        g_string_append_printf (out, "2024-05-%02d", rule->from);
      g_string_append_c (out, ',');
      if (rule->until > 0)
        g_string_append_printf (out, "2024-05-%02d", rule->until);
      g_string_append_printf (out, ",R%td\n", rule - rules);
    }
  sandbox_write (box, "table.csv", out->str, -1);
}

static int
find_plainly (const Rule *rules, guint n, const int *cells, int day)
{
  for (guint row = 0; row < n; row++)
    {
      gboolean holds = rules[row].from <= day && (rules[row].until == 0 || day <= rules[row].until);
      for (guint c = 0; c < N_COLUMNS; c++)
        holds &= rules[row].holds[c] >> cells[c] & 1;
      if (holds)
        return (int) row;
    }
  return -1;
}

/* Returns: (transfer full): the expected result */
static char *
write_data (Sandbox *box, const Rule *rules, guint n)
{
  g_autoptr (GString) data = g_string_new ("word,host,cost,seen,at,day\n");
  GString *expected = g_string_new ("word,host,cost,seen,at,day,new\n");
  for (guint i = 0; i < N_RECORDS; i++)
    {
      int cells[N_COLUMNS], day = 1 + BELOW (N_DAYS);
      gsize start = data->len;
      for (guint c = 0; c < N_COLUMNS; c++)
        g_string_append_printf (data, "%s,", columns[c].cells[cells[c] = BELOW (N_CELLS)]);
      g_string_append_printf (data, "2024-05-%02d", day);
      g_string_append (expected, data->str + start);
      g_string_append_c (data, '\n');
      int row = find_plainly (rules, n, cells, day);
      g_string_append_printf (expected, row >= 0 ? ",R%d\n" : ",\n", row);
    }
  sandbox_write (box, "data.csv", data->str, -1);
  return g_string_free (expected, FALSE);
}

static const char flow[] =
    "{'id': 'data', 'type': 'read', 'path': 'data.csv', 'delimiter': ',', 'footer': 0,"
    " 'types': {'cost': 'real', 'seen': 'date', 'at': 'time'}},"
    "{'id': 'table', 'type': 'read', 'path': 'table.csv', 'delimiter': ',', 'footer': 0},"
    "{'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'table', 'usage':"
    " {'word': 'when', 'host': 'when', 'cost': 'when', 'seen': 'when', 'at': 'when',"
    "  'from': 'valid_from', 'until': 'valid_until', 'new': 'replace'}}],"
    " 'fields': [{'name': 'new', 'method': 'table', 'table': 1, 'match': 'conditions',"
    "  'output': 'add', 'date_field': 'day'}]},"
    "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}";

/* Returns the number of rows that are said to be always beaten. */
static guint
check_beaten_rows (Sandbox *box, const Rule *rules)
{
  g_autoptr (CwProject) project = sandbox_project (box, flow);
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "recode", 1, NULL, NULL);
  const CwFieldPreview *field = preview->fields->pdata[0];
  guint n;
  const CwRuleNote *notes =
      cw_matcher_get_notes (cw_recoder_get_external (field->stats->recoder), &n);
  for (guint i = 0; i < n; i++)
    {
      const Rule *first = &rules[notes[i].other_row], *later = &rules[notes[i].row];
      g_assert_true (first < later && first->from <= later->from);
      g_assert_true (first->until == 0 || (later->until > 0 && later->until <= first->until));
      for (guint c = 0; c < N_COLUMNS; c++)
        g_assert_cmphex (later->holds[c] & ~first->holds[c], ==, 0);
    }
  return n;
}

static void
test_against_a_loop (void)
{
  static const guint sizes[] = { 1, 5, 20, 64, 90, 256, 700, 2500 };
  guint n_beaten = 0;
  for (guint round = 0; round < 2 * G_N_ELEMENTS (sizes); round++)
    {
      guint n = sizes[round / 2];
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autofree Rule *rules = g_new (Rule, n);
      write_table (box, rules, n, round % 2);
      g_autofree char *expected = write_data (box, rules, n);
      box->block_size = 4096;
      for (box->threads = 1; box->threads <= 7; box->threads += 3)
        {
          g_autoptr (GError) error = NULL;
          g_autoptr (CwReport) report = sandbox_run (box, flow, &error);
          g_assert_no_error (error);
          g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, expected);
        }
      n_beaten += check_beaten_rows (box, rules);
    }
  g_assert_cmpuint (n_beaten, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/conditions/against-a-loop", test_against_a_loop);
  return g_test_run ();
}
