#pragma once

#include "document/cw-draft.h"
#include "document/cw-file-watch.h"
#include "document/running/cw-run-memory.h"
#include "plan/cw-cache.h"
#include "project/cw-history.h"
#include "project/edits/cw-edited-file.h"

/* An open project and what the window keeps about it. Editors change the project's objects
 * directly; the document records the edits for undo.
 *
 * Signals:
 *  "changed": whatever was computed from the project is out of date, after an edit, an undo or a
 *      change to a data file on disk. Emitted once for all the edits of one main loop iteration.
 *  "baseline-changed"
 *  "failure-changed": see cw_document_set_failure()
 *  "draft-failed" (const GError *error): unsaved work would not survive a crash. Emitted once.
 */
#define CW_TYPE_DOCUMENT (cw_document_get_type ())
G_DECLARE_FINAL_TYPE (CwDocument, cw_document, CW, DOCUMENT, GObject)

CwDocument *cw_document_new (CwProject *project);

/* Carries on with an abandoned @draft. */
CwDocument *cw_document_new_recovered (CwDraft *draft);

/* Keeps unsaved work in a draft from now on, until cw_document_close(). */
void cw_document_keep_draft (CwDocument *self);

/* Deletes the draft, and with it any unsaved work. */
void cw_document_close (CwDocument *self);

/* Returns: (transfer none) (nullable): the document in which @project is open */
CwDocument *cw_project_get_document (CwProject *project);

/* These are the same for the document's whole life. */
CwHistory *cw_document_get_history (CwDocument *self);
CwProject *cw_document_get_project (CwDocument *self);
CwCache *cw_document_get_cache (CwDocument *self);
CwRunMemory *cw_document_get_run_memory (CwDocument *self);

/* Returns: (transfer none): a copy from before the user's first edit */
CwProject *cw_document_get_project_as_opened (CwDocument *self);

/* For telling which unmatched values are new.
 * Returns: (transfer none) (nullable): what the last run on other data left unmatched */
CwBaseline *cw_document_get_baseline (CwDocument *self);

/* Returns: (transfer none) */
CwFileWatch *cw_document_get_file_watch (CwDocument *self);

/* For a change that neither an edit nor a file shows, such as consent to a server. */
void cw_document_outdate (CwDocument *self);

/* The (nullable) @failure of a run is on show, with its fixes, so pages need not repeat it. */
void cw_document_set_failure (CwDocument *self, const GError *failure);
gboolean cw_document_is_failure (CwDocument *self, const GError *problem);

/* Differs once the project or a data file has changed. */
guint cw_document_get_revision (CwDocument *self);

/* Saves the project and then its edited tables, in a worker; it may be edited meanwhile. Without
 * @overwrite, fails with G_IO_ERROR_WRONG_ETAG where someone else has changed the project's file.
 * Without @path, (nullable), saves only the tables. Cancelling does not stop the writing. */
void cw_document_save_async (CwDocument *self, const char *path, gboolean overwrite,
                             GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer user_data);
gboolean cw_document_save_finish (CwDocument *self, GAsyncResult *result, GError **error);

/* Returns: (transfer none) (nullable): the table for which the last save failed. @clashes, which
 * may be set to NULL, describes the rows that someone else has changed too. */
CwTableEdits *cw_document_get_refused_table (CwDocument *self, const char *const **clashes);

/* Tells the next save what to do about those rows. */
void cw_document_settle_clashes (CwDocument *self, CwKeep keep);
