#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "plan/cw-demand.h"
#include "plan/cw-plan.h"
#include "project/edits/cw-edited-file.h"

/* Of a wider table only the window, which shows it, loads the columns that no rule uses. */
#define MOST_COLUMNS_ALL_LOADED 256

static gboolean
take_stdin (CwPlan *plan, GError **error)
{
  if (plan->flags & CW_PLAN_NO_STDIN)
    return cw_fail (error, CW_ERROR_UNFINISHED, "path",
                    _ ("Only the command line can read standard input. Choose a file."));
  if (plan->stdin_taken)
    return cw_fail (error, CW_ERROR_PROJECT, "path",
                    _ ("Only one node can read standard input. Point the other at a file."));
  plan->stdin_taken = TRUE;
  return TRUE;
}

static void
mark_demanded (CwPlan *plan, CwSource *source, const CwDemand *demand)
{
  source->demanded = g_new0 (gboolean, source->schema->n_columns);
  for (char **name = (char **) demand->columns->pdata; *name != NULL; name++)
    {
      int column = cw_schema_find (source->schema, *name);
      if (column >= 0)
        source->demanded[column] = TRUE;
    }
  source->only_demanded = demand->as_table && !(plan->flags & CW_PLAN_NO_STDIN) &&
                          source->schema->n_columns > MOST_COLUMNS_ALL_LOADED;
}

static CwSource *
open_source (CwPlan *plan, CwReadNode *node, GError **error)
{
  const CwReadOptions *options = cw_read_node_get_options (node);
  if (options->path == NULL)
    {
      cw_fail (error, CW_ERROR_UNFINISHED, "path", _ ("No file is chosen. Choose one to read."));
      return NULL;
    }
  g_autofree char *path = cw_project_resolve_path (plan->project, options->path);
  if (g_str_equal (path, "-") && !take_stdin (plan, error))
    return NULL;

  g_auto (CwDemand) demand = { 0 };
  cw_demand_init (&demand, plan->project, node);
  CwSourceNeeds needs = {
    .wanted = (const char *const *) demand.columns->pdata,
    .rewindable = demand.as_table,
    .enough_rows = demand.as_table || (plan->flags & CW_PLAN_WHOLE_FILES) ? 0 : CW_PREVIEW_ROWS,
  };
  CwSource *source =
      cw_project_open_source (plan->project, path, options, &needs, plan->cancellable, error);
  if (source == NULL)
    return NULL;
  mark_demanded (plan, source, &demand);

  /* The window's own pages show that; a run's report outlasts them. */
  g_autoptr (GPtrArray) unsaved = cw_project_list_unsaved_tables (plan->project, path);
  if (unsaved->len > 0 && !(plan->flags & CW_PLAN_NO_STDIN))
    cw_error_locate (cw_problems_add (plan->problems, CW_ERROR_NOTE, NULL,
                                      _ ("%s was read with your changes, which are not saved yet."),
                                      source->origin.name),
                     cw_node_get_id (CW_NODE (node)), NULL);
  return source;
}

/* One fix forgets the types of all the missing columns. It goes with the first of their errors. */
static void
set_types (CwPlan *plan, CwReadNode *node, CwStream *stream)
{
  g_autoptr (GPtrArray) errors = cw_problems_new ();
  for (guint i = 0; i < cw_read_node_get_n_types (node); i++)
    {
      CwValueType type = CW_VALUE_TEXT;
      GError *error = NULL;
      const char *name = cw_read_node_get_type_at (node, i, &type);
      int column = cw_schema_require (stream->schema, name, "types", &error);
      if (column >= 0)
        {
          stream->schema->columns[column].type = type;
          continue;
        }
      g_ptr_array_add (errors, error);
      cw_error_add_fix (errors->pdata[0], errors->len == 1 ? _ ("Forget Missing Columns") : NULL,
                        "types", name, NULL);
    }
  cw_plan_add_problems (plan, errors, stream->node, NULL);
}

/* Every key counts unless it is listed here, so that a new one cannot be forgotten. */
static void
make_key (CwPlan *plan, CwStream *stream)
{
  static const char *const leave_cells_alone[] = {
    "types", "thousands", "date_order", "first_year", "serial_dates", "language", "decimal", NULL
  };
  const CwSource *source = stream->source;
  if (source->stamp == NULL)
    g_string_printf (stream->key, "once %" G_GUINT64_FORMAT, cw_cache_mark (plan->cache));
  else
    g_string_printf (stream->key, "%zu %s", strlen (source->stamp), source->stamp);
  cw_part_append_fingerprint (CW_PART (stream->node), stream->key, leave_cells_alone);

  /* What was found depends on the columns that the project names, too. */
  g_string_append_printf (stream->key, " %d %u %u ", source->dialect.delimiter,
                          source->dialect.skip, source->schema->n_columns);
  for (guint i = 0; source->only_demanded && i < source->schema->n_columns; i++)
    g_string_append_c (stream->key, '0' + source->demanded[i]);
  stream->cells_key_len = stream->key->len;
  cw_part_append_fingerprint (CW_PART (stream->node), stream->key, NULL);
}

CwStream *
cw_plan_compile_read (CwPlan *plan, CwReadNode *node)
{
  GError *error = NULL;
  CwSource *source = open_source (plan, node, &error);
  if (source == NULL)
    {
      cw_plan_add_problem (plan, error, CW_NODE (node), NULL);
      return NULL;
    }

  CwStream *stream = cw_stream_new (CW_NODE (node), cw_schema_ref (source->schema), NULL);
  stream->source = source;
  stream->n_slots = source->schema->n_columns;
  stream->slots = g_new (guint, stream->n_slots);
  stream->source_columns = g_new (int, stream->n_slots);
  for (guint i = 0; i < stream->n_slots; i++)
    stream->source_columns[i] = stream->slots[i] = i;
  set_types (plan, node, stream);
  make_key (plan, stream);

  g_autoptr (GPtrArray) remarks = cw_problems_new ();
  cw_source_remark (source, remarks);
  cw_plan_add_problems (plan, remarks, stream->node, NULL);
  return stream;
}
