#pragma once

#include "project/cw-project.h"

/* A copy of unsaved work in the program's state folder. The process that has it holds a lock on it,
 * so a draft that can be locked was left by a crash. Dropping the object leaves the file. */
#define CW_TYPE_DRAFT (cw_draft_get_type ())
G_DECLARE_FINAL_TYPE (CwDraft, cw_draft, CW, DRAFT, GObject)

CwDraft *cw_draft_new (void);

/* Both work in the background, in the order of the calls. @stamp, (nullable), is that of the
 * project's file which the work started from. */
void cw_draft_write_async (CwDraft *self, CwProject *project, const char *stamp,
                           GCancellable *cancellable, GAsyncReadyCallback callback,
                           gpointer user_data);
gboolean cw_draft_write_finish (CwDraft *self, GAsyncResult *result, GError **error);
void cw_draft_remove (CwDraft *self);

/* Locks and reads the drafts that crashes left.
 * Returns: (transfer full) (element-type CwDraft) */
void cw_draft_find_abandoned_async (GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *cw_draft_find_abandoned_finish (GAsyncResult *result);

/* Returns: (transfer none): what an abandoned draft holds */
CwProject *cw_draft_get_project (CwDraft *self);
const char *cw_draft_get_stamp (CwDraft *self);
