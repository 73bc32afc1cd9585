#include "values/cw-choices.h"

static void
clear_choice (gpointer data)
{
  CwChoice *choice = data;

  g_free (choice->text);
  g_free (choice->name);
  g_free (choice->detail);
  g_free (choice->why);
}

GArray *
cw_choices_new (void)
{
  GArray *choices = g_array_new (FALSE, FALSE, sizeof (CwChoice));
  g_array_set_clear_func (choices, clear_choice);
  return choices;
}

void
cw_choices_add_copies (GArray *choices, const GArray *others)
{
  for (guint i = 0; i < others->len; i++)
    {
      CwChoice copy = g_array_index (others, CwChoice, i);

      copy.text = g_strdup (copy.text);
      copy.name = g_strdup (copy.name);
      copy.detail = g_strdup (copy.detail);
      copy.why = g_strdup (copy.why);
      g_array_append_val (choices, copy);
    }
}

CwChoice *
cw_choices_add (GArray *choices, CwText new_value)
{
  g_array_append_vals (choices, &(CwChoice){ CW_VERDICT_REPLACE, cw_text_dup (new_value) }, 1);
  return &g_array_index (choices, CwChoice, choices->len - 1);
}

/* Returns: (transfer full) (nullable): the row's first value that is no code, if @spelling is one
 */
static char *
name_code (const CwTableNames *names, guint row, CwText spelling)
{
  const CwTable *table = names->rules->table;
  CwText name = cw_text (NULL);

  for (guint column = 0; column < table->schema->n_columns; column++)
    if (names->roles[column] == CW_COLUMN_VALUE)
      {
        CwText cell = cw_table_get (table, row, column);

        if (cw_text_equal (cell, spelling))
          return NULL;
        if (name.len == 0)
          name = cell;
      }
  return name.len > 0 ? cw_text_dup (name) : NULL;
}

CwChoice *
cw_choices_add_row (GArray *choices, const CwTableNames *names, guint row, CwText spelling)
{
  const CwRuleTable *table = names->rules;
  static const CwUsage telling[] = { CW_USAGE_REPLACE, CW_USAGE_KEY, CW_USAGE_INFO };
  CwChoice *choice = cw_choices_add (choices, spelling);
  GString *detail = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (telling); i++)
    for (guint other = 0; other < table->table->schema->n_columns; other++)
      if (table->usages[other] == telling[i] && cw_table_get (table->table, row, other).len > 0)
        {
          g_autofree char *cell = cw_text_excerpt (cw_table_get (table->table, row, other));
          g_string_append_printf (detail, "%s%s", detail->len > 0 ? ", " : "", cell);
        }
  choice->verdict = CW_VERDICT_SAME_AS;
  choice->name = name_code (names, row, spelling);
  choice->detail = g_string_free (detail, detail->len == 0);
  return choice;
}

CwChoice *
cw_choices_add_candidate (GArray *choices, const CwSuggestions *suggestions,
                          const CwCandidate *candidate)
{
  CwChoice *choice =
      cw_candidate_get_verdict (candidate) == CW_VERDICT_REPLACE
          ? cw_choices_add (choices, candidate->text)
          : cw_choices_add_row (choices, cw_suggester_get_names (suggestions->suggester),
                                candidate->row, candidate->text);

  choice->why = cw_suggestions_explain (suggestions, candidate);
  return choice;
}
