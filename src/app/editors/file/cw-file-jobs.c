#include "editors/file/cw-file-jobs.h"

#include "io/bytes/cw-encoding-samples.h"
#include "io/cw-formats.h"
#include "project/cw-column-moves.h"
#include "project/cw-paths.h"

void
cw_contents_clear (gpointer data)
{
  CwContents *contents = data;
  g_strfreev (contents->tables);
  g_strfreev (contents->schemas);
  g_free (contents->path);
  g_free (contents->schema);
}

/* What goes wrong here goes wrong in the preview too, which says so. */
void
cw_contents_list (CwTask *task)
{
  CwContents *contents = task->data;
  GCancellable *cancellable = task->monitor.cancellable;
  CwReadOptions options = CW_READ_OPTIONS_DEFAULT;
  options.schema = contents->schema;
  contents->tables = cw_formats_list_tables (contents->path, &options, cancellable, NULL);
  const CwFormatClass *format = cw_formats_find_reader (contents->path, &options);
  if (contents->tables != NULL && format->list_schemas != NULL)
    contents->schemas = format->list_schemas (contents->path, cancellable, NULL);
}

void
cw_sample_encodings (CwTask *task)
{
  GCancellable *cancellable = task->monitor.cancellable;
  CwReadOptions options =
      *cw_read_node_get_options (CW_READ_NODE (cw_project_find_node (task->project, task->data)));
  g_autofree char *path = cw_project_resolve_path (task->project, options.path);
  g_autoptr (GPtrArray) files = cw_formats_list_files (path, &options);

  options.source_column = NULL;
  for (guint i = 0; i < files->len && task->result == NULL; i++)
    if (cw_formats_find_reader (files->pdata[i], &options)->keys & CW_KEYS_TEXT)
      {
        g_autoptr (GArray) samples = cw_list_encoding_samples (files->pdata[i], cancellable);
        if (samples->len > 0)
          task->result = g_steal_pointer (&samples);
      }
}

typedef struct
{
  char *node;
  gboolean header;
  CwSchema *before, *after;
} HeaderChange;

static void
header_change_clear (gpointer data)
{
  HeaderChange *change = data;
  g_clear_pointer (&change->before, cw_schema_unref);
  g_clear_pointer (&change->after, cw_schema_unref);
  g_free (change->node);
}

static CwSchema *
read_columns (CwProject *project, const char *id, gboolean header)
{
  CwReadOptions options =
      *cw_read_node_get_options (CW_READ_NODE (cw_project_find_node (project, id)));
  options.header = header;
  g_autofree char *path = cw_project_resolve_path (project, options.path);
  g_autoptr (CwSource) source =
      cw_source_open (path, &options, &(CwSourceNeeds){ .enough_rows = 1 }, NULL, NULL);
  return source != NULL ? cw_schema_ref (source->schema) : NULL;
}

static void
read_both_ways (CwTask *task)
{
  HeaderChange *change = task->data;
  change->before = read_columns (task->project, change->node, !change->header);
  change->after = read_columns (task->project, change->node, change->header);
}

static void
columns_read_cb (gpointer document, CwTask *task)
{
  CwProject *project = cw_document_get_project (document);
  const HeaderChange *change = task->data;
  CwNode *node = cw_project_find_node (project, change->node);

  if (CW_IS_READ_NODE (node) && change->before != NULL && change->after != NULL &&
      cw_read_node_get_options (CW_READ_NODE (node))->header == change->header)
    cw_project_follow_columns (project, node, change->before, change->after, NULL);
  cw_history_end_group (cw_document_get_history (document));
}

void
cw_follow_header (CwDocument *document, CwReadNode *node)
{
  static const CwTaskType type = { read_both_ways, columns_read_cb, header_change_clear,
                                   sizeof (HeaderChange) };
  if (!cw_path_is_local (cw_node_get_path (CW_NODE (node))))
    return;
  cw_history_begin_group (cw_document_get_history (document));
  cw_task_start (NULL, &type, document, cw_document_get_project (document),
                 &(HeaderChange){ g_strdup (cw_node_get_id (CW_NODE (node))),
                                  cw_read_node_get_options (node)->header });
}
