#pragma once

#include "run/workbench/cw-baseline.h"

/* Appends the section of a summary on what has changed in the data since an earlier run. */
void cw_summary_append_news (GString *html, const CwReport *report, const CwBaseline *since,
                             GCancellable *cancellable);
