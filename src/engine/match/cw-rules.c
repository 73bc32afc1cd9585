#include "config.h"

#include "match/cw-rules.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/cw-match-kind.h"
#include "match/cw-registry.h"
#include "match/cw-revisions.h"

#define RESULT_USAGES (OUTPUT_USAGES | CW_USAGE_BIT (CW_USAGE_SAME_AS))
#define OUTPUT_USAGES (CW_USAGE_BIT (CW_USAGE_REPLACE) | CW_USAGE_BIT (CW_USAGE_INFO))

static const CwNoteType not_filled_in = {
  .format = N_ ("%s has no result yet, so it is ignored."),
  .fatal = TRUE,
};

static const char *
usage_key (CwUsage usage)
{
  if (usage == CW_USAGE_FIELD)
    return "field";
  return cw_manual_schema ()->columns[CW_MANUAL_COLUMN (usage)].name;
}

static guint
finding_usages (const CwRules *rules)
{
  return rules->kind->usages & ~(rules->type == CW_VALUE_TEXT ? 0 : CW_TEXT_ONLY_USAGES);
}

gboolean
cw_rules_is_verbatim (const CwRules *rules, guint row, guint column)
{
  return rules->source->manual || !rules->trim || cw_table_is_quoted (rules->table, row, column);
}

gboolean
cw_rules_is_blank (const CwRules *rules, guint row, guint column)
{
  CwText cell = cw_table_get (rules->table, row, column);
  if (!cw_text_is_null (cell, rules->trim))
    return FALSE;

  /* A single space is a valid pattern, and a valid term where every character counts as a word. */
  CwUsage usage = rules->source->usages[column];
  return cell.len == 0 || !cw_rules_is_verbatim (rules, row, column) ||
         !(usage == CW_USAGE_REGEX || (usage == CW_USAGE_VALUE && rules->kind->space_is_value));
}

gboolean
cw_rules_has (const CwRules *rules, guint row, CwUsage usage)
{
  for (guint i = 0; i < rules->columns[usage].n; i++)
    if (!cw_rules_is_blank (rules, row, rules->columns[usage].numbers[i]))
      return TRUE;
  return FALSE;
}

static inline gboolean
has_any (const CwRules *rules, guint row, guint usages)
{
  for (; usages != 0; usages &= usages - 1)
    if (cw_rules_has (rules, row, __builtin_ctz (usages)))
      return TRUE;
  return FALSE;
}

/* A row written for another kind of match looks empty to this one. It must not become the default
 * row, or the rule for empty cells. */
static gboolean
is_rule (const CwRules *rules, guint row)
{
  return has_any (rules, row, finding_usages (rules)) ||
         (!has_any (rules, row, CW_FINDING_USAGES) &&
          has_any (rules, row, CW_DATE_USAGES | RESULT_USAGES));
}

CwText
cw_rules_get (const CwRules *rules, guint row, CwUsage usage)
{
  if (!cw_rules_has (rules, row, usage))
    return cw_text (NULL);
  return cw_table_get (rules->table, row, rules->columns[usage].numbers[0]);
}

char *
cw_rules_show (const CwRules *rules, guint row, CwUsage usage)
{
  return cw_text_excerpt (cw_text_trim (cw_rules_get (rules, row, usage)));
}

CwText
cw_rules_get_output (const CwRules *rules, guint row, guint column)
{
  CwText cell = cw_table_get (rules->table, row, column);
  CwText trimmed = cw_text_trim (cell);
  return trimmed.len == cell.len || cw_rules_is_verbatim (rules, row, column) ? cell : trimmed;
}

gboolean
cw_rules_fail (const CwRules *rules, guint row, CwErrorCode code, const char *setting,
               GError **error, const char *format, ...)
{
  va_list args;
  va_start (args, format);
  g_autofree char *message = g_strdup_vprintf (format, args);
  va_end (args);

  g_autofree char *name = cw_rule_table_name_row (rules->source, row);
  /* Translators: a rule, such as "Rule 3", and a sentence about it. */
  cw_fail (error, code, setting, C_ ("rule", "%s: %s"), name, message);
  if (error != NULL)
    cw_rule_table_locate (rules->source, row, *error);
  return FALSE;
}

