#include "suggest/cw-phrases.h"

#include "match/contains/cw-word-cutter.h"
#include "suggest/similar/cw-names.h"
#include "suggest/similar/cw-number-map.h"
#include "table/cw-text-key.h"

#define MOST_WORDS 4
#define LONGEST_WORD 100

/* Past this, only the phrases already met are counted. The frequent values come first. */
#define MOST_PHRASES 1000000

typedef struct
{
  CwText text;
  guint64 count;
  guint32 n_values;
  guint32 last_value;
  guint32 parts[2]; /* the phrases without its last word and without its first */
  gboolean dropped;
  CwPhrase *listed;
} Entry;

typedef struct
{
  gboolean case_sensitive;
  gboolean listing; /* the second pass, which gives the listed phrases their values */
  CwWordList words;
  CwNumberMap by_hash;
  GArray *entries; /* (element-type Entry) */
} Counter;

/* A phrase that ends at the latest word. */
typedef struct
{
  const char *start;
  guint64 hash;
  guint32 entry;
} Tail;

static Entry *
get_entry (const Counter *counter, guint32 number)
{
  return &g_array_index (counter->entries, Entry, number);
}

/* 0 for a word that makes no keyword: a number, or a long run. */
static guint64
hash_word (CwText word, gboolean case_sensitive)
{
  if (word.len > LONGEST_WORD)
    return 0;
  gboolean letters = FALSE;
  for (const char *at = word.data; at < word.data + word.len && !letters;)
    letters = !g_unichar_isdigit (cw_utf8_take (&at));
  char key[CW_TEXT_KEY_ROOM (LONGEST_WORD) + CW_TEXT_SLACK];
  return letters ? cw_text_hash ((CwText){
                       key, cw_text_write_key (key, word, cw_sameness (case_sensitive, TRUE)) })
                 : 0;
}

static guint32
count_phrase (Counter *counter, guint64 hash, Entry fresh, guint value, guint64 count)
{
  guint32 next = counter->entries->len;
  guint32 number = counter->listing || next == MOST_PHRASES
                       ? cw_number_map_get (&counter->by_hash, hash)
                       : cw_number_map_add (&counter->by_hash, hash, next);
  if (number == CW_NO_NUMBER)
    return number;
  if (number == next)
    g_array_append_val (counter->entries, fresh);
  Entry *entry = get_entry (counter, number);
  CwPhrase *phrase = entry->listed;
  if (phrase != NULL && (phrase->n_values == 0 || phrase->values[phrase->n_values - 1] != value))
    phrase->values[phrase->n_values++] = value;
  if (!counter->listing && (entry->n_values == 0 || entry->last_value != value))
    {
      entry->last_value = value;
      entry->n_values++;
      entry->count += count;
    }
  return number;
}

static void
count_value (Counter *counter, const CwValueCount *value, guint index)
{
  Tail tails[MOST_WORDS]; /* by their number of words, from 1 */
  guint n = 0;
  counter->words.n = 0;
  cw_word_list_cut (&counter->words, value->value);
  for (gsize at = 0; at < counter->words.n; at++)
    {
      CwText word = counter->words.all[at];
      guint64 hash = hash_word (word, counter->case_sensitive);
      n = hash != 0 ? MIN (n + 1, MOST_WORDS) : 0;
      for (guint i = n; i-- > 0;)
        tails[i] = i > 0 ? tails[i - 1] : (Tail){ word.data, 0, CW_NO_NUMBER };
      for (guint i = 0; i < n; i++)
        {
          Tail *tail = &tails[i];
          Entry fresh = { { tail->start, word.data + word.len - tail->start },
                          .parts = { tail->entry, i > 0 ? tails[i - 1].entry : CW_NO_NUMBER },
                          .dropped = i == 0 && word.len == 1 };
          tail->hash = cw_hash_add (tail->hash >> 1, hash);
          tail->entry = count_phrase (counter, tail->hash, fresh, index, value->count);
        }
    }
}

static gboolean
count_values (Counter *counter, const CwValueCount *values, guint n, CwMonitor *monitor,
              GError **error)
{
  for (guint i = 0; i < n; i++)
    {
      if (i % 256 == 0 &&
          !cw_monitor_report (monitor, (counter->listing + (double) i / n) / 2, error))
        return FALSE;
      count_value (counter, &values[i], i);
    }
  return TRUE;
}

/* Words that always go together count as one phrase, if they do so in at least two values. */
static void
drop_repeats (const Counter *counter)
{
  for (guint i = 0; i < counter->entries->len; i++)
    {
      Entry *entry = get_entry (counter, i);
      for (guint k = 0; k < 2 && entry->parts[k] != CW_NO_NUMBER; k++)
        {
          Entry *part = get_entry (counter, entry->parts[k]);
          if (entry->n_values == 1)
            entry->dropped = TRUE;
          else if (part->n_values == entry->n_values)
            part->dropped = TRUE;
        }
    }
}

static int
most_rows_cb (gconstpointer a, gconstpointer b)
{
  const Entry *left = *(const Entry *const *) a, *right = *(const Entry *const *) b;
  return (left->count < right->count) - (left->count > right->count);
}

static void
phrase_free (gpointer data)
{
  CwPhrase *phrase = data;
  g_free (phrase->text);
  g_free (phrase->values);
  g_free (phrase);
}

static GPtrArray *
list_phrases (const Counter *counter, guint max)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();
  for (guint i = 0; i < counter->entries->len; i++)
    if (!get_entry (counter, i)->dropped)
      g_ptr_array_add (kept, get_entry (counter, i));
  g_ptr_array_sort (kept, most_rows_cb);

  GPtrArray *phrases = g_ptr_array_new_with_free_func (phrase_free);
  for (guint i = 0; i < MIN (kept->len, max); i++)
    {
      Entry *entry = kept->pdata[i];
      entry->listed = g_new (CwPhrase, 1);
      *entry->listed =
          (CwPhrase){ cw_text_dup (entry->text), entry->count, 0, g_new (guint, entry->n_values) };
      g_ptr_array_add (phrases, entry->listed);
    }
  return phrases;
}

GPtrArray *
cw_phrases_find (const CwValueCount *values, guint n, gboolean case_sensitive, guint max,
                 CwMonitor *monitor, GError **error)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  Counter counter = { case_sensitive, .entries = entries };
  g_autoptr (GPtrArray) phrases = NULL;
  if (count_values (&counter, values, n, monitor, error))
    {
      drop_repeats (&counter);
      phrases = list_phrases (&counter, max);
      counter.listing = TRUE;
    }
  gboolean done = phrases != NULL && count_values (&counter, values, n, monitor, error);
  cw_word_list_clear (&counter.words);
  cw_number_map_clear (&counter.by_hash);
  return done ? g_steal_pointer (&phrases) : NULL;
}
