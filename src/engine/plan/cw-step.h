#pragma once

#include "plan/cw-field-stats.h"
#include "plan/cw-measures.h"
#include "table/cw-row-map.h"

typedef struct CwStep CwStep;
typedef struct CwStepWork CwStepWork;

/* One field of a Replace node, ready to run. Immutable.
 *
 * It makes a few columns: the result, the info columns, a split's share, the flag, and a split's
 * parts of each measure. */
struct CwStep
{
  const char *node;
  const char *field; /* the column's name in the node's input */
  const CwFieldOptions *options;
  CwRecoder *recoder;
  guint input_column;
  gboolean is_new;   /* the input lacks the field: input_column is past its columns, and input_slot
                        empty */
  int source_column; /* the source's column that this is or was recoded from, or -1 */
  int day_column;    /* -1 where the rules need none */
  guint n_read;
  guint *read_columns; /* of the input: the field, then the recoder's keys, then any day */
  guint n_measures;
  const CwMeasure *measures; /* its node's; their columns follow the n_read others */
  guint output_column;
  guint n_infos;
  gboolean splits;
  guint n_divided; /* its last columns: one for each measure if it splits, or else none */
  guint n_made;

  /* The same columns among all those of a pass. */
  guint input_slot;
  guint *read_slots;
  guint first_made_slot;

  /* The last step that splits before its node, or NULL where it takes the source's rows. */
  const CwStep *rows_in;
  const CwStep *rows_out; /* the same, or itself if it splits */

  /* A node's last step also sums the measures in the rows that the node passes on. */
  gboolean ends_node;
  const CwStep *rows_passed_on;
};

void cw_step_free (CwStep *step);

/* Where a @step that splits puts the parts of its node's @measure. */
static inline guint
cw_step_get_parts_slot (const CwStep *step, guint measure)
{
  return step->first_made_slot + step->n_made - step->n_divided + measure;
}

/* What a step made of a batch of rows. Zeroed memory is ready for use, and is used again. */
struct CwStepWork
{
  gboolean keeps_going; /* a cell that fails is left as it is, and does not end the batch */
  GError *error;        /* (nullable): the first, for the caller to take */
  guint failed_row;     /* of those taken */

  /* The rows that it gives, from those that it took. */
  CwRowMap rows;
  CwText **columns; /* those that it makes */
  gint32 *rules;
  gint32 *causes; /* the rule that changed each cell; in a list, that of the first item to change */
  guint changed;

  /* Of the rows that it took. */
  const CwText **read; /* the columns that the step reads */
  GArray *more_hits;
  GArray *respelled_hits;
  guint n_taken, matched, emptied, other, empty;
  guint n_unmatched; /* as other, except that a list may have several */
  CwText *unmatched; /* each followed by its keys */
  CwClashes clashes;
  CwCellNotes notes;
  CwSplit *splits; /* where the step splits */

  /* For a split: the cells of the rows given so far, by made column. */
  CwText **given;

  /* Where the step has measures, by measure. The executor fills these in. */
  CwValue **amounts; /* of each row taken */
  CwValue **parts;   /* of each row given */
  CwMeasureSums *sums;
  CwCellNotes currencies;

  /*< private >*/
  CwText *cell_buffer;
  gint32 *rule_buffer;
  GArray *misses;
  guint *given_rows;
  gint32 *given_rules;
  guint n_given, given_room;
  guint room, unmatched_room;
  gboolean gave_up;
};

/* Recodes @n rows. @columns are those that the step reads, in its order. */
void cw_step_run (const CwStep *step, CwRecoderState *state, const CwText *const *columns, guint n,
                  CwStepWork *work, CwArena *arena, GCancellable *cancellable);
void cw_step_work_clear (CwStepWork *work);

void cw_step_work_grow_given (CwStepWork *work, const CwStep *step);

/* For a split: gives a copy of @row, as the work of @rule. Returns its place in work->given. */
static inline guint
cw_step_work_give_row (CwStepWork *work, const CwStep *step, guint row, gint32 rule)
{
  if (G_UNLIKELY (work->n_given == work->given_room))
    cw_step_work_grow_given (work, step);
  guint given = work->n_given++;
  work->given_rows[given] = row;
  work->given_rules[given] = rule;
  for (guint i = 0, n = step->n_made; i < n; i++)
    work->given[i][given] = work->columns[i][row];
  return given;
}

CwFieldStats *cw_field_stats_new (const CwStep *step);

/* Has it count the rows of each result too: see cw_value_counts_new() for @large. */
void cw_field_stats_count_results (CwFieldStats *stats, gboolean large);

/* Has it count the values of its input too, where those can be said to be new. */
void cw_field_stats_count_values (CwFieldStats *stats, const CwStep *step);

/* Batches must be added in their order, so that equal counts list the same way every time. */
void cw_field_stats_add (CwFieldStats *stats, const CwStepWork *work);
void cw_field_stats_free (CwFieldStats *stats);
