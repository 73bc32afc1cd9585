#include "config.h"

#include "cw-arguments.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
  return FALSE;
}

static gboolean
read_standard (CwArguments *arguments, GStrv words, GError **error)
{
  for (CwStandard i = 0; g_strv_length (words) == 1 && i < CW_N_STANDARDS; i++)
    if (g_str_equal (words[0], cw_standard_get_name (i)))
      {
        arguments->standard = i;
        return TRUE;
      }
  return refuse (error,
                 _ ("Name one table: “countries”, “subdivisions”, “currencies” or “languages”."));
}

static gboolean
read_command (CwArguments *arguments, GStrv words, GError **error)
{
  static const char *const names[CW_COMMAND_VERSION] = { "run",   "check",   "suggest",
                                                         "group", "columns", "table" };
  for (CwCommand command = 0; words != NULL && command < CW_COMMAND_VERSION; command++)
    if (g_str_equal (words[0], names[command]))
      arguments->command = command;
  if (words == NULL || arguments->command == CW_COMMAND_VERSION)
    return refuse (error,
                   _ ("Say what to do: “run”, “check”, “suggest”, “group”, “columns” or “table”."));
  if (arguments->command == CW_COMMAND_TABLE)
    return read_standard (arguments, words + 1, error);
  if (g_strv_length (words) != 2)
    return refuse (error, _ ("Name one project file."));
  arguments->project = g_strdup (words[1]);
  return TRUE;
}

static gboolean
check_options (const CwArguments *arguments, gboolean has_threads, GError **error)
{
  for (GStrv setting = arguments->settings; setting != NULL && *setting != NULL; setting++)
    {
      const char *equals = strchr (*setting, '=');
      if (equals == NULL || equals == *setting || equals[1] == '\0')
        return refuse (error, _ ("--set takes NODE=PATH."));
    }
  if (has_threads && arguments->threads < 1)
    return refuse (error, _ ("--threads takes a number from 1 up."));
  if (has_threads && arguments->command == CW_COMMAND_CHECK)
    return refuse (error, _ ("--threads does not go with “check”."));

  const char *files[] = { arguments->report, arguments->changes, arguments->totals,
                          arguments->summary, arguments->since };
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    if (files[i] != NULL && (*files[i] == '\0' || arguments->command != CW_COMMAND_RUN))
      return refuse (
          error,
          _ ("--report, --changes, --totals, --summary and --since go with “run”, and take a file’s name."));
  if (arguments->since != NULL && arguments->summary == NULL)
    return refuse (error, _ ("--since goes with --summary."));
  if (arguments->full_report && arguments->report == NULL)
    return refuse (error, _ ("--full-report goes with --report."));

  gboolean on_field =
      arguments->command == CW_COMMAND_SUGGEST || arguments->command == CW_COMMAND_GROUP;
  if (on_field && arguments->field == NULL)
    return refuse (error, _ ("Name a column with --field."));
  if (!on_field && (arguments->field != NULL || arguments->node != NULL))
    return refuse (error, _ ("--field and --node go with “suggest” and “group”."));

  gboolean is_table = arguments->command == CW_COMMAND_TABLE;
  if (is_table && (has_threads || arguments->settings != NULL))
    return refuse (error, _ ("--set and --threads do not go with “table”."));
  if ((arguments->language != NULL && !is_table) ||
      (arguments->country != NULL && arguments->standard != CW_STANDARD_SUBDIVISIONS))
    return refuse (error,
                   _ ("--language goes with “table”, and --country with “table subdivisions”."));
  return TRUE;
}

gboolean
cw_arguments_parse (CwArguments *arguments, int argc, char **argv, GError **error)
{
  g_auto (GStrv) words = NULL;
  gboolean version = FALSE, common_keys = FALSE;
  int threads = G_MININT;
  const GOptionEntry entries[] = {
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->settings,
      N_ ("Point a read or write node at another file; - is standard input or output"),
      N_ ("NODE=PATH") },
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &arguments->report,
      N_ ("Write the statistics and warnings as JSON"), N_ ("FILE") },
    { "full-report", 0, 0, G_OPTION_ARG_NONE, &arguments->full_report,
      N_ ("Add the data’s columns and digests of its values to the report, for a later --since") },
    { "changes", 0, 0, G_OPTION_ARG_FILENAME, &arguments->changes,
      N_ ("Write a CSV log of every changed cell"), N_ ("FILE") },
    { "totals", 0, 0, G_OPTION_ARG_FILENAME, &arguments->totals,
      N_ ("Write the rows and amounts of each new value, as CSV or a workbook"), N_ ("FILE") },
    { "summary", 0, 0, G_OPTION_ARG_FILENAME, &arguments->summary,
      N_ ("Write a summary of the run as a web page"), N_ ("FILE") },
    { "since", 0, 0, G_OPTION_ARG_FILENAME, &arguments->since,
      N_ ("Mark in the summary the values that are new since this report"), N_ ("FILE") },
    /* As file names, these two stay UTF-8 in any locale. */
    { "field", 0, 0, G_OPTION_ARG_FILENAME, &arguments->field,
      N_ ("The column to suggest for, or to group"), N_ ("NAME") },
    { "node", 0, 0, G_OPTION_ARG_FILENAME, &arguments->node,
      N_ ("The Replace node that it is in, where there are several"), N_ ("ID") },
    { "language", 0, 0, G_OPTION_ARG_STRING, &arguments->language,
      N_ ("Give a table’s names in this language as well as in English"), N_ ("CODE") },
    { "country", 0, 0, G_OPTION_ARG_STRING, &arguments->country,
      N_ ("List the subdivisions of this country alone"), N_ ("CODE") },
    { "threads", 0, 0, G_OPTION_ARG_INT, &threads, N_ ("Use this many threads"), "N" },
    { "quiet", 0, 0, G_OPTION_ARG_NONE, &arguments->quiet, N_ ("Print errors only") },
    { "common-keys", 0, 0, G_OPTION_ARG_NONE, &common_keys,
      N_ ("Print the keys of a read node that apply to every format") },
    { "version", 0, 0, G_OPTION_ARG_NONE, &version, N_ ("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words, NULL,
      N_ ("run|check|suggest|group|columns PROJECT, or table NAME") },
    { 0 },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_option_context_set_summary (
      context,
      _ ("“run” recodes the project’s files and writes every output.\n“check” prints the errors and warnings that need no pass over the data.\n“suggest” prints the rows of a field’s table that its unmatched values may mean.\n“group” prints the values of a column that are spellings of one thing.\n“columns” prints the columns of each output as JSON.\n“table” prints a standard table as CSV: countries, subdivisions, currencies or languages."));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;

  arguments->command = common_keys ? CW_COMMAND_COMMON_KEYS : CW_COMMAND_VERSION;
  arguments->threads = MAX (threads, 0);
  return version || common_keys ||
         (read_command (arguments, words, error) &&
          check_options (arguments, threads != G_MININT, error));
}

void
cw_arguments_clear (CwArguments *arguments)
{
  g_free (arguments->project);
  g_strfreev (arguments->settings);
  g_free (arguments->report);
  g_free (arguments->changes);
  g_free (arguments->totals);
  g_free (arguments->summary);
  g_free (arguments->since);
  g_free (arguments->field);
  g_free (arguments->node);
  g_free (arguments->language);
  g_free (arguments->country);
}

gboolean
cw_arguments_are_watched (const CwArguments *arguments)
{
  return !arguments->quiet && isatty (STDERR_FILENO);
}
