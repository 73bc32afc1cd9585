#include "config.h"

#include "values/cw-choices.h"

#include <glib/gi18n-lib.h>

#include "suggest/similar/cw-word-pairs.h"
#include "table/cw-text-key.h"

#define MOST_CHOICES 200
/* Without a search only this many rows of a table are looked at. */
#define MOST_BROWSED_ROWS 5000
#define IGNORED (CW_SAME_FOLD | CW_SAME_TRIM | CW_SAME_ACCENTS)

/* The best first. Each is followed by the same fit in a column that is not for values. */
typedef enum
{
  FIT_EQUAL = 0,
  FIT_START = 2,
  FIT_INSIDE = 4,
  FIT_NONE = 6,
} Fit;

typedef struct
{
  GArray *choices;
  GHashTable *seen;
  GString *key;
  GString *scratch;
  const CwRuleTable *table;  /* (nullable) */
  GArray *rows;              /* (nullable): those of the table that fit the keys */
  GArray *new_values;        /* searched where there is no table */
  const CwTableNames *names; /* of the table */
  const CwName *mistyped;    /* (nullable): sought in place of the key */
  CwNames *cell_names;       /* working memory for that */
} Search;

static void
clear_choice (gpointer data)
{
  CwChoice *choice = data;

  g_free (choice->text);
  g_free (choice->name);
  g_free (choice->detail);
  g_free (choice->why);
}

GArray *
cw_choices_new (void)
{
  GArray *choices = g_array_new (FALSE, FALSE, sizeof (CwChoice));
  g_array_set_clear_func (choices, clear_choice);
  return choices;
}

void
cw_choices_add_copies (GArray *choices, const GArray *others)
{
  for (guint i = 0; i < others->len; i++)
    {
      CwChoice copy = g_array_index (others, CwChoice, i);

      copy.text = g_strdup (copy.text);
      copy.name = g_strdup (copy.name);
      copy.detail = g_strdup (copy.detail);
      copy.why = g_strdup (copy.why);
      g_array_append_val (choices, copy);
    }
}

CwChoice *
cw_choices_add (GArray *choices, CwText new_value)
{
  g_array_append_vals (choices, &(CwChoice){ CW_VERDICT_REPLACE, cw_text_dup (new_value) }, 1);
  return &g_array_index (choices, CwChoice, choices->len - 1);
}

/* Returns: (transfer full) (nullable): the row's first value that is no code, if @spelling is one
 */
static char *
name_code (const CwTableNames *names, guint row, CwText spelling)
{
  const CwTable *table = names->rules->table;
  CwText name = cw_text (NULL);

  for (guint column = 0; column < table->schema->n_columns; column++)
    if (names->roles[column] == CW_COLUMN_VALUE)
      {
        CwText cell = cw_table_get (table, row, column);

        if (cw_text_equal (cell, spelling))
          return NULL;
        if (name.len == 0)
          name = cell;
      }
  return name.len > 0 ? cw_text_dup (name) : NULL;
}

static CwChoice *
add_row (GArray *choices, const CwTableNames *names, guint row, CwText spelling)
{
  const CwRuleTable *table = names->rules;
  static const CwUsage telling[] = { CW_USAGE_REPLACE, CW_USAGE_KEY, CW_USAGE_INFO };
  CwChoice *choice = cw_choices_add (choices, spelling);
  GString *detail = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (telling); i++)
    for (guint other = 0; other < table->table->schema->n_columns; other++)
      if (table->usages[other] == telling[i] && cw_table_get (table->table, row, other).len > 0)
        {
          g_autofree char *cell = cw_text_excerpt (cw_table_get (table->table, row, other));
          g_string_append_printf (detail, "%s%s", detail->len > 0 ? ", " : "", cell);
        }
  choice->verdict = CW_VERDICT_SAME_AS;
  choice->name = name_code (names, row, spelling);
  choice->detail = g_string_free (detail, detail->len == 0);
  return choice;
}

CwChoice *
cw_choices_add_candidate (GArray *choices, const CwSuggestions *suggestions,
                          const CwCandidate *candidate)
{
  CwChoice *choice = cw_candidate_get_verdict (candidate) == CW_VERDICT_REPLACE
                         ? cw_choices_add (choices, candidate->text)
                         : add_row (choices, cw_suggester_get_names (suggestions->suggester),
                                    candidate->row, candidate->text);

  choice->why = cw_suggestions_explain (suggestions, candidate);
  return choice;
}

static Fit
fit_text (Search *search, CwText text)
{
  if (text.len == 0 || search->key->len == 0)
    return text.len > 0 ? FIT_EQUAL : FIT_NONE;
  cw_sameness_append_key (IGNORED, g_string_truncate (search->scratch, 0), text);

  const char *found = strstr (search->scratch->str, search->key->str);
  if (found != search->scratch->str)
    return found != NULL ? FIT_INSIDE : FIT_NONE;
  return search->scratch->len == search->key->len ? FIT_EQUAL : FIT_START;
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
  return pairs.n_words[0] >= pairs.n_words[1] ? FIT_EQUAL : FIT_INSIDE;
}

