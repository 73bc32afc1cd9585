#pragma once

#include <adwaita.h>

#include "project/cw-project.h"

G_BEGIN_DECLS

/* What a read or write node stands for, as far as its settings differ by that. */
typedef enum
{
  CW_FILE_CSV = 1 << 0,
  CW_FILE_CCR = 1 << 1,
  CW_FILE_WORKBOOK = 1 << 2,
  CW_FILE_SQLITE = 1 << 3,
  CW_FILE_SERVER = 1 << 4,
  CW_FILE_FOLDER = 1 << 5, /* beside the kind of its files */

  CW_FILE_TEXT = CW_FILE_CSV | CW_FILE_CCR,
  CW_FILE_DATABASE = CW_FILE_SQLITE | CW_FILE_SERVER,
} CwFileKinds;

/* By the node's settings and its file's name. */
CwFileKinds cw_node_get_file_kinds (CwProject *project, CwNode *node);

/* Shows the rows of @form that apply to @kinds. One whose key is set stays, to be cleared, and has
 * its expander opened if @unfold. */
void cw_file_form_show_rows (GtkWidget *form, CwNode *node, CwFileKinds kinds, gboolean unfold);

/* Points @node at the absolute @path or an address, and clears the keys that led into the last. */
void cw_node_point_at (CwProject *project, CwNode *node, const char *path);

G_END_DECLS
