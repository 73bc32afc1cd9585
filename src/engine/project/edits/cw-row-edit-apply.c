/* Applying edits to a table that someone else may have changed since they were made. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "project/edits/cw-row-edit.h"

/* Of rows with the same cells, so many are compared for being the nearest. */
#define MOST_TWINS 100

typedef struct
{
  CwText text;
  gboolean quoted;
} Cell;

typedef struct Row
{
  struct Row *prev, *next;
  guint origin;                    /* its number in the table, or CW_NO_ROW */
  Cell *cells;                     /* (nullable): once it differs from that */
  GList *entries[CW_N_LIKENESSES]; /* its links in the indexes that are built */
} Row;

/* Built only once a row is not where its edit left it. */
typedef struct
{
  GArray *columns;  /* (element-type int): of the table */
  GHashTable *rows; /* (nullable): a GQueue of rows for the texts in those columns */
} Index;

typedef struct
{
  const CwTable *table;
  const CwMerge *merge;
  Row *end; /* the rows form a ring with it */
  GPtrArray *owned;
  Index indexes[CW_N_LIKENESSES];
  GString *scratch;

  const CwRowEdit *edit;
  int *columns; /* the table's for each of the edit's, or -1 */
  Row *cursor;
  guint position; /* that the edit gives the cursor's row */
} Work;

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

/* Whether @row has the cell that the edit's row @own has in the edit's @column. */
static gboolean
has_cell (const Work *work, const Row *row, guint own, guint column)
{
  return work->columns[column] < 0 ||
         cw_text_equal (get_cell (work, row, work->columns[column]).text,
                        cw_table_get (work->edit->cells, own, column));
}

static gboolean
has_cells (const Work *work, const Row *row, guint own)
{
  for (guint i = 0; i < work->edit->cells->schema->n_columns; i++)
    if (!has_cell (work, row, own, i))
      return FALSE;
  return TRUE;
}

/* Finding rows */

static guint
count_indexed (const Work *work, CwRowLikeness by)
{
  return by == CW_BY_KEYS ? work->edit->keys->len : work->edit->cells->schema->n_columns;
}

/* Returns a column of the edit. */
static guint
get_indexed (const Work *work, CwRowLikeness by, guint i)
{
  return by == CW_BY_KEYS ? g_array_index (work->edit->keys, guint, i) : i;
}

/* The rows that are like @row or, if that is NULL, like the edit's row @own. */
static GQueue *
get_alike (Work *work, CwRowLikeness by, const Row *row, guint own)
{
  g_string_truncate (work->scratch, 0);
  for (guint i = 0; i < count_indexed (work, by); i++)
    {
      guint column = get_indexed (work, by, i);
      if (work->columns[column] < 0)
        continue;
      CwText text = row != NULL ? get_cell (work, row, work->columns[column]).text
                                : cw_table_get (work->edit->cells, own, column);
      g_string_append_c (g_string_append_len (work->scratch, text.data, (gssize) text.len), '\xff');
    }
  GQueue *alike = g_hash_table_lookup (work->indexes[by].rows, work->scratch->str);
  if (alike == NULL)
    g_hash_table_insert (work->indexes[by].rows, g_strdup (work->scratch->str),
                         alike = g_queue_new ());
  return alike;
}

static void
add_entry (Work *work, CwRowLikeness by, Row *row)
{
  GQueue *alike = get_alike (work, by, row, CW_NO_ROW);
  g_queue_push_tail (alike, row);
  row->entries[by] = alike->tail;
}

static void
index_row (Work *work, Row *row)
{
  for (CwRowLikeness by = 0; by < CW_N_LIKENESSES; by++)
    if (work->indexes[by].rows != NULL)
      add_entry (work, by, row);
}

static void
unindex_row (Work *work, Row *row)
{
  for (CwRowLikeness by = 0; by < CW_N_LIKENESSES; by++)
    if (work->indexes[by].rows != NULL)
      g_queue_delete_link (get_alike (work, by, row, CW_NO_ROW), row->entries[by]);
}

/* The rows that are like the edit's row @own. */
static GQueue *
look_up (Work *work, CwRowLikeness by, guint own)
{
  if (work->indexes[by].rows == NULL)
    {
      work->indexes[by].rows =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_queue_free);
      for (Row *row = work->end->next; row != work->end; row = row->next)
        add_entry (work, by, row);
    }
  return get_alike (work, by, NULL, own);
}

