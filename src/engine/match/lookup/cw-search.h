#pragma once

#include "match/cw-recoder-private.h"

/* Gives the cells of the chunk that have no rule yet one of stage @s, where one matches. */
void cw_search_stage (CwRecoderState *state, guint s);

/* For a match that replaces parts of a cell: searches all stages at once. */
void cw_search_parts (CwRecoderState *state);
