#include "config.h"

#include <glib/gi18n-lib.h>

#include "project/cw-project-private.h"

struct _CwReplaceNode
{
  CwNode parent_instance;
  GPtrArray *ports;
  GVariant *columns;
  GVariant *measures;

  /* Only ever grows, so that undo finds each field, and what is bound to it, where it was. */
  GPtrArray *fields;
  GPtrArray *listed; /* those that are not blank; NULL until asked for after an edit */
};

G_DEFINE_FINAL_TYPE (CwReplaceNode, cw_replace_node, CW_TYPE_NODE)

guint
cw_replace_node_get_n_ports (CwReplaceNode *self)
{
  g_return_val_if_fail (CW_IS_REPLACE_NODE (self), 0);
  return self->ports->len;
}

CwPort *
cw_replace_node_get_port (CwReplaceNode *self, guint index)
{
  g_return_val_if_fail (index < cw_replace_node_get_n_ports (self), NULL);
  return self->ports->pdata[index];
}

CwPort *
cw_replace_node_add_port (CwReplaceNode *self)
{
  g_return_val_if_fail (CW_IS_REPLACE_NODE (self), NULL);
  g_autoptr (CwPort) port = g_object_new (CW_TYPE_PORT, NULL);
  cw_part_insert_child (CW_PART (self), self->ports, self->ports->len, CW_PART (port));
  return port;
}

CwPort *
cw_replace_node_find_port (CwReplaceNode *self, guint number)
{
  return number > 0 && number <= self->ports->len ? self->ports->pdata[number - 1] : NULL;
}

guint
cw_port_get_number (CwPort *port)
{
  CwPart *node = port != NULL ? cw_part_get_owner (CW_PART (port)) : NULL;
  guint index;
  return node != NULL && g_ptr_array_find (CW_REPLACE_NODE (node)->ports, port, &index) ? index + 1
                                                                                        : 0;
}

static guint
renumber (guint port, guint removed)
{
  return port == removed ? 0 : port - (port > removed);
}

void
cw_replace_node_remove_port (CwReplaceNode *self, guint index)
{
  g_return_if_fail (index < cw_replace_node_get_n_ports (self));
  for (guint i = 0; i < self->fields->len; i++)
    {
      CwField *field = self->fields->pdata[i];
      const CwFieldOptions *options = cw_field_get_options (field);
      g_object_set (field, "table", renumber (options->table, index + 1), "corrections",
                    renumber (options->corrections, index + 1), NULL);
    }
  cw_part_remove_child (CW_PART (self), self->ports, index);
}

static GPtrArray *
get_listed (CwReplaceNode *self)
{
  if (self->listed != NULL)
    return self->listed;
  self->listed = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < self->fields->len; i++)
    if (!cw_field_is_blank (self->fields->pdata[i]))
      g_ptr_array_add (self->listed, g_object_ref (self->fields->pdata[i]));
  return self->listed;
}

guint
cw_replace_node_get_n_fields (CwReplaceNode *self)
{
  g_return_val_if_fail (CW_IS_REPLACE_NODE (self), 0);
  return get_listed (self)->len;
}

CwField *
cw_replace_node_get_field (CwReplaceNode *self, guint index)
{
  g_return_val_if_fail (index < cw_replace_node_get_n_fields (self), NULL);
  return get_listed (self)->pdata[index];
}

static CwField *
find_among (GPtrArray *fields, const CwSchema *schema, guint column)
{
  for (guint i = 0; i < fields->len; i++)
    {
      const CwFieldOptions *options = cw_field_get_options (fields->pdata[i]);
      for (guint k = 0; k < cw_field_count_columns (options); k++)
        if (cw_schema_find (schema, cw_field_name_column (options, k)) == (int) column)
          return fields->pdata[i];
    }
  return NULL;
}

CwField *
cw_replace_node_find_field (CwReplaceNode *self, const CwSchema *schema, guint column)
{
  g_return_val_if_fail (CW_IS_REPLACE_NODE (self), NULL);
  CwField *field = find_among (get_listed (self), schema, column);
  return field != NULL ? field : find_among (self->fields, schema, column);
}

CwField *
cw_node_find_field (CwNode *node, const char *name)
{
  if (!CW_IS_REPLACE_NODE (node) || name == NULL)
    return NULL;

  GPtrArray *fields = get_listed (CW_REPLACE_NODE (node));
  g_autoptr (CwSchema) names = cw_schema_new ("", CW_NOTATION_PLAIN);
  g_autoptr (GPtrArray) owners = g_ptr_array_new ();
  for (guint i = 0; i < fields->len; i++)
    {
      const CwFieldOptions *options = cw_field_get_options (fields->pdata[i]);
      for (guint k = 0; k < cw_field_count_columns (options); k++)
        {
          cw_schema_add (names, cw_field_name_column (options, k), NULL, CW_VALUE_TEXT);
          g_ptr_array_add (owners, fields->pdata[i]);
        }
    }
  int found = cw_schema_find (names, name);
  return found >= 0 ? owners->pdata[found] : NULL;
}

void
cw_replace_node_append_field (CwReplaceNode *self, CwField *field)
{
  cw_part_set_owner (CW_PART (field), CW_PART (self));
  g_ptr_array_add (self->fields, g_object_ref (field));
  g_clear_pointer (&self->listed, g_ptr_array_unref);
}

