#include "editors/replace/rules/cw-column-count.h"

typedef struct
{
  CwCache *cache;
  char *node;
  char *field;
  CwFieldCounts *earlier;
  void (*done) (gpointer owner, CwTask *task);
} Job;

static void
clear_job (gpointer data)
{
  Job *job = data;
  g_object_unref (job->cache);
  g_free (job->node);
  g_free (job->field);
  g_clear_pointer (&job->earlier, cw_field_counts_unref);
}

static void
count (CwTask *task)
{
  const Job *job = task->data;
  task->result =
      cw_field_counts_update (task->project, job->cache, job->node, job->field, CW_COUNT_VALUES,
                              job->earlier, &task->monitor, &task->error);
}

static void
counted_cb (gpointer owner, CwTask *task)
{
  ((Job *) task->data)->done (owner, task);
}

void
cw_column_count_start (CwTask **slot, gpointer owner, void (*done) (gpointer owner, CwTask *task),
                       CwReplaceContext *context, guint column, CwFieldCounts *earlier)
{
  static const CwTaskType type = { count, counted_cb, clear_job, sizeof (Job),
                                   (GDestroyNotify) cw_field_counts_unref };
  Job job = { g_object_ref (cw_document_get_cache (context->document)),
              g_strdup (cw_node_get_id (CW_NODE (context->node))),
              g_strdup (context->schema->columns[column].name), earlier, done };
  cw_task_start (slot, &type, owner, context->project, &job);
}
