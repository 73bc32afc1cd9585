#include "match/shares/cw-questions.h"

#include "match/conditions/cw-test.h"
#include "match/cw-match-kind.h"
#include "match/cw-probe.h"
#include "match/cw-registry.h"
#include "match/index/cw-sort.h"
#include "table/cw-value-range.h"

/* One row's question is spelt as a key, from pieces that may come in any order. */
typedef struct
{
  const CwRules *rules;
  CwSameness sameness;
  GArray *pieces; /* (element-type CwText) */
  GString *piece;
  CwArena scratch;
} Speller;

static void
end_piece (Speller *speller)
{
  CwText piece =
      cw_arena_copy (&speller->scratch, (CwText){ speller->piece->str, speller->piece->len });
  g_array_append_val (speller->pieces, piece);
  g_string_truncate (speller->piece, 0);
}

/* The rules have been indexed, so each test can be read. */
static void
add_tests (Speller *speller, guint row)
{
  CwTest test;
  for (guint k = 0; k < speller->rules->source->n_keys; k++)
    if (cw_test_parse (speller->rules, row, k, &speller->scratch, &test, NULL) &&
        !cw_test_is_anything (&test))
      {
        g_string_append_c (g_string_append (speller->piece, speller->rules->source->keys[k].name),
                           '\xff');
        cw_test_append_key (&test, speller->piece);
        end_piece (speller);
      }
}

static gboolean
append_value (Speller *speller, CwText cell)
{
  const CwRules *rules = speller->rules;
  const CwNotation *notation = &rules->table->schema->notation;
  CwSpelling spelling;
  CwValue value;
  if (rules->type == CW_VALUE_TEXT ||
      !cw_value_parse_spelled (cell, rules->type, notation, &value, &spelling))
    return FALSE;
  if (rules->clock.timed)
    cw_clock_place_cells (&rules->clock, &cell, 1, notation, &value);
  g_string_append_len (g_string_append_c (speller->piece, '\xff'), (char *) &value, sizeof value);
  if (!rules->options->ignore_units)
    g_string_append_unichar (speller->piece, spelling.currency);
  return TRUE;
}

/* As if a bound that shares its cell with another had its own column. */
static void
add_bound (Speller *speller, CwUsage usage, const CwBound *bound)
{
  if (bound->text.len == 0)
    return;
  g_string_append_c (speller->piece, usage);
  append_value (speller, bound->text);
  g_string_append (speller->piece, bound->excluded ? "<" : "");
  end_piece (speller);
}

static void
add_cell (Speller *speller, guint row, guint column)
{
  const CwRules *rules = speller->rules;
  CwUsage usage = rules->source->usages[column];
  if (cw_rules_is_blank (rules, row, column))
    return;
  CwText cell = cw_rules_get_output (rules, row, column);
  CwRange range;
  if (usage == CW_USAGE_LOW && rules->type != CW_VALUE_TEXT &&
      cw_range_parse (cell, rules->type, &rules->table->schema->notation, &range))
    {
      add_bound (speller, CW_USAGE_LOW, &range.low);
      add_bound (speller, CW_USAGE_HIGH, &range.high);
      return;
    }

  g_string_append_c (speller->piece, usage);
  if (usage == CW_USAGE_REGEX)
    g_string_append_len (speller->piece, cell.data, (gssize) cell.len);
  else if (!append_value (speller, cell))
    cw_sameness_append_key (speller->sameness, speller->piece, cell);
  end_piece (speller);
}

static int
compare_pieces (gconstpointer a, gconstpointer b)
{
  const CwText *x = a, *y = b;
  return x->len != y->len ? (x->len > y->len) - (x->len < y->len)
                          : memcmp (x->data, y->data, x->len);
}

static Speller
start_speller (const CwRules *rules)
{
  /* Of two values that differ in their accents, each still wins its own cells. */
  return (Speller){ rules,
                    rules->options->match == CW_MATCH_CONTAINS
                        ? cw_match_get_sameness (rules->options, rules->type)
                        : rules->key_flags,
                    g_array_new (FALSE, FALSE, sizeof (CwText)), g_string_new (NULL) };
}

static void
speller_clear (Speller *speller)
{
  g_array_unref (speller->pieces);
  g_string_free (speller->piece, TRUE);
  cw_arena_clear (&speller->scratch);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Speller, speller_clear)

/* @group stands for the row's keys.
 * Returns: (transfer none): in the scratch */
static CwText
spell_question (Speller *speller, guint row, gint32 group)
{
  const CwRules *rules = speller->rules;
  g_array_set_size (speller->pieces, 0);
  g_string_truncate (speller->piece, 0);
  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_WILDCARD; usage++)
    for (guint i = 0; i < rules->columns[usage].n; i++)
      if (cw_match_has_usage (rules->options->match, rules->type, usage))
        add_cell (speller, row, rules->columns[usage].numbers[i]);
  if (rules->kind->tests_keys)
    add_tests (speller, row);
  g_array_sort (speller->pieces, compare_pieces);

  GString *key = speller->piece;
  g_string_append_len (key, (const char *) &group, sizeof group);
  if (rules->periods != NULL)
    g_string_append_len (key, (const char *) &rules->periods[row], sizeof *rules->periods);
  const CwText *pieces = (const CwText *) speller->pieces->data;
  for (guint i = 0; i < speller->pieces->len; i++)
    if (i == 0 || !cw_text_equal (pieces[i], pieces[i - 1]))
      g_string_append_c (g_string_append_len (key, pieces[i].data, (gssize) pieces[i].len), '\xfe');
  return cw_arena_copy (&speller->scratch, (CwText){ key->str, key->len });
}

GArray *
cw_rules_list_questions (const CwRules *rules, guint *n, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) claims = g_array_new (FALSE, FALSE, sizeof (CwClaim));
  g_autoptr (CwKeySet) numbers = cw_key_set_new (rules->n_tried);
  g_auto (Speller) speller = start_speller (rules);
  *n = 0;
  for (guint i = 0; i < rules->n_tried; i++, cw_arena_reset (&speller.scratch))
    {
      if (cw_cancelled_at (i, cancellable, error))
        return NULL;
      if (cw_rules_has (rules, rules->tried[i], CW_USAGE_SAME_AS))
        continue;
      gint32 *number =
          cw_key_set_add (numbers, spell_question (&speller, rules->tried[i],
                                                   rules->groups != NULL ? rules->groups[i] : 0));
      if (*number == CW_NONE)
        *number = (*n)++;
      g_array_append_vals (claims, &(CwClaim){ *number, rules->tried[i] }, 1);
    }
  return g_steal_pointer (&claims);
}

void
cw_rules_mark_choices (CwRules *rules)
{
  if (rules->options->several != CW_SEVERAL_FIRST ||
      !cw_match_has_setting (rules->options, rules->type, "several"))
    return;

  /* The two rows of a note have the same keys. */
  g_auto (Speller) speller = start_speller (rules);
  for (guint i = 0; i < rules->notes->len; i++, cw_arena_reset (&speller.scratch))
    {
      CwRuleNote *note = &g_array_index (rules->notes, CwRuleNote, i);
      note->is_choice = note->type->fatal && note->row != note->other_row &&
                        !cw_rules_agree (rules, CW_USAGE_REPLACE, note->row, note->other_row) &&
                        !cw_rules_has (rules, note->row, CW_USAGE_SAME_AS) &&
                        !cw_rules_has (rules, note->other_row, CW_USAGE_SAME_AS) &&
                        cw_text_equal (spell_question (&speller, note->row, 0),
                                       spell_question (&speller, note->other_row, 0));
    }
}
