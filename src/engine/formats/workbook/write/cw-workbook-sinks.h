#pragma once

#include "io/cw-sink.h"

/* Writes a workbook of one sheet, with a bold, frozen header. */
CwSink *cw_new_workbook_sink_new (const char *path, const CwOutputLayout *layout, GError **error);

/* Whether the source of @layout is a workbook that a copy at @path could be. */
gboolean cw_patch_sink_takes (const char *path, const CwOutputLayout *layout);

/* Writes a copy of the source workbook in which only the recoded cells differ. */
CwSink *cw_patch_sink_new (const char *path, const CwWriteOptions *options,
                           const CwOutputLayout *layout, GError **error);
