#pragma once

#include "match/cw-registry.h"

/* A keyword anywhere in a cell gives the whole cell its new value. */
extern const CwMatchKind cw_contains_match;
