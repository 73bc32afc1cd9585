#pragma once

#include "project/cw-project.h"
#include "project/files/cw-shared-table.h"

/* Moving a field's manual rules to a shared table: which file they go to, and how the field uses it
 * afterwards. */
typedef struct
{
  CwProject *project;
  CwReplaceNode *node;
  CwField *field;
  const CwTable *rules;   /* the field's, when the move began */
  CwTable *const *tables; /* of the node's ports; NULL where one is not read */
  guint n_tables;
} CwRuleMove;

/* Sets @path to the file that the field already has for such rules, or to NULL. Fails if that is
 * not a CSV file. */
gboolean cw_rule_move_find_file (const CwRuleMove *move, char **path, GError **error);

/* For a worker, on a snapshot: cw_shared_table_append(), after saving any edits of that file. It
 * may be a table of the project, but no other input. The caller sets only the note, the data and
 * "replaces" of @sharing. */
CwRuleTable *cw_rule_move_write (const CwRuleMove *move, const char *path, CwSharing *sharing,
                                 GCancellable *cancellable, GError **error);

/* Makes the file at @path, which now holds @shared, the field's corrections or else its table, and
 * removes the manual rules. */
gboolean cw_rule_move_finish (const CwRuleMove *move, const char *path, const CwRuleTable *shared,
                              GError **error);
