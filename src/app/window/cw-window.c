#include "config.h"

#include <glib/gi18n-lib.h>

#include "document/cw-file-names.h"
#include "document/cw-node-files.h"
#include "document/cw-wording.h"
#include "editors/cw-editor.h"
#include "widgets/cw-alert.h"
#include "widgets/cw-menu.h"
#include "widgets/cw-style.h"
#include "widgets/cw-widget-util.h"
#include "window/cw-run-label.h"
#include "window/cw-shortcuts.h"
#include "window/cw-welcome.h"
#include "window/cw-window-private.h"

G_DEFINE_FINAL_TYPE (CwWindow, cw_window, ADW_TYPE_APPLICATION_WINDOW)

static void
enable (CwWindow *self, const char *action, gboolean enabled)
{
  g_object_set (g_action_map_lookup_action (G_ACTION_MAP (self), action), "enabled", enabled, NULL);
}

static void
update_actions (CwWindow *self)
{
  static const char *const need_project[] = { "save",      "save-tables",  "save-as",
                                              "edit-node", "show-setting", "use-another-file",
                                              "use-file",  "add-table",    "locate-folder" };
  CwHistory *history = self->document != NULL ? cw_document_get_history (self->document) : NULL;

  enable (self, "undo", history != NULL && cw_history_can_undo (history));
  enable (self, "redo", history != NULL && cw_history_can_redo (history));
  enable (self, "run", history != NULL && !cw_run_controller_is_busy (self->controller));
  enable (self, "back", self->editor != NULL);
  enable (self, "recode-result", CW_IS_REPLACE_NODE (self->edited));
  for (guint i = 0; i < G_N_ELEMENTS (need_project); i++)
    enable (self, need_project[i], history != NULL);
}

static void
update_title (CwWindow *self)
{
  CwProject *project = cw_window_get_project (self);
  const char *path = cw_project_get_path (project);
  gboolean modified = cw_history_is_modified (cw_document_get_history (self->document));
  g_autofree char *name = cw_project_dup_name (project);
  g_autofree char *title = g_strconcat (modified ? "• " : "", name, NULL);
  g_autofree char *other = NULL;

  if (self->edited != NULL)
    other = cw_node_dup_display_name (self->edited);
  else
    other = path != NULL ? cw_path_dup_folder (path) : g_strdup (_ ("Not saved yet"));
  gtk_window_set_title (GTK_WINDOW (self), title);
  cw_run_label_show (self->run_label, self->run_button, project);
  adw_window_title_set_title (self->window_title, self->edited != NULL ? other : title);
  adw_window_title_set_subtitle (self->window_title, self->edited != NULL ? title : other);
}

/* Toasts */

/* libadwaita 1.2 frees a toast once it has faded out, even if it is still sliding in, and then
 * crashes. Hiding the overlay ends its animations, which is why the pages are not inside it. */
static void
end_toast_animations (CwWindow *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->toasts), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->toasts), TRUE);
}

static void
dismiss_toast (CwWindow *self)
{
  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
}

/* Runs before the overlay starts to fade the toast out, whoever dismissed it. */
static void
toast_dismissed_cb (CwWindow *self, AdwToast *toast)
{
  if (toast != self->toast)
    return;
  g_clear_object (&self->toast);
  end_toast_animations (self);
}

/* libadwaita 1.2 leaves it without a name. */
static void
name_close_button (GtkWidget *widget)
{
  if (GTK_IS_BUTTON (widget) && gtk_button_get_icon_name (GTK_BUTTON (widget)) != NULL)
    cw_widget_set_label (widget, "%s", _ ("Dismiss"));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    name_close_button (child);
}

/* The timeout is read once, when the overlay gets the toast. */
static AdwToast *
show_toast (CwWindow *self, const char *text, gboolean expires)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  gboolean replaces = self->toast != NULL;

  dismiss_toast (self);
  self->toast = adw_toast_new (markup);
  if (!expires)
    adw_toast_set_timeout (self->toast, 0);
  g_signal_connect_object (self->toast, "dismissed", G_CALLBACK (toast_dismissed_cb), self,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->toasts, g_object_ref (self->toast));
  name_close_button (GTK_WIDGET (self->toasts));
  /* So that a run of toasts, as from a key that is held down, can be read. */
  if (replaces)
    end_toast_animations (self);
  return self->toast;
}

AdwToast *
cw_window_toast (CwWindow *self, const char *text)
{
  return show_toast (self, text, TRUE);
}

