#pragma once

#include "editors/replace/cw-field-list.h"

/* The selected field's column has gone from the input, most likely under another name. Asks which
 * column takes its settings and rules, or whether to drop them. */
void cw_lost_column_ask (CwFieldList *list, CwReplaceContext *context);
