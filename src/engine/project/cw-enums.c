#include "project/cw-enums.h"

#include "cw-key-labels.h"

G_DEFINE_ENUM_TYPE (CwValueType, cw_value_type, G_DEFINE_ENUM_VALUE (CW_VALUE_UNSET, "unset"),
                    G_DEFINE_ENUM_VALUE (CW_VALUE_TEXT, "text"),
                    G_DEFINE_ENUM_VALUE (CW_VALUE_INTEGER, "integer"),
                    G_DEFINE_ENUM_VALUE (CW_VALUE_REAL, "real"),
                    G_DEFINE_ENUM_VALUE (CW_VALUE_DATE, "date"),
                    G_DEFINE_ENUM_VALUE (CW_VALUE_BOOLEAN, "boolean"),
                    G_DEFINE_ENUM_VALUE (CW_VALUE_TIME, "time"))

G_DEFINE_ENUM_TYPE (CwDateOrder, cw_date_order, G_DEFINE_ENUM_VALUE (CW_DATE_ORDER_NONE, "none"),
                    G_DEFINE_ENUM_VALUE (CW_DATE_ORDER_DMY, "dmy"),
                    G_DEFINE_ENUM_VALUE (CW_DATE_ORDER_MDY, "mdy"),
                    G_DEFINE_ENUM_VALUE (CW_DATE_ORDER_YMD, "ymd"))

G_DEFINE_ENUM_TYPE (CwBom, cw_bom, G_DEFINE_ENUM_VALUE (CW_BOM_AS_READ, "unset"),
                    G_DEFINE_ENUM_VALUE (CW_BOM_YES, "true"),
                    G_DEFINE_ENUM_VALUE (CW_BOM_NO, "false"))

G_DEFINE_ENUM_TYPE (CwProtect, cw_protect, G_DEFINE_ENUM_VALUE (CW_PROTECT_WRITTEN, "unset"),
                    G_DEFINE_ENUM_VALUE (CW_PROTECT_ALL, "true"),
                    G_DEFINE_ENUM_VALUE (CW_PROTECT_NONE, "false"))

G_DEFINE_ENUM_TYPE (
    CwUsage, cw_usage, G_DEFINE_ENUM_VALUE (CW_USAGE_NONE, "none"),
    G_DEFINE_ENUM_VALUE (CW_USAGE_VALUE, "value"), G_DEFINE_ENUM_VALUE (CW_USAGE_REGEX, "regex"),
    G_DEFINE_ENUM_VALUE (CW_USAGE_LOW, "low"), G_DEFINE_ENUM_VALUE (CW_USAGE_HIGH, "high"),
    G_DEFINE_ENUM_VALUE (CW_USAGE_WILDCARD, "wildcard"),
    G_DEFINE_ENUM_VALUE (CW_USAGE_WHEN, "when"),
    G_DEFINE_ENUM_VALUE (CW_USAGE_VALID_FROM, "valid_from"),
    G_DEFINE_ENUM_VALUE (CW_USAGE_VALID_UNTIL, "valid_until"),
    G_DEFINE_ENUM_VALUE (CW_USAGE_SAME_AS, "same_as"),
    G_DEFINE_ENUM_VALUE (CW_USAGE_SHARE, "share"),
    G_DEFINE_ENUM_VALUE (CW_USAGE_REPLACE, "replace"), G_DEFINE_ENUM_VALUE (CW_USAGE_INFO, "info"),
    G_DEFINE_ENUM_VALUE (CW_USAGE_KEY, "key"), G_DEFINE_ENUM_VALUE (CW_USAGE_FIELD, "field"))

G_DEFINE_ENUM_TYPE (CwMethod, cw_method, G_DEFINE_ENUM_VALUE (CW_METHOD_NONE, "none"),
                    G_DEFINE_ENUM_VALUE (CW_METHOD_MANUAL, "manual"),
                    G_DEFINE_ENUM_VALUE (CW_METHOD_TABLE, "table"))

G_DEFINE_ENUM_TYPE (CwMatch, cw_match, G_DEFINE_ENUM_VALUE (CW_MATCH_VALUE, "value"),
                    G_DEFINE_ENUM_VALUE (CW_MATCH_WORDS, "words"),
                    G_DEFINE_ENUM_VALUE (CW_MATCH_RANGE, "range"),
                    G_DEFINE_ENUM_VALUE (CW_MATCH_CONTAINS, "contains"),
                    G_DEFINE_ENUM_VALUE (CW_MATCH_CONDITIONS, "conditions"))

