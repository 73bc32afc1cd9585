/* The match "conditions". Each tested cell of a record gives a set of rows, and the first row that
 * is in all of them wins. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-limits.h"
#include "match/conditions/cw-beaten-rows.h"
#include "match/conditions/cw-conditions-explain.h"
#include "match/cw-registry.h"

/* A thread remembers the sets of recent text cells, up to these limits. */
#define MEMO_BYTES (8 * CW_MIB)
#define MOST_REMEMBERED 8192

typedef struct
{
  const CwRules *rules;
  gsize n_words;
  guint64 *tried;
  guint n_columns;
  CwTestIndex *columns[CW_MAX_TESTS];

  /* The text columns first, whose sets are in a near cache and often leave no row. */
  guint order[CW_MAX_TESTS];
  guint n_text;
} Conditions;

/* What a thread knows of one column. */
typedef struct
{
  /* Of the cells at hand. An unreadable one has all tried rows, so that it matters only to a row
   * that would otherwise win. */
  const guint64 *sets[CW_PROBE_SIZE];
  guint32 slots[CW_PROBE_SIZE];
  CwValue values[CW_PROBE_SIZE];
  CwSpelling spellings[CW_PROBE_SIZE];
  gboolean has_units; /* some of them, or some test, has a sign that must be checked */

  /* Of recent cells in a text column. */
  CwKeySet *numbers;
  guint64 *remembered;
  gsize n_remembered, room, text_bytes;
} Column;

typedef struct
{
  guint n_columns;
  Column *columns; /* as Conditions.order has them */
  CwCandidates candidates;
  guint64 *unchecked; /* (nullable): room for a set of rows */
} State;

static void
conditions_free (gpointer data)
{
  Conditions *conditions = data;
  for (guint k = 0; k < conditions->n_columns; k++)
    cw_test_index_free (conditions->columns[k]);
  g_free (conditions->tried);
  g_free (conditions);
}

