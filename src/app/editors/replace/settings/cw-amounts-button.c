#include "config.h"

#include "editors/replace/settings/cw-amounts-button.h"

#include <glib/gi18n-lib.h>

#include "plan/cw-type-setting.h"
#include "project/cw-graph.h"
#include "suggest/cw-measure-advice.h"
#include "widgets/cw-widget-util.h"

#define MOST_LISTED 200

struct _CwAmountsButton
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  CwReplaceContext *context;
};

G_DEFINE_FINAL_TYPE (CwAmountsButton, cw_amounts_button, ADW_TYPE_BIN)

static GStrv
dup_measures (CwReplaceContext *context)
{
  GVariant *list = cw_replace_node_get_measures (context->node);
  return list != NULL ? g_variant_dup_strv (list, NULL) : g_new0 (char *, 1);
}

static void
set_summed (CwReplaceContext *context, const char *name, gboolean summed)
{
  int column = summed && context->schema != NULL ? cw_schema_find (context->schema, name) : -1;
  if (column >= 0 && !cw_value_type_is_number (context->schema->columns[column].type))
    cw_type_setting_set (
        context->project,
        cw_project_get_source (context->project, CW_NODE (context->node), CW_DATA_PORT), name,
        CW_VALUE_REAL);
  cw_replace_node_set_summed (context->node, name, summed);
}

static void
toggled_cb (CwAmountsButton *self, GtkCheckButton *check)
{
  set_summed (self->context, gtk_check_button_get_label (check),
              gtk_check_button_get_active (check));
}

static void
add_check (CwAmountsButton *self, GtkBox *list, const char *name, gboolean summed)
{
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "name", "measures", "label", name,
                                   "active", summed, NULL);
  g_object_set (gtk_widget_get_last_child (check), "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                "max-width-chars", 30, NULL);
  g_signal_connect_object (check, "toggled", G_CALLBACK (toggled_cb), self, G_CONNECT_SWAPPED);
  gtk_box_append (list, check);
}

/* The measures come first and in their order, even those that the input has lost. */
static guint
fill_list (CwAmountsButton *self, GtkBox *list)
{
  const CwTable *rows = self->context->preview != NULL ? self->context->preview->input : NULL;
  g_auto (GStrv) names = dup_measures (self->context);
  g_autofree gboolean *listed = g_new0 (gboolean, rows != NULL ? rows->schema->n_columns : 1);
  guint n = 0;
  for (; names[n] != NULL; n++)
    {
      int column = rows != NULL ? cw_schema_find (rows->schema, names[n]) : -1;
      if (column >= 0)
        listed[column] = TRUE;
      add_check (self, list, names[n], TRUE);
    }
  for (guint i = 0; rows != NULL && i < rows->schema->n_columns && n < MOST_LISTED; i++)
    if (!listed[i] && cw_column_holds_numbers (rows, i))
      {
        add_check (self, list, rows->schema->columns[i].name, FALSE);
        n++;
      }
  return n;
}

static void
opening_cb (GtkMenuButton *button, gpointer self)
{
  GtkBox *list = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  const char *hint =
      fill_list (self, list) > 0
          ? _ ("Tick the columns to sum. The first one ticked shows beside every count of rows.")
          : _ ("No column holds only numbers, so there is nothing to sum.");
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", hint, "wrap", TRUE, "xalign", 0.0,
                                   "width-chars", 28, "max-width-chars", 28, NULL);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                              "margin-start", 6, "margin-end", 6, "margin-top", 6, NULL);
  gtk_widget_add_css_class (label, "dim-label");
  gtk_box_append (box, label);
  gtk_box_append (box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                     "max-content-height", 280, NULL));
  gtk_popover_set_child (gtk_menu_button_get_popover (button), GTK_WIDGET (box));
  cw_widget_reserve_height (label);
}

static void
context_changed_cb (CwAmountsButton *self)
{
  g_auto (GStrv) names = dup_measures (self->context);
  cw_widget_set_class (gtk_menu_button_get_child (self->button), "accent", names[0] != NULL);
}

static void
cw_amounts_button_class_init (CwAmountsButtonClass *klass)
{
}

static void
cw_amounts_button_init (CwAmountsButton *self)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", _ ("Amounts"), "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  self->button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "child", label, "has-frame", FALSE, "direction",
                    GTK_ARROW_UP, "popover", gtk_popover_new (), "tooltip-text",
                    _ ("Sum money or other numbers wherever rows are counted"), NULL);
  gtk_widget_add_css_class (gtk_widget_get_first_child (GTK_WIDGET (self->button)), "foot-button");
  cw_widget_set_label (self->button, "%s", _ ("Amounts"));
  gtk_menu_button_set_create_popup_func (self->button, opening_cb, self, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->button));
}

void
cw_amounts_button_set_context (CwAmountsButton *self, CwReplaceContext *context)
{
  cw_replace_context_watch (context, &self->context, self, G_CALLBACK (context_changed_cb));
}
