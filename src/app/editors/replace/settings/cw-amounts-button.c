#include "config.h"

#include "editors/replace/settings/cw-amounts-button.h"

#include <glib/gi18n-lib.h>

#include "plan/cw-type-setting.h"
#include "project/cw-graph.h"
#include "suggest/cw-measure-advice.h"
#include "widgets/cw-column-search.h"
#include "widgets/cw-widget-util.h"

#define MOST_LISTED 200

struct _CwAmountsButton
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  CwReplaceContext *context;

  /* Made anew each time the popover opens. */
  CwSchema *offered; /* the search keeps it */
  CwColumnSearch *search;
  GtkBox *list;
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
add_check (CwAmountsButton *self, const char *name, gboolean summed)
{
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "name", "measures", "label", name,
                                   "active", summed, NULL);
  g_object_set (gtk_widget_get_last_child (check), "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                "max-width-chars", 30, NULL);
  g_signal_connect_object (check, "toggled", G_CALLBACK (toggled_cb), self, G_CONNECT_SWAPPED);
  gtk_box_append (self->list, check);
}

/* The measures come first and in their order, even those that the input has lost. */
static CwSchema *
list_offered (CwReplaceContext *context)
{
  const CwTable *rows = context->preview != NULL ? context->preview->input : NULL;
  CwSchema *offered = cw_schema_new ("", CW_NOTATION_PLAIN);
  g_auto (GStrv) names = dup_measures (context);
  g_autofree gboolean *listed = g_new0 (gboolean, rows != NULL ? rows->schema->n_columns : 1);
  for (guint n = 0; names[n] != NULL; n++)
    {
      int column = rows != NULL ? cw_schema_find (rows->schema, names[n]) : -1;
      if (column >= 0)
        listed[column] = TRUE;
      cw_schema_add (offered, names[n], NULL, CW_VALUE_REAL);
    }
  for (guint i = 0; rows != NULL && i < rows->schema->n_columns; i++)
    if (!listed[i] && cw_column_holds_numbers (rows, i))
      cw_schema_add (offered, rows->schema->columns[i].name, NULL, CW_VALUE_REAL);
  return offered;
}

static void
fill_list (CwAmountsButton *self)
{
  g_auto (GStrv) summed = dup_measures (self->context);
  for (GtkWidget *check; (check = gtk_widget_get_first_child (GTK_WIDGET (self->list))) != NULL;)
    gtk_box_remove (self->list, check);
  for (guint i = 0; i < MIN (cw_column_search_get_n_shown (self->search), MOST_LISTED); i++)
    {
      const char *name = self->offered->columns[cw_column_search_get_column (self->search, i)].name;
      add_check (self, name, g_strv_contains ((const char **) summed, name));
    }
}

static void
opening_cb (GtkMenuButton *button, gpointer data)
{
  CwAmountsButton *self = data;
  g_autoptr (CwSchema) offered = list_offered (self->context);
  GtkBox *list = self->list =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  self->offered = offered;
  self->search = g_object_new (CW_TYPE_COLUMN_SEARCH, NULL);
  cw_column_search_set_columns (self->search, offered, NULL);
  g_signal_connect_object (self->search, "changed", G_CALLBACK (fill_list), self,
                           G_CONNECT_SWAPPED);
  fill_list (self);
  const char *hint =
      offered->n_columns > 0
          ? _ ("Tick the columns to sum. The first one ticked shows beside every count of rows.")
          : _ ("No column holds only numbers, so there is nothing to sum.");
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", hint, "wrap", TRUE, "xalign", 0.0,
                                   "width-chars", 28, "max-width-chars", 28, NULL);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                              "margin-start", 6, "margin-end", 6, "margin-top", 6, NULL);
  gtk_widget_add_css_class (label, "dim-label");
  gtk_box_append (box, label);
  gtk_box_append (box, GTK_WIDGET (self->search));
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
