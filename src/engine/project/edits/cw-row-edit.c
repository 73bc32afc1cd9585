#include "project/edits/cw-row-edit.h"

#include "formats/delimited/cw-csv-cell.h"

#define STEP(edit, i) g_array_index ((edit)->steps, CwRowStep, i)

static gboolean
tells_rows_apart (CwUsage usage)
{
  return (usage >= CW_USAGE_VALUE && usage < CW_USAGE_SAME_AS) || usage > CW_USAGE_INFO;
}

GArray *
cw_usages_list_row_keys (const CwUsage *usages, guint n_columns)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < n_columns; i++)
    if (tells_rows_apart (usages[i]))
      g_array_append_val (keys, i);
  return keys->len > 0 ? keys : g_array_append_vals (keys, &(guint){ 0 }, 1);
}

/* An edit on its way. */
typedef struct
{
  CwSchema *schema;
  CwColumn **columns;
  GArray *steps;
} Builder;

static Builder
start (CwSchema *schema)
{
  Builder builder = { schema, g_new (CwColumn *, schema->n_columns),
                      g_array_new (FALSE, FALSE, sizeof (CwRowStep)) };
  for (guint i = 0; i < schema->n_columns; i++)
    builder.columns[i] = cw_column_new ();
  return builder;
}

static CwRowEdit *
finish (Builder *builder, GArray *keys)
{
  CwRowEdit *edit = g_atomic_rc_box_new (CwRowEdit);
  *edit = (CwRowEdit){ cw_table_new (builder->schema, builder->columns, NULL), builder->steps,
                       g_array_ref (keys) };
  g_free (builder->columns);
  if (edit->steps->len == 0)
    g_clear_pointer (&edit, cw_row_edit_unref);
  return edit;
}

/* Returns the row's number among the edit's cells. */
static guint
keep_row (Builder *builder, const CwTable *table, guint row)
{
  if (row >= table->n_rows)
    return CW_NO_ROW;
  for (guint i = 0; i < builder->schema->n_columns; i++)
    cw_column_append (builder->columns[i], cw_table_get (table, row, i),
                      cw_table_is_quoted (table, row, i));
  return builder->columns[0]->n_rows - 1;
}

/* Typed spaces are meant, and only quotes keep them. */
static guint
keep_typed_row (Builder *builder, const CwTable *table, guint row)
{
  guint kept = keep_row (builder, table, row);
  for (guint i = 0; kept != CW_NO_ROW && i < builder->schema->n_columns; i++)
    if (cw_text_is_padded (cw_table_get (table, row, i)))
      builder->columns[i]->ends[kept + 1] |= CW_COLUMN_QUOTED;
  return kept;
}

static void
add_step (Builder *builder, CwRowStep step)
{
  g_array_append_val (builder->steps, step);
}

static gboolean
same_rows (const CwTable *a, guint a_row, const CwTable *b, guint b_row)
{
  for (guint i = 0; i < a->schema->n_columns; i++)
    if (!cw_text_equal (cw_table_get (a, a_row, i), cw_table_get (b, b_row, i)))
      return FALSE;
  return TRUE;
}

/* Of two rows with the same text, the one that goes should be the one that the user chose. */
static gboolean
same_spelling (const CwTable *a, guint a_row, const CwTable *b, guint b_row)
{
  for (guint i = 0; i < a->schema->n_columns; i++)
    if (cw_table_is_quoted (a, a_row, i) != cw_table_is_quoted (b, b_row, i))
      return FALSE;
  return same_rows (a, a_row, b, b_row);
}

static gboolean
is_blank (const CwTable *table, guint row)
{
  for (guint i = 0; i < table->schema->n_columns; i++)
    if (!cw_text_is_blank (cw_table_get (table, row, i)))
      return FALSE;
  return TRUE;
}

/* Rows count as alike where their hashes are equal, so that none has to be copied. */
typedef struct
{
  guint64 hash;
  guint n_rows;
} Peers;

static guint64
hash_row (const CwTable *table, guint row, GArray *keys, CwRowLikeness by)
{
  guint64 hash = 0;
  for (guint i = 0; i < (by == CW_BY_KEYS ? keys->len : table->schema->n_columns); i++)
    {
      guint column = by == CW_BY_KEYS ? g_array_index (keys, guint, i) : i;
      hash = cw_hash_mix (hash ^ cw_text_hash (cw_table_get (table, row, column)),
                          0xd6e8feb86659fd93U);
    }
  return hash;
}

