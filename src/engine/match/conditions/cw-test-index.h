#pragma once

#include "match/conditions/cw-test.h"
#include "match/index/cw-literals.h"

/* The tests of one column of a decision table. For a cell it gives the set of rows whose test
 * holds, a bit for each row. Immutable and shared between threads. */
typedef struct _CwTestIndex CwTestIndex;

/* Sets come in blocks of this many words, which are intersected at once. */
#define CW_BLOCK_WORDS 8
typedef guint64 CwWordPair __attribute__ ((vector_size (16), aligned (8), may_alias));

static inline gsize
cw_row_bits_get_size (const CwRules *rules)
{
  return (gsize) (rules->table->n_rows / (64 * CW_BLOCK_WORDS) + 1) * CW_BLOCK_WORDS;
}

static inline void
cw_row_bits_add (guint64 *set, guint row)
{
  set[row / 64] |= G_GUINT64_CONSTANT (1) << row % 64;
}

/* For the table's key @k. */
CwTestIndex *cw_test_index_new (const CwRules *rules, guint k, GCancellable *cancellable,
                                GError **error);
void cw_test_index_free (CwTestIndex *index);

/* Returns: (transfer none): that of a row in rules->tried */
const CwTest *cw_test_index_get_test (const CwTestIndex *index, guint row);

/* Returns: (transfer none): the rows whose test has an amount */
const guint64 *cw_test_index_get_amounts (const CwTestIndex *index);

/* Whether some test has a percentage. */
gboolean cw_test_index_has_percent (const CwTestIndex *index);

/* The ends of all ranges cut a typed column's values into slots, in each of which the same tests
 * hold. Slot 0 is for the empty cell. */
void cw_test_index_locate_values (const CwTestIndex *index, const CwValue *values, guint n,
                                  guint32 *slots);

/* Returns: (transfer none): the rows whose test holds in @slot, and a few more */
const guint64 *cw_test_index_get_candidates (const CwTestIndex *index, guint32 slot);

/* Whether the test of @row, which is one of those, does hold. */
gboolean cw_test_index_confirm (const CwTestIndex *index, guint32 slot, guint row);

/* Fills @set for the @key of a text cell. */
void cw_test_index_find_key (const CwTestIndex *index, CwText key, CwCandidates *candidates,
                             CwArena *scratch, guint64 *set);

/* Takes out of @set some of the rows whose test does not cover that of @row. @spare is room for
 * another set. */
void cw_test_index_narrow_to_covering (const CwTestIndex *index, guint row, CwArena *scratch,
                                       guint64 *spare, guint64 *set);
