#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "cw-limits.h"
#include "document/cw-file-names.h"
#include "document/cw-memo.h"
#include "document/cw-open.h"
#include "project/cw-graph.h"
#include "run/cw-preview.h"
#include "suggest/cw-type-advice.h"
#include "suggest/cw-usage-advice.h"
#include "window/cw-examples.h"

/* Advice looks at no more than this many cells, so that a wide file opens as fast as a narrow. */
#define SAMPLE_CELLS 200000
#define PROBE_ROWS 200

static CwPreview *
sample (CwProject *project, CwCache *cache, CwNode *node, GCancellable *cancellable, GError **error)
{
  const char *id = cw_node_get_id (node);
  g_autoptr (CwPreview) probe = cw_preview_new (project, cache, id, PROBE_ROWS, cancellable, error);
  guint n_rows;

  if (probe == NULL || probe->complete || probe->output == NULL)
    return g_steal_pointer (&probe);
  n_rows = MIN (SAMPLE_CELLS / MAX (probe->output->schema->n_columns, 1), CW_PREVIEW_ROWS);
  if (n_rows <= PROBE_ROWS)
    return g_steal_pointer (&probe);
  return cw_preview_new (project, cache, id, n_rows, cancellable, error);
}

static void
suggest_types (CwNode *node, const CwTable *rows)
{
  for (guint column = 0; rows != NULL && column < rows->schema->n_columns; column++)
    {
      CwValueType type = cw_suggest_type (rows, column);

      if (type != CW_VALUE_TEXT && rows->schema->columns[column].type == CW_VALUE_TEXT)
        cw_read_node_set_column_type (CW_READ_NODE (node), rows->schema, column, type);
    }
}

/* A pipe or a device could be read only once, and the window reads its data many times. */
static gboolean
require_file (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return cw_fail (error, CW_ERROR_MISSING_FILE, NULL, _ ("There is no file “%s”."), name);
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return cw_fail (error, CW_ERROR_FILE, NULL, _ ("“%s” is not an ordinary file."), name);
  return TRUE;
}

static void
return_object (GTask *task, gpointer object, GError *error)
{
  if (object != NULL)
    g_task_return_pointer (task, object, g_object_unref);
  else
    g_task_return_error (task, error);
}

typedef struct
{
  char *name; /* a path, or an example's id */
  CwNode *start;
} Opening;

static void
opening_free (gpointer data)
{
  Opening *opening = data;

  g_free (opening->name);
  g_free (opening);
}

/* Returns: the node to start with */
static CwNode *
settle_flow (CwProject *project, CwNode *replace, const CwPreview *preview)
{
  CwNode *read = cw_project_get_source (project, replace, CW_DATA_PORT);

  suggest_types (read, preview->output);
  return cw_problems_first_error (preview->problems) != NULL ? read : replace;
}

static CwProject *
start_project (Opening *opening, GCancellable *cancellable, GError **error)
{
  g_autoptr (CwProject) project = cw_project_new ();
  g_autoptr (CwPreview) preview = NULL;
  CwNode *replace = CW_NODE (cw_project_add_flow (project, opening->name, error));
  CwNode *read;

  if (replace == NULL)
    return NULL;
  read = cw_project_get_source (project, replace, CW_DATA_PORT);
  preview = sample (project, NULL, read, cancellable, error);
  if (preview == NULL)
    return NULL;
  opening->start = settle_flow (project, replace, preview);
  return g_steal_pointer (&project);
}

static CwProject *
load_project (const char *path, GError **error)
{
  g_autofree char *home = cw_memo_get (CW_MEMO_HOME, path);

  return cw_project_load (home != NULL && g_file_test (home, G_FILE_TEST_EXISTS) ? home : path,
                          error);
}

static void
open_file_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Opening *opening = data;
  CwProject *project = NULL;
  GError *error = NULL;

  if (require_file (opening->name, &error))
    project = cw_path_is_project (opening->name) ? load_project (opening->name, &error)
                                                 : start_project (opening, cancellable, &error);
  return_object (task, project, error);
}

static void
open_example_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Opening *opening = data;
  GError *error = NULL;
  g_autofree char *path = cw_example_copy (opening->name, cancellable, &error);
  CwProject *project = path != NULL ? cw_project_load (path, &error) : NULL;

  return_object (task, project, error);
}

