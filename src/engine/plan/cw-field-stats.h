#pragma once

#include "match/cw-recoder.h"
#include "table/cw-value-counts.h"

/* What one field did to the rows that it saw. */
typedef struct
{
  char *node;
  char *field; /* the column's name in the node's input */
  CwRecoder *recoder;
  guint64 matched;
  guint64 changed;
  guint64 other;
  guint64 emptied;          /* by an external table's blank new value */
  guint64 *hits;            /* for each of the recoder's rules */
  CwValueCounts *unmatched; /* sorted; with the recoder's keys, and the items of lists singly */
  CwClashes clashes;
  CwCellNotes notes;
} CwFieldStats;

/* One field of a Replace node, over the preview's rows. */
typedef struct
{
  guint input_column;    /* past the input's columns where that lacks the field */
  guint output_column;   /* holds the result: the field itself, or the added column */
  guint n_extra_columns; /* the info and flag columns that follow it */
  int day_column;        /* of the input; -1 where the rules need none */
  gint32 *rules; /* for each row, as in CwRecoding; a cell that failed is CW_RULE_UNREADABLE */
  CwFieldStats *stats; /* its recoder's matchers have their notes worked out */
} CwFieldPreview;
