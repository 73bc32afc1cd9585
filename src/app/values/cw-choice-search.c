#include "config.h"

#include "values/cw-choice-search.h"

#include <glib/gi18n-lib.h>

#include "project/files/cw-table-kind.h"
#include "suggest/similar/cw-word-pairs.h"
#include "table/cw-text-key.h"

#define MOST_CHOICES 200
/* Without a search only this many rows of a table are looked at. */
#define MOST_BROWSED_ROWS 5000
#define IGNORED (CW_SAME_FOLD | CW_SAME_TRIM | CW_SAME_ACCENTS)

/* Where a cell has the text. */
typedef enum
{
  FIT_EQUAL,
  FIT_START,
  FIT_WORD,   /* at the start of a later word */
  FIT_DIGITS, /* at the start of a longer number */
  FIT_INSIDE,
  FIT_NONE,
} Fit;

/* What the cell is to its row. */
typedef enum
{
  KIND_CATEGORY, /* a new value, which is offered by itself */
  KIND_VALUE,
  KIND_NAME, /* or a code */
  KIND_FACT,
  KIND_COMMON, /* other rows have it too, as many countries have one continent */
  N_KINDS,
} Kind;

/* Choices are listed by rank. From RANK_WEAK on, the text says too little for Enter to take one. */
#define RANK_START 4
#define RANK_WEAK 12
#define RANK_NONE 20

static const guint8 ranks[][N_KINDS] = {
  [FIT_EQUAL] = { 0, 1, 2, 3, RANK_WEAK },
  [FIT_START] = { RANK_START, 5, 6, 10, 15 },
  [FIT_WORD] = { 7, 8, 9, 11, 16 },
  [FIT_DIGITS] = { 13, 13, 14, 14, 17 },
  [FIT_INSIDE] = { 18, 18, 18, 19, 19 },
  [FIT_NONE] = { RANK_NONE, RANK_NONE, RANK_NONE, RANK_NONE, RANK_NONE },
};

/* Its items are the table's rows, and then the new values. */
typedef struct
{
  GArray *choices;
  guint best_rank; /* of those added */
  GHashTable *seen;
  GString *key;
  GString *scratch;
  GCancellable *cancellable;

  const CwTableNames *names; /* (nullable): of the table */
  GArray *rows;              /* (nullable): those of the table that fit the keys */
  guint n_rows;
  Kind *kinds;    /* by column */
  guint *n_equal; /* by column: the cells that equal the text */

  GArray *new_values; /* (element-type CwText) */
  Kind new_value_kind;

  const CwName *mistyped; /* (nullable): sought in place of the key */
  CwNames *cell_names;    /* working memory for that */
} Search;

static Fit
fit_at (const GString *cell, const char *found, const GString *key)
{
  if (key->len == cell->len)
    return FIT_EQUAL;

  gunichar before = found > cell->str ? g_utf8_get_char (g_utf8_prev_char (found)) : 0;
  /* Chinese and Japanese put no spaces between words. */
  if (g_unichar_isalnum (before) && !g_unichar_iswide (before))
    return FIT_INSIDE;
  if (g_ascii_isdigit (found[key->len - 1]) && g_ascii_isdigit (found[key->len]))
    return FIT_DIGITS;
  return found == cell->str ? FIT_START : FIT_WORD;
}

static Fit
fit_text (Search *search, CwText text)
{
  Fit best = FIT_NONE;

  if (text.len == 0 || search->key->len == 0)
    return text.len > 0 ? FIT_EQUAL : FIT_NONE;
  cw_sameness_append_key (IGNORED, g_string_truncate (search->scratch, 0), text);
  for (const char *at = search->scratch->str;
       best > FIT_WORD && (at = strstr (at, search->key->str)) != NULL; at += search->key->len)
    best = MIN (best, fit_at (search->scratch, at, search->key));
  return best;
}

