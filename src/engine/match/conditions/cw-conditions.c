/* The match "conditions". Each tested cell of a record gives a set of rows, and the first row that
 * is in all of them wins. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "cw-limits.h"
#include "match/conditions/cw-beaten-rows.h"
#include "match/conditions/cw-conditions-explain.h"
#include "match/cw-registry.h"

/* A thread remembers the sets of recent cells, up to these limits. */
#define MEMO_BYTES (6 * CW_MIB)
#define MOST_REMEMBERED 8192
#define LONGEST_REMEMBERED 60

typedef struct
{
  const CwRules *rules;
  gsize n_words;
  guint64 *tried;
  guint n_columns;
  CwTestIndex *columns[CW_MAX_TESTS];
} Conditions;

/* What a remembered set is for. Zeroed memory is for nothing. */
typedef struct
{
  guint32 number; /* one more than the length of @text, or than a typed cell's slot */
  char text[LONGEST_REMEMBERED];
} Label;

typedef struct
{
  Label *labels;
  guint64 *sets;

  /* In a typed column, of the cells at hand. */
  guint32 slots[CW_PROBE_SIZE];
  guint8 forms[CW_PROBE_SIZE];
} Memo;

typedef struct
{
  guint n_memos, n_remembered;
  Memo *memos;
  CwCandidates candidates;
  const guint64 *sets[CW_MAX_TESTS]; /* of the record at hand */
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
  for (guint k = 0; k < state->n_memos; k++)
    {
      g_free (state->memos[k].labels);
      g_free (state->memos[k].sets);
    }
  g_free (state->memos);
  cw_candidates_clear (&state->candidates);
  g_free (state);
}

static void
make_memos (const Conditions *conditions, State *state)
{
  gsize size = conditions->n_columns * (conditions->n_words * sizeof (guint64) + sizeof (Label));
  state->n_remembered = 1U << (g_bit_storage (CLAMP (MEMO_BYTES / size, 1, MOST_REMEMBERED)) - 1);
  state->n_memos = conditions->n_columns;
  state->memos = g_new (Memo, state->n_memos);
  for (guint k = 0; k < state->n_memos; k++)
    {
      state->memos[k].labels = g_new0 (Label, state->n_remembered);
      state->memos[k].sets = g_new (guint64, state->n_remembered * conditions->n_words);
    }
}

static void
read_typed_cells (const Conditions *conditions, State *state, const CwProbe *probe)
{
  if (state->n_memos < conditions->n_columns)
    make_memos (conditions, state);
  for (guint k = 0; k < conditions->n_columns; k++)
    {
      CwValue values[CW_PROBE_SIZE];
      if (conditions->rules->source->keys[k].type == CW_VALUE_TEXT)
        continue;
      for (guint i = 0; i < probe->n; i++)
        {
          CwTestedCell cell = cw_tested_cell_read (
              conditions->rules, k, cw_probe_get_tested (probe, k, i), probe->scratch);
          values[i] = cell.value;
          state->memos[k].forms[i] = cell.form;
        }
      cw_test_index_locate_values (conditions->columns[k], values, probe->n, state->memos[k].slots);
    }
}

static inline const guint64 *
find_text_set (const Conditions *conditions, State *state, guint k, CwText cell, CwArena *scratch)
{
  gsize place = cw_text_hash (cell) & (state->n_remembered - 1);
  Label *label = &state->memos[k].labels[place];
  guint64 *set = state->memos[k].sets + place * conditions->n_words;
  if (label->number == cell.len + 1 && memcmp (label->text, cell.data, cell.len) == 0)
    return set;

  label->number = cell.len <= LONGEST_REMEMBERED ? cell.len + 1 : 0;
  memcpy (label->text, cell.data, LONGEST_REMEMBERED);
  cw_test_index_find_key (conditions->columns[k],
                          cw_test_text_key (cell, conditions->rules->key_flags, scratch),
                          &state->candidates, scratch, set);
  return set;
}

/* An unreadable cell rules no row out, so that it matters only to a row that would otherwise win.
 */
