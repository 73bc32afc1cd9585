#pragma once

#include "run/cw-report.h"

G_BEGIN_DECLS

/* One field of a Replace node, ready to run. Immutable.
 *
 * It makes a few columns: the result, then the info columns, then the flag. */
typedef struct
{
  const char *node;
  const char *field; /* the column's name in the node's input */
  const CwFieldOptions *options;
  CwRecoder *recoder;
  guint input_column;
  int day_column; /* -1 where the rules need none */
  guint n_read;
  guint *read_columns; /* of the input: the field, then the recoder's keys, then any day */
  guint output_column;
  GArray *info_columns; /* (element-type guint): of the external table */
  guint n_made;

  /* The same columns among all those of a pass. */
  guint input_slot;
  int day_slot;
  guint *read_slots;
  guint first_made_slot;
} CwStep;

void cw_step_free (CwStep *step);

/* What a step made of a stretch of rows. Zeroed memory is ready for use, and is used again. */
typedef struct
{
  guint n; /* the rows that are done */
  gint32 *rules;
  gint32 *causes; /* the rule that changed each cell; in a list, that of the first item to change */
  GArray *more_hits;
  guint matched, changed, emptied, other;
  CwText *unmatched; /* one for each other */
  guint64 *unmatched_hashes;

  /*< private >*/
  CwText *made;
  guint room;
} CwStepWork;

/* The step's column number @index, from 0 for the result. */
static inline CwText *
cw_step_work_column (const CwStepWork *work, guint index)
{
  return work->made + (gsize) index * work->room;
}

/* Recodes @n rows, whose columns are in @slots. After an error work->n is the row at fault. */
gboolean cw_step_recode (const CwStep *step, CwRecoderState *state, CwText *const *slots, guint n,
                         CwStepWork *work, CwArena *arena, GCancellable *cancellable,
                         GError **error);
gboolean cw_step_run (const CwStep *step, CwRecoderState *state, const CwText *cells,
                      const CwText *days, guint n, CwStepWork *work, CwArena *arena,
                      GCancellable *cancellable, GError **error);
void cw_step_work_clear (CwStepWork *work);

/* Puts the place before the message of a cell's @error. @row counts from 1. */
void cw_step_locate_error (const CwStep *step, const char *origin, guint64 line, guint64 row,
                           GError *error);

CwFieldStats *cw_field_stats_new (const CwStep *step);

/* Stretches must be added in their order, so that equal counts list the same way every time. */
void cw_field_stats_add (CwFieldStats *stats, const CwStepWork *work);
void cw_field_stats_free (CwFieldStats *stats);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwStepWork, cw_step_work_clear)

G_END_DECLS
