#include "table/cw-row-places.h"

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
