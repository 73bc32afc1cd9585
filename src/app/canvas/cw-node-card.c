#include "config.h"

#include <glib/gi18n-lib.h>

#include "canvas/cw-node-card.h"
#include "canvas/cw-node-summary.h"
#include "cw-error.h"
#include "document/cw-wording.h"
#include "widgets/cw-short-name.h"
#include "widgets/cw-style.h"

/* The room that a card takes in a layout, gaps included. */
#define CELL_HEIGHT 168
#define PORT_HEIGHT 24
#define CARD_GAP 12

/* What the icon and the padding leave of a card's width. */
#define TITLE_WIDTH (CW_CARD_WIDTH - 66)

struct _CwNodeCard
{
  GtkWidget parent_instance;
  CwNode *node;
  GPtrArray *sockets; /* by port, from CW_NEW_PORT; NULL where the node has no such port */

  GtkImage *icon;
  GtkLabel *title;
  GtkLabel *summary;
  GtkBox *inputs;
  GtkBox *last_row;
  GtkWidget *status;
  GtkWidget *spinner;
  GtkImage *state_icon;
  GtkLabel *state_label;
  GtkWidget *edit_button;
  GtkWidget *menu_button;
};

G_DEFINE_FINAL_TYPE (CwNodeCard, cw_node_card, GTK_TYPE_WIDGET)

static const struct
{
  const char *label;
  const char *icon; /* NULL for a spinner */
  const char *style;
} looks[] = {
  [CW_NODE_CHECKING] = { N_ ("Checking…"), "content-loading-symbolic", "plain" },
  [CW_NODE_UNFINISHED] = { N_ ("Unfinished"), "cw-unfinished-symbolic", "warning" },
  [CW_NODE_WAITING] = { N_ ("Waiting for its input"), "cw-unfinished-symbolic", "plain" },
  [CW_NODE_READY] = { N_ ("Ready"), "cw-ready-symbolic", "plain" },
  [CW_NODE_RUNNING] = { N_ ("Running…"), NULL, "accent" },
  [CW_NODE_DONE] = { N_ ("Done"), "cw-done-symbolic", "success" },
  [CW_NODE_ERROR] = { N_ ("Error"), "dialog-error-symbolic", "error" },
};

void
cw_lay_out_cards (CwProject *project)
{
  cw_project_lay_out (project, CW_COLUMN_WIDTH, CELL_HEIGHT, PORT_HEIGHT);
}

void
cw_make_room_for_card (CwProject *project, CwNode *node)
{
  cw_project_make_room (project, node, CW_CARD_WIDTH + CARD_GAP, CELL_HEIGHT, PORT_HEIGHT);
}

CwSocket *
cw_node_card_get_socket (CwNodeCard *self, int port)
{
  guint index = port - CW_NEW_PORT;

  return index < self->sockets->len ? g_ptr_array_index (self->sockets, index) : NULL;
}

/* Ports are added in order, whether or not the node has them. */
static void
add_socket (CwNodeCard *self, GtkBox *box, gboolean present)
{
  CwSocket *socket =
      present ? cw_socket_new (self->node, (int) self->sockets->len + CW_NEW_PORT) : NULL;

  g_ptr_array_add (self->sockets, socket);
  if (present)
    gtk_box_append (box, GTK_WIDGET (socket));
}

static void
refresh_sockets (CwNodeCard *self, CwProject *project)
{
  int n_ports = cw_node_count_tables (self->node);
  guint n_sockets = n_ports - CW_NEW_PORT;

  while (self->sockets->len < n_sockets)
    add_socket (self, self->inputs, TRUE);
  while (self->sockets->len > n_sockets)
    {
      GtkWidget *socket = g_ptr_array_steal_index (self->sockets, self->sockets->len - 1);

      if (gtk_widget_is_focus (socket))
        gtk_widget_grab_focus (GTK_WIDGET (cw_node_card_get_socket (self, CW_NEW_PORT)));
      gtk_box_remove (self->inputs, socket);
    }
  for (int port = CW_DATA_PORT; port < n_ports && cw_node_has_input (self->node); port++)
    cw_socket_set_peer (cw_node_card_get_socket (self, port),
                        cw_project_get_source (project, self->node, port));
}

static gboolean
title_fits_cb (const char *text, gpointer label)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (label, text);

  pango_layout_set_width (layout, TITLE_WIDTH * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  return pango_layout_get_line_count (layout) <= gtk_label_get_lines (label);
}

void
cw_node_card_set_title (CwNodeCard *self, const char *title, const char *const *neighbours)
{
  g_autofree char *shown = cw_shorten_name (title, neighbours, title_fits_cb, self->title);

  gtk_label_set_text (self->title, shown);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
}

