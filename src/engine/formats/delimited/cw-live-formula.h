#pragma once

#include "table/cw-text.h"

G_BEGIN_DECLS

/* Whether a spreadsheet would run @text to some effect: after any white space it starts with “=”,
 * or with “+”, “-” or “@” before a function or a link. cw_text_is_formula() also counts what it
 * would only misread, such as “+44 20 7946 0000”. */
gboolean cw_text_is_live_formula (CwText text);

/* By its first byte, whether a text may be a formula of either kind. */
extern const guint8 cw_formula_leads[256];

G_END_DECLS
