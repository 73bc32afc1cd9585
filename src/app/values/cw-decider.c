#include "config.h"

#include "values/cw-decider.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "preview/cw-rules-in-force.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-task.h"
#include "widgets/cw-widget-util.h"
#include "widgets/grid/cw-grid.h"

#define LEAST_LIST_WIDTH 720
#define LEAST_LIST_HEIGHT 280

struct _CwDecider
{
  GObject parent_instance;

  CwValueCounter *counter;
  GtkWidget *owner;
  GQueue waiting; /* (element-type Job) */
  CwTask *applying;
};

G_DEFINE_FINAL_TYPE (CwDecider, cw_decider, G_TYPE_OBJECT)

static guint failed_signal, idle_signal;

typedef struct
{
  CwField *field;
  CwDecisions *decisions;
  CwField *copy; /* for the worker */
  CwTable *before;
  CwTable *rules;
  guint n_refused;
} Job;

static void start_next_job (CwDecider *self);

static void
clear_job (gpointer data)
{
  Job *job = data;

  g_clear_object (&job->field);
  g_clear_object (&job->copy);
  g_clear_pointer (&job->decisions, cw_decisions_free);
  g_clear_pointer (&job->before, cw_table_unref);
  g_clear_pointer (&job->rules, cw_table_unref);
}

static void
free_job (gpointer job)
{
  clear_job (job);
  g_free (job);
}

static void
make_rules (CwTask *task)
{
  Job *job = task->data;

  job->rules = cw_decisions_apply (job->decisions, job->before, cw_field_get_options (job->copy),
                                   &job->n_refused, &task->error);
  if (job->rules != NULL && cw_table_equal (job->rules, job->before) && job->n_refused > 0)
    g_clear_pointer (&job->rules, cw_table_unref);
}

static CwDocument *
get_document (CwDecider *self)
{
  return cw_previewer_get_document (cw_value_counter_get_previewer (self->counter));
}

static void
rules_made_cb (gpointer owner, CwTask *task)
{
  CwDecider *self = owner;
  Job *job = task->data;

  if (cw_field_get_rules (job->field) != job->before)
    {
      Job again = { g_steal_pointer (&job->field), g_steal_pointer (&job->decisions) };
      g_queue_push_head (&self->waiting, g_memdup2 (&again, sizeof again));
      start_next_job (self);
      return;
    }

  if (task->error != NULL)
    cw_alert_error (self->owner, _ ("Could Not Add the Rules"), task->error);
  else if (job->n_refused > 0)
    cw_widget_toast (self->owner,
                     g_dngettext (GETTEXT_PACKAGE, "%'u value can have no rule under this match",
                                  "%'u values can have no rule under this match", job->n_refused),
                     job->n_refused);
  if (job->rules != NULL)
    cw_field_take_decisions (job->field, job->decisions, job->rules, get_document (self),
                             self->owner);
  else
    g_signal_emit (self, failed_signal, 0);
  start_next_job (self);
  if (self->applying == NULL)
    g_signal_emit (self, idle_signal, 0);
}

static void
start_next_job (CwDecider *self)
{
  static const CwTaskType type = { make_rules, rules_made_cb, clear_job, sizeof (Job) };

  if (self->applying != NULL || g_queue_is_empty (&self->waiting))
    return;

  g_autofree Job *job = g_queue_pop_head (&self->waiting);
  job->copy = cw_field_new (cw_field_get_options (job->field)->name);
  cw_field_copy_settings (job->copy, job->field);
  job->before = cw_table_ref (cw_field_get_rules (job->field));
  cw_task_start (&self->applying, &type, self, NULL, job);
}

static Job *
new_job (CwDecider *self, CwDecisions *decisions)
{
  Job job = { g_object_ref (cw_value_counter_get_field (self->counter)), decisions };
  return g_memdup2 (&job, sizeof job);
}

