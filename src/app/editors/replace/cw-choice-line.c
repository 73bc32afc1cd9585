#include "config.h"

#include "editors/replace/cw-choice-line.h"

#include "cw-error.h"
#include "widgets/cw-widget-util.h"

struct _CwChoiceLine
{
  GtkBox parent_instance;

  GtkWidget *name;
  GtkWidget *detail;
  GtkWidget *choice;
  GtkWidget *icon;
  GtkWidget *button;
  char *short_name;
};

G_DEFINE_FINAL_TYPE (CwChoiceLine, cw_choice_line, GTK_TYPE_BOX)

static void
cw_choice_line_class_init (CwChoiceLineClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "choiceline");
}

static GtkWidget *
append (gpointer box, GtkWidget *child)
{
  gtk_box_append (box, child);
  return child;
}

static GtkWidget *
label_new (const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_widget_add_css_class (label, css_class);
  return label;
}

static void
cw_choice_line_init (CwChoiceLine *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  GtkWidget *top = append (self, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  self->name = append (top, cw_line_new (NULL));
  self->detail = append (top, label_new ("caption"));
  gtk_label_set_ellipsize (GTK_LABEL (self->detail), PANGO_ELLIPSIZE_NONE);
  gtk_widget_add_css_class (self->detail, "dim-label");
  self->icon = append (top, gtk_image_new ());

  self->button = append (self, gtk_button_new ());
  gtk_widget_set_halign (self->button, GTK_ALIGN_START);
  gtk_button_set_has_frame (GTK_BUTTON (self->button), FALSE);
  GtkWidget *face = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  gtk_button_set_child (GTK_BUTTON (self->button), face);
  self->choice = append (face, label_new ("caption"));
  append (face, gtk_image_new_from_icon_name ("pan-down-symbolic"));
}

GtkWidget *
cw_choice_line_new (const char *key, GCallback open, gpointer owner)
{
  CwChoiceLine *self = g_object_new (CW_TYPE_CHOICE_LINE, NULL);
  gtk_widget_set_name (self->button, key);
  g_signal_connect_object (self->button, "clicked", open, owner, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
cw_choice_line_activate_cb (CwPositionList *lines, guint position)
{
  GtkWidget *line = cw_position_list_get_widget (lines, position, 0);
  if (line != NULL)
    g_signal_emit_by_name (CW_CHOICE_LINE (line)->button, "clicked");
}

GtkWidget *
cw_choice_line_get_button (CwChoiceLine *self)
{
  return self->button;
}

void
cw_choice_line_set_short_name (CwChoiceLine *self, char *name)
{
  self->short_name = name;
}

void
cw_choice_line_fill (CwChoiceLine *self, const char *name, const char *detail, const char *choice,
                     gboolean active, const GError *problem)
{
  g_autofree char *short_name = g_steal_pointer (&self->short_name);
  gboolean is_cut = short_name != NULL && !g_str_equal (short_name, name);
  if (cw_line_set_text (self->name, cw_text (is_cut ? short_name : name)) ||
      (is_cut && g_strcmp0 (gtk_widget_get_tooltip_text (self->name), name) != 0))
    {
      gtk_widget_set_tooltip_text (self->name,
                                   is_cut || g_utf8_strlen (name, -1) > 16 ? name : NULL);
      cw_widget_set_label (self->name, "%s", name);
    }
  if (!g_str_equal (detail, gtk_label_get_label (GTK_LABEL (self->detail))))
    gtk_label_set_label (GTK_LABEL (self->detail), detail);
  if (!g_str_equal (choice, gtk_label_get_label (GTK_LABEL (self->choice))))
    {
      gtk_label_set_label (GTK_LABEL (self->choice), choice);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->button),
                                      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, choice, -1);
    }
  cw_widget_set_class (self, "active", active);
  /* It is the list's row that takes the focus. */
  cw_widget_set_label (gtk_widget_get_parent (GTK_WIDGET (self)), "%s: %s", name, choice);

  gtk_widget_set_visible (self->icon, problem != NULL);
  if (problem == NULL)
    return;
  gboolean stops = cw_error_stops_run (problem);
  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon),
                                stops ? "dialog-error-symbolic" : "dialog-warning-symbolic");
  cw_widget_set_class (self->icon, "error", stops);
  cw_widget_set_class (self->icon, "warning", !stops);
  gtk_widget_set_tooltip_text (self->icon, problem->message);
  cw_widget_set_label (self->icon, "%s", problem->message);
}
