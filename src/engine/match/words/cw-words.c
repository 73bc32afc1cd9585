/* Settles which occurrences of terms get their tokens, and rewrites the cell. */

#include "config.h"

#include "match/words/cw-words.h"

#include <glib/gi18n-lib.h>

#include "cw-limits.h"
#include "match/words/cw-terms.h"
#include "table/cw-vector.h"

#define STAGE_SHIFT 62
#define FEW 16

typedef struct
{
  const CwDictionary *dictionaries;
  guint n_dictionaries;
  CwText replace_with;

  CwTokens tokens;
  gint32 *words; /* by dictionary, then token */
  guint8 *taken;
  gsize room; /* of those two */
  CwOccurrences found;
} CwWordsState;

static gpointer
new_state (void)
{
  return g_new0 (CwWordsState, 1);
}

static void
free_state (gpointer data)
{
  CwWordsState *state = data;
  cw_tokens_clear (&state->tokens);
  g_free (state->words);
  g_free (state->taken);
  g_free (state->found.all);
  g_free (state);
}

static int
compare_priorities (gconstpointer a, gconstpointer b)
{
  const CwOccurrence *x = a, *y = b;
  if (x->priority != y->priority)
    return x->priority < y->priority ? -1 : 1;
  return (x->first > y->first) - (x->first < y->first);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const CwOccurrence *x = a, *y = b;
  return (x->first > y->first) - (x->first < y->first);
}

static inline void
sort_occurrences (CwOccurrences *found, GCompareFunc compare)
{
  CwOccurrence *all = found->all;
  if (found->n > FEW)
    {
      qsort (all, found->n, sizeof *all, compare);
      return;
    }
  for (gsize i = 1; i < found->n; i++)
    {
      CwOccurrence moved = all[i];
      gsize at = i;
      for (; at > 0 && compare (&all[at - 1], &moved) > 0; at--)
        all[at] = all[at - 1];
      all[at] = moved;
    }
}

/* Where occurrences overlap, keeps those with the lower priority. Leaves them ordered left to
 * right. */
static void
settle (CwWordsState *state, guint n_tokens)
{
  CwOccurrences *found = &state->found;
  gboolean apart = TRUE;
  for (gsize i = 1; i < found->n; i++)
    apart &= found->all[i - 1].end <= found->all[i].first;
  if (apart)
    return;

  gsize kept = 0;
  memset (state->taken, FALSE, n_tokens);
  sort_occurrences (found, compare_priorities);
  for (gsize i = 0; i < found->n; i++)
    {
      CwOccurrence occurrence = found->all[i];
      guint token = occurrence.first;
      while (token < occurrence.end && !state->taken[token])
        token++;
      if (token < occurrence.end)
        continue;
      memset (state->taken + occurrence.first, TRUE, occurrence.end - occurrence.first);
      found->all[kept++] = occurrence;
    }
  found->n = kept;
  sort_occurrences (found, compare_places);
}

/* By place and stage, and then the one that counts first: a term, with the fewest stars. */
static int
compare_conflicts (gconstpointer a, gconstpointer b)
{
  const CwOccurrence *x = a, *y = b;
  const guint64 left[] = { x->first,          x->end,   x->priority >> STAGE_SHIFT,
                           x->row == CW_NONE, x->stars, x->priority };
  const guint64 right[] = { y->first,          y->end,   y->priority >> STAGE_SHIFT,
                            y->row == CW_NONE, y->stars, y->priority };
  for (guint i = 0; i < G_N_ELEMENTS (left); i++)
    if (left[i] != right[i])
      return left[i] < right[i] ? -1 : 1;
  return 0;
}

/* Where several dictionaries of one stage have the same term, keeps just the one that wins. */
static void
drop_equal_terms (CwOccurrences *found)
{
  gsize kept = 0;
  sort_occurrences (found, compare_conflicts);
  for (gsize i = 0; i < found->n; i++)
    {
      const CwOccurrence *next = &found->all[i], *last = &found->all[kept - (kept > 0)];
      if (kept == 0 || last->first != next->first || last->end != next->end ||
          last->priority >> STAGE_SHIFT != next->priority >> STAGE_SHIFT)
        found->all[kept++] = *next;
    }
  found->n = kept;
}

static gboolean
fail_too_many (GError **error)
{
  return cw_fail (
      error, CW_ERROR_LIMIT, NULL,
      _ ("The cell is past the limit of 2 million words, or overlapping matches, for finding terms."));
}

