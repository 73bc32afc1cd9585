#pragma once

#include "table/cw-arena.h"

/* Each of these gives @text itself or a new text in @arena. None depends on the locale. */

/* Every run of white space becomes one space. With @trims, those at the ends go. */
CwText cw_text_tidy_spaces (CwText text, gboolean trims, CwArena *arena);

CwText cw_text_to_upper (CwText text, CwArena *arena);
CwText cw_text_to_lower (CwText text, CwArena *arena);

/* A word is a run of letters and digits, with any apostrophes inside it. */
CwText cw_text_to_title (CwText text, CwArena *arena);

/* Leaves alone a text that is anything but digits. */
CwText cw_text_pad_zeros (CwText text, guint width, CwArena *arena);

gboolean cw_text_is_digits (CwText text);
