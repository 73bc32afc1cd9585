#include "config.h"

#include "match/patterns/cw-patterns.h"

#include <glib/gi18n-lib.h>

#include "cw-limits.h"
#include "match/patterns/cw-composed.h"
#include "match/patterns/cw-pattern-memo.h"
#include "match/patterns/cw-pattern.h"
#include "table/cw-vector.h"

/* In place each pattern works on the result of the last, so a few could make every cell huge. */
#define MOST_GROWTH 100
#define LEAST_ROOM 1000

typedef struct
{
  const CwRules *rules;
  gboolean in_place;
  GArray *all; /* (element-type CwPattern), in the order they are tried */
  guint n_groups;
  gsize longest_new_value;
  CwLiterals *literals;
} CwPatterns;

typedef struct
{
  const CwPatterns *patterns; /* those being searched */
  CwCandidates candidates;
  CwCapture *groups;
  guint groups_room;
  GArray *more_rows; /* (element-type guint32) */
  GString *composed, *written, *rewritten, *folded;
  gsize most_len;      /* to which this cell may grow in place */
  gint64 steps_left;   /* for the searches of one pattern in this cell */
  gboolean searched;   /* some pattern was tried on this cell */
  CwPatternMemo *memo; /* (nullable) */
} CwPatternsState;

/* Spaces in a pattern count, but one before ^ or after $ can only be padding. */
static char *
read_source (const CwPatterns *patterns, guint row, guint column)
{
  CwText cell = cw_table_get (patterns->rules->table, row, column), bare = cw_text_trim (cell);
  const char *start = cell.data, *end = start + cell.len;
  if (!cw_rules_is_verbatim (patterns->rules, row, column))
    {
      const char *bare_end = bare.data + bare.len;
      if (bare.data[0] == '^')
        start = bare.data;
      if (bare_end[-1] == '$' && (bare.len == 1 || bare_end[-2] != '\\'))
        end = bare_end;
    }
  return g_utf8_normalize (start, end - start, G_NORMALIZE_NFC);
}

static gboolean
add_pattern (CwPatterns *patterns, CwRules *rules, gint32 row, guint column, GHashTable *seen,
             GError **error)
{
  guint number = patterns->all->len;
  if (number == CW_MAX_PATTERNS)
    return cw_rules_fail (rules, row, CW_ERROR_LIMIT, "regex", error,
                          _ ("This pattern is past the limit of 10,000 in one field."));

  g_autofree char *source = read_source (patterns, row, column);
  CwPattern *pattern =
      &g_array_index (g_array_set_size (patterns->all, number + 1), CwPattern, number);
  if (!cw_pattern_init (pattern, rules, row, source, patterns->literals, number, error))
    return FALSE;
  patterns->n_groups = MAX (patterns->n_groups, pattern->n_groups);
  if (rules->new_values != NULL)
    patterns->longest_new_value =
        MAX (patterns->longest_new_value, cw_column_get (rules->new_values, row).len);
  if (pattern->new_value != NULL && (patterns->in_place || pattern->new_value->n_groups > 0))
    rules->varies[row] = TRUE;

  gint32 first = GPOINTER_TO_INT (g_hash_table_lookup (seen, source)) - 1;
  if (!patterns->in_place && first != CW_NONE && first != row && cw_rules_hides (rules, first, row))
    {
      cw_rules_note (rules, &cw_note_same_pattern, row, first);
      return TRUE;
    }
  rules->can_win[row] = TRUE;
  g_hash_table_insert (seen, g_steal_pointer (&source), GINT_TO_POINTER (row + 1));
  return TRUE;
}

static void
patterns_free (gpointer index)
{
  CwPatterns *patterns = index;
  g_array_unref (patterns->all);
  cw_literals_free (patterns->literals);
  g_free (patterns);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwPatterns, patterns_free)

static gpointer
build (CwRules *rules, GCancellable *cancellable, GError **error)
{
  const CwColumnList *columns = &rules->columns[CW_USAGE_REGEX];
  if (rules->type != CW_VALUE_TEXT || columns->n == 0)
    return NULL;

  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (CwPatterns) patterns = g_new0 (CwPatterns, 1);
  patterns->rules = rules;
  patterns->in_place = rules->options->in_place;
  patterns->all = g_array_new (FALSE, FALSE, sizeof (CwPattern));
  patterns->literals = cw_literals_new (rules->n_tried);
  g_array_set_clear_func (patterns->all, (GDestroyNotify) cw_pattern_clear);

  for (guint i = 0; i < rules->n_tried; i++)
    for (guint k = 0; k < columns->n; k++)
      if (!cw_rules_is_blank (rules, rules->tried[i], columns->numbers[k]) &&
          (g_cancellable_set_error_if_cancelled (cancellable, error) ||
           !add_pattern (patterns, rules, rules->tried[i], columns->numbers[k], seen, error)))
        return NULL;
  return patterns->all->len > 0 ? g_steal_pointer (&patterns) : NULL;
}

