/* Lays a Replace node's fields and the columns that they add into its output. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-key-labels.h"
#include "cw-limits.h"
#include "plan/cw-plan-field.h"
#include "plan/cw-plan-lineage.h"
#include "plan/cw-split-checks.h"
#include "plan/cw-split.h"
#include "project/cw-column-map.h"

typedef struct
{
  CwPlan *plan;
  CwStream *stream;
  GArray *slots;
  GArray *source_columns;
  GHashTable *said; /* of sets: their addresses with their problems' messages */
} Layout;

static gboolean
is_named (const CwSchema *schema, const char *name)
{
  int column = cw_schema_find (schema, name);
  return column >= 0 && g_str_equal (schema->columns[column].name, name);
}

static gboolean
check_names (const Layout *layout, const CwCompiledField *compiled, GError **error)
{
  const CwStream *stream = layout->stream;
  const CwSchema *input = stream->input->schema;
  if (stream->schema->n_columns + input->n_columns -
          MIN (compiled->step->input_column, input->n_columns) + compiled->names->len >
      CW_MAX_COLUMNS)
    return cw_fail (error, CW_ERROR_LIMIT, "output",
                    _ ("The output is over the limit of 16,384 columns. Add fewer."));

  for (guint i = 0; i < compiled->names->len; i++)
    {
      const char *name = compiled->names->pdata[i];
      guint first = i;
      g_ptr_array_find_with_equal_func (compiled->names, name, g_str_equal, &first);
      if (first == i && !is_named (input, name) && !is_named (stream->schema, name))
        continue;
      if (first == 0 && compiled->step->options->output == CW_OUTPUT_ADD &&
          compiled->step->options->also == NULL)
        return cw_fail (error, CW_ERROR_PROJECT, "output_name",
                        _ ("There is already a column “%s”. Set “%s” to another name."), name,
                        cw_key_label ("output_name"));
      if (compiled->step->splits && i + 1 + compiled->step->options->flag == compiled->names->len)
        return cw_fail (
            error, CW_ERROR_PROJECT, "several",
            _ ("There is already a column “%s”, and a split adds one of that name. Rename it, or leave it out, in the “%s” of a Replace node before this one."),
            name, cw_key_label ("columns"));
      return cw_fail (
          error, CW_ERROR_PROJECT,
          compiled->step->options->flag && i + 1 == compiled->names->len ? "flag" : "usage",
          _ ("There is already a column “%s”. Rename it, or do not add this one."), name);
    }
  return TRUE;
}

static gboolean
check_rows (const CwStream *stream, const CwStep *step, GError **error)
{
  return !step->splits || stream->rows_out == stream->input->rows_out ||
         cw_fail (
             error, CW_ERROR_PROJECT, "several",
             _ ("The fields “%s” and “%s” both split records, and only one field of a node may. Move one to a second Replace node."),
             stream->rows_out->field, step->field);
}

static void
place_column (Layout *layout, guint slot, int source_column)
{
  g_array_append_val (layout->slots, slot);
  g_array_append_val (layout->source_columns, source_column);
}

static void
place_input_column (Layout *layout, guint column, CwValueType type, guint slot)
{
  const CwStream *input = layout->stream->input;
  const CwColumnInfo *info = &input->schema->columns[column];
  cw_schema_add (layout->stream->schema, info->label, info->name, type);
  place_column (layout, slot, input->source_columns[column]);
}

static void
place_step (Layout *layout, CwCompiledField *compiled)
{
  CwStream *stream = layout->stream;
  CwStep *step = g_steal_pointer (&compiled->step);
  g_ptr_array_add (stream->steps, step);
  step->input_slot =
      step->is_new ? stream->origin->n_slots++ : stream->input->slots[step->input_column];
  step->source_column =
      step->is_new ? -1 : cw_stream_trace_column (stream->input, step->input_slot);
  step->rows_in = step->rows_out = stream->input->rows_out;
  if (step->splits)
    stream->rows_out = step->rows_out = step;
  for (guint i = 0; i < step->n_measures; i++)
    step->read_columns[step->n_read + i] = step->measures[i].column;
  step->read_slots = g_new (guint, step->n_read + step->n_measures);
  step->read_slots[0] = step->input_slot;
  for (guint i = 1; i < step->n_read + step->n_measures; i++)
    step->read_slots[i] = stream->input->slots[step->read_columns[i]];
  guint slot = step->first_made_slot = stream->origin->n_slots;
  stream->origin->n_slots += step->n_made;

  gboolean adds = step->options->output == CW_OUTPUT_ADD;
  step->output_column = stream->schema->n_columns + (adds && !step->is_new ? 1 : 0);
  if (adds && !step->is_new)
    place_input_column (layout, step->input_column,
                        stream->input->schema->columns[step->input_column].type, step->input_slot);
  else if (!adds)
    place_input_column (layout, step->input_column, cw_recoder_get_new_type (step->recoder),
                        slot++);
  for (guint i = 0; i < compiled->names->len; i++)
    {
      cw_schema_add (stream->schema, compiled->names->pdata[i], NULL,
                     g_array_index (compiled->types, CwValueType, i));
      place_column (layout, slot++, -1);
    }
}

/* What is wrong with the rules of a set is said once, not for each of its columns. */
static void
drop_repeated_problems (Layout *layout, CwField *set, guint first)
{
  GPtrArray *problems = layout->plan->problems;
  for (guint i = problems->len; i-- > first;)
    if (!g_hash_table_add (
            layout->said,
            g_strdup_printf ("%p %s", (void *) set, ((GError *) problems->pdata[i])->message)))
      g_ptr_array_remove_index (problems, i);
}

