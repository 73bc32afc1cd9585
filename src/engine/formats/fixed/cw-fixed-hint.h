#pragma once

#include "io/cw-source.h"

/* For a @source that was opened as CSV, and failed with the (nullable) @error or else lacks a
 * column. Where the @start of its text looks like fixed width, adds advice and a fix to @error or
 * to the schema. */
void cw_hint_at_widths (CwSource *source, CwText start, gboolean whole_file, GError *error);

/* Says that "widths" is unset or cannot be read, and proposes some from the @start of the text. */
void cw_fail_without_widths (const CwSource *source, CwText start, gboolean whole_file,
                             GError **error);
