#include "config.h"

#include "editors/replace/tables/cw-usage-list.h"

#include <glib/gi18n-lib.h>

#include "editors/cw-labels.h"
#include "editors/replace/cw-choice-line.h"
#include "match/cw-match-kind.h"
#include "widgets/cw-column-search.h"
#include "widgets/cw-position-list.h"
#include "widgets/cw-widget-util.h"

struct _CwUsageList
{
  AdwBin parent_instance;

  CwColumnSearch *search;
  CwPositionList *rows;
  GtkWidget *popover;
  GtkListBox *menu;
  GtkWidget *more_hint;
  guint offered; /* CW_USAGE_BIT() of each */
  CwTable *table;
  CwUsage *usages;
  guint open_column;
};

G_DEFINE_FINAL_TYPE (CwUsageList, cw_usage_list, ADW_TYPE_BIN)

static guint chosen_signal;

/* In the order of the menu. */
static const struct
{
  CwUsage usage;
  const char *explanation;
} choices[] = {
  { CW_USAGE_NONE, N_ ("The column is ignored") },
  { CW_USAGE_VALUE, N_ ("What to find in the field") },
  { CW_USAGE_LOW, N_ ("Where a range starts") },
  { CW_USAGE_HIGH, N_ ("Where a range ends") },
  { CW_USAGE_WHEN, N_ ("A test of a column of the data, such as >100") },
  { CW_USAGE_REPLACE, N_ ("What the field gets") },
  { CW_USAGE_SAME_AS, N_ ("Another spelling to look up in the table") },
  { CW_USAGE_INFO, N_ ("Added to the output as a column") },
  { CW_USAGE_KEY, N_ ("Must equal another column of the data") },
  { CW_USAGE_REGEX, N_ ("A regular expression to find") },
  { CW_USAGE_WILDCARD, N_ ("A text in which * stands for anything") },
  { CW_USAGE_FIELD, N_ ("Which field a row is for, in a codebook") },
  { CW_USAGE_VALID_FROM, N_ ("The date from which a row applies") },
  { CW_USAGE_VALID_UNTIL, N_ ("The date until which a row applies") },
  { CW_USAGE_SHARE, N_ ("The part of a record that a row gets") },
};

static GtkWidget *
label_new (const char *text, gboolean is_hint)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
  if (is_hint)
    gtk_widget_set_css_classes (label, (const char *[]){ "caption", "dim-label", NULL });
  return label;
}

static GtkWidget *
choice_new (CwUsage usage, const char *explanation, gboolean is_chosen)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 9, NULL);
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_IMAGE, "icon-name",
                                 is_chosen ? "object-select-symbolic" : NULL, "accessible-role",
                                 GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
                   0, 0, 1, 2);
  gtk_grid_attach (grid, label_new (cw_usage_label (usage), FALSE), 1, 0, 1, 1);
  gtk_grid_attach (grid, label_new (explanation, TRUE), 1, 1, 1, 1);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, "action-target",
                                 g_variant_new_int32 (usage), "action-name", "usage.choose", NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  cw_usage_label (usage), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  explanation, -1);
  return row;
}

/* The column's own usage is listed even where the match has no use for it. */
static void
open_menu_cb (CwUsageList *self, GtkWidget *button)
{
  guint position;
  if (!cw_position_list_locate (self->rows, button, &position, NULL) ||
      position >= cw_column_search_get_n_shown (self->search))
    return;
  self->open_column = cw_column_search_get_column (self->search, position);
  GtkWidget *row, *chosen = NULL;
  while ((row = GTK_WIDGET (gtk_list_box_get_row_at_index (self->menu, 0))) != NULL)
    gtk_list_box_remove (self->menu, row);
  for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
    {
      gboolean is_chosen = choices[i].usage == self->usages[self->open_column];
      if (!is_chosen && !(self->offered & CW_USAGE_BIT (choices[i].usage)))
        continue;
      gtk_list_box_append (
          self->menu, row = choice_new (choices[i].usage, _ (choices[i].explanation), is_chosen));
      chosen = is_chosen ? row : chosen;
    }
  cw_popover_open_at (GTK_POPOVER (self->popover), button);
  gtk_widget_grab_focus (chosen);
}

