#pragma once

#include "match/cw-recoder.h"
#include "suggest/cw-monitor.h"
#include "table/cw-value-counts.h"

#define CW_MAX_CANDIDATES 5

/* The values of a field's table, indexed to find those that an unmatched value may mean. Immutable
 * and shared between threads. Make it and ask it in a worker. */
typedef struct _CwSuggester CwSuggester;

typedef struct
{
  guint32 row;    /* of cw_suggester_get_rules() */
  guint32 column; /* the value column whose cell is the text for same_as */
  float score;    /* from 0 to 1 */
} CwCandidate;

typedef struct
{
  guint n;
  gboolean sure;                             /* of the first */
  CwCandidate candidates[CW_MAX_CANDIDATES]; /* the best first */
} CwSuggestion;

/* Whether the field of @recoder has a table with values to choose from. */
gboolean cw_suggester_suits (const CwRecoder *recoder);

/* Fails only when cancelled. */
CwSuggester *cw_suggester_new (CwRecoder *recoder, CwMonitor *monitor, GError **error);
CwSuggester *cw_suggester_ref (CwSuggester *suggester);
void cw_suggester_unref (CwSuggester *suggester);

/* Whether it still serves for @recoder, as it does while only the manual rules change. */
gboolean cw_suggester_is_for (const CwSuggester *suggester, const CwRecoder *recoder);

/* Returns: (transfer none) */
CwRuleTable *cw_suggester_get_rules (const CwSuggester *suggester);

/* Returns: what a same_as rule says to mean @candidate; it lives as long as @suggester */
CwText cw_suggester_get_text (const CwSuggester *suggester, CwCandidate candidate);

/* A value's suggestion does not depend on the other @values. Where the table has keys, @values are
 * as a field's statistics list them, and only rows that fit are candidates. Fails only when
 * cancelled.
 * Returns: (transfer full) (array length=n): one for each value; free with g_free() */
CwSuggestion *cw_suggester_ask (const CwSuggester *suggester, const CwValueCount *values, guint n,
                                CwMonitor *monitor, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwSuggester, cw_suggester_unref)
