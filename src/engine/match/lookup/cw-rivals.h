#pragma once

#include "match/cw-recoder-private.h"

G_BEGIN_DECLS

/* What becomes of cell @i of a stretch where the rows in state->fits, of @stage, all fit it, and
 * @winner would take it. */

/* Does as "several" says: gives the cell its rule and joined result, fails, or leaves it. */
void cw_rivals_settle (CwRecoderState *state, const CwStage *stage, guint i, gint32 winner);

/* Whether they differ in their result, which is then noted among the recoding's clashes, or fails.
 */
gboolean cw_rivals_differ_loosely (CwRecoderState *state, const CwStage *stage, guint i,
                                   gint32 winner);

void cw_join_state_free (CwJoinState *join);

G_END_DECLS
