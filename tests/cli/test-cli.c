#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sandbox.h"

#define FIELD                                                                                      \
  "{'name': 'v', 'method': 'manual', 'rules': [{'value': 'a', 'replace': 'b'}, {'value': 'a', 'replace': 'c'}]}"

static const char lookup[] =
    "{\"format\": 1, \"nodes\": [{\"id\": \"data\", \"type\": \"read\", \"path\": \"data.csv\"},"
    "{\"id\": \"table\", \"type\": \"read\", \"path\": \"table.csv\"},"
    "{\"id\": \"recode\", \"type\": \"replace\", \"input\": \"data\","
    " \"tables\": [{\"input\": \"table\", \"usage\": {\"name\": \"value\", \"code\": \"replace\"}}],"
    " \"fields\": [{\"name\": \"größe\", \"method\": \"table\", \"table\": 1}]}]}";

static const char lists[] =
    "{\"format\": 1, \"nodes\": [{\"id\": \"data\", \"type\": \"read\", \"path\": \"data.csv\"},"
    "{\"id\": \"recode\", \"type\": \"replace\", \"input\": \"data\","
    " \"fields\": [{\"name\": \"v\", \"method\": \"manual\", \"separator\": \"|\"}]}]}";

static const char earlier_report[] =
    "{\"fields\": [{\"node\": \"recode\", \"field\": \"v\", \"unmatched_partial\": false,"
    " \"unmatched\": [{\"value\": \"old\", \"count\": 1}]}]}";

static char *program;

typedef struct
{
  const char *name;
  const char *arguments;
  const char *input;
  int status;
  const char *output;
  const char *says; /* on standard error; NULL for nothing at all */
  const char *file, *holds;
} Example;

