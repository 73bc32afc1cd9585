#pragma once

#include "io/cw-table-file.h"

G_BEGIN_DECLS

/* By its first byte, whether a text may be a formula of either kind. */
extern const guint8 cw_formula_leads[256];

G_END_DECLS
