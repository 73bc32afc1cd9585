#pragma once

#include "run/workbench/cw-baseline.h"

/* Appends the section of a summary on one field. All but @stats are (nullable): @node_name is for a
 * project with several Replace nodes, and @replace_with is the field's setting. */
void cw_summary_append_field (GString *html, const CwFieldStats *stats, const char *node_name,
                              const char *replace_with, const CwBaseline *since);
