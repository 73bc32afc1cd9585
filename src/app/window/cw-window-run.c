#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/running/cw-preflight.h"
#include "plan/cw-fixes.h"
#include "widgets/cw-alert.h"
#include "window/cw-window-private.h"

/* The questions before a run, one dialog after another. */

static void ask_next (CwWindow *self, GStrv kept);

static void
answered_cb (CwWindow *self, const char *response)
{
  if (g_str_equal (response, "folder"))
    cw_window_locate (self, TRUE);
  else if (g_ascii_isdigit (response[0]))
    {
      g_autoptr (GError) question = g_ptr_array_steal_index (self->questions, 0);
      g_auto (GStrv) kept = cw_preflight_list_kept (question, g_ascii_digit_value (response[0]));

      cw_problem_apply_fix (question, g_ascii_digit_value (response[0]),
                            cw_window_get_project (self));
      ask_next (self, kept);
    }
}

/* The id of a fix's response is its number. */
static AdwMessageDialog *
new_dialog (CwWindow *self, const GError *question)
{
  const CwPlace *place = cw_error_get_place (question);
  AdwMessageDialog *dialog =
      cw_alert_new (self, place->title, question->message,
                    question->code == CW_ERROR_OUTPUT ? _ ("_Close") : _ ("_Cancel"));

  if (question->code == CW_ERROR_MISSING_FILE)
    cw_alert_add (dialog, "folder", _ ("Choose _Folder…"), ADW_RESPONSE_SUGGESTED);
  for (guint i = 0; i < place->n_fixes && place->fixes[i].label != NULL; i++)
    cw_alert_add (dialog, (char[]){ (char) ('0' + i), '\0' }, place->fixes[i].label,
                  place->fixes[i].closure != NULL || place->fixes[i].value != NULL
                      ? ADW_RESPONSE_SUGGESTED
                  : question->code == CW_ERROR_WARNING ? ADW_RESPONSE_DESTRUCTIVE
                                                       : ADW_RESPONSE_DEFAULT);
  return dialog;
}

static void
ask_next (CwWindow *self, GStrv kept)
{
  AdwMessageDialog *dialog;

  /* An answer, or an edit meanwhile, may have changed an output. */
  if (self->checked_revision != cw_project_get_revision (cw_window_get_project (self)))
    {
      cw_window_run (self);
      return;
    }
  if (self->questions->len == 0)
    {
      cw_note_bar_drop_statements (self->note_bar);
      cw_run_controller_start_keeping (self->controller, (const char *const *) kept);
      return;
    }
  if (cw_preflight_take_doubt (self->questions))
    {
      cw_note_bar_drop_statements (self->note_bar);
      cw_run_controller_rehearse (self->controller);
      return;
    }
  dialog = new_dialog (self, self->questions->pdata[0]);
  g_signal_connect_object (dialog, "response", G_CALLBACK (answered_cb), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
cw_window_ask_before_run (CwWindow *self)
{
  ask_next (self, NULL);
}

static void
checked_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GPtrArray) questions = cw_preflight_finish (result);
  CwWindow *self = user_data;

  if (questions == NULL)
    return;
  self->checking = FALSE;
  g_clear_pointer (&self->questions, g_ptr_array_unref);
  self->questions = g_steal_pointer (&questions);
  ask_next (self, NULL);
}

void
cw_window_run (CwWindow *self)
{
  if (self->checking)
    return;
  self->checking = TRUE;
  self->checked_revision = cw_project_get_revision (cw_window_get_project (self));
  cw_preflight_async (self->document, self->cancellable, checked_cb, self);
}
