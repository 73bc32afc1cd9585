#include "config.h"

#include "match/conditions/cw-conditions-explain.h"

#include <glib/gi18n-lib.h>

#include "match/conditions/cw-test.h"
#include "match/index/cw-sort.h"

#define MOST_MISSES 3

char *
cw_conditions_show_tests (const CwRuleTable *rules, guint row)
{
  GString *tests = g_string_new (NULL);
  for (guint k = 0; k < rules->n_keys; k++)
    {
      g_autofree char *shown =
          cw_text_excerpt (cw_text_trim (cw_table_get (rules->table, row, rules->keys[k].column)));
      if (*shown != '\0' && !g_str_equal (shown, "*"))
        g_string_append_printf (tests, "%s%s “%s”", tests->len > 0 ? ", " : "", rules->keys[k].name,
                                shown);
    }
  return g_string_free (tests, FALSE);
}

/* Sets @first to the first of them, if there is one. */
static guint
count_failed_tests (const CwRules *rules, guint row, const CwText *cells, guint *first)
{
  g_auto (CwArena) arena = { 0 };
  guint n = 0;
  for (guint k = rules->source->n_keys; k-- > 0;)
    {
      CwTestedCell cell = cw_tested_cell_read (rules, k, cells[k], &arena);
      CwTest test;
      if (cell.form == CW_CELL_UNREADABLE || !cw_test_parse (rules, row, k, &arena, &test, NULL) ||
          cw_test_holds (&test, &cell, &arena))
        continue;
      *first = k;
      n++;
    }
  return n;
}

static char *
describe_miss (const CwRules *rules, guint row, const CwText *cells)
{
  g_autofree char *name = cw_rule_table_name_row (rules->source, row);
  guint k = 0;
  if (count_failed_tests (rules, row, cells, &k) == 0)
    return g_strdup_printf (_ ("%s is not in force on the record’s day."), name);

  const CwKeyColumn *column = &rules->source->keys[k];
  g_autofree char *test =
      cw_text_excerpt (cw_text_trim (cw_table_get (rules->table, row, column->column)));
  g_autofree char *cell = cw_text_excerpt (cells[k]);
  /* Translators: a rule such as "Rule 3", a column, its cell, and a test such as ">100". */
  return g_strdup_printf (_ ("%s does not hold: %s is “%s”, which fails “%s”."), name, column->name,
                          cell, test);
}

char *
cw_conditions_explain_misses (const CwRules *rules, guint end, const CwText *cells, guint32 day)
{
  g_autofree CwSortItem *misses = g_new (CwSortItem, rules->n_tried);
  guint n = 0, first;
  for (guint i = 0; i < rules->n_tried && rules->tried[i] < end; i++)
    {
      guint32 row = rules->tried[i];
      guint64 n_failed = count_failed_tests (rules, row, cells, &first) +
                         !cw_rules_in_force (rules, (gint32) row, day);
      if (n_failed > 0)
        misses[n++] = (CwSortItem){ n_failed << 32 | row, row };
    }
  cw_sort_items (misses, n);

  g_autoptr (GString) answer = g_string_new (NULL);
  for (guint i = 0; i < MIN (n, MOST_MISSES); i++)
    {
      g_autofree char *sentence = describe_miss (rules, misses[i].id, cells);
      g_string_append_printf (answer, "%s%s", i > 0 ? " " : "", sentence);
    }
  return n > 0 ? g_strdup (answer->str) : NULL;
}
