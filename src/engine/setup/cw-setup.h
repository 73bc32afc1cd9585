#pragma once

#include "cw-error.h"
#include "run/cw-preview.h"

/* Setting up a read node from what its file shows. The calls that read files block, so the window
 * makes them in a worker, on a copy of the project.
 *
 * They report in @notes, a list of problems. A note without fixes says what was set. One with fixes
 * is a question, and they are its answers. */

/* Fails where @path is no file and no folder. */
gboolean cw_require_file (const char *path, GError **error);

/* A workbook's sheets, or a database's tables. Any other file has none, and so has one that cannot
 * be read: its node will say why.
 * Returns: (transfer full) */
GStrv cw_list_sheets (const char *path, GCancellable *cancellable);

/* The first rows of @node: fewer, the wider they are. Fails only when cancelled. */
CwPreview *cw_sample_node (CwProject *project, CwNode *node, GCancellable *cancellable,
                           GError **error);

/* Sets which files of a folder are read, and which lines are not records. A footer shows only at
 * the end, so for a file that is slow to read it leaves the lines alone and returns FALSE. */
gboolean cw_set_up_records (CwNode *node, GPtrArray *notes, GCancellable *cancellable);

/* Called by that. Gives a text file whose columns are lined up its widths, or asks whether to. */
void cw_set_up_widths (CwNode *node, GPtrArray *notes, GCancellable *cancellable);

/* Sets the widths of a read node. Where its columns go by their numbers, all that names one follows
 * it to its new number. Reads no file. */
void cw_change_widths (CwNode *node, const char *widths);

/* For a slow file, once it is on screen: sets nothing, and asks about all that it finds. */
void cw_ask_about_records (CwNode *node, GPtrArray *notes, GCancellable *cancellable);

/* Sets the notation, and the types of the columns that are still text. Names those columns with
 * @tell, or where the notation is not the plain one. Call it again once a question is answered.
 * Returns: (transfer full): the sample that it judged by; NULL when cancelled */
CwPreview *cw_set_up_types (CwProject *project, CwNode *node, gboolean tell, GPtrArray *notes,
                            GCancellable *cancellable, GError **error);

/* Carries a set-up over from a copy: all keys but the path and those that every node has. */
void cw_copy_settings (CwPart *to, CwPart *from);

/* Takes @text.
 * Returns: (transfer none): the new note about @setting of @node */
GError *cw_notes_add (GPtrArray *notes, CwNode *node, const char *setting, char *text);
