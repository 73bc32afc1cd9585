#pragma once

#include "io/cw-file-options.h"
#include "table/cw-text.h"

/* The only lines in which a header is looked for. Comments do not count. */
#define CW_SAMPLE_LINES 50

/* One of a file's first rows that is neither blank nor a comment. */
typedef struct
{
  gsize offset;     /* the format's own */
  guint line;       /* lines before it */
  guint width;      /* its cells */
  guint filled;     /* those with text */
  guint extent;     /* its cells up to the last with text */
  GPtrArray *cells; /* (element-type utf8); empty where the record is malformed */
} CwSampleRow;

/* Returns: (transfer full) (element-type CwSampleRow) */
GArray *cw_sample_new (void);

/* Adds a row below @line lines, unless it is blank. */
void cw_sample_add (GArray *sample, guint line, gsize offset, const CwText *cells, guint n_cells);

/* The most cells that a row has. */
guint cw_sample_get_width (GArray *sample);

/* The first row that holds all of the (nullable) @wanted names, or -1. */
int cw_sample_find_names (GArray *sample, const CwReadOptions *options, const char *const *wanted);

/* Which row of @sample is the @header or, without one, the first record: by the names that the
 * project wants, or else by the shape of the rows. The sample starts after the lines that @options
 * skip. It fails where there is no row, or the choice is unclear; messages call the file @name. */
gboolean cw_sample_find_header (GArray *sample, const char *name, const CwReadOptions *options,
                                const char *const *wanted, guint *header, GError **error);

/* Adds the note that @n_lines above the header were passed over. */
void cw_remark_on_titles (const char *name, guint n_lines, GPtrArray *problems);
