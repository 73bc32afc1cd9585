#pragma once

#include "suggest/cw-value-groups.h"
#include "values/cw-subject.h"

G_BEGIN_DECLS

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
  char **names;     /* by group: NULL until it is renamed */
  guint8 *unticked; /* by value */
} CwGrouping;

/* Whether the field makes names of its own, by manual rules or by a table that such rules were
 * moved to, and does not take codes from a reference table. */
gboolean cw_grouping_suits (const CwValueList *list, const CwFieldOptions *options);

/* For a worker. @rules are the field's manual ones. Fails only when cancelled. */
CwGrouping *cw_grouping_new (CwValueList *list, const CwTable *rules, CwEffort *effort,
                             GError **error);
CwGrouping *cw_grouping_ref (CwGrouping *grouping);
void cw_grouping_unref (CwGrouping *grouping);

/* Settles and opens groups by what is matched in @later, a list of the same census.
 * Returns: the first group that has been opened again, or -1 */
int cw_grouping_follow (CwGrouping *grouping, const CwValueList *later);

/* For a worker.
 * Returns: (transfer full): by group, whether one of its spellings holds @text */
guint8 *cw_grouping_search (const CwGrouping *grouping, const char *text,
                            GCancellable *cancellable);

/* Of the ticked members. */
guint64 cw_grouping_count_rows (const CwGrouping *grouping, guint group);

CwText cw_grouping_get_name (const CwGrouping *grouping, guint group);
void cw_grouping_rename (CwGrouping *grouping, guint group, const char *name);

/* Gives the group's ticked members its name. */
void cw_grouping_decide (const CwGrouping *grouping, guint group, CwDecisions *decisions);

/* Its ticked members, with their spellings and the new values in use in @later to choose from.
 * Returns: (transfer full) */
CwSubject *cw_grouping_dup_subject (const CwGrouping *grouping, guint group, CwValueList *later);

G_END_DECLS
