#pragma once

#include <adwaita.h>

#include "project/cw-read-node.h"
#include "table/cw-table.h"

/* A read node's columns, each with its type to choose and the type that its cells suggest.
 * Signals: "column-selected" (guint column), as the user goes to one; "misfits-found". */
#define CW_TYPE_COLUMN_TYPES (cw_column_types_get_type ())
G_DECLARE_FINAL_TYPE (CwColumnTypes, cw_column_types, CW, COLUMN_TYPES, AdwBin)

/* @table, (nullable), holds the first rows of @node. */
void cw_column_types_set_table (CwColumnTypes *self, CwReadNode *node, CwTable *table);

/* Marks a column and scrolls to it. */
void cw_column_types_show_column (CwColumnTypes *self, guint column, gboolean focus);

/* Returns: the first row whose cell in @column does not fit its type, or -1 where none is known */
int cw_column_types_get_first_misfit (CwColumnTypes *self, guint column);

gboolean cw_cell_fits_type (CwText cell, const CwSchema *schema, guint column);

/* The width at which the longest name is whole. */
int cw_column_types_measure (CwColumnTypes *self);
