#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Whether a sandbox reaches @path through the document portal. */
gboolean cw_path_is_from_portal (const char *path);

G_END_DECLS
