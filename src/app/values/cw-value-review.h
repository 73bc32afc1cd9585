#pragma once

#include "values/cw-listing.h"
#include "values/cw-review.h"

/* The list of a field's values, or of its frequent phrases, under headers that sort it. It looks
 * for suggestions by itself. A CwReview. */
#define CW_TYPE_VALUE_REVIEW (cw_value_review_get_type ())
G_DECLARE_FINAL_TYPE (CwValueReview, cw_value_review, CW, VALUE_REVIEW, GtkBox)

/* Both are (nullable). The selection stays on its values until they are counted anew. */
void cw_value_review_set_list (CwValueReview *self, CwValueList *list, CwBaseline *baseline,
                               gboolean case_sensitive);
void cw_value_review_narrow (CwValueReview *self, CwValueFilter filter, gboolean phrases,
                             const char *search);

/* Returns: (transfer none) (nullable): what is on show */
CwListing *cw_value_review_get_listing (CwValueReview *self);

/* Whether what is on show is about to be ranked or listed anew. */
gboolean cw_value_review_is_busy (CwValueReview *self);

/* How far the search for suggestions or phrases has come, or -1. */
double cw_value_review_get_fraction (CwValueReview *self);

/* Gives up that search, or takes it up again. */
void cw_value_review_set_stopped (CwValueReview *self, gboolean stopped);
gboolean cw_value_review_get_stopped (CwValueReview *self);
