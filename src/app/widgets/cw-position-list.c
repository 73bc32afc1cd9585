#include "config.h"

#include "widgets/cw-position-list.h"

#define ROWS_PER_STEP 12
#define ROWS_WITH_WIDGETS 210

struct _CwPositionList
{
  GObject parent_instance;

  CwCreateRowFunc create;
  CwFillRowFunc fill;
  gpointer owner;
  GHashTable *bound; /* GtkListItem → its column */
  GtkBitset *selected;
  guint length;
  guint n_items; /* catches up with length */
  guint grow_source;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return CW_POSITION_LIST (model)->n_items;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  return gtk_bitset_contains (CW_POSITION_LIST (model)->selected, position);
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  CwPositionList *self = CW_POSITION_LIST (model);
  g_autoptr (GtkBitset) changes = gtk_bitset_copy (selected);
  gtk_bitset_difference (changes, self->selected);
  gtk_bitset_intersect (changes, mask);
  if (gtk_bitset_is_empty (changes))
    return TRUE;
  gtk_bitset_difference (self->selected, changes);
  if (self->n_items > 0)
    gtk_selection_model_selection_changed (model, 0, self->n_items);
  return TRUE;
}

static gboolean
select_range (GtkSelectionModel *model, guint position, guint n_items, gboolean unselect_rest)
{
  g_autoptr (GtkBitset) range = gtk_bitset_new_range (position, n_items);
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, CW_POSITION_LIST (model)->length);
  return set_selection (model, range, unselect_rest ? all : range);
}

static gboolean
select_item (GtkSelectionModel *model, guint position, gboolean unselect_rest)
{
  return select_range (model, position, 1, unselect_rest);
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->set_selection = set_selection;
  iface->select_range = select_range;
  iface->select_item = select_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (CwPositionList, cw_position_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          selection_model_init))

static void
set_n_items (CwPositionList *self, guint n_items)
{
  guint before = self->n_items, kept = MIN (before, n_items);
  self->n_items = n_items;
  if (n_items != before)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, n_items - kept);
}

static gboolean
grow (gpointer data)
{
  CwPositionList *self = data;
  guint reach = self->n_items < ROWS_WITH_WIDGETS ? self->n_items + ROWS_PER_STEP : G_MAXUINT;
  self->grow_source = 0;
  set_n_items (self, MIN (self->length, reach));
  if (self->n_items < self->length && self->grow_source == 0)
    self->grow_source = g_idle_add (grow, self);
  return G_SOURCE_REMOVE;
}

static void
fill_item (CwPositionList *self, GtkListItem *item)
{
  guint position = gtk_list_item_get_position (item);
  if (position < self->length)
    self->fill (self->owner, gtk_list_item_get_child (item), position);
}

static void
setup_cb (CwPositionList *self, GtkListItem *item, GObject *factory)
{
  int column = GPOINTER_TO_INT (g_object_get_data (factory, "column"));
  if (self->owner != NULL)
    gtk_list_item_set_child (item, self->create (self->owner, column));
}

static void
bind_cb (CwPositionList *self, GtkListItem *item, GObject *factory)
{
  if (self->owner == NULL)
    return;
  g_hash_table_insert (self->bound, item, g_object_get_data (factory, "column"));
  fill_item (self, item);
}

static void
unbind_cb (CwPositionList *self, GtkListItem *item)
{
  g_hash_table_remove (self->bound, item);
}

static void
cw_position_list_dispose (GObject *object)
{
  CwPositionList *self = CW_POSITION_LIST (object);
  g_clear_handle_id (&self->grow_source, g_source_remove);
  g_hash_table_remove_all (self->bound);
  self->owner = NULL;
  G_OBJECT_CLASS (cw_position_list_parent_class)->dispose (object);
}

static void
cw_position_list_finalize (GObject *object)
{
  CwPositionList *self = CW_POSITION_LIST (object);
  g_hash_table_unref (self->bound);
  gtk_bitset_unref (self->selected);
  G_OBJECT_CLASS (cw_position_list_parent_class)->finalize (object);
}

static void
cw_position_list_class_init (CwPositionListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_position_list_dispose;
  G_OBJECT_CLASS (klass)->finalize = cw_position_list_finalize;
}

static void
cw_position_list_init (CwPositionList *self)
{
  self->bound = g_hash_table_new (NULL, NULL);
  self->selected = gtk_bitset_new_empty ();
}

CwPositionList *
cw_position_list_new (CwCreateRowFunc create, CwFillRowFunc fill, gpointer owner)
{
  CwPositionList *self = g_object_new (CW_TYPE_POSITION_LIST, NULL);
  self->create = create;
  self->fill = fill;
  self->owner = owner;
  return self;
}

