#include "match/value/cw-exact.h"

#include "match/cw-match-kind.h"
#include "match/value/cw-exact-index.h"

static inline gint32
row_of_entry (const CwExact *exact, gint32 entry, guint32 day)
{
  if (entry == CW_NONE)
    return CW_NONE;
  return exact->timelines != NULL ? cw_timelines_find (exact->timelines, entry, day)
                                  : g_array_index (exact->holders, gint32, entry);
}

static inline const gint32 *
get_group (const CwProbe *probe, guint i)
{
  return probe->groups != NULL ? probe->groups + i : NULL;
}

/* The key's number for the very text of cell @i. */
static gint32
find_text (const CwExact *exact, const CwProbe *probe, guint i)
{
  CwText key = exact->scale == NULL
                   ? probe->keys[i]
                   : cw_arena_key (probe->scratch, probe->cells[i], exact->rules->key_flags);
  return cw_key_set_find (exact->keys,
                          cw_exact_make_key (exact, key, get_group (probe, i), probe->scratch));
}

/* Writes the place of the last point at or below each value. */
static void
locate (const CwExact *exact, const CwProbe *probe, guint32 *slots)
{
  if (probe->groups == NULL)
    {
      cw_scale_locate_values (exact->scale, probe->values, probe->n, slots);
      return;
    }
  for (guint i = 0; i < probe->n; i++)
    {
      const guint32 *starts = exact->group_starts + 1 + probe->groups[i];
      guint32 at = starts[0];
      for (guint32 width = starts[1] - 1 - at; width > 1; width -= width / 2)
        at += exact->points[at + width / 2] <= probe->values[i] ? width / 2 : 0;
      slots[i] = at;
    }
}

/* A value reaches from the precision below it up to, and not including, the precision above it.
 * With none it reaches itself, which is one step of a CwValue. */
static void
find_nearest (const CwExact *exact, const CwProbe *probe, const guint32 *slots, gint32 *rows)
{
  const CwValue *points = exact->points;
  const gint32 *holders = &g_array_index (exact->holders, gint32, exact->first_point_entry);
  const CwValue reach_down = exact->precision, reach_up = MAX (exact->precision, 1);

  for (guint i = 0; i < probe->n; i++)
    {
      CwValue below = probe->values[i] - points[slots[i]];
      CwValue above = points[slots[i] + 1] - probe->values[i];
      gint32 reached = (below < reach_up) | (above <= reach_down);
      rows[i] = holders[slots[i] + (above <= below)] | (reached - 1);
    }
}

/* Steps outwards from the cell, nearest value first, to the entry of one that has a row in force.
 */
static gint32
find_nearest_entry (const CwExact *exact, CwValue value, guint slot, guint32 day)
{
  for (guint lower = slot, upper = slot + 1;;)
    {
      CwValue below = value - exact->points[lower], above = exact->points[upper] - value;
      if (below >= MAX (exact->precision, 1) && above > exact->precision)
        return CW_NONE;
      gint32 entry = exact->first_point_entry + (above <= below ? upper++ : lower--);
      if (row_of_entry (exact, entry, day) != CW_NONE)
        return entry;
    }
}

static inline gboolean
may_be_text (const CwExact *exact, const CwProbe *probe, guint i)
{
  return exact->scale == NULL || probe->forms[i] != CW_CELL_VALUE || exact->keys_read_as_values;
}

static inline gint32
row_of_key (const CwExact *exact, gint32 number, guint32 day)
{
  return number < CW_NONE ? row_of_entry (exact, CW_ENTRY_NUMBER (number), day) : number;
}

static void
find_typed (const CwExact *exact, const CwProbe *probe, gint32 *rows)
{
  guint32 slots[CW_PROBE_SIZE];
  locate (exact, probe, slots);
  if (exact->timelines == NULL)
    find_nearest (exact, probe, slots, rows);
  else
    for (guint i = 0; i < probe->n; i++)
      rows[i] = row_of_entry (
          exact, find_nearest_entry (exact, probe->values[i], slots[i], probe->days[i]),
          probe->days[i]);
  if (probe->all_values && !exact->keys_read_as_values)
    return;

  for (guint i = 0; i < probe->n; i++)
    if (may_be_text (exact, probe, i))
      {
        gint32 row = row_of_key (exact, find_text (exact, probe, i), probe->days[i]);
        if (row != CW_NONE || probe->forms[i] != CW_CELL_VALUE)
          rows[i] = row;
      }
}

/* The index for cell @i, where its currency or its time of day needs one of its own. In that case
 * @cell becomes the probe of just that cell, and may point to @position. */
static const CwExact *
choose_variant (const CwExact *exact, const CwProbe *probe, guint i, CwProbe *cell,
                CwValue *position)
{
  gunichar sign = probe->spellings != NULL ? probe->spellings[i].currency : 0;
  if (exact->timed == NULL && (exact->by_currency == NULL || sign == 0))
    return NULL;
  *cell = cw_probe_slice (probe, i, 1);
  if (exact->timed != NULL)
    {
      gint32 row;
      cw_clock_place_cells (&exact->rules->clock, cell->cells, 1, &exact->rules->data_notation,
                            position);
      cell->values = position;
      find_typed (exact->timed, cell, &row);
      return row != CW_NONE ? exact->timed : NULL;
    }

  const CwExact *const *own = (const CwExact *const *) exact->by_currency->pdata;
  for (guint left = exact->by_currency->len; left > 1 && (*own)->currency != sign; left--)
    own++;
  return *own;
}

static void
find_in_variants (const CwExact *exact, const CwProbe *probe, gint32 *rows)
{
  for (guint i = 0; i < probe->n; i++)
    {
      CwProbe cell;
      CwValue position;
      const CwExact *variant = choose_variant (exact, probe, i, &cell, &position);
      if (variant != NULL)
        find_typed (variant, &cell, rows + i);
    }
}

