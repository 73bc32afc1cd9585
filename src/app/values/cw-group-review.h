#pragma once

#include <adwaita.h>

#include "values/cw-review.h"

/* Groups of spellings among a field's unmatched values, each a row for its name and one for each
 * member. A CwReview. */
#define CW_TYPE_GROUP_REVIEW (cw_group_review_get_type ())
G_DECLARE_FINAL_TYPE (CwGroupReview, cw_group_review, CW, GROUP_REVIEW, AdwBin)

/* The groups are found anew only when the values have been counted anew, or after NULL for @list.
 * In between, members are hidden while they are matched, so undo brings a group back as it was. */
void cw_group_review_set_list (CwGroupReview *self, CwValueList *list);
void cw_group_review_search (CwGroupReview *self, const char *text);

/* Of the group under the cursor. */
void cw_group_review_rename (CwGroupReview *self, const char *name);

/* The spelling under the cursor, and the name that was proposed for it. FALSE where the cursor is
 * on a group's own row, or on the spelling that gave the name. */
gboolean cw_group_review_get_member (CwGroupReview *self, CwText *spelling, CwText *name);

gboolean cw_group_review_has_sure (CwGroupReview *self);

/* Returns: (transfer full): what accepting all that are sure would decide */
CwDecisions *cw_group_review_dup_sure (CwGroupReview *self);

guint cw_group_review_get_n_shown (CwGroupReview *self);

/* How far the search for groups has come, or -1. */
double cw_group_review_get_fraction (CwGroupReview *self);
