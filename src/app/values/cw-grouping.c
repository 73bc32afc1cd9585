#include "config.h"

#include "values/cw-grouping.h"

#include "widgets/cw-row-filter.h"

#define MOST_SPELLINGS_OFFERED 50

CwGrouping *
cw_grouping_new (CwValueList *list, CwMonitor *monitor, GError **error)
{
  CwValueGroups *groups = cw_value_list_find_groups (list, monitor, error);
  if (groups == NULL)
    return NULL;

  CwGrouping *grouping = g_atomic_rc_box_new (CwGrouping);
  *grouping = (CwGrouping){ cw_value_list_ref (list),   groups,
                            g_new0 (guint8, groups->n), g_new0 (guint8, groups->n),
                            g_new0 (char *, groups->n), g_new0 (guint8, list->n),
                            g_new0 (guint8, list->n),   cw_value_list_dup_matched_rows (list) };
  return grouping;
}

CwGrouping *
cw_grouping_ref (CwGrouping *grouping)
{
  return g_atomic_rc_box_acquire (grouping);
}

static void
grouping_clear (gpointer data)
{
  CwGrouping *grouping = data;

  for (guint i = 0; i < grouping->groups->n; i++)
    g_free (grouping->names[i]);
  g_free (grouping->names);
  g_free (grouping->states);
  g_free (grouping->skipped);
  g_free (grouping->unticked);
  g_free (grouping->refused);
  g_free (grouping->matched);
  cw_value_groups_free (grouping->groups);
  cw_value_list_unref (grouping->list);
}

void
cw_grouping_unref (CwGrouping *grouping)
{
  g_atomic_rc_box_release_full (grouping, grouping_clear);
}

gboolean
cw_grouping_is_namesake (const CwGrouping *grouping, const CwValueGroup *group,
                         CwGroupMember member)
{
  g_autofree char *spelling = cw_text_dup (grouping->list->values[member.value].value);
  g_autofree char *name = cw_text_dup (group->name);
  g_autofree char *spelling_key = cw_search_key (spelling);
  g_autofree char *name_key = cw_search_key (name);

  return g_str_equal (spelling_key, name_key);
}

static gboolean
is_matched (const CwGrouping *grouping, CwGroupMember member)
{
  return grouping->matched[grouping->list->outcomes[member.value].row];
}

gboolean
cw_grouping_is_pending (const CwGrouping *grouping, CwGroupMember member)
{
  return !is_matched (grouping, member) && !grouping->refused[member.value];
}

static gboolean
is_ticked (const CwGrouping *grouping, CwGroupMember member)
{
  return cw_grouping_is_pending (grouping, member) && !grouping->unticked[member.value];
}

CwGroupTally
cw_grouping_tally (const CwGrouping *grouping, guint group)
{
  const CwValueGroup *of = &grouping->groups->groups[group];
  CwGroupTally tally = { .in_use = of->earlier };

  for (guint i = 0; i < of->n_members; i++)
    {
      tally.in_use |= is_matched (grouping, of->members[i]);
      if (!is_ticked (grouping, of->members[i]))
        continue;
      tally.n_ticked++;
      tally.n_sure += of->members[i].sure;
      tally.n_rows += grouping->list->values[of->members[i].value].count;
    }
  return tally;
}

/* Returns: how many members of @group are refused in @later */
static guint
follow_refusals (CwGrouping *grouping, const CwValueGroup *group, const CwValueList *later,
                 gboolean *any_back)
{
  gboolean any = cw_value_list_has_refusals (later, group->name);
  guint n = 0;

  for (guint i = 0; i < group->n_members; i++)
    {
      guint value = group->members[i].value;
      gboolean refused =
          any && cw_value_list_is_refused (later, grouping->list->values[value].value, group->name);

      *any_back |= grouping->refused[value] && !refused;
      grouping->refused[value] = refused;
      n += refused;
    }
  return n;
}

int
cw_grouping_follow (CwGrouping *grouping, const CwValueList *later)
{
  g_autofree guint8 *before = grouping->matched;
  int reopened = -1;

  grouping->matched = cw_value_list_dup_matched_rows (later);
  for (guint i = 0; i < grouping->groups->n; i++)
    {
      const CwValueGroup *group = &grouping->groups->groups[i];
      gboolean any_matched = FALSE, any_ticked = FALSE, any_back = FALSE;
      guint n_refused = follow_refusals (grouping, group, later, &any_back);
      gboolean dissolved = n_refused > 0 && group->n_members - n_refused + group->earlier < 2;

      for (guint j = 0; j < group->n_members; j++)
        {
          guint row = grouping->list->outcomes[group->members[j].value].row;
          any_matched |= grouping->matched[row];
          any_back |= before[row] && !grouping->matched[row];
          any_ticked |= is_ticked (grouping, group->members[j]);
        }
      if (any_back && reopened < 0)
        reopened = i;
      if ((any_matched && !any_ticked) || dissolved)
        grouping->states[i] = CW_GROUP_SETTLED;
      else if (any_back || grouping->states[i] == CW_GROUP_SETTLED)
        grouping->states[i] = CW_GROUP_OPEN;
    }
  return reopened;
}

guint8 *
cw_grouping_search (const CwGrouping *grouping, const char *text, GCancellable *cancellable)
{
  guint8 *found = g_new0 (guint8, grouping->groups->n);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autofree char *key = cw_search_key (text);

  for (guint i = 0; i < grouping->groups->n && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const CwValueGroup *group = &grouping->groups->groups[i];

      found[i] = cw_search_matches (group->name, key, scratch);
      for (guint j = 0; j < group->n_members && !found[i]; j++)
        found[i] =
            cw_search_matches (grouping->list->values[group->members[j].value].value, key, scratch);
    }
  return found;
}

CwText
cw_grouping_get_name (const CwGrouping *grouping, guint group)
{
  return grouping->names[group] != NULL ? cw_text (grouping->names[group])
                                        : grouping->groups->groups[group].name;
}

void
cw_grouping_rename (CwGrouping *grouping, guint group, const char *name)
{
  g_autofree char *old = grouping->names[group];

  grouping->names[group] = g_strdup (name);
}

void
cw_grouping_decide (const CwGrouping *grouping, guint group, gboolean only_sure,
                    CwDecisions *decisions)
{
  const CwValueGroup *of = &grouping->groups->groups[group];

  for (guint i = 0; i < of->n_members; i++)
    if (is_ticked (grouping, of->members[i]) && (of->members[i].sure || !only_sure))
      cw_decisions_add (decisions, of->members[i].value, CW_VERDICT_REPLACE,
                        cw_grouping_get_name (grouping, group));
}

CwSelectedValues *
cw_grouping_dup_selected (const CwGrouping *grouping, guint group, CwValueList *later)
{
  const CwValueGroup *of = &grouping->groups->groups[group];
  CwText name = cw_grouping_get_name (grouping, group);
  CwSelectedValues *selected = cw_selected_values_new (grouping->list, GPOINTER_TO_SIZE (of));

  selected->title = cw_text_excerpt (of->name);
  selected->in_use = cw_value_list_ref (later);
  selected->has_default = TRUE;
  cw_choices_add (selected->choices, name);
  for (guint i = 0; i < of->n_members; i++)
    {
      guint value = of->members[i].value;
      CwText spelling = grouping->list->values[value].value;

      if (!is_ticked (grouping, of->members[i]))
        continue;
      g_array_append_val (selected->values, value);
      if (i < MOST_SPELLINGS_OFFERED && !cw_text_equal (spelling, name))
        cw_choices_add (selected->choices, spelling);
    }
  return selected;
}
