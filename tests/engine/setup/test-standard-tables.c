#include <glib/gstdio.h>

#include "cw-error.h"
#include "project/cw-graph.h"
#include "sandbox.h"
#include "setup/standard/cw-standard-setup.h"

typedef struct
{
  const char *name;
  CwStandardOptions options;
  const char *result;
  const char *cells;    /* separated by bars, as are these */
  const char *expected; /* NULL where the run is to stop, and name the last cell */
} Example;

static const Example examples[] = {
  { "everyday-names",
    { CW_STANDARD_COUNTRIES, "en" },
    "alpha_2",
    "South Korea|russia|Ivory Coast|Cote d'Ivoire|UK|Turkey|USA|Namibia|de|004",
    "KR|RU|CI|CI|GB|TR|US|NA|DE|AF" },
  { "renamed",
    { CW_STANDARD_COUNTRIES, "en" },
    "alpha_3",
    "Burma|Zaire|Upper Volta|Swaziland|NA",
    "MMR|COD|BFA|SWZ|NAM" },
  { "split-or-merged",
    { CW_STANDARD_COUNTRIES, "en" },
    "alpha_2",
    "USSR|Sikkim|German Democratic Republic|Gilbert and Ellice Islands|N/A",
    "USSR|Sikkim|German Democratic Republic|Gilbert and Ellice Islands|N/A" },
  { "zeros", { CW_STANDARD_COUNTRIES, "en" }, "numeric", "Afghanistan|AL", "004|008" },
  { "to-name",
    { CW_STANDARD_COUNTRIES, "de" },
    "name",
    "GERMANY|Elfenbeinküste|Russische Föderation",
    "Germany|Côte d'Ivoire|Russian Federation" },
  { "short-name-that-is-a-code", { CW_STANDARD_COUNTRIES, "es" }, "alpha_3", "RU", "RUS" },
  { "to-translated-name",
    { CW_STANDARD_COUNTRIES, "de-AT" },
    CW_STANDARD_TRANSLATED_NAME,
    "Germany|Aruba",
    "Deutschland|Aruba" },
  { "subdivisions",
    { CW_STANDARD_SUBDIVISIONS, "de" },
    "code",
    "Bavaria|Kalifornien|Wales|Cymru|TX",
    "DE-BY|US-CA|GB-WLS|GB-WLS|TX" },
  { "in-two-countries", { CW_STANDARD_SUBDIVISIONS, "en" }, "code", "Texas|Limburg" },
  { "of-one-country",
    { CW_STANDARD_SUBDIVISIONS, "en", "NL" },
    "code",
    "Limburg|ut|Texas",
    "NL-LI|NL-UT|Texas" },
  { "twice-in-one-country", { CW_STANDARD_SUBDIVISIONS, "en", "BD" }, "code", "Dhaka" },
  { "currencies",
    { CW_STANDARD_CURRENCIES, "fr" },
    "alpha_3",
    "British Pound|US dollars|franc suisse|008",
    "GBP|USD|CHF|ALL" },
  { "languages",
    { CW_STANDARD_LANGUAGES, "en" },
    "alpha_2",
    "Flemish|ger|Chinese|Cantonese|Hawaiian",
    "nl|de|zh|yue|haw" },
};

static CwProject *
make_project (Sandbox *box, const char *cells)
{
  g_autofree char *data = g_strdelimit (g_strdup_printf ("v|%s|", cells), "|", '\n');
  sandbox_write (box, "data.csv", data, -1);
  return sandbox_project (box, sandbox_flow (box, "", "{'name': 'v', 'method': 'manual'}", ""));
}

/* Returns: the name of the table's file */
static char *
use (Sandbox *box, CwProject *project, const CwStandardOptions *options, const char *result)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;
  g_autoptr (CwSchema) columns =
      cw_standard_table_save (options, result, project, box->folder, &path, &error);
  g_assert_no_error (error);

  CwNode *node = cw_project_find_node (project, "recode");
  g_autoptr (GPtrArray) fields = g_ptr_array_new ();
  g_ptr_array_add (fields, cw_node_find_field (node, "v"));
  g_assert_true (
      cw_standard_table_use (options, columns, path, CW_REPLACE_NODE (node), fields, NULL));
  return g_path_get_basename (path);
}

static void
test_example (gconstpointer data)
{
  const Example *example = data;
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = make_project (box, example->cells);
  g_autoptr (GError) error = NULL;
  g_free (use (box, project, &example->options, example->result));

  g_autoptr (CwRun) run = cw_run_new (project, NULL);
  g_autoptr (CwReport) report = cw_run_execute (run, NULL, &error);
  if (example->expected == NULL)
    {
      const char *bar = strrchr (example->cells, '|');
      g_assert_error (error, CW_ERROR, CW_ERROR_DATA);
      assert_mentions (error->message, bar != NULL ? bar + 1 : example->cells);
      return;
    }
  g_assert_no_error (error);
  g_autofree char *expected =
      g_strdelimit (g_strdup_printf ("v|%s|", example->expected), "|", '\n');
  g_assert_cmpstr (sandbox_read (box, "result.csv", NULL), ==, expected);
}

static void
test_other_files_stay (void)
{
  const CwStandardOptions options = { CW_STANDARD_COUNTRIES, "en" };
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = make_project (box, "UK");
  CwNode *node = cw_project_find_node (project, "recode");
  sandbox_write (box, "countries.csv", "mine", -1);
  g_object_set (cw_project_find_node (project, "result"), "path", "countries-2.csv", NULL);

  g_autofree char *first = use (box, project, &options, "alpha_2");
  g_assert_cmpstr (first, ==, "countries-3.csv");
  g_assert_cmpstr (sandbox_read (box, "countries.csv", NULL), ==, "mine");

  g_autofree char *same = use (box, project, &options, "alpha_2");
  g_assert_cmpstr (same, ==, first);
  g_assert_cmpint (cw_node_count_tables (node), ==, 1);

  g_autofree char *other = use (box, project, &options, "alpha_3");
  g_assert_cmpstr (other, ==, "countries-4.csv");
  g_assert_cmpint (cw_node_count_tables (node), ==, 2);
}

static void
test_unfit_folders (void)
{
  const CwStandardOptions options = { CW_STANDARD_CURRENCIES, "en" };
  g_autoptr (Sandbox) box = sandbox_new ();
  g_autoptr (CwProject) project = make_project (box, "Euro");
  g_assert_no_errno (g_mkdir (sandbox_path (box, "read"), 0700));
  sandbox_write (box, "read/one.csv", "v\nEuro\n", -1);
  g_object_set (cw_project_find_node (project, "data"), "path", "read", NULL);

  const char *folders[] = { "read", "missing" };
  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autoptr (GError) error = NULL;
      char *path = NULL;
      g_assert_null (cw_standard_table_save (&options, "name", project,
                                             sandbox_path (box, folders[i]), &path, &error));
      g_assert_error (error, CW_ERROR, (i == 0 ? CW_ERROR_PROJECT : CW_ERROR_OUTPUT));
    }
  g_assert_false (g_file_test (sandbox_path (box, "read/currencies.csv"), G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *path = g_strconcat ("/standard-tables/", examples[i].name, NULL);
      g_test_add_data_func (path, &examples[i], test_example);
    }
  g_test_add_func ("/standard-tables/other-files-stay", test_other_files_stay);
  g_test_add_func ("/standard-tables/unfit-folders", test_unfit_folders);
  return g_test_run ();
}
