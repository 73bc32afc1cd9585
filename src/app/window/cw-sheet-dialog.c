#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-node-files.h"
#include "widgets/cw-alert.h"
#include "window/cw-sheet-dialog.h"

/* A read node's editor lists them all. */
#define MAX_LISTED 100

/* A row's choices, in their order. */
enum
{
  LEFT_OUT,
  IN_ROLE,
  AS_TABLE,
};

typedef struct
{
  CwImport *import;
  CwImportRole role;
  GStrv sheets;
  GPtrArray *rows;
} Choice;

static void
choice_free (gpointer data)
{
  Choice *choice = data;

  g_object_unref (choice->import);
  g_strfreev (choice->sheets);
  g_ptr_array_unref (choice->rows);
  g_free (choice);
}

static void
selected_cb (AdwMessageDialog *dialog)
{
  const Choice *choice = g_object_get_data (G_OBJECT (dialog), "choice");
  gboolean any = FALSE;

  for (guint i = 0; i < choice->rows->len; i++)
    any |= adw_combo_row_get_selected (choice->rows->pdata[i]) == IN_ROLE;
  adw_message_dialog_set_response_enabled (dialog, "add", any);
}

static void
accepted_cb (AdwMessageDialog *dialog, const char *response, const Choice *choice)
{
  for (guint use = IN_ROLE; use <= AS_TABLE; use++)
    for (guint i = 0; i < choice->rows->len; i++)
      if (adw_combo_row_get_selected (choice->rows->pdata[i]) == use)
        cw_import_add (choice->import, choice->sheets[i],
                       use == IN_ROLE ? choice->role : CW_IMPORT_TABLE);
}

static gboolean
is_read_already (CwImport *import, const char *sheet)
{
  CwProject *project = import->project;

  for (guint i = 0; i < cw_project_get_n_nodes (project); i++)
    {
      CwNode *node = cw_project_get_node (project, i);
      g_autofree char *path = cw_node_has_input (node) ? NULL : cw_node_dup_file (node);
      const CwReadOptions *options =
          path != NULL ? cw_read_node_get_options (CW_READ_NODE (node)) : NULL;

      if (options != NULL && g_str_equal (path, import->path) &&
          (g_strcmp0 (options->sheet, sheet) == 0 || g_strcmp0 (options->table, sheet) == 0))
        return TRUE;
    }
  return FALSE;
}

AdwMessageDialog *
cw_sheet_dialog_new (GtkWidget *parent, CwImport *import, CwImportRole role,
                     const char *const *sheets)
{
  const char *const uses[] = { _ ("Leave out"),
                               role == CW_IMPORT_TABLE ? _ ("Replacement table") : _ ("Data"),
                               role == CW_IMPORT_FLOW ? _ ("Replacement table") : NULL, NULL };
  g_autofree char *name = g_filename_display_basename (import->path);
  g_autofree char *body = g_strdup_printf (_ ("“%s” holds several tables."), name);
  AdwMessageDialog *dialog = cw_alert_new (parent, _ ("Choose What to Use"), body, _ ("_Cancel"));
  GtkListBox *list = cw_alert_add_list (dialog);
  Choice *choice = g_new (Choice, 1);
  gboolean proposed = FALSE;

  *choice = (Choice){ g_object_ref (import), role, g_strdupv ((GStrv) sheets), g_ptr_array_new () };
  g_object_set_data_full (G_OBJECT (dialog), "choice", choice, choice_free);
  for (guint i = 0; sheets[i] != NULL && i < MAX_LISTED; i++)
    {
      gboolean first = !proposed && !is_read_already (import, sheets[i]);
      AdwComboRow *row = cw_alert_add_choice (list, sheets[i], uses, first ? IN_ROLE : LEFT_OUT);

      proposed |= first;
      g_ptr_array_add (choice->rows, row);
      g_signal_connect_object (row, "notify::selected", G_CALLBACK (selected_cb), dialog,
                               G_CONNECT_SWAPPED);
    }
  cw_alert_add (dialog, "add", role == CW_IMPORT_FLOW ? _ ("_Open") : _ ("_Add"),
                ADW_RESPONSE_SUGGESTED);
  g_signal_connect (dialog, "response::add", G_CALLBACK (accepted_cb), choice);
  selected_cb (dialog);
  return dialog;
}
