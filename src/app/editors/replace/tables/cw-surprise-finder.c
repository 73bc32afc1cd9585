#include "editors/replace/tables/cw-surprise-finder.h"

#include "run/surprises/cw-surprises.h"
#include "widgets/cw-task.h"

typedef struct
{
  CwPreview *preview;
  const CwFieldPreview *field; /* (nullable): one of the preview's */
  gboolean is_set;
} Subject;

struct _CwSurpriseFinder
{
  GObject parent_instance;

  Subject subject;
  CwTask *task;
  GPtrArray *notes;      /* (nullable) */
  GHashTable *dismissed; /* as name_kind() gives them */
};

G_DEFINE_FINAL_TYPE (CwSurpriseFinder, cw_surprise_finder, G_TYPE_OBJECT)

static void
subject_clear (gpointer subject)
{
  g_clear_pointer (&((Subject *) subject)->preview, cw_preview_unref);
}

static void
look (CwTask *task)
{
  const Subject *subject = task->data;
  task->result = cw_preview_find_surprises (subject->preview, subject->field, subject->is_set,
                                            task->monitor.cancellable);
}

static void
looked_cb (gpointer owner, CwTask *task)
{
  CwSurpriseFinder *self = owner;
  g_autoptr (GPtrArray) old = self->notes;
  self->notes = g_steal_pointer (&task->result);
  g_signal_emit_by_name (self, "found");
}

void
cw_surprise_finder_update (CwSurpriseFinder *self, CwReplaceContext *context)
{
  static const CwTaskType type = { look, looked_cb, subject_clear, sizeof (Subject),
                                   (GDestroyNotify) g_ptr_array_unref };
  const CwFieldPreview *field = context->recoder != NULL
                                    ? cw_preview_find_field (context->preview, context->previewed)
                                    : NULL;
  const CwFieldPreview *old = self->subject.field;
  if (field == old)
    return;
  if (field == NULL || old == NULL || !g_str_equal (field->stats->field, old->stats->field))
    g_clear_pointer (&self->notes, g_ptr_array_unref);
  cw_task_cancel (&self->task);
  subject_clear (&self->subject);
  self->subject.field = field;
  if (field == NULL)
    return;
  self->subject.preview = cw_preview_ref (context->preview);
  cw_task_start (&self->task, &type, self, NULL,
                 &(Subject){ cw_preview_ref (context->preview), field,
                             cw_field_get_options (context->field)->also != NULL });
}

gboolean
cw_surprise_finder_has_looked (CwSurpriseFinder *self)
{
  return self->notes != NULL;
}

static char *
name_kind (const GError *note)
{
  return g_strconcat (cw_error_get_place (note)->setting, " ", cw_error_get_place (note)->field,
                      NULL);
}

const GError *
cw_surprise_finder_get_note (CwSurpriseFinder *self)
{
  for (guint i = 0; self->notes != NULL && i < self->notes->len; i++)
    {
      g_autofree char *kind = name_kind (self->notes->pdata[i]);
      if (!g_hash_table_contains (self->dismissed, kind))
        return self->notes->pdata[i];
    }
  return NULL;
}

void
cw_surprise_finder_dismiss (CwSurpriseFinder *self, const GError *note)
{
  g_hash_table_add (self->dismissed, name_kind (note));
}

static void
cw_surprise_finder_finalize (GObject *object)
{
  CwSurpriseFinder *self = CW_SURPRISE_FINDER (object);
  subject_clear (&self->subject);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  g_hash_table_unref (self->dismissed);
  G_OBJECT_CLASS (cw_surprise_finder_parent_class)->finalize (object);
}

static void
cw_surprise_finder_class_init (CwSurpriseFinderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_surprise_finder_finalize;
  g_signal_new ("found", CW_TYPE_SURPRISE_FINDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
cw_surprise_finder_init (CwSurpriseFinder *self)
{
  self->dismissed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}
