#pragma once

#include "project/cw-project.h"

/* Points a read node at another file, and lets the project follow columns that have been renamed.
 */
#define CW_TYPE_FILE_SWAP (cw_file_swap_get_type ())
G_DECLARE_FINAL_TYPE (CwFileSwap, cw_file_swap, CW, FILE_SWAP, GObject)

/* A column that the project uses and the new file lacks. */
typedef struct
{
  const char *name;
  int choice; /* among the new columns, or -1; at first what is proposed */

  /*< private >*/
  guint column;
} CwLostColumn;

CwFileSwap *cw_file_swap_new (CwNode *node, const char *path);

/* Reads both files in @copy, a copy of the node's project. Blocks. The project itself stays as it
 * is until cw_file_swap_apply(). */
gboolean cw_file_swap_compare (CwFileSwap *self, CwProject *copy, GCancellable *cancellable,
                               GError **error);

CwNode *cw_file_swap_get_node (CwFileSwap *self);
const char *cw_file_swap_get_path (CwFileSwap *self);

/* Whether the new file can be read with the node's settings. */
gboolean cw_file_swap_is_readable (CwFileSwap *self);

/* Returns: (transfer none) (element-type CwLostColumn): set their choices */
GArray *cw_file_swap_get_lost (CwFileSwap *self);

/* Returns: (transfer none): the names of the columns that only the new file has */
const char *const *cw_file_swap_get_new_columns (CwFileSwap *self);

/* With @moves_results, results that were written to the old file's folder go to the new one's. */
void cw_file_swap_apply (CwFileSwap *self, gboolean moves_results);
