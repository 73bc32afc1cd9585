#pragma once

#include "match/cw-recoder-private.h"

/* What becomes of cell @i of a chunk where several rows of @stage fit it. They are in @fits
 * (element-type CwFit), which is changed, and @winner is the one that would take the cell. */

/* Does as "several" says: gives the cell its rule and joined result, fails, or leaves it. */
void cw_conflicts_settle (CwRecoderState *state, const CwStage *stage, guint i, gint32 winner,
                          GArray *fits);

/* For rows that fit only without accents or punctuation: whether their results differ. That is
 * then noted among the recoding's clashes, or fails the cell. */
gboolean cw_conflicts_differ_loosely (CwRecoderState *state, const CwStage *stage, guint i,
                                      gint32 winner, GArray *fits);
