#pragma once

#include <gtk/gtk.h>

#define CW_RESOURCE_PATH "/app/crosswalk/Crosswalk"

/* Gives the default display the bundled icons and every folder's style.css. */
void cw_style_load (void);