static void
start_opening (const char *name, GTaskThreadFunc func, GCancellable *cancellable,
               GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Opening *opening = g_new0 (Opening, 1);

  opening->name = g_strdup (name);
  g_task_set_task_data (task, opening, opening_free);
  g_task_run_in_thread (task, func);
}

void
cw_open_file_async (const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                    gpointer user_data)
{
  start_opening (path, open_file_in_thread, cancellable, callback, user_data);
}

void
cw_open_example_async (const char *id, GCancellable *cancellable, GAsyncReadyCallback callback,
                       gpointer user_data)
{
  start_opening (id, open_example_in_thread, cancellable, callback, user_data);
}

void
cw_open_project_async (const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                       gpointer user_data)
{
  start_opening (path, open_file_in_thread, cancellable, callback, user_data);
}

CwProject *
cw_open_project_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

CwProject *
cw_open_finish (GAsyncResult *result, CwNode **start, GError **error)
{
  *start = ((Opening *) g_task_get_task_data (G_TASK (result)))->start;
  return g_task_propagate_pointer (G_TASK (result), error);
}

/* A worker tries the addition on a copy of the project; the finish function then makes it. */
typedef struct
{
  char *path;
  CwProject *trial;
  CwCache *cache;
  char *replace_id; /* NULL unless the file is a table */
  CwProject *project;

  CwPreview *preview;
  CwTable *table; /* borrowed from the preview */
  CwUsage *usages;
  int column;
} Addition;

struct _CwTableOffer
{
  CwReplaceNode *node;
  CwPort *port;
  CwSchema *schema; /* NULL where there is nothing to offer */
  guint column;
  CwMatch match;
};

static void
addition_free (gpointer data)
{
  Addition *addition = data;

  g_free (addition->path);
  g_object_unref (addition->trial);
  g_object_unref (addition->cache);
  g_free (addition->replace_id);
  g_clear_object (&addition->project);
  g_clear_pointer (&addition->preview, cw_preview_unref);
  g_free (addition->usages);
  g_free (addition);
}

static guint
port_number (CwReplaceNode *node, CwPort *port)
{
  for (guint i = 0; i < cw_replace_node_get_n_ports (node); i++)
    if (cw_replace_node_get_port (node, i) == port)
      return i + 1;
  return 0;
}

static gboolean
try_data (Addition *addition, GCancellable *cancellable, GError **error)
{
  CwNode *node = cw_project_add_node (addition->trial, CW_TYPE_READ_NODE, addition->path, error);

  if (node != NULL)
    addition->preview = sample (addition->trial, addition->cache, node, cancellable, error);
  return addition->preview != NULL;
}

static gboolean
try_table (Addition *addition, GCancellable *cancellable, GError **error)
{
  CwReplaceNode *node =
      CW_REPLACE_NODE (cw_project_find_node (addition->trial, addition->replace_id));
  CwPort *port = cw_project_add_table (addition->trial, node, addition->path, error);
  guint index;

  if (port != NULL)
    addition->preview =
        sample (addition->trial, addition->cache, CW_NODE (node), cancellable, error);
  if (addition->preview == NULL)
    return FALSE;
  index = port_number (node, port) - 1;
  addition->table = index < addition->preview->n_ports ? addition->preview->ports[index] : NULL;
  if (addition->table != NULL)
    {
      addition->usages = g_new0 (CwUsage, addition->table->schema->n_columns);
      addition->column =
          cw_suggest_usages (addition->table, addition->preview->input, addition->usages);
    }
  return TRUE;
}

