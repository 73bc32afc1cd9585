#include "io/cw-cell-rows.h"

static const char nothing[CW_TEXT_SLACK];

static void
cell_rows_free (CwRows *rows)
{
  CwCellRows *self = (CwCellRows *) rows;
  if (self->data != NULL && self->destroy != NULL)
    self->destroy (self->data);
  cw_arena_clear (&self->arena);
  g_free (self->cells);
  g_free (self->marks);
  g_free (self->lines);
  g_free (self);
}

static void
get_column (const CwRows *rows, guint column, guint first, guint n, CwText *cells, guint8 *marks,
            CwArena *arena)
{
  const CwCellRows *self = (const CwCellRows *) rows;
  gsize start = (gsize) first * self->width + column;
  for (gsize row = 0; row < n; row++)
    cells[row] = self->cells[start + row * self->width];
  for (gsize row = 0; marks != NULL && row < n; row++)
    marks[row] = self->marks[start + row * self->width];
}

static void
get_lines (const CwRows *rows, guint n, guint64 *lines)
{
  for (guint row = 0; row < n; row++)
    lines[row] = ((const CwCellRows *) rows)->lines[row];
}

static const CwRowsClass cell_rows_class = { cell_rows_free, get_column, get_lines };

CwRows *
cw_cell_rows_new (guint width)
{
  CwCellRows *self = g_new0 (CwCellRows, 1);
  self->rows.class = &cell_rows_class;
  self->width = width;
  return &self->rows;
}

CwCellRows *
cw_cell_rows_from (const CwRows *rows)
{
  return rows->class == &cell_rows_class ? (CwCellRows *) rows : NULL;
}

void
cw_cell_rows_reset (CwCellRows *self)
{
  self->rows.n = 0;
  self->rows.n_bytes = 0;
  cw_arena_reset (&self->arena);
}

CwText *
cw_cell_rows_add (CwCellRows *self, guint64 line)
{
  if (self->rows.n == self->room)
    {
      self->room += self->room / 2 + 8;
      self->cells = g_renew (CwText, self->cells, (gsize) self->room * self->width + 1);
      self->marks = g_renew (guint8, self->marks, (gsize) self->room * self->width + 1);
      self->lines = g_renew (guint64, self->lines, self->room);
    }
  gsize start = (gsize) self->rows.n * self->width;
  for (guint column = 0; column < self->width; column++)
    self->cells[start + column] = (CwText){ nothing, 0 };
  memset (self->marks + start, 0, self->width);
  self->lines[self->rows.n++] = line;

  /* Empty cells count too, so that a batch of a given size has a bounded number of them. */
  self->rows.n_bytes += self->width;
  return self->cells + start;
}
