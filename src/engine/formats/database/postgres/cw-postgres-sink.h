#pragma once

#include "io/cw-sink.h"

CwSink *cw_postgres_sink_new (const char *address, const CwWriteOptions *options,
                              const CwOutputLayout *layout, GError **error);
