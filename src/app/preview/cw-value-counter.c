#include "config.h"

#include "preview/cw-value-counter.h"

#include "project/cw-field-sets.h"
#include "run/cw-run.h"
#include "widgets/cw-task.h"

struct _CwValueCounter
{
  GObject parent_instance;

  CwPreviewer *previewer;
  CwField *field;
  GStrv columns;
  CwFieldCounts *counts;
  CwValueList *list;
  CwReport *survey; /* for the hits, where not every value was counted */
  GError *error;
  CwTask *counting;
  CwTask *recoding;
  gboolean outdated; /* an edit came after the counting began */
  gboolean stopped;
};

G_DEFINE_FINAL_TYPE (CwValueCounter, cw_value_counter, G_TYPE_OBJECT)

static GParamSpec *list_property;

typedef struct
{
  CwCache *cache;
  char *node;
  GStrv columns;
  CwFieldCounts *counts;
  CwValueList *list;
  CwReport *survey;
} Job;

static void count (CwValueCounter *self);

static void
start (CwValueCounter *self, CwTask **slot, const CwTaskType *type)
{
  CwDocument *document = cw_previewer_get_document (self->previewer);
  Job job = { g_object_ref (cw_document_get_cache (document)),
              g_strdup (cw_node_get_id (cw_previewer_get_node (self->previewer))),
              g_strdupv (self->columns),
              self->counts != NULL ? cw_field_counts_ref (self->counts) : NULL };

  cw_task_start (slot, type, self, cw_document_get_project (document), &job);
}

static Job *
isolate_field (CwTask *task)
{
  Job *job = task->data;
  CwNode *node = cw_project_find_node (task->project, job->node);

  if (job->columns[1] != NULL && node != NULL)
    {
      CwField *field = cw_node_find_field (node, job->columns[0]);
      if (field == NULL)
        field = cw_replace_node_ensure_named (CW_REPLACE_NODE (node), job->columns[0]);
      cw_field_add_columns (field, (const char *const *) job->columns + 1);
    }
  cw_project_isolate_field (task->project, job->node, job->columns[0]);
  return job;
}

static void
clear_job (gpointer data)
{
  Job *job = data;

  g_object_unref (job->cache);
  g_free (job->node);
  g_strfreev (job->columns);
  g_clear_pointer (&job->counts, cw_field_counts_unref);
  g_clear_pointer (&job->list, cw_value_list_unref);
  g_clear_pointer (&job->survey, cw_report_unref);
}

/* All three are (nullable). */
static void
publish (CwValueCounter *self, CwValueList *list, CwReport *survey, const GError *error)
{
  /* Others borrow from these until they have been told. */
  g_autoptr (CwValueList) old_list = self->list;
  g_autoptr (CwReport) old_survey = self->survey;
  g_autoptr (GError) old_error = self->error;

  self->list = list != NULL ? cw_value_list_ref (list) : NULL;
  self->survey = survey != NULL ? cw_report_ref (survey) : NULL;
  self->error = error != NULL ? g_error_copy (error) : NULL;
  g_object_notify_by_pspec (G_OBJECT (self), list_property);
}

static void
survey (CwTask *task)
{
  Job *job = isolate_field (task);
  g_autoptr (CwRun) run = cw_run_new_survey (task->project, job->cache, job->node);

  job->survey = cw_run_execute (run, task->monitor.cancellable, &task->error);
}

static void
surveyed_cb (gpointer owner, CwTask *task)
{
  publish (owner, CW_VALUE_COUNTER (owner)->list, ((Job *) task->data)->survey, NULL);
}

static void
recode (CwTask *task)
{
  Job *job = isolate_field (task);

  job->list = cw_value_list_new (task->project, job->cache, job->counts, task->monitor.cancellable,
                                 &task->error);
}

static void
recoded_cb (gpointer owner, CwTask *task)
{
  static const CwTaskType type = { survey, surveyed_cb, clear_job, sizeof (Job) };
  CwValueCounter *self = owner;
  CwValueList *list = ((Job *) task->data)->list;

  if (list->counts->partial && list->stats != NULL)
    start (self, &self->recoding, &type);
  publish (self, list, NULL, NULL);
}

static void
count_values (CwTask *task)
{
  Job *job = isolate_field (task);
  g_autoptr (CwFieldCounts) earlier = job->counts;

  job->counts = cw_field_counts_update (task->project, job->cache, job->node, job->columns[0],
                                        CW_COUNT_WITH_KEYS, earlier, &task->monitor, &task->error);
}

static void
counted_cb (gpointer owner, CwTask *task)
{
  static const CwTaskType type = { recode, recoded_cb, clear_job, sizeof (Job) };
  CwValueCounter *self = owner;

  g_clear_pointer (&self->counts, cw_field_counts_unref);
  self->counts = g_steal_pointer (&((Job *) task->data)->counts);
  if (self->outdated)
    count (self);
  else if (task->error != NULL)
    publish (self, NULL, NULL, task->error);
  else
    start (self, &self->recoding, &type);
}

