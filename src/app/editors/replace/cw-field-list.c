#include "config.h"

#include "editors/replace/cw-field-list.h"

#include <glib/gi18n-lib.h>

#include "cw-error.h"
#include "editors/cw-labels.h"
#include "editors/replace/cw-choice-line.h"
#include "editors/replace/cw-method-menu.h"
#include "editors/replace/cw-new-column.h"
#include "editors/replace/settings/cw-amounts-button.h"
#include "widgets/cw-position-list.h"
#include "widgets/cw-widget-util.h"

#define SETTLING_FRAMES 3

/* Everything in it is borrowed from the schema, the node or the latest preview. */
typedef struct
{
  const char *name;
  int column;     /* -1 where the column has gone */
  CwField *field; /* NULL until it has a setting or is selected */
  const GError *problem;
} Entry;

struct _CwFieldList
{
  GtkBox parent_instance;

  GtkWidget *menu_button;
  GtkEditable *search;
  GtkWidget *nothing_found;
  GtkWidget *view;
  GtkWidget *popover;

  CwReplaceContext *context;
  CwPositionList *rows;
  GArray *entries; /* those that the search finds */
  CwField *copied;
  guint frames_followed;
  gboolean awaits_focus; /* it was asked to take the focus before it had rows */
  gboolean following;    /* the list is taking its selection from the context */
  CwAmountsButton *amounts;
};

G_DEFINE_FINAL_TYPE (CwFieldList, cw_field_list, GTK_TYPE_BOX)

static Entry *
get_entry (CwFieldList *self, guint position)
{
  return &g_array_index (self->entries, Entry, position);
}

static CwField *
ensure_field (CwFieldList *self, Entry *entry)
{
  if (entry->field == NULL)
    entry->field =
        cw_replace_node_ensure_field (self->context->node, self->context->schema, entry->column);
  return entry->field;
}

static void
select_position (CwFieldList *self, guint position)
{
  gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->rows), position, TRUE);
}

static void
open_menu_cb (CwFieldList *self, GtkWidget *anchor)
{
  guint position;
  if (!cw_position_list_locate (self->rows, anchor, &position, NULL))
    return;
  if (!gtk_selection_model_is_selected (GTK_SELECTION_MODEL (self->rows), position))
    select_position (self, position);

  g_autoptr (GMenu) menu = cw_method_menu_new (self->context, CW_CHOICE_NONE);
  if (!GTK_IS_BUTTON (anchor))
    g_menu_append_section (menu, NULL,
                           gtk_menu_button_get_menu_model (GTK_MENU_BUTTON (self->menu_button)));
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->popover), G_MENU_MODEL (menu));
  cw_popover_open_at (GTK_POPOVER (self->popover), anchor);
}

static void
secondary_click_cb (CwFieldList *self, int n_press, double x, double y)
{
  guint position;
  if (cw_position_list_locate (self->rows, gtk_widget_pick (self->view, x, y, GTK_PICK_DEFAULT),
                               &position, NULL))
    open_menu_cb (self, cw_position_list_get_widget (self->rows, position, 0));
}

static GtkWidget *
create_row (gpointer owner, int column)
{
  return cw_choice_line_new ("method", G_CALLBACK (open_menu_cb), owner);
}

static void
fill_row (gpointer owner, GtkWidget *widget, guint position)
{
  CwFieldList *self = owner;
  const Entry *entry = get_entry (self, position);
  const CwSchema *schema = self->context->schema;
  const char *type = schema == NULL ? "" : C_ ("column", "Missing");
  if (entry->column >= 0)
    type = cw_value_type_label (schema->columns[entry->column].type);
  else if (cw_replace_context_is_added (self->context, entry->field))
    type = C_ ("column", "New");
  int choice = cw_method_choice_of (entry->field);
  g_autofree char *method = cw_method_choice_label (self->context, choice);
  cw_choice_line_fill (CW_CHOICE_LINE (widget), entry->name, type, method, choice != CW_CHOICE_NONE,
                       entry->problem);
  cw_widget_set_label (cw_choice_line_get_button (CW_CHOICE_LINE (widget)), _ ("Method of %s"),
                       entry->name);
}

