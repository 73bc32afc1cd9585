#pragma once

#include "formats/delimited/cw-batch.h"
#include "io/cw-file-options.h"

typedef struct
{
  char delimiter;      /* 0 for one column */
  gsize offset;        /* of the header or, without one, of the first row */
  guint skip;          /* the lines before that */
  guint n_passed_over; /* those of them that hold text, where nobody asked for it */
  guint width;         /* the columns of a file with no header */
} CwLayout;

static inline CwCsvSyntax
cw_csv_syntax_for (const CwReadOptions *options, char delimiter)
{
  return (CwCsvSyntax){ delimiter, options->quotes, options->escape == CW_ESCAPE_BACKSLASH,
                        options->comment };
}

/* Reads a "delimiter" setting; "" gives 0. */
gboolean cw_delimiter_parse (const char *setting, char *delimiter, GError **error);

/* Finds the delimiter and the header in the @head of a CSV file, by the (nullable) column names
 * that the project wants or else by the shape of the rows. @head is valid UTF-8, and starts
 * after layout->skip lines; the rest of @layout comes zeroed. */
gboolean cw_sniff (CwText head, gboolean whole_file, const char *name, const CwReadOptions *options,
                   const char *const *wanted, CwLayout *layout, GError **error);
