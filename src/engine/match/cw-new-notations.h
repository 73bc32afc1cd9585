#pragma once

#include "match/cw-recoder.h"

/* Appends each notation in which a number or a date among its new values may be.
 * @notations: (element-type CwNotation)
 * Returns: whether the data's notation is known to read them all, and none otherwise than its own
 */
gboolean cw_recoder_list_notations (const CwRecoder *recoder, GArray *notations);
