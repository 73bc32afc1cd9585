#pragma once

#include "io/cw-source.h"

G_BEGIN_DECLS

/* Where an output column's cells come from. Source columns keep their order and none is dropped. */
typedef struct
{
  int source; /* the source's column, or -1 for an added one */
  int slot;   /* of its new values, or -1 where it has none */
} CwColumnOrigin;

/* How to write a source's rows with their new values. Immutable. */
typedef struct
{
  const CwSource *source;
  CwSchema *schema; /* of the output */
  CwColumnOrigin *origins;
  CwFormat format;
  char delimiter; /* 0 for one column */
  gboolean protect_formulas;

  /*< private >*/
  CwColumnOrigin *edits; /* the columns with new values; an added one has ~ the source before it */
  guint n_edits;
  gboolean *recoded; /* by source column */
} CwRowFormat;

/* A batch on its way to text. All values have CW_TEXT_SLACK. */
typedef struct
{
  const CwBatch *batch;
  CwText *const *slots; /* a value for each row; slot n is source column n, where that is recoded */
  GString *text;
  CwArena *arena;
  guint row; /* the next to write or, after an error, the one at fault */
  guint n_formulas;
} CwRowWriting;

/* Takes over @origins. */
CwRowFormat *cw_row_format_new (const CwSource *source, CwSchema *schema, CwColumnOrigin *origins,
                                CwFormat format, char delimiter, gboolean protect_formulas);
void cw_row_format_free (CwRowFormat *format);

/* Replaces the text by that of the rows from writing->row on. Stops early where they come to
 * several MiB, so call it until every row is written. */
gboolean cw_row_format_write (const CwRowFormat *format, CwRowWriting *writing, GError **error);

/* Sets @text to the header, where the output has one. */
gboolean cw_row_format_write_header (const CwRowFormat *format, GString *text, guint64 *n_formulas,
                                     GError **error);

G_END_DECLS
