#pragma once

#include "run/cw-preview.h"
#include "widgets/grid/cw-grid.h"

typedef enum
{
  CW_ROLE_PLAIN,
  CW_ROLE_BEFORE,
  CW_ROLE_AFTER,
  CW_ROLE_EXTRA, /* an info or flag column */
} CwComparedRole;

typedef struct
{
  CwComparedRole role;
  int input_column;            /* -1 where the node is no Replace node */
  const CwFieldPreview *field; /* NULL for a plain column */
  gboolean in_place;           /* one of two that show the same column */
  gboolean left_out;           /* at the output port */
  const char *new_name;        /* (nullable): given there */
} CwComparedColumn;

/* A preview's output with each replaced field's old cells put back before the new. It shares the
 * preview's cells. */
typedef struct
{
  CwPreview *preview;
  CwTable *table;
  CwRowMap rows;   /* from the table's to the source's */
  GArray *columns; /* (element-type CwComparedColumn), one for each of the table's */
} CwComparison;

/* Returns: (nullable): NULL where the preview has no table to show */
CwComparison *cw_comparison_new (CwPreview *preview);
void cw_comparison_free (CwComparison *comparison);

static inline const CwComparedColumn *
cw_comparison_get_column (const CwComparison *comparison, guint column)
{
  return &g_array_index (comparison->columns, CwComparedColumn, column);
}

/* The first column that shows @input_column, or -1. */
int cw_comparison_find_column (const CwComparison *comparison, guint input_column);

/* The rows that @field @changed, or else left unmatched, @among those (nullable) ones.
 * Returns: (transfer full) (element-type guint) */
GArray *cw_comparison_filter (const CwComparison *comparison, const CwFieldPreview *field,
                              gboolean changed, const GArray *among);

/* Has a second line in the headers of @grid, which shows the table, say "Before" and "After", and
 * what the output port does to a column. */
void cw_comparison_style_headers (const CwComparison *comparison, CwGrid *grid);

/* A CwGridCellFunc. */
void cw_comparison_style_cell (guint row, guint column, CwGridCell *cell, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwComparison, cw_comparison_free)

/* A field with conditions may make a column that the input lacks. */
static inline gboolean
cw_comparison_has_input (const CwComparison *comparison, const CwFieldPreview *field)
{
  return field->input_column < comparison->preview->input->schema->n_columns;
}
