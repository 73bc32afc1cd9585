#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A strip across a window with a message and buttons. Its close button emits "dismissed". */
#define CW_TYPE_BANNER (cw_banner_get_type ())
G_DECLARE_FINAL_TYPE (CwBanner, cw_banner, CW, BANNER, AdwBin)

/* Shows plain @text, and removes the buttons. */
void cw_banner_set_text (CwBanner *self, const char *text);

/* @target may be floating. */
void cw_banner_add_button (CwBanner *self, const char *label, const char *action, GVariant *target);

G_END_DECLS
