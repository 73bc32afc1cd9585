#pragma once

#include "io/cw-sink.h"

G_BEGIN_DECLS

CwSink *cw_sqlite_sink_new (const char *path, const CwWriteOptions *options,
                            const CwOutputLayout *layout, GError **error);

G_END_DECLS
