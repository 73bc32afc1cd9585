#include "config.h"

#include "widgets/cw-message.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "widgets/cw-widget-util.h"

#define CLOSED_LINES 2

struct _CwMessage
{
  GtkWidget parent_instance;
  GtkWidget *label;
  GtkWidget *button;
  char *text;
  guint n_more;
};

G_DEFINE_FINAL_TYPE (CwMessage, cw_message, GTK_TYPE_WIDGET)

static gboolean
is_open (CwMessage *self)
{
  return gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->button));
}

/* A label's limit of lines holds for each paragraph, so a closed message is just one. */
static void
update (CwMessage *self)
{
  gboolean open = is_open (self);
  g_autofree char *closed =
      g_strdelimit (g_strdup (self->text), "\n\r", self->n_more > 0 ? '\0' : ' ');
  g_autofree char *more = cw_counts_printf (
      g_dngettext (GETTEXT_PACKAGE, "%'u More", "%'u More", self->n_more), self->n_more);

  g_object_set (self->label, "label", open ? self->text : closed, "lines", open ? -1 : CLOSED_LINES,
                "ellipsize", open ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL);
  g_object_set (gtk_button_get_child (GTK_BUTTON (self->button)), "icon-name",
                open ? "pan-up-symbolic" : "pan-down-symbolic", "label",
                self->n_more > 0 ? more : "", NULL);
  cw_widget_set_label (self->button, "%s", self->n_more > 0 ? more : _ ("Show All"));
}

void
cw_message_set_lines (CwMessage *self, const char *text, guint n_more)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  if (g_str_equal (valid, self->text) && n_more == self->n_more)
    return;
  g_free (self->text);
  self->text = g_steal_pointer (&valid);
  self->n_more = n_more;
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->button), FALSE);
  update (self);
}

void
cw_message_set_text (CwMessage *self, const char *text)
{
  cw_message_set_lines (self, text, 0);
}

void
cw_message_center (CwMessage *self)
{
  g_object_set (self->label, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, "max-width-chars", 90,
                NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "centered");
}

static int
measure_button (CwMessage *self, GtkOrientation orientation)
{
  int size;

  gtk_widget_measure (self->button, orientation, -1, NULL, &size, NULL, NULL);
  return size;
}

/* The button's room is kept free, so that showing it cuts no more of the text. */
static void
cw_message_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
  CwMessage *self = CW_MESSAGE (widget);
  int room = measure_button (self, GTK_ORIENTATION_HORIZONTAL);

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      gtk_widget_measure (self->label, orientation, -1, minimum, natural, NULL, NULL);
      *minimum += room;
      *natural += room;
      return;
    }
  gtk_widget_measure (self->label, orientation, for_size < 0 ? -1 : MAX (for_size - room, 0),
                      minimum, natural, NULL, NULL);
  *minimum = MAX (*minimum, measure_button (self, orientation));
  *natural = MAX (*natural, *minimum);
}

static void
cw_message_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CwMessage *self = CW_MESSAGE (widget);
  int room = measure_button (self, GTK_ORIENTATION_HORIZONTAL);
  gboolean rtl = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;

  gtk_widget_size_allocate (self->label,
                            &(GtkAllocation){ rtl ? room : 0, 0, width - room, height }, -1);
  gtk_widget_set_child_visible (self->button, is_open (self) || self->n_more > 0 ||
                                                  pango_layout_is_ellipsized (gtk_label_get_layout (
                                                      GTK_LABEL (self->label))));
  gtk_widget_size_allocate (
      self->button,
      &(GtkAllocation){ rtl ? 0 : width - room, 0, room,
                        is_open (self) ? measure_button (self, GTK_ORIENTATION_VERTICAL) : height },
      -1);
}

static GtkSizeRequestMode
cw_message_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
cw_message_dispose (GObject *object)
{
  CwMessage *self = CW_MESSAGE (object);

  g_clear_pointer (&self->label, gtk_widget_unparent);
  g_clear_pointer (&self->button, gtk_widget_unparent);
  g_clear_pointer (&self->text, g_free);
  G_OBJECT_CLASS (cw_message_parent_class)->dispose (object);
}

static void
cw_message_class_init (CwMessageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_message_dispose;
  widget_class->measure = cw_message_measure;
  widget_class->size_allocate = cw_message_size_allocate;
  widget_class->get_request_mode = cw_message_get_request_mode;
  gtk_widget_class_set_css_name (widget_class, "message");
}

static void
cw_message_init (CwMessage *self)
{
  self->text = g_strdup ("");
  self->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                              PANGO_WRAP_WORD_CHAR, "width-chars", 10, "max-width-chars", 30, NULL);
  self->button =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", adw_button_content_new (), "has-frame", FALSE,
                    "valign", GTK_ALIGN_CENTER, "tooltip-text", _ ("Show All"), NULL);
  gtk_widget_set_parent (self->label, GTK_WIDGET (self));
  gtk_widget_set_parent (self->button, GTK_WIDGET (self));
  g_signal_connect_swapped (self->button, "toggled", G_CALLBACK (update), self);
  update (self);
}
