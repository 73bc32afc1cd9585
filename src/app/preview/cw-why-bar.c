#include "config.h"

#include "preview/cw-why-bar.h"

#include <glib/gi18n-lib.h>

#include "document/cw-fix-buttons.h"
#include "document/cw-wording.h"
#include "widgets/cw-message.h"
#include "widgets/cw-task.h"
#include "widgets/cw-widget-util.h"

typedef struct
{
  CwPreview *preview;
  const CwFieldPreview *field; /* NULL for no cell */
  guint row;
} Cell;

struct _CwWhyBar
{
  AdwBin parent_instance;

  Cell cell;
  CwTask *explaining;
  guint appear_source;

  GtkImage *icon;
  CwMessage *sentence;
  CwFixButtons *fixes;
  GtkWidget *show_button;
  GtkWidget *change_button;
};

G_DEFINE_FINAL_TYPE (CwWhyBar, cw_why_bar, ADW_TYPE_BIN)

static void
clear_cell (gpointer data)
{
  Cell *cell = data;

  g_clear_pointer (&cell->preview, cw_preview_unref);
  cell->field = NULL;
}

static void
explain (CwTask *task)
{
  const Cell *cell = task->data;
  const CwFieldPreview *field = cell->field;

  g_autofree char *part = cw_recoder_explain_part (field->stats->recoder, field->rules[cell->row]);
  g_autofree char *record =
      cw_recoder_explain_row (field->stats->recoder, cell->preview->input, cell->row,
                              field->input_column, field->day_column, task->monitor.cancellable);
  task->result = g_strjoin (" ", record, part, NULL);
}

static gint32
get_rule (CwWhyBar *self)
{
  return self->cell.field != NULL ? self->cell.field->rules[self->cell.row] : CW_RULE_KEPT_EMPTY;
}

static void
appear_cb (gpointer data)
{
  CwWhyBar *self = data;

  self->appear_source = 0;
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

/* The bar takes the place of the last row, so it first lets a double click on that end. */
static void
set_wanted (CwWhyBar *self, gboolean wanted, gboolean at_once)
{
  int delay;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-double-click-time", &delay, NULL);
  if (!wanted || at_once)
    {
      g_clear_handle_id (&self->appear_source, g_source_remove);
      gtk_widget_set_visible (GTK_WIDGET (self), wanted);
    }
  else if (!gtk_widget_get_visible (GTK_WIDGET (self)) && self->appear_source == 0)
    self->appear_source = g_timeout_add_once (delay, appear_cb, self);
}

static void
show (CwWhyBar *self, const char *sentence, gboolean is_error)
{
  cw_message_set_text (self->sentence, sentence != NULL ? sentence : "");
  gtk_image_set_from_icon_name (self->icon,
                                is_error ? "dialog-error-symbolic" : "dialog-information-symbolic");
  gtk_widget_set_css_classes (GTK_WIDGET (self->icon),
                              (const char *[]){ is_error ? "error" : "dim-label", NULL });
  gtk_widget_set_visible (self->show_button, get_rule (self) >= 0);
  gtk_widget_set_visible (self->change_button, self->cell.field != NULL || !is_error);
  set_wanted (self, sentence != NULL, is_error && self->cell.field == NULL);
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
  clear_cell (&self->cell);
}

static void
show_clicked_cb (CwWhyBar *self)
{
  if (get_rule (self) < 0)
    return;

  guint row;
  const CwRuleTable *table =
      cw_recoder_locate_rule (self->cell.field->stats->recoder, get_rule (self), &row);
  CwRuleHome home = table->manual        ? CW_HOME_MANUAL
                    : table->corrections ? CW_HOME_CORRECTIONS
                                         : CW_HOME_TABLE;

  gtk_widget_activate_action (GTK_WIDGET (self), "preview.show-rule", "(uuu)",
                              self->cell.field->input_column, home,
                              cw_rule_table_get_whole_row (table, row));
}

static void
cw_why_bar_dispose (GObject *object)
{
  forget (CW_WHY_BAR (object));
  g_clear_handle_id (&CW_WHY_BAR (object)->appear_source, g_source_remove);
  G_OBJECT_CLASS (cw_why_bar_parent_class)->dispose (object);
}

static void
cw_why_bar_class_init (CwWhyBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_why_bar_dispose;
  g_type_ensure (CW_TYPE_FIX_BUTTONS);
  g_type_ensure (CW_TYPE_MESSAGE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/preview/cw-why-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, CwWhyBar, icon);
  gtk_widget_class_bind_template_child (widget_class, CwWhyBar, sentence);
  gtk_widget_class_bind_template_child (widget_class, CwWhyBar, fixes);
  gtk_widget_class_bind_template_child (widget_class, CwWhyBar, show_button);
  gtk_widget_class_bind_template_child (widget_class, CwWhyBar, change_button);
  gtk_widget_class_bind_template_callback (widget_class, show_clicked_cb);
}

static void
cw_why_bar_init (CwWhyBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cw_why_bar_explain (CwWhyBar *self, CwPreviewer *previewer, const CwFieldPreview *field, guint row)
{
  static const CwTaskType type = { explain, explained_cb, clear_cell, sizeof (Cell), g_free };

  forget (self);
  self->cell = (Cell){ cw_preview_ref (cw_previewer_get_preview (previewer)), field, row };
  cw_fix_buttons_show (self->fixes, NULL, NULL);
  cw_task_start (&self->explaining, &type, self, NULL,
                 &(Cell){ cw_preview_ref (self->cell.preview), field, row });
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
