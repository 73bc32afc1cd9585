#include "config.h"

#include "preview/cw-previewer.h"

#include "cw-limits.h"
#include "widgets/cw-task.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"

/* The rows of a wide file or a workbook take long to read, so a few of them are shown first. */
#define QUICK_ROWS 100

struct _CwPreviewer
{
  GObject parent_instance;

  CwDocument *document;
  CwNode *node;
  CwPreview *preview;
  gboolean for_rows;
  CwTable *rows;
  gboolean rows_complete;
  CwTask *task;
};

G_DEFINE_FINAL_TYPE (CwPreviewer, cw_previewer, G_TYPE_OBJECT)

enum
{
  PROP_PREVIEW = 1,
  PROP_BUSY,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

typedef struct
{
  CwCache *cache;
  char *node;
  CwTable *rows;
  guint max_rows;
  gboolean rows_complete;
} Job;

static void start (CwPreviewer *self, guint max_rows);

static void
make_preview (CwTask *task)
{
  Job *job = task->data;

  CwPreview *preview =
      job->rows != NULL ? cw_preview_new_of_rows (task->project, job->cache, job->node, job->rows,
                                                  task->monitor.cancellable, &task->error)
                        : cw_preview_new (task->project, job->cache, job->node, job->max_rows,
                                          task->monitor.cancellable, &task->error);
  if (job->rows != NULL && preview != NULL)
    preview->complete = job->rows_complete;
  task->result = preview;
}

static void
clear_job (gpointer data)
{
  Job *job = data;

  g_object_unref (job->cache);
  g_free (job->node);
  g_clear_pointer (&job->rows, cw_table_unref);
}

static void
publish (CwPreviewer *self, CwPreview *preview)
{
  /* Widgets borrow from the old preview until they have been told of the new one. */
  g_autoptr (CwPreview) old = self->preview;

  self->preview = preview != NULL ? cw_preview_ref (preview) : NULL;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PREVIEW]);
}

static void
previewed_cb (gpointer owner, CwTask *task)
{
  CwPreviewer *self = owner;
  const Job *job = task->data;
  CwPreview *preview = task->result;

  if (job->max_rows == QUICK_ROWS && !preview->complete)
    start (self, CW_PREVIEW_ROWS);
  publish (self, preview);
  if (self->task == NULL)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

static void
start (CwPreviewer *self, guint max_rows)
{
  static const CwTaskType type = { make_preview, previewed_cb, clear_job, sizeof (Job),
                                   (GDestroyNotify) cw_preview_unref };
  Job job = { g_object_ref (cw_document_get_cache (self->document)),
              g_strdup (cw_node_get_id (self->node)),
              self->rows != NULL ? cw_table_ref (self->rows) : NULL, max_rows,
              self->rows_complete };

  cw_task_start (&self->task, &type, self, cw_document_get_project (self->document), &job);
}

static void
refresh (CwPreviewer *self)
{
  CwProject *project = cw_document_get_project (self->document);
  gboolean was_busy = self->task != NULL;

  cw_task_cancel (&self->task);
  if (cw_project_find_node (project, cw_node_get_id (self->node)) != NULL &&
      (self->rows != NULL || !self->for_rows))
    start (self, self->preview == NULL && !self->for_rows ? QUICK_ROWS : CW_PREVIEW_ROWS);
  if (was_busy != (self->task != NULL))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

static void
cw_previewer_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CwPreviewer *self = CW_PREVIEWER (object);

  if (id == PROP_PREVIEW)
    g_value_set_boxed (value, self->preview);
  else
    g_value_set_boolean (value, cw_previewer_get_busy (self));
}

static void
cw_previewer_finalize (GObject *object)
{
  CwPreviewer *self = CW_PREVIEWER (object);

  g_clear_pointer (&self->rows, cw_table_unref);
  g_clear_pointer (&self->preview, cw_preview_unref);
  g_object_unref (self->node);
  g_object_unref (self->document);
  G_OBJECT_CLASS (cw_previewer_parent_class)->finalize (object);
}

static void
cw_previewer_class_init (CwPreviewerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = cw_previewer_get_property;
  object_class->finalize = cw_previewer_finalize;

  properties[PROP_PREVIEW] = g_param_spec_boxed ("preview", NULL, NULL, CW_TYPE_PREVIEW,
                                                 G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_BUSY] =
      g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
cw_previewer_init (CwPreviewer *self)
{
}

static CwPreviewer *
new_previewer (CwDocument *document, CwNode *node, gboolean for_rows)
{
  CwPreviewer *self = g_object_new (CW_TYPE_PREVIEWER, NULL);
  self->document = g_object_ref (document);
  self->node = g_object_ref (node);
  self->for_rows = for_rows;
  g_signal_connect_object (document, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  refresh (self);
  return self;
}

CwPreviewer *
cw_previewer_new (CwDocument *document, CwNode *node)
{
  return new_previewer (document, node, FALSE);
}

CwPreviewer *
cw_previewer_new_for_rows (CwDocument *document, CwNode *node)
{
  return new_previewer (document, node, TRUE);
}

void
cw_previewer_set_rows (CwPreviewer *self, CwTable *rows, gboolean complete)
{
  g_return_if_fail (CW_IS_PREVIEWER (self) && self->for_rows);

  g_autoptr (CwTable) old = self->rows;
  self->rows = rows != NULL ? cw_table_ref (rows) : NULL;
  self->rows_complete = complete;
  refresh (self);
  if (rows == NULL && self->preview != NULL)
    publish (self, NULL);
}

gboolean
cw_previewer_is_for_rows (CwPreviewer *self)
{
  return self->for_rows;
}

CwDocument *
cw_previewer_get_document (CwPreviewer *self)
{
  return self->document;
}

CwNode *
cw_previewer_get_node (CwPreviewer *self)
{
  return self->node;
}

CwPreview *
cw_previewer_get_preview (CwPreviewer *self)
{
  return self->preview;
}

gboolean
cw_previewer_get_busy (CwPreviewer *self)
{
  return self->task != NULL;
}

char *
cw_preview_describe_rows (guint n_rows, gboolean complete)
{
  return cw_counts_printf (
      complete ? g_dngettext (GETTEXT_PACKAGE, "%'u row", "%'u rows", n_rows)
               : g_dngettext (GETTEXT_PACKAGE, "First row", "First %'u rows", n_rows),
      n_rows);
}
