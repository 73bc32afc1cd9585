#include "config.h"

#include "values/cw-selected-values.h"

#include "widgets/cw-row-filter.h"

#define MOST_CHOICES 200
/* Without a search only this many rows of a table are looked at. */
#define MOST_BROWSED_ROWS 5000

typedef struct
{
  GArray *choices;
  GHashTable *seen;
  char *key;
  GString *scratch;
  gboolean at_start; /* which of the two rounds this is */
} Search;

static void
clear_choice (gpointer data)
{
  g_free (((CwChoice *) data)->text);
  g_free (((CwChoice *) data)->detail);
}

GArray *
cw_choices_new (void)
{
  GArray *choices = g_array_new (FALSE, FALSE, sizeof (CwChoice));
  g_array_set_clear_func (choices, clear_choice);
  return choices;
}

void
cw_choices_add (GArray *choices, CwText new_value, const char *tag)
{
  CwChoice choice = { CW_VERDICT_REPLACE, cw_text_dup (new_value), NULL, tag };
  g_array_append_val (choices, choice);
}

void
cw_choices_add_row (GArray *choices, const CwRuleTable *table, guint row, guint column,
                    const char *tag)
{
  static const CwUsage telling[] = { CW_USAGE_REPLACE, CW_USAGE_KEY, CW_USAGE_INFO };
  GString *detail = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (telling); i++)
    for (guint other = 0; other < table->table->schema->n_columns; other++)
      if (table->usages[other] == telling[i] && cw_table_get (table->table, row, other).len > 0)
        {
          g_autofree char *cell = cw_text_excerpt (cw_table_get (table->table, row, other));
          g_string_append_printf (detail, "%s%s", detail->len > 0 ? ", " : "", cell);
        }

  CwChoice choice = { CW_VERDICT_SAME_AS, cw_text_dup (cw_table_get (table->table, row, column)),
                      g_string_free (detail, FALSE), tag };
  g_array_append_val (choices, choice);
}

static gboolean
fits (Search *search, CwText text)
{
  return *search->key == '\0' ||
         (cw_search_matches (text, search->key, search->scratch) &&
          (!search->at_start || g_str_has_prefix (search->scratch->str, search->key)));
}

static gboolean
is_fresh (Search *search, CwText text)
{
  return text.len > 0 && g_hash_table_add (search->seen, cw_text_dup (text));
}

/* A row is found by any of its cells, and offered under the spelling that fits or else its first.
 */
static void
search_row (Search *search, const CwRuleTable *table, guint row)
{
  int spelling = -1;
  gboolean found = FALSE;

  for (guint column = 0; column < table->table->schema->n_columns; column++)
    {
      CwText cell = cw_table_get (table->table, row, column);
      gboolean is_value = table->usages[column] == CW_USAGE_VALUE && cell.len > 0;
      gboolean fit = !found && (is_value || !search->at_start) && fits (search, cell);

      if (is_value && (fit || spelling < 0))
        spelling = column;
      found |= fit;
    }
  if (found && spelling >= 0 && is_fresh (search, cw_table_get (table->table, row, spelling)))
    cw_choices_add_row (search->choices, table, row, spelling, NULL);
}

void
cw_choices_add_found (GArray *choices, const CwValueList *list, const CwSuggester *suggester,
                      const CwText *keys, const char *text, GCancellable *cancellable)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autofree char *key = cw_search_key (text);
  Search search = { choices, seen, key, scratch };
  const CwRuleTable *table = suggester != NULL ? cw_suggester_get_rules (suggester) : NULL;
  CwRecoder *recoder = table != NULL && keys != NULL ? list->stats->recoder : NULL;
  g_autoptr (GArray) rows =
      recoder != NULL ? cw_recoder_list_rows (recoder, cw_recoder_get_external (recoder), keys)
                      : NULL;
  guint n = rows != NULL ? rows->len : table != NULL ? table->table->n_rows : list->new_values->len;

  if (*key == '\0')
    n = MIN (n, MOST_BROWSED_ROWS);
  for (guint i = 0; i < choices->len; i++)
    is_fresh (&search, cw_text (g_array_index (choices, CwChoice, i).text));
  for (int round = 0; round < (*key != '\0' ? 2 : 1); round++)
    for (guint i = 0;
         i < n && choices->len < MOST_CHOICES && !g_cancellable_is_cancelled (cancellable); i++)
      {
        search.at_start = round == 0;
        if (table != NULL)
          {
            search_row (&search, table, rows != NULL ? g_array_index (rows, guint32, i) : i);
            continue;
          }
        CwText used = g_array_index (list->new_values, CwValueCount, i).value;
        if (fits (&search, used) && is_fresh (&search, used))
          cw_choices_add (choices, used, NULL);
      }
}

CwSelectedValues *
cw_selected_values_new (CwValueList *list, guint64 id)
{
  CwSelectedValues *selected = g_new0 (CwSelectedValues, 1);

  selected->id = id;
  selected->list = cw_value_list_ref (list);
  selected->values = g_array_new (FALSE, FALSE, sizeof (guint));
  selected->choices = cw_choices_new ();
  return selected;
}

void
cw_selected_values_free (CwSelectedValues *selected)
{
  g_free (selected->title);
  g_free (selected->subtitle);
  cw_value_list_unref (selected->list);
  g_clear_pointer (&selected->in_use, cw_value_list_unref);
  g_clear_pointer (&selected->suggester, cw_suggester_unref);
  g_array_unref (selected->values);
  g_array_unref (selected->choices);
  g_free (selected);
}

const CwText *
cw_selected_values_get_keys (const CwSelectedValues *selected)
{
  return selected->values->len > 0
             ? selected->list->values[g_array_index (selected->values, guint, 0)].keys
             : NULL;
}

guint64
cw_selected_values_count_rows (const CwSelectedValues *selected)
{
  guint64 sum = 0;

  for (guint i = 0; i < selected->values->len; i++)
    sum += selected->list->values[g_array_index (selected->values, guint, i)].count;
  return sum;
}
