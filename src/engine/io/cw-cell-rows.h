#pragma once

#include "io/cw-rows.h"

/* Rows of plain cells, ready-made for any format. */
typedef struct
{
  CwRows rows;
  guint width;
  CwText *cells;  /* row after row */
  guint8 *marks;  /* likewise */
  guint64 *lines; /* by row */
  CwArena arena;  /* for the cells' text */

  gpointer data; /* (nullable): the format's own, such as bytes that are still to be parsed */
  GDestroyNotify destroy;

  /*< private >*/
  guint room;
} CwCellRows;

CwRows *cw_cell_rows_new (guint width);

/* Returns: (nullable): NULL for rows of another kind */
CwCellRows *cw_cell_rows_from (const CwRows *rows);

/* Forgets the rows and their text. */
void cw_cell_rows_reset (CwCellRows *self);

/* Adds a row of empty cells. Text that is put straight into them needs CW_TEXT_SLACK, and is to be
 * counted in n_bytes.
 * Returns: its cells, until the next row is added */
CwText *cw_cell_rows_add (CwCellRows *self, guint64 line);

/* Copies @text into the last row. */
static inline void
cw_cell_rows_set (CwCellRows *self, guint column, CwText text, guint8 mark)
{
  gsize at = (gsize) (self->rows.n - 1) * self->width + column;
  self->cells[at] = cw_text_is_absent (text) ? text : cw_arena_copy (&self->arena, text);
  self->marks[at] = mark;
  self->rows.n_bytes += text.len;
}
