#include "cw-problem-groups.h"

/* What a setting of a file has to say takes many forms, by the number of lines and by the advice. A
 * path has notes of several kinds. */
static gboolean
is_told_by_place (const CwPlace *place)
{
  return place->field == NULL && place->setting != NULL && !g_str_equal (place->setting, "path");
}

static char *
dup_kind (const GError *problem)
{
  const CwPlace *place = cw_error_get_place (problem);
  guint wording = cw_error_get_wording (problem);
  GString *kind = g_string_new (NULL);
  g_string_printf (kind, "%d %s\n%s\n", problem->code, place->node != NULL ? place->node : "",
                   place->setting != NULL ? place->setting : "");
  if (!is_told_by_place (place) && wording != 0)
    g_string_append_printf (kind, "%u", wording);
  else if (!is_told_by_place (place) && place->rule == 0)
    g_string_append (kind, problem->message);

  /* A fix reaches one field. */
  if (place->n_fixes > 0 && place->field != NULL)
    g_string_append (kind, place->field);
  for (guint i = 0; i < place->n_fixes; i++)
    g_string_append_printf (kind, "\n%s",
                            place->fixes[i].label != NULL ? place->fixes[i].label : "");
  return g_string_free (kind, FALSE);
}

static int
gravest_first (gconstpointer a, gconstpointer b)
{
  const GError *one = (*(GPtrArray *const *) a)->pdata[0],
               *other = (*(GPtrArray *const *) b)->pdata[0];
  return one->code - other->code;
}

GPtrArray *
cw_problems_group (const GPtrArray *problems)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) by_kind = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *kind = dup_kind (problems->pdata[i]);
      GPtrArray *group = g_hash_table_lookup (by_kind, kind);
      if (group == NULL)
        {
          g_ptr_array_add (groups, group = g_ptr_array_new ());
          g_hash_table_insert (by_kind, g_steal_pointer (&kind), group);
        }
      g_ptr_array_add (group, problems->pdata[i]);
    }
  g_ptr_array_sort (groups, gravest_first);
  return groups;
}
