/* Settles which occurrences of terms get their tokens, and rewrites the cell. */

#include "cw-limits.h"
#include "match/cw-recoder-private.h"
#include "table/cw-vector.h"

#define LATER_STAGE (G_GUINT64_CONSTANT (1) << 63)
#define FEW 16

struct _CwWordsState
{
  CwTokens tokens;
  gint32 *words[CW_MAX_STAGES];
  guint8 *taken;
  gsize room; /* of those three, in tokens */
  CwOccurrences found;
};

CwWordsState *
cw_words_state_new (void)
{
  return g_new0 (CwWordsState, 1);
}

void
cw_words_state_free (CwWordsState *state)
{
  cw_tokens_clear (&state->tokens);
  for (guint i = 0; i < CW_MAX_STAGES; i++)
    g_free (state->words[i]);
  g_free (state->taken);
  g_free (state->found.all);
  g_free (state);
}

static int
compare_turns (gconstpointer a, gconstpointer b)
{
  const CwOccurrence *x = a, *y = b;
  if (x->turn != y->turn)
    return x->turn < y->turn ? -1 : 1;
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

/* Keeps the occurrences that find their tokens free in their turn, from left to right. */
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
  sort_occurrences (found, compare_turns);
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

/* From here on an occurrence's row is the number of its rule. */
static void
find_occurrences (CwWordsState *state, const CwRecoder *recoder, gsize first, guint n_tokens)
{
  CwOccurrences *found = &state->found;
  found->n = 0;
  for (guint s = 0; s < recoder->n_stages; s++)
    {
      gsize before = found->n;
      cw_terms_find (recoder->stages[s].matcher->terms, state->words[s] + first,
                     state->tokens.kinds + first, n_tokens, found);
      for (gsize i = before; s > 0 && i < found->n; i++)
        {
          found->all[i].turn |= LATER_STAGE;
          found->all[i].row += found->all[i].row != CW_NONE ? recoder->stages[s].first_rule : 0;
        }
    }
  settle (state, n_tokens);
}

/* Its data is NULL where the occurrence stays as it is. */
static inline CwText
get_new_text (const CwRecoder *recoder, gint32 rule)
{
  const CwStage *stage = cw_recoder_get_stage (recoder, rule);
  if (rule == CW_NONE || (recoder->replace_with.data == NULL && stage->new_values == NULL))
    return (CwText){ NULL, 0 };
  if (recoder->replace_with.data != NULL)
    return recoder->replace_with;
  return cw_column_get (stage->new_values, rule - stage->first_rule);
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
rewrite (const CwWordsState *state, const CwRecoder *recoder, CwText cell, const CwText *tokens,
         guint n_tokens, char *out)
{
  const CwOccurrence *all = state->found.all, *last = all + state->found.n - 1;
  Rewriter writer = { cell.data, NULL, cell.data + cell.len, out, out, out };

  for (const CwOccurrence *occurrence = all; occurrence <= last; occurrence++)
    {
      const char *start = tokens[occurrence->first].data;
      const char *end = tokens[occurrence->end - 1].data + tokens[occurrence->end - 1].len;
      CwText text = get_new_text (recoder, occurrence->row);
      if (text.data == NULL)
        text = (CwText){ start, end - start };

      writer.out = cw_vector_copy (writer.out, writer.in, start - writer.in);
      writer.in = end;
      if (text.len > 0)
        writer.floor = writer.out = cw_vector_copy (writer.out, text.data, text.len);
      else if (cw_terms_get_tokenizer (recoder->stages[0].matcher->terms)->whole_words)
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
look_up_words (CwWordsState *state, const CwRecoder *recoder, const CwRecoding *part)
{
  CwTokens *tokens = &state->tokens;
  cw_tokenize (cw_terms_get_tokenizer (recoder->stages[0].matcher->terms), part->cells, part->n,
               tokens);
  if (state->room < tokens->room)
    {
      state->room = tokens->room;
      state->taken = g_renew (guint8, state->taken, state->room);
      for (guint s = 0; s < recoder->n_stages; s++)
        state->words[s] = g_renew (gint32, state->words[s], state->room);
    }
  for (guint s = 0; s < recoder->n_stages; s++)
    cw_terms_look_up (recoder->stages[s].matcher->terms, tokens, state->words[s]);
}

void
cw_words_replace (CwWordsState *state, const CwRecoder *recoder, CwRecoding *part, GError **error)
{
  const CwTokens *tokens = &state->tokens;
  look_up_words (state, recoder, part);

  for (guint i = 0; i < part->n; i++)
    {
      gsize first = tokens->starts[i], room = part->cells[i].len;
      guint n_tokens = tokens->starts[i + 1] - first;
      if (n_tokens == 0)
        continue;

      find_occurrences (state, recoder, first, n_tokens);
      for (gsize k = 0; k < state->found.n; k++)
        {
          gint32 rule = state->found.all[k].row;
          room += get_new_text (recoder, rule).len;
          if (part->rules[i] == CW_RULE_OTHER)
            part->rules[i] = rule;
          else if (rule != CW_NONE)
            g_array_append_val (part->more_hits, rule);
        }
      if (part->rules[i] == CW_RULE_OTHER)
        continue;

      /* The new texts alone may be too long to make room for. */
      CwText value = { NULL, room - part->cells[i].len };
      if (value.len <= CW_MAX_CELL_BYTES)
        value = rewrite (state, recoder, part->cells[i], tokens->sources + first, n_tokens,
                         cw_arena_reserve (part->arena, room));
      if (value.len > CW_MAX_CELL_BYTES)
        {
          g_clear_error (error);
          cw_fail_too_long (error);
          part->n = i;
          return;
        }
      part->values[i] = cw_arena_commit (part->arena, value.len);
    }
}
