#pragma once

#include "match/cw-registry.h"
#include "match/lookup/cw-groups.h"

/* Each group of a table's rules, indexed like a table of its own by the finders that do not take
 * all groups at once. Immutable. */
typedef struct _CwRowSets CwRowSets;

/* Sets the member of @has for each finder that has something to find. */
CwRowSets *cw_row_sets_new (CwRules *rules, const CwGroups *groups, gboolean *has,
                            GCancellable *cancellable, GError **error);
void cw_row_sets_free (CwRowSets *sets);

/* Returns: (transfer none) (nullable): the index of the kind's finder number @finder */
gconstpointer cw_row_sets_get_index (const CwRowSets *sets, gint32 group, guint finder);

/* Appends the rows of @group, which may be CW_NONE, to @rows (element-type guint32). */
void cw_row_sets_append_rows (const CwRowSets *sets, gint32 group, GArray *rows);

/* One thread's indexes for several groups together. A record that fits North and * as well as * and
 * 2024 needs one, and there are too many such pairs to index them all beforehand. */
typedef struct _CwUnions CwUnions;

CwUnions *cw_unions_new (const CwRowSets *sets);
void cw_unions_free (CwUnions *unions);

/* Whether it is time to start afresh. */
gboolean cw_unions_are_full (const CwUnions *unions);

/* @groups needs CW_TEXT_SLACK. In it, ~row stands for a single row.
 * Returns: (transfer none) (nullable): as cw_row_sets_get_index(), or NULL with an error */
gconstpointer cw_unions_get_index (CwUnions *unions, const gint32 *groups, guint n, guint finder,
                                   GCancellable *cancellable, GError **error);
