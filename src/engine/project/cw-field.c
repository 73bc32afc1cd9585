#include "config.h"

#include "project/cw-field.h"

#include <glib/gi18n-lib.h>

#include "project/cw-enums.h"
#include "project/cw-part-private.h"

struct _CwField
{
  CwPart parent_instance;
  CwFieldOptions options;
  CwTable *rules;
  CwTable *not_same;
  GVariant *tested;
};

G_DEFINE_FINAL_TYPE (CwField, cw_field, CW_TYPE_PART)

CwField *
cw_field_new (const char *name)
{
  g_return_val_if_fail (name != NULL, NULL);
  return g_object_new (CW_TYPE_FIELD, "name", name, NULL);
}

const CwFieldOptions *
cw_field_get_options (CwField *self)
{
  g_return_val_if_fail (CW_IS_FIELD (self), NULL);
  return &self->options;
}

gboolean
cw_field_has_column (CwField *self, const char *name)
{
  g_return_val_if_fail (CW_IS_FIELD (self), FALSE);
  for (guint i = 0; name != NULL && i < cw_field_count_columns (&self->options); i++)
    if (cw_same_name (cw_field_name_column (&self->options, i), name))
      return TRUE;
  return FALSE;
}

CwTable *
cw_field_get_rules (CwField *self)
{
  g_return_val_if_fail (CW_IS_FIELD (self), NULL);
  return self->rules;
}

void
cw_field_set_rules (CwField *self, CwTable *rules)
{
  g_return_if_fail (CW_IS_FIELD (self));
  g_return_if_fail (rules == NULL || rules->schema->n_columns == CW_MANUAL_N_COLUMNS);
  g_object_set (self, "rules", rules, NULL);
}

CwTable *
cw_field_get_not_same (CwField *self)
{
  g_return_val_if_fail (CW_IS_FIELD (self), NULL);
  return self->not_same;
}

void
cw_field_refuse (CwField *self, const char *value, const char *same_as)
{
  g_return_if_fail (CW_IS_FIELD (self) && value != NULL && same_as != NULL);

  const guint first = CW_MANUAL_COLUMN (CW_USAGE_VALUE),
              second = CW_MANUAL_COLUMN (CW_USAGE_SAME_AS);
  for (guint row = 0; row < self->not_same->n_rows; row++)
    if (cw_text_equal (cw_table_get (self->not_same, row, first), cw_text (value)) &&
        cw_text_equal (cw_table_get (self->not_same, row, second), cw_text (same_as)))
      return;

  const char *cells[CW_MANUAL_N_COLUMNS] = { NULL };
  cells[first] = value;
  cells[second] = same_as;
  g_autoptr (CwTable) pair = cw_table_new_from_strings (cw_manual_schema (), cells, 1);
  g_autoptr (CwTable) pairs = cw_table_splice (self->not_same, self->not_same->n_rows, 0, pair);
  g_object_set (self, "not-same", pairs, NULL);
}

void
cw_field_copy_settings (CwField *self, CwField *from)
{
  g_return_if_fail (CW_IS_FIELD (self) && CW_IS_FIELD (from));
  cw_part_copy_keys (CW_PART (self), CW_PART (from),
                     (const char *const[]){ "also", "output_name", "not_same", NULL });
}

gboolean
cw_field_is_blank (CwField *self)
{
  g_return_val_if_fail (CW_IS_FIELD (self), TRUE);
  GPtrArray *keys = cw_part_get_keys (CW_PART (self));
  for (guint i = 0; i < keys->len; i++)
    {
      const CwKey *key = keys->pdata[i];
      if (!(key->flags & CW_KEY_IDENTITY) && !cw_part_key_is_default (CW_PART (self), key))
        return FALSE;
    }
  return TRUE;
}

#define OPTION(member, kind) #member, kind, G_STRUCT_OFFSET(CwField, options.member)

