#include "config.h"

#include "editors/file/cw-file-editor.h"
#include "io/cw-table-file.h"
#include "widgets/cw-menu.h"
#include "widgets/cw-widget-util.h"

#include <glib/gi18n-lib.h>

/* A menu makes a widget of each. */
#define MOST_TABLES 200

#define CW_TYPE_WRITE_EDITOR (cw_write_editor_get_type ())
G_DECLARE_FINAL_TYPE (CwWriteEditor, cw_write_editor, CW, WRITE_EDITOR, CwFileEditor)

struct _CwWriteEditor
{
  CwFileEditor parent_instance;

  GtkMenuButton *tables_button;
};

G_DEFINE_FINAL_TYPE (CwWriteEditor, cw_write_editor, CW_TYPE_FILE_EDITOR)

static void
mark_formulas (guint row, guint column, CwGridCell *cell, gpointer data)
{
  const CwFileEditor *editor = data;
  const char *const tooltips[] = {
    [CW_PROTECT_WRITTEN] =
        _ ("Written with ' before it, unless it comes unchanged from a CSV file"),
    [CW_PROTECT_ALL] = _ ("Written with ' before it, so that it stays text"),
    [CW_PROTECT_NONE] = _ ("A spreadsheet would run this cell as a formula"),
  };
  CwProtect protect = cw_write_node_get_options (CW_WRITE_NODE (editor->node))->protect_formulas;

  if (!(editor->groups & CW_KEYS_CSV) ||
      !(protect == CW_PROTECT_ALL ? cw_text_is_formula : cw_text_is_live_formula) (cell->text))
    return;
  cell->mark = protect == CW_PROTECT_ALL ? CW_CELL_CHANGED : CW_CELL_WARNING;
  cell->tooltip = g_strdup (tooltips[protect]);
}

static void
cw_write_editor_show_contents (CwFileEditor *editor, const CwContents *contents)
{
  GtkMenuButton *button = CW_WRITE_EDITOR (editor)->tables_button;
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; contents->tables != NULL && contents->tables[i] != NULL && i < MOST_TABLES; i++)
    {
      g_autofree char *label = cw_menu_label_for_name (contents->tables[i]);
      cw_menu_add (menu, label, "file.table", g_variant_new_string (contents->tables[i]));
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
  gtk_widget_set_visible (GTK_WIDGET (button), g_menu_model_get_n_items (G_MENU_MODEL (menu)) > 0);
}

static void
cw_write_editor_class_init (CwWriteEditorClass *klass)
{
  ((CwFileEditorClass *) klass)->show_contents = cw_write_editor_show_contents;
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               CW_RESOURCE_PATH "/editors/file/cw-write-editor.ui");
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (klass), CwWriteEditor, tables_button);
}

static void
cw_write_editor_init (CwWriteEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cw_widget_name_buttons (GTK_WIDGET (self->tables_button));
  cw_grid_set_cell_func (cw_file_view_get_grid (CW_FILE_EDITOR (self)->view), mark_formulas, self);
}

GtkWidget *
cw_write_editor_new (CwDocument *document, CwWriteNode *node)
{
  g_return_val_if_fail (CW_IS_DOCUMENT (document) && CW_IS_WRITE_NODE (node), NULL);

  CwWriteEditor *self = g_object_new (CW_TYPE_WRITE_EDITOR, NULL);
  cw_file_editor_start (CW_FILE_EDITOR (self), document, CW_NODE (node));
  return GTK_WIDGET (self);
}
