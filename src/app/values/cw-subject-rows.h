#pragma once

#include "preview/cw-preview-pane.h"
#include "values/cw-subject.h"

G_BEGIN_DECLS

/* A preview of the rows that hold a subject's values, wherever in the file they are. */
#define CW_TYPE_SUBJECT_ROWS (cw_subject_rows_get_type ())
G_DECLARE_FINAL_TYPE (CwSubjectRows, cw_subject_rows, CW, SUBJECT_ROWS, AdwBin)

/* Once.
 * Returns: (transfer none): its pane */
CwPreviewPane *cw_subject_rows_set_counter (CwSubjectRows *self, CwValueCounter *counter);

/* @subject is (nullable). */
void cw_subject_rows_show (CwSubjectRows *self, const CwSubject *subject);

G_END_DECLS
