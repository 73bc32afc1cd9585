#pragma once

#include "match/cw-recoder.h"
#include "table/cw-value-counts.h"

/* Whether a cell with this @rule counts as unmatched. */
static inline gboolean
cw_rule_is_other (gint32 rule)
{
  return (rule < 0) & (rule != CW_RULE_KEPT_EMPTY);
}

/* One measure, over the rows that a field saw. Cells that are kept empty are in the total alone. */
typedef struct
{
  CwAmount total;
  CwAmount matched;
  CwAmount other;
  CwAmount passed_on; /* in the cells that leave the node, where the field is its last */
  char *name;
  CwValueType type;
} CwMeasureSums;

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

  guint n_measures;
  CwMeasureSums *measures;
  gboolean ends_node;
  CwAmount *hit_amounts;    /* (nullable): of the first measure; a row's goes to its first rule */
  gboolean estimates_parts; /* those come from dividing sums, not each record */
  CwCellNotes currencies;
  CwValueCounts *results[2]; /* (nullable): of the unmatched rows, then the matched; sorted */
} CwFieldStats;

/* One field of a Replace node, over the preview's rows. */
typedef struct
{
  guint input_column;    /* past the input's columns where that lacks the field */
  guint output_column;   /* holds the result: the field itself, or the added column */
  guint n_extra_columns; /* the info, share and flag columns that follow it */
  int day_column;        /* of the input; -1 where the rules need none */
  gint32 *rules; /* for each row, as in CwRecoding; a cell that failed is CW_RULE_UNREADABLE */
  CwFieldStats *stats; /* its recoder's matchers have their notes worked out */
} CwFieldPreview;
