#pragma once

#include "io/cw-sink.h"

CwSink *cw_sqlite_sink_new (const char *path, const CwWriteOptions *options,
                            const CwOutputLayout *layout, GError **error);
