#pragma once

#include <glib.h>

typedef gboolean (*CwFitsFunc) (const char *text, gpointer user_data);

/* Cuts @name down until it @fits, around the place where it first differs from the most similar of
 * the (array zero-terminated=1) @neighbours.
 * Returns: (transfer full): @name whole where it fits, or where no neighbour starts like it */
char *cw_shorten_name (const char *name, const char *const *neighbours, CwFitsFunc fits,
                       gpointer user_data);
