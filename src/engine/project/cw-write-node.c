#include "config.h"

#include <glib/gi18n-lib.h>

#include "project/cw-enums.h"
#include "project/cw-project-private.h"

struct _CwWriteNode
{
  CwNode parent_instance;
  CwWriteOptions options;
};

G_DEFINE_FINAL_TYPE (CwWriteNode, cw_write_node, CW_TYPE_NODE)

const CwWriteOptions *
cw_write_node_get_options (CwWriteNode *self)
{
  g_return_val_if_fail (CW_IS_WRITE_NODE (self), NULL);
  return &self->options;
}

static const char *
cw_write_node_get_path (CwNode *node)
{
  return CW_WRITE_NODE (node)->options.path;
}

#define OPTION(member, kind) #member, kind, G_STRUCT_OFFSET(CwWriteNode, options.member)

static void
cw_write_node_class_init (CwWriteNodeClass *klass)
{
  static const CwValueLabel mode_labels[] = { { "create", N_ ("Stop the run") },
                                              { "replace", N_ ("Replace its rows") },
                                              { "append", N_ ("Add to its rows") },
                                              { NULL } };
  const CwKey keys[] = {
    { OPTION (path, CW_KEY_TEXT), CW_KEY_PICKED | CW_KEY_PATH, .label = N_ ("File") },
    { OPTION (name, CW_KEY_TEXT), .label = N_ ("Name of Each File") },
    { OPTION (format, CW_KEY_ENUM), .enum_type = CW_TYPE_FORMAT, .label = N_ ("Format") },
    { OPTION (schema, CW_KEY_TEXT), .label = N_ ("Schema") },
    { OPTION (table, CW_KEY_TEXT), .label = N_ ("Table") },
    { OPTION (mode, CW_KEY_ENUM), .enum_type = CW_TYPE_WRITE_MODE, .value_labels = mode_labels,
      .label = N_ ("If the Table Exists") },
    { OPTION (encoding, CW_KEY_TEXT), .label = N_ ("Encoding") },
    { OPTION (bom, CW_KEY_ENUM), .enum_type = CW_TYPE_BOM, .label = N_ ("Byte-Order Mark") },
    { OPTION (delimiter, CW_KEY_TEXT), CW_KEY_KEEPS_EMPTY | CW_KEY_PICKED,
      .label = N_ ("Delimiter") },
    { OPTION (protect_formulas, CW_KEY_ENUM), .enum_type = CW_TYPE_PROTECT,
      .label = N_ ("Protect Formulas") },
    { OPTION (allow_old_values, CW_KEY_BOOLEAN), .label = N_ ("Allow Old Values") },
  };
  cw_node_class_install_input (klass);
  cw_part_class_install_keys (klass, keys, G_N_ELEMENTS (keys));

  CwNodeClass *node_class = CW_NODE_CLASS (klass);
  node_class->kind = "write";
  node_class->title = NC_ ("node", "Write");
  node_class->get_path = cw_write_node_get_path;
}

static void
cw_write_node_init (CwWriteNode *self)
{
}
