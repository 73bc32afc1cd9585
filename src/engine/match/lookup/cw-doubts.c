/* Finds rules that are probably mistakes, such as a spreadsheet's #N/A as a new value. */

#include "config.h"

#include "match/lookup/cw-doubts.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/cw-match-kind.h"
#include "match/cw-matcher-private.h"
#include "match/lookup/cw-comparisons.h"
#include "match/range/cw-text-bounds.h"
#include "table/cw-value-notation.h"
#include "table/cw-value-range.h"

/* One cell of a rule. */
typedef struct
{
  const CwRules *rules;
  const CwFieldOptions *options;
  guint row, column;
  CwText text; /* trimmed */
} Cell;

typedef gboolean (*Check) (const Cell *cell, GError **error);

void
cw_error_offer_literal (GError *error)
{
  g_autofree char *way_out = g_strdup_printf (
      _ ("If the rules are right as they are, turn on “%s”."), cw_key_label ("literal"));
  cw_error_append (error, way_out);
  cw_error_add_fix (error, _ ("Take Rules Literally"), "literal", NULL, "true");
}

/* In every language most are a word in capitals between # and ! or ?. The others are those for
 * "not available", and LibreOffice's numbered ones. */
static gboolean
is_spreadsheet_error (CwText text)
{
  if (text.len < 3 || text.len > 40 ||
      (text.data[0] != '#' && (text.len < 7 || text.data[text.len - 4] != ':')))
    return FALSE;
  g_autofree char *string = cw_text_dup (text);
  return g_regex_match_simple (
      "^(#[¡¿]?\\p{Lu}[\\p{Lu}/_.0]+[!?]|#(N/[ABD]|NV|I/T|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI|"
      "GETTING_DATA|Н/Д|Δ/Υ)|(Err|Fehler|Ошибка):5\\d\\d)$",
      string, 0, 0);
}

static gboolean
check_output (const Cell *cell, GError **error)
{
  /* A rule that maps an error value to itself is deliberate. */
  if (!is_spreadsheet_error (cell->text) ||
      cw_text_equal (cell->text,
                     cw_text_trim (cw_rules_get (cell->rules, cell->row, CW_USAGE_VALUE))))
    return TRUE;
  g_autofree char *where = cw_table_describe_place (cell->rules->table, cell->row, cell->column);
  g_autofree char *shown = cw_text_dup (cell->text);
  return cw_fail (
      error, CW_ERROR_RULE, NULL,
      /* Translators: a place such as "codes.csv, line 7", a text such as #N/A, and a column. */
      _ ("%s: “%s” in the column “%s” is a spreadsheet’s error, and would be written into the result. Correct that cell."),
      where, shown, cell->rules->table->schema->columns[cell->column].name);
}

static gboolean
check_item (const Cell *cell, GError **error)
{
  const CwRules *rules = cell->rules;
  const char *separator = cell->options->separator;
  CwValue value;
  if (cw_text (separator).len == 0 ||
      !cw_match_has_setting (cell->options, rules->type, "separator") ||
      memmem (cell->text.data, cell->text.len, separator, strlen (separator)) == NULL ||
      (rules->type != CW_VALUE_TEXT &&
       cw_value_parse (cell->text, rules->type, &rules->table->schema->notation, &value)))
    return TRUE;
  g_autofree char *shown = cw_text_excerpt (cell->text);
  return cw_rules_fail (
      rules, cell->row, CW_ERROR_RULE, "separator", error,
      _ ("“%s” can never match, because “%s” cuts the data’s cells at “%s”. Give each item a rule of its own."),
      shown, cw_key_label ("separator"), separator);
}

static gboolean
check_low (const Cell *cell, GError **error)
{
  const CwRules *rules = cell->rules;
  if (rules->type != CW_VALUE_TEXT || cw_rules_has (rules, cell->row, CW_USAGE_HIGH) ||
      !cw_prefix_looks_like_range (cell->text))
    return check_item (cell, error);
  g_autofree char *shown = cw_text_excerpt (cell->text);
  cw_rules_fail (
      rules, cell->row, CW_ERROR_RULE, "low", error,
      _ ("It holds only cells that start with “%s”. For a range, give it a low and a high bound."),
      shown);
  if (g_ascii_isdigit (*shown) &&
      cw_range_parse (cell->text, CW_VALUE_REAL, &rules->table->schema->notation, &(CwRange){ 0 }))
    {
      g_autofree char *advice = g_strdup_printf (_ ("If the column holds numbers, say so in “%s”."),
                                                 cw_key_label ("types"));
      cw_error_append (*error, advice);
      cw_error_add_fix (*error, _ ("Read as Numbers"), "types", NULL, "real");
    }
  return FALSE;
}