static void
cw_decider_finalize (GObject *object)
{
  CwDecider *self = CW_DECIDER (object);

  g_queue_clear_full (&self->waiting, free_job);
  g_object_unref (self->counter);
  G_OBJECT_CLASS (cw_decider_parent_class)->finalize (object);
}

static void
cw_decider_class_init (CwDeciderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_decider_finalize;
  failed_signal = g_signal_new ("failed", CW_TYPE_DECIDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
  idle_signal = g_signal_new ("idle", CW_TYPE_DECIDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
}

static void
cw_decider_init (CwDecider *self)
{
}

CwDecider *
cw_decider_new (CwValueCounter *counter, GtkWidget *owner)
{
  CwDecider *self = g_object_new (CW_TYPE_DECIDER, NULL);

  self->counter = g_object_ref (counter);
  self->owner = owner;
  return self;
}

static void
agreed_cb (CwDecider *self, const char *response, GObject *dialog)
{
  g_queue_push_tail (&self->waiting, g_object_steal_data (dialog, "job"));
  start_next_job (self);
}

static void
ask (CwDecider *self, AdwMessageDialog *dialog, const char *verb, AdwResponseAppearance appearance,
     CwDecisions *decisions)
{
  cw_alert_add (dialog, "accept", verb, appearance);
  g_object_set_data_full (G_OBJECT (dialog), "job", new_job (self, decisions), free_job);
  g_signal_connect_object (dialog, "response::accept", G_CALLBACK (agreed_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
cw_decider_submit (CwDecider *self, CwDecisions *decisions)
{
  if (cw_decisions_reach_further (decisions))
    {
      AdwMessageDialog *dialog = cw_alert_new (
          self->owner, _ ("Change This Value Everywhere?"),
          _ ("The same value is already matched under other keys or dates, and a manual rule changes it there too. To change it here alone, add a row to the table."),
          _ ("_Cancel"));
      ask (self, dialog, _ ("Change _Everywhere"), ADW_RESPONSE_DESTRUCTIVE, decisions);
      return;
    }
  g_queue_push_tail (&self->waiting, new_job (self, decisions));
  start_next_job (self);
}

void
cw_decider_refuse (CwDecider *self, CwText value, CwText text)
{
  g_autofree char *first = cw_text_dup (value);
  g_autofree char *second = cw_text_dup (text);

  cw_history_end_step (cw_document_get_history (get_document (self)));
  cw_field_refuse (cw_value_counter_get_field (self->counter), first, second);
  cw_history_end_step (cw_document_get_history (get_document (self)));
}

gboolean
cw_decider_is_busy (CwDecider *self)
{
  return self->applying != NULL;
}

void
cw_decider_propose (CwDecider *self, CwDecisions *decisions)
{
  const char *const titles[] = { _ ("Value"), _ ("Becomes"), _ ("Rows") };
  g_autoptr (CwTable) table = cw_decisions_tabulate (decisions, titles);
  g_autofree char *heading = cw_counts_printf (
      g_dngettext (GETTEXT_PACKAGE, "Accept %'u Value?", "Accept %'u Values?", table->n_rows),
      table->n_rows);
  AdwMessageDialog *dialog =
      cw_alert_new (self->owner, heading,
                    _ ("Each gets a manual rule. One Undo takes them all back."), _ ("_Cancel"));
  int width = MAX (LEAST_LIST_WIDTH, gtk_widget_get_width (self->owner) * 65 / 100);
  int height = MAX (LEAST_LIST_HEIGHT, gtk_widget_get_height (self->owner) * 55 / 100);
  GtkWidget *grid = cw_grid_new ();
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", grid, "has-frame", TRUE,
                                      "width-request", width, "height-request", height, NULL);

  cw_grid_set_table (CW_GRID (grid), table, NULL);
  cw_widget_set_label (grid, "%s", heading);
  adw_message_dialog_set_extra_child (dialog, scroller);
  ask (self, dialog, _ ("_Accept All"), ADW_RESPONSE_SUGGESTED, decisions);
}
