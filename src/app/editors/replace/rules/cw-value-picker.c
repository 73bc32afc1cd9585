#include "config.h"

#include "editors/replace/rules/cw-value-picker.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "editors/replace/rules/cw-column-count.h"
#include "widgets/cw-pane-width.h"
#include "widgets/cw-position-list.h"
#include "widgets/cw-task.h"
#include "widgets/cw-widget-util.h"

#define MOST_COMPARED 10000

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

static CwValueCount
get_value (CwValuePicker *self, guint position)
{
  guint row = cw_row_filter_get_row (self->filter, position);
  return (CwValueCount){ cw_table_get (self->values, row, 0),
                         self->counts != NULL ? self->counts->occurrences[row] : 0 };
}

static GtkWidget *
create_row (gpointer owner, int column)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *count = cw_line_new ("numeric");
  g_object_set (count, "hexpand", FALSE, "xalign", 1.0, "min-chars", 7, NULL);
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
  g_autofree char *count =
      value.count > 0 ? cw_counts_printf ("%'" G_GUINT64_FORMAT, value.count) : g_strdup ("");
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
    return cw_counts_printf (ngettext ("%'u of %'u value", "%'u of %'u values", n), n_shown, n);
  if (self->counts->partial)
    return cw_counts_printf (
        ngettext ("%'u value; the file has more", "%'u values; the file has more", n), n);
  return cw_counts_printf (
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

  g_autofree char *summary = self->counts != NULL ? describe_values (self, n) : g_strdup ("");
  gtk_label_set_text (self->summary, summary);
  if (n > 0)
    gtk_stack_set_visible_child (self->stack, self->list_page);
  else
    show_message (self, self->counts != NULL ? _ ("No values found") : _ ("No fields found"));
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

/* Takes over @column. */
static void
list_values (CwValuePicker *self, CwColumn *column)
{
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  cw_schema_add (schema, "value", NULL, CW_VALUE_TEXT);
  self->values = cw_table_new (schema, &column, NULL);
  cw_row_filter_set_table (self->filter, self->values);
  show_values_cb (self);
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
  list_values (self, cw_column_ref (self->counts->rows->columns[self->counts->columns[0]]));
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
start_counting (CwValuePicker *self, guint column)
{
  empty_list (self);
  cw_column_count_start (&self->counting, self, counted_cb, self->context, column,
                         g_steal_pointer (&self->counts));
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
  /* The list lags behind the typing, and the very text comes before one that only holds it. */
  const char *text = gtk_editable_get_text (self->search);
  g_autofree char *key = cw_search_key (text);
  g_autoptr (GString) scratch = g_string_new (NULL);
  guint n = MIN (cw_position_list_get_length (self->rows), MOST_COMPARED), best = n;
  for (guint i = 0; i < n; i++)
    {
      CwText value = get_value (self, i).value;
      if (cw_text_equal (value, cw_text (text)) ||
          (best == n && cw_search_matches (value, key, scratch)))
        best = i;
    }
  if (best < n)
    row_activated_cb (self, best);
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
  cw_pane_follow_window (gtk_popover_get_child (GTK_POPOVER (self)), 36, 300, 640);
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

static void
open_at (CwValuePicker *self, GtkWidget *anchor, const char *hint, gboolean adds_all)
{
  g_object_set (self->search, "text", "", "placeholder-text", hint, NULL);
  cw_widget_set_label (self->search, "%s", hint);
  gtk_widget_set_visible (self->add_all, adds_all);
  cw_popover_open_at (GTK_POPOVER (self), anchor);
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

void
cw_value_picker_open (CwValuePicker *self, GtkWidget *anchor, guint column, gboolean afresh)
{
  if (afresh || (self->counts != NULL && self->counts->columns[0] != column))
    forget_values_cb (self);
  start_counting (self, column);
  open_at (self, anchor, _ ("Search values"),
           cw_field_get_options (self->context->field)->match != CW_MATCH_CONDITIONS);
}

void
cw_value_picker_open_columns (CwValuePicker *self, GtkWidget *anchor)
{
  const CwSchema *schema = self->context->schema;
  CwColumn *names = cw_column_new ();
  for (guint i = 0; i < schema->n_columns; i++)
    cw_column_append (names, cw_text (schema->columns[i].name), FALSE);
  forget_values_cb (self);
  list_values (self, names);
  open_at (self, anchor, _ ("Search fields"), FALSE);
}