static gpointer
new_state (void)
{
  CwPatternsState *state = g_new0 (CwPatternsState, 1);
  state->more_rows = g_array_sized_new (FALSE, FALSE, sizeof (guint32), 1);
  state->composed = g_string_new (NULL);
  state->written = g_string_new (NULL);
  state->rewritten = g_string_new (NULL);
  state->folded = g_string_new (NULL);
  return state;
}

static void
free_state (gpointer data)
{
  CwPatternsState *state = data;
  cw_candidates_clear (&state->candidates);
  g_array_unref (state->more_rows);
  g_string_free (state->composed, TRUE);
  g_string_free (state->written, TRUE);
  g_string_free (state->rewritten, TRUE);
  g_string_free (state->folded, TRUE);
  g_free (state->groups);
  g_free (state->memo);
  g_free (state);
}

/* Returns the end of @buffer, with room for @size bytes and slack. */
static inline char *
make_room (GString *buffer, gsize size)
{
  gsize len = buffer->len;
  if (G_UNLIKELY (len + size + CW_TEXT_SLACK >= buffer->allocated_len))
    g_string_set_size (buffer, len + size + CW_TEXT_SLACK)->len = len;
  return buffer->str + len;
}

static void
list_candidates (CwPatternsState *state, CwText subject)
{
  char *folded = make_room (state->folded, CW_TEXT_KEY_ROOM (subject.len));
  cw_literals_find (state->patterns->literals,
                    (CwText){ folded, cw_text_fold_letters (folded, subject) }, &state->candidates);
}

/* The next candidate in force, from the pattern numbered @first on. */
static inline CwPattern *
next_candidate (CwPatternsState *state, gint32 first, guint32 day)
{
  for (gint32 number; (number = cw_candidates_next (&state->candidates)) != CW_NONE;)
    {
      CwPattern *pattern = &g_array_index (state->patterns->all, CwPattern, number);
      if (number >= first && cw_rules_in_force (state->patterns->rules, pattern->row, day))
        return pattern;
    }
  return NULL;
}

static void
explain_stop (const CwPatterns *patterns, const CwPattern *pattern, CwText subject, GError **error)
{
  g_autofree char *shown = cw_text_excerpt (subject);
  if (cw_regex_is_text_too_long (pattern->regex, subject.len))
    cw_rules_fail (
        patterns->rules, pattern->row, CW_ERROR_DATA, "regex", error,
        _ ("The cell “%s” is over 32 KiB, which is too long for a pattern with \\G, (?R) or a verb such as (*SKIP). Write the pattern without them."),
        shown);
  else
    cw_rules_fail (
        patterns->rules, pattern->row, CW_ERROR_DATA, "regex", error,
        _ ("The pattern gave up on “%s” at its backtracking limit. Simplify it: a repeat inside a repeat, as in (a+)+, is the usual cause."),
        shown);
}

/* Sets @error if it returns CW_SEARCH_STOPPED. */
static inline CwSearch
search (CwPatternsState *state, CwPattern *pattern, CwText subject, gsize from,
        GCancellable *cancellable, GError **error)
{
  CwSearch outcome = cw_regex_search (pattern->regex, subject, from, state->groups,
                                      pattern->n_groups, &state->steps_left, cancellable);
  state->searched = TRUE;
  if (outcome == CW_SEARCH_STOPPED && !g_cancellable_set_error_if_cancelled (cancellable, error))
    explain_stop (state->patterns, pattern, subject, error);
  return outcome;
}

/* @text in NFC, which ASCII is already. */
static inline CwText
compose (CwPatternsState *state, CwText text)
{
  if (text.len <= CW_VECTOR_SIZE &&
      (cw_vector_mask (cw_vector_load (text.data)) & ((1U << text.len) - 1)) == 0)
    return text;
  char *composed = make_room (state->composed, CW_TEXT_KEY_ROOM (text.len));
  return (CwText){ composed, cw_text_write_key (composed, text, 0) };
}

/* The text in which a pattern for the whole cell is sought, with its candidates listed. */
static inline CwText
start_whole (CwPatternsState *state, CwText cell)
{
  cell = compose (state, cell);
  if (state->patterns->rules->trim && cell.len > 0 &&
      ((gint8) cell.data[0] <= ' ' || (gint8) cell.data[cell.len - 1] <= ' '))
    cell = cw_text_strip (cell, cw_unichar_is_blank);
  list_candidates (state, cell);
  return cell;
}

