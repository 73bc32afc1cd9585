#include "config.h"

#include "editors/replace/rules/cw-value-picker.h"

#include <glib/gi18n-lib.h>

#include "run/values/cw-field-counts.h"
#include "widgets/cw-position-list.h"
#include "widgets/cw-task.h"
#include "widgets/cw-widget-util.h"

struct _CwValuePicker
{
  GtkPopover parent_instance;

  GtkEditable *search;
  GtkStack *stack;
  GtkWidget *message_page;
  GtkLabel *message;
  GtkWidget *progress;
  GtkWidget *list_page;
  GtkWidget *view;
  GtkLabel *summary;
  GtkWidget *add_all;

  CwReplaceContext *context;
  CwPositionList *rows;
  CwRowFilter *filter;
  CwTask *counting;
  CwFieldCounts *counts;
  CwTable *values; /* the counted column alone; NULL while nothing is listed */
};

G_DEFINE_FINAL_TYPE (CwValuePicker, cw_value_picker, GTK_TYPE_POPOVER)

static guint picked_signal;
static guint add_all_signal;

typedef struct
{
  CwCache *cache;
  char *node;
  char *field;
  CwFieldCounts *earlier;
} Job;

static CwValueCount
get_value (CwValuePicker *self, guint position)
{
  guint row = cw_row_filter_get_row (self->filter, position);
  return (CwValueCount){ cw_table_get (self->values, row, 0), self->counts->occurrences[row] };
}

static GtkWidget *
create_row (gpointer owner, int column)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *count = cw_line_new ("numeric");
  g_object_set (count, "hexpand", FALSE, "xalign", 1.0, "min-chars", 10, NULL);
  gtk_widget_add_css_class (count, "dim-label");
  gtk_box_append (GTK_BOX (row), cw_line_new (NULL));
  gtk_box_append (GTK_BOX (row), count);
  return row;
}

static void
fill_row (gpointer owner, GtkWidget *row, guint position)
{
  CwValueCount value = get_value (owner, position);
  GtkWidget *line = gtk_widget_get_first_child (row);
  g_autofree char *count = g_strdup_printf ("%'" G_GUINT64_FORMAT, value.count);
  cw_line_set_text (line, value.value.len > 0 ? value.value : cw_text (_ ("Empty cells")));
  cw_widget_set_label (gtk_widget_get_parent (row), "%s: %s",
                       gtk_inscription_get_text (GTK_INSCRIPTION (line)), count);
  cw_widget_set_class (line, "meaning", value.value.len == 0);
  cw_line_set_text (gtk_widget_get_last_child (row), cw_text (count));
}

static void
show_message (CwValuePicker *self, const char *message)
{
  gtk_label_set_text (self->message, message);
  gtk_widget_set_visible (self->progress, self->counting != NULL);
  gtk_stack_set_visible_child (self->stack, self->message_page);
}

static char *
describe_values (CwValuePicker *self, guint n_shown)
{
  guint n = self->values->n_rows;
  if (n_shown < n)
    return g_strdup_printf (ngettext ("%'u of %'u value", "%'u of %'u values", n), n_shown, n);
  if (self->counts->partial)
    return g_strdup_printf (
        ngettext ("%'u value; the file has more", "%'u values; the file has more", n), n);
  return g_strdup_printf (
      ngettext ("%'u value in the whole file", "%'u values in the whole file", n), n);
}

static void
show_values_cb (CwValuePicker *self)
{
  guint n = cw_row_filter_get_n_shown (self->filter);
  cw_position_list_set_length (self->rows, n);
  gtk_widget_set_sensitive (self->add_all, n > 0);
  if (self->values == NULL)
    {
      gtk_label_set_text (self->summary, "");
      return;
    }

  g_autofree char *summary = describe_values (self, n);
  gtk_label_set_text (self->summary, summary);
  if (n > 0)
    gtk_stack_set_visible_child (self->stack, self->list_page);
  else
    show_message (self, _ ("No values found"));
}

static void
empty_list (CwValuePicker *self)
{
  g_autoptr (CwTable) values = g_steal_pointer (&self->values);
  cw_task_cancel (&self->counting);
  cw_row_filter_set_table (self->filter, NULL);
  show_values_cb (self);
}

static void
forget_values_cb (CwValuePicker *self)
{
  empty_list (self);
  g_clear_pointer (&self->counts, cw_field_counts_unref);
}

static void
clear_job (gpointer data)
{
  Job *job = data;
  g_object_unref (job->cache);
  g_free (job->node);
  g_free (job->field);
  g_clear_pointer (&job->earlier, cw_field_counts_unref);
}

static void
count (CwTask *task)
{
  const Job *job = task->data;
  task->result =
      cw_field_counts_update (task->project, job->cache, job->node, job->field, CW_COUNT_VALUES,
                              job->earlier, &task->monitor, &task->error);
}

