#include "document/cw-fix-buttons.h"

#include "document/cw-document.h"
#include "plan/cw-fixes.h"
#include "run/cw-fix-trial.h"
#include "widgets/cw-task.h"

/* So that trials do not compete with the preview while the user types. */
#define RETRY_DELAY_MS 300

struct _CwFixButtons
{
  GtkBox parent_instance;
  GError *problem;
  CwProject *project;
  char *settled; /* describes the problem that was last fixed */
  guint64 settled_revision;

  GSignalGroup *document_signals;
  GArray *trials; /* (nullable): of the problem's fixes; they may lag behind an edit */
  gboolean needs_trial;
  CwTask *task;
  guint retry_source;
};

G_DEFINE_FINAL_TYPE (CwFixButtons, cw_fix_buttons, GTK_TYPE_BOX)

static guint fixed_signal;

static void
clicked_cb (CwFixButtons *self, GObject *button)
{
  if (self->problem == NULL)
    return;

  /* A fix may lead to another problem being shown at once, or close the page. */
  g_autoptr (CwFixButtons) kept = g_object_ref (self);
  g_autoptr (CwProject) project = g_object_ref (self->project);
  g_autoptr (GError) problem = g_error_copy (self->problem);
  g_autofree char *description = cw_error_describe (problem);

  /* Or the problem stays until the next preview, and a second click must not count twice. */
  if (g_strcmp0 (description, self->settled) == 0 &&
      cw_project_get_revision (project) == self->settled_revision)
    return;
  g_free (self->settled);
  self->settled = g_steal_pointer (&description);
  cw_problem_apply_fix (problem, GPOINTER_TO_UINT (g_object_get_data (button, "fix")), project);
  self->settled_revision = cw_project_get_revision (project);
  g_signal_emit (kept, fixed_signal, 0, problem);
}

/* Returns: (transfer none): a box with a button and, below it, a label for its effect */
static GtkWidget *
add_choice (CwFixButtons *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 1), *button = gtk_button_new ();
  GtkWidget *effect = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (effect, "caption");
  gtk_box_append (GTK_BOX (box), button);
  gtk_box_append (GTK_BOX (box), effect);
  gtk_box_append (GTK_BOX (self), box);
  g_signal_connect_object (button, "clicked", G_CALLBACK (clicked_cb), self, G_CONNECT_SWAPPED);
  return box;
}

static void
fill_choice (GtkWidget *box, const char *label, guint index, const CwFixTrial *trial)
{
  GtkWidget *button = gtk_widget_get_first_child (box);
  const char *effect = trial->effect != NULL ? trial->effect : "";
  g_object_set (button, "label", label, NULL);
  g_object_set_data (G_OBJECT (button), "fix", GUINT_TO_POINTER (index));
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  effect, -1);
  g_object_set (gtk_widget_get_last_child (box), "label", effect, "tooltip-text", trial->scope,
                "visible", *effect != '\0', NULL);
  gtk_widget_set_visible (box, *label != '\0');
}

/* Buttons are used again, so that a new preview takes no focus away. */
static void
show_choices (CwFixButtons *self)
{
  static const CwFixTrial untried = { FALSE };
  const CwPlace *place = cw_error_get_place (self->problem);
  gboolean waits = self->trials == NULL && cw_problem_needs_trial (self->problem);
  GtkWidget *box = gtk_widget_get_first_child (GTK_WIDGET (self));
  for (guint i = 0; place != NULL && !waits && i < place->n_fixes; i++)
    {
      const CwFixTrial *trial =
          self->trials != NULL ? &g_array_index (self->trials, CwFixTrial, i) : &untried;
      if (place->fixes[i].label == NULL || trial->is_worse)
        continue;
      box = box != NULL ? box : add_choice (self);
      fill_choice (box, place->fixes[i].label, i, trial);
      box = gtk_widget_get_next_sibling (box);
    }
  for (; box != NULL; box = gtk_widget_get_next_sibling (box))
    fill_choice (box, "", 0, &untried);
}

typedef struct
{
  GError *problem;
  CwCache *cache; /* (nullable) */
} Job;

static void
job_clear (gpointer data)
{
  g_error_free (((Job *) data)->problem);
  g_clear_object (&((Job *) data)->cache);
}

