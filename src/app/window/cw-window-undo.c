#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "document/cw-node-files.h"
#include "window/cw-window-private.h"

/* No step may pass unseen: the window goes to what it changed, and names it. */

static gboolean
shows_on_canvas (const char *setting)
{
  return setting == NULL ||
         g_strv_contains ((const char *const[]){ "position", "title", "input", NULL }, setting);
}

/* Returns: (nullable): the field's name, or that of the first field that uses the port */
static const char *
find_field_name (CwNode *node, CwPart *part)
{
  CwField *field = CW_IS_FIELD (part) ? CW_FIELD (part) : NULL;

  for (int port = 0; port < cw_node_count_tables (node); port++)
    if (CW_PART (cw_replace_node_get_port (CW_REPLACE_NODE (node), port)) == part)
      field = cw_node_find_port_user (node, port, TRUE);
  return field != NULL ? cw_field_get_options (field)->name : NULL;
}

static void
name_change (CwWindow *self, const CwPlace *place, gboolean undone)
{
  const char *label = cw_key_label (place->setting);
  g_autofree char *text = NULL;

  if (place->field != NULL)
    /* Translators: a setting, and the field that has it */
    text = g_strdup_printf (undone ? _ ("Undid the change to “%s” of “%s”")
                                   : _ ("Redid the change to “%s” of “%s”"),
                            label, place->field);
  else
    text = g_strdup_printf (
        undone ? _ ("Undid the change to “%s”") : _ ("Redid the change to “%s”"), label);
  cw_window_toast (self, text);
}

static void
replay (CwWindow *self, gboolean undo)
{
  CwHistory *history = cw_document_get_history (self->document);
  CwNode *node = undo ? cw_history_undo (history) : cw_history_redo (history);
  CwReplayed step = cw_history_get_replayed (history);
  g_autofree char *key = g_strdup (step.setting);
  CwPlace place = { .rule = step.rule,
                    .manual = step.rule > 0 && g_str_equal (key, "rules"),
                    .corrections = step.rule > 0 && g_str_equal (key, "corrections") };

  if (step.part == NULL || shows_on_canvas (key))
    {
      if (node == NULL || node != self->edited || step.setting != NULL)
        cw_window_show_on_canvas (self, node);
      return;
    }
  place.setting = g_intern_string (g_strdelimit (key, "-", '_'));
  node = CW_NODE (CW_IS_NODE (step.part) ? step.part : cw_part_get_owner (step.part));
  place.field = (char *) find_field_name (node, step.part);
  cw_window_edit (self, node, &place);
  name_change (self, &place, undo);
}

static void
activate_undo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  replay (self, TRUE);
}

static void
activate_redo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  replay (self, FALSE);
}

void
cw_window_init_undoing (CwWindow *self)
{
  static const GActionEntry entries[] = {
    { "undo", activate_undo },
    { "redo", activate_redo },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
