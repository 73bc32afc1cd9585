#pragma once

#include "io/cw-formats.h"

G_BEGIN_DECLS

extern const CwFormatClass cw_csv_format;
extern const CwFormatClass cw_ccr_format;

G_END_DECLS
