#include "config.h"

#include <glib/gi18n-lib.h>

#include "canvas/cw-canvas-private.h"
#include "widgets/cw-menu.h"

static gboolean
remove_closed_popovers_cb (gpointer user_data)
{
  CwCanvas *self = user_data;
  GtkWidget *next;

  self->cleanup_source = 0;
  for (GtkWidget *child = gtk_widget_get_first_child (user_data); child != NULL; child = next)
    {
      next = gtk_widget_get_next_sibling (child);
      if (!GTK_IS_POPOVER (child) || gtk_widget_get_visible (child))
        continue;
      if (self->popover == child)
        self->popover = NULL;
      gtk_widget_unparent (child);
    }
  return G_SOURCE_REMOVE;
}

/* A menu closes before its item acts, and the item needs the canvas above it to do so. */
static void
closed_cb (CwCanvas *self)
{
  if (self->cleanup_source == 0)
    self->cleanup_source =
        g_idle_add_full (G_PRIORITY_DEFAULT, remove_closed_popovers_cb, self, NULL);
}

static void
return_focus_cb (GtkWidget *origin)
{
  if (gtk_widget_get_mapped (origin))
    gtk_widget_grab_focus (origin);
}

/* Points at @point, or else at @origin, which has the focus afterwards. */
static void
pop_up (CwCanvas *self, GtkWidget *popover, GtkWidget *origin, const graphene_point_t *point)
{
  graphene_rect_t view = GRAPHENE_RECT_INIT (0, 0, self->width, self->height);
  graphene_rect_t at = view;

  if (point != NULL)
    at = GRAPHENE_RECT_INIT (point->x, point->y, 1, 1);
  else if (!gtk_widget_compute_bounds (origin, GTK_WIDGET (self), &at) ||
           !graphene_rect_intersection (&at, &view, &at))
    at = GRAPHENE_RECT_INIT (self->width / 2., 0, 1, 1);
  if (point != NULL)
    g_object_set (popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
  self->popover = popover;
  gtk_widget_set_parent (popover, GTK_WIDGET (self));
  gtk_popover_set_pointing_to (GTK_POPOVER (popover),
                               &(GdkRectangle){ (int) at.origin.x, (int) at.origin.y,
                                                (int) at.size.width, (int) at.size.height });
  g_signal_connect_object (popover, "closed", G_CALLBACK (return_focus_cb), origin,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (popover, "closed", G_CALLBACK (closed_cb), self, G_CONNECT_SWAPPED);
  gtk_popover_popup (GTK_POPOVER (popover));
}

static void
pop_up_menu (CwCanvas *self, GMenu *menu, gpointer origin, const graphene_point_t *point)
{
  pop_up (self, gtk_popover_menu_new_from_model (G_MENU_MODEL (menu)), origin, point);
}

GMenu *
cw_canvas_new_add_menu (const char *action)
{
  GMenu *menu = g_menu_new ();

  cw_menu_add (menu, _ ("Add Rea_d Node…"), action, g_variant_new_string ("read"));
  cw_menu_add (menu, _ ("Read from _Server…"), action, g_variant_new_string ("server"));
  cw_menu_add (menu, _ ("Add _Replace Node"), action, g_variant_new_string ("replace"));
  cw_menu_add (menu, _ ("Add _Write Node"), action, g_variant_new_string ("write"));
  return menu;
}

void
cw_canvas_show_add_menu (CwCanvas *self, graphene_point_t point)
{
  g_autoptr (GMenu) menu = cw_canvas_new_add_menu ("canvas.add-here");

  self->menu_point = point;
  g_menu_append (cw_menu_add_section (menu, NULL), _ ("Zoom to _Fit"), "canvas.zoom-fit");
  pop_up_menu (self, menu, self, &point);
}

void
cw_canvas_show_node_menu (CwCanvas *self, CwNode *node, const graphene_point_t *point)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GVariant) id = g_variant_ref_sink (g_variant_new_string (cw_node_get_id (node)));
  CwNodeCard *card = cw_canvas_get_card (self, node);
  GMenu *section = cw_menu_add_section (menu, NULL);

  cw_canvas_select (self, node);
  g_menu_append (section, _ ("_Edit"), "canvas.edit");
  g_menu_append (section, _ ("_Rename…"), "canvas.rename");
  g_menu_append (section, _ ("D_uplicate"), "canvas.duplicate");
  if (!cw_node_has_input (node))
    cw_menu_add (cw_menu_add_section (menu, NULL), _ ("Use _Another File…"), "win.use-another-file",
                 id);
  if (cw_node_takes_tables (node))
    {
      section = cw_menu_add_section (menu, NULL);
      cw_menu_add (section, _ ("Add _Table from File…"), "win.add-table", id);
      cw_menu_add (section, _ ("Add Table _Port"), "canvas.add-port", id);
    }
  g_menu_append (cw_menu_add_section (menu, NULL), _ ("_Delete"), "canvas.delete");
  pop_up_menu (self, menu, point != NULL ? GTK_WIDGET (card) : cw_node_card_get_menu_button (card),
               point);
}

static void
add_wire_item (GMenu *menu, const char *text, CwNode *source, CwEnd input)
{
  cw_menu_add (menu, text, "canvas.connect",
               g_variant_new ("(ssi)", source != NULL ? cw_node_get_id (source) : "",
                              cw_node_get_id (input.node), input.port));
}

static char *
dup_node_label (CwNode *node)
{
  g_autofree char *name = cw_node_dup_display_name (node);

  return cw_menu_label_for_name (name);
}