/* Making a key costs time, so do it only for the cells that can still match. */
static void
find_remade (const CwExact *exact, const CwProbe *probe, CwFinding *finding)
{
  CwText keys[CW_PROBE_SIZE];
  gint32 numbers[CW_PROBE_SIZE];
  guint8 wanted[CW_PROBE_SIZE];
  guint n = 0;

  for (guint i = 0; i < probe->n; i++)
    {
      finding->rows[i] = CW_NONE;
      wanted[n] = i;
      n += (finding->taken[i] == CW_NONE) & (probe->groups == NULL || probe->groups[i] != CW_NONE);
    }
  if (n == 0)
    return;
  for (guint k = 0; k < n; k++)
    keys[k] = cw_exact_make_key (exact, probe->keys[wanted[k]], get_group (probe, wanted[k]),
                                 probe->scratch);
  cw_key_set_find_all (exact->keys, keys, n, numbers);
  for (guint k = 0; k < n; k++)
    finding->rows[wanted[k]] = row_of_key (exact, numbers[k], probe->days[wanted[k]]);
}

static void
find (gconstpointer index, gpointer state, const CwProbe *probe, CwFinding *finding)
{
  const CwExact *exact = index;
  gint32 *rows = finding->rows;
  if (exact->scale != NULL)
    find_typed (exact, probe, rows);
  else if (exact->loose != 0 || probe->groups != NULL)
    find_remade (exact, probe, finding);
  else
    {
      cw_key_set_find_all (exact->keys, probe->keys, probe->n, rows);
      for (guint i = 0; exact->has_entries && i < probe->n; i++)
        rows[i] = row_of_key (exact, rows[i], probe->days[i]);
    }
  if (exact->timed != NULL || exact->by_currency != NULL)
    find_in_variants (exact, probe, rows);
}

static void
list_fits (gconstpointer index, gpointer state, const CwProbe *probe, CwFinding *finding,
           GArray *fits)
{
  CwProbe cell;
  CwValue position;
  const CwExact *exact = choose_variant (index, probe, 0, &cell, &position);
  probe = exact != NULL ? &cell : probe;
  exact = exact != NULL ? exact : index;

  guint32 day = probe->days[0], slot;
  gint32 number = may_be_text (exact, probe, 0) ? find_text (exact, probe, 0) : CW_NONE;
  if (number >= 0)
    {
      g_array_append_vals (fits, &(CwFit){ number }, 1);
      return;
    }

  gint32 entry = number != CW_NONE ? CW_ENTRY_NUMBER (number) : CW_NONE;
  if (exact->scale != NULL && probe->forms[0] == CW_CELL_VALUE &&
      row_of_entry (exact, entry, day) == CW_NONE)
    {
      locate (exact, probe, &slot);
      entry = find_nearest_entry (exact, probe->values[0], slot, day);
    }
  if (entry == CW_NONE)
    return;
  for (guint k = exact->member_starts[entry]; k < exact->member_starts[entry + 1]; k++)
    if (cw_rules_in_force (exact->rules, exact->members[k], day))
      g_array_append_vals (fits, &(CwFit){ exact->members[k] }, 1);
}

/* How far the row's nearest value is from cell @i, on a scale where the very text comes first and,
 * of two equally near values, the higher. */
static CwValue
measure (const CwExact *exact, const CwProbe *probe, guint i, gint32 row)
{
  const CwRules *rules = exact->rules;
  const CwNotation *notation = &rules->table->schema->notation;
  const CwColumnList *columns = &rules->columns[CW_USAGE_VALUE];
  CwText key = cw_arena_key (probe->scratch, probe->cells[i], rules->key_flags);
  CwValue least = -1, own;

  for (guint c = 0; c < columns->n; c++)
    {
      CwText cell = cw_table_get (rules->table, row, columns->numbers[c]);
      if (!cw_value_parse_plain (cell, rules->type, notation, &own) &&
          cw_text_equal (cw_arena_key (probe->scratch, cell, rules->key_flags), key))
        return -1;
      if (!cw_value_parse (cell, rules->type, notation, &own))
        continue;
      CwValue distance = 2 * ABS (own - probe->values[i]) + (own < probe->values[i]);
      least = least < 0 ? distance : MIN (least, distance);
    }
  return least;
}

static int
compare (gconstpointer index, const CwProbe *probe, guint i, gint32 row, gint32 other)
{
  const CwExact *exact = index;
  if (exact->scale == NULL || probe->forms[i] != CW_CELL_VALUE)
    return 0;
  CwValue own = measure (exact, probe, i, row), others = measure (exact, probe, i, other);
  return (own > others) - (own < others);
}

static gpointer
build_exact (CwRules *rules, GCancellable *cancellable, GError **error)
{
  return cw_exact_new (rules, 0, cancellable, error);
}

static gpointer
build_loose (CwRules *rules, GCancellable *cancellable, GError **error)
{
  CwSameness loose = cw_match_get_sameness (rules->options, rules->type) & CW_SAME_LOOSE;
  return loose != 0 ? cw_exact_new (rules, loose, cancellable, error) : NULL;
}

const CwFinder cw_exact_finder = {
  .reads_keys = TRUE,
  .build = build_exact,
  .free = cw_exact_free,
  .find = find,
  .list_fits = list_fits,
  .explain = cw_exact_explain,
  .compare = compare,
};

const CwFinder cw_loose_finder = {
  .reads_keys = TRUE,
  .is_loose = TRUE,
  .build = build_loose,
  .free = cw_exact_free,
  .find = find,
  .list_fits = list_fits,
  .explain = cw_loose_explain,
  .compare = compare,
};
