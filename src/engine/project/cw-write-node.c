#include "config.h"

#include <glib/gi18n-lib.h>

#include "io/cw-formats.h"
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
    { OPTION (name, CW_KEY_TEXT), .label = N_ ("Name of Each File"), .groups = CW_KEYS_FOLDER },
    { OPTION (format, CW_KEY_TEXT), CW_KEY_PICKED,
      .choices = (const char *const *) cw_formats_list_names (), .label = N_ ("Format"),
      .groups = CW_KEYS_FILE },
    { OPTION (schema, CW_KEY_TEXT), .label = N_ ("Schema"), .groups = CW_KEYS_SERVER },
    { OPTION (table, CW_KEY_TEXT), .label = N_ ("Table"), .groups = CW_KEYS_DATABASE },
    { OPTION (mode, CW_KEY_ENUM), .enum_type = CW_TYPE_WRITE_MODE, .value_labels = mode_labels,
      .label = N_ ("If the Table Exists"), .groups = CW_KEYS_DATABASE },
    { OPTION (encoding, CW_KEY_TEXT), .label = N_ ("Encoding"), .groups = CW_KEYS_TEXT },
    { OPTION (bom, CW_KEY_ENUM), .enum_type = CW_TYPE_BOM, .label = N_ ("Byte-Order Mark"),
      .groups = CW_KEYS_TEXT },
    { OPTION (delimiter, CW_KEY_TEXT), CW_KEY_KEEPS_EMPTY | CW_KEY_PICKED,
      .label = N_ ("Delimiter"), .groups = CW_KEYS_CSV },
    { OPTION (protect_formulas, CW_KEY_ENUM), .enum_type = CW_TYPE_PROTECT,
      .label = N_ ("Protect Formulas"), .groups = CW_KEYS_CSV },
    { OPTION (allow_old_values, CW_KEY_BOOLEAN), .label = N_ ("Allow Old Values"),
      .groups = CW_KEYS_SHEETS },
  };
  cw_node_class_install_input (klass);
  cw_part_class_install_keys (klass, keys, G_N_ELEMENTS (keys));

  CwNodeClass *node_class = CW_NODE_CLASS (klass);
  node_class->kind = "write";
  node_class->title = NC_ ("node", "Write");
  node_class->path_offset = G_STRUCT_OFFSET (CwWriteNode, options.path);
}

static void
cw_write_node_init (CwWriteNode *self)
{
}
