/* Random projects that mix keys, codebooks, corrections, revisions, loose comparison, lists and
 * several rules, against the plain loops. With -m slow there are twenty times as many. */

#include "cw-error.h"
#include "plain-lookup.h"
#include "run/cw-preview.h"
#include "sandbox.h"

#define N_RECORDS 140 /* more than go through a recoder together */
#define MOST_ROWS 40

typedef struct
{
  GRand *rand;
  GStringChunk *texts;
  CwFieldOptions options;
  LookupField field;
  LookupRow rows[MOST_ROWS + 8];
  int n_keys;
  gboolean codebook, dated, bounded;
} World;

typedef struct
{
  const char *name;
  CwMatch match;
  CwValueType type;
  const char *key; /* of the match */
} Kind;

#define ONE_OF(...)                                                                                \
  one_of (world, (const char *[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const char *[]){ __VA_ARGS__ })))

static int
below (World *world, int end)
{
  return g_rand_int_range (world->rand, 0, end);
}

static const char *
one_of (World *world, const char *const *texts, int n)
{
  return texts[below (world, n)];
}

static const char *
keep (World *world, char *text)
{
  g_autofree char *owned = text;
  return g_string_chunk_insert (world->texts, owned);
}

static const char *
make_text (World *world, int most_words)
{
  if (world->field.type != CW_VALUE_TEXT)
    return ONE_OF ("0", "1", "2", "02", "3", "4", "6", "7", "9");
  if (world->options.match == CW_MATCH_VALUE)
    return ONE_OF ("ab", "Ab", "áb", "a-b", "á.b", "a b", "a", "á", "a.", "b", "ba", "b-a", "-");
  if (world->options.match == CW_MATCH_RANGE)
    return ONE_OF ("a", "ab", "abc", "b", "bb", "c");

  GString *words = g_string_new (ONE_OF ("a", "b", "cc", "ddd", "e+", "e#"));
  for (int i = below (world, most_words); i > 0; i--)
    g_string_append (words, ONE_OF (" a", " b", " cc", " ddd", " e+", " e#"));
  return keep (world, g_string_free (words, FALSE));
}

static void
make_sought (World *world, PlainRow *rule)
{
  gboolean text = world->field.type == CW_VALUE_TEXT;
  if (world->options.match == CW_MATCH_RANGE)
    {
      rule->low = below (world, 6) > 0 ? make_text (world, 1) : "";
      rule->high = below (world, 2) ? ONE_OF (text ? "c" : "9", rule->low, "") : "";
      if (world->bounded && *rule->high == '\0')
        rule->high = rule->low;
      rule->wildcard = text && below (world, 6) == 0 ? ONE_OF ("*b", "a*c") : "";
      rule->values[0] = below (world, 5) == 0 ? make_text (world, 1) : "";
    }
  else if (world->options.match == CW_MATCH_VALUE && text && below (world, 5) == 0)
    rule->regex = ONE_OF ("^a", "b$", "-", "a.b");
  else
    rule->values[0] = make_text (world, 2);
  if (world->options.match == CW_MATCH_VALUE && below (world, 6) == 0)
    rule->values[1] = make_text (world, 2);
}

static void
make_row (World *world, int number)
{
  const LookupField *field = &world->field;
  gboolean manual = number < field->n_manual,
           table = !manual && number < field->n_manual + field->n_table;
  LookupRow *row = &world->rows[number];
  *row = (LookupRow){ { { "", "" }, "", "", "", "", "", "", ONE_OF ("X", "Y", "Z") },
                      "q1",
                      { NULL },
                      "",
                      table ? ONE_OF ("i", "i", "j") : "" };
  make_sought (world, &row->rule);
  if (manual)
    row->rule.values[1] = "";
  if (world->dated && below (world, 2))
    row->rule.from = ONE_OF ("2024-01-02", "2024-01-04");
  if (world->dated && below (world, 4) == 0)
    row->rule.until = "2024-01-04";

  /* A row with no bounds and no result would be no rule at all. */
  if (below (world, 8) == 0 && world->options.match != CW_MATCH_RANGE)
    row->rule.replace = "";
  if (!table && world->options.match == CW_MATCH_VALUE && below (world, 2))
    {
      row->same_as = make_text (world, 1);
      row->rule.replace = "";
    }
  for (int k = 0; k < world->n_keys && !manual; k++)
    row->keys[k] =
        k == 0 ? ONE_OF ("n", "N", "s", "*", "*", "") : ONE_OF ("1", "01", "2", "*", "*", "x");
  if (world->codebook && table)
    row->field = ONE_OF ("q1", "q1", "Q1", "q*", "*1", "q2", "r*");
}

