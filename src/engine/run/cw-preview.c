#include "run/cw-preview.h"

#include "cw-error.h"
#include "cw-limits.h"
#include "io/cw-source-part.h"
#include "plan/cw-fixes.h"
#include "plan/cw-memory-pass.h"
#include "project/cw-graph.h"
#include "project/cw-node-format.h"
#include "project/edits/cw-table-edits.h"
#include "run/cw-report-private.h"

/* Up to these, a preview looks for a fault in a folder's files beyond its own rows. */
#define MOST_FILES_OPENED 1000
#define MOST_BYTES_OPENED (32 * CW_MIB)

G_DEFINE_BOXED_TYPE (CwPreview, cw_preview, cw_preview_ref, cw_preview_unref)

CwPreview *
cw_preview_ref (CwPreview *preview)
{
  return g_atomic_rc_box_acquire (preview);
}

static void
preview_clear (gpointer data)
{
  CwPreview *preview = data;
  g_clear_pointer (&preview->input, cw_table_unref);
  g_clear_pointer (&preview->output, cw_table_unref);
  g_clear_pointer (&preview->passed_on, cw_table_unref);
  for (guint i = 0; i < preview->n_ports; i++)
    g_clear_pointer (&preview->ports[i], cw_table_unref);
  g_free (preview->ports);
  g_ptr_array_unref (preview->table_edits);
  g_ptr_array_unref (preview->fields);
  g_ptr_array_unref (preview->problems);
}

void
cw_preview_unref (CwPreview *preview)
{
  g_atomic_rc_box_release_full (preview, preview_clear);
}

const CwFieldPreview *
cw_preview_find_field (const CwPreview *preview, guint input_column)
{
  for (guint i = 0; i < preview->fields->len; i++)
    if (((CwFieldPreview *) preview->fields->pdata[i])->input_column == input_column)
      return preview->fields->pdata[i];
  return NULL;
}

/* What the node before has passed on is now the input. */
static void
step_on (CwPreview *preview)
{
  g_clear_pointer (&preview->input, cw_table_unref);
  g_clear_pointer (&preview->output, cw_table_unref);
  preview->input = g_steal_pointer (&preview->passed_on);
  g_ptr_array_set_size (preview->fields, 0);
}

static void
recode (CwPlan *plan, CwStream *stream, CwPreview *preview)
{
  g_autoptr (GPtrArray) problems = cw_problems_new ();
  g_autoptr (CwTable) input = g_steal_pointer (&preview->input);
  CwNodeRows rows = cw_stream_run_in_memory (stream, input, problems, plan->cancellable);
  preview->input = rows.input;
  preview->output = rows.output;
  preview->passed_on = rows.passed_on;
  g_ptr_array_unref (preview->fields);
  preview->fields = rows.fields;
  for (guint i = 0; i < preview->fields->len; i++)
    {
      const CwFieldStats *stats = ((CwFieldPreview *) preview->fields->pdata[i])->stats;
      cw_field_stats_check_currencies (stats, problems);
      cw_field_stats_check_measures (stats, problems);
    }
  cw_plan_add_problems (plan, problems, stream->node, NULL);
}

/* Text is opened by its first lines, but a workbook by all of its strings. */
static gboolean
is_quick_to_open (CwPlan *plan, const CwStream *origin)
{
  guint n = cw_source_count_parts (origin->source);
  return n > 1 && n <= MOST_FILES_OPENED &&
         (origin->source->size <= MOST_BYTES_OPENED ||
          cw_node_find_key_groups (plan->project, origin->node) & (CW_KEYS_CSV | CW_KEYS_WIDTHS));
}

/* Leaves @preview with the input, output and fields of @stream. */
static void
follow (CwPlan *plan, CwStream *stream, guint max_rows, CwPreview *preview)
{
  if (stream->input == NULL)
    {
      g_autoptr (CwCached) head = cw_plan_read_head (plan, stream, max_rows);
      preview->dialect = stream->source->dialect;
      preview->complete = head != NULL && head->complete;
      preview->output = head != NULL ? cw_table_ref (head->value) : NULL;
      preview->passed_on = head != NULL ? cw_table_ref (head->value) : NULL;
      if (!preview->complete && max_rows >= CW_PREVIEW_ROWS && is_quick_to_open (plan, stream))
        cw_plan_check_parts (plan, stream);
      return;
    }

  follow (plan, stream->input, max_rows, preview);
  if (preview->output == NULL)
    return;
  step_on (preview);
  recode (plan, stream, preview);
}

static void
add_ports (CwPlan *plan, CwReplaceNode *node, CwPreview *preview)
{
  preview->n_ports = cw_replace_node_get_n_ports (node);
  preview->ports = g_new0 (CwTable *, preview->n_ports);
  for (guint i = 0; i < preview->n_ports; i++)
    {
      CwTable *table = cw_plan_get_port_table (plan, cw_replace_node_get_port (node, i));
      preview->ports[i] = table != NULL ? cw_table_ref (table) : NULL;
      cw_problems_propose_usages (preview->problems, node, i, table, preview->input);
    }
}

static CwPreview *
start_preview (CwPlan *plan)
{
  CwPreview *preview = g_atomic_rc_box_new0 (CwPreview);
  preview->fields = g_ptr_array_new ();
  preview->problems = g_ptr_array_ref (plan->problems);
  preview->dialect.newline = "\n";
  GPtrArray *edits = cw_project_get_table_edits (plan->project);
  preview->table_edits = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < edits->len; i++)
    g_ptr_array_add (preview->table_edits, cw_table_edits_copy (edits->pdata[i]));
  return preview;
}

