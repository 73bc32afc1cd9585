/* Finds the input's column for each name in a Replace node's fields. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "match/cw-match-kind.h"
#include "plan/cw-plan-field.h"

static void
refuse_new_field (CwPlan *plan, CwStream *stream, const char *name)
{
  GError *error = NULL;
  stream->broken = TRUE;
  if (stream->input->broken)
    return;
  cw_schema_require (stream->input->schema, name, "name", &error);
  /* Translators: a setting and its value. */
  g_autofree char *way_out =
      g_strdup_printf (_ ("To make it a new column, set “%s” to “%s”."), cw_key_label ("output"),
                       cw_key_value_label ("output", "add"));
  cw_error_append (error, way_out);
  cw_error_add_fix (error, _ ("Add the Column"), "output", NULL, "add");
  cw_plan_add_problem (plan, error, stream->node, name);
}

static void
refuse_repeat (CwPlan *plan, CwStream *stream, CwMember first, CwMember second)
{
  const char *name = cw_field_name_column (cw_field_get_options (second.field), second.index);
  GError *error = NULL;
  if (first.index > 0 || second.index > 0)
    cw_fail (
        &error, CW_ERROR_PROJECT, "also",
        _ ("The column “%s” would be replaced twice. Take it out of “%s”, or move it to a second Replace node."),
        name, cw_key_label ("also"));
  else
    cw_fail (
        &error, CW_ERROR_PROJECT, "name",
        _ ("The fields “%s” and “%s” are the same column. Remove one, or move it to a second Replace node."),
        cw_field_get_options (first.field)->name, name);
  cw_plan_add_problem (plan, error, stream->node, name);
}

static void
find_member (CwPlan *plan, CwStream *stream, CwMember member, GArray *members)
{
  const CwFieldOptions *options = cw_field_get_options (member.field);
  const char *name = cw_field_name_column (options, member.index);
  if (options->match == CW_MATCH_CONDITIONS && cw_schema_find (stream->input->schema, name) < 0)
    {
      if (cw_field_may_be_new (options))
        g_array_append_val (members, member);
      else
        refuse_new_field (plan, stream, name);
      return;
    }
  int column = cw_plan_require_column (plan, stream->input, name, "name", stream->node, name);
  CwMember *place = column >= 0 ? &g_array_index (members, CwMember, column) : NULL;
  if (place != NULL && place->field == NULL)
    {
      *place = member;
      return;
    }
  stream->broken = TRUE;
  if (place != NULL)
    refuse_repeat (plan, stream, *place, member);
}

static void
refuse_output_name (CwPlan *plan, CwStream *stream, const char *field)
{
  GError *error = NULL;
  stream->broken = TRUE;
  cw_fail (
      &error, CW_ERROR_PROJECT, "output_name",
      _ ("“%s” cannot go with “%s”, since each column needs a name of its own. Clear it, and rename the columns in “%s”."),
      cw_key_label ("output_name"), cw_key_label ("also"), cw_key_label ("columns"));
  cw_error_add_fix (error, _ ("Clear the Name"), "output_name", NULL, "");
  cw_plan_add_problem (plan, error, stream->node, field);
}

GArray *
cw_plan_find_members (CwPlan *plan, CwStream *stream)
{
  CwReplaceNode *node = CW_REPLACE_NODE (stream->node);
  GArray *members = g_array_new (FALSE, TRUE, sizeof (CwMember));
  g_array_set_size (members, stream->input->schema->n_columns);
  for (guint i = 0, n = cw_replace_node_get_n_fields (node); i < n; i++)
    {
      CwField *field = cw_replace_node_get_field (node, i);
      const CwFieldOptions *options = cw_field_get_options (field);
      guint n_columns = plan->first_of_sets == stream->node ? 1 : cw_field_count_columns (options);
      if (options->method == CW_METHOD_NONE)
        continue;
      if (options->also != NULL && options->output_name != NULL)
        refuse_output_name (plan, stream, options->name);
      else
        for (guint k = 0; k < n_columns; k++)
          find_member (plan, stream, (CwMember){ field, k }, members);
    }
  return members;
}
