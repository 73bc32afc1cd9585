#pragma once

#include "table/cw-origin.h"
#include "table/cw-schema.h"

G_BEGIN_DECLS

/* Where each row of a table in memory came from. Filled by one owner, then shared. */
typedef struct
{
  GArray *lines; /* (element-type guint32) */

  /*< private >*/
  GArray *files;
} CwRowPlaces;

CwRowPlaces *cw_row_places_new (void);
CwRowPlaces *cw_row_places_ref (CwRowPlaces *places);
void cw_row_places_unref (CwRowPlaces *places);

/* The lines that are added from now on are of this file, whose columns are @schema. */
void cw_row_places_begin_file (CwRowPlaces *places, const CwOrigin *origin, CwSchema *schema);

/* Returns: (transfer full): the places of just these @rows */
CwRowPlaces *cw_row_places_select (const CwRowPlaces *places, const guint *rows, guint n_rows);

const CwOrigin *cw_row_places_get_origin (const CwRowPlaces *places, guint row);

/* As cw_origin_describe(), for the (nullable) @column of that name.
 * Returns: (transfer full) */
char *cw_row_places_describe (const CwRowPlaces *places, guint row, const char *column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRowPlaces, cw_row_places_unref)

G_END_DECLS