char *
cw_rules_explain_value (const CwRules *rules, CwText text, CwValueType type)
{
  const CwNotation *notation = &rules->table->schema->notation;
  const char *setting;
  g_autofree char *advice = cw_value_explain (text, type, notation, &setting);
  if (!rules->source->manual && !g_str_equal (setting, "types"))
    return g_steal_pointer (&advice);

  g_autofree char *shown = cw_text_excerpt (cw_text_trim (text));
  CwValue value;
  if (type == CW_VALUE_DATE)
    return g_strdup_printf (_ ("“%s” is not a date. Write it like 2024-03-31."), shown);
  if (type == CW_VALUE_TIME)
    return g_strdup_printf (_ ("“%s” is not a time of day. Write it like 14:30."), shown);
  if (type == CW_VALUE_BOOLEAN)
    return g_strdup_printf (_ ("“%s” is not a boolean. Write true or false."), shown);
  if (cw_value_parse (text, CW_VALUE_REAL, notation, &value))
    return g_steal_pointer (&advice);
  return g_strdup_printf (
      _ ("“%s” is not a number. Write it like 1234%c5, with at most 18 digits on either side."),
      shown, notation->decimal);
}

void
cw_rules_set_clock (const CwRules *rules, guint usages, const CwNotation *notation, CwClock *clock)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint));
  for (; usages != 0; usages &= usages - 1)
    g_array_append_vals (columns, rules->columns[__builtin_ctz (usages)].numbers,
                         rules->columns[__builtin_ctz (usages)].n);
  cw_clock_init (clock, rules->table, rules->tried, rules->n_tried, (const guint *) columns->data,
                 columns->len, notation);
}

static gboolean
refuse_text (const CwRules *rules, guint row, CwUsage usage, CwText text, CwValueType type,
             GError **error)
{
  g_autofree char *why = cw_rules_explain_value (rules, text, type);
  cw_rules_fail (rules, row, CW_ERROR_RULE, usage_key (usage), error, "%s", why);
  if (error != NULL && !rules->source->manual)
    cw_value_add_fixes (*error, text, type, &rules->table->schema->notation);
  return FALSE;
}

gboolean
cw_rules_refuse_cell (const CwRules *rules, guint row, guint column, CwValueType type,
                      GError **error)
{
  return refuse_text (rules, row, rules->source->usages[column],
                      cw_table_get (rules->table, row, column), type, error);
}

/* A bound in words either means an open end, as "and over" does, or is a row of units under the
 * header. */
