#pragma once

#include <adwaita.h>

#include "document/cw-document.h"
#include "setup/cw-setup.h"

/* Says how new files have been set up, and asks what their data leaves in doubt, one question at a
 * time and without blocking the window. Hidden while it has nothing to say. */
#define CW_TYPE_NOTE_BAR (cw_note_bar_get_type ())
G_DECLARE_FINAL_TYPE (CwNoteBar, cw_note_bar, CW, NOTE_BAR, AdwBin)

void cw_note_bar_set_document (CwNoteBar *self, CwDocument *document);

/* @notes: (transfer full) (element-type GError) */
void cw_note_bar_add (CwNoteBar *self, GPtrArray *notes);

/* Leaves only the questions. */
void cw_note_bar_drop_statements (CwNoteBar *self);
