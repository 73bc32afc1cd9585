/* The rows that a plan holds in memory: replacement tables, and the first rows of the data. */

#include "cw-error.h"
#include "cw-limits.h"
#include "io/cw-source-load.h"
#include "io/cw-source-part.h"
#include "plan/cw-memory-pass.h"

typedef struct
{
  CwPlan *plan;
  CwStream *stream;
  guint max_rows;
  CwTable *input;
} Load;

static void
build_table (CwCached *entry, gpointer data)
{
  const Load *load = data;
  entry->destroy = (GDestroyNotify) cw_table_unref;
  if (load->input == NULL)
    entry->value = cw_source_load (load->stream->source, load->max_rows, &entry->complete,
                                   entry->problems, load->plan->cancellable);
  else
    {
      g_auto (CwNodeRows) rows = cw_stream_run_in_memory (load->stream, load->input,
                                                          entry->problems, load->plan->cancellable);
      entry->value = cw_table_ref (rows.passed_on);
      entry->complete = entry->problems->len == 0;
    }
}

/* A short sample has an owner of its own, and so does not push out the preview's rows. */
static char *
name_owner (const char *kind, const CwStream *stream, guint max_rows)
{
  return g_strdup_printf ("%s %u\n%s", kind, max_rows, cw_node_get_id (stream->node));
}

static CwCached *
obtain (Load *load, const char *kind, const char *contents, CwCacheBuild build)
{
  g_autofree char *owner = name_owner (kind, load->stream, load->max_rows);
  g_autofree char *key = g_strdup_printf ("%s %u %s", kind, load->max_rows, contents);
  return cw_cache_obtain (load->plan->cache, owner, key, build, load, load->plan->cancellable);
}

static CwCached *
obtain_table (Load *load, guint64 input_serial, CwCacheBuild build)
{
  const char *id = load->input != NULL ? cw_node_get_id (load->stream->node) : "";
  g_autofree char *contents =
      g_strdup_printf ("%" G_GUINT64_FORMAT " %s %s", input_serial, id, load->stream->key->str);
  CwCached *entry = obtain (load, "table", contents, build);
  if (entry != NULL)
    cw_plan_add_problems (load->plan, entry->problems, load->stream->node, NULL);
  return entry;
}

/* A new type or notation gives the same cells a new schema, without reading them again. */
static void
build_head (CwCached *entry, gpointer data)
{
  CwStream *stream = ((Load *) data)->stream;
  g_autofree char *contents = g_strndup (stream->key->str, stream->cells_key_len);
  g_autoptr (CwCached) cells = obtain (data, "cells", contents, build_table);
  if (cells == NULL)
    return;

  const CwTable *table = cells->value;
  for (guint i = 0; i < table->schema->n_columns; i++)
    cw_column_ref (table->columns[i]);
  entry->value = cw_table_new (stream->schema, table->columns, table->lines);
  entry->destroy = cells->destroy;
  entry->complete = cells->complete;
  for (guint i = 0; i < cells->problems->len; i++)
    g_ptr_array_add (entry->problems, g_error_copy (cells->problems->pdata[i]));
}

CwCached *
cw_plan_read_head (CwPlan *plan, CwStream *origin, guint max_rows)
{
  return obtain_table (&(Load){ plan, origin, MAX (max_rows, 1) }, 0, build_head);
}

void
cw_plan_keep_head (CwPlan *plan, CwStream *origin)
{
  g_autofree char *table = name_owner ("table", origin, CW_PREVIEW_ROWS);
  g_autofree char *cells = name_owner ("cells", origin, CW_PREVIEW_ROWS);
  cw_cache_keep (plan->cache, table);
  cw_cache_keep (plan->cache, cells);
}

static void
open_parts (CwCached *entry, gpointer data)
{
  const Load *load = data;
  CwSource *source = load->stream->source;
  GError *error = NULL;
  for (guint i = 1; i < cw_source_count_parts (source) && error == NULL; i++)
    {
      g_auto (CwSourcePart) part = { 0 };
      if (!cw_source_open_part (source, i, &part, load->plan->cancellable, &error))
        g_ptr_array_add (entry->problems, error);
    }
}

void
cw_plan_check_parts (CwPlan *plan, CwStream *origin)
{
  if (cw_source_count_parts (origin->source) < 2)
    return;
  g_autoptr (CwCached) entry =
      obtain (&(Load){ plan, origin }, "parts", origin->key->str, open_parts);
  if (entry != NULL)
    cw_plan_add_problems (plan, entry->problems, origin->node, NULL);
}

/* Returns: (transfer none) (nullable): NULL unless the table is whole */
static CwCached *
get_whole_table (CwPlan *plan, CwStream *stream)
{
  if (stream->table == NULL && stream->input == NULL)
    stream->table = obtain_table (&(Load){ plan, stream }, 0, build_table);
  else if (stream->table == NULL)
    {
      const CwCached *input = get_whole_table (plan, stream->input);
      if (input != NULL)
        stream->table =
            obtain_table (&(Load){ plan, stream, 0, input->value }, input->serial, build_table);
    }
  return stream->table != NULL && stream->table->complete ? stream->table : NULL;
}

CwTable *
cw_plan_get_port_table (CwPlan *plan, CwPort *port)
{
  CwNode *node = cw_project_find_node (plan->project, cw_port_get_input (port));
  CwStream *stream = cw_plan_get_stream (plan, node);
  const CwCached *entry = stream != NULL ? get_whole_table (plan, stream) : NULL;
  return entry != NULL ? entry->value : NULL;
}