/* Each typed word must be one of the cell's, or nearly. */
static Fit
fit_mistyped (Search *search, CwText cell, CwColumnRole role)
{
  CwWordPairs pairs;

  if (role != CW_COLUMN_VALUE && role != CW_COLUMN_NAME)
    return FIT_NONE;
  cw_names_reset (search->cell_names);
  cw_names_add (search->cell_names, cell);

  CwName name = cw_names_get (search->cell_names, 0);
  cw_pair_words (search->mistyped, &name, &pairs);
  for (guint i = 0; i < pairs.n_words[0]; i++)
    if (pairs.ties[0][i] < CW_TIE_TYPOS)
      return FIT_NONE;
  return pairs.n_words[0] >= pairs.n_words[1] ? FIT_EQUAL : FIT_WORD;
}

static guint
row_at (const Search *search, guint item)
{
  return search->rows != NULL ? g_array_index (search->rows, guint32, item) : item;
}

/* Returns: the best rank among the cells of a row, whose column goes in @found */
static guint
rank_row (Search *search, guint row, guint *found)
{
  const CwTable *table = search->names->rules->table;
  guint best = RANK_NONE;

  for (guint column = 0; column < table->schema->n_columns; column++)
    {
      CwText cell = cw_table_get (table, row, column);
      Fit fit = search->mistyped != NULL ? fit_mistyped (search, cell, search->names->roles[column])
                                         : fit_text (search, cell);

      search->n_equal[column] += fit == FIT_EQUAL;
      if (ranks[fit][search->kinds[column]] < best)
        {
          best = ranks[fit][search->kinds[column]];
          *found = column;
        }
      if (search->key->len == 0 && best == ranks[FIT_EQUAL][KIND_VALUE])
        break;
    }
  return best;
}

static guint
rank_item (Search *search, guint item)
{
  guint column;

  if (item < search->n_rows)
    return rank_row (search, row_at (search, item), &column);
  return ranks[fit_text (search, g_array_index (search->new_values, CwText, item - search->n_rows))]
              [search->new_value_kind];
}

static gboolean
is_fresh (Search *search, CwVerdict verdict, CwText text)
{
  return g_hash_table_add (search->seen,
                           g_strdup_printf ("%d%.*s", verdict, (int) text.len, text.data));
}

static void
offer_new_value (Search *search, CwText text)
{
  if (is_fresh (search, CW_VERDICT_REPLACE, text))
    cw_choices_add (search->choices, text);
}

/* A row is offered under the spelling that fits, or else its first. */
static void
offer_row (Search *search, guint row)
{
  const CwRuleTable *table = search->names->rules;
  const CwSchema *schema = table->table->schema;
  guint found = 0;

  rank_row (search, row, &found);
  CwText cell = cw_table_get (table->table, row, found);
  if (search->kinds[found] == KIND_CATEGORY)
    {
      offer_new_value (search, cell);
      return;
    }

  CwText spelling = table->usages[found] == CW_USAGE_VALUE ? cell : cw_text (NULL);
  for (guint column = 0; column < schema->n_columns && spelling.len == 0; column++)
    if (table->usages[column] == CW_USAGE_VALUE)
      spelling = cw_table_get (table->table, row, column);
  if (spelling.len == 0 || !is_fresh (search, CW_VERDICT_SAME_AS, spelling))
    return;

  g_autofree char *excerpt = cw_text_excerpt (cell);
  CwChoice *choice = cw_choices_add_row (search->choices, search->names, row, spelling);
  if (table->usages[found] != CW_USAGE_VALUE || (choice->name != NULL && search->key->len > 0))
    choice->why = g_strdup_printf ("%s: %s", schema->columns[found].name, excerpt);
  else if (search->mistyped != NULL)
    choice->why = g_strdup (_ ("similar spelling"));
}

static guint
count_items (const Search *search)
{
  return search->n_rows + (search->mistyped == NULL ? search->new_values->len : 0);
}

/* Returns: (transfer full): each item's rank */
static guint8 *
rank_items (Search *search)
{
  guint8 *item_ranks = g_new (guint8, count_items (search));

  for (guint i = 0; i < count_items (search); i++)
    item_ranks[i] =
        g_cancellable_is_cancelled (search->cancellable) ? RANK_NONE : rank_item (search, i);
  return item_ranks;
}

