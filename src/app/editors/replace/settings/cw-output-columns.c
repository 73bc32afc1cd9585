#include "config.h"

#include "editors/replace/settings/cw-output-columns.h"

#include <glib/gi18n-lib.h>

#include "project/cw-column-map.h"
#include "widgets/cw-column-search.h"
#include "widgets/cw-lazy-list.h"
#include "widgets/cw-widget-util.h"

struct _CwOutputColumns
{
  GtkBox parent_instance;

  CwColumnSearch *search;
  CwLazyList *list;
  CwReplaceContext *context;
  CwSchema *schema; /* the output's columns, then those that only the setting names */
  guint n_present;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (CwOutputColumns, cw_output_columns, GTK_TYPE_BOX)

static GVariant *
get_map (CwOutputColumns *self)
{
  return cw_replace_node_get_columns (self->context->node);
}

static guint
find_column (CwOutputColumns *self, GtkWidget *control)
{
  return cw_column_search_get_column (self->search,
                                      cw_lazy_list_get_position (self->list, control));
}

/* @new_name is NULL to keep the column as it is, and empty to leave it out. */
static void
store (CwOutputColumns *self, GtkWidget *control, const char *new_name)
{
  guint column = find_column (self, control);
  if (self->updating || column >= self->schema->n_columns)
    return;
  cw_column_map_set (self->context->node, "columns", self->schema,
                     self->schema->columns[column].name,
                     new_name != NULL ? g_variant_new_string (new_name) : NULL);
}

static void
kept_toggled_cb (CwOutputColumns *self, GtkCheckButton *check)
{
  guint column = find_column (self, GTK_WIDGET (check));
  store (self, GTK_WIDGET (check),
         gtk_check_button_get_active (check) || column >= self->n_present ? NULL : "");
}

static void
name_changed_cb (CwOutputColumns *self, GtkEditable *entry)
{
  const char *text = gtk_editable_get_text (entry);
  store (self, GTK_WIDGET (entry), *text != '\0' ? text : NULL);
}

static GtkWidget *
make_row (gpointer self)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", 6, NULL);
  GtkWidget *name = cw_line_new (NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", name, "hexpand", TRUE, NULL);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "name", "columns", "width-chars", 9,
                                   "max-width-chars", 9, "hexpand", FALSE, NULL);
  gtk_inscription_set_text_overflow (GTK_INSCRIPTION (name),
                                     GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE);
  gtk_widget_add_css_class (row, "output-column");
  gtk_box_append (GTK_BOX (row), check);
  gtk_box_append (GTK_BOX (row), entry);
  g_signal_connect_object (check, "toggled", G_CALLBACK (kept_toggled_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (entry, "changed", G_CALLBACK (name_changed_cb), self, G_CONNECT_SWAPPED);
  return row;
}

static void
bind_row (GtkWidget *row, guint position, gpointer data)
{
  CwOutputColumns *self = data;
  guint column = cw_column_search_get_column (self->search, position);
  GtkCheckButton *check = GTK_CHECK_BUTTON (gtk_widget_get_first_child (row));
  GtkEditable *entry = GTK_EDITABLE (gtk_widget_get_last_child (row));
  const char *name = self->schema->columns[column].name;
  const char *new_name = cw_name_map_lookup (get_map (self), self->schema, column);
  gboolean missing = column >= self->n_present, kept = new_name == NULL || *new_name != '\0';

  self->updating = TRUE;
  cw_line_set_text (gtk_check_button_get_child (check), cw_text (name));
  cw_widget_set_class (gtk_check_button_get_child (check), "error", missing);
  gtk_widget_set_tooltip_text (
      GTK_WIDGET (check), missing ? _ ("There is no such column. Untick it to forget it.") : name);
  gtk_check_button_set_active (check, kept || missing);
  if (!g_str_equal (gtk_editable_get_text (entry), new_name != NULL ? new_name : ""))
    gtk_editable_set_text (entry, new_name != NULL ? new_name : "");
  g_object_set (entry, "sensitive", kept, "placeholder-text",
                kept ? _ ("Same name") : _ ("Left out"), NULL);
  cw_widget_set_label (check, _ ("Keep %s"), name);
  cw_widget_set_label (entry, _ ("New name of %s"), name);
  self->updating = FALSE;
}

static void
fill_list (CwOutputColumns *self)
{
  cw_lazy_list_set_n_rows (self->list, cw_column_search_get_n_shown (self->search));
}

static void
context_changed_cb (CwOutputColumns *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  const CwPreview *preview = self->context->preview;
  g_clear_pointer (&self->schema, cw_schema_unref);
  self->schema = preview != NULL && preview->output != NULL
                     ? cw_schema_copy (preview->output->schema)
                     : cw_schema_new ("", CW_NOTATION_PLAIN);
  self->n_present = self->schema->n_columns;
  for (guint i = 0; self->n_present > 0 && i < cw_column_map_size (get_map (self)); i++)
    {
      const char *new_name, *name = cw_name_map_get_at (get_map (self), i, &new_name);
      if (cw_schema_find (self->schema, name) < 0)
        cw_schema_add (self->schema, name, NULL, CW_VALUE_TEXT);
    }
  cw_column_search_set_columns (self->search, self->schema, NULL);
  fill_list (self);
}

static void
cw_output_columns_dispose (GObject *object)
{
  CwOutputColumns *self = CW_OUTPUT_COLUMNS (object);
  G_OBJECT_CLASS (cw_output_columns_parent_class)->dispose (object);
  g_clear_pointer (&self->schema, cw_schema_unref);
}

static void
cw_output_columns_class_init (CwOutputColumnsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cw_output_columns_dispose;
}

static void
cw_output_columns_init (CwOutputColumns *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  self->search = g_object_new (CW_TYPE_COLUMN_SEARCH, NULL);
  g_signal_connect_object (self->search, "changed", G_CALLBACK (fill_list), self,
                           G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->search));
  self->list = g_object_new (CW_TYPE_LAZY_LIST, NULL);
  cw_lazy_list_set_funcs (self->list, make_row, bind_row, self);
  cw_widget_set_label (self->list, "%s", _ ("Output Columns"));
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "vexpand", TRUE,
                                "hscrollbar-policy", GTK_POLICY_EXTERNAL, NULL));
  g_signal_connect_after (self, "map", G_CALLBACK (context_changed_cb), NULL);
}

void
cw_output_columns_set_context (CwOutputColumns *self, CwReplaceContext *context)
{
  cw_replace_context_watch (context, &self->context, self, G_CALLBACK (context_changed_cb));
}
