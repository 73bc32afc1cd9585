/* An example gives its choice the odds of strength * likeness ^ power, and each choice has some
 * more for how often it was made. How much either means depends on the field: merchants with like
 * names share a category, while like names of people are still other people. So both are learnt
 * from the examples themselves, by how well the others would have foretold each one. */

#include "suggest/cw-examples.h"

#include <math.h>

#include "match/cw-matcher.h"
#include "project/files/cw-table-kind.h"

#define MOST_TRIED_EXAMPLES 200
#define N_POWERS 3 /* 1, 2 and 4 */

/* Strengths are tried in doublings round the usual one, which holds where examples are few. */
#define USUAL_STRENGTH 4.0F
#define USUAL_SQUARINGS 1
#define MOST_DOUBLINGS 10
#define COST_OF_DOUBLING 0.5F
#define COST_OF_POWER 0.5F

/* As if this many choices more had been new ones. */
#define UNSEEN_CHOICES 3

#define LEAST_ODDS 0.01F

/* "Marketing Analyst" became Marketing for its first word, so it says little of "Finance Analyst".
 */
#define WEIGHT_WITHOUT_NAMING_WORD 0.05F

typedef struct
{
  CwText value;
  guint32 choice;
  guint64 naming_word; /* the hash of a word of the choice, if the value has them all; or 0 */
} Example;

struct _CwExamples
{
  CwRecoder *recoder; /* holds the texts */
  GArray *examples;   /* (element-type Example) */
  guint n_rules;      /* the examples after these are new values, each an example of itself */
  GArray *choices;    /* (element-type CwChosen) */
  CwNames *names;
  CwNameIndex *index;

  float strength;
  guint n_squarings;
  float least_likeness; /* of an example that is worth a vote */
  CwNumberMap by_letters;
  float repeating; /* the chance that a choice has been made before */
  guint n_favourites;
  const CwChosen *favourites[CW_N_FAVOURITES];
};

typedef struct
{
  CwExamples *examples;
  const CwTableNames *table;
  gboolean is_reference; /* there is a table, and it is not the user's own rules */
  CwNumberMap by_text, by_name;
} Reader;

static inline const Example *
get_example (const CwExamples *examples, guint32 number)
{
  return &g_array_index (examples->examples, Example, number);
}

static inline CwChosen *
get_chosen (const CwExamples *examples, guint32 example)
{
  return &g_array_index (examples->choices, CwChosen, get_example (examples, example)->choice);
}

static CwText
get_cell (const CwRuleTable *rules, guint row, int column)
{
  return column >= 0 ? cw_table_get (rules->table, row, column) : cw_text (NULL);
}

static guint32
find_name (const Reader *reader, CwText spelling)
{
  guint32 number = cw_table_names_find (reader->table, spelling, NULL);
  if (number != CW_NO_NUMBER)
    return number;
  g_autoptr (CwNames) names = cw_names_new ();
  cw_names_add (names, spelling);
  CwName name = cw_names_get (names, 0);
  return cw_table_names_find (reader->table, spelling, &name);
}

static void
add_example (CwExamples *examples, CwText value, guint32 choice)
{
  g_array_append_vals (examples->examples, &(Example){ value, choice }, 1);
  cw_names_add (examples->names, value);
  CwName name = cw_names_get (examples->names, examples->examples->len - 1);
  cw_number_map_add (&examples->by_letters, cw_name_hash (&name), examples->examples->len - 1);
}

/* Beside a reference table, a rule that types the new value of some row has chosen that row, and a
 * value that is kept as it is says nothing of what another should become. */
static void
read_rule (Reader *reader, CwText value, CwText same_as, CwText new_value)
{
  CwChosen chosen = { CW_NO_NUMBER, new_value };
  if (reader->table != NULL)
    chosen.name = same_as.len > 0 ? find_name (reader, same_as)
                  : new_value.len > 0 && reader->is_reference
                      ? cw_table_names_find_by_result (reader->table, new_value)
                      : CW_NO_NUMBER;
  if (value.len == 0 ||
      (chosen.name == CW_NO_NUMBER &&
       (new_value.len == 0 || (reader->is_reference && cw_text_equal (value, new_value)))))
    return;

  GArray *choices = reader->examples->choices;
  guint32 choice =
      chosen.name != CW_NO_NUMBER
          ? cw_number_map_add (&reader->by_name, cw_hash_number (chosen.name), choices->len)
          : cw_number_map_add (&reader->by_text, cw_text_hash (new_value), choices->len);
  if (choice == choices->len)
    g_array_append_val (choices, chosen);
  g_array_index (choices, CwChosen, choice).n_examples++;
  add_example (reader->examples, value, choice);
}

