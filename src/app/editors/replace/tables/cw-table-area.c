#include "config.h"

#include "editors/replace/tables/cw-table-area.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "editors/replace/cw-method-menu.h"
#include "editors/replace/rules/cw-manual-page.h"
#include "editors/replace/tables/cw-external-page.h"
#include "editors/replace/tables/cw-table-editor.h"
#include "widgets/cw-widget-util.h"

#define N_TABS (CW_HOME_CORRECTIONS + 1)

struct _CwTableArea
{
  GtkBox parent_instance;

  GtkWidget *header;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkWidget *switcher;
  GtkToggleButton *tabs[N_TABS];
  GtkToggleButton *warnings_button;
  AdwButtonContent *warnings;
  GtkEditable *search;
  GtkStack *stack;
  AdwStatusPage *status;
  GtkWidget *offers;
  CwManualPage *manual_page;
  GtkWidget *external_box;
  CwExternalPage *external_page;
  CwTableEditor *table_editor;
  GtkToggleButton *edit_button;
  GtkWidget *popover;

  CwReplaceContext *context;
  gboolean updating;
  GArray *warned; /* (nullable) (element-type guint): the rows that the filter was last given */
  guint warnings_source;
};

G_DEFINE_FINAL_TYPE (CwTableArea, cw_table_area, GTK_TYPE_BOX)

static char *
describe_table (CwTableArea *self, const CwTable *table)
{
  const CwRuleMarks *marks = &self->context->marks;
  CwRowFilter *filter = self->context->filter;
  GString *text = g_string_new (NULL);
  guint n = table->n_rows;
  if (!self->context->shows_manual)
    g_string_append_printf (text, "%s · ", table->schema->origin);
  if (cw_row_filter_get_rows (filter) != NULL)
    cw_counts_append (text, ngettext ("%'u of %'u rule", "%'u of %'u rules", n),
                      cw_row_filter_get_n_shown (filter), n);
  else
    cw_counts_append (text, ngettext ("%'u rule", "%'u rules", n), n);
  if (marks->hits != NULL && n > 0)
    g_string_append_printf (text, " · %s",
                            marks->whole_file ? _ ("hits in the whole file")
                                              : _ ("hits in the preview"));
  return g_string_free (text, FALSE);
}

/* Returns: whether the field has several tables */
static gboolean
show_tabs (CwTableArea *self)
{
  guint n = 0;
  for (CwRuleHome tab = 0; tab < N_TABS; tab++)
    {
      gtk_widget_set_visible (GTK_WIDGET (self->tabs[tab]),
                              cw_replace_context_has_tab (self->context, tab));
      n += cw_replace_context_has_tab (self->context, tab);
    }
  gtk_widget_set_visible (self->switcher, n > 1);
  self->updating = TRUE;
  gtk_toggle_button_set_active (self->tabs[self->context->tab], TRUE);
  self->updating = FALSE;
  return n > 1;
}

static void
show_header (CwTableArea *self, const CwTable *table)
{
  g_autofree char *subtitle = table != NULL ? describe_table (self, table) : g_strdup ("");
  g_autofree char *title = cw_replace_context_dup_title (self->context);
  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->subtitle, subtitle);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->subtitle), subtitle);

  guint n_notes = self->context->marks.n_notes;
  g_autofree char *count = cw_counts_printf ("%'u", n_notes);
  adw_button_content_set_label (self->warnings, count);
  gtk_widget_set_visible (GTK_WIDGET (self->warnings_button),
                          n_notes > 0 || gtk_toggle_button_get_active (self->warnings_button));
}

static void
show_status (CwTableArea *self, CwField *field)
{
  const char *title = "", *description = "";
  g_autofree char *named = NULL;
  if (field != NULL && cw_field_get_options (field)->method == CW_METHOD_NONE)
    {
      guint n = self->context->n_sharing + self->context->n_differing;
      g_autofree char *name = cw_text_excerpt (cw_text (cw_field_get_options (field)->name));
      title = named =
          n > 1 ? cw_counts_printf (ngettext ("%'u Field Selected", "%'u Fields Selected", n), n)
                : g_strdup_printf (_ ("“%s” Is Not Replaced"), name);
      description = _ ("Type the rules, take them from a table, or start from the values");
    }
  else if (field != NULL)
    {
      title = _ ("No Table");
      description = _ ("The field’s table is not connected, or cannot be read");
    }
  else if (self->context->preview != NULL)
    {
      title = _ ("No Input Data");
      description = _ ("The fields appear once the node has data that can be read");
    }
  adw_status_page_set_icon_name (self->status,
                                 *title != '\0' ? "edit-find-replace-symbolic" : NULL);
  adw_status_page_set_title (self->status, title);
  g_autofree char *markup = g_markup_escape_text (description, -1);
  adw_status_page_set_description (self->status, markup);
  gtk_widget_set_visible (self->offers, field != NULL);
}