AdwToast *
cw_window_offer (CwWindow *self, const char *text)
{
  return show_toast (self, text, FALSE);
}

/* Pages */

/* GTK 4.8 reads a stack's covered pages out to a screen reader, unless they are hidden. */
void
cw_window_set_visible_page (CwWindow *self, GtkWidget *page)
{
  GtkWidget *before = gtk_stack_get_visible_child (self->pages);

  gtk_widget_set_visible (page, TRUE);
  gtk_stack_set_visible_child (self->pages, page);
  gtk_widget_set_visible (before, before == page);
}

/* The editor must outlive any signal of its own that led here, but go before the document announces
 * a change: its node may have left the project. */
static gboolean
drop_later_cb (gpointer editor)
{
  return G_SOURCE_REMOVE;
}

/* With no @node, Back leads to the canvas. */
static void
set_way_back (CwWindow *self, CwNode *node, const char *field)
{
  g_autofree char *name = node != NULL ? cw_menu_label_for_name (field) : NULL;
  g_set_object (&self->way_back, node);
  g_free (self->way_back_field);
  self->way_back_field = g_strdup (field);
  g_object_set (gtk_button_get_child (GTK_BUTTON (self->back_button)), "use-underline", TRUE,
                "label", name != NULL ? name : _ ("Canvas"), NULL);
  gtk_widget_set_tooltip_text (self->back_button,
                               node != NULL ? _ ("Back to the Field") : _ ("Back to Canvas"));
}

static void
show_page (CwWindow *self, GtkWidget *editor, CwNode *node)
{
  GtkWidget *before = self->editor;
  GtkWidget *page = editor != NULL ? editor : GTK_WIDGET (self->canvas_page);

  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  if (editor != NULL)
    gtk_stack_add_child (self->pages, editor);
  self->editor = editor;
  g_set_object (&self->edited, node);
  cw_window_set_visible_page (self, page);
  if (before != NULL)
    {
      g_idle_add_full (G_PRIORITY_HIGH - 1, drop_later_cb, g_object_ref (before), g_object_unref);
      gtk_stack_remove (self->pages, before);
    }
  set_way_back (self, NULL, NULL);
  gtk_widget_set_visible (self->back_button, editor != NULL);
  if (!gtk_widget_grab_focus (page))
    gtk_widget_child_focus (page, GTK_DIR_TAB_FORWARD);
  update_title (self);
  update_actions (self);
}

static GtkWidget *
new_editor (CwDocument *document, CwNode *node)
{
  if (CW_IS_READ_NODE (node))
    return cw_read_editor_new (document, CW_READ_NODE (node));
  if (CW_IS_WRITE_NODE (node))
    return cw_write_editor_new (document, CW_WRITE_NODE (node));
  return cw_replace_editor_new (document, CW_REPLACE_NODE (node));
}

void
cw_window_edit (CwWindow *self, CwNode *node, const CwPlace *place)
{
  if (node != self->edited)
    show_page (self, new_editor (self->document, node), node);
  cw_canvas_select (cw_canvas_page_get_canvas (self->canvas_page), node);
  if (place != NULL)
    cw_editor_reveal (CW_EDITOR (self->editor), place);
}

void
cw_window_show_on_canvas (CwWindow *self, CwNode *node)
{
  if (self->editor != NULL)
    show_page (self, NULL, NULL);
  if (node != NULL)
    cw_canvas_reveal (cw_canvas_page_get_canvas (self->canvas_page), node);
}

/* Opens the editor in which something is mended, and remembers the field that was at work. */
static void
follow_link (CwWindow *self, CwNode *node, const CwPlace *place)
{
  gboolean from_field = CW_IS_REPLACE_NODE (self->edited) && self->edited != node;
  CwNode *origin = from_field ? self->edited : self->way_back;
  g_autofree char *field = g_strdup (from_field ? cw_replace_editor_get_field_name (self->editor)
                                                : self->way_back_field);

  cw_window_edit (self, node, place);
  if (field != NULL && origin != node)
    set_way_back (self, origin, field);
}