/* @matcher is (nullable). */
static void
read_rules (Reader *reader, const CwMatcher *matcher)
{
  if (matcher == NULL)
    return;
  const CwRuleTable *rules = cw_matcher_get_rules (matcher);
  g_autoptr (GArray) rows = cw_recoder_list_rows (reader->examples->recoder, matcher, NULL);
  int values = cw_rule_table_find_usage (rules, CW_USAGE_VALUE);
  int same_as = cw_rule_table_find_usage (rules, CW_USAGE_SAME_AS);
  int results = cw_rule_table_find_usage (rules, CW_USAGE_REPLACE);
  for (guint i = 0; i < rows->len; i++)
    {
      guint row = g_array_index (rows, guint32, i);
      read_rule (reader, get_cell (rules, row, values), get_cell (rules, row, same_as),
                 get_cell (rules, row, results));
    }
}

static gboolean
has_word (const CwName *name, guint64 hash)
{
  for (guint i = 0; i < MIN (name->n_words, CW_NAME_MOST_WORDS); i++)
    if (name->words[i].hash == hash)
      return TRUE;
  return FALSE;
}

/* @table is (nullable). */
static void
find_naming_words (CwExamples *examples, const CwTableNames *table)
{
  g_autoptr (CwNames) texts = cw_names_new ();
  for (guint i = 0; i < examples->choices->len; i++)
    {
      const CwChosen *chosen = &g_array_index (examples->choices, CwChosen, i);
      cw_names_add (texts, chosen->name == CW_NO_NUMBER ? chosen->text : cw_text (NULL));
    }
  for (guint i = 0; i < examples->n_rules; i++)
    {
      const CwChosen *chosen = get_chosen (examples, i);
      CwName value = cw_names_get (examples->names, i);
      CwName name = chosen->name != CW_NO_NUMBER
                        ? cw_names_get (table->names, chosen->name)
                        : cw_names_get (texts, get_example (examples, i)->choice);
      guint n_found = 0;
      while (n_found < name.n_words && has_word (&value, name.words[n_found].hash))
        n_found++;
      if (n_found > 0 && n_found == name.n_words && name.n_words < value.n_words)
        g_array_index (examples->examples, Example, i).naming_word = name.words[0].hash;
    }
}

static void
count_choices (CwExamples *examples)
{
  guint n_repeated = 0;
  for (guint i = 0; i < examples->choices->len; i++)
    {
      const CwChosen *chosen = &g_array_index (examples->choices, CwChosen, i);
      if (chosen->name == CW_NO_NUMBER)
        add_example (examples, chosen->text, i);
      if (chosen->n_examples < 2)
        continue;
      n_repeated += chosen->n_examples;
      guint at = examples->n_favourites;
      examples->n_favourites = MIN (at + 1, CW_N_FAVOURITES);
      for (; at > 0 && examples->favourites[at - 1]->n_examples < chosen->n_examples; at--)
        if (at < CW_N_FAVOURITES)
          examples->favourites[at] = examples->favourites[at - 1];
      if (at < CW_N_FAVOURITES)
        examples->favourites[at] = chosen;
    }
  examples->repeating = (float) n_repeated / (float) (examples->n_rules + UNSEEN_CHOICES);
}

static float
square (float likeness, guint n_squarings)
{
  while (n_squarings-- > 0)
    likeness *= likeness;
  return likeness;
}

static float
weigh_example (const CwExamples *examples, const CwNeighbour *near, const CwName *value,
               guint n_squarings)
{
  guint64 word = get_example (examples, near->name)->naming_word;
  return square (near->cosine, n_squarings) *
         (word == 0 || has_word (value, word) ? 1 : WEIGHT_WITHOUT_NAMING_WORD);
}

static float
weigh_frequency (const CwExamples *examples, guint n_examples)
{
  return examples->repeating * (float) n_examples / (float) examples->n_rules;
}

/* Adds to @fits how well the others foretell the example @number, for each power and strength. */
static void
try_example (const CwExamples *examples, CwNameSearch *search, guint32 number,
             float fits[N_POWERS][2 * MOST_DOUBLINGS + 1])
{
  const CwChosen *chosen = get_chosen (examples, number);
  CwName name = cw_names_get (examples->names, number);
  CwNeighbour near[CW_SHORTLIST_SIZE];
  guint n = cw_name_search_run_roughly (search, &name, 0, near);
  float base = chosen->n_examples > 1 ? weigh_frequency (examples, chosen->n_examples - 1)
                                      : 1 - examples->repeating;
  for (guint power = 0; power < N_POWERS; power++)
    {
      float all = 0, right = 0;
      for (guint i = 0; i < n; i++)
        if (near[i].name != number && near[i].name < examples->n_rules)
          {
            float weight = weigh_example (examples, &near[i], &name, power);
            all += weight;
            right += get_chosen (examples, near[i].name) == chosen ? weight : 0;
          }
      for (int k = -MOST_DOUBLINGS; k <= MOST_DOUBLINGS; k++)
        {
          float strength = ldexpf (USUAL_STRENGTH, k);
          fits[power][k + MOST_DOUBLINGS] +=
              logf ((base + strength * right) / (1 + strength * all));
        }
    }
}

