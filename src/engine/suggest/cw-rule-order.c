#include "suggest/cw-rule-order.h"

#include "table/cw-text-key.h"
#include "table/cw-value-range.h"

/* Rules that exceed these limits are assumed to overlap, which saves a long comparison. */
#define MOST_TOKENS 24
#define MOST_OPEN_RANGES 256

typedef enum
{
  BOUND_NONE,
  BOUND_TYPED,
  BOUND_TEXT,
} BoundKind;

/* A value, or one end of a range. */
typedef struct
{
  CwValue value;
  const char *key;
  BoundKind kind;
  gboolean has_time; /* so that it lies somewhere within its day */
} Bound;

typedef struct
{
  Bound low;
  Bound high;
  const char *collated;
  gboolean pinned; /* it stays in order, at the end: a pattern, or what is no range among ranges */
  guint row;
  guint rank; /* its row after the sort */
} Rule;

typedef struct
{
  const CwTable *table;
  const CwFieldOptions *options;
  CwValueType type;
  gboolean descending;
  GStringChunk *strings;
  Rule *rules;
  guint *order;
} Sort;

static void
sort_clear (Sort *sort)
{
  g_string_chunk_free (sort->strings);
  g_free (sort->rules);
  g_free (sort->order);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sort, sort_clear)

static CwText
cell (const Sort *sort, guint row, CwUsage usage)
{
  return cw_table_get (sort->table, row, CW_MANUAL_COLUMN (usage));
}

static Bound
read_bound (const Sort *sort, CwText text)
{
  Bound bound = { .key = "",
                  .kind = BOUND_TYPED,
                  .has_time = memchr (text.data, ':', text.len) != NULL };
  if (sort->type != CW_VALUE_TEXT &&
      cw_value_parse (text, sort->type, &CW_NOTATION_PLAIN, &bound.value))
    return bound;
  g_autoptr (GString) key = g_string_new (NULL);
  cw_sameness_append_key (cw_sameness (sort->options->case_sensitive, sort->options->trim), key,
                          text);
  return (Bound){ .key = g_string_chunk_insert (sort->strings, key->str),
                  .kind = key->len > 0 ? BOUND_TEXT : BOUND_NONE };
}

/* Takes the ends from a low cell that holds a whole range. */
static void
read_whole_range (const Sort *sort, Rule *rule)
{
  CwRange range;
  if (sort->type == CW_VALUE_TEXT || !cw_range_parse (cell (sort, rule->row, CW_USAGE_LOW),
                                                      sort->type, &CW_NOTATION_PLAIN, &range))
    return;
  rule->low = read_bound (sort, range.low.text);
  rule->low.value = range.low.at + range.low.excluded;
  if (rule->high.kind != BOUND_NONE)
    return;

  /* A comparison holds its end whatever exclude_high says, as a bound with a time does. */
  rule->high = read_bound (sort, range.high.text);
  rule->high.kind = BOUND_TYPED;
  rule->high.has_time |= range.low.text.len == 0 && !range.high.excluded;
  rule->high.value = range.high.text.len > 0 ? range.high.at - range.high.excluded : CW_VALUE_MOST;
}

static gboolean
runs_over_midnight (const Sort *sort, const Rule *rule)
{
  return sort->type == CW_VALUE_TIME && rule->low.kind == BOUND_TYPED &&
         rule->high.kind == BOUND_TYPED && rule->low.value > rule->high.value;
}

static Rule
read_rule (const Sort *sort, guint row)
{
  Rule rule = { .row = row };
  if (sort->options->match == CW_MATCH_RANGE)
    {
      rule.low = read_bound (sort, cell (sort, row, CW_USAGE_LOW));
      rule.high = read_bound (sort, cell (sort, row, CW_USAGE_HIGH));
      read_whole_range (sort, &rule);
      rule.pinned = runs_over_midnight (sort, &rule) ||
                    cell (sort, row, CW_USAGE_WILDCARD).len > 0 ||
                    cell (sort, row, CW_USAGE_VALUE).len > 0 ||
                    (rule.low.kind == BOUND_NONE && rule.high.kind == BOUND_NONE);
      rule.collated = rule.low.key;
      return rule;
    }
  rule.low = read_bound (sort, cell (sort, row, CW_USAGE_VALUE));
  rule.pinned = cell (sort, row, CW_USAGE_REGEX).len > 0;
  g_autofree char *collated = g_utf8_collate_key (rule.low.key, -1);
  rule.collated = g_string_chunk_insert (sort->strings, collated);
  return rule;
}

