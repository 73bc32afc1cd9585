#pragma once

#include "suggest/cw-candidate.h"
#include "suggest/cw-table-names.h"
#include "suggest/cw-value-names.h"

/* Finds the rows of a field's table that are spelt like the field's values. Immutable and shared
 * between threads. Make it and ask it in a worker. */
typedef struct _CwSuggester CwSuggester;

/* More than are offered, since the user may have refused some. */
#define CW_MAX_LOOKALIKES 8

typedef struct
{
  guint32 row;
  guint16 column; /* whose cell is like the value */
  guint16 value_column;
  float odds; /* against no row being right, in a table that has a row for most values */
  guint8 reason;
  guint8 like_best; /* it gives what the first one gives, so it does not count against that */
} CwLookalike;

typedef struct
{
  guint8 n;
  guint8 sure;     /* the first can be accepted unread */
  guint8 doubtful; /* the first differs in something telling, such as a number */
  float odds;      /* of all rows together */
  CwLookalike rows[CW_MAX_LOOKALIKES]; /* the best first */
} CwLookalikes;

/* Whether the field of @recoder has a table with values to choose from. */
gboolean cw_suggester_suits (const CwRecoder *recoder);

/* Fails only when cancelled. */
CwSuggester *cw_suggester_new (CwRecoder *recoder, CwValueNames *values, CwMonitor *monitor,
                               GError **error);
CwSuggester *cw_suggester_ref (CwSuggester *suggester);
void cw_suggester_unref (CwSuggester *suggester);

/* Returns: (transfer none) */
const CwTableNames *cw_suggester_get_names (const CwSuggester *suggester);
CwRuleTable *cw_suggester_get_rules (const CwSuggester *suggester);

/* One thread's working memory. */
typedef struct _CwRowSearch CwRowSearch;

CwRowSearch *cw_row_search_new (const CwSuggester *suggester);
void cw_row_search_free (CwRowSearch *search);

/* Limits the search to the rows that fit @keys, as cw_fitting_names_set_keys() takes them.
 * Returns: (transfer none): those rows' names */
const CwFittingNames *cw_row_search_set_keys (CwRowSearch *search, const CwText *keys);

/* For the suggester's value of that number. */
void cw_row_search_run (CwRowSearch *search, guint value, CwLookalikes *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwSuggester, cw_suggester_unref)
