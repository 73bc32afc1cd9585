#pragma once

#include "match/cw-recoder.h"
#include "table/cw-text-key.h"
#include "table/cw-value-counts.h"

/* Whether a cell with this @rule counts as unmatched. */
static inline gboolean
cw_rule_is_other (gint32 rule)
{
  return (rule < 0) & (rule != CW_RULE_KEPT_EMPTY);
}

/* Whether an unmatched @value counts as empty. Conditions match records, which never are. */
static inline gboolean
cw_value_is_empty (CwText value, CwMatch match, gboolean trim)
{
  return match != CW_MATCH_CONDITIONS && cw_text_is_null (value, trim);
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
  gboolean may_mix; /* currencies */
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
  guint64 empty;            /* of the other cells */
  guint64 emptied;          /* by an external table's blank new value */
  guint64 *hits;            /* for each of the recoder's rules */
  CwValueCounts *unmatched; /* sorted; with the recoder's keys, and the items of lists singly */
  CwValueCounts *values;    /* (nullable): the same of all cells, until there are too many */
  guint64 *respelled_hits;  /* (nullable): those of each rule's hits that a same_as rule has too */
  CwClashes clashes;
  CwCellNotes notes;
  gboolean trim;
  char *separator;
  gboolean others_stay; /* its rules are exceptions, so that a low share of matches is no fault */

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
