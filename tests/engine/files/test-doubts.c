/* Totals, footers, labels and short rows: where a run stops, and the ways out. */

#include "cw-error.h"
#include "example.h"
#include "io/cw-table-file.h"
#include "io/cw-table-writer.h"
#include "project/cw-enums.h"
#include "run/cw-preview.h"

#define OTHER ", 'other': 'value', 'other_value': 'X'"
#define TWO "v,n\na,3\na,8\n"
#define TWO_DONE "v,n\nB,3\nB,8\n"
#define BANK "day,v,n\n2024-01-02,a,3\n2024-01-03,a,8\n"
#define BANK_DONE "day,v,n\n2024-01-02,B,3\n2024-01-03,B,8\n"
#define MANY "a,1\na,1\na,1\na,1\na,1\na,1\na,1\na,1\na,1\n"
#define MANY_DONE "B,1\nB,1\nB,1\nB,1\nB,1\nB,1\nB,1\nB,1\nB,1\n"
#define WIDE "S,a,1\nS,a,1\nS,a,1\nS,a,1\nS,a,1\nS,a,1\nS,a,1\nS,a,1\nS,a,1\n"
#define WIDE_DONE "S,B,1\nS,B,1\nS,B,1\nS,B,1\nS,B,1\nS,B,1\nS,B,1\nS,B,1\nS,B,1\n"
#define FOOTER "'footer': 1"
#define STARTS "'footer': 1, 'footer_starts': 'Total'"
#define LABELS "'under_header': 1"
#define LOOK_UP(more) "{'name': 'v', 'method': 'table', 'table': 1" more "}"

typedef struct
{
  const char *name;
  const char *data;
  const char *read;       /* (nullable): the data's keys */
  const char *stop;       /* (nullable): in the error */
  const char *results[2]; /* of the run or, where it stops, after each of its fixes */
  const char *field;      /* (nullable): else a becomes B, and all others X */
  const char *table;      /* (nullable): its columns are named by their usages */
} Doubt;

