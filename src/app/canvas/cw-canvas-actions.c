#include "config.h"

#include <glib/gi18n-lib.h>

#include "canvas/cw-canvas-private.h"
#include "document/cw-node-files.h"
#include "project/cw-graph.h"
#include "widgets/cw-chooser.h"
#include "widgets/cw-widget-util.h"

#define ZOOM_STEP 1.25

static CwNode *
find_node (CwCanvas *self, GVariant *id)
{
  return cw_project_find_node (self->project, g_variant_get_string (id, NULL));
}

/* A menu may outlast the port that it was made for. */
static CwEnd
find_end (CwCanvas *self, const char *id, int port)
{
  CwNode *node = cw_project_find_node (self->project, id);

  return (CwEnd){ node != NULL && port < cw_node_count_tables (node) ? node : NULL, port };
}

static CwEnd
parse_end (CwCanvas *self, GVariant *parameter)
{
  const char *id;
  int port;

  g_variant_get (parameter, "(&si)", &id, &port);
  return find_end (self, id, port);
}

/* Adding nodes */

static void
data_chosen_cb (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autofree char *path = cw_choose_finish (result, NULL);

  if (path != NULL)
    g_signal_emit_by_name (self, "data-chosen", path, CW_CANVAS (self)->add_point);
}

static void
activate_add (GSimpleAction *action, GVariant *kind, gpointer user_data)
{
  CwCanvas *self = user_data;
  const char *name = g_variant_get_string (kind, NULL);
  gboolean from_server = g_str_equal (name, "server");
  g_autoptr (GError) error = NULL;
  CwNode *node;

  self->add_point =
      g_str_equal (g_action_get_name (G_ACTION (action)), "add-here") ? &self->menu_point : NULL;
  if (g_str_equal (name, "read"))
    {
      g_autofree char *near = cw_project_dup_data_file (self->project);

      cw_choose_file_async (GTK_WIDGET (self), _ ("Open Data"), CW_CHOOSE_DATA, near,
                            self->cancellable, data_chosen_cb, self);
      return;
    }
  node = cw_project_add_node (self->project,
                              from_server                   ? CW_TYPE_READ_NODE
                              : g_str_equal (name, "write") ? CW_TYPE_WRITE_NODE
                                                            : CW_TYPE_REPLACE_NODE,
                              NULL, &error);
  if (node == NULL)
    {
      cw_widget_toast (self, "%s", error->message);
      return;
    }
  if (from_server)
    g_object_set (node, "path", "postgresql://", "title", NULL, NULL);
  cw_canvas_place (self, node, self->add_point);
  if (from_server)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-setting", "(ss)",
                                cw_node_get_id (node), "path");
}

/* The selected node */

static void
activate_edit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_signal_emit_by_name (self, "node-activated", cw_canvas_get_selected (self));
}

static void
activate_rename (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cw_canvas_show_rename (self, cw_canvas_get_selected (self));
}

static void
activate_duplicate (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CwCanvas *self = user_data;
  g_autoptr (GError) error = NULL;
  CwNode *copy = cw_project_duplicate_node (self->project, self->selected, &error);

  if (copy != NULL)
    cw_canvas_place (self, copy, NULL);
  else
    cw_widget_toast (self, "%s", error->message);
}

static void
activate_delete (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CwCanvas *self = user_data;
  g_autofree char *name = cw_node_dup_display_name (self->selected);
  g_autofree char *text = g_strdup_printf (_ ("Deleted “%s”"), name);

  cw_project_remove_node (self->project, self->selected);
  cw_canvas_refresh (self);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.toast-undo", "s", text);
}

static void
activate_nudge (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CwCanvas *self = user_data;
  graphene_point_t corner = cw_canvas_get_position (self, self->selected);
  int dx;
  int dy;

  g_variant_get (parameter, "(ii)", &dx, &dy);
  cw_canvas_move_node (self, self->selected, corner.x + 2 * CW_GRID_STEP * dx,
                       corner.y + 2 * CW_GRID_STEP * dy);
  self->wants_reveal = TRUE;
}

/* A node named by its id */

static void
activate_edit_node (GSimpleAction *action, GVariant *id, gpointer self)
{
  cw_canvas_select (self, find_node (self, id));
  g_action_group_activate_action (cw_canvas_get_actions (self), "edit", NULL);
}

static void
activate_node_menu (GSimpleAction *action, GVariant *id, gpointer self)
{
  cw_canvas_show_node_menu (self, find_node (self, id), NULL);
}

static void
activate_add_port (GSimpleAction *action, GVariant *id, gpointer self)
{
  CwNode *node = find_node (self, id);

  if (node != NULL && cw_node_takes_tables (node))
    cw_replace_node_add_port (CW_REPLACE_NODE (node));
}

/* Ports and wires */

static void
activate_port_menu (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  CwEnd end = parse_end (self, parameter);

  if (end.node != NULL)
    cw_canvas_show_port_menu (self, end, NULL);
}

static void
activate_remove_port (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  CwEnd end = parse_end (self, parameter);

  if (end.node != NULL && end.port >= 0)
    cw_replace_node_remove_port (CW_REPLACE_NODE (end.node), end.port);
}

void
cw_canvas_connect (CwCanvas *self, CwNode *source, CwEnd input)
{
  if (source != NULL && !cw_project_can_connect (self->project, source, input.node))
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      cw_widget_toast (self, "%s", _ ("That wire would make a loop: a node cannot feed itself"));
      return;
    }
  if (input.port == CW_NEW_PORT)
    {
      input.port = cw_node_count_tables (input.node);
      cw_replace_node_add_port (CW_REPLACE_NODE (input.node));
    }
  cw_project_connect (self->project, source, input.node, input.port);
}