static void
add_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Addition *addition = data;
  GError *error = NULL;

  if (require_file (addition->path, &error) &&
      (addition->replace_id != NULL ? try_table : try_data) (addition, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
start_addition (CwDocument *document, const char *replace_id, const char *path,
                GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Addition *addition = g_new0 (Addition, 1);

  addition->path = g_strdup (path);
  addition->project = g_object_ref (cw_document_get_project (document));
  addition->trial = cw_project_copy (addition->project);
  addition->cache = g_object_ref (cw_document_get_cache (document));
  addition->replace_id = g_strdup (replace_id);
  addition->column = -1;
  g_task_set_task_data (task, addition, addition_free);
  g_task_run_in_thread (task, add_in_thread);
}

void
cw_add_data_async (CwDocument *document, const char *path, GCancellable *cancellable,
                   GAsyncReadyCallback callback, gpointer user_data)
{
  start_addition (document, NULL, path, cancellable, callback, user_data);
}

CwNode *
cw_add_data_finish (GAsyncResult *result, GError **error)
{
  Addition *addition = g_task_get_task_data (G_TASK (result));
  g_autoptr (CwProject) project = g_steal_pointer (&addition->project);
  CwNode *node;

  if (!g_task_propagate_boolean (G_TASK (result), error))
    return NULL;
  node = cw_project_add_node (project, CW_TYPE_READ_NODE, addition->path, error);
  if (node != NULL)
    suggest_types (node, addition->preview->output);
  return node;
}

CwNode *
cw_add_flow_finish (GAsyncResult *result, GError **error)
{
  Addition *addition = g_task_get_task_data (G_TASK (result));
  g_autoptr (CwProject) project = g_steal_pointer (&addition->project);
  CwReplaceNode *replace = NULL;

  if (g_task_propagate_boolean (G_TASK (result), error))
    replace = cw_project_add_flow (project, addition->path, error);
  return replace != NULL ? settle_flow (project, CW_NODE (replace), addition->preview) : NULL;
}

void
cw_add_table_async (CwDocument *document, CwReplaceNode *node, const char *path,
                    GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  start_addition (document, cw_node_get_id (CW_NODE (node)), path, cancellable, callback,
                  user_data);
}

static gboolean
has_method (CwReplaceNode *node, const CwSchema *schema, guint column)
{
  CwField *field = cw_replace_node_find_field (node, schema, column);

  return field != NULL && cw_field_get_options (field)->method != CW_METHOD_NONE;
}

CwTableOffer *
cw_add_table_finish (GAsyncResult *result, GError **error)
{
  Addition *addition = g_task_get_task_data (G_TASK (result));
  g_autoptr (CwProject) project = g_steal_pointer (&addition->project);
  CwNode *node = cw_project_find_node (project, addition->replace_id);
  CwTableOffer *offer;
  CwPort *port;

  if (!g_task_propagate_boolean (G_TASK (result), error))
    return NULL;
  if (!CW_IS_REPLACE_NODE (node))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "The node has been deleted");
      return NULL;
    }
  port = cw_project_add_table (project, CW_REPLACE_NODE (node), addition->path, error);
  if (port == NULL)
    return NULL;
  offer = g_new0 (CwTableOffer, 1);
  offer->node = g_object_ref (CW_REPLACE_NODE (node));
  offer->port = g_object_ref (port);
  if (addition->table == NULL)
    return offer;
  cw_port_set_usages (port, addition->table->schema, addition->usages);
  if (addition->column >= 0 &&
      !has_method (offer->node, addition->preview->input->schema, addition->column))
    {
      offer->schema = cw_schema_ref (addition->preview->input->schema);
      offer->column = addition->column;
      offer->match = cw_suggest_match (addition->usages, addition->table->schema->n_columns);
    }
  return offer;
}

guint
cw_table_offer_get_number (const CwTableOffer *offer)
{
  return port_number (offer->node, offer->port);
}

const char *
cw_table_offer_get_field (const CwTableOffer *offer)
{
  return offer->schema != NULL ? offer->schema->columns[offer->column].name : NULL;
}

void
cw_table_offer_accept (const CwTableOffer *offer)
{
  guint number = cw_table_offer_get_number (offer);

  if (number > 0 && cw_part_get_owner (CW_PART (offer->node)) != NULL)
    g_object_set (cw_replace_node_ensure_field (offer->node, offer->schema, offer->column), "table",
                  number, "match", offer->match, "method", CW_METHOD_TABLE, NULL);
}

void
cw_table_offer_free (CwTableOffer *offer)
{
  g_object_unref (offer->node);
  g_object_unref (offer->port);
  g_clear_pointer (&offer->schema, cw_schema_unref);
  g_free (offer);
}
