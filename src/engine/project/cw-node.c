#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "io/bytes/cw-address.h"
#include "project/cw-graph.h"
#include "project/cw-project-private.h"

typedef struct
{
  char *id;
  char *title;
  GVariant *position;
  char *input;
} CwNodePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (CwNode, cw_node, CW_TYPE_PART)

GType
cw_node_type_from_name (const char *name)
{
  const GType types[] = { CW_TYPE_READ_NODE, CW_TYPE_REPLACE_NODE, CW_TYPE_WRITE_NODE };
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_strcmp0 (cw_node_type_get_name (types[i]), name) == 0)
      return types[i];
  return G_TYPE_INVALID;
}

const char *
cw_node_type_get_name (GType type)
{
  /* A class of a static type lives as long as the program. */
  return CW_NODE_CLASS (g_type_class_ref (type))->kind;
}

static CwNodePrivate *
private_of (CwNode *self)
{
  return cw_node_get_instance_private (self);
}

const char *
cw_node_get_id (CwNode *self)
{
  g_return_val_if_fail (CW_IS_NODE (self), NULL);
  return private_of (self)->id;
}

const char *
cw_node_get_input (CwNode *self)
{
  g_return_val_if_fail (CW_IS_NODE (self), NULL);
  return private_of (self)->input;
}

const char *
cw_node_get_kind (CwNode *self)
{
  g_return_val_if_fail (CW_IS_NODE (self), NULL);
  return CW_NODE_GET_CLASS (self)->kind;
}

gboolean
cw_node_has_input (CwNode *self)
{
  g_return_val_if_fail (CW_IS_NODE (self), FALSE);
  return CW_NODE_GET_CLASS (self)->has_input;
}

gboolean
cw_node_has_output (CwNode *self)
{
  g_return_val_if_fail (CW_IS_NODE (self), FALSE);
  return CW_NODE_GET_CLASS (self)->has_output;
}

gboolean
cw_node_takes_tables (CwNode *self)
{
  g_return_val_if_fail (CW_IS_NODE (self), FALSE);
  return CW_NODE_GET_CLASS (self)->count_tables != NULL;
}

int
cw_node_count_tables (CwNode *self)
{
  return cw_node_takes_tables (self) ? CW_NODE_GET_CLASS (self)->count_tables (self) : 0;
}

gboolean
cw_node_takes_path (CwNode *self)
{
  g_return_val_if_fail (CW_IS_NODE (self), FALSE);
  return CW_NODE_GET_CLASS (self)->path_offset != 0;
}

const char *
cw_node_get_path (CwNode *self)
{
  return cw_node_takes_path (self)
             ? G_STRUCT_MEMBER (char *, self, CW_NODE_GET_CLASS (self)->path_offset)
             : NULL;
}

const char *
cw_node_get_read_path (CwNode *self)
{
  return cw_node_has_output (self) ? cw_node_get_path (self) : NULL;
}

const char *
cw_node_get_written_path (CwNode *self)
{
  return cw_node_has_input (self) ? cw_node_get_path (self) : NULL;
}

const char *
cw_node_get_port_input (CwNode *self, int port)
{
  if (port < 0)
    return cw_node_get_input (self);
  return cw_port_get_input (cw_replace_node_get_port (CW_REPLACE_NODE (self), port));
}

char *
cw_node_dup_display_name (CwNode *self)
{
  g_return_val_if_fail (CW_IS_NODE (self), NULL);

  if (private_of (self)->title != NULL)
    return g_strdup (private_of (self)->title);

  const char *path = cw_node_get_path (self);
  char *table = NULL;
  if (path != NULL)
    g_object_get (self, "table", &table, NULL);
  if (table != NULL)
    return table;
  if (cw_node_get_read_path (self) != NULL &&
      cw_read_node_get_options (CW_READ_NODE (self))->sheet != NULL)
    return g_strdup (cw_read_node_get_options (CW_READ_NODE (self))->sheet);
  if (cw_node_get_written_path (self) != NULL &&
      cw_write_node_get_options (CW_WRITE_NODE (self))->name != NULL)
    return cw_project_dup_output_name (CW_PROJECT (cw_part_get_owner (CW_PART (self))), self);
  if (path != NULL && !cw_path_is_address (path))
    return g_filename_display_basename (path);
  return g_strdup (g_dpgettext2 (GETTEXT_PACKAGE, "node", CW_NODE_GET_CLASS (self)->title));
}

gboolean
cw_node_get_position (CwNode *self, double *x, double *y)
{
  *x = *y = 0;
  g_return_val_if_fail (CW_IS_NODE (self), FALSE);
  if (private_of (self)->position != NULL)
    g_variant_get (private_of (self)->position, "(dd)", x, y);
  return private_of (self)->position != NULL;
}

/* Whole numbers read well in a diff; adding 0 turns -0 into 0. */
static double
tidy_coordinate (double value)
{
  return round (CLAMP (value, -CW_MAX_COORDINATE, CW_MAX_COORDINATE)) + 0.0;
}

void
cw_node_set_position (CwNode *self, double x, double y)
{
  g_return_if_fail (CW_IS_NODE (self) && !isnan (x) && !isnan (y));
  g_object_set (self, "position", g_variant_new ("(dd)", tidy_coordinate (x), tidy_coordinate (y)),
                NULL);
}

CwNode *
cw_node_copy (CwNode *self, const char *id)
{
  CwNode *copy = g_object_new (G_OBJECT_TYPE (self), "id", id, NULL);
  cw_part_copy_keys (CW_PART (copy), CW_PART (self), NULL);
  if (CW_NODE_GET_CLASS (self)->copy_children != NULL)
    CW_NODE_GET_CLASS (self)->copy_children (copy, self);
  return copy;
}

void
cw_node_class_install_input (gpointer node_class)
{
  const CwKey key = { "input", CW_KEY_TEXT, G_PRIVATE_OFFSET (CwNode, input), CW_KEY_PICKED };
  cw_part_class_install_keys (node_class, &key, 1);
  CW_NODE_CLASS (node_class)->has_input = TRUE;
}

static void
cw_node_class_init (CwNodeClass *klass)
{
  const CwKey keys[] = {
    { "id", CW_KEY_TEXT, G_PRIVATE_OFFSET (CwNode, id), CW_KEY_IDENTITY },
    { "title", CW_KEY_TEXT, G_PRIVATE_OFFSET (CwNode, title), CW_KEY_COSMETIC,
      .label = N_ ("Title") },
    { "position", CW_KEY_POSITION, G_PRIVATE_OFFSET (CwNode, position), CW_KEY_COSMETIC },
  };
  cw_part_class_install_keys (klass, keys, G_N_ELEMENTS (keys));
}

static void
cw_node_init (CwNode *self)
{
}
