/* The type of a field's new values, and their spelling in the data's file. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/cw-recoder-private.h"
#include "table/cw-value-notation.h"

/* Where the point is in a number of the project file; NULL in any other text. */
static const char *
find_point (CwText text)
{
  CwValue value;
  const char *point = memchr (text.data, '.', text.len);
  return point != NULL && cw_value_parse_plain (text, CW_VALUE_REAL, &CW_NOTATION_PLAIN, &value)
             ? point
             : NULL;
}

/* A copy of @text, from the project file, with @decimal for its decimal mark. */
static CwText
respell (CwArena *arena, CwText text, char decimal)
{
  CwText copy = cw_arena_copy (arena, text);
  char *point = decimal != '.' ? (char *) find_point (copy) : NULL;
  if (point != NULL)
    *point = decimal;
  return copy;
}

static gboolean
reads_as (CwText text, CwValueType type, const CwNotation *notation)
{
  CwValue value;
  return type == CW_VALUE_TEXT || cw_text_is_null (text, TRUE) ||
         cw_value_parse_plain (text, type, notation, &value);
}

/* Whether a new value of the project file is of @type once it is respelled. */
static gboolean
setting_fits (CwText text, CwValueType type, const CwNotation *notation)
{
  return reads_as (text, type, find_point (text) != NULL ? &CW_NOTATION_PLAIN : notation);
}

/* A table's new value is written as it stands, so 1.500 must not turn into 1500 on the way. */
static gboolean
changes_meaning (const CwRules *rules, CwText text, CwValueType type)
{
  const CwNotation *own = &rules->table->schema->notation, *data = &rules->data_notation;
  CwValue meant, read;
  return !cw_notation_equal (own, data) && cw_value_parse_plain (text, type, own, &meant) &&
         cw_value_parse (text, type, data, &read) && meant != read;
}

static gint32
search_for_misfit (const CwMatcher *matcher, CwValueType type)
{
  const CwRules *rules = &matcher->rules;
  guint32 first = CW_NONE;
  for (guint i = 0; i < rules->n_tried; i++)
    {
      guint32 row = rules->tried[i];
      CwText text = cw_column_get (rules->new_values, row);
      if (row > first || (rules->varies != NULL && rules->varies[row]))
        continue;
      if (rules->source->manual ? !setting_fits (text, type, &rules->data_notation)
                                : !reads_as (text, type, &rules->data_notation) ||
                                      changes_meaning (rules, text, type))
        first = row;
    }
  return first;
}

/* The first row whose new value is not of @type, or CW_NONE. */
static gint32
find_misfit (CwMatcher *matcher, CwValueType type)
{
  if (type == CW_VALUE_TEXT || matcher->rules.new_values == NULL)
    return CW_NONE;
  if (g_atomic_int_get (&matcher->misfits[type]) == 0)
    g_atomic_int_set (&matcher->misfits[type], search_for_misfit (matcher, type) + 2);
  return g_atomic_int_get (&matcher->misfits[type]) - 2;
}

static char *
describe_misfit (CwText text, CwValueType type)
{
  g_autofree char *shown = cw_text_excerpt (text);
  const char *formats[] = {
    [CW_VALUE_INTEGER] = _ (
        "The new value “%s” is not a whole number as the data’s file writes them. Correct it, or change “%s”."),
    [CW_VALUE_REAL] = _ (
        "The new value “%s” is not a number as the data’s file writes them. Correct it, or change “%s”."),
    [CW_VALUE_DATE] = _ (
        "The new value “%s” is not a date as the data’s file writes them. Correct it, or change “%s”."),
    [CW_VALUE_TIME] = _ ("The new value “%s” is not a time of day. Correct it, or change “%s”."),
    [CW_VALUE_BOOLEAN] = _ ("The new value “%s” is not a boolean. Correct it, or change “%s”."),
  };
  return g_strdup_printf (formats[type], shown, cw_key_label ("new_type"));
}

static gboolean
check_setting (const CwRecoder *recoder, const char *setting, const char *text, CwValueType type,
               GError **error)
{
  if (setting_fits (cw_text (text), type, &recoder->notation))
    return TRUE;
  g_autofree char *why = describe_misfit (cw_text (text), type);
  return cw_fail (error, CW_ERROR_RULE, setting, "%s", why);
}

static gboolean
check_new_values (const CwRecoder *recoder, const CwFieldOptions *options, CwValueType type,
                  GError **error)
{
  gboolean one_value = recoder->replaces_parts && options->replace_with != NULL;
  for (guint s = 0; s < recoder->n_stages && !one_value; s++)
    {
      CwMatcher *matcher = recoder->stages[s].matcher;
      gint32 row = find_misfit (matcher, type);
      if (row == CW_NONE)
        continue;
      g_autofree char *why = describe_misfit (cw_column_get (matcher->rules.new_values, row), type);
      return cw_rules_fail (&matcher->rules, row, CW_ERROR_RULE, "replace", error, "%s", why);
    }
  if (one_value && !check_setting (recoder, "replace_with", options->replace_with, type, error))
    return FALSE;
  return recoder->other != CW_OTHER_VALUE ||
         check_setting (recoder, "other_value", options->other_value, type, error);
}

