#pragma once

#include "table/cw-text.h"

G_BEGIN_DECLS

/* Does what CW_SAME_PUNCTUATION asks, on the terms of cw_text_loosen(). */
gsize cw_text_drop_punctuation (char *loose, CwText key);

G_END_DECLS