static void
fit_strength (CwExamples *examples)
{
  g_autoptr (CwNameSearch) search = cw_name_search_new (examples->index);
  float fits[N_POWERS][2 * MOST_DOUBLINGS + 1] = { 0 }, best = -INFINITY;
  for (guint i = 0; i < examples->n_rules; i += 1 + examples->n_rules / MOST_TRIED_EXAMPLES)
    try_example (examples, search, i, fits);
  for (guint power = 0; power < N_POWERS; power++)
    for (int k = -MOST_DOUBLINGS; k <= MOST_DOUBLINGS; k++)
      {
        float fit = fits[power][k + MOST_DOUBLINGS] - COST_OF_DOUBLING * (float) ABS (k) -
                    (power != USUAL_SQUARINGS ? COST_OF_POWER : 0);
        if (fit <= best)
          continue;
        best = fit;
        examples->strength = ldexpf (USUAL_STRENGTH, k);
        examples->n_squarings = power;
      }
  examples->least_likeness =
      powf (LEAST_ODDS / examples->strength, 1.0F / (float) (1U << examples->n_squarings));
}

CwExamples *
cw_examples_new (CwRecoder *recoder, const CwTableNames *table, CwMonitor *monitor, GError **error)
{
  g_autoptr (CwExamples) examples = g_new0 (CwExamples, 1);
  examples->recoder = cw_recoder_ref (recoder);
  examples->examples = g_array_new (FALSE, FALSE, sizeof (Example));
  examples->choices = g_array_new (FALSE, FALSE, sizeof (CwChosen));
  examples->names = cw_names_new ();

  Reader reader = { examples, table,
                    table != NULL && cw_table_get_kind (table->rules->table->schema,
                                                        CW_MATCH_VALUE) != CW_TABLE_SHARED };
  read_rules (&reader, cw_recoder_get_manual (recoder));
  read_rules (&reader, cw_recoder_get_corrections (recoder));
  if (!reader.is_reference)
    read_rules (&reader, cw_recoder_get_external (recoder));
  cw_number_map_clear (&reader.by_text);
  cw_number_map_clear (&reader.by_name);
  examples->n_rules = examples->examples->len;
  if (examples->n_rules == 0)
    return g_steal_pointer (&examples);

  find_naming_words (examples, table);
  count_choices (examples);
  examples->index = cw_name_index_new (examples->names, examples->examples->len,
                                       CW_INDEX_FOR_SAME_KIND, monitor, error);
  if (examples->index == NULL)
    return NULL;
  fit_strength (examples);
  return g_steal_pointer (&examples);
}

void
cw_examples_free (CwExamples *examples)
{
  g_clear_pointer (&examples->index, cw_name_index_free);
  cw_number_map_clear (&examples->by_letters);
  cw_names_free (examples->names);
  g_array_unref (examples->choices);
  g_array_unref (examples->examples);
  cw_recoder_unref (examples->recoder);
  g_free (examples);
}

CwText
cw_examples_get_value (const CwExamples *examples, guint32 example)
{
  return get_example (examples, example)->value;
}

CwNameSearch *
cw_examples_new_search (const CwExamples *examples)
{
  return examples->index != NULL ? cw_name_search_new (examples->index) : NULL;
}

static CwVote
start_vote (const CwExamples *examples, guint32 example)
{
  return (CwVote){ get_chosen (examples, example), 0,
                   example < examples->n_rules ? CW_REASON_EXAMPLE : CW_REASON_SIMILAR_SPELLING,
                   example };
}

/* The first to ask for a choice gives the reason. */
static CwVote *
ensure_vote (const CwExamples *examples, CwVotes *votes, CwVote vote)
{
  for (guint i = 0; i < votes->n; i++)
    if (votes->votes[i].chosen == vote.chosen)
      return &votes->votes[i];
  vote.odds = weigh_frequency (examples, vote.chosen->n_examples);
  votes->votes[votes->n] = vote;
  return &votes->votes[votes->n++];
}

void
cw_examples_vote (const CwExamples *examples, CwNameSearch *search, const CwName *value,
                  CwVotes *votes)
{
  CwNeighbour near[CW_SHORTLIST_SIZE];
  guint n = search != NULL
                ? cw_name_search_run_roughly (search, value, examples->least_likeness, near)
                : 0;
  guint32 same = cw_number_map_get (&examples->by_letters, cw_name_hash (value));
  votes->n = 0;
  votes->odds = 0;
  votes->repeating = examples->repeating;
  votes->repeated = same != CW_NO_NUMBER ? get_chosen (examples, same) : NULL;
  if (same != CW_NO_NUMBER)
    ensure_vote (examples, votes, start_vote (examples, same));
  for (guint i = 0; i < n; i++)
    {
      guint32 number = near[i].name;
      float odds =
          examples->strength * weigh_example (examples, &near[i], value, examples->n_squarings);
      CwVote *vote = ensure_vote (examples, votes, start_vote (examples, number));

      /* A letter or two in common explains nothing. */
      if (vote->example == number && odds < vote->odds && vote->chosen->n_examples > 1)
        vote->reason = CW_REASON_OFTEN_CHOSEN;
      vote->odds += odds;
      votes->odds += odds;
    }
  for (guint i = 0; i < examples->n_favourites; i++)
    ensure_vote (examples, votes, (CwVote){ examples->favourites[i], 0, CW_REASON_OFTEN_CHOSEN });
}