static gboolean
is_padded (CwText text)
{
  gsize at = text.len > 0 && (text.data[0] == '-' || text.data[0] == '+');
  return at + 1 < text.len && text.data[at] == '0' && g_ascii_isdigit (text.data[at + 1]);
}

/* Whether some new value is a code such as 02134, which as a number would lose its zeros. */
static gboolean
has_padded_value (const CwRecoder *recoder, const CwFieldOptions *options)
{
  for (guint s = 0; s < recoder->n_stages; s++)
    {
      const CwRules *rules = &recoder->stages[s].matcher->rules;
      for (guint i = 0; rules->new_values != NULL && i < rules->n_tried; i++)
        if (is_padded (cw_column_get (rules->new_values, rules->tried[i])))
          return TRUE;
    }
  return (recoder->other == CW_OTHER_VALUE || recoder->other == CW_OTHER_REGEX) &&
         is_padded (cw_text (options->other_value));
}

/* Whether the template of "other" gives a value of the field's type whenever the cell is one. */
static gboolean
template_keeps_type (const CwRecoder *recoder, const char *text)
{
  static const char *const whole_cell[] = { "$0", "$1", "${0}", "${1}", NULL };
  return recoder->other != CW_OTHER_REGEX || text == NULL || g_strv_contains (whole_cell, text) ||
         reads_as (cw_text (text), recoder->type, &recoder->notation);
}

static CwColumn *
respell_column (const CwColumn *column, char decimal)
{
  g_auto (CwArena) scratch = { 0 };
  CwColumn *respelled = cw_column_new ();
  for (guint row = 0; row < column->n_rows; row++)
    cw_column_append (respelled, respell (&scratch, cw_column_get (column, row), decimal), FALSE);
  return respelled;
}

gboolean
cw_recoder_settle_new_values (CwRecoder *recoder, const CwFieldOptions *options, GError **error)
{
  gboolean declared = options->new_type != CW_VALUE_UNSET;
  CwValueType wanted = declared ? options->new_type : recoder->type;
  gboolean fits = check_new_values (recoder, options, wanted, declared ? error : NULL);
  if (declared && !fits)
    return FALSE;
  fits &= !cw_value_type_is_number (wanted) || !has_padded_value (recoder, options);
  recoder->new_type = declared || (fits && template_keeps_type (recoder, options->other_value))
                          ? wanted
                          : CW_VALUE_TEXT;
  recoder->checks_results = declared && wanted != CW_VALUE_TEXT && recoder->other == CW_OTHER_REGEX;

  /* A number keeps the data's mark even if some other rule's word makes the result text. */
  char decimal = cw_value_type_is_number (wanted) ? recoder->notation.decimal : '.';
  recoder->own_decimal = decimal;
  for (guint s = 0; s < recoder->n_stages; s++)
    {
      CwStage *stage = &recoder->stages[s];
      CwColumn *column = stage->matcher->rules.new_values;
      recoder->checks_results |= declared && wanted != CW_VALUE_TEXT && stage->matcher->makes_text;
      if (column != NULL)
        stage->new_values = stage->matcher == recoder->manual && decimal != '.'
                                ? respell_column (column, decimal)
                                : cw_column_ref (column);
    }
  if (recoder->other == CW_OTHER_VALUE || recoder->other == CW_OTHER_REGEX)
    recoder->other_value = respell (&recoder->texts, cw_text (options->other_value), decimal);
  if (recoder->replaces_parts && options->replace_with != NULL)
    recoder->replace_with = respell (&recoder->texts, cw_text (options->replace_with), decimal);
  return TRUE;
}

gboolean
cw_recoder_check_result (const CwRecoder *recoder, gint32 rule, CwText value, GError **error)
{
  const CwStage *stage = cw_recoder_get_stage (recoder, rule);
  gboolean is_new = rule >= 0 ? !recoder->replaces_parts && stage->new_values != NULL
                              : rule != CW_RULE_KEPT_EMPTY && recoder->other == CW_OTHER_REGEX;
  if (!is_new || reads_as (value, recoder->new_type, &recoder->notation))
    return TRUE;

  g_autofree char *why = describe_misfit (value, recoder->new_type);
  if (rule < 0)
    return cw_fail (error, CW_ERROR_DATA, "other_value", "%s", why);
  return cw_rules_fail (&stage->matcher->rules, rule - stage->first_rule, CW_ERROR_DATA, "replace",
                        error, "%s", why);
}