static void
write_table (World *world, Sandbox *box, const char *name, int first, int n)
{
  g_autoptr (GString) text =
      g_string_new ("field,k,n,value,other,regex,low,high,wildcard,from,until,same_as,new,info\n");
  for (const LookupRow *row = world->rows + first; row < world->rows + first + n; row++)
    {
      const PlainRow *rule = &row->rule;
      gboolean repeats = row > world->rows + first && g_str_equal (row->field, row[-1].field);
      g_string_append_printf (text, "%s,%s,%s,%s,%s,%s,%s,%s,%s,%s,%s,%s,%s,%s\n",
                              repeats ? "" : row->field, world->n_keys > 0 ? row->keys[0] : "",
                              world->n_keys > 1 ? row->keys[1] : "", rule->values[0],
                              rule->values[1], rule->regex, rule->low, rule->high, rule->wildcard,
                              rule->from, rule->until, row->same_as, rule->replace, row->info);
    }
  sandbox_write (box, name, text->str, -1);
}

static const char *
format_usages (World *world, gboolean table)
{
  const char *result = table                                    ? "'info': 'info'"
                       : world->options.match == CW_MATCH_VALUE ? "'same_as': 'same_as'"
                                                                : "'info': 'info'";
  return keep (
      world,
      g_strconcat (
          "{'value': 'value', 'other': 'value', 'regex': 'regex', 'low': 'low', 'high': 'high', 'wildcard': 'wildcard', 'from': 'valid_from', 'until': 'valid_until', ",
          world->n_keys > 0 ? "'k': 'key', " : "", world->n_keys > 1 ? "'n': 'key', " : "",
          table && world->codebook ? "'field': 'field', " : "",
          !table || world->field.has_new_values ? "'new': 'replace', " : "", result, "}", NULL));
}

static const char *
format_field (World *world, const Kind *kind)
{
  static const char *const truths[] = { "false", "true" },
                           *const severals[] = { "first", "join", "stop" },
                           *const others[] = { "keep", "empty", "value" };
  const CwFieldOptions *options = &world->options;
  GString *text = g_string_new (NULL);
  g_string_printf (
      text,
      "{'name': 'q1', 'method': 'table', 'table': 1, 'match': '%s', 'literal': %s, 'flag': true, 'date_field': 'day', 'ignore_accents': %s, 'ignore_punctuation': %s, 'several': '%s', 'join_with': '+', 'other': '%s', 'other_value': '?', 'precision': '%s', %s%s'rules_first': true, 'rules': [",
      kind->key, truths[options->literal], truths[options->ignore_accents],
      truths[options->ignore_punctuation], severals[options->several], others[options->other],
      options->precision != NULL ? options->precision : "0",
      options->separator != NULL ? "'separator': ';', " : "",
      world->field.n_corrections > 0 ? "'corrections': 2, " : "");
  for (const LookupRow *row = world->rows; row < world->rows + world->field.n_manual; row++)
    g_string_append_printf (
        text,
        "%s{'value': '%s', 'regex': '%s', 'low': '%s', 'high': '%s', 'wildcard': '%s', 'valid_from': '%s', 'valid_until': '%s', 'same_as': '%s', 'replace': '%s'}",
        row > world->rows ? ", " : "", row->rule.values[0], row->rule.regex, row->rule.low,
        row->rule.high, row->rule.wildcard, row->rule.from, row->rule.until, row->same_as,
        row->rule.replace);
  return keep (world, g_string_free (g_string_append (text, "]}"), FALSE));
}

static void
make_field (World *world, const Kind *kind)
{
  CwFieldOptions *options = &world->options;
  gboolean words = kind->match == CW_MATCH_WORDS, values = kind->match == CW_MATCH_VALUE,
           text = kind->type == CW_VALUE_TEXT;
  *options = (CwFieldOptions){ .match = kind->match,
                               .trim = TRUE,
                               .whole_words = TRUE,
                               .delimiters = (char *) CW_DEFAULT_DELIMITERS,
                               .join_with = (char *) "+" };
  options->ignore_accents = values && text && below (world, 2);
  options->ignore_punctuation = values && text && below (world, 2);
  options->several = below (world, 3);
  options->other = below (world, 3);
  options->precision = (char *) (values && !text ? ONE_OF (NULL, "1", "2") : NULL);
  options->separator =
      (char *) (values || kind->match == CW_MATCH_RANGE ? ONE_OF (NULL, NULL, ";") : NULL);

  world->n_keys = below (world, 3);
  world->codebook = below (world, 3) == 0;
  world->bounded = below (world, 2);
  world->dated = !words && below (world, 3) == 0;
  world->field = (LookupField){ world->rows, .type = kind->type, .options = options };
  world->field.n_manual = below (world, 2) ? below (world, 3) : 0;
  world->field.n_table = 1 + below (world, MOST_ROWS >> below (world, 3));
  world->field.n_corrections = !words && below (world, 2) ? below (world, 6) : 0;
  world->field.has_new_values = words || below (world, 6) > 0;
  for (int i = 0; i < world->field.n_manual + world->field.n_table + world->field.n_corrections;
       i++)
    make_row (world, i);

  /* A codebook may have no row for the field. */
  options->literal = world->codebook;
}