static void
clear_index (Index *index)
{
  g_clear_pointer (&index->rows, g_hash_table_unref);
  g_clear_pointer (&index->columns, g_array_unref);
}

/* An index serves the next edit too, if that is about the same columns. */
static void
renew_index (Work *work, CwRowLikeness by)
{
  Index *index = &work->indexes[by];
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (int));
  gboolean same = index->columns != NULL && index->columns->len == count_indexed (work, by);
  for (guint i = 0; i < count_indexed (work, by); i++)
    {
      g_array_append_val (columns, work->columns[get_indexed (work, by, i)]);
      same = same && g_array_index (columns, int, i) == g_array_index (index->columns, int, i);
    }
  if (same)
    return;
  clear_index (index);
  index->columns = g_steal_pointer (&columns);
}

static void
seek (Work *work, guint position)
{
  for (; work->position < position && work->cursor != work->end; work->position++)
    work->cursor = work->cursor->next;
  for (; work->position > position && work->cursor->prev != work->end; work->position--)
    work->cursor = work->cursor->prev;
}

static gint64
measure_distance (const Row *row, const CwRowStep *step)
{
  return ABS ((gint64) row->origin - step->position);
}

/* Returns: (nullable): the nearest row that is the edit's row @own */
static Row *
find_row (Work *work, const CwRowStep *step, guint own)
{
  if (own == CW_NO_ROW)
    return NULL;
  if (work->cursor != work->end && has_cells (work, work->cursor, own))
    return work->cursor;
  Row *nearest = NULL;
  GList *link = look_up (work, CW_BY_CELLS, own)->head;
  for (guint i = 0; link != NULL && i < MOST_TWINS; link = link->next, i++)
    if (nearest == NULL || measure_distance (link->data, step) < measure_distance (nearest, step))
      nearest = link->data;
  return nearest;
}

/* Returns: (nullable): the row of @step, if the others have left it as it was */
static Row *
find_unchanged (Work *work, const CwRowStep *step)
{
  /* With fewer copies than the step had, it may be its own that has gone. The rest must stay. */
  guint n_peers = step->before_peers[CW_BY_CELLS];
  if (step->before != CW_NO_ROW && n_peers > 0 &&
      look_up (work, CW_BY_CELLS, step->before)->length <= n_peers)
    return NULL;
  return find_row (work, step, step->before);
}

/* Returns: (nullable): what the others have made of the row of @step, which only its keys can tell.
 * If it shared those, the one row that still has them is probably another. */
static Row *
find_changed (Work *work, const CwRowStep *step)
{
  GQueue *alike =
      step->before_peers[CW_BY_KEYS] == 0 ? look_up (work, CW_BY_KEYS, step->before) : NULL;
  return alike != NULL && alike->length == 1 ? alike->head->data : NULL;
}

/* Changing rows */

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
link_before (Row *next, Row *row)
{
  row->prev = next->prev;
  row->next = next;
  row->prev->next = row;
  next->prev = row;
}

static Row *
add_row (Work *work, const CwRowStep *step)
{
  Row *next = step->next != CW_NO_ROW ? find_row (work, step, step->next) : work->end;
  Row *row = g_new0 (Row, 1);
  g_ptr_array_add (work->owned, row);
  row->origin = CW_NO_ROW;
  set_cells (work, row, step, TRUE);
  link_before (next != NULL ? next : work->cursor, row);
  index_row (work, row);
  return row;
}

/* Returns the row that is in its place afterwards. */
static Row *
change_row (Work *work, const CwRowStep *step, Row *row)
{
  unindex_row (work, row);
  if (step->after == CW_NO_ROW)
    {
      row->next->prev = row->prev;
      return row->prev->next = row->next;
    }
  set_cells (work, row, step, FALSE);
  index_row (work, row);
  return row;
}

static void
append_cell (GString *out, CwText text)
{
  g_autofree char *excerpt = cw_text_excerpt (text);
  g_string_append_printf (out, "%s%s", out->len > 0 && text.len > 0 ? " · " : "", excerpt);
}

/* @theirs is (nullable). Returns whether the step is to be taken all the same. */
static gboolean
clash (const Work *work, const CwRowStep *step, const Row *theirs)
{
  g_autoptr (GString) their_row = g_string_new (NULL);
  g_autoptr (GString) my_row = g_string_new (NULL);
  for (guint i = 0; theirs != NULL && i < work->table->schema->n_columns; i++)
    append_cell (their_row, get_cell (work, theirs, i).text);
  for (guint i = 0; step->after != CW_NO_ROW && i < work->edit->cells->schema->n_columns; i++)
    append_cell (my_row, cw_table_get (work->edit->cells, step->after, i));
  if (work->merge->clashes != NULL)
    g_ptr_array_add (work->merge->clashes,
                     g_strdup_printf (_ ("Theirs: %s\nYours: %s"),
                                      theirs != NULL ? their_row->str : _ ("(changed or removed)"),
                                      step->after != CW_NO_ROW ? my_row->str : _ ("(removed)")));
  return work->merge->keep == CW_KEEP_MINE;
}