static void
activate_connect (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CwCanvas *self = user_data;
  const char *source;
  const char *target;
  int port;
  CwEnd input;

  g_variant_get (parameter, "(&s&si)", &source, &target, &port);
  input = find_end (self, target, port);
  if (input.node != NULL)
    cw_canvas_connect (self, *source ? cw_project_find_node (self->project, source) : NULL, input);
}

/* Moves cards to the right until the column after the one at @left is free. */
static void
make_column (CwCanvas *self, double left)
{
  g_autoptr (GPtrArray) later = g_ptr_array_new ();
  double nearest = G_MAXDOUBLE;

  for (guint i = 0; i < cw_project_get_n_nodes (self->project); i++)
    {
      CwNode *node = cw_project_get_node (self->project, i);
      double x = cw_canvas_get_position (self, node).x;

      if (x < left + CW_CARD_WIDTH)
        continue;
      g_ptr_array_add (later, node);
      nearest = MIN (nearest, x);
    }
  for (guint i = 0; i < later->len && nearest < left + 2 * CW_COLUMN_WIDTH; i++)
    {
      graphene_point_t corner = cw_canvas_get_position (self, later->pdata[i]);

      cw_canvas_move_node (self, later->pdata[i], corner.x + left + 2 * CW_COLUMN_WIDTH - nearest,
                           corner.y);
    }
}

/* Puts a Replace node on the wire from @source to @input or, where that has no node, on all its
 * wires. Returns: (nullable) */
static CwNode *
insert_replace (CwCanvas *self, CwNode *source, CwEnd input)
{
  g_autoptr (GError) error = NULL;
  graphene_point_t corner = cw_canvas_get_position (self, source);
  CwNode *node = cw_project_add_node (self->project, CW_TYPE_REPLACE_NODE, NULL, &error);

  if (node == NULL)
    {
      cw_widget_toast (self, "%s", error->message);
      return NULL;
    }
  for (guint i = 0; i < cw_project_get_n_nodes (self->project); i++)
    {
      CwNode *target = cw_project_get_node (self->project, i);

      for (int port = CW_DATA_PORT; port < cw_node_count_tables (target); port++)
        if (cw_project_get_source (self->project, target, port) == source &&
            (input.node == NULL || (input.node == target && input.port == port)))
          cw_project_connect (self->project, node, target, port);
    }
  cw_project_connect (self->project, source, node, CW_DATA_PORT);
  make_column (self, corner.x);
  cw_canvas_move_node (self, node, corner.x + CW_COLUMN_WIDTH, corner.y);
  cw_canvas_place (self, node, NULL);
  if (self->fitted)
    cw_canvas_zoom_to_fit (self);
  return node;
}

CwNode *
cw_canvas_recode_result (CwCanvas *self, CwNode *source)
{
  return insert_replace (self, source, (CwEnd){ NULL });
}

static void
activate_insert_replace (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CwCanvas *self = user_data;
  CwEnd end = parse_end (self, parameter);

  if (end.node != NULL && end.port == CW_OUTPUT_PORT)
    cw_canvas_recode_result (self, end.node);
  else if (end.node != NULL && cw_project_get_source (self->project, end.node, end.port) != NULL)
    insert_replace (self, cw_project_get_source (self->project, end.node, end.port), end);
}

/* The view */

static void
activate_zoom_in (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cw_canvas_zoom_at (self, cw_canvas_get_zoom (self) * ZOOM_STEP, NULL);
}

static void
activate_zoom_out (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cw_canvas_zoom_at (self, cw_canvas_get_zoom (self) / ZOOM_STEP, NULL);
}

static void
activate_zoom_reset (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cw_canvas_zoom_at (self, 1, NULL);
}

static void
activate_zoom_fit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cw_canvas_zoom_to_fit (self);
}

static const GActionEntry selection_entries[] = {
  { "edit", activate_edit },           { "rename", activate_rename },
  { "duplicate", activate_duplicate }, { "delete", activate_delete },
  { "nudge", activate_nudge, "(ii)" },
};

static const GActionEntry other_entries[] = {
  { "add", activate_add, "s" },
  { "add-here", activate_add, "s" },
  { "edit-node", activate_edit_node, "s" },
  { "node-menu", activate_node_menu, "s" },
  { "add-port", activate_add_port, "s" },
  { "port-menu", activate_port_menu, "(si)" },
  { "remove-port", activate_remove_port, "(si)" },
  { "insert-replace", activate_insert_replace, "(si)" },
  { "connect", activate_connect, "(ssi)" }, /* source or "" to cut, target, port */
  { "zoom-in", activate_zoom_in },
  { "zoom-out", activate_zoom_out },
  { "zoom-reset", activate_zoom_reset },
  { "zoom-fit", activate_zoom_fit },
};

void
cw_canvas_update_actions (CwCanvas *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (selection_entries); i++)
    g_object_set (
        g_action_map_lookup_action (G_ACTION_MAP (self->actions), selection_entries[i].name),
        "enabled", self->selected != NULL, NULL);
}

void
cw_canvas_init_actions (CwCanvas *self)
{
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), selection_entries,
                                   G_N_ELEMENTS (selection_entries), self);
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), other_entries,
                                   G_N_ELEMENTS (other_entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "canvas", G_ACTION_GROUP (self->actions));
  cw_canvas_update_actions (self);
}
