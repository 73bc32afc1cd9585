#pragma once

#include "formats/delimited/cw-delimited-private.h"
#include "formats/delimited/cw-live-formula.h"
#include "io/cw-table-file.h"

/* How an output's text is written. */
typedef struct
{
  gboolean ccr; /* CC Records, and not CSV */
  CwCsvSyntax syntax;
  const char *newline; /* for the rows that do not keep their own */
  CwProtect protect;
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

/* Whether @value gets a ' before it. A cell that @is_copied from a text file is not of our making.
 */
static inline gboolean
cw_row_format_protects (const CwRowFormat *format, CwText value, gboolean is_copied)
{
  if (G_LIKELY (value.len == 0 || !cw_formula_leads[(guchar) value.data[0]]))
    return FALSE;
  if (format->style.protect == CW_PROTECT_ALL)
    return cw_text_is_formula (value);
  return format->style.protect == CW_PROTECT_WRITTEN && !is_copied &&
         cw_text_is_live_formula (value);
}

/* Appends the rows from writing->row on. Stops early where they come to several MiB. The count is
 * of the cells that it protected, and the other count of the formulas that it only copied. */
gboolean cw_row_format_write (const CwRowFormat *format, CwOutputRows *writing, GError **error);

/* Appends the header, where the output has one, and the comments above it, to head->bytes. */
gboolean cw_row_format_write_head (const CwRowFormat *format, CwOutputRows *head, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRowFormat, cw_row_format_free)
