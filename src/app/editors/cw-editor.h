#pragma once

#include <gtk/gtk.h>

#include "cw-error.h"
#include "document/cw-document.h"

/* The page that edits one node. The window puts it under its own header bar, and drops it when the
 * user goes back to the canvas or the node goes. */
#define CW_TYPE_EDITOR (cw_editor_get_type ())
G_DECLARE_INTERFACE (CwEditor, cw_editor, CW, EDITOR, GtkWidget)

struct _CwEditorInterface
{
  GTypeInterface parent_iface;

  /* Leads to the field, setting, rule or row that a problem names, or that an undo changed. */
  void (*reveal) (CwEditor *self, const CwPlace *place);

  /* The id of the help page for what is on screen. */
  const char *(*get_help_page) (CwEditor *self);
};

void cw_editor_reveal (CwEditor *self, const CwPlace *place);
const char *cw_editor_get_help_page (CwEditor *self);

/* An editor may activate these actions of its window:
 *  win.toast (s): shows plain text
 *  win.edit-node (s): opens the editor of the node with that id
 *  win.show-setting (ss): opens it at the control of that key
 *  win.add-table (s): asks for a file, and wires it to a new port of that Replace node
 *  win.recode-result (s): adds a Replace node after the edited one, and opens it at that column
 *  win.locate-folder: asks for the folder that holds the project and its missing files */
GtkWidget *cw_read_editor_new (CwDocument *document, CwReadNode *node);
GtkWidget *cw_replace_editor_new (CwDocument *document, CwReplaceNode *node);
GtkWidget *cw_write_editor_new (CwDocument *document, CwWriteNode *node);

/* Returns: (nullable): the name of the field that the Replace @editor shows */
const char *cw_replace_editor_get_field_name (GtkWidget *editor);

/* A file may be slow to come, and is only for the fields that asked for it through win.add-table.
 * Returns: a number that no other ask of any editor has, or 0 if those on show have not asked */
guint cw_replace_editor_get_ask (GtkWidget *editor);

/* Gives them the @table that has just been wired. */
void cw_replace_editor_use_table (GtkWidget *editor, guint table);
