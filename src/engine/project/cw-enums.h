#pragma once

#include <glib-object.h>

#include "io/cw-file-options.h"
#include "match/cw-field-options.h"
#include "match/cw-rule-table.h"

/* The nicks are the project file's values. "unset" (CW_VALUE_UNSET,
 * CW_BOM_AS_READ, CW_PROTECT_WRITTEN) stands for a key that is left out. */
#define CW_TYPE_VALUE_TYPE (cw_value_type_get_type ())
#define CW_TYPE_DATE_ORDER (cw_date_order_get_type ())
#define CW_TYPE_BOM (cw_bom_get_type ())
#define CW_TYPE_PROTECT (cw_protect_get_type ())
#define CW_TYPE_USAGE (cw_usage_get_type ())
#define CW_TYPE_METHOD (cw_method_get_type ())
#define CW_TYPE_MATCH (cw_match_get_type ())
#define CW_TYPE_SCOPE (cw_scope_get_type ())
#define CW_TYPE_OTHER (cw_other_get_type ())
#define CW_TYPE_UNREADABLE (cw_unreadable_get_type ())
#define CW_TYPE_OUTPUT (cw_output_get_type ())
#define CW_TYPE_BLANK_ROWS (cw_blank_rows_get_type ())
#define CW_TYPE_ESCAPE (cw_escape_get_type ())
#define CW_TYPE_WRITE_MODE (cw_write_mode_get_type ())
#define CW_TYPE_LETTER_CASE (cw_letter_case_get_type ())
#define CW_TYPE_SEVERAL (cw_several_get_type ())

GType cw_value_type_get_type (void);
GType cw_date_order_get_type (void);
GType cw_bom_get_type (void);
GType cw_protect_get_type (void);
GType cw_usage_get_type (void);
GType cw_method_get_type (void);
GType cw_match_get_type (void);
GType cw_scope_get_type (void);
GType cw_other_get_type (void);
GType cw_unreadable_get_type (void);
GType cw_output_get_type (void);
GType cw_blank_rows_get_type (void);
GType cw_escape_get_type (void);
GType cw_write_mode_get_type (void);
GType cw_letter_case_get_type (void);
GType cw_several_get_type (void);

/* Returns: (transfer none) (nullable) */
const char *cw_enum_to_nick (GType type, int value);
gboolean cw_enum_from_nick (GType type, const char *nick, int *value);

/* As cw_key_value_label() gives it. */
const char *cw_usage_label (CwUsage usage);

/* Whether @type, which may be 0, is written as true or false, or else left out. */
gboolean cw_enum_is_truth (GType type);
