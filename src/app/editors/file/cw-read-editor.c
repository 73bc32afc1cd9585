#include "config.h"

#include "editors/file/cw-column-types.h"
#include "editors/file/cw-file-choices.h"
#include "editors/file/cw-file-editor.h"
#include "editors/file/cw-widths-pane.h"
#include "table/cw-value.h"
#include "widgets/cw-style.h"

#include <glib/gi18n-lib.h>

#define LINES_UNSET (-1)
#define USUAL_FIRST_YEAR 1950
#define LATEST_FIRST_YEAR 9900

#define CW_TYPE_READ_EDITOR (cw_read_editor_get_type ())
G_DECLARE_FINAL_TYPE (CwReadEditor, cw_read_editor, CW, READ_EDITOR, CwFileEditor)

struct _CwReadEditor
{
  CwFileEditor parent_instance;

  CwReadNode *node; /* borrowed from the previewer */
  CwTable *table;   /* borrowed from the list of column types */
  gboolean had_columns;

  CwColumnTypes *columns;
  CwWidthsPane *widths_pane;
};

G_DEFINE_FINAL_TYPE (CwReadEditor, cw_read_editor, CW_TYPE_FILE_EDITOR)

static void
mark_unreadable (guint row, guint column, CwGridCell *cell, gpointer data)
{
  const CwSchema *schema = cw_grid_get_table (data)->schema;

  if (cw_cell_fits_type (cell->text, schema, column))
    return;
  cell->mark = CW_CELL_WARNING;
  cell->tooltip =
      cw_value_explain (cell->text, schema->columns[column].type, &schema->notation, NULL);
}

/* Names one cell for each setting that would mend some. */
static void
explain_unreadable (CwReadEditor *self, GPtrArray *problems)
{
  const CwSchema *schema = self->table->schema;
  g_autoptr (GHashTable) said = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint column = 0; column < schema->n_columns; column++)
    {
      const char *setting;
      int row = cw_column_types_get_first_misfit (self->columns, column);

      /* The finding may be from before the setting that mended it. */
      if (row < 0 || cw_cell_fits_type (cw_table_get (self->table, row, column), schema, column))
        continue;

      g_autofree char *why =
          cw_value_explain (cw_table_get (self->table, row, column), schema->columns[column].type,
                            &schema->notation, &setting);
      g_autofree char *place = cw_table_describe_place (self->table, row, (int) column);
      if (g_hash_table_add (said, (gpointer) setting))
        cw_error_locate (cw_problems_add (problems, CW_ERROR_WARNING, setting,
                                          _ ("%s, column “%s”: %s"), place,
                                          schema->columns[column].name, why),
                         cw_node_get_id (CW_NODE (self->node)), NULL);
    }
}

/* A delimiter that was left to be found is named under its setting. */
static void
show_delimiter (CwReadEditor *self, const CwPreview *preview)
{
  const CwReadOptions *options = cw_read_node_get_options (self->node);
  gboolean read = preview->output != NULL;
  g_autofree char *label = cw_delimiter_dup_label (preview->dialect.delimiter);
  /* Translators: %s is the name of a delimiter, such as “Comma” */
  g_autofree char *delimiter = g_strdup_printf (_ ("Found: %s"), label);

  adw_action_row_set_subtitle (
      cw_settings_get_control (CW_FILE_EDITOR (self)->settings, "delimiter"),
      read && options->delimiter == NULL ? delimiter : "");
}

/* The list of columns gets as wide as its names need, at first and when the window's width
 * changes. Otherwise the handle is the user's. */
static gboolean
share_out_room_cb (GtkWidget *columns, GdkFrameClock *clock, gpointer unused)
{
  GtkPaned *panes = GTK_PANED (gtk_widget_get_parent (columns));
  int width = gtk_widget_get_width (GTK_WIDGET (panes));
  int wanted = MIN (cw_column_types_measure (CW_COLUMN_TYPES (columns)), width * 45 / 100);

  if (gtk_widget_get_width (columns) == 0)
    return G_SOURCE_CONTINUE;
  if (wanted > gtk_widget_get_width (columns))
    gtk_paned_set_position (panes, width - wanted);
  return G_SOURCE_REMOVE;
}

