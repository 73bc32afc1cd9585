#pragma once

#include "match/conditions/cw-test-index.h"

/* Notes each row of a decision table that one earlier row always beats. @columns has an index for
 * each of the table's keys, and @tried is the set of rules->tried. */
void cw_note_beaten_rows (CwRules *rules, CwTestIndex *const *columns, const guint64 *tried,
                          GCancellable *cancellable);
