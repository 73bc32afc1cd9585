#pragma once

#include "io/cw-formats.h"

extern const CwFormatClass cw_postgres_format;
extern const CwFormatClass cw_sqlite_format;