static void
problem_activated_cb (CwWindow *self, const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  CwNode *node = cw_problem_find_node (problem, cw_window_get_project (self));
  CwNode *reader = cw_problem_find_other_node (problem, cw_window_get_project (self));

  if (node == NULL)
    return;

  /* A missing wire is mended on the canvas. The Replace editor shows the row that stopped a run,
   * and links to the read node's setting itself. */
  if (g_strcmp0 (place->setting, "input") == 0)
    cw_window_show_on_canvas (self, node);
  else if (reader != NULL && !(cw_node_takes_tables (node) && cw_error_stops_run (problem)))
    follow_link (self, reader, &(CwPlace){ .setting = place->setting });
  else
    follow_link (self, node, place);
}

static void
edit_place (CwWindow *self, const CwPlace *place)
{
  CwNode *node = cw_project_find_node (cw_window_get_project (self), place->node);

  if (node != NULL)
    follow_link (self, node, place);
}

static void
project_changed_cb (CwWindow *self)
{
  /* Its Undo button would now undo something else. */
  if (self->toast != NULL && adw_toast_get_action_name (self->toast) != NULL)
    dismiss_toast (self);
  if (self->way_back != NULL && cw_part_get_owner (CW_PART (self->way_back)) == NULL)
    set_way_back (self, NULL, NULL);
  if (self->edited != NULL && cw_part_get_owner (CW_PART (self->edited)) == NULL)
    show_page (self, NULL, NULL);
  update_title (self);
}

static void
draft_failed_cb (CwWindow *self, const GError *error)
{
  cw_alert_error (self, _ ("Unsaved Work Will Not Survive a Crash"), error);
}

static void
follow (CwWindow *self, gpointer object, const char *signal, GCallback callback)
{
  g_signal_connect_object (object, signal, callback, self, G_CONNECT_SWAPPED);
}

static void
drop_document (CwWindow *self)
{
  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  self->cancellable = g_cancellable_new ();
  self->n_opening = 0;
  self->checking = FALSE;
  cw_task_cancel (&self->trying);
  dismiss_toast (self);
  cw_window_show_on_canvas (self, NULL);
  g_signal_handlers_disconnect_by_data (self->controller, self);
  g_signal_handlers_disconnect_by_data (self->document, self);
  g_signal_handlers_disconnect_by_data (cw_document_get_history (self->document), self);
  g_signal_handlers_disconnect_by_data (cw_window_get_project (self), self);
  cw_run_controller_cancel (self->controller);
  cw_document_close (self->document);
  g_clear_object (&self->controller);
  g_clear_object (&self->document);
}

void
cw_window_set_document (CwWindow *self, CwDocument *document)
{
  GtkWidget *before = self->document != NULL ? GTK_WIDGET (self->canvas_page) : self->welcome;

  if (self->document != NULL)
    drop_document (self);
  self->welcome = NULL;
  self->document = g_object_ref (document);
  self->controller = cw_run_controller_new (document);
  self->canvas_page = cw_canvas_page_new (self->controller);
  cw_document_keep_draft (document);
  cw_note_bar_set_document (self->note_bar, document);
  cw_run_bar_set_run_controller (self->run_bar, self->controller);
  gtk_stack_add_child (self->pages, GTK_WIDGET (self->canvas_page));
  gtk_widget_set_visible (self->history_buttons, TRUE);
  gtk_widget_set_visible (self->document_buttons, TRUE);

  follow (self, self->canvas_page, "edit", G_CALLBACK (cw_window_edit));
  follow (self, cw_canvas_page_get_canvas (self->canvas_page), "data-chosen",
          G_CALLBACK (cw_window_add_data));
  follow (self, self->controller, "changed", G_CALLBACK (update_actions));
  follow (self, self->controller, "rehearsed", G_CALLBACK (cw_window_ask_before_run));
  follow (self, document, "draft-failed", G_CALLBACK (draft_failed_cb));
  follow (self, cw_document_get_history (document), "notify", G_CALLBACK (update_actions));
  follow (self, cw_document_get_history (document), "notify::modified", G_CALLBACK (update_title));
  follow (self, cw_window_get_project (self), "notify::path", G_CALLBACK (update_title));
  follow (self, cw_window_get_project (self), "changed", G_CALLBACK (project_changed_cb));
  show_page (self, NULL, NULL);
  gtk_stack_remove (self->pages, before);
}

/* Actions */

static void
activate_toast (GSimpleAction *action, GVariant *text, gpointer self)
{
  cw_window_toast (self, g_variant_get_string (text, NULL));
}

static void
activate_toast_undo (GSimpleAction *action, GVariant *text, gpointer self)
{
  g_object_set (cw_window_toast (self, g_variant_get_string (text, NULL)), "button-label",
                _ ("_Undo"), "action-name", "win.undo", NULL);
}

