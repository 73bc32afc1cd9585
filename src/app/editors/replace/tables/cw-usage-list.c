#include "config.h"

#include "editors/replace/tables/cw-usage-list.h"

#include <glib/gi18n-lib.h>

#include "editors/cw-labels.h"
#include "editors/replace/cw-choice-line.h"
#include "widgets/cw-menu.h"
#include "widgets/cw-position-list.h"
#include "widgets/cw-widget-util.h"

struct _CwUsageList
{
  AdwBin parent_instance;

  CwPositionList *rows;
  GtkWidget *popover;
  GSimpleAction *action;
  CwTable *table;
  CwUsage *usages;
  guint open_column;
};

G_DEFINE_FINAL_TYPE (CwUsageList, cw_usage_list, ADW_TYPE_BIN)

static guint chosen_signal;

static void
open_menu_cb (CwUsageList *self, GtkWidget *button)
{
  if (!cw_position_list_locate (self->rows, button, &self->open_column, NULL))
    return;
  g_simple_action_set_state (self->action, g_variant_new_int32 (self->usages[self->open_column]));
  cw_popover_open_at (GTK_POPOVER (self->popover), button);
}

static void
choose_cb (CwUsageList *self, GVariant *target)
{
  CwUsage usage = g_variant_get_int32 (target);
  guint n = cw_position_list_get_length (self->rows);
  if (self->open_column >= n)
    return;
  gboolean single =
      usage == CW_USAGE_REPLACE || usage == CW_USAGE_SAME_AS || usage == CW_USAGE_FIELD;
  for (guint i = 0; i < n && single; i++)
    if (self->usages[i] == usage)
      self->usages[i] = CW_USAGE_NONE;
  self->usages[self->open_column] = usage;
  cw_position_list_refill (self->rows);
  g_signal_emit (self, chosen_signal, 0);
}

static GtkWidget *
create_row (gpointer owner, int column)
{
  return cw_choice_line_new ("usage", G_CALLBACK (open_menu_cb), owner);
}

static void
fill_row (gpointer owner, GtkWidget *widget, guint position)
{
  CwUsageList *self = owner;
  const char *name = self->table->schema->columns[position].name;
  CwUsage usage = self->usages[position];
  cw_choice_line_fill (CW_CHOICE_LINE (widget), name, "", cw_usage_label (usage),
                       usage != CW_USAGE_NONE, NULL);
  cw_widget_set_label (cw_choice_line_get_button (CW_CHOICE_LINE (widget)), _ ("Usage type of %s"),
                       name);
}

static void
fill_menu (CwUsageList *self, CwUsage last)
{
  static const CwUsage sections[][5] = {
    { CW_USAGE_VALUE, CW_USAGE_REPLACE, CW_USAGE_INFO },
    { CW_USAGE_KEY, CW_USAGE_FIELD, CW_USAGE_SAME_AS, CW_USAGE_REGEX },
    { CW_USAGE_LOW, CW_USAGE_HIGH, CW_USAGE_WILDCARD, CW_USAGE_WHEN },
    { CW_USAGE_VALID_FROM, CW_USAGE_VALID_UNTIL, CW_USAGE_SHARE },
  };
  g_autoptr (GMenu) menu = g_menu_new ();
  cw_menu_add (menu, cw_usage_label (CW_USAGE_NONE), "usage.choose",
               g_variant_new_int32 (CW_USAGE_NONE));
  for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
    {
      GMenu *section = cw_menu_add_section (menu, NULL);
      for (const CwUsage *usage = sections[i]; *usage != CW_USAGE_NONE; usage++)
        if (*usage <= last)
          cw_menu_add (section, cw_usage_label (*usage), "usage.choose",
                       g_variant_new_int32 (*usage));
    }
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->popover), G_MENU_MODEL (menu));
}

static void
cw_usage_list_dispose (GObject *object)
{
  CwUsageList *self = CW_USAGE_LIST (object);
  if (self->rows != NULL)
    g_object_run_dispose (G_OBJECT (self->rows));
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_clear_object (&self->rows);
  g_clear_object (&self->action);
  g_clear_pointer (&self->table, cw_table_unref);
  g_clear_pointer (&self->usages, g_free);
  G_OBJECT_CLASS (cw_usage_list_parent_class)->dispose (object);
}

static void
cw_usage_list_class_init (CwUsageListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_usage_list_dispose;
  chosen_signal = g_signal_new ("chosen", CW_TYPE_USAGE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
cw_usage_list_init (CwUsageList *self)
{
  GtkWidget *view = gtk_list_view_new (NULL, NULL);
  gtk_widget_add_css_class (view, "usages");
  cw_widget_set_label (view, "%s", _ ("Usage types"));
  self->rows = cw_position_list_new (create_row, fill_row, self);
  g_signal_connect_object (view, "activate", G_CALLBACK (cw_choice_line_activate_cb), self->rows,
                           G_CONNECT_SWAPPED);
  cw_position_list_attach (self->rows, GTK_LIST_VIEW (view));
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view,
                                                   "hscrollbar-policy", GTK_POLICY_NEVER, NULL));

  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  self->action =
      g_simple_action_new_stateful ("choose", G_VARIANT_TYPE_INT32, g_variant_new_int32 (0));
  g_signal_connect_object (self->action, "activate", G_CALLBACK (choose_cb), self,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (self->action));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "usage", G_ACTION_GROUP (group));

  self->popover = gtk_popover_menu_new_from_model (NULL);
  fill_menu (self, CW_N_USAGES - 1);
  gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
}

void
cw_usage_list_set_table (CwUsageList *self, CwTable *table, const CwUsage *usages)
{
  g_autoptr (CwTable) old_table = self->table;
  guint n = table != NULL ? table->schema->n_columns : 0;
  self->table = table != NULL ? cw_table_ref (table) : NULL;
  g_free (self->usages);
  self->usages = g_memdup2 (usages, n * sizeof *usages);
  cw_position_list_set_length (self->rows, n);
}

const CwUsage *
cw_usage_list_get_usages (CwUsageList *self)
{
  return self->usages;
}

void
cw_usage_list_limit_to_rules (CwUsageList *self)
{
  fill_menu (self, CW_USAGE_REPLACE);
}
