#include "config.h"

#include "editors/replace/cw-field-list.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-error.h"
#include "editors/cw-labels.h"
#include "editors/replace/cw-choice-line.h"
#include "editors/replace/cw-field-entries.h"
#include "editors/replace/cw-method-menu.h"
#include "editors/replace/cw-new-column.h"
#include "editors/replace/settings/cw-amounts-button.h"
#include "widgets/cw-position-list.h"
#include "widgets/cw-widget-util.h"

#define SETTLING_FRAMES 3
#define FEW_FIELDS 8
#define ROW_MARGINS 48 /* in pixels, with some to spare for wide letters */

struct _CwFieldList
{
  GtkBox parent_instance;

  GtkWidget *menu_button;
  GtkEditable *search;
  GtkWidget *nothing_found;
  GtkWidget *view;
  GtkWidget *popover;
  GtkWidget *set_bar;
  GtkLabel *set_label;
  GtkButton *set_button;

  CwReplaceContext *context;
  CwPositionList *rows;
  GArray *entries;     /* those that the search finds */
  GHashTable *leading; /* (nullable): the names that were in use when the list was first shown */
  guint n_chars;       /* that fit in a row */
  CwField *copied;
  guint frames_followed;
  gboolean awaits_focus; /* it was asked to take the focus before it had rows */
  gboolean following;    /* the list is taking its selection from the context */
  CwAmountsButton *amounts;
};

G_DEFINE_FINAL_TYPE (CwFieldList, cw_field_list, GTK_TYPE_BOX)

static CwFieldEntry *
get_entry (CwFieldList *self, guint position)
{
  return &g_array_index (self->entries, CwFieldEntry, position);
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
  if (cw_replace_context_can_take_out (self->context))
    g_menu_append (menu, _ ("Take Out of the Set"), "fields.take-out");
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
  const CwFieldEntry *entry = get_entry (self, position);
  const CwSchema *schema = self->context->schema;
  const char *type = schema == NULL ? "" : C_ ("column", "Missing");
  if (entry->column >= 0)
    type = cw_value_type_label (schema->columns[entry->column].type);
  else if (cw_replace_context_is_added (self->context, entry->field, entry->name))
    type = C_ ("column", "New");
  int choice = cw_method_choice_of (entry->field);
  g_autofree char *method =
      choice == CW_CHOICE_NONE || entry->leads
          ? cw_method_choice_label (self->context, choice)
          /* Translators: the method of a column that shares the rules of another */
          : g_strdup_printf (_ ("Same as %s"), cw_field_get_options (entry->field)->name);
  guint taken = g_utf8_strlen (type, -1) + (entry->problem != NULL ? 3 : 0);
  cw_choice_line_set_short_name (
      CW_CHOICE_LINE (widget), cw_field_entry_shorten (entry, MAX (self->n_chars, taken) - taken));
  cw_choice_line_fill (CW_CHOICE_LINE (widget), entry->name, type, method, choice != CW_CHOICE_NONE,
                       entry->problem);
  cw_widget_set_label (cw_choice_line_get_button (CW_CHOICE_LINE (widget)), _ ("Method of %s"),
                       entry->name);
}

static void
width_changed_cb (CwFieldList *self, GParamSpec *pspec, GtkAdjustment *across)
{
  PangoFontMetrics *font =
      pango_context_get_metrics (gtk_widget_get_pango_context (self->view), NULL, NULL);
  int room = MAX ((int) gtk_adjustment_get_page_size (across) - ROW_MARGINS, 0);
  guint n_chars =
      room * PANGO_SCALE / MAX (pango_font_metrics_get_approximate_char_width (font), 1);
  pango_font_metrics_unref (font);
  if (n_chars == self->n_chars)
    return;
  self->n_chars = n_chars;
  cw_position_list_refill (self->rows);
}

/* The order is settled once, so that no row moves away while it is being set. */
static void
settle_order (CwFieldList *self, const GArray *all)
{
  if (self->leading != NULL || self->context->schema == NULL)
    return;
  self->leading = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; all->len > FEW_FIELDS && i < all->len; i++)
    if (cw_method_choice_of (g_array_index (all, CwFieldEntry, i).field) != CW_CHOICE_NONE)
      g_hash_table_add (self->leading, g_strdup (g_array_index (all, CwFieldEntry, i).name));
}

static void
find_entries (CwFieldList *self, const GArray *all)
{
  g_autofree char *key = cw_search_key (gtk_editable_get_text (self->search));
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_array_set_size (self->entries, 0);
  for (int leads = TRUE; leads >= FALSE; leads--)
    for (guint i = 0; i < all->len; i++)
      {
        const CwFieldEntry *entry = &g_array_index (all, CwFieldEntry, i);
        if (leads ==
                (self->leading != NULL && g_hash_table_contains (self->leading, entry->name)) &&
            cw_search_matches (cw_text (entry->name), key, scratch))
          g_array_append_vals (self->entries, entry, 1);
      }
  gtk_widget_set_visible (self->nothing_found, self->entries->len == 0 && all->len > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->search), all->len > 0);
}

static void
follow_selection (CwFieldList *self)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GtkBitset) selected = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, self->entries->len);
  for (char **name = self->context->names; *name != NULL; name++)
    g_hash_table_add (names, *name);
  for (guint i = 0; i < self->entries->len; i++)
    if (g_hash_table_contains (names, get_entry (self, i)->name))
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