static void
cw_field_class_init (CwFieldClass *klass)
{
  static const CwValueLabel several_labels[] = {
    { "first", N_ ("Take the first") },  { "join", N_ ("Join them") },
    { "stop", N_ ("Stop the run") },     { "largest", N_ ("Take the largest share") },
    { "split", N_ ("Split by shares") }, { NULL }
  };
  static const CwValueLabel match_labels[] = { { "range", N_ ("Range") }, { NULL } };
  static const CwValueLabel unreadable_labels[] = { { "stop", N_ ("Stop the run") },
                                                    { "other", N_ ("Treat as other") },
                                                    { NULL } };
  static const CwValueLabel case_labels[] = { { "keep", N_ ("Unchanged") },
                                              { "upper", N_ ("UPPER CASE") },
                                              { "lower", N_ ("lower case") },
                                              { "title", N_ ("Title Case") },
                                              { NULL } };
  static const char *const pair_keys[] = { "value", "same_as", NULL };
  const CwKey keys[] = {
    { OPTION (name, CW_KEY_TEXT), CW_KEY_IDENTITY | CW_KEY_KEEPS_EMPTY },
    { OPTION (also, CW_KEY_LIST), .label = N_ ("Same rules for") },
    { OPTION (method, CW_KEY_ENUM), .enum_type = CW_TYPE_METHOD, .label = N_ ("Method") },
    { OPTION (table, CW_KEY_PORT), .label = N_ ("Table") },
    { OPTION (corrections, CW_KEY_PORT), .label = N_ ("Corrections") },
    { OPTION (keys, CW_KEY_NAMES), .label = N_ ("Keys") },
    { OPTION (rules_first, CW_KEY_BOOLEAN), .label = N_ ("Manual rules first") },
    { OPTION (match, CW_KEY_ENUM), .enum_type = CW_TYPE_MATCH, .value_labels = match_labels,
      .label = N_ ("Match") },
    { OPTION (case_sensitive, CW_KEY_BOOLEAN), .label = N_ ("Case-sensitive strings") },
    { OPTION (trim, CW_KEY_BOOLEAN), .default_number = TRUE, .label = N_ ("Ignore extra spaces") },
    { OPTION (ignore_accents, CW_KEY_BOOLEAN), .label = N_ ("Ignore accents") },
    { OPTION (ignore_punctuation, CW_KEY_BOOLEAN), .label = N_ ("Ignore punctuation") },
    { OPTION (literal, CW_KEY_BOOLEAN), .label = N_ ("Take rules literally") },
    { OPTION (separator, CW_KEY_TEXT), .label = N_ ("List separator") },
    { OPTION (several, CW_KEY_ENUM), .enum_type = CW_TYPE_SEVERAL, .value_labels = several_labels,
      .label = N_ ("Several rules fit") },
    { OPTION (join_with, CW_KEY_TEXT), CW_KEY_KEEPS_EMPTY, .default_text = CW_DEFAULT_JOIN_WITH,
      .label = N_ ("Join with") },
    { OPTION (normalize, CW_KEY_BOOLEAN), .label = N_ ("Shares are weights") },
    { OPTION (decimals, CW_KEY_INT), .default_number = CW_DEFAULT_DECIMALS,
      .label = N_ ("Decimal places") },
    { OPTION (precision, CW_KEY_TEXT), .default_text = "0", .label = N_ ("Precision") },
    { OPTION (in_place, CW_KEY_BOOLEAN), .label = N_ ("Patterns replace in place") },
    { OPTION (scope, CW_KEY_ENUM), .enum_type = CW_TYPE_SCOPE, .label = N_ ("Find terms") },
    { OPTION (delimiters, CW_KEY_TEXT), CW_KEY_KEEPS_EMPTY, .default_text = CW_DEFAULT_DELIMITERS,
      .label = N_ ("Delimiters") },
    { OPTION (whole_words, CW_KEY_BOOLEAN), .default_number = TRUE,
      .label = N_ ("Whole words only") },
    { OPTION (replace_with, CW_KEY_TEXT), CW_KEY_KEEPS_EMPTY,
      .label = N_ ("One new value for all terms") },
    { OPTION (exclude_high, CW_KEY_BOOLEAN), .label = N_ ("Exclude the high bound") },
    { OPTION (ignore_units, CW_KEY_BOOLEAN), .label = N_ ("Ignore units") },
    { OPTION (date_field, CW_KEY_TEXT), CW_KEY_PICKED, .label = N_ ("From column") },
    { OPTION (as_of, CW_KEY_TEXT), .label = N_ ("Fixed date") },
    { OPTION (other, CW_KEY_ENUM), .enum_type = CW_TYPE_OTHER, .label = N_ ("Replace other") },
    { OPTION (other_value, CW_KEY_TEXT), .label = N_ ("Value for other cells") },
    { OPTION (keep_empty, CW_KEY_BOOLEAN), .label = N_ ("Leave empty cells alone") },
    { OPTION (tidy_spaces, CW_KEY_BOOLEAN), .label = N_ ("Tidy spaces") },
    { OPTION (letter_case, CW_KEY_ENUM), .enum_type = CW_TYPE_LETTER_CASE,
      .value_labels = case_labels, .label = N_ ("Letter case") },
    { OPTION (pad_zeros, CW_KEY_INT), .label = N_ ("Pad with zeros") },
    { OPTION (unreadable, CW_KEY_ENUM), .enum_type = CW_TYPE_UNREADABLE,
      .value_labels = unreadable_labels, .label = N_ ("Wrong type") },
    { OPTION (new_type, CW_KEY_ENUM), .enum_type = CW_TYPE_VALUE_TYPE,
      .default_number = CW_VALUE_UNSET, .label = N_ ("Replacement type") },
    { OPTION (output, CW_KEY_ENUM), .enum_type = CW_TYPE_OUTPUT, .label = N_ ("Result") },
    { OPTION (output_name, CW_KEY_TEXT), .label = N_ ("Column name") },
    { OPTION (flag, CW_KEY_BOOLEAN), .label = N_ ("Add a flag column") },
    { "rules", CW_KEY_RULES, G_STRUCT_OFFSET (CwField, rules), .label = N_ ("Manual rules") },
    { "tested", CW_KEY_LIST, G_STRUCT_OFFSET (CwField, tested), CW_KEY_COSMETIC,
      .label = N_ ("Tested columns") },
    { "not_same", CW_KEY_RULES, G_STRUCT_OFFSET (CwField, not_same), CW_KEY_COSMETIC,
      .choices = pair_keys, .label = N_ ("Not the Same") },
  };
  cw_part_class_install_keys (klass, keys, G_N_ELEMENTS (keys));
}

static void
cw_field_init (CwField *self)
{
}