static void
activate_edit_node (GSimpleAction *action, GVariant *id, gpointer self)
{
  CwNode *node =
      cw_project_find_node (cw_window_get_project (self), g_variant_get_string (id, NULL));

  if (node != NULL)
    follow_link (self, node, NULL);
}

static void
activate_show_setting (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  CwPlace place = { NULL };

  g_variant_get (parameter, "(&s&s)", &place.node, &place.setting);
  place.setting = g_intern_string (place.setting);
  edit_place (self, &place);
}

static void
activate_recode_result (GSimpleAction *action, GVariant *column, gpointer user_data)
{
  CwWindow *self = user_data;
  const char *name = g_variant_get_string (column, NULL);
  CwNode *node =
      cw_canvas_recode_result (cw_canvas_page_get_canvas (self->canvas_page), self->edited);

  if (node != NULL)
    cw_window_edit (self, node, *name != '\0' ? &(CwPlace){ .field = (char *) name } : NULL);
}

static void
activate_back (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CwWindow *self = user_data;
  g_autofree char *field = g_strdup (self->way_back_field);

  if (self->way_back != NULL)
    cw_window_edit (self, self->way_back, &(CwPlace){ .field = field });
  else
    show_page (self, NULL, NULL);
}

static void
activate_run (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cw_window_run (self);
}

static void
activate_help (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CwWindow *self = user_data;
  const char *page = self->editor != NULL     ? cw_editor_get_help_page (CW_EDITOR (self->editor))
                     : self->document != NULL ? "canvas"
                                              : "index";
  g_autofree char *uri = g_strconcat ("help:" GETTEXT_PACKAGE "/", page, NULL);

  gtk_show_uri (GTK_WINDOW (self), uri, GDK_CURRENT_TIME);
}

static void
activate_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cw_shortcuts_show (self);
}

/* The object */

static void
cw_window_dispose (GObject *object)
{
  CwWindow *self = CW_WINDOW (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->toast);
  G_OBJECT_CLASS (cw_window_parent_class)->dispose (object);
}

static void
cw_window_finalize (GObject *object)
{
  CwWindow *self = CW_WINDOW (object);

  g_clear_pointer (&self->questions, g_ptr_array_unref);
  g_clear_object (&self->choosing_for);
  g_clear_object (&self->edited);
  g_clear_object (&self->way_back);
  g_free (self->way_back_field);
  g_clear_object (&self->controller);
  g_clear_object (&self->document);
  g_object_unref (self->cancellable);
  g_object_unref (self->settings);
  G_OBJECT_CLASS (cw_window_parent_class)->finalize (object);
}

static void
cw_window_class_init (CwWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cw_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = cw_window_finalize;
  g_type_ensure (CW_TYPE_NOTE_BAR);
  g_type_ensure (CW_TYPE_RUN_BAR);
  g_type_ensure (CW_TYPE_WELCOME);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/window/cw-window.ui");
  gtk_widget_class_bind_template_child (widget_class, CwWindow, window_title);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, back_button);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, history_buttons);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, document_buttons);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, run_label);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, run_button);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, opening_page);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, run_bar);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, note_bar);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, CwWindow, example_menu);
  gtk_widget_class_bind_template_callback (widget_class, problem_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, edit_place);
}

static void
cw_window_init (CwWindow *self)
{
  static const GActionEntry entries[] = {
    { "toast", activate_toast, "s" },
    { "toast-undo", activate_toast_undo, "s" },
    { "edit-node", activate_edit_node, "s" },
    { "show-setting", activate_show_setting, "(ss)" },
    { "recode-result", activate_recode_result, "s" },
    { "back", activate_back },
    { "run", activate_run },
    { "help", activate_help },
    { "shortcuts", activate_shortcuts },
  };
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();

  /* In a group of its own, a window's dialogs block it alone. */
  gtk_window_group_add_window (group, GTK_WINDOW (self));
  self->settings = g_settings_new (APP_ID);
  self->cancellable = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  cw_window_init_opening (self);
  cw_window_init_importing (self);
  cw_window_init_swapping (self);
  cw_window_init_saving (self);
  cw_window_init_undoing (self);
  update_actions (self);
}

CwWindow *
cw_window_new (GtkApplication *application)
{
  return g_object_new (CW_TYPE_WINDOW, "application", application, NULL);
}

CwDocument *
cw_window_get_document (CwWindow *self)
{
  return self->document;
}