static int
compare_lows (const Rule *a, const Rule *b)
{
  if (a->low.kind != b->low.kind)
    return a->low.kind < b->low.kind ? -1 : 1;
  if (a->low.kind == BOUND_TYPED)
    return (a->low.value > b->low.value) - (a->low.value < b->low.value);
  int order = strcmp (a->collated, b->collated);
  return order != 0 ? order : strcmp (a->low.key, b->low.key);
}

static int
compare_for_sort (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sort *sort = data;
  const Rule *first = &sort->rules[*(guint *) a], *second = &sort->rules[*(guint *) b];
  if (first->pinned || second->pinned)
    return first->pinned - second->pinned;
  return sort->descending ? compare_lows (second, first) : compare_lows (first, second);
}

static int
compare_ascending (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sort *sort = data;
  return compare_lows (&sort->rules[*(guint *) a], &sort->rules[*(guint *) b]);
}

/* GLib's sort is stable. */
static void
order_by (Sort *sort, GCompareDataFunc compare)
{
  for (guint row = 0; row < sort->table->n_rows; row++)
    sort->order[row] = row;
  g_qsort_with_data (sort->order, (int) sort->table->n_rows, sizeof (guint), compare, sort);
}

static Sort
sort_rules (const CwTable *table, const CwFieldOptions *options, CwValueType type,
            gboolean descending)
{
  Sort sort = { .table = table,
                .options = options,
                .type = type,
                .descending = descending,
                .strings = g_string_chunk_new (4096),
                .rules = g_new (Rule, table->n_rows),
                .order = g_new (guint, table->n_rows) };
  for (guint row = 0; row < table->n_rows; row++)
    sort.rules[row] = read_rule (&sort, row);
  order_by (&sort, compare_for_sort);
  for (guint rank = 0; rank < table->n_rows; rank++)
    sort.rules[sort.order[rank]].rank = rank;
  return sort;
}

CwTable *
cw_manual_rules_sort (const CwTable *rules, const CwFieldOptions *options, CwValueType type,
                      gboolean descending)
{
  g_auto (Sort) sort = sort_rules (rules, options, type, descending);
  return cw_table_select_rows (rules, sort.order, rules->n_rows);
}

static gboolean
are_swapped (const Rule *a, const Rule *b)
{
  return (a->row < b->row) != (a->rank < b->rank);
}

/* Equal values keep their order, unless one of them shares its row with a pattern. */
static gboolean
swaps_equal_values (Sort *sort)
{
  order_by (sort, compare_ascending);
  for (guint i = 1; i < sort->table->n_rows; i++)
    {
      const Rule *a = &sort->rules[sort->order[i - 1]], *b = &sort->rules[sort->order[i]];
      if (a->low.kind != BOUND_NONE && compare_lows (a, b) == 0 && are_swapped (a, b))
        return TRUE;
    }
  return FALSE;
}

/* Whether @rule holds the low bound of @later, which is no lower than its own. */
static gboolean
reaches (const Sort *sort, const Rule *rule, const Rule *later)
{
  if (later->low.kind == BOUND_NONE)
    return TRUE;
  if (sort->type == CW_VALUE_TEXT)
    {
      const char *high = rule->high.kind == BOUND_NONE ? rule->low.key : rule->high.key;
      return strncmp (later->low.key, high, strlen (high)) <= 0;
    }
  /* Without a high bound it stops short of the next low one. */
  if (rule->high.kind == BOUND_NONE)
    return later->low.value == rule->low.value;
  return later->low.value < rule->high.value ||
         (later->low.value == rule->high.value &&
          (!sort->options->exclude_high || rule->high.has_time));
}

static gboolean
swaps_overlapping_ranges (Sort *sort)
{
  gboolean after_pinned = FALSE;
  for (guint row = 0; row < sort->table->n_rows; row++)
    {
      if (after_pinned && !sort->rules[row].pinned)
        return TRUE;
      after_pinned |= sort->rules[row].pinned && (cell (sort, row, CW_USAGE_WILDCARD).len > 0 ||
                                                  sort->rules[row].low.kind != BOUND_NONE ||
                                                  sort->rules[row].high.kind != BOUND_NONE);
    }

  const Rule *open[MOST_OPEN_RANGES];
  guint n_open = 0;
  order_by (sort, compare_ascending);
  for (guint i = 0; i < sort->table->n_rows; i++)
    {
      const Rule *rule = &sort->rules[sort->order[i]];
      guint n_kept = 0;
      if (rule->pinned)
        continue;
      for (guint k = 0; k < n_open; k++)
        {
          if (!reaches (sort, open[k], rule))
            continue;
          /* Of two prefixes, the longer wins wherever it stands. */
          gboolean prefixes = open[k]->high.kind == BOUND_NONE && rule->high.kind == BOUND_NONE;
          if (are_swapped (open[k], rule) && !prefixes &&
              !cw_text_equal (cell (sort, open[k]->row, CW_USAGE_REPLACE),
                              cell (sort, rule->row, CW_USAGE_REPLACE)))
            return TRUE;
          open[n_kept++] = open[k];
        }
      if (n_kept == MOST_OPEN_RANGES)
        return TRUE;
      open[n_kept] = rule;
      n_open = n_kept + 1;
    }
  return FALSE;
}

