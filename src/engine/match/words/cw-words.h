#pragma once

#include "match/cw-registry.h"

G_BEGIN_DECLS

/* Terms, each replaced where it stands in the cell. */
extern const CwMatchKind cw_words_match;

G_END_DECLS
