/* What the tests of the Replace editor share. */

#pragma once

#include "editors/cw-editor.h"
#include "editors/replace/cw-field-list.h"
#include "editors/replace/rules/cw-rule-sheet.h"
#include "widget-test.h"

typedef struct
{
  GtkWindow *window;
  GtkWidget *editor;
  CwDocument *document;
  CwReplaceNode *node;
  CwField *field;
  CwRuleSheet *sheet;
  char *opened; /* the node and the key that the editor last led to */
} Fixture;

static inline void
show_setting_cb (GSimpleAction *action, GVariant *place, gpointer data)
{
  Fixture *f = data;
  const char *node, *key;

  g_variant_get (place, "(&s&s)", &node, &key);
  g_free (f->opened);
  f->opened = g_strdup_printf ("%s %s", node, key);
}

/* Shows the editor of the node “r”, whose input has four rows. */
static inline void
open_editor (Fixture *f, const char *nodes)
{
  static const GActionEntry entries[] = { { "show-setting", show_setting_cb, "(ss)" } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  f->document = open_nodes (nodes);
  f->node = get_node (f->document, "r");
  if (cw_replace_node_get_n_fields (f->node) > 0)
    f->field = cw_replace_node_get_field (f->node, 0);
  f->editor = cw_replace_editor_new (f->document, f->node);
  f->window = show_widget (f->editor);
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), f);
  gtk_widget_insert_action_group (GTK_WIDGET (f->window), "win", G_ACTION_GROUP (actions));
  wait_until (shows_text (f->window, "4 rows"));
  wait_for_frame (f->window);
}

static inline void
tear_down (Fixture *f, gconstpointer data)
{
  gtk_window_destroy (f->window);
  g_object_unref (f->document);
  g_free (f->opened);
}

static inline void
select_field (Fixture *f, const char *name)
{
  g_assert_true (
      cw_field_list_select (find_widget (f->window, CW_TYPE_FIELD_LIST, NULL, NULL), name));
  wait_for_frame (f->window);
}

static inline gpointer
get_row (Fixture *f, const char *title)
{
  gpointer row;

  wait_until ((row = find_widget (f->window, ADW_TYPE_PREFERENCES_ROW, "title", title)) != NULL);
  return row;
}

static inline gboolean
has_cell (Fixture *f, guint row, CwUsage usage, const char *text)
{
  return cw_text_equal (cw_manual_rules_get_cell (cw_field_get_rules (f->field), row, usage),
                        cw_text (text));
}

static inline gboolean
shows_line (gpointer root, const char *text)
{
  return find_widget (root, GTK_TYPE_INSCRIPTION, "text", text) != NULL;
}

static inline gpointer
find_window (GType type, const char *text)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    if (G_TYPE_CHECK_INSTANCE_TYPE (link->data, type) && shows_text (link->data, text))
      return link->data;
  return NULL;
}
