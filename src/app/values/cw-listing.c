#include "config.h"

#include "values/cw-listing.h"

#include "run/values/cw-value-novelty.h"
#include "table/cw-value.h"
#include "widgets/cw-row-filter.h"

#define LONG_VALUE 40
#define CHARS_BESIDE_RESULT 14 /* for its icon and its tag */
#define MOST_PHRASES 1000
/* Enough of a cell to sort it by. */
#define SORTED_BYTES 200

typedef struct
{
  guint item;
  int rank; /* decides before the rest */
  CwValue number;
  char *text;
} SortKey;

CwListing *
cw_listing_ref (CwListing *listing)
{
  return g_atomic_rc_box_acquire (listing);
}

static void
listing_clear (gpointer data)
{
  CwListing *listing = data;

  cw_value_list_unref (listing->list);
  g_clear_pointer (&listing->suggestions, cw_suggestions_unref);
  g_clear_pointer (&listing->phrases, g_ptr_array_unref);
  g_array_unref (listing->shown);
  g_free (listing->is_new);
}

void
cw_listing_unref (CwListing *listing)
{
  g_atomic_rc_box_release_full (listing, listing_clear);
}

CwValueCount
cw_listing_get_item (const CwListing *listing, guint item)
{
  if (listing->phrases == NULL)
    return listing->list->values[item];

  const CwPhrase *phrase = listing->phrases->pdata[item];
  return (CwValueCount){ .value = cw_text (phrase->text), .count = phrase->count };
}

CwConfidence
cw_listing_get_confidence (const CwListing *listing, guint item)
{
  return listing->phrases == NULL && listing->suggestions != NULL
             ? cw_suggestions_get_confidence (listing->suggestions, listing->list, item)
             : CW_CONFIDENCE_NONE;
}

const CwCandidate *
cw_listing_get_suggested (const CwListing *listing, guint item)
{
  return cw_listing_get_confidence (listing, item) != CW_CONFIDENCE_NONE
             ? &cw_suggestions_get (listing->suggestions, listing->list, item)->candidates[0]
             : NULL;
}

guint *
cw_listing_dup_positions (const CwListing *listing)
{
  guint *positions = g_new0 (guint, listing->list->counts->rows->n_rows);

  for (guint position = 0; position < listing->shown->len; position++)
    positions[listing->list->outcomes[cw_listing_item_at (listing, position)].row] = position + 1;
  return positions;
}

int
cw_listing_find_reopened (const CwListing *listing, const CwValueList *earlier)
{
  g_autofree guint8 *matched = cw_value_list_dup_matched_rows (earlier);

  for (guint position = 0; position < listing->shown->len; position++)
    {
      guint value = cw_listing_item_at (listing, position);
      if (cw_value_list_is_unmatched (listing->list, value) &&
          matched[listing->list->outcomes[value].row])
        return position;
    }
  return -1;
}

static gboolean
passes (const CwListing *listing, guint value, CwValueFilter filter, gboolean was_shown)
{
  switch (filter)
    {
    case CW_SHOW_UNMATCHED:
      return cw_value_list_awaits_rule (listing->list, value);
    case CW_SHOW_SUGGESTED:
      return was_shown ? cw_value_list_is_unmatched (listing->list, value)
                       : cw_listing_get_suggested (listing, value) != NULL;
    case CW_SHOW_MATCHED:
      return listing->list->outcomes[value].rule >= 0;
    case CW_SHOW_NEW:
      return listing->is_new[value];
    default:
      return TRUE;
    }
}

static void
count_states (CwListing *listing, const CwBaseline *baseline)
{
  const CwValueList *list = listing->list;

  listing->is_new = g_new0 (guint8, list->n);
  for (guint value = 0; value < list->n; value++)
    {
      listing->is_new[value] = cw_value_list_is_new (list, value, baseline);
      listing->n_proposals +=
          listing->suggestions != NULL && cw_proposals_include (listing->suggestions, list, value);
    }
}

static int
count_amount_chars (const CwValueList *list)
{
  CwValue largest = 0;

  for (guint value = 0; value < list->n; value++)
    largest = MAX (largest, ABS (list->values[value].amounts->sum));
  g_autofree char *text = cw_amount_dup_rounded (-largest, list->counts->measure->type);
  return (int) g_utf8_strlen (text, -1);
}

