#pragma once

#include "setup/cw-setup.h"

/* The value labels of a file that has its own, as SPSS and Stata files do. */

/* Whether the format of @path, by its name, keeps labels in a sheet beside its data. */
gboolean cw_path_may_have_labels (const char *path);

/* Where the file that feeds @node has labels, asks in @notes whether to apply them. Yes adds them
 * as a codebook, for each labelled field that has no method by then. Blocks. */
void cw_offer_labels (CwProject *project, CwNode *node, GPtrArray *notes,
                      GCancellable *cancellable);