static void
warnings_toggled_cb (CwTableArea *self)
{
  g_clear_pointer (&self->warned, g_array_unref);
  if (gtk_toggle_button_get_active (self->warnings_button))
    self->warned = cw_rule_marks_list_noted (&self->context->marks);
  cw_row_filter_set_candidates (self->context->filter, self->warned);
}

static gboolean
is_typing_in_table (CwTableArea *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  return GTK_IS_TEXT (focus) && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->stack));
}

/* The filter follows the warnings, and ends with the last. No row moves while a cell is open. */
static void
follow_warnings_cb (gpointer data)
{
  CwTableArea *self = data;
  self->warnings_source = 0;
  if (self->warned == NULL || !self->context->marks.current || is_typing_in_table (self))
    return;

  g_autoptr (GArray) rows = cw_rule_marks_list_noted (&self->context->marks);
  if (rows->len == 0)
    gtk_toggle_button_set_active (self->warnings_button, FALSE);
  else if (rows->len != self->warned->len ||
           memcmp (rows->data, self->warned->data, rows->len * sizeof (guint)) != 0)
    warnings_toggled_cb (self);
}

static void
check_warnings (CwTableArea *self)
{
  if (self->warned != NULL && self->warnings_source == 0)
    self->warnings_source = g_idle_add_once (follow_warnings_cb, self);
}

static void
context_changed_cb (CwTableArea *self)
{
  CwField *field = self->context->field;
  const CwTable *table = self->context->table;
  GtkWidget *page =
      self->context->shows_manual ? GTK_WIDGET (self->manual_page) : self->external_box;
  gboolean has_header = show_tabs (self) || table != NULL;
  gtk_widget_set_visible (self->header, has_header);
  gtk_widget_set_visible (GTK_WIDGET (self->edit_button),
                          table != NULL && !self->context->shows_manual);
  gtk_stack_set_visible_child (self->stack, table != NULL ? page : GTK_WIDGET (self->status));
  if (has_header)
    show_header (self, table);
  if (table == NULL)
    show_status (self, field);

  if (cw_row_filter_needs_candidates (self->context->filter) && self->context->marks.current)
    warnings_toggled_cb (self);
  check_warnings (self);
}

static void
show_all_cb (CwTableArea *self)
{
  gtk_editable_set_text (self->search, "");
  gtk_toggle_button_set_active (self->warnings_button, FALSE);
}

static void
show_all_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  show_all_cb (CW_TABLE_AREA (widget));
}

static void
edit_action (GtkWidget *widget, const char *action, GVariant *unused)
{
  g_object_set (CW_TABLE_AREA (widget)->table_editor, "editing", TRUE, NULL);
}

static void
cell_activated_cb (CwTableArea *self, guint row, guint column)
{
  cw_table_editor_start (self->table_editor, row, column);
}

static void
search_changed_cb (CwTableArea *self)
{
  cw_row_filter_set_text (self->context->filter, gtk_editable_get_text (self->search));
}

static void
tab_toggled_cb (CwTableArea *self, GtkToggleButton *button)
{
  for (CwRuleHome tab = 0; tab < N_TABS && !self->updating; tab++)
    if (button == self->tabs[tab] && gtk_toggle_button_get_active (button))
      cw_replace_context_prefer_tab (self->context, tab);
}

static void
manual_clicked_cb (CwTableArea *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "replace.method", "i", CW_CHOICE_MANUAL);
}

static void
table_clicked_cb (CwTableArea *self, GtkWidget *button)
{
  if (!cw_method_has_tables (self->context))
    {
      gtk_widget_activate_action (button, "replace.add-table", NULL);
      return;
    }
  g_autoptr (GMenu) menu = cw_method_menu_new (self->context, 1);
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->popover), G_MENU_MODEL (menu));
  cw_popover_open_at (GTK_POPOVER (self->popover), button);
}

static gboolean
cw_table_area_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (gtk_stack_get_visible_child (CW_TABLE_AREA (widget)->stack));
}

static void
cw_table_area_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (cw_table_area_parent_class)->root (widget);
  g_signal_connect_swapped (gtk_widget_get_root (widget), "notify::focus-widget",
                            G_CALLBACK (check_warnings), widget);
}

