#pragma once

#include "editors/file/cw-file-editor.h"

/* The "path" of a file editor's node: showing it, and choosing a file, a folder or a server. */

/* file.choose, file.choose-folder, file.choose-database, file.edit-server, and file.change, which
 * picks another of what the node has. */
void cw_file_place_install_actions (GtkWidgetClass *editor_class);

/* @path: (nullable): absolute, or an address */
void cw_file_place_show (AdwActionRow *row, const char *path, CwKeyGroups groups);

/* Puts first among @problems what a server still lacks. A preview does not connect for an output,
 * and so cannot tell. */
void cw_file_place_check_server (CwNode *node, GPtrArray *problems);

/* Returns: the label of the button for an error about the path, which cw_file_place_mend() follows
 */
const char *cw_file_place_get_remedy (CwNode *node);
void cw_file_place_mend (CwFileEditor *editor);