static const Example examples[] = {
  { "run", "run project.crosswalk", "", 0, "", "Warning|node “recode”, field “v”|rule 2",
    "result.csv", "k,v\n1,b\n" },
  { "quiet", "run --quiet --threads 3 project.crosswalk", "", 0, "", NULL, "result.csv", "1,b" },
  { "pipes", "run --quiet project.crosswalk --set data=- --set result=-", "v;k\na;é\n", 0,
    "v;k\nb;é\n", NULL, "result.csv", "previous" },
  { "set-file", "run --quiet project.crosswalk --set result=a=b.tsv", "", 0, "", NULL, "a=b.tsv",
    "1\tb" },
  { "report", "run --quiet project.crosswalk --report r.json", "", 0, "", NULL, "r.json",
    "\"cells_changed\": 1|\"level\": \"warning\"" },
  { "changes", "run --quiet project.crosswalk --changes -", "", 0,
    "node,row,field,old,new,source,rule\nrecode,1,v,a,b,manual,1\n", NULL, "result.csv", "1,b" },
  { "totals", "run --quiet project.crosswalk --totals -", "", 0,
    "node,field,new,matched,rows\nrecode,v,b,true,1\n", NULL, "result.csv", "1,b" },
  { "totals-over-data", "run project.crosswalk --totals data.csv", "", 1, "", "reads data.csv",
    "data.csv", "1,a" },
  { "report-over-data", "run project.crosswalk --report data.csv", "", 1, "", "reads data.csv",
    "data.csv", "1,a" },
  { "full-device", "run project.crosswalk --set result=/dev/full", "", 1, "", "No space left" },
  { "bad-data", "run project.crosswalk --set data=-", "k,v\n1,\"a\n", 1, "",
    "Error|standard input, line 2|quotes", "result.csv", "previous" },
  { "check", "check project.crosswalk", "", 0, "", "Warning|rule 2", "result.csv", "previous" },
  { "check-set", "check project.crosswalk --set data=-", "k,größe\n1,2\n", 1, "",
    "Error|“v”|größe" },
  { "no-project", "run gone.crosswalk", "", 1, "", "gone.crosswalk" },
  { "not-a-project", "run data.csv", "", 1, "", "data.csv" },
  { "no-such-node", "run project.crosswalk --set nobody=x", "", 1, "", "nobody" },
  { "no-command", "project.crosswalk", "", 2, "", "run|check|--help" },
  { "two-projects", "run a b", "", 2, "", "one project" },
  { "bad-option", "run project.crosswalk --fast", "", 2, "", "--fast" },
  { "bad-set", "run project.crosswalk --set data", "", 2, "", "NODE=PATH" },
  { "bad-threads", "run project.crosswalk --threads 0", "", 2, "", "--threads" },
  { "summary", "run --quiet project.crosswalk --summary s.html", "", 0, "", NULL, "s.html",
    "1 value changed|SHA-256" },
  { "summary-since",
    "run --quiet project.crosswalk --set data=- --summary s.html --since earlier.json --report earlier.json",
    "v\nold\nfresh\n", 0, "", NULL, "s.html", "fresh</bdi> <mark>|old</bdi><td|A pipe" },
  { "summary-over-data", "run project.crosswalk --summary data.csv", "", 1, "", "reads data.csv",
    "result.csv", "previous" },
  { "summary-over-report", "run project.crosswalk --summary r --report r", "", 1, "", "Two outputs",
    "result.csv", "previous" },
  { "since-missing", "run project.crosswalk --summary s.html --since gone.json", "", 1, "",
    "gone.json", "result.csv", "previous" },
  { "log-over-since",
    "run project.crosswalk --summary s --since earlier.json --changes earlier.json", "", 1, "",
    "reads earlier.json", "earlier.json", "unmatched" },
  { "summary-on-a-full-disk", "run project.crosswalk --summary /dev/full", "", 1, "",
    "No space left", "result.csv", "previous" },
  { "full-report", "run --quiet project.crosswalk --report r.json --full-report", "", 0, "", NULL,
    "r.json", "\"inputs\"|value_digests" },
  { "full-report-alone", "run project.crosswalk --full-report", "", 2, "", "with --report" },
  { "since-alone", "run project.crosswalk --since earlier.json", "", 2, "", "--summary" },
  { "suggest", "suggest lookup.crosswalk --field GRÖßE --set data=-",
    "größe\nIraq\n\"Nam, Viet\"\nqqq\n\"Nam, Viet\"\n", 0,
    "value,count,same_as,score,sure,replace,why\n\"Nam, Viet\",2,Viet Nam,0.999,true,,same words\n",
    NULL },
  { "suggest-no-rules", "suggest project.crosswalk --field k", "", 1, "", "Error|“k”|table" },
  { "suggest-no-field", "suggest project.crosswalk", "", 2, "", "--field" },
  { "group", "group project.crosswalk --field k --set data=-",
    "k,v\nACME,\nAcme,\nAcme,\nAcme Inc,\nx,\nBerlin,\nBerln,\n", 0,
    "value,count,replace,sure\nAcme,2,Acme,true\nACME,1,Acme,true\nAcme Inc,1,Acme,false\nBerlin,1,Berlin,false\nBerln,1,Berlin,false\n",
    NULL, "result.csv", "previous" },
  { "group-earlier", "group project.crosswalk --field v --node recode --set data=-", "v\na\nb.\n",
    0, "value,count,replace,sure\nb.,1,b,true\n", NULL },
  { "group-formula", "group project.crosswalk --field k --set data=-", "k\nx\nx\n=x\n@x\n", 0,
    "value,count,replace,sure\nx,2,x,true\n'=x,1,x,false\n@x,1,x,true\n", "Note|1 cell|formula" },
  { "group-trims-the-name", "group project.crosswalk --field v --set data=-",
    "k,v\n1, Acme \n2, Acme \n3,ACME\n", 0,
    "value,count,replace,sure\n\" Acme \",2,Acme,true\nACME,1,Acme,true\n", NULL },
  { "group-items", "group lists.crosswalk --field v --set data=-",
    "k,v\n1,Acme|x\n2,y| ACME|Acme\n", 0,
    "value,count,replace,sure\nAcme,2,Acme,true\nACME,1,Acme,true\n", NULL },
  { "group-only-unmatched", "group project.crosswalk --field v --set data=-", "v\nA\na.\n", 0,
    "value,count,replace,sure\na.,1,b,false\n", NULL },
  { "group-faulty-field", "group lookup.crosswalk --field größe --set data=- --set table=gone.csv",
    "größe\nAcme\nACME\n", 0, "value,count,replace,sure\nAcme,1,Acme,true\nACME,1,Acme,true\n",
    "Warning|gone.csv" },
  { "group-beside-a-reference-table", "group lookup.crosswalk --field größe --set data=-",
    "größe\nIraq\nIRAQ\n", 0, "value,count,replace,sure\nIraq,1,Iraq,true\nIRAQ,1,Iraq,true\n",
    NULL },
  { "group-no-column", "group project.crosswalk --field z", "", 1, "", "“z”" },
  { "group-no-node", "group project.crosswalk --field v --node result", "", 1, "",
    "--node|data, recode" },
  { "table", "table subdivisions --country km --language en", "", 0,
    "name,code,short_code,country,type\nAndjouân,KM-A,A,KM,Island\nAndjazîdja,KM-G,G,KM,Island\nMohéli,KM-M,M,KM,Island\n",
    NULL },
  { "table-unknown", "table planets", "", 2, "", "countries|languages" },
  { "table-unknown-language", "table countries --language xx", "", 1, "", "“xx”" },
  { "table-unknown-country", "table subdivisions --country USA", "", 1, "", "“USA”" },
  { "country-with-currencies", "table currencies --country US", "", 2, "", "--country" },
  { "language-with-run", "run project.crosswalk --language de", "", 2, "", "--language" },
  { "field-with-run", "run project.crosswalk --field v", "", 2, "", "--field" },
};