static GPtrArray *
find_phrases (const CwValueList *list, gboolean case_sensitive, CwMonitor *monitor, GError **error)
{
  g_autoptr (GArray) places = NULL;
  g_autoptr (GArray) values = cw_value_list_dup_unmatched (list, &places);
  GPtrArray *phrases = cw_phrases_find ((const CwValueCount *) values->data, values->len,
                                        case_sensitive, MOST_PHRASES, monitor, error);

  for (guint i = 0; phrases != NULL && i < phrases->len; i++)
    {
      CwPhrase *phrase = phrases->pdata[i];
      for (guint j = 0; j < phrase->n_values; j++)
        phrase->values[j] = g_array_index (places, guint, phrase->values[j]);
    }
  return phrases;
}

/* What the result column shows of an item, if it is a text. */
static CwText
get_result (const CwListing *listing, guint item)
{
  const CwCandidate *suggested = cw_listing_get_suggested (listing, item);

  if (suggested != NULL)
    return suggested->text;
  if (listing->phrases != NULL || cw_value_list_awaits_rule (listing->list, item))
    return cw_text (NULL);
  return listing->list->outcomes[item].result;
}

/* A suggestion is not searched: whoever selects all that was found would take in unrelated values.
 */
static gboolean
holds (const CwListing *listing, guint item, const char *key, GString *scratch)
{
  for (guint i = 0; listing->phrases == NULL && i < listing->list->counts->n_keys; i++)
    if (cw_search_matches (listing->list->values[item].keys[i], key, scratch))
      return TRUE;
  return cw_search_matches (cw_listing_get_item (listing, item).value, key, scratch) ||
         (cw_listing_get_suggested (listing, item) == NULL &&
          cw_search_matches (get_result (listing, item), key, scratch));
}

static SortKey
make_sort_key (const CwListing *listing, guint item, CwValueSort sort)
{
  const CwFieldCounts *counts = listing->list->counts;
  const CwSchema *schema = counts->rows->schema;
  CwValueType type = cw_field_counts_get_column (counts)->type;
  CwText text = sort == CW_SORT_VALUE ? cw_listing_get_item (listing, item).value
                                      : get_result (listing, item);
  SortKey key = { item };

  if (sort == CW_SORT_VALUE && type != CW_VALUE_TEXT)
    key.rank = !cw_value_parse (text, type, &schema->notation, &key.number);
  else if (sort == CW_SORT_RESULT && listing->phrases == NULL)
    key.rank = cw_value_list_is_unmatched (listing->list, item)
                   ? -(int) cw_listing_get_confidence (listing, item)
                   : 1;

  g_autofree char *start = g_utf8_make_valid (text.data, (gssize) MIN (text.len, SORTED_BYTES));
  g_autofree char *folded = g_utf8_casefold (start, -1);
  key.text = g_utf8_collate_key (folded, -1);
  return key;
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  const SortKey *left = a, *right = b;

  if (left->rank != right->rank)
    return left->rank - right->rank;
  if (left->number != right->number)
    return left->number < right->number ? -1 : 1;
  return strcmp (left->text, right->text);
}

/* The sort is stable, so equal items stay in the order of their counts. */
static void
sort_items (CwListing *listing, const CwListingOrder *order, GCancellable *cancellable)
{
  guint *items = (guint *) listing->shown->data, n = listing->shown->len;
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (SortKey));
  gboolean by_text = order->sort == CW_SORT_VALUE || order->sort == CW_SORT_RESULT;

  if (order->sort == CW_SORT_AMOUNT && cw_listing_get_measure (listing) != NULL)
    g_array_sort_with_data (listing->shown, cw_largest_place_first, listing->list->values);
  for (guint i = 0; by_text && i < n && !g_cancellable_is_cancelled (cancellable); i++)
    {
      SortKey key = make_sort_key (listing, items[i], order->sort);
      g_array_append_val (keys, key);
    }
  g_array_sort (keys, compare_keys);
  for (guint i = 0; i < keys->len; i++)
    {
      items[i] = g_array_index (keys, SortKey, i).item;
      g_free (g_array_index (keys, SortKey, i).text);
    }
  for (guint i = 0; order->reversed && i < n / 2; i++)
    {
      guint item = items[i];
      items[i] = items[n - 1 - i];
      items[n - 1 - i] = item;
    }
}

