#include "suggest/cw-suggester.h"

#include <math.h>

#include "suggest/similar/cw-likeness.h"
#include "suggest/similar/cw-same-words.h"
#include "suggest/similar/cw-spelling.h"
#include "table/cw-value.h"

/* A row this far behind the nearest one is not scored. */
#define HOPELESS_GAP 0.55F

/* Evidence is the logarithm of odds. */
#define REORDERED_EVIDENCE 1.5F
#define FACT_EVIDENCE (-3.0F)
#define MOST_FACT_EVIDENCE 1.0F
#define INEXACT_CODE_EVIDENCE 0.5F
#define MOST_ROMANIZED_EVIDENCE 4.0F

/* N/A is not NA, the code of Namibia. */
#define LONGEST_EXACT_NAME 2

#define LONGEST_LABEL 3

/* Two rows for each name: those like the value, those like its Latin spelling, and a code. */
#define MOST_MATCHES (2 * (2 * CW_SHORTLIST_SIZE + 1))

static const struct
{
  float evidence;
  CwReason reason;
} agreements[] = {
  [CW_AGREE_BUT_FOR_SHORTENING] = { 5, CW_REASON_SHORTENING },
  [CW_AGREE_BUT_FOR_TYPO] = { 5, CW_REASON_TYPO },
  [CW_AGREE_BUT_FOR_SMALL_WORDS] = { 6, CW_REASON_SMALL_WORDS },
  [CW_AGREE_WHOLLY] = { 9, CW_REASON_SAME_WORDS },
};

struct _CwSuggester
{
  CwValueNames *values;
  CwNames *latin_values;
  CwNumberMap latin_places; /* by value, where it has a Latin spelling */
  CwTableNames *table;
  CwNameIndex *index;
  CwWordCounts *table_words;
  CwFittingNames *all_rows;
};

/* A name in the table that is like the value. */
typedef struct
{
  CwNamePlace place;
  float evidence;
  CwAgreement agreement;
  CwReason reason;
  gboolean doubtful;
  gboolean hides_row; /* one with the same name, which cannot be offered */
} Match;

struct _CwRowSearch
{
  const CwSuggester *suggester;
  CwNameSearch *names;
  CwFittingNames *keyed_rows; /* (nullable) */
  const CwFittingNames *fitting;

  CwText text;
  guint n_matches;
  Match matches[MOST_MATCHES]; /* the best first */
};

gboolean
cw_suggester_suits (const CwRecoder *recoder)
{
  const CwMatcher *table = cw_recoder_get_external (recoder);
  return table != NULL && cw_recoder_get_match (recoder) == CW_MATCH_VALUE &&
         cw_rule_table_find_usage (cw_matcher_get_rules (table), CW_USAGE_VALUE) >= 0;
}

static void
romanize_values (CwSuggester *suggester, GCancellable *cancellable)
{
  g_autoptr (CwRomanizer) romanizer = cw_romanizer_new (suggester->table->alphabets);
  const CwValueNames *values = suggester->values;
  for (guint i = 0; (values->alphabets & ~CW_LATIN) != 0 && i < values->rows->n_rows &&
                    !g_cancellable_is_cancelled (cancellable);
       i++)
    if (cw_romanizer_add (romanizer, cw_value_names_get_text (values, i), suggester->latin_values))
      cw_number_map_add (&suggester->latin_places, cw_hash_number (i), suggester->latin_places.n);
}

CwSuggester *
cw_suggester_new (CwRecoder *recoder, CwValueNames *values, CwMonitor *monitor, GError **error)
{
  g_return_val_if_fail (cw_suggester_suits (recoder), NULL);
  g_autoptr (CwSuggester) suggester = g_atomic_rc_box_new0 (CwSuggester);
  suggester->values = cw_value_names_ref (values);
  suggester->latin_values = cw_names_new ();
  CwTableNames *table = suggester->table =
      cw_table_names_new (recoder, values->alphabets, monitor, error);
  if (table == NULL)
    return NULL;
  romanize_values (suggester, monitor->cancellable);
  suggester->table_words = cw_word_counts_new (table->names, table->n_spelt);
  suggester->all_rows = cw_fitting_names_new (table);
  cw_fitting_names_set_keys (suggester->all_rows, NULL);
  suggester->index =
      cw_name_index_new (table->names, table->n_indexed, CW_INDEX_FOR_SAME_THING, monitor, error);
  return suggester->index != NULL ? g_steal_pointer (&suggester) : NULL;
}