static void
try_fixes (CwTask *task)
{
  const Job *job = task->data;
  task->result =
      cw_problem_try_fixes (job->problem, task->project, job->cache, task->monitor.cancellable);
}

static void
tried_cb (gpointer owner, CwTask *task)
{
  CwFixButtons *self = owner;
  g_clear_pointer (&self->trials, g_array_unref);
  self->trials = g_steal_pointer (&task->result);
  show_choices (self);
}

/* Nothing is tried for a problem that is out of sight. */
static void
start_trial (CwFixButtons *self)
{
  static const CwTaskType type = { try_fixes, tried_cb, job_clear, sizeof (Job),
                                   (GDestroyNotify) g_array_unref };
  g_clear_handle_id (&self->retry_source, g_source_remove);
  if (!self->needs_trial || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  CwDocument *document = cw_project_get_document (self->project);
  Job job = { g_error_copy (self->problem),
              document != NULL ? g_object_ref (cw_document_get_cache (document)) : NULL };
  self->needs_trial = FALSE;
  cw_task_start (&self->task, &type, self, self->project, &job);
}

static void
retry_cb (gpointer data)
{
  CW_FIX_BUTTONS (data)->retry_source = 0;
  start_trial (data);
}

static void
outdated_cb (CwFixButtons *self)
{
  self->needs_trial = cw_problem_needs_trial (self->problem);
  cw_task_cancel (&self->task);
  g_clear_handle_id (&self->retry_source, g_source_remove);
  if (self->needs_trial)
    self->retry_source = g_timeout_add_once (RETRY_DELAY_MS, retry_cb, self);
}

static gboolean
offer_the_same (const GError *problem, const GError *other)
{
  const CwPlace *a = cw_error_get_place (problem), *b = cw_error_get_place (other);
  gboolean same = a != NULL && b != NULL && a->n_fixes == b->n_fixes &&
                  g_str_equal (problem->message, other->message) &&
                  g_strcmp0 (a->node, b->node) == 0 && g_strcmp0 (a->field, b->field) == 0;
  for (guint i = 0; same && i < a->n_fixes; i++)
    same = g_strcmp0 (a->fixes[i].label, b->fixes[i].label) == 0 &&
           g_strcmp0 (a->fixes[i].value, b->fixes[i].value) == 0;
  return same;
}

void
cw_fix_buttons_show (CwFixButtons *self, const GError *problem, CwProject *project)
{
  const CwPlace *place = cw_error_get_place (problem);
  g_autoptr (GError) old = self->problem;
  self->problem =
      place != NULL && project != NULL && place->n_fixes > 0 ? g_error_copy (problem) : NULL;
  if (!g_set_object (&self->project, project) && offer_the_same (self->problem, old))
    return;

  g_signal_group_set_target (self->document_signals,
                             project != NULL ? cw_project_get_document (project) : NULL);
  cw_task_cancel (&self->task);
  g_clear_pointer (&self->trials, g_array_unref);
  self->needs_trial = cw_problem_needs_trial (self->problem);
  show_choices (self);
  gtk_widget_set_visible (GTK_WIDGET (self), self->problem != NULL);
  start_trial (self);
}

static void
cw_fix_buttons_dispose (GObject *object)
{
  CwFixButtons *self = CW_FIX_BUTTONS (object);
  self->needs_trial = FALSE;
  g_clear_handle_id (&self->retry_source, g_source_remove);
  g_clear_object (&self->document_signals);
  g_clear_pointer (&self->trials, g_array_unref);
  g_clear_error (&self->problem);
  g_clear_object (&self->project);
  g_clear_pointer (&self->settled, g_free);
  G_OBJECT_CLASS (cw_fix_buttons_parent_class)->dispose (object);
}

static void
cw_fix_buttons_class_init (CwFixButtonsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_fix_buttons_dispose;
  fixed_signal = g_signal_new ("fixed", CW_TYPE_FIX_BUTTONS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
cw_fix_buttons_init (CwFixButtons *self)
{
  g_object_set (self, "visible", FALSE, "spacing", 12, "valign", GTK_ALIGN_CENTER, NULL);
  self->document_signals = g_signal_group_new (CW_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "changed", G_CALLBACK (outdated_cb),
                                  self);
  g_signal_connect (self, "map", G_CALLBACK (start_trial), NULL);
}
