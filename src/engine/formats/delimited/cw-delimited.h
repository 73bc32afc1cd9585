#pragma once

#include "io/cw-formats.h"

extern const CwFormatClass cw_csv_format;
extern const CwFormatClass cw_ccr_format;
