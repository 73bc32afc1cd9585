#include "config.h"

#include <glib/gi18n-lib.h>

#include "io/cw-formats.h"
#include "project/cw-column-map.h"
#include "project/cw-enums.h"
#include "project/cw-project-private.h"

struct _CwReadNode
{
  CwNode parent_instance;
  CwReadOptions options;
  GVariant *types;
};

G_DEFINE_FINAL_TYPE (CwReadNode, cw_read_node, CW_TYPE_NODE)

static GType cw_short_rows_get_type (void);
G_DEFINE_ENUM_TYPE (CwShortRows, cw_short_rows, G_DEFINE_ENUM_VALUE (CW_SHORT_ROWS_CHECK, "check"),
                    G_DEFINE_ENUM_VALUE (CW_SHORT_ROWS_PAD, "pad"))

const CwReadOptions *
cw_read_node_get_options (CwReadNode *self)
{
  g_return_val_if_fail (CW_IS_READ_NODE (self), NULL);
  return &self->options;
}

guint
cw_read_node_get_n_types (CwReadNode *self)
{
  g_return_val_if_fail (CW_IS_READ_NODE (self), 0);
  return cw_column_map_size (self->types);
}

const char *
cw_read_node_get_type_at (CwReadNode *self, guint index, CwValueType *type)
{
  g_return_val_if_fail (CW_IS_READ_NODE (self), NULL);
  return cw_column_map_get_at (self->types, index, (int *) type);
}

void
cw_read_node_set_column_type (CwReadNode *self, const CwSchema *schema, guint column,
                              CwValueType type)
{
  g_return_if_fail (CW_IS_READ_NODE (self) && column < schema->n_columns);
  cw_column_map_set (self, "types", schema, schema->columns[column].name,
                     type != CW_VALUE_UNSET ? g_variant_new_int32 (type) : NULL);
}

#define OPTION(member, kind) #member, kind, G_STRUCT_OFFSET(CwReadNode, options.member)

