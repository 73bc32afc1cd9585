#include "config.h"

#include "values/cw-tick-list.h"

#include "widgets/cw-widget-util.h"

#define LEAST_WIDTH 720
#define LEAST_HEIGHT 240

struct _CwTickList
{
  AdwBin parent_instance;

  CwPickList *rows;
  guint n_rows;
  guint8 *ticks;
};

G_DEFINE_FINAL_TYPE (CwTickList, cw_tick_list, ADW_TYPE_BIN)

static guint ticked_signal;

/* All the selected rows follow the one under the cursor. */
static gboolean
tick (GtkWidget *widget, GVariant *unused, gpointer data)
{
  CwTickList *self = CW_TICK_LIST (widget);
  gboolean ticked = !self->ticks[cw_pick_list_get_cursor (self->rows)];
  GtkBitsetIter iter;
  guint position;

  for (gboolean more =
           gtk_bitset_iter_init_first (&iter, cw_pick_list_get_selection (self->rows), &position);
       more; more = gtk_bitset_iter_next (&iter, &position))
    self->ticks[position] = ticked;
  cw_tick_list_rebind (self);
  g_signal_emit (self, ticked_signal, 0);
  return TRUE;
}

static void
tick_action (GtkWidget *widget, const char *name, GVariant *position)
{
  cw_pick_list_move_to (CW_TICK_LIST (widget)->rows, g_variant_get_uint32 (position));
  tick (widget, NULL, NULL);
}

static gboolean
cw_tick_list_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CW_TICK_LIST (widget)->rows));
}

static void
cw_tick_list_finalize (GObject *object)
{
  g_free (CW_TICK_LIST (object)->ticks);
  G_OBJECT_CLASS (cw_tick_list_parent_class)->finalize (object);
}

/* A double click activates a row too, and must not close the dialog. */
static gboolean
key_pressed_cb (GtkWidget *self, guint key)
{
  return (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) &&
         gtk_widget_activate_action (self, "default.activate", NULL);
}

static void
cw_tick_list_class_init (CwTickListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cw_tick_list_finalize;
  widget_class->grab_focus = cw_tick_list_grab_focus;
  ticked_signal = g_signal_new ("ticked", CW_TYPE_TICK_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
  gtk_widget_class_install_action (widget_class, "row.tick", "u", tick_action);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_space, 0, tick, NULL);
  gtk_widget_class_set_css_name (widget_class, "ticklist");
}

static void
cw_tick_list_init (CwTickList *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->rows = g_object_new (CW_TYPE_PICK_LIST, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->rows));
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
  gtk_widget_add_css_class (GTK_WIDGET (self), "frame");
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

CwTickList *
cw_tick_list_new (GtkWidget *parent, const char *label, guint n_rows, CwRowBindFunc bind,
                  gpointer user_data)
{
  g_return_val_if_fail (n_rows > 0, NULL);

  CwTickList *self =
      g_object_new (CW_TYPE_TICK_LIST, "width-request",
                    MAX (LEAST_WIDTH, gtk_widget_get_width (parent) * 65 / 100), "height-request",
                    MAX (LEAST_HEIGHT, gtk_widget_get_height (parent) * 55 / 100), NULL);

  self->n_rows = n_rows;
  self->ticks = g_new0 (guint8, n_rows);
  cw_widget_set_label (self->rows, "%s", label);
  cw_pick_list_set_up (self->rows, TRUE, bind, user_data);
  return self;
}

guint8 *
cw_tick_list_get_ticks (CwTickList *self)
{
  return self->ticks;
}

void
cw_tick_list_rebind (CwTickList *self)
{
  if (cw_pick_list_get_cursor (self->rows) == CW_NO_POSITION)
    cw_pick_list_set_rows (self->rows, self->n_rows, 0, NULL);
  else
    cw_pick_list_rebind (self->rows);
}

guint
cw_tick_list_count_ticks (CwTickList *self)
{
  guint n = 0;

  for (guint i = 0; i < self->n_rows; i++)
    n += self->ticks[i];
  return n;
}
