/* Groups are looked up by a tuple: the mask of which keys are *, then the text of the other
 * keys. */

#include "match/lookup/cw-groups.h"

#include "table/cw-vector.h"

#define NAME_STAR (1U << CW_MAX_KEYS)

/* No text has these bytes. */
#define END_OF_KEY '\xfe'
#define TYPED_KEY '\xff'

typedef CwText KeyColumn[CW_PROBE_SIZE];

/* Tables from East Asia often have full-width digits, which start with this byte. */
#define FULL_WIDTH '\xef'

static inline CwText
narrow_digits (CwText key)
{
  return (CwText){ key.data, cw_text_narrow_digits ((char *) key.data, key.len) };
}

static void
find_units (const CwRules *rules, const CwKeyColumn *key, CwKeyUnits *units)
{
  const CwNotation *notation = &rules->table->schema->notation;
  if (key->type == CW_VALUE_DATE)
    cw_clock_init (&units->clock, rules->table, rules->tried, rules->n_tried, &key->column, 1,
                   notation);
  for (guint i = 0; cw_value_type_is_number (key->type) && i < rules->n_tried; i++)
    {
      CwSpelling spelling;
      CwValue value;
      if (!cw_value_parse_spelled (cw_table_get (rules->table, rules->tried[i], key->column),
                                   key->type, notation, &value, &spelling) ||
          spelling.currency == 0)
        continue;
      units->implied =
          !units->has_currency || units->implied == spelling.currency ? spelling.currency : 0;
      units->has_currency = TRUE;
    }
}

/* Sets @key if @cell is of @type. */
static inline gboolean
make_typed_key (const CwKeyUnits *units, CwValueType type, const CwNotation *notation, CwText cell,
                CwArena *scratch, CwText *key)
{
  CwSpelling spelling;
  CwValue value;
  if (!cw_value_parse_spelled (cell, type, notation, &value, &spelling))
    return FALSE;
  if (units->clock.timed)
    cw_clock_place_cells (&units->clock, &cell, 1, notation, &value);

  char *start = cw_arena_reserve (scratch, 1 + sizeof value + sizeof spelling.currency);
  *start = TYPED_KEY;
  char *end = mempcpy (start + 1, &value, sizeof value);
  if (units->has_currency && spelling.currency != 0 && spelling.currency != units->implied)
    end += g_unichar_to_utf8 (spelling.currency, end);
  *key = cw_arena_commit (scratch, end - start);
  return TRUE;
}

static void
make_keys (const CwGroups *groups, guint k, const CwNotation *notation, const CwText *cells,
           guint n, CwArena *scratch, CwText *keys)
{
  const CwRules *rules = groups->rules;
  CwValueType type = rules->source->keys[k].type;
  if (type == CW_VALUE_TEXT && n > 0)
    {
      cw_arena_keys (scratch, cells, n, rules->key_flags, keys);
      if (memchr (keys->data, FULL_WIDTH, keys[n - 1].data + keys[n - 1].len - keys->data) != NULL)
        for (guint i = 0; i < n; i++)
          keys[i] = narrow_digits (keys[i]);
      return;
    }
  for (guint i = 0; i < n; i++)
    if (!make_typed_key (&groups->units[k], type, notation, cells[i], scratch, &keys[i]))
      {
        keys[i] = narrow_digits (cw_arena_key (scratch, cells[i], rules->key_flags));
        if (keys[i].len != cells[i].len)
          make_typed_key (&groups->units[k], type, notation, keys[i], scratch, &keys[i]);
      }
}

static inline CwText
make_tuple (KeyColumn *keys, guint n_keys, guint i, guint32 mask, CwArena *scratch)
{
  gsize room = sizeof mask;
  for (guint k = 0; k < n_keys; k++)
    room += keys[k][i].len + 1;

  char *tuple = cw_arena_reserve (scratch, room), *out = mempcpy (tuple, &mask, sizeof mask);
  for (guint k = 0; k < n_keys; k++)
    if (!(mask & 1U << k))
      {
        out = cw_vector_copy (out, keys[k][i].data, keys[k][i].len);
        *out++ = END_OF_KEY;
      }
  return cw_arena_commit (scratch, out - tuple);
}

