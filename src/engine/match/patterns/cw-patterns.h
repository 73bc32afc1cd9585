#pragma once

#include "match/cw-finder.h"

/* The regex cells of a table. */
extern const CwFinder cw_patterns_finder;