/* These hold in workbooks too. */
static const Doubt sheets[] = {
  { "total",
    TWO "Total,11\n",
    NULL,
    "“Total, 11”|“X”|footer",
    { TWO_DONE "Total,11\n", TWO_DONE "X,11\n" } },
  { "german", TWO "SUMME:,11\n", NULL, "footer", { TWO_DONE "SUMME:,11\n", TWO_DONE "X,11\n" } },
  { "russian",
    TWO "Итого за март,11\n",
    NULL,
    "“Итого”",
    { TWO_DONE "Итого за март,11\n", TWO_DONE "X,11\n" } },
  { "total-with-a-year",
    TWO "Sum 2024,11\n",
    NULL,
    "footer",
    { TWO_DONE "Sum 2024,11\n", TWO_DONE "X,11\n" } },
  { "gap-in-a-total",
    BANK "Total March,,11\n",
    NULL,
    "footer",
    { BANK_DONE "Total March,,11\n", BANK_DONE "Total March,X,11\n" } },
  { "indented-total",
    BANK ",Gesamt,11\n",
    NULL,
    "footer",
    { BANK_DONE ",Gesamt,11\n", BANK_DONE ",X,11\n" } },
  { "total-above-notes",
    TWO "Total,11\n\nProvisional,\nSource: us,\nPage 1,\nEnd,\n",
    NULL,
    "“footer” to 5",
    { TWO_DONE "Total,11\nProvisional,\nSource: us,\nPage 1,\nEnd,\n",
      TWO_DONE "X,11\nX,\nX,\nX,\nX,\n" } },
  { "total-above-the-footer",
    TWO "Total,11\nSource: us,\n",
    FOOTER,
    "“footer” to 2",
    { TWO_DONE "Total,11\nSource: us,\n", TWO_DONE "X,11\nSource: us,\n" } },
  { "footnote",
    BANK "End of statement,,\n",
    NULL,
    "footer",
    { BANK_DONE "End of statement,,\n", BANK_DONE "End of statement,X,\n" } },
  { "subtotal",
    TWO "Zwischensumme,11\n" MANY,
    NULL,
    "Zwischensumme|remove it",
    { TWO_DONE "X,11\n" MANY_DONE } },
  { "russian-subtotal", TWO "ИТОГО,11\n" MANY, NULL, "ИТОГО", { TWO_DONE "X,11\n" MANY_DONE } },
  { "total-of-a-group",
    "k,v,n\nN,a,1\nNord Ergebnis,,1\n" WIDE,
    NULL,
    "Nord Ergebnis",
    { "k,v,n\nN,B,1\nNord Ergebnis,X,1\n" WIDE_DONE } },
  { "firm-in-the-middle",
    "k,v,n\nTotal Fitness,,1\n" WIDE,
    NULL,
    NULL,
    { "k,v,n\nTotal Fitness,X,1\n" WIDE_DONE } },
  { "subtotal-above-a-footer",
    TWO "Subtotal,11\n" MANY "Total,20\n",
    STARTS,
    "Subtotal|Total*",
    { TWO_DONE "X,11\n" MANY_DONE "Total,20\n" } },
  { "total-emptied",
    TWO "Total,11\n",
    NULL,
    "lose a cell",
    { TWO_DONE "Total,11\n", TWO_DONE ",11\n" },
    A_TO ("B", ", 'other': 'empty'") },
  { "total-gets-a-cell",
    TWO "Total,11\n",
    NULL,
    "“X”",
    { "v,w,n\na,B,3\na,B,8\nTotal,,11\n", "v,w,n\na,B,3\na,B,8\nTotal,X,11\n" },
    A_TO ("B", OTHER ", 'output': 'add', 'output_name': 'w'") },
  { "total-gets-nothing",
    TWO "Total,11\n",
    NULL,
    NULL,
    { "v,w,n\na,B,3\na,B,8\nTotal,,11\n" },
    A_TO ("B", ", 'other': 'empty', 'output': 'add', 'output_name': 'w'") },
  { "firm", TWO "Total Fitness,40\n", NULL, NULL, { TWO_DONE "X,40\n" } },
  { "known-firm", TWO "Total Energies,11\n", NULL, NULL, { TWO_DONE "X,11\n" } },
  { "firm-in-a-category",
    "v,k,n\na,Fuel,3\na,Food,8\nTotal,Fuel,40\n",
    NULL,
    NULL,
    { "v,k,n\nB,Fuel,3\nB,Food,8\nX,Fuel,40\n" } },
  { "firm-without-a-category",
    "day,k,v,n\n1,x,a,3\n2,y,a,8\n3,Dim Sum,,40\n",
    NULL,
    NULL,
    { "day,k,v,n\n1,x,B,3\n2,y,B,8\n3,Dim Sum,X,40\n" } },
  { "name-that-adds-up",
    TWO "March total,11\n",
    NULL,
    "footer",
    { TWO_DONE "March total,11\n", TWO_DONE "X,11\n" } },
  { "compound-that-outweighs",
    TWO MANY "Gesamtkosten,20\n",
    NULL,
    "footer",
    { TWO_DONE MANY_DONE "Gesamtkosten,20\n", TWO_DONE MANY_DONE "X,20\n" } },
  { "total-after-its-number",
    "n,v\n3.5,a\n8,a\n1.25,a\n12.75,Total\n",
    NULL,
    "footer",
    { "n,v\n3.5,B\n8,B\n1.25,B\n12.75,Total\n", "n,v\n3.5,B\n8,B\n1.25,B\n12.75,X\n" } },
  { "total-beside-its-group",
    "k,v,n\nN,a,3\nN,a,8\nN,Total,11\nS,a,1\n",
    NULL,
    "Total|remove it",
    { "k,v,n\nN,B,3\nN,B,8\nN,X,11\nS,B,1\n" } },
  { "third-code", "n,v\n1,a\n2,a\n3,Total\n", NULL, NULL, { "n,v\n1,B\n2,B\n3,X\n" } },
  { "title-like-a-note", TWO "Source Code,\n", NULL, NULL, { TWO_DONE "X,\n" } },
  { "words-among-numbers",
    "n,v\n1,a\n2,a\nnot stated,\n",
    NULL,
    NULL,
    { "n,v\n1,B\n2,B\nnot stated,X\n" } },
  { "firm-in-one-word", TWO "TotalEnergies,11\n", STARTS, NULL, { TWO_DONE "X,11\n" } },
  { "firm-with-a-gap",
    "v,n,m\na,1,x\na,2,y\nTotal Energies,3,\n",
    NULL,
    NULL,
    { "v,n,m\nB,1,x\nB,2,y\nX,3,\n" } },
  { "purchase", BANK "2024-01-04,Total,40\n", NULL, NULL, { BANK_DONE "2024-01-04,X,40\n" } },
  { "category", "v,n\na,1\nTotal,1\na,2\nTotal,2\n", NULL, NULL, { "v,n\nB,1\nX,1\nB,2\nX,2\n" } },
  { "code", "v,name\na,All\nb,Big\nT,Total\n", NULL, NULL, { "v,name\nB,All\nX,Big\nX,Total\n" } },
  { "long-name", TWO "Democratic Republic of the Congo,\n", NULL, NULL, { TWO_DONE "X,\n" } },

  { "no-total",
    TWO "a,4\n",
    FOOTER,
    "“a, 4”|ordinary|footer_starts",
    { TWO_DONE "B,4\n", TWO_DONE "a,4\n" } },
  { "no-total-but-a-gap",
    TWO "Cy Young,\n",
    FOOTER,
    "ordinary",
    { TWO_DONE "X,\n", TWO_DONE "Cy Young,\n" } },
  { "no-total-but-n-a",
    BANK "2024-01-04,b,n/a\n",
    FOOTER,
    "ordinary",
    { BANK_DONE "2024-01-04,X,n/a\n", BANK_DONE "2024-01-04,b,n/a\n" } },
  { "no-total-and-one-record", "v,n\na,4\n", FOOTER, "ordinary", { "v,n\nB,4\n", "v,n\na,4\n" } },
  { "footer-too-long",
    TWO "a,4\nSumme,15\n",
    "'footer': 2",
    "“a, 4”",
    { TWO_DONE "B,4\nSumme,15\n", TWO_DONE "a,4\nSumme,15\n" } },
  { "firm-is-no-footer",
    TWO "Total Energies,11\n",
    STARTS,
    "ordinary",
    { TWO_DONE "X,11\n", TWO_DONE "Total Energies,11\n" } },
  { "start-is-absent", TWO "a,4\n", STARTS, NULL, { TWO_DONE "B,4\n" } },
  { "start-is-present", TWO "TOTAL 2024:,11\n", STARTS, NULL, { TWO_DONE "TOTAL 2024:,11\n" } },
  { "start-follows-a-date",
    BANK "2024-01-31,Balance,11\n",
    "'footer_starts': 'Balance'",
    NULL,
    { BANK_DONE "2024-01-31,Balance,11\n" } },
  { "start-is-another-word",
    TWO "Summe,11\n",
    STARTS,
    "“Summe”",
    { TWO_DONE "Summe,11\n", TWO_DONE "X,11\n" } },
  { "average-under-a-total",
    TWO "Total,11\nAverage,5.5\n",
    "'footer': 2",
    NULL,
    { TWO_DONE "Total,11\nAverage,5.5\n" } },
  { "total-above-an-average",
    TWO "Total,11\nAverage,5.5\n",
    NULL,
    "“footer” to 2",
    { TWO_DONE "Total,11\nAverage,5.5\n", TWO_DONE "X,11\nX,5.5\n" } },
  { "footer-of-a-phrase",
    "v,n,m\na,1,2\nFigures are provisional,,\n",
    FOOTER,
    NULL,
    { "v,n,m\nB,1,2\nFigures are provisional,,\n" } },
  { "footer-of-a-bare-sum", TWO ",11\n", FOOTER, NULL, { TWO_DONE ",11\n" } },
  { "footer-of-a-date",
    TWO "Stand: 01.02.2024,\n",
    FOOTER,
    NULL,
    { TWO_DONE "Stand: 01.02.2024,\n" } },
  { "purchase-is-no-footer",
    BANK "2024-01-04,Total,40\n",
    FOOTER,
    "ordinary",
    { BANK_DONE "2024-01-04,X,40\n", BANK_DONE "2024-01-04,Total,40\n" } },
  { "footer-of-a-count", TWO "(2 rows),\n", FOOTER, NULL, { TWO_DONE "(2 rows),\n" } },
  { "footer-of-a-mean", BANK "Mean,,5.5\n", FOOTER, NULL, { BANK_DONE "Mean,,5.5\n" } },

  { "no-labels", TWO, LABELS, "“a, 3”|under_header_starts", { TWO_DONE, "v,n\na,3\nB,8\n" } },
  { "no-labels-among-words",
    "v,w\na,DE\nb,FR\n",
    LABELS,
    "ordinary",
    { "v,w\nB,DE\nX,FR\n", "v,w\na,DE\nX,FR\n" } },
  { "labels-among-words", "v,w\nName,Land\na,DE\n", LABELS, NULL, { "v,w\nName,Land\nB,DE\n" } },
  { "labels-are-absent", TWO, LABELS ", 'under_header_starts': 'kg'", NULL, { TWO_DONE } },
  { "units-with-digits", "v,n\n,m2\na,3\n", LABELS, NULL, { "v,n\n,m2\nB,3\n" } },
  { "units", "v,n\n,kg\na,3\n", LABELS, NULL, { "v,n\n,kg\nB,3\n" } },

  { "total-as-a-rule",
    "v,n\na,1\ntotal,x\na,2\n",
    NULL,
    "table.|act as a rule",
    { "v,n\n3,1\ntotal,x\n3,2\n", "v,n\n3,1\n11,x\n3,2\n" },
    LOOK_UP (""),
    "value,replace\na,3\nb,8\nTotal,11\n" },
  { "total-as-the-rule-for-empty-cells",
    "v,n\na,1\n,2\n",
    NULL,
    "act as a rule",
    { "v,n\n3,1\n,2\n", "v,n\n3,1\n11,2\n" },
    LOOK_UP (""),
    "none,value,replace\nx,a,3\ny,b,8\nTotal,,11\n" },
  { "total-that-matches-nothing",
    "v,n\na,1\n",
    NULL,
    NULL,
    { "v,n\n3,1\n" },
    LOOK_UP (""),
    "value,replace\na,3\nb,8\nTotal,11\n" },
  { "translated-total",
    "v\ntotal\n",
    NULL,
    NULL,
    { "v\nSumme\n" },
    LOOK_UP (""),
    "value,replace\na,A\nb,B\nTotal,Summe\n" },
  { "default-is-no-total",
    "v\nz\n",
    NULL,
    NULL,
    { "v\n9\n" },
    LOOK_UP (", 'match': 'range'"),
    "none,low,high,replace\nx,a,b,1\ny,c,d,2\nTotal,,,9\n" },
};

