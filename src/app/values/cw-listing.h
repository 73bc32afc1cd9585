#pragma once

#include "run/values/cw-proposals.h"
#include "run/workbench/cw-baseline.h"
#include "suggest/cw-phrases.h"

/* In the order of the page's drop-down. */
typedef enum
{
  CW_SHOW_ALL,
  CW_SHOW_UNMATCHED,
  CW_SHOW_SUGGESTED,
  CW_SHOW_MATCHED,
  CW_SHOW_NEW,
} CwValueFilter;

typedef enum
{
  CW_SORT_VALUE,
  CW_SORT_COUNT,
  CW_SORT_RESULT,
  CW_SORT_AMOUNT, /* as the count where there are no amounts */
  CW_N_SORTS,
} CwValueSort;

typedef struct
{
  CwValueFilter filter;
  CwValueSort sort;
  gboolean reversed; /* else counts and amounts fall and texts rise */
  gboolean phrases;  /* the unmatched values' frequent phrases, in place of the values */
  gboolean case_sensitive;
  gboolean anew; /* the user has asked for this order since the last listing */
} CwListingOrder;

/* A field's values as the page lists them: searched, filtered and sorted. An item is the number of
 * a value or of a phrase. Immutable and shared. */
typedef struct
{
  CwValueList *list;
  CwSuggestions *suggestions; /* (nullable) */
  GPtrArray *phrases;         /* (nullable) (element-type CwPhrase): its values are the list's */
  GArray *shown;              /* (element-type guint): items */
  guint8 *is_new;             /* by value */
  guint n_proposals;
  int amount_chars;       /* of the widest amount */
  int result_chars;       /* room enough for any result, if values are long; else 0 */
  gboolean shows_results; /* some value on show is matched or suggested */
} CwListing;

/* For a worker. All but @list and @search are (nullable). Unless the order is new, a change of
 * suggestions moves no row of the @earlier listing. Fails only when cancelled. */
CwListing *cw_listing_new (CwValueList *list, CwSuggestions *suggestions,
                           const CwBaseline *baseline, const CwListingOrder *order,
                           const char *search, const CwListing *earlier, CwMonitor *monitor,
                           GError **error);
CwListing *cw_listing_ref (CwListing *listing);
void cw_listing_unref (CwListing *listing);

CwValueCount cw_listing_get_item (const CwListing *listing, guint item);

static inline guint
cw_listing_item_at (const CwListing *listing, guint position)
{
  return g_array_index (listing->shown, guint, position);
}

/* Returns: (nullable): the column whose sums its items have */
static inline const CwColumnInfo *
cw_listing_get_measure (const CwListing *listing)
{
  return listing != NULL && listing->phrases == NULL ? listing->list->counts->measure : NULL;
}

/* Whether its suggestions are rows of a table. */
static inline gboolean
cw_listing_has_table (const CwListing *listing)
{
  return listing->suggestions != NULL && listing->suggestions->suggester != NULL;
}

CwConfidence cw_listing_get_confidence (const CwListing *listing, guint item);

/* Returns: (transfer none) (nullable): the best candidate, unless it is a mere guess */
const CwCandidate *cw_listing_get_suggested (const CwListing *listing, guint item);

/* Returns: (transfer full): by counted row, its position from 1, or 0. Not for phrases. */
guint *cw_listing_dup_positions (const CwListing *listing);

/* Returns: the first position of a value that was matched in the @earlier list of the same counts
 * and is not now, as after an undo; or -1 */
int cw_listing_find_reopened (const CwListing *listing, const CwValueList *earlier);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwListing, cw_listing_unref)