gboolean
cw_rules_refuse_bound (const CwRules *rules, guint row, CwUsage usage, CwText text,
                       CwValueType type, GError **error)
{
  if (cw_text_has_digit (text))
    return refuse_text (rules, row, usage, text, type, error);

  g_autoptr (GError) failure = NULL;
  g_autofree char *shown = cw_text_excerpt (text);
  cw_rules_fail (rules, row, CW_ERROR_RULE, usage_key (usage), &failure,
                 type == CW_VALUE_DATE   ? _ ("“%s” is not a date.")
                 : type == CW_VALUE_TIME ? _ ("“%s” is not a time of day. Write it like 14:30.")
                 : type == CW_VALUE_BOOLEAN ? _ ("“%s” is neither true nor false.")
                                            : _ ("“%s” is not a number."),
                 shown);
  if (!rules->source->manual && row == 0)
    {
      g_autofree char *advice =
          g_strdup_printf (_ ("If the row holds units or labels, set it aside with “%s”."),
                           cw_key_label ("under_header"));
      cw_error_append (failure, advice);

      /* Never offer to skip a row that has a new value: it is a rule. */
      if (!cw_rules_has (rules, row, CW_USAGE_REPLACE))
        cw_error_add_fix (failure, _ ("Set Row Aside"), "under_header", NULL, "+1");
    }
  cw_error_append (failure, _ ("For an open end, leave the cell empty."));
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
fail_for_match (const CwRules *rules, GError **error)
{
  cw_fail (error, CW_ERROR_UNFINISHED, "match",
           /* Translators: a table, the setting "Match", and its choice "Range". */
           _ ("%s holds ranges, and no values to find. Set “%s” to “%s”."),
           rules->table->schema->origin, cw_key_label ("match"),
           cw_key_value_label ("match", "range"));
  if (error != NULL)
    cw_error_add_fix (*error, _ ("Match by Range"), "match", NULL, "range");
  return FALSE;
}

static gboolean
fail_for_usage (const CwRules *rules, guint chosen, GError **error)
{
  const CwMatchKind *kind = rules->kind;
  chosen &= ~(rules->type == CW_VALUE_TEXT ? 0 : CW_TEXT_ONLY_USAGES);
  if (chosen & cw_range_match.usages & ~cw_range_match.minor_usages)
    return fail_for_match (rules, error);

  const char *labels[CW_N_USAGES] = { NULL };
  for (guint usages = finding_usages (rules) & ~kind->minor_usages, n = 0; usages != 0;
       usages &= usages - 1)
    labels[n++] = cw_key_value_label ("usage", usage_key (__builtin_ctz (usages)));
  return cw_fail (error, CW_ERROR_UNFINISHED, "usage",
                  _ (rules->type == CW_VALUE_TEXT ? kind->no_column : kind->no_typed_column),
                  rules->table->schema->origin, labels[0], labels[1], labels[2]);
}

static gboolean
list_columns (CwRules *rules, GError **error)
{
  const CwSchema *schema = rules->table->schema;
  const guint repeatable = CW_USAGE_BIT (CW_USAGE_VALUE) | CW_USAGE_BIT (CW_USAGE_REGEX) |
                           CW_USAGE_BIT (CW_USAGE_WHEN) | CW_USAGE_BIT (CW_USAGE_INFO);
  const guint heeded = finding_usages (rules) | CW_DATE_USAGES | RESULT_USAGES |
                       CW_USAGE_BIT (CW_USAGE_FIELD) | CW_USAGE_BIT (CW_USAGE_SHARE);
  guint chosen = 0;

  for (guint i = 0; i < schema->n_columns; i++)
    {
      CwUsage usage = rules->source->usages[i];
      if (usage == CW_USAGE_INFO && rules->source->corrections)
        continue;
      if (chosen & CW_USAGE_BIT (usage) & heeded & ~repeatable)
        return cw_fail (error, CW_ERROR_PROJECT, "usage",
                        _ ("Only one column of %s can have the usage “%s”, and “%s” is a second."),
                        schema->origin, cw_key_value_label ("usage", usage_key (usage)),
                        schema->columns[i].name);
      chosen |= CW_USAGE_BIT (usage);

      CwColumnList *list = &rules->columns[usage];
      if ((CW_USAGE_BIT (usage) & OUTPUT_USAGES) || cw_column_has_text (rules->table->columns[i]))
        {
          list->numbers = g_renew (guint, list->numbers, list->n + 1);
          list->numbers[list->n++] = i;
        }
    }
  return (chosen & finding_usages (rules) & ~rules->kind->minor_usages) != 0 ||
         fail_for_usage (rules, chosen, error);
}

/* Shares the table's column unless some cell of it is to be trimmed. */
static CwColumn *
make_new_values (const CwRules *rules, guint column)
{
  const CwTable *table = rules->table;
  gboolean trims = FALSE;
  for (guint row = 0; row < table->n_rows && !trims; row++)
    trims = cw_rules_get_output (rules, row, column).len != cw_table_get (table, row, column).len;
  if (!trims)
    return cw_column_ref (table->columns[column]);

  CwColumn *trimmed = cw_column_new ();
  for (guint row = 0; row < table->n_rows; row++)
    cw_column_append (trimmed, cw_rules_get_output (rules, row, column), FALSE);
  return trimmed;
}

static gboolean
read_same_as (CwRules *rules, guint row, GError **error)
{
  const char *same_as = cw_key_value_label ("usage", "same_as");
  if (!rules->kind->takes_same_as)
    return cw_rules_fail (rules, row, CW_ERROR_RULE, "same_as", error,
                          _ ("“%s” works only where whole values are matched."), same_as);
  if (cw_rules_has (rules, row, CW_USAGE_REPLACE))
    return cw_rules_fail (rules, row, CW_ERROR_RULE, "same_as", error,
                          _ ("It has both “%s” and “%s”. Clear one of them."), same_as,
                          cw_key_value_label ("usage", "replace"));
  if (rules->first_same_as == CW_NONE)
    rules->first_same_as = row;
  return TRUE;
}

static gboolean
list_rows (CwRules *rules, GCancellable *cancellable, GError **error)
{
  guint present = 0;
  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_INFO; usage++)
    present |= rules->columns[usage].n > 0 ? CW_USAGE_BIT (usage) : 0;
  guint finding = finding_usages (rules) & present;
  guint idle = rules->kind->usages & ~finding & present;
  guint same_as = CW_USAGE_BIT (CW_USAGE_SAME_AS);
  gboolean awaits_results =
      rules->source->corrections && cw_rule_table_find_usage (rules->source, CW_USAGE_SAME_AS) >= 0;

  rules->tried = g_new (guint32, rules->table->n_rows);
  for (guint row = 0; row < rules->table->n_rows; row++)
    {
      if (cw_cancelled_at (row, cancellable, error) ||
          (has_any (rules, row, same_as & present) && !read_same_as (rules, row, error)))
        return FALSE;
      if (has_any (rules, row, idle))
        cw_rules_note (rules, &cw_note_text_only, row, row);
      if (!has_any (rules, row, finding) && !is_rule (rules, row))
        continue;
      if (awaits_results && !has_any (rules, row, same_as | CW_USAGE_BIT (CW_USAGE_REPLACE)))
        {
          cw_rules_note (rules, &not_filled_in, row, row);
          continue;
        }
      rules->tried[rules->n_tried++] = row;
    }
  return TRUE;
}

