#include "suggest/cw-name-columns.h"

#include "suggest/similar/cw-number-map.h"
#include "suggest/similar/cw-small-words.h"
#include "suggest/similar/cw-word-pairs.h"
#include "table/cw-value.h"

#define MOST_SAMPLED_ROWS 500
#define MOST_JUDGED_COLUMNS 100
#define LONGEST_NAME 200
#define LONGEST_LETTER_CODE 4
#define LONGEST_CODE 24

/* In fewer rows, cells may all differ by chance, and capitals may resemble their countries: Kuwait
 * City, Mexico City. */
#define LEAST_TELLING_ROWS 10

/* Words of headers, as g_str_tokenize_and_fold() gives them, each between spaces. */
static const char naming_words[] =
    " name names alias aliases synonym synonyms aka label spelling variant abbreviation acronym"
    " official former formerly common short long alternative alt nickname english native formal"
    " bezeichnung kurzname langname abkürzung englisch nom nombre nome naam"
    " название наименование синоним сокращение ";
static const char neutral_words[] =
    " title other local full old legal also known as in of original"
    " amtlicher amtliche offizieller officiel oficial полное краткое официальное ";
static const char code_words[] = " code numeric iso alpha iata icao ticker symbol sku isin abbr"
                                 " nummer kürzel codigo código код ";
static const char other_thing_words[] =
    " parent owner manager successor capital city region country state currency language"
    " town seat hauptstadt stadt столица город ";

/* Of the filled cells in the sample. */
typedef struct
{
  guint n, n_distinct, n_codes, n_numbers, n_resembling;
  guint n_same_initial; /* codes that start with the same letter as the value */
  gsize bytes, shortest, longest;
} Sample;

/* Returns: (transfer full) */
static GStrv
split_header (const CwRuleTable *rules, guint column)
{
  g_autoptr (GString) spaced = g_string_new (NULL);
  const char *header = rules->table->schema->columns[column].label;
  for (const char *at = header; *at != '\0'; at++)
    {
      if (at > header && g_ascii_isupper (*at) && g_ascii_islower (at[-1]))
        g_string_append_c (spaced, ' ');
      g_string_append_c (spaced, g_ascii_isdigit (*at) ? ' ' : *at);
    }
  return g_str_tokenize_and_fold (spaced->str, NULL, NULL);
}

static gboolean
is_listed (const char *word, const char *list)
{
  g_autofree char *spaced = g_strconcat (" ", word, " ", NULL);
  return strstr (list, spaced) != NULL;
}

static gboolean
has_any (GStrv words, const char *list)
{
  for (; *words != NULL; words++)
    if (is_listed (*words, list))
      return TRUE;
  return FALSE;
}

/* "official_name", "name_de" and "country name" beside "country" do; "capital_name" does not. */
static gboolean
header_tells_of_names (GStrv words, GStrv value_words)
{
  for (GStrv word = words; *word != NULL; word++)
    if (!is_listed (*word, naming_words) && !is_listed (*word, neutral_words) &&
        !g_strv_contains ((const char *const *) value_words, *word) &&
        (word == words || strlen (*word) > 2))
      return FALSE;

  /* Beside a name, a title is that of a job or a book. */
  return has_any (words, naming_words) ||
         (has_any (words, " title ") && !has_any (value_words, " name "));
}

static gboolean
is_code (CwText cell, gboolean *is_number)
{
  gsize n_digits = 0, n_letters = 0;
  for (gsize i = 0; i < cell.len; i++)
    {
      if (cell.data[i] == ' ' || (guchar) cell.data[i] >= 0x80)
        return FALSE;
      n_digits += g_ascii_isdigit (cell.data[i]);
      n_letters += g_ascii_isalpha (cell.data[i]);
    }
  gboolean like_word =
      cell.len > 2 && g_ascii_isupper (cell.data[0]) && g_ascii_islower (cell.data[1]);
  *is_number = n_letters == 0;
  return n_digits > 0 ? cell.len <= LONGEST_CODE
                      : !like_word && (n_letters <= LONGEST_LETTER_CODE ||
                                       (n_letters < cell.len && cell.len <= 6));
}

static gboolean
resemble (CwNames *scratch, CwText a, CwText b)
{
  cw_names_reset (scratch);
  cw_names_add (scratch, a);
  cw_names_add (scratch, b);
  CwName left = cw_names_get (scratch, 0), right = cw_names_get (scratch, 1);
  CwWordPairs pairs;
  cw_pair_words (&left, &right, &pairs);
  guint n_tied = 0;
  for (guint i = 0; i < pairs.n_words[0]; i++)
    n_tied += pairs.ties[0][i] > CW_TIE_INITIALS && !cw_classify_small_word (&left.words[i]);
  return 2 * n_tied > pairs.n_words[0];
}

