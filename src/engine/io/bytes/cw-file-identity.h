#pragma once

#include <glib.h>

/* A text that is equal for all the names of one file: its links, "-" where the shell has redirected
 * that to it, and /dev/stdout. The file need not exist yet. "-" is standard output with @writing.
 * Returns: (transfer full) (nullable): NULL for what any number may share, such as /dev/null */
char *cw_file_identify (const char *path, gboolean writing);

/* The identity that the file or folder at @path would have through the document portal.
 * Returns: (transfer full) (nullable): NULL where there is none */
char *cw_file_identify_as_granted (const char *path);

/* @path with its links followed, though its end need not exist.
 * Returns: (transfer full) */
char *cw_file_find_real_path (const char *path);

/* Unlike realpath(), follows a link to a file that is not there yet. Stops at a link that stands
 * for one of this process's descriptors, as /dev/stdout does.
 * @descriptor: (out): that descriptor, or -1
 * Returns: (transfer full) */
char *cw_file_follow_links (const char *path, int *descriptor);

/* A sandbox reaches what the user chose outside it through the document portal, as
 * MOUNT/GRANT/NAME. Returns: (transfer none) (nullable): GRANT/NAME, where @path is such a one */
const char *cw_path_skip_portal (const char *path);
