#include "config.h"

#include "run/values/cw-decisions.h"

#include <glib/gi18n-lib.h>

#include "cw-counts.h"
#include "cw-error.h"
#include "cw-limits.h"
#include "suggest/cw-value-rule.h"
#include "table/cw-text-key.h"
#include "table/cw-value.h"

typedef struct
{
  CwValueCount value;
  const char *text;
  CwVerdict verdict;
  gboolean caught; /* by a manual rule */
  CwText dates[2]; /* of that rule: a rule without them would lose to it, as an older revision */
} Decision;

struct _CwDecisions
{
  CwValueList *list; /* (nullable) */
  CwSchema *schema;
  guint column;
  GArray *items;
  GStringChunk *texts;
  gboolean keep_empty;
  gboolean reach_further;
};

/* A rule of the new table: a row of the old table, or of the rules just made. */
typedef struct
{
  gboolean made;
  guint row;
  gboolean ahead;
} Rule;

static CwDecisions *
new_decisions (CwSchema *schema, guint column)
{
  CwDecisions *decisions = g_new0 (CwDecisions, 1);
  decisions->schema = cw_schema_ref (schema);
  decisions->column = column;
  decisions->items = g_array_new (FALSE, FALSE, sizeof (Decision));
  decisions->texts = g_string_chunk_new (4096);
  return decisions;
}

CwDecisions *
cw_decisions_new (CwValueList *list)
{
  CwDecisions *decisions = new_decisions (list->counts->rows->schema, list->counts->columns[0]);
  decisions->list = cw_value_list_ref (list);
  return decisions;
}

void
cw_decisions_free (CwDecisions *decisions)
{
  g_clear_pointer (&decisions->list, cw_value_list_unref);
  cw_schema_unref (decisions->schema);
  g_array_unref (decisions->items);
  g_string_chunk_free (decisions->texts);
  g_free (decisions);
}

static gboolean
is_manual (const CwRecoder *recoder, gint32 rule)
{
  return rule >= 0 && (guint) rule < cw_recoder_get_n_manual_rules (recoder);
}

/* @which is 0 for "valid_from", and 1 for "valid_until". */
static CwText
get_manual_date (const CwRecoder *recoder, gint32 rule, guint which)
{
  guint row;
  const CwRuleTable *table =
      is_manual (recoder, rule) ? cw_recoder_locate_rule (recoder, rule, &row) : NULL;
  int column = table != NULL ? cw_rule_table_find_usage (table, CW_USAGE_VALID_FROM + which) : -1;

  return column >= 0 ? cw_table_get (table->table, row, column) : cw_text ("");
}

gboolean
cw_decision_takes_dates (const CwRecoder *recoder, gint32 rule)
{
  return get_manual_date (recoder, rule, 0).len + get_manual_date (recoder, rule, 1).len > 0;
}

static CwText
copy_text (CwDecisions *decisions, CwText text)
{
  return (CwText){ g_string_chunk_insert_len (decisions->texts, text.data, text.len), text.len };
}

/* @rule of the (nullable) @recoder matches the value now, unless it is negative. */
static void
add (CwDecisions *decisions, CwValueCount value, CwVerdict verdict, CwText text,
     const CwRecoder *recoder, gint32 rule)
{
  Decision decision = { value,
                        copy_text (decisions, text).data,
                        verdict,
                        is_manual (recoder, rule),
                        { copy_text (decisions, get_manual_date (recoder, rule, 0)),
                          copy_text (decisions, get_manual_date (recoder, rule, 1)) } };

  gboolean stays_empty =
      cw_text_trim (value.value).len == 0 && (verdict == CW_VERDICT_KEEP || text.len == 0);

  /* "keep_empty" does not overrule a rule that fills empty cells. */
  decisions->keep_empty |= stays_empty;
  if (!stays_empty || rule >= 0)
    g_array_append_val (decisions->items, decision);
}

CwDecisions *
cw_decisions_new_for_cell (CwSchema *schema, guint column, CwText cell, CwVerdict verdict,
                           CwText text, const CwRecoder *recoder, gint32 rule)
{
  CwDecisions *decisions = new_decisions (schema, column);

  add (decisions, (CwValueCount){ .value = copy_text (decisions, cell) }, verdict, text, recoder,
       rule);
  /* Rules that are not in force yet may match the cell. */
  if (recoder == NULL && decisions->items->len > 0)
    g_array_index (decisions->items, Decision, 0).caught = TRUE;
  return decisions;
}

void
cw_decisions_add (CwDecisions *decisions, guint value, CwVerdict verdict, CwText text)
{
  const CwValueList *list = decisions->list;
  gint32 rule = list->outcomes[value].rule;

  decisions->reach_further |= list->outcomes[value].shared;
  add (decisions, list->values[value], verdict, text, rule >= 0 ? list->stats->recoder : NULL,
       rule);
}

void
cw_decisions_add_keyword (CwDecisions *decisions, const char *keyword, CwVerdict verdict,
                          CwText text)
{
  CwValueCount value = { .value = cw_text (g_string_chunk_insert (decisions->texts, keyword)) };
  add (decisions, value, verdict, text, NULL, CW_RULE_OTHER);
}

gboolean
cw_decisions_reach_further (const CwDecisions *decisions)
{
  return decisions->reach_further;
}

gboolean
cw_decisions_keep_empty (const CwDecisions *decisions)
{
  return decisions->keep_empty;
}

