#pragma once

#include "match/cw-recoder-private.h"

/* The text that @rule says its cell is another spelling of; empty for any other rule. */
CwText cw_same_as_get (const CwRecoder *recoder, gint32 rule);

/* Before the table is searched: each cell that a same_as rule has matched becomes unmatched again,
 * and the probe gets that rule's spelling in place of the cell. */
void cw_same_as_respell (CwRecoderState *state);
gboolean cw_same_as_has_respelled (const CwRecoderState *state, guint i);

/* At the end: each such cell that the table has matched counts for its same_as rule again. */
void cw_same_as_credit (CwRecoderState *state);
