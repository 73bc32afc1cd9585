#pragma once

#include "match/cw-field-options.h"
#include "project/cw-part.h"
#include "table/cw-table.h"

/* What a Replace node does to one column, or to each of a set. Its "name" never changes. */
#define CW_TYPE_FIELD (cw_field_get_type ())
G_DECLARE_FINAL_TYPE (CwField, cw_field, CW, FIELD, CwPart)

CwField *cw_field_new (const char *name);
const CwFieldOptions *cw_field_get_options (CwField *self);

/* Whether the (nullable) @name is the field's own or among its "also", in any case and spacing. */
gboolean cw_field_has_column (CwField *self, const char *name);

/* Returns: (transfer none): the manual rules, laid out as cw_manual_schema(); never NULL */
CwTable *cw_field_get_rules (CwField *self);
void cw_field_set_rules (CwField *self, CwTable *rules);

/* The pairs that are not to be suggested, as the same_as rules that the user has turned down.
 * Returns: (transfer none): laid out as cw_manual_schema(); never NULL */
CwTable *cw_field_get_not_same (CwField *self);

/* Adds a pair, unless it is there. */
void cw_field_refuse (CwField *self, const char *value, const char *same_as);

/* Copies everything but the name, also, output_name and not_same. */
void cw_field_copy_settings (CwField *self, CwField *from);

/* Whether every setting is at its default, and there are no rules. */
gboolean cw_field_is_blank (CwField *self);
