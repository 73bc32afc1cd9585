/* The warnings that need no data. The indexes come upon them as they are built. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-key-labels.h"
#include "match/cw-matcher-private.h"

/* The words of a note that has none of its own: for a rule that can never win, and one that can. */
static const CwNoteType same_value = {
  .format = N_ ("%s can never win: rule %u has the same value, and a different result."),
  .table_format = N_ ("%s can never win: row %u has the same value, and a different result."),
};
static const CwNoteType shared_value = {
  .format = N_ ("%s shares a value with rule %u, which has a different result."),
  .table_format = N_ ("%s shares a value with row %u, which has a different result."),
};

static const CwNoteType duplicate = { .fatal = TRUE, .unless_joined = TRUE };

/* Rules with different same_as conflict even under several: join. */
static const CwNoteType other_spelling = { .fatal = TRUE };

const CwNoteType cw_note_same_pattern = {
  .format = N_ ("%s repeats the pattern of rule %u, which always wins."),
  .table_format = N_ ("%s repeats the pattern of row %u, which always wins."),
  .fatal = TRUE,
  .unless_joined = TRUE,
};

const CwNoteType cw_note_text_only = {
  .format = N_ ("%s has a pattern that is not used, because patterns apply only to text fields."),
  .fatal = TRUE,
};

void
cw_rules_note (CwRules *rules, const CwNoteType *type, guint row, guint other_row)
{
  CwRuleNote note = { row, other_row, type, FALSE };
  if (!type->unless_joined || rules->several != CW_SEVERAL_JOIN)
    g_array_append_val (rules->notes, note);
}

gboolean
cw_rules_agree (const CwRules *rules, CwUsage usage, gint32 row, gint32 other)
{
  const CwColumnList *columns = &rules->columns[usage];
  for (guint c = 0; c < columns->n; c++)
    if (!cw_text_equal (cw_rules_get_output (rules, row, columns->numbers[c]),
                        cw_rules_get_output (rules, other, columns->numbers[c])))
      return FALSE;
  return TRUE;
}

void
cw_rules_note_duplicate (CwRules *rules, guint row, guint first)
{
  if (!cw_rules_agree (rules, CW_USAGE_SAME_AS, row, first))
    cw_rules_note (rules, &other_spelling, row, first);
  else if (!cw_rules_agree (rules, CW_USAGE_REPLACE, row, first) ||
           !cw_rules_agree (rules, CW_USAGE_INFO, row, first))
    cw_rules_note (rules, &duplicate, row, first);
}

static int
compare_notes (gconstpointer a, gconstpointer b)
{
  const CwRuleNote *x = a, *y = b;
  return x->row != y->row ? (x->row > y->row) - (x->row < y->row) : y->type->fatal - x->type->fatal;
}

static gboolean
is_repeat (const CwRuleNote *notes, guint n, const CwRuleNote *note)
{
  for (; n > 0 && notes[n - 1].row == note->row; n--)
    if (notes[n - 1].type == note->type)
      return TRUE;
  return FALSE;
}

void
cw_rules_finish_notes (CwRules *rules)
{
  g_array_sort (rules->notes, compare_notes);

  CwRuleNote *notes = (CwRuleNote *) rules->notes->data;
  guint kept = 0;
  for (guint i = 0; i < rules->notes->len; i++)
    if (!is_repeat (notes, kept, &notes[i]))
      {
        notes[i].dead = notes[i].type->fatal && !rules->can_win[notes[i].row];
        notes[kept++] = notes[i];
      }
  g_array_set_size (rules->notes, kept);
  g_clear_pointer (&rules->can_win, g_free);
}

const CwRuleNote *
cw_matcher_get_notes (CwMatcher *matcher, guint *n)
{
  *n = matcher->rules.notes->len;
  return (const CwRuleNote *) matcher->rules.notes->data;
}

char *
cw_matcher_describe_note (const CwMatcher *matcher, const CwRuleNote *note)
{
  const CwRules *rules = &matcher->rules;
  g_autofree char *name = cw_rule_table_name_row (rules->source, note->row);
  const CwNoteType *type = note->type;
  if (note->is_choice && rules->source->manual)
    return g_strdup_printf (
        /* Translators: a rule, the number of another, and a setting. */
        _ ("%s matches the same as rule %u, and has a different result. The first is taken, unless you change “%s”."),
        name, note->other_row + 1, cw_key_label ("several"));
  if (note->is_choice)
    return g_strdup_printf (
        /* Translators: a row of a table, the number of another, and a setting. */
        _ ("%s matches the same as row %u, and has a different result. The first is taken, unless you change “%s”."),
        name, cw_table_get_line (rules->table, note->other_row), cw_key_label ("several"));
  if (type->describe != NULL)
    return type->describe (rules, note, name);
  if (type->format == NULL)
    type = note->dead ? &same_value : &shared_value;

  gboolean manual = rules->source->manual;
  return g_strdup_printf (
      _ (!manual && type->table_format != NULL ? type->table_format : type->format), name,
      manual ? note->other_row + 1 : cw_table_get_line (rules->table, note->other_row));
}
