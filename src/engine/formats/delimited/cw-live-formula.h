#pragma once

#include "io/cw-table-file.h"

/* By its first byte, whether a text may be a formula of either kind. */
extern const guint8 cw_formula_leads[256];
