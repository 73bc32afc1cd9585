#pragma once

#include "plan/cw-field-stats.h"

/* A column of numbers that a Replace node sums wherever it counts rows. */
typedef struct
{
  const char *name;
  CwValueType type;
  const CwNotation *notation;
  guint column;      /* of the node's input */
  int source_column; /* the source's column that this is or was recoded from, or -1 */
  guint output_slot; /* of the cells that the node passes on */
  gboolean may_mix;  /* currencies: a field of the node ignores units */
} CwMeasure;

struct CwPlan;
struct CwStream;

/* Fills in the measures of a Replace node's @stream, before its fields are compiled. */
void cw_plan_find_measures (struct CwPlan *plan, struct CwStream *stream);

/* Completes them once the stream has all its columns, and before any is renamed. */
void cw_stream_place_measures (struct CwStream *stream);

/* Whether @cell has no amount: it is blank, or NULL as billing exports write that. */
gboolean cw_measure_is_empty (CwText cell);

/* Reads @n cells into @values. One that is empty or no number is 0. Their currencies are added to
 * the (nullable) @notes under @index.
 * Returns: the first row that is neither empty nor a number, or @n */
guint cw_measure_read (const CwMeasure *measure, const CwText *cells, guint n, CwValue *values,
                       CwCellNotes *notes, guint index);

/* Returns: (transfer full): why @cell cannot be summed */
GError *cw_measure_explain (const CwMeasure *measure, CwText cell);

/* Where the field is its node's last, adds what is wrong with the sums of the measures. */
void cw_field_stats_check_measures (const CwFieldStats *stats, GPtrArray *problems);
