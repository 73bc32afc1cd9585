#include "config.h"

#include "editors/replace/tables/cw-standard-dialog.h"

#include <glib/gi18n-lib.h>

#include "canvas/cw-node-card.h"
#include "document/cw-file-names.h"
#include "document/cw-node-files.h"
#include "document/cw-portal.h"
#include "editors/replace/tables/cw-code-row.h"
#include "setup/standard/cw-icu-names.h"
#include "setup/standard/cw-standard-setup.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-chooser.h"
#include "widgets/cw-task.h"
#include "widgets/cw-widget-util.h"

#define MOST_CODES 3

/* The codes that a value can become, besides its name. */
static const struct
{
  const char *column, *label, *example;
} codes[CW_N_STANDARDS][MOST_CODES] = {
  [CW_STANDARD_COUNTRIES] = { { "alpha_2", N_ ("Two letters"), "DE" },
                              { "alpha_3", N_ ("Three letters"), "DEU" },
                              { "numeric", N_ ("Number"), "276" } },
  [CW_STANDARD_SUBDIVISIONS] = { { "code", N_ ("Code"), "US-CA" },
                                 { "short_code", N_ ("Short code"), "CA" } },
  [CW_STANDARD_CURRENCIES] = { { "alpha_3", N_ ("Three letters"), "EUR" },
                               { "numeric", N_ ("Number"), "978" } },
  [CW_STANDARD_LANGUAGES] = { { "alpha_2", N_ ("Two letters"), "de" },
                              { "alpha_3", N_ ("Three letters"), "deu" } },
};

/* From the question to the table in use. The editor and the context are borrowed: nothing calls
 * back once they have gone. */
typedef struct
{
  GtkWidget *editor;
  CwReplaceContext *context;
  GPtrArray *fields;

  /* While the dialog is open. */
  AdwComboRow *standard_row, *result_row;
  CwCodeRow *country_row, *language_row;

  CwStandardOptions options; /* its strings are interned */
  const char *result;
  char *folder; /* (nullable) */
  char *path;
} Request;

static void
request_clear (gpointer data)
{
  Request *request = data;
  g_ptr_array_unref (request->fields);
  g_free (request->folder);
  g_free (request->path);
}

static void
request_unref (gpointer request)
{
  g_rc_box_release_full (request, request_clear);
}

static void
await_response (AdwMessageDialog *dialog, const char *signal, void (*then) (Request *),
                Request *request)
{
  GClosure *closure = g_cclosure_new_swap (G_CALLBACK (then), g_rc_box_acquire (request),
                                           (GClosureNotify) (GCallback) request_unref);
  g_object_watch_closure (G_OBJECT (request->editor), closure);
  g_signal_connect_closure (dialog, signal, closure, FALSE);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* Saving */

static void choose_folder (Request *request);

static void
save (CwTask *task)
{
  Request *request = task->data;
  task->result = cw_standard_table_save (&request->options, request->result, task->project,
                                         request->folder, &request->path, &task->error);
}

static void
saved_cb (gpointer editor, CwTask *task)
{
  Request *request = task->data;
  if (task->error == NULL &&
      cw_standard_table_use (&request->options, task->result, request->path, request->context->node,
                             request->fields, &task->error))
    {
      g_autofree char *name = g_filename_display_basename (request->path);
      cw_lay_out_cards (request->context->project);
      cw_widget_toast (editor, _ ("Table saved as “%s”"), name);
      return;
    }

  AdwMessageDialog *dialog =
      cw_alert_new (editor, _ ("Could Not Save the Table"), task->error->message, _ ("_Cancel"));
  if (g_error_matches (task->error, CW_ERROR, CW_ERROR_OUTPUT) ||
      g_error_matches (task->error, CW_ERROR, CW_ERROR_PROJECT))
    cw_alert_add (dialog, "choose", _ ("Choose _Folder…"), ADW_RESPONSE_SUGGESTED);
  await_response (dialog, "response::choose", choose_folder, request);
}

static void
start_saving (Request *request)
{
  static const CwTaskType type = { save, saved_cb, request_unref,
                                   .free_result = (GDestroyNotify) cw_schema_unref };
  cw_task_start (NULL, &type, request->editor, request->context->project,
                 g_rc_box_acquire (request));
}

static void
folder_chosen_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  Request *request = data;
  g_free (request->folder);
  request->folder = cw_choose_finish (result, NULL);
  if (request->folder != NULL)
    start_saving (request);
  request_unref (request);
}

static void
choose_folder (Request *request)
{
  cw_choose_folder_async (request->editor, _ ("Choose a Folder"), NULL,
                          request->context->cancellable, folder_chosen_cb,
                          g_rc_box_acquire (request));
}

/* Asking */

