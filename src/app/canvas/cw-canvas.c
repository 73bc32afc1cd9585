#include "config.h"

#include <glib/gi18n-lib.h>

#include "canvas/cw-canvas-private.h"
#include "canvas/cw-node-summary.h"

G_DEFINE_FINAL_TYPE (CwCanvas, cw_canvas, GTK_TYPE_WIDGET)

static guint selection_changed_signal;

CwNodeCard *
cw_canvas_get_card (CwCanvas *self, CwNode *node)
{
  return g_hash_table_lookup (self->cards, node);
}

gpointer
cw_canvas_pick (CwCanvas *self, double x, double y, GType type)
{
  GtkWidget *widget = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  widget = widget != NULL ? gtk_widget_get_ancestor (widget, type) : NULL;
  return widget != NULL && gtk_widget_is_ancestor (widget, GTK_WIDGET (self)) ? widget : NULL;
}

CwNode *
cw_canvas_get_node_at (CwCanvas *self, double x, double y)
{
  CwNodeCard *card = cw_canvas_pick (self, x, y, CW_TYPE_NODE_CARD);

  return card != NULL ? cw_node_card_get_node (card) : NULL;
}

CwNode *
cw_canvas_get_selected (CwCanvas *self)
{
  return self->selected;
}

static void
mark_selected (CwCanvas *self, gboolean selected)
{
  GtkWidget *card = GTK_WIDGET (cw_canvas_get_card (self, self->selected));

  if (card == NULL)
    return;
  (selected ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (card, "selected");
  gtk_accessible_update_state (GTK_ACCESSIBLE (card), GTK_ACCESSIBLE_STATE_SELECTED, selected, -1);
}

void
cw_canvas_select (CwCanvas *self, CwNode *node)
{
  if (node == self->selected)
    return;
  mark_selected (self, FALSE);
  self->selected = node;
  mark_selected (self, TRUE);
  cw_canvas_update_actions (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, selection_changed_signal, 0);
}

void
cw_canvas_reveal (CwCanvas *self, CwNode *node)
{
  /* A node that an undo has just brought back has no card yet. */
  cw_canvas_refresh (self);
  cw_canvas_select (self, node);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->wants_reveal = TRUE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

/* Cards */

static void
card_focused_cb (CwCanvas *self, GtkEventController *controller)
{
  cw_canvas_select (
      self, cw_node_card_get_node (CW_NODE_CARD (gtk_event_controller_get_widget (controller))));

  /* A card must not slide from under the pointer, nor when the window merely becomes active. */
  if (self->drag.mode == CW_DRAG_NONE &&
      gtk_window_get_focus_visible (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)))))
    {
      self->wants_reveal = TRUE;
      gtk_widget_queue_allocate (GTK_WIDGET (self));
    }
}

static void
add_card (CwCanvas *self, CwNode *node)
{
  GtkWidget *card = GTK_WIDGET (cw_node_card_new (node));
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_swapped (focus, "enter", G_CALLBACK (card_focused_cb), self);
  gtk_widget_add_controller (card, focus);
  gtk_widget_set_parent (card, GTK_WIDGET (self));
  g_hash_table_insert (self->cards, node, card);
  self->wants_fit |= self->fitted;
}

static gboolean
remove_card_if_gone (gpointer node, gpointer card, gpointer user_data)
{
  if (cw_part_get_owner (node) != NULL)
    return FALSE;
  gtk_widget_unparent (card);
  return TRUE;
}

static void
states_changed_cb (CwCanvas *self)
{
  GHashTableIter iter;
  gpointer node;
  gpointer card;

  g_hash_table_iter_init (&iter, self->cards);
  while (g_hash_table_iter_next (&iter, &node, &card))
    {
      const GError *problem;
      CwNodeState state = cw_node_states_get (self->states, node, &problem);

      cw_node_card_set_state (card, state, problem);
    }
}

static void
refresh_titles (CwCanvas *self)
{
  g_auto (GStrv) titles = cw_project_dup_card_titles (self->project);

  for (guint i = 0; titles[i] != NULL; i++)
    cw_node_card_set_title (cw_canvas_get_card (self, cw_project_get_node (self->project, i)),
                            titles[i], (const char *const *) titles);
}

