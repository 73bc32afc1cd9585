#pragma once

#include "editors/replace/cw-field-list.h"

/* Asks for the name of a column that the data lacks, and adds and selects a field that makes it. */
void cw_new_column_ask (CwFieldList *list, CwReplaceContext *context);
