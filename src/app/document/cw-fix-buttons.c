#include "document/cw-fix-buttons.h"

#include "plan/cw-fixes.h"

struct _CwFixButtons
{
  GtkBox parent_instance;
  GError *problem;
  CwProject *project;
  char *settled; /* the message of the problem that was last fixed */
  guint64 settled_revision;
  GtkWidget *buttons[CW_MAX_FIXES]; /* they stay, so that a new preview takes no focus away */
};

G_DEFINE_FINAL_TYPE (CwFixButtons, cw_fix_buttons, GTK_TYPE_BOX)

static guint fixed_signal;

static void
clicked_cb (CwFixButtons *self, GtkWidget *button)
{
  g_autoptr (CwFixButtons) kept = g_object_ref (self);
  g_autoptr (CwProject) project = NULL;
  guint index = 0;

  /* The problem is on show until the next preview, and a second click must not count twice. */
  if (self->problem == NULL || (g_strcmp0 (self->problem->message, self->settled) == 0 &&
                                cw_project_get_revision (self->project) == self->settled_revision))
    return;
  while (self->buttons[index] != button)
    index++;
  project = g_object_ref (self->project);
  g_free (self->settled);
  self->settled = g_strdup (self->problem->message);
  cw_problem_apply_fix (self->problem, index, project);
  self->settled_revision = cw_project_get_revision (project);
  g_signal_emit (kept, fixed_signal, 0);
}

void
cw_fix_buttons_show (CwFixButtons *self, const GError *problem, CwProject *project)
{
  const CwPlace *place = cw_error_get_place (problem);
  guint n = place != NULL ? place->n_fixes : 0;

  g_clear_error (&self->problem);
  self->problem = n > 0 ? g_error_copy (problem) : NULL;
  g_set_object (&self->project, project);
  for (guint i = 0; i < CW_MAX_FIXES; i++)
    {
      const char *label = i < n ? place->fixes[i].label : NULL;
      g_object_set (self->buttons[i], "label", label != NULL ? label : "", "visible", label != NULL,
                    NULL);
    }
  gtk_widget_set_visible (GTK_WIDGET (self), n > 0);
}

static void
cw_fix_buttons_dispose (GObject *object)
{
  g_clear_error (&CW_FIX_BUTTONS (object)->problem);
  g_clear_object (&CW_FIX_BUTTONS (object)->project);
  g_clear_pointer (&CW_FIX_BUTTONS (object)->settled, g_free);
  G_OBJECT_CLASS (cw_fix_buttons_parent_class)->dispose (object);
}

static void
cw_fix_buttons_class_init (CwFixButtonsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_fix_buttons_dispose;
  fixed_signal = g_signal_new ("fixed", CW_TYPE_FIX_BUTTONS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
cw_fix_buttons_init (CwFixButtons *self)
{
  g_object_set (self, "visible", FALSE, "spacing", 6, "valign", GTK_ALIGN_CENTER, NULL);
  for (guint i = 0; i < CW_MAX_FIXES; i++)
    {
      self->buttons[i] = g_object_new (GTK_TYPE_BUTTON, "visible", FALSE, NULL);
      g_signal_connect_object (self->buttons[i], "clicked", G_CALLBACK (clicked_cb), self,
                               G_CONNECT_SWAPPED);
      gtk_box_append (GTK_BOX (self), self->buttons[i]);
    }
}
