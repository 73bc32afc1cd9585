#pragma once

#include "project/cw-project.h"

G_BEGIN_DECLS

/* Emits "changed" when a file that a project reads, in a folder too, has changed, come or gone. */
#define CW_TYPE_FILE_WATCH (cw_file_watch_get_type ())
G_DECLARE_FINAL_TYPE (CwFileWatch, cw_file_watch, CW, FILE_WATCH, GObject)

CwFileWatch *cw_file_watch_new (void);

/* Watches the files that @project reads now, and no others. */
void cw_file_watch_follow (CwFileWatch *self, CwProject *project);

G_END_DECLS
