#pragma once

#include "table/cw-text.h"

G_BEGIN_DECLS

/* The part of cw_text_loosen() that takes out punctuation. */
gsize cw_text_drop_punctuation (char *loose, CwText key);

G_END_DECLS
