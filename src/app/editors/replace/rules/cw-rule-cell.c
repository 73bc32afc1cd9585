#include "config.h"

#include "editors/replace/rules/cw-rule-cell.h"

#include "widgets/cw-widget-util.h"

struct _CwRuleCell
{
  GtkBox parent_instance;

  int column;
  GtkWidget *line;
  GtkWidget *lines; /* (nullable): holds the line, once there is a caption too */
  GtkWidget *caption;
  GtkWidget *icon;
  const char *style;
};

G_DEFINE_FINAL_TYPE (CwRuleCell, cw_rule_cell, GTK_TYPE_BOX)

static void
cw_rule_cell_class_init (CwRuleCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_css_name (widget_class, "rulecell");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID_CELL);
}

static void
cw_rule_cell_init (CwRuleCell *self)
{
  self->line = cw_line_new (NULL);
  gtk_widget_set_parent (self->line, GTK_WIDGET (self));
}

GtkWidget *
cw_rule_cell_new (int column, gboolean numeric)
{
  CwRuleCell *self = g_object_new (CW_TYPE_RULE_CELL, "focusable", !numeric, NULL);
  self->column = column;
  if (numeric)
    {
      gtk_inscription_set_xalign (GTK_INSCRIPTION (self->line), 1);
      gtk_widget_add_css_class (self->line, "numeric");
    }
  return GTK_WIDGET (self);
}

int
cw_rule_cell_get_column (CwRuleCell *self)
{
  return self->column;
}

void
cw_rule_cell_set_text (CwRuleCell *self, CwText text, const char *style)
{
  if (cw_line_set_text (self->line, text))
    gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                    gtk_inscription_get_text (GTK_INSCRIPTION (self->line)), -1);
  if (style == self->style)
    return;
  if (self->style != NULL)
    gtk_widget_remove_css_class (GTK_WIDGET (self), self->style);
  if (style != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (self), style);
  self->style = style;
}

void
cw_rule_cell_set_caption (CwRuleCell *self, const char *caption)
{
  if (self->lines == NULL)
    {
      g_autoptr (GtkWidget) line = g_object_ref (self->line);
      self->lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                  GTK_ALIGN_CENTER, NULL);
      self->caption = cw_line_new ("caption");
      gtk_box_remove (GTK_BOX (self), line);
      gtk_box_prepend (GTK_BOX (self), self->lines);
      gtk_box_append (GTK_BOX (self->lines), line);
      gtk_box_append (GTK_BOX (self->lines), self->caption);
    }
  gtk_widget_set_visible (self->caption, caption != NULL);
  cw_line_set_text (self->caption, cw_text (caption));
}

void
cw_rule_cell_set_icon (CwRuleCell *self, const char *icon_name)
{
  if (icon_name == NULL)
    g_clear_pointer (&self->icon, gtk_widget_unparent);
  else if (self->icon == NULL)
    {
      self->icon = gtk_image_new_from_icon_name (icon_name);
      gtk_widget_insert_before (self->icon, GTK_WIDGET (self), self->line);
    }
  else if (!g_str_equal (icon_name, gtk_image_get_icon_name (GTK_IMAGE (self->icon))))
    gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), icon_name);
}

void
cw_rule_cell_host (CwRuleCell *self, GtkWidget *guest, gboolean hosted)
{
  GtkWidget *host = gtk_widget_get_parent (guest);
  if (host != NULL)
    host = gtk_widget_get_ancestor (host, CW_TYPE_RULE_CELL);
  if (hosted == (host == GTK_WIDGET (self)))
    return;

  if (!hosted)
    {
      if (gtk_widget_is_focus (guest))
        gtk_widget_grab_focus (GTK_WIDGET (self));
      gtk_widget_unparent (guest);
    }
  else
    {
      if (host != NULL)
        cw_rule_cell_host (CW_RULE_CELL (host), guest, FALSE);
      if (GTK_IS_EDITABLE (guest))
        gtk_widget_insert_before (guest, gtk_widget_get_parent (self->line), self->line);
      else
        gtk_box_append (GTK_BOX (self), guest);
    }
  if (GTK_IS_EDITABLE (guest))
    gtk_widget_set_visible (self->line, !hosted);
}
