#include "config.h"

#include "editors/replace/settings/cw-table-rows.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "editors/replace/cw-method-menu.h"
#include "project/cw-column-map.h"
#include "suggest/cw-usage-advice.h"
#include "widgets/cw-search-row.h"
#include "widgets/cw-widget-util.h"

typedef struct
{
  CwSchema *schema; /* of the table, borrowed from the preview */
  guint column;
} Key;

struct _CwTableRows
{
  GObject parent_instance;

  /* These belong to the form that owns this. */
  CwReplaceContext *context;
  AdwComboRow *corrections;
  AdwComboRow *valid_column;
  AdwPreferencesGroup *keys_group;
  GPtrArray *key_rows; /* those past the keys are hidden */

  GArray *keys;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (CwTableRows, cw_table_rows, G_TYPE_OBJECT)

static gboolean
holds_names (GtkStringList *list, const GPtrArray *names)
{
  if (list == NULL || g_list_model_get_n_items (G_LIST_MODEL (list)) != names->len)
    return FALSE;
  for (guint i = 0; i < names->len; i++)
    if (!g_str_equal (gtk_string_list_get_string (list, i), names->pdata[i]))
      return FALSE;
  return TRUE;
}

/* A new model would close the row's open list, so it keeps one that is still true. */
static void
show_choices (AdwComboRow *row, const GPtrArray *names, guint selected)
{
  if (!holds_names (GTK_STRING_LIST (adw_combo_row_get_model (row)), names))
    {
      g_autoptr (GtkStringList) list = gtk_string_list_new (NULL);
      for (guint i = 0; i < names->len; i++)
        gtk_string_list_append (list, names->pdata[i]);
      adw_combo_row_set_model (row, G_LIST_MODEL (list));
    }
  adw_combo_row_set_selected (row, selected);
}

/* "None" comes first, for a @column of -1. @schema is (nullable). */
static void
show_columns (AdwComboRow *row, const CwSchema *schema, int column)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_ptr_array_add (names, (char *) C_ ("column", "None"));
  for (guint i = 0; schema != NULL && i < schema->n_columns; i++)
    g_ptr_array_add (names, schema->columns[i].name);
  show_choices (row, names, column + 1);
}

static const CwFieldOptions *
get_options (CwTableRows *self)
{
  return cw_field_get_options (self->context->field);
}

static void
show_corrections (CwTableRows *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  guint n_ports = cw_replace_node_get_n_ports (self->context->node);
  g_ptr_array_add (names, g_strdup (C_ ("table", "None")));
  for (guint number = 1; number <= n_ports; number++)
    g_ptr_array_add (names, cw_method_choice_label (self->context, (int) number));
  guint number = get_options (self)->corrections;
  show_choices (self->corrections, names, number <= n_ports ? number : 0);
}

static void
corrections_chosen_cb (CwTableRows *self)
{
  if (self->updating)
    return;
  g_autoptr (GPtrArray) fields = g_ptr_array_ref (self->context->selection);
  guint number = adw_combo_row_get_selected (self->corrections);
  for (guint i = 0; i < fields->len; i++)
    g_object_set (fields->pdata[i], "corrections", number, NULL);
}

static void
show_valid_column (CwTableRows *self)
{
  guint number = get_options (self)->table;
  const CwTable *table = cw_replace_context_get_port_table (self->context, number);
  if (table == NULL || !gtk_widget_get_visible (GTK_WIDGET (self->valid_column)))
    return;
  g_autofree CwUsage *usages = cw_replace_context_dup_usages (self->context, number);
  int column = (int) table->schema->n_columns - 1;
  while (column >= 0 && usages[column] != CW_USAGE_REPLACE)
    column--;
  show_columns (self->valid_column, table->schema, column);
}

static void
valid_column_chosen_cb (CwTableRows *self)
{
  if (self->updating)
    return;
  guint number = get_options (self)->table;
  g_autofree CwUsage *usages = cw_replace_context_dup_usages (self->context, number);
  cw_suggest_dictionary_usages (cw_replace_context_get_port_table (self->context, number),
                                (int) adw_combo_row_get_selected (self->valid_column) - 1, usages);
  cw_replace_context_set_usages (self->context, number, usages);
}

static const char *
get_key_name (CwTableRows *self, guint index)
{
  const Key *key = &g_array_index (self->keys, Key, index);
  return key->schema->columns[key->column].name;
}

static void
list_keys (CwTableRows *self, CwRuleHome tab)
{
  guint number = cw_replace_context_get_port_number (self->context, tab), n = self->keys->len;
  const CwTable *table = cw_replace_context_get_port_table (self->context, number);
  if (table == NULL)
    return;
  g_autofree CwUsage *usages = cw_replace_context_dup_usages (self->context, number);
  /* A key that both tables have is one setting. */
  for (guint i = 0; i < n; i++)
    {
      int column = cw_schema_find (table->schema, get_key_name (self, i));
      if (column >= 0)
        usages[column] = CW_USAGE_NONE;
    }
  for (guint i = 0; i < table->schema->n_columns; i++)
    if (usages[i] == CW_USAGE_KEY || usages[i] == CW_USAGE_WHEN)
      g_array_append_vals (self->keys, &(Key){ table->schema, i }, 1);
}