/* Workbooks and databases give every time its seconds, however it was typed. */
static gboolean
are_highs_minutes (const CwRules *rules)
{
  for (guint i = 0; i < rules->n_tried && rules->table->lines != NULL; i++)
    {
      const CwOrigin *origin = cw_row_places_get_origin (rules->table->lines, rules->tried[i]);
      if (origin->sheet == NULL && !origin->no_lines)
        return FALSE;
      for (CwUsage usage = CW_USAGE_LOW; usage <= CW_USAGE_HIGH; usage++)
        {
          CwMoment time;
          if (cw_time_parse (cw_text_trim (cw_rules_get (rules, rules->tried[i], usage)), &time) &&
              time.nanoseconds % CW_NANOSECONDS_IN_MINUTE != 0)
            return FALSE;
        }
    }
  return rules->table->lines != NULL;
}

gboolean
cw_rules_init (CwRules *rules, CwRuleTable *source, const CwFieldOptions *options, CwValueType type,
               const CwNotation *notation, GCancellable *cancellable, GError **error)
{
  *rules = (CwRules){
    .source = cw_rule_table_ref (source),
    .table = source->table,
    .kind = cw_match_get_kind (options->match),
    .options = options,
    .type = type,
    .data_notation = *notation,
    .trim = options->trim,
    .first_same_as = CW_NONE,
    .key_flags = cw_sameness (options->case_sensitive, options->trim),
    .several =
        cw_match_has_setting (options, type, "several") && !cw_match_takes_shares (options, type)
            ? options->several
            : CW_SEVERAL_FIRST,
    .notes = g_array_new (FALSE, FALSE, sizeof (CwRuleNote)),
    .can_win = g_new0 (guint8, source->table->n_rows),
  };
  if (!list_columns (rules, error) || !list_rows (rules, cancellable, error) ||
      !cw_revisions_read (rules, error))
    return FALSE;
  if (type == CW_VALUE_DATE && !rules->kind->tests_keys)
    cw_rules_set_clock (rules, finding_usages (rules), &source->table->schema->notation,
                        &rules->clock);
  rules->highs_are_minutes = type == CW_VALUE_TIME && are_highs_minutes (rules);
  if (rules->columns[CW_USAGE_REGEX].n > 0)
    rules->varies = g_new0 (guint8, source->table->n_rows);
  if (rules->columns[CW_USAGE_REPLACE].n > 0)
    rules->new_values = make_new_values (rules, rules->columns[CW_USAGE_REPLACE].numbers[0]);
  return TRUE;
}

void
cw_rules_clear (CwRules *rules)
{
  for (guint usage = 0; usage < G_N_ELEMENTS (rules->columns); usage++)
    g_free (rules->columns[usage].numbers);
  g_clear_pointer (&rules->new_values, cw_column_unref);
  g_array_unref (rules->notes);
  g_free (rules->can_win);
  g_clear_pointer (&rules->shares, cw_shares_free);
  g_free (rules->varies);
  g_free (rules->shares_value);
  g_free (rules->periods);
  g_clear_pointer (&rules->changes, cw_scale_free);
  cw_clock_clear (&rules->period_clock);
  cw_clock_clear (&rules->clock);
  g_free (rules->tried);
  cw_rule_table_unref (rules->source);
}

gboolean
cw_rules_hides (const CwRules *rules, guint first, guint row)
{
  return rules->periods == NULL || (rules->periods[first].from == rules->periods[row].from &&
                                    rules->periods[first].until >= rules->periods[row].until);
}

int
cw_rules_compare_rows (gconstpointer a, gconstpointer b, gpointer rules)
{
  gint32 row = *(const gint32 *) a, other = *(const gint32 *) b;
  return row == other ? 0 : cw_rules_precedes (rules, row, other) ? -1 : 1;
}