static void
counted_cb (gpointer owner, CwTask *task)
{
  CwValuePicker *self = owner;
  if (task->error != NULL)
    {
      show_message (self, task->error->message);
      return;
    }

  self->counts = g_steal_pointer (&task->result);
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  CwColumn *column = cw_column_ref (self->counts->rows->columns[self->counts->columns[0]]);
  cw_schema_add (schema, "value", NULL, CW_VALUE_TEXT);
  self->values = cw_table_new (schema, &column, NULL);
  cw_row_filter_set_table (self->filter, self->values);
  show_values_cb (self);
}

static gboolean
show_progress_cb (GtkWidget *progress, GdkFrameClock *clock, gpointer data)
{
  CwValuePicker *self = data;
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (progress),
                                 cw_task_get_fraction (self->counting));
  return self->counting != NULL;
}

static void
start_counting (CwValuePicker *self)
{
  static const CwTaskType type = { count, counted_cb, clear_job, sizeof (Job),
                                   (GDestroyNotify) cw_field_counts_unref };
  CwReplaceContext *context = self->context;
  const CwSchema *schema = context->schema;

  empty_list (self);
  Job job = { g_object_ref (cw_document_get_cache (context->document)),
              g_strdup (cw_node_get_id (CW_NODE (context->node))),
              g_strdup (schema->columns[context->column].name), g_steal_pointer (&self->counts) };
  cw_task_start (&self->counting, &type, self, context->project, &job);
  gtk_widget_add_tick_callback (self->progress, show_progress_cb, self, NULL);
  show_message (self, _ ("Reading the whole file…"));
}

static void
closed_cb (CwValuePicker *self)
{
  cw_task_cancel (&self->counting);
}

static void
search_changed_cb (CwValuePicker *self)
{
  cw_row_filter_set_text (self->filter, gtk_editable_get_text (self->search));
}

static void
row_activated_cb (CwValuePicker *self, guint position)
{
  g_autofree char *value = cw_text_dup (get_value (self, position).value);
  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, picked_signal, 0, value);
}

static void
search_activate_cb (CwValuePicker *self)
{
  if (cw_position_list_get_length (self->rows) > 0)
    row_activated_cb (self, 0);
}

static void
add_all_cb (CwValuePicker *self)
{
  const GArray *rows = cw_row_filter_get_rows (self->filter);
  g_autoptr (CwTable) values =
      rows != NULL ? cw_table_select_rows (self->values, &g_array_index (rows, guint, 0), rows->len)
                   : cw_table_ref (self->values);
  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, add_all_signal, 0, values);
}

static void
cw_value_picker_dispose (GObject *object)
{
  CwValuePicker *self = CW_VALUE_PICKER (object);
  if (self->rows != NULL)
    g_object_run_dispose (G_OBJECT (self->rows));
  gtk_widget_dispose_template (GTK_WIDGET (self), CW_TYPE_VALUE_PICKER);
  G_OBJECT_CLASS (cw_value_picker_parent_class)->dispose (object);
  g_clear_object (&self->rows);
  g_clear_object (&self->filter);
  g_clear_object (&self->context);
  g_clear_pointer (&self->counts, cw_field_counts_unref);
  g_clear_pointer (&self->values, cw_table_unref);
}

static void
cw_value_picker_class_init (CwValuePickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = cw_value_picker_dispose;
  picked_signal = g_signal_new ("picked", CW_TYPE_VALUE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  add_all_signal = g_signal_new ("add-all", CW_TYPE_VALUE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, CW_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-value-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, CwValuePicker, search);
  gtk_widget_class_bind_template_child (widget_class, CwValuePicker, stack);
  gtk_widget_class_bind_template_child (widget_class, CwValuePicker, message_page);
  gtk_widget_class_bind_template_child (widget_class, CwValuePicker, message);
  gtk_widget_class_bind_template_child (widget_class, CwValuePicker, progress);
  gtk_widget_class_bind_template_child (widget_class, CwValuePicker, list_page);
  gtk_widget_class_bind_template_child (widget_class, CwValuePicker, view);
  gtk_widget_class_bind_template_child (widget_class, CwValuePicker, summary);
  gtk_widget_class_bind_template_child (widget_class, CwValuePicker, add_all);
  gtk_widget_class_bind_template_callback (widget_class, closed_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, add_all_cb);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
cw_value_picker_init (CwValuePicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = cw_position_list_new (create_row, fill_row, self);
  cw_position_list_attach (self->rows, GTK_LIST_VIEW (self->view));
  self->filter = cw_row_filter_new ();
  g_signal_connect_object (self->filter, "changed", G_CALLBACK (show_values_cb), self,
                           G_CONNECT_SWAPPED);
}

GtkWidget *
cw_value_picker_new (CwReplaceContext *context)
{
  CwValuePicker *self = g_object_new (CW_TYPE_VALUE_PICKER, NULL);
  self->context = g_object_ref (context);
  g_signal_connect_object (context, "switched", G_CALLBACK (forget_values_cb), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
cw_value_picker_open (CwValuePicker *self, GtkWidget *anchor, gboolean afresh)
{
  gtk_editable_set_text (self->search, "");
  if (afresh)
    forget_values_cb (self);
  start_counting (self);
  cw_popover_open_at (GTK_POPOVER (self), anchor);
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}