static void
share_out_room_soon (GtkWidget *columns)
{
  if (gtk_widget_get_visible (columns))
    gtk_widget_add_tick_callback (columns, share_out_room_cb, NULL, NULL);
}

static void
cw_read_editor_show_preview (CwFileEditor *editor, CwPreview *preview, GPtrArray *problems)
{
  CwReadEditor *self = CW_READ_EDITOR (editor);

  if (!self->had_columns && preview->output != NULL)
    gtk_widget_add_tick_callback (GTK_WIDGET (self->columns), share_out_room_cb, NULL, NULL);
  self->had_columns |= preview->output != NULL;
  self->table = preview->output;
  show_delimiter (self, preview);
  cw_widths_pane_refresh (self->widths_pane, preview->key_groups);
  cw_column_types_set_table (self->columns, self->node, self->table);
  if (self->table != NULL)
    explain_unreadable (self, problems);
  gtk_widget_set_visible (GTK_WIDGET (self->columns), self->table != NULL);
}

static void
cw_read_editor_show_contents (CwFileEditor *editor, const CwContents *contents)
{
  cw_offer_names (editor->settings, "sheet", _ ("First sheet"), contents->tables);
  cw_offer_names (editor->settings, "table", _ ("Not set"), contents->tables);
  cw_offer_names (editor->settings, "schema", _ ("Automatic"), contents->schemas);
}

/* A table and a query rule each other out. */
static void
stored_cb (CwReadEditor *self, const char *key)
{
  const CwReadOptions *options = cw_read_node_get_options (self->node);

  if (g_str_equal (key, "header"))
    cw_follow_header (CW_FILE_EDITOR (self)->document, self->node);
  else if (options->table != NULL && options->query != NULL)
    g_object_set (self->node, g_str_equal (key, "query") ? "table" : "query", NULL, NULL);
}

static gboolean
cw_read_editor_reveal (CwFileEditor *editor, const CwPlace *place)
{
  CwReadEditor *self = CW_READ_EDITOR (editor);

  if (g_strcmp0 (place->setting, "types") != 0 || self->table == NULL)
    return FALSE;

  int column = place->field != NULL ? cw_schema_find (self->table->schema, place->field) : 0;
  cw_column_types_show_column (self->columns, MAX (column, 0), TRUE);
  return TRUE;
}

static void
cursor_moved_cb (CwReadEditor *self, CwGrid *grid)
{
  guint column;

  if (cw_grid_get_cursor (grid, NULL, &column))
    cw_column_types_show_column (self->columns, column, FALSE);
}

static void
cell_activated_cb (CwReadEditor *self, guint row, guint column)
{
  cw_column_types_show_column (self->columns, column, TRUE);
}

static void
column_selected_cb (CwReadEditor *self, guint column)
{
  CwGrid *grid = cw_file_view_get_grid (CW_FILE_EDITOR (self)->view);
  int misfit = cw_column_types_get_first_misfit (self->columns, column);

  if (misfit >= 0)
    cw_grid_set_cursor (grid, misfit, column);
  else
    cw_grid_scroll_to_columns (grid, column, 1);
  cw_column_types_show_column (self->columns, column, FALSE);
}

static gboolean
lines_output_cb (GtkSpinButton *spin)
{
  if (gtk_spin_button_get_value_as_int (spin) != LINES_UNSET)
    return FALSE;
  /* Translators: short for “automatic”, in place of a number of lines */
  gtk_editable_set_text (GTK_EDITABLE (spin), _ ("Auto"));
  return TRUE;
}