static gboolean
find_occurrences (CwWordsState *state, gsize first, guint n_tokens, CwFinding *finding)
{
  CwOccurrences *found = &state->found;
  gboolean conflicts = FALSE;

  found->n = 0;
  for (guint d = 0; d < state->n_dictionaries; d++)
    {
      const CwDictionary *dictionary = &state->dictionaries[d];
      gsize before = found->n;
      if (n_tokens > CW_MOST_TOKENS ||
          !cw_terms_find (dictionary->index, state->words + d * state->tokens.n + first,
                          state->tokens.kinds + first, n_tokens, found))
        return fail_too_many (&finding->error);
      conflicts |= before > 0 && found->n > before;
      for (gsize i = before; state->n_dictionaries > 1 && i < found->n; i++)
        {
          found->all[i].priority |= (guint64) dictionary->stage << STAGE_SHIFT;
          found->all[i].dictionary = d;
          found->all[i].stars = dictionary->stars;
        }
    }
  if (found->n > FEW &&
      g_cancellable_set_error_if_cancelled (finding->cancellable, &finding->error))
    return FALSE;
  if (conflicts)
    drop_equal_terms (found);
  settle (state, n_tokens);
  return TRUE;
}

/* Its data is NULL where the occurrence stays as it is. */
static inline CwText
get_new_text (const CwWordsState *state, const CwOccurrence *occurrence)
{
  const CwColumn *new_values = state->dictionaries[occurrence->dictionary].new_values;
  if (occurrence->row == CW_NONE)
    return (CwText){ NULL, 0 };
  if (state->replace_with.data != NULL || new_values == NULL)
    return state->replace_with;
  return cw_column_get (new_values, occurrence->row);
}

typedef struct
{
  const char *in;    /* the cell up to here is done */
  const char *limit; /* the next occurrence, or the end of the cell */
  const char *end;
  char *start, *out;
  char *floor; /* the end of the last occurrence written: tidying stops there */
} Rewriter;

static gboolean
is_loose (gunichar c)
{
  return c == ',' || c == ';' || cw_unichar_is_space (c);
}

static inline void
skip_ahead (Rewriter *writer, gboolean (*skips) (gunichar))
{
  for (const char *next = writer->in; next < writer->limit && skips (cw_utf8_take (&next));)
    writer->in = next;
}

static inline char *
find_run_behind (const Rewriter *writer, gboolean (*skips) (gunichar))
{
  const char *run = writer->out;
  for (const char *p = run; p > writer->floor && skips (cw_utf8_take_back (&p));)
    run = p;
  return (char *) run;
}

static void
tidy (Rewriter *writer)
{
  char *space = find_run_behind (writer, cw_unichar_is_space);
  if (space == writer->out)
    skip_ahead (writer, cw_unichar_is_space);
  writer->out = space;
  if (writer->out == writer->start)
    skip_ahead (writer, is_loose);

  Rewriter ahead = *writer;
  skip_ahead (&ahead, cw_unichar_is_space);
  if (ahead.in == writer->end)
    {
      writer->in = writer->end;
      writer->out = find_run_behind (writer, is_loose);
    }
}

static inline gboolean
is_full_stop_at (CwText token, const char *at)
{
  return token.data == at && token.len == 1 && *at == '.';
}

static CwText
rewrite (const CwWordsState *state, CwText cell, const CwText *tokens, guint n_tokens, char *out)
{
  const CwOccurrence *all = state->found.all, *last = all + state->found.n - 1;
  Rewriter writer = { cell.data, NULL, cell.data + cell.len, out, out, out };

  for (const CwOccurrence *occurrence = all; occurrence <= last; occurrence++)
    {
      const char *start = tokens[occurrence->first].data;
      const char *end = tokens[occurrence->end - 1].data + tokens[occurrence->end - 1].len;
      CwText text = get_new_text (state, occurrence);
      if (text.data == NULL)
        text = (CwText){ start, end - start };

      writer.out = cw_vector_copy (writer.out, writer.in, start - writer.in);
      writer.in = end;
      if (text.len > 0)
        writer.floor = writer.out = cw_vector_copy (writer.out, text.data, text.len);
      else if (cw_terms_get_tokenizer (state->dictionaries[0].index)->whole_words)
        {
          guint next = occurrence < last ? occurrence[1].first : n_tokens;
          writer.limit = occurrence < last ? tokens[next].data : writer.end;
          writer.in += occurrence->end < next && is_full_stop_at (tokens[occurrence->end], end);
          tidy (&writer);
        }
    }
  return (CwText){ out, cw_vector_copy (writer.out, writer.in, writer.end - writer.in) - out };
}

