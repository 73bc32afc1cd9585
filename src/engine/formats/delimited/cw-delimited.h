#pragma once

#include "io/cw-formats.h"

G_BEGIN_DECLS

/* CSV and CC Records. It takes any path, and so comes last. */
extern const CwFormatClass cw_delimited_format;

G_END_DECLS
