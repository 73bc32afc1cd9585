#pragma once

#include "io/cw-source.h"
#include "project/edits/cw-table-edits.h"

/* A CSV file together with its unsaved edits. Reading and saving make the same text of them. All
 * these calls touch the disk. */

/* Whether the file is uncompressed CSV, in which a cell can hold any text. */
gboolean cw_path_is_plain_csv (const char *path, const CwReadOptions *options);

/* Fails, saying why, unless the (nullable) @node reads a file that can be edited and saved. */
gboolean cw_node_check_editable (CwNode *node, GError **error);

/* As cw_source_open(), with the unsaved edits that @project has for that file. */
CwSource *cw_project_open_source (CwProject *project, const char *path,
                                  const CwReadOptions *options, const CwSourceNeeds *needs,
                                  GCancellable *cancellable, GError **error);

/* How to settle the rows that both the user and someone else have changed. */
typedef struct
{
  GStrv clashes; /* (nullable): those that the user has been shown; owned */
  CwKeep keep;
} CwSettlement;

/* Makes the edits to the file as it is now. It fails, changing nothing, where there are other
 * clashes than those of @settlement, which then has them; any other failure leaves it none. */
gboolean cw_table_edits_save (CwTableEdits *self, CwSettlement *settlement, GError **error);

/* Fails where a spreadsheet would call a function or follow a link for @cell of the file @name. */
gboolean cw_cell_check_harmless (CwText cell, const char *name, GError **error);
