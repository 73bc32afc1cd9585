#include "config.h"

#include "match/words/cw-terms.h"

#include <glib/gi18n-lib.h>

#include "cw-limits.h"

/* A priority is a number that orders terms, the lowest first. From its highest bits to its lowest:
 * two for the stage, MOST_LENGTH less the term's length, VALID_PRIORITY, the row, and the column.
 * So the priorities of two indexes of one table can be compared. */
#define MOST_LENGTH 0x3fffffffU
#define VALID_PRIORITY 0x80000000U /* a valid value comes after the terms of its length */
#define COLUMN_BITS 7
G_STATIC_ASSERT (CW_MAX_TABLE_ROWS < VALID_PRIORITY >> COLUMN_BITS);

#define MOST_STEPS (10 * CW_MOST_TOKENS)

/* A run of tokens with which some term starts. The node of a single token stands for its word. */
typedef struct
{
  gint32 row;             /* whose term it is, or CW_NONE */
  guint32 priority;       /* of that term, among those of its length */
  guint32 valid_priority; /* 0 unless it is a valid value */
  guint32 length : 31;
  guint32 goes_on : 1;
} Node;

struct _CwTerms
{
  CwTokenizer tokenizer;
  CwScope scope;
  gboolean longest_first;
  CwKeySet *words; /* a token's key → its node */
  CwKeySet *edges; /* a node and a word → the next node */
  GArray *nodes;   /* (element-type Node) */
};

typedef struct
{
  gint32 ends[2];
  char slack[CW_TEXT_SLACK];
} Edge;

typedef struct
{
  CwTerms *terms;
  CwRules *rules;
  gboolean one_new_value; /* replace_with stands in for the rows' own */

  /* Texts wait here to be cut and keyed in bulk. */
  CwText texts[CW_PROBE_SIZE];
  gint32 rows[CW_PROBE_SIZE]; /* CW_NONE for a valid value */
  guint32 priorities[CW_PROBE_SIZE];
  guint n_texts;
  CwTokens tokens;

  GArray *words; /* (element-type gint32): those of the latest term */
  CwOccurrences found;
} Builder;

static const CwNoteType contains_earlier = {
  .format = N_ ("%s can never win: its term contains that of rule %u, which comes first."),
  .fatal = TRUE,
};

static const CwNoteType no_term = {
  .format = N_ ("%s has no term to find."),
  .fatal = TRUE,
};

