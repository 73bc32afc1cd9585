/* A cell's set is the rows that have a part that holds, flipped for those whose test is negated.
 * No set is stored for each value or slot, which would take memory by the square of the rows. */

#include "match/conditions/cw-test-index.h"

#include "match/range/cw-wildcards.h"
#include "table/cw-value-range.h"

/* A set is kept whole once it stands for a bit in every so many of its words. */
#define WORDS_PER_BIT 8

/* The rows of each of some numbers. */
typedef struct
{
  gint32 *rows;
  guint32 *starts;
} RowLists;

struct _CwTestIndex
{
  gsize n_words;
  CwArena arena;
  CwTest *tests; /* by row */
  guint64 *negated, *amounts;
  gboolean has_percent;
  GPtrArray *sets; /* owns those that are kept whole */

  CwKeySet *numbers; /* of the keys of equal parts and wildcards */
  RowLists keyed;
  guint64 **keyed_sets; /* by number, each (nullable) */
  CwColumn *wildcards;
  CwLiterals *literals; /* (nullable) */

  /* Slot 0 is for the empty cell, and the last is past all cells. Those between are the scale's. */
  gboolean is_text;
  guint32 last_slot;
  CwScale *scale;       /* (nullable) */
  RowLists flips;       /* by slot: the rows whose ranges start or end there */
  guint32 *bases;       /* by slot: the last one up to it that has a set */
  guint64 **slot_sets;  /* by slot, each (nullable) */
  guint64 **candidates; /* by slot, in a typed column: shared by the slots of one base */
};

static guint64 *
keep_set (CwTestIndex *index)
{
  guint64 *set = g_new0 (guint64, index->n_words);
  g_ptr_array_add (index->sets, set);
  return set;
}

static inline void
flip_rows (const RowLists *lists, guint first, guint end, guint64 *set)
{
  for (guint32 i = lists->starts[first], last = lists->starts[end]; i < last; i++)
    set[lists->rows[i] / 64] ^= G_GUINT64_CONSTANT (1) << lists->rows[i] % 64;
}

static inline void
add_rows (const RowLists *lists, guint number, guint64 *set)
{
  for (guint32 i = lists->starts[number], last = lists->starts[number + 1]; i < last; i++)
    cw_row_bits_add (set, lists->rows[i]);
}

static void
index_keys (CwTestIndex *index, const CwRules *rules, GCancellable *cancellable)
{
  g_autoptr (GArray) claims = g_array_new (FALSE, FALSE, sizeof (CwClaim));
  guint n = 0;
  for (guint i = 0; i < rules->n_tried; i++)
    for (guint row = rules->tried[i], p = 0; p < index->tests[row].n_parts; p++)
      {
        const CwTestPart *part = &index->tests[row].parts[p];
        if (part->kind == CW_PART_RANGE)
          continue;
        gint32 *number = cw_key_set_add (index->numbers, part->key);
        if (*number == CW_NONE && part->kind == CW_PART_WILDCARD)
          cw_column_append (index->wildcards, part->key, FALSE);
        if (*number == CW_NONE)
          *number = (gint32) n++;
        g_array_append_vals (claims, &(CwClaim){ *number, (gint32) row }, 1);
      }
  index->keyed.rows = cw_sort_claims (claims, n, &index->keyed.starts);
  index->keyed_sets = g_new0 (guint64 *, n);
  for (guint number = 0; number < n; number++)
    if (index->keyed.starts[number + 1] - index->keyed.starts[number] > index->n_words)
      add_rows (&index->keyed, number, index->keyed_sets[number] = keep_set (index));
  if (index->wildcards->n_rows > 0)
    index->literals = cw_wildcards_index_pieces (index->wildcards, cancellable);
}

/* Below 0 for an open low end, and above 0 for an open high one. Those stay out of the scale, which
 * is quick only among points that are near each other. */
static int
get_open_side (const CwTestIndex *index, const CwTestPoint *point)
{
  if (index->is_text)
    return cw_text_has_prefix (point->order, CW_ORDER_LAST) - (point->order.len == 0);
  return (point->value == CW_VALUE_MOST) - (point->value == CW_VALUE_LEAST);
}

static void
cut_scale (CwTestIndex *index, const CwRules *rules)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (CwValue));
  g_autoptr (CwColumn) orders = cw_column_new ();
  for (guint i = 0; i < rules->n_tried; i++)
    for (guint row = rules->tried[i], end = 0; end < 2 * index->tests[row].n_parts; end++)
      {
        const CwTestPart *part = &index->tests[row].parts[end / 2];
        const CwTestPoint *point = end % 2 == 0 ? &part->from : &part->until;
        if (part->kind != CW_PART_RANGE || get_open_side (index, point) != 0)
          continue;
        g_array_append_val (values, point->value);
        cw_column_append (orders, point->order, FALSE);
      }
  g_autofree guint32 *slots = g_new (guint32, values->len);
  if (values->len > 0)
    index->scale = index->is_text
                       ? cw_scale_new_for_keys (orders, slots)
                       : cw_scale_new_for_values ((CwValue *) values->data, values->len, slots);
  index->last_slot = 1 + (index->scale != NULL ? cw_scale_get_n_slots (index->scale) : 1);
}