static void
place_field (GArray *entries, const CwSchema *schema, CwField *field)
{
  const char *name = cw_field_get_options (field)->name;
  int column = schema != NULL ? cw_schema_find (schema, name) : -1;
  Entry *entry = column >= 0 ? &g_array_index (entries, Entry, column) : NULL;
  if (entry != NULL && (entry->field == NULL || entry->field == field))
    entry->field = field;
  else if (!cw_field_is_blank (field))
    g_array_append_vals (entries, &(Entry){ name, -1, field }, 1);
}

static void
place_problem (GArray *entries, const CwSchema *schema, const GError *problem, const char *name)
{
  int column = schema != NULL ? cw_schema_find (schema, name) : -1;
  for (guint i = MAX (column, 0); i < entries->len; i++)
    {
      Entry *entry = &g_array_index (entries, Entry, i);
      if (column < 0 && !g_str_equal (entry->name, name))
        continue;
      if (entry->problem == NULL ||
          (cw_error_stops_run (problem) && !cw_error_stops_run (entry->problem)))
        entry->problem = problem;
      return;
    }
}

static GArray *
list_entries (CwFieldList *self)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  const CwPreview *preview = self->context->preview;
  const CwSchema *schema = self->context->schema;
  CwReplaceNode *node = self->context->node;
  if (preview == NULL)
    return entries;

  for (guint i = 0; schema != NULL && i < schema->n_columns; i++)
    g_array_append_vals (entries, &(Entry){ schema->columns[i].name, i }, 1);
  for (guint i = 0, n = cw_replace_node_get_n_fields (node); i < n; i++)
    place_field (entries, schema, cw_replace_node_get_field (node, i));
  GPtrArray *selection = self->context->selection;
  for (guint i = 0; i < selection->len; i++)
    if (cw_field_is_blank (selection->pdata[i]))
      place_field (entries, schema, selection->pdata[i]);

  for (guint i = 0; i < preview->problems->len; i++)
    {
      const GError *problem = preview->problems->pdata[i];
      const CwPlace *place = cw_error_get_place (problem);
      if (place != NULL && place->field != NULL && problem->code != CW_ERROR_NOTE &&
          g_strcmp0 (place->node, cw_node_get_id (CW_NODE (node))) == 0)
        place_problem (entries, schema, problem, place->field);
    }
  return entries;
}

static void
find_entries (CwFieldList *self, const GArray *all)
{
  g_autofree char *key = cw_search_key (gtk_editable_get_text (self->search));
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_array_set_size (self->entries, 0);
  for (guint i = 0; i < all->len; i++)
    if (cw_search_matches (cw_text (g_array_index (all, Entry, i).name), key, scratch))
      g_array_append_val (self->entries, g_array_index (all, Entry, i));
  gtk_widget_set_visible (self->nothing_found, self->entries->len == 0 && all->len > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->search), all->len > 0);
}

static void
follow_selection (CwFieldList *self)
{
  GPtrArray *selection = self->context->selection;
  g_autoptr (GHashTable) fields = g_hash_table_new (NULL, NULL);
  g_autoptr (GtkBitset) selected = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, self->entries->len);
  for (guint i = 0; i < selection->len; i++)
    g_hash_table_add (fields, selection->pdata[i]);
  for (guint i = 0; i < self->entries->len; i++)
    if (g_hash_table_contains (fields, get_entry (self, i)->field))
      gtk_bitset_add (selected, i);
  self->following = TRUE;
  gtk_selection_model_set_selection (GTK_SELECTION_MODEL (self->rows), selected, all);
  self->following = FALSE;
}

/* A list scrolls by the heights of its rows and its own, which take some frames to settle. */
static gboolean
scroll_to_selection_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  CwFieldList *self = CW_FIELD_LIST (widget);
  cw_position_list_scroll_to (self->rows, self->view,
                              gtk_bitset_get_minimum (cw_position_list_get_selected (self->rows)));
  return ++self->frames_followed < SETTLING_FRAMES;
}

/* The first field that is replaced, or else the first of all. */
static void
select_first (CwFieldList *self)
{
  guint position = 0;
  while (position < self->entries->len &&
         cw_method_choice_of (get_entry (self, position)->field) == CW_CHOICE_NONE)
    position++;
  select_position (self, position < self->entries->len ? position : 0);
  self->frames_followed = 0;
  gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_selection_cb, NULL, NULL);
}

