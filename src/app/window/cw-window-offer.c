/* The toast that offers a new table to the field that it seems to be for. Like any fix, the offer
 * is tried first, and again after each change for as long as it is on show. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-node-files.h"
#include "run/cw-fix-trial.h"
#include "widgets/cw-menu.h"
#include "window/cw-window-private.h"

typedef struct
{
  CwImport *import;
  GError *offer;
  CwCache *cache;
  guint revision; /* of the document */
  gboolean is_retry;
} Job;

static void start_trial (CwWindow *self, CwImport *import, gboolean is_retry);

/* Returns: (nullable): the import whose offer is on show */
static CwImport *
get_shown (CwWindow *self)
{
  return self->toast != NULL ? g_object_get_data (G_OBJECT (self->toast), "import") : NULL;
}

static void
withdraw (CwWindow *self)
{
  adw_toast_set_button_label (self->toast, NULL);
  adw_toast_dismiss (self->toast);
}

/* @effect is (nullable). */
static char *
dup_title (CwImport *import, const char *effect)
{
  g_autofree char *added =
      g_strdup_printf (_ ("Added as replacement table %u"), cw_port_get_number (import->port));

  return g_strjoin (" · ", added, effect, NULL);
}

static void
just_tell (CwWindow *self, CwImport *import)
{
  g_autofree char *title = dup_title (import, NULL);

  cw_window_toast (self, title);
}

static void
changed_cb (CwWindow *self)
{
  if (get_shown (self) != NULL)
    start_trial (self, get_shown (self), TRUE);
}

/* The editor turns to the field, so that the columns chosen for it are seen. */
static void
accepted_cb (AdwToast *toast, CwWindow *self)
{
  g_autoptr (CwImport) import = g_object_ref (g_object_get_data (G_OBJECT (toast), "import"));

  cw_import_accept_offer (import);
  if (self->edited != NULL && CW_PART (self->edited) == cw_part_get_owner (CW_PART (import->port)))
    cw_window_edit (self, self->edited, &(CwPlace){ .field = (char *) import->offer });
}

static void
show_offer (CwWindow *self, CwImport *import, const char *title)
{
  g_autofree char *field = cw_menu_label_for_name (import->offer);
  /* Translators: %s is the field that a replacement table seems to be for */
  g_autofree char *label = g_strdup_printf (_ ("_Use for “%s”"), field);
  AdwToast *toast = cw_window_offer (self, title);

  adw_toast_set_button_label (toast, label);
  g_object_set_data_full (G_OBJECT (toast), "import", g_object_ref (import), g_object_unref);
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (accepted_cb), self, 0);
  g_signal_handlers_disconnect_by_func (self->document, changed_cb, self);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (changed_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
try_offer (CwTask *task)
{
  const Job *job = task->data;

  task->result =
      cw_problem_try_fixes (job->offer, task->project, job->cache, task->monitor.cancellable);
}

static void
tried_cb (gpointer owner, CwTask *task)
{
  CwWindow *self = owner;
  const Job *job = task->data;
  const CwFixTrial *trial = &g_array_index ((GArray *) task->result, CwFixTrial, 0);
  gboolean helps = !trial->is_worse && trial->effect != NULL;
  g_autofree char *title = dup_title (job->import, trial->effect);

  if (job->is_retry && get_shown (self) != job->import)
    return;
  if (job->revision != cw_document_get_revision (self->document))
    start_trial (self, job->import, job->is_retry);
  else if (!job->is_retry && helps)
    show_offer (self, job->import, title);
  else if (!job->is_retry)
    just_tell (self, job->import);
  else if (helps)
    {
      g_autofree char *markup = g_markup_escape_text (title, -1);

      adw_toast_set_title (self->toast, markup);
    }
  else
    withdraw (self);
}

static void
job_clear (gpointer data)
{
  Job *job = data;

  g_object_unref (job->import);
  g_error_free (job->offer);
  g_object_unref (job->cache);
}

/* As by the field that asked for the table, which takes it as it comes. */
static gboolean
is_in_use (CwPort *port)
{
  return cw_node_find_port_user (CW_NODE (cw_part_get_owner (CW_PART (port))),
                                 (int) cw_port_get_number (port) - 1, TRUE) != NULL;
}

static void
start_trial (CwWindow *self, CwImport *import, gboolean is_retry)
{
  static const CwTaskType type = { try_offer, tried_cb, job_clear, sizeof (Job),
                                   (GDestroyNotify) g_array_unref };
  g_autoptr (GError) offer = cw_import_dup_offer (import);

  if (offer != NULL && !is_in_use (import->port))
    cw_task_start (&self->trying, &type, self, import->project,
                   &(Job){ g_object_ref (import), g_steal_pointer (&offer),
                           g_object_ref (cw_document_get_cache (self->document)),
                           cw_document_get_revision (self->document), is_retry });
  else if (is_retry)
    withdraw (self);
}

void
cw_window_offer_table (CwWindow *self, CwImport *import)
{
  if (get_shown (self) != NULL)
    withdraw (self);
  if (import->offer != NULL)
    start_trial (self, import, FALSE);
  else
    just_tell (self, import);
}