/* Leaves @value alone where it is the row's new value as it stands. */
static inline gboolean
expand_whole (CwPatternsState *state, const CwPattern *pattern, CwText subject, CwArena *arena,
              CwText *value, GError **error)
{
  if (pattern->new_value == NULL || pattern->new_value->n_parts == 1)
    return TRUE;

  gsize len = cw_template_measure (pattern->new_value, state->groups);
  if (len > CW_MAX_CELL_BYTES)
    return cw_fail_too_long (error);
  cw_template_expand (pattern->new_value, subject.data, state->groups,
                      cw_arena_reserve (arena, len));
  *value = cw_arena_commit (arena, len);
  return TRUE;
}

static gboolean
replace_whole (CwPatternsState *state, CwText cell, guint32 day, CwArena *arena, CwPatternHit *hit,
               GCancellable *cancellable, GError **error)
{
  CwText subject = start_whole (state, cell);
  CwSearch outcome = CW_SEARCH_ABSENT;
  CwPattern *pattern;

  while (outcome == CW_SEARCH_ABSENT && (pattern = next_candidate (state, 0, day)) != NULL)
    outcome = search (state, pattern, subject, 0, cancellable, error);
  if (outcome != CW_SEARCH_FOUND)
    return outcome == CW_SEARCH_ABSENT;
  hit->row = pattern->row;
  return expand_whole (state, pattern, subject, arena, &hit->value, error);
}

static inline void
append_kept (CwPatternsState *state, CwComposed *subject, gsize start, gsize end)
{
  if (G_UNLIKELY (subject->written.data != subject->composed.data))
    {
      cw_composed_append_written (subject, start, end, state->rewritten);
      make_room (state->rewritten, 0);
      return;
    }
  cw_vector_copy (make_room (state->rewritten, end - start), subject->written.data + start,
                  end - start);
  state->rewritten->len += end - start;
}

/* Appends the text from @copied to the match, then the match's new value. */
static gboolean
append_replacement (CwPatternsState *state, const CwPattern *pattern, CwComposed *subject,
                    gsize copied, GError **error)
{
  const CwCapture *groups = state->groups;
  append_kept (state, subject, copied,
               pattern->new_value != NULL ? groups[0].start : groups[0].end);
  if (pattern->new_value == NULL)
    return TRUE;

  gsize len = cw_template_measure (pattern->new_value, groups);
  if (state->rewritten->len + len + (subject->composed.len - groups[0].end) > state->most_len)
    return cw_rules_fail (
        state->patterns->rules, pattern->row, CW_ERROR_LIMIT, "replace", error,
        _ ("The patterns make the cell grow past the limit of 100 times its length, or 16 MiB."));
  cw_template_expand (pattern->new_value, subject->composed.data, groups,
                      make_room (state->rewritten, len));
  state->rewritten->len += len;
  return TRUE;
}

/* Leaves the result in state->rewritten if anything is found. As in sed, an empty match right
 * after another match is none. */
static CwSearch
replace_all (CwPatternsState *state, CwPattern *pattern, CwComposed subject,
             GCancellable *cancellable, GError **error)
{
  const CwCapture *match = &state->groups[0];
  CwText text = subject.composed;
  CwSearch outcome = CW_SEARCH_ABSENT;
  gssize copied = -1;

  state->rewritten->len = 0;
  for (gsize from = 0;
       from <= text.len &&
       (outcome = search (state, pattern, text, from, cancellable, error)) == CW_SEARCH_FOUND;)
    {
      if (match->end != copied)
        {
          if (!append_replacement (state, pattern, &subject, MAX (copied, 0), error))
            return CW_SEARCH_STOPPED;
          g_array_append_val (state->more_rows, pattern->row);
        }
      from = copied = match->end;
      if (match->start == match->end)
        from += from < text.len ? g_utf8_skip[(guint8) text.data[from]] : 1;
    }
  if (outcome == CW_SEARCH_STOPPED || copied < 0)
    return outcome;
  append_kept (state, &subject, copied, text.len);
  return CW_SEARCH_FOUND;
}

static inline CwComposed
start_in_place (CwPatternsState *state, CwText written)
{
  CwText composed = compose (state, written);
  list_candidates (state, composed);
  return (CwComposed){ written, cw_text_equal (written, composed) ? written : composed };
}