void
cw_canvas_refresh (CwCanvas *self)
{
  g_autoptr (GHashTable) consumers = g_hash_table_new (NULL, NULL);
  guint n_nodes = cw_project_get_n_nodes (self->project);

  g_clear_handle_id (&self->refresh_source, g_source_remove);
  if (self->selected != NULL && cw_part_get_owner (CW_PART (self->selected)) == NULL)
    {
      gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;

      cw_canvas_select (self, NULL);
      if (had_focus)
        gtk_widget_grab_focus (GTK_WIDGET (self));
    }
  g_hash_table_foreach_remove (self->cards, remove_card_if_gone, NULL);
  for (guint i = 0; i < n_nodes; i++)
    {
      CwNode *node = cw_project_get_node (self->project, i);

      if (!g_hash_table_contains (self->cards, node))
        add_card (self, node);
      for (int port = CW_DATA_PORT; port < cw_node_count_tables (node); port++)
        g_hash_table_insert (consumers, cw_project_get_source (self->project, node, port), node);
    }
  for (guint i = 0; i < n_nodes; i++)
    {
      CwNode *node = cw_project_get_node (self->project, i);

      cw_node_card_refresh (
          cw_canvas_get_card (self, node), g_hash_table_lookup (consumers, node),
          cw_file_watch_reads_folder (cw_document_get_file_watch (self->document), node));
    }
  refresh_titles (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
refresh_due_cb (gpointer user_data)
{
  cw_canvas_refresh (user_data);
  return G_SOURCE_REMOVE;
}

static void
project_changed_cb (CwCanvas *self)
{
  cw_canvas_drag_cancel (self);
  if (self->refresh_source == 0)
    self->refresh_source = g_idle_add_full (G_PRIORITY_HIGH, refresh_due_cb, self, NULL);
}

static gboolean
cw_canvas_grab_focus (GtkWidget *widget)
{
  CwCanvas *self = CW_CANVAS (widget);

  if (self->selected != NULL)
    return gtk_widget_grab_focus (GTK_WIDGET (cw_canvas_get_card (self, self->selected)));
  return GTK_WIDGET_CLASS (cw_canvas_parent_class)->grab_focus (widget);
}

/* Tab stops at the canvas itself only while there is no card to stop at. */
static gboolean
cw_canvas_focus (GtkWidget *widget, GtkDirectionType direction)
{
  gboolean moved;

  if (g_hash_table_size (CW_CANVAS (widget)->cards) == 0 && gtk_widget_is_focus (widget))
    return FALSE;
  gtk_widget_set_focusable (widget, g_hash_table_size (CW_CANVAS (widget)->cards) == 0);
  moved = GTK_WIDGET_CLASS (cw_canvas_parent_class)->focus (widget, direction);
  gtk_widget_set_focusable (widget, TRUE);
  return moved;
}

static void
cw_canvas_dispose (GObject *object)
{
  CwCanvas *self = CW_CANVAS (object);
  GtkWidget *child;

  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  g_clear_handle_id (&self->zoom_source, g_source_remove);
  self->selected = NULL;
  self->popover = NULL;
  g_hash_table_remove_all (self->cards);
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_widget_unparent (child);
  g_clear_handle_id (&self->cleanup_source, g_source_remove);
  G_OBJECT_CLASS (cw_canvas_parent_class)->dispose (object);
}

static void
cw_canvas_finalize (GObject *object)
{
  CwCanvas *self = CW_CANVAS (object);

  g_hash_table_unref (self->cards);
  g_object_unref (self->actions);
  g_object_unref (self->cancellable);
  g_clear_object (&self->states);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (cw_canvas_parent_class)->finalize (object);
}

static void
cw_canvas_class_init (CwCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_canvas_dispose;
  G_OBJECT_CLASS (klass)->finalize = cw_canvas_finalize;
  widget_class->size_allocate = cw_canvas_size_allocate;
  widget_class->snapshot = cw_canvas_snapshot;
  widget_class->grab_focus = cw_canvas_grab_focus;
  widget_class->focus = cw_canvas_focus;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  cw_canvas_add_bindings (widget_class);

  selection_changed_signal = g_signal_new ("selection-changed", CW_TYPE_CANVAS, G_SIGNAL_RUN_LAST,
                                           0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("zoom-changed", CW_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("data-chosen", CW_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                2, G_TYPE_STRING, G_TYPE_POINTER);
  g_signal_new ("node-activated", CW_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, CW_TYPE_NODE);
}

static void
cw_canvas_init (CwCanvas *self)
{
  self->cards = g_hash_table_new (NULL, NULL);
  self->cancellable = g_cancellable_new ();
  self->zoom = 1;
  self->fitted = TRUE;
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Canvas"), -1);
  cw_canvas_init_actions (self);
  cw_canvas_init_input (self);
}

CwCanvas *
cw_canvas_new (CwDocument *document, CwNodeStates *states)
{
  CwCanvas *self = g_object_new (CW_TYPE_CANVAS, NULL);

  self->document = g_object_ref (document);
  self->project = cw_document_get_project (document);
  self->states = g_object_ref (states);
  g_signal_connect_object (self->project, "changed", G_CALLBACK (project_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (cw_document_get_file_watch (document), "folders-changed",
                           G_CALLBACK (cw_canvas_refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (states, "changed", G_CALLBACK (states_changed_cb), self,
                           G_CONNECT_SWAPPED);
  cw_canvas_refresh (self);
  return self;
}

GActionGroup *
cw_canvas_get_actions (CwCanvas *self)
{
  return G_ACTION_GROUP (self->actions);
}
