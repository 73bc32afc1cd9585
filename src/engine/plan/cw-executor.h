#pragma once

#include "plan/cw-step.h"
#include "table/cw-row-places.h"

/* Takes batches of rows through steps, one batch at a time, for runs and previews alike. The caller
 * brings the source's cells, and takes the results.
 *
 * Where a function takes a (nullable) @mapper, it is about the rows that this step gives. NULL, or
 * a step that came before the executor's own, means the source's rows. */

typedef struct
{
  GError *error;            /* (nullable) */
  const CwStep *step;       /* (nullable) */
  guint row;                /* of the source's batch */
  CwText cell;              /* that the step failed on */
  const CwMeasure *measure; /* (nullable): where that cell is a measure's */
} CwFailure;

typedef struct
{
  const GPtrArray *steps; /* (element-type CwStep): each after those that it reads from */
  CwStepWork *works;      /* by step */
  CwArena arena;          /* reset between batches */

  /* The batch's earliest failure or, where it keeps going, each step's earliest. */
  CwFailure *failures;

  /* The source's rows that are still worked on. Unless it keeps going, a failure ends them, so that
   * whatever fails after that is in an earlier row. */
  guint n_rows;

  /*< private >*/
  gboolean keeps_going;
  guint n_slots;
  GArray *row_sets;
  GPtrArray *source_columns;
  guint room;
} CwExecutor;

/* One that @keeps_going leaves a cell that fails as it is. */
CwExecutor *cw_executor_new (const GPtrArray *steps, guint n_slots, gboolean keeps_going);
void cw_executor_free (CwExecutor *self);

/* For each batch: start, fill in the source's columns that are read, and run. */
void cw_executor_start (CwExecutor *self, guint n_rows);
CwText *cw_executor_reserve_column (CwExecutor *self, guint slot);

/* @states are one thread's own, by step. They are made as they are needed. */
void cw_executor_run (CwExecutor *self, CwRecoderState **states, GCancellable *cancellable);

/* The rows of a batch that no step may change or fill in. */
typedef struct
{
  GArray *closing_lines; /* (nullable) (element-type CwClosingLine) */
  guint first_row;       /* the number that those give to the batch's first row */

  /* (nullable): the first row from @row on that ends before the source's @column, or G_MAXUINT */
  guint (*find_short_row) (gconstpointer data, guint column, guint row);
  gconstpointer data;
} CwOddRows;

void cw_executor_check_odd_rows (CwExecutor *self, const CwOddRows *odd);

/* For a failure outside the steps, such as a sink's. Takes over @error. */
void cw_executor_fail (CwExecutor *self, guint source_row, GError *error);

CwRowMap cw_executor_get_rows (const CwExecutor *self, const CwStep *mapper);

/* As a slot, or as a column to scan: one whose cells are all empty. */
#define CW_BLANK_COLUMN G_MAXUINT

/* Returns: (transfer none): the cells of those rows */
const CwText *cw_executor_get_column (CwExecutor *self, const CwStep *mapper, guint slot);

/* Returns: (transfer none): by slot; it has the columns that have been asked for */
CwText *const *cw_executor_get_slots (const CwExecutor *self, const CwStep *mapper);

/* The source's column that the cell at fault is or was recoded from, or -1. */
int cw_failure_get_source_column (const CwFailure *failure);

/* Puts @where, such as "orders.csv, line 7", and the step's column before the message. @row is the
 * source's, from 1. */
void cw_failure_locate (CwFailure *failure, const char *where, guint64 line, guint64 row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwExecutor, cw_executor_free)
