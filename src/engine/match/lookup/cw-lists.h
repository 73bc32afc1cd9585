#pragma once

#include "match/cw-recoder-private.h"
#include "match/lookup/cw-list-items.h"

/* As cw_recoder_run(), where cells are lists. */
gboolean cw_lists_run (CwRecoderState *state, CwRecoding *recoding, GCancellable *cancellable,
                       GError **error);
void cw_list_state_free (CwListState *list);
