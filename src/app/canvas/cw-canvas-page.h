#pragma once

#include <adwaita.h>

#include "canvas/cw-canvas.h"

/* The canvas with its controls, over the output of the selected node.
 *
 * Signals:
 *  "edit" (CwNode *node, const CwPlace *place): the user asks for the node's editor, at the
 *      (nullable) place
 */
#define CW_TYPE_CANVAS_PAGE (cw_canvas_page_get_type ())
G_DECLARE_FINAL_TYPE (CwCanvasPage, cw_canvas_page, CW, CANVAS_PAGE, AdwBin)

CwCanvasPage *cw_canvas_page_new (CwRunController *controller);
CwCanvas *cw_canvas_page_get_canvas (CwCanvasPage *self);
