#pragma once

#include "table/cw-origin.h"
#include "table/cw-schema.h"

/* A row that looks like a total or a footnote, with the settings that would say which it is. */
typedef struct
{
  guint row;
  char *quote;
  guint footer;              /* 0 where it is too far from the end to be set aside */
  char *footer_starts;       /* (nullable) */
  const char *trusted_start; /* (nullable) (interned): makes it a record, where there is a footer */
} CwClosingLine;

/* Returns: (transfer full) (element-type CwClosingLine): an empty list, in the order of
 * its rows, that owns what its items hold */
GArray *cw_closing_lines_new (void);

/* Adds a copy of @line as @row, in place of any other for that row. */
void cw_closing_lines_put (GArray *lines, const CwClosingLine *line, guint row);

/* Returns: (transfer none) (nullable) */
const CwClosingLine *cw_closing_lines_find (GArray *lines, guint row);

/* Where each row of a table in memory came from. Filled by one owner, then shared. */
typedef struct
{
  GArray *lines;         /* (element-type guint32) */
  GArray *closing_lines; /* (element-type CwClosingLine) */

  /*< private >*/
  GArray *files;
  GArray *n_cells; /* (element-type guint16): of short rows, up to the last; 0 for others */
} CwRowPlaces;

CwRowPlaces *cw_row_places_new (void);
CwRowPlaces *cw_row_places_ref (CwRowPlaces *places);
void cw_row_places_unref (CwRowPlaces *places);

/* The lines that are added from now on are of this file, whose columns are @schema. */
void cw_row_places_begin_file (CwRowPlaces *places, const CwOrigin *origin, CwSchema *schema);

/* Returns: (transfer full): the places of just these @rows */
CwRowPlaces *cw_row_places_select (const CwRowPlaces *places, const guint *rows, guint n_rows);

void cw_row_places_set_short (CwRowPlaces *places, guint row, guint n_cells);
gboolean cw_row_places_has_short_rows (const CwRowPlaces *places);

/* Whether @row ends before its file's @column. */
gboolean cw_row_places_lacks (const CwRowPlaces *places, guint row, const char *column);

const CwOrigin *cw_row_places_get_origin (const CwRowPlaces *places, guint row);

/* As cw_origin_describe(), for the (nullable) @column of that name.
 * Returns: (transfer full) */
char *cw_row_places_describe (const CwRowPlaces *places, guint row, const char *column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRowPlaces, cw_row_places_unref)