CwTable *
cw_decisions_tabulate (const CwDecisions *decisions, const char *const titles[3])
{
  g_autoptr (CwSchema) schema = cw_schema_new ("", CW_NOTATION_PLAIN);
  CwColumn *columns[3];

  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      cw_schema_add (schema, titles[i], NULL, i == 2 ? CW_VALUE_INTEGER : CW_VALUE_TEXT);
      columns[i] = cw_column_new ();
    }
  for (guint i = 0; i < decisions->items->len; i++)
    {
      const Decision *decision = &g_array_index (decisions->items, Decision, i);
      g_autofree char *count = cw_counts_printf ("%'" G_GUINT64_FORMAT, decision->value.count);

      cw_column_append (columns[0], decision->value.value, FALSE);
      cw_column_append (columns[1], cw_text (decision->text), FALSE);
      cw_column_append (columns[2], cw_text (count), FALSE);
    }
  return cw_table_new (schema, columns, NULL);
}

/* Returns: (transfer full): equal for rules that seek the same cells */
static char *
name_sought (const CwTable *rules, guint row, const CwFieldOptions *options)
{
  GString *name = g_string_new (NULL);

  for (CwUsage usage = CW_USAGE_VALUE; usage <= CW_USAGE_VALID_UNTIL; usage++)
    {
      cw_sameness_append_key (cw_sameness (options->case_sensitive, options->trim), name,
                              cw_table_get (rules, row, CW_MANUAL_COLUMN (usage)));
      g_string_append_c (name, CW_KEY_MARK);
    }
  return g_string_free (name, FALSE);
}

static CwTable *
make_rule (const Decision *decision, CwValueType type, const CwNotation *notation)
{
  const char *new_values[] = {
    [CW_VERDICT_KEEP] = NULL,
    [CW_VERDICT_REPLACE] = decision->text,
    [CW_VERDICT_SAME_AS] = "",
  };
  g_autoptr (CwTable) rule =
      cw_rule_for_value (decision->value.value, new_values[decision->verdict], type, notation);

  for (guint i = 0; i < G_N_ELEMENTS (decision->dates); i++)
    if (decision->dates[i].len > 0)
      {
        g_autoptr (CwTable) undated = rule;
        rule = cw_table_with_cell (undated, 0, CW_MANUAL_COLUMN (CW_USAGE_VALID_FROM + i),
                                   decision->dates[i]);
      }
  return decision->verdict == CW_VERDICT_SAME_AS
             ? cw_table_with_cell (rule, 0, CW_MANUAL_COLUMN (CW_USAGE_SAME_AS),
                                   cw_text (decision->text))
             : g_steal_pointer (&rule);
}

static CwTable *
assemble (const GArray *planned, const CwTable *old, const CwTable *made)
{
  CwColumn *columns[CW_MANUAL_N_COLUMNS];

  for (guint column = 0; column < CW_MANUAL_N_COLUMNS; column++)
    {
      columns[column] = cw_column_new ();
      for (int ahead = TRUE; ahead >= FALSE; ahead--)
        for (guint i = 0; i < planned->len; i++)
          {
            const Rule *rule = &g_array_index (planned, Rule, i);
            const CwTable *from = rule->made ? made : old;
            if (rule->ahead == ahead)
              cw_column_append (columns[column], cw_table_get (from, rule->row, column),
                                cw_table_is_quoted (from, rule->row, column));
          }
    }
  return cw_table_new (cw_manual_schema (), columns, NULL);
}

CwTable *
cw_decisions_apply (const CwDecisions *decisions, const CwTable *rules,
                    const CwFieldOptions *options, guint *n_refused, GError **error)
{
  const CwNotation *notation = &decisions->schema->notation;
  CwValueType type = decisions->schema->columns[decisions->column].type;
  g_autoptr (GArray) planned = g_array_new (FALSE, FALSE, sizeof (Rule));
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  CwColumn *columns[CW_MANUAL_N_COLUMNS];

  for (guint column = 0; column < CW_MANUAL_N_COLUMNS; column++)
    columns[column] = cw_column_new ();
  for (guint row = 0; row < rules->n_rows; row++)
    g_array_append_vals (planned, &(Rule){ .row = row }, 1);
  /* Backwards, since the first of equal rules is the one that wins. */
  for (guint row = rules->n_rows; row-- > 0;)
    g_hash_table_insert (places, name_sought (rules, row, options), GUINT_TO_POINTER (row + 1));

  *n_refused = 0;
  for (guint i = 0; i < decisions->items->len; i++)
    {
      const Decision *decision = &g_array_index (decisions->items, Decision, i);
      if (!cw_value_can_have_rule (decision->value.value, options))
        {
          ++*n_refused;
          continue;
        }

      g_autoptr (CwTable) one = make_rule (decision, type, notation);
      g_autofree char *name = name_sought (one, 0, options);
      Rule rule = { TRUE, columns[0]->n_rows, decision->caught };
      for (guint column = 0; column < CW_MANUAL_N_COLUMNS; column++)
        cw_column_append (columns[column], cw_table_get (one, 0, column),
                          cw_table_is_quoted (one, 0, column));

      guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, name));
      if (place == 0)
        {
          g_array_append_val (planned, rule);
          g_hash_table_insert (places, g_steal_pointer (&name), GUINT_TO_POINTER (planned->len));
          continue;
        }

      /* Where one rule matches several values, the first and most frequent one decides. */
      Rule *same = &g_array_index (planned, Rule, place - 1);
      if (!same->made)
        *same = (Rule){ TRUE, rule.row, rule.ahead && options->match != CW_MATCH_VALUE };
    }

  g_autoptr (CwTable) made = cw_table_new (cw_manual_schema (), columns, NULL);
  if (planned->len <= CW_MAX_MANUAL_RULES)
    return assemble (planned, rules, made);
  cw_fail (error, CW_ERROR_LIMIT, NULL,
           _ ("A field holds at most 100,000 manual rules. Move them to a shared table first."));
  return NULL;
}