static const Doubt texts[] = {
  { "quoted-subtotal",
    TWO "\"Subtotal\",\"11\"\n" MANY,
    NULL,
    "line 4",
    { TWO_DONE "X,\"11\"\n" MANY_DONE } },
  { "short-record-is-no-footer",
    BANK "2024-01-04,a\n",
    FOOTER,
    "ordinary",
    { BANK_DONE "2024-01-04,B,\n", BANK_DONE "2024-01-04,a\n" } },
  { "long-record-is-no-footer",
    BANK "2024-01-04,a,b,4\n",
    FOOTER,
    "ordinary",
    { NULL, BANK_DONE "2024-01-04,a,b,4\n" } },
  { "lacking-cell",
    "k,v\n1,a\n2\n3,a\n",
    NULL,
    "line 3|“X”|short_rows",
    { "k,v\n1,B\n2,X\n3,B\n" } },
  { "lacking-cell-left-empty",
    "k,v\n1,a\n2\n3,a\n",
    NULL,
    NULL,
    { "k,v\n1,B\n2,\n3,B\n" },
    A_TO ("B", OTHER ", 'keep_empty': true") },
  { "empty-cell-is-not-lacking", "k,v,w\n1,a,x\n2,\n", NULL, NULL, { "k,v,w\n1,B,x\n2,X,\n" } },
  { "cut-off",
    BANK "2024-01-04,a",
    NULL,
    "line 4|cut off|short_rows",
    { BANK_DONE "2024-01-04,B," } },
  { "cut-off-among-short-rows",
    "v,n\nab\nab,1\na",
    NULL,
    "line 4|cut off",
    { "v,n\nX,\nX,1\nB," } },
  { "ends-as-others-do", "v,n\na\na,1\na", NULL, NULL, { "v,n\nB,\nB,1\nB," } },
  { "ends-in-a-note",
    BANK "End of statement",
    NULL,
    NULL,
    { BANK_DONE "End of statement,," },
    A_TO_B },
  { "ends-in-ctrl-z", TWO "\x1a", NULL, NULL, { TWO_DONE "\x1a," }, A_TO_B },
  { "quoted-total-of-a-group",
    "k,v,n\n\"N Total\",\"\",1\n" WIDE,
    NULL,
    "line 2",
    { "k,v,n\n\"N Total\",X,1\n" WIDE_DONE } },
  { "ruling-is-no-short-rule",
    "v\na\n",
    NULL,
    NULL,
    { "v\nA\n" },
    LOOK_UP (""),
    "value,replace\na,A\nb,B\n```\n" },
  { "short-rule",
    "v\na\nb\n",
    NULL,
    "table.csv, line 3|new value",
    { "v\nA\n\"\"\n" },
    LOOK_UP (""),
    "value,replace\na,A\nb\nc,C\n" },
  { "rule-without-a-note",
    "v\nb\n",
    NULL,
    NULL,
    { "v\nB\n" },
    LOOK_UP (""),
    "value,replace,none\na,A,x\nb,B\n" },
  { "footnote-is-no-short-rule",
    "v\na\n",
    NULL,
    NULL,
    { "v\nA\n" },
    LOOK_UP (""),
    "value,replace\na,A\nb,B\nSource: us\n" },
  { "heading-is-no-short-rule",
    "v\na\n",
    NULL,
    NULL,
    { "v\nA\n" },
    LOOK_UP (""),
    "field,value,replace\nv\n,a,A\n" },
};

