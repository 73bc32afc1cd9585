#pragma once

#include "match/cw-rule-table.h"

#define CW_NO_ROW G_MAXUINT

/* What makes two rows alike. */
typedef enum
{
  CW_BY_CELLS,
  CW_BY_KEYS,
  CW_N_LIKENESSES,
} CwRowLikeness;

/* One row that changes, comes or goes. @before, @after and @next are rows of the edit's cells. */
typedef struct
{
  guint position; /* in the table, after the steps before this one */
  guint before;   /* CW_NO_ROW where it is added */
  guint after;    /* CW_NO_ROW where it is deleted */
  guint next;     /* what follows such a row; CW_NO_ROW at the end of the table */

  /* How many other rows of that table are like @before, and like @after. Only these numbers tell
   * whether a row that is found later is the step's own, or one that has to stay. */
  guint before_peers[CW_N_LIKENESSES], after_peers[CW_N_LIKENESSES];
} CwRowStep;

/* An edit of a table that names rows by their cells and columns by their names, so that it still
 * applies once someone else has changed the table. Immutable. */
typedef struct
{
  CwTable *cells;
  GArray *steps; /* (element-type CwRowStep) */
  GArray *keys;  /* (element-type guint): the columns that tell what a row is about */
} CwRowEdit;

/* Returns: (transfer full) (element-type guint): the keys for a table whose columns have @usages */
GArray *cw_usages_list_row_keys (const CwUsage *usages, guint n_columns);

/* The edit that makes @after of @before, which has the same columns. A row that is left blank is
 * deleted, since no file would keep it. Returns: (nullable): NULL where they are the same */
CwRowEdit *cw_row_edit_new (const CwTable *before, const CwTable *after, GArray *keys);
CwRowEdit *cw_row_edit_ref (CwRowEdit *edit);
void cw_row_edit_unref (CwRowEdit *edit);

/* The row of @table with the cells of the @row of @other, and nearest to that; or CW_NO_ROW. */
guint cw_table_find_row (const CwTable *table, const CwTable *other, guint row);

CwRowEdit *cw_row_edit_invert (const CwRowEdit *edit);

/* Whether both are of the same one row. If so @joined is the two in one, or NULL if they cancel. */
gboolean cw_row_edit_join (const CwRowEdit *first, const CwRowEdit *second, CwRowEdit **joined);

#define CW_ROW_STEP_FORMAT "(uuuuuuuu)"
#define CW_ROW_EDIT_FORMAT "(asa(bs)a" CW_ROW_STEP_FORMAT "au)"
GVariant *cw_row_edit_to_variant (const CwRowEdit *edit);

/* Returns: (nullable): NULL where @variant is damaged */
CwRowEdit *cw_row_edit_from_variant (GVariant *variant);

/* What happens where someone else has changed a row that an edit changes too. */
typedef enum
{
  CW_KEEP_MINE,
  CW_KEEP_THEIRS,
} CwKeep;

typedef struct
{
  CwKeep keep;
  GPtrArray *clashes; /* (nullable) (element-type utf8): gets a line about each such row */
  GArray *origins;    /* (nullable) (element-type guint): gets each row's old number or CW_NO_ROW */
} CwMerge;

/* Applies @edits (element-type CwRowEdit) in order. Rows keep their order, and columns that stay
 * the same are shared. Returns: (transfer full) */
CwTable *cw_row_edits_apply (GPtrArray *edits, const CwTable *table, const CwMerge *merge);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CwRowEdit, cw_row_edit_unref)
