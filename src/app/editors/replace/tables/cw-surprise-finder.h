#pragma once

#include "editors/replace/cw-replace-context.h"

/* Keeps the notes of cw_preview_find_surprises() for the selected field, working off the main
 * thread. The signal "found" tells of new ones. */
#define CW_TYPE_SURPRISE_FINDER (cw_surprise_finder_get_type ())
G_DECLARE_FINAL_TYPE (CwSurpriseFinder, cw_surprise_finder, CW, SURPRISE_FINDER, GObject)

/* Looks again if @context has another field or preview. */
void cw_surprise_finder_update (CwSurpriseFinder *self, CwReplaceContext *context);

/* FALSE until its first look at the field is over. */
gboolean cw_surprise_finder_has_looked (CwSurpriseFinder *self);

/* Returns: (transfer none) (nullable): the first note of a kind that has not been dismissed for its
 * field. It may lag behind an edit. */
const GError *cw_surprise_finder_get_note (CwSurpriseFinder *self);
void cw_surprise_finder_dismiss (CwSurpriseFinder *self, const GError *note);
