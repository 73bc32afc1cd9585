#include "config.h"

#include "widgets/cw-search-row.h"

#include <glib/gi18n-lib.h>

#include "widgets/cw-column-search.h"
#include "widgets/cw-row-filter.h"
#include "widgets/cw-widget-util.h"

struct _CwSearchRow
{
  AdwComboRow parent_instance;

  GtkPopover *popover; /* NULL until it is first opened */
  GtkEditable *entry;
  GtkStringList *found;
  GArray *positions; /* of those in the row's model */
};

G_DEFINE_FINAL_TYPE (CwSearchRow, cw_search_row, ADW_TYPE_COMBO_ROW)

/* The name that is typed in full comes first, and so is the one that Enter takes. */
static void
search (CwSearchRow *self)
{
  GListModel *model = adw_combo_row_get_model (ADW_COMBO_ROW (self));
  g_autofree char *key = cw_search_key (gtk_editable_get_text (self->entry));
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  g_array_set_size (self->positions, 0);
  for (guint i = 0; model != NULL && i < g_list_model_get_n_items (model); i++)
    {
      g_autoptr (GtkStringObject) item = g_list_model_get_item (model, i);
      const char *name = gtk_string_object_get_string (item);

      if (*key != '\0' && !cw_search_matches (cw_text (name), key, scratch))
        continue;

      g_autofree char *own_key = cw_search_key (name);
      guint place = g_str_equal (own_key, key) ? 0 : names->len;
      g_ptr_array_insert (names, (int) place, g_strdup (name));
      g_array_insert_val (self->positions, place, i);
    }
  gtk_string_list_splice (self->found, 0, g_list_model_get_n_items (G_LIST_MODEL (self->found)),
                          (const char **) names->pdata);
  cw_widget_set_class (self->entry, "error", names->len == 0);
}

static void
choose (CwSearchRow *self, guint found)
{
  if (found >= self->positions->len)
    return;
  gtk_popover_popdown (self->popover);
  adw_combo_row_set_selected (ADW_COMBO_ROW (self), g_array_index (self->positions, guint, found));
}

static void
entry_activated_cb (CwSearchRow *self)
{
  if (*gtk_editable_get_text (self->entry) != '\0')
    choose (self, 0);
  else
    gtk_popover_popdown (self->popover);
}

static void
set_up_item_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, cw_line_new (NULL));
}

static void
bind_item_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  const char *name = gtk_string_object_get_string (gtk_list_item_get_item (item));
  GtkWidget *line = gtk_list_item_get_child (item);

  cw_line_set_text (line, cw_text (name));
  gtk_widget_set_tooltip_text (line, name);
  cw_widget_set_label (gtk_widget_get_parent (line), "%s", name);
}

static void
follow (CwSearchRow *self, gpointer object, const char *signal, GCallback callback)
{
  g_signal_connect_object (object, signal, callback, self, G_CONNECT_SWAPPED);
}

static void
build_popover (CwSearchRow *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_item_cb), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_item_cb), NULL);
  self->found = gtk_string_list_new (NULL);
  GtkWidget *view = gtk_list_view_new (
      GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->found))), factory);
  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (view), TRUE);
  cw_widget_set_label (view, "%s", adw_preferences_row_get_title (ADW_PREFERENCES_ROW (self)));
  self->entry = GTK_EDITABLE (cw_search_entry_new (_ ("Search")));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->entry));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "min-content-height", 240, "width-request", 300,
                                NULL));
  self->popover = g_object_new (GTK_TYPE_POPOVER, "child", box, "has-arrow", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->popover), "menu");
  gtk_widget_set_parent (GTK_WIDGET (self->popover), GTK_WIDGET (self));

  follow (self, self->entry, "changed", G_CALLBACK (search));
  follow (self, self, "notify::model", G_CALLBACK (search));
  follow (self, self->entry, "activate", G_CALLBACK (entry_activated_cb));
  follow (self, view, "activate", G_CALLBACK (choose));
}

static void
cw_search_row_activate (AdwActionRow *row)
{
  CwSearchRow *self = CW_SEARCH_ROW (row);
  GListModel *model = adw_combo_row_get_model (ADW_COMBO_ROW (row));

  if (model == NULL || g_list_model_get_n_items (model) <= CW_FEW_NAMES + 1)
    {
      ADW_ACTION_ROW_CLASS (cw_search_row_parent_class)->activate (row);
      return;
    }
  if (self->popover == NULL)
    build_popover (self);
  gtk_editable_set_text (self->entry, "");
  search (self);
  gtk_popover_popup (self->popover);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

static void
cw_search_row_dispose (GObject *object)
{
  CwSearchRow *self = CW_SEARCH_ROW (object);

  g_signal_handlers_disconnect_by_func (self, search, self);
  if (self->popover != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->popover)));
  G_OBJECT_CLASS (cw_search_row_parent_class)->dispose (object);
}

static void
cw_search_row_finalize (GObject *object)
{
  g_array_unref (CW_SEARCH_ROW (object)->positions);
  G_OBJECT_CLASS (cw_search_row_parent_class)->finalize (object);
}

static void
cw_search_row_class_init (CwSearchRowClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_search_row_dispose;
  G_OBJECT_CLASS (klass)->finalize = cw_search_row_finalize;
  ADW_ACTION_ROW_CLASS (klass)->activate = cw_search_row_activate;
}

static void
cw_search_row_init (CwSearchRow *self)
{
  self->positions = g_array_new (FALSE, FALSE, sizeof (guint));
  cw_combo_row_widen (ADW_COMBO_ROW (self));
}
