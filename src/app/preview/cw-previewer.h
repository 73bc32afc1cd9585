#pragma once

#include "document/cw-document.h"
#include "run/cw-preview.h"

/* Keeps one node's preview up to date, off the main thread. Properties: "preview", "busy". */
#define CW_TYPE_PREVIEWER (cw_previewer_get_type ())
G_DECLARE_FINAL_TYPE (CwPreviewer, cw_previewer, CW, PREVIEWER, GObject)

/* Of the node's first rows. */
CwPreviewer *cw_previewer_new (CwDocument *document, CwNode *node);

/* Of the rows of a Replace node's input that cw_previewer_set_rows() gives it. With NULL for @rows
 * it is idle, and has no preview. */
CwPreviewer *cw_previewer_new_for_rows (CwDocument *document, CwNode *node);
void cw_previewer_set_rows (CwPreviewer *self, CwTable *rows, gboolean complete);
gboolean cw_previewer_is_for_rows (CwPreviewer *self);

CwDocument *cw_previewer_get_document (CwPreviewer *self);
CwNode *cw_previewer_get_node (CwPreviewer *self);

/* Returns: (transfer none) (nullable): the latest that is ready, which may lag behind an edit.
 * While it is busy with its first, that may be just a few rows. */
CwPreview *cw_previewer_get_preview (CwPreviewer *self);
gboolean cw_previewer_get_busy (CwPreviewer *self);

/* Returns: (transfer full): "12 rows" or "First 10,000 rows" */
char *cw_preview_describe_rows (guint n_rows, gboolean complete);