/* Returns: (transfer full): @rows of @stream, with the source's own columns first */
static CwTable *
put_added_last (const CwTable *rows, const CwStream *stream)
{
  g_autoptr (CwSchema) schema = cw_schema_new (rows->schema->origin, rows->schema->notation);
  g_autofree CwColumn **columns = g_new (CwColumn *, rows->schema->n_columns);

  for (int added = FALSE; added <= TRUE; added++)
    for (guint i = 0; i < rows->schema->n_columns; i++)
      if ((i >= stream->schema->n_columns || stream->source_columns[i] < 0) == added)
        {
          const CwColumnInfo *info = &rows->schema->columns[i];

          columns[schema->n_columns] = cw_column_ref (rows->columns[i]);
          cw_schema_add (schema, info->label, info->name, info->type);
        }

  return cw_table_new (schema, columns, rows->lines);
}

static gboolean
comes_from (CwProject *project, CwNode *node, CwNode *source)
{
  for (guint n = cw_project_get_n_nodes (project); n > 0 && node != NULL && node != source; n--)
    node = cw_project_get_source (project, node, CW_DATA_PORT);
  return node == source;
}

/* Whether the rows of @node go to an output that puts added columns last. */
static gboolean
feeds_sink_that_adds_last (CwPlan *plan, CwNode *node)
{
  guint n_problems = plan->problems->len;
  gboolean found = FALSE;

  for (guint i = 0; i < cw_project_get_n_nodes (plan->project) && !found; i++)
    {
      CwNode *writer = cw_project_get_node (plan->project, i);
      if (cw_node_has_output (writer) || !comes_from (plan->project, writer, node) ||
          !(cw_node_guess_key_groups (plan->project, writer) & CW_KEYS_SHEETS))
        continue;

      g_autoptr (CwTarget) target = cw_plan_make_target (plan, CW_WRITE_NODE (writer));
      found = target != NULL && target->first->sink->adds_last;
    }
  /* Those of the nodes that follow are no part of this preview. */
  g_ptr_array_set_size (plan->problems, (int) n_problems);
  return found;
}

static gboolean
adds_columns (const CwPreview *preview)
{
  return preview->input != NULL && preview->output != NULL &&
         preview->output->schema->n_columns > preview->input->schema->n_columns;
}

static void
preview_node (CwPlan *plan, CwNode *node, guint max_rows, CwPreview *preview)
{
  gboolean writes = !cw_node_has_output (node);
  g_autoptr (CwTarget) target = writes ? cw_plan_make_target (plan, CW_WRITE_NODE (node)) : NULL;
  CwStream *stream = writes ? cw_plan_get_input (plan, node) : cw_plan_get_stream (plan, node);
  if (stream != NULL)
    follow (plan, stream, max_rows, preview);
  if (cw_node_takes_tables (node))
    add_ports (plan, CW_REPLACE_NODE (node), preview);
  else
    preview->key_groups = cw_node_find_key_groups (plan->project, node);
  if (!writes && adds_columns (preview))
    preview->adds_last = feeds_sink_that_adds_last (plan, node);
  if (writes && preview->output != NULL)
    {
      step_on (preview);
      if (target != NULL && target->first->sink->adds_last)
        {
          g_autoptr (CwTable) in_place = preview->input;
          preview->input = put_added_last (in_place, stream);
        }
      preview->output = cw_table_ref (preview->input);
      preview->passed_on = cw_table_ref (preview->input);
    }
}

CwPreview *
cw_preview_new (CwProject *project, CwCache *cache, const char *node, guint max_rows,
                GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CW_IS_PROJECT (project), NULL);
  g_autoptr (CwPlan) plan = cw_plan_new (project, cache, CW_PLAN_NO_STDIN, cancellable);
  g_autoptr (CwPreview) preview = start_preview (plan);
  if (cw_project_find_node (project, node) != NULL)
    preview_node (plan, cw_project_find_node (project, node), max_rows, preview);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&preview);
}

CwPreview *
cw_preview_new_of_rows (CwProject *project, CwCache *cache, const char *node, CwTable *input,
                        GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CW_IS_PROJECT (project), NULL);
  g_autoptr (CwPlan) plan = cw_plan_new (project, cache, CW_PLAN_NO_STDIN, cancellable);
  g_autoptr (CwPreview) preview = start_preview (plan);
  CwNode *found = cw_project_find_node (project, node);
  gboolean recodes = found != NULL && cw_node_takes_tables (found);
  CwStream *stream = recodes ? cw_plan_get_stream (plan, found) : NULL;
  if (stream != NULL)
    {
      /* The rows may have been read when the columns had other types. */
      CwSchema *schema = stream->input->schema;
      guint n = input->schema->n_columns;
      gboolean ends_in_field =
          n > 0 && cw_schema_find (schema, input->schema->columns[n - 1].name) < 0 &&
          cw_node_find_field (found, input->schema->columns[n - 1].name) != NULL;
      gboolean fits = n == schema->n_columns || (ends_in_field && n == schema->n_columns + 1);
      for (guint i = 0; fits && i < schema->n_columns; i++)
        cw_column_ref (input->columns[i]);
      preview->input =
          cw_table_new (schema, fits ? input->columns : NULL, fits ? input->lines : NULL);
      preview->complete = TRUE;
      recode (plan, stream, preview);
    }
  if (recodes)
    add_ports (plan, CW_REPLACE_NODE (found), preview);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&preview);
}