CwSuggester *
cw_suggester_ref (CwSuggester *suggester)
{
  return g_atomic_rc_box_acquire (suggester);
}

static void
suggester_clear (gpointer data)
{
  CwSuggester *suggester = data;
  g_clear_pointer (&suggester->index, cw_name_index_free);
  g_clear_pointer (&suggester->all_rows, cw_fitting_names_free);
  g_clear_pointer (&suggester->table_words, cw_word_counts_free);
  g_clear_pointer (&suggester->table, cw_table_names_free);
  cw_number_map_clear (&suggester->latin_places);
  cw_names_free (suggester->latin_values);
  cw_value_names_unref (suggester->values);
}

void
cw_suggester_unref (CwSuggester *suggester)
{
  g_atomic_rc_box_release_full (suggester, suggester_clear);
}

const CwTableNames *
cw_suggester_get_names (const CwSuggester *suggester)
{
  return suggester->table;
}

CwRuleTable *
cw_suggester_get_rules (const CwSuggester *suggester)
{
  return suggester->table->rules;
}

CwRowSearch *
cw_row_search_new (const CwSuggester *suggester)
{
  CwRowSearch search = { suggester, cw_name_search_new (suggester->index) };
  return g_memdup2 (&search, sizeof search);
}

void
cw_row_search_free (CwRowSearch *search)
{
  g_clear_pointer (&search->keyed_rows, cw_fitting_names_free);
  cw_name_search_free (search->names);
  g_free (search);
}

const CwFittingNames *
cw_row_search_set_keys (CwRowSearch *search, const CwText *keys)
{
  if (keys == NULL)
    return search->fitting = search->suggester->all_rows;
  if (search->keyed_rows == NULL)
    search->keyed_rows = cw_fitting_names_new (search->suggester->table);
  cw_fitting_names_set_keys (search->keyed_rows, keys);
  return search->fitting = search->keyed_rows;
}

static void
insert_match (CwRowSearch *search, Match match)
{
  CwColumnRole role = search->suggester->table->roles[match.place.column];
  if (role != CW_COLUMN_VALUE)
    match.reason = CW_REASON_COLUMN;
  guint at = search->n_matches++;
  for (; at > 0 && search->matches[at - 1].evidence < match.evidence; at--)
    search->matches[at] = search->matches[at - 1];
  search->matches[at] = match;
}

static void
add_match (CwRowSearch *search, Match match)
{
  Match second = match;
  gboolean has_second =
      match.place.shared && cw_fitting_names_locate_second (search->fitting, &second.place);
  match.hides_row = match.place.shared && !has_second;
  insert_match (search, match);
  if (has_second)
    insert_match (search, second);
}

static CwText
get_cell (const CwRowSearch *search, CwNamePlace place)
{
  return cw_table_get (search->suggester->table->rules->table, place.row, place.column);
}

static gboolean
equal_but_for_case (CwText a, CwText b)
{
  a = cw_text_trim (a), b = cw_text_trim (b);
  return a.len == b.len && g_ascii_strncasecmp (a.data, b.data, a.len) == 0;
}

static gboolean
locate_code (const CwRowSearch *search, CwText text, const CwName *name, CwNamePlace *place)
{
  const CwTableNames *table = search->suggester->table;
  return cw_fitting_names_locate (search->fitting, cw_table_names_find (table, text, name),
                                  place) &&
         cw_column_has_codes (table->roles[place->column]);
}

/* "Can" and "No" are words, though CAN and NO are codes. */
static void
match_code (CwRowSearch *search, const CwName *name)
{
  Match match = { .evidence = INEXACT_CODE_EVIDENCE };
  if (!locate_code (search, search->text, name, &match.place))
    return;
  CwText text = cw_text_trim (search->text), code = get_cell (search, match.place);
  gboolean like_word =
      text.len > 1 && g_ascii_isupper (text.data[0]) && g_ascii_islower (text.data[1]);
  if (like_word ? cw_text_equal (text, code) : equal_but_for_case (text, code))
    match = (Match){ match.place, agreements[CW_AGREE_WHOLLY].evidence, CW_AGREE_WHOLLY };
  add_match (search, match);
}