static gboolean
replace_in_place (CwPatternsState *state, CwText cell, guint32 day, CwArena *arena,
                  CwPatternHit *hit, GCancellable *cancellable, GError **error)
{
  CwComposed subject = start_in_place (state, cell);
  gint32 first = 0;

  state->most_len = MIN (MOST_GROWTH * cell.len + LEAST_ROOM + state->patterns->longest_new_value,
                         CW_MAX_CELL_BYTES);
  if (state->more_rows->len > 0)
    g_array_set_size (state->more_rows, 0);
  for (CwPattern *pattern; (pattern = next_candidate (state, first, day)) != NULL;)
    {
      CwSearch outcome = replace_all (state, pattern, subject, cancellable, error);
      if (outcome == CW_SEARCH_STOPPED)
        return FALSE;
      if (outcome == CW_SEARCH_ABSENT)
        continue;

      GString *result = state->rewritten;
      state->rewritten = state->written;
      state->written = result;
      cell = (CwText){ result->str, result->len };
      first = pattern - (CwPattern *) state->patterns->all->data + 1;
      if ((guint) first == state->patterns->all->len)
        break;
      subject = start_in_place (state, cell);
    }

  const guint32 *rows = (const guint32 *) state->more_rows->data;
  if (state->more_rows->len > 0)
    *hit = (CwPatternHit){ rows[0], { 0 }, state->more_rows->len - 1, rows + 1 };
  if (hit->row != CW_NONE && state->patterns->rules->new_values != NULL)
    hit->value = cw_arena_copy (arena, cell);
  return TRUE;
}

static inline gboolean
apply (CwPatternsState *state, CwText cell, guint32 day, CwArena *arena, CwPatternHit *hit,
       GCancellable *cancellable, GError **error)
{
  if (state->memo != NULL && cw_pattern_memo_find (state->memo, state->patterns, cell, arena, hit))
    return TRUE;

  *hit = (CwPatternHit){ CW_NONE };
  state->searched = FALSE;
  if (!(state->patterns->in_place ? replace_in_place : replace_whole) (state, cell, day, arena, hit,
                                                                       cancellable, error))
    return FALSE;
  if (!state->searched || state->patterns->rules->by_day)
    return TRUE;
  if (state->memo == NULL)
    state->memo = cw_pattern_memo_new ();
  cw_pattern_memo_add (state->memo, state->patterns, cell, hit);
  return TRUE;
}

static inline CwPatternsState *
prepare_state (CwPatternsState *state, gconstpointer index)
{
  state->patterns = index;
  if (state->groups_room < state->patterns->n_groups)
    {
      state->groups_room = state->patterns->n_groups;
      state->groups = g_renew (CwCapture, state->groups, state->groups_room);
    }
  return state;
}

static void
find (gconstpointer index, gpointer data, const CwProbe *probe, CwFinding *finding)
{
  CwPatternsState *state = prepare_state (data, index);
  for (guint i = 0; i < finding->n; i++)
    {
      CwPatternHit hit = { CW_NONE };
      if (finding->taken[i] == CW_NONE &&
          !apply (state, probe->cells[i], probe->days[i], finding->arena, &hit,
                  finding->cancellable, &finding->error))
        {
          finding->n = i;
          return;
        }
      finding->rows[i] = hit.row;
      finding->texts[i] = hit.value;
      for (guint k = 0; k < hit.n_more; k++)
        {
          guint32 rule = finding->first_rule + hit.more_rows[k];
          g_array_append_val (finding->more_hits, rule);
        }
    }
}

static void
list_fits (gconstpointer index, gpointer data, const CwProbe *probe, CwFinding *finding,
           GArray *fits)
{
  CwPatternsState *state = prepare_state (data, index);
  if (state->patterns->in_place)
    return;

  CwText subject = start_whole (state, probe->cells[0]);
  gint32 last_row = CW_NONE;
  for (CwPattern *pattern;
       finding->error == NULL && (pattern = next_candidate (state, 0, probe->days[0])) != NULL;)
    {
      CwFit fit = { pattern->row };
      if (fit.row != last_row &&
          search (state, pattern, subject, 0, finding->cancellable, &finding->error) ==
              CW_SEARCH_FOUND &&
          expand_whole (state, pattern, subject, finding->arena, &fit.text, &finding->error))
        {
          g_array_append_val (fits, fit);
          last_row = fit.row;
        }
    }
}

static char *
explain (const CwRules *rules, guint row, const CwProbe *probe)
{
  g_autofree char *pattern = cw_text_excerpt (cw_rules_get (rules, row, CW_USAGE_REGEX));
  if (rules->columns[CW_USAGE_REGEX].n > 1)
    return g_strdup (_ ("one of its patterns is found"));
  return g_strdup_printf (rules->options->in_place
                              ? _ ("the pattern “%s” is found, and replaced in place")
                              : _ ("the pattern “%s” is found"),
                          pattern);
}

static gboolean
wins_alone (const CwRules *rules)
{
  return !rules->options->in_place;
}

const CwFinder cw_patterns_finder = {
  .makes_text = TRUE,
  .build = build,
  .free = patterns_free,
  .new_state = new_state,
  .free_state = free_state,
  .find = find,
  .wins_alone = wins_alone,
  .list_fits = list_fits,
  .explain = explain,
};