GtkListItemFactory *
cw_position_list_create_factory (CwPositionList *self, int column)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_object_set_data (G_OBJECT (factory), "column", GINT_TO_POINTER (column));
  g_signal_connect_object (factory, "setup", G_CALLBACK (setup_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (bind_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (unbind_cb), self, G_CONNECT_SWAPPED);
  return factory;
}

/* GTK would stop at each of hundreds of rows. The arrow keys move among them. */
static gboolean
tab_out (GtkWidget *view, GVariant *unused, gpointer direction)
{
  GtkWidget *popover = gtk_widget_get_ancestor (view, GTK_TYPE_POPOVER);
  gtk_widget_set_can_focus (view, FALSE);
  g_signal_emit_by_name (popover != NULL ? popover : GTK_WIDGET (gtk_widget_get_root (view)),
                         "move-focus", GPOINTER_TO_INT (direction));
  gtk_widget_set_can_focus (view, TRUE);
  return TRUE;
}

static GtkShortcut *
tab_shortcut_new (GdkModifierType modifiers, GtkDirectionType direction)
{
  return gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Tab, modifiers),
                           gtk_callback_action_new (tab_out, GINT_TO_POINTER (direction), NULL));
}

void
cw_position_list_attach (CwPositionList *self, GtkListView *view)
{
  g_autoptr (GtkListItemFactory) factory = cw_position_list_create_factory (self, 0);
  gtk_list_view_set_factory (view, factory);
  gtk_list_view_set_model (view, GTK_SELECTION_MODEL (self));

  GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER (gtk_shortcut_controller_new ());
  gtk_shortcut_controller_add_shortcut (keys, tab_shortcut_new (0, GTK_DIR_TAB_FORWARD));
  gtk_shortcut_controller_add_shortcut (keys,
                                        tab_shortcut_new (GDK_SHIFT_MASK, GTK_DIR_TAB_BACKWARD));
  gtk_widget_add_controller (GTK_WIDGET (view), GTK_EVENT_CONTROLLER (keys));
}

void
cw_position_list_set_length (CwPositionList *self, guint length)
{
  gboolean changed = length != self->length;
  self->length = length;
  gtk_bitset_remove_range_closed (self->selected, length, G_MAXUINT);
  if (changed)
    {
      g_clear_handle_id (&self->grow_source, g_source_remove);
      grow (self);
    }
  cw_position_list_refill (self);
}

guint
cw_position_list_get_length (CwPositionList *self)
{
  return self->length;
}

void
cw_position_list_refill (CwPositionList *self)
{
  GHashTableIter iter;
  gpointer item;
  g_hash_table_iter_init (&iter, self->bound);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    fill_item (self, item);
}

static GtkWidget *
find_list_view (GtkWidget *view)
{
  GtkWidget *child = GTK_IS_LIST_VIEW (view) ? view : gtk_widget_get_first_child (view);
  while (!GTK_IS_LIST_VIEW (child))
    child = gtk_widget_get_next_sibling (child);
  return child;
}

void
cw_position_list_scroll_to (CwPositionList *self, GtkWidget *view, guint position)
{
  if (position >= self->length)
    return;
  if (position >= self->n_items)
    set_n_items (self, position < ROWS_WITH_WIDGETS ? position + 1 : self->length);
  gtk_widget_activate_action (find_list_view (view), "list.scroll-to-item", "u", position);
}

GtkWidget *
cw_position_list_get_widget (CwPositionList *self, guint position, int column)
{
  GHashTableIter iter;
  gpointer item, item_column;
  g_hash_table_iter_init (&iter, self->bound);
  while (g_hash_table_iter_next (&iter, &item, &item_column))
    if (GPOINTER_TO_INT (item_column) == column && gtk_list_item_get_position (item) == position)
      return gtk_list_item_get_child (item);
  return NULL;
}

gboolean
cw_position_list_locate (CwPositionList *self, GtkWidget *widget, guint *position, int *column)
{
  GHashTableIter iter;
  gpointer item, item_column;
  g_hash_table_iter_init (&iter, self->bound);
  while (widget != NULL && g_hash_table_iter_next (&iter, &item, &item_column))
    {
      GtkWidget *child = gtk_list_item_get_child (item);
      if (widget != child && !gtk_widget_is_ancestor (widget, child))
        continue;
      *position = gtk_list_item_get_position (item);
      if (column != NULL)
        *column = GPOINTER_TO_INT (item_column);
      return *position < self->length;
    }
  return FALSE;
}

GtkBitset *
cw_position_list_get_selected (CwPositionList *self)
{
  return self->selected;
}
