#include "config.h"

#include "widgets/cw-widget-util.h"

#include "cw-counts.h"
#include "widgets/cw-visible-text.h"

void
cw_widget_set_label (gpointer widget, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *label = cw_counts_vprintf (format, args);
  va_end (args);

  /* Rows are filled again on every key press, and each update is a D-Bus message. */
  if (g_strcmp0 (label, g_object_get_data (widget, "accessible-label")) == 0)
    return;
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  g_object_set_data_full (widget, "accessible-label", g_steal_pointer (&label), g_free);
}

void
cw_widget_name_buttons (GtkWidget *widget)
{
  const char *tooltip = gtk_widget_get_tooltip_text (widget);
  if (tooltip != NULL && (GTK_IS_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget)))
    cw_widget_set_label (widget, "%s", tooltip);
  /* It is the toggle inside a menu button that takes the focus. */
  if (tooltip != NULL && GTK_IS_MENU_BUTTON (widget))
    cw_widget_set_label (gtk_widget_get_first_child (widget), "%s", tooltip);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    cw_widget_name_buttons (child);
}

void
cw_widget_set_class (gpointer widget, const char *css_class, gboolean set)
{
  if (set == gtk_widget_has_css_class (widget, css_class))
    return;
  if (set)
    gtk_widget_add_css_class (widget, css_class);
  else
    gtk_widget_remove_css_class (widget, css_class);
}

int
cw_widget_measure_text (gpointer widget, const char *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  int width;
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

void
cw_widget_class_add_keys (GtkWidgetClass *widget_class, const char *keys, const char *action)
{
  g_autoptr (GtkShortcut) shortcut =
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys), gtk_named_action_new (action));
  gtk_widget_class_add_shortcut (widget_class, shortcut);
}

GtkWidget *
cw_line_new (const char *css_class)
{
  GtkWidget *line = gtk_inscription_new (NULL);
  gtk_inscription_set_text_overflow (GTK_INSCRIPTION (line),
                                     GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  /* GTK 4.8 does not free an inscription's attributes. */
  g_signal_connect (line, "destroy", G_CALLBACK (gtk_inscription_set_attributes), NULL);
  gtk_widget_set_hexpand (line, TRUE);
  gtk_widget_set_valign (line, GTK_ALIGN_CENTER);
  if (css_class != NULL)
    gtk_widget_add_css_class (line, css_class);
  return line;
}

gboolean
cw_line_set_text (GtkWidget *line, CwText text)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autofree char *shown = cw_visible_text (text, attributes);
  PangoAttrList *old_attributes = gtk_inscription_get_attributes (GTK_INSCRIPTION (line));
  if (g_strcmp0 (shown, gtk_inscription_get_text (GTK_INSCRIPTION (line))) == 0 &&
      old_attributes != NULL && pango_attr_list_equal (attributes, old_attributes))
    return FALSE;
  gtk_inscription_set_text (GTK_INSCRIPTION (line), shown);
  gtk_inscription_set_attributes (GTK_INSCRIPTION (line), attributes);
  return TRUE;
}

#define CW_TYPE_LONG_BUFFER (cw_long_buffer_get_type ())
G_DECLARE_FINAL_TYPE (CwLongBuffer, cw_long_buffer, CW, LONG_BUFFER, GtkEntryBuffer)

struct _CwLongBuffer
{
  GtkEntryBuffer parent_instance;

  GString *text;
  guint n_chars;
};

G_DEFINE_FINAL_TYPE (CwLongBuffer, cw_long_buffer, GTK_TYPE_ENTRY_BUFFER)

static const char *
cw_long_buffer_get_text (GtkEntryBuffer *buffer, gsize *n_bytes)
{
  if (n_bytes != NULL)
    *n_bytes = CW_LONG_BUFFER (buffer)->text->len;
  return CW_LONG_BUFFER (buffer)->text->str;
}

static guint
cw_long_buffer_get_length (GtkEntryBuffer *buffer)
{
  return CW_LONG_BUFFER (buffer)->n_chars;
}

static gssize
count_bytes (const char *text, guint n_chars)
{
  return g_utf8_offset_to_pointer (text, n_chars) - text;
}

static guint
cw_long_buffer_insert_text (GtkEntryBuffer *buffer, guint position, const char *chars,
                            guint n_chars)
{
  CwLongBuffer *self = CW_LONG_BUFFER (buffer);
  g_string_insert_len (self->text, count_bytes (self->text->str, position), chars,
                       count_bytes (chars, n_chars));
  self->n_chars += n_chars;
  gtk_entry_buffer_emit_inserted_text (buffer, position, chars, n_chars);
  return n_chars;
}

static guint
cw_long_buffer_delete_text (GtkEntryBuffer *buffer, guint position, guint n_chars)
{
  if (n_chars > 0)
    gtk_entry_buffer_emit_deleted_text (buffer, position, n_chars);
  return n_chars;
}

/* The text is removed only now, as the entry's undo reads it during the signal. */
static void
cw_long_buffer_deleted_text (GtkEntryBuffer *buffer, guint position, guint n_chars)
{
  CwLongBuffer *self = CW_LONG_BUFFER (buffer);
  gssize start = count_bytes (self->text->str, position);
  g_string_erase (self->text, start, count_bytes (self->text->str + start, n_chars));
  self->n_chars -= n_chars;
  g_object_notify (G_OBJECT (self), "text");
  g_object_notify (G_OBJECT (self), "length");
}

