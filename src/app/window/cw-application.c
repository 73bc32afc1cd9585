#include "config.h"

#include <glib/gi18n-lib.h>
#include <malloc.h>

#include "document/cw-app-folders.h"
#include "document/cw-node-files.h"
#include "document/cw-write-queue.h"
#include "io/cw-servers.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-gtk-faults.h"
#include "widgets/cw-style.h"
#include "window/cw-application.h"
#include "window/cw-shortcuts.h"
#include "window/cw-window.h"

struct _CwApplication
{
  AdwApplication parent_instance;
  gboolean looked_for_drafts;
};

G_DEFINE_FINAL_TYPE (CwApplication, cw_application, ADW_TYPE_APPLICATION)

/* Returns: (nullable): the window that was used last, among the vacant ones if @vacant */
static CwWindow *
find_window (gpointer self, gboolean vacant)
{
  for (GList *link = gtk_application_get_windows (self); link != NULL; link = link->next)
    if (CW_IS_WINDOW (link->data) && (!vacant || cw_window_is_vacant (link->data)))
      return link->data;
  return NULL;
}

/* Recovery */

static void
recover (GtkApplication *application, CwDraft *draft)
{
  g_autoptr (CwDocument) document = cw_document_new_recovered (draft);
  CwWindow *saved =
      cw_window_find (application, cw_project_get_path (cw_draft_get_project (draft)));
  CwWindow *vacant = find_window (application, TRUE);

  cw_window_host (vacant != NULL ? vacant : cw_window_new (application), document);

  /* The project was opened as it was saved, and that is now the older of two. */
  if (saved != NULL &&
      !cw_history_is_modified (cw_document_get_history (cw_window_get_document (saved))))
    gtk_window_close (GTK_WINDOW (saved));
}

static void
recovery_answered_cb (AdwMessageDialog *dialog, const char *response, GPtrArray *drafts)
{
  for (guint i = 0; i < drafts->len; i++)
    if (g_str_equal (response, "recover"))
      recover (GTK_APPLICATION (g_application_get_default ()), g_ptr_array_index (drafts, i));
    else if (g_str_equal (response, "discard"))
      cw_draft_remove (g_ptr_array_index (drafts, i));
}

static void
drafts_found_cb (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GPtrArray) drafts = cw_draft_find_abandoned_finish (result);
  g_autoptr (GString) names = g_string_new (NULL);
  CwWindow *window = find_window (self, FALSE);
  g_autofree char *body = NULL;
  AdwMessageDialog *dialog;

  if (drafts->len == 0 || window == NULL)
    return;
  for (guint i = 0; i < drafts->len; i++)
    {
      g_autofree char *name = cw_project_dup_name (cw_draft_get_project (drafts->pdata[i]));

      g_string_append_printf (names, i > 0 ? ", %s" : "%s", name);
    }
  body = g_strdup_printf (
      drafts->len == 1
          ? _ ("Crosswalk closed unexpectedly while “%s” had unsaved changes.")
          : _ ("Crosswalk closed unexpectedly while these projects had unsaved changes: %s."),
      names->str);
  dialog = cw_alert_new (window, _ ("Recover Unsaved Work?"), body, _ ("_Not Now"));
  cw_alert_add (dialog, "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
  cw_alert_add (dialog, "recover", _ ("_Recover"), ADW_RESPONSE_SUGGESTED);
  g_object_set_data_full (G_OBJECT (dialog), "drafts", g_ptr_array_ref (drafts),
                          (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect (dialog, "response", G_CALLBACK (recovery_answered_cb), drafts);
  cw_alert_present (dialog);
}

static void
present (CwApplication *self, CwWindow *window)
{
  gtk_window_present (GTK_WINDOW (window));
  if (!self->looked_for_drafts)
    cw_draft_find_abandoned_async (drafts_found_cb, self);
  self->looked_for_drafts = TRUE;
}

/* Actions */

static void
activate_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window (gtk_application_get_active_window (self), "application-name",
                         g_get_application_name (), "application-icon", APP_ID, "version",
                         PACKAGE_VERSION, "comments", _ ("Recode the values in tables"),
                         "license-type", GTK_LICENSE_GPL_3_0, "translator-credits",
                         _ ("translator-credits"), NULL);
}

/* Each window asks about its own unsaved work, and the last one's end is the program's. */
static void
activate_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autolist (GtkWindow) windows = g_list_copy_deep (gtk_application_get_windows (self),
                                                     (GCopyFunc) (GCallback) g_object_ref, NULL);

  for (GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

/* The object */

static int
cw_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("crosswalk " PACKAGE_VERSION "\n");
  return 0;
}

static void
cw_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = { { "about", activate_about }, { "quit", activate_quit } };
  g_autofree char *icons = cw_data_path ("icons");

  G_APPLICATION_CLASS (cw_application_parent_class)->startup (application);

  /* Where the program's own icon lies while it is not installed. */
  gtk_icon_theme_add_search_path (gtk_icon_theme_get_for_display (gdk_display_get_default ()),
                                  icons);
  gtk_window_set_default_icon_name (APP_ID);
  cw_style_load ();
  cw_gtk_faults_mend ();
  cw_servers_require_consent ();
  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries),
                                   application);
  cw_shortcuts_install (GTK_APPLICATION (application));
}

static void
cw_application_activate (GApplication *application)
{
  CwWindow *window = find_window (application, TRUE);

  present (CW_APPLICATION (application),
           window != NULL ? window : cw_window_new (GTK_APPLICATION (application)));
}

static void
cw_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  CwWindow *window = find_window (application, TRUE);

  if (window == NULL)
    window = find_window (application, FALSE);
  if (window == NULL)
    window = cw_window_new (GTK_APPLICATION (application));
  for (int i = 0; i < n_files; i++)
    {
      g_autofree char *uri = g_file_get_uri (files[i]);
      const char *path = g_file_peek_path (files[i]);

      cw_window_open (window, path != NULL ? path : uri);
    }
  present (CW_APPLICATION (application), window);
}

static void
cw_application_shutdown (GApplication *application)
{
  cw_write_queue_flush ();
  G_APPLICATION_CLASS (cw_application_parent_class)->shutdown (application);
}

static void
cw_application_class_init (CwApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->handle_local_options = cw_application_handle_local_options;
  application_class->startup = cw_application_startup;
  application_class->activate = cw_application_activate;
  application_class->open = cw_application_open;
  application_class->shutdown = cw_application_shutdown;
}

static void
cw_application_init (CwApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  g_application_set_option_context_parameter_string (application, _ ("[FILE…]"));
  g_application_set_option_context_summary (
      application, _ ("Opens projects. A data file starts a new project round it."));
  g_application_add_main_option (application, "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version and exit"), NULL);
}

CwApplication *
cw_application_new (void)
{
#ifdef M_MMAP_THRESHOLD
  /* Left alone, the threshold rises, and each worker's heap keeps the big arrays that it frees. */
  mallopt (M_MMAP_THRESHOLD, 256 * 1024);
#endif
  return g_object_new (CW_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
