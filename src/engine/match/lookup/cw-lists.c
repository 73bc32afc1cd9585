/* The items of lists go through the recoder as if they were cells, a batch at a time however long a
 * list is, and each cell is put together again as its items come out. */

#include "match/lookup/cw-lists.h"

#include "cw-limits.h"
#include "table/cw-tidy.h"

#define BATCH CW_PROBE_SIZE

typedef CwText Column[BATCH];

typedef struct
{
  CwListItem item;
  guint row;
  gboolean is_cell; /* it is all of an empty cell, which is no list */
} Piece;

struct _CwListState
{
  Piece pieces[BATCH];
  guint n_pieces;

  /* Those that are recoded. */
  CwRecoding batch;
  Column cells, days, results;
  gint32 rules[BATCH];
  guint n_infos;
  Column *columns; /* the keys, then the info */
  CwText **column_starts;

  /* The cell being put together. */
  GString *value, **infos;
  guint n_kept, n_recoded;
  gint32 rule, cause;
  gboolean changed;
  gboolean tidies_gaps; /* never where that would alter the separator itself */
  gboolean tidied;
};

static CwListState *
list_state_new (const CwRecoder *recoder)
{
  CwListState *list = g_new0 (CwListState, 1);
  list->n_infos = cw_recoder_get_info_columns (recoder)->n;
  guint n_columns = recoder->n_keys + list->n_infos;
  list->columns = g_new (Column, n_columns);
  list->column_starts = g_new (CwText *, n_columns + 1);
  for (guint c = 0; c < n_columns; c++)
    list->column_starts[c] = list->columns[c];
  g_auto (CwArena) scratch = { 0 };
  list->tidies_gaps =
      recoder->tidy_spaces &&
      cw_text_equal (cw_text_tidy_spaces (recoder->separator, FALSE, &scratch), recoder->separator);
  list->value = g_string_new (NULL);
  list->infos = g_new (GString *, list->n_infos);
  for (guint c = 0; c < list->n_infos; c++)
    list->infos[c] = g_string_new (NULL);
  return list;
}

void
cw_list_state_free (CwListState *list)
{
  for (guint c = 0; c < list->n_infos; c++)
    g_string_free (list->infos[c], TRUE);
  g_string_free (list->value, TRUE);
  g_free (list->infos);
  g_free (list->columns);
  g_free (list->column_starts);
  g_free (list);
}

static inline gboolean
is_recoded (const Piece *piece)
{
  return piece->is_cell || piece->item.text.len > 0;
}

static void
add_piece (const CwRecoder *recoder, CwListState *list, const CwRecoding *recoding, Piece piece)
{
  list->pieces[list->n_pieces++] = piece;
  if (!is_recoded (&piece))
    return;
  guint i = list->batch.n++;
  list->cells[i] = piece.item.text;
  if (recoder->needs_days)
    list->days[i] = recoding->days[piece.row];
  for (guint k = 0; recoding->keys != NULL && k < recoder->n_keys; k++)
    list->columns[k][i] = recoding->keys[k][piece.row];
}

static inline void
append (GString *string, CwText text)
{
  g_string_append_len (string, text.data, text.len);
}

static void
start_cell (CwListState *list)
{
  g_string_truncate (list->value, 0);
  for (guint c = 0; c < list->n_infos; c++)
    g_string_truncate (list->infos[c], 0);
  list->n_kept = list->n_recoded = 0;
  list->rule = list->cause = CW_RULE_KEPT_EMPTY;
  list->changed = list->tidied = FALSE;
}

/* The space at either end of the cell, or a separator with the space round it. */
static void
append_gap (CwListState *list, CwText gap, gboolean at_end, CwArena *arena)
{
  CwText kept = list->tidies_gaps ? cw_text_tidy_spaces (gap, at_end, arena) : gap;
  list->tidied |= kept.data != gap.data;
  append (list->value, kept);
}

/* The cell's rule is its first item's, unless some item has none. */
static void
count_item (CwListState *list, CwRecoding *recoding, guint row, guint i)
{
  gint32 rule = list->rules[i];
  gboolean decides = list->n_recoded == 0 || (rule < 0 && list->rule >= 0);
  gint32 hit = decides ? list->rule : rule;
  if (hit >= 0)
    g_array_append_val (recoding->more_hits, hit);
  if (decides)
    list->rule = rule;
  if (!list->changed)
    list->cause = rule;
  list->changed |= !cw_text_equal (list->results[i], list->cells[i]);

  CwMiss miss = { row, list->cells[i] };
  if (rule < 0 && rule != CW_RULE_KEPT_EMPTY && recoding->misses != NULL)
    g_array_append_val (recoding->misses, miss);
}

