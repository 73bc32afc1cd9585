#pragma once

#include "suggest/cw-monitor.h"
#include "suggest/similar/cw-names.h"

/* Takes the first @n of @names in turn. Each follows the first leader that differs from it only by
 * a typo or by words that are common among the names, or else becomes a leader itself, as the first
 * @n_fixed always do. In a short list, a name whose @counts are low may differ by more. Fails only
 * when cancelled.
 * Returns: (transfer full) (array length=n): each name's leader */
guint32 *cw_find_leaders (const CwNames *names, const guint64 *counts, guint n, guint n_fixed,
                          CwMonitor *monitor, GError **error);
