#pragma once

#include "formats/database/cw-database-values.h"
#include "io/cw-sink.h"

/* An output's cells on their way to a database, which each reaches exactly or not at all. */

/* The source's column that the unchanged cells of @column are copied from, or -1. */
static inline int
cw_database_find_source (const CwOutputLayout *layout, guint column)
{
  return layout->made_from != NULL ? layout->made_from[column] : layout->columns[column].source;
}

/* What a column cannot hold two of: a currency's sign, or one of these. */
#define CW_UNIT_ZONED_TIME 1
#define CW_UNIT_LOCAL_TIME 2

/* What a column of a batch has turned out to hold. */
typedef struct
{
  gunichar units[2]; /* the first two; 0 for none */
  guint rows[2];     /* where each first came */
  gboolean has_time;
} CwColumnTally;

/* Starts the tallies of a batch, one for each column. They are out->data. */
void cw_database_begin_batch (CwOutputRows *out);

/* Fails where the batch gives a column a second unit. @units, by column, are those so far. */
gboolean cw_database_check_units (const CwOutputRows *out, gunichar *units, gboolean in_new_table,
                                  GError **error);

/* Says in an error of the writing which @row of the batch is at fault. */
void cw_database_place_error (const CwOutputRows *out, guint row, GError **error);

/* A place in a batch. */
typedef struct
{
  CwOutputRows *out;
  guint column, row;
  gboolean in_new_table; /* whose types follow the project's */

  /*< private >*/
  CwText *texts;
  CwText *copied; /* (nullable): the cells that an added column was made from */
} CwDatabaseCell;

/* The texts of the whole column, which may be changed. One that no rule changed is the source's
 * own, in an added column too. */
CwText *cw_database_cell_fetch (CwDatabaseCell *cell);

/* Whether a rule has made it. For an added column, ask once it is fetched. */
static inline gboolean
cw_database_cell_is_new (const CwDatabaseCell *cell)
{
  if (cell->copied == NULL)
    return cw_output_rows_is_new (cell->out, cell->column, cell->row);
  int slot = cell->out->layout->columns[cell->column].slot;
  return !cw_text_equal (cell->out->slots[slot][cell->row], cell->copied[cell->row]);
}

/* Whether @text goes to a column of @type as NULL. Only a database's own text can be empty. */
static inline gboolean
cw_database_takes_as_null (CwText text, CwValueType type, const CwSource *source)
{
  return text.len == 0 && (cw_text_is_absent (text) || type != CW_VALUE_TEXT || !source->has_nulls);
}

typedef enum
{
  CW_CELL_READ,
  CW_CELL_UNREADABLE,
  CW_CELL_REFUSED, /* with an error */
} CwCellReading;

/* Reads the cell's @text as a value of @type, in the notation of the file that it came from.
 * Refuses it where that is in doubt, or where a code would lose its zeros. */
CwCellReading cw_database_cell_read (const CwDatabaseCell *cell, CwText text, CwValueType type,
                                     CwDatabaseValue *value, GError **error);

void cw_database_cell_tally (const CwDatabaseCell *cell, gunichar unit, gboolean has_time);

typedef enum
{
  CW_LOSS_DIGITS,
  CW_LOSS_SPELLING,
  CW_LOSS_LENGTH,
  CW_LOSS_TIME,
  CW_LOSS_ZONE,
  CW_LOSS_NOT_A_TIME,
  CW_LOSS_INTERVAL,
} CwLoss;

/* Each says why the column cannot take @text and what to do, and returns FALSE. */
gboolean cw_database_cell_refuse (const CwDatabaseCell *cell, CwText text, CwLoss loss,
                                  GError **error);
gboolean cw_database_cell_refuse_unreadable (const CwDatabaseCell *cell, CwText text,
                                             CwValueType type, GError **error);
