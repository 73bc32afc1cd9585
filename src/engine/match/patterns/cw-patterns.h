#pragma once

#include "match/cw-probe.h"

G_BEGIN_DECLS

/* The regex cells of a table. */
typedef struct _CwPatterns CwPatterns;

/* One thread's working memory for them. */
typedef struct _CwPatternsState CwPatternsState;

CwPatterns *cw_patterns_new (CwRules *rules, gboolean in_place, GCancellable *cancellable,
                             GError **error);
void cw_patterns_free (CwPatterns *patterns);

/* Whether the row's new value depends on the cell. Only for a row that has a pattern. */
gboolean cw_patterns_use_groups (const CwPatterns *patterns, guint row);

CwPatternsState *cw_patterns_state_new (CwPatterns *patterns);
void cw_patterns_state_free (CwPatternsState *state);

typedef struct
{
  gint32 row;               /* the first that matched, or CW_NONE */
  CwText value;             /* data is NULL where it is the row's new value as it stands */
  guint n_more;             /* further matches, in place */
  const guint32 *more_rows; /* until the next call */
} CwPatternHit;

/* New text goes into @arena. */
gboolean cw_patterns_apply (CwPatternsState *state, CwText cell, guint32 day, CwArena *arena,
                            CwPatternHit *hit, GCancellable *cancellable, GError **error);

/* For a new value that has grown past the limit on a cell. Returns FALSE. */
gboolean cw_fail_too_long (GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwPatterns, cw_patterns_free)

G_END_DECLS