/* Not a GSubprocess, whose threads take locks that ThreadSanitizer cannot see. */
typedef struct
{
  GPid pid;
  int input, output, messages;
} Child;

static Child
start (Sandbox *box, const char *arguments)
{
  sandbox_write (box, "data.csv", "k,v\n1,a\n", -1);
  sandbox_write (box, "result.csv", "previous", -1);
  sandbox_write (box, "table.csv", "name,code\nIraq,IQ\nViet Nam,VN\n", -1);
  sandbox_write (box, "lookup.crosswalk", lookup, -1);
  sandbox_write (box, "lists.crosswalk", lists, -1);
  sandbox_write (box, "earlier.json", earlier_report, -1);
  g_object_unref (sandbox_project (box, sandbox_flow (box, "", FIELD, "")));

  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "LC_ALL", "C", TRUE);
  g_autofree char *line = g_strconcat ("program ", arguments, NULL);
  g_auto (GStrv) argv = g_strsplit (line, " ", -1);
  g_free (argv[0]);
  argv[0] = g_strdup (program);

  Child child;
  g_assert_true (g_spawn_async_with_pipes (box->folder, argv, environment,
                                           G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child.pid,
                                           &child.input, &child.output, &child.messages, NULL));
  return child;
}

static void
feed (Child child, const char *input)
{
  if (*input != '\0')
    g_assert_cmpint (write (child.input, input, strlen (input)), ==, strlen (input));
}

static char *
read_to_end (int fd)
{
  GString *text = g_string_new (NULL);
  char buffer[1024];
  for (gssize n; (n = read (fd, buffer, sizeof buffer)) > 0;)
    g_string_append_len (text, buffer, n);
  close (fd);
  return g_string_free (text, FALSE);
}

static int
wait_for (Child child)
{
  int status;
  g_assert_cmpint (waitpid (child.pid, &status, 0), ==, child.pid);
  return status;
}

static void
test_example (gconstpointer data)
{
  const Example *example = data;
  g_autoptr (Sandbox) box = sandbox_new ();
  Child child = start (box, example->arguments);
  feed (child, example->input);
  close (child.input);
  g_autofree char *messages = read_to_end (child.messages);
  g_autofree char *output = read_to_end (child.output);
  if (example->says != NULL)
    assert_mentions (messages, example->says);
  else
    g_assert_cmpstr (messages, ==, "");
  g_assert_cmpint (wait_for (child), ==, W_EXITCODE (example->status, 0));
  g_assert_cmpstr (output, ==, example->output);
  if (example->file != NULL)
    assert_mentions (sandbox_read (box, example->file, NULL), example->holds);
}

/* The pipe holds little, so by the end of the writing the run has read, and written, much. */
static void
test_kill (void)
{
  g_autoptr (Sandbox) box = sandbox_new ();
  Child child = start (box, "run project.crosswalk --set data=- --threads 1");
  g_autoptr (GString) data = g_string_new ("k,v\n");
  for (int i = 0; i < 500000; i++)
    g_string_append (data, "1,a\n");
  feed (child, data->str);
  kill (child.pid, SIGKILL);
  g_assert_cmpint (wait_for (child), ==, W_EXITCODE (0, SIGKILL));
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, "previous");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_assert_cmpint (argc, ==, 2);
  program = g_canonicalize_filename (argv[1], NULL);
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *path = g_strconcat ("/cli/", examples[i].name, NULL);
      g_test_add_data_func (path, &examples[i], test_example);
    }
  g_test_add_func ("/cli/kill", test_kill);
  return g_test_run ();
}
