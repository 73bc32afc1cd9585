/* "suggest" and "group": both count a field's values, search, and print CSV. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-commands.h"
#include "cw-error.h"
#include "cw-progress-bar.h"
#include "formats/delimited/cw-live-formula.h"
#include "io/bytes/cw-output-file.h"
#include "io/cw-table-file.h"
#include "run/values/cw-list-groups.h"
#include "run/values/cw-read-list.h"
#include "run/values/cw-suggestions.h"

typedef struct
{
  const CwArguments *arguments;
  CwNode *node;
  CwField *field; /* (nullable) */
  CwMonitor monitor;
  GString *csv;
  GPtrArray *warnings;
  gboolean partial;
  gulong n_formulas;
} Job;

/* Without --node it is the one node that recodes the field, or else the one Replace node, or else
 * the one read node. */
static gboolean
choose_node (Job *job, CwProject *project, GError **error)
{
  const CwArguments *arguments = job->arguments;
  if (!g_utf8_validate (arguments->field, -1, NULL))
    return cw_fail (error, CW_ERROR_PROJECT, NULL, _ ("Name a column with --field."));
  g_autoptr (GString) ids = g_string_new (NULL);
  guint best = 0, n_best = 0;
  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      if (!cw_node_has_output (node))
        continue;
      g_string_append_printf (ids, "%s%s", ids->len > 0 ? ", " : "", cw_node_get_id (node));
      CwField *field = cw_node_find_field (node, arguments->field);
      guint rank = 1 + cw_node_takes_tables (node) + (field != NULL);
      if (rank < best ||
          (arguments->node != NULL && !g_str_equal (arguments->node, cw_node_get_id (node))))
        continue;
      n_best = rank > best ? 1 : n_best + 1;
      best = rank;
      job->node = node;
      job->field = field;
    }
  return n_best == 1 || cw_fail (error, CW_ERROR_PROJECT, NULL,
                                 _ ("Choose one of these nodes with --node: %s."), ids->str);
}

static CwProgressBar *
watch (Job *job)
{
  return cw_arguments_are_watched (job->arguments) ? cw_progress_bar_new (NULL, &job->monitor)
                                                   : NULL;
}

/* Returns: (transfer full) (nullable) */
static CwValueList *
read_list (Job *job, CwProject *project, CwRecodesFunc recodes, GError **error)
{
  const char *node = cw_node_get_id (job->node);
  const CwFieldOptions *options = job->field != NULL ? cw_field_get_options (job->field) : NULL;
  const char *field =
      options != NULL && options->also == NULL ? options->name : job->arguments->field;

  cw_project_isolate_field (project, node, field);
  CwValueList *list =
      cw_value_list_read (project, node, field, recodes, job->warnings, &job->monitor, error);
  job->partial = list != NULL && list->counts->partial;
  return list;
}

static void
append_cell (Job *job, CwText cell)
{
  cw_csv_append_safe_cell (job->csv, cell, ',');
  job->n_formulas += cw_text_is_live_formula (cell);
}

static void
append_pair (Job *job, const CwValueCount *value, CwText other)
{
  append_cell (job, value->value);
  g_string_append_printf (job->csv, ",%" G_GUINT64_FORMAT ",", value->count);
  append_cell (job, other);
}

static void
append_suggestion (Job *job, const CwSuggestions *suggestions, const CwValueList *list, guint value)
{
  const CwSuggestion *suggestion = cw_suggestions_get (suggestions, list, value);
  gboolean sure = cw_suggestions_get_confidence (suggestions, list, value) == CW_CONFIDENCE_SURE;
  for (guint i = 0; suggestion != NULL && i < suggestion->n; i++)
    {
      const CwCandidate *candidate = &suggestion->candidates[i];
      g_autofree char *why = cw_suggestions_explain (suggestions, candidate);
      guint permille = (guint) (1000 * candidate->score);
      gboolean is_new_value = candidate->row < 0;

      append_pair (job, &list->values[value],
                   is_new_value && suggestions->suggester != NULL ? cw_text (NULL)
                                                                  : candidate->text);
      g_string_append_printf (job->csv, ",%u.%03u,%s,", permille / 1000, permille % 1000,
                              i == 0 && sure ? "true" : "false");
      append_cell (job, is_new_value ? candidate->text : cw_text (NULL));
      g_string_append_c (job->csv, ',');
      append_cell (job, cw_text (why));
      g_string_append_c (job->csv, '\n');
    }
}

