#include "table/cw-row-places.h"

static void
closing_line_clear (gpointer data)
{
  CwClosingLine *line = data;
  g_free (line->quote);
  g_free (line->footer_starts);
}

GArray *
cw_closing_lines_new (void)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (CwClosingLine));
  g_array_set_clear_func (lines, closing_line_clear);
  return lines;
}

void
cw_closing_lines_put (GArray *lines, const CwClosingLine *line, guint row)
{
  CwClosingLine copy = { row, g_strdup (line->quote), line->footer, g_strdup (line->footer_starts),
                         line->trusted_start };
  guint at = lines->len;
  while (at > 0 && g_array_index (lines, CwClosingLine, at - 1).row >= row)
    at--;
  if (at < lines->len && g_array_index (lines, CwClosingLine, at).row == row)
    g_array_remove_index (lines, at);
  g_array_insert_val (lines, at, copy);
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  guint one = ((const CwClosingLine *) a)->row, other = ((const CwClosingLine *) b)->row;
  return (one > other) - (one < other);
}

const CwClosingLine *
cw_closing_lines_find (GArray *lines, guint row)
{
  guint index;
  return g_array_binary_search (lines, &(CwClosingLine){ row }, compare_rows, &index)
             ? &g_array_index (lines, CwClosingLine, index)
             : NULL;
}

typedef struct
{
  guint first_row;
  CwOrigin origin;
  CwSchema *schema;
} File;

static void
file_clear (gpointer data)
{
  File *file = data;
  cw_origin_clear (&file->origin);
  cw_schema_unref (file->schema);
}

CwRowPlaces *
cw_row_places_new (void)
{
  CwRowPlaces *places = g_atomic_rc_box_new (CwRowPlaces);
  places->lines = g_array_sized_new (FALSE, FALSE, sizeof (guint32), 1);
  places->closing_lines = cw_closing_lines_new ();
  places->n_cells = g_array_new (FALSE, TRUE, sizeof (guint16));
  places->files = g_array_new (FALSE, FALSE, sizeof (File));
  g_array_set_clear_func (places->files, file_clear);
  return places;
}

CwRowPlaces *
cw_row_places_ref (CwRowPlaces *places)
{
  return g_atomic_rc_box_acquire (places);
}

static void
places_clear (gpointer data)
{
  CwRowPlaces *places = data;
  g_array_unref (places->lines);
  g_array_unref (places->closing_lines);
  g_array_unref (places->n_cells);
  g_array_unref (places->files);
}

void
cw_row_places_unref (CwRowPlaces *places)
{
  g_atomic_rc_box_release_full (places, places_clear);
}

void
cw_row_places_begin_file (CwRowPlaces *places, const CwOrigin *origin, CwSchema *schema)
{
  File file = { places->lines->len, cw_origin_copy (origin), cw_schema_ref (schema) };
  g_array_append_val (places->files, file);
}

static const File *
find_file (const CwRowPlaces *places, guint row)
{
  guint low = 0, high = places->files->len;
  while (low + 1 < high)
    {
      guint middle = (low + high) / 2;
      *(g_array_index (places->files, File, middle).first_row <= row ? &low : &high) = middle;
    }
  return &g_array_index (places->files, File, low);
}

void
cw_row_places_set_short (CwRowPlaces *places, guint row, guint n_cells)
{
  g_array_set_size (places->n_cells, MAX (places->n_cells->len, row + 1));
  g_array_index (places->n_cells, guint16, row) = n_cells;
}

gboolean
cw_row_places_has_short_rows (const CwRowPlaces *places)
{
  return places->n_cells->len > 0;
}

/* 0 for a row that is not short. */
static int
count_cells (const CwRowPlaces *places, guint row)
{
  return row < places->n_cells->len ? g_array_index (places->n_cells, guint16, row) : 0;
}

gboolean
cw_row_places_lacks (const CwRowPlaces *places, guint row, const char *column)
{
  int n_cells = count_cells (places, row);
  return n_cells > 0 && cw_schema_find (find_file (places, row)->schema, column) >= n_cells;
}

CwRowPlaces *
cw_row_places_select (const CwRowPlaces *places, const guint *rows, guint n_rows)
{
  CwRowPlaces *selected = cw_row_places_new ();
  const File *last = NULL;
  for (guint i = 0; i < n_rows; i++)
    {
      const File *file = find_file (places, rows[i]);
      if (file != last)
        cw_row_places_begin_file (selected, &file->origin, file->schema);
      last = file;
      g_array_append_val (selected->lines, g_array_index (places->lines, guint32, rows[i]));
      if (count_cells (places, rows[i]) > 0)
        cw_row_places_set_short (selected, i, count_cells (places, rows[i]));
      const CwClosingLine *closing = cw_closing_lines_find (places->closing_lines, rows[i]);
      if (closing != NULL)
        cw_closing_lines_put (selected->closing_lines, closing, i);
    }
  return selected;
}

const CwOrigin *
cw_row_places_get_origin (const CwRowPlaces *places, guint row)
{
  return &find_file (places, row)->origin;
}

char *
cw_row_places_describe (const CwRowPlaces *places, guint row, const char *column)
{
  const File *file = find_file (places, row);
  return cw_origin_describe (&file->origin, g_array_index (places->lines, guint32, row),
                             column != NULL ? cw_schema_find (file->schema, column) : -1);
}