/* Takes from @value and its @text a first or last word that is a code of @row, as in "POL: Poland"
 * and "4000 Sales". Returns FALSE where there is none. */
static gboolean
drop_code (const CwRowSearch *search, guint row, CwName *value, CwText *text)
{
  for (guint last = 0; last < 2 && value->n_words > 1; last++)
    {
      const CwWord *word = &value->words[last ? value->n_words - 1 : 0];
      CwName code = { value->letters, word, word->len, 1 };
      CwNamePlace place;
      if (!locate_code (search, cw_text (NULL), &code, &place) || place.row != row)
        continue;
      *value = (CwName){ value->letters, value->words + !last, value->n_letters - word->len,
                         value->n_words - 1 };

      /* Its digits are no longer among the signs to compare. */
      guint n_digits = word->flags & CW_WORD_DIGITS ? word->len : 0;
      while (n_digits > 0 && text->len > 0)
        {
          n_digits -= g_ascii_isdigit (text->data[last ? text->len - 1 : 0]);
          *text = (CwText){ text->data + !last, text->len - 1 };
        }
      return TRUE;
    }
  return FALSE;
}

/* Whether all that differs is one short word: Hepatitis B and C, 500 mg and 500 g, XL and XXL. */
static gboolean
differ_in_label (const CwName *a, const CwName *b)
{
  guint n_different = 0, longest = 0;
  for (guint i = 0; i < a->n_words && a->n_words == b->n_words; i++)
    if (a->words[i].hash != b->words[i].hash)
      {
        n_different++;
        longest = MAX (a->words[i].len, b->words[i].len);
      }
  return n_different == 1 && longest <= LONGEST_LABEL;
}

static CwAgreement
compare_words (const CwRowSearch *search, CwName value, const CwName *name, Match *match)
{
  const CwSuggester *suggester = search->suggester;
  CwVocabulary vocabulary = { suggester->table_words, suggester->values->words };
  CwText text = search->text;
  CwAgreement agreement = cw_compare_words (&value, name, &vocabulary);
  if (agreement == CW_AGREE_NOT && suggester->table->n_names > suggester->table->n_indexed &&
      drop_code (search, match->place.row, &value, &text))
    agreement = cw_compare_words (&value, name, &vocabulary);
  match->doubtful |= differ_in_label (&value, name);
  if (agreement == CW_AGREE_NOT)
    return agreement;

  /* A cell such as "XKR-ABCDE12" is a code, in which every letter counts. */
  CwText cell = get_cell (search, match->place);
  guint64 signs = cw_hash_signs (cell);
  gboolean is_code = signs != 0 && memchr (cell.data, ' ', cell.len) == NULL;
  if (signs == cw_hash_signs (text) && (!is_code || agreement > CW_AGREE_BUT_FOR_TYPO) &&
      (name->n_letters > LONGEST_EXACT_NAME || name->letters[0] >= 0x80 ||
       equal_but_for_case (cell, text)))
    return agreement;
  match->doubtful = TRUE;
  return CW_AGREE_NOT;
}

