#include "config.h"

#include "preview/cw-unmatched-row.h"

#include "widgets/cw-style.h"
#include "widgets/cw-visible-text.h"

#include <glib/gi18n-lib.h>

struct _CwUnmatchedRow
{
  GtkBox parent_instance;

  GtkLabel *value;
  GtkLabel *count;
  GtkWidget *offer_button;
  GtkLabel *offer_label;
  GtkWidget *add_button;
};

G_DEFINE_FINAL_TYPE (CwUnmatchedRow, cw_unmatched_row, GTK_TYPE_BOX)

static void
cw_unmatched_row_class_init (CwUnmatchedRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/preview/cw-unmatched-row.ui");
  gtk_widget_class_bind_template_child (widget_class, CwUnmatchedRow, value);
  gtk_widget_class_bind_template_child (widget_class, CwUnmatchedRow, count);
  gtk_widget_class_bind_template_child (widget_class, CwUnmatchedRow, offer_button);
  gtk_widget_class_bind_template_child (widget_class, CwUnmatchedRow, offer_label);
  gtk_widget_class_bind_template_child (widget_class, CwUnmatchedRow, add_button);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST_ITEM);
}

static void
cw_unmatched_row_init (CwUnmatchedRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Takes over @name. */
static void
aim_button (GtkWidget *button, guint position, char *name)
{
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", position);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_free (name);
}

static void
show_offer (CwUnmatchedRow *self, guint position, const CwOffer *offer)
{
  const char *value = gtk_label_get_text (self->value);
  g_autofree char *near = cw_visible_text (cw_text (offer->value), NULL);
  g_autofree char *new_value = cw_visible_text (cw_text (offer->new_value), NULL);
  /* Translators: on a button that offers a rule's value for one that is nearly the same */
  g_autofree char *label = g_strdup_printf (_ ("%s?"), near);
  g_autofree char *tooltip =
      g_strdup_printf (_ ("Nearly “%s”. Add a rule that also gives “%s”."), near, new_value);

  gtk_label_set_text (self->offer_label, label);
  gtk_widget_set_tooltip_text (self->offer_button, tooltip);
  aim_button (self->offer_button, position,
              g_strdup_printf (_ ("Treat “%s” as “%s”"), value, near));
}

void
cw_unmatched_row_show (CwUnmatchedRow *self, guint position, const CwValueCount *value,
                       gboolean can_add_rule, const CwOffer *offer)
{
  g_autofree char *count = g_strdup_printf ("%'lu", (gulong) value->count);

  cw_label_set_visible_text (self->value, value->value);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->value), gtk_label_get_text (self->value));
  gtk_label_set_text (self->count, count);
  gtk_widget_set_child_visible (self->add_button, can_add_rule);
  aim_button (self->add_button, position,
              g_strdup_printf (_ ("Add a rule for “%s”"), gtk_label_get_text (self->value)));
  gtk_widget_set_visible (self->offer_button, can_add_rule && offer != NULL);
  if (offer != NULL)
    show_offer (self, position, offer);
}