/* Offers to bring the selected columns under the rules on show, or to take them out. */
static void
show_set (CwFieldList *self)
{
  CwReplaceContext *context = self->context;
  gboolean has_rules = cw_method_choice_of (context->field) != CW_CHOICE_NONE;
  guint n_outside = g_strv_length (context->names) - context->n_members;
  gboolean offers_sharing = has_rules && n_outside > 0;
  gboolean can_take_out = cw_replace_context_can_take_out (context);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "fields.share", offers_sharing);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "fields.take-out", can_take_out);
  gtk_widget_set_visible (self->set_bar, offers_sharing || can_take_out);
  if (!offers_sharing && !can_take_out)
    return;

  guint n = offers_sharing ? context->n_differing : 0;
  g_autofree char *text =
      cw_counts_printf (ngettext ("%'u selected field would lose its own rules",
                                  "%'u selected fields would lose their own rules", n),
                        n);
  gtk_label_set_text (self->set_label, text);
  gtk_widget_set_visible (GTK_WIDGET (self->set_label), n > 0);
  gtk_button_set_label (self->set_button,
                        offers_sharing ? _ ("Use These Rules for All") : _ ("Take Out of the Set"));
  gtk_label_set_wrap (GTK_LABEL (gtk_button_get_child (self->set_button)), TRUE);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->set_button),
                                  offers_sharing ? "fields.share" : "fields.take-out");
}

static void
context_changed_cb (CwFieldList *self)
{
  g_autoptr (GArray) all = cw_field_entries_list (self->context);
  settle_order (self, all);
  find_entries (self, all);
  cw_position_list_set_length (self->rows, self->entries->len);
  follow_selection (self);
  show_set (self);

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

/* The column on show stays so, unless it has no rules to share and another has. */
static guint
rank_for_show (CwFieldList *self, const CwFieldEntry *entry)
{
  return 2 * (cw_method_choice_of (entry->field) != CW_CHOICE_NONE) +
         (g_strcmp0 (entry->name, self->context->names[0]) == 0);
}

static void
selection_changed_cb (CwFieldList *self)
{
  if (self->following)
    return;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  GtkBitset *selected = cw_position_list_get_selected (self->rows);
  for (guint i = 0, best = 0; i < self->entries->len; i++)
    if (gtk_bitset_contains (selected, i))
      {
        guint rank = rank_for_show (self, get_entry (self, i));
        g_ptr_array_insert (names, rank > best ? 0 : -1, (char *) get_entry (self, i)->name);
        best = MAX (best, rank);
      }
  g_ptr_array_add (names, NULL);
  if (names->len == 1)
    follow_selection (self);
  else
    cw_replace_context_select (self->context, (const char *const *) names->pdata);
}

static void
search_changed_cb (CwFieldList *self)
{
  char **names = self->context->names;

  /* No field that the search hides may be set along with the others. */
  if (g_strv_length (names) > 1)
    cw_replace_context_select (self->context, (const char *const[]){ names[0], NULL });
  else
    context_changed_cb (self);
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
  cw_widget_toast (self, _ ("Settings of “%s” copied"), self->context->names[0]);
}

static void
paste_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwFieldList *self = CW_FIELD_LIST (widget);
  if (cw_replace_context_can_take_out (self->context))
    cw_replace_context_take_out (self->context);
  cw_replace_context_share (self->context);
  cw_field_copy_settings (self->context->field, self->copied);
}

static void
clear_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwFieldList *self = CW_FIELD_LIST (widget);
  cw_replace_context_clear (self->context);
}

/* The button goes once it is pressed, so the focus returns to the list. */
static void
regroup_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  CwReplaceContext *context = CW_FIELD_LIST (widget)->context;
  gtk_widget_grab_focus (widget);
  if (g_str_equal (action, "fields.share"))
    cw_replace_context_share (context);
  else
    cw_replace_context_take_out (context);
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
  g_clear_pointer (&self->leading, g_hash_table_unref);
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
  gtk_widget_class_bind_template_child (widget_class, CwFieldList, set_bar);
  gtk_widget_class_bind_template_child (widget_class, CwFieldList, set_label);
  gtk_widget_class_bind_template_child (widget_class, CwFieldList, set_button);
  gtk_widget_class_bind_template_callback (widget_class, search_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_activate_cb);
  gtk_widget_class_install_action (widget_class, "fields.add", NULL, add_action);
  gtk_widget_class_install_action (widget_class, "fields.copy", NULL, copy_action);
  gtk_widget_class_install_action (widget_class, "fields.paste", NULL, paste_action);
  gtk_widget_class_install_action (widget_class, "fields.clear", NULL, clear_action);
  gtk_widget_class_install_action (widget_class, "fields.share", NULL, regroup_action);
  gtk_widget_class_install_action (widget_class, "fields.take-out", NULL, regroup_action);
  gtk_widget_class_install_action (widget_class, "fields.select-all", NULL, select_all_action);
}

static void
cw_field_list_init (CwFieldList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_name_buttons (self->menu_button);
  cw_widget_name_buttons (gtk_widget_get_next_sibling (GTK_WIDGET (self->search)));
  self->entries = g_array_new (FALSE, FALSE, sizeof (CwFieldEntry));
  self->rows = cw_position_list_new (create_row, fill_row, self);
  cw_position_list_attach (self->rows, GTK_LIST_VIEW (self->view));
  g_signal_connect_object (self->rows, "selection-changed", G_CALLBACK (selection_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "activate", G_CALLBACK (cw_choice_line_activate_cb),
                           self->rows, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)),
                           "notify::page-size", G_CALLBACK (width_changed_cb), self,
                           G_CONNECT_SWAPPED);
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
  const CwFieldEntry *entry = get_entry (self, position);
  if (g_strcmp0 (entry->name, self->context->names[0]) != 0)
    select_position (self, position);
  cw_position_list_scroll_to (self->rows, self->view, position);
  return TRUE;
}

void
cw_field_list_start_search (CwFieldList *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}