static gboolean
suggest (Job *job, CwProject *project, GError **error)
{
  g_autoptr (CwProgressBar) bar = watch (job);
  g_autoptr (CwValueList) list = job->field != NULL ? read_list (job, project, NULL, error) : NULL;
  if (job->field != NULL && list == NULL)
    return FALSE;
  if (list != NULL && list->problem != NULL)
    {
      g_propagate_error (error, g_error_copy (list->problem));
      return FALSE;
    }
  if (list == NULL || !cw_suggestions_suit (list))
    return cw_fail (
        error, CW_ERROR_PROJECT, NULL,
        _ ("No field “%s” matches whole values against a table or rules, so there is nothing to suggest from. “group” needs neither."),
        job->arguments->field);

  g_autoptr (CwSuggestions) suggestions = cw_suggestions_new (list, NULL, &job->monitor, error);
  g_string_append (job->csv, "value,count,same_as,score,sure,replace,why\n");
  for (guint value = 0; suggestions != NULL && value < list->n; value++)
    append_suggestion (job, suggestions, list, value);
  return suggestions != NULL;
}

/* The spelling that names a new group is sure only where a second member is sure too. */
static void
append_group (Job *job, const CwValueCount *values, const CwValueGroup *group)
{
  guint n_sure = 0;
  for (guint i = 0; i < group->n_members; i++)
    n_sure += group->members[i].sure;
  for (guint i = 0; i < group->n_members; i++)
    {
      append_pair (job, &values[group->members[i].value], group->name);
      g_string_append (job->csv, group->members[i].sure && (group->earlier || n_sure > 1)
                                     ? ",true\n"
                                     : ",false\n");
    }
}

static gboolean
group (Job *job, CwProject *project, GError **error)
{
  g_autoptr (CwProgressBar) bar = watch (job);
  g_autoptr (CwValueList) list = read_list (job, project, cw_step_suits_groups, error);
  if (list == NULL)
    return FALSE;
  if (list->problem != NULL)
    cw_problems_add (
        job->warnings, CW_ERROR_WARNING, NULL,
        _ ("The field’s rules could not run, so values that they match may be listed too. %s"),
        list->problem->message);

  g_autoptr (CwValueGroups) groups = cw_value_list_find_groups (list, &job->monitor, error);
  g_string_append (job->csv, "value,count,replace,sure\n");
  for (guint i = 0; groups != NULL && i < groups->n; i++)
    append_group (job, list->values, &groups->groups[i]);
  return groups != NULL;
}

CwExit
cw_field_command (CwProject *project, const CwArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) csv = g_string_new (NULL);
  g_autoptr (GPtrArray) warnings = cw_problems_new ();
  Job job = { arguments, .monitor.n_threads = arguments->threads, .csv = csv,
              .warnings = warnings };
  if (!choose_node (&job, project, &error) ||
      !(arguments->command == CW_COMMAND_GROUP ? group : suggest) (&job, project, &error) ||
      !cw_output_file_save ("-", CW_AUDIENCE_ANYONE, csv->str, csv->len, &error))
    return cw_print_problem (error, FALSE);

  if (job.partial)
    cw_problems_add (
        warnings, CW_ERROR_WARNING, NULL,
        _ ("“%s” has more distinct values than can be counted. The later ones were left out."),
        arguments->field);
  if (job.n_formulas > 0)
    cw_problems_add (
        warnings, CW_ERROR_NOTE, NULL,
        g_dngettext (GETTEXT_PACKAGE,
                     "%lu cell got a ' before it, so that no spreadsheet runs it as a formula.",
                     "%lu cells got a ' before them, so that no spreadsheet runs them as formulas.",
                     job.n_formulas),
        job.n_formulas);
  cw_print_problems (warnings, arguments->quiet);
  return CW_EXIT_DONE;
}
