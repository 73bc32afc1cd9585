#pragma once

#include "cw-error.h"

/* Gathers the warnings and notes that say the same thing of other files, fields or rules. Those of
 * one group have the same node, and the same kind of fixes.
 * Returns: (transfer full): lists that borrow from @problems, with the warnings before the notes */
GPtrArray *cw_problems_group (const GPtrArray *problems);

/* For a message with plural forms, which would else be as many kinds. Returns @problem. */
GError *cw_error_set_topic (const char *topic, GError *problem);

/* Returns: equal for messages of one topic or one format, and 0 for one without words of its
 * own */
guint cw_error_get_wording (const GError *error);
