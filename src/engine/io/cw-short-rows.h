#pragma once

#include "io/cw-source.h"

/* Rows with fewer cells than the header, which may be whole or damaged. */

/* Gives @rows, which end short, an error unless their last is plainly whole or no record. */
void cw_short_rows_check_end (const CwSource *source, CwRows *rows);

/* Adds the way out to an @error about a short row. */
void cw_short_rows_advise (GError *error);
