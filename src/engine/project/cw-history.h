#pragma once

#include "project/cw-project.h"

/* Undo and redo. Records every edit of a project by itself, and restores the same objects in place,
 * so that whatever is bound to them stays bound. Edits that handlers make during an undo or a redo
 * are ignored.
 *
 * The edits of one main loop iteration are one step. Steps that type into the same text or the same
 * rule's cell in quick succession merge.
 *
 * Properties, all read-only: "can-undo", "can-redo", "modified". */
#define CW_TYPE_HISTORY (cw_history_get_type ())
G_DECLARE_FINAL_TYPE (CwHistory, cw_history, CW, HISTORY, GObject)

/* A project has one history at a time. */
CwHistory *cw_history_new (CwProject *project);

gboolean cw_history_can_undo (CwHistory *self);
gboolean cw_history_can_redo (CwHistory *self);

/* Returns: (transfer none) (nullable): a node of the project that the step touched */
CwNode *cw_history_undo (CwHistory *self);
CwNode *cw_history_redo (CwHistory *self);

/* What the last undo or redo changed, so that it can be shown. */
typedef struct
{
  CwPart *part;        /* (nullable): a node, port or field that is still in the project */
  const char *setting; /* (nullable): its key; NULL where a node or a port came or went */
  guint rule;          /* the first row of that setting's table that differs, from 1; else 0 */
} CwReplayed;

/* Valid until the next edit. */
CwReplayed cw_history_get_replayed (CwHistory *self);

/* Makes one step of all the edits between them, such as those of a drag. They nest. */
void cw_history_begin_group (CwHistory *self);
void cw_history_end_group (CwHistory *self);

/* Ends the step now, outside a group; the next edit does not merge with it. */
void cw_history_end_step (CwHistory *self);

/* Whether the project differs from the saved mark, which starts at the project as it came. */
gboolean cw_history_is_modified (CwHistory *self);
void cw_history_mark_saved (CwHistory *self);

/* For a recovered draft: modified, however far it is undone, until it is saved. */
void cw_history_mark_unsaved (CwHistory *self);
