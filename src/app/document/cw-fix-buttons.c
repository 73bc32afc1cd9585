#include "document/cw-fix-buttons.h"

#include "plan/cw-fixes.h"

struct _CwFixButtons
{
  GtkBox parent_instance;
  GError *problem;
  CwProject *project;
  char *settled; /* describes the problem that was last fixed */
  guint64 settled_revision;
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

/* Buttons are used again, so that a new preview takes no focus away. */
void
cw_fix_buttons_show (CwFixButtons *self, const GError *problem, CwProject *project)
{
  const CwPlace *place = cw_error_get_place (problem);
  guint n = place != NULL && project != NULL ? place->n_fixes : 0;
  GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self));

  g_clear_error (&self->problem);
  self->problem = n > 0 ? g_error_copy (problem) : NULL;
  g_set_object (&self->project, project);
  for (guint i = 0; i < n; i++)
    {
      if (place->fixes[i].label == NULL)
        continue;
      if (button == NULL)
        {
          gtk_box_append (GTK_BOX (self), button = gtk_button_new ());
          g_signal_connect_object (button, "clicked", G_CALLBACK (clicked_cb), self,
                                   G_CONNECT_SWAPPED);
        }
      g_object_set (button, "label", place->fixes[i].label, "visible", TRUE, NULL);
      g_object_set_data (G_OBJECT (button), "fix", GUINT_TO_POINTER (i));
      button = gtk_widget_get_next_sibling (button);
    }
  for (; button != NULL; button = gtk_widget_get_next_sibling (button))
    g_object_set (button, "label", "", "visible", FALSE, NULL);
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
                               G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
cw_fix_buttons_init (CwFixButtons *self)
{
  g_object_set (self, "visible", FALSE, "spacing", 6, "valign", GTK_ALIGN_CENTER, NULL);
}
