#include "plan/cw-type-setting.h"

#include "match/cw-match-kind.h"
#include "plan/cw-demand.h"
#include "project/cw-column-map.h"
#include "project/cw-graph.h"

typedef struct
{
  CwField *field;   /* (nullable): that makes the column */
  CwReadNode *node; /* (nullable): or else that reads it, under this name: */
  const char *column;
  CwValueType type; /* that it declares */
} Setting;

static Setting find (CwProject *project, CwNode *node, const char *column);

static CwValueType
find_declared_type (CwReadNode *node, const char *column)
{
  CwValueType type;
  for (guint i = 0; i < cw_read_node_get_n_types (node); i++)
    if (cw_same_name (cw_read_node_get_type_at (node, i, &type), column))
      return type;
  return CW_VALUE_UNSET;
}

static const char *
undo_renaming (CwReplaceNode *node, const char *column)
{
  GVariant *renames = cw_replace_node_get_columns (node);
  for (guint i = 0; i < cw_column_map_size (renames); i++)
    {
      const char *new_name, *name = cw_name_map_get_at (renames, i, &new_name);
      if (cw_same_name (new_name, column))
        return name;
    }
  return column;
}

/* Returns: (nullable): the column of the field's table that it copies to @column */
static const char *
find_info (CwReplaceNode *node, const CwFieldOptions *field, const char *column)
{
  CwPort *port = cw_field_find_port (field, node);
  for (guint i = 0; port != NULL && i < cw_port_get_n_usages (port); i++)
    {
      CwUsage usage;
      const char *name = cw_port_get_usage_at (port, i, &usage);
      g_autofree char *added = cw_info_column_name (field, name);
      if (usage == CW_USAGE_INFO && cw_same_name (added, column))
        return name;
    }
  return NULL;
}

/* Returns whether @options, those of one column of @field, make @column. */
static gboolean
find_in_field (CwProject *project, CwField *field, const CwFieldOptions *options,
               const char *column, Setting *setting)
{
  CwNode *node = CW_NODE (cw_part_get_owner (CW_PART (field)));
  CwNode *input = cw_project_get_source (project, node, CW_DATA_PORT);
  const char *info = find_info (CW_REPLACE_NODE (node), options, column);
  g_autofree char *added = cw_added_column_name (options);
  if (info != NULL)
    {
      *setting =
          find (project, cw_project_get_source (project, node, (int) options->table - 1), info);
      return TRUE;
    }

  /* Only the data could tell whether it lacks the column, but a declared one is surely there. */
  *setting = (Setting){ field, .type = options->pad_zeros > 0 ? CW_VALUE_TEXT : options->new_type };
  if (cw_field_may_be_new (options) && options->output_name == NULL &&
      cw_same_name (options->name, column) && find (project, input, column).type == CW_VALUE_UNSET)
    return TRUE;
  if (options->method == CW_METHOD_NONE ||
      !cw_same_name (options->output == CW_OUTPUT_ADD ? added : options->name, column))
    return FALSE;
  if (setting->type == CW_VALUE_UNSET)
    setting->type = find (project, input, options->name).type;
  return TRUE;
}

static Setting
find_in_replace (CwProject *project, CwReplaceNode *node, const char *column)
{
  column = undo_renaming (node, column);
  for (guint i = 0; i < cw_replace_node_get_n_fields (node); i++)
    {
      CwField *field = cw_replace_node_get_field (node, i);
      for (guint k = 0; k < cw_field_count_columns (cw_field_get_options (field)); k++)
        {
          const CwFieldOptions own = cw_field_for_column (cw_field_get_options (field), k);
          Setting setting;
          if (find_in_field (project, field, &own, column, &setting))
            return setting;
        }
    }
  return find (project, cw_project_get_source (project, CW_NODE (node), CW_DATA_PORT), column);
}

static Setting
find (CwProject *project, CwNode *node, const char *column)
{
  if (CW_IS_REPLACE_NODE (node))
    return find_in_replace (project, CW_REPLACE_NODE (node), column);
  if (!CW_IS_READ_NODE (node))
    return (Setting){ .type = CW_VALUE_UNSET };
  return (Setting){ NULL, CW_READ_NODE (node), column,
                    find_declared_type (CW_READ_NODE (node), column) };
}

const char *
cw_type_setting_find_key (CwProject *project, CwNode *node, const char *column)
{
  Setting setting = find (project, node, column);
  if (setting.type == CW_VALUE_TEXT)
    return NULL;
  return setting.field != NULL ? "new_type" : "types";
}

void
cw_type_setting_set (CwProject *project, CwNode *node, const char *column, CwValueType type)
{
  Setting setting = find (project, node, column);
  if (setting.field != NULL)
    g_object_set (setting.field, "new-type", type, NULL);
  else if (setting.node != NULL)
    cw_column_map_set (setting.node, "types", NULL, setting.column, g_variant_new_int32 (type));
}