static void
count_peers (CwRowEdit *edit, const CwTable *before, CwRowLikeness by)
{
  g_autoptr (GHashTable) all = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autofree Peers **of_row = g_new (Peers *, edit->cells->n_rows);
  for (guint row = 0; row < edit->cells->n_rows; row++)
    {
      Peers peers = { hash_row (edit->cells, row, edit->keys, by) };
      if ((of_row[row] = g_hash_table_lookup (all, &peers)) == NULL)
        g_hash_table_add (all, of_row[row] = g_memdup2 (&peers, sizeof peers));
    }
  for (guint row = 0; row < before->n_rows; row++)
    {
      Peers *peers = g_hash_table_lookup (all, &(Peers){ hash_row (before, row, edit->keys, by) });
      if (peers != NULL)
        peers->n_rows++;
    }
  for (guint i = 0; i < edit->steps->len; i++)
    {
      CwRowStep *step = &STEP (edit, i);
      if (step->before != CW_NO_ROW)
        step->before_peers[by] = --of_row[step->before]->n_rows;
      if (step->after != CW_NO_ROW)
        step->after_peers[by] = of_row[step->after]->n_rows++;
    }
}

CwRowEdit *
cw_row_edit_new (const CwTable *before, const CwTable *after, GArray *keys)
{
  guint old_end = before->n_rows, new_end = after->n_rows, old = 0;
  while (old < MIN (old_end, new_end) && same_spelling (before, old, after, old))
    old++;
  while (old < MIN (old_end, new_end) && same_spelling (before, old_end - 1, after, new_end - 1))
    old_end--, new_end--;

  Builder builder = start (before->schema);
  for (guint row = old, position = old; old < old_end || row < new_end;)
    {
      gboolean paired = old < old_end && row < new_end;
      if (paired && same_rows (before, old, after, row))
        {
          old++, row++, position++;
          continue;
        }
      guint gone = old < old_end ? old++ : CW_NO_ROW;
      guint come = gone == CW_NO_ROW || old_end - old < new_end - row ? row++ : CW_NO_ROW;
      if (come != CW_NO_ROW && is_blank (after, come))
        come = CW_NO_ROW;
      if (gone == CW_NO_ROW && come == CW_NO_ROW)
        continue;
      CwRowStep step = { position };
      step.before = keep_row (&builder, before, gone);
      step.after = keep_typed_row (&builder, after, come);
      step.next = keep_row (&builder, before, old);
      add_step (&builder, step);
      position += come != CW_NO_ROW;
    }
  CwRowEdit *edit = finish (&builder, keys);
  for (CwRowLikeness by = 0; edit != NULL && by < CW_N_LIKENESSES; by++)
    count_peers (edit, before, by);
  return edit;
}

CwRowEdit *
cw_row_edit_ref (CwRowEdit *edit)
{
  return g_atomic_rc_box_acquire (edit);
}

static void
edit_clear (gpointer data)
{
  CwRowEdit *edit = data;
  cw_table_unref (edit->cells);
  g_array_unref (edit->steps);
  g_array_unref (edit->keys);
}

void
cw_row_edit_unref (CwRowEdit *edit)
{
  g_atomic_rc_box_release_full (edit, edit_clear);
}

CwRowEdit *
cw_row_edit_invert (const CwRowEdit *edit)
{
  CwRowEdit *inverse = g_atomic_rc_box_new (CwRowEdit);
  *inverse = (CwRowEdit){ cw_table_ref (edit->cells), g_array_copy (edit->steps),
                          g_array_ref (edit->keys) };
  for (guint i = 0; i < edit->steps->len; i++)
    {
      CwRowStep step = STEP (edit, edit->steps->len - 1 - i);
      STEP (inverse, i) = (CwRowStep){ step.position, step.after, step.before, step.next };
      memcpy (STEP (inverse, i).before_peers, step.after_peers, sizeof step.after_peers);
      memcpy (STEP (inverse, i).after_peers, step.before_peers, sizeof step.before_peers);
    }
  return inverse;
}

static gboolean
same_columns (const CwSchema *a, const CwSchema *b)
{
  gboolean same = a->n_columns == b->n_columns;
  for (guint i = 0; same && i < a->n_columns; i++)
    same = g_str_equal (a->columns[i].name, b->columns[i].name);
  return same;
}