static void
look_up_words (CwWordsState *state, const CwProbe *probe)
{
  CwTokens *tokens = &state->tokens;
  cw_tokenize (cw_terms_get_tokenizer (state->dictionaries[0].index), probe->cells, probe->n,
               tokens);
  if (state->room <= tokens->room * state->n_dictionaries)
    {
      state->room = tokens->room * state->n_dictionaries + 1;
      state->taken = g_renew (guint8, state->taken, state->room);
      state->words = g_renew (gint32, state->words, state->room);
    }
  for (guint d = 0; d < state->n_dictionaries; d++)
    cw_terms_look_up (state->dictionaries[d].index, tokens, state->words + d * tokens->n);
}

static void
replace_terms (const CwDictionary *dictionaries, guint n_dictionaries, gpointer data,
               CwText replace_with, const CwProbe *probe, CwFinding *finding)
{
  CwWordsState *state = data;
  const CwTokens *tokens = &state->tokens;
  state->dictionaries = dictionaries;
  state->n_dictionaries = n_dictionaries;
  state->replace_with = replace_with;
  look_up_words (state, probe);

  for (guint i = 0; i < finding->n; i++)
    {
      gsize first = tokens->starts[i], room = probe->cells[i].len;
      guint n_tokens = tokens->starts[i + 1] - first;
      if (n_tokens == 0)
        continue;

      if (!find_occurrences (state, first, n_tokens, finding))
        {
          finding->n = i;
          return;
        }
      for (gsize k = 0; k < state->found.n; k++)
        {
          const CwOccurrence *occurrence = &state->found.all[k];
          if (occurrence->row == CW_NONE)
            continue;
          gint32 rule = dictionaries[occurrence->dictionary].first_rule + occurrence->row;
          room += get_new_text (state, occurrence).len;
          if (finding->rows[i] == CW_NONE)
            finding->rows[i] = rule;
          else
            g_array_append_val (finding->more_hits, rule);
        }
      if (finding->rows[i] == CW_NONE)
        continue;

      /* The new texts alone may be too long to make room for. */
      CwText value = { NULL, room - probe->cells[i].len };
      if (value.len <= CW_MAX_CELL_BYTES)
        value = rewrite (state, probe->cells[i], tokens->sources + first, n_tokens,
                         cw_arena_reserve (finding->arena, room));
      if (value.len > CW_MAX_CELL_BYTES)
        {
          cw_fail_too_long (&finding->error);
          finding->n = i;
          return;
        }
      finding->texts[i] = cw_arena_commit (finding->arena, value.len);
    }
}

char *
cw_words_show_terms (const CwRules *rules, guint row, guint *n)
{
  const CwColumnList *columns = &rules->columns[CW_USAGE_VALUE];
  GString *terms = g_string_new (NULL);
  *n = 0;
  for (guint i = 0; i < columns->n; i++)
    {
      CwText term = cw_text_trim (cw_table_get (rules->table, row, columns->numbers[i]));
      g_autofree char *shown = cw_text_excerpt (term);
      if (term.len > 0)
        g_string_append_printf (terms, "%s%s", (*n)++ > 0 ? " / " : "", shown);
    }
  return g_string_free (terms, FALSE);
}

static char *
describe_terms (const CwRules *rules, guint row, const CwProbe *probe)
{
  guint n;
  g_autofree char *terms = cw_words_show_terms (rules, row, &n);
  return g_strdup_printf (n > 1 ? _ ("one of the terms “%s” is in the cell")
                                : _ ("the term “%s” is in the cell"),
                          terms);
}

static const CwFinder finder = {
  .build = cw_terms_new,
  .free = (GDestroyNotify) cw_terms_free,
  .new_state = new_state,
  .free_state = free_state,
  .rewrite = replace_terms,
  .explain = describe_terms,
};

const CwMatchKind cw_words_match = {
  .finders = { &finder },
  .usages = CW_USAGE_BIT (CW_USAGE_VALUE),
  .space_is_value = TRUE,
  .settings = (const char *const[]){ "scope", "delimiters", "whole_words", "replace_with",
                                     "ignore_accents", NULL },
  .no_column = N_ ("No column of %s holds the terms to find. Give one the usage “%s”."),
  .text_only =
      N_ ("Words are found only in text. Choose another match, or make the column text in “%s”."),
};
