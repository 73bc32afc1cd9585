#include "match/lookup/cw-row-sets.h"

/* The most rows that one thread keeps in unions, and how many rows each union counts as extra. */
#define MOST_WEIGHT 200000
#define SET_WEIGHT 20

typedef struct
{
  CwRules rules; /* the table's, but for the rows that are tried */
  gpointer indexes[CW_MAX_FINDERS];
} RowSet;

struct _CwRowSets
{
  const CwRules *rules;
  guint n_groups;
  RowSet **sets;   /* by group; NULL where it has no index */
  guint32 *rows;   /* by group, each in the order they are tried */
  guint32 *starts; /* of each group in those */
};

struct _CwUnions
{
  const CwRowSets *sets;
  CwKeySet *numbers; /* from the bytes of some groups to their place in @known */
  GPtrArray *known;  /* (element-type RowSet) */
  gsize weight;
  CwRules rules; /* with notes and marks that nobody reads */
};

static void
row_set_free (RowSet *set)
{
  for (guint f = 0; f < CW_MAX_FINDERS; f++)
    if (set->indexes[f] != NULL)
      set->rules.kind->finders[f]->free (set->indexes[f]);
  g_free (set);
}

/* Returns whether there is now an index. */
static gboolean
index_rows (RowSet *set, GCancellable *cancellable, GError **error)
{
  const CwFinder *const *finders = set->rules.kind->finders;
  gboolean indexed = FALSE;
  for (guint f = 0; f < CW_MAX_FINDERS && finders[f] != NULL && *error == NULL; f++)
    if (finders[f]->compare == NULL)
      indexed |= (set->indexes[f] = finders[f]->build (&set->rules, cancellable, error)) != NULL;
  return indexed;
}

static void
sort_rows (CwRowSets *sets, const CwGroups *groups)
{
  g_autoptr (GArray) claims =
      g_array_sized_new (FALSE, FALSE, sizeof (CwClaim), sets->rules->n_tried);
  g_array_set_size (claims, sets->rules->n_tried);
  for (guint i = 0; i < claims->len; i++)
    g_array_index (claims, CwClaim, i) = (CwClaim){ groups->of_tried[i], sets->rules->tried[i] };
  sets->rows = (guint32 *) cw_sort_claims (claims, groups->n_groups, &sets->starts);
}

CwRowSets *
cw_row_sets_new (CwRules *rules, const CwGroups *groups, gboolean *has, GCancellable *cancellable,
                 GError **error)
{
  CwRowSets *sets = g_new (CwRowSets, 1);
  *sets = (CwRowSets){ rules, groups->n_groups, g_new0 (RowSet *, groups->n_groups) };
  sort_rows (sets, groups);

  GError *failure = NULL;
  g_autofree RowSet *set = NULL;
  for (guint group = 0; group < groups->n_groups && failure == NULL &&
                        !cw_cancelled_at (group, cancellable, &failure);
       group++)
    {
      if (set == NULL)
        *(set = g_new (RowSet, 1)) = (RowSet){ *rules };
      set->rules.groups = NULL;
      set->rules.tried = sets->rows + sets->starts[group];
      set->rules.n_tried = sets->starts[group + 1] - sets->starts[group];
      if (!index_rows (set, cancellable, &failure))
        continue;
      for (guint f = 0; f < CW_MAX_FINDERS; f++)
        has[f] |= set->indexes[f] != NULL;
      sets->sets[group] = g_steal_pointer (&set);
    }
  if (failure == NULL)
    return sets;
  g_propagate_error (error, failure);
  cw_row_sets_free (sets);
  return NULL;
}

void
cw_row_sets_free (CwRowSets *sets)
{
  for (guint group = 0; group < sets->n_groups; group++)
    g_clear_pointer (&sets->sets[group], row_set_free);
  g_free (sets->sets);
  g_free (sets->rows);
  g_free (sets->starts);
  g_free (sets);
}

gconstpointer
cw_row_sets_get_index (const CwRowSets *sets, gint32 group, guint finder)
{
  return group != CW_NONE && sets->sets[group] != NULL ? sets->sets[group]->indexes[finder] : NULL;
}

void
cw_row_sets_append_rows (const CwRowSets *sets, gint32 group, GArray *rows)
{
  if (group != CW_NONE)
    g_array_append_vals (rows, sets->rows + sets->starts[group],
                         sets->starts[group + 1] - sets->starts[group]);
}

static void
union_free (gpointer data)
{
  guint32 *tried = ((RowSet *) data)->rules.tried;
  row_set_free (data);
  g_free (tried);
}

CwUnions *
cw_unions_new (const CwRowSets *sets)
{
  CwUnions *unions = g_new (CwUnions, 1);
  *unions = (CwUnions){ sets, cw_key_set_new (0), g_ptr_array_new_with_free_func (union_free), 0,
                        *sets->rules };
  unions->rules.groups = NULL;
  unions->rules.notes = g_array_new (FALSE, FALSE, sizeof (CwRuleNote));
  unions->rules.can_win = g_new0 (guint8, sets->rules->table->n_rows);
  unions->rules.varies = g_new0 (guint8, sets->rules->table->n_rows);
  return unions;
}

void
cw_unions_free (CwUnions *unions)
{
  cw_key_set_free (unions->numbers);
  g_ptr_array_unref (unions->known);
  g_array_unref (unions->rules.notes);
  g_free (unions->rules.can_win);
  g_free (unions->rules.varies);
  g_free (unions);
}

gboolean
cw_unions_are_full (const CwUnions *unions)
{
  return unions->weight > MOST_WEIGHT;
}

static RowSet *
unite (CwUnions *unions, const gint32 *groups, guint n)
{
  const CwRowSets *sets = unions->sets;
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint g = 0; g < n; g++)
    if (groups[g] >= 0)
      cw_row_sets_append_rows (sets, groups[g], rows);
    else
      g_array_append_vals (rows, &(guint32){ ~groups[g] }, 1);
  g_array_sort_with_data (rows, cw_rules_compare_rows, (gpointer) sets->rules);

  RowSet *set = g_new (RowSet, 1);
  *set = (RowSet){ unions->rules };
  set->rules.n_tried = rows->len;
  set->rules.tried = (guint32 *) g_array_free (rows, FALSE);
  return set;
}

gconstpointer
cw_unions_get_index (CwUnions *unions, const gint32 *groups, guint n, guint finder,
                     GCancellable *cancellable, GError **error)
{
  gint32 *number =
      cw_key_set_add (unions->numbers, (CwText){ (const char *) groups, n * sizeof *groups });
  if (*number != CW_NONE)
    return ((RowSet *) unions->known->pdata[*number])->indexes[finder];

  GError *failure = NULL;
  RowSet *set = unite (unions, groups, n);
  index_rows (set, cancellable, &failure);
  g_array_set_size (unions->rules.notes, 0);
  if (failure != NULL)
    {
      g_propagate_error (error, failure);
      union_free (set);
      return NULL;
    }
  unions->weight += SET_WEIGHT + set->rules.n_tried;
  *number = unions->known->len;
  g_ptr_array_add (unions->known, set);
  return set->indexes[finder];
}
