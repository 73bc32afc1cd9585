#include "editors/file/cw-file-jobs.h"

#include "io/bytes/cw-encoding-samples.h"
#include "io/cw-formats.h"
#include "project/cw-column-moves.h"
#include "project/cw-paths.h"

typedef struct
{
  char *path;
  char *schema;
  CwContents contents;
} Listing;

static void
listing_free (gpointer data)
{
  Listing *listing = data;
  g_strfreev (listing->contents.tables);
  g_strfreev (listing->contents.schemas);
  g_free (listing->path);
  g_free (listing->schema);
  g_free (listing);
}

/* What goes wrong here goes wrong in the preview too, which says so. */
static void
list_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Listing *listing = data;
  CwReadOptions options = CW_READ_OPTIONS_DEFAULT;
  options.schema = listing->schema;
  listing->contents.tables = cw_formats_list_tables (listing->path, &options, cancellable, NULL);
  const CwFormatClass *format = cw_formats_find_reader (listing->path, &options);
  if (listing->contents.tables != NULL && format->list_schemas != NULL)
    listing->contents.schemas = format->list_schemas (listing->path, cancellable, NULL);
  g_task_return_pointer (task, &listing->contents, NULL);
}

void
cw_list_contents_async (const char *path, const char *schema, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Listing listing = { g_strdup (path), g_strdup (schema) };
  g_task_set_task_data (task, g_memdup2 (&listing, sizeof listing), listing_free);
  g_task_run_in_thread (task, list_thread);
}

const CwContents *
cw_list_contents_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

static void
sample_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  g_task_return_pointer (task, cw_list_encoding_samples (path, cancellable),
                         (GDestroyNotify) g_array_unref);
}

void
cw_sample_encodings_async (const char *path, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  g_task_set_task_data (task, g_strdup (path), g_free);
  g_task_run_in_thread (task, sample_thread);
}

GArray *
cw_sample_encodings_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

typedef struct
{
  CwProject *snapshot;
  CwReadNode *node; /* of the snapshot */
  CwSchema *before, *after;
} Turn;

static void
turn_free (gpointer data)
{
  Turn *turn = data;
  g_clear_pointer (&turn->before, cw_schema_unref);
  g_clear_pointer (&turn->after, cw_schema_unref);
  g_object_unref (turn->snapshot);
  g_free (turn);
}

static CwSchema *
read_columns (const Turn *turn, gboolean header)
{
  CwReadOptions options = *cw_read_node_get_options (turn->node);
  options.header = header;
  g_autofree char *path = cw_project_resolve_path (turn->snapshot, options.path);
  g_autoptr (CwSource) source =
      cw_source_open (path, &options, &(CwSourceNeeds){ .enough_rows = 1 }, NULL, NULL);
  return source != NULL ? cw_schema_ref (source->schema) : NULL;
}

static void
turn_thread (GTask *task, gpointer document, gpointer data, GCancellable *cancellable)
{
  Turn *turn = data;
  gboolean header = cw_read_node_get_options (turn->node)->header;
  turn->before = read_columns (turn, !header);
  turn->after = read_columns (turn, header);
  g_task_return_boolean (task, TRUE);
}

static void
turned_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  CwDocument *document = CW_DOCUMENT (source);
  CwProject *project = cw_document_get_project (document);
  const Turn *turn = g_task_get_task_data (G_TASK (result));
  CwNode *node = cw_project_find_node (project, cw_node_get_id (CW_NODE (turn->node)));

  if (CW_IS_READ_NODE (node) && turn->before != NULL && turn->after != NULL &&
      cw_read_node_get_options (CW_READ_NODE (node))->header ==
          cw_read_node_get_options (turn->node)->header)
    cw_project_follow_columns (project, node, turn->before, turn->after, NULL);
  cw_history_end_group (cw_document_get_history (document));
}

void
cw_follow_header (CwDocument *document, CwReadNode *node)
{
  if (!cw_path_is_local (cw_node_get_path (CW_NODE (node))))
    return;
  Turn *turn = g_new0 (Turn, 1);
  turn->snapshot = cw_project_copy (cw_document_get_project (document));
  turn->node =
      CW_READ_NODE (cw_project_find_node (turn->snapshot, cw_node_get_id (CW_NODE (node))));

  g_autoptr (GTask) task = g_task_new (document, NULL, turned_cb, NULL);
  g_task_set_task_data (task, turn, turn_free);
  cw_history_begin_group (cw_document_get_history (document));
  g_task_run_in_thread (task, turn_thread);
}
