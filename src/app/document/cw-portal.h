#pragma once

#include "project/cw-project.h"

/* Whether a sandbox reaches @path through the document portal, where file monitors do not work. */
gboolean cw_path_is_from_portal (const char *path);

/* Whether the portal shows the file or folder at @path without the folder that it is in. */
gboolean cw_path_is_granted_alone (const char *path);

/* Whether @node writes beside a file that was granted alone. The portal takes that for a temporary
 * file: the write succeeds, and the result is never seen. Blocks. */
gboolean cw_portal_would_lose (CwNode *node);

/* Whether two paths are one file, one or both through the portal, which hides its inode. Blocks. */
gboolean cw_portal_is_alias (const char *one, const char *other);