/* A table's 1,500 that its own settings do not read would miss the data's 1500. */
static gboolean
check_value (const Cell *cell, GError **error)
{
  const CwRules *rules = cell->rules;
  const CwNotation *own = &rules->table->schema->notation;
  CwNotation others[CW_MOST_NOTATIONS];
  CwValue value;
  if (!check_item (cell, error))
    return FALSE;
  if (rules->type == CW_VALUE_TEXT || rules->source->manual ||
      cw_value_parse (cell->text, rules->type, own, &value))
    return TRUE;
  for (guint i = 0, n = cw_notation_list_others (own, rules->type, others); i < n; i++)
    if (!others[i].serial_dates && cw_value_parse (cell->text, rules->type, &others[i], &value))
      return cw_rules_refuse_cell (rules, cell->row, cell->column, rules->type, error);
  return TRUE;
}

static gboolean
is_no_digit (gunichar c)
{
  return !g_unichar_isdigit (c);
}

/* Whether @text has a digit, and is no single code such as 12A or Q1. */
static gboolean
is_about_numbers (CwText text)
{
  gboolean is_code = cw_text_strip (text, g_unichar_isalnum).len == 0 &&
                     cw_text_strip (text, g_unichar_isdigit).len > 0;
  return !is_code && cw_text_strip (text, is_no_digit).len > 0;
}

static const CwKeyColumn *
find_key (const CwRules *rules, guint column)
{
  const CwKeyColumn *key = rules->source->keys;
  while (key->column != column)
    key++;
  return key;
}

static gboolean
check_key (const Cell *cell, GError **error)
{
  const CwRules *rules = cell->rules;
  const CwKeyColumn *key = find_key (rules, cell->column);
  if (key->type == CW_VALUE_BOOLEAN)
    return TRUE;

  const CwNotation *notation = &rules->table->schema->notation;
  CwValue value;
  if (cw_value_parse (cell->text, key->type, notation, &value) || !is_about_numbers (cell->text))
    return TRUE;
  g_autofree char *narrow = cw_text_dup (cell->text);
  CwText text = { narrow, cw_text_narrow_digits (narrow, cell->text.len) };
  if (cw_value_parse (text, key->type, notation, &value))
    return TRUE;
  if (cw_is_comparison (text, notation))
    return cw_fail_for_comparison (rules, cell->row, key, CW_ERROR_RULE, error);

  g_autofree char *why = cw_rules_explain_value (rules, cell->text, key->type);
  return cw_rules_fail (rules, cell->row, CW_ERROR_RULE, NULL, error,
                        /* Translators: a column of the data, and sentences that say why. */
                        _ ("Its key must equal the data’s “%s”. %s"), key->name, why);
}

/* Returns: (nullable) */
static Check
choose_check (const CwRules *rules, const CwFieldOptions *options, guint column)
{
  CwUsage usage = rules->source->usages[column];
  switch (usage)
    {
    case CW_USAGE_KEY:
      return find_key (rules, column)->type != CW_VALUE_TEXT ? check_key : NULL;
    case CW_USAGE_INFO:
      return !rules->source->corrections ? check_output : NULL;
    case CW_USAGE_REPLACE:
      return rules->source->manual ||
                     (cw_match_replaces_parts (options->match) && options->replace_with != NULL)
                 ? NULL
                 : check_output;
    case CW_USAGE_VALUE:
      return rules->type != CW_VALUE_TEXT || options->separator != NULL ? check_value : NULL;
    case CW_USAGE_LOW:
      return cw_match_has_usage (options->match, rules->type, usage) ? check_low : NULL;
    case CW_USAGE_WILDCARD:
      return cw_match_has_usage (options->match, rules->type, usage) ? check_item : NULL;
    default:
      return NULL;
    }
}

gboolean
cw_matcher_check_doubts (const CwMatcher *matcher, const CwFieldOptions *options, GError **error)
{
  const CwRules *rules = &matcher->rules;
  for (guint column = 0; !options->literal && column < rules->table->schema->n_columns; column++)
    {
      Check check = choose_check (rules, options, column);
      for (guint i = 0; check != NULL && i < rules->n_tried; i++)
        {
          guint row = rules->tried[i];
          Cell cell = { rules, options, row, column,
                        cw_text_trim (cw_table_get (rules->table, row, column)) };
          GError *doubt = NULL;
          if (check (&cell, &doubt))
            continue;
          cw_rule_table_locate (rules->source, row, doubt);
          cw_error_offer_literal (doubt);
          g_propagate_error (error, doubt);
          return FALSE;
        }
    }
  return TRUE;
}
