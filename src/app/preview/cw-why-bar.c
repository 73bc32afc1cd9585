#include "config.h"

#include "preview/cw-why-bar.h"

#include "document/cw-fix-buttons.h"
#include "document/cw-wording.h"
#include "widgets/cw-style.h"
#include "widgets/cw-task.h"

struct _CwWhyBar
{
  AdwBin parent_instance;

  CwFieldView view;
  guint row;
  CwTask *explaining;

  GtkImage *icon;
  GtkLabel *sentence;
  CwFixButtons *fixes;
  GtkWidget *show_button;
  GtkWidget *add_button;
};

G_DEFINE_FINAL_TYPE (CwWhyBar, cw_why_bar, ADW_TYPE_BIN)

typedef struct
{
  CwPreview *preview;
  const CwFieldPreview *field;
  guint row;
} Question;

static void
clear_question (gpointer data)
{
  cw_preview_unref (((Question *) data)->preview);
}

static void
explain (CwTask *task)
{
  Question *question = task->data;
  const CwFieldPreview *field = question->field;

  task->result =
      cw_recoder_explain_row (field->stats->recoder, question->preview->input, question->row,
                              field->input_column, field->day_column, task->monitor.cancellable);
}

static CwText
get_cell (CwWhyBar *self)
{
  return cw_table_get (self->view.preview->input, self->row, self->view.field->input_column);
}

static gint32
get_rule (CwWhyBar *self)
{
  return self->view.field != NULL ? self->view.field->rules[self->row] : CW_RULE_KEPT_EMPTY;
}

static void
show (CwWhyBar *self, const char *sentence, gboolean is_error)
{
  gint32 rule = get_rule (self);

  gtk_label_set_text (self->sentence, sentence != NULL ? sentence : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->sentence), sentence);
  gtk_image_set_from_icon_name (self->icon,
                                is_error ? "dialog-error-symbolic" : "dialog-information-symbolic");
  gtk_widget_set_css_classes (GTK_WIDGET (self->icon),
                              (const char *[]){ is_error ? "error" : "dim-label", NULL });
  gtk_widget_set_visible (self->show_button, rule >= 0);
  gtk_widget_set_visible (self->add_button,
                          (rule == CW_RULE_OTHER || rule == CW_RULE_UNREADABLE) &&
                              cw_field_view_can_add_rule (&self->view, get_cell (self)));
  gtk_widget_set_visible (GTK_WIDGET (self), sentence != NULL);
}

static void
explained_cb (gpointer self, CwTask *task)
{
  show (self, task->result, get_rule (self) == CW_RULE_UNREADABLE);
}

static void
forget (CwWhyBar *self)
{
  cw_task_cancel (&self->explaining);
  cw_field_view_clear (&self->view);
}

static void
add_clicked_cb (CwWhyBar *self)
{
  if (self->view.field != NULL)
    cw_field_view_add_rule (&self->view, GTK_WIDGET (self), get_cell (self));
}

static void
cw_why_bar_dispose (GObject *object)
{
  forget (CW_WHY_BAR (object));
  G_OBJECT_CLASS (cw_why_bar_parent_class)->dispose (object);
}

static void
cw_why_bar_class_init (CwWhyBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_why_bar_dispose;
  g_type_ensure (CW_TYPE_FIX_BUTTONS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/preview/cw-why-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, CwWhyBar, icon);
  gtk_widget_class_bind_template_child (widget_class, CwWhyBar, sentence);
  gtk_widget_class_bind_template_child (widget_class, CwWhyBar, fixes);
  gtk_widget_class_bind_template_child (widget_class, CwWhyBar, show_button);
  gtk_widget_class_bind_template_child (widget_class, CwWhyBar, add_button);
  gtk_widget_class_bind_template_callback (widget_class, cw_why_bar_follow);
  gtk_widget_class_bind_template_callback (widget_class, add_clicked_cb);
}

static void
cw_why_bar_init (CwWhyBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cw_why_bar_explain (CwWhyBar *self, CwPreviewer *previewer, const CwFieldPreview *field, guint row)
{
  static const CwTaskType type = { explain, explained_cb, clear_question, sizeof (Question),
                                   g_free };

  forget (self);
  cw_field_view_set (&self->view, previewer, field);
  self->row = row;
  cw_fix_buttons_show (self->fixes, NULL, NULL);
  cw_task_start (&self->explaining, &type, self, NULL,
                 &(Question){ cw_preview_ref (self->view.preview), field, row });
}

void
cw_why_bar_say (CwWhyBar *self, const char *sentence)
{
  forget (self);
  cw_fix_buttons_show (self->fixes, NULL, NULL);
  show (self, sentence, FALSE);
}

void
cw_why_bar_report (CwWhyBar *self, const GError *error, CwProject *project)
{
  g_autofree char *sentence = cw_problem_dup_text (error);

  forget (self);
  cw_fix_buttons_show (self->fixes, error, project);
  show (self, sentence, TRUE);
}

void
cw_why_bar_follow (CwWhyBar *self)
{
  if (get_rule (self) >= 0)
    cw_field_view_show_rule (&self->view, GTK_WIDGET (self), get_rule (self));
}
