#pragma once

#include "match/cw-recoder-private.h"

G_BEGIN_DECLS

/* The text that @rule says its cell is another spelling of; empty for any other rule. */
CwText cw_same_as_get (const CwRecoder *recoder, gint32 rule);

/* Before the table's turn: takes back each cell that such a rule has matched, and puts that text in
 * the probe in its place. */
void cw_same_as_respell (CwRecoderState *state);
gboolean cw_same_as_has_respelled (const CwRecoderState *state, guint i);

/* At the very end: gives those that the table has matched back to their rules. */
void cw_same_as_credit (CwRecoderState *state);

G_END_DECLS