static const char *
write_input (Sandbox *box, const char *name, const char *text, const char *ending)
{
  g_autofree char *csv = g_strconcat (name, ".csv", NULL), *file = g_strconcat (name, ending, NULL);
  sandbox_write (box, csv, text, -1);
  if (!g_str_equal (csv, file))
    {
      g_autoptr (CwTable) table =
          cw_table_read_file (sandbox_path (box, csv), &CW_READ_OPTIONS_DEFAULT, NULL, NULL);
      g_assert_true (cw_table_export (table, sandbox_path (box, file), CW_AUDIENCE_ANYONE, NULL));
    }
  return sandbox_path (box, file);
}

static CwProject *
make_project (Sandbox *box, const Doubt *doubt, const char *ending)
{
  g_autoptr (GString) nodes = g_string_new (NULL);
  g_autoptr (GString) ports = g_string_new (NULL);
  if (doubt->table != NULL)
    {
      g_string_printf (nodes, "{'id': 'table', 'type': 'read', 'path': '%s'}, ",
                       write_input (box, "table", doubt->table, ending));
      g_autofree char *header = g_strndup (doubt->table, strcspn (doubt->table, "\n"));
      g_auto (GStrv) names = g_strsplit (header, ",", -1);
      g_string_append (ports, "{'input': 'table', 'usage': {");
      for (guint i = 0; names[i] != NULL; i++)
        g_string_append_printf (ports, "%s'%s': '%s'", i > 0 ? ", " : "", names[i], names[i]);
      g_string_append (ports, "}}");
    }
  g_string_append_printf (
      nodes,
      "{'id': 'data', 'type': 'read', 'path': '%s'%s%s}, "
      "{'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [%s], 'fields': [%s]}, "
      "{'id': 'result', 'type': 'write', 'input': 'recode', 'path': 'result.csv'}",
      write_input (box, "data", doubt->data, ending), doubt->read != NULL ? ", " : "",
      doubt->read != NULL ? doubt->read : "", ports->str,
      doubt->field != NULL ? doubt->field : A_TO ("B", OTHER));
  return sandbox_project (box, nodes->str);
}