/* A column that has the text once singles its row out, and one that has it more often does not,
 * whatever its other cells are like: USA is one country's code, and the sovereign of several. */
static void
rank_again_by_rarity (Search *search, guint8 *item_ranks)
{
  const CwRuleTable *table = search->names->rules;
  gboolean changed = FALSE;

  for (guint column = 0; column < table->table->schema->n_columns; column++)
    {
      Kind kind = search->kinds[column];

      if (table->usages[column] == CW_USAGE_VALUE || table->usages[column] == CW_USAGE_REPLACE ||
          search->n_equal[column] == 0)
        continue;
      search->kinds[column] = search->n_equal[column] > 1 ? KIND_COMMON : MIN (kind, KIND_FACT);
      changed |= search->kinds[column] != kind;
    }
  for (guint i = 0; changed && i < search->n_rows; i++)
    if (item_ranks[i] < RANK_NONE && !g_cancellable_is_cancelled (search->cancellable))
      item_ranks[i] = rank_item (search, i);
}

static void
offer_ranks (Search *search, const guint8 *item_ranks, guint first, guint end)
{
  for (guint rank = first; rank < end; rank++)
    for (guint i = 0; i < count_items (search) && search->choices->len < MOST_CHOICES; i++)
      {
        if (item_ranks[i] != rank)
          continue;
        if (i < search->n_rows)
          offer_row (search, row_at (search, i));
        else
          offer_new_value (search, g_array_index (search->new_values, CwText, i - search->n_rows));
        if (search->choices->len > 0)
          search->best_rank = MIN (search->best_rank, rank);
      }
}

static void
offer_mistyped (Search *search, const char *text)
{
  g_autoptr (CwNames) typed = cw_names_new ();
  g_autoptr (CwNames) cell_names = cw_names_new ();

  cw_names_add (typed, cw_text (text));

  CwName name = cw_names_get (typed, 0);
  if (name.n_words == 0)
    return;
  search->mistyped = &name;
  search->cell_names = cell_names;

  g_autofree guint8 *item_ranks = rank_items (search);
  offer_ranks (search, item_ranks, 0, RANK_WEAK);
  search->mistyped = NULL;
  search->cell_names = NULL;
}

/* Whether the table's new values are categories, which no one row stands for. Info columns can be
 * filled only from a row. */
static gboolean
has_categories (const CwTableNames *names, CwMatch match)
{
  int column = cw_rule_table_find_usage (names->rules, CW_USAGE_REPLACE);

  return column >= 0 && cw_rule_table_find_usage (names->rules, CW_USAGE_INFO) < 0 &&
         (names->roles[column] == CW_COLUMN_UNHELPFUL ||
          cw_table_get_kind (names->rules->table->schema, match) != CW_TABLE_REFERENCE);
}

static void
take_table (Search *search, const CwValueList *list, const CwText *keys)
{
  static const Kind by_role[] = {
    [CW_COLUMN_VALUE] = KIND_VALUE, [CW_COLUMN_VALUE_CODE] = KIND_VALUE,
    [CW_COLUMN_NAME] = KIND_NAME,   [CW_COLUMN_CODE] = KIND_NAME,
    [CW_COLUMN_FACT] = KIND_FACT,   [CW_COLUMN_UNHELPFUL] = KIND_COMMON,
  };
  const CwRuleTable *table = search->names->rules;
  guint n_columns = table->table->schema->n_columns;
  gboolean categories = search->key->len > 0 && has_categories (search->names, list->match);
  CwRecoder *recoder = list->stats != NULL ? list->stats->recoder : NULL;

  if (keys != NULL && recoder != NULL)
    search->rows = cw_recoder_list_rows (recoder, cw_recoder_get_external (recoder), keys);
  search->n_rows = search->rows != NULL ? search->rows->len : table->table->n_rows;
  if (search->key->len == 0)
    search->n_rows = MIN (search->n_rows, MOST_BROWSED_ROWS);

  search->kinds = g_new (Kind, n_columns);
  search->n_equal = g_new0 (guint, n_columns);
  for (guint column = 0; column < n_columns; column++)
    search->kinds[column] = table->usages[column] != CW_USAGE_REPLACE
                                ? by_role[search->names->roles[column]]
                            : categories ? KIND_CATEGORY
                                         : KIND_NAME;

  /* The new values that the user has given beside the table's. */
  search->new_value_kind = categories ? KIND_CATEGORY : KIND_FACT;
  for (guint i = 0; recoder != NULL && search->key->len > 0 && i < list->n; i++)
    {
      const CwOutcome *outcome = &list->outcomes[i];
      guint row;

      if (outcome->rule >= 0 && !outcome->is_split &&
          !cw_recoder_is_same_as (recoder, outcome->rule) &&
          cw_recoder_locate_rule (recoder, outcome->rule, &row)->table != table->table)
        g_array_append_val (search->new_values, outcome->result);
    }
}

