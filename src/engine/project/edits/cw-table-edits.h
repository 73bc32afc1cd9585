#pragma once

#include "project/cw-project.h"
#include "project/edits/cw-row-edit.h"

/* What the user has done to the rows of a CSV file that the project reads. It is part of the
 * project for undo and for snapshots, but not of the project's file. Until it is saved, every plan
 * reads the file as it is at that moment, with these edits made to it: see cw-edited-file.h.
 *
 * All edits ever made form a tree, which snapshots share. The property "step" is a place in it, 0
 * being before the first. What is unsaved is the way from the saved place to that one, so undo
 * works past a save too. */
#define CW_TYPE_TABLE_EDITS (cw_table_edits_get_type ())
G_DECLARE_FINAL_TYPE (CwTableEdits, cw_table_edits, CW, TABLE_EDITS, CwPart)

/* Returns: (transfer none) (element-type CwTableEdits): a list that only grows */
GPtrArray *cw_project_get_table_edits (CwProject *self);

/* Those of the file of @node, as that node reads it. Returns: (transfer none) (nullable) */
CwTableEdits *cw_project_find_table_edits (CwProject *self, CwNode *node);
CwTableEdits *cw_project_ensure_table_edits (CwProject *self, CwReadNode *node);

/* Returns: (transfer full) (element-type CwTableEdits): those with something to save to a file that
 * the project still reads, or just to the one at the (nullable) @path */
GPtrArray *cw_project_list_unsaved_tables (CwProject *self, const char *path);

/* Where an edit was made, for undo to show it there. */
typedef struct
{
  char *node;
  char *field;
  gboolean corrections;
  guint row; /* set by the edit */
} CwEditPlace;

/* Records that the file's table @before is now @after. See CwRowEdit for @keys. */
void cw_table_edits_record (CwTableEdits *self, const CwTable *before, const CwTable *after,
                            GArray *keys, const CwEditPlace *place);

int cw_table_edits_get_step (CwTableEdits *self);

/* Returns: (transfer none) (nullable): that of the later of two steps */
const CwEditPlace *cw_table_edits_get_place (CwTableEdits *self, int step, int other);

/* Returns: (transfer full): @table, which was read at the step @since, as it is now */
CwTable *cw_table_edits_catch_up (CwTableEdits *self, CwTable *table, int since);

/* Returns: (transfer full) (element-type CwRowEdit) */
GPtrArray *cw_table_edits_list_unsaved (CwTableEdits *self);
gboolean cw_table_edits_are_unsaved (CwTableEdits *self);

/* On a snapshot too, and in any thread. */
void cw_table_edits_mark_saved (CwTableEdits *self);

/* Goes back to what was saved, as an edit that can be undone. */
void cw_table_edits_discard (CwTableEdits *self);

/* How the file is read. Its path is absolute. */
const CwReadOptions *cw_table_edits_get_options (CwTableEdits *self);

/* The unsaved edits of all tables, for drafts. Restoring passes over what it cannot read. */
char *cw_project_dup_table_edits (CwProject *self);
void cw_project_restore_table_edits (CwProject *self, const char *text);

/* Returns: (transfer full): a snapshot that is in no project */
CwTableEdits *cw_table_edits_copy (CwTableEdits *self);
