#pragma once

#include "project/cw-project.h"

/* Moving a field's manual rules to a shared table: which file they go to, and how the field uses it
 * afterwards. cw_shared_table_append() writes the file in between. */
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

/* Returns: the port, from 1, that reads the file at @path and may be added to; or else 0 */
guint cw_rule_move_find_port (const CwRuleMove *move, const char *path);

/* Makes the file at @path, which now holds @shared, the field's corrections or else its table, and
 * removes the manual rules. */
gboolean cw_rule_move_finish (const CwRuleMove *move, const char *path, const CwRuleTable *shared,
                              GError **error);