G_DEFINE_ENUM_TYPE (CwScope, cw_scope, G_DEFINE_ENUM_VALUE (CW_SCOPE_ANYWHERE, "anywhere"),
                    G_DEFINE_ENUM_VALUE (CW_SCOPE_START, "start"),
                    G_DEFINE_ENUM_VALUE (CW_SCOPE_END, "end"))

G_DEFINE_ENUM_TYPE (CwOther, cw_other, G_DEFINE_ENUM_VALUE (CW_OTHER_KEEP, "keep"),
                    G_DEFINE_ENUM_VALUE (CW_OTHER_EMPTY, "empty"),
                    G_DEFINE_ENUM_VALUE (CW_OTHER_VALUE, "value"),
                    G_DEFINE_ENUM_VALUE (CW_OTHER_REGEX, "regex"),
                    G_DEFINE_ENUM_VALUE (CW_OTHER_STOP, "stop"))

G_DEFINE_ENUM_TYPE (CwUnreadable, cw_unreadable, G_DEFINE_ENUM_VALUE (CW_UNREADABLE_STOP, "stop"),
                    G_DEFINE_ENUM_VALUE (CW_UNREADABLE_OTHER, "other"))

G_DEFINE_ENUM_TYPE (CwOutput, cw_output, G_DEFINE_ENUM_VALUE (CW_OUTPUT_REPLACE, "replace"),
                    G_DEFINE_ENUM_VALUE (CW_OUTPUT_ADD, "add"))

G_DEFINE_ENUM_TYPE (CwLetterCase, cw_letter_case, G_DEFINE_ENUM_VALUE (CW_CASE_KEEP, "keep"),
                    G_DEFINE_ENUM_VALUE (CW_CASE_UPPER, "upper"),
                    G_DEFINE_ENUM_VALUE (CW_CASE_LOWER, "lower"),
                    G_DEFINE_ENUM_VALUE (CW_CASE_TITLE, "title"))

G_DEFINE_ENUM_TYPE (CwBlankRows, cw_blank_rows, G_DEFINE_ENUM_VALUE (CW_BLANK_ROWS_DROP, "drop"),
                    G_DEFINE_ENUM_VALUE (CW_BLANK_ROWS_KEEP, "keep"))

G_DEFINE_ENUM_TYPE (CwEscape, cw_escape, G_DEFINE_ENUM_VALUE (CW_ESCAPE_QUOTE, "quote"),
                    G_DEFINE_ENUM_VALUE (CW_ESCAPE_BACKSLASH, "backslash"))

G_DEFINE_ENUM_TYPE (CwWriteMode, cw_write_mode,
                    G_DEFINE_ENUM_VALUE (CW_WRITE_MODE_CREATE, "create"),
                    G_DEFINE_ENUM_VALUE (CW_WRITE_MODE_REPLACE, "replace"),
                    G_DEFINE_ENUM_VALUE (CW_WRITE_MODE_APPEND, "append"))

G_DEFINE_ENUM_TYPE (CwSeveral, cw_several, G_DEFINE_ENUM_VALUE (CW_SEVERAL_FIRST, "first"),
                    G_DEFINE_ENUM_VALUE (CW_SEVERAL_JOIN, "join"),
                    G_DEFINE_ENUM_VALUE (CW_SEVERAL_STOP, "stop"),
                    G_DEFINE_ENUM_VALUE (CW_SEVERAL_LARGEST, "largest"),
                    G_DEFINE_ENUM_VALUE (CW_SEVERAL_SPLIT, "split"))

const char *
cw_enum_to_nick (GType type, int value)
{
  g_autoptr (GEnumClass) values = g_type_class_ref (type);
  const GEnumValue *found = g_enum_get_value (values, value);
  return found != NULL ? found->value_nick : NULL;
}

gboolean
cw_enum_from_nick (GType type, const char *nick, int *value)
{
  g_autoptr (GEnumClass) values = g_type_class_ref (type);
  const GEnumValue *found = g_enum_get_value_by_nick (values, nick);
  if (found != NULL)
    *value = found->value;
  return found != NULL;
}

gboolean
cw_enum_is_truth (GType type)
{
  int value;
  return G_TYPE_IS_ENUM (type) && cw_enum_from_nick (type, "true", &value);
}

const char *
cw_usage_label (CwUsage usage)
{
  return cw_key_value_label ("usage", cw_enum_to_nick (CW_TYPE_USAGE, usage));
}