/* Returns: (transfer full) (nullable): by counted row, its position in @earlier, from 1, where the
 * suggestions would otherwise move it */
static guint *
find_held_positions (const CwListing *listing, const CwListingOrder *order, const char *search,
                     const CwListing *earlier)
{
  if (order->anew || order->phrases || earlier == NULL || earlier->phrases != NULL ||
      !cw_suggestions_are_for (earlier->suggestions, listing->list) ||
      (order->sort != CW_SORT_RESULT && order->filter != CW_SHOW_SUGGESTED && *search == '\0'))
    return NULL;
  return cw_listing_dup_positions (earlier);
}

static guint
get_held_position (const CwListing *listing, const guint *held, guint value)
{
  return held != NULL ? held[listing->list->outcomes[value].row] : 0;
}

typedef struct
{
  const CwListing *listing;
  const guint *held;
} Holding;

/* Newcomers, whose position is 0, go last. */
static int
compare_held (gconstpointer a, gconstpointer b, gpointer data)
{
  const Holding *holding = data;
  guint left = get_held_position (holding->listing, holding->held, *(const guint *) a) - 1;
  guint right = get_held_position (holding->listing, holding->held, *(const guint *) b) - 1;

  return (left > right) - (left < right);
}

/* Counts bytes, which leaves more room to scripts with wide letters. */
static int
count_result_chars (const CwListing *listing)
{
  const CwValueList *list = listing->list;
  gsize value = 0, result = 0;

  for (guint i = 0; i < list->n; i++)
    {
      const CwCandidate *suggested = cw_listing_get_suggested (listing, i);

      value = MAX (value, list->values[i].value.len);
      if (suggested != NULL)
        result = MAX (result, suggested->text.len);
      else if (!cw_text_equal (list->outcomes[i].result, list->values[i].value))
        result = MAX (result, list->outcomes[i].result.len);
    }
  return value > LONG_VALUE ? (int) CLAMP (result, 12, 200) + CHARS_BESIDE_RESULT : 0;
}

CwListing *
cw_listing_new (CwValueList *list, CwSuggestions *suggestions, const CwBaseline *baseline,
                const CwListingOrder *order, const char *search, const CwListing *earlier,
                CwMonitor *monitor, GError **error)
{
  g_autoptr (CwListing) listing = g_atomic_rc_box_new0 (CwListing);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autofree char *key = cw_search_key (search);

  listing->list = cw_value_list_ref (list);
  listing->shown = g_array_new (FALSE, FALSE, sizeof (guint));
  if (cw_suggestions_are_for (suggestions, list))
    listing->suggestions = cw_suggestions_ref (suggestions);
  count_states (listing, baseline);
  if (list->counts->measure != NULL)
    listing->amount_chars = count_amount_chars (list);
  if (!order->phrases)
    listing->result_chars = count_result_chars (listing);

  if (order->phrases)
    {
      listing->phrases = earlier != NULL && earlier->list == list && earlier->phrases != NULL
                             ? g_ptr_array_ref (earlier->phrases)
                             : find_phrases (list, order->case_sensitive, monitor, error);
      if (listing->phrases == NULL)
        return NULL;
    }

  g_autofree guint *held = find_held_positions (listing, order, search, earlier);
  guint n = order->phrases ? listing->phrases->len : list->n;
  for (guint item = 0; item < n && !g_cancellable_is_cancelled (monitor->cancellable); item++)
    {
      gboolean was_shown = get_held_position (listing, held, item) > 0;

      if ((order->phrases || passes (listing, item, order->filter, was_shown)) &&
          (*key == '\0' || was_shown || holds (listing, item, key, scratch)))
        g_array_append_val (listing->shown, item);
    }
  for (guint i = 0; !order->phrases && i < listing->shown->len && !listing->shows_results; i++)
    listing->shows_results =
        !cw_value_list_awaits_rule (list, cw_listing_item_at (listing, i)) ||
        cw_listing_get_suggested (listing, cw_listing_item_at (listing, i)) != NULL;
  sort_items (listing, order, monitor->cancellable);
  if (held != NULL)
    g_array_sort_with_data (listing->shown, compare_held, &(Holding){ listing, held });
  return cw_monitor_report (monitor, 1, error) ? g_steal_pointer (&listing) : NULL;
}
