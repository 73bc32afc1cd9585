#pragma once

#include "match/cells/cw-clock.h"
#include "match/cw-probe.h"
#include "match/lookup/cw-comparisons.h"

#define CW_MAX_KEYS 16

/* A shape says which keys of a row are *, and so fit any record. It has a bit for each key, and one
 * above those for the field's name. */
typedef struct
{
  guint32 mask;
  guint stars;
  gboolean ends_tier; /* the next shape has more stars, or there is none */
} CwShape;

/* What counts in a typed key beside its number or day, which depends on the table's column. */
typedef struct
{
  gboolean has_currency;
  gunichar implied; /* its only currency, which a bare number is in too; 0 if it has several */
  CwClock clock;
} CwKeyUnits;

/* A table's rules, sorted into groups with equal keys. A record fits one group of each shape at
 * most, and the shapes with one number of stars make a tier. Immutable. */
typedef struct
{
  const CwRules *rules;
  guint n_shapes;
  CwShape *shapes; /* the fewest stars first */
  guint n_groups;
  gint32 *of_tried;                        /* the group of each of rules->tried */
  CwComparisons *comparisons[CW_MAX_KEYS]; /* by key, each (nullable) */

  /*< private >*/
  CwKeySet *numbers;
  CwKeyUnits units[CW_MAX_KEYS];
} CwGroups;

/* Returns: (nullable): NULL where all rules are for every record alike, or once cancelled */
CwGroups *cw_groups_new (const CwRules *rules, GCancellable *cancellable);
void cw_groups_free (CwGroups *groups);

/* @cells has those of @n records, up to CW_PROBE_SIZE, for each of the table's keys. Writes
 * their groups, or CW_NONE, to @found, where each shape has CW_PROBE_SIZE places. */
void cw_groups_find (const CwGroups *groups, const CwText *const *cells, guint n, CwArena *scratch,
                     gint32 *found);
