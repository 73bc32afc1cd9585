#pragma once

#include "suggest/cw-monitor.h"
#include "table/cw-table.h"
#include "table/cw-value-counts.h"

typedef struct
{
  guint value;   /* its place among the values given */
  gboolean sure; /* only case, accents, punctuation or an order marked by a comma differ */
} CwGroupMember;

/* Spellings of one thing. */
typedef struct
{
  CwText name;            /* its most frequent spelling with plain spaces, or a rule's new value */
  gboolean earlier;       /* earlier rules made it, and the members are new to it */
  gboolean sure;          /* every member is */
  guint64 count;          /* the rows of its members */
  guint n_members;        /* the name is one of them, unless the group is an earlier one */
  CwGroupMember *members; /* the most frequent first */
} CwValueGroup;

/* Immutable. It holds its own copy of the names. */
typedef struct
{
  guint n;
  CwValueGroup *groups; /* the most rows first */

  /*< private >*/
  CwGroupMember *members;
  GStringChunk *names;
} CwValueGroups;

/* What the user has decided so far. Any of it may be NULL. */
typedef struct
{
  /* Manual rules. A value that one of them names is left out, and other spellings are offered to
   * the group of its new value. */
  const CwTable *rules;
  const GArray *new_values; /* (element-type CwValueCount): the rows that rules give each */

  /* Whether @value must not be offered to the group called @name. */
  gboolean (*is_refused) (gconstpointer data, CwText value, CwText name);
  gconstpointer data;
} CwGroupDecisions;

/* Groups @values, which are distinct. Fails only when cancelled. */
CwValueGroups *cw_value_groups_find (const CwValueCount *values, guint n,
                                     const CwGroupDecisions *decisions, CwMonitor *monitor,
                                     GError **error);
void cw_value_groups_free (CwValueGroups *groups);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwValueGroups, cw_value_groups_free)
