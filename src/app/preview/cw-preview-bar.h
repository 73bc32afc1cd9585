#pragma once

#include <gtk/gtk.h>

#include "preview/cw-comparison.h"
#include "preview/cw-value-counter.h"

/* The bar above a preview's rows: what they are, the search and the filters that narrow them, and
 * the way to the unmatched values. Its signal "narrowed" says that other rows are wanted. */
#define CW_TYPE_PREVIEW_BAR (cw_preview_bar_get_type ())
G_DECLARE_FINAL_TYPE (CwPreviewBar, cw_preview_bar, CW, PREVIEW_BAR, GtkBox)

/* Both are (nullable), and borrowed until the next call. A @brief bar has no filters. */
void cw_preview_bar_show (CwPreviewBar *self, const CwComparison *comparison,
                          const CwFieldPreview *field, gboolean brief);
void cw_preview_bar_set_counter (CwPreviewBar *self, CwValueCounter *counter);
void cw_preview_bar_set_busy (CwPreviewBar *self, gboolean busy);

/* @if_none is what to say where there is no row.
 * Returns: (transfer full) (nullable) (element-type guint): NULL for all rows */
GArray *cw_preview_bar_dup_rows (CwPreviewBar *self, const char **if_none);

void cw_preview_bar_start_search (CwPreviewBar *self);
void cw_preview_bar_show_all (CwPreviewBar *self);
