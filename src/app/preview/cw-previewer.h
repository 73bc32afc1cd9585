#pragma once

#include "document/cw-document.h"
#include "run/cw-preview.h"

G_BEGIN_DECLS

/* Keeps one node's preview up to date, off the main thread. Properties: "preview", "busy". */
#define CW_TYPE_PREVIEWER (cw_previewer_get_type ())
G_DECLARE_FINAL_TYPE (CwPreviewer, cw_previewer, CW, PREVIEWER, GObject)

CwPreviewer *cw_previewer_new (CwDocument *document, CwNode *node);
CwDocument *cw_previewer_get_document (CwPreviewer *self);
CwNode *cw_previewer_get_node (CwPreviewer *self);

/* Returns: (transfer none) (nullable): the latest that is ready, which may lag behind an edit.
 * While it is busy with its first, that may be a few rows of a wide file. */
CwPreview *cw_previewer_get_preview (CwPreviewer *self);
gboolean cw_previewer_get_busy (CwPreviewer *self);

/* Returns: (transfer full): "12 rows" or "First 10,000 rows" */
char *cw_preview_describe_rows (guint n_rows, gboolean complete);

G_END_DECLS
