#include "config.h"

#include <glib/gi18n-lib.h>

#include "canvas/cw-socket.h"
#include "document/cw-node-files.h"
#include "widgets/cw-widget-util.h"

struct _CwSocket
{
  GtkButton parent_instance;
  CwNode *node; /* the card's */
  int port;
  GtkWidget *dot;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (CwSocket, cw_socket, GTK_TYPE_BUTTON)

char *
cw_port_dup_label (CwNode *node, int port)
{
  switch (port)
    {
    case CW_DATA_PORT:
      return g_strdup (_ ("Input data source"));
    case CW_OUTPUT_PORT:
      return g_strdup (_ ("Output data set"));
    case CW_NEW_PORT:
      return g_strdup (_ ("Add Table Port"));
    default:
      return g_strdup_printf (cw_node_find_port_user (node, port, TRUE) != NULL &&
                                      cw_node_find_port_user (node, port, FALSE) == NULL
                                  ? _ ("Corrections table %u")
                                  : _ ("Replacement table %u"),
                              (guint) port + 1);
    }
}

/* Takes the key even where it has nothing to do, or it would go on to delete the node. */
static gboolean
delete_key_cb (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  CwSocket *self = CW_SOCKET (widget);

  if (gtk_widget_has_css_class (widget, "wired") && self->port != CW_OUTPUT_PORT)
    gtk_widget_activate_action (widget, "canvas.connect", "(ssi)", "", cw_node_get_id (self->node),
                                self->port);
  else if (self->port >= 0)
    gtk_widget_activate_action (widget, "canvas.remove-port", "(si)", cw_node_get_id (self->node),
                                self->port);
  else
    gtk_widget_error_bell (widget);
  return TRUE;
}

static void
cw_socket_class_init (CwSocketClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_css_name (widget_class, "socket");
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Delete, 0, delete_key_cb, NULL);
  gtk_widget_class_add_binding_signal (widget_class, GDK_KEY_Menu, 0, "clicked", NULL);
  gtk_widget_class_add_binding_signal (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, "clicked", NULL);
}

static void
cw_socket_init (CwSocket *self)
{
}

static void
build_port (CwSocket *self, const char *text)
{
  gboolean is_output = self->port == CW_OUTPUT_PORT;
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));

  self->dot = g_object_new (GTK_TYPE_BOX, "css-name", "dot", "valign", GTK_ALIGN_CENTER, NULL);
  self->label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_box_append (box, GTK_WIDGET (self->label));
  (is_output ? gtk_box_append : gtk_box_prepend) (box, self->dot);
  gtk_widget_set_direction (GTK_WIDGET (box), GTK_TEXT_DIR_LTR);
  g_object_set (self, "child", box, "action-name", "canvas.port-menu", "action-target",
                g_variant_new ("(si)", cw_node_get_id (self->node), self->port), NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), is_output ? "output" : "input");
  if (self->port >= 0)
    gtk_widget_add_css_class (GTK_WIDGET (self), "table");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_HAS_POPUP, TRUE,
                                  -1);
}

static void
build_plus (CwSocket *self, const char *text)
{
  self->dot = gtk_image_new_from_icon_name ("list-add-symbolic");
  g_object_set (self, "child", self->dot, "tooltip-text", text, "action-name", "canvas.add-port",
                "action-target", g_variant_new_string (cw_node_get_id (self->node)), NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "plus");
}

CwSocket *
cw_socket_new (CwNode *node, int port)
{
  gboolean is_output = port == CW_OUTPUT_PORT;
  CwSocket *self = g_object_new (CW_TYPE_SOCKET, "hexpand", is_output, "halign",
                                 is_output ? GTK_ALIGN_END : GTK_ALIGN_START, NULL);
  g_autofree char *label = cw_port_dup_label (node, port);

  self->node = node;
  self->port = port;
  gtk_widget_set_direction (GTK_WIDGET (self), GTK_TEXT_DIR_LTR);
  (port == CW_NEW_PORT ? build_plus : build_port) (self, label);
  cw_widget_set_label (self, "%s", label);
  return self;
}

int
cw_socket_get_port (CwSocket *self)
{
  return self->port;
}

void
cw_socket_set_peer (CwSocket *self, CwNode *peer)
{
  g_autofree char *name = peer != NULL ? cw_node_dup_display_name (peer) : NULL;
  g_autofree char *wired = peer != NULL ? g_strdup_printf (_ ("Connected to “%s”"), name) : NULL;
  g_autofree char *label = cw_port_dup_label (self->node, self->port);

  gtk_label_set_text (self->label, label);
  cw_widget_set_label (self, "%s", label);
  cw_widget_set_class (self, "wired", peer != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  peer != NULL ? wired : _ ("Not connected"), -1);
}

graphene_point_t
cw_socket_get_anchor (CwSocket *self, GtkWidget *ancestor)
{
  graphene_point_t middle = { 0, 0 };
  graphene_rect_t bounds;

  if (gtk_widget_compute_bounds (self->dot, ancestor, &bounds))
    graphene_rect_get_center (&bounds, &middle);
  return middle;
}
