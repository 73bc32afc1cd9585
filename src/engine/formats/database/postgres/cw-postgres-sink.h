#pragma once

#include "io/cw-sink.h"

G_BEGIN_DECLS

CwSink *cw_postgres_sink_new (const char *address, const CwWriteOptions *options,
                              const CwOutputLayout *layout, GError **error);

G_END_DECLS
