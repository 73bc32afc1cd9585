#pragma once

#include "io/cw-formats.h"

G_BEGIN_DECLS

extern const CwFormatClass cw_postgres_format;
extern const CwFormatClass cw_sqlite_format;

G_END_DECLS
