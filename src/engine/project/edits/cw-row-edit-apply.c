/* Applying edits to a table that someone else may have changed since they were made. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "project/edits/cw-row-edit.h"

typedef struct
{
  CwText text;
  gboolean quoted;
} Cell;

typedef struct
{
  guint origin; /* its number in the table, or CW_NO_ROW */
  Cell *cells;  /* (nullable): once it differs from that */
} Row;

typedef struct
{
  const CwTable *table;
  const CwMerge *merge;

  /* The rows before the last change, and backwards those after it: so deleting many is cheap. */
  GArray *head, *tail;
  GPtrArray *owned;

  const CwRowEdit *edit;
  int *columns; /* the table's for each of the edit's, or -1 */
  gint64 shift; /* how far from its position the last row was found */
} Work;

static guint
count_rows (const Work *work)
{
  return work->head->len + work->tail->len;
}

static Row *
get_row (const Work *work, guint position)
{
  return position < work->head->len
             ? &g_array_index (work->head, Row, position)
             : &g_array_index (work->tail, Row, count_rows (work) - 1 - position);
}

static void
split_at (Work *work, guint position)
{
  while (work->head->len != position)
    {
      GArray *from = work->head->len > position ? work->head : work->tail;
      g_array_append_vals (from == work->head ? work->tail : work->head,
                           &g_array_index (from, Row, from->len - 1), 1);
      g_array_set_size (from, from->len - 1);
    }
}

static Cell
get_table_cell (const CwTable *table, guint row, guint column)
{
  return row < table->n_rows
             ? (Cell){ cw_table_get (table, row, column), cw_table_is_quoted (table, row, column) }
             : (Cell){ cw_text (NULL) };
}

static Cell
get_cell (const Work *work, const Row *row, guint column)
{
  return row->cells != NULL ? row->cells[column]
                            : get_table_cell (work->table, row->origin, column);
}

/* Whether the row at @position has the cell that the edit's row @own has in the edit's @column. */
static gboolean
has_cell (const Work *work, guint position, guint own, guint column)
{
  return work->columns[column] < 0 ||
         cw_text_equal (get_cell (work, get_row (work, position), work->columns[column]).text,
                        cw_table_get (work->edit->cells, own, column));
}

static gboolean
has_cells (const Work *work, guint position, guint own)
{
  for (guint i = 0; i < work->edit->cells->schema->n_columns; i++)
    if (!has_cell (work, position, own, i))
      return FALSE;
  return TRUE;
}

static gboolean
has_keys (const Work *work, guint position, guint own)
{
  for (guint i = 0; i < work->edit->keys->len; i++)
    if (!has_cell (work, position, own, g_array_index (work->edit->keys, guint, i)))
      return FALSE;
  return TRUE;
}

static guint
expect_position (const Work *work, const CwRowStep *step)
{
  return CLAMP (step->position + work->shift, 0, count_rows (work));
}

/* The nearest row that is the edit's row @own. */
static guint
find_row (const Work *work, const CwRowStep *step, guint own)
{
  guint n = count_rows (work), start = expect_position (work, step);
  for (guint distance = 0; own != CW_NO_ROW && distance < MAX (start, n - start); distance++)
    if (start + distance < n && has_cells (work, start + distance, own))
      return start + distance;
    else if (distance < start && has_cells (work, start - distance - 1, own))
      return start - distance - 1;
  return CW_NO_ROW;
}

/* The only row with the keys of the edit's row @own. */
static guint
find_by_keys (const Work *work, guint own)
{
  guint found = CW_NO_ROW, n = 0;
  for (guint position = 0; position < count_rows (work) && n < 2; position++)
    if (has_keys (work, position, own))
      found = position, n++;
  return n == 1 ? found : CW_NO_ROW;
}

static gboolean
changes_cell (const Work *work, const CwRowStep *step, guint column)
{
  return !cw_text_equal (get_table_cell (work->edit->cells, step->before, column).text,
                         get_table_cell (work->edit->cells, step->after, column).text);
}

static void
set_cells (Work *work, Row *row, const CwRowStep *step, gboolean all)
{
  if (row->cells == NULL)
    {
      Cell *cells = g_new (Cell, work->table->schema->n_columns);
      for (guint i = 0; i < work->table->schema->n_columns; i++)
        cells[i] = get_cell (work, row, i);
      g_ptr_array_add (work->owned, row->cells = cells);
    }
  for (guint i = 0; i < work->edit->cells->schema->n_columns; i++)
    if (work->columns[i] >= 0 && (all || changes_cell (work, step, i)))
      row->cells[work->columns[i]] = get_table_cell (work->edit->cells, step->after, i);
}

static void
add_row (Work *work, const CwRowStep *step)
{
  guint next = step->next != CW_NO_ROW ? find_row (work, step, step->next) : count_rows (work);
  Row row = { CW_NO_ROW };
  set_cells (work, &row, step, TRUE);
  split_at (work, next != CW_NO_ROW ? next : expect_position (work, step));
  work->shift = (gint64) work->head->len - step->position;
  g_array_append_val (work->head, row);
}

static void
append_cell (GString *out, CwText text)
{
  g_autofree char *excerpt = cw_text_excerpt (text);
  g_string_append_printf (out, "%s%s", out->len > 0 && text.len > 0 ? " · " : "", excerpt);
}

