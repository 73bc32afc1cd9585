#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-node-files.h"
#include "document/opening/cw-locate.h"
#include "document/running/cw-preflight.h"
#include "project/cw-graph.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-chooser.h"
#include "window/cw-window-private.h"

/* The questions before a run. Each is about the first of the hazards, and but for tables those of
 * its kind. */

#define MAX_LISTED 8

static void
drop_settled (CwWindow *self)
{
  CwHazardKind kind = ((CwHazard *) self->hazards->pdata[0])->kind;

  do
    g_ptr_array_remove_index (self->hazards, 0);
  while (kind != CW_HAZARD_TABLE && self->hazards->len > 0 &&
         ((CwHazard *) self->hazards->pdata[0])->kind == kind);
}

/* A name alone would hide where a project from someone else writes. */
static char *
dup_files (CwWindow *self, guint *n)
{
  CwHazard **hazards = (CwHazard **) self->hazards->pdata;
  GString *list = g_string_new (NULL);
  guint n_left_out = 0;

  for (*n = 0; *n < self->hazards->len && hazards[*n]->kind == hazards[0]->kind; ++*n)
    {
      const CwHazard *hazard = hazards[*n];
      g_autofree char *name = hazard->outside != NULL ? g_filename_display_name (hazard->outside)
                                                      : g_filename_display_basename (hazard->path);

      if (*n < MAX_LISTED ||
          (hazard->outside != NULL && !g_str_equal (hazard->node, hazards[*n - 1]->node)))
        g_string_append_printf (list, *n > 0 ? "\n%s" : "%s", name);
      else
        n_left_out++;
    }
  if (n_left_out > 0)
    g_string_append (list, "\n…");
  return g_string_free (list, FALSE);
}

static void
located_cb (GObject *project, GAsyncResult *result, gpointer self)
{
  if (cw_window_finish_locating (self, CW_PROJECT (project), result))
    cw_window_run (self);
}

static void
folder_chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree char *folder = cw_choose_finish (result, NULL);
  CwWindow *self = user_data;

  if (folder != NULL)
    cw_locate_async (cw_window_get_project (self), folder, self->cancellable, located_cb, self);
}

static void
keep_both (CwWindow *self)
{
  CwProject *project = cw_window_get_project (self);

  for (guint i = 0; i < self->hazards->len; i++)
    {
      CwNode *node = cw_project_find_node (project, ((CwHazard *) self->hazards->pdata[i])->node);

      if (node != NULL &&
          (i == 0 ||
           !g_str_equal (cw_node_get_id (node), ((CwHazard *) self->hazards->pdata[i - 1])->node)))
        cw_project_name_output_after_input (project, node);
    }
  cw_window_run (self);
}

static void ask_next (CwWindow *self);

static void
answered_cb (CwWindow *self, const char *response)
{
  if (g_str_equal (response, "folder"))
    {
      g_autofree char *near = cw_project_dup_data_file (cw_window_get_project (self));

      cw_choose_folder_async (GTK_WIDGET (self), _ ("Choose a Folder"), near, self->cancellable,
                              folder_chosen_cb, self);
    }
  else if (g_str_equal (response, "keep"))
    keep_both (self);
  else if (g_str_equal (response, "write"))
    {
      drop_settled (self);
      ask_next (self);
    }
}

static AdwMessageDialog *
new_table_question (CwWindow *self, const CwHazard *hazard)
{
  const CwWriteOptions *options = cw_write_node_get_options (
      CW_WRITE_NODE (cw_project_find_node (cw_window_get_project (self), hazard->node)));
  gboolean replaces = options->mode == CW_WRITE_MODE_REPLACE;
  g_autofree char *body = g_strdup_printf (
      replaces ? _ ("Any rows that the table “%s” in %s has now will be lost.")
               : _ ("The result will be added to any rows that the table “%s” in %s has now."),
      options->table, hazard->path);
  AdwMessageDialog *dialog =
      cw_alert_new (self, replaces ? _ ("Replace the Table’s Rows?") : _ ("Add to the Table?"),
                    body, _ ("_Cancel"));

  cw_alert_add (dialog, "write", replaces ? _ ("_Replace") : _ ("_Add"),
                replaces ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
  return dialog;
}

static AdwMessageDialog *
new_question (CwWindow *self, const CwHazard *first)
{
  guint n;
  g_autofree char *files = dup_files (self, &n);
  g_autofree char *name = g_filename_display_basename (first->path);
  g_autofree char *body = NULL;
  AdwMessageDialog *dialog;

  switch (first->kind)
    {
    case CW_HAZARD_LOST:
      dialog = cw_alert_new (
          self, _ ("Where Should the Result Go?"),
          _ ("Crosswalk was given a file without its folder, and cannot write beside it. Choose that folder, or another."),
          _ ("_Cancel"));
      cw_alert_add (dialog, "folder", _ ("Choose _Folder…"), ADW_RESPONSE_SUGGESTED);
      return dialog;
    case CW_HAZARD_INPUT:
      body = g_strdup_printf (
          _ ("The project reads %s, so it cannot write over it. Choose another file for the output."),
          name);
      return cw_alert_new (self, _ ("Could Not Run"), body, _ ("_Close"));
    case CW_HAZARD_FOREIGN:
      body = g_strdup_printf (
          n == 1
              ? _ ("“%s” already exists, and is not as Crosswalk last wrote it. Its contents will be lost.")
              : _ ("These files already exist, and are not as Crosswalk last wrote them. Their contents will be lost.\n\n%s"),
          files);
      dialog = cw_alert_new (self, n == 1 ? _ ("Overwrite File?") : _ ("Overwrite Files?"), body,
                             _ ("_Cancel"));
      cw_alert_add (dialog, "write", _ ("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE);
      return dialog;
    case CW_HAZARD_TABLE:
      return new_table_question (self, first);
    case CW_HAZARD_OUTSIDE:
      body =
          g_strdup_printf (_ ("Go on only if you expect this project to write here:\n\n%s"), files);
      dialog = cw_alert_new (self, _ ("Write Outside the Project’s Folder?"), body, _ ("_Cancel"));
      cw_alert_add (dialog, "write", _ ("_Write"), ADW_RESPONSE_DEFAULT);
      return dialog;
    case CW_HAZARD_OTHER_INPUT:
    default:
      body = g_strdup_printf (
          _ ("“%s” holds the result of “%s”. To keep both, each result will be named after its data."),
          files, first->input);
      dialog = cw_alert_new (self, _ ("Replace the Earlier Result?"), body, _ ("_Cancel"));
      cw_alert_add (dialog, "write", _ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE);
      cw_alert_add (dialog, "keep", _ ("_Keep Both"), ADW_RESPONSE_SUGGESTED);
      return dialog;
    }
}

static void
ask_next (CwWindow *self)
{
  AdwMessageDialog *dialog;

  /* An edit meanwhile may have changed an output. */
  if (self->checked_revision != cw_project_get_revision (cw_window_get_project (self)))
    {
      cw_window_run (self);
      return;
    }
  if (self->hazards->len == 0)
    {
      cw_note_bar_drop_statements (self->note_bar);
      cw_run_controller_start (self->controller);
      return;
    }
  dialog = new_question (self, self->hazards->pdata[0]);
  g_signal_connect_object (dialog, "response", G_CALLBACK (answered_cb), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
checked_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GPtrArray) hazards = cw_preflight_finish (result);
  CwWindow *self = user_data;

  if (hazards == NULL)
    return;
  self->checking = FALSE;
  g_clear_pointer (&self->hazards, g_ptr_array_unref);
  self->hazards = g_steal_pointer (&hazards);
  ask_next (self);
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