/* The preview, and runs in large and small blocks, must agree.
 * Returns: (transfer full) (nullable) */
static GError *
run (Sandbox *box, CwProject *project, const char *result)
{
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "result", 100, NULL, NULL);
  const GError *shown = cw_problems_first_error (preview->problems);
  for (guint threads = 1; threads <= 3; threads += 2)
    {
      g_autoptr (CwRun) one = cw_run_new (project, NULL);
      cw_run_set_threads (one, threads);
      cw_run_set_block_size (one, threads == 1 ? 1 << 16 : 1);
      g_autoptr (GError) error = NULL;
      g_autoptr (CwReport) report = cw_run_execute (one, NULL, &error);
      if (result != NULL)
        {
          g_assert_no_error (error);
          g_assert_null (shown);
          g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, result);
          continue;
        }
      g_assert_null (report);
      g_assert_nonnull (shown);
      g_assert_cmpuint (cw_error_get_place (error)->line, ==, cw_error_get_place (shown)->line);
      g_assert_cmpstr (strstr (error->message, ": "), ==, strstr (shown->message, ": "));
    }
  return shown != NULL ? g_error_copy (shown) : NULL;
}

static void
set_key (CwNode *node, const CwFix *fix)
{
  GType type = g_object_class_find_property (G_OBJECT_GET_CLASS (node), fix->key)->value_type;
  int number = (int) g_ascii_strtoll (fix->value, NULL, 10);
  if (G_TYPE_IS_ENUM (type))
    g_assert_true (cw_enum_from_nick (type, fix->value, &number));
  if (type == G_TYPE_STRING)
    g_object_set (node, fix->key, fix->value, NULL);
  else
    g_object_set (node, fix->key, number, NULL);
}

