#pragma once

#include "match/cw-recoder.h"

/* Whether some rules of a recoder that splits share a record, and give no shares. */
gboolean cw_recoder_has_equal_shares (const CwRecoder *recoder);

/* Returns: the rules among which the record of a part with @rule was split */
const CwShareSet *cw_recoder_find_share_set (const CwRecoder *recoder, gint32 rule);