/* Returns: the rank of the best that it has added */
static guint
add_found (GArray *choices, const CwValueList *list, const CwSuggester *suggester,
           const CwText *keys, const char *text, GCancellable *cancellable)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  g_autoptr (GArray) new_values = g_array_new (FALSE, FALSE, sizeof (CwText));
  Search search = { choices, RANK_NONE, seen, key, scratch, cancellable, .new_values = new_values };

  cw_sameness_append_key (IGNORED, key, cw_text (text));
  search.names = suggester != NULL ? cw_suggester_get_names (suggester) : NULL;
  if (search.names != NULL)
    take_table (&search, list, keys);
  else
    for (guint i = 0; i < list->new_values->len && (key->len > 0 || i < MOST_CHOICES); i++)
      g_array_append_val (new_values, g_array_index (list->new_values, CwValueCount, i).value);
  for (guint i = 0; i < choices->len; i++)
    is_fresh (&search, g_array_index (choices, CwChoice, i).verdict,
              cw_text (g_array_index (choices, CwChoice, i).text));

  g_autofree guint8 *item_ranks = rank_items (&search);
  if (search.names != NULL && key->len > 0)
    rank_again_by_rarity (&search, item_ranks);
  offer_ranks (&search, item_ranks, 0, RANK_WEAK + 1);
  if (search.names != NULL && choices->len == 0)
    offer_mistyped (&search, text);
  offer_ranks (&search, item_ranks, RANK_WEAK + 1, RANK_NONE);

  g_clear_pointer (&search.rows, g_array_unref);
  g_free (search.kinds);
  g_free (search.n_equal);
  /* Every choice holds a text that is all spaces. */
  return key->len > 0 ? search.best_rank : RANK_NONE;
}

void
cw_choices_add_first (GArray *choices, const CwValueList *list, const CwSuggester *suggester,
                      const CwText *keys)
{
  add_found (choices, list, suggester, keys, "", NULL);
}

GArray *
cw_choices_search (const CwValueList *list, const CwSuggester *suggester, const CwText *keys,
                   const char *text, guint *best, GCancellable *cancellable)
{
  GArray *choices = cw_choices_new ();
  guint rank = add_found (choices, list, suggester, keys, text, cancellable);

  *best = rank < RANK_WEAK ? 0 : CW_NO_POSITION;
  for (guint i = 0; i < choices->len; i++)
    if (g_array_index (choices, CwChoice, i).verdict == CW_VERDICT_REPLACE &&
        g_str_equal (g_array_index (choices, CwChoice, i).text, text))
      {
        *best = suggester == NULL || rank == 0 ? i : *best;
        return choices;
      }

  CwChoice typed = { CW_VERDICT_REPLACE, g_strdup (text), .tag = _ ("As typed") };
  if (suggester != NULL)
    {
      if (*best == CW_NO_POSITION)
        typed.why = g_strdup (_ ("Not in the table. Select it to use it anyway."));
      return g_array_append_val (choices, typed);
    }

  /* Without a table the text is a real choice too, unless it is the start of one in use. */
  *best = rank <= RANK_START;
  if (*best == 0)
    typed.tag = NULL;
  return g_array_prepend_val (choices, typed);
}
