#include "config.h"

#include "project/cw-port.h"

#include <glib/gi18n-lib.h>

#include "project/cw-column-map.h"
#include "project/cw-enums.h"
#include "project/cw-part-private.h"

struct _CwPort
{
  CwPart parent_instance;
  char *input;
  GVariant *usage;
};

G_DEFINE_FINAL_TYPE (CwPort, cw_port, CW_TYPE_PART)

const char *
cw_port_get_input (CwPort *self)
{
  g_return_val_if_fail (CW_IS_PORT (self), NULL);
  return self->input;
}

guint
cw_port_get_n_usages (CwPort *self)
{
  g_return_val_if_fail (CW_IS_PORT (self), 0);
  return cw_column_map_size (self->usage);
}

const char *
cw_port_get_usage_at (CwPort *self, guint index, CwUsage *usage)
{
  g_return_val_if_fail (CW_IS_PORT (self), NULL);
  return cw_column_map_get_at (self->usage, index, (int *) usage);
}

/* Returns: the earlier column whose header @column repeats, or -1 */
static int
find_repeated (const CwSchema *schema, guint column)
{
  const char *label = schema->columns[column].label;
  int first = *label != '\0' ? cw_schema_find (schema, label) : -1;
  return first < (int) column ? first : -1;
}

/* The usage of a column that has no entry: a repeat of a column of tests holds tests too. */
static CwUsage
get_implied_usage (CwPort *self, const CwSchema *schema, guint column)
{
  int first = find_repeated (schema, column);
  return first >= 0 && cw_port_get_column_usage (self, schema, first) == CW_USAGE_WHEN
             ? CW_USAGE_WHEN
             : CW_USAGE_NONE;
}

CwUsage
cw_port_get_column_usage (CwPort *self, const CwSchema *schema, guint column)
{
  g_return_val_if_fail (CW_IS_PORT (self), CW_USAGE_NONE);
  int usage = CW_USAGE_NONE,
      index = cw_column_map_find (self->usage, schema, schema->columns[column].name);
  if (index < 0)
    return get_implied_usage (self, schema, column);
  cw_column_map_get_at (self->usage, index, &usage);
  return usage;
}

void
cw_port_set_column_usage (CwPort *self, const CwSchema *schema, guint column, CwUsage usage)
{
  g_return_if_fail (CW_IS_PORT (self) && column < schema->n_columns);
  gboolean needs_entry =
      usage != CW_USAGE_NONE || get_implied_usage (self, schema, column) != usage;
  cw_column_map_set (self, "usage", schema, schema->columns[column].name,
                     needs_entry ? g_variant_new_int32 (usage) : NULL);
}

void
cw_port_set_usages (CwPort *self, const CwSchema *schema, const CwUsage *usages)
{
  g_return_if_fail (CW_IS_PORT (self));
  GVariantBuilder entries = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{si}"));
  for (guint i = 0; i < schema->n_columns; i++)
    {
      int first = find_repeated (schema, i);
      if (usages[i] != CW_USAGE_NONE || (first >= 0 && usages[first] == CW_USAGE_WHEN))
        g_variant_builder_add (&entries, "{si}", schema->columns[i].name, usages[i]);
    }
  g_object_set (self, "usage", g_variant_builder_end (&entries), NULL);
}

static void
cw_port_class_init (CwPortClass *klass)
{
  static const CwValueLabel usage_labels[] = { { "none", N_ ("Not used") },
                                               { "value", N_ ("Value") },
                                               { "regex", N_ ("Pattern") },
                                               { "low", N_ ("Low") },
                                               { "high", N_ ("High") },
                                               { "wildcard", N_ ("Wildcard") },
                                               { "when", N_ ("Condition") },
                                               { "valid_from", N_ ("Valid from") },
                                               { "valid_until", N_ ("Valid until") },
                                               { "same_as", N_ ("Same as") },
                                               { "share", N_ ("Share") },
                                               { "replace", N_ ("New value") },
                                               { "info", N_ ("Info") },
                                               { "key", N_ ("Key") },
                                               { "field", N_ ("Field name") },
                                               { NULL } };
  const CwKey keys[] = {
    { "input", CW_KEY_TEXT, G_STRUCT_OFFSET (CwPort, input), CW_KEY_PICKED },
    { "usage", CW_KEY_COLUMNS, G_STRUCT_OFFSET (CwPort, usage), .enum_type = CW_TYPE_USAGE,
      .value_labels = usage_labels, .label = N_ ("Usage Types") },
  };
  cw_part_class_install_keys (klass, keys, G_N_ELEMENTS (keys));
}

static void
cw_port_init (CwPort *self)
{
}
