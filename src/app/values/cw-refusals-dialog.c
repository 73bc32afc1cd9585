#include "config.h"

#include "values/cw-refusals-dialog.h"

#include <glib/gi18n-lib.h>

#include "values/cw-tick-list.h"
#include "values/cw-value-row.h"
#include "widgets/cw-alert.h"

typedef struct
{
  AdwMessageDialog *dialog;
  CwField *field;
  CwTable *pairs;
  CwTickList *list;
} Dialog;

static void
dialog_free (gpointer data)
{
  Dialog *self = data;

  g_object_unref (self->field);
  cw_table_unref (self->pairs);
  g_free (self);
}

static void
bind_row (GtkWidget *row, guint position, gpointer data)
{
  const Dialog *self = data;
  CwRowContent content = {
    .value = cw_table_get (self->pairs, position, CW_MANUAL_COLUMN (CW_USAGE_VALUE)),
    .icon = "cw-not-same-symbolic",
    .result = cw_table_get (self->pairs, position, CW_MANUAL_COLUMN (CW_USAGE_SAME_AS)),
    .tickable = TRUE,
    .ticked = cw_tick_list_get_ticks (self->list)[position],
  };

  cw_value_row_show (row, position, &content, 50);
}

static void
ticked_cb (Dialog *self)
{
  adw_message_dialog_set_response_enabled (self->dialog, "forget",
                                           cw_tick_list_count_ticks (self->list) > 0);
}

static void
forget_cb (Dialog *self)
{
  g_autofree guint *rows = g_new (guint, self->pairs->n_rows);
  guint n = 0;

  for (guint row = 0; row < self->pairs->n_rows; row++)
    if (!cw_tick_list_get_ticks (self->list)[row])
      rows[n++] = row;

  g_autoptr (CwTable) kept = cw_table_select_rows (self->pairs, rows, n);
  g_object_set (self->field, "not-same", kept, NULL);
}

void
cw_refusals_dialog_present (GtkWidget *parent, CwField *field)
{
  Dialog *self = g_new0 (Dialog, 1);

  self->field = g_object_ref (field);
  self->pairs = cw_table_ref (cw_field_get_not_same (field));
  self->dialog = cw_alert_new (
      parent, _ ("Not the Same"),
      _ ("These pairs are not suggested. Tick those that may be suggested again."), _ ("_Close"));
  g_object_set_data_full (G_OBJECT (self->dialog), "refusals", self, dialog_free);
  cw_alert_add (self->dialog, "forget", _ ("_Forget"), ADW_RESPONSE_SUGGESTED);
  g_signal_connect_swapped (self->dialog, "response::forget", G_CALLBACK (forget_cb), self);

  self->list = cw_tick_list_new (parent, _ ("Not the Same"), self->pairs->n_rows, bind_row, self);
  g_signal_connect_swapped (self->list, "ticked", G_CALLBACK (ticked_cb), self);
  cw_tick_list_rebind (self->list);
  ticked_cb (self);
  adw_message_dialog_set_extra_child (self->dialog, GTK_WIDGET (self->list));
  gtk_window_present (GTK_WINDOW (self->dialog));
  gtk_widget_grab_focus (GTK_WIDGET (self->list));
}