static void
judge (CwRowSearch *search, const CwSought *sought, const CwNeighbour *neighbour,
       gboolean romanized)
{
  const CwTableNames *table = search->suggester->table;
  Match match = { 0 };
  if (!cw_fitting_names_locate (search->fitting, neighbour->name, &match.place))
    return;
  CwName name = cw_names_get (table->names, neighbour->name);
  CwLikeness likeness = cw_sought_judge (sought, &name, neighbour);
  match.evidence = likeness.evidence + (likeness.same_words ? REORDERED_EVIDENCE : 0);
  match.doubtful = likeness.doubtful ||
                   (likeness.same_words &&
                    cw_hash_signs (get_cell (search, match.place)) != cw_hash_signs (search->text));
  match.reason = likeness.initials      ? CW_REASON_INITIALS
                 : likeness.shared_word ? CW_REASON_SHARED_WORDS
                                        : CW_REASON_SIMILAR_SPELLING;
  if (table->roles[match.place.column] == CW_COLUMN_FACT)
    match.evidence = MIN (match.evidence + FACT_EVIDENCE, MOST_FACT_EVIDENCE);
  else if (romanized || neighbour->name >= table->n_spelt)
    {
      match.evidence = MIN (match.evidence, MOST_ROMANIZED_EVIDENCE);
      match.reason = CW_REASON_OTHER_ALPHABET;
    }
  else
    match.agreement = compare_words (search, sought->name, &name, &match);
  if (match.agreement > CW_AGREE_PERHAPS)
    {
      match.evidence = MAX (match.evidence, 0) + agreements[match.agreement].evidence;
      match.reason = agreements[match.agreement].reason;
      match.doubtful = FALSE;
    }
  add_match (search, match);
}

static void
match_spelling (CwRowSearch *search, CwName name, gboolean romanized)
{
  CwSought sought;
  CwNeighbour shortlist[CW_SHORTLIST_SIZE];
  cw_sought_init (&sought, search->suggester->index, name);
  guint n = cw_name_search_run (search->names, &name, cw_fitting_names_get_subset (search->fitting),
                                shortlist);
  while (n > CW_MAX_CANDIDATES && shortlist[0].cosine - shortlist[n - 1].cosine > HOPELESS_GAP)
    n--;
  for (guint i = 0; i < n; i++)
    judge (search, &sought, &shortlist[i], romanized);
}

/* A value that is the row's own text is unmatched for another reason, such as its date. */
static gboolean
is_sure (const CwRowSearch *search)
{
  const CwTableNames *table = search->suggester->table;
  const Match *best = search->matches;
  if (best->agreement <= CW_AGREE_PERHAPS || best->place.shared ||
      cw_text_equal (search->text,
                     cw_table_get (table->rules->table, best->place.row, best->place.value_column)))
    return FALSE;

  /* A typo may just as well be one in the name of another row. */
  CwAgreement rivalling =
      best->agreement > CW_AGREE_BUT_FOR_TYPO ? CW_AGREE_BUT_FOR_SMALL_WORDS : CW_AGREE_PERHAPS;
  for (const Match *other = best + 1; other < best + search->n_matches; other++)
    if (other->agreement >= rivalling &&
        (other->place.shared ||
         !cw_table_names_rows_agree (table, best->place.row, other->place.row)))
      return FALSE;
  return TRUE;
}

static void
list_rows (const CwRowSearch *search, CwLookalikes *found)
{
  const Match *best = search->matches;
  for (const Match *match = best; match < best + search->n_matches; match++)
    {
      const Match *first = best;
      while (first->place.row != match->place.row)
        first++;
      if (first < match)
        continue;
      CwLookalike row = { match->place.row,
                          match->place.column,
                          match->place.value_column,
                          expf (match->evidence),
                          match->reason,
                          match > best &&
                              cw_table_names_rows_agree (search->suggester->table, best->place.row,
                                                         match->place.row) };
      found->odds += row.like_best ? 0 : row.odds * (match->hides_row ? 2 : 1);
      if (found->n < CW_MAX_LOOKALIKES)
        found->rows[found->n++] = row;
    }
}

void
cw_row_search_run (CwRowSearch *search, guint value, CwLookalikes *found)
{
  const CwSuggester *suggester = search->suggester;
  CwName name = cw_names_get (suggester->values->names, value);
  guint32 latin = cw_number_map_get (&suggester->latin_places, cw_hash_number (value));
  search->text = cw_value_names_get_text (suggester->values, value);
  search->n_matches = 0;
  match_code (search, &name);
  match_spelling (search, name, FALSE);
  if (latin != CW_NO_NUMBER)
    match_spelling (search, cw_names_get (suggester->latin_values, latin), TRUE);

  *found = (CwLookalikes){ .sure = search->n_matches > 0 && is_sure (search),
                           .doubtful = search->n_matches > 0 && search->matches[0].doubtful };
  list_rows (search, found);
}
