#include "config.h"

#include "editors/replace/rules/cw-test-completion.h"

#include <glib/gi18n-lib.h>

#include "editors/replace/rules/cw-column-count.h"
#include "editors/replace/rules/cw-rule-cell.h"
#include "suggest/cw-test-advice.h"
#include "widgets/cw-widget-util.h"

#define MOST_SHOWN 6

/* The most frequent values, as each key press searches them on the main thread. */
#define MOST_SEARCHED 20000

struct _CwTestCompletion
{
  GtkPopover parent_instance;

  CwReplaceContext *context;
  GtkEditable *entry;
  GtkListBox *list;
  CwSchema *schema; /* (nullable): the input's, when the counting began */
  int column;
  CwTask *counting;
  CwFieldCounts *counts;
  CwText shown[MOST_SHOWN];
  guint n_shown;
  gboolean wanted; /* the test that it was offered for is still being typed */
};

G_DEFINE_FINAL_TYPE (CwTestCompletion, cw_test_completion, GTK_TYPE_POPOVER)

static void
find_values (CwTestCompletion *self)
{
  const char *test = gtk_editable_get_text (self->entry);
  const char *typed = test + cw_test_find_last_alternative (test);
  g_autofree char *key = cw_search_key (typed);
  g_autoptr (GString) scratch = g_string_new (NULL);
  const CwTable *rows = self->counts != NULL && *typed != '\0' ? self->counts->rows : NULL;

  self->n_shown = 0;
  for (guint row = 0;
       rows != NULL && row < MIN (rows->n_rows, MOST_SEARCHED) && self->n_shown < MOST_SHOWN; row++)
    {
      CwText value = cw_table_get (rows, row, self->counts->columns[0]);
      if (!cw_text_equal (value, cw_text (typed)) && cw_search_matches (value, key, scratch))
        self->shown[self->n_shown++] = value;
    }
}

static void
show_values (CwTestCompletion *self)
{
  find_values (self);
  gtk_list_box_unselect_all (self->list);
  for (guint i = 0; i < MOST_SHOWN; i++)
    {
      GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, (int) i);
      gtk_widget_set_visible (GTK_WIDGET (row), i < self->n_shown);
      cw_line_set_text (gtk_list_box_row_get_child (row),
                        i < self->n_shown ? self->shown[i] : cw_text (""));
    }
  GtkWidget *entry = GTK_WIDGET (self->entry);
  if (self->wanted && self->n_shown > 0 && gtk_widget_is_focus (entry))
    cw_popover_open_at (GTK_POPOVER (self), gtk_widget_get_ancestor (entry, CW_TYPE_RULE_CELL));
  else
    gtk_popover_popdown (GTK_POPOVER (self));
}

static void
counted_cb (gpointer owner, CwTask *task)
{
  CwTestCompletion *self = owner;
  self->counts = g_steal_pointer (&task->result);
  show_values (self);
}

static void
take_value_cb (CwTestCompletion *self, GtkListBoxRow *row)
{
  const char *typed = gtk_editable_get_text (self->entry);
  g_autoptr (GString) test =
      g_string_new_len (typed, (gssize) cw_test_find_last_alternative (typed));
  cw_test_append_value (test, self->shown[gtk_list_box_row_get_index (row)],
                        self->schema->columns[self->column].type, &self->schema->notation);
  gtk_editable_set_text (self->entry, test->str);
  gtk_editable_set_position (self->entry, -1);
  gtk_popover_popdown (GTK_POPOVER (self));
}

void
cw_test_completion_close (CwTestCompletion *self)
{
  self->wanted = FALSE;
  gtk_popover_popdown (GTK_POPOVER (self));
}

static void
forget_values_cb (CwTestCompletion *self)
{
  gtk_popover_popdown (GTK_POPOVER (self));
  cw_task_cancel (&self->counting);
  g_clear_pointer (&self->counts, cw_field_counts_unref);
  g_clear_pointer (&self->schema, cw_schema_unref);
}

static void
cw_test_completion_finalize (GObject *object)
{
  CwTestCompletion *self = CW_TEST_COMPLETION (object);
  g_clear_pointer (&self->counts, cw_field_counts_unref);
  g_clear_pointer (&self->schema, cw_schema_unref);
  G_OBJECT_CLASS (cw_test_completion_parent_class)->finalize (object);
}

static void
cw_test_completion_class_init (CwTestCompletionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_test_completion_finalize;
}

static void
cw_test_completion_init (CwTestCompletion *self)
{
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "width-request", 240, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  cw_widget_set_label (self->list, "%s", _ ("Values"));
  for (guint i = 0; i < MOST_SHOWN; i++)
    gtk_list_box_append (self->list, cw_line_new (NULL));
  g_signal_connect_object (self->list, "row-activated", G_CALLBACK (take_value_cb), self,
                           G_CONNECT_SWAPPED);
  g_object_set (self, "child", self->list, "autohide", FALSE, "can-focus", FALSE, "has-arrow",
                FALSE, "halign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "value-picker");
}

CwTestCompletion *
cw_test_completion_new (CwReplaceContext *context, GtkEditable *entry)
{
  CwTestCompletion *self = g_object_new (CW_TYPE_TEST_COMPLETION, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();
  self->context = context;
  self->entry = entry;
  g_signal_connect_object (context, "switched", G_CALLBACK (forget_values_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (focus, "leave", G_CALLBACK (gtk_popover_popdown), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (entry), focus);
  return self;
}

void
cw_test_completion_offer (CwTestCompletion *self, int column)
{
  CwSchema *schema = self->context->schema;
  self->wanted = TRUE;
  if (column >= 0 && self->schema != NULL && column == self->column &&
      g_str_equal (schema->columns[column].name, self->schema->columns[column].name))
    {
      show_values (self);
      return;
    }
  forget_values_cb (self);
  /* Numbers and dates are mostly compared, and a list of them would be in the way. */
  if (column < 0 || schema->columns[column].type != CW_VALUE_TEXT)
    return;
  self->schema = cw_schema_ref (schema);
  self->column = column;
  cw_column_count_start (&self->counting, self, counted_cb, self->context, column, NULL);
}

gboolean
cw_test_completion_press_key (CwTestCompletion *self, guint keyval)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return FALSE;
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  int index = row != NULL ? gtk_list_box_row_get_index (row) : -1;
  switch (keyval)
    {
    case GDK_KEY_Down:
    case GDK_KEY_Up:
      index = MIN (index + (keyval == GDK_KEY_Down ? 1 : -1), (int) self->n_shown - 1);
      gtk_list_box_select_row (
          self->list, index >= 0 ? gtk_list_box_get_row_at_index (self->list, index) : NULL);
      return TRUE;
    case GDK_KEY_Escape:
      gtk_popover_popdown (GTK_POPOVER (self));
      return TRUE;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
    case GDK_KEY_Tab:
      if (row != NULL)
        take_value_cb (self, row);
      return FALSE;
    default:
      return FALSE;
    }
}
