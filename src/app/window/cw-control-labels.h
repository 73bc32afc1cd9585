#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Has the engine's messages name controls, where the command line's name keys. */
void cw_control_labels_install (void);

G_END_DECLS