static void
key_chosen_cb (CwTableRows *self, GParamSpec *pspec, AdwComboRow *row)
{
  guint index;
  if (self->updating || !g_ptr_array_find (self->key_rows, row, &index))
    return;
  const CwSchema *data = self->context->schema;
  Key key = g_array_index (self->keys, Key, index);
  int column = (int) adw_combo_row_get_selected (row) - 1;
  const char *name = column >= 0 && column != cw_schema_find (data, get_key_name (self, index))
                         ? data->columns[column].name
                         : NULL;
  g_autoptr (GPtrArray) fields = g_ptr_array_ref (self->context->selection);
  guint table = get_options (self)->table;
  for (guint i = 0; i < fields->len; i++)
    {
      const CwFieldOptions *options = cw_field_get_options (fields->pdata[i]);
      if (options->table == table)
        cw_column_map_set (fields->pdata[i], "keys", key.schema,
                           key.schema->columns[key.column].name,
                           name != NULL ? g_variant_new_string (name) : NULL);
    }
}

static void
show_keys (CwTableRows *self)
{
  const CwSchema *data = self->context->schema;
  g_array_set_size (self->keys, 0);
  if (data != NULL)
    {
      list_keys (self, CW_HOME_TABLE);
      list_keys (self, CW_HOME_CORRECTIONS);
    }
  while (self->key_rows->len < self->keys->len)
    {
      GtkWidget *row =
          g_object_new (CW_TYPE_SEARCH_ROW, "name", "keys", "use-markup", FALSE, "tooltip-text",
                        _ ("The column of the data that this one is compared with"), NULL);
      g_signal_connect_object (row, "notify::selected", G_CALLBACK (key_chosen_cb), self,
                               G_CONNECT_SWAPPED);
      adw_preferences_group_add (self->keys_group, row);
      g_ptr_array_add (self->key_rows, row);
    }

  gtk_widget_set_visible (GTK_WIDGET (self->keys_group), self->keys->len > 0);
  for (guint i = 0; i < self->key_rows->len; i++)
    gtk_widget_set_visible (self->key_rows->pdata[i], i < self->keys->len);
  for (guint i = 0; data != NULL && i < self->keys->len; i++)
    {
      const Key *key = &g_array_index (self->keys, Key, i);
      const char *name = cw_name_map_lookup (get_options (self)->keys, key->schema, key->column);
      adw_preferences_row_set_title (self->key_rows->pdata[i], get_key_name (self, i));
      show_columns (self->key_rows->pdata[i], data,
                    cw_schema_find (data, name != NULL ? name : get_key_name (self, i)));
    }
}

static void
cw_table_rows_finalize (GObject *object)
{
  CwTableRows *self = CW_TABLE_ROWS (object);
  g_ptr_array_unref (self->key_rows);
  g_array_unref (self->keys);
  G_OBJECT_CLASS (cw_table_rows_parent_class)->finalize (object);
}

static void
cw_table_rows_class_init (CwTableRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_table_rows_finalize;
}

static void
cw_table_rows_init (CwTableRows *self)
{
  self->key_rows = g_ptr_array_new ();
  self->keys = g_array_new (FALSE, FALSE, sizeof (Key));
}

CwTableRows *
cw_table_rows_new (CwReplaceContext *context, AdwComboRow *corrections, AdwComboRow *valid_column,
                   AdwPreferencesGroup *keys)
{
  CwTableRows *self = g_object_new (CW_TYPE_TABLE_ROWS, NULL);
  self->context = context;
  self->corrections = corrections;
  self->valid_column = valid_column;
  self->keys_group = keys;
  adw_preferences_group_set_title (keys, cw_key_label ("keys"));
  g_signal_connect_object (corrections, "notify::selected", G_CALLBACK (corrections_chosen_cb),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (valid_column, "notify::selected", G_CALLBACK (valid_column_chosen_cb),
                           self, G_CONNECT_SWAPPED);
  return self;
}

void
cw_table_rows_update (CwTableRows *self)
{
  self->updating = TRUE;
  show_corrections (self);
  show_valid_column (self);
  show_keys (self);
  self->updating = FALSE;
}

gboolean
cw_table_rows_reveal_keys (CwTableRows *self)
{
  guint i = 0;
  while (i < self->keys->len && adw_combo_row_get_selected (self->key_rows->pdata[i]) > 0)
    i++;
  if (self->keys->len > 0)
    cw_widget_reveal (self->key_rows->pdata[i % self->keys->len]);
  return self->keys->len > 0;
}