static gboolean
cw_field_list_grab_focus (GtkWidget *widget)
{
  CwFieldList *self = CW_FIELD_LIST (widget);
  guint position = gtk_bitset_get_minimum (cw_position_list_get_selected (self->rows));
  cw_position_list_scroll_to (self->rows, self->view, position);
  GtkWidget *line = cw_position_list_get_widget (self->rows, position, 0);
  self->awaits_focus = self->context->preview == NULL;
  return gtk_widget_grab_focus (line != NULL ? gtk_widget_get_parent (line) : self->menu_button);
}

static void
context_changed_cb (CwFieldList *self)
{
  g_autoptr (GArray) all = list_entries (self);
  find_entries (self, all);
  cw_position_list_set_length (self->rows, self->entries->len);
  follow_selection (self);

  CwField *field = self->context->field;
  GtkWidget *widget = GTK_WIDGET (self);
  gtk_widget_action_set_enabled (widget, "fields.add",
                                 field != NULL && self->context->schema != NULL);
  gtk_widget_action_set_enabled (widget, "fields.copy", field != NULL);
  gtk_widget_action_set_enabled (widget, "fields.clear", field != NULL);
  gtk_widget_action_set_enabled (widget, "fields.paste", field != NULL && self->copied != NULL);

  gboolean listed = field != NULL && (self->context->column >= 0 || !cw_field_is_blank (field));
  if (!listed && self->entries->len > 0)
    select_first (self);
  if (self->awaits_focus && self->context->preview != NULL)
    {
      self->awaits_focus = FALSE;
      if (gtk_widget_get_focus_child (self->menu_button) != NULL)
        gtk_widget_grab_focus (widget);
    }
}

static void
selection_changed_cb (CwFieldList *self)
{
  if (self->following)
    return;
  g_autoptr (GPtrArray) fields = g_ptr_array_new_with_free_func (g_object_unref);
  GtkBitset *selected = cw_position_list_get_selected (self->rows);
  for (guint i = 0; i < self->entries->len; i++)
    if (gtk_bitset_contains (selected, i))
      g_ptr_array_add (fields, g_object_ref (ensure_field (self, get_entry (self, i))));

  CwField *field = self->context->field;
  if (fields->len == 0)
    follow_selection (self);
  else
    cw_replace_context_select (
        self->context, g_ptr_array_find (fields, field, NULL) ? field : fields->pdata[0], fields);
}

static void
search_changed_cb (CwFieldList *self)
{
  context_changed_cb (self);
  /* No field that the search hides may be set along with the others. */
  if (self->context->selection->len > 1)
    {
      g_autoptr (GPtrArray) fields = g_ptr_array_new_with_free_func (g_object_unref);
      g_ptr_array_add (fields, g_object_ref (self->context->field));
      cw_replace_context_select (self->context, fields->pdata[0], fields);
    }
}

static void
search_activate_cb (CwFieldList *self)
{
  if (self->entries->len == 0)
    return;
  select_position (self, 0);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
copy_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwFieldList *self = CW_FIELD_LIST (widget);
  CwField *field = self->context->field;
  g_clear_object (&self->copied);
  self->copied = cw_field_new (cw_field_get_options (field)->name);
  cw_field_copy_settings (self->copied, field);
  gtk_widget_action_set_enabled (widget, "fields.paste", TRUE);
  cw_widget_toast (self, _ ("Settings of “%s” copied"), cw_field_get_options (field)->name);
}

static void
paste_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwFieldList *self = CW_FIELD_LIST (widget);
  g_autoptr (GPtrArray) fields = g_ptr_array_ref (self->context->selection);
  for (guint i = 0; i < fields->len; i++)
    cw_field_copy_settings (fields->pdata[i], self->copied);
}

static void
clear_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwFieldList *self = CW_FIELD_LIST (widget);
  g_autoptr (GPtrArray) fields = g_ptr_array_ref (self->context->selection);
  for (guint i = 0; i < fields->len; i++)
    cw_replace_node_remove_field (self->context->node, fields->pdata[i]);
}

static void
add_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  cw_new_column_ask (CW_FIELD_LIST (widget), CW_FIELD_LIST (widget)->context);
}