static void
cw_table_area_unroot (GtkWidget *widget)
{
  CwTableArea *self = CW_TABLE_AREA (widget);
  g_signal_handlers_disconnect_by_func (gtk_widget_get_root (widget), check_warnings, self);
  g_clear_handle_id (&self->warnings_source, g_source_remove);
  g_clear_pointer (&self->warned, g_array_unref);
  GTK_WIDGET_CLASS (cw_table_area_parent_class)->unroot (widget);
}

static void
cw_table_area_class_init (CwTableAreaClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  widget_class->grab_focus = cw_table_area_grab_focus;
  widget_class->root = cw_table_area_root;
  widget_class->unroot = cw_table_area_unroot;
  g_type_ensure (CW_TYPE_MANUAL_PAGE);
  g_type_ensure (CW_TYPE_EXTERNAL_PAGE);
  g_type_ensure (CW_TYPE_TABLE_EDITOR);
  gtk_widget_class_set_template_from_resource (widget_class, CW_RESOURCE_PATH
                                               "/editors/replace/cw-table-area.ui");
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, header);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, title);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, subtitle);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, switcher);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, warnings_button);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, warnings);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, search);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, stack);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, status);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, offers);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, manual_page);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, external_box);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, external_page);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, table_editor);
  gtk_widget_class_bind_template_child (widget_class, CwTableArea, edit_button);
  gtk_widget_class_bind_template_callback (widget_class, cell_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, warnings_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_all_cb);
  gtk_widget_class_bind_template_callback (widget_class, manual_clicked_cb);
  gtk_widget_class_bind_template_callback (widget_class, table_clicked_cb);
  gtk_widget_class_install_action (widget_class, "table.show-all", NULL, show_all_action);
  gtk_widget_class_install_action (widget_class, "table.edit", NULL, edit_action);
}

static void
add_tab (CwTableArea *self, CwRuleHome tab, const char *label)
{
  self->tabs[tab] = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", label, "group",
                                  gtk_widget_get_first_child (self->switcher), NULL);
  g_signal_connect_object (self->tabs[tab], "toggled", G_CALLBACK (tab_toggled_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (self->switcher), GTK_WIDGET (self->tabs[tab]));
}

static void
cw_table_area_init (CwTableArea *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  /* Beside Output Columns, long translations would widen the window. */
  for (GtkWidget *offer = gtk_widget_get_first_child (self->offers); offer != NULL;
       offer = gtk_widget_get_next_sibling (offer))
    g_object_set (gtk_button_get_child (GTK_BUTTON (offer)), "wrap", TRUE, "justify",
                  GTK_JUSTIFY_CENTER, NULL);
  /* In the order in which a field asks them. */
  add_tab (self, CW_HOME_MANUAL, C_ ("tab", "Manual"));
  add_tab (self, CW_HOME_CORRECTIONS, C_ ("tab", "Corrections"));
  add_tab (self, CW_HOME_TABLE, C_ ("tab", "Table"));
  cw_widget_name_buttons (self->header);
  g_object_bind_property (self->table_editor, "editing", self->edit_button, "active",
                          G_BINDING_BIDIRECTIONAL);
  self->popover = gtk_popover_menu_new_from_model (NULL);
  gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
}

void
cw_table_area_set_context (CwTableArea *self, CwReplaceContext *context)
{
  cw_replace_context_watch (context, &self->context, self, G_CALLBACK (context_changed_cb));
  cw_manual_page_set_context (self->manual_page, context);
  cw_external_page_set_context (self->external_page, context);
  cw_table_editor_set_context (self->table_editor, context);
  g_signal_connect_object (context, "switched", G_CALLBACK (show_all_cb), self, G_CONNECT_SWAPPED);
}

void
cw_table_area_reveal_rule (CwTableArea *self, CwRuleHome tab, guint row, CwUsage usage)
{
  cw_replace_context_prefer_tab (self->context, tab);
  show_all_cb (self);
  if (self->context->shows_manual)
    cw_manual_page_reveal_rule (self->manual_page, row, usage);
  else if (!cw_table_editor_reveal_row (self->table_editor, row))
    cw_external_page_reveal_row (self->external_page, row);
}

void
cw_table_area_reveal_usages (CwTableArea *self, CwRuleHome tab)
{
  cw_replace_context_prefer_tab (self->context, tab);
  g_object_set (self->table_editor, "editing", FALSE, NULL);
  cw_external_page_reveal_usages (self->external_page);
}

void
cw_table_area_start_search (CwTableArea *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}