static Sample
take_sample (const CwTable *table, const GArray *rows, guint column, guint value_column)
{
  Sample sample = { .shortest = G_MAXSIZE };
  g_auto (CwNumberMap) seen = { 0 };
  g_autoptr (CwNames) scratch = cw_names_new ();
  for (guint i = 0; i < rows->len; i += 1 + rows->len / MOST_SAMPLED_ROWS)
    {
      guint row = g_array_index (rows, guint32, i);
      CwText cell = cw_text_trim (cw_table_get (table, row, column));
      CwText value = cw_table_get (table, row, value_column);
      gboolean is_number = FALSE;
      if (cell.len == 0)
        continue;
      sample.n++;
      sample.bytes += cell.len;
      sample.shortest = MIN (sample.shortest, cell.len);
      sample.longest = MAX (sample.longest, cell.len);
      sample.n_distinct += cw_number_map_add (&seen, cw_text_hash (cell), i) == i;
      if (is_code (cell, &is_number))
        {
          sample.n_codes++;
          sample.n_numbers += is_number;
          sample.n_same_initial += !is_number && value.len > 0 &&
                                   g_ascii_tolower (*value.data) == g_ascii_tolower (*cell.data);
        }
      else if (MAX (cell.len, value.len) <= LONGEST_NAME)
        sample.n_resembling += resemble (scratch, value, cell);
    }
  return sample;
}

static gboolean
is_mostly (guint part, guint whole)
{
  return 10 * part >= 9 * whole;
}

static gboolean
header_tells_of_other_thing (GStrv words, GStrv value_words)
{
  for (; *words != NULL; words++)
    if (is_listed (*words, other_thing_words) &&
        !g_strv_contains ((const char *const *) value_words, *words))
      return TRUE;
  return FALSE;
}

/* Whether a column's codes stand for the rows themselves: an airport's LHR does, its GB does not.
 */
static gboolean
has_own_codes (const Sample *sample, GStrv header, GStrv value_header)
{
  gboolean called_code = has_any (header, code_words);
  gboolean abbreviates = 2 * sample->n_same_initial > sample->n;
  if (header_tells_of_other_thing (header, value_header))
    return called_code && abbreviates;
  return called_code || abbreviates || sample->n >= LEAST_TELLING_ROWS;
}

static CwColumnRole
judge (const Sample *sample, CwUsage usage, GStrv header, GStrv value_header)
{
  gboolean names = header_tells_of_names (header, value_header);
  if (sample->n == 0 || sample->bytes / sample->n > LONGEST_NAME ||
      (!names && !is_mostly (sample->n_distinct, sample->n)))
    return CW_COLUMN_UNHELPFUL;

  /* Row numbers, prices and populations equal a value by chance. */
  gboolean numbers = is_mostly (sample->n_numbers, sample->n);
  if (numbers && !has_any (header, code_words) &&
      (sample->shortest < sample->longest || sample->shortest <= 2))
    return CW_COLUMN_UNHELPFUL;
  if (is_mostly (sample->n_codes, sample->n))
    return usage == CW_USAGE_REPLACE || (names && !numbers) ||
                   has_own_codes (sample, header, value_header)
               ? CW_COLUMN_CODE
           : numbers ? CW_COLUMN_UNHELPFUL
                     : CW_COLUMN_FACT;

  /* Most provinces may be called after their capitals. */
  if (header_tells_of_other_thing (header, value_header) && !has_any (header, naming_words))
    return CW_COLUMN_FACT;
  return names || (sample->n_resembling >= LEAST_TELLING_ROWS &&
                   3 * sample->n_resembling >= 2 * sample->n)
             ? CW_COLUMN_NAME
             : CW_COLUMN_FACT;
}

/* Where all the values are codes, their spelling is all that there is to go by. */
static void
find_value_codes (const CwTable *table, const GArray *rows, CwColumnRole *roles)
{
  guint n = table->schema->n_columns, n_judged = 0;
  gboolean has_names = FALSE;
  for (guint column = 0; column < n && n_judged < MOST_JUDGED_COLUMNS; column++)
    if (roles[column] == CW_COLUMN_VALUE)
      {
        Sample sample = take_sample (table, rows, column, column);
        n_judged++;
        if (is_mostly (sample.n_codes, sample.n) && sample.n >= LEAST_TELLING_ROWS)
          roles[column] = CW_COLUMN_VALUE_CODE;
        else
          has_names |= sample.n > 0;
      }
  for (guint column = 0; column < n && !has_names; column++)
    if (roles[column] == CW_COLUMN_VALUE_CODE)
      roles[column] = CW_COLUMN_VALUE;
}

CwColumnRole *
cw_judge_columns (const CwRuleTable *rules, const GArray *rows)
{
  guint n = rules->table->schema->n_columns, n_judged = 0;
  guint value_column = cw_rule_table_find_usage (rules, CW_USAGE_VALUE);
  g_auto (GStrv) value_header = split_header (rules, value_column);
  CwColumnRole *roles = g_new (CwColumnRole, n);
  for (guint column = 0; column < n; column++)
    {
      CwUsage usage = rules->usages[column];
      roles[column] = usage == CW_USAGE_VALUE ? CW_COLUMN_VALUE : CW_COLUMN_UNHELPFUL;
      if ((usage != CW_USAGE_NONE && usage != CW_USAGE_REPLACE && usage != CW_USAGE_INFO) ||
          n_judged++ >= MOST_JUDGED_COLUMNS)
        continue;
      g_auto (GStrv) header = split_header (rules, column);
      Sample sample = take_sample (rules->table, rows, column, value_column);
      roles[column] = judge (&sample, usage, header, value_header);
    }
  find_value_codes (rules->table, rows, roles);
  return roles;
}