static void
add_rows (CwGroups *groups, guint first, guint n, GHashTable *masks, CwArena *scratch)
{
  const CwRules *rules = groups->rules;
  const CwRuleTable *source = rules->source;
  KeyColumn keys[CW_MAX_KEYS], cells;

  cw_arena_reset (scratch);
  for (guint k = 0; k < source->n_keys; k++)
    {
      for (guint i = 0; i < n; i++)
        cells[i] = cw_table_get (rules->table, rules->tried[first + i], source->keys[k].column);
      make_keys (groups, k, &rules->table->schema->notation, cells, n, scratch, keys[k]);
    }
  for (guint i = 0; i < n; i++)
    {
      guint32 mask =
          source->own_rows != NULL &&
                  g_array_index (source->own_rows, CwOwnRow, rules->tried[first + i]).starred
              ? NAME_STAR
              : 0;
      for (guint k = 0; k < source->n_keys; k++)
        mask |= (guint32) (keys[k][i].len == 1 && keys[k][i].data[0] == '*') << k;

      gint32 *group =
          cw_key_set_add (groups->numbers, make_tuple (keys, source->n_keys, i, mask, scratch));
      if (*group == CW_NONE)
        {
          *group = groups->n_groups++;
          g_hash_table_add (masks, GUINT_TO_POINTER (mask));
        }
      groups->of_tried[first + i] = *group;
    }
}

static int
compare_shapes (gconstpointer a, gconstpointer b)
{
  const CwShape *x = a, *y = b;
  return x->stars != y->stars ? (int) x->stars - (int) y->stars : (int) x->mask - (int) y->mask;
}

static void
list_shapes (CwGroups *groups, GHashTable *masks)
{
  g_autofree gpointer *all = g_hash_table_get_keys_as_array (masks, &groups->n_shapes);
  CwShape *shapes = groups->shapes = g_new (CwShape, groups->n_shapes);
  for (guint s = 0; s < groups->n_shapes; s++)
    shapes[s] =
        (CwShape){ GPOINTER_TO_UINT (all[s]), __builtin_popcount (GPOINTER_TO_UINT (all[s])) };
  qsort (shapes, groups->n_shapes, sizeof *shapes, compare_shapes);
  for (guint s = 0; s < groups->n_shapes; s++)
    shapes[s].ends_tier = s + 1 == groups->n_shapes || shapes[s + 1].stars > shapes[s].stars;
}

CwGroups *
cw_groups_new (const CwRules *rules, GCancellable *cancellable)
{
  if (rules->n_tried == 0 || (rules->source->n_keys == 0 && rules->source->own_rows == NULL))
    return NULL;

  g_autoptr (GHashTable) masks = g_hash_table_new (NULL, NULL);
  g_auto (CwArena) scratch = { 0 };
  CwGroups *groups = g_new (CwGroups, 1);
  *groups = (CwGroups){ rules, .of_tried = g_new (gint32, rules->n_tried),
                        .numbers = cw_key_set_new (0) };

  for (guint k = 0; k < rules->source->n_keys; k++)
    find_units (rules, &rules->source->keys[k], &groups->units[k]);
  for (guint k = 0; k < rules->source->n_keys && !rules->options->literal; k++)
    groups->comparisons[k] = cw_comparisons_new (rules, &rules->source->keys[k]);

  guint done = 0;
  for (; done < rules->n_tried && !cw_cancelled_at (done, cancellable, NULL); done += CW_PROBE_SIZE)
    add_rows (groups, done, MIN (rules->n_tried - done, CW_PROBE_SIZE), masks, &scratch);
  if (done < rules->n_tried || (rules->source->n_keys == 0 && groups->n_groups == 1))
    g_clear_pointer (&groups, cw_groups_free);
  else
    list_shapes (groups, masks);
  return groups;
}

void
cw_groups_free (CwGroups *groups)
{
  for (guint k = 0; k < CW_MAX_KEYS; k++)
    {
      g_clear_pointer (&groups->comparisons[k], cw_comparisons_free);
      cw_clock_clear (&groups->units[k].clock);
    }
  cw_key_set_free (groups->numbers);
  g_free (groups->of_tried);
  g_free (groups->shapes);
  g_free (groups);
}

void
cw_groups_find (const CwGroups *groups, const CwText *const *cells, guint n, CwArena *scratch,
                gint32 *found)
{
  const CwRules *rules = groups->rules;
  guint n_keys = rules->source->n_keys;
  KeyColumn keys[CW_MAX_KEYS], tuples;

  for (guint k = 0; k < n_keys; k++)
    make_keys (groups, k, &rules->data_notation, cells[k], n, scratch, keys[k]);
  for (guint s = 0; s < groups->n_shapes; s++, found += CW_PROBE_SIZE)
    {
      guint32 mask = groups->shapes[s].mask;
      guint n_different = (mask & ~NAME_STAR) + 1 == 1U << n_keys ? MIN (n, 1) : n;
      for (guint i = 0; i < n_different; i++)
        tuples[i] = make_tuple (keys, n_keys, i, mask, scratch);
      cw_key_set_find_all (groups->numbers, tuples, n_different, found);
      for (guint i = n_different; i < n; i++)
        found[i] = found[0];
    }
}
