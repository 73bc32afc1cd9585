#pragma once

#include "project/cw-project.h"

/* Points a read node at another file, and lets the project follow columns that have been renamed.
 * The result keeps their old names. */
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

struct _CwFileSwap
{
  GObject parent_instance;
  CwNode *node;
  char *path;

  /* What cw_file_swap_compare() finds. */
  gboolean readable;      /* the new file, with the node's settings */
  GArray *lost;           /* (element-type CwLostColumn): the caller sets their choices */
  GPtrArray *new_columns; /* (element-type utf8): those that only the new file has, up to a NULL */

  /*< private >*/
  CwProject *trial;
  CwNode *tried; /* the node's copy */
  CwTable *before;
  CwTable *after; /* (nullable) */
};

CwFileSwap *cw_file_swap_new (CwNode *node, const char *path);

/* Reads both files in @copy, a copy of the node's project. Blocks. The project itself stays as it
 * is until cw_file_swap_apply(). */
gboolean cw_file_swap_compare (CwFileSwap *self, CwProject *copy, GCancellable *cancellable,
                               GError **error);

/* With @moves_results, results that were written to the old file's folder go to the new one's. */
void cw_file_swap_apply (CwFileSwap *self, gboolean moves_results);
