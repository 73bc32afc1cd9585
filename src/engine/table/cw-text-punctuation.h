#pragma once

#include "table/cw-text.h"

/* The part of cw_text_loosen() that takes out punctuation. */
gsize cw_text_drop_punctuation (char *loose, CwText key);
