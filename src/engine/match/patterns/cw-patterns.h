#pragma once

#include "match/cw-finder.h"

G_BEGIN_DECLS

/* The regex cells of a table. */
extern const CwFinder cw_patterns_finder;

G_END_DECLS
