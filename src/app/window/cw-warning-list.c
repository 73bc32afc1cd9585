#include "config.h"

#include "window/cw-warning-list.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-problem-groups.h"
#include "document/cw-fix-buttons.h"
#include "document/cw-wording.h"
#include "widgets/cw-message.h"
#include "widgets/cw-widget-util.h"

#define MAX_LISTED 100
#define LEAST_WIDTH 640

struct _CwWarningList
{
  GtkBox parent_instance;
  GtkMenuButton *button;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (CwWarningList, cw_warning_list, GTK_TYPE_BOX)

static void
fixed_cb (CwWarningList *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.run", NULL);
}

static void
row_activated_cb (CwWarningList *self, GObject *row)
{
  gtk_menu_button_popdown (self->button);
  g_signal_emit_by_name (self, "problem-activated", g_object_get_data (row, "problem"));
}

static GtkWidget *
new_message (const GPtrArray *alike)
{
  CwMessage *message = g_object_new (CW_TYPE_MESSAGE, "hexpand", TRUE, NULL);
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < MIN (alike->len, MAX_LISTED); i++)
    {
      g_autofree char *text = cw_problem_dup_text (alike->pdata[i]);

      g_string_append_printf (lines, i > 0 ? "\n\n%s" : "%s", g_strdelimit (text, "\n\r", ' '));
    }
  g_string_append (lines, alike->len > MAX_LISTED ? "\n\n…" : "");
  cw_message_set_lines (message, lines->str, alike->len - 1);
  return GTK_WIDGET (message);
}

static const char *
get_icon_name (gboolean warns)
{
  return warns ? "dialog-warning-symbolic" : "dialog-information-symbolic";
}

static void
add_row (CwWarningList *self, const GPtrArray *alike, CwProject *project)
{
  const GError *first = alike->pdata[0];
  gboolean warns = first->code == CW_ERROR_WARNING;
  CwNode *node = cw_problem_find_node (first, project);
  g_autofree char *name = node != NULL ? cw_node_dup_display_name (node) : NULL;
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 6, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, "activatable", node != NULL,
                                 "tooltip-text", name, NULL);
  GtkWidget *icon =
      g_object_new (GTK_TYPE_IMAGE, "icon-name", get_icon_name (warns), "valign", GTK_ALIGN_START,
                    "margin-top", 2, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkWidget *fixes = g_object_new (CW_TYPE_FIX_BUTTONS, "halign", GTK_ALIGN_START, NULL);

  gtk_widget_add_css_class (icon, warns ? "warning" : "dim-label");
  cw_fix_buttons_show (CW_FIX_BUTTONS (fixes), first, project);
  g_signal_connect_object (fixes, "fixed", G_CALLBACK (fixed_cb), self, G_CONNECT_SWAPPED);
  gtk_grid_attach (grid, icon, 0, 0, 1, 1);
  gtk_grid_attach (grid, new_message (alike), 1, 0, 1, 1);
  gtk_grid_attach (grid, fixes, 1, 1, 1, 1);
  cw_widget_set_label (row, "%s", first->message);
  g_object_set_data_full (G_OBJECT (row), "problem", g_error_copy (first),
                          (GDestroyNotify) g_error_free);
  gtk_list_box_append (self->list, row);
}

void
cw_warning_list_show (CwWarningList *self, const GPtrArray *warnings, CwProject *project)
{
  g_autoptr (GPtrArray) groups = cw_problems_group (warnings);
  guint n_warnings = 0;

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL;)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; i < groups->len; i++)
    {
      const GPtrArray *alike = groups->pdata[i];

      n_warnings += ((const GError *) alike->pdata[0])->code == CW_ERROR_WARNING;
      if (i < MAX_LISTED)
        add_row (self, alike, project);
    }
  int half = gtk_widget_get_width (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)))) / 2;
  gtk_widget_set_size_request (GTK_WIDGET (self->list), MAX (LEAST_WIDTH, half), -1);
  cw_widget_reserve_height (GTK_WIDGET (self->list));

  g_autofree char *label =
      n_warnings > 0
          ? cw_counts_printf (
                g_dngettext (GETTEXT_PACKAGE, "%'u Warning", "%'u Warnings", n_warnings),
                n_warnings)
          : cw_counts_printf (g_dngettext (GETTEXT_PACKAGE, "%'u Note", "%'u Notes", groups->len),
                              groups->len);
  /* The bar has no room for the word. */
  g_autofree char *count = cw_counts_printf ("%'u", n_warnings > 0 ? n_warnings : groups->len);
  gtk_menu_button_set_child (self->button,
                             g_object_new (ADW_TYPE_BUTTON_CONTENT, "icon-name",
                                           get_icon_name (n_warnings > 0), "label", count, NULL));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->button), label);
  cw_widget_name_buttons (GTK_WIDGET (self->button));
  cw_widget_set_class (self->button, "warning", n_warnings > 0);
  gtk_widget_set_visible (GTK_WIDGET (self), groups->len > 0);
}

static void
cw_warning_list_class_init (CwWarningListClass *klass)
{
  g_signal_new ("problem-activated", CW_TYPE_WARNING_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_ERROR);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "warninglist");
}

static void
cw_warning_list_init (CwWarningList *self)
{
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                             "show-separators", TRUE, NULL);

  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "propagate-natural-height", TRUE, "child", self->list, NULL);
  self->button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "direction", GTK_ARROW_UP, "valign", GTK_ALIGN_CENTER,
                    "popover", g_object_new (GTK_TYPE_POPOVER, NULL), NULL);
  cw_menu_button_set_list (self->button, scroller);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (row_activated_cb), self);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->button));
}