void
cw_node_card_refresh (CwNodeCard *self, CwNode *consumer, gboolean reads_folder)
{
  g_autofree char *summary = cw_node_dup_summary (self->node, reads_folder);
  g_autofree char *file = cw_node_dup_file (self->node);
  g_autofree char *shown_file = file != NULL ? g_filename_display_name (file) : NULL;
  CwSocket *output = cw_node_card_get_socket (self, CW_OUTPUT_PORT);

  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), file != NULL ? shown_file : summary);
  refresh_sockets (self, CW_PROJECT (cw_part_get_owner (CW_PART (self->node))));
  if (output != NULL)
    cw_socket_set_peer (output, consumer);
}

void
cw_node_card_set_state (CwNodeCard *self, CwNodeState state, const GError *problem)
{
  gboolean warns = problem != NULL && (state == CW_NODE_READY || state == CW_NODE_DONE);
  gboolean explains = problem != NULL && cw_error_stops_run (problem);
  const char *label = _ (looks[state].label);
  const char *classes[] = { "status", warns ? "warning" : looks[state].style, NULL };
  g_autofree char *message = problem != NULL ? cw_problem_dup_text (problem) : NULL;
  g_autofree char *sentence = NULL;

  /* Translators: a node's state, and the message that explains it */
  sentence = warns || explains ? g_strdup_printf (_ ("%s: %s"), label, message) : g_strdup (label);
  gtk_label_set_text (self->state_label, explains ? message : sentence);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->state_label), message);
  gtk_image_set_from_icon_name (self->state_icon,
                                warns ? "dialog-warning-symbolic" : looks[state].icon);
  gtk_widget_set_visible (GTK_WIDGET (self->state_icon), looks[state].icon != NULL);
  gtk_widget_set_visible (self->spinner, looks[state].icon == NULL);
  gtk_widget_set_css_classes (self->status, classes);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  sentence, -1);
}

static void
cw_node_card_dispose (GObject *object)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (cw_node_card_parent_class)->dispose (object);
}

static void
cw_node_card_finalize (GObject *object)
{
  CwNodeCard *self = CW_NODE_CARD (object);

  g_clear_object (&self->node);
  g_ptr_array_unref (self->sockets);
  G_OBJECT_CLASS (cw_node_card_parent_class)->finalize (object);
}

static void
cw_node_card_class_init (CwNodeCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_node_card_dispose;
  G_OBJECT_CLASS (klass)->finalize = cw_node_card_finalize;
  gtk_widget_class_set_css_name (widget_class, "nodecard");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/canvas/cw-node-card.ui");
  gtk_widget_class_bind_template_child (widget_class, CwNodeCard, icon);
  gtk_widget_class_bind_template_child (widget_class, CwNodeCard, title);
  gtk_widget_class_bind_template_child (widget_class, CwNodeCard, summary);
  gtk_widget_class_bind_template_child (widget_class, CwNodeCard, inputs);
  gtk_widget_class_bind_template_child (widget_class, CwNodeCard, last_row);
  gtk_widget_class_bind_template_child (widget_class, CwNodeCard, status);
  gtk_widget_class_bind_template_child (widget_class, CwNodeCard, spinner);
  gtk_widget_class_bind_template_child (widget_class, CwNodeCard, state_icon);
  gtk_widget_class_bind_template_child (widget_class, CwNodeCard, state_label);
  gtk_widget_class_bind_template_child (widget_class, CwNodeCard, menu_button);
  gtk_widget_class_bind_template_child (widget_class, CwNodeCard, edit_button);
}

static void
cw_node_card_init (CwNodeCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_direction (GTK_WIDGET (self->last_row), GTK_TEXT_DIR_LTR);
  self->sockets = g_ptr_array_new ();
}

CwNodeCard *
cw_node_card_new (CwNode *node)
{
  CwNodeCard *self = g_object_new (CW_TYPE_NODE_CARD, NULL);
  const char *kind = cw_node_get_kind (node);
  g_autofree char *icon = g_strconcat ("cw-", kind, "-symbolic", NULL);

  self->node = g_object_ref (node);
  gtk_image_set_from_icon_name (self->icon, icon);
  gtk_widget_add_css_class (GTK_WIDGET (self), kind);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->edit_button), "s", cw_node_get_id (node));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->menu_button), "s", cw_node_get_id (node));
  add_socket (self, self->last_row, cw_node_takes_tables (node));
  add_socket (self, self->last_row, cw_node_has_output (node));
  add_socket (self, self->inputs, cw_node_has_input (node));
  cw_node_card_set_state (self, CW_NODE_CHECKING, NULL);
  return self;
}

CwNode *
cw_node_card_get_node (CwNodeCard *self)
{
  return self->node;
}

GtkWidget *
cw_node_card_get_menu_button (CwNodeCard *self)
{
  return self->menu_button;
}
