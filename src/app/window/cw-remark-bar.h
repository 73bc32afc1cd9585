#pragma once

#include <adwaita.h>

#include "document/cw-document.h"
#include "document/opening/cw-setup.h"

G_BEGIN_DECLS

/* Says how new files have been set up, and asks what their data leaves in doubt, one question at a
 * time and without blocking the window. Hidden while it has nothing to say. */
#define CW_TYPE_REMARK_BAR (cw_remark_bar_get_type ())
G_DECLARE_FINAL_TYPE (CwRemarkBar, cw_remark_bar, CW, REMARK_BAR, AdwBin)

void cw_remark_bar_set_document (CwRemarkBar *self, CwDocument *document);

/* @remarks: (transfer full) (element-type CwRemark) */
void cw_remark_bar_add (CwRemarkBar *self, GPtrArray *remarks);

/* Leaves only the questions. */
void cw_remark_bar_drop_statements (CwRemarkBar *self);

G_END_DECLS
