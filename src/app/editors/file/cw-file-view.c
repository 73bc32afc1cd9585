#include "config.h"

#include "editors/file/cw-file-view.h"

#include "cw-error.h"
#include "document/cw-problem-bar.h"
#include "editors/cw-labels.h"
#include "editors/file/cw-file-choices.h"
#include "io/bytes/cw-encoding-samples.h"
#include "preview/cw-previewer.h"
#include "widgets/cw-widget-util.h"

#include <glib/gi18n-lib.h>

#include "widgets/cw-message.h"

struct _CwFileView
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *summary;
  CwProblemBar *notice;
  CwGrid *grid;
  CwMessage *remarks;
  AdwStatusPage *status;
  CwMessage *status_text;
  CwFixButtons *fixes;
  GtkButton *choose_button;
  GtkButton *other_button;
  GtkListBox *encodings;
};

G_DEFINE_FINAL_TYPE (CwFileView, cw_file_view, ADW_TYPE_BIN)

static void
link_activated_cb (GtkWidget *notice)
{
  gtk_widget_activate_action (notice, "file.mend", NULL);
}

static void
cw_file_view_class_init (CwFileViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (CW_TYPE_GRID);
  g_type_ensure (CW_TYPE_FIX_BUTTONS);
  g_type_ensure (CW_TYPE_PROBLEM_BAR);
  g_type_ensure (CW_TYPE_MESSAGE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/editors/file/cw-file-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CwFileView, stack);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, summary);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, notice);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, grid);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, remarks);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, status);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, status_text);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, choose_button);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, fixes);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, other_button);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, encodings);
  gtk_widget_class_bind_template_callback (widget_class, link_activated_cb);
}

static void
cw_file_view_init (CwFileView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_message_center (self->status_text);
}

CwGrid *
cw_file_view_get_grid (CwFileView *self)
{
  return self->grid;
}

static void
show_page (CwFileView *self, const char *name, CwTable *table)
{
  cw_grid_set_table (self->grid, table, NULL);
  gtk_stack_set_visible_child_name (self->stack, name);
}

static void
show_rows (CwFileView *self, const CwFileState *state)
{
  const CwSchema *schema = state->table->schema;
  g_autofree char *summary = cw_preview_describe_rows (state->table->n_rows, state->complete);

  show_page (self, "rows", state->table);
  for (guint i = 0; i < schema->n_columns; i++)
    cw_grid_set_column_subtitle (self->grid, i, cw_value_type_label (schema->columns[i].type));
  gtk_label_set_text (self->summary, summary);
  guint n_more = 0;
  for (const char *c = state->remarks; *c != '\0'; c++)
    n_more += *c == '\n';
  cw_message_set_lines (self->remarks, state->remarks, n_more);
  gtk_widget_set_visible (GTK_WIDGET (self->remarks), state->remarks[0] != '\0');
  cw_problem_bar_show (self->notice, state->in_run_bar ? NULL : state->error, state->project,
                       state->mend_label);
}

static void
show_button (GtkButton *button, const char *label)
{
  g_object_set (button, "visible", label != NULL, "label", label != NULL ? label : "",
                "tooltip-text", NULL, NULL);
}

/* The labels are (nullable). @action is that of the other button. */
static void
show_status (CwFileView *self, const char *icon, const char *title, const char *text,
             const char *choose_label, const char *other_label, const char *action)
{
  g_object_set (self->status, "icon-name", icon, "title", title, NULL);
  cw_message_set_text (self->status_text, text);
  cw_widget_set_class (self->status, "compact", choose_label == NULL);
  show_button (self->choose_button, choose_label);
  show_button (self->other_button, other_label);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->other_button), action);
  show_page (self, "status", NULL);
}

void
cw_file_view_show (CwFileView *self, const CwFileState *state)
{
  if (state->table != NULL && (state->table->n_rows > 0 || state->error == NULL))
    {
      show_rows (self, state);
      return;
    }

  gboolean waiting = state->error == NULL || state->error->code == CW_ERROR_UNFINISHED;
  cw_fix_buttons_show (self->fixes, state->error, state->project);
  show_status (self, waiting ? "view-list-symbolic" : "dialog-warning-symbolic",
               waiting ? _ ("No Rows Yet") : _ ("Cannot Show Rows"),
               state->error != NULL ? state->error->message : "", NULL, state->mend_label,
               "file.mend");
}

void
cw_file_view_show_no_file (CwFileView *self, const char *path)
{
  cw_fix_buttons_show (self->fixes, NULL, NULL);
  if (path == NULL)
    {
      show_status (self, "document-open-symbolic", _ ("No File Chosen"),
                   _ ("Read a CSV file, a workbook, a folder of them, or a database."),
                   _ ("_Choose File…"), _ ("Connect to _Server…"), "file.edit-server");
      return;
    }

  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *text = g_strdup_printf (
      _ ("“%s” has been moved or deleted, or is in a folder that Crosswalk may not open."), shown);
  show_status (self, "system-search-symbolic", _ ("File Not Found"), text, _ ("_Locate…"),
               _ ("Locate _Folder…"), "win.locate-folder");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->other_button),
                               _ ("Find all of the project’s files at once"));
}

void
cw_file_view_show_encodings (CwFileView *self, GArray *samples)
{
  for (GtkWidget *row; (row = gtk_widget_get_first_child (GTK_WIDGET (self->encodings))) != NULL;)
    gtk_list_box_remove (self->encodings, row);
  for (guint i = 0; i < samples->len; i++)
    {
      const CwEncodingSample *sample = &g_array_index (samples, CwEncodingSample, i);
      GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 1,
                                     "activatable", TRUE, NULL);

      g_object_set (row, "title", sample->text, "subtitle",
                    cw_encoding_get_label (sample->encoding), NULL);
      gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", sample->encoding);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "file.encoding");
      gtk_list_box_append (self->encodings, row);
    }
  show_page (self, "encodings", NULL);
}
