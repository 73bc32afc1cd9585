#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define CW_RESOURCE_PATH "/app/crosswalk/Crosswalk"

/* Gives the default display the bundled icons and every folder's style.css. */
void cw_style_load (void);

G_END_DECLS
