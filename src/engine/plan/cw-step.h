#pragma once

#include "plan/cw-field-stats.h"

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
  guint n_infos;
  guint n_made;

  /* The same columns among all those of a pass. */
  guint input_slot;
  guint *read_slots;
  guint first_made_slot;
} CwStep;

void cw_step_free (CwStep *step);

/* The slot that @steps recoded the values in @slot from, or else @slot.
 * @steps: (element-type CwStep): each after those that it reads from */
guint cw_steps_trace_slot (const GPtrArray *steps, guint slot);

/* What a step made of a stretch of rows. Zeroed memory is ready for use, and is used again. */
typedef struct
{
  guint n; /* the rows that are done */
  gint32 *rules;
  gint32 *causes; /* the rule that changed each cell; in a list, that of the first item to change */
  GArray *more_hits;
  guint matched, changed, emptied, other;
  guint n_unmatched; /* other, but that a list may have several */
  CwText *unmatched; /* as cw_step_key_value() makes them */
  guint64 *unmatched_hashes;
  CwClashes clashes;
  CwCellNotes notes;

  /*< private >*/
  CwText *made;
  CwText **infos;
  GArray *misses;
  guint room, unmatched_room;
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
void cw_step_work_clear (CwStepWork *work);

/* As cw_step_recode(), with the columns that it reads in their own order. */
gboolean cw_step_recode_columns (const CwStep *step, CwRecoderState *state,
                                 const CwText *const *columns, guint n, CwStepWork *work,
                                 CwArena *arena, GCancellable *cancellable, GError **error);

/* What stands among the unmatched values for @value, from a @row of those columns. */
CwText cw_step_key_value (const CwStep *step, CwText value, const CwText *const *columns, guint row,
                          CwArena *arena);

CwFieldStats *cw_field_stats_new (const CwStep *step);

/* Stretches must be added in their order, so that equal counts list the same way every time. */
void cw_field_stats_add (CwFieldStats *stats, const CwStepWork *work);
void cw_field_stats_free (CwFieldStats *stats);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CwStepWork, cw_step_work_clear)

G_END_DECLS