static void
make_records (World *world, Sandbox *box, LookupRecord *records)
{
  g_autoptr (GString) text = g_string_new ("k,n,day,q1,note\n");
  for (LookupRecord *record = records; record < records + N_RECORDS; record++)
    {
      GString *cell = g_string_new (below (world, 20) > 0 ? make_text (world, 5) : "");
      for (int i = world->options.separator != NULL ? below (world, 4) : 0; i > 0; i--)
        if (below (world, 8) > 0)
          g_string_append (g_string_append (cell, ONE_OF (";", "; ")), make_text (world, 1));
        else
          g_string_append_c (cell, ';');
      record->cell = keep (world, g_string_free (cell, FALSE));
      record->keys[0] = ONE_OF ("n", "N", "s", "w", "", "*");
      record->keys[1] = ONE_OF ("1", "001", "2", "3", "X", "");
      record->day = ONE_OF ("", "2024-01-01", "2024-01-03", "2024-01-04", "2024-01-05");
      g_string_append_printf (text, "%s,%s,%s,%s,-\n", record->keys[0], record->keys[1],
                              record->day, record->cell);
    }
  sandbox_write (box, "data.csv", text->str, -1);
}

static char *
name_value (const World *world, const char *value, const char *first_key, const char *second_key)
{
  return g_strjoin ("|", value, world->n_keys > 0 ? first_key : "",
                    world->n_keys > 1 ? second_key : "", NULL);
}

static void
assert_unmatched (const World *world, const CwValueCounts *counts, GHashTable *expected)
{
  guint n;
  const CwValueCount *values = cw_value_counts_get (counts, &n);
  g_assert_cmpuint (n, ==, g_hash_table_size (expected));
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *value = cw_text_dup (values[i].value);
      g_autofree char *first = world->n_keys > 0 ? cw_text_dup (values[i].keys[0]) : NULL;
      g_autofree char *second = world->n_keys > 1 ? cw_text_dup (values[i].keys[1]) : NULL;
      g_autofree char *name = name_value (world, value, first, second);
      g_assert_cmpuint (values[i].count, ==,
                        GPOINTER_TO_UINT (g_hash_table_lookup (expected, name)));
    }
}

/* A rule said to be dead that has hits would be a false warning. */
static void
assert_dead_rules_lose (const CwFieldStats *stats)
{
  CwMatcher *matchers[] = { cw_recoder_get_manual (stats->recoder),
                            cw_recoder_get_corrections (stats->recoder),
                            cw_recoder_get_external (stats->recoder) };
  for (guint m = 0; m < G_N_ELEMENTS (matchers); m++)
    {
      guint n = 0;
      const CwRuleNote *notes = matchers[m] != NULL ? cw_matcher_get_notes (matchers[m], &n) : NULL;
      for (guint i = 0; i < n; i++)
        if (notes[i].dead)
          g_assert_cmpuint (
              stats->hits[cw_recoder_get_first_rule (stats->recoder, matchers[m]) + notes[i].row],
              ==, 0);
    }
}

