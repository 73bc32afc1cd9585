#pragma once

#include "project/cw-replace-node.h"

/* Edits of the columns that share a field. A field's name never changes, so where the first column
 * of a set does, its settings move to another field. Fields that are returned are borrowed. */

/* Returns: (transfer full): the field's name, and then its "also" */
GStrv cw_field_dup_columns (CwField *field);

/* Gives @field exactly these @names, which no other field has.
 * Returns: (nullable): the field that has them now; NULL for no names */
CwField *cw_field_set_columns (CwField *field, const char *const *names);

/* Takes the columns called exactly @names from whichever fields have them, which leaves them with
 * no settings. */
void cw_replace_node_release (CwReplaceNode *node, const char *const *names);

/* Whether the columns of @field would lose nothing in the set of @other. */
gboolean cw_field_could_join (CwField *field, CwField *other);

/* Adds @names to the set of @field. Any settings that they had are lost. */
void cw_field_add_columns (CwField *field, const char *const *names);

/* Makes @names, which are among those of @set, a field of their own with a copy of its settings. */
CwField *cw_field_take_out (CwField *set, const char *const *names);
