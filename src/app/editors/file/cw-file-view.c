#include "config.h"

#include "editors/file/cw-file-view.h"

#include "cw-error.h"
#include "document/cw-problem-bar.h"
#include "editors/cw-labels.h"
#include "editors/file/cw-file-choices.h"
#include "io/bytes/cw-encoding-samples.h"
#include "preview/cw-previewer.h"
#include "widgets/cw-style.h"

#include <glib/gi18n-lib.h>

struct _CwFileView
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *summary;
  CwProblemBar *notice;
  CwGrid *grid;
  GtkLabel *remarks;
  AdwStatusPage *error_page;
  CwFixButtons *error_fixes;
  GtkButton *error_button;
  AdwStatusPage *missing_page;
  AdwStatusPage *encodings_page;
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
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/editors/file/cw-file-view.ui");
  gtk_widget_class_bind_template_child (widget_class, CwFileView, stack);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, summary);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, notice);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, grid);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, remarks);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, error_page);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, error_button);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, error_fixes);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, missing_page);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, encodings_page);
  gtk_widget_class_bind_template_child (widget_class, CwFileView, encodings);
  gtk_widget_class_bind_template_callback (widget_class, link_activated_cb);
}

static void
cw_file_view_init (CwFileView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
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
describe (AdwStatusPage *page, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  adw_status_page_set_description (page, markup);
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
  gtk_label_set_text (self->remarks, state->remarks);
  gtk_widget_set_visible (GTK_WIDGET (self->remarks), state->remarks[0] != '\0');
  cw_problem_bar_show (self->notice, state->in_run_bar ? NULL : state->error, state->project,
                       state->mend_label);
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
  adw_status_page_set_icon_name (self->error_page,
                                 waiting ? "view-list-symbolic" : "dialog-warning-symbolic");
  adw_status_page_set_title (self->error_page,
                             waiting ? _ ("No Rows Yet") : _ ("Cannot Show Rows"));
  describe (self->error_page, state->error != NULL ? state->error->message : "");
  cw_fix_buttons_show (self->error_fixes, state->error, state->project);
  g_object_set (self->error_button, "visible", state->mend_label != NULL, "label",
                state->mend_label != NULL ? state->mend_label : "", NULL);
  show_page (self, "error", NULL);
}

void
cw_file_view_show_no_file (CwFileView *self)
{
  show_page (self, "no-file", NULL);
}

void
cw_file_view_show_missing (CwFileView *self, const char *path)
{
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *text = g_strdup_printf (
      _ ("“%s” has been moved or deleted, or is in a folder that Crosswalk may not open."), shown);

  describe (self->missing_page, text);
  show_page (self, "missing", NULL);
}

void
cw_file_view_show_encodings (CwFileView *self, const char *message, GArray *samples)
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
  describe (self->encodings_page, message);
  show_page (self, "encodings", NULL);
}