static void
select_all_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwFieldList *self = CW_FIELD_LIST (widget);
  gtk_selection_model_select_range (GTK_SELECTION_MODEL (self->rows), 0, self->entries->len, TRUE);
}

static void
cw_field_list_dispose (GObject *object)
{
  CwFieldList *self = CW_FIELD_LIST (object);
  if (self->rows != NULL)
    g_object_run_dispose (G_OBJECT (self->rows));
  gtk_widget_dispose_template (GTK_WIDGET (self), CW_TYPE_FIELD_LIST);
  g_clear_object (&self->rows);
  g_clear_object (&self->copied);
  g_clear_pointer (&self->entries, g_array_unref);
  G_OBJECT_CLASS (cw_field_list_parent_class)->dispose (object);
}

static void
cw_field_list_class_init (CwFieldListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = cw_field_list_dispose;
  widget_class->grab_focus = cw_field_list_grab_focus;
  g_type_ensure (CW_TYPE_AMOUNTS_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-field-list.ui");
  gtk_widget_class_bind_template_child (widget_class, CwFieldList, amounts);
  gtk_widget_class_bind_template_child (widget_class, CwFieldList, menu_button);
  gtk_widget_class_bind_template_child (widget_class, CwFieldList, search);
  gtk_widget_class_bind_template_child (widget_class, CwFieldList, nothing_found);
  gtk_widget_class_bind_template_child (widget_class, CwFieldList, view);
  gtk_widget_class_bind_template_callback (widget_class, search_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_activate_cb);
  gtk_widget_class_install_action (widget_class, "fields.add", NULL, add_action);
  gtk_widget_class_install_action (widget_class, "fields.copy", NULL, copy_action);
  gtk_widget_class_install_action (widget_class, "fields.paste", NULL, paste_action);
  gtk_widget_class_install_action (widget_class, "fields.clear", NULL, clear_action);
  gtk_widget_class_install_action (widget_class, "fields.select-all", NULL, select_all_action);
}

static void
cw_field_list_init (CwFieldList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_name_buttons (self->menu_button);
  cw_widget_name_buttons (gtk_widget_get_next_sibling (GTK_WIDGET (self->search)));
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->rows = cw_position_list_new (create_row, fill_row, self);
  cw_position_list_attach (self->rows, GTK_LIST_VIEW (self->view));
  g_signal_connect_object (self->rows, "selection-changed", G_CALLBACK (selection_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "activate", G_CALLBACK (cw_choice_line_activate_cb),
                           self->rows, G_CONNECT_SWAPPED);
  self->popover = gtk_popover_menu_new_from_model (NULL);
  gtk_widget_set_parent (self->popover, GTK_WIDGET (self));

  GtkGesture *click = gtk_gesture_click_new ();
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect_object (click, "pressed", G_CALLBACK (secondary_click_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_add_controller (self->view, GTK_EVENT_CONTROLLER (click));
}

void
cw_field_list_set_context (CwFieldList *self, CwReplaceContext *context)
{
  cw_amounts_button_set_context (self->amounts, context);
  cw_replace_context_watch (context, &self->context, self, G_CALLBACK (context_changed_cb));
}

static gboolean
find_position (CwFieldList *self, const char *name, guint *position)
{
  const CwSchema *schema = self->context->schema;
  int column = schema != NULL ? cw_schema_find (schema, name) : -1;
  for (*position = 0; *position < self->entries->len; ++*position)
    if (column >= 0 ? get_entry (self, *position)->column == column
                    : g_str_equal (get_entry (self, *position)->name, name))
      return TRUE;
  return FALSE;
}

gboolean
cw_field_list_select (CwFieldList *self, const char *name)
{
  guint position;
  if (!find_position (self, name, &position))
    {
      gtk_editable_set_text (self->search, "");
      /* The field may be so new that the context has yet to tell of it. */
      context_changed_cb (self);
    }
  if (!find_position (self, name, &position))
    return FALSE;
  if (get_entry (self, position)->field != self->context->field)
    select_position (self, position);
  cw_position_list_scroll_to (self->rows, self->view, position);
  return TRUE;
}

void
cw_field_list_start_search (CwFieldList *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}