/* Whether the others have left alone the cells that @step changes, in @row. */
static gboolean
spares_cells (const Work *work, const CwRowStep *step, const Row *row)
{
  for (guint i = 0; i < work->edit->cells->schema->n_columns; i++)
    if (changes_cell (work, step, i) && !has_cell (work, row, step->before, i) &&
        !has_cell (work, row, step->after, i))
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
  gboolean clashes = needs_lost_column (work, step);
  seek (work, step->position);
  Row *row = find_unchanged (work, step);
  if (row == NULL && step->before != CW_NO_ROW)
    {
      row = find_changed (work, step);
      /* The others have done the same. */
      if (deletes ? row == NULL
                  : !clashes && look_up (work, CW_BY_CELLS, step->after)->length >
                                    step->after_peers[CW_BY_CELLS])
        return;
      /* In an edit of several rows, which old row became which new one is only a guess. */
      clashes |=
          deletes || row == NULL || work->edit->steps->len > 1 || !spares_cells (work, step, row);
    }
  if (clashes && !clash (work, step, row))
    return;
  work->cursor = row != NULL ? change_row (work, step, row) : add_row (work, step);
  work->position = step->position;
}

static void
take_steps (Work *work, const CwRowEdit *edit)
{
  const CwSchema *schema = edit->cells->schema;
  g_autofree int *columns = work->columns = g_new (int, schema->n_columns);
  for (guint i = 0; i < schema->n_columns; i++)
    columns[i] = cw_schema_find (work->table->schema, schema->columns[i].name);
  work->edit = edit;
  work->cursor = work->end->next;
  work->position = 0;
  for (CwRowLikeness by = 0; by < CW_N_LIKENESSES; by++)
    renew_index (work, by);
  for (guint i = 0; i < edit->steps->len; i++)
    take_step (work, &g_array_index (edit->steps, CwRowStep, i));
}

/* The result */

static gboolean
keeps_column (const Work *work, guint column)
{
  guint i = 0;
  for (const Row *row = work->end->next; row != work->end; row = row->next, i++)
    if (i == work->table->n_rows ||
        ((row->cells != NULL || row->origin != i) &&
         !cw_text_equal (get_cell (work, row, column).text, cw_table_get (work->table, i, column))))
      return FALSE;
  return i == work->table->n_rows;
}

static CwColumn *
make_column (const Work *work, guint column)
{
  if (keeps_column (work, column))
    return cw_column_ref (work->table->columns[column]);
  CwColumn *made = cw_column_new ();
  for (const Row *row = work->end->next; row != work->end; row = row->next)
    {
      Cell cell = get_cell (work, row, column);
      cw_column_append (made, cell.text, cell.quoted);
    }
  return made;
}

CwTable *
cw_row_edits_apply (GPtrArray *edits, const CwTable *table, const CwMerge *merge)
{
  g_autofree Row *rows = g_new0 (Row, table->n_rows + 1);
  g_autoptr (GPtrArray) owned = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) scratch = g_string_new (NULL);
  Work work = { table, merge, &rows[table->n_rows], owned, .scratch = scratch };
  work.end->prev = work.end->next = work.end;
  for (guint i = 0; i < table->n_rows; i++)
    {
      rows[i].origin = i;
      link_before (work.end, &rows[i]);
    }

  for (guint i = 0; i < edits->len; i++)
    take_steps (&work, edits->pdata[i]);
  for (CwRowLikeness by = 0; by < CW_N_LIKENESSES; by++)
    clear_index (&work.indexes[by]);

  g_autofree CwColumn **columns = g_new (CwColumn *, table->schema->n_columns);
  for (guint i = 0; i < table->schema->n_columns; i++)
    columns[i] = make_column (&work, i);
  for (const Row *row = work.end->next; merge->origins != NULL && row != work.end; row = row->next)
    g_array_append_val (merge->origins, row->origin);
  return cw_table_new (table->schema, columns,
                       columns[0]->n_rows == table->n_rows ? table->lines : NULL);
}
