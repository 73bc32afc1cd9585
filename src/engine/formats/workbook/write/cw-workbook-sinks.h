#pragma once

#include "io/cw-sink.h"

G_BEGIN_DECLS

/* Writes a workbook of one sheet, with a bold, frozen header. */
CwSink *cw_new_workbook_sink_new (const char *path, const CwOutputLayout *layout, GError **error);

G_END_DECLS