static void
cw_long_buffer_finalize (GObject *object)
{
  g_string_free (CW_LONG_BUFFER (object)->text, TRUE);
  G_OBJECT_CLASS (cw_long_buffer_parent_class)->finalize (object);
}

static void
cw_long_buffer_class_init (CwLongBufferClass *klass)
{
  GtkEntryBufferClass *buffer_class = GTK_ENTRY_BUFFER_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = cw_long_buffer_finalize;
  buffer_class->get_text = cw_long_buffer_get_text;
  buffer_class->get_length = cw_long_buffer_get_length;
  buffer_class->insert_text = cw_long_buffer_insert_text;
  buffer_class->delete_text = cw_long_buffer_delete_text;
  buffer_class->deleted_text = cw_long_buffer_deleted_text;
}

static void
cw_long_buffer_init (CwLongBuffer *self)
{
  self->text = g_string_new (NULL);
}

void
cw_editable_lift_limit (gpointer editable)
{
  g_autoptr (GtkEntryBuffer) buffer = g_object_new (CW_TYPE_LONG_BUFFER, NULL);
  while (!GTK_IS_TEXT (editable))
    editable = gtk_editable_get_delegate (editable);
  gtk_text_set_buffer (editable, buffer);
}

#define SETTLING_FRAMES 4
#define SETTLING_TIME (300 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  int frames_left;
  gint64 end;
} Settling;

/* What has just been opened takes some frames, or an animation, to find its place. */
static gboolean
scroll_into_view_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  Settling *settling = data;
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  GtkWidget *below = gtk_widget_get_next_sibling (widget);
  graphene_rect_t bounds;
  if (viewport != NULL &&
      gtk_widget_compute_bounds (widget, gtk_viewport_get_child (GTK_VIEWPORT (viewport)), &bounds))
    gtk_adjustment_clamp_page (
        gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)), bounds.origin.y,
        bounds.origin.y + bounds.size.height + (below != NULL ? gtk_widget_get_height (below) : 0));
  return --settling->frames_left > 0 || gdk_frame_clock_get_frame_time (clock) < settling->end;
}

void
cw_widget_scroll_into_view (GtkWidget *widget)
{
  Settling *settling = g_new (Settling, 1);
  *settling = (Settling){ SETTLING_FRAMES, g_get_monotonic_time () + SETTLING_TIME };
  gtk_widget_add_tick_callback (widget, scroll_into_view_cb, settling, g_free);
}

static void
unmark_cb (GtkWidget *widget)
{
  if (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_FOCUS_WITHIN)
    return;
  gtk_widget_remove_css_class (widget, "revealed");
  g_signal_handlers_disconnect_by_func (widget, unmark_cb, NULL);
}

void
cw_widget_reveal (GtkWidget *widget)
{
  if (!gtk_widget_grab_focus (widget))
    gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
  cw_widget_scroll_into_view (widget);
  if (gtk_widget_has_css_class (widget, "revealed"))
    return;
  gtk_widget_add_css_class (widget, "revealed");
  g_signal_connect (widget, "state-flags-changed", G_CALLBACK (unmark_cb), NULL);
}

void
cw_widget_reserve_height (GtkWidget *widget)
{
  int width, height;
  g_object_set (widget, "height-request", -1, NULL);
  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
  g_object_set (widget, "height-request", height, NULL);
}

static void
fit_list_cb (GtkMenuButton *button, gpointer unused)
{
  int height = gtk_widget_get_height (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (button))));
  g_object_set (gtk_popover_get_child (gtk_menu_button_get_popover (button)), "max-content-height",
                MAX (320, height * 2 / 3), NULL);
}

void
cw_menu_button_set_list (GtkMenuButton *button, GtkWidget *scroller)
{
  gtk_popover_set_child (gtk_menu_button_get_popover (button), scroller);
  gtk_menu_button_set_create_popup_func (button, fit_list_cb, NULL, NULL);
}

static void
widen_choice_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box = gtk_list_item_get_child (item);
  GtkWidget *label = box != NULL ? gtk_widget_get_first_child (box) : NULL;
  if (GTK_IS_LABEL (label))
    gtk_label_set_max_width_chars (GTK_LABEL (label), 50);
}

void
cw_combo_row_widen (AdwComboRow *row)
{
  g_autoptr (GtkListItemFactory) factory = g_object_ref (adw_combo_row_get_factory (row));
  g_signal_connect_after (factory, "setup", G_CALLBACK (widen_choice_cb), NULL);

  /* Has the choices that are there already set up again. */
  adw_combo_row_set_factory (row, NULL);
  adw_combo_row_set_factory (row, factory);
}

void
cw_popover_open_at (GtkPopover *popover, GtkWidget *anchor)
{
  graphene_rect_t bounds;
  if (!gtk_widget_compute_bounds (anchor, gtk_widget_get_parent (GTK_WIDGET (popover)), &bounds))
    return;
  gtk_popover_set_pointing_to (popover, &(GdkRectangle){ bounds.origin.x, bounds.origin.y,
                                                         bounds.size.width, bounds.size.height });
  gtk_popover_popup (popover);
}

void
cw_widget_toast (gpointer widget, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *text = cw_counts_vprintf (format, args);
  va_end (args);
  gtk_widget_activate_action (widget, "win.toast", "s", text);
}