static guint
count_codes (CwStandard standard)
{
  guint n = 0;
  while (n < MOST_CODES && codes[standard][n].column != NULL)
    n++;
  return n;
}

static void
answered_cb (Request *request)
{
  CwStandard standard = adw_combo_row_get_selected (request->standard_row);
  guint result = adw_combo_row_get_selected (request->result_row), n = count_codes (standard);
  const char *language = cw_code_row_get_code (request->language_row);
  request->options = (CwStandardOptions){
    standard,
    language != NULL ? language : "en",
    standard == CW_STANDARD_SUBDIVISIONS ? cw_code_row_get_code (request->country_row) : NULL,
  };
  request->result = result < n    ? codes[standard][result].column
                    : result == n ? "name"
                                  : CW_STANDARD_TRANSLATED_NAME;
  (request->folder != NULL ? start_saving : choose_folder) (request);
}

static void
list_results_cb (Request *request)
{
  CwStandard standard = adw_combo_row_get_selected (request->standard_row);
  g_autoptr (GtkStringList) results = gtk_string_list_new (NULL);
  for (guint i = 0; i < count_codes (standard); i++)
    gtk_string_list_take (results, g_strdup_printf ("%s (%s)", _ (codes[standard][i].label),
                                                    codes[standard][i].example));
  gtk_string_list_append (results, _ ("Name"));
  const char *language = cw_code_row_get_code (request->language_row);
  if (language != NULL)
    gtk_string_list_take (results, g_strdup_printf ("%s (%s)", _ ("Name"),
                                                    cw_code_row_get_name (request->language_row)));
  adw_combo_row_set_model (request->result_row, G_LIST_MODEL (results));
  gtk_widget_set_visible (GTK_WIDGET (request->country_row), standard == CW_STANDARD_SUBDIVISIONS);
}

/* The same choice stays, while there is one. */
static void
language_changed_cb (Request *request)
{
  guint selected = adw_combo_row_get_selected (request->result_row);
  list_results_cb (request);
  guint n = g_list_model_get_n_items (adw_combo_row_get_model (request->result_row));
  adw_combo_row_set_selected (request->result_row, MIN (selected, n - 1));
}

static void
add_rows (Request *request, GtkListBox *list)
{
  const char *standards[] = { _ ("Countries"), _ ("States and provinces"), _ ("Currencies"),
                              _ ("Languages"), NULL };
  g_auto (GStrv) languages = cw_icu_list_other_languages ();
  g_autofree char *own = cw_icu_dup_user_language ();

  request->standard_row = cw_alert_add_choice (list, _ ("Table"), standards, 0);
  request->country_row =
      cw_code_row_new (_ ("Country"), _ ("All"), CW_ICU_COUNTRY, cw_icu_list_countries (), NULL);
  gtk_list_box_append (list, GTK_WIDGET (request->country_row));
  request->result_row = cw_alert_add_choice (list, _ ("New value"), NULL, 0);
  request->language_row = cw_code_row_new (_ ("Second language"), _ ("None"), CW_ICU_LANGUAGE,
                                           (const char *const *) languages, own);
  gtk_list_box_append (list, GTK_WIDGET (request->language_row));

  list_results_cb (request);
  g_signal_connect_swapped (request->standard_row, "notify::selected", G_CALLBACK (list_results_cb),
                            request);
  g_signal_connect_swapped (request->language_row, "changed", G_CALLBACK (language_changed_cb),
                            request);
}

void
cw_standard_dialog_present (GtkWidget *editor, CwReplaceContext *context)
{
  Request *request = g_rc_box_new0 (Request);
  *request = (Request){ editor, context, g_ptr_array_ref (context->selection) };

  /* A project that is not saved yet has it beside its data. */
  g_autofree char *near = cw_project_dup_nearest_file (context->project);
  g_autofree char *body = NULL;
  if (near != NULL && !cw_path_is_granted_alone (near))
    {
      g_autofree char *shown = cw_path_dup_folder (near);
      request->folder = g_path_get_dirname (near);
      body = g_strdup_printf (
          _ ("The ISO codes and their names will be saved as a CSV file in %s."), shown);
    }
  else
    body = g_strdup (_ (
        "The ISO codes and their names will be saved as a CSV file in a folder that you choose."));

  AdwMessageDialog *dialog = cw_alert_new (editor, _ ("Use a Standard Table"), body, _ ("_Cancel"));
  add_rows (request, cw_alert_add_list (dialog));
  cw_alert_add (dialog, "use", _ ("_Use Table"), ADW_RESPONSE_SUGGESTED);
  g_object_set_data_full (G_OBJECT (dialog), "request", request, request_unref);
  await_response (dialog, "response::use", answered_cb, request);
}