static guint32
locate (const CwTestIndex *index, const CwTestPoint *point)
{
  guint32 slot = 0;
  int side = get_open_side (index, point);
  if (side > 0)
    return index->last_slot;
  if (side == 0 && index->scale != NULL && index->is_text)
    cw_scale_locate_keys (index->scale, &point->order, 1, &slot);
  else if (side == 0 && index->scale != NULL)
    cw_scale_locate_values (index->scale, &point->value, 1, &slot);
  return 1 + slot;
}

/* The @n sorted ranges of a row are merged where they overlap, so that its bit flips at each end.
 */
static void
claim_ends (GArray *claims, gint32 row, const guint32 *slots, gsize n)
{
  for (gsize i = 0; i < n;)
    {
      guint32 from = slots[2 * i], until = from;
      for (; i < n && slots[2 * i] <= until; i++)
        until = MAX (until, slots[2 * i + 1]);
      g_array_append_vals (claims, (CwClaim[]){ { from, row }, { until, row } }, 2);
    }
}

static void
index_ranges (CwTestIndex *index, const CwRules *rules)
{
  g_autoptr (GArray) claims = g_array_new (FALSE, FALSE, sizeof (CwClaim));
  g_autoptr (GArray) slots = g_array_new (FALSE, FALSE, 2 * sizeof (guint32));
  cut_scale (index, rules);
  for (guint i = 0; i < rules->n_tried; i++)
    {
      const CwTest *test = &index->tests[rules->tried[i]];
      g_array_set_size (slots, 0);
      for (guint p = 0; p < test->n_parts; p++)
        if (test->parts[p].kind == CW_PART_RANGE)
          g_array_append_vals (slots,
                               (guint32[]){ locate (index, &test->parts[p].from),
                                            locate (index, &test->parts[p].until) },
                               1);
      g_array_sort (slots, cw_compare_numbers);
      claim_ends (claims, (gint32) rules->tried[i], (const guint32 *) slots->data, slots->len);
    }

  guint n_slots = index->last_slot + 1;
  index->flips.rows = cw_sort_claims (claims, n_slots, &index->flips.starts);
  index->bases = g_new0 (guint32, n_slots);
  index->slot_sets = g_new0 (guint64 *, n_slots);
  index->slot_sets[0] = keep_set (index);
  for (guint slot = 1, base = 0; slot < n_slots; index->bases[slot++] = base)
    if (slot == 1 || index->flips.starts[slot + 1] - index->flips.starts[base + 1] >
                         index->n_words / WORDS_PER_BIT)
      {
        guint64 *set = index->slot_sets[slot] = keep_set (index);
        memcpy (set, index->slot_sets[base], index->n_words * sizeof *set);
        flip_rows (&index->flips, base + 1, slot + 1, set);
        base = slot;
      }
}

static void
negate (const CwTestIndex *index, guint64 *set)
{
  for (gsize w = 0, n = index->n_words; w < n; w += 2)
    *(CwWordPair *) (set + w) ^= *(const CwWordPair *) (index->negated + w);
}

static void
list_candidates (CwTestIndex *index)
{
  index->candidates = g_new (guint64 *, index->last_slot);
  cw_test_index_find_key (index, cw_arena_copy (&index->arena, cw_text (NULL)), NULL, NULL,
                          index->candidates[0] = keep_set (index));
  for (guint slot = 1; slot < index->last_slot; slot++)
    if (index->bases[slot] == slot)
      {
        guint64 *set = index->candidates[slot] = keep_set (index);
        negate (index, memcpy (set, index->slot_sets[slot], index->n_words * sizeof *set));
      }
    else
      add_rows (&index->flips, slot, index->candidates[slot] = index->candidates[slot - 1]);
}

CwTestIndex *
cw_test_index_new (const CwRules *rules, guint k, GCancellable *cancellable, GError **error)
{
  CwTestIndex *index = g_new (CwTestIndex, 1);
  *index = (CwTestIndex){ cw_row_bits_get_size (rules),
                          .tests = g_new0 (CwTest, rules->table->n_rows),
                          .sets = g_ptr_array_new_with_free_func (g_free),
                          .numbers = cw_key_set_new (0),
                          .wildcards = cw_column_new (),
                          .is_text = rules->source->keys[k].type == CW_VALUE_TEXT };
  index->negated = keep_set (index);
  index->amounts = keep_set (index);
  for (guint i = 0; i < rules->n_tried; i++)
    {
      guint row = rules->tried[i];
      if (cw_cancelled_at (i, cancellable, error) ||
          !cw_test_parse (rules, row, k, &index->arena, &index->tests[row], error))
        {
          cw_test_index_free (index);
          return NULL;
        }
      if (index->tests[row].negated)
        cw_row_bits_add (index->negated, row);
      if (index->tests[row].has_amount)
        cw_row_bits_add (index->amounts, row);
      index->has_percent |= index->tests[row].units.has_percent;
    }
  index_keys (index, rules, cancellable);
  index_ranges (index, rules);
  if (!index->is_text)
    list_candidates (index);
  return index;
}