/* Returns FALSE where the result grows too long. */
static gboolean
append_piece (const CwRecoder *recoder, CwListState *list, CwRecoding *recoding, const Piece *piece,
              guint i)
{
  const CwListItem *item = &piece->item;
  CwText result = is_recoded (piece) ? list->results[i] : item->text;
  gboolean is_spare_space =
      list->tidies_gaps && !is_recoded (piece) && cw_text_equal (recoder->separator, cw_text (" "));
  /* A blank item that tidying has emptied keeps its place, as an empty one does. */
  gboolean is_tidied = recoder->tidy_spaces && is_recoded (piece) && list->rules[i] < 0;
  gboolean emptied = (result.len == 0 && item->text.len > 0 && !is_tidied) || is_spare_space;
  gboolean fits = TRUE;
  list->tidied |= is_spare_space;

  /* An emptied item takes the gap before it or, with nothing kept before, the one after. */
  if (item->is_first || (!emptied && list->n_kept > 0))
    append_gap (list, item->gap, item->is_first, recoding->arena);
  append (list->value, result);
  list->n_kept += !emptied;
  if (!is_recoded (piece))
    return TRUE;

  count_item (list, recoding, piece->row, i);
  for (guint c = 0; recoding->infos != NULL && c < list->n_infos; c++)
    {
      append (list->infos[c], list->n_recoded > 0 ? recoder->separator : cw_no_text ());
      append (list->infos[c], list->batch.infos[c][i]);
      fits &= list->infos[c]->len <= CW_MAX_CELL_BYTES;
    }
  list->n_recoded++;
  return fits && list->value->len <= CW_MAX_CELL_BYTES;
}

static void
finish_cell (CwListState *list, CwRecoding *recoding, const Piece *last)
{
  guint row = last->row;
  CwText cell = recoding->cells[row];
  const char *rest = last->item.text.data + last->item.text.len;

  append_gap (list, (CwText){ rest, cell.data + cell.len - rest }, TRUE, recoding->arena);
  recoding->values[row] =
      !list->changed && !list->tidied
          ? cell
          : cw_arena_copy (recoding->arena,
                           (CwText){ list->value->str, list->n_kept > 0 ? list->value->len : 0 });
  recoding->rules[row] = list->rule;
  if (recoding->causes != NULL)
    recoding->causes[row] = list->tidied && !list->changed ? CW_RULE_OTHER : list->cause;
  for (guint c = 0; recoding->infos != NULL && c < list->n_infos; c++)
    recoding->infos[c][row] =
        cw_arena_copy (recoding->arena, (CwText){ list->infos[c]->str, list->infos[c]->len });
}

static gboolean
flush (CwRecoderState *state, CwRecoding *recoding, GCancellable *cancellable, GError **error)
{
  CwListState *list = state->list;
  GError *failure = NULL;
  guint n_done = cw_recoder_run_whole (state, &list->batch, cancellable, &failure)
                     ? list->batch.n
                     : list->batch.failed_at;

  for (guint p = 0, i = 0; p < list->n_pieces; i += is_recoded (&list->pieces[p++]))
    {
      const Piece *piece = &list->pieces[p];
      recoding->failed_at = piece->row;
      if (i == n_done && is_recoded (piece))
        break;
      if (piece->item.is_first)
        start_cell (list);
      if (!append_piece (state->recoder, list, recoding, piece, i))
        {
          g_clear_error (&failure);
          return cw_fail_too_long (error);
        }
      if (piece->item.is_last)
        finish_cell (list, recoding, piece);
    }
  list->n_pieces = list->batch.n = 0;
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

gboolean
cw_lists_run (CwRecoderState *state, CwRecoding *recoding, GCancellable *cancellable,
              GError **error)
{
  const CwRecoder *recoder = state->recoder;
  if (state->list == NULL)
    state->list = list_state_new (recoder);

  CwListState *list = state->list;
  list->n_pieces = 0;
  list->batch = *recoding;
  list->batch.n = 0;
  list->batch.cells = list->cells;
  list->batch.days = list->days;
  list->batch.values = list->results;
  list->batch.rules = list->rules;
  list->batch.keys = recoding->keys != NULL ? (const CwText *const *) list->column_starts : NULL;
  list->batch.infos = recoding->infos != NULL ? list->column_starts + recoder->n_keys : NULL;

  for (guint row = 0; row < recoding->n; row++)
    {
      CwText cell = recoding->cells[row];
      gboolean is_cell = cw_text_is_null (cell, recoder->reader.trim);
      for (CwListCursor cursor = cw_list_cursor (cell); !cursor.done; cursor.done |= is_cell)
        {
          CwListItem item =
              is_cell ? (CwListItem){ cw_no_text (), cell, TRUE, TRUE }
                      : cw_list_cursor_next (&cursor, recoder->separator, recoder->reader.trim);
          add_piece (recoder, list, recoding, (Piece){ item, row, is_cell });
          if (list->n_pieces == BATCH && !flush (state, recoding, cancellable, error))
            return FALSE;
        }
    }
  return flush (state, recoding, cancellable, error);
}