static guint
row_at (const Search *search, guint item)
{
  return search->rows != NULL ? g_array_index (search->rows, guint32, item) : item;
}

/* Returns: the best Fit among the cells of a row, whose column goes in @found */
static guint
fit_row (Search *search, guint row, guint *found)
{
  const CwRuleTable *table = search->table;
  guint best = FIT_NONE;

  for (guint column = 0; column < table->table->schema->n_columns && best > FIT_EQUAL; column++)
    {
      CwText cell = cw_table_get (table->table, row, column);
      guint fit = search->mistyped != NULL
                      ? fit_mistyped (search, cell, search->names->roles[column])
                      : fit_text (search, cell);

      fit += table->usages[column] != CW_USAGE_VALUE;
      if (fit < best)
        {
          best = fit;
          *found = column;
        }
    }
  return best;
}

static gboolean
is_fresh (Search *search, CwText text)
{
  return g_hash_table_add (search->seen, cw_text_dup (text));
}

/* A row is offered under the spelling that fits, or else its first. */
static void
offer_row (Search *search, guint row)
{
  const CwRuleTable *table = search->table;
  const CwSchema *schema = table->table->schema;
  guint found = 0;

  fit_row (search, row, &found);
  CwText cell = cw_table_get (table->table, row, found);
  CwText spelling = table->usages[found] == CW_USAGE_VALUE ? cell : cw_text (NULL);
  for (guint column = 0; column < schema->n_columns && spelling.len == 0; column++)
    if (table->usages[column] == CW_USAGE_VALUE)
      spelling = cw_table_get (table->table, row, column);
  if (spelling.len == 0 || !is_fresh (search, spelling))
    return;

  g_autofree char *excerpt = cw_text_excerpt (cell);
  CwChoice *choice = add_row (search->choices, search->names, row, spelling);
  if (table->usages[found] != CW_USAGE_VALUE || (choice->name != NULL && search->key->len > 0))
    choice->why = g_strdup_printf ("%s: %s", schema->columns[found].name, excerpt);
  else if (search->mistyped != NULL)
    choice->why = g_strdup (_ ("similar spelling"));
}

static guint
fit_item (Search *search, guint item)
{
  guint column;

  return search->table != NULL
             ? fit_row (search, row_at (search, item), &column)
             : fit_text (search, g_array_index (search->new_values, CwValueCount, item).value);
}

static void
offer_item (Search *search, guint item)
{
  if (search->table != NULL)
    offer_row (search, row_at (search, item));
  else if (is_fresh (search, g_array_index (search->new_values, CwValueCount, item).value))
    cw_choices_add (search->choices, g_array_index (search->new_values, CwValueCount, item).value);
}

static void
offer_fitting (Search *search, guint n_items, GCancellable *cancellable)
{
  g_autofree guint8 *fits = g_new (guint8, n_items);

  for (guint fit = FIT_EQUAL; fit < FIT_NONE; fit++)
    for (guint i = 0; i < n_items && search->choices->len < MOST_CHOICES; i++)
      {
        if (g_cancellable_is_cancelled (cancellable))
          return;
        if (fit == FIT_EQUAL)
          fits[i] = fit_item (search, i);
        if (fits[i] == fit)
          offer_item (search, i);
      }
}

static void
offer_mistyped (Search search, const char *text, guint n_items, GCancellable *cancellable)
{
  g_autoptr (CwNames) typed = cw_names_new ();
  g_autoptr (CwNames) cell_names = cw_names_new ();

  cw_names_add (typed, cw_text (text));

  CwName name = cw_names_get (typed, 0);
  search.mistyped = &name;
  search.cell_names = cell_names;
  if (name.n_words > 0)
    offer_fitting (&search, n_items, cancellable);
}

void
cw_choices_add_found (GArray *choices, const CwValueList *list, const CwSuggester *suggester,
                      const CwText *keys, const char *text, GCancellable *cancellable)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  const CwRuleTable *table = suggester != NULL ? cw_suggester_get_rules (suggester) : NULL;
  CwRecoder *recoder = table != NULL && keys != NULL ? list->stats->recoder : NULL;
  g_autoptr (GArray) rows =
      recoder != NULL ? cw_recoder_list_rows (recoder, cw_recoder_get_external (recoder), keys)
                      : NULL;
  Search search = { choices,
                    seen,
                    key,
                    scratch,
                    table,
                    rows,
                    list->new_values,
                    suggester != NULL ? cw_suggester_get_names (suggester) : NULL };
  guint n = rows != NULL ? rows->len : table != NULL ? table->table->n_rows : list->new_values->len;

  cw_sameness_append_key (IGNORED, key, cw_text (text));
  if (key->len == 0)
    n = MIN (n, MOST_BROWSED_ROWS);
  for (guint i = 0; i < choices->len; i++)
    is_fresh (&search, cw_text (g_array_index (choices, CwChoice, i).text));

  offer_fitting (&search, n, cancellable);
  if (table != NULL && choices->len == 0)
    offer_mistyped (search, text, n, cancellable);
}