static gpointer
build (CwRules *rules, GCancellable *cancellable, GError **error)
{
  Conditions *conditions = g_new (Conditions, 1);
  *conditions = (Conditions){ rules, cw_row_bits_get_size (rules) };
  conditions->tried = g_new0 (guint64, conditions->n_words);
  for (guint i = 0; i < rules->n_tried; i++)
    cw_row_bits_add (conditions->tried, rules->tried[i]);

  for (guint k = 0; k < rules->source->n_keys; k++, conditions->n_columns++)
    if ((conditions->columns[k] = cw_test_index_new (rules, k, cancellable, error)) == NULL)
      {
        conditions_free (conditions);
        return NULL;
      }
  for (guint n = 0, typed = FALSE; typed <= TRUE; typed++)
    for (guint k = 0; k < conditions->n_columns; k++)
      if (typed == (rules->source->keys[k].type != CW_VALUE_TEXT))
        {
          conditions->order[n++] = k;
          conditions->n_text += !typed;
        }
  cw_note_beaten_rows (rules, conditions->columns, conditions->tried, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    g_clear_pointer (&conditions, conditions_free);
  return conditions;
}

static gpointer
state_new (void)
{
  return g_new0 (State, 1);
}

static void
state_free (gpointer data)
{
  State *state = data;
  for (guint c = 0; c < state->n_columns; c++)
    {
      g_clear_pointer (&state->columns[c].numbers, cw_key_set_free);
      g_free (state->columns[c].remembered);
    }
  g_free (state->columns);
  g_free (state->unchecked);
  cw_candidates_clear (&state->candidates);
  g_free (state);
}

/* Sees to it that @n more cells can be remembered. */
static void
make_room (const Conditions *conditions, Column *column, guint n)
{
  gsize budget = MEMO_BYTES / conditions->n_text;
  if (column->numbers == NULL)
    {
      column->room =
          CLAMP (budget / (conditions->n_words * sizeof (guint64)), CW_PROBE_SIZE, MOST_REMEMBERED);
      column->numbers = cw_key_set_new (0);
      column->remembered = g_new (guint64, column->room * conditions->n_words);
    }
  if (column->n_remembered + n <= column->room && column->text_bytes <= budget)
    return;
  cw_key_set_reset (column->numbers);
  column->n_remembered = column->text_bytes = 0;
}

static void
find_text_sets (const Conditions *conditions, State *state, guint c, const CwProbe *probe)
{
  guint k = conditions->order[c];
  const CwText *cells = cw_probe_get_tested (probe, k);
  Column *column = &state->columns[c];
  gint32 numbers[CW_PROBE_SIZE];
  make_room (conditions, column, probe->n);
  cw_key_set_find_all (column->numbers, cells, probe->n, numbers);
  for (guint i = 0; i < probe->n; i++)
    {
      gint32 *number =
          numbers[i] != CW_NONE ? &numbers[i] : cw_key_set_add (column->numbers, cells[i]);
      if (*number == CW_NONE)
        {
          *number = (gint32) column->n_remembered++;
          column->text_bytes += cells[i].len;
          cw_test_index_find_key (
              conditions->columns[k],
              cw_test_text_key (cells[i], conditions->rules->key_flags, probe->scratch),
              &state->candidates, probe->scratch,
              column->remembered + *number * conditions->n_words);
        }
      column->sets[i] = column->remembered + *number * conditions->n_words;
    }
}

static void
find_typed_sets (const Conditions *conditions, Column *column, guint k, const CwProbe *probe)
{
  const CwText *cells = cw_probe_get_tested (probe, k);
  guint8 forms[CW_PROBE_SIZE];
  guint signs = cw_test_index_has_percent (conditions->columns[k]);
  for (guint i = 0; i < probe->n; i++)
    {
      forms[i] = cw_test_read_value (conditions->rules, k, cells[i], &column->values[i],
                                     &column->spellings[i]);
      signs |= column->spellings[i].currency | column->spellings[i].percent;
    }
  column->has_units = signs != 0 && !conditions->rules->options->ignore_units;
  cw_test_index_locate_values (conditions->columns[k], column->values, probe->n, column->slots);
  for (guint i = 0; i < probe->n; i++)
    {
      column->slots[i] = forms[i] == CW_CELL_VALUE ? column->slots[i] : 0;
      column->sets[i] =
          forms[i] == CW_CELL_UNREADABLE
              ? conditions->tried
              : cw_test_index_get_candidates (conditions->columns[k], column->slots[i]);
    }
}

static void
find_sets (const Conditions *conditions, State *state, const CwProbe *probe)
{
  if (state->columns == NULL)
    state->columns = g_new0 (Column, state->n_columns = conditions->n_columns);
  for (guint c = 0; c < conditions->n_columns; c++)
    if (c < conditions->n_text)
      find_text_sets (conditions, state, c, probe);
    else
      find_typed_sets (conditions, &state->columns[c], conditions->order[c], probe);
}

/* Intersects the @n @sets in the block that starts at word @w. Returns whether any row is left. */
static inline gboolean
intersect (const guint64 *const *sets, guint n, gsize w, guint64 *words)
{
  G_STATIC_ASSERT (CW_BLOCK_WORDS == 8);
  const CwWordPair *first = (const CwWordPair *) (sets[0] + w);
  CwWordPair a = first[0], b = first[1], c = first[2], d = first[3];
  for (guint k = 1; k < n; k++)
    {
      const CwWordPair *next = (const CwWordPair *) (sets[k] + w);
      CwWordPair any = (a &= next[0]) | (b &= next[1]) | (c &= next[2]) | (d &= next[3]);
      if ((any[0] | any[1]) == 0)
        return FALSE;
    }
  memcpy (words, (CwWordPair[]){ a, b, c, d }, CW_BLOCK_WORDS * sizeof *words);
  return TRUE;
}

static inline gboolean
confirm (const Conditions *conditions, const State *state, const CwProbe *probe, guint i,
         gint32 row)
{
  for (guint c = conditions->n_text; c < conditions->n_columns; c++)
    if (!cw_test_index_confirm (conditions->columns[conditions->order[c]],
                                state->columns[c].slots[i], row))
      return FALSE;
  return cw_rules_in_force (conditions->rules, row, probe->days[i]);
}

/* The first row after @after, which may be CW_NONE, that holds for record @i. */
static gint32
find_row (const Conditions *conditions, const State *state, const CwProbe *probe, guint i,
          gint32 after)
{
  const guint64 *sets[CW_MAX_TESTS];
  guint64 words[CW_BLOCK_WORDS];
  guint n = conditions->n_columns;
  sets[0] = conditions->tried;
  for (guint c = 0; c < n; c++)
    sets[c] = state->columns[c].sets[i];

  gsize start = (gsize) (after + 1) / 64 / CW_BLOCK_WORDS * CW_BLOCK_WORDS;
  for (gsize w = start, end = conditions->n_words; w < end; w += CW_BLOCK_WORDS)
    for (guint j = intersect (sets, n, w, words) ? 0 : CW_BLOCK_WORDS; j < CW_BLOCK_WORDS; j++)
      for (guint64 bits = words[j]; bits != 0; bits &= bits - 1)
        {
          gint32 row = (gint32) (64 * (w + j)) + __builtin_ctzll (bits);
          if (row > after && confirm (conditions, state, probe, i, row))
            return row;
        }
  return CW_NONE;
}

/* The first key whose cell is unreadable and decides the result of record @i, or CW_NONE. */
static inline int
find_unreadable (const Conditions *conditions, const State *state, const CwProbe *probe, guint i,
                 gint32 winner)
{
  gboolean all_count = conditions->rules->several != CW_SEVERAL_FIRST;
  for (guint c = conditions->n_text; c < conditions->n_columns; c++)
    {
      guint k = conditions->order[c];
      for (gint32 row = winner; row != CW_NONE && state->columns[c].sets[i] == conditions->tried;
           row = all_count ? find_row (conditions, state, probe, i, row) : CW_NONE)
        if (!cw_test_is_anything (cw_test_index_get_test (conditions->columns[k], row)))
          return (int) k;
    }
  return CW_NONE;
}

/* The first unchecked row whose tests hold for record @i, apart from that in column @c. */
static gint32
find_unchecked (const Conditions *conditions, State *state, const CwProbe *probe, guint c, guint i,
                gint32 after)
{
  Column *column = &state->columns[c];
  const guint64 *set = column->sets[i];
  guint32 slot = column->slots[i];
  column->sets[i] = state->unchecked;
  column->slots[i] = 0;
  gint32 row = find_row (conditions, state, probe, i, after);
  column->sets[i] = set;
  column->slots[i] = slot;
  return row;
}

/* Checks the cell of record @i in column @c against the unchecked rows that it is compared with. */
static void
check_cell (const Conditions *conditions, State *state, const CwProbe *probe, guint c, guint i,
            CwFinding *finding)
{
  guint k = conditions->order[c];
  CwSpelling cell = state->columns[c].spellings[i];
  gint32 last = finding->rows[i] != CW_NONE && conditions->rules->several == CW_SEVERAL_FIRST
                    ? finding->rows[i]
                    : G_MAXINT32;
  for (gint32 row = CW_NONE;
       (row = find_unchecked (conditions, state, probe, c, i, row)) != CW_NONE && row <= last;)
    {
      const CwTest *test = cw_test_index_get_test (conditions->columns[k], row);
      guint32 measure = (guint32) (finding->first_rule + row) * CW_MAX_TESTS + k;
      state->unchecked[row / 64] &= ~(G_GUINT64_CONSTANT (1) << row % 64);
      if (cw_units_doubt_percent (&test->units, state->columns[c].values[i], cell))
        {
          g_clear_error (&finding->error);
          finding->error = cw_units_refuse_percent (cw_probe_get_tested (probe, k)[i], cell);
          finding->n = i;
          return;
        }
      if (probe->notes == NULL || cell.currency == 0)
        continue;
      cw_cell_notes_add_currency (probe->notes, measure, cell.currency);
      cw_cell_notes_add_currency (probe->notes, measure, test->units.currencies[0]);
      cw_cell_notes_add_currency (probe->notes, measure, test->units.currencies[1]);
    }
}

/* Whether every test makes the same of the units of two cells. */
static gboolean
have_same_units (const Column *column, guint a, guint b)
{
  return column->spellings[a].currency == column->spellings[b].currency &&
         column->spellings[a].percent == column->spellings[b].percent &&
         (ABS (column->values[a]) > CW_VALUE_ONE) == (ABS (column->values[b]) > CW_VALUE_ONE);
}

/* Numbers in different units must not meet one test. Cells in the same units are taken together, so
 * that a row is checked once for all of them. */
static void
check_units (const Conditions *conditions, State *state, const CwProbe *probe, guint c,
             CwFinding *finding)
{
  const Column *column = &state->columns[c];
  gboolean done[CW_PROBE_SIZE] = { 0 };
  if (state->unchecked == NULL)
    state->unchecked = g_new (guint64, conditions->n_words);
  for (guint i = 0; i < finding->n; i++)
    done[i] =
        finding->taken[i] != CW_NONE || probe->unreadable[i] != CW_NONE || column->slots[i] == 0;
  for (guint first = 0; first < finding->n; first++)
    {
      if (done[first])
        continue;
      memcpy (state->unchecked,
              cw_test_index_get_amounts (conditions->columns[conditions->order[c]]),
              conditions->n_words * sizeof (guint64));
      for (guint i = first; i < finding->n; i++)
        if (!done[i] && have_same_units (column, first, i))
          {
            done[i] = TRUE;
            check_cell (conditions, state, probe, c, i, finding);
          }
    }
}

static void
find (gconstpointer index, gpointer data, const CwProbe *probe, CwFinding *finding)
{
  const Conditions *conditions = index;
  State *state = data;
  find_sets (conditions, state, probe);
  for (guint i = 0; i < probe->n; i++)
    {
      gint32 row =
          finding->taken[i] == CW_NONE ? find_row (conditions, state, probe, i, CW_NONE) : CW_NONE;
      probe->unreadable[i] = find_unreadable (conditions, state, probe, i, row);
      finding->rows[i] = probe->unreadable[i] == CW_NONE ? row : CW_NONE;
    }
  for (guint c = conditions->n_text; c < conditions->n_columns; c++)
    if (state->columns[c].has_units)
      check_units (conditions, state, probe, c, finding);
}

static gboolean
has_tests (const Conditions *conditions, guint row)
{
  for (guint k = 0; k < conditions->n_columns; k++)
    if (!cw_test_is_anything (cw_test_index_get_test (conditions->columns[k], row)))
      return TRUE;
  return FALSE;
}

/* A row without tests is for the rest, so it does not join a row that has some. */
static void
list_fits (gconstpointer index, gpointer state, const CwProbe *probe, CwFinding *finding,
           GArray *fits)
{
  find_sets (index, state, probe);
  gint32 winner = find_row (index, state, probe, 0, CW_NONE);
  for (gint32 row = winner; row != CW_NONE; row = find_row (index, state, probe, 0, row))
    if (has_tests (index, row) || !has_tests (index, winner))
      g_array_append_vals (fits, &(CwFit){ row }, 1);
}

static char *
explain (const CwRules *rules, guint row, const CwProbe *probe)
{
  g_autofree char *tests = cw_conditions_show_tests (rules->source, row);
  if (*tests == '\0')
    return g_strdup (_ ("it has no tests, so it holds for every record"));
  /* Translators: %s is a list of columns with their tests, such as: cost “>100”. */
  return g_strdup_printf (_ ("the record passes %s"), tests);
}

static const CwFinder finder = {
  .build = build,
  .free = conditions_free,
  .new_state = state_new,
  .free_state = state_free,
  .find = find,
  .list_fits = list_fits,
  .explain = explain,
};

const CwMatchKind cw_conditions_match = {
  .finders = { &finder },
  .usages = CW_USAGE_BIT (CW_USAGE_WHEN),
  .dated = TRUE,
  .tests_keys = TRUE,
  .settings = (const char *const[]){ "several", NULL },
  .no_column = N_ ("No column of %s holds tests. Give the usage “%s” to each one that does."),
  .no_typed_column = N_ ("No column of %s holds tests. Give the usage “%s” to each one that does."),
};
