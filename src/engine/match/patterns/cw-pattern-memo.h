#pragma once

#include "table/cw-arena.h"

/* What a list of patterns made of a cell. */
typedef struct
{
  gint32 row;               /* the first that matched, or CW_NONE */
  CwText value;             /* data is NULL where it is the row's new value as it stands */
  guint n_more;             /* further matches, in place */
  const guint32 *more_rows; /* valid until the next cell */
} CwPatternHit;

/* One thread's memory of recent short cells. Real columns repeat their values, and a search costs
 * far more than a look in here. Free it with g_free(). */
typedef struct _CwPatternMemo CwPatternMemo;

CwPatternMemo *cw_pattern_memo_new (void);

/* @patterns tells apart the lists that share the memo. The value is copied into @arena. */
gboolean cw_pattern_memo_find (const CwPatternMemo *memo, gconstpointer patterns, CwText cell,
                               CwArena *arena, CwPatternHit *hit);
void cw_pattern_memo_add (CwPatternMemo *memo, gconstpointer patterns, CwText cell,
                          const CwPatternHit *hit);
