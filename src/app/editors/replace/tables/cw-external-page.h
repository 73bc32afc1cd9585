#pragma once

#include <adwaita.h>

#include "editors/replace/cw-replace-context.h"

/* A port's table, read-only and with its hits, beside the usage types of its columns. It
 * passes the grid's signal "cell-activated" on. */
#define CW_TYPE_EXTERNAL_PAGE (cw_external_page_get_type ())
G_DECLARE_FINAL_TYPE (CwExternalPage, cw_external_page, CW, EXTERNAL_PAGE, AdwBin)

void cw_external_page_set_context (CwExternalPage *self, CwReplaceContext *context);
void cw_external_page_reveal_row (CwExternalPage *self, guint row);
void cw_external_page_reveal_usages (CwExternalPage *self);
