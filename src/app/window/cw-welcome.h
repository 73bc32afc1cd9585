#pragma once

#include <adwaita.h>

/* What a window shows before it has a project. */
#define CW_TYPE_WELCOME (cw_welcome_get_type ())
G_DECLARE_FINAL_TYPE (CwWelcome, cw_welcome, CW, WELCOME, AdwBin)
