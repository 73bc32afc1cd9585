#include "widgets/cw-scrollable.h"

#define STEP 30

/* Both are indexed by GtkOrientation. */
typedef struct
{
  GtkAdjustment *adjustments[2];
  GtkScrollablePolicy policies[2];
} CwScrollablePrivate;

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_TYPE_WITH_CODE (CwScrollable, cw_scrollable, GTK_TYPE_WIDGET,
                         G_ADD_PRIVATE (CwScrollable)
                             G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

/* Allocating may add a child or bring a scroll bar, and so queue a resize. GTK loses track of that,
 * and stops drawing the widget, unless all the ancestors are being allocated too. */
void
cw_scrollable_refresh (gpointer self)
{
  gtk_widget_queue_resize (self);
  gtk_widget_queue_draw (self);
}

static void
value_changed_cb (CwScrollable *self)
{
  if (CW_SCROLLABLE_GET_CLASS (self)->scrolled != NULL)
    CW_SCROLLABLE_GET_CLASS (self)->scrolled (self);
  cw_scrollable_refresh (self);
}

static void
set_adjustment (CwScrollable *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  CwScrollablePrivate *priv = cw_scrollable_get_instance_private (self);
  g_autoptr (GtkAdjustment) old = priv->adjustments[orientation];

  if (old != NULL)
    g_signal_handlers_disconnect_by_func (old, value_changed_cb, self);
  if (adjustment == NULL)
    adjustment = gtk_adjustment_new (0, 0, 0, 0, 0, 0);
  priv->adjustments[orientation] = g_object_ref_sink (adjustment);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (value_changed_cb), self,
                           G_CONNECT_SWAPPED);
  cw_scrollable_refresh (self);
}

static void
cw_scrollable_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CwScrollablePrivate *priv = cw_scrollable_get_instance_private (CW_SCROLLABLE (object));

  if (id <= PROP_VADJUSTMENT)
    set_adjustment (CW_SCROLLABLE (object), id - PROP_HADJUSTMENT, g_value_get_object (value));
  else
    priv->policies[id - PROP_HSCROLL_POLICY] = g_value_get_enum (value);
}

static void
cw_scrollable_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CwScrollablePrivate *priv = cw_scrollable_get_instance_private (CW_SCROLLABLE (object));

  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, priv->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, priv->policies[id - PROP_HSCROLL_POLICY]);
}

static void
cw_scrollable_dispose (GObject *object)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (cw_scrollable_parent_class)->dispose (object);
}

static void
cw_scrollable_finalize (GObject *object)
{
  CwScrollablePrivate *priv = cw_scrollable_get_instance_private (CW_SCROLLABLE (object));

  g_object_unref (priv->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_object_unref (priv->adjustments[GTK_ORIENTATION_VERTICAL]);
  G_OBJECT_CLASS (cw_scrollable_parent_class)->finalize (object);
}

static void
cw_scrollable_class_init (CwScrollableClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = cw_scrollable_set_property;
  object_class->get_property = cw_scrollable_get_property;
  object_class->dispose = cw_scrollable_dispose;
  object_class->finalize = cw_scrollable_finalize;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
}

static void
cw_scrollable_init (CwScrollable *self)
{
  set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

double
cw_scrollable_get_offset (CwScrollable *self, GtkOrientation orientation)
{
  CwScrollablePrivate *priv = cw_scrollable_get_instance_private (self);
  return gtk_adjustment_get_value (priv->adjustments[orientation]);
}

void
cw_scrollable_configure (CwScrollable *self, GtkOrientation orientation, double size, double page,
                         double start, double end)
{
  CwScrollablePrivate *priv = cw_scrollable_get_instance_private (self);
  GtkAdjustment *adjustment = priv->adjustments[orientation];
  double value = gtk_adjustment_get_value (adjustment);

  page = MAX (page, 0);
  if (start >= 0)
    value = MIN (MAX (value, end - page), start);
  g_signal_handlers_block_by_func (adjustment, value_changed_cb, self);
  gtk_adjustment_configure (adjustment, MAX (0, MIN (value, size - page)), 0, MAX (size, page),
                            STEP, page * 0.9, page);
  g_signal_handlers_unblock_by_func (adjustment, value_changed_cb, self);
}
