#pragma once

#include "document/cw-document.h"

/* Finds what the user must settle before a run, the gravest first. Each problem has a title, and
 * its fixes are the answers that let the run go on. A warning means that going on loses data, and
 * CW_ERROR_MISSING_FILE that the user has to choose the output's folder.
 * Returns: (transfer full) (nullable) (element-type GError): NULL when cancelled */
void cw_preflight_async (CwDocument *document, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *cw_preflight_finish (GAsyncResult *result);

/* Where the run seems sure to stop, the first of the @questions is that error, without a title.
 * Removes it, and returns whether it was there. */
gboolean cw_preflight_take_doubt (GPtrArray *questions);

/* Returns: (transfer full): the results that the answer @fix has the run keep under other names.
 *   Only the last question has such an answer. */
GStrv cw_preflight_list_kept (const GError *question, guint fix);

/* Notes what a run of @project has just written, and from what. Blocks. */
void cw_preflight_remember (CwProject *project, const CwReport *report);