guint
cw_table_find_row (const CwTable *table, const CwTable *other, guint row)
{
  guint found = CW_NO_ROW, n = same_columns (table->schema, other->schema) ? table->n_rows : 0;
  for (guint i = 0; i < n; i++)
    if (same_rows (table, i, other, row) && ABS ((gint64) i - row) < ABS ((gint64) found - row))
      found = i;
  return found;
}

gboolean
cw_row_edit_join (const CwRowEdit *first, const CwRowEdit *second, CwRowEdit **joined)
{
  CwRowStep a = STEP (first, 0), b = STEP (second, 0);
  if (first->steps->len > 1 || second->steps->len > 1 || a.position != b.position ||
      a.after == CW_NO_ROW || b.before == CW_NO_ROW ||
      !same_columns (first->cells->schema, second->cells->schema) ||
      !same_rows (first->cells, a.after, second->cells, b.before))
    return FALSE;

  Builder builder = start (first->cells->schema);
  CwRowStep step = a;
  memcpy (step.after_peers, b.after_peers, sizeof b.after_peers);
  step.before = keep_row (&builder, first->cells, a.before);
  step.after = keep_row (&builder, second->cells, b.after);
  step.next = keep_row (&builder, second->cells, b.next);
  if (a.before == CW_NO_ROW || b.after == CW_NO_ROW
          ? a.before != b.after
          : !same_rows (first->cells, a.before, second->cells, b.after))
    add_step (&builder, step);
  *joined = finish (&builder, first->keys);
  return TRUE;
}

GVariant *
cw_row_edit_to_variant (const CwRowEdit *edit)
{
  const CwTable *table = edit->cells;
  GVariantBuilder names = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("as"));
  GVariantBuilder cells = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(bs)"));
  for (guint i = 0; i < table->schema->n_columns; i++)
    {
      g_variant_builder_add (&names, "s", table->schema->columns[i].name);
      for (guint row = 0; row < table->n_rows; row++)
        g_variant_builder_add (
            &cells, "(b@s)", cw_table_is_quoted (table, row, i),
            g_variant_new_take_string (cw_text_dup (cw_table_get (table, row, i))));
    }
  return g_variant_new ("(asa(bs)@*@*)", &names, &cells,
                        g_variant_new_fixed_array (G_VARIANT_TYPE (CW_ROW_STEP_FORMAT),
                                                   edit->steps->data, edit->steps->len,
                                                   sizeof (CwRowStep)),
                        g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, edit->keys->data,
                                                   edit->keys->len, sizeof (guint)));
}

static gboolean
is_row (guint row, gsize n_rows)
{
  return row < n_rows || row == CW_NO_ROW;
}

CwRowEdit *
cw_row_edit_from_variant (GVariant *variant)
{
  g_autofree const char **names = NULL;
  g_autoptr (GVariantIter) cells = NULL;
  g_autoptr (GVariant) steps = NULL;
  g_autoptr (GVariantIter) key_list = NULL;
  gboolean quoted, sound = TRUE;
  g_variant_get (variant, "(^a&sa(bs)@*au)", &names, &cells, &steps, &key_list);
  if (names[0] == NULL)
    return NULL;

  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  for (const char **name = names; *name != NULL; name++)
    cw_schema_add (schema, *name, NULL, CW_VALUE_TEXT);
  gsize n_rows = g_variant_iter_n_children (cells) / schema->n_columns;
  Builder builder = start (schema);
  const char *text;
  for (gsize i = 0;
       i < n_rows * schema->n_columns && g_variant_iter_next (cells, "(b&s)", &quoted, &text); i++)
    cw_column_append (builder.columns[i / n_rows], cw_text (text), quoted);

  gsize n_steps = 0;
  const CwRowStep *step = g_variant_get_fixed_array (steps, &n_steps, sizeof (CwRowStep));
  for (; n_steps-- > 0; add_step (&builder, *step++))
    sound &= is_row (step->before, n_rows) && is_row (step->after, n_rows) &&
             is_row (step->next, n_rows) && step->before != step->after;
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint key; g_variant_iter_next (key_list, "u", &key); g_array_append_val (keys, key))
    sound &= key < schema->n_columns;
  if (!sound)
    g_array_set_size (builder.steps, 0);
  return finish (&builder, keys);
}