CwField *
cw_replace_node_ensure_field (CwReplaceNode *self, const CwSchema *schema, guint column)
{
  g_return_val_if_fail (CW_IS_REPLACE_NODE (self) && column < schema->n_columns, NULL);
  CwField *found = cw_replace_node_find_field (self, schema, column);
  return found != NULL ? found : cw_replace_node_ensure_named (self, schema->columns[column].name);
}

CwField *
cw_replace_node_ensure_named (CwReplaceNode *self, const char *name)
{
  g_return_val_if_fail (CW_IS_REPLACE_NODE (self) && name != NULL, NULL);
  for (guint i = 0; i < self->fields->len; i++)
    if (g_str_equal (cw_field_get_options (self->fields->pdata[i])->name, name))
      return self->fields->pdata[i];
  g_autoptr (CwField) field = cw_field_new (name);
  cw_replace_node_append_field (self, field);
  return field;
}

void
cw_replace_node_remove_field (CwReplaceNode *self, CwField *field)
{
  g_return_if_fail (cw_part_get_owner (CW_PART (field)) == CW_PART (self));
  g_autoptr (CwField) blank = cw_field_new ("");
  cw_part_copy_keys (CW_PART (field), CW_PART (blank), NULL);
}

GVariant *
cw_replace_node_get_columns (CwReplaceNode *self)
{
  g_return_val_if_fail (CW_IS_REPLACE_NODE (self), NULL);
  return self->columns;
}

GVariant *
cw_replace_node_get_measures (CwReplaceNode *self)
{
  g_return_val_if_fail (CW_IS_REPLACE_NODE (self), NULL);
  return self->measures;
}

static int
cw_replace_node_count_tables (CwNode *node)
{
  return (int) cw_replace_node_get_n_ports (CW_REPLACE_NODE (node));
}

static void
cw_replace_node_copy_children (CwNode *copy, CwNode *node)
{
  CwReplaceNode *from = CW_REPLACE_NODE (node), *to = CW_REPLACE_NODE (copy);
  for (guint i = 0; i < cw_replace_node_get_n_ports (from); i++)
    cw_part_copy_keys (CW_PART (cw_replace_node_add_port (to)),
                       CW_PART (cw_replace_node_get_port (from, i)), NULL);
  for (guint i = 0; i < cw_replace_node_get_n_fields (from); i++)
    {
      CwField *original = cw_replace_node_get_field (from, i);
      g_autoptr (CwField) field = cw_field_new (cw_field_get_options (original)->name);
      cw_part_copy_keys (CW_PART (field), CW_PART (original), NULL);
      cw_replace_node_append_field (to, field);
    }
}

static void
cw_replace_node_edited (CwPart *part, const CwEdit *edit)
{
  if (CW_IS_FIELD (edit->part))
    g_clear_pointer (&CW_REPLACE_NODE (part)->listed, g_ptr_array_unref);
}

static void
cw_replace_node_finalize (GObject *object)
{
  CwReplaceNode *self = CW_REPLACE_NODE (object);
  cw_part_list_free (self->ports);
  cw_part_list_free (self->fields);
  g_clear_pointer (&self->listed, g_ptr_array_unref);
  G_OBJECT_CLASS (cw_replace_node_parent_class)->finalize (object);
}

static void
cw_replace_node_class_init (CwReplaceNodeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cw_replace_node_finalize;
  CW_PART_CLASS (klass)->edited = cw_replace_node_edited;

  CwNodeClass *node_class = CW_NODE_CLASS (klass);
  node_class->kind = "replace";
  node_class->title = NC_ ("node", "Replace");
  node_class->has_output = TRUE;
  node_class->count_tables = cw_replace_node_count_tables;
  node_class->copy_children = cw_replace_node_copy_children;

  const CwKey keys[] = {
    { "columns", CW_KEY_NAMES, G_STRUCT_OFFSET (CwReplaceNode, columns),
      .label = N_ ("Output Columns") },
    { "measures", CW_KEY_LIST, G_STRUCT_OFFSET (CwReplaceNode, measures), .label = N_ ("Amounts") },
  };
  cw_node_class_install_input (klass);
  cw_part_class_install_keys (klass, keys, G_N_ELEMENTS (keys));
}

static void
cw_replace_node_init (CwReplaceNode *self)
{
  self->ports = g_ptr_array_new_with_free_func (g_object_unref);
  self->fields = g_ptr_array_new_with_free_func (g_object_unref);
}

void
cw_replace_node_set_summed (CwReplaceNode *self, const char *name, gboolean summed)
{
  GVariant *list = cw_replace_node_get_measures (self);
  g_autofree const char **old = list != NULL ? g_variant_get_strv (list, NULL) : NULL;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (guint i = 0; old != NULL && old[i] != NULL; i++)
    if (!g_str_equal (old[i], name))
      g_ptr_array_add (names, (gpointer) old[i]);
  if (summed)
    g_ptr_array_add (names, (gpointer) name);
  g_object_set (
      self, "measures",
      names->len > 0 ? g_variant_new_strv ((const char **) names->pdata, names->len) : NULL, NULL);
}