/* Cuts a term at least as finely as matching does. Each token in @tokens ends with a space.
 * Returns: how many there are, at most MOST_TOKENS + 1 */
static guint
cut_term (const Sort *sort, const char *term, GString *tokens, gsize *starts)
{
  const char *delimiters = sort->options->delimiters != NULL ? sort->options->delimiters : "";
  gboolean in_word = FALSE;
  guint n = 0;
  g_string_truncate (tokens, 0);
  for (; *term != '\0' && n <= MOST_TOKENS; term = g_utf8_next_char (term))
    {
      gunichar c = g_utf8_get_char (term);
      gboolean letter = sort->options->whole_words && g_unichar_isalnum (c) &&
                        g_utf8_strchr (delimiters, -1, c) == NULL;
      if (letter && in_word)
        g_string_truncate (tokens, tokens->len - 1);
      else if (!g_unichar_isspace (c))
        starts[n++] = tokens->len;
      if (!g_unichar_isspace (c))
        g_string_append_c (g_string_append_unichar (tokens, c), ' ');
      in_word = letter;
    }
  starts[n] = tokens->len;
  return n;
}

/* For a run of tokens, one more than the highest rank of the terms so far that… */
typedef struct
{
  guint start_with;
  guint end_with;
  guint contain;
  guint equal;
} RunRanks;

static gboolean
note_run (RunRanks *ranks, guint rank, gboolean at_start, gboolean at_end)
{
  if ((at_start && ranks->end_with > rank) || (at_end && ranks->start_with > rank) ||
      (at_start && at_end && ranks->contain > rank) || ranks->equal > rank)
    return TRUE;
  ranks->start_with = MAX (ranks->start_with, at_start ? rank : 0);
  ranks->end_with = MAX (ranks->end_with, at_end ? rank : 0);
  ranks->equal = MAX (ranks->equal, at_start && at_end ? rank : 0);
  ranks->contain = MAX (ranks->contain, rank);
  return FALSE;
}

/* Two terms can want the same token where one holds the other, or ends as the other starts. */
static gboolean
swaps_overlapping_terms (const Sort *sort)
{
  g_autoptr (GHashTable) runs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GString) tokens = g_string_new (NULL);
  for (guint row = 0; row < sort->table->n_rows; row++)
    {
      gsize starts[MOST_TOKENS + 2];
      guint n = cut_term (sort, sort->rules[row].low.key, tokens, starts);
      if (n > MOST_TOKENS)
        return TRUE;
      for (guint first = 0; first < n; first++)
        for (guint end = first + 1; end <= n; end++)
          {
            g_autofree char *run =
                g_strndup (tokens->str + starts[first], starts[end] - starts[first]);
            RunRanks *ranks = g_hash_table_lookup (runs, run);
            if (ranks == NULL)
              {
                ranks = g_new0 (RunRanks, 1);
                g_hash_table_insert (runs, g_steal_pointer (&run), ranks);
              }
            if (note_run (ranks, sort->rules[row].rank + 1, first == 0, end == n))
              return TRUE;
          }
    }
  return FALSE;
}

gboolean
cw_manual_rules_sort_changes_results (const CwTable *rules, const CwFieldOptions *options,
                                      CwValueType type, gboolean descending)
{
  g_auto (Sort) sort = sort_rules (rules, options, type, descending);
  guint n_in_place = 0;
  while (n_in_place < rules->n_rows && sort.order[n_in_place] == n_in_place)
    n_in_place++;
  if (n_in_place == rules->n_rows)
    return FALSE;
  /* Any two keywords may stand in one cell, and terms are compared here with their accents. */
  if (options->match == CW_MATCH_CONTAINS ||
      (options->match == CW_MATCH_WORDS && options->ignore_accents))
    return TRUE;
  if (options->match == CW_MATCH_WORDS)
    return swaps_overlapping_terms (&sort);
  return options->match == CW_MATCH_RANGE ? swaps_overlapping_ranges (&sort)
                                          : swaps_equal_values (&sort);
}