static gboolean
place_field (Layout *layout, CwMember member, guint column)
{
  guint n_problems = layout->plan->problems->len;
  CwStream *stream = layout->stream;
  CwCompiledField compiled = { 0 };
  GError *error = NULL;
  gboolean placed = cw_plan_compile_field (layout->plan, stream, member, column, &compiled) &&
                    check_names (layout, &compiled, &error) &&
                    check_rows (stream, compiled.step, &error);
  if (placed)
    place_step (layout, &compiled);
  else
    stream->broken = TRUE;
  if (error != NULL)
    cw_plan_add_problem (layout->plan, error, stream->node, compiled.step->field);
  if (cw_field_get_options (member.field)->also != NULL)
    drop_repeated_problems (layout, member.field, n_problems);
  cw_compiled_field_clear (&compiled);
  return placed;
}

/* Fills in @names, by column, from the node's "columns". A name that a broken field or node has
 * left out is no new problem. */
static gboolean
read_new_names (const CwStream *stream, GVariant *map, const char **names, GError **error)
{
  for (guint i = 0; i < cw_column_map_size (map); i++)
    {
      const char *new_name, *name = cw_name_map_get_at (map, i, &new_name);
      int column =
          cw_schema_require (stream->schema, name, "columns", stream->broken ? NULL : error);
      if (column < 0 && !stream->broken)
        return FALSE;
      if (column >= 0 && names[column] != NULL)
        return cw_fail (error, CW_ERROR_PROJECT, "columns",
                        _ ("The column “%s” is named twice in “%s”. Remove one."),
                        stream->schema->columns[column].name, cw_key_label ("columns"));
      if (column >= 0)
        names[column] = new_name;
    }
  return TRUE;
}

/* Lists in @kept the columns of @schema that it has.
 * Returns: (transfer full) (nullable) */
static CwSchema *
rename_schema (const CwSchema *schema, const char *const *names, guint *kept, GError **error)
{
  g_autoptr (CwSchema) renamed = cw_schema_new (schema->origin, schema->notation);
  for (guint column = 0; column < schema->n_columns; column++)
    {
      const CwColumnInfo *info = &schema->columns[column];
      const char *name = names[column] != NULL ? names[column] : info->name;
      if (names[column] != NULL && *name == '\0')
        continue;
      if (is_named (renamed, name))
        {
          cw_fail (
              error, CW_ERROR_PROJECT, "columns",
              _ ("Two columns of the output would be called “%s”. Rename one in “%s”, or leave it out."),
              name, cw_key_label ("columns"));
          return NULL;
        }
      kept[renamed->n_columns] = column;
      cw_schema_add (renamed, names[column] != NULL ? name : info->label, name, info->type);
    }
  if (renamed->n_columns > 0)
    return g_steal_pointer (&renamed);
  cw_fail (error, CW_ERROR_PROJECT, "columns",
           _ ("“%s” leaves out every column. Keep at least one."), cw_key_label ("columns"));
  return NULL;
}

static void
rename_columns (CwPlan *plan, CwStream *stream, GVariant *map)
{
  g_autofree const char **names = g_new0 (const char *, stream->schema->n_columns);
  g_autofree guint *kept = g_new (guint, stream->schema->n_columns);
  GError *error = NULL;
  CwSchema *renamed = read_new_names (stream, map, names, &error)
                          ? rename_schema (stream->schema, names, kept, &error)
                          : NULL;
  if (renamed == NULL)
    {
      stream->broken = TRUE;
      cw_plan_add_problem (plan, error, stream->node, NULL);
      return;
    }

  stream->recoded_slots = g_memdup2 (stream->slots, stream->schema->n_columns * sizeof (guint));
  for (guint column = 0; column < renamed->n_columns; column++)
    {
      stream->slots[column] = stream->slots[kept[column]];
      stream->source_columns[column] = stream->source_columns[kept[column]];
    }
  stream->recoded = stream->schema;
  stream->schema = renamed;
}

CwStream *
cw_plan_compile_replace (CwPlan *plan, CwReplaceNode *node)
{
  CwStream *input = cw_plan_get_input (plan, CW_NODE (node));
  if (input == NULL)
    return NULL;
  CwStream *stream = cw_stream_new (
      CW_NODE (node), cw_schema_new (input->schema->origin, input->schema->notation), input);
  g_autoptr (GHashTable) said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Layout layout = { plan, stream, g_array_new (FALSE, FALSE, sizeof (guint)),
                    g_array_new (FALSE, FALSE, sizeof (int)), said };

  cw_plan_find_measures (plan, stream);
  g_autoptr (GArray) members = cw_plan_find_members (plan, stream);
  for (guint column = 0; column < members->len; column++)
    {
      CwMember member = g_array_index (members, CwMember, column);
      gboolean placed = member.field != NULL && place_field (&layout, member, column);
      if (!placed && column < input->schema->n_columns)
        place_input_column (&layout, column, input->schema->columns[column].type,
                            input->slots[column]);
    }
  stream->slots = (guint *) g_array_free (layout.slots, FALSE);
  stream->source_columns = (int *) g_array_free (layout.source_columns, FALSE);
  GError *error = NULL;
  if (!cw_stream_divide_measures (stream, &error))
    {
      stream->broken = TRUE;
      cw_plan_add_problem (plan, error, stream->node, NULL);
    }
  cw_stream_place_measures (stream);
  if (cw_column_map_size (cw_replace_node_get_columns (node)) > 0)
    rename_columns (plan, stream, cw_replace_node_get_columns (node));
  cw_plan_check_splits (plan, stream);
  cw_part_append_fingerprint (CW_PART (node), stream->key, NULL);
  for (guint column = 0; column < stream->schema->n_columns; column++)
    g_string_append_printf (stream->key, "\n%d%s", stream->schema->columns[column].type,
                            stream->schema->columns[column].name);
  return stream;
}
