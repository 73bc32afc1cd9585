#pragma once

#include <gio/gio.h>

#include "match/cw-rule-table.h"

G_BEGIN_DECLS

/* A rule table's values, indexed to find those that a value nearly is. Immutable and shared between
 * threads. Make it in a worker; a search of 100,000 rows then takes about a millisecond. */
typedef struct _CwNearIndex CwNearIndex;

typedef struct
{
  guint row;
  guint column;   /* the value column that holds the near miss */
  guint distance; /* typos; 0 where only case, accents, spaces or punctuation differ */
} CwNearMiss;

/* Fails only when cancelled. */
CwNearIndex *cw_near_index_new (CwRuleTable *rules, GCancellable *cancellable, GError **error);
CwNearIndex *cw_near_index_ref (CwNearIndex *index);
void cw_near_index_unref (CwNearIndex *index);

/* Returns: (transfer none) */
CwRuleTable *cw_near_index_get_rules (const CwNearIndex *index);

/* Fills @misses with up to @max rows, the nearest first. Values whose digits differ are never near.
 * Returns: how many there are; 0 when cancelled */
guint cw_near_index_find (const CwNearIndex *index, CwText value, CwNearMiss *misses, guint max,
                          GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwNearIndex, cw_near_index_unref)

G_END_DECLS