/* Returns how many of the records matched. */
static guint
check_records (World *world, Sandbox *box, const LookupRecord *records, const CwPreview *preview)
{
  const CwFieldPreview *field = cw_preview_find_field (preview, 3);
  if (field == NULL)
    g_error ("%s", cw_problems_first_error (preview->problems)->message);

  g_autoptr (GHashTable) unmatched = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint64 hits[G_N_ELEMENTS (world->rows)] = { 0 };
  guint matched = 0, stops = 0, clashes = 0;
  for (guint i = 0; i < N_RECORDS; i++)
    {
      g_auto (LookupResult) result;
      plain_look_up (&world->field, &records[i], &result);
      g_autofree char *value = cw_text_dup (cw_table_get (preview->output, i, 3));
      g_autofree char *info = cw_text_dup (cw_table_get (preview->output, i, 4));
      gboolean flag = cw_text_equal (cw_table_get (preview->output, i, 5), cw_text ("true"));
      if (result.stops ? field->rules[i] != CW_RULE_UNREADABLE
                       : !g_str_equal (value, result.value) || !g_str_equal (info, result.info) ||
                             flag != result.matched)
        g_error (
            "“%s” of “%s”, “%s” on %s gives “%s”, “%s”, %d, not “%s”, “%s”, %d (stops: %d), with\n%s\n%s\n%s",
            records[i].cell, records[i].keys[0], records[i].keys[1], records[i].day, value, info,
            flag, result.value, result.info, result.matched, result.stops,
            sandbox_read (box, "project.crosswalk", NULL), sandbox_read (box, "table.csv", NULL),
            sandbox_read (box, "fixes.csv", NULL));

      for (guint k = 0; k < result.hits->len; k++)
        hits[g_array_index (result.hits, int, k)]++;
      for (guint k = 0; k < result.unmatched->len; k++)
        {
          char *name = name_value (world, result.unmatched->pdata[k], records[i].keys[0],
                                   records[i].keys[1]);
          g_hash_table_replace (
              unmatched, name,
              GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (unmatched, name)) + 1));
        }
      matched += result.matched;
      stops += result.stops;
      clashes += result.clashes;
    }

  g_assert_cmpint (cw_problems_first_error (preview->problems) != NULL, ==, stops > 0);
  if (stops > 0)
    return matched;
  for (guint rule = 0; rule < cw_recoder_get_n_rules (field->stats->recoder); rule++)
    {
      guint row;
      const CwRuleTable *rules = cw_recoder_locate_rule (field->stats->recoder, rule, &row);
      guint first = (rules->manual ? 0 : world->field.n_manual) +
                    (rules->corrections ? world->field.n_table : 0);
      g_assert_cmpuint (field->stats->hits[rule], ==,
                        hits[first + cw_rule_table_get_whole_row (rules, row)]);
    }
  g_assert_cmpint (field->stats->clashes.n > 0, ==, clashes > 0);
  assert_unmatched (world, field->stats->unmatched, unmatched);
  assert_dead_rules_lose (field->stats);
  return matched;
}

static void
test_kind (gconstpointer data)
{
  const Kind *kind = data;
  guint rounds = g_test_slow () ? 1200 : 60, matched = 0;
  for (guint seed = 0; seed < rounds; seed++)
    {
      g_autoptr (Sandbox) box = sandbox_new ();
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GStringChunk) texts = g_string_chunk_new (4096);
      World world = { rand, texts };
      LookupRecord records[N_RECORDS];

      make_field (&world, kind);
      make_records (&world, box, records);
      write_table (&world, box, "table.csv", world.field.n_manual, world.field.n_table);
      write_table (&world, box, "fixes.csv", world.field.n_manual + world.field.n_table,
                   world.field.n_corrections);
      g_autofree char *nodes = g_strdup_printf (
          "{'id': 'data', 'type': 'read', 'path': 'data.csv', 'delimiter': ',', 'types': {'n': 'integer', 'q1': '%s'}}, {'id': 'table', 'type': 'read', 'path': 'table.csv'}, {'id': 'fixes', 'type': 'read', 'path': 'fixes.csv'}, "
          "{'id': 'recode', 'type': 'replace', 'input': 'data', 'tables': [{'input': 'table', 'usage': %s}, {'input': 'fixes', 'usage': %s}], 'fields': [%s]}",
          kind->type == CW_VALUE_TEXT ? "text" : "integer", format_usages (&world, TRUE),
          format_usages (&world, FALSE), format_field (&world, kind));
      g_autoptr (CwProject) project = sandbox_project (box, nodes);
      g_autoptr (CwPreview) preview =
          cw_preview_new (project, NULL, "recode", N_RECORDS, NULL, NULL);
      matched += check_records (&world, box, records, preview);
    }

  /* The comparison says little unless both outcomes are common. */
  g_assert_cmpuint (matched, >, rounds * N_RECORDS / 10);
  g_assert_cmpuint (matched, <, rounds * N_RECORDS * 9 / 10);
}

int
main (int argc, char **argv)
{
  static const Kind kinds[] = {
    { "/lookups/values", CW_MATCH_VALUE, CW_VALUE_TEXT, "value" },
    { "/lookups/numbers", CW_MATCH_VALUE, CW_VALUE_INTEGER, "value" },
    { "/lookups/number-ranges", CW_MATCH_RANGE, CW_VALUE_INTEGER, "range" },
    { "/lookups/text-ranges", CW_MATCH_RANGE, CW_VALUE_TEXT, "range" },
    { "/lookups/keywords", CW_MATCH_CONTAINS, CW_VALUE_TEXT, "contains" },
    { "/lookups/words", CW_MATCH_WORDS, CW_VALUE_TEXT, "words" },
  };
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    g_test_add_data_func (kinds[i].name, &kinds[i], test_kind);
  return g_test_run ();
}
