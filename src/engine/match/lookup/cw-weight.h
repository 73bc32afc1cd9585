#pragma once

#include "match/cw-rules.h"

/* About the most bytes that @rules can give one cell, item or word: as its new value, its info and
 * its hits. It errs on the high side. */
gsize cw_rules_weigh (const CwRules *rules);
