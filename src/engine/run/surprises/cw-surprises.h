#pragma once

#include "run/cw-preview.h"

/* Rules that work as they are written, but perhaps not as they were meant. */

/* Looks at one @field of @preview, whose rules may serve a set of columns. It may be as slow as the
 * field's patterns. Returns: (transfer full) (element-type GError): notes that show an example,
 * most with a fix. Each kind comes once at most, and names a setting of its own. */
GPtrArray *cw_preview_find_surprises (const CwPreview *preview, const CwFieldPreview *field,
                                      gboolean is_set, GCancellable *cancellable);