/* @theirs is a position, or CW_NO_ROW. Returns whether the step is to be taken all the same. */
static gboolean
clash (const Work *work, const CwRowStep *step, guint theirs)
{
  g_autoptr (GString) their_row = g_string_new (NULL);
  g_autoptr (GString) my_row = g_string_new (NULL);
  for (guint i = 0; theirs != CW_NO_ROW && i < work->table->schema->n_columns; i++)
    append_cell (their_row, get_cell (work, get_row (work, theirs), i).text);
  for (guint i = 0; step->after != CW_NO_ROW && i < work->edit->cells->schema->n_columns; i++)
    append_cell (my_row, cw_table_get (work->edit->cells, step->after, i));
  if (work->merge->clashes != NULL)
    g_ptr_array_add (
        work->merge->clashes,
        g_strdup_printf (_ ("Theirs: %s\nYours: %s"),
                         theirs != CW_NO_ROW ? their_row->str : _ ("(changed or removed)"),
                         step->after != CW_NO_ROW ? my_row->str : _ ("(removed)")));
  return work->merge->keep == CW_KEEP_MINE;
}

/* Whether the others have left alone the cells that @step changes, in the row at @position. */
static gboolean
spares_cells (const Work *work, const CwRowStep *step, guint position)
{
  for (guint i = 0; i < work->edit->cells->schema->n_columns; i++)
    if (changes_cell (work, step, i) && !has_cell (work, position, step->before, i) &&
        !has_cell (work, position, step->after, i))
      return FALSE;
  return TRUE;
}

static gboolean
needs_lost_column (const Work *work, const CwRowStep *step)
{
  for (guint i = 0; step->after != CW_NO_ROW && i < work->edit->cells->schema->n_columns; i++)
    if (work->columns[i] < 0 && changes_cell (work, step, i))
      return TRUE;
  return FALSE;
}

static void
take_step (Work *work, const CwRowStep *step)
{
  gboolean deletes = step->after == CW_NO_ROW;
  guint position = find_row (work, step, step->before);
  gboolean clashes = needs_lost_column (work, step);
  if (position == CW_NO_ROW && step->before != CW_NO_ROW)
    {
      position = find_by_keys (work, step->before);
      /* The others have done the same. */
      if (deletes ? position == CW_NO_ROW
                  : !clashes && find_row (work, step, step->after) != CW_NO_ROW)
        return;
      clashes |= deletes || position == CW_NO_ROW || !work->edit->unique ||
                 !spares_cells (work, step, position);
    }
  if (clashes && !clash (work, step, position))
    return;

  if (position == CW_NO_ROW)
    {
      add_row (work, step);
      return;
    }
  work->shift = (gint64) position - step->position;
  if (deletes)
    {
      split_at (work, position + 1);
      g_array_set_size (work->head, position);
    }
  else
    set_cells (work, get_row (work, position), step, FALSE);
}

static gboolean
keeps_column (const Work *work, guint column)
{
  gboolean same = count_rows (work) == work->table->n_rows;
  for (guint i = 0; same && i < count_rows (work); i++)
    {
      const Row *row = get_row (work, i);
      same =
          (row->cells == NULL && row->origin == i) ||
          cw_text_equal (get_cell (work, row, column).text, cw_table_get (work->table, i, column));
    }
  return same;
}

static CwColumn *
make_column (const Work *work, guint column)
{
  if (keeps_column (work, column))
    return cw_column_ref (work->table->columns[column]);
  CwColumn *made = cw_column_new ();
  for (guint i = 0; i < count_rows (work); i++)
    {
      Cell cell = get_cell (work, get_row (work, i), column);
      cw_column_append (made, cell.text, cell.quoted);
    }
  return made;
}

CwTable *
cw_row_edits_apply (GPtrArray *edits, const CwTable *table, const CwMerge *merge)
{
  g_autoptr (GArray) head = g_array_sized_new (FALSE, FALSE, sizeof (Row), table->n_rows);
  g_autoptr (GArray) tail = g_array_new (FALSE, FALSE, sizeof (Row));
  g_autoptr (GPtrArray) owned = g_ptr_array_new_with_free_func (g_free);
  Work work = { table, merge, head, tail, owned };
  g_array_set_size (head, table->n_rows);
  for (guint row = 0; row < table->n_rows; row++)
    g_array_index (head, Row, row) = (Row){ row };

  for (guint i = 0; i < edits->len; i++)
    {
      work.edit = edits->pdata[i];
      const CwSchema *schema = work.edit->cells->schema;
      g_autofree int *columns = work.columns = g_new (int, schema->n_columns);
      for (guint k = 0; k < schema->n_columns; k++)
        columns[k] = cw_schema_find (table->schema, schema->columns[k].name);
      work.shift = 0;
      for (guint k = 0; k < work.edit->steps->len; k++)
        take_step (&work, &g_array_index (work.edit->steps, CwRowStep, k));
    }

  g_autofree CwColumn **columns = g_new (CwColumn *, table->schema->n_columns);
  for (guint i = 0; i < table->schema->n_columns; i++)
    columns[i] = make_column (&work, i);
  for (guint i = 0; merge->origins != NULL && i < count_rows (&work); i++)
    g_array_append_val (merge->origins, get_row (&work, i)->origin);
  return cw_table_new (table->schema, columns,
                       count_rows (&work) == table->n_rows ? table->lines : NULL);
}