static void
cw_read_node_class_init (CwReadNodeClass *klass)
{
  static const char *const decimal_marks[] = { ".", ",", NULL };
  static const CwValueLabel escape_labels[] = { { "quote", N_ ("Doubled") },
                                                { "backslash", N_ ("After a backslash") },
                                                { NULL } };
  static const CwValueLabel blank_rows_labels[] = { { "drop", N_ ("Leave out") },
                                                    { "keep", N_ ("Keep") },
                                                    { NULL } };
  static const CwValueLabel short_rows_labels[] = { { "check", N_ ("Stop if in doubt") },
                                                    { "pad", N_ ("End in empty cells") },
                                                    { NULL } };
  static const CwValueLabel date_order_labels[] = { { "dmy", N_ ("Day, month, year") },
                                                    { "mdy", N_ ("Month, day, year") },
                                                    { "ymd", N_ ("Year, month, day") },
                                                    { NULL } };
  const CwKey keys[] = {
    { OPTION (path, CW_KEY_TEXT), CW_KEY_PICKED | CW_KEY_PATH, .label = N_ ("File") },
    { OPTION (format, CW_KEY_TEXT), CW_KEY_PICKED,
      .choices = (const char *const *) cw_formats_list_names (), .label = N_ ("Format"),
      .groups = CW_KEYS_FILE },
    { OPTION (sheet, CW_KEY_TEXT), CW_KEY_PICKED, .label = N_ ("Sheet"), .groups = CW_KEYS_SHEETS },
    { OPTION (pattern, CW_KEY_TEXT), .default_text = CW_DEFAULT_PATTERN,
      .label = N_ ("Files to Read"), .groups = CW_KEYS_FOLDER },
    { OPTION (source_column, CW_KEY_TEXT), .label = N_ ("Column for the File Name"),
      .groups = CW_KEYS_FOLDER },
    { OPTION (schema, CW_KEY_TEXT), CW_KEY_PICKED, .label = N_ ("Schema"),
      .groups = CW_KEYS_SERVER },
    { OPTION (table, CW_KEY_TEXT), CW_KEY_PICKED, .label = N_ ("Table"),
      .groups = CW_KEYS_DATABASE },
    { OPTION (query, CW_KEY_TEXT), .label = N_ ("Query"), .groups = CW_KEYS_DATABASE },
    { OPTION (encoding, CW_KEY_TEXT), .default_text = "UTF-8", .label = N_ ("Encoding"),
      .groups = CW_KEYS_TEXT },
    { OPTION (delimiter, CW_KEY_TEXT), CW_KEY_KEEPS_EMPTY | CW_KEY_PICKED,
      .label = N_ ("Delimiter"), .groups = CW_KEYS_CSV },
    { OPTION (widths, CW_KEY_TEXT), CW_KEY_WIDTHS, .label = N_ ("Widths"),
      .groups = CW_KEYS_WIDTHS },
    { OPTION (quotes, CW_KEY_BOOLEAN), .default_number = TRUE, .label = N_ ("Quotes"),
      .groups = CW_KEYS_CSV },
    { OPTION (escape, CW_KEY_ENUM), .enum_type = CW_TYPE_ESCAPE, .value_labels = escape_labels,
      .label = N_ ("Quotes Inside Cells"), .groups = CW_KEYS_CSV },
    { OPTION (header, CW_KEY_BOOLEAN), .default_number = TRUE, .label = N_ ("Header"),
      .groups = CW_KEYS_LINES },
    { OPTION (skip, CW_KEY_INT), .default_number = -1, .label = N_ ("Lines to Skip"),
      .groups = CW_KEYS_LINES },
    { OPTION (under_header, CW_KEY_INT), .label = N_ ("Lines Under the Header"),
      .groups = CW_KEYS_LINES },
    { OPTION (under_header_starts, CW_KEY_TEXT), .label = N_ ("Labels Start With"),
      .groups = CW_KEYS_LINES },
    { OPTION (footer, CW_KEY_INT), .default_number = -1, .label = N_ ("Footer Lines"),
      .groups = CW_KEYS_LINES },
    { OPTION (footer_starts, CW_KEY_TEXT), .label = N_ ("Footer Starts With"),
      .groups = CW_KEYS_LINES },
    { OPTION (comment, CW_KEY_TEXT), .label = N_ ("Comment Mark"), .groups = CW_KEYS_LINES },
    { OPTION (blank_rows, CW_KEY_ENUM), .enum_type = CW_TYPE_BLANK_ROWS,
      .value_labels = blank_rows_labels, .label = N_ ("Blank Rows"), .groups = CW_KEYS_LINES },
    { OPTION (short_rows, CW_KEY_ENUM), .enum_type = cw_short_rows_get_type (),
      .value_labels = short_rows_labels, .label = N_ ("Short Rows"), .groups = CW_KEYS_CSV },
    { OPTION (decimal, CW_KEY_TEXT), CW_KEY_PICKED, .default_text = ".", .choices = decimal_marks,
      .label = N_ ("Decimal Mark") },
    { OPTION (thousands, CW_KEY_TEXT), CW_KEY_PICKED, .label = N_ ("Thousands Mark") },
    { OPTION (date_order, CW_KEY_ENUM), .enum_type = CW_TYPE_DATE_ORDER,
      .value_labels = date_order_labels, .label = N_ ("Date Order") },
    { OPTION (first_year, CW_KEY_INT), .label = N_ ("Two-Digit Years From") },
    { OPTION (serial_dates, CW_KEY_BOOLEAN), .label = N_ ("Dates as Day Numbers") },
    { OPTION (language, CW_KEY_TEXT), CW_KEY_PICKED, .label = N_ ("Language of Months") },
    { "types", CW_KEY_COLUMNS, G_STRUCT_OFFSET (CwReadNode, types), .enum_type = CW_TYPE_VALUE_TYPE,
      .label = N_ ("Columns") },
  };
  cw_part_class_install_keys (klass, keys, G_N_ELEMENTS (keys));

  CwNodeClass *node_class = CW_NODE_CLASS (klass);
  node_class->kind = "read";
  node_class->title = NC_ ("node", "Read");
  node_class->has_output = TRUE;
  node_class->path_offset = G_STRUCT_OFFSET (CwReadNode, options.path);
}

static void
cw_read_node_init (CwReadNode *self)
{
}
