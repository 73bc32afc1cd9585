#pragma once

#include "run/values/cw-list-groups.h"
#include "values/cw-selected-values.h"

typedef enum
{
  CW_GROUP_OPEN,
  CW_GROUP_ACCEPTED, /* its rules are on their way */
  CW_GROUP_SETTLED,
} CwGroupState;

/* The groups among a list's unmatched values, and what the user has made of them so far. Workers
 * read only its first two members, which never change. */
typedef struct
{
  CwValueList *list;
  CwValueGroups *groups; /* their members are values of the list */

  guint8 *states;   /* by group: a CwGroupState */
  guint8 *skipped;  /* by group */
  char **names;     /* by group: NULL until it is renamed */
  guint8 *unticked; /* by value */
  guint8 *refused;  /* by value: it is not the same as its group's name */
  guint8 *matched;  /* by counted row */
} CwGrouping;

/* For a worker. Fails only when cancelled. */
CwGrouping *cw_grouping_new (CwValueList *list, CwMonitor *monitor, GError **error);
CwGrouping *cw_grouping_ref (CwGrouping *grouping);
void cw_grouping_unref (CwGrouping *grouping);

/* Settles and opens groups by what is matched or refused in @later, a list of the same counts.
 * Returns: the first group that has been opened again, or -1 */
int cw_grouping_follow (CwGrouping *grouping, const CwValueList *later);

/* For a worker.
 * Returns: (transfer full): by group, whether one of its spellings holds @text */
guint8 *cw_grouping_search (const CwGrouping *grouping, const char *text,
                            GCancellable *cancellable);

/* Whether @group is named after @member. */
gboolean cw_grouping_is_namesake (const CwGrouping *grouping, const CwValueGroup *group,
                                  CwGroupMember member);

/* Whether @member has been given no rule yet, and has not been refused. */
gboolean cw_grouping_is_pending (const CwGrouping *grouping, CwGroupMember member);

typedef struct
{
  guint n_ticked; /* of the pending members, as are the next two */
  guint n_sure;
  guint64 n_rows;
  gboolean in_use; /* rules give its name already */
} CwGroupTally;

CwGroupTally cw_grouping_tally (const CwGrouping *grouping, guint group);

/* Whether it has sure spellings to bring together. */
static inline gboolean
cw_group_tally_has_sure (CwGroupTally tally)
{
  return tally.n_sure >= (tally.in_use ? 1 : 2);
}

CwText cw_grouping_get_name (const CwGrouping *grouping, guint group);
void cw_grouping_rename (CwGrouping *grouping, guint group, const char *name);

/* Gives the group's ticked members its name, or @only_sure ones. */
void cw_grouping_decide (const CwGrouping *grouping, guint group, gboolean only_sure,
                         CwDecisions *decisions);

/* Its ticked members, with their spellings and the new values in use in @later to choose from.
 * Returns: (transfer full) */
CwSelectedValues *cw_grouping_dup_selected (const CwGrouping *grouping, guint group,
                                            CwValueList *later);