void
cw_test_index_free (CwTestIndex *index)
{
  cw_arena_clear (&index->arena);
  g_free (index->tests);
  g_ptr_array_unref (index->sets);
  cw_key_set_free (index->numbers);
  g_free (index->keyed.rows);
  g_free (index->keyed.starts);
  g_free (index->keyed_sets);
  cw_column_unref (index->wildcards);
  g_clear_pointer (&index->literals, cw_literals_free);
  g_clear_pointer (&index->scale, cw_scale_free);
  g_free (index->flips.rows);
  g_free (index->flips.starts);
  g_free (index->bases);
  g_free (index->slot_sets);
  g_free (index->candidates);
  g_free (index);
}

const CwTest *
cw_test_index_get_test (const CwTestIndex *index, guint row)
{
  return &index->tests[row];
}

const guint64 *
cw_test_index_get_amounts (const CwTestIndex *index)
{
  return index->amounts;
}

gboolean
cw_test_index_has_percent (const CwTestIndex *index)
{
  return index->has_percent;
}

void
cw_test_index_locate_values (const CwTestIndex *index, const CwValue *values, guint n,
                             guint32 *slots)
{
  if (index->scale != NULL)
    cw_scale_locate_values (index->scale, values, n, slots);
  else
    memset (slots, 0, n * sizeof *slots);
  for (guint i = 0; i < n; i++)
    slots[i]++;
}

const guint64 *
cw_test_index_get_candidates (const CwTestIndex *index, guint32 slot)
{
  return index->candidates[slot];
}

gboolean
cw_test_index_confirm (const CwTestIndex *index, guint32 slot, guint row)
{
  if (slot == 0 || index->tests[row].n_parts == 0)
    return TRUE;

  guint32 base = index->bases[slot];
  guint holds = (index->slot_sets[base][row / 64] ^ index->negated[row / 64]) >> row % 64 & 1;
  for (guint32 i = index->flips.starts[base + 1], last = index->flips.starts[slot + 1]; i < last;
       i++)
    holds ^= index->flips.rows[i] == (gint32) row;
  return holds;
}

/* Fills @set with the rows that have a range which holds in @slot. */
static void
find_ranges (const CwTestIndex *index, guint32 slot, guint64 *set)
{
  memcpy (set, index->slot_sets[index->bases[slot]], index->n_words * sizeof *set);
  flip_rows (&index->flips, index->bases[slot] + 1, slot + 1, set);
}

static void
add_keyed (const CwTestIndex *index, CwText key, guint64 *set)
{
  gint32 number = cw_key_set_find (index->numbers, key);
  if (number == CW_NONE)
    return;
  const guint64 *whole = index->keyed_sets[number];
  if (whole == NULL)
    add_rows (&index->keyed, number, set);
  for (gsize w = 0; whole != NULL && w < index->n_words; w += 2)
    *(CwWordPair *) (set + w) |= *(const CwWordPair *) (whole + w);
}

void
cw_test_index_find_key (const CwTestIndex *index, CwText key, CwCandidates *candidates,
                        CwArena *scratch, guint64 *set)
{
  guint32 slot = key.len > 0;
  if (key.len > 0 && index->scale != NULL)
    slot = locate (index, &(CwTestPoint){ 0, cw_test_order_key (key, scratch) });
  find_ranges (index, slot, set);
  add_keyed (index, key, set);
  if (key.len > 0 && index->literals != NULL)
    {
      cw_literals_find (index->literals, key, candidates);
      for (gint32 i; (i = cw_candidates_next (candidates)) != CW_NONE;)
        if (cw_wildcard_fits (cw_column_get (index->wildcards, i), key))
          add_keyed (index, cw_column_get (index->wildcards, i), set);
    }
  negate (index, set);
}

static void
intersect (const CwTestIndex *index, const guint64 *other, guint64 *set)
{
  for (gsize w = 0; w < index->n_words; w += 2)
    *(CwWordPair *) (set + w) &= *(const CwWordPair *) (other + w);
}

/* A test that covers another holds for any example of that: a wildcard itself, a range's ends. */
void
cw_test_index_narrow_to_covering (const CwTestIndex *index, guint row, CwArena *scratch,
                                  guint64 *spare, guint64 *set)
{
  const CwTest *test = &index->tests[row];
  g_auto (CwCandidates) candidates = { 0 };
  if (test->negated || test->n_parts == 0)
    {
      intersect (index, index->negated, set);
      return;
    }
  if (test->parts->kind != CW_PART_RANGE)
    cw_test_index_find_key (index, test->parts->key, &candidates, scratch, spare);
  else
    {
      find_ranges (index, locate (index, &test->parts->from), spare);
      negate (index, spare);
      intersect (index, spare, set);
      find_ranges (index, locate (index, &test->parts->until) - 1, spare);
      negate (index, spare);
    }
  intersect (index, spare, set);
}
