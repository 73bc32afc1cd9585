#pragma once

#include "formats/delimited/cw-delimited-private.h"

G_BEGIN_DECLS

/* How an output's text is written. */
typedef struct
{
  CwFormat format;
  CwCsvSyntax syntax;
  const char *newline; /* for the rows that do not keep their own */
  gboolean protect_formulas;
} CwTextStyle;

/* How to write one source's rows with their new values. Immutable. */
typedef struct
{
  const CwOutputLayout *layout;
  CwTextStyle style;
  const CwDelimitedSource *source; /* (nullable): with it, unchanged cells keep their bytes */

  /*< private >*/
  CwOutputColumn *edits; /* the columns with new values; an added one has ~ the source before it */
  guint n_edits;
  int *outputs; /* by source column: the output's, or -1 */
  gboolean keeps_line_ends;
  gboolean can_splice;
} CwRowFormat;

CwRowFormat *cw_row_format_new (const CwOutputLayout *layout, const CwTextStyle *style);
void cw_row_format_free (CwRowFormat *format);

/* Appends the rows from writing->row on, and counts their formulas. Stops early where they come to
 * several MiB. */
gboolean cw_row_format_write (const CwRowFormat *format, CwOutputRows *writing, GError **error);

/* Appends the header, where the output has one, and the comments above it. */
gboolean cw_row_format_write_head (const CwRowFormat *format, GString *text, guint64 *n_formulas,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRowFormat, cw_row_format_free)

G_END_DECLS