static inline const guint64 *
find_typed_set (const Conditions *conditions, State *state, guint k, guint i, CwArena *scratch)
{
  Memo *memo = &state->memos[k];
  if (memo->forms[i] == CW_CELL_UNREADABLE)
    return conditions->tried;

  guint32 number = memo->forms[i] == CW_CELL_EMPTY ? G_MAXUINT32 : memo->slots[i] + 1;
  gsize place = number & (state->n_remembered - 1);
  guint64 *set = memo->sets + place * conditions->n_words;
  if (memo->labels[place].number == number)
    return set;
  memo->labels[place].number = number;
  if (memo->forms[i] == CW_CELL_EMPTY)
    cw_test_index_find_key (conditions->columns[k], cw_arena_copy (scratch, cw_text (NULL)),
                            &state->candidates, scratch, set);
  else
    cw_test_index_find_slot (conditions->columns[k], memo->slots[i], set);
  return set;
}

static inline void
find_sets (const Conditions *conditions, State *state, const CwProbe *probe, guint i)
{
  const CwKeyColumn *columns = conditions->rules->source->keys;
  state->sets[0] = conditions->tried;
  for (guint k = 0; k < conditions->n_columns; k++)
    state->sets[k] = columns[k].type == CW_VALUE_TEXT
                         ? find_text_set (conditions, state, k, cw_probe_get_tested (probe, k, i),
                                          probe->scratch)
                         : find_typed_set (conditions, state, k, i, probe->scratch);
}

/* The first row after @after, which may be CW_NONE, that is in all sets and in force. */
static inline gint32
find_row (const Conditions *conditions, const State *state, gint32 after, guint32 day)
{
  gsize start = (gsize) (after + 1) / 64 / CW_BLOCK_WORDS * CW_BLOCK_WORDS;
  for (gsize w = start; w < conditions->n_words; w += CW_BLOCK_WORDS)
    {
      CwRowBlock block = *(const CwRowBlock *) (state->sets[0] + w);
      for (guint k = 1; k < conditions->n_columns; k++)
        block &= *(const CwRowBlock *) (state->sets[k] + w);
      if ((block[0] | block[1] | block[2] | block[3]) == 0)
        continue;
      const guint64 words[CW_BLOCK_WORDS] = { block[0], block[1], block[2], block[3] };
      for (guint j = 0; j < CW_BLOCK_WORDS; j++)
        for (guint64 bits = words[j]; bits != 0; bits &= bits - 1)
          {
            gint32 row = (gint32) (64 * (w + j)) + __builtin_ctzll (bits);
            if (row > after && cw_rules_in_force (conditions->rules, row, day))
              return row;
          }
    }
  return CW_NONE;
}

/* The first key whose cell is unreadable and decides the result, or CW_NONE. */
static inline int
find_unreadable (const Conditions *conditions, const State *state, gint32 row)
{
  for (guint k = 0; row != CW_NONE && k < conditions->n_columns; k++)
    if (state->sets[k] == conditions->tried &&
        (conditions->rules->several != CW_SEVERAL_FIRST ||
         !cw_test_is_anything (cw_test_index_get_test (conditions->columns[k], row))))
      return (int) k;
  return CW_NONE;
}

static void
find (gconstpointer index, gpointer data, const CwProbe *probe, CwFinding *finding)
{
  const Conditions *conditions = index;
  State *state = data;
  read_typed_cells (conditions, state, probe);
  for (guint i = 0; i < probe->n; i++)
    {
      finding->rows[i] = CW_NONE;
      if (finding->taken[i] != CW_NONE)
        continue;
      find_sets (conditions, state, probe, i);
      gint32 row = find_row (conditions, state, CW_NONE, probe->days[i]);
      probe->unreadable[i] = find_unreadable (conditions, state, row);
      finding->rows[i] = probe->unreadable[i] == CW_NONE ? row : CW_NONE;
    }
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
  read_typed_cells (index, state, probe);
  find_sets (index, state, probe, 0);
  gint32 winner = find_row (index, state, CW_NONE, probe->days[0]);
  for (gint32 row = winner; row != CW_NONE; row = find_row (index, state, row, probe->days[0]))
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