static void
try_doubt (const Doubt *doubt, const char *ending)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = make_project (box, doubt, ending);
  g_autoptr (GError) error = run (box, project, doubt->stop == NULL ? doubt->results[0] : NULL);
  if (doubt->stop == NULL)
    return;
  assert_mentions (error->message, doubt->stop);
  const CwPlace *place = cw_error_get_place (error);
  guint n_tried = 0;
  for (guint i = 0; i < place->n_fixes; n_tried++)
    {
      g_autoptr (CwProject) fixed = cw_project_copy (project);
      do
        set_key (cw_project_find_node (fixed, place->rule > 0 ? "table" : "data"),
                 &place->fixes[i++]);
      while (i < place->n_fixes && place->fixes[i].label == NULL);
      g_autoptr (GError) next = run (box, fixed, doubt->results[n_tried]);
    }
  g_assert_cmpuint (n_tried, ==, doubt->results[1] != NULL ? 2 : 1);
}

static void
test_text (gconstpointer doubt)
{
  try_doubt (doubt, ".csv");
}

static void
test_workbook (gconstpointer doubt)
{
  try_doubt (doubt, ".xlsx");
}

static void
add_doubts (const char *prefix, const Doubt *doubts, guint n, GTestDataFunc func)
{
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *path = g_strconcat (prefix, doubts[i].name, NULL);
      g_test_add_data_func (path, &doubts[i], func);
    }
}

/* Each file has its own end, and its own order of columns. */
static void
test_folder (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  sandbox_write (box, "in/1.csv", TWO "Total,11\n", -1);
  sandbox_write (box, "in/2.csv", "n,v\n4,a\n5\n", -1);
  g_autoptr (CwProject) project =
      sandbox_project (box, sandbox_flow (box, "'path': 'in'", A_TO ("B", OTHER), ""));
  CwNode *data = cw_project_find_node (project, "data");
  g_autoptr (GError) total = run (box, project, NULL);
  assert_mentions (total->message, "1.csv, line 4");
  g_object_set (data, "footer", 1, NULL);
  g_autoptr (GError) record = run (box, project, NULL);
  assert_mentions (record->message, "2.csv|ordinary");
  set_key (data, cw_error_get_place (record)->fixes);
  g_autoptr (GError) lacking = run (box, project, NULL);
  assert_mentions (lacking->message, "2.csv, line 3|short_rows");
  set_key (data, cw_error_get_place (lacking)->fixes);
  g_assert_null (run (box, project, TWO_DONE "B,4\nX,5\n"));
}

static void
test_labels_in_a_long_preview (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project =
      make_project (box, &(Doubt){ .data = TWO MANY, .read = LABELS }, ".csv");
  g_autoptr (CwPreview) preview = cw_preview_new (project, NULL, "data", 2, NULL, NULL);
  assert_mentions (cw_problems_first_error (preview->problems)->message, "under_header");
}

static void
test_counting_goes_on (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = make_project (box, &(Doubt){ .data = TWO "Total,11\n" }, ".csv");
  g_autoptr (CwRun) survey = cw_run_new_survey (project, NULL, "recode");
  g_autoptr (CwReport) report = cw_run_execute (survey, NULL, NULL);
  g_assert_nonnull (report);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_doubts ("/doubts/csv/", sheets, G_N_ELEMENTS (sheets), test_text);
  add_doubts ("/doubts/csv/", texts, G_N_ELEMENTS (texts), test_text);
  add_doubts ("/doubts/xlsx/", sheets, G_N_ELEMENTS (sheets), test_workbook);
  g_test_add_func ("/doubts/folder", test_folder);
  g_test_add_func ("/doubts/labels-in-a-long-preview", test_labels_in_a_long_preview);
  g_test_add_func ("/doubts/counting-goes-on", test_counting_goes_on);
  return g_test_run ();
}
