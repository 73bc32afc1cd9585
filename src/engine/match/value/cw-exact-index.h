#pragma once

#include "match/cw-probe.h"
#include "match/index/cw-scale.h"
#include "table/cw-vector.h"

/* A key's number is a row from 0 up, CW_NONE, or an entry counted from -2 down. This turns an entry
 * into such a number, and back. */
#define CW_ENTRY_NUMBER(entry) (-2 - (gint32) (entry))

/* The value cells of a table. An entry is one value within one group of rows with equal keys. */
typedef struct CwExact
{
  const CwRules *rules;
  CwSameness loose; /* what it ignores beyond the rules' key_flags */
  CwValue precision;

  /* Text values and, in a typed field, amounts and values that are not of the type. A key's number
   * is its row. Where several rows may matter, by date or for "several", it is CW_ENTRY_NUMBER() of
   * an entry that has them. */
  CwKeySet *keys;
  gboolean has_entries;         /* some key does */
  gboolean keys_read_as_values; /* a cell that is a value may be among them too */

  /* The typed values in order, one entry each, with a sentinel at either end. */
  CwScale *scale; /* (nullable) */
  const CwValue *points;
  guint first_point_entry;

  /* With keys, each group of rows has such a list of its own. The first list is empty, and serves
   * records that fit no group. */
  GArray *group_points;  /* (nullable) (element-type CwValue) */
  guint32 *group_starts; /* by group + 1 */

  GArray *holders;        /* (element-type gint32): each entry's row */
  CwTimelines *timelines; /* by day */

  /* (nullable): all rows of each entry, where conflicts count. */
  guint32 *member_starts;
  gint32 *members;

  /* (nullable): the values that have a time of day, which go ahead of those for a whole day. */
  struct CwExact *timed;
  gboolean is_timed;

  /* (nullable) (element-type CwExact): where some values have a currency, an index for the cells in
   * each currency, which lacks the values in all others. The last is for any further currency. */
  GPtrArray *by_currency;
  gunichar currency; /* of such an index */
} CwExact;

/* As CwFinder's build. With @loose flags it leaves no notes. */
CwExact *cw_exact_new (CwRules *rules, CwSameness loose, GCancellable *cancellable, GError **error);
void cw_exact_free (gpointer index);

/* What the index holds for the @key of a text in @group, which may be (nullable). */
static inline CwText
cw_exact_make_key (const CwExact *exact, CwText key, const gint32 *group, CwArena *scratch)
{
  if (exact->loose == 0 && group == NULL)
    return key;
  char *made = cw_arena_reserve (scratch, key.len + sizeof *group);
  gsize len = exact->loose != 0 ? cw_text_loosen (made, key, exact->loose)
                                : (gsize) (cw_vector_copy (made, key.data, key.len) - made);
  if (group != NULL)
    memcpy (made + len, group, sizeof *group);
  return cw_arena_commit (scratch, len + (group != NULL ? sizeof *group : 0));
}