static void
choose_action (GtkWidget *widget, const char *action, GVariant *target)
{
  CwUsageList *self = CW_USAGE_LIST (widget);
  CwUsage usage = g_variant_get_int32 (target);
  gtk_popover_popdown (GTK_POPOVER (self->popover));
  guint n = self->table != NULL ? self->table->schema->n_columns : 0;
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
  guint column = cw_column_search_get_column (self->search, position);
  const char *name = self->table->schema->columns[column].name;
  CwUsage usage = self->usages[column];
  cw_choice_line_fill (CW_CHOICE_LINE (widget), name, "", cw_usage_label (usage),
                       usage != CW_USAGE_NONE, NULL);
  cw_widget_set_label (cw_choice_line_get_button (CW_CHOICE_LINE (widget)), _ ("Usage type of %s"),
                       name);
}

static void
fill_list (CwUsageList *self)
{
  cw_position_list_set_length (self->rows, cw_column_search_get_n_shown (self->search));
}

static void
make_menu (CwUsageList *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  self->menu = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  cw_widget_set_label (self->menu, "%s", _ ("Usage types"));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child",
                                               g_object_new (GTK_TYPE_VIEWPORT, "child", self->menu,
                                                             "scroll-to-focus", TRUE, NULL),
                                               "hscrollbar-policy", GTK_POLICY_NEVER,
                                               "propagate-natural-height", TRUE, NULL));
  self->more_hint = label_new (_ ("Change “Match” for other usage types"), TRUE);
  g_object_set (self->more_hint, "xalign", 0.5, "visible", FALSE, NULL);
  gtk_box_append (GTK_BOX (box), self->more_hint);
  self->popover = g_object_new (GTK_TYPE_POPOVER, "child", box, "position", GTK_POS_RIGHT, NULL);
  gtk_widget_add_css_class (self->popover, "usage-menu");
  gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
}

static void
cw_usage_list_dispose (GObject *object)
{
  CwUsageList *self = CW_USAGE_LIST (object);
  if (self->rows != NULL)
    g_object_run_dispose (G_OBJECT (self->rows));
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_clear_object (&self->rows);
  g_clear_pointer (&self->table, cw_table_unref);
  g_clear_pointer (&self->usages, g_free);
  G_OBJECT_CLASS (cw_usage_list_parent_class)->dispose (object);
}

static void
cw_usage_list_class_init (CwUsageListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_usage_list_dispose;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "usage.choose", "i", choose_action);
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

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  self->search = g_object_new (CW_TYPE_COLUMN_SEARCH, NULL);
  g_signal_connect_object (self->search, "changed", G_CALLBACK (fill_list), self,
                           G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->search));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "vexpand",
                                               TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  adw_bin_set_child (ADW_BIN (self), box);
  make_menu (self);
}

void
cw_usage_list_set_table (CwUsageList *self, CwTable *table, const CwUsage *usages)
{
  g_autoptr (CwTable) old_table = self->table;
  guint n = table != NULL ? table->schema->n_columns : 0;
  self->table = table != NULL ? cw_table_ref (table) : NULL;
  /* The user's own choice moves no row from under the pointer. */
  if (table == NULL || old_table == NULL || table->schema != old_table->schema ||
      (n > 0 && memcmp (usages, self->usages, n * sizeof *usages) != 0))
    {
      g_autofree gboolean *used = g_new (gboolean, n);
      for (guint i = 0; i < n; i++)
        used[i] = usages[i] != CW_USAGE_NONE;
      cw_column_search_set_columns (self->search, table != NULL ? table->schema : NULL, used);
    }
  g_free (self->usages);
  self->usages = g_memdup2 (usages, n * sizeof *usages);
  fill_list (self);
}

GArray *
cw_usage_list_get_order (CwUsageList *self)
{
  return cw_column_search_get_order (self->search);
}

const CwUsage *
cw_usage_list_get_usages (CwUsageList *self)
{
  return self->usages;
}

void
cw_usage_list_limit_to_rules (CwUsageList *self)
{
  self->offered = CW_USAGE_BIT (CW_USAGE_REPLACE + 1) - 1;
}

void
cw_usage_list_limit_to_match (CwUsageList *self, CwMatch match, CwValueType type,
                              gboolean is_corrections)
{
  CwUsage barred = is_corrections ? CW_USAGE_INFO : CW_USAGE_SAME_AS;
  self->offered = 0;
  for (CwUsage usage = CW_USAGE_NONE; usage < CW_N_USAGES; usage++)
    if (usage != barred && cw_match_has_usage (match, type, usage))
      self->offered |= CW_USAGE_BIT (usage);
  gtk_widget_set_visible (self->more_hint, TRUE);
}
