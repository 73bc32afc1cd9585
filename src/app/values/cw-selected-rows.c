#include "config.h"

#include "values/cw-selected-rows.h"

#include "widgets/cw-task.h"

#define MOST_ROWS 1000
/* The file is searched only once the cursor has rested this long. */
#define PAUSE_MS 120

typedef struct
{
  CwFieldCounts *counts;
  GArray *wanted;
  guint64 n_expected;
  CwCache *cache;
} Job;

struct _CwSelectedRows
{
  AdwBin parent_instance;

  CwPreviewPane *pane;
  CwPreviewer *previewer;
  Job sought;
  guint pause_source;
  CwTask *finding;
};

G_DEFINE_FINAL_TYPE (CwSelectedRows, cw_selected_rows, ADW_TYPE_BIN)

static void
clear_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->counts, cw_field_counts_unref);
  g_clear_pointer (&job->wanted, g_array_unref);
  g_clear_object (&job->cache);
}

static void
find_rows (CwTask *task)
{
  Job *job = task->data;

  task->result =
      cw_field_counts_find_rows (job->counts, task->project, job->cache, job->wanted,
                                 job->n_expected, MOST_ROWS, &task->monitor, &task->error);
}

/* An error is ignored here: the value counter reports a file that cannot be read. */
static void
found_cb (gpointer owner, CwTask *task)
{
  CwSelectedRows *self = owner;
  const Job *job = task->data;
  CwTable *rows = task->result;

  cw_preview_pane_set_field (self->pane, job->counts->columns[0]);
  cw_preview_pane_set_awaiting (self->pane, FALSE);
  cw_previewer_set_rows (self->previewer, rows, rows != NULL && rows->n_rows < MOST_ROWS);
}

static void
paused_cb (gpointer data)
{
  static const CwTaskType type = { find_rows, found_cb, clear_job, sizeof (Job),
                                   (GDestroyNotify) cw_table_unref };
  CwSelectedRows *self = data;
  CwDocument *document = cw_previewer_get_document (self->previewer);
  Job job = { cw_field_counts_ref (self->sought.counts), g_array_ref (self->sought.wanted),
              self->sought.n_expected, g_object_ref (cw_document_get_cache (document)) };

  self->pause_source = 0;
  cw_task_start (&self->finding, &type, self, cw_document_get_project (document), &job);
}

static void
stop (CwSelectedRows *self)
{
  g_clear_handle_id (&self->pause_source, g_source_remove);
  cw_task_cancel (&self->finding);
  clear_job (&self->sought);
}

static void
cw_selected_rows_dispose (GObject *object)
{
  stop (CW_SELECTED_ROWS (object));
  G_OBJECT_CLASS (cw_selected_rows_parent_class)->dispose (object);
  g_clear_object (&CW_SELECTED_ROWS (object)->previewer);
}

static void
cw_selected_rows_class_init (CwSelectedRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_selected_rows_dispose;
}

static void
cw_selected_rows_init (CwSelectedRows *self)
{
  self->pane = g_object_new (CW_TYPE_PREVIEW_PANE, "height-request", 120, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->pane));
}

CwPreviewPane *
cw_selected_rows_set_counter (CwSelectedRows *self, CwValueCounter *counter)
{
  CwPreviewer *whole = cw_value_counter_get_previewer (counter);

  self->previewer =
      cw_previewer_new_for_rows (cw_previewer_get_document (whole), cw_previewer_get_node (whole));
  cw_preview_pane_set_previewer (self->pane, self->previewer);
  return self->pane;
}

void
cw_selected_rows_show (CwSelectedRows *self, const CwSelectedValues *selected)
{
  if (selected == NULL || selected->values->len == 0)
    {
      stop (self);
      cw_preview_pane_set_awaiting (self->pane, FALSE);
      cw_previewer_set_rows (self->previewer, NULL, TRUE);
      return;
    }

  const CwValueList *list = selected->list;
  const CwFieldCounts *counts = list->counts;
  g_autoptr (GArray) wanted = cw_value_list_dup_rows (list, selected->values);
  if (counts == self->sought.counts && wanted->len == self->sought.wanted->len &&
      memcmp (wanted->data, self->sought.wanted->data, wanted->len * sizeof (guint)) == 0)
    return;

  /* With dated rules the same value may be listed again, so its rows are not known in number. */
  gboolean dated = counts->n_columns > 1 + counts->n_keys;
  stop (self);
  self->sought = (Job){ cw_field_counts_ref (list->counts), g_steal_pointer (&wanted),
                        dated ? G_MAXUINT64 : cw_selected_values_count_rows (selected) };
  self->pause_source = g_timeout_add_once (PAUSE_MS, paused_cb, self);
  cw_preview_pane_set_awaiting (self->pane, TRUE);
}
