#pragma once

#include "suggest/cw-monitor.h"
#include "suggest/similar/cw-names.h"

#define CW_SHORTLIST_SIZE 16

/* Names by their traits: trigrams, words and initials, of which the rare weigh more. Immutable. */
typedef struct _CwNameIndex CwNameIndex;

/* One thread's working memory. */
typedef struct _CwNameSearch CwNameSearch;

typedef struct
{
  guint32 name;
  float cosine;      /* of the two sets of traits */
  float coverage[2]; /* the shared part of the traits of the name sought, and of this one */
} CwNeighbour;

/* Some of the names, both as a list and as a mark by name that is not 0. */
typedef struct
{
  GArray *names; /* (element-type guint32) */
  guint32 *marks;
} CwNameSubset;

/* A frequent word such as "hotel" tells little of which thing is meant, but much of its kind. */
typedef enum
{
  CW_INDEX_FOR_SAME_THING,
  CW_INDEX_FOR_SAME_KIND,
} CwIndexPurpose;

/* The first @n of @names, which must outlive the index. Fails only when cancelled. */
CwNameIndex *cw_name_index_new (const CwNames *names, guint n, CwIndexPurpose purpose,
                                CwMonitor *monitor, GError **error);
void cw_name_index_free (CwNameIndex *index);

/* Near 0 for a word that every name has, and 1 for one that a single name has, or none. */
float cw_name_index_weigh (const CwNameIndex *index, const CwWord *word);
gboolean cw_name_index_has (const CwNameIndex *index, const CwWord *word);

CwNameSearch *cw_name_search_new (const CwNameIndex *index);
void cw_name_search_free (CwNameSearch *search);

/* Lists the names that are most like @name and are in the (nullable) @subset, the nearest first. In
 * a large index only the rarer traits of @name are followed. Returns how many there are. */
guint cw_name_search_run (CwNameSearch *search, const CwName *name, const CwNameSubset *subset,
                          CwNeighbour shortlist[CW_SHORTLIST_SIZE]);

/* The same in a fraction of the time. The cosines leave out the most frequent traits, and there is
 * no coverage. */
guint cw_name_search_run_roughly (CwNameSearch *search, const CwName *name, float least_cosine,
                                  CwNeighbour shortlist[CW_SHORTLIST_SIZE]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwNameIndex, cw_name_index_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwNameSearch, cw_name_search_free)