/* A step from off leads to the usual hundred years, and not to the year 1. */
static gboolean
year_output_cb (GtkSpinButton *spin)
{
  int year = gtk_spin_button_get_value_as_int (spin);

  if (year == 1)
    gtk_spin_button_set_value (spin, USUAL_FIRST_YEAR);
  else if (year == 0)
    /* Translators: in place of a year; there is room for about four letters */
    gtk_editable_set_text (GTK_EDITABLE (spin), _ ("Off"));
  return year <= 1;
}

static int
word_input_cb (GtkSpinButton *spin, double *value)
{
  gtk_spin_button_get_range (spin, value, NULL);
  return !g_ascii_isdigit (gtk_editable_get_text (GTK_EDITABLE (spin))[0]);
}

/* The lowest value of @key is shown as a word, and any word that is typed stands for it. */
static void
spell_lowest (CwSettings *settings, const char *key, gboolean (*output_cb) (GtkSpinButton *))
{
  GtkSpinButton *spin = cw_settings_get_control (settings, key);

  g_signal_connect (spin, "output", G_CALLBACK (output_cb), NULL);
  g_signal_connect (spin, "input", G_CALLBACK (word_input_cb), NULL);
  output_cb (spin);
}

static void
cw_read_editor_class_init (CwReadEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ((CwFileEditorClass *) klass)->show_preview = cw_read_editor_show_preview;
  ((CwFileEditorClass *) klass)->show_contents = cw_read_editor_show_contents;
  ((CwFileEditorClass *) klass)->reveal = cw_read_editor_reveal;

  g_type_ensure (CW_TYPE_COLUMN_TYPES);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               CW_RESOURCE_PATH "/editors/file/cw-read-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, CwReadEditor, columns);
  gtk_widget_class_bind_template_callback (widget_class, column_selected_cb);
}

static void
cw_read_editor_init (CwReadEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  CwGrid *grid = cw_file_view_get_grid (CW_FILE_EDITOR (self)->view);
  g_signal_connect_object (self->columns, "misfits-found", G_CALLBACK (cw_file_editor_refresh),
                           self, G_CONNECT_SWAPPED);
  cw_grid_set_cell_func (grid, mark_unreadable, grid);
  g_signal_connect_swapped (grid, "cursor-moved", G_CALLBACK (cursor_moved_cb), self);
  g_signal_connect_swapped (grid, "cell-activated", G_CALLBACK (cell_activated_cb), self);
}

GtkWidget *
cw_read_editor_new (CwDocument *document, CwReadNode *node)
{
  g_return_val_if_fail (CW_IS_DOCUMENT (document) && CW_IS_READ_NODE (node), NULL);

  CwReadEditor *self = g_object_new (CW_TYPE_READ_EDITOR, NULL);
  self->node = node;
  g_signal_connect_object (gtk_widget_get_parent (GTK_WIDGET (self->columns)),
                           "notify::max-position", G_CALLBACK (share_out_room_soon), self->columns,
                           G_CONNECT_SWAPPED);
  self->widths_pane = cw_widths_pane_new (document, node);
  gtk_box_prepend (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (CW_FILE_EDITOR (self)->view))),
                   GTK_WIDGET (self->widths_pane));
  cw_file_editor_start (CW_FILE_EDITOR (self), document, CW_NODE (node));
  CwSettings *settings = CW_FILE_EDITOR (self)->settings;
  g_signal_connect_object (settings, "stored", G_CALLBACK (stored_cb), self, G_CONNECT_SWAPPED);

  /* With no target, so that preparing the controls stores nothing. */
  cw_settings_set_target (settings, NULL);
  gtk_spin_button_set_range (cw_settings_get_control (settings, "first_year"), 0,
                             LATEST_FIRST_YEAR);
  spell_lowest (settings, "skip", lines_output_cb);
  spell_lowest (settings, "footer", lines_output_cb);
  spell_lowest (settings, "first_year", year_output_cb);
  cw_settings_set_target (settings, node);
  return GTK_WIDGET (self);
}
