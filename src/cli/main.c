#include "config.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

#include "cw-commands.h"
#include "io/bytes/cw-output-file.h"
#include "plan/cw-check.h"
#include "plan/cw-column-listing.h"
#include "project/cw-part-private.h"

static CwProject *
load_project (const CwArguments *arguments, GError **error)
{
  g_autoptr (CwProject) project = cw_project_load (arguments->project, error);
  for (GStrv setting = arguments->settings; project != NULL && setting != NULL && *setting != NULL;
       setting++)
    {
      g_auto (GStrv) parts = g_strsplit (*setting, "=", 2);
      if (!cw_project_set_node_path (project, parts[0], parts[1], error))
        return NULL;
    }
  return g_steal_pointer (&project);
}

static int
print_columns (CwProject *project)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *json = cw_project_list_columns (project, &error);
  if (json == NULL)
    return cw_print_problem (error, FALSE);
  return puts (json) < 0 || fflush (stdout) != 0;
}

static int
print_common_keys (void)
{
  g_autoptr (CwPart) node = g_object_new (CW_TYPE_READ_NODE, NULL);
  GPtrArray *keys = cw_part_get_keys (node);
  for (guint i = 0; i < keys->len; i++)
    if (((CwKey *) keys->pdata[i])->groups == 0)
      puts (((CwKey *) keys->pdata[i])->name);
  return fflush (stdout) != 0;
}

static int
print_table (const CwArguments *arguments)
{
  CwStandardOptions options = { arguments->standard, arguments->language, arguments->country };
  g_autoptr (GError) error = NULL;
  g_autoptr (CwTable) table = cw_standard_table_new (&options, &error);
  g_autoptr (GString) csv = table != NULL ? cw_standard_table_to_csv (table) : NULL;
  if (csv == NULL || !cw_output_file_save ("-", CW_AUDIENCE_ANYONE, csv->str, csv->len, &error))
    return cw_print_problem (error, FALSE);
  return CW_EXIT_DONE;
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  /* A limit on file size is then an error with a message, like a full disk. */
  signal (SIGXFSZ, SIG_IGN);

  g_autoptr (GError) error = NULL;
  g_auto (CwArguments) arguments = { 0 };
  if (!cw_arguments_parse (&arguments, argc, argv, &error))
    {
      cw_print_problem (error, FALSE);
      fprintf (stderr, "%s\n", _ ("See “crosswalk-cli --help”."));
      return CW_EXIT_USAGE;
    }
  if (arguments.command == CW_COMMAND_VERSION)
    return puts ("crosswalk-cli " PACKAGE_VERSION) < 0;
  if (arguments.command == CW_COMMAND_COMMON_KEYS)
    return print_common_keys ();
  if (arguments.command == CW_COMMAND_TABLE)
    return print_table (&arguments);

  g_autoptr (CwProject) project = load_project (&arguments, &error);
  if (project == NULL)
    {
      /* The loader's message names the place itself. */
      g_autoptr (GError) unplaced =
          g_error_new_literal (error->domain, error->code, error->message);
      return cw_print_problem (unplaced, FALSE);
    }
  if (arguments.command == CW_COMMAND_RUN)
    return cw_run_command (project, &arguments);
  if (arguments.command == CW_COMMAND_SUGGEST || arguments.command == CW_COMMAND_GROUP)
    return cw_field_command (project, &arguments);
  if (arguments.command == CW_COMMAND_COLUMNS)
    return print_columns (project);
  g_autoptr (GPtrArray) problems = cw_project_check (project, NULL, NULL, NULL);
  return cw_print_problems (problems, arguments.quiet);
}
