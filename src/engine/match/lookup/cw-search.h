#pragma once

#include "match/cw-recoder-private.h"

G_BEGIN_DECLS

/* Gives the cells of the stretch that have no rule yet one of stage @s, where one matches. */
void cw_search_stage (CwRecoderState *state, guint s);

/* In place of that, where the rules of all stages share out the parts of a cell. */
void cw_search_parts (CwRecoderState *state);

G_END_DECLS
