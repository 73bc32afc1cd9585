#pragma once

#include "suggest/cw-monitor.h"
#include "table/cw-table.h"
#include "table/cw-value-counts.h"

typedef struct
{
  guint value;   /* its place among the values given */
  gboolean sure; /* it differs from the name only in case, accents, punctuation or word order */
} CwGroupMember;

/* Spellings of one thing. */
typedef struct
{
  CwText name;      /* its most frequent spelling, trimmed, or the new value of earlier rules */
  gboolean earlier; /* earlier rules made it, and the members are new to it */
  gboolean sure;    /* every member is */
  guint64 count;    /* the rows of its members */
  guint n_members;  /* the name is one of them, unless the group is an earlier one */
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

/* Groups @values, which are distinct. The (nullable) @rules are the field's manual rules: a value
 * that one of them names is left out, and other spellings are offered to the group of its new
 * value. Fails only when cancelled. */
CwValueGroups *cw_value_groups_find (const CwValueCount *values, guint n, const CwTable *rules,
                                     CwMonitor *monitor, GError **error);
void cw_value_groups_free (CwValueGroups *groups);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwValueGroups, cw_value_groups_free)