static void
fill_input_menu (CwCanvas *self, GMenu *menu, CwEnd input)
{
  CwNode *current = cw_project_get_source (self->project, input.node, input.port);
  GMenu *sources = cw_menu_add_section (menu, _ ("Connect To"));
  GMenu *rest = cw_menu_add_section (menu, NULL);

  for (guint i = 0; i < cw_project_get_n_nodes (self->project); i++)
    {
      CwNode *source = cw_project_get_node (self->project, i);
      g_autofree char *label = dup_node_label (source);

      if (source != current && cw_project_can_connect (self->project, source, input.node))
        add_wire_item (sources, label, source, input);
    }
  if (current != NULL)
    add_wire_item (rest, _ ("_Disconnect"), NULL, input);
  if (input.port >= 0)
    cw_menu_add (rest, _ ("_Remove Port"), "canvas.remove-port",
                 g_variant_new ("(si)", cw_node_get_id (input.node), input.port));
}

static void
list_input (CwCanvas *self, CwNode *source, CwEnd input, GMenu *open, GMenu *wired)
{
  g_autofree char *node = dup_node_label (input.node);
  g_autofree char *port = input.port == CW_NEW_PORT ? g_strdup (_ ("New replacement table"))
                                                    : cw_port_dup_label (input.node, input.port);
  /* Translators: a node, and one of its ports */
  g_autofree char *label = g_strdup_printf (C_ ("port", "%s: %s"), node, port);

  if (input.port != CW_NEW_PORT &&
      cw_project_get_source (self->project, input.node, input.port) == source)
    add_wire_item (wired, label, NULL, input);
  else
    add_wire_item (open, label, source, input);
}

static void
fill_output_menu (CwCanvas *self, GMenu *menu, CwNode *source)
{
  GMenu *open = cw_menu_add_section (menu, _ ("Connect To"));
  GMenu *wired = cw_menu_add_section (menu, _ ("Disconnect From"));

  for (guint i = 0; i < cw_project_get_n_nodes (self->project); i++)
    {
      CwNode *target = cw_project_get_node (self->project, i);

      if (!cw_project_can_connect (self->project, source, target))
        continue;
      for (int port = CW_DATA_PORT; port < cw_node_count_tables (target); port++)
        list_input (self, source, (CwEnd){ target, port }, open, wired);
      if (cw_node_takes_tables (target))
        list_input (self, source, (CwEnd){ target, CW_NEW_PORT }, open, wired);
    }
}

static void
drop_empty_sections (GMenu *menu)
{
  for (int i = g_menu_model_get_n_items (G_MENU_MODEL (menu)); i-- > 0;)
    {
      g_autoptr (GMenuModel) section =
          g_menu_model_get_item_link (G_MENU_MODEL (menu), i, G_MENU_LINK_SECTION);

      if (g_menu_model_get_n_items (section) == 0)
        g_menu_remove (menu, i);
    }
}

void
cw_canvas_show_port_menu (CwCanvas *self, CwEnd end, const graphene_point_t *point)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  if (end.port == CW_OUTPUT_PORT ||
      cw_project_get_source (self->project, end.node, end.port) != NULL)
    cw_menu_add (cw_menu_add_section (menu, NULL), _ ("_Insert Replace Node"),
                 "canvas.insert-replace",
                 g_variant_new ("(si)", cw_node_get_id (end.node), end.port));
  if (end.port == CW_OUTPUT_PORT)
    fill_output_menu (self, menu, end.node);
  else
    fill_input_menu (self, menu, end);
  if (end.port == CW_OUTPUT_PORT && cw_node_takes_tables (end.node))
    cw_menu_add (cw_menu_add_section (menu, NULL), _ ("Output _Columns…"), "win.show-setting",
                 g_variant_new ("(ss)", cw_node_get_id (end.node), "columns"));
  drop_empty_sections (menu);

  /* No such action exists, so the item is dimmed. */
  if (g_menu_model_get_n_items (G_MENU_MODEL (menu)) == 0)
    g_menu_append (menu, _ ("No Node to Connect To"), "canvas.nothing");
  pop_up_menu (self, menu, cw_node_card_get_socket (cw_canvas_get_card (self, end.node), end.port),
               point);
}

static void
rename_accepted_cb (GtkEditable *entry, CwNode *node)
{
  g_autofree char *title = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  g_autofree char *shown = cw_node_dup_display_name (node);

  /* Left as it was, a name that comes from the file goes on following it. */
  if (!g_str_equal (title, shown))
    g_object_set (node, "title", title, NULL);
  gtk_popover_popdown (
      GTK_POPOVER (gtk_widget_get_ancestor (GTK_WIDGET (entry), GTK_TYPE_POPOVER)));
}

static void
rename_clicked_cb (GtkWidget *entry)
{
  g_signal_emit_by_name (entry, "activate");
}

void
cw_canvas_show_rename (CwCanvas *self, CwNode *node)
{
  g_autofree char *name = cw_node_dup_display_name (node);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "name", "title", "text", name, "width-chars", 24, NULL);
  GtkWidget *button = gtk_button_new_with_mnemonic (_ ("_Rename"));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Node Name"), -1);
  gtk_widget_add_css_class (button, "suggested-action");
  gtk_box_append (GTK_BOX (box), entry);
  gtk_box_append (GTK_BOX (box), button);
  g_signal_connect_object (entry, "activate", G_CALLBACK (rename_accepted_cb), node, 0);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (rename_clicked_cb), entry);
  pop_up (self, g_object_new (GTK_TYPE_POPOVER, "child", box, "position", GTK_POS_TOP, NULL),
          GTK_WIDGET (cw_canvas_get_card (self, node)), NULL);
  gtk_widget_grab_focus (entry);
}
