#pragma once

#include "io/cw-widths.h"

/* How a file would be cut, going by the places at which all its first lines have a space. */
typedef struct
{
  char *widths; /* (nullable): NULL where there is no text */
  guint n_columns;
  guint n_lines;   /* that it goes by */
  gboolean padded; /* spaces line several columns up, and no delimiter explains them */
  gboolean even;   /* the lines are all of one length */
  guint skip;      /* the lines above the table */
  gboolean header; /* its first line may name the columns */
} CwWidthsAdvice;

/* Whether @line is only a rule of dashes or the like, as under a header. */
gboolean cw_line_is_dashes (CwText line);

/* Whether @line has at least as many dashes as @header has letters. With fewer it is a record,
 * whose dashes stand for missing values. */
gboolean cw_line_underlines (CwText line, CwText header);

/* @texts are a file's first lines. Heeds the keys "skip" and "comment". */
CwWidthsAdvice *cw_advise_on_widths (GPtrArray *texts, gboolean whole_file,
                                     const CwReadOptions *options);
void cw_widths_advice_free (CwWidthsAdvice *advice);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwWidthsAdvice, cw_widths_advice_free)