static void
builder_clear (Builder *builder)
{
  cw_tokens_clear (&builder->tokens);
  g_array_unref (builder->words);
  g_free (builder->found.all);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

static inline Node *
get_node (const CwTerms *terms, gint32 node)
{
  return &g_array_index (terms->nodes, Node, node);
}

static gint32
ensure_node (CwTerms *terms, CwKeySet *set, CwText key, guint length)
{
  gint32 *number = cw_key_set_add (set, key);
  if (*number == CW_NONE)
    {
      Node node = { CW_NONE, .length = length };
      *number = terms->nodes->len;
      g_array_append_val (terms->nodes, node);
    }
  return *number;
}

static guint
count_characters (CwText key)
{
  guint n = 0;
  for (gsize i = 0; i < key.len; i++)
    n += (key.data[i] & 0xc0) != 0x80;
  return n;
}

/* Leaves the words of the path in builder->words. */
static Node *
add_path (Builder *builder, const CwText *keys, guint n)
{
  CwTerms *terms = builder->terms;
  gint32 node = CW_NONE;

  if (builder->words->len < n)
    g_array_set_size (builder->words, n);
  for (guint i = 0; i < n; i++)
    {
      gint32 word = ensure_node (terms, terms->words, keys[i], count_characters (keys[i]));
      g_array_index (builder->words, gint32, i) = word;
      if (i == 0)
        {
          node = word;
          continue;
        }

      Edge edge = { { node, word } };
      get_node (terms, node)->goes_on = TRUE;
      node = ensure_node (terms, terms->edges, (CwText){ (const char *) &edge, sizeof edge.ends },
                          get_node (terms, node)->length + 1 + get_node (terms, word)->length);
    }
  return get_node (terms, node);
}

/* The first of the terms so far that would be found inside the latest, or CW_NONE. */
static gint32
find_earlier_inside (Builder *builder, const guint8 *kinds, guint n)
{
  guint32 row = CW_NONE;
  builder->found.n = 0;
  cw_terms_find (builder->terms, (const gint32 *) builder->words->data, kinds, n, &builder->found);
  for (gsize i = 0; i < builder->found.n; i++)
    row = MIN (row, (guint32) builder->found.all[i].row);
  return row;
}

static void
add_term (Builder *builder, gint32 row, guint32 priority, gsize first, guint n)
{
  CwRules *rules = builder->rules;
  Node *node = add_path (builder, builder->tokens.keys + first, n);

  if (row == CW_NONE)
    {
      if (node->valid_priority == 0)
        node->valid_priority = VALID_PRIORITY | priority;
      return;
    }
  if (node->row != CW_NONE)
    {
      if (!builder->one_new_value)
        cw_rules_note_duplicate (rules, row, node->row);
      return;
    }

  gint32 earlier = rules->source->manual
                       ? find_earlier_inside (builder, builder->tokens.kinds + first, n)
                       : CW_NONE;
  if (earlier != CW_NONE)
    cw_rules_note (rules, &contains_earlier, row, earlier);
  else
    rules->can_win[row] = TRUE;
  node->row = row;
  node->priority = priority;
}

static void
flush_texts (Builder *builder)
{
  CwTokens *tokens = &builder->tokens;
  cw_tokenize (&builder->terms->tokenizer, builder->texts, builder->n_texts, tokens);
  cw_key_set_prefetch (builder->terms->words, tokens->keys, tokens->n);
  for (guint i = 0; i < builder->n_texts; i++)
    if (tokens->starts[i + 1] > tokens->starts[i])
      add_term (builder, builder->rows[i], builder->priorities[i], tokens->starts[i],
                tokens->starts[i + 1] - tokens->starts[i]);
    else if (builder->rows[i] != CW_NONE)
      cw_rules_note (builder->rules, &no_term, builder->rows[i], builder->rows[i]);
  builder->n_texts = 0;
}

static void
add_text (Builder *builder, CwText text, gint32 row, guint32 priority)
{
  builder->priorities[builder->n_texts] = priority;
  builder->texts[builder->n_texts] = text;
  builder->rows[builder->n_texts++] = row;
  if (builder->n_texts == CW_PROBE_SIZE)
    flush_texts (builder);
}

static void
add_row (Builder *builder, gint32 row)
{
  CwRules *rules = builder->rules;
  const CwColumnList *columns = &rules->columns[CW_USAGE_VALUE];
  guint32 priority = (guint32) row << COLUMN_BITS;
  gboolean filled = FALSE;

  for (guint i = 0; i < columns->n; i++)
    if (!cw_rules_is_blank (rules, row, columns->numbers[i]))
      {
        add_text (builder, cw_rules_get_output (rules, row, columns->numbers[i]), row,
                  priority | MIN (i, (1U << COLUMN_BITS) - 1));
        filled = TRUE;
      }
  if (!filled)
    cw_rules_note (rules, &no_term, row, row);
  if (!rules->source->manual && !builder->one_new_value && rules->new_values != NULL)
    add_text (builder, cw_column_get (rules->new_values, row), CW_NONE, priority);
}

gpointer
cw_terms_new (CwRules *rules, GCancellable *cancellable, GError **error)
{
  const CwFieldOptions *options = rules->options;
  g_autoptr (CwTerms) terms = g_new0 (CwTerms, 1);
  g_auto (Builder) builder = {
    .terms = terms,
    .rules = rules,
    .one_new_value = options->replace_with != NULL,
    .words = g_array_new (FALSE, FALSE, sizeof (gint32)),
  };
  cw_tokenizer_init (&terms->tokenizer, options);
  terms->scope = options->scope;
  terms->longest_first = !rules->source->manual;
  terms->words = cw_key_set_new (options->whole_words ? 2 * rules->n_tried : 0);
  terms->edges = cw_key_set_new (0);
  terms->nodes = g_array_new (FALSE, FALSE, sizeof (Node));

  for (guint i = 0; i < rules->n_tried; i++)
    {
      if (cw_cancelled_at (i, cancellable, error))
        return NULL;
      add_row (&builder, rules->tried[i]);
    }
  flush_texts (&builder);
  return g_steal_pointer (&terms);
}

void
cw_terms_free (CwTerms *terms)
{
  cw_tokenizer_clear (&terms->tokenizer);
  cw_key_set_free (terms->words);
  cw_key_set_free (terms->edges);
  g_array_unref (terms->nodes);
  g_free (terms);
}

const CwTokenizer *
cw_terms_get_tokenizer (const CwTerms *terms)
{
  return &terms->tokenizer;
}

void
cw_terms_look_up (const CwTerms *terms, const CwTokens *tokens, gint32 *words)
{
  cw_key_set_find_all (terms->words, tokens->keys, tokens->n, words);
  for (gsize i = 0; terms->nodes->len > 0 && i < tokens->n; i++)
    __builtin_prefetch (get_node (terms, MAX (words[i], 0)));
}

static inline void
push (CwOccurrences *found, CwOccurrence occurrence)
{
  if (G_UNLIKELY (found->n == found->room))
    {
      found->room = 2 * found->room + 16;
      found->all = g_renew (CwOccurrence, found->all, found->room);
    }
  found->all[found->n++] = occurrence;
}

gboolean
cw_terms_find (const CwTerms *terms, const gint32 *words, const guint8 *kinds, guint n,
               CwOccurrences *found)
{
  guint last_first = n, least_end = 0, steps = 0;
  if (terms->scope == CW_SCOPE_START)
    for (last_first = 0; last_first < n && kinds[last_first] == CW_TOKEN_MARK;)
      last_first++;
  if (terms->scope == CW_SCOPE_END)
    for (least_end = n; least_end > 0 && kinds[least_end - 1] == CW_TOKEN_MARK;)
      least_end--;

  for (guint first = 0; first < n; first++)
    for (gint32 number = words[first], end = first + 1;
         number != CW_NONE && kinds[first] != CW_TOKEN_INNER; end++)
      {
        const Node *node = get_node (terms, number);
        guint64 priority = terms->longest_first ? (guint64) (MOST_LENGTH - node->length) << 32 : 0;
        if ((guint) end == n || kinds[end] != CW_TOKEN_INNER)
          {
            if (node->row != CW_NONE && first <= last_first && (guint) end >= least_end)
              push (found, (CwOccurrence){ priority | node->priority, first, end, node->row });
            else if (node->valid_priority != 0)
              push (found, (CwOccurrence){ priority | node->valid_priority, first, end, CW_NONE });
          }
        if (!node->goes_on || (guint) end == n || words[end] == CW_NONE)
          break;
        if (G_UNLIKELY (++steps > MOST_STEPS || found->n > CW_MOST_TOKENS))
          return FALSE;

        Edge edge = { { number, words[end] } };
        number = cw_key_set_find (terms->edges, (CwText){ (const char *) &edge, sizeof edge.ends });
      }
  return found->n <= CW_MOST_TOKENS;
}