static void
count (CwValueCounter *self)
{
  static const CwTaskType type = { count_values, counted_cb, clear_job, sizeof (Job) };
  CwNode *node = cw_previewer_get_node (self->previewer);

  self->outdated = FALSE;
  cw_task_cancel (&self->recoding);
  cw_task_cancel (&self->counting);
  if (self->field != NULL && !self->stopped && cw_part_get_owner (CW_PART (node)) != NULL)
    start (self, &self->counting, &type);
}

/* Most edits do not change the counts, so counting that is under way goes on. */
static void
document_changed_cb (CwValueCounter *self)
{
  if (self->counting != NULL && self->counts == NULL)
    self->outdated = TRUE;
  else
    count (self);
}

static void
start_over (CwValueCounter *self)
{
  g_clear_pointer (&self->counts, cw_field_counts_unref);
  count (self);
  publish (self, NULL, NULL, NULL);
}

static void
cw_value_counter_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_pointer (value, CW_VALUE_COUNTER (object)->list);
}

static void
cw_value_counter_finalize (GObject *object)
{
  CwValueCounter *self = CW_VALUE_COUNTER (object);

  g_clear_object (&self->previewer);
  g_clear_object (&self->field);
  g_strfreev (self->columns);
  g_clear_pointer (&self->counts, cw_field_counts_unref);
  g_clear_pointer (&self->list, cw_value_list_unref);
  g_clear_pointer (&self->survey, cw_report_unref);
  g_clear_error (&self->error);
  G_OBJECT_CLASS (cw_value_counter_parent_class)->finalize (object);
}

static void
cw_value_counter_class_init (CwValueCounterClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = cw_value_counter_get_property;
  object_class->finalize = cw_value_counter_finalize;
  list_property =
      g_param_spec_pointer ("list", NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, list_property);
}

static void
cw_value_counter_init (CwValueCounter *self)
{
}

CwValueCounter *
cw_value_counter_new (CwPreviewer *previewer)
{
  CwValueCounter *self = g_object_new (CW_TYPE_VALUE_COUNTER, NULL);
  self->previewer = g_object_ref (previewer);
  g_signal_connect_object (cw_previewer_get_document (previewer), "changed",
                           G_CALLBACK (document_changed_cb), self, G_CONNECT_SWAPPED);
  return self;
}

CwPreviewer *
cw_value_counter_get_previewer (CwValueCounter *self)
{
  return self->previewer;
}

static gboolean
is_pooled (const CwFieldCounts *counts, const char *name)
{
  for (guint i = 0; counts != NULL && i < counts->n_pooled; i++)
    if (g_str_equal (counts->rows->schema->columns[counts->pooled[i]].name, name))
      return TRUE;
  return FALSE;
}

void
cw_value_counter_set_columns (CwValueCounter *self, CwField *field, const char *const *columns)
{
  g_auto (GStrv) before = self->columns;

  /* Another column of the same set has the same values, so the file need not be read again. */
  gboolean goes_on =
      field != NULL && field == self->field &&
      (g_str_equal (before[0], columns[0]) ||
       (is_pooled (self->counts, columns[0]) && cw_field_has_column (field, before[0]) &&
        self->counts->n_pooled >= cw_field_count_columns (cw_field_get_options (field))));
  self->columns = g_strdupv ((GStrv) columns);
  if (goes_on)
    {
      g_free (self->columns[0]);
      self->columns[0] = g_strdup (before[0]);
      if (!g_strv_equal ((const char *const *) before, (const char *const *) self->columns))
        document_changed_cb (self);
    }
  if (goes_on || (field == NULL && self->field == NULL))
    return;
  if (self->field != NULL)
    g_signal_handlers_disconnect_by_data (self->field, self);
  g_set_object (&self->field, field);
  /* These pairs change no result, so the document does not announce them. */
  if (field != NULL)
    g_signal_connect_object (field, "notify::not-same", G_CALLBACK (document_changed_cb), self,
                             G_CONNECT_SWAPPED);
  self->stopped = FALSE;
  start_over (self);
}

CwField *
cw_value_counter_get_field (CwValueCounter *self)
{
  return self->field;
}

CwValueList *
cw_value_counter_get_list (CwValueCounter *self)
{
  return self->list;
}

const CwFieldStats *
cw_value_counter_get_stats (CwValueCounter *self)
{
  if (self->list == NULL)
    return NULL;

  const CwFieldCounts *counts = self->list->counts;
  if (!counts->partial)
    return self->list->stats;
  return self->survey != NULL ? cw_report_find_field (self->survey, counts->node, counts->field)
                              : NULL;
}

const GError *
cw_value_counter_get_error (CwValueCounter *self)
{
  return self->error;
}

double
cw_value_counter_get_fraction (CwValueCounter *self)
{
  return cw_task_get_fraction (self->counting);
}

void
cw_value_counter_set_stopped (CwValueCounter *self, gboolean stopped)
{
  if (self->stopped == stopped)
    return;
  self->stopped = stopped;
  start_over (self);
}

gboolean
cw_value_counter_get_stopped (CwValueCounter *self)
{
  return self->stopped;
}
